#include "view/job.h"

static bool is_local(const wn_job *job) {
    return (job->plan->variant & WN_WITH(DOUBLE_PRECISION)) != 0;
}

wn_range wn_job_spheres(const wn_job *job) {
    return is_local(job) ? job->local_spheres : job->scene->clusters;
}

wn_result wn_job_run(const wn_job *job, wn_launch *launch) {
    launch->variant |= job->plan->variant;
    if (!launch->uniforms[0].buffer) {
        launch->uniforms[0] = is_local(job) ? job->local_camera : job->camera;
    }
    launch->independent = true;
    return wn_run(job->context, launch);
}

void wn_next_step(wn_context *context) {
    wn_barrier(context, GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
}

static wn_range dispatch_at(const wn_job *job, wn_pass pass, size_t offset) {
    return (wn_range){job->survivors.buffer,
                      job->survivors.offset + pass * sizeof(wn_cluster_list) + offset,
                      sizeof(wn_dispatch)};
}

wn_range wn_per_slot(const wn_job *job, wn_pass pass) {
    return dispatch_at(job, pass, offsetof(wn_cluster_list, per_slot));
}

wn_range wn_per_run(const wn_job *job, wn_pass pass) {
    return dispatch_at(job, pass, offsetof(wn_cluster_list, per_run));
}

size_t wn_job_groups(const wn_job *job, size_t items) {
    enum { FEW_GROUPS = 4, SOFTWARE_TURNS = 256 };
    const size_t groups = wn_striding_groups(job->context, WN_MAX(items, 1));
    if (!job->context->limits.software || groups <= FEW_GROUPS) {
        return groups;
    }
    return WN_MAX(wn_striding_groups(job->context, items / SOFTWARE_TURNS), FEW_GROUPS);
}

wn_bin_layout wn_job_bins(const wn_job *job) {
    wn_bin_layout bins = job->plan->work.bins;
    bins.pass = job->pass;
    return bins;
}

wn_result wn_view_buffer_grow(wn_context *context, wn_storage *storage, size_t size,
                              const char *label) {
    if (size > context->limits.binding_size) {
        return WN_FAIL(WN_ERROR_LIMIT, "%s need %zu bytes, and the driver binds at most %zu", label,
                       size, context->limits.binding_size);
    }
    /* Sizes follow the scene's capacity, which has headroom of its own, but also creep with the
     * number of models. */
    const size_t asked = size - storage->size < storage->size / 16
                             ? wn_with_headroom(context, *storage, size)
                             : size;
    return wn_storage_grow(context, storage, asked, label);
}
