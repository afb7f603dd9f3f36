/* At each of a few places, every change takes its turn between two unchanged frames. A drift in the
 * machine's speed then falls on all alike, and shows in the noise. */
#include "level/trials.h"

#include <math.h>

#include "harness/statistics.h"
#include "level/savings.h"
#include "level/visits.h"
#include "report/json.h"

enum { FEWEST_PLACES = 3, MOST_PLACES = 60, SLOWEST_FRAMES = 3 };
static const double AIM_MS = 30e3; /* for all single changes together */

typedef struct trials {
    bench_levers levers;
    const double *path_ms; /* the race's */
    double *scratch_ms;    /* as long */
    uint32_t repeats;      /* of a visit */
    uint32_t measured;     /* the levers that apply to this level */
    bench_saving savings[LEVER_COUNT];
} trials;

/* ---- One change at a time ------------------------------------------------------------------- */

/* Returns the number of places. Two repeats and the settling cost about three frames. */
static uint32_t plan_visits(trials *t, uint32_t visits_a_place) {
    const bench_pilot *pilot = t->levers.pilot;
    const bench_summary time = bench_summarize(t->path_ms, pilot->frames, t->scratch_ms);
    const double frame_ms = pilot->slow_count > 0 ? time.p99 : time.median;
    const double affordable = AIM_MS / (frame_ms * 3 * visits_a_place);
    t->repeats = affordable >= FEWEST_PLACES ? 2 : 1;
    return (uint32_t)fmax(fmin(fmin(affordable, MOST_PLACES), pilot->frames), FEWEST_PLACES);
}

/* The verdict turns on the slowest frames, so a miss always has the worst among its places. */
static uint32_t frame_of_place(const trials *t, uint32_t place, uint32_t places) {
    const bench_pilot *pilot = t->levers.pilot;
    const uint32_t worst = pilot_worst_frame(pilot);
    const bool missed = t->path_ms[worst] > bench_get_settings(pilot->b)->budget_ms;
    if (missed && pilot->slow_count == 0 && (uint64_t)worst * places / pilot->frames == place)
        return worst;
    return pilot_sample(pilot, place, places);
}

static bool measure_savings(trials *t) {
    const bench_pilot *pilot = t->levers.pilot;
    lever each[LEVER_COUNT];
    uint32_t count = 0;
    for (lever which = 0; which < LEVER_COUNT; which++) {
        if (t->measured >> which & 1)
            each[count++] = which;
    }
    const uint32_t stride = count + 2;
    const uint32_t places = plan_visits(t, stride);
    bench_visit *visits = bench_alloc(pilot->b, (size_t)places * stride, sizeof *visits);
    for (uint32_t i = 0; visits && i < places * stride; i++) {
        const uint32_t place = i / stride;
        const uint32_t turn = i % stride;
        visits[i].frame = turn > 0 ? visits[i - 1].frame : frame_of_place(t, place, places);
        visits[i].set = turn > 0 && turn <= count ? 1u << each[(turn + place) % count] : 0;
    }
    const double *ms = visits ? visits_time(&t->levers, visits, places * stride, t->repeats) : NULL;
    if (!ms)
        return false;

    for (uint32_t k = 0; k < count; k++) {
        bench_trial found[MOST_PLACES];
        for (uint32_t i = 0; i < places * stride; i++) {
            const size_t first = i - i % stride;
            if (visits[i].set == 1u << each[k])
                found[i / stride] = (bench_trial){ms[first], ms[i], ms[first + stride - 1]};
        }
        t->savings[each[k]] = bench_estimate_saving(found, places);
    }
    cJSON *level = json_member(bench_result(pilot->b), "level");
    const bench_saving *any = &t->savings[LEVER_RESOLUTION];
    json_set_number(level, "places", places);
    json_set_number(level, "unchanged_ms", any->ms + any->saves_ms);
    return true;
}

/* Those that do not apply come last. */
static double rank_of(const trials *t, lever which) {
    return t->measured >> which & 1 ? t->savings[which].saves_ms : -(double)INFINITY;
}

static lever take_largest(const trials *t, uint32_t *left) {
    lever best = LEVER_COUNT;
    for (lever which = 0; which < LEVER_COUNT; which++) {
        if ((*left >> which & 1) && (best == LEVER_COUNT || rank_of(t, which) > rank_of(t, best)))
            best = which;
    }
    *left &= ~(1u << best);
    return best;
}

