#include "level/pilot.h"

#include <math.h>

enum { WARM_UP = 6 };
static const double LONGEST_STEP = 1.0 / 20;

bool pilot_failed(const bench_pilot *pilot) {
    return bench_fail(pilot->b, "%s", pilot->app->error.text);
}

/* A flight that comes round does not show its start twice, and one that ends shows its end. */
static double step_seconds(const bench_pilot *pilot) {
    const demo_flight *flight = &pilot->app->flight;
    bool ends = flight->kind == DEMO_FLIGHT_ANIMATION || flight->kind == DEMO_FLIGHT_PATH;
    return flight->seconds / (pilot->frames - (ends && pilot->frames > 1));
}

double pilot_seconds(const bench_pilot *pilot, uint32_t frame) {
    return fmin(frame * step_seconds(pilot), pilot->app->flight.seconds);
}

uint32_t pilot_sample(const bench_pilot *pilot, uint32_t part, uint32_t count) {
    if (pilot->slow_count > 0)
        return pilot->slow_frames[part * pilot->slow_count / count];
    return (uint32_t)((part + 0.5) * pilot->frames / count);
}

/* 0 until the tour's first stop, and then the stop's number. */
static double shot_of(const bench_pilot *pilot, uint32_t frame) {
    const demo_flight *flight = &pilot->app->flight;
    double left = flight->seconds - pilot_seconds(pilot, frame);
    return flight->stops ? fmax(flight->stops + 1 - ceil(left / flight->stop_seconds), 0) : 0;
}

bool pilot_jumps_to(const bench_pilot *pilot, uint32_t frame) {
    return frame > 0 && shot_of(pilot, frame) != shot_of(pilot, frame - 1);
}

/* Whether a game could show it straight after the frame before it. */
static bool follows_on(const bench_pilot *pilot, uint32_t frame) {
    return frame > 0 && step_seconds(pilot) <= LONGEST_STEP && !pilot_jumps_to(pilot, frame);
}

bool pilot_play(const bench_pilot *pilot, uint32_t frame) {
    return demo_app_frame(pilot->app, pilot_seconds(pilot, frame), NULL) || pilot_failed(pilot);
}

/* Occlusion needs two frames after a cut, and only the second one's depth counts. Neither needs
 * shadows, but turning them off would take other shaders. */
bool pilot_settle(const bench_pilot *pilot, uint32_t frame) {
    demo_app *app = pilot->app;
    const float render_scale = app->render_scale;
    const float shadow_scale = app->shadow_scale;
    app->shadow_scale = 0.01f;
    app->render_scale = 0.25f;
    app->ends_fades = true;
    bool settled = pilot_play(pilot, frame);
    app->render_scale = render_scale;
    settled = settled && pilot_play(pilot, frame);
    app->shadow_scale = shadow_scale;
    app->ends_fades = false;
    return settled;
}

/* The warm-up visits the whole flight, so that every shader is compiled. */
typedef struct run {
    const bench_pilot *pilot;
    uint32_t warm_up;
} run;

static bool before_frame(void *user, uint32_t number) {
    const run *r = user;
    if (number < r->warm_up)
        return number > 0 || pilot_settle(r->pilot, 0);
    uint32_t frame = number - r->warm_up;
    return follows_on(r->pilot, frame) || pilot_settle(r->pilot, frame);
}

static bool play_frame(void *user, uint32_t number) {
    const run *r = user;
    return pilot_play(r->pilot, number < r->warm_up ? pilot_sample(r->pilot, number, r->warm_up)
                                                    : number - r->warm_up);
}

/* With `ms` it only times. */
static bool fly(const bench_pilot *pilot, double *ms) {
    run r = {pilot, pilot->frames < WARM_UP ? pilot->frames : WARM_UP};
    const bench_rival rival = {.name = "winnow",
                               .before = before_frame,
                               .frame = play_frame,
                               .user = &r,
                               .context = pilot->app->context};
    const bench_race_desc desc = {.rivals = &rival,
                                  .rival_count = 1,
                                  .warm_up = r.warm_up,
                                  .frames = pilot->frames,
                                  .profiled = true};
    return ms ? bench_time(pilot->b, &desc, ms) : bench_race(pilot->b, &desc);
}

bool pilot_race(const bench_pilot *pilot) {
    return fly(pilot, NULL);
}

uint32_t pilot_worst_frame(const bench_pilot *pilot) {
    size_t count = 0;
    const double *ms = bench_judged_ms(pilot->b, &count);
    uint32_t worst = 0;
    for (uint32_t i = 0; i < count; i++)
        worst = ms[i] > ms[worst] ? i : worst;
    return worst;
}

bool pilot_time(const bench_pilot *pilot, double *ms) {
    return fly(pilot, ms);
}

bool pilot_state_figures(const bench_pilot *pilot) {
    bench *b = pilot->b;
    wn_context_stats stats = {.struct_size = sizeof stats};
    if (!bench_ok(b, wn_context_read_stats(pilot->app->context, &stats)))
        return false;
    bench_figure(b, "GPU memory", 1e-6 * (double)stats.gpu_bytes, "MB");
    bench_figure(b, "mapped memory", 1e-6 * (double)stats.ring_bytes, "MB");
    bench_figure(b, "host memory", 1e-6 * (double)stats.host_bytes, "MB");
    bench_figure(b, "width", pilot->app->settings.size[0], "pixels");
    bench_figure(b, "height", pilot->app->settings.size[1], "pixels");
    return true;
}
