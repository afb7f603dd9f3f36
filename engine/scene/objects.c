#include "scene/objects.h"

#include "scene/bulk_move.h"
#include "scene/scene.h"

#include <string.h>

enum { DATA_SIZE = 16 };

wn_result wn_objects_make_room(wn_scene *scene, size_t total) {
    const size_t most = wn_max_objects(scene->context);
    if (total > most) {
        return WN_FAIL(WN_ERROR_LIMIT, "count takes the scene past its limit of %zu objects", most);
    }
    if (total <= scene->store.capacity) {
        return WN_OK;
    }
    const size_t grown = wn_grown(scene->store.capacity, total);
    const size_t capacity = WN_MIN(grown, most);
    WN_TRY(WN_ARRAY_RESERVE(&scene->context->heap, scene->objects.entries, capacity));
    return wn_store_grow(scene, (uint32_t)capacity);
}

void wn_objects_destroy(wn_scene *scene) {
    WN_ARRAY_FREE(&scene->context->heap, scene->objects.entries);
    WN_ARRAY_FREE(&scene->context->heap, scene->objects.reservations);
}

wn_result wn_object_begin(wn_scene *scene, uint32_t index, wn_object_entry born,
                          const float *transform) {
    wn_objects *objects = &scene->objects;
    if (index == objects->entries.count) {
        objects->entries.items[objects->entries.count++] = (wn_object_entry){0};
    }
    objects->entries.items[index].generation = born.generation;
    objects->entries.items[index].state = born.state;
    objects->surveyed = false;
    scene->upkeep.placed++;

    const bool reserved = born.state == WN_OBJECT_RESERVED;
    wn_edit *edit;
    WN_TRY(wn_stage_edit(scene, index, &edit));
    *edit = (wn_edit){
        .target = index | (reserved ? WN_EDIT_RESERVE : WN_EDIT_ADD | WN_EDIT_MODEL) |
                  WN_EDIT_LAYERS | WN_EDIT_DATA | WN_EDIT_GENERATION,
        .generation = reserved ? 1 : born.generation,
        .model = born.state,
        .layers = 1,
    };
    return wn_stage_move(scene, index, transform, WN_MOVE_FIRST);
}

wn_result wn_object_end(wn_scene *scene, uint32_t index) {
    wn_objects *objects = &scene->objects;
    objects->entries.items[index].state = WN_OBJECT_FREE | objects->first_free;
    objects->first_free = index + 1;
    objects->free_count++;
    objects->surveyed = false;
    scene->upkeep.removed++;
    for (wn_owned *each = scene->observers; each; each = each->next) {
        wn_observer *observer = (wn_observer *)each;
        if (observer->forget) {
            observer->forget(observer, index, scene->serial);
        }
    }

    wn_edit *edit;
    WN_TRY(wn_stage_edit(scene, index, &edit));
    *edit = (wn_edit){.target = index | WN_EDIT_REMOVE};
    return WN_OK;
}

static wn_result refuse_handle(const wn_objects *all, wn_object object, size_t i) {
    const wn_object_entry entry =
        object.index < all->entries.count ? all->entries.items[object.index] : (wn_object_entry){0};
    if (object.generation > 0 && object.generation <= entry.generation) {
        return WN_FAIL(WN_ERROR_STALE_HANDLE, "objects[%zu] was removed", i);
    }
    WN_CHECK(entry.state != WN_OBJECT_RESERVED || object.generation == 0,
             "objects[%zu] is reserved: only wn_objects_update_gpu changes it", i);
    return WN_FAIL(WN_ERROR_STALE_HANDLE, "objects[%zu] was never issued", i);
}

static wn_result check_handles(const wn_scene *scene, size_t count, const wn_object *objects) {
    WN_CHECK(count == 0 || objects != NULL, "objects is NULL");
    for (size_t i = 0; i < count; i++) {
        if (!wn_object_is_live(&scene->objects, objects[i])) {
            return refuse_handle(&scene->objects, objects[i], i);
        }
    }
    return WN_OK;
}

static wn_result check_no_repeats(wn_scene *scene, size_t count, const wn_object *objects) {
    wn_object_entry *entries = scene->objects.entries.items;
    size_t marked = 0;
    while (marked < count && !(entries[objects[marked].index].state & WN_OBJECT_MARKED)) {
        entries[objects[marked++].index].state |= WN_OBJECT_MARKED;
    }
    for (size_t i = 0; i < marked; i++) {
        entries[objects[i].index].state &= ~WN_OBJECT_MARKED;
    }
    if (marked < count) {
        return WN_FAIL(WN_ERROR_STALE_HANDLE, "objects[%zu] is removed twice", marked);
    }
    return WN_OK;
}

static uint32_t take_index(wn_objects *objects) {
    if (!objects->first_free) {
        return (uint32_t)objects->entries.count;
    }
    const uint32_t index = objects->first_free - 1;
    objects->first_free = objects->entries.items[index].state & ~WN_OBJECT_FREE;
    objects->free_count--;
    return index;
}

