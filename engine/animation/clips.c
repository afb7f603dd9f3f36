#include "animation/animator.h"

#include <cglm/cglm.h>

#include <string.h>

#define LARGEST_ENTRY 1e12f
#define MOST_CYCLES_A_SECOND 30000 /* a rate's integer has 16 bits */

static wn_result refuse_handle(const wn_pool *pool, uint32_t index, uint32_t generation,
                               const char *name) {
    const bool issued = wn_pool_was_issued(pool, index, generation);
    return WN_FAIL(WN_ERROR_STALE_HANDLE, "%s was %s", name, issued ? "destroyed" : "never issued");
}

wn_result wn_skeleton_check(const wn_skeletons *skeletons, wn_skeleton skeleton, const char *name) {
    return wn_pool_is_live(&skeletons->pool, skeleton.index, skeleton.generation)
               ? WN_OK
               : refuse_handle(&skeletons->pool, skeleton.index, skeleton.generation, name);
}

bool wn_clip_is_live(const wn_tables *tables, wn_clip clip) {
    return wn_pool_is_live(&tables->clips.pool, clip.index, clip.generation) &&
           tables->clips.items[clip.index].kind == WN_CLIP_BAKED;
}

wn_result wn_matrices_check(const char *name, const float *matrices, size_t count) {
    for (size_t i = 0; i < 16 * count; i++) {
        WN_CHECK(fabsf(matrices[i]) <= LARGEST_ENTRY,
                 "matrix %zu of %s has a number (%g) that is not finite, or is past 10^12", i / 16,
                 name, matrices[i]);
    }
    for (size_t i = 0; i < count; i++) {
        WN_CHECK(wn_is_affine(matrices + 16 * i), "matrix %zu of %s " WN_NOT_AFFINE, i, name);
    }
    return WN_OK;
}

void wn_pose_bake(const wn_skeleton_item *skeleton, const float *pose, wn_rows *matrices) {
    for (size_t joint = 0; joint < skeleton->joint_count; joint++) {
        const wn_rows posed = wn_rows_from(pose + 16 * joint);
        matrices[joint] = wn_rows_product(&posed, &skeleton->inverse_binds[joint]);
    }
}

/* The identity for a matrix that has no inverse. */
static wn_rows inverse_of(const wn_rows *rows) {
    mat4 transposed = GLM_MAT4_IDENTITY_INIT;
    memcpy(transposed, rows, sizeof *rows);
    glm_mat4_inv(transposed, transposed);
    wn_rows inverse;
    memcpy(&inverse, transposed, sizeof inverse);
    return wn_all_finite((const float *)transposed, 16) ? inverse : wn_identity_rows();
}

static void fill_skeleton(const wn_skeleton_desc *desc, wn_skeleton_item *skeleton,
                          wn_rows *rest_then_binds) {
    for (size_t joint = 0; joint < desc->joint_count; joint++) {
        skeleton->inverse_binds[joint] = desc->inverse_binds
                                             ? wn_rows_from(desc->inverse_binds + 16 * joint)
                                             : wn_identity_rows();
        rest_then_binds[joint] = wn_identity_rows();
        rest_then_binds[desc->joint_count + joint] = inverse_of(&skeleton->inverse_binds[joint]);
    }
    if (desc->rest_pose) {
        wn_pose_bake(skeleton, desc->rest_pose, rest_then_binds);
    }
}

static wn_result check_skeleton(const wn_skeleton_desc *desc) {
    WN_CHECK(desc->joint_count > 0 && desc->joint_count <= WN_MAX_JOINTS,
             "desc->joint_count (%u) must be from 1 to %d", desc->joint_count, WN_MAX_JOINTS);
    WN_CHECK_FLAGS("desc->flags", desc->flags, WN_SKELETON_LINEAR_FADES);
    WN_TRY(wn_matrices_check("desc->inverse_binds", desc->inverse_binds,
                             desc->inverse_binds ? desc->joint_count : 0));
    return wn_matrices_check("desc->rest_pose", desc->rest_pose,
                             desc->rest_pose ? desc->joint_count : 0);
}

