#include "scene/snapshot.h"

#include "scene/scene.h"

static uint32_t live_objects(const wn_scene *scene) {
    return (uint32_t)scene->objects.entries.count - scene->objects.free_count;
}

wn_snapshot wn_scene_snapshot(const wn_scene *scene) {
    const wn_object_store *store = &scene->store;
    wn_snapshot snapshot = {
        .clusters = wn_whole(store->clusters),
        .tags = wn_whole(store->tags),
        .identities = wn_whole(store->identities),
        .models = wn_whole(scene->models.buffer),
        .levels = wn_whole(scene->commands.levels),
        .meshes = wn_whole(scene->commands.meshes),
        .capacity = store->capacity,
        .slot_capacity = store->slot_capacity,
        .opened = store->opened,
        .cluster_count = (uint32_t)wn_divide_up(wn_store_reach(store), WN_CLUSTER_SLOTS),
        .live = live_objects(scene),
        .serial = scene->serial,
        .sorts = scene->upkeep.sorts,
        .last_whole_sort = scene->upkeep.last_whole_sort,
        .recent_begin = scene->upkeep.recent_begin,
        .commands = &scene->commands,
        .bounds = &scene->bounds,
        .may_mirror = scene->may_mirror,
        .contended = scene->models.contended,
    };
    wn_store_pages(store, snapshot.pages);
    return snapshot;
}

wn_context *wn_scene_context(const wn_scene *scene) {
    return scene->context;
}

void wn_scene_observe(wn_scene *scene, wn_observer *observer, void (*destroy)(wn_owned *)) {
    /* A first view begins a round; a later one joins it. */
    observer->round = scene->observers ? scene->round - 1 : scene->round;
    wn_own(&scene->observers, &observer->owned, destroy);
}

/* Any object may use any model. */
static wn_result bound_draws(wn_scene *scene) {
    const wn_command_table *table = &scene->commands;
    wn_draw_bounds *bounds = &scene->bounds;
    WN_TRY(WN_ARRAY_RESERVE(&scene->context->heap, bounds->batches, table->batches.count));
    bounds->batches.count = table->batches.count;
    for (uint32_t fading = 0; fading < 2; fading++) {
        const uint64_t instances = (uint64_t)live_objects(scene) << fading;
        bounds->blended_instances[fading] = table->shape.most_blended > 0 ? instances : 0;
        bounds->blended_commands[fading] = instances * table->shape.most_blended;
        for (size_t i = 0; i < table->batches.count; i++) {
            const wn_batch *batch = &table->batches.items[i];
            wn_batch_bounds *most = &bounds->batches.items[i];
            most->commands[0][fading] = batch->size;
            most->commands[1][fading] = scene->may_mirror ? batch->size : 0;
            most->blended[fading] = batch->blended ? bounds->blended_commands[fading] : 0;
        }
    }
    bounds->revision++;
    return WN_OK;
}

wn_result wn_scene_flush(wn_scene *scene) {
    WN_TRY(wn_changes_apply(scene));
    WN_TRY(wn_command_table_refresh(scene->context, &scene->commands, &scene->models));
    if (scene->serial == scene->maintained_serial) {
        return WN_OK;
    }
    wn_models_survey(scene);
    WN_TRY(bound_draws(scene));
    return wn_upkeep_note_changes(scene);
}

/* By a view other than those that are being prepared again. */
static bool slots_are_held(const wn_scene *scene, wn_observer *const *preparing, size_t count) {
    for (const wn_owned *each = scene->observers; each; each = each->next) {
        const wn_observer *observer = (const wn_observer *)each;
        bool holds = observer->holds_slots;
        for (size_t i = 0; holds && i < count; i++) {
            holds = preparing[i] != observer;
        }
        if (holds) {
            return true;
        }
    }
    return false;
}

wn_result wn_scene_maintain(wn_scene *scene, wn_observer *const *observers, size_t count) {
    const bool changed = scene->serial != scene->maintained_serial;
    bool new_round = false;
    for (size_t i = 0; i < count; i++) {
        new_round |= observers[i]->round == scene->round;
    }
    /* A change has already spoiled the second pass of a view that waits for one. */
    if (new_round && (changed || !slots_are_held(scene, observers, count))) {
        WN_TRY(wn_upkeep_step(scene));
    }
    scene->maintained_serial = scene->serial;
    scene->round += new_round;
    for (size_t i = 0; i < count; i++) {
        observers[i]->round = scene->round;
    }
    return WN_OK;
}
