/* The parameters of a view's kernels, for both C and GLSL. `_at` is a word of the work buffer. */
#ifndef WN_VIEW_PARAMS_H
#define WN_VIEW_PARAMS_H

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

WN_STRUCT(wn_budget_layout) {
    wn_uint buckets_at;
    wn_uint sizes_at; /* by place */
    wn_uint candidates_at;
    wn_uint unused;
};
WN_SIZE_IS(wn_budget_layout, 16)

/* The cells that a grid's last look saw, a bit each, within their bounding window. */
WN_STRUCT(wn_grid_window) {
    wn_vec4 origin;  /* y: the top of the walls; w: cells in a unit of length */
    wn_uvec4 bounds; /* x, z, width, depth */
    wn_uint level_width, level_depth, cells_at, unused;
};
WN_SIZE_IS(wn_grid_window, 48)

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

/* ---- Culling. ------------------------------------------------------------------------------ */

WN_STRUCT(wn_cull_params) {
    wn_uint opened, zeroed_words;
    /* With events. */
    float farthest_band; /* negative for none */
    wn_uint observation;
    wn_uint wake_from; /* clusters from here on may hold objects that were elsewhere last time */
};
WN_SIZE_IS(wn_cull_params, 20)

WN_STRUCT(wn_count_objects_params) {
    wn_grid_window grid;
    wn_bin_layout bins;
    wn_budget_layout budget;
    wn_uint run, layers;
    wn_uint stamp, occlusion;
    float hysteresis;
    wn_uint fade_step;
    wn_uint serial, previous_serial; /* the scene's, now and at this view's last prepare */
    wn_uint lod_stamp, lod_serial;
};
WN_SIZE_IS(wn_count_objects_params, 136)

WN_STRUCT(wn_late_params) {
    wn_bin_layout bins;
    wn_uint stamp;
};
WN_SIZE_IS(wn_late_params, 36)

WN_STRUCT(wn_budget_params) {
    wn_bin_layout bins;
    wn_budget_layout budget;
    wn_uint round, run, stamp, occlusion;
};
WN_SIZE_IS(wn_budget_params, 64)

WN_STRUCT(wn_cut_params) {
    wn_uint buckets_at, round;
    wn_uint max_objects, max_triangles_low, max_triangles_high; /* 0 for none */
};
WN_SIZE_IS(wn_cut_params, 20)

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

/* ---- Events. ------------------------------------------------------------------------------- */

WN_STRUCT(wn_observe_params) {
    wn_vec4 bands[4]; /* negative past the last */
    wn_uint layers, stamp, occlusion;
    wn_uint observation;             /* counts the view's looks for events */
    wn_uint acknowledged;            /* the last of those that the host has had all events of */
    wn_uint serial, observed_serial; /* the scene's, now and at the last look */
    wn_uint queue_size;
};
WN_SIZE_IS(wn_observe_params, 96)

WN_STRUCT(wn_queue_params) {
    wn_uint queue_size, chunk_size;
};
WN_SIZE_IS(wn_queue_params, 8)

#endif
