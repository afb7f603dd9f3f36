/* From measured times to advice: what a change saves, and which few changes fit a budget. It makes
 * no OpenGL call. */
#ifndef BENCH_SAVINGS_H
#define BENCH_SAVINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* At one place on the path: the time with the change, and without it before and after. */
typedef struct bench_trial {
    double before_ms, changed_ms, after_ms;
} bench_trial;

typedef struct bench_saving {
    double ms, saves_ms; /* means over the places */
    double noise_ms;     /* chance alone would pass it about one time in twenty */
    double factor;       /* by which it multiplies the time, at the slowest third of the places */
} bench_saving;

bench_saving bench_estimate_saving(const bench_trial *trials, size_t count);

enum { BENCH_MAX_CHANGES = 12 };

/* A set of changes has bit n for change n. */
typedef struct bench_remedy_search {
    double budget_ms, p99_ms;
    double factors[BENCH_MAX_CHANGES];
    uint32_t useful;      /* the changes that it may choose from */
    uint32_t last_resort; /* of two sets of a size, that with fewer of these is tried first */
    uint32_t never_all;   /* optional: no set may have all of these */
    /* Measures a set: on the whole path, or only at its slowest frames. False stops the search. */
    bool (*measure)(void *user, uint32_t set, bool whole_path, double *p99_ms);
    void *user;
} bench_remedy_search;

typedef struct bench_remedy {
    uint32_t set; /* the smallest that was seen to fit, even an empty one, or else the one that came
                     nearest */
    double p99_ms; /* on the whole path */
    bool fits;
    uint32_t tried;
} bench_remedy;

bool bench_find_remedy(const bench_remedy_search *search, bench_remedy *remedy);

#endif
