#include "app/user_files.h"

#include <string.h>

bool demo_check_load(demo_error *error, wn_result result) {
    const char *after_call = strstr(wn_last_error(), ": ");
    return result == WN_OK || demo_fail(error, "%s", after_call ? after_call + 2 : wn_last_error());
}

bool demo_accept_asset(wn_asset **asset, const char *path, demo_error *error) {
    const wn_asset *loaded = *asset;
    bool has_size = memcmp(loaded->box_min, loaded->box_max, sizeof loaded->box_min) != 0;
    if (loaded->triangles > 0 && has_size) {
        for (uint32_t i = 0; i < loaded->warning_count; i++)
            demo_warn("%s: %s", path, loaded->warnings[i]);
        return true;
    }
    if (loaded->triangles > 0)
        demo_fail(error, "%s has all its vertices at one point", path);
    else if (loaded->warning_count > 1)
        demo_fail(error, "%s has no triangles: %s", path, loaded->warnings[0]);
    else
        demo_fail(error, "%s has no triangles", path);
    wn_asset_destroy(*asset);
    *asset = NULL;
    return false;
}

bool demo_load_asset(const wn_asset_desc *desc, wn_asset **asset, demo_error *error) {
    return demo_check_load(error, wn_asset_load(desc, asset)) &&
           demo_accept_asset(asset, desc->path, error);
}
