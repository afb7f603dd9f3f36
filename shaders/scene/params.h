/* What the scene's kernels are given, for both C and GLSL. */
#ifndef WN_SCENE_PARAMS_H
#define WN_SCENE_PARAMS_H

#include "shaders/scene/layout.h"

/* The CPU's changes travel as removals, edits, births and moves. A target is an index and flags. */
#define WN_TARGET_CANCELLED WN_INDEX_MASK
#define WN_MOVE_MIRRORED WN_LINK_MIRRORED

WN_STRUCT(wn_four_moves) {
    wn_uvec4 targets;
    WN_CULLING_VEC4 rows[12];
};
WN_SIZE_IS(wn_four_moves, 208)

#define WN_EDIT_MODEL 0x2000000u
#define WN_EDIT_LAYERS 0x4000000u
#define WN_EDIT_DATA 0x8000000u

WN_STRUCT(wn_edit) {
    wn_uvec4 data;
    wn_uint target;
    wn_uint generation; /* of a new object */
    wn_uint bits;       /* WN_LINK_: the model's, and for a new object its kind */
    wn_uint layers;
};
WN_SIZE_IS(wn_edit, 32)

/* All of its edit applies, whatever the flags. */
WN_STRUCT(wn_birth) {
    WN_CULLING_VEC4 rows[3];
    wn_edit edit;
};
WN_SIZE_IS(wn_birth, 80)

/* The reserved objects from `first` up to `end` may use this model. Permits are sorted by their
 * range, and then by their model. */
WN_STRUCT(wn_permit) {
    wn_uint first, end, model;
};
WN_SIZE_IS(wn_permit, 12)

/* The first member, `store`, of the parameters of every kernel that reaches objects. */
WN_STRUCT(wn_store_params) {
    wn_uint opened; /* indices ever used */
    wn_uint page_objects;
    wn_uint cluster_count; /* that may be used */
    wn_uint clock;         /* stamps the clusters that objects arrive in */
    wn_uint birth_tickets; /* taken since the last survey, which the ordering does not count */
    wn_uint unused_0, unused_1, unused_2;
};
WN_SIZE_IS(wn_store_params, 32)

/* Of remove, edit, birth and move, which make `count` changes. */
WN_STRUCT(wn_change_params) {
    wn_store_params store;
    wn_uint count;
    wn_uint serial; /* stamps the objects that are born */
    wn_uint run;    /* the changes that one thread makes: a power of two, up to 32 */
};
WN_SIZE_IS(wn_change_params, 44)

/* Of survey and rehome. */
WN_STRUCT(wn_upkeep_params) {
    wn_store_params store;
    wn_uint run; /* the regions that one workgroup surveys */
};
WN_SIZE_IS(wn_upkeep_params, 36)
#define WN_MOST_SURVEY_RUN 8u

WN_STRUCT(wn_sweep_params) {
    wn_store_params store;
    wn_uint sweep;                 /* its number */
    wn_uint count, interval_count; /* of its objects */
};
WN_SIZE_IS(wn_sweep_params, 44)

/* Of the steps of a sort. */
WN_STRUCT(wn_cluster_sort_params) {
    wn_store_params store;
    wn_uint whole;     /* not 0: it takes the still zone too */
    wn_uint link_mask; /* without WN_LINK_MOVER, movers become still objects again */
    wn_uint values_at; /* where its values start in its buffer, in words */
};
WN_SIZE_IS(wn_cluster_sort_params, 44)

/* The host's arrays in wn_objects_update_gpu. All but the transforms are its "fields". */
#define WN_SOURCE_TRANSFORMS 0
#define WN_SOURCE_INDICES 1
#define WN_SOURCE_LAYERS 2
#define WN_SOURCE_DATA 3
#define WN_SOURCE_MODELS 4
#define WN_SOURCE_GENERATIONS 5
#define WN_SOURCE_COUNT 6
#define WN_SOURCES 7

/* Places and sizes are in words. */
WN_STRUCT(wn_gather_params) {
    wn_uvec4 copies[WN_SOURCES]; /* from, stride, to, an item's size (0: not copied) */
    wn_uint count;
};
WN_SIZE_IS(wn_gather_params, 116)

WN_STRUCT(wn_update_params) {
    wn_store_params store;
    wn_uvec4 sources[WN_SOURCES]; /* first, stride (0: not given) */
    wn_uint begin, count;         /* the items of this launch */
    wn_uint first_index, format;
    wn_uint serial, model_count;
    wn_uint permit_count, claims_at;
};
WN_SIZE_IS(wn_update_params, 176)

#endif
