#include "animation/animator.h"
#include "animation/internal.h"

#include <math.h>
#include <string.h>

/* Of the farthest coordinate: more than a vertex shader's sums can be out by. */
#define ROUNDING 1e-5f
/* Of the radius, so that a pose which creeps outwards does not change the model in each frame. */
#define HERO_SLACK 0.1f

void wn_skins_destroy(wn_heap *heap, wn_skins *skins) {
    for (size_t i = 0; i < skins->all.count; i++) {
        WN_ARRAY_FREE(heap, skins->all.items[i].boxes);
    }
    WN_ARRAY_FREE(heap, skins->all);
    WN_ARRAY_FREE(heap, skins->records);
}

static void forget_destroyed_models(wn_animator *animator) {
    wn_skins *skins = &animator->skins;
    for (size_t i = skins->all.count; i-- > 0;) {
        wn_skin *skin = &skins->all.items[i];
        uint32_t stamp;
        if (!wn_model_read_stamp(animator->scene, skin->model, &stamp)) {
            const uint32_t index = skin->model.index;
            WN_ARRAY_FREE(&animator->context->heap, skin->boxes);
            *skin = skins->all.items[--skins->all.count];
            skins->records.items[skin->model.index].host_place = (uint32_t)i;
            skins->records.items[index] = (wn_skin_record){0};
            skins->sent_layout = 0;
        }
    }
}

size_t wn_skins_count_users(wn_animator *animator, uint32_t skeleton) {
    forget_destroyed_models(animator);
    size_t users = 0;
    for (size_t i = 0; i < animator->skins.all.count; i++) {
        users += animator->skins.all.items[i].skeleton == skeleton;
    }
    return users;
}

/* Of whichever model has, or last had, this index. */
static wn_skin *skin_at(const wn_skins *skins, uint32_t model) {
    const bool has = model < skins->records.count && skins->records.items[model].joint_count > 0;
    return has ? &skins->all.items[skins->records.items[model].host_place] : NULL;
}

int64_t wn_skins_skeleton_of(const wn_animator *animator, wn_object object) {
    const wn_skin *skin = skin_at(&animator->skins, wn_scene_model_index(animator->scene, object));
    uint32_t stamp;
    return skin && wn_model_read_stamp(animator->scene, skin->model, &stamp)
               ? (int64_t)skin->skeleton
               : WN_NO_SKELETON;
}

wn_result wn_skins_check_object(const wn_animator *animator, wn_object object, uint32_t skeleton) {
    const int64_t own = wn_skins_skeleton_of(animator, object);
    WN_CHECK(
        own != WN_NO_SKELETON,
        "has a model with no skin: first give that model a skeleton, or the object another model");
    WN_CHECK(own == skeleton,
             "has a model of another skeleton: use that one's clips and joints, or first give the "
             "object its new model");
    return WN_OK;
}

/* ---- Bounds --------------------------------------------------------------------------------- */

/* How many of a clip's matrices are frames that this skin can show. */
static size_t matrices_shown(const wn_skin *skin, const wn_clip_item *clip) {
    const size_t count = clip->record.skeleton == skin->skeleton ? clip->matrix_count : 0;
    return clip->kind == WN_CLIP_REST ? count / 2 : count;
}

static wn_pose_bounds bounds_of_clips(const wn_skin *skin, size_t joint_count,
                                      const wn_clip_item *clips, size_t clip_count) {
    wn_box box = wn_empty_box();
    for (const wn_clip_item *clip = clips; clip < clips + clip_count; clip++) {
        for (size_t first = 0; first < matrices_shown(skin, clip); first += joint_count) {
            wn_box_hold_pose(&box, &skin->boxes, clip->matrices + first);
        }
    }
    wn_pose_bounds bounds = wn_bounds_of_box(box);
    for (const wn_clip_item *clip = clips; clip < clips + clip_count; clip++) {
        for (size_t first = 0; first < matrices_shown(skin, clip); first += joint_count) {
            wn_sphere_hold_pose(&bounds, &skin->boxes, clip->matrices + first);
        }
    }
    return bounds;
}

