#include "governor/levers.h"

#include "base/numbers.h"

#include <math.h>

enum {
    RELAPSE_FRAMES = 600, /* a cut this soon after a raise doubles the rest before the next raise */
    MAX_RELAPSES = 3,
    CHEAP_FRAMES = 60, /* before a lever that saves too little is given back */
    NONE = WN_LEVERS
};

/* Any change of a scale moves the picture's pixels or the shadows' texels, and edges shimmer for as
 * long as it lasts. So a scale changes by whole notches, and then stands exactly still. */
static const struct {
    double notch;
    double fastest_cut, fastest_raise; /* in one frame */
    double exponent;                   /* the most by which time may follow the position */
    uint64_t rest;                     /* frames from a cut to a raise */
} kinds[WN_LEVERS] = {
    [WN_RESOLUTION] = {0.6931471805599453 / 16, 0.044, 0.022, 2.0, 30},
    [WN_SHADOW_REACH] = {0.6931471805599453 / 4, 0.03, 0.03, 2.0, 120},
    [WN_DETAIL] = {0.0, 0.25, 0.08, 1.0, 0},
};

/* Of the frame, that a lever's time must be for it to be pulled. At half of that it is let go. */
static const double least_share = 1.0 / 8, least_share_to_drop_objects = 1.0 / 3;
static const double lopsided =
    2.5; /* a lever makes way for one that has this many times its time */
static const double near_enough = 0.03; /* of the frame's time; within the governor's dead band */
static const double tiny = 1e-9;

/* What one frame's decisions go by. */
typedef struct situation {
    wn_forecast ms;
    uint64_t frame;
} situation;

wn_levers wn_levers_from(const wn_governor_desc *desc) {
    return (wn_levers){
        .detail = wn_detail_from(desc),
        .states[WN_RESOLUTION].least = log((double)desc->min_render_scale),
        .states[WN_SHADOW_REACH].least = log((double)desc->min_shadow_scale),
    };
}

static double share_of(const situation *now, int lever) {
    return now->ms.of[lever] / now->ms.frame;
}

/* How the frame's time follows the position. It errs high, so that steps fall short. */
static double gain_of(const situation *now, int lever) {
    return kinds[lever].exponent * sqrt(fmax(share_of(now, lever), least_share));
}

/* ---- Choosing ------------------------------------------------------------------------------ */

static bool is_pulled(const wn_levers *levers, int lever) {
    const wn_detail *detail = &levers->detail;
    return lever == WN_DETAIL ? detail->lod_effort < -tiny || detail->max_triangles > 0.0
                              : levers->states[lever].target < 0.0;
}

/* What a render scale saves against full size, where nothing has to be scaled up. */
static double saving_at(const wn_levers *levers, const situation *now, double position) {
    const double full = now->ms.of[WN_RESOLUTION] * exp(-2.0 * levers->positions.of[WN_RESOLUTION]);
    return full * (1.0 - exp(2.0 * position)) - now->ms.upscaling;
}

static bool is_worth_cutting(const wn_levers *levers, const situation *now, int lever) {
    const wn_lever_state *state = &levers->states[lever];
    if (share_of(now, lever) < least_share) {
        return false;
    }
    if (lever == WN_DETAIL) {
        return levers->detail.lod_effort > levers->detail.least_lod_effort + tiny;
    }
    return state->target > state->least &&
           (lever != WN_RESOLUTION || saving_at(levers, now, state->least) > 0.0);
}

static int costliest(const wn_levers *levers, const situation *now) {
    int best = NONE;
    for (int lever = 0; lever < WN_LEVERS; lever++) {
        if (is_worth_cutting(levers, now, lever) &&
            (best == NONE || now->ms.of[lever] > now->ms.of[best])) {
            best = lever;
        }
    }
    return best;
}

static bool has_rested(const wn_levers *levers, const situation *now, int lever) {
    const wn_lever_state *state = &levers->states[lever];
    return now->frame - state->cut_at >= kinds[lever].rest << state->relapses;
}

/* Objects that a triangle budget dropped come back before all else. */
static int cheapest(const wn_levers *levers, const situation *now, double room) {
    int best = NONE;
    for (int lever = 0; lever < WN_LEVERS; lever++) {
        const bool fits = kinds[lever].notch * gain_of(now, lever) <= room + near_enough;
        if (is_pulled(levers, lever) && has_rested(levers, now, lever) && fits &&
            (best == NONE || now->ms.of[lever] < now->ms.of[best])) {
            best = lever;
        }
    }
    return levers->detail.max_triangles > 0.0 ? WN_DETAIL : best;
}

/* The load has moved elsewhere, or the lever never did what was hoped. */
static bool saves_too_little(const wn_levers *levers, const situation *now, int lever) {
    const bool drops_objects = lever == WN_DETAIL && levers->detail.max_triangles > 0.0;
    const int other = costliest(levers, now);
    return share_of(now, lever) < (drops_objects ? least_share_to_drop_objects : least_share) / 2 ||
           (other != NONE && now->ms.of[other] > lopsided * now->ms.of[lever]);
}

/* ---- Moving -------------------------------------------------------------------------------- */

