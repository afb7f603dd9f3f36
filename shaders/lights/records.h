/* A light on the GPU, for C and GLSL alike: as its set keeps it, and as a camera's bins do. */
#ifndef WN_LIGHTS_RECORDS_H
#define WN_LIGHTS_RECORDS_H

#include "shaders/gpu/shared_types.h"

/* Bits of a record's `flags`. */
#define WN_LIGHT_RECORD_NO_SHADOW 1u

/* At its light's index. The values are as given, so a host's kernel may have left nonsense. */
WN_STRUCT(wn_light_record) {
    wn_vec4 position;  /* w: the range */
    wn_vec4 remainder; /* what a float lacks of the position */
    wn_vec4 color;
    wn_vec4 direction;
    float inner_cone, outer_cone;
    wn_uint flags;
    wn_uint generation; /* 0 while the index is free */
};
WN_SIZE_IS(wn_light_record, 80)

/* A light in view: its values are sound, and it is not out. */
WN_STRUCT(wn_visible_light) {
    wn_vec4 position; /* from the camera's eye; w: 1 / range squared */
    /* glTF's cone is the square of clamp(dot(xyz, direction from the light) + w, 0, 1). So the axis
     * is normalize(xyz), and the outer cosine -w / length(xyz). A point light has (0, 0, 0, 1). */
    wn_vec4 cone;
    float red, green, blue;
    wn_uint shadow; /* 0 after a prepare: the renderer marks the lights that it gives shadows */
    float range;
    wn_uint index, generation, flags;
};
WN_SIZE_IS(wn_visible_light, 64)

/* The start of the buffer of visible lights, which follow it by rising index. */
WN_STRUCT(wn_visible_header) {
    /* Planes, for a position from the eye. Its tile is (to_column, to_row) / to_scale, and
     * `to_depth` has a unit normal. */
    wn_vec4 to_column, to_row, to_scale, to_depth;
    wn_uint columns, rows; /* 0 if all lights share one cell */
    wn_uint count;
    wn_uint merge; /* for want of room, a tile's lists are those at (column, row) >> this */
};
WN_SIZE_IS(wn_visible_header, 80)

/* The start of the buffer of lists has one for each tile, row by row. */
WN_STRUCT(wn_light_tile) {
    /* With slices: the word of the first one's start. Each list ends where the next starts.
     * Without: the word at which the tile's one list starts, or WN_ALL_IN_VIEW. */
    wn_uint first;
    /* With slices: their number in WN_SLICE_BITS, under a float, the slices in an octave.
     * Without: the length of the list. */
    wn_uint size;
    /* Octaves are those of 1 + (depth - start) * density. The density is 0 without slices. */
    float start, density;
};
WN_SIZE_IS(wn_light_tile, 16)

#define WN_ALL_IN_VIEW 0u
#define WN_SLICE_BITS 0x1FFu

#endif
