/* Sizes, parameters and records of the query kernels, for both C and GLSL. */
#ifndef WN_QUERIES_PARAMS_H
#define WN_QUERIES_PARAMS_H

#include "shaders/sort/params.h"

#define WN_QUERY_GROUP 256u
#define WN_NOBODY 0xFFFFFFFFu

#define WN_VOICE_SLOTS 4096u

WN_STRUCT(wn_sounds) {
    wn_vec4 listener; /* w: the near distance, squared */
    wn_uint first, stride, data_first, data_stride;
};
WN_SIZE_IS(wn_sounds, 32)

/* What a voice slot remembers between listens. */
WN_STRUCT(wn_voice_slot) {
    wn_uint sound; /* its index plus 1, or 0 while the slot is free */
    wn_uint identity;
};
WN_SIZE_IS(wn_voice_slot, 8)

WN_STRUCT(wn_voices_rank_params) {
    wn_sounds sounds;
    wn_uint most, count_word, slot_count, run_bits, run_count;
    float favour; /* 1 + hysteresis */
};

WN_STRUCT(wn_voices_choose_params) {
    wn_sounds sounds;
    wn_scores scores;
    wn_uint slot_count, run_bits, run_count;
};

WN_STRUCT(wn_voices_assign_params) {
    wn_sounds sounds;
    wn_scores scores;
    wn_uint slot_count;
};

#define WN_ICON_FEW 1024u           /* icons that one workgroup places from start to end */
#define WN_ICON_STEP 4096u          /* of more, those that one pair of launches settles */
#define WN_ICON_PAGE WN_QUERY_GROUP /* shown icons, in successive places, that have one outline */
/* The workgroups that sift a step, until more than WN_ICON_MANY_SHOWN are shown, and at most. */
#define WN_ICON_SIFT_GROUPS (WN_ICON_STEP / WN_QUERY_GROUP)
#define WN_ICON_MOST_SIFT_GROUPS 512u
#define WN_ICON_MANY_SHOWN (1u << 17)

/* The host's icons, and the camera. */
WN_STRUCT(wn_icon_source) {
    wn_vec4 eye_high, eye_low;
    /* Each applies to (position - eye, 1). */
    wn_vec4 clip_x, clip_y, clip_w, near_plane, far_plane, view_axis;
    float half_side, near_fade, far_fade, unused;
    wn_uint first, stride, sizes_first, sizes_stride;
};
WN_SIZE_IS(wn_icon_source, 160)

/* The window, and the pyramid of grids over it. */
WN_STRUCT(wn_icon_layout) {
    float width, height, min_scale;
    float cell_side;            /* of the finest level, in pixels */
    wn_uint levels, cell_count; /* the finest has 4^(levels - 1) lists */
    wn_uint last_cell;          /* of the finest level, along either axis */
    wn_uint capacity;
};
WN_SIZE_IS(wn_icon_layout, 32)

WN_STRUCT(wn_icons_few_params) {
    wn_icon_source source;
    wn_icon_layout window;
    wn_uint most, count_word, placed_first, command_first;
};

WN_STRUCT(wn_icons_project_params) {
    wn_icon_source source;
    wn_icon_layout window;
    wn_uint most, count_word;
};

WN_STRUCT(wn_icons_gather_params) {
    wn_uint count, icons_first, icons_stride, cell_count;
};

WN_STRUCT(wn_icons_sift_params) {
    wn_icon_layout window;
    wn_uint count, first_rank;
};

WN_STRUCT(wn_icons_settle_params) {
    wn_icon_layout window;
};

WN_STRUCT(wn_icons_emit_params) {
    wn_uint placed_first, command_first;
};

/* How far more important icons cover one. Each part is a maximum or an integer sum, so the order in
 * which those icons are found does not matter. */
WN_STRUCT(wn_icon_cover) {
    float shrink, bleed; /* `bleed` lowers only the alpha */
    wn_uint fade;
};

WN_STRUCT(wn_icon_contender) {
    wn_vec4 square; /* x, y, half of the full side, depth */
    wn_icon_cover cover;
    wn_uint index;
};
WN_SIZE_IS(wn_icon_contender, 32)

#ifndef WN_SHOWN_VEC4
#define WN_SHOWN_VEC4 wn_vec4 /* a kernel may read its 16 bytes as another type */
#endif

WN_STRUCT(wn_icon_shown) {
    WN_SHOWN_VEC4 square; /* x, y, half of the side, alpha */
    wn_uint next;         /* in its cell: a place plus 1, or 0 */
    wn_uint index;
    float depth;
    int edge; /* the first eight of a full page hold its outline */
};
WN_SIZE_IS(wn_icon_shown, 32)

/* It is followed by the cells, those of the coarsest level first. */
WN_STRUCT(wn_icon_screen) {
    wn_uint shown_count;
    wn_uint used_levels;            /* a bit for each */
    wn_uint sift_x, sift_y, sift_z; /* the workgroups to launch for the next step */
};
WN_SIZE_IS(wn_icon_screen, 20)

#define WN_BUCKETS_IN_QUEUE 4u

/* The host's units or sensors, and their masks. */
WN_STRUCT(wn_scan_input) {
    wn_uint first, stride, masks_first, masks_stride;
};
WN_SIZE_IS(wn_scan_input, 16)

WN_STRUCT(wn_scan_shape) {
    wn_uint sensor_count, unit_count;
    wn_uint bucket_count; /* a power of two */
    wn_uint summed_count; /* the buckets and the queues */
    wn_uint skip_self, ignore_y, unused0, unused1;
};
WN_SIZE_IS(wn_scan_shape, 32)

WN_STRUCT(wn_proximity_begin_params) {
    wn_scan_shape shape;
    wn_scan_input sensors;
};

WN_STRUCT(wn_proximity_bin_params) {
    wn_scan_shape shape;
    wn_scan_input sensors, units;
    wn_uint nearest_first;
};

WN_STRUCT(wn_proximity_search_params) {
    wn_scan_shape shape;
    wn_scan_input sensors;
    wn_uint nearest_first;
};

WN_STRUCT(wn_proximity_list_params) {
    wn_scan_shape shape;
    wn_scan_input sensors;
    wn_uint starts_first, hits_first, capacity;
};

/* The sensors that need a workgroup each. */
WN_STRUCT(wn_busy_sensors) {
    wn_uint groups_x, groups_y, groups_z; /* to launch for them */
    wn_uint count;
};

/* It is followed by two lists of sensors: those that listen, by place, and the busy ones. */
WN_STRUCT(wn_proximity_state) {
    wn_busy_sensors searching, listing;
    float cells_per_unit; /* of length; a power of two */
};
WN_SIZE_IS(wn_proximity_state, 36)

#endif
