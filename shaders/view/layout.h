/* A view as it lies on the GPU, for both C and GLSL. */
#ifndef WN_VIEW_LAYOUT_H
#define WN_VIEW_LAYOUT_H

#include "shaders/scene/commands.h"
#include "shaders/scene/layout.h"

/* The scene's clusters, tags and models keep their bindings, in the kernels that read them. */
#define WN_BIND_WORK 0
#define WN_BIND_MESHES WN_BIND_CLUSTERS
#define WN_BIND_LEVELS WN_BIND_MODELS
#define WN_BIND_VERDICTS 4
#define WN_BIND_HISTORY 5
#define WN_BIND_FIRST 6 /* these two are each kernel's own */
#define WN_BIND_SECOND 7

/* The work buffer is words: these counters, then the arrays whose places the parameters give. */
#define WN_WORK_LAUNCH 0u      /* for each pass, an indirect launch and its number of clusters */
#define WN_WORK_INSTANCES 8u   /* for each pass */
#define WN_WORK_TRIANGLES 10u  /* two words */
#define WN_WORK_UNCOUNTED 12u  /* instances that are no further object in the lists */
#define WN_WORK_DROPPED 13u    /* by a budget */
#define WN_WORK_BLENDED 14u    /* instances with a blended mesh */
#define WN_WORK_PANES 15u      /* their meshes, up to the most that the pass takes */
#define WN_WORK_CANDIDATES 16u /* objects near a budget's cut */
#define WN_WORK_CUT 17u        /* by round: 1 + the digit of the first object that does not fit */
#define WN_WORK_SPENT 22u      /* above the cut: objects, then two words of triangles */
#define WN_WORK_ZERO 25u       /* the count of an empty list */
#define WN_WORK_WRITE 26u      /* the write pass's indirect launch */
#define WN_WORK_COUNTERS 32u

#define WN_WRITE_SLOTS 4u /* for each thread of the write pass */

/* A slot's verdict is one word: its rank in its bin, and above that these. */
#define WN_VERDICT_LEVEL_SHIFT 24u
#define WN_VERDICT_MIRRORED 0x10000000u
#define WN_VERDICT_KEPT 0x20000000u /* it passed every test but occlusion */
#define WN_VERDICT_MAIN 0x40000000u /* listed in that pass; the next bit is for the late one */

#define WN_LEVEL_TOO_SMALL 8u
#define WN_LEVEL_OUTSIDE 15u

#define WN_FADE_DONE 65536u

/* What a view remembers of an object. A stamp is a prepare's number. */
WN_STRUCT(wn_history) {
    wn_uint found;       /* stamp: it was in the frustum */
    wn_uint fade;        /* its level, the level it leaves, and the progress */
    wn_uint seen;        /* stamp: it was not occluded */
    wn_uint second_rank; /* in the bin of the level that it leaves */
};
WN_SIZE_IS(wn_history, 16)

/* A budget ranks objects by 31 bits of size and 24 of index, a digit a round. */
#define WN_BUDGET_ROUNDS 5u
#define WN_BUDGET_BUCKETS 2048u
#define WN_BUCKET_WORDS 3u /* objects, and two words of triangles */

#define WN_PYRAMID_LEVELS 16u
#define WN_PYRAMID_BASE_SHIFT 2u /* a texel of the finest level covers 4 x 4 pixels */

/* What `key` the entries of a list are sorted by next. */
#define WN_BY_DISTANCE 0u
#define WN_BY_RANGE 1u /* the first instance of its bin */
#define WN_BY_PANES 2u /* not for sorting: its number of blended meshes, to be summed */

#define WN_PANE_WORDS 3u /* object, fade, mesh */

/* Of every kernel of a view. Positions are relative to the eye, which is the sum of two floats. */
WN_STRUCT(wn_view_params) {
    wn_vec4 planes[6];
    wn_vec4 eye_high, eye_low;
    wn_vec4 forward;      /* w: 1 for an orthographic camera */
    wn_vec4 lod_eye_high; /* w: pixels for a radius of 1 at a distance of 1 */
    wn_vec4 lod_eye_low;  /* w: 1 for an orthographic camera */
    wn_vec4 bands[4];

    wn_vec4 grid_origin;  /* y: the top of the walls; w: cells in a unit of length */
    wn_uvec4 grid_window; /* the seen cells' bounds: x, z, width, depth */
    wn_uint grid_width, grid_depth;

    wn_uint opened, cluster_count, level_stride, windings;
    wn_uint layers;
    float hysteresis;
    wn_uint fade_step;
    wn_uint stamp, serial;
    wn_uint previous_serial; /* the scene's, at this view's last prepare */
    wn_uint lod_stamp, lod_serial;
    wn_uint occlusion, pass;

    /* Places in the work buffer. */
    wn_uint bins_at, bin_count, buckets_at, sizes_at, candidates_at;
    wn_uint clusters_at, late_clusters_at;

    wn_uint mesh_count;
    wn_uint instances_at, instance_words;

    wn_uint max_objects, max_triangles_low, max_triangles_high; /* 0 for none */
    wn_uint round;

    wn_uint key, count_word, values_at;
    wn_uint pane_room, pane_values_at, blended_batches, blended_words;

    wn_uint band_count;
    wn_uint observation;  /* counts the view's looks for events */
    wn_uint acknowledged; /* the last of those that the host has had all events of */
    wn_uint observed_serial;
    wn_uint wake_from; /* clusters from here on may hold objects that were elsewhere last time */
    wn_uint queue_size, chunk_size;
};
WN_SIZE_IS(wn_view_params, 448)

/* Of the kernels that build and read the depth pyramid. */
WN_STRUCT(wn_pyramid_params) {
    wn_vec4 to_clip[4];
    wn_vec4 view_axes[3]; /* in clip space, each of unit length in the world */
    /* A pyramid holds x * z / w + y: the window depth, negated if it is reversed. z is the far
     * plane's value, and w the error that comparisons allow for. */
    wn_vec4 depth;
    wn_uvec4 levels[WN_PYRAMID_LEVELS]; /* first word, width, height */
    wn_uint width, height, samples, level_count;
};
WN_SIZE_IS(wn_pyramid_params, 400)

/* An event's state: the band, and above it whether the object is visible. */
#define WN_STATE_VISIBLE 16u
#define WN_STATE_MASK 31u
#define WN_STATE_QUEUED 32u

WN_STRUCT(wn_watch) {
    wn_uint state; /* its band is counted down from band_count, so that 0 is how objects start */
    wn_uint generation;
    wn_uint changed; /* the observation that last changed it */
    wn_uint queued;  /* not of this object: a place in the queue */
};
WN_SIZE_IS(wn_watch, 16)
#define WN_QUEUE_HEADER_SIZE 16u

#endif