static wn_result add(wn_scene *scene, wn_model model, size_t count, const float *transforms,
                     size_t stride, wn_object *handles) {
    wn_objects *objects = &scene->objects;
    WN_TRY(wn_model_check(scene, model));
    const size_t live = objects->entries.count - objects->free_count;
    const size_t most = wn_max_objects(scene->context);
    if (count > most - live) {
        return WN_FAIL(WN_ERROR_LIMIT, "count (%zu) takes the scene past its limit of %zu objects",
                       count, most);
    }
    wn_transforms given;
    bool mirrored;
    WN_TRY(wn_transforms_from(transforms, count, stride, &given));
    WN_TRY(wn_transforms_check(&given, &mirrored));
    WN_TRY(wn_objects_make_room(scene, live + count));
    WN_TRY(wn_changes_begin(scene, count, count));

    scene->may_mirror |= mirrored;
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = take_index(objects);
        const uint32_t last =
            index < objects->entries.count ? objects->entries.items[index].generation : 0;
        const wn_object_entry born = {.generation = wn_next_generation(last), .state = model.index};
        scene->models.entries.items[model.index].users++;
        WN_TRY(wn_object_begin(scene, index, born, wn_transform_at(&given, i)));
        if (handles) {
            handles[i] = (wn_object){index, born.generation};
        }
    }
    return WN_OK;
}

static wn_result move(wn_scene *scene, size_t count, const wn_object *objects,
                      const float *transforms, size_t stride) {
    wn_transforms given;
    bool done, mirrored;
    WN_TRY(wn_transforms_from(transforms, count, stride, &given));
    WN_TRY(wn_try_bulk_move(scene, objects, &given, &done));
    if (done) {
        return WN_OK;
    }
    WN_TRY(check_handles(scene, count, objects));
    WN_TRY(wn_transforms_check(&given, &mirrored));
    WN_TRY(wn_changes_begin(scene, count, 0));

    scene->may_mirror |= mirrored;
    for (size_t i = 0; i < count; i++) {
        WN_TRY(wn_stage_move(scene, objects[i].index, wn_transform_at(&given, i), 0));
    }
    return WN_OK;
}

static wn_result set_model(wn_scene *scene, size_t count, const wn_object *objects,
                           wn_model model) {
    WN_TRY(check_handles(scene, count, objects));
    WN_TRY(wn_model_check(scene, model));
    WN_TRY(wn_changes_begin(scene, 0, count));

    for (size_t i = 0; i < count; i++) {
        wn_object_entry *entry = &scene->objects.entries.items[objects[i].index];
        if (entry->state == model.index) {
            continue;
        }
        wn_edit *edit;
        WN_TRY(wn_stage_edit(scene, objects[i].index, &edit));
        edit->target |= WN_EDIT_MODEL;
        edit->model = model.index;
        scene->models.entries.items[entry->state].users--;
        scene->models.entries.items[model.index].users++;
        entry->state = model.index;
        scene->objects.surveyed = false;
    }
    return WN_OK;
}

static wn_result set_layers(wn_scene *scene, size_t count, const wn_object *objects,
                            uint32_t layers) {
    WN_TRY(check_handles(scene, count, objects));
    WN_TRY(wn_changes_begin(scene, 0, count));

    for (size_t i = 0; i < count; i++) {
        wn_edit *edit;
        WN_TRY(wn_stage_edit(scene, objects[i].index, &edit));
        edit->target |= WN_EDIT_LAYERS;
        edit->layers = layers;
    }
    return WN_OK;
}

static wn_result set_data(wn_scene *scene, size_t count, const wn_object *objects, const void *data,
                          size_t stride) {
    WN_TRY(check_handles(scene, count, objects));
    WN_CHECK(count == 0 || data != NULL, "data is NULL");
    WN_CHECK(stride == 0 || stride >= DATA_SIZE, "stride (%zu) must be 0, or at least %d", stride,
             DATA_SIZE);
    WN_TRY(wn_changes_begin(scene, 0, count));

    for (size_t i = 0; i < count; i++) {
        wn_edit *edit;
        WN_TRY(wn_stage_edit(scene, objects[i].index, &edit));
        edit->target |= WN_EDIT_DATA;
        memcpy(edit->data, (const char *)data + i * (stride ? stride : DATA_SIZE), DATA_SIZE);
    }
    return WN_OK;
}

static wn_result remove_objects(wn_scene *scene, size_t count, const wn_object *objects) {
    WN_TRY(check_handles(scene, count, objects));
    WN_TRY(check_no_repeats(scene, count, objects));
    WN_TRY(wn_changes_begin(scene, 0, count));

    for (size_t i = 0; i < count; i++) {
        scene->models.entries.items[scene->objects.entries.items[objects[i].index].state].users--;
        WN_TRY(wn_object_end(scene, objects[i].index));
    }
    return WN_OK;
}

wn_result wn_objects_add(wn_scene *scene, wn_model model, size_t count, const float *transforms,
                         size_t stride, wn_object *objects) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, add(scene, model, count, transforms, stride, objects));
}

wn_result wn_objects_move(wn_scene *scene, size_t count, const wn_object *objects,
                          const float *transforms, size_t stride) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, move(scene, count, objects, transforms, stride));
}

wn_result wn_objects_set_model(wn_scene *scene, size_t count, const wn_object *objects,
                               wn_model model) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, set_model(scene, count, objects, model));
}

wn_result wn_objects_set_layers(wn_scene *scene, size_t count, const wn_object *objects,
                                uint32_t layers) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, set_layers(scene, count, objects, layers));
}

wn_result wn_objects_set_data(wn_scene *scene, size_t count, const wn_object *objects,
                              const void *data, size_t stride) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, set_data(scene, count, objects, data, stride));
}

wn_result wn_objects_remove(wn_scene *scene, size_t count, const wn_object *objects) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, remove_objects(scene, count, objects));
}
