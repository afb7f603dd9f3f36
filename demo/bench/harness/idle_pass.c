/* Times each frame alone: the GPU is idle when it starts, and the clock runs until it is again. */
#include "harness/passes.h"

typedef struct idle_pass {
    race *r;
    idle_times *times;
    GLuint timestamps[2];
} idle_pass;

/* One rival's turn in one frame. */
typedef struct lap {
    double start_ms, submitted_ms, end_ms;
    GLuint64 gpu_ns[2];
    wn_context_stats stats[2];
} lap;

static bool read_stats(const race *r, const bench_rival *rival, wn_context_stats *stats) {
    *stats = (wn_context_stats){.struct_size = sizeof *stats};
    return bench_ok(r->b, wn_context_read_stats(race_context(r, rival), stats));
}

static bool time_on_cpu(const race *r, const bench_rival *rival, uint32_t frame, lap *out) {
    out->start_ms = bench_now_ms();
    bool ok = race_step(r, rival->frame, rival->user, frame);
    out->submitted_ms = out->end_ms = bench_now_ms();
    return ok;
}

static bool time_on_gpu(const idle_pass *p, const bench_rival *rival, uint32_t frame, lap *out) {
    if (!read_stats(p->r, rival, &out->stats[0]))
        return false;
    glFinish();

    out->start_ms = bench_now_ms();
    glQueryCounter(p->timestamps[0], GL_TIMESTAMP);
    glFlush();
    bool ok = race_submit(p->r, rival, frame);
    glQueryCounter(p->timestamps[1], GL_TIMESTAMP);
    out->submitted_ms = bench_now_ms();
    glFinish();
    for (int i = 0; i < 2; i++)
        out->gpu_ns[i] = bench_timestamp(p->timestamps[i]);
    out->end_ms = bench_now_ms();
    return ok && read_stats(p->r, rival, &out->stats[1]);
}

static void keep_details(race *r, idle_times *times, const lap *run, uint32_t sample) {
    const wn_context_stats *from = &run->stats[0];
    const wn_context_stats *to = &run->stats[1];
    times->dispatches[sample] = (double)(to->dispatches - from->dispatches);
    times->barriers[sample] = (double)(to->barriers - from->barriers);
    times->uploaded[sample] = (double)(to->uploaded_bytes - from->uploaded_bytes);
    times->fence_waits += to->fence_waits - from->fence_waits;

    /* The lap began on an idle GPU, so its first timestamp ties the two clocks together. */
    double apart_ms =
        race_keep_scopes(r, &times->scopes, sample, (race_moment){run->start_ms, run->gpu_ns[0]});
    times->ms[0][sample] -= apart_ms;
    times->gpu_ms[0][sample] -= apart_ms;
}

static bool keep_lap(const idle_pass *p, size_t index, const lap *run, uint32_t sample) {
    const bench_rival *rival = &p->r->desc->rivals[index];
    idle_times *times = p->times;
    times->ms[index][sample] = run->end_ms - run->start_ms;
    times->cpu_ms[index][sample] = run->submitted_ms - run->start_ms;
    race_trace(p->r, TRACE_CPU, rival->name, run->start_ms, run->end_ms - run->start_ms);
    if (rival->cpu_only)
        return true;
    times->gpu_ms[index][sample] = bench_ms_between(run->gpu_ns[0], run->gpu_ns[1]);
    if (index == 0)
        keep_details(p->r, times, run, sample);
    return !p->r->b->failed;
}

static bool run_turn(const idle_pass *p, size_t index, uint32_t frame) {
    const race *r = p->r;
    const bench_rival *rival = &r->desc->rivals[index];
    if (!race_takes_part(r, rival, frame))
        return true;
    if (!race_step(r, rival->before, rival->user, frame))
        return false;

    lap run = {0};
    bool ok =
        rival->cpu_only ? time_on_cpu(r, rival, frame, &run) : time_on_gpu(p, rival, frame, &run);
    return ok && (frame < r->warm_up || keep_lap(p, index, &run, frame - r->warm_up));
}

static bool run_frame(const idle_pass *p, uint32_t frame) {
    const race *r = p->r;
    const bench_race_desc *desc = r->desc;
    race_show_progress(r, "timing", frame);
    bool ok = race_step(r, desc->before, desc->user, frame);
    for (size_t turn = 0; ok && turn < r->rival_count; turn++)
        ok = run_turn(p, race_rival_in_turn(r, frame, turn), frame);
    return ok && race_step(r, desc->catch_up, desc->user, frame) &&
           race_step(r, desc->after, desc->user, frame);
}

bool race_idle(race *r, idle_times *times) {
    *times = (idle_times){
        .dispatches = race_samples(r),
        .barriers = race_samples(r),
        .uploaded = race_samples(r),
        .scopes = {.frames = r->frames, .apart = r->desc->scope_apart, .memory = &r->memory}};
    for (size_t i = 0; i < r->rival_count; i++) {
        times->ms[i] = race_samples(r);
        times->cpu_ms[i] = race_samples(r);
        times->gpu_ms[i] = race_samples(r);
    }

    idle_pass p = {.r = r, .times = times};
    glCreateQueries(GL_TIMESTAMP, 2, p.timestamps);
    bool ok = !r->b->failed;
    for (uint32_t frame = 0; ok && frame < r->warm_up + r->frames; frame++)
        ok = run_frame(&p, frame);
    glDeleteQueries(2, p.timestamps);
    return ok;
}
