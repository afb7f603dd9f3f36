/* The scene as it lies on the GPU, for both C and GLSL.
 *
 * An object's record is found by its index. What culling reads of it lies in a slot, and every live
 * object has exactly one. A sort leaves the slots in two zones, each along a curve through space:
 *
 *     | still objects, sorted rarely | movers, sorted as often as pays | clusters taken since |
 *
 * Between sorts, objects that are new or have jumped take the slots of free clusters in turn, and
 * any cluster that has emptied is free again. docs/clusters.md has the whole design. */
#ifndef WN_SCENE_LAYOUT_H
#define WN_SCENE_LAYOUT_H

#include "shaders/scene/models.h"

#ifndef WN_CULLING_UVEC2
#define WN_CULLING_UVEC2 wn_uvec2
#endif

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
#define WN_LINK_LIVE (WN_LINK_ADDED | WN_LINK_RESERVED)
#define WN_LINK_MOVER 0x800000u /* it has moved by a small step, and so will again */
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
    WN_CULLING_VEC4 low_and_high_x;
    float high_y, high_z;
    wn_uint reach; /* a float's bits, with WN_STALE for its sign */
    wn_uint touched;
};
WN_SIZE_IS(wn_packed_box, 32)
#define WN_STALE 0x80000000u /* it bounds nothing until the next survey refits it */

/* The bits of a cluster's state. They are cleared when it empties. */
#define WN_CLUSTER_SORTED 1u /* its objects came from a sort, so its key holds */
#define WN_CLUSTER_MOVERS 2u /* that sort knew them as movers */
#define WN_CLUSTER_FITTED 4u /* a survey has seen it */
#define WN_CLUSTER_WORN 8u   /* its objects have changed since, so its box may be loose */
#define WN_CLUSTER_MIXED 16u /* it holds movers among still objects */

WN_STRUCT(wn_cluster) {
    /* All that changes to objects read lies in the first cache line. */
    wn_packed_box box;
    wn_uint occupied[2]; /* a bit for each slot */
    wn_uint unkeyed[2];  /* the slots whose objects arrived or jumped since the last sort began */
    wn_uint state;
    wn_uint key;       /* of its first object, when it was sorted */
    float sorted_side; /* its box's longest, then */
    float growth;      /* of that side, at the last refit */

    wn_packed_box region; /* in a region's first cluster only */
    wn_uint lists[3]; /* not of this cluster: entries of the two free lists, and of the strays' */
    wn_uint unused[5];

    /* The radius is 0 for a slot with nothing to show, and negative for a mirrored object, which
     * the scene's draw bounds always allow for. */
    WN_CULLING_VEC4 spheres[WN_CLUSTER_SLOTS];
};
WN_SIZE_IS(wn_cluster, 1152)

#define WN_STRAY_LIST 2u

#define WN_ZONE_STILL 0u
#define WN_ZONE_MOVERS 1u /* in a survey, with all clusters after it */

/* A survey's sums, from which the host decides when to sort. */
#define WN_SUM_WASTE 0u      /* for each zone: slots that views test for nothing, strays aside */
#define WN_SUM_STRAYS 2u     /* for each zone: objects in unsorted clusters that lie far apart */
#define WN_SUM_WEAR 4u       /* slots that differ from a fresh load's, strictly counted */
#define WN_SUM_MIXED 5u      /* clusters */
#define WN_SUM_NEW_STRAYS 6u /* objects, since the survey before */
#define WN_SUM_FREE 7u       /* clusters, as is the next */
#define WN_SUM_STRAY_CLUSTERS 8u
#define WN_SUM_REFITS 9u   /* of clusters that had a box before */
#define WN_SUM_CARRIED 10u /* of those, the ones whose objects have gone far, together */
#define WN_SUMS 11u

WN_STRUCT(wn_survey) {
    wn_uint sums[WN_SUMS];
    wn_uint still_end, used; /* clusters */
};
WN_SIZE_IS(wn_survey, 52)

/* What turns a sphere into a sort key: see curve.glsl. */
#define WN_CURVE_SAMPLES 256u

WN_STRUCT(wn_curve) {
    wn_vec4 center;    /* w: cells in a unit of length */
    wn_uint flat_axis; /* the one that is cut into layers, or 3 */
    float width;       /* of a typical cluster */
    float usual_reach;
    wn_uint unused[9];
    /* The samples' 64-bit places along the curve, in order. */
    WN_CULLING_UVEC2 splitters[WN_CURVE_SAMPLES];
};
WN_SIZE_IS(wn_curve, 2112)

/* It comes before the clusters, in their buffer. All zeros is an empty scene. */
WN_STRUCT(wn_ordering) {
    wn_uint used;                  /* no cluster from here on has an object */
    wn_uint still_end, movers_end; /* clusters */
    float width;                   /* the still zone's curve's; 0 before the first sort */

    /* Tickets stand for the slots of the free list's clusters, and then of those from `fresh` on.
     */
    wn_uint tickets, free_count, fresh;
    wn_uint free_list; /* which of the two is in use */

    wn_uint stray_count; /* clusters */
    wn_uint retries;     /* of those, the ones that rehome.comp takes next */
    wn_uint bounced;     /* objects that it found no home for */

    /* The sort in progress. */
    wn_uint sort_count;           /* slots */
    wn_uint sort_begin, sort_end; /* clusters */
    wn_uint kept, displaced;      /* objects that had keys, and that have none now */

    /* The survey in progress. */
    wn_uint sums[WN_SUMS];
    wn_uint finished_groups;

    wn_uint carried; /* not 0: the world is moving as one, so a long step is no jump */
    wn_uint unused[2];

    /* A sort's sample, while it is chosen; otherwise zeros. See sort_sample.comp. */
    wn_uint candidates;
    wn_uint priorities[WN_CURVE_SAMPLES];

    wn_curve curves[2]; /* by zone */
};
WN_SIZE_IS(wn_ordering, 5376)
#define WN_SORT_COUNT_WORD 11u

#endif
