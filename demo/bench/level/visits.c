#include "level/visits.h"

#include <math.h>
#include <stdlib.h>

#include "report/json.h"

typedef struct round_of_visits {
    bench_levers *levers;
    const bench_visit *visits;
    uint32_t repeats;
} round_of_visits;

/* The one frame of warm-up is the first visit's. */
static const bench_visit *visit_of(const round_of_visits *r, uint32_t number) {
    return &r->visits[number == 0 ? 0 : (number - 1) / r->repeats];
}

static bool before_visit(void *user, uint32_t number) {
    const round_of_visits *r = user;
    const bench_visit *next = visit_of(r, number);
    return (number > 0 && (number - 1) % r->repeats > 0) ||
           (levers_pull(r->levers, next->set) && pilot_settle(r->levers->pilot, next->frame));
}

static bool play_visit(void *user, uint32_t number) {
    const round_of_visits *r = user;
    return pilot_play(r->levers->pilot, visit_of(r, number)->frame);
}

double *visits_time(bench_levers *levers, const bench_visit *visits, uint32_t count,
                    uint32_t repeats) {
    bench *b = levers->pilot->b;
    round_of_visits r = {levers, visits, repeats};
    const bench_rival rival = {.name = "changes",
                               .before = before_visit,
                               .frame = play_visit,
                               .user = &r,
                               .context = levers->pilot->app->context};
    const bench_race_desc desc = {.rivals = &rival,
                                  .rival_count = 1,
                                  .warm_up = 1,
                                  .frames = repeats * count,
                                  .profiled = true};
    double *ms = bench_alloc(b, desc.frames, sizeof *ms);
    if (!ms || !bench_time(b, &desc, ms))
        return NULL;
    for (size_t i = 0; i < desc.frames; i++)
        ms[i / repeats] = i % repeats == 0 ? ms[i] : fmin(ms[i], ms[i / repeats]);
    return ms;
}

static int slowest_first(const void *a, const void *b) {
    const double left = **(const double *const *)a;
    const double right = **(const double *const *)b;
    return (left < right) - (left > right);
}

bool visits_find_slow_frames(bench_pilot *pilot) {
    size_t frames = 0;
    const double *ms = bench_judged_ms(pilot->b, &frames);
    const double budget_ms = bench_get_settings(pilot->b)->budget_ms;
    const double **over = bench_alloc(pilot->b, frames, sizeof *over);
    size_t over_count = 0;
    for (size_t i = 0; over && i < frames; i++) {
        if (ms[i] > budget_ms)
            over[over_count++] = &ms[i];
    }
    if (json_flag(json_member(bench_result(pilot->b), "budget"), "met") || over_count == 0 ||
        4 * over_count > 3 * frames || pilot->app->flight.seconds == 0)
        return over != NULL;

    qsort((void *)over, over_count, sizeof *over, slowest_first);
    bench_visit visits[PILOT_MOST_SLOW_FRAMES];
    const uint32_t count = (uint32_t)fmin((double)over_count, PILOT_MOST_SLOW_FRAMES);
    for (uint32_t i = 0; i < count; i++)
        visits[i] = (bench_visit){(uint32_t)(over[i * over_count / count] - ms), 0};
    bench_levers levers = levers_create(pilot, NULL);
    const double *again_ms = visits_time(&levers, visits, count, 2);
    for (uint32_t i = 0; again_ms && i < count; i++) {
        if (again_ms[i] > budget_ms)
            pilot->slow_frames[pilot->slow_count++] = visits[i].frame;
    }
    return again_ms != NULL;
}
