/* The parameters of the kernels that cull and that report events, for both C and GLSL. `_at` is a
 * word of the work buffer. */
#ifndef WN_VIEW_PARAMS_H
#define WN_VIEW_PARAMS_H

#include "shaders/view/list_params.h"

/* ---- Parts that several kernels share. ----------------------------------------------------- */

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

/* ---- Culling. ------------------------------------------------------------------------------ */

WN_STRUCT(wn_cull_params) {
    wn_uint zeroed_words;
    /* With events. */
    float farthest_band; /* negative for none */
    wn_uint observation;
    wn_uint observed_clock; /* the scene's, at the observation before */
};
WN_SIZE_IS(wn_cull_params, 16)

WN_STRUCT(wn_recall_params) {
    wn_uint stamp, clock;
};
WN_SIZE_IS(wn_recall_params, 8)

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
