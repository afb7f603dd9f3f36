/* What the kernel that scatters remainders is given, for both C and GLSL. */
#ifndef WN_SCENE_REMAINDERS_BLOCKS_H
#define WN_SCENE_REMAINDERS_BLOCKS_H

#include "shaders/gpu/shared_types.h"

#define WN_TILE_REMAINDERS 12u /* as in records.glsl */

WN_STRUCT(wn_remainder) {
    float x, y, z;
    wn_uint object;
};
WN_SIZE_IS(wn_remainder, 16)

#endif
