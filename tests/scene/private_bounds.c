#include "private_bounds.h"

#include "scene/snapshot.h"

wn_result private_read_bounds(wn_scene *scene, test_bounds *bounds, uint64_t *revision) {
    WN_TRY(WN_CALL(wn_scene_context(scene), wn_scene_flush(scene)));
    const wn_draw_bounds *from = wn_scene_snapshot(scene).bounds;
    *bounds = (test_bounds){.blended_objects = from->blended_objects};
    for (size_t fading = 0; fading < 2; fading++) {
        for (size_t i = 0; i < WN_MIN(from->batches.count, BOUNDED_BATCHES); i++) {
            bounds->commands[i][0][fading] = from->batches.items[i].commands[0][fading];
            bounds->commands[i][1][fading] = from->batches.items[i].commands[1][fading];
            bounds->blended[i][fading] = from->batches.items[i].blended[fading];
        }
        bounds->blended_commands[fading] = from->blended_commands[fading];
    }
    *revision = from->revision;
    return WN_OK;
}
