#include "harness/schedule.h"

#include <math.h>

#include "report/json.h"

double *race_samples(race *r) {
    double *samples = bench_alloc_in(r->b, &r->memory, r->frames, sizeof *samples);
    for (uint32_t i = 0; samples && i < r->frames; i++)
        samples[i] = (double)NAN;
    return samples;
}

/* The order rotates, and then runs backward, so that no rival always finds the caches as one other
 * left them. */
size_t race_rival_in_turn(const race *r, uint32_t frame, size_t turn) {
    size_t count = r->rival_count;
    bool backward = frame / count % 2 == 1;
    return (frame + (backward ? count - turn : turn)) % count;
}

bool race_takes_part(const race *r, const bench_rival *rival, uint32_t frame) {
    if (rival->every <= 1)
        return true;
    return frame < r->warm_up ? frame == 0 : (frame - r->warm_up) % rival->every == 0;
}

void race_show_progress(const race *r, const char *step, uint32_t frame) {
    if (frame < r->warm_up)
        bench_progress(r->b, "warming up", frame, r->warm_up);
    else
        bench_progress(r->b, step, frame - r->warm_up, r->frames);
}

wn_context *race_context(const race *r, const bench_rival *rival) {
    return rival->context ? rival->context : r->b->context;
}

bool race_step(const race *r, bench_step step, void *user, uint32_t frame) {
    return !step || step(user, frame) || bench_fail(r->b, "frame %u: %s", frame, wn_last_error());
}

bool race_submit(const race *r, const bench_rival *rival, uint32_t frame) {
    return race_step(r, rival->frame, rival->user, frame) &&
           (rival->context || bench_ok(r->b, wn_frame_end(r->b->context)));
}

double race_keep_scopes(race *r, bench_scopes *scopes, uint32_t sample, race_moment moment) {
    wn_profile profile = {.struct_size = sizeof profile};
    if (!r->profiled ||
        !bench_ok(r->b, wn_profiler_read(race_context(r, r->desc->rivals), true, &profile)))
        return 0.0;
    for (uint32_t i = 0; i < profile.scope_count; i++) {
        const wn_profile_scope *scope = &profile.scopes[i];
        race_trace(r, TRACE_GPU, scope->name,
                   moment.cpu_ms + bench_ms_between(moment.gpu_ns, scope->start_ns),
                   1e-6 * (double)scope->gpu_ns);
    }
    return bench_scopes_add(r->b, scopes, sample, &profile);
}

void race_trace(const race *r, trace_track track, const char *name, double start_ms,
                double duration_ms) {
    trace_span(r->trace, track, json_text(r->b->result, "name"), name, start_ms, duration_ms);
}
