/* An edit is meshed anew at every level that the tree has there, and shown when all of it is ready:
 * a chunk that changed before its neighbour would leave a hole. Whatever an edit touches, it
 * touches the parent too, so its nodes form a tree of their own. */
#ifndef WN_STREAMING_VOXEL_EDITS_H
#define WN_STREAMING_VOXEL_EDITS_H

#include "streaming/voxel_levels.h"

/* Whether the edit in progress, if any, has all its new meshes at a node and below it. */
bool wn_edit_is_meshed(const wn_stream_node *node);
/* Swaps the meshes. The old ones go when the objects are next updated. */
void wn_show_edit(wn_node_tree *tree);
/* Makes one edit of all the world's changes after `*revision`, and moves that on. */
wn_result wn_begin_edit(wn_node_tree *tree, const wn_levels *levels, const wn_voxel_world *world,
                        uint64_t *revision);

#endif