static void fit(const wn_animator *animator, wn_skin *skin) {
    const wn_skeleton_item *skeleton = &animator->skeletons.items[skin->skeleton];
    const wn_clip_item *clips = animator->tables.clips.items;
    skin->bounds =
        bounds_of_clips(skin, skeleton->joint_count, clips, animator->tables.clips.pool.count);
    skin->matrices_until_fit = 0;
    for (size_t i = 0; i < animator->tables.clips.pool.count; i++) {
        skin->matrices_until_fit += matrices_shown(skin, &clips[i]);
    }
    skin->unapplied = true;
}

/* Many clips often come or go in a row, so bounds are fitted when they are next needed. */
static void fit_if_stale(const wn_animator *animator, wn_skin *skin) {
    if (skin->matrices_until_fit == 0) {
        fit(animator, skin);
    }
}

static bool same_reach(const wn_pose_bounds *a, const wn_pose_bounds *b) {
    bool same = a->radius == b->radius;
    for (int axis = 0; axis < 3; axis++) {
        same &= a->box.low[axis] == b->box.low[axis] && a->box.high[axis] == b->box.high[axis];
    }
    return same;
}

void wn_skins_hold_pose(wn_skins *skins, uint32_t skeleton, const wn_rows *pose) {
    for (size_t i = 0; i < skins->all.count; i++) {
        wn_skin *skin = &skins->all.items[i];
        if (skin->skeleton != skeleton) {
            continue;
        }
        wn_pose_bounds wider = skin->bounds;
        wn_box_hold_pose(&wider.box, &skin->boxes, pose);
        wn_sphere_hold_pose(&wider, &skin->boxes, pose);
        if (!same_reach(&wider, &skin->bounds)) {
            skin->bounds = wn_bounds_padded(wider, HERO_SLACK * wider.radius);
            skin->unapplied = true;
        }
    }
}

/* The sphere keeps its centre, since another takes a pass over all the clips. That is left until
 * they have doubled, so that its cost is in proportion to the new ones. */
static void hold_clip(wn_skin *skin, const wn_clip_item *clip, size_t joint_count) {
    const size_t count = matrices_shown(skin, clip);
    skin->matrices_until_fit -= WN_MIN(count, skin->matrices_until_fit);
    const wn_pose_bounds before = skin->bounds;
    for (size_t first = 0; first < count && skin->matrices_until_fit > 0; first += joint_count) {
        wn_box_hold_pose(&skin->bounds.box, &skin->boxes, clip->matrices + first);
        wn_sphere_hold_pose(&skin->bounds, &skin->boxes, clip->matrices + first);
    }
    skin->unapplied |= !same_reach(&before, &skin->bounds);
}

void wn_skins_hold_clip(wn_skins *skins, const wn_clip_item *clip, size_t joint_count) {
    for (size_t i = 0; i < skins->all.count; i++) {
        hold_clip(&skins->all.items[i], clip, joint_count);
    }
}

void wn_skins_lose_clip(wn_skins *skins, uint32_t skeleton) {
    for (size_t i = 0; i < skins->all.count; i++) {
        if (skins->all.items[i].skeleton == skeleton) {
            skins->all.items[i].matrices_until_fit = 0;
        }
    }
}

static wn_model_desc model_desc_of(wn_pose_bounds bounds) {
    const float farthest =
        bounds.radius + hypotf(bounds.center[0], hypotf(bounds.center[1], bounds.center[2]));
    const wn_pose_bounds padded = wn_bounds_padded(bounds, ROUNDING * farthest);
    wn_model_desc desc = {.struct_size = sizeof desc, .radius = padded.radius};
    memcpy(desc.center, padded.center, sizeof desc.center);
    memcpy(desc.box_min, padded.box.low, sizeof desc.box_min);
    memcpy(desc.box_max, padded.box.high, sizeof desc.box_max);
    return desc;
}

