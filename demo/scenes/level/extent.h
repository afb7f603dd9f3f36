/* How far a level's vertices reach, for framing it. Its box would have corners far from anything.
 */
#ifndef LEVEL_EXTENT_H
#define LEVEL_EXTENT_H

#include "scenes/level/core.h"

/* The greatest product of a vertex, from the core's middle, with any of four directions: at rest,
 * and in the clip's poses, as far as those stay near. `clip` may be WN_ASSET_NONE. */
float level_greatest_along(const wn_asset *asset, const level_core *core, uint32_t clip,
                           vec3 sides[4]);

#endif
