/* The governor reckons in logarithms, so that it behaves alike at every budget. Its model is
 *
 *     log(frame time) = load + effort
 *
 * where effort is what its own settings should cost, and load is the rest. It knows the effort of
 * the frame that a late measurement describes, so it never corrects the same error twice.
 * This file finds how much the effort must change, and levers.c where. */
#include "base/descriptor.h"
#include "base/heap.h"
#include "base/numbers.h"
#include "governor/levers.h"

#include <winnow/governor.h>

#include <math.h>
#include <string.h>

enum {
    DEFAULT_MIN_TRIANGLES = 10000,
    HISTORY = 32, /* frames; an older measurement is ignored */
    SHORT_WINDOW = 5,
    LONG_WINDOW = 135,
    REVERSAL_FRAMES = 60, /* a cut this soon after a raise shows that the raise was a mistake */
    MAX_REVERSALS = 5
};

static const double aim = 0.9;        /* of the budget */
static const double dead_band = 0.05; /* around the aim */
static const double certainty = 4.0;  /* standard errors by which a change must clear that band */
static const double fastest_cut = 0.25, fastest_raise = 0.08; /* effort in one frame */
static const double much_lighter = 0.2;

typedef struct setting {
    double effort;
    double max_triangles; /* 0 for none */
    wn_positions positions;
} setting;

struct wn_governor {
    wn_heap heap;
    wn_governor_desc desc;

    uint64_t frame; /* settings given so far */
    setting now, history[HISTORY];
    wn_levers levers;
    double goal; /* the effort that it is moving to */

    uint64_t measured_frame;
    double loads[LONG_WINDOW]; /* newest first */
    size_t load_count;
    double noise; /* the standard deviation of a load */
    wn_frame_costs costs;

    uint64_t raised_at, cut_at;
    double raised_from; /* the error that the latest raise answered */
    uint32_t reversals;
};

