/* One view's pass, as its kernels' launches see it. */
#ifndef WN_VIEW_JOB_H
#define WN_VIEW_JOB_H

#include "gpu/context.h"
#include "view/plan.h"

typedef struct wn_job {
    wn_context *context;
    const wn_snapshot *scene;
    const wn_plan *plan;
    wn_pass pass;  /* main or late */
    uint32_t page; /* of the plan's */

    /* What culling leaves for the later steps; shaders/view/layout.h describes them. */
    wn_range camera, survivors, work, history;
    /* With double precision: the camera and the spheres relative to the plan's origin. */
    wn_range local_camera, local_spheres;
    /* Zeroed with those, and bound apart so that their kernels need not wait for the others. */
    wn_range chunk_sums, blended_counters;
} wn_job;

/* What kernels that read SPHERE bind as Clusters. */
wn_range wn_job_spheres(const wn_job *job);

/* Runs a kernel in the plan's variant. Unless the launch names another, the camera that goes with
 * those spheres is at uniform binding 1. It issues no barrier: the launches of a step, of all
 * views, come between two calls of wn_next_step. */
wn_result wn_job_run(const wn_job *job, wn_launch *launch);
void wn_next_step(wn_context *context);

/* The indirect sizes of launches over the clusters that a pass kept: a thread for each slot, or for
 * each of the plan's runs of slots. */
wn_range wn_per_slot(const wn_job *job, wn_pass pass);
wn_range wn_per_run(const wn_job *job, wn_pass pass);

/* For a kernel that strides over at most so many items, and mostly over far fewer. An idle group
 * costs a GPU next to nothing, and a software driver as much as a busy one. */
size_t wn_job_groups(const wn_job *job, size_t items);

wn_bin_layout wn_job_bins(const wn_job *job);

/* Grows one of a view's buffers, and keeps what it holds. */
wn_result wn_view_buffer_grow(wn_context *context, wn_storage *storage, size_t size,
                              const char *label);

#endif
