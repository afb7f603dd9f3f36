/* Holds a frame's GPU time within a budget by trading detail for time. It makes no OpenGL call:
 * give it measurements, such as the profiler's, and use the settings that it gives back.
 *
 * It aims a tenth under the budget, and changes nothing while the time stays near that. When time
 * is short it lowers `lod_scale` and the streaming slice together. Only when those are at their
 * least does it set a triangle budget, since that removes objects where the others coarsen them.
 *
 * A host may also allow it to lower the resolution, and to shorten the sun's shadows. It then works
 * out whether pixels, shadows or triangles take the most time, and takes time from those, and from
 * the slice. It leaves alone what costs little, unless small cuts together would meet the budget.
 * It tries a lower resolution before it drops any object, and lifts a triangle budget that does
 * not pay.
 */
#ifndef WINNOW_GOVERNOR_H
#define WINNOW_GOVERNOR_H

#include <winnow/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wn_governor wn_governor;

typedef struct wn_governor_desc {
    size_t struct_size;
    wn_allocator allocator; /* default: the C library's */
    uint64_t min_triangles; /* the least triangle budget that it may set; default 10,000 */
    float budget_ms;        /* required */
    float max_lod_scale;    /* where it starts; default 1 */
    float min_lod_scale;    /* default a quarter of `max_lod_scale` */
    float max_slice_ms;     /* default a sixth of the budget */
    /* From 0.1 to 1: the least that it may set. The default, 1, does not allow that lever. */
    float min_render_scale;
    float min_shadow_scale; /* needs wn_governor_sample.shadow_ms */
} wn_governor_desc;

WN_API wn_result wn_governor_create(const wn_governor_desc *desc, wn_governor **governor);
WN_API void wn_governor_destroy(wn_governor *governor);
WN_API wn_result wn_governor_set_budget(wn_governor *governor, float budget_ms);

/* A measurement of one earlier frame. */
typedef struct wn_governor_sample {
    size_t struct_size;
    uint64_t triangles; /* wn_view_stats.triangles; with 0 no triangle budget is ever set */
    float gpu_ms;       /* from wn_profile.gpu_ns */
    uint32_t age;       /* wn_profile.age: 0 for the frame that used the latest settings */
    /* These count only if a scale is allowed. `triangles` is then needed too: with 0, detail is
     * taken to cost nothing. */
    uint64_t pixels;  /* the viewport's width times its height; default 1920 x 1080 */
    float drawing_ms; /* the part of `gpu_ms` that drew the picture; default all but the shadows */
    /* The part that drew shadow maps. The shadow lever needs it: with 0 it is never pulled, and the
     * shadows' time is blamed on pixels and triangles, which are then cut in vain. */
    float shadow_ms;
} wn_governor_sample;

typedef struct wn_governor_settings {
    size_t struct_size;
    uint64_t max_triangles; /* for wn_prepare_desc; 0 for none */
    float lod_scale;        /* for wn_prepare_desc */
    float slice_ms;         /* for work that can wait, such as making terrain tiles */
    /* Each changes seldom, and is exactly 1 while it is not pulled. */
    float render_scale; /* for wn_frame_desc: a share of the viewport's width and height */
    float shadow_scale; /* multiplies wn_sun.shadow_distance */
} wn_governor_settings;

/* Call it once a frame, before preparing. `sample` is NULL while there is no measurement, and a
 * frame that was already reported is ignored. */
WN_API wn_result wn_governor_update(wn_governor *governor, const wn_governor_sample *sample,
                                    wn_governor_settings *settings);

#ifdef __cplusplus
}
#endif
#endif
