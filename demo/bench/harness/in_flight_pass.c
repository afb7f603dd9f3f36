/* Runs the subject as a game would: frame upon frame, with no profiler, and with nothing to hold
 * the CPU back but the library's own ring. Frames then come as fast as the slower of the CPU and
 * the GPU allows. The timestamps are read when all is over. */
#include <math.h>

#include "harness/passes.h"

typedef struct flight {
    race *r;
    bool has_untimed_steps;

    /* By frame, warm-up included. */
    GLuint *starts, *ends; /* timestamps; the first only with untimed steps */
    double *untimed_ms;    /* on the CPU */
} flight;

static bool run_frame(const flight *f, uint32_t frame) {
    const race *r = f->r;
    const bench_rival *subject = r->desc->rivals;
    race_show_progress(r, "timing frames in flight", frame);
    if (f->has_untimed_steps) {
        double start_ms = bench_now_ms();
        if (!race_step(r, r->desc->before, r->desc->user, frame) ||
            !race_step(r, subject->before, subject->user, frame))
            return false;
        glQueryCounter(f->starts[frame], GL_TIMESTAMP);
        glFlush();
        f->untimed_ms[frame] = bench_now_ms() - start_ms;
    }
    bool ok = race_submit(r, subject, frame);
    glQueryCounter(f->ends[frame], GL_TIMESTAMP);
    glFlush();
    return ok;
}

/* A game would not run the untimed steps, so their time is taken out. Where they overlapped with a
 * frame's work that takes out too much, so it goes no lower than `least_ms`. */
static double time_of(const flight *f, uint32_t frame, double least_ms) {
    GLuint64 last_end_ns = bench_timestamp(f->ends[frame - 1]);
    double ms = bench_ms_between(last_end_ns, bench_timestamp(f->ends[frame]));
    if (!f->has_untimed_steps)
        return ms;
    double untimed_gpu_ms = bench_ms_between(last_end_ns, bench_timestamp(f->starts[frame]));
    return fmax(ms - fmax(f->untimed_ms[frame], untimed_gpu_ms), least_ms);
}

static bool enable_profiler(const race *r, bool enabled) {
    return !r->profiled ||
           bench_ok(r->b, wn_profiler_enable(race_context(r, r->desc->rivals), enabled));
}

bool race_in_flight(race *r, const queued_times *queued, double *ms) {
    const uint32_t count = r->warm_up + r->frames;
    const flight f = {.r = r,
                      .has_untimed_steps = r->desc->before || r->desc->rivals[0].before,
                      .starts = bench_alloc_in(r->b, &r->memory, count, sizeof(GLuint)),
                      .ends = bench_alloc_in(r->b, &r->memory, count, sizeof(GLuint)),
                      .untimed_ms = bench_alloc_in(r->b, &r->memory, count, sizeof(double))};
    if (r->b->failed || !enable_profiler(r, false))
        return false;
    glCreateQueries(GL_TIMESTAMP, (GLsizei)count, f.starts);
    glCreateQueries(GL_TIMESTAMP, (GLsizei)count, f.ends);

    const double start_ms = bench_now_ms();
    bool ok = true;
    for (uint32_t frame = 0; ok && frame < count; frame++)
        ok = run_frame(&f, frame);
    glFinish();
    race_trace(r, TRACE_CPU, "in flight", start_ms, bench_now_ms() - start_ms);
    for (uint32_t i = 0; ok && i < r->frames; i++)
        ms[i] = time_of(&f, r->warm_up + i, fmax(queued->whole_ms[i], queued->cpu_ms[i]));

    glDeleteQueries((GLsizei)count, f.starts);
    glDeleteQueries((GLsizei)count, f.ends);
    return ok && enable_profiler(r, true);
}