static void note_step(wn_lever_state *state, uint64_t frame, double step) {
    if (step > 0.0) {
        state->raised_at = frame;
        return;
    }
    if (state->raised_at > state->cut_at) {
        const bool soon = frame - state->raised_at < RELAPSE_FRAMES;
        state->relapses = soon ? WN_MIN(state->relapses + 1, MAX_RELAPSES) : 0;
    }
    state->cut_at = frame;
}

/* Each of these takes a change in the frame's time, and returns the one that it has made or begun.
 */

static double step_detail(wn_levers *levers, const situation *now, double change, bool may_drop) {
    const double gain = gain_of(now, WN_DETAIL);
    const double step =
        fmin(fmax(change / gain, -kinds[WN_DETAIL].fastest_cut), kinds[WN_DETAIL].fastest_raise);
    const double made = may_drop ? wn_detail_step(&levers->detail, step)
                                 : wn_detail_step_lod(&levers->detail, step);
    levers->positions.of[WN_DETAIL] += made;
    if (levers->detail.max_triangles == 0.0) {
        levers->positions.of[WN_DETAIL] = levers->detail.lod_effort;
    }
    return made * gain;
}

static double step_scale(wn_levers *levers, const situation *now, int lever, double change) {
    wn_lever_state *state = &levers->states[lever];
    const double from = state->target, notch = kinds[lever].notch;
    const double notches = floor(from / notch + 1e-6); /* the least may lie between two */
    state->target = change > 0.0 ? (notches + 1.0) * notch : (notches - 1.0) * notch;
    state->target = state->target < state->least + tiny ? state->least : state->target;
    note_step(state, now->frame, change);
    return (state->target - from) * gain_of(now, lever);
}

static bool is_gliding(const wn_levers *levers, int lever) {
    return lever != WN_DETAIL && levers->positions.of[lever] != levers->states[lever].target;
}

/* Returns what is left of the change: 0 if it has been made, or cannot be. */
static double pursue(wn_levers *levers, const situation *now, double change, double *made) {
    int lever = change < 0.0 ? costliest(levers, now) : cheapest(levers, now, change);
    const bool drops_objects =
        lever == NONE && change < 0.0 && share_of(now, WN_DETAIL) >= least_share_to_drop_objects;
    lever = drops_objects ? WN_DETAIL : lever;
    if (lever == NONE || fabs(change) < near_enough) {
        return 0.0;
    }
    if (is_gliding(levers, lever)) {
        return change;
    }
    const double step = lever == WN_DETAIL
                            ? step_detail(levers, now, change, drops_objects || change > 0.0)
                            : step_scale(levers, now, lever, change);
    *made += lever == WN_DETAIL ? step : 0.0;
    return step != 0.0 && fabs(step) < fabs(change) ? change - step : 0.0;
}

/* Whatever the time. If the frame is then too slow, the governor cuts where that helps. */
static double let_go(wn_levers *levers, const situation *now) {
    double made = 0.0;
    for (int lever = 0; lever < WN_LEVERS; lever++) {
        wn_lever_state *state = &levers->states[lever];
        const bool pulled = is_pulled(levers, lever);
        const bool wasted = lever == WN_RESOLUTION && saving_at(levers, now, state->target) < 0.0;
        const bool cheap = pulled && (wasted || saves_too_little(levers, now, lever));
        state->cheap_frames = cheap ? WN_MIN(state->cheap_frames + 1, CHEAP_FRAMES) : 0;
        if (state->cheap_frames < CHEAP_FRAMES || !has_rested(levers, now, lever) ||
            is_gliding(levers, lever)) {
            continue;
        }
        if (wasted) { /* at once, since each scale on the way is slower than both ends */
            levers->positions.of[lever] = state->target = 0.0;
            note_step(state, now->frame, 1.0);
        } else if (lever == WN_DETAIL) {
            made += step_detail(levers, now, near_enough / 2, true);
        } else {
            step_scale(levers, now, lever, 1.0);
        }
    }
    return made;
}

static double still_to_glide(const wn_levers *levers, const situation *now) {
    double change = 0.0;
    for (int lever = 0; lever < WN_DETAIL; lever++) {
        change +=
            (levers->states[lever].target - levers->positions.of[lever]) * gain_of(now, lever);
    }
    return change;
}

static double glide(wn_levers *levers, const situation *now) {
    const double before = still_to_glide(levers, now);
    for (int lever = 0; lever < WN_DETAIL; lever++) {
        double *position = &levers->positions.of[lever];
        *position = fmin(fmax(levers->states[lever].target, *position - kinds[lever].fastest_cut),
                         *position + kinds[lever].fastest_raise);
    }
    return before - still_to_glide(levers, now);
}

double wn_levers_move(wn_levers *levers, const wn_frame_costs *costs, uint64_t frame,
                      double *wanted) {
    const situation now = {wn_frame_costs_forecast(costs, levers->positions), frame};
    if (!(now.ms.frame > 0.0)) {
        *wanted = 0.0;
        return 0.0;
    }
    const double change = *wanted - still_to_glide(levers, &now);
    double made = 0.0;
    const double left = pursue(levers, &now, change, &made);
    made += let_go(levers, &now);
    made += glide(levers, &now);
    *wanted = left + still_to_glide(levers, &now);
    return made;
}
