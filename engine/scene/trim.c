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

/* Each of these is made anew when it is next needed. The command table then has no holes. */
static void release_working_memory(wn_scene *scene) {
    wn_context *context = scene->context;
    wn_command_table_destroy(context, &scene->commands);
    wn_changes_destroy(&context->heap, &scene->changes);
    scene->changes = (wn_changes){.most = scene->changes.most};
    wn_bulk_mover_release(&context->heap, &scene->bulk_mover);
    wn_gpu_updater_release(context, &scene->gpu_updater);
}

/* All that can be refused: the new buffers, and the sort that packs the slots. */
static wn_result shrink_store(wn_scene *scene, uint32_t capacity, wn_object_store *smaller) {
    wn_context *context = scene->context;
    WN_TRY(wn_store_grow(context, smaller, capacity));
    WN_TRY(
        wn_upkeep_sort_now(context, &scene->upkeep, &scene->store, wn_whole(scene->models.buffer)));
    wn_store_shrink(context, &scene->store, smaller);
    return WN_OK;
}

static wn_result trim(wn_scene *scene) {
    wn_context *context = scene->context;
    const uint32_t end = wn_pool_taken_end(&scene->objects.pool), capacity = WN_MAX(end, 1);
    WN_TRY(wn_scene_send_changes(scene));
    wn_object_store other = {.double_precision = scene->store.double_precision};
    const wn_result result = shrink_store(scene, capacity, &other);
    wn_store_destroy(context, &other);
    WN_TRY(result);

    scene->store.opened = end;
    scene->serial = wn_scene_next_serial(scene);
    wn_pool_trim(&context->heap, &scene->objects.pool, capacity);
    wn_remainders_trim(&context->heap, &scene->remainders, capacity);
    wn_models_trim(context, &scene->models, capacity);
    wn_draw_tally_trim(&context->heap, &scene->tally, &scene->models);
    release_working_memory(scene);
    trim_views(scene);
    return WN_OK;
}

wn_result wn_scene_trim(wn_scene *scene) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, trim(scene));
}
