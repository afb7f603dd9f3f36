#include "scenes/battle/troops/troops.h"

#include <stdlib.h>
#include <string.h>

#include "scenes/battle/parts.h"
#include "scenes/battle/troops/drill.h"
#include "scenes/battle/troops/outfits.h"

/* Enough for a blade, which turns fastest, to keep its length between two frames. */
enum { FRAMES = 65 };

/* Soldiers vanish at this error, and their regiment's standard takes their place. */
#define RANKS_ERROR 1.15f

static const float SOLDIER_ERRORS[FIGURE_LEVELS] = {0.027f, 0.06f, 0.14f, 0.3f, 0.6f, RANKS_ERROR};
static const float BEARER_ERRORS[FIGURE_LEVELS] = {0.03f, 0.075f, 0.25f, RANKS_ERROR, 4, 30};

static bool create_skeleton(demo_app *app, wn_animator *animator, int troop,
                            wn_skeleton *skeleton) {
    vec3 rest[HORSE_JOINTS];
    mat4 inverse_binds[HORSE_JOINTS];
    man_rest(rest);
    horse_rest(rest);
    for (int joint = 0; joint < HORSE_JOINTS; joint++) {
        glm_vec3_negate(rest[joint]);
        glm_translate_make(inverse_binds[joint], rest[joint]);
    }
    wn_skeleton_desc desc = {.struct_size = sizeof desc,
                             .inverse_binds = (const float *)inverse_binds,
                             .joint_count = (uint32_t)drill_joint_count(troop)};
    return demo_check(&app->error, wn_skeleton_create(animator, &desc, skeleton));
}

/* Each lasts a second, so that its speed is in cycles a second. */
static bool bake_clips(demo_app *app, wn_animator *animator, int troop, wn_skeleton skeleton,
                       wn_clip clips[ARMY_CLIPS]) {
    size_t pose_size = (size_t)drill_joint_count(troop) * sizeof(mat4);
    char *poses = malloc(FRAMES * pose_size);
    if (!poses)
        return demo_fail(&app->error, "out of memory for the soldiers' clips");
    wn_result result = WN_OK;
    for (int clip = 0; clip < ARMY_CLIPS && result == WN_OK; clip++) {
        for (size_t frame = 0; frame < FRAMES; frame++) {
            mat4 joints[HORSE_JOINTS];
            drill_set_joints(troop, clip, (float)frame / (FRAMES - 1), joints);
            memcpy(poses + frame * pose_size, joints, pose_size);
        }
        wn_clip_desc desc = {.struct_size = sizeof desc,
                             .skeleton = skeleton,
                             .poses = (const float *)poses,
                             .frame_count = FRAMES,
                             .flags = clip < ARMY_CLIP_FALL_BACK ? WN_CLIP_LOOP : 0,
                             .seconds = 1};
        result = wn_clip_create(animator, &desc, &clips[clip]);
    }
    free(poses);
    return demo_check(&app->error, result);
}

static bool create_model(demo_app *app, const battle_wind *wind, int troop, int army,
                         wn_skeleton skeleton, wn_model *model) {
    battle_parts parts = {.skeleton = skeleton,
                          .errors = troop == ARMY_BEARER ? BEARER_ERRORS : SOLDIER_ERRORS};
    for (int level = 0; level < FIGURE_LEVELS; level++) {
        figure made = {.level = level, .army = army, .livery = army == 0 ? RED_ARMY : BLUE_ARMY};
        outfit_build(&made, troop);
        parts_add(&parts, level, made.matt, wind->cloth);
        parts_add(&parts, level, made.steel, wind->steel);
    }
    return parts_create_model(&parts, app, model);
}

bool troops_create(demo_app *app, const battle_wind *wind, army_cast *cast) {
    wn_animator *animator;
    DEMO_TRY(&app->error, wn_renderer_animator(app->renderer, &animator));
    *cast = (army_cast){.scale = 1};
    for (int troop = 0; troop < ARMY_FIGURES; troop++) {
        wn_skeleton skeleton;
        if (!create_skeleton(app, animator, troop, &skeleton) ||
            !bake_clips(app, animator, troop, skeleton, cast->clips[troop]) ||
            !create_model(app, wind, troop, 0, skeleton, &cast->models[troop][0]) ||
            !create_model(app, wind, troop, 1, skeleton, &cast->models[troop][1]))
            return false;
    }
    return true;
}