static wn_result apply_bounds(wn_scene *scene, wn_skin *skin) {
    uint32_t stamp;
    (void)wn_model_read_stamp(scene, skin->model, &stamp);
    if (skin->unapplied || stamp != skin->stamp) {
        WN_TRY(wn_model_set_bounds(scene, skin->model, model_desc_of(skin->bounds)));
        (void)wn_model_read_stamp(scene, skin->model, &skin->stamp);
        skin->unapplied = false;
    }
    return WN_OK;
}

/* ---- Upkeep --------------------------------------------------------------------------------- */

static wn_result send_records(wn_animator *animator) {
    wn_skins *skins = &animator->skins;
    for (size_t i = 0; i < skins->all.count; i++) {
        const wn_skin *skin = &skins->all.items[i];
        const uint32_t rest_clip = animator->skeletons.items[skin->skeleton].rest_clip;
        wn_skin_record *record = &skins->records.items[skin->model.index];
        record->rest_pose = animator->tables.clips.items[rest_clip].record.frames;
        record->radius = skin->bounds.radius;
        memcpy(record->center, skin->bounds.center, sizeof record->center);
        memcpy(record->low, skin->bounds.box.low, sizeof record->low);
        memcpy(record->high, skin->bounds.box.high, sizeof record->high);
    }
    const wn_range table = wn_tables_skins(&animator->tables);
    const size_t size = skins->records.count * sizeof(wn_skin_record);
    WN_TRY(wn_upload(animator->context, skins->records.items,
                     (wn_range){table.buffer, table.offset, size}));
    wn_fill(animator->context, (wn_range){table.buffer, table.offset + size, table.size - size}, 0);
    skins->sent_layout = animator->tables.layout;
    return WN_OK;
}

wn_result wn_skins_update(wn_animator *animator) {
    wn_skins *skins = &animator->skins;
    forget_destroyed_models(animator);
    for (size_t i = 0; i < skins->all.count; i++) {
        wn_skin *skin = &skins->all.items[i];
        fit_if_stale(animator, skin);
        if (skin->unapplied) {
            skins->sent_layout = 0;
        }
        WN_TRY(apply_bounds(animator->scene, skin));
    }
    return skins->sent_layout == animator->tables.layout ? WN_OK : send_records(animator);
}

size_t wn_skins_trim(wn_animator *animator) {
    wn_heap *heap = &animator->context->heap;
    wn_skins *skins = &animator->skins;
    forget_destroyed_models(animator);
    for (size_t i = 0; i < skins->all.count; i++) {
        fit(animator, &skins->all.items[i]);
    }
    while (skins->records.count > 0 && !skin_at(skins, (uint32_t)skins->records.count - 1)) {
        skins->records.count--;
    }
    WN_ARRAY_SHRINK(heap, skins->all, skins->all.count);
    WN_ARRAY_SHRINK(heap, skins->records, skins->records.count);
    return skins->records.count;
}

/* ---- Calls ---------------------------------------------------------------------------------- */

static wn_result make_room(wn_animator *animator, uint32_t model) {
    wn_heap *heap = &animator->context->heap;
    wn_skins *skins = &animator->skins;
    const size_t end = (size_t)model + 1;
    WN_TRY(WN_ARRAY_RESERVE(heap, skins->all, skins->all.count + 1));
    WN_TRY(WN_ARRAY_RESERVE(heap, skins->records, end));
    WN_TRY(
        wn_tables_make_room(animator->context, &animator->tables, (wn_table_sizes){.skins = end}));
    while (skins->records.count < end) {
        skins->records.items[skins->records.count++] = (wn_skin_record){0};
    }
    return WN_OK;
}

static wn_result check_joints(const wn_animator *animator, wn_skeleton skeleton,
                              const wn_joint_boxes *boxes) {
    WN_TRY(wn_skeleton_check(&animator->skeletons, skeleton, "desc->skeleton"));
    const uint32_t joint_count = animator->skeletons.items[skeleton.index].joint_count;
    WN_CHECK(boxes->count <= (size_t)joint_count + 1,
             "a vertex has a weight in joint %zu, and desc->skeleton has %u joints",
             boxes->count - 2, joint_count);
    return WN_OK;
}

