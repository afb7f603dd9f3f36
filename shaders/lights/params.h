/* The parameters of the lights' kernels, and the layout of their scratch, for C and GLSL alike. */
#ifndef WN_LIGHTS_PARAMS_H
#define WN_LIGHTS_PARAMS_H

#include "shaders/lights/records.h"

#define WN_LIGHT_GROUP 64
/* A thread culls this many consecutive lights. */
#define WN_LIGHT_RUN 8u
/* Tiles along either side of the screen: a light's rectangle has a byte for each edge. */
#define WN_MAX_LIGHT_TILES 128u
/* A tile with more takes the list of all lights in view. It bounds a workgroup's work, and keeps
 * the sums over all tiles within 32 bits. */
#define WN_MAX_TILE_LIGHTS 16384u

/* Tiles can merge, two by two, until there is one. For each of these steps, binning first sums
 * the tiles in all lights' rectangles, in units that keep the sum within 32 bits. */
#define WN_LIGHT_MERGES 8u
#define WN_LIGHT_AREA_UNIT 8u

/* The fields of a record that an edit replaces. */
#define WN_LIGHT_POSITION 1u
#define WN_LIGHT_DIRECTION 2u
#define WN_LIGHT_COLOR 4u
#define WN_LIGHT_WHOLE 15u

WN_STRUCT(wn_light_edit) {
    wn_light_record values;
    wn_uint index, fields, unused_0, unused_1;
};
WN_SIZE_IS(wn_light_edit, 96)

WN_STRUCT(wn_light_edit_params) {
    wn_uint count, unused_0, unused_1, unused_2;
};

/* Each array starts at a word of its binding, or at WN_NO_WORD if the host gave none. */
WN_STRUCT(wn_light_update_params) {
    wn_uint indices_first, indices_stride, positions_first, positions_stride;
    wn_uint directions_first, directions_stride, colors_first, colors_stride;
    wn_uint ranges_first, ranges_stride, cones_first, cones_stride;
    wn_uint most, count_word, first_index, extent;
    wn_uint split_positions, unused_0, unused_1, unused_2;
};

WN_STRUCT(wn_light_cull_params) {
    wn_vec4 planes[6];
    wn_vec4 eye_high, eye_low;
    wn_visible_header header; /* but for its count */
    wn_uint extent, groups, unused_0, unused_1;
};
WN_SIZE_IS(wn_light_cull_params, 224)

WN_STRUCT(wn_light_bin_params) {
    /* The point at a depth, and at (x, y) in tiles, is
     *     origin + depth * forward + (origin.w + depth * forward.w) * (x * right + y * up).
     * The last two are at right angles to the axis of depth. */
    wn_vec4 origin, forward, right, up;
    float tile_radius; /* where that factor is 1 */
    float least_depth;
    wn_uint start, room; /* words of the buffer of lists: the tiles' lists, then the cells' */
};
WN_SIZE_IS(wn_light_bin_params, 80)

/* Words for the tiles' lists and for the cells', whether or not there was room for them. */
WN_STRUCT(wn_light_demand) {
    wn_uint tile_words, cell_words;
};

/* What a prepare found. */
WN_STRUCT(wn_light_report) {
    wn_uint in_view, cells, entries, coarse_tiles;
    wn_uint tiles; /* those that are done */
    wn_uint unused;
    wn_light_demand demand; /* the host's copy has the peak of all prepares */
};
WN_SIZE_IS(wn_light_report, 32)

#endif
