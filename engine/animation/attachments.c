#include "animation/animator.h"
#include "animation/joints.h"
#include "scene/internal.h"
#include "scene/snapshot.h"

#include "embedded/animation/follow.comp.h"

static const wn_kernel follow_kernel = WN_KERNEL(animation_follow_comp);

static const char records_label[] = "winnow attachments", followed_label[] = "winnow followed";

void wn_attachments_destroy(wn_context *context, wn_attachments *attachments) {
    WN_ARRAY_FREE(&context->heap, attachments->records);
    WN_ARRAY_FREE(&context->heap, attachments->places);
    wn_storage_destroy(context, &attachments->buffer);
    wn_storage_destroy(context, &attachments->followed);
    *attachments = (wn_attachments){0};
}

/* WN_NO_ATTACHMENT unless that very object is attached. */
static uint32_t place_of(const wn_attachments *attachments, uint32_t index, uint32_t generation) {
    const uint32_t place =
        index < attachments->places.count ? attachments->places.items[index] : WN_NO_ATTACHMENT;
    return place != WN_NO_ATTACHMENT && attachments->records.items[place].generation == generation
               ? place
               : WN_NO_ATTACHMENT;
}

static uint32_t parent_place(const wn_attachments *attachments, size_t place) {
    const wn_attachment_record *record = &attachments->records.items[place];
    return place_of(attachments, record->parent, record->parent_generation);
}

/* It passes over WN_NO_ATTACHMENT, and over a record that no longer counts. */
static void detach_at(wn_attachments *attachments, size_t place) {
    if (place == WN_NO_ATTACHMENT) {
        return;
    }
    uint32_t *named = &attachments->places.items[attachments->records.items[place].object];
    if (*named == place) {
        *named = WN_NO_ATTACHMENT;
        attachments->unsent = true;
    }
}

void wn_attachments_drop_removed(wn_attachments *attachments, const wn_scene *scene) {
    for (size_t i = 0; i < attachments->records.count; i++) {
        const wn_attachment_record *record = &attachments->records.items[i];
        const wn_object parent = {record->parent, record->parent_generation};
        if (!wn_scene_has_object(scene, (wn_object){record->object, record->generation}) ||
            !(wn_scene_has_object(scene, parent) || wn_scene_is_reserved(scene, parent.index))) {
            detach_at(attachments, i);
        }
    }
}

void wn_attachments_drop_parents(wn_attachments *attachments, uint32_t first, uint32_t count) {
    for (size_t i = 0; i < attachments->records.count; i++) {
        if (attachments->records.items[i].parent - first < count) {
            detach_at(attachments, i);
        }
    }
}

/* Keeps the records that count, and links each to its parent's. */
static void compact(wn_attachments *attachments) {
    wn_attachment_record *records = attachments->records.items;
    uint32_t kept = 0;
    for (size_t i = 0; i < attachments->records.count; i++) {
        uint32_t *place = &attachments->places.items[records[i].object];
        if (*place == i) {
            *place = kept;
            records[kept++] = records[i];
        }
    }
    attachments->records.count = kept;
    for (size_t i = 0; i < kept; i++) {
        records[i].parent_attachment = parent_place(attachments, i);
    }
}

static wn_result send_records(wn_context *context, wn_attachments *attachments) {
    compact(attachments);
    const size_t size = attachments->records.count * sizeof(wn_attachment_record);
    WN_TRY(wn_upload(context, attachments->records.items, wn_part(attachments->buffer, 0, size)));
    attachments->unsent = false;
    return WN_OK;
}

wn_result wn_attachments_follow(wn_attachments *attachments, wn_scene *scene, wn_range tables) {
    wn_context *context = wn_scene_context(scene);
    WN_TRY(attachments->unsent ? send_records(context, attachments) : WN_OK);
    if (attachments->records.count == 0) {
        return WN_OK;
    }
    WN_TRY(wn_scene_send_changes(scene));
    const wn_snapshot snapshot = wn_scene_snapshot(scene);
    const wn_follow_params params = {(uint32_t)attachments->records.count,
                                     snapshot.double_precision, snapshot.opened,
                                     .page_objects = snapshot.page_objects};
    wn_scope_begin(context, "upload");
    WN_TRY(
        wn_scene_run(scene, (wn_launch){.kernel = &follow_kernel,
                                        .buffers = {{"Animation", tables},
                                                    {"Attachments", wn_whole(attachments->buffer)},
                                                    {"Followed", wn_whole(attachments->followed)}},
                                        WN_PARAMS(params),
                                        .groups = wn_divide_up(params.count, 64)}));
    wn_scope_end(context);
    const GLuint followed = attachments->followed.name;
    return wn_objects_update_gpu(
        scene,
        &(wn_gpu_update_desc){
            .struct_size = sizeof(wn_gpu_update_desc),
            .indices = {followed, sizeof(wn_followed), offsetof(wn_followed, object)},
            .transforms = {followed, sizeof(wn_followed), 0},
            .count = params.count,
            .format = snapshot.double_precision ? WN_TRANSFORM_ROWS_OFFSET : WN_TRANSFORM_ROWS,
        });
}

