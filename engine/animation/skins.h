/* The models that have a skeleton, and the upkeep of their bounds. */
#ifndef WN_ANIMATION_SKINS_H
#define WN_ANIMATION_SKINS_H

#include "animation/bounds.h"
#include "animation/tables.h"

enum { WN_NO_SKELETON = -1 };

typedef struct wn_skin {
    wn_model model;
    uint32_t skeleton; /* its index */
    wn_joint_boxes boxes;

    wn_pose_bounds bounds;
    size_t matrices_until_fit; /* of new clips; at 0, `bounds` are stale */
    bool unapplied;            /* the model lacks `bounds` */
    uint32_t stamp; /* the model's, from when it got them; a host's wn_model_update changes it */
} wn_skin;

typedef struct wn_skins {
    WN_ARRAY(wn_skin) all;
    WN_ARRAY(wn_skin_record) records; /* by a model's index; `host_place` is its place in `all` */
    uint64_t sent_layout;             /* of the tables; 0 if the records have changed since */
} wn_skins;

void wn_skins_destroy(wn_heap *heap, wn_skins *skins);
/* The live models that have this skeleton. */
size_t wn_skins_count_users(wn_animator *animator, uint32_t skeleton);
/* Widens the bounds of the skeleton's models to hold a hero's pose. */
void wn_skins_hold_pose(wn_skins *skins, uint32_t skeleton, const wn_rows *pose);
/* The same for all the frames of a new clip, and with nothing to spare. */
void wn_skins_hold_clip(wn_skins *skins, const wn_clip_item *clip, size_t joint_count);
/* Has the bounds of the skeleton's models fitted anew. */
void wn_skins_lose_clip(wn_skins *skins, uint32_t skeleton);
/* The skeleton's index for an added object, or WN_NO_SKELETON if its model has no skin. */
int64_t wn_skins_skeleton_of(const wn_animator *animator, wn_object object);
/* Refuses an added object whose model has no skin, or another skeleton. The message goes on from
 * what the caller calls the object. */
wn_result wn_skins_check_object(const wn_animator *animator, wn_object object, uint32_t skeleton);
/* Forgets destroyed models, gives the others their bounds, and sends the records. */
wn_result wn_skins_update(wn_animator *animator);
/* Fits the bounds anew, and returns the number of records that are still needed. */
size_t wn_skins_trim(wn_animator *animator);

#endif
