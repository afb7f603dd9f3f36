/* Times what a frame costs the GPU. Each is submitted while the GPU works through ballast, and so
 * runs without a gap, however slow the CPU and the driver are:
 *
 *     CPU   | ballast 2 | wait   | read 1 | submit 2 | ballast 3 | wait          | read 2 |
 *     GPU   | ballast 1 | frame 1| ballast 2                     | frame 2       | ballast 3
 */
#include <math.h>

#include "app/driver.h"
#include "harness/ballast.h"
#include "harness/lead_time.h"
#include "harness/passes.h"

/* The clock has settled when the ballast's speed is this steady over three spells in a row. */
static const double spell_ms = 100.0, steady_within = 0.02, longest_warm_up_ms = 2000.0;

/* A frame that has been submitted, and whose timestamps have not been read. */
typedef struct lap {
    bool pending;
    size_t rival;
    uint32_t sample;
} lap;

typedef struct queued_pass {
    race *r;
    queued_times *times;
    ballast ballast;
    GLuint timestamps[2];
    race_moment origin;

    lead_time leads[BENCH_MAX_RIVALS];
    double least_before_ms; /* of the step that comes before all rivals */
    lap last;
} queued_pass;

static bool runs_queued(const race *r, size_t index) {
    const bench_rival *rival = &r->desc->rivals[index];
    return index == 0 || !(rival->cpu_only || rival->cpu_bound);
}

static void read_last_lap(queued_pass *p) {
    race *r = p->r;
    const lap last = p->last;
    GLuint64 start_ns = bench_timestamp(p->timestamps[0]);
    double ms = bench_ms_between(start_ns, bench_timestamp(p->timestamps[1]));
    race_trace(r, TRACE_GPU, r->desc->rivals[last.rival].name,
               p->origin.cpu_ms + bench_ms_between(p->origin.gpu_ns, start_ns), ms);
    if (last.rival == 0) {
        p->times->whole_ms[last.sample] = ms;
        ms -= race_keep_scopes(r, &p->times->scopes, last.sample, p->origin);
    }
    p->times->ms[last.rival][last.sample] = ms;
}

/* Afterwards all frames are finished, so neither a ring nor a read-back makes the CPU wait. The
 * last is read now, while it is still the profiler's newest. */
static bool hold_gpu(queued_pass *p, double ms) {
    if (!ballast_hold(&p->ballast, ms))
        return false;
    if (p->last.pending)
        read_last_lap(p);
    p->last.pending = false;
    return !p->r->b->failed;
}

static bool run_untimed(queued_pass *p, bench_step step, void *user, uint32_t frame) {
    return !step || (hold_gpu(p, LEAD_LEAST_MS) && race_step(p->r, step, user, frame));
}

/* This step may take the CPU a while, in which an idle GPU would lower its clock. */
static bool run_before_all(queued_pass *p, uint32_t frame) {
    const bench_race_desc *desc = p->r->desc;
    if (!desc->before)
        return true;
    double expected_ms = frame == 0 ? 0.0 : p->least_before_ms;
    if (!hold_gpu(p, fmin(expected_ms + LEAD_LEAST_MS, LEAD_MOST_MS)))
        return false;
    double start_ms = bench_now_ms();
    bool ok = race_step(p->r, desc->before, desc->user, frame);
    p->least_before_ms = fmin(p->least_before_ms, bench_now_ms() - start_ms);
    return ok;
}

static bool run_turn(queued_pass *p, size_t index, uint32_t frame) {
    const race *r = p->r;
    const bench_rival *rival = &r->desc->rivals[index];
    lead_time *lead = &p->leads[index];
    if (!run_untimed(p, rival->before, rival->user, frame) || !hold_gpu(p, lead_time_ms(lead)))
        return false;

    const double start_ms = bench_now_ms();
    glQueryCounter(p->timestamps[0], GL_TIMESTAMP);
    bool ok = race_submit(r, rival, frame);
    glQueryCounter(p->timestamps[1], GL_TIMESTAMP);
    glFlush();
    /* A driver with a thread of its own answers this once that has caught up, so it counts too. */
    const bool starved = ballast_ran_out(&p->ballast);
    const double cpu_ms = bench_now_ms() - start_ms;
    lead_time_learn(lead, cpu_ms, starved);
    if (frame < r->warm_up)
        return ok;

    p->last = (lap){.pending = true, .rival = index, .sample = frame - r->warm_up};
    p->times->laps++;
    p->times->starved_laps += starved;
    if (index == 0)
        p->times->cpu_ms[p->last.sample] = lead->cpu_ms;
    race_trace(r, TRACE_CPU, rival->name, start_ms, cpu_ms);
    return ok;
}