static double median_of(const double *values, size_t count) {
    double sorted[LONG_WINDOW] = {0};
    for (size_t i = 0; i < count; i++) {
        size_t place = i;
        for (; place > 0 && sorted[place - 1] > values[i]; place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = values[i];
    }
    return sorted[count / 2];
}

static void add_load(wn_governor *governor, double load) {
    if (governor->load_count > 0) {
        /* Limiting each step keeps a hitch or a cut to another scene from passing for noise. */
        const double step = fmin(fabs(load - governor->loads[0]), 3.0 * governor->noise + 0.01);
        governor->noise += 0.05 * (0.886 * step - governor->noise);
    }
    memmove(governor->loads + 1, governor->loads, (LONG_WINDOW - 1) * sizeof load);
    governor->loads[0] = load;
    governor->load_count = WN_MIN(governor->load_count + 1, LONG_WINDOW);
}

static bool has_scales(const wn_governor *governor) {
    return governor->desc.min_render_scale < 1.0f || governor->desc.min_shadow_scale < 1.0f;
}

static bool take_sample(wn_governor *governor, const wn_governor_sample *sample) {
    if (sample->age >= HISTORY || sample->age >= governor->frame - governor->measured_frame ||
        sample->gpu_ms == 0.0f) {
        return false;
    }
    governor->measured_frame = governor->frame - sample->age;
    const setting *then = &governor->history[governor->measured_frame % HISTORY];
    add_load(governor, log((double)sample->gpu_ms) - then->effort);
    wn_detail_measure(&governor->levers.detail, sample->triangles, then->max_triangles);
    if (has_scales(governor)) {
        wn_frame_costs_add(&governor->costs, sample, then->positions, governor->noise,
                           (aim + dead_band) * (double)governor->desc.budget_ms);
    }
    return true;
}

/* How far above the aim the goal would put a frame, or 0 if that may be noise. A few frames reveal
 * a large error, and it takes many to be sure of a small one. */
static double find_error(wn_governor *governor) {
    const double target = log(aim * (double)governor->desc.budget_ms);
    for (size_t window = SHORT_WINDOW; window <= governor->load_count; window *= 3) {
        const double error = median_of(governor->loads, window) + governor->goal - target;
        const double standard_error = 1.25 * governor->noise / sqrt((double)window);
        if (fabs(error) > dead_band + certainty * standard_error) {
            governor->load_count = SHORT_WINDOW; /* older frames tell of another load */
            return error;
        }
    }
    return 0.0;
}

static void note_cut(wn_governor *governor) {
    if (governor->raised_at > governor->cut_at) {
        const bool reversed = governor->frame - governor->raised_at < REVERSAL_FRAMES;
        governor->reversals = reversed ? WN_MIN(governor->reversals + 1, MAX_REVERSALS) : 0;
    }
    governor->cut_at = governor->frame;
}

/* Where time jumps across the aim, as when many objects change level at once, no setting meets it.
 * After two failed raises the governor stays below the jump, and tries ever more rarely. */
static bool may_raise(const wn_governor *governor, double error) {
    return governor->reversals < 2 || error < governor->raised_from - much_lighter ||
           governor->frame - governor->cut_at > (uint64_t)REVERSAL_FRAMES << governor->reversals;
}

static void choose_goal(wn_governor *governor) {
    const double error = find_error(governor);
    if (error > 0.0) {
        governor->goal -= error;
        if (governor->goal < governor->now.effort) {
            note_cut(governor);
        }
    } else if (error < 0.0 && may_raise(governor, error)) {
        governor->goal -= error;
        governor->raised_from = error;
    }
}

/* With no other lever, all of the time is taken to follow the triangles. */
static double move_detail(wn_governor *governor) {
    const double step =
        fmin(fmax(governor->goal - governor->now.effort, -fastest_cut), fastest_raise);
    const double made = wn_detail_step(&governor->levers.detail, step);
    governor->now.effort += made;
    if (fabs(step - made) > 1e-6) {
        governor->goal = governor->now.effort; /* a limit stopped it */
    }
    return made;
}

static double move_levers(wn_governor *governor) {
    double wanted = governor->goal - governor->now.effort;
    const double made = wn_levers_move(&governor->levers, &governor->costs, governor->frame,
                                       (double)governor->desc.budget_ms, &wanted);
    governor->now.effort += made;
    governor->goal = governor->now.effort + wanted;
    return made;
}

static void move_toward_goal(wn_governor *governor) {
    if ((has_scales(governor) ? move_levers(governor) : move_detail(governor)) > 0.0) {
        governor->raised_at = governor->frame;
    }
    governor->now.max_triangles = governor->levers.detail.max_triangles;
    governor->now.positions = governor->levers.positions;
}

static float scale_of(const wn_governor *governor, wn_lever lever, float least) {
    return fmaxf((float)exp(governor->now.positions.of[lever]), least);
}

static wn_governor_settings current_settings(const wn_governor *governor) {
    const wn_governor_desc *desc = &governor->desc;
    const float share = wn_detail_share(&governor->levers.detail);
    const float max_slice = desc->max_slice_ms > 0.0f ? desc->max_slice_ms : desc->budget_ms / 6.0f;
    return (wn_governor_settings){
        .max_triangles = (uint64_t)governor->now.max_triangles,
        .lod_scale = fmaxf(desc->max_lod_scale * share, desc->min_lod_scale),
        .slice_ms = max_slice * wn_levers_slice_share(&governor->levers),
        .render_scale = scale_of(governor, WN_RESOLUTION, desc->min_render_scale),
        .shadow_scale = scale_of(governor, WN_SHADOW_REACH, desc->min_shadow_scale),
    };
}

static wn_result check_time(const char *name, float ms) {
    WN_CHECK(isfinite(ms) && ms >= 0.0f, "%s (%g) must be finite and not negative", name,
             (double)ms);
    return WN_OK;
}

static wn_result update(wn_governor *governor, const wn_governor_sample *sample,
                        wn_governor_settings *settings) {
    wn_governor_sample checked;
    WN_TRY(WN_READ_DESC(sample, &checked));
    WN_TRY(check_time("sample->gpu_ms", checked.gpu_ms));
    WN_TRY(check_time("sample->drawing_ms", checked.drawing_ms));
    WN_TRY(check_time("sample->shadow_ms", checked.shadow_ms));
    WN_TRY(wn_check_output("settings", settings));

    if (take_sample(governor, &checked)) {
        choose_goal(governor);
    }
    move_toward_goal(governor);
    governor->history[++governor->frame % HISTORY] = governor->now;

    const wn_governor_settings current = current_settings(governor);
    wn_write_output(settings, &current, sizeof current);
    return WN_OK;
}

wn_result wn_governor_update(wn_governor *governor, const wn_governor_sample *sample,
                             wn_governor_settings *settings) {
    WN_REQUIRE(governor);
    return WN_NAMED(update(governor, sample, settings));
}

static wn_result check_positive(const char *name, float value) {
    WN_CHECK(isfinite(value) && value > 0.0f, "%s (%g) must be finite and above 0", name,
             (double)value);
    return WN_OK;
}

static wn_result read_least_scale(const char *name, float *scale) {
    *scale = *scale == 0.0f ? 1.0f : *scale;
    WN_CHECK(*scale >= 0.1f && *scale <= 1.0f, "%s (%g) must be from 0.1 to 1", name,
             (double)*scale);
    return WN_OK;
}

static wn_result read_governor_desc(const wn_governor_desc *desc, wn_governor_desc *checked) {
    WN_CHECK_GIVEN(desc);
    WN_TRY(WN_READ_DESC(desc, checked));
    WN_CHECK(checked->allocator.resize || !checked->allocator.user,
             "desc->allocator has a user pointer but no resize function");
    if (checked->min_triangles == 0) {
        checked->min_triangles = DEFAULT_MIN_TRIANGLES;
    }
    if (checked->max_lod_scale == 0.0f) {
        checked->max_lod_scale = 1.0f;
    }
    if (checked->min_lod_scale == 0.0f) {
        checked->min_lod_scale = checked->max_lod_scale / 4.0f;
    }
    WN_TRY(check_positive("desc->budget_ms", checked->budget_ms));
    WN_TRY(check_positive("desc->max_lod_scale", checked->max_lod_scale));
    WN_TRY(check_positive("desc->min_lod_scale", checked->min_lod_scale));
    WN_CHECK(checked->min_lod_scale <= checked->max_lod_scale,
             "desc->min_lod_scale (%g) is above max_lod_scale (%g)", (double)checked->min_lod_scale,
             (double)checked->max_lod_scale);
    WN_TRY(read_least_scale("desc->min_render_scale", &checked->min_render_scale));
    WN_TRY(read_least_scale("desc->min_shadow_scale", &checked->min_shadow_scale));
    return check_time("desc->max_slice_ms", checked->max_slice_ms);
}

static wn_result create_governor(const wn_governor_desc *desc, wn_governor **governor) {
    WN_CHECK_GIVEN(governor);
    wn_governor_desc checked;
    WN_TRY(read_governor_desc(desc, &checked));

    wn_heap heap = {.allocator = checked.allocator};
    wn_governor *created = wn_allocate(&heap, sizeof *created);
    if (!created) {
        return WN_ERROR_MEMORY;
    }
    created->heap = heap;
    created->desc = checked;
    created->levers = wn_levers_from(&checked);
    created->noise = 0.1; /* until it has measured its own */
    *governor = created;
    return WN_OK;
}

wn_result wn_governor_create(const wn_governor_desc *desc, wn_governor **governor) {
    return WN_NAMED(create_governor(desc, governor));
}

void wn_governor_destroy(wn_governor *governor) {
    if (governor) {
        wn_free(&governor->heap, governor, sizeof *governor);
    }
}

wn_result wn_governor_set_budget(wn_governor *governor, float budget_ms) {
    WN_REQUIRE(governor);
    WN_TRY(WN_NAMED(check_positive("budget_ms", budget_ms)));
    governor->desc.budget_ms = budget_ms;
    governor->reversals = 0;
    return WN_OK;
}