static wn_result create_skeleton(wn_animator *animator, const wn_skeleton_desc *desc,
                                 wn_skeleton *skeleton) {
    wn_context *context = animator->context;
    wn_pool *pool = &animator->skeletons.pool;
    WN_CHECK_GIVEN(desc);
    WN_CHECK_GIVEN(skeleton);
    wn_skeleton_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    WN_TRY(check_skeleton(&checked));
    WN_TRY(WN_POOL_RESERVE(&context->heap, animator->skeletons, (size_t)wn_pool_next(pool) + 1));

    const size_t size = checked.joint_count * sizeof(wn_rows);
    wn_skeleton_item made = {.inverse_binds = wn_allocate(&context->heap, size),
                             .joint_count = checked.joint_count,
                             .linear_fades = !checked.inverse_binds ||
                                             checked.flags & WN_SKELETON_LINEAR_FADES};
    const wn_result result =
        made.inverse_binds ? wn_tables_add_clip(context, &animator->tables, WN_CLIP_REST,
                                                (wn_clip_record){.skeleton = wn_pool_next(pool)},
                                                (size_t)2 * made.joint_count, &made.rest_clip)
                           : WN_ERROR_MEMORY;
    if (result != WN_OK) {
        wn_free(&context->heap, made.inverse_binds, size);
        return result;
    }
    fill_skeleton(&checked, &made, animator->tables.clips.items[made.rest_clip].matrices);
    const uint32_t index = wn_pool_take(pool);
    made.entry = animator->skeletons.items[index].entry;
    animator->skeletons.items[index] = made;
    *skeleton = (wn_skeleton){index, made.entry.generation};
    return wn_tables_upload_clip(context, &animator->tables, made.rest_clip);
}

wn_result wn_skeleton_create(wn_animator *animator, const wn_skeleton_desc *desc,
                             wn_skeleton *skeleton) {
    WN_REQUIRE(animator);
    return WN_CALL(animator->context, create_skeleton(animator, desc, skeleton));
}

static void free_skeleton(wn_heap *heap, wn_skeleton_item *skeleton) {
    wn_free(heap, skeleton->inverse_binds, skeleton->joint_count * sizeof(wn_rows));
    *skeleton = (wn_skeleton_item){.entry = skeleton->entry};
}

void wn_skeletons_destroy(wn_heap *heap, wn_skeletons *skeletons) {
    for (uint32_t i = 0; i < skeletons->pool.count; i++) {
        free_skeleton(heap, &skeletons->items[i]);
    }
    wn_pool_destroy(heap, &skeletons->pool);
}

static wn_result destroy_skeleton(wn_animator *animator, wn_skeleton skeleton) {
    wn_heap *heap = &animator->context->heap;
    wn_tables *tables = &animator->tables;
    WN_TRY(wn_skeleton_check(&animator->skeletons, skeleton, "skeleton"));
    const size_t users = wn_skins_count_users(animator, skeleton.index);
    WN_CHECK(users == 0, "skeleton is still used by %zu models", users);
    WN_TRY(wn_plays_send(animator));

    wn_heroes_drop(animator, skeleton.index);
    for (uint32_t i = 0; i < tables->clips.pool.count; i++) {
        const wn_clip_item *clip = &tables->clips.items[i];
        if (clip->matrices && clip->record.skeleton == skeleton.index) {
            wn_tables_remove_clip(heap, tables, i);
        }
    }
    free_skeleton(heap, &animator->skeletons.items[skeleton.index]);
    wn_pool_release(&animator->skeletons.pool, skeleton.index);
    return WN_OK;
}

wn_result wn_skeleton_destroy(wn_animator *animator, wn_skeleton skeleton) {
    WN_REQUIRE(animator);
    return WN_CALL(animator->context, destroy_skeleton(animator, skeleton));
}

static float leading_12_bits(double value) {
    int exponent;
    const double mantissa = frexp(value, &exponent);
    return (float)ldexp(floor(ldexp(mantissa, 12)), exponent - 12);
}

