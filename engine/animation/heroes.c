#include "animation/animator.h"
#include "scene/internal.h"

static uint32_t skeleton_of(const wn_animator *animator, const wn_hero *hero) {
    return animator->tables.clips.items[hero->clip].record.skeleton;
}

void wn_heroes_drop(wn_animator *animator, int64_t skeleton) {
    wn_heroes *heroes = &animator->heroes;
    for (size_t i = heroes->count; i-- > 0;) {
        wn_hero *hero = &heroes->items[i];
        if (skeleton_of(animator, hero) == skeleton ||
            !wn_scene_has_object(animator->scene, hero->object)) {
            wn_tables_remove_clip(&animator->context->heap, &animator->tables, hero->clip);
            *hero = heroes->items[--heroes->count];
        }
    }
}

wn_result wn_heroes_send(wn_animator *animator) {
    for (size_t i = 0; i < animator->heroes.count; i++) {
        wn_hero *hero = &animator->heroes.items[i];
        if (hero->unsent) {
            WN_TRY(wn_tables_upload_clip(animator->context, &animator->tables, hero->clip));
            hero->unsent = false;
        }
    }
    return WN_OK;
}

static wn_result find_or_add(wn_animator *animator, wn_object object, uint32_t skeleton,
                             wn_hero **found) {
    wn_heroes *heroes = &animator->heroes;
    for (size_t i = 0; i < heroes->count; i++) {
        *found = &heroes->items[i];
        if ((*found)->object.index == object.index &&
            (*found)->object.generation == object.generation &&
            skeleton_of(animator, *found) == skeleton) {
            return WN_OK;
        }
    }
    wn_hero hero = {.object = object};
    WN_TRY(WN_ARRAY_RESERVE(&animator->context->heap, *heroes, heroes->count + 1));
    WN_TRY(wn_tables_add_clip(animator->context, &animator->tables, WN_CLIP_HERO,
                              (wn_clip_record){.skeleton = skeleton},
                              animator->skeletons.items[skeleton].joint_count, &hero.clip));
    *found = &heroes->items[heroes->count++];
    **found = hero;
    return WN_OK;
}

static wn_result set_joints(wn_animator *animator, wn_object object, wn_skeleton skeleton,
                            const float *pose, float fade) {
    WN_TRY(wn_scene_check_object(animator->scene, object, "object"));
    WN_TRY(wn_skeleton_check(&animator->skeletons, skeleton, "skeleton"));
    if (wn_skins_check_object(animator, object, skeleton.index) != WN_OK) {
        return WN_FAIL(WN_ERROR_ARGUMENT, "object %s", wn_last_error());
    }
    const wn_skeleton_item *joints = &animator->skeletons.items[skeleton.index];
    WN_CHECK_GIVEN(pose);
    WN_TRY(wn_matrices_check("pose", pose, joints->joint_count));
    WN_CHECK_AMOUNT(fade);
    WN_TRY(wn_plays_make_room(animator, 1, (size_t)object.index + 1));
    wn_hero *hero;
    WN_TRY(find_or_add(animator, object, skeleton.index, &hero));

    const wn_clip_item *clip = &animator->tables.clips.items[hero->clip];
    wn_pose_bake(joints, pose, clip->matrices);
    hero->unsent = true;
    wn_skins_hold_pose(&animator->skins, skeleton.index, clip->matrices);
    /* Each time, since a kernel may have had it play something else. */
    return wn_plays_queue(
        animator, object,
        (wn_play){{hero->clip, clip->entry.generation}, .fade = fade, .flags = WN_PLAY_KEEP});
}

wn_result wn_object_set_joints(wn_animator *animator, wn_object object, wn_skeleton skeleton,
                               const float *pose, float fade) {
    WN_REQUIRE(animator);
    return WN_CALL(animator->context, set_joints(animator, object, skeleton, pose, fade));
}
