#include "governor/levers.h"

#include "base/numbers.h"

#include <math.h>

enum {
    RELAPSE_FRAMES = 600, /* a cut this soon after a raise doubles the rest before the next raise */
    MAX_RELAPSES = 3,
    CHEAP_FRAMES = 60,  /* before a lever that saves too little is given back */
    TRIAL_NOTCHES = 4,  /* by which resolution is tried before objects are dropped, */
    TRIAL_FRAMES = 600, /* and how long that holds */
    NONE = WN_LEVERS,
    SLICE /* takes what no lever will */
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
static const double least_small_share = 1.0 / 100; /* while `needs_small` */
/* A lever makes way for one that has this many times its time. */
static const double lopsided = 2.5;
static const double first_drop = 0.125; /* of the triangles, before any has been seen to pay */
static const double least_slice = 0.25;
static const double near_enough = 0.03; /* of the frame's time; within the governor's dead band */
static const double tiny = 1e-9;

/* What one frame's decisions go by. */
typedef struct situation {
    wn_forecast ms;
    uint64_t frame;
    double budget_ms;
    bool is_measured; /* the forecast has seen the levers where they stand */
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

static bool drops_objects(const wn_levers *levers) {
    return levers->detail.max_triangles > 0.0;
}

static bool is_pulled(const wn_levers *levers, int lever) {
    return lever == WN_DETAIL ? levers->detail.lod_effort < -tiny || drops_objects(levers)
                              : levers->states[lever].target < 0.0;
}

/* What a render scale saves against full size, where nothing has to be scaled up. */
static double saving_at(const wn_levers *levers, const situation *now, double position) {
    const double full = now->ms.of[WN_RESOLUTION] * exp(-2.0 * levers->positions.of[WN_RESOLUTION]);
    return full * (1.0 - exp(2.0 * position)) - now->ms.upscaling;
}

static double least_share_of(const wn_levers *levers) {
    return levers->needs_small ? least_small_share : least_share;
}

static bool is_worth_cutting(const wn_levers *levers, const situation *now, int lever) {
    const wn_lever_state *state = &levers->states[lever];
    const double least = least_share_of(levers);
    if (share_of(now, lever) < least) {
        return false;
    }
    if (lever == WN_DETAIL) {
        return levers->detail.lod_effort > levers->detail.least_lod_effort + tiny;
    }
    /* Cuts end at the least scale, or where the pixels' share has become too small. */
    const double end = levers->positions.of[lever] + log(least / share_of(now, lever)) / 2.0;
    return state->target > state->least &&
           (lever != WN_RESOLUTION || saving_at(levers, now, fmax(end, state->least)) > 0.0);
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

/* Objects that a triangle budget dropped come back before all else, and then the slice. */
static int cheapest(const wn_levers *levers, const situation *now, double room) {
    int best = NONE;
    for (int lever = 0; lever < WN_LEVERS; lever++) {
        const bool fits = kinds[lever].notch * gain_of(now, lever) <= room + near_enough;
        if (is_pulled(levers, lever) && has_rested(levers, now, lever) && fits &&
            (best == NONE || now->ms.of[lever] < now->ms.of[best])) {
            best = lever;
        }
    }
    return drops_objects(levers) ? WN_DETAIL : levers->slice < 0.0 ? SLICE : best;
}

/* The load has moved elsewhere, or the lever never did what was hoped. */
static bool saves_too_little(const wn_levers *levers, const situation *now, int lever) {
    const int other = costliest(levers, now);
    return share_of(now, lever) < least_share_of(levers) / 2 ||
           (other != NONE && now->ms.of[other] > lopsided * now->ms.of[lever]) ||
           (lever == WN_RESOLUTION && saving_at(levers, now, levers->states[lever].target) < 0.0);
}

/* Dropping objects pays if it would meet the budget, or save a quarter of the frame, by the time
 * that the triangles' share has become too small. This is at most 1 where it does. */
static double shortfall_of_dropping(const wn_levers *levers, const situation *now) {
    const double triangles = now->ms.of[WN_DETAIL], rest = now->ms.frame - triangles;
    const double dropped = levers->detail.lod_effort - levers->positions.of[WN_DETAIL];
    const double before = rest + triangles * exp(dropped),
                 after = rest / (1.0 - least_share_to_drop_objects);
    return after / fmax(now->budget_ms, 0.75 * before);
}

static bool is_worth_dropping(const wn_levers *levers, const situation *now) {
    return share_of(now, WN_DETAIL) >= least_share_to_drop_objects &&
           shortfall_of_dropping(levers, now) <= 1.0;
}

/* The split of the drawing into pixels and triangles is a guess until one of them has changed. */
static bool is_at_trial_size(const wn_levers *levers) {
    const wn_lever_state *state = &levers->states[WN_RESOLUTION];
    return state->target <= fmax(state->least, -TRIAL_NOTCHES * kinds[WN_RESOLUTION].notch) + tiny;
}

/* The frame's time with every lever at its least, and no object dropped. */
static double least_time(const wn_levers *levers, const situation *now) {
    const double *at = levers->positions.of, *ms = now->ms.of;
    const double saved = at[WN_RESOLUTION] < 0.0 ? saving_at(levers, now, at[WN_RESOLUTION]) : 0.0;
    const double smallest = levers->states[WN_RESOLUTION].least;
    return now->ms.frame + saved - fmax(saving_at(levers, now, smallest), 0.0) +
           ms[WN_SHADOW_REACH] *
               expm1(levers->states[WN_SHADOW_REACH].least - at[WN_SHADOW_REACH]) +
           ms[WN_DETAIL] * expm1(levers->detail.least_lod_effort - at[WN_DETAIL]);
}

/* It ends well away from where it begins, so that noise cannot turn it on and off. */
static bool needs_small(const wn_levers *levers, const situation *now) {
    const double least_ms = least_time(levers, now), budget_ms = now->budget_ms;
    return levers->needs_small ? least_ms < 1.02 * budget_ms && now->ms.frame > 0.8 * budget_ms
                               : least_ms < 0.95 * budget_ms && now->ms.frame > budget_ms &&
                                     costliest(levers, now) == NONE;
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

/* Each takes a change in the frame's time, and returns the one that it has made or begun. */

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

/* No profile says what the slice costs, so the whole frame is taken to follow it. */
static double step_slice(wn_levers *levers, double change) {
    const double from = levers->slice;
    const double step =
        fmin(fmax(change, -kinds[WN_DETAIL].fastest_cut / 2), kinds[WN_DETAIL].fastest_raise / 2);
    levers->slice = fmin(fmax(from + step, log(least_slice)), 0.0);
    return levers->slice - from;
}

static bool is_gliding(const wn_levers *levers, int lever) {
    return lever < WN_DETAIL && levers->positions.of[lever] != levers->states[lever].target;
}

/* These return what is left of the change: 0 if it has been made, or cannot be. */

static double left_after(double change, double step) {
    return step != 0.0 && fabs(step) < fabs(change) ? change - step : 0.0;
}

/* A scale's step counts as made only as it glides. */
static double pull(wn_levers *levers, const situation *now, int lever, double change,
                   double *made) {
    if (is_gliding(levers, lever)) {
        return change;
    }
    if (lever < WN_DETAIL) {
        return left_after(change, step_scale(levers, now, lever, change));
    }
    *made = lever == SLICE ? step_slice(levers, change)
                           : step_detail(levers, now, change, change > 0.0);
    return left_after(change, *made);
}

/* Only on evidence: resolution is tried first, and each cut waits for what the last saved. */
static double drop_objects(wn_levers *levers, const situation *now, double change, double *made) {
    if (now->frame >= levers->tried_until && !is_at_trial_size(levers)) {
        return pull(levers, now, WN_RESOLUTION, change, made);
    }
    if (!now->is_measured) {
        return change;
    }
    *made =
        step_detail(levers, now, drops_objects(levers) ? change : fmax(change, -first_drop), true);
    return left_after(change, *made);
}

static double pursue(wn_levers *levers, const situation *now, double change, double *made) {
    if (fabs(change) < near_enough) {
        return 0.0;
    }
    const int lever = change < 0.0 ? costliest(levers, now) : cheapest(levers, now, change);
    if (lever == NONE && change < 0.0 && is_worth_dropping(levers, now)) {
        return drop_objects(levers, now, change, made);
    }
    return pull(levers, now, lever == NONE ? SLICE : lever, change, made);
}

/* Whatever the time. If the frame is then too slow, the governor cuts where that helps. */
static double let_go(wn_levers *levers, const situation *now) {
    double made = 0.0;
    if (drops_objects(levers) && shortfall_of_dropping(levers, now) > 1.1) {
        made += step_detail(levers, now, 1.0, true);
    }
    for (int lever = 0; lever < WN_LEVERS; lever++) {
        wn_lever_state *state = &levers->states[lever];
        const bool cheap = is_pulled(levers, lever) && saves_too_little(levers, now, lever);
        state->cheap_frames = cheap ? WN_MIN(state->cheap_frames + 1, CHEAP_FRAMES) : 0;
        if (state->cheap_frames < CHEAP_FRAMES || !has_rested(levers, now, lever) ||
            is_gliding(levers, lever)) {
            continue;
        }
        if (lever == WN_DETAIL) {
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

static bool is_measured(const wn_levers *levers, const wn_frame_costs *costs) {
    bool same = true;
    for (int lever = 0; lever < WN_LEVERS; lever++) {
        same &= costs->last.of[lever] == levers->positions.of[lever];
    }
    return same && costs->still_frames >= WN_SETTLING_FRAMES;
}

double wn_levers_move(wn_levers *levers, const wn_frame_costs *costs, uint64_t frame,
                      double budget_ms, double *wanted) {
    const situation now = {wn_frame_costs_forecast(costs, levers->positions), frame, budget_ms,
                           is_measured(levers, costs)};
    if (!(now.ms.frame > 0.0)) {
        *wanted = 0.0;
        return 0.0;
    }
    levers->needs_small = needs_small(levers, &now);
    const double change = *wanted - still_to_glide(levers, &now);
    double made = 0.0;
    const double left = pursue(levers, &now, change, &made);
    made += let_go(levers, &now);
    made += glide(levers, &now);
    *wanted = left + still_to_glide(levers, &now);
    if (drops_objects(levers)) {
        levers->tried_until = frame + TRIAL_FRAMES;
    }
    return made;
}

/* It falls with every lever. */
float wn_levers_slice_share(const wn_levers *levers) {
    const double *at = levers->positions.of;
    const float detail = wn_detail_share(&levers->detail);
    const float others = (float)exp(at[WN_RESOLUTION] + at[WN_SHADOW_REACH] + levers->slice);
    return fmaxf(detail * others, fminf(detail, (float)least_slice));
}