static void state_changes(const trials *t) {
    for (uint32_t left = (1u << LEVER_COUNT) - 1; left;) {
        const lever which = take_largest(t, &left);
        bench_text text = {0};
        const char *skipped = lever_describe(&t->levers, which, &text);
        /* A level of one model needs no word on its second and third. */
        if (!skipped || which < LEVER_HIDE) {
            cJSON *entry =
                json_append(bench_result(t->levers.pilot->b), "changes", lever_name(which));
            cJSON_AddStringToObject(entry, "text", text.bytes);
            if (skipped) {
                cJSON_AddStringToObject(entry, "skipped", skipped);
            } else {
                json_set_number(entry, "saves_ms", t->savings[which].saves_ms);
                json_set_number(entry, "noise_ms", t->savings[which].noise_ms);
                json_set_number(entry, "ms", t->savings[which].ms);
            }
        }
        text_free(&text);
    }
}

/* ---- Several together ----------------------------------------------------------------------- */

/* The slowest frames that the verdict does not pass over, each from its own part of the path. */
static uint32_t visit_slowest(const trials *t, uint32_t set, bench_visit *visits) {
    const uint32_t frames = t->levers.pilot->frames;
    const double p99_ms = bench_summarize(t->path_ms, frames, t->scratch_ms).p99;
    const uint32_t count = frames < SLOWEST_FRAMES ? frames : SLOWEST_FRAMES;
    for (uint32_t part = 0; part < count; part++) {
        visits[part] = (bench_visit){part * frames / count, set};
        for (uint32_t i = visits[part].frame; i < (part + 1) * frames / count; i++) {
            const double held_ms = t->path_ms[visits[part].frame];
            if (t->path_ms[i] <= p99_ms && (t->path_ms[i] > held_ms || held_ms > p99_ms))
                visits[part].frame = i;
        }
    }
    return count;
}

static bool measure_set(void *user, uint32_t set, bool whole_path, double *p99_ms) {
    trials *t = user;
    const bench_pilot *pilot = t->levers.pilot;
    if (whole_path) {
        if (!levers_pull(&t->levers, set) || !pilot_time(pilot, t->scratch_ms))
            return false;
        *p99_ms = bench_summarize(t->scratch_ms, pilot->frames, t->scratch_ms).p99;
        return true;
    }
    bench_visit visits[SLOWEST_FRAMES];
    const uint32_t count = visit_slowest(t, set, visits);
    double *ms = visits_time(&t->levers, visits, count, t->repeats);
    *p99_ms = ms ? bench_summarize(ms, count, ms).worst : 0;
    return ms != NULL;
}

static bool state_remedy(trials *t, double p99_ms) {
    bench *b = t->levers.pilot->b;
    const uint32_t models = t->levers.census->count;
    bench_remedy_search search = {
        .budget_ms = bench_get_settings(b)->budget_ms,
        .p99_ms = p99_ms,
        .last_resort = (1u << LEVER_COUNT) - (1u << LEVER_HIDE),
        /* An empty level fits any budget. */
        .never_all = models <= LEVER_COUNT - LEVER_HIDE ? ((1u << models) - 1) << LEVER_HIDE : 0,
        .measure = measure_set,
        .user = t};
    for (lever which = 0; which < LEVER_COUNT; which++) {
        const bench_saving *saving = &t->savings[which];
        search.factors[which] = saving->factor;
        /* Nobody should give up occlusion for a saving that may be chance. */
        if (saving->factor < 1 &&
            saving->saves_ms > (which == LEVER_OCCLUSION ? saving->noise_ms : 0))
            search.useful |= 1u << which;
    }
    bench_remedy remedy;
    if (!bench_find_remedy(&search, &remedy))
        return false;
    cJSON *entry = cJSON_AddObjectToObject(bench_result(b), "remedy");
    cJSON_AddBoolToObject(entry, "fits", remedy.fits);
    cJSON *names = cJSON_AddArrayToObject(entry, "changes");
    for (lever which = 0; names && which < LEVER_COUNT; which++) {
        if (remedy.set >> which & 1)
            cJSON_AddItemToArray(names, cJSON_CreateString(lever_name(which)));
    }
    json_set_number(entry, "p99_ms", remedy.p99_ms);
    json_set_number(entry, "budget_ms", search.budget_ms);
    json_set_number(entry, "tried", remedy.tried);
    return true;
}

bool trials_run(const bench_pilot *pilot, const bench_census *census) {
    size_t frames = 0;
    trials t = {.levers = levers_create(pilot, census),
                .path_ms = bench_judged_ms(pilot->b, &frames),
                .scratch_ms = bench_alloc(pilot->b, pilot->frames, sizeof(double))};
    for (lever which = 0; which < LEVER_COUNT; which++) {
        bench_text text = {0};
        t.measured |= lever_describe(&t.levers, which, &text) ? 0 : 1u << which;
        text_free(&text);
    }
    if (!t.scratch_ms || !measure_savings(&t))
        return false;
    state_changes(&t);
    const cJSON *budget = json_member(bench_result(pilot->b), "budget");
    return (json_flag(budget, "met") || state_remedy(&t, json_number(budget, "p99_ms"))) &&
           levers_pull(&t.levers, 0);
}
