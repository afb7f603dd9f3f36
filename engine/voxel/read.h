/* Reading a world from any thread. These take the lock themselves. */
#ifndef WN_VOXEL_READ_H
#define WN_VOXEL_READ_H

#include "voxel/tree.h"

wn_result wn_world_hold(wn_voxel_world *world, wn_voxel_node node, wn_chunk *chunk);
void wn_world_release(wn_voxel_world *world, const wn_chunk *chunk);

wn_result wn_world_read(wn_voxel_world *world, uint32_t level, const wn_voxel_box *box,
                        uint16_t *cells);

#endif
