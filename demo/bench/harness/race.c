/* Chooses a race's passes, and records what they found. In each pass the rivals run in turn, frame
 * by frame, so that a drift in the machine's speed falls on all alike. */
#include <math.h>
#include <string.h>

#include "app/driver.h"
#include "harness/passes.h"
#include "report/json.h"

enum { USUAL_WARM_UP = 5, USUAL_FRAMES = 60 };

/* The race that the desc asks for, whatever the options say. */
static race race_of(bench *b, const bench_race_desc *desc) {
    return (race){.b = b,
                  .desc = desc,
                  .rival_count = desc->rival_count,
                  .warm_up = desc->warm_up ? desc->warm_up : USUAL_WARM_UP,
                  .frames = desc->frames ? desc->frames : USUAL_FRAMES};
}

static race race_with_options(bench *b, const bench_race_desc *desc) {
    race r = race_of(b, desc);
    r.trace = b->trace;
    r.frames = bench_frames(b, r.frames);
    if (b->settings->frames && r.warm_up > r.frames)
        r.warm_up = r.frames;
    return r;
}

static bool start(race *r) {
    const bench_race_desc *desc = r->desc;
    if (desc->rival_count == 0 || desc->rival_count > BENCH_MAX_RIVALS)
        return bench_fail(r->b, "a race takes 1 to %d rivals", BENCH_MAX_RIVALS);
    r->profiled = !desc->rivals[0].cpu_only && (desc->profiled || r->b->settings->stages);
    return !r->profiled || bench_ok(r->b, wn_profiler_enable(race_context(r, desc->rivals), true));
}

static bool is_queued(const race *r) {
    return (r->b->settings->queued || !driver_is_software()) && !r->desc->idle_only &&
           !r->desc->rivals[0].cpu_only;
}

static double median_of(const race *r, const double *samples) {
    return bench_summary_of(r->b, samples, r->frames).median;
}

static bool record_idle(const race *r, const idle_times *idle) {
    bench *b = r->b;
    const bench_rival *rivals = r->desc->rivals;
    for (size_t i = 0; i < r->rival_count; i++)
        bench_samples(b, rivals[i].name, idle->ms[i], r->frames);
    if (rivals[0].cpu_only)
        return !b->failed;

    bench_figure(b, "GPU time", median_of(r, idle->gpu_ms[0]), "ms");
    bench_figure(b, "CPU time", median_of(r, idle->cpu_ms[0]), "ms");
    bench_figure(b, "dispatches", median_of(r, idle->dispatches), "");
    bench_figure(b, "barriers", median_of(r, idle->barriers), "");
    bench_figure(b, "uploaded", median_of(r, idle->uploaded), "bytes");
    bench_figure(b, "fence waits", (double)idle->fence_waits, "");
    bench_scopes_record(b, &idle->scopes, b->result);
    for (size_t i = 1; i < r->rival_count; i++) {
        if (!rivals[i].cpu_only)
            bench_record_gpu_baseline(b, rivals[i].name, idle->gpu_ms[i], idle->gpu_ms[0],
                                      r->frames);
    }
    return !b->failed;
}

/* A baseline that the CPU limits has its CPU time. To be fair to it, the subject is then charged
 * for its own CPU time too, where that is the longer. */
static bool record_queued_rivals(race *r, const idle_times *idle, const queued_times *queued,
                                 cJSON *entry) {
    double *slower_ms = race_samples(r);
    if (!slower_ms)
        return false;
    for (uint32_t i = 0; i < r->frames; i++)
        slower_ms[i] = fmax(queued->ms[0][i], queued->cpu_ms[i]);

    r->b->series_count = 0; /* from here on, the case is answered from these */
    for (size_t i = 0; i < r->rival_count; i++) {
        bool ran = queued->ms[i] != NULL;
        bench_record_series(r->b, entry, r->desc->rivals[i].name,
                            ran ? queued->ms[i] : idle->cpu_ms[i], ran ? queued->ms[0] : slower_ms,
                            r->frames);
    }
    return !r->b->failed;
}

static bool race_as_on_hardware(race *r, const idle_times *idle) {
    queued_times queued;
    double *in_flight_ms = race_samples(r);
    if (!in_flight_ms || !race_queued(r, &queued) || !race_in_flight(r, &queued, in_flight_ms))
        return false;

    cJSON *entry = cJSON_AddObjectToObject(r->b->result, "queued");
    if (!record_queued_rivals(r, idle, &queued, entry))
        return false;
    bench_scopes_record(r->b, &queued.scopes, entry);
    json_set_number(entry, "cpu_ms", median_of(r, queued.cpu_ms));
    json_set_number(entry, "starved", (double)queued.starved_laps / queued.laps);

    bench_summary time = bench_summary_of(r->b, in_flight_ms, r->frames);
    cJSON *in_flight = cJSON_AddObjectToObject(entry, "in_flight");
    json_set_number(in_flight, "frames", RACE_FRAMES_IN_FLIGHT);
    json_set_number(in_flight, "median_ms", time.median);
    json_set_number(in_flight, "p99_ms", time.p99);
    json_set_number(in_flight, "noise", time.noise);

    cJSON *warm_up = cJSON_AddObjectToObject(entry, "warm_up");
    json_set_number(warm_up, "frames", queued.warm_up.frames);
    json_set_number(warm_up, "ms", queued.warm_up.ms);
    cJSON_AddBoolToObject(warm_up, "settled", queued.warm_up.settled);
    return !r->b->failed;
}

bool bench_race(bench *b, const bench_race_desc *desc) {
    race r = race_with_options(b, desc);
    idle_times idle;
    bool ok = start(&r) && race_idle(&r, &idle) && record_idle(&r, &idle) &&
              (!is_queued(&r) || race_as_on_hardware(&r, &idle));
    bench_release(&r.memory);
    return ok;
}

/* Times whose 99th percentile is within the budget just when report_judge would say so. NULL on a
 * failure. */
static const double *time_subject(race *r) {
    r->rival_count = 1;
    if (!start(r))
        return NULL;
    if (!is_queued(r)) {
        idle_times idle;
        return race_idle(r, &idle) ? idle.ms[0] : NULL;
    }
    queued_times queued;
    if (!race_queued(r, &queued))
        return NULL;
    double cpu_ms = median_of(r, queued.cpu_ms);
    for (uint32_t i = 0; cpu_ms > r->b->settings->budget_ms && i < r->frames; i++)
        queued.ms[0][i] = fmax(queued.ms[0][i], queued.cpu_ms[i]);
    return queued.ms[0];
}

bool bench_probe(bench *b, const bench_race_desc *desc, double *p99_ms) {
    race r = race_with_options(b, desc);
    const double *times = time_subject(&r);
    if (times)
        *p99_ms = bench_summary_of(b, times, r.frames).p99;
    bench_release(&r.memory);
    return !b->failed;
}

bool bench_time(bench *b, const bench_race_desc *desc, double *ms) {
    race r = race_of(b, desc);
    const double *times = time_subject(&r);
    if (times)
        memcpy(ms, times, desc->frames * sizeof *ms);
    bench_release(&r.memory);
    return !b->failed;
}
