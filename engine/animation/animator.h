/* The animator's parts together. */
#ifndef WN_ANIMATION_ANIMATOR_H
#define WN_ANIMATION_ANIMATOR_H

#include "animation/attachments.h"
#include "animation/clips.h"
#include "animation/heroes.h"
#include "animation/plays.h"
#include "animation/skins.h"
#include "scene/dependent.h"

struct wn_animator {
    wn_dependent dependent;
    wn_context *context;
    wn_scene *scene;
    char *glsl;
    bool adopted; /* by a renderer, which alone may destroy it */

    wn_tables tables;
    wn_skeletons skeletons;
    wn_skins skins;
    wn_plays plays;
    wn_heroes heroes;
    wn_attachments attachments;

    /* As of the last update: with the same two, no pose and no parent has changed. */
    bool poses_changed;
    uint64_t scene_serial;
    uint64_t removals; /* the scene's, when heroes and attachments were last checked */
};

/* As wn_animator_update, within a call. */
wn_result wn_animator_bring_up_to_date(wn_animator *animator);

#endif