void wn_attachments_trim(wn_context *context, wn_attachments *attachments) {
    compact(attachments);
    const size_t count = attachments->records.count;
    if (count == 0) {
        wn_attachments_destroy(context, attachments);
        return;
    }
    while (attachments->places.items[attachments->places.count - 1] == WN_NO_ATTACHMENT) {
        attachments->places.count--;
    }
    WN_ARRAY_SHRINK(&context->heap, attachments->records, count);
    WN_ARRAY_SHRINK(&context->heap, attachments->places, attachments->places.count);
    wn_storage_shrink(context, &attachments->buffer, count * sizeof(wn_attachment_record),
                      records_label);
    wn_storage_shrink(context, &attachments->followed, count * sizeof(wn_followed), followed_label);
}

/* ---- Calls ---------------------------------------------------------------------------------- */

static wn_result check_attachment(const wn_animator *animator, const wn_attachment *given) {
    WN_TRY(wn_scene_check_object(animator->scene, given->object, "object"));
    WN_CHECK(given->reserved == 0, "reserved is not 0");
    return wn_joint_check(animator, given->parent, "parent", given->joint, given->offset);
}

static wn_result make_room(wn_context *context, wn_attachments *attachments, size_t more,
                           size_t end) {
    const size_t most = context->limits.binding_size / sizeof(wn_attachment_record);
    const size_t count = attachments->records.count + more;
    if (count > most) {
        return WN_FAIL(WN_ERROR_LIMIT, "count takes the animator past its limit of %zu attachments",
                       most);
    }
    WN_TRY(wn_scene_compile(context, &follow_kernel));
    WN_TRY(WN_ARRAY_RESERVE(&context->heap, attachments->records, count));
    WN_TRY(WN_ARRAY_RESERVE(&context->heap, attachments->places, end));
    while (attachments->places.count < end) {
        attachments->places.items[attachments->places.count++] = WN_NO_ATTACHMENT;
    }
    const size_t room = WN_MIN(attachments->records.capacity, most);
    attachments->unsent = true;
    WN_TRY(wn_storage_reserve(context, &attachments->buffer, room * sizeof(wn_attachment_record),
                              records_label));
    return wn_storage_reserve(context, &attachments->followed, room * sizeof(wn_followed),
                              followed_label);
}

/* Until the next update, its `parent_attachment` has the place of the record that it replaces. */
static void append(wn_attachments *attachments, const wn_attachment *given) {
    uint32_t *place = &attachments->places.items[given->object.index];
    wn_attachment_record record = wn_joint_record(given->parent, given->joint, given->offset);
    record.object = given->object.index;
    record.generation = given->object.generation;
    record.parent_attachment = *place;
    *place = (uint32_t)attachments->records.count;
    attachments->records.items[attachments->records.count++] = record;
}

static void take_back(wn_attachments *attachments, size_t first) {
    while (attachments->records.count > first) {
        const wn_attachment_record *last =
            &attachments->records.items[--attachments->records.count];
        attachments->places.items[last->object] = last->parent_attachment;
    }
}

/* A chain that is longer than the list has come back to itself. */
static bool leads_into_cycle(const wn_attachments *attachments, uint32_t place) {
    for (size_t steps = 0; steps <= attachments->records.count; steps++) {
        if (place == WN_NO_ATTACHMENT) {
            return false;
        }
        place = parent_place(attachments, place);
    }
    return true;
}

static wn_result attach(wn_animator *animator, size_t count, const wn_attachment *given) {
    wn_attachments *attachments = &animator->attachments;
    WN_CHECK(count == 0 || given != NULL, "attachments is NULL");
    size_t end = 0;
    for (size_t i = 0; i < count; i++) {
        const wn_result result = check_attachment(animator, &given[i]);
        if (result != WN_OK) {
            return WN_FAIL(result, "attachments[%zu].%s", i, wn_last_error());
        }
        end = WN_MAX(end, (size_t)given[i].object.index + 1);
    }
    WN_TRY(count > 0 ? make_room(animator->context, attachments, count, end) : WN_OK);

    const size_t first = attachments->records.count;
    for (size_t i = 0; i < count; i++) {
        append(attachments, &given[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (leads_into_cycle(attachments, attachments->places.items[given[i].object.index])) {
            take_back(attachments, first);
            return WN_FAIL(WN_ERROR_ARGUMENT, "attachments[%zu] leads into a cycle of parents", i);
        }
    }
    return WN_OK;
}

wn_result wn_objects_attach(wn_animator *animator, size_t count, const wn_attachment *attachments) {
    WN_REQUIRE(animator);
    return WN_CALL(animator->context, attach(animator, count, attachments));
}

wn_result wn_objects_detach(wn_animator *animator, size_t count, const wn_object *objects) {
    WN_REQUIRE(animator);
    WN_TRY(WN_NAMED(wn_scene_check_objects(animator->scene, count, objects)));
    wn_attachments *attachments = &animator->attachments;
    for (size_t i = 0; i < count; i++) {
        detach_at(attachments, place_of(attachments, objects[i].index, objects[i].generation));
    }
    return WN_OK;
}
