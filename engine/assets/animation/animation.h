/* The loader's steps for WN_ASSET_ANIMATED, in order. Until the rest pose is made, the streams of a
 * mesh with a skin hold its bind pose, so that is where its levels, normals and tangents are made.
 */
#ifndef WN_ASSETS_ANIMATION_H
#define WN_ASSETS_ANIMATION_H

#include "assets/loader.h"

/* ---- joints.c: what each instance follows ---- */

/* Without WN_ASSET_ONE_MESH. Lists the instances below joints, and the nodes that move alone. */
wn_result wn_attach_instances(wn_loader *loader);

/* How an instance goes into a merged mesh. */
typedef struct wn_binding {
    float matrix[16];       /* from its mesh to the merged bind pose */
    const uint16_t *joints; /* for each of its own skin's, the merged skin's; NULL if it is rigid */
    uint32_t joint;         /* that a rigid one follows; WN_ASSET_NONE if it stands still */
} wn_binding;

/* With WN_ASSET_ONE_MESH. Adds a skin of all that can move, and gives a binding for each instance.
 * If nothing can move, `*skin` is WN_ASSET_NONE. */
wn_result wn_merge_skins(wn_loader *loader, uint32_t *skin, wn_binding **bindings);

/* ---- rest_pose.c ---- */

/* The box of the vertices that each joint moves. A part of wn_check_meshes. */
wn_result wn_measure_joints(wn_zone *zone, wn_draft_mesh *draft);
/* Gives the skins their rest poses, and puts the finished meshes in them. */
wn_result wn_make_rest_poses(wn_loader *loader);
/* From the asset's space to that of the skin's meshes. */
void wn_skin_from_world(const wn_loader *loader, uint32_t skin, double matrix[16]);

/* ---- bake.c. It needs the asset's public lists. ---- */

wn_result wn_bake_clips(wn_loader *loader);

#endif
