#include "scene/scene.h"

static void destroy_scene(wn_owned *owned) {
    wn_scene *scene = (wn_scene *)owned;
    wn_destroy_owned(&scene->observers);
    wn_upkeep_destroy(scene);
    wn_store_destroy(scene);
    wn_changes_destroy(scene);
    wn_objects_destroy(scene);
    WN_ARRAY_FREE(&scene->context->heap, scene->bounds.batches);
    wn_command_table_destroy(scene->context, &scene->commands);
    wn_models_destroy(scene);
    wn_disown(owned);
    wn_free(&scene->context->heap, scene, sizeof *scene);
}

static wn_result create_parts(wn_scene *scene, size_t expected_objects) {
    WN_TRY(wn_models_create(scene));
    WN_TRY(wn_upkeep_create(scene));
    const size_t most = wn_max_objects(scene->context);
    return wn_objects_make_room(scene, WN_MIN(WN_MAX(expected_objects, 1), most));
}

static wn_result create_scene(wn_context *context, const wn_scene_desc *desc, wn_scene **scene) {
    WN_CHECK_GIVEN(scene);
    wn_scene_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));

    wn_scene *created = wn_allocate(&context->heap, sizeof *created);
    if (!created) {
        return WN_ERROR_MEMORY;
    }
    created->context = context;
    wn_own(&context->owned, &created->owned, destroy_scene);
    const wn_result result = create_parts(created, checked.expected_objects);
    if (result != WN_OK) {
        destroy_scene(&created->owned);
        return result;
    }
    *scene = created;
    return WN_OK;
}

wn_result wn_scene_create(wn_context *context, const wn_scene_desc *desc, wn_scene **scene) {
    WN_REQUIRE(context);
    return WN_CALL(context, create_scene(context, desc, scene));
}

void wn_scene_destroy(wn_scene *scene) {
    if (scene) {
        destroy_scene(&scene->owned);
    }
}

wn_result wn_scene_clusters(const wn_scene *scene, wn_buffer *boxes, uint32_t *count) {
    WN_REQUIRE(scene);
    WN_REQUIRE(boxes);
    WN_REQUIRE(count);
    *boxes = (wn_buffer){scene->store.clusters.name, sizeof(wn_cluster), sizeof(wn_ordering)};
    *count = scene->store.slot_capacity / WN_CLUSTER_SLOTS;
    return WN_OK;
}
