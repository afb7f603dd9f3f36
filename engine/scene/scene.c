#include "scene/scene.h"

#include "scene/observer.h"
#include "scene/sweep.h"

#include <stdio.h>

static void destroy_scene(wn_owned *owned) {
    wn_scene *scene = (wn_scene *)owned;
    wn_context *context = scene->context;
    wn_destroy_owned(&scene->dependents);
    wn_destroy_owned(&scene->observers);
    wn_upkeep_destroy(context, &scene->upkeep);
    wn_draw_tally_destroy(&context->heap, &scene->tally);
    wn_command_table_destroy(context, &scene->commands);
    wn_store_destroy(context, &scene->store);
    wn_gpu_updater_release(context, &scene->gpu_updater);
    wn_bulk_mover_release(&context->heap, &scene->bulk_mover);
    wn_remainders_destroy(&context->heap, &scene->remainders);
    wn_changes_destroy(&context->heap, &scene->changes);
    wn_reservations_destroy(&context->heap, &scene->reservations);
    wn_pool_destroy(&context->heap, &scene->objects.pool);
    wn_models_destroy(context, &scene->models);
    wn_disown(owned);
    wn_free(&context->heap, scene, sizeof *scene);
}

/* This compiles every kernel that the scene can need, so that no change ever does. */
static wn_result create_parts(wn_scene *scene, size_t expected_objects) {
    wn_context *context = scene->context;
    WN_TRY(wn_models_create(context, &scene->models));
    WN_TRY(wn_sweep_compile(context));
    WN_TRY(wn_changes_create(context, &scene->changes));
    if (scene->store.double_precision) {
        WN_TRY(wn_remainders_create(context, &scene->remainders));
    }
    WN_TRY(wn_gpu_updater_compile(context, &scene->store));
    WN_TRY(wn_upkeep_create(context, &scene->upkeep));
    const size_t most = wn_store_limit(context, &scene->store);
    return wn_scene_make_room(scene, WN_MIN(WN_MAX(expected_objects, 1), most));
}

static wn_result create_scene(wn_context *context, const wn_scene_desc *desc, wn_scene **scene) {
    WN_CHECK_GIVEN(scene);
    wn_scene_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    WN_CHECK_FLAGS("flags", checked.flags, WN_SCENE_DOUBLE_PRECISION);

    wn_scene *created = wn_allocate(&context->heap, sizeof *created);
    if (!created) {
        return WN_ERROR_MEMORY;
    }
    created->context = context;
    created->store.double_precision = checked.flags & WN_SCENE_DOUBLE_PRECISION;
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

wn_result wn_scene_check_models(const wn_scene *scene, const wn_model *models, size_t count) {
    WN_CHECK(count == 0 || models != NULL, "models is NULL");
    for (size_t i = 0; i < count; i++) {
        if (wn_models_check(&scene->models, models[i], "a model") != WN_OK) {
            char name[32];
            (void)snprintf(name, sizeof name, "models[%zu]", i);
            return wn_models_check(&scene->models, models[i], name);
        }
    }
    return WN_OK;
}

wn_result wn_scene_make_room(wn_scene *scene, size_t total) {
    const size_t most = wn_store_limit(scene->context, &scene->store);
    if (total > most) {
        return WN_FAIL(WN_ERROR_LIMIT, "count takes the scene past its limit of %zu objects", most);
    }
    if (total <= scene->store.capacity) {
        return WN_OK;
    }
    const size_t grown = wn_grown(scene->store.capacity, total);
    const size_t capacity = WN_MIN(grown, most);
    WN_TRY(WN_POOL_RESERVE(&scene->context->heap, scene->objects, capacity));
    WN_TRY(wn_models_reserve_objects(&scene->context->heap, &scene->models, capacity));
    if (scene->store.double_precision) {
        WN_TRY(wn_remainders_make_room(&scene->context->heap, &scene->remainders, capacity));
    }
    return wn_store_grow(scene->context, &scene->store, (uint32_t)capacity);
}

wn_result wn_scene_begin_changes(wn_scene *scene, wn_change_counts counts) {
    WN_TRY(wn_changes_make_room(&scene->context->heap, &scene->changes, counts));
    if (counts.removals + counts.edits + counts.births + counts.moves > 0) {
        scene->serial = wn_scene_next_serial(scene);
    }
    return WN_OK;
}

wn_result wn_scene_send_changes(wn_scene *scene) {
    wn_context *context = scene->context;
    const bool models_changed = wn_models_are_unsent(&scene->models);
    if (models_changed || wn_changes_are_queued(&scene->changes)) {
        wn_scope_begin(context, "upload");
        WN_TRY(models_changed ? wn_models_send(context, &scene->models, &scene->store) : WN_OK);
        WN_TRY(wn_announce_queued(wn_scene_audience(scene), &scene->changes));
        WN_TRY(wn_changes_send(context, &scene->changes, &scene->models, &scene->store,
                               scene->objects.pool.count, (uint32_t)scene->serial));
        wn_scope_end(context);
    }
    return wn_remainders_send(context, &scene->remainders, &scene->store);
}

wn_result wn_scene_place_object(wn_scene *scene, uint32_t target, uint32_t bits,
                                uint32_t generation, const float *transform) {
    WN_TRY(wn_scene_send_if_full(scene));
    wn_queue_birth(&scene->changes, &scene->objects, target, bits, generation, transform);
    return WN_OK;
}

wn_result wn_scene_remove_object(wn_scene *scene, uint32_t index) {
    wn_pool_release(&scene->objects.pool, index);
    scene->removals++;
    for (wn_owned *each = scene->observers; each; each = each->next) {
        wn_observer *observer = (wn_observer *)each;
        if (observer->forget) {
            observer->forget(observer, index);
        }
    }
    WN_TRY(wn_scene_send_if_full(scene));
    wn_queue_removal(&scene->changes, &scene->objects, index);
    return WN_OK;
}
