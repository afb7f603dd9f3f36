/* What the kernel that chooses the shadow-casting lights reads and writes, for both C and GLSL.
 * Slot n has row n of the atlas, with a square for each face of its cube. */
#ifndef WN_RENDER_LIGHT_SHADOW_BLOCKS_H
#define WN_RENDER_LIGHT_SHADOW_BLOCKS_H

#include "shaders/view/faces.h"

#define WN_SHADOW_SLOTS WN_MAX_CUBES
/* Each face overlaps its neighbours by so many texels, so that no filter leaves its square. */
#define WN_SHADOW_BORDER 2.0f

WN_STRUCT(wn_shadow_holder) {
    wn_uint index, generation; /* of the light; generation 0 for none */
    float strength;
};
WN_SIZE_IS(wn_shadow_holder, 12)

/* All that a camera's frame hands on to its next. */
WN_STRUCT(wn_shadow_ranking) {
    wn_uvec4 leaders[WN_SHADOW_SLOTS / 4u]; /* the indices that ranked highest, then all ones */
    wn_shadow_holder holders[WN_SHADOW_SLOTS];
};
WN_SIZE_IS(wn_shadow_ranking, 128)

WN_STRUCT(wn_shadow_slot) {
    wn_vec4 axes[3];     /* as in its wn_cube */
    float near_distance; /* depth = this / distance along an axis */
    float texel;         /* its width, at a distance of 1 */
    float strength, unused;
};
WN_SIZE_IS(wn_shadow_slot, 64)

WN_STRUCT(wn_light_shadow_block) {
    wn_vec4 atlas; /* x, y: a square's side; z, w: a texel's; as fractions of the atlas */
    wn_shadow_slot slots[WN_SHADOW_SLOTS];
    float spread, unused_0, unused_1, unused_2; /* as in a wn_cube */
};
WN_SIZE_IS(wn_light_shadow_block, 544)

/* Positions are from the frame's origin. */
WN_STRUCT(wn_choose_shadows_params) {
    wn_vec4 planes[6]; /* of the viewer's frustum */
    wn_vec4 axis;      /* of an orthographic viewer, or else 0 */
    wn_vec4 origin_from_anchor;
    wn_uint slot_count, size;
    wn_uint viewpoint_stride; /* in blocks of 16 bytes */
    wn_uint first;            /* 1 if no ranking came before */
    float fade_step, unused_0, unused_1, unused_2;
};
WN_SIZE_IS(wn_choose_shadows_params, 160)

#endif
