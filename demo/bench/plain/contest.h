/* Winnow and its baselines on one plain, with the check that they list the same objects. */
#ifndef BENCH_CONTEST_H
#define BENCH_CONTEST_H

#include "plain/cullers.h"

enum { CONTEST_RIVALS = 4 };

typedef struct contest_desc {
    plain_desc plain;
    void (*look)(float side, uint32_t frame, viewpoint *camera); /* default viewpoint_on_ground */
    bool cascades;                                               /* it has four shadow views too */
    float side; /* the camera flies as over a plain this wide; default: this plain's */
    uint32_t baselines_every; /* n-th frame, where they are slow; default 1 */
} contest_desc;

typedef struct contest {
    bench *b;
    contest_desc desc;
    plain *world;
    winnow_culler *winnow;
    cull_twice *classic, *tuned;
    cpu_culler *cpu;
    bench_rival rivals[CONTEST_RIVALS]; /* "winnow", "cull-twice", "cull-twice-tuned", "cpu" */

    listing listings[2];
    uint64_t differences; /* in all checks so far */
    uint32_t listed;      /* by Winnow, in all views, at the latest check */
} contest;

bool contest_create(bench *b, const contest_desc *desc, contest *c);
/* Moves the cameras, and changes the plain. A bench_step. */
bool contest_advance(void *user, uint32_t frame);
/* Compares the lists as they stand. */
bool contest_check(contest *c);

/* Races them, and any `extra` rival, then reports whether they agreed. `race` gives the
 * numbers of frames. */
bool contest_run(contest *c, bench_race_desc race, const bench_rival *extra);

#endif