static bool run_frames(queued_pass *p, uint32_t first, uint32_t count) {
    const race *r = p->r;
    bool ok = true;
    for (uint32_t frame = first; ok && frame < first + count; frame++) {
        race_show_progress(r, "timing with a full queue", frame);
        ok = run_before_all(p, frame);
        for (size_t turn = 0; ok && turn < r->rival_count; turn++) {
            size_t index = race_rival_in_turn(r, frame, turn);
            if (runs_queued(r, index) && race_takes_part(r, &r->desc->rivals[index], frame))
                ok = run_turn(p, index, frame);
        }
        ok = ok && run_untimed(p, r->desc->catch_up, r->desc->user, frame);
    }
    return ok;
}

/* Repeats the subject's last frame of warm-up, and gives the shortest time of a dispatch of the
 * ballast. Unlike a frame, that is always the same work. */
static bool run_spell(queued_pass *p, double *dispatch_ms) {
    const double end_ms = bench_now_ms() + spell_ms;
    bool ok = true;
    *dispatch_ms = (double)NAN;
    while (ok && bench_now_ms() < end_ms) {
        ok = run_turn(p, 0, p->r->warm_up - 1);
        *dispatch_ms = fmin(*dispatch_ms, p->ballast.measured_ms);
        p->times->warm_up.frames++;
    }
    return ok;
}

static bool agree(double ms, double other_ms) {
    return fabs(ms - other_ms) <= steady_within * ms;
}

/* A case that times many trials need only get back to the speed at which it settled before. */
static bool wait_for_clock(queued_pass *p) {
    bench *b = p->r->b;
    const double end_ms = bench_now_ms() + longest_warm_up_ms;
    double now = (double)NAN;
    double last = (double)NAN;
    bool settled = false;
    while (!settled && bench_now_ms() < end_ms) {
        bench_progress(b, "waiting for the GPU's clock to settle", 0, 0);
        const double before_last = last;
        last = now;
        if (!run_spell(p, &now))
            return false;
        settled =
            agree(now, b->settled_ballast_ms) || (agree(now, last) && agree(now, before_last));
    }
    if (settled && !agree(now, b->settled_ballast_ms))
        b->settled_ballast_ms = now;
    p->times->warm_up.settled = settled;
    return true;
}

/* A software driver has no clock of its own to wait for. */
static bool warm_up(queued_pass *p) {
    const double start_ms = bench_now_ms();
    p->times->warm_up.frames = p->r->warm_up;
    p->times->warm_up.settled = driver_is_software();
    bool ok = run_frames(p, 0, p->r->warm_up) && (driver_is_software() || wait_for_clock(p));
    p->times->warm_up.ms = bench_now_ms() - start_ms;
    return ok;
}

static race_moment read_both_clocks(void) {
    GLint64 gpu_ns = 0;
    glGetInteger64v(GL_TIMESTAMP, &gpu_ns);
    return (race_moment){bench_now_ms(), (GLuint64)gpu_ns};
}

bool race_queued(race *r, queued_times *times) {
    *times = (queued_times){
        .cpu_ms = race_samples(r),
        .whole_ms = race_samples(r),
        .scopes = {.frames = r->frames, .apart = r->desc->scope_apart, .memory = &r->memory}};
    queued_pass p = {
        .r = r, .times = times, .origin = read_both_clocks(), .least_before_ms = INFINITY};
    for (size_t i = 0; i < r->rival_count; i++)
        times->ms[i] = runs_queued(r, i) ? race_samples(r) : NULL;

    glCreateQueries(GL_TIMESTAMP, 2, p.timestamps);
    bool ok = ballast_create(r->b, &p.ballast) && !r->b->failed && warm_up(&p) &&
              run_frames(&p, r->warm_up, r->frames) && hold_gpu(&p, LEAD_LEAST_MS);
    ballast_destroy(&p.ballast);
    glDeleteQueries(2, p.timestamps);
    race_trace(r, TRACE_CPU, "with a full queue", p.origin.cpu_ms,
               bench_now_ms() - p.origin.cpu_ms);
    return ok;
}
