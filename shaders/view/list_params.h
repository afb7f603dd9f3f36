/* The parameters of the kernels that write a view's lists, for both C and GLSL. `_at` is a word of
 * the work buffer. */
#ifndef WN_VIEW_LIST_PARAMS_H
#define WN_VIEW_LIST_PARAMS_H

#include "shaders/view/layout.h"

/* ---- Parts that several kernels share. ----------------------------------------------------- */

/* A bin gathers the instances of one level of one model, of one winding and one subset. */
WN_STRUCT(wn_bin_layout) {
    wn_uint counts_at;
    wn_uint starts_at; /* each bin's first instance */
    wn_uint level_stride;
    wn_uint windings; /* 2 if an object may be mirrored */
    wn_uint subsets;  /* 2 if fading instances are counted apart */
    wn_uint mixed;    /* 1 if a command's two subsets are then sorted together */
    wn_uint pass, unused;
};
WN_SIZE_IS(wn_bin_layout, 32)

/* Which commands have instances. Each is kept for every list: winding * subsets + subset. */
WN_STRUCT(wn_occupancy_layout) {
    wn_uint masks_at; /* two words for each mesh group */
    wn_uint sums_at;  /* a count for each WN_BLOCK_GROUPS groups */
    wn_uint group_count, unused;
};
WN_SIZE_IS(wn_occupancy_layout, 16)

/* Of the buffer that vertex shaders read: the batches' tables, the meshes' infos, the instances. */
WN_STRUCT(wn_tables_layout) {
    wn_uint count;            /* for each batch */
    wn_uint infos, instances; /* words */
    wn_uint instance_words;
};
WN_SIZE_IS(wn_tables_layout, 16)

/* Each batch with blended meshes has a block of the pass's buffer, which starts with its table. */
WN_STRUCT(wn_blended_layout) {
    wn_uint infos, instances, commands, block_words; /* words from the block's start */
    wn_uint instance_words, batch_count;
    wn_uint room; /* the most commands, in all batches together */
    wn_uint level_stride;
};
WN_SIZE_IS(wn_blended_layout, 32)

/* ---- Lists. -------------------------------------------------------------------------------- */

WN_STRUCT(wn_ranges_params) {
    wn_bin_layout bins;
    wn_occupancy_layout occupancy;
};
WN_SIZE_IS(wn_ranges_params, 48)

WN_STRUCT(wn_build_params) {
    wn_tables_layout tables;
    wn_uint first_table, end_table; /* of each batch's, those of this pass's compact lists */
    wn_uint group_count, windings;
};
WN_SIZE_IS(wn_build_params, 32)

WN_STRUCT(wn_commands_params) {
    wn_bin_layout bins;
    wn_occupancy_layout occupancy;
    wn_tables_layout tables;
    wn_uint first_table;
};
WN_SIZE_IS(wn_commands_params, 68)

WN_STRUCT(wn_write_params) {
    wn_bin_layout bins;
    wn_uint run;
    wn_uint chunk_count; /* for the steady order */
};
WN_SIZE_IS(wn_write_params, 40)

WN_STRUCT(wn_sort_key_params) {
    wn_bin_layout bins;
    wn_uint by_distance; /* else by bin */
};
WN_SIZE_IS(wn_sort_key_params, 36)

#define WN_KEY_INDEX 0u
#define WN_KEY_DISTANCE 1u
#define WN_KEY_MESH_COUNT 2u /* not for sorting: to be summed */

WN_STRUCT(wn_blended_params) {
    wn_blended_layout blended;
    wn_uint key;         /* that the objects are given next */
    wn_uint array_words; /* of each of the first two arrays in the meshes' buffer */
};
WN_SIZE_IS(wn_blended_params, 40)

#endif