wn_result wn_skeleton_bound_rest_pose(const wn_animator *animator, wn_skeleton skeleton,
                                      const wn_joint_boxes *boxes, wn_model_desc *desc) {
    WN_TRY(check_joints(animator, skeleton, boxes));
    const wn_skeleton_item *item = &animator->skeletons.items[skeleton.index];
    const wn_skin skin = {.skeleton = skeleton.index, .boxes = *boxes};
    *desc = model_desc_of(bounds_of_clips(&skin, item->joint_count,
                                          &animator->tables.clips.items[item->rest_clip], 1));
    return WN_OK;
}

wn_result wn_model_take_skin(wn_animator *animator, wn_model model, wn_skeleton skeleton,
                             wn_joint_boxes *boxes) {
    wn_skins *skins = &animator->skins;
    WN_TRY(wn_scene_check_model(animator->scene, model));
    WN_TRY(check_joints(animator, skeleton, boxes));
    WN_TRY(make_room(animator, model.index));

    wn_skin *place = skin_at(skins, model.index);
    wn_skin skin = {.model = model, .skeleton = skeleton.index, .boxes = *boxes};
    fit(animator, &skin);
    WN_TRY(apply_bounds(animator->scene, &skin));

    if (place) {
        WN_ARRAY_FREE(&animator->context->heap, place->boxes);
    } else {
        place = &skins->all.items[skins->all.count++];
    }
    *place = skin;
    *boxes = (wn_joint_boxes){0};
    const wn_skeleton_item *item = &animator->skeletons.items[skeleton.index];
    skins->records.items[model.index] = (wn_skin_record){
        .joint_count = item->joint_count,
        .skeleton = skeleton.index,
        .trunk = item->linear_fades ? WN_NO_TRUNK : wn_joint_boxes_trunk(&skin.boxes),
        .host_place = (uint32_t)(place - skins->all.items)};
    skins->sent_layout = 0;
    return WN_OK;
}

static wn_result set_skin(wn_animator *animator, wn_model model, const wn_skin_desc *desc) {
    wn_heap *heap = &animator->context->heap;
    WN_CHECK_GIVEN(desc);
    wn_skin_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    wn_joint_boxes boxes = {0};
    wn_result result = wn_joint_boxes_add_vertices(heap, &boxes, &checked);
    if (result == WN_OK) {
        result = wn_model_take_skin(animator, model, checked.skeleton, &boxes);
    }
    WN_ARRAY_FREE(heap, boxes);
    return result;
}

wn_result wn_model_set_skin(wn_animator *animator, wn_model model, const wn_skin_desc *desc) {
    WN_REQUIRE(animator);
    return WN_CALL(animator->context, set_skin(animator, model, desc));
}

static wn_result read_bounds(const wn_animator *animator, wn_model model, wn_skin_bounds *bounds) {
    WN_TRY(wn_check_output("bounds", bounds));
    WN_TRY(wn_scene_check_model(animator->scene, model));
    wn_skin *skin = skin_at(&animator->skins, model.index);
    WN_CHECK(skin && skin->model.generation == model.generation, "model has no skin");
    fit_if_stale(animator, skin);
    const wn_model_desc desc = model_desc_of(skin->bounds);
    wn_skin_bounds found = {.radius = desc.radius};
    memcpy(found.center, desc.center, sizeof found.center);
    memcpy(found.box_min, desc.box_min, sizeof found.box_min);
    memcpy(found.box_max, desc.box_max, sizeof found.box_max);
    wn_write_output(bounds, &found, sizeof found);
    return WN_OK;
}

wn_result wn_model_read_skin_bounds(const wn_animator *animator, wn_model model,
                                    wn_skin_bounds *bounds) {
    WN_REQUIRE(animator);
    return WN_NAMED(read_bounds(animator, model, bounds));
}
