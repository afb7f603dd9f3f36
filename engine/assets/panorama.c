/* Radiance pictures, for environment maps. */
#include "assets/files.h"
#include "assets/pictures.h"
#include "assets/source.h"

static wn_result make_panorama(wn_task *task, wn_source *source, void *user) {
    (void)user;
    wn_bytes file;
    uint32_t size[2];
    float *pixels;
    WN_TRY(wn_read_source(&task->scratch, &source->desc, &file));
    if (!wn_starts_with(file, "#?RADIANCE\n") && !wn_starts_with(file, "#?RGBE\n")) {
        return WN_FAIL(WN_ERROR_FORMAT, "it is not a Radiance .hdr picture");
    }
    WN_TRY(wn_picture_measure(file, size));
    WN_TRY(WN_NEW(source->kept, pixels, (size_t)3 * size[0] * size[1]));
    *(wn_environment_desc *)source->result =
        (wn_environment_desc){sizeof(wn_environment_desc), pixels, size[0], size[1]};
    return wn_picture_decode_hdr(file, size, pixels);
}

wn_result wn_panorama_load(const wn_asset_desc *desc, wn_environment_desc **panorama) {
    WN_REQUIRE(desc);
    WN_REQUIRE(panorama);
    return WN_NAMED(
        wn_make_from_source(desc, sizeof **panorama, make_panorama, NULL, (void *)panorama));
}

void wn_panorama_destroy(wn_environment_desc *panorama) {
    wn_destroy_result(panorama);
}
