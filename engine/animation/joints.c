#include "animation/joints.h"

#include "animation/animator.h"
#include "scene/snapshot.h"

#include <string.h>

#include "embedded/animation/locate.comp.h"

static const wn_kernel locate_kernel = WN_KERNEL(animation_locate_comp);

_Static_assert(sizeof(wn_joint_transform) == 64, "as in locate.comp");

static bool is_given(const float offset[16]) {
    bool given = false;
    for (int i = 0; i < 16; i++) {
        given |= offset[i] != 0;
    }
    return given;
}

static wn_result check_number(const wn_animator *animator, wn_object object, const char *name,
                              uint32_t joint) {
    const int64_t skeleton = wn_skins_skeleton_of(animator, object);
    if (skeleton == WN_NO_SKELETON) {
        WN_CHECK(joint == 0,
                 "joint is %u, and the %s's model has no skin: use WN_JOINT_ORIGIN, or first give "
                 "it a model with a skeleton",
                 joint, name);
        return WN_OK;
    }
    const uint32_t count = animator->skeletons.items[skeleton].joint_count;
    WN_CHECK(
        joint < count,
        "joint is %u, and the %s's skeleton has %u joints: use one of them, or WN_JOINT_ORIGIN",
        joint, name, count);
    return WN_OK;
}

wn_result wn_joint_check(const wn_animator *animator, wn_object object, const char *name,
                         uint32_t joint, const float offset[16]) {
    if (!wn_scene_is_reserved(animator->scene, object.index) || object.generation == 0) {
        WN_TRY(wn_scene_check_object(animator->scene, object, name));
        WN_TRY(joint == WN_JOINT_ORIGIN ? WN_OK : check_number(animator, object, name, joint));
    }
    WN_CHECK(wn_all_finite(offset, 16), "offset is not finite");
    WN_CHECK(!is_given(offset) || wn_is_affine(offset), "offset " WN_NOT_AFFINE);
    return WN_OK;
}

wn_attachment_record wn_joint_record(wn_object object, uint32_t joint, const float offset[16]) {
    const wn_rows rows = is_given(offset) ? wn_rows_from(offset) : wn_identity_rows();
    wn_attachment_record record = {
        .joint = joint, .parent = object.index, .parent_generation = object.generation};
    memcpy(record.offset, &rows, sizeof rows);
    return record;
}

/* ---- Locating ------------------------------------------------------------------------------- */

/* `records` has room for `count`, which fit the ring and one slice of `transforms`. */
static wn_result launch(wn_animator *animator, const wn_joint *joints, uint32_t count,
                        wn_attachment_record *records, wn_host_array transforms) {
    for (uint32_t i = 0; i < count; i++) {
        records[i] = wn_joint_record(joints[i].object, joints[i].joint, joints[i].offset);
    }
    wn_range sent;
    WN_TRY(wn_ring_push(animator->context, records, count * sizeof *records, &sent));
    const wn_snapshot scene = wn_scene_snapshot(animator->scene);
    const wn_follow_params params = {count, scene.double_precision, scene.opened,
                                     scene.page_objects, .first_word = transforms.first};
    return wn_scene_run(animator->scene,
                        (wn_launch){.kernel = &locate_kernel,
                                    .buffers = {{"Animation", wn_whole(animator->tables.buffer)},
                                                {"Joints", sent},
                                                {"Transforms", transforms.range}},
                                    WN_PARAMS(params),
                                    .groups = wn_divide_up(count, 64)});
}

static wn_result check_joints(const wn_animator *animator, size_t count, const wn_joint *joints) {
    WN_CHECK(count == 0 || joints != NULL, "joints is NULL");
    for (size_t i = 0; i < count; i++) {
        WN_CHECK(joints[i].reserved == 0, "joints[%zu].reserved is not 0", i);
        const wn_result result =
            wn_joint_check(animator, joints[i].object, "object", joints[i].joint, joints[i].offset);
        if (result != WN_OK) {
            return WN_FAIL(result, "joints[%zu].%s", i, wn_last_error());
        }
    }
    return WN_OK;
}

static wn_result locate(wn_animator *animator, size_t count, const wn_joint *joints,
                        wn_buffer transforms) {
    enum { SIZE = sizeof(wn_joint_transform) };
    wn_context *context = animator->context;
    WN_TRY(check_joints(animator, count, joints));
    WN_TRY(wn_host_array_check(context, "transforms", transforms, SIZE, count,
                               WN_ARRAY_REQUIRED | WN_ARRAY_PACKED));
    if (count == 0) {
        return WN_OK;
    }
    WN_TRY(wn_scene_compile(context, &locate_kernel));
    WN_TRY(wn_animator_bring_up_to_date(animator));
    WN_TRY(wn_scene_send_changes(animator->scene));

    const size_t reach = WN_MIN(wn_ring_reach(context) / sizeof(wn_attachment_record),
                                wn_host_array_reach(context, transforms, SIZE));
    const size_t piece = WN_MIN(count, reach);
    wn_attachment_record *records = wn_allocate(&context->heap, piece * sizeof *records);
    wn_result result = records ? WN_OK : WN_ERROR_MEMORY;
    wn_scope_begin(context, "upload");
    for (size_t begin = 0; result == WN_OK && begin < count; begin += piece) {
        const uint32_t size = (uint32_t)WN_MIN(piece, count - begin);
        result = launch(animator, joints + begin, size, records,
                        wn_host_array_slice(context, transforms, SIZE, begin, size));
    }
    wn_scope_end(context);
    wn_free(&context->heap, records, piece * sizeof *records);
    return result;
}

wn_result wn_joints_locate(wn_animator *animator, size_t count, const wn_joint *joints,
                           wn_buffer transforms) {
    WN_REQUIRE(animator);
    return WN_CALL(animator->context, locate(animator, count, joints, transforms));
}
