/* The changes that could save time, each a step that an artist might take. */
#ifndef BENCH_LEVERS_H
#define BENCH_LEVERS_H

#include "level/census.h"
#include "report/text.h"

typedef enum lever {
    LEVER_SHADOW_REACH,
    LEVER_CASCADES,
    LEVER_RESOLUTION,
    LEVER_SAMPLES,
    LEVER_DETAIL,
    LEVER_OCCLUSION,
    LEVER_HIDE, /* the costliest model, and after it the next two */
    LEVER_COUNT = LEVER_HIDE + 3
} lever;

/* A set of levers has bit n for lever n. */
typedef struct bench_levers {
    const bench_pilot *pilot;
    const bench_census *census;
    uint32_t pulled;
    /* As the level has them. */
    uint32_t cascades;
    int samples;
    float lod_scale;
} bench_levers;

bench_levers levers_create(const bench_pilot *pilot, const bench_census *census);
/* Pulls these, and puts the others back. */
bool levers_pull(bench_levers *levers, uint32_t set);

const char *lever_name(lever which);
/* Words the change. Returns NULL, or why it does not apply to this level. */
const char *lever_describe(const bench_levers *levers, lever which, bench_text *text);

#endif
