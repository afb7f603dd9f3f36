/* Runs rivals in turn, frame by frame, so that a drift in the machine's speed falls on
 * all alike. */
#include <math.h>
#include <string.h>

#include "harness/scopes.h"
#include "harness/session.h"
#include "report/json.h"
#include "report/trace.h"

enum { USUAL_WARM_UP = 5, USUAL_FRAMES = 60 };

/* What is kept of each of the subject's frames, beside its time. */
typedef enum detail { CPU_MS, DISPATCHES, BARRIERS, UPLOADED, DETAIL_COUNT } detail;

typedef struct race {
    bench *b;
    const bench_race_desc *desc;
    uint32_t warm_up, frames;
    bool profiled;
    GLuint timestamps[2];

    double *ms[BENCH_MAX_RIVALS], *gpu_ms[BENCH_MAX_RIVALS];
    double *details[DETAIL_COUNT];
    uint64_t fence_waits;
    bench_scopes scopes;
} race;

/* One rival's turn in one frame. */
typedef struct lap {
    double start_ms, submitted_ms, end_ms;
    GLuint64 gpu_ns[2];
    wn_context_stats stats[2];
} lap;

static wn_context *context_of(const race *r, const bench_rival *rival) {
    return rival->context ? rival->context : r->b->context;
}

static bool take_step(race *r, bench_step step, void *user, uint32_t frame) {
    return !step || step(user, frame) || bench_fail(r->b, "frame %u: %s", frame, wn_last_error());
}

static bool read_stats(race *r, const bench_rival *rival, wn_context_stats *stats) {
    *stats = (wn_context_stats){.struct_size = sizeof *stats};
    return bench_ok(r->b, wn_context_read_stats(context_of(r, rival), stats));
}

static bool time_on_cpu(race *r, const bench_rival *rival, uint32_t frame, lap *out) {
    out->start_ms = bench_now_ms();
    bool ok = take_step(r, rival->frame, rival->user, frame);
    out->submitted_ms = out->end_ms = bench_now_ms();
    return ok;
}

static bool time_on_gpu(race *r, const bench_rival *rival, uint32_t frame, lap *out) {
    if (!read_stats(r, rival, &out->stats[0]))
        return false;
    glFinish();

    out->start_ms = bench_now_ms();
    glQueryCounter(r->timestamps[0], GL_TIMESTAMP);
    glFlush();
    bool ok = take_step(r, rival->frame, rival->user, frame) &&
              (rival->context || bench_ok(r->b, wn_frame_end(r->b->context)));
    glQueryCounter(r->timestamps[1], GL_TIMESTAMP);
    out->submitted_ms = bench_now_ms();
    glFinish();
    for (int i = 0; i < 2; i++)
        glGetQueryObjectui64v(r->timestamps[i], GL_QUERY_RESULT, &out->gpu_ns[i]);
    out->end_ms = bench_now_ms();
    return ok && read_stats(r, rival, &out->stats[1]);
}

static void keep_details(race *r, const lap *run, uint32_t sample) {
    const wn_context_stats *from = &run->stats[0];
    const wn_context_stats *to = &run->stats[1];
    r->details[CPU_MS][sample] = run->submitted_ms - run->start_ms;
    r->details[DISPATCHES][sample] = (double)(to->dispatches - from->dispatches);
    r->details[BARRIERS][sample] = (double)(to->barriers - from->barriers);
    r->details[UPLOADED][sample] = (double)(to->uploaded_bytes - from->uploaded_bytes);
    r->fence_waits += to->fence_waits - from->fence_waits;
}

static bool keep_scopes(race *r, const lap *run, uint32_t sample) {
    wn_profile profile = {.struct_size = sizeof profile};
    if (!bench_ok(r->b, wn_profiler_read(context_of(r, r->desc->rivals), true, &profile)))
        return false;
    double apart_ms = bench_scopes_add(r->b, &r->scopes, sample, &profile);
    r->ms[0][sample] -= apart_ms;
    r->gpu_ms[0][sample] -= apart_ms;

    /* The lap began on an idle GPU, so its first timestamp ties the two clocks together. */
    for (uint32_t i = 0; i < profile.scope_count; i++) {
        const wn_profile_scope *scope = &profile.scopes[i];
        double offset_ms = 1e-6 * (double)(int64_t)(scope->start_ns - run->gpu_ns[0]);
        trace_span(r->b->trace, TRACE_GPU, json_text(r->b->result, "name"), scope->name,
                   run->start_ms + offset_ms, 1e-6 * (double)scope->gpu_ns);
    }
    return !r->b->failed;
}

static bool keep_lap(race *r, size_t index, const lap *run, uint32_t sample) {
    const bench_rival *rival = &r->desc->rivals[index];
    r->ms[index][sample] = run->end_ms - run->start_ms;
    trace_span(r->b->trace, TRACE_CPU, json_text(r->b->result, "name"), rival->name, run->start_ms,
               run->end_ms - run->start_ms);
    if (rival->cpu_only)
        return true;
    r->gpu_ms[index][sample] = 1e-6 * (double)(run->gpu_ns[1] - run->gpu_ns[0]);
    if (index > 0)
        return true;
    keep_details(r, run, sample);
    return !r->profiled || keep_scopes(r, run, sample);
}

static bool takes_part(const race *r, const bench_rival *rival, uint32_t frame) {
    if (rival->every <= 1)
        return true;
    return frame < r->warm_up ? frame == 0 : (frame - r->warm_up) % rival->every == 0;
}

