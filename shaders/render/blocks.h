/* The renderer's uniform blocks, bindings and material records, for C and GLSL alike.
 *
 * Positions are relative to the frame's origin, which is the viewer's eye, so that they keep their
 * precision far from the world's. They get there by way of the anchor: the world's origin or, in a
 * large world, a round point near the viewer. */
#ifndef WN_RENDER_BLOCKS_H
#define WN_RENDER_BLOCKS_H

#include "shaders/gpu/shared_types.h"

/* Kernels use the lowest uniform bindings, and wn_glsl's storage bindings never start at 0. */
#define WN_FRAME_BINDING 6
#define WN_VIEWPOINT_BINDING 7
#define WN_QUAD_BINDING 0

#define WN_UNIT_TEXTURES 0
#define WN_UNIT_MATERIALS 1
#define WN_UNIT_PALETTE 2
#define WN_UNIT_SUN_SHADOW 3
#define WN_UNIT_LAMP_SHADOW 4
#define WN_UNIT_PICTURE 5

#define WN_MAX_CASCADES 4
#define WN_CIRCLE_SEGMENTS 32

WN_STRUCT(wn_viewpoint_block) {
    wn_vec4 to_clip[4];
    wn_vec4 origin; /* from the anchor; w: a pixel's width in the world, where clip w is 1 */
};
WN_SIZE_IS(wn_viewpoint_block, 80)

WN_STRUCT(wn_frame_block) {
    wn_vec4 rays[3]; /* the viewer looks along x * rays[0] + y * rays[1] + rays[2] */
    wn_vec4 anchor_high, anchor_low; /* their sum is its place in the world */
    wn_vec4 zenith, horizon, ambient_above, ambient_below, up, east;
    wn_vec4 sun_direction, sun_color;
    wn_vec4 sun_axes[3]; /* x, y and depth of every cascade */
    /* Within a cascade, coordinates run from -1 to 1. Each of these is an offset and, in w, a
     * scale: from along the axes to the last cascade, and from there to each finer one. One that
     * the sun lacks maps every point outside. */
    wn_vec4 last_cascade, finer_cascades[WN_MAX_CASCADES - 1];
    wn_vec4 lamp_position; /* w: 1 / range squared */
    wn_vec4 lamp_color;
    float lamp_depth_base, lamp_depth_scale; /* depth = base + scale / distance along an axis */
    float lamp_texel, sun_texel;             /* as fractions of a map's side */
    float fog_density, fog_start, clouds, exposure;
    float shadow_fade; /* 1 / shadow distance */
    float texture_texel;
    float last_cascade_layer;
    float orthographic, shows_levels, tone_maps; /* 1 or 0 */
    float corner_x, corner_y;                    /* of the viewport, in the host's framebuffer */
};
WN_SIZE_IS(wn_frame_block, 416)

/* Bits of a material record's `traits`. */
#define WN_TRAIT_UNLIT 1
#define WN_TRAIT_NO_TINT 2
#define WN_TRAIT_GRAIN 4
#define WN_TRAIT_CLAMP 8
#define WN_TRAIT_DOUBLE_SIDED 16

/* Three texels of a buffer texture. A matt, solid surface without a texture reads only the first.
 */
WN_STRUCT(wn_material_record) {
    float red, green, blue, traits;
    float alpha, alpha_cutoff, layer /* of its texture, or -1 */, roughness;
    wn_vec4 emissive; /* w: metallic */
};
WN_SIZE_IS(wn_material_record, 48)

#endif