static wn_clip_record record_of(const wn_clip_desc *desc) {
    wn_clip_record record = {
        .last_frame = (desc->frame_count - 1) | (desc->flags & WN_CLIP_LOOP ? WN_LOOPS : 0),
        .skeleton = desc->skeleton.index,
    };
    if (desc->frame_count > 1) {
        const double rate = 1 / desc->seconds;
        record.rate[0] = leading_12_bits(rate);
        record.rate[1] = leading_12_bits(rate - record.rate[0]);
        record.rate[2] = (float)(rate - record.rate[0] - record.rate[1]);
        record.most_speed = (float)fmin(MOST_CYCLES_A_SECOND * desc->seconds, FLT_MAX);
    }
    return record;
}

static wn_result check_clip(const wn_animator *animator, const wn_clip_desc *desc) {
    enum { MAX_FRAMES = 1 << 24 }; /* which a float counts exactly */
    WN_TRY(wn_skeleton_check(&animator->skeletons, desc->skeleton, "desc->skeleton"));
    WN_CHECK_GIVEN(desc->poses);
    WN_CHECK_FLAGS("desc->flags", desc->flags, WN_CLIP_LOOP);
    WN_CHECK(desc->frame_count > 0, "desc->frame_count is 0");
    WN_CHECK(desc->frame_count == 1 || (desc->seconds >= 0.001 && isfinite(desc->seconds)),
             "desc->seconds (%g) must be finite and at least 0.001", desc->seconds);
    const uint32_t joints = animator->skeletons.items[desc->skeleton.index].joint_count;
    const size_t fit = animator->context->limits.binding_size / sizeof(wn_rows) / joints;
    if (desc->frame_count > WN_MIN(fit, MAX_FRAMES)) {
        return WN_FAIL(WN_ERROR_LIMIT, "desc->frame_count (%u) is above %zu, for %u joints",
                       desc->frame_count, WN_MIN(fit, MAX_FRAMES), joints);
    }
    return wn_matrices_check("desc->poses", desc->poses, (size_t)desc->frame_count * joints);
}

static wn_result create_clip(wn_animator *animator, const wn_clip_desc *desc, wn_clip *clip) {
    WN_CHECK_GIVEN(desc);
    WN_CHECK_GIVEN(clip);
    wn_clip_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    WN_TRY(check_clip(animator, &checked));

    wn_skeleton_item *skeleton = &animator->skeletons.items[checked.skeleton.index];
    const size_t count = (size_t)checked.frame_count * skeleton->joint_count;
    uint32_t index;
    WN_TRY(wn_tables_add_clip(animator->context, &animator->tables, WN_CLIP_BAKED,
                              record_of(&checked), count, &index));
    const wn_clip_item *made = &animator->tables.clips.items[index];
    for (size_t first = 0; first < count; first += skeleton->joint_count) {
        wn_pose_bake(skeleton, checked.poses + 16 * first, made->matrices + first);
    }
    wn_skins_hold_clip(&animator->skins, made, skeleton->joint_count);
    animator->poses_changed = true;
    *clip = (wn_clip){index, made->entry.generation};
    return wn_tables_upload_clip(animator->context, &animator->tables, index);
}

wn_result wn_clip_create(wn_animator *animator, const wn_clip_desc *desc, wn_clip *clip) {
    WN_REQUIRE(animator);
    return WN_CALL(animator->context, create_clip(animator, desc, clip));
}

static wn_result destroy_clip(wn_animator *animator, wn_clip clip) {
    wn_tables *tables = &animator->tables;
    if (!wn_clip_is_live(tables, clip)) {
        return refuse_handle(&tables->clips.pool, clip.index, clip.generation, "clip");
    }
    WN_TRY(wn_plays_send(animator));
    wn_skins_lose_clip(&animator->skins, tables->clips.items[clip.index].record.skeleton);
    animator->poses_changed = true;
    wn_tables_remove_clip(&animator->context->heap, tables, clip.index);
    return WN_OK;
}

wn_result wn_clip_destroy(wn_animator *animator, wn_clip clip) {
    WN_REQUIRE(animator);
    return WN_CALL(animator->context, destroy_clip(animator, clip));
}
