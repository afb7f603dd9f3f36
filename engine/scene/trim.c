/* Giving memory back. */
#include "scene/observer.h"
#include "scene/scene.h"

static void trim_views(wn_scene *scene) {
    for (wn_owned *each = scene->observers; each; each = each->next) {
        wn_observer *observer = (wn_observer *)each;
        if (observer->trim) {
            observer->trim(observer);
        }
    }
}

static wn_result trim(wn_scene *scene) {
    wn_context *context = scene->context;
    WN_TRY(wn_scene_send_changes(scene));
    scene->serial = wn_scene_next_serial(scene);
    wn_bulk_mover_release(&context->heap, &scene->bulk_mover);
    wn_gpu_updater_release(context, &scene->gpu_updater);
    wn_models_trim(context, &scene->models, scene->store.capacity);
    trim_views(scene);
    return WN_OK;
}

wn_result wn_scene_trim(wn_scene *scene) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, trim(scene));
}
