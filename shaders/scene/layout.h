/* The scene as it lies on the GPU, for both C and GLSL.
 *
 * An object's record is found by its index. What culling reads of it lies in a slot,
 * and slots are in spatial order, in three sections:
 *
 *     | still, sorted rarely | recent: movers and newcomers, sorted often | loose: always tested |
 *
 * Every index ever used has exactly one slot. An object that leaves its cluster's box vacates its
 * slot and takes a new one at the loose end, so slots in use = indices opened + slots vacated. */
#ifndef WN_SCENE_LAYOUT_H
#define WN_SCENE_LAYOUT_H

#include "shaders/scene/models.h"

#define WN_CLUSTER_SLOTS 64u
#define WN_REGION_CLUSTERS 64u
#define WN_INDEX_MASK 0xFFFFFFu
#define WN_NONE 0xFFFFFFFFu

/* Records (see records.glsl) lie in tiles of four objects, on up to three pages, a binding each.
 * That fits 5,033,160 objects into the 128 MiB that a binding is sure to have. */
#define WN_TILE_OBJECTS 4u
#define WN_TILE_SIZE 320u
#define WN_PAGES 3u

/* The bits of a record's link. */
#define WN_LINK_MODEL 0xFFFFFu /* all ones: no model */
#define WN_LINK_ADDED 0x100000u
#define WN_LINK_RESERVED 0x200000u
#define WN_LINK_NO_LAYERS 0x400000u
#define WN_LINK_MOVER 0x800000u
#define WN_LINK_MIRRORED 0x1000000u
#define WN_LINK_RESTRICTED 0x2000000u /* its reservation names the models that it may use */

WN_STRUCT(wn_identity) {
    wn_uint born; /* the scene's serial when it was made, or last changed its model */
    wn_uint generation;
};
WN_SIZE_IS(wn_identity, 8)

/* A slot's tag: its model, object, layers and birth. Tags lie in runs (see tags.glsl). */
#define WN_TAG_SIZE 16u
#define WN_TAG_RUN 4096u

/* The least corner, and then the greatest. slots.glsl packs and unpacks it. */
WN_STRUCT(wn_packed_box) {
    wn_vec4 low_and_high_x;
    float high_y, high_z;
    float reach; /* negative: an object has left the box, and it bounds nothing */
    wn_uint touched;
};
WN_SIZE_IS(wn_packed_box, 32)

WN_STRUCT(wn_cluster) {
    wn_packed_box box;
    wn_packed_box region; /* in a region's first cluster only */
    /* The radius is 0 for a slot with nothing to show, and negative for a mirrored object, which
     * the scene's draw bounds always allow for. */
    WN_CULLING_VEC4 spheres[WN_CLUSTER_SLOTS];
};
WN_SIZE_IS(wn_cluster, 1088)

/* The part of the next struct that the host reads back, to decide when to sort. */
WN_STRUCT(wn_sections) {
    wn_uint vacated;
    wn_uint still_end, sorted_end; /* slots; multiples of the cluster's size */
    wn_uint outgrown; /* not 0: for want of spare slots, an object has outgrown its box */
};
WN_SIZE_IS(wn_sections, 16)

/* It comes before the clusters, in their buffer. */
WN_STRUCT(wn_ordering) {
    wn_sections sections;
    /* The sort in progress. */
    wn_vec4 lattice_origin; /* w: one over its side */
    wn_uint sort_count, sort_begin, sort_end;
    wn_uint flat_axis; /* the axis that the curve ignores, or 3 */
    wn_uint kept;      /* of sort_count, the slots that had an object */
    wn_uint movers_begin;
    float jump; /* about a cluster's width */
    wn_uint opened;
};
WN_SIZE_IS(wn_ordering, 64)
#define WN_SORT_COUNT_WORD 8u

#endif
