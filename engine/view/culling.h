/* From a scene and a camera to a verdict for each object, and the bins' counts. */
#ifndef WN_VIEW_CULLING_H
#define WN_VIEW_CULLING_H

#include "view/job.h"

typedef struct wn_culling {
    wn_storage survivors; /* after the camera and the blended pass's counters */
    wn_storage work;      /* after each pass's chunk sums */
    wn_storage history;
    bool remembers; /* the history covers the latest count */
} wn_culling;

/* Which clusters a view with events must look at, though they are outside the frustum. */
typedef struct wn_wakefulness {
    wn_range awake;
    float farthest_band;
    uint32_t observation, observed_clock;
} wn_wakefulness;

wn_result wn_culling_compile(wn_context *context, wn_variant variant, bool occlusion);
wn_result wn_culling_reserve(wn_context *context, wn_culling *culling, const wn_snapshot *scene,
                             const wn_plan *plan);
wn_result wn_culling_reserve_history(wn_context *context, wn_culling *culling,
                                     const wn_snapshot *scene);
void wn_culling_destroy(wn_context *context, wn_culling *culling);

wn_job wn_culling_job(wn_context *context, const wn_culling *culling, const wn_snapshot *scene,
                      const wn_plan *plan, wn_pass pass);

/* The main pass: sends the camera and empty lists, then takes a step for each of the others. */
wn_result wn_culling_upload(const wn_job *job);
wn_result wn_cull_clusters(const wn_job *job, const wn_wakefulness *events);
wn_result wn_count_objects(const wn_job *job, wn_range lod_history);
/* Writes the history that a count without one would have left. */
wn_result wn_recall_history(const wn_job *job);

/* The late pass, a step each, against a pyramid's uniform block and depths. */
wn_result wn_occlude_clusters(const wn_job *job, wn_range block, wn_range depths);
wn_result wn_count_late(const wn_job *job, wn_range block, wn_range depths);

#endif