static bool run_turn(race *r, size_t index, uint32_t frame) {
    const bench_rival *rival = &r->desc->rivals[index];
    if (!takes_part(r, rival, frame))
        return true;
    if (!take_step(r, rival->before, rival->user, frame))
        return false;

    lap run = {0};
    bool ok =
        rival->cpu_only ? time_on_cpu(r, rival, frame, &run) : time_on_gpu(r, rival, frame, &run);
    return ok && (frame < r->warm_up || keep_lap(r, index, &run, frame - r->warm_up));
}

/* The order rotates, and then runs backward, so that no rival always finds the caches as one other
 * left them. */
static size_t rival_in_turn(size_t count, uint32_t frame, size_t turn) {
    bool backward = frame / count % 2 == 1;
    return (frame + (backward ? count - turn : turn)) % count;
}

static bool run_frame(race *r, uint32_t frame) {
    const bench_race_desc *desc = r->desc;
    if (frame < r->warm_up)
        bench_progress(r->b, "warming up", frame, r->warm_up);
    else
        bench_progress(r->b, "timing", frame - r->warm_up, r->frames);

    bool ok = take_step(r, desc->before, desc->user, frame);
    for (size_t turn = 0; ok && turn < desc->rival_count; turn++)
        ok = run_turn(r, rival_in_turn(desc->rival_count, frame, turn), frame);
    return ok && take_step(r, desc->after, desc->user, frame);
}

static double *new_samples(race *r) {
    double *samples = bench_alloc(r->b, r->frames, sizeof *samples);
    for (uint32_t i = 0; samples && i < r->frames; i++)
        samples[i] = (double)NAN;
    return samples;
}

static bool start_race(bench *b, const bench_race_desc *desc, race *r) {
    *r = (race){.b = b,
                .desc = desc,
                .warm_up = desc->warm_up ? desc->warm_up : USUAL_WARM_UP,
                .frames = bench_frames(b, desc->frames ? desc->frames : USUAL_FRAMES)};
    if (desc->rival_count == 0 || desc->rival_count > BENCH_MAX_RIVALS)
        return bench_fail(b, "a race takes 1 to %d rivals", BENCH_MAX_RIVALS);
    if (b->settings->frames && r->warm_up > r->frames)
        r->warm_up = r->frames;
    r->profiled = !desc->rivals[0].cpu_only && (desc->profiled || b->settings->stages);
    r->scopes = (bench_scopes){.frames = r->frames, .apart = desc->scope_apart};

    for (size_t i = 0; i < desc->rival_count; i++) {
        r->ms[i] = new_samples(r);
        r->gpu_ms[i] = new_samples(r);
    }
    for (size_t i = 0; i < DETAIL_COUNT; i++)
        r->details[i] = new_samples(r);
    return !b->failed &&
           (!r->profiled || bench_ok(b, wn_profiler_enable(context_of(r, desc->rivals), true)));
}

static bool run_race(bench *b, const bench_race_desc *desc, race *r) {
    if (!start_race(b, desc, r))
        return false;
    glCreateQueries(GL_TIMESTAMP, 2, r->timestamps);
    bool ok = true;
    for (uint32_t frame = 0; ok && frame < r->warm_up + r->frames; frame++)
        ok = run_frame(r, frame);
    glDeleteQueries(2, r->timestamps);
    return ok;
}

static void record_details(race *r) {
    static const struct {
        const char *name, *unit;
    } labels[DETAIL_COUNT] = {[CPU_MS] = {"CPU time", "ms"},
                              [DISPATCHES] = {"dispatches", ""},
                              [BARRIERS] = {"barriers", ""},
                              [UPLOADED] = {"uploaded", "bytes"}};
    bench_figure(r->b, "GPU time", bench_summary_of(r->b, r->gpu_ms[0], r->frames).median, "ms");
    for (size_t i = 0; i < DETAIL_COUNT; i++) {
        bench_summary summary = bench_summary_of(r->b, r->details[i], r->frames);
        bench_figure(r->b, labels[i].name, summary.median, labels[i].unit);
    }
    bench_figure(r->b, "fence waits", (double)r->fence_waits, "");
    bench_scopes_record(r->b, &r->scopes);
    for (size_t i = 1; i < r->desc->rival_count; i++) {
        const bench_rival *rival = &r->desc->rivals[i];
        if (!rival->cpu_only)
            bench_record_gpu_baseline(r->b, rival->name, r->gpu_ms[i], r->gpu_ms[0], r->frames);
    }
}

bool bench_race(bench *b, const bench_race_desc *desc) {
    race r;
    if (!run_race(b, desc, &r))
        return false;
    for (size_t i = 0; i < desc->rival_count; i++)
        bench_record_series(b, desc->rivals[i].name, r.ms[i], r.frames);
    if (!desc->rivals[0].cpu_only)
        record_details(&r);
    return !b->failed;
}

bool bench_probe(bench *b, const bench_race_desc *desc, double *p99_ms) {
    race r;
    if (!run_race(b, desc, &r))
        return false;
    *p99_ms = bench_summary_of(b, r.ms[0], r.frames).p99;
    return !b->failed;
}

bool bench_time(bench *b, const bench_race_desc *desc, double *ms) {
    bench_settings settings = *b->settings;
    settings.frames = 0;
    bench_race_desc alone = *desc;
    alone.rival_count = 1;
    bench trial = {.settings = &settings, .context = b->context, .meter = b->meter};

    race r;
    if (run_race(&trial, &alone, &r))
        memcpy(ms, r.ms[0], desc->frames * sizeof *ms);
    else
        bench_fail(b, "%s", trial.error.text);
    b->meter = trial.meter;
    bench_release_resources(&trial);
    return !b->failed;
}
