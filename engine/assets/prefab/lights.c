/* A file's lights, in a set. */
#include "assets/whole_asset.h"

#include <cglm/cglm.h>

#include <string.h>

static wn_result add_lights(const wn_asset *asset, wn_lights *set, const float *transform,
                            wn_light *lights, wn_zone *scratch) {
    wn_light_source *sources;
    wn_light *added;
    size_t count = 0;
    mat4 outer = GLM_MAT4_IDENTITY_INIT;
    if (transform) {
        memcpy(outer, transform, sizeof outer);
    }
    WN_TRY(WN_NEW(scratch, sources, asset->light_count));
    WN_TRY(WN_NEW(scratch, added, asset->light_count));
    for (uint32_t i = 0; i < asset->light_count; i++) {
        if (asset->lights[i]->type != WN_ASSET_LIGHT_DIRECTIONAL) {
            mat4 world;
            memcpy(world, asset->nodes[asset->lights[i]->node]->world, sizeof world);
            glm_mat4_mul(outer, world, world);
            WN_TRY(wn_asset_light_source(asset, i, (const float *)world, &sources[count++]));
        }
    }
    WN_TRY(wn_lights_add(set, count, sources, added));
    for (uint32_t i = 0; lights && i < asset->light_count; i++) {
        lights[i] = asset->lights[i]->type == WN_ASSET_LIGHT_DIRECTIONAL ? (wn_light){0} : *added++;
    }
    return WN_OK;
}

wn_result wn_asset_add_lights(const wn_asset *asset, wn_lights *set, const float *transform,
                              wn_light *lights) {
    WN_REQUIRE(asset);
    WN_REQUIRE(set);
    wn_zone scratch = {.heap = wn_whole(asset)->heap};
    const wn_result result = add_lights(asset, set, transform, lights, &scratch);
    wn_zone_clear(&scratch);
    return WN_NAMED(result);
}
