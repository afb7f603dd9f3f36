#include "governor/frame_costs.h"

#include "base/numbers.h"

#include <math.h>

/* The terms of each fit. The first is by pixels for the drawing, and by reach for the shadows. */
enum { BY_SCALE, BY_TRIANGLES, FIXED, UPSCALING };
enum { PATIENCE = 150 }; /* frames */

static const double usual_pixels = 1920.0 * 1080.0;
static const double pixels_for_a_triangle = 2.0; /* that take as long, until it knows better */
static const double usual_fixed_share = 0.03, usual_upscaling_share = 0.03;

static wn_cost_sample drawing_at(const wn_frame_costs *costs, wn_positions at) {
    const double pixels = costs->pixels * exp(2.0 * at.of[WN_RESOLUTION]);
    const double triangles = costs->triangles * exp(at.of[WN_DETAIL]);
    const double share = triangles / (triangles + pixels / pixels_for_a_triangle);
    return (wn_cost_sample){
        .amounts = {pixels, triangles, 1.0, at.of[WN_RESOLUTION] < 0.0},
        .guesses = {1.0 - share, share, usual_fixed_share, usual_upscaling_share},
    };
}

/* Casters have the levels of the picture, and so some of their time follows its detail. */
static wn_cost_sample shadows_at(wn_positions at) {
    return (wn_cost_sample){
        .amounts =
            {[BY_SCALE] = exp(at.of[WN_SHADOW_REACH] + at.of[WN_DETAIL] / 4.0), [FIXED] = 1.0},
        .guesses = {[BY_SCALE] = 0.9, [FIXED] = 0.1},
    };
}

static const wn_cost_sample the_rest = {.amounts = {1.0}, .guesses = {1.0}};

/* `frame` has what all three fits share. */
static void add(wn_cost_fit *fit, wn_cost_sample terms, double ms, const wn_cost_sample *frame) {
    terms.ms = ms;
    terms.frame_ms = frame->frame_ms;
    terms.noise = frame->noise;
    terms.moved = frame->moved;
    wn_cost_fit_add(fit, &terms);
}

/* A lever that was wrongly found to be of no use is not pulled, and so nothing would correct that.
 * Once in each overload, the fits therefore start afresh. */
static void doubt_if_stuck(wn_frame_costs *costs, bool too_slow, bool moved) {
    const int32_t count = costs->slow_frames + (too_slow ? 1 : -1);
    costs->slow_frames = moved ? 0 : WN_MAX(WN_MIN(count, PATIENCE), -PATIENCE);
    if (costs->slow_frames == -PATIENCE) {
        costs->doubted = false;
    } else if (costs->slow_frames == PATIENCE && !costs->doubted) {
        costs->drawing = costs->shadows = (wn_cost_fit){0};
        costs->doubted = true;
    }
}

void wn_frame_costs_add(wn_frame_costs *costs, const wn_governor_sample *sample, wn_positions then,
                        double noise, double limit_ms) {
    const double total = (double)sample->gpu_ms, shadows = fmin((double)sample->shadow_ms, total);
    const double drawing = sample->drawing_ms > 0.0f
                               ? fmin((double)sample->drawing_ms, total - shadows)
                               : total - shadows;
    costs->pixels = sample->pixels > 0 ? (double)sample->pixels : usual_pixels;
    costs->triangles = ((double)sample->triangles + 1.0) * exp(-then.of[WN_DETAIL]);

    /* By the forecast where that is less, so that a hitch does not pass for noise. */
    const wn_forecast forecast = wn_frame_costs_forecast(costs, then);
    const double expected = forecast.frame;
    bool moved = false;
    for (int lever = 0; lever < WN_LEVERS; lever++) {
        moved |= then.of[lever] != costs->last.of[lever];
    }
    costs->last = then;
    costs->still_frames = moved ? 0 : costs->still_frames + 1;
    const wn_cost_sample frame = {.frame_ms = expected > 0.0 ? fmin(total, expected) : total,
                                  .noise = noise,
                                  .moved = costs->still_frames < WN_SETTLING_FRAMES};
    /* Where pixels explain the miss, a fresh guess could only blame the triangles for it. */
    const bool explained = forecast.of[WN_RESOLUTION] > expected / 2;
    doubt_if_stuck(costs, expected > limit_ms && !explained, moved);
    add(&costs->drawing, drawing_at(costs, then), drawing, &frame);
    add(&costs->shadows, shadows_at(then), shadows, &frame);
    add(&costs->rest, the_rest, total - shadows - drawing, &frame);
}

wn_forecast wn_frame_costs_forecast(const wn_frame_costs *costs, wn_positions positions) {
    const wn_cost_sample drawing = drawing_at(costs, positions);
    const wn_cost_sample shadows = shadows_at(positions);
    wn_forecast forecast = {
        .of[WN_RESOLUTION] = costs->drawing.rates[BY_SCALE] * drawing.amounts[BY_SCALE],
        .of[WN_SHADOW_REACH] = costs->shadows.rates[BY_SCALE] * shadows.amounts[BY_SCALE],
        .of[WN_DETAIL] = costs->drawing.rates[BY_TRIANGLES] * drawing.amounts[BY_TRIANGLES],
        .upscaling = costs->drawing.rates[UPSCALING],
        .frame = costs->rest.rates[0],
    };
    for (int i = 0; i < WN_COST_TERMS; i++) {
        forecast.frame += costs->drawing.rates[i] * drawing.amounts[i] +
                          costs->shadows.rates[i] * shadows.amounts[i];
    }
    return forecast;
}
