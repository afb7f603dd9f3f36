#include "level/savings.h"

#include <math.h>

/* ---- One change ----------------------------------------------------------------------------- */

static double unchanged_ms(const bench_trial *trial) {
    return (trial->before_ms + trial->after_ms) / 2;
}

static bool is_among_slowest(const bench_trial *trials, size_t count, size_t index) {
    size_t slower = 0;
    for (size_t i = 0; i < count; i++)
        slower += unchanged_ms(&trials[i]) > unchanged_ms(&trials[index]);
    return 3 * slower < count;
}

/* Savings differ from place to place, and that is no noise. The noise is what differs between the
 * two unchanged times at one place. */
bench_saving bench_estimate_saving(const bench_trial *trials, size_t count) {
    bench_saving saving = {0};
    double squares = 0;
    double slow_changed = 0;
    double slow_unchanged = 0;
    const double n = (double)count;
    for (size_t i = 0; i < count; i++) {
        const bench_trial *trial = &trials[i];
        saving.ms += trial->changed_ms / n;
        saving.saves_ms += (unchanged_ms(trial) - trial->changed_ms) / n;
        squares += pow(trial->before_ms - trial->after_ms, 2);
        if (is_among_slowest(trials, count, i)) {
            slow_changed += trial->changed_ms;
            slow_unchanged += unchanged_ms(trial);
        }
    }
    const double variance = squares / (2 * n);        /* of one time */
    const double students_t = 1.96 + 2.5 / (n - 0.9); /* near enough, from two places up */
    saving.noise_ms = students_t * sqrt(1.5 * variance / n);
    saving.factor = slow_unchanged > 0 ? slow_changed / slow_unchanged : 1;
    return saving;
}

/* ---- Sets of changes ------------------------------------------------------------------------
 *
 * Savings do not add up, so a forecast only chooses what to measure. A set is tried at the slowest
 * frames first, and on the whole path only if it fits there. */

enum { TRIES_OF_A_SIZE = 3, MOST_WHOLE_PATHS = 5 };
static const double WORTH_TRYING = 1.25; /* a forecast, as a share of the budget */

typedef struct hunt {
    const bench_remedy_search *search;
    bool tried[1u << BENCH_MAX_CHANGES];
    uint32_t whole_paths;
    bench_remedy *best;
} hunt;

static uint32_t size_of(uint32_t set) {
    uint32_t size = 0;
    for (; set; set &= set - 1)
        size++;
    return size;
}

static double forecast(const bench_remedy_search *search, uint32_t set) {
    double ms = search->p99_ms;
    for (uint32_t i = 0; i < BENCH_MAX_CHANGES; i++)
        ms *= set >> i & 1 ? search->factors[i] : 1;
    return ms;
}

static bool is_allowed(const bench_remedy_search *search, uint32_t set) {
    return set && !(set & ~search->useful) &&
           (!search->never_all || (set & search->never_all) != search->never_all);
}

/* Among sets that should fit, the one that costs the least to give up. */
static bool is_better(const bench_remedy_search *search, uint32_t set, uint32_t other) {
    const double ms = forecast(search, set);
    const double other_ms = forecast(search, other);
    const uint32_t losses = size_of(set & search->last_resort);
    const uint32_t other_losses = size_of(other & search->last_resort);
    return fmax(ms, other_ms) <= search->budget_ms && losses != other_losses ? losses < other_losses
                                                                             : ms < other_ms;
}

/* The best untried set of this size; 0 if there is none. */
static uint32_t next_set(const hunt *h, uint32_t size) {
    uint32_t best = 0;
    for (uint32_t set = 1; set <= h->search->useful; set++) {
        if (size_of(set) == size && is_allowed(h->search, set) && !h->tried[set] &&
            (!best || is_better(h->search, set, best)))
            best = set;
    }
    return best;
}

static bool try_whole_path(hunt *h, uint32_t set) {
    double ms = 0;
    if (!h->search->measure(h->search->user, set, true, &ms))
        return false;
    h->whole_paths++;
    const bool fits = ms <= h->search->budget_ms;
    if (fits || (!h->best->fits && ms < h->best->p99_ms))
        *h->best = (bench_remedy){set, ms, fits, h->best->tried};
    return true;
}

static bool try_set(hunt *h, uint32_t set, bool is_largest) {
    double ms = 0;
    h->tried[set] = true;
    h->best->tried++;
    if (!is_largest && !h->search->measure(h->search->user, set, false, &ms))
        return false;
    return ms > h->search->budget_ms || try_whole_path(h, set);
}

bool bench_find_remedy(const bench_remedy_search *search, bench_remedy *remedy) {
    *remedy = (bench_remedy){.p99_ms = search->p99_ms};
    hunt h = {.search = search, .best = remedy};
    /* The miss may have been a hitch. */
    if (!try_set(&h, 0, false))
        return false;
    if (remedy->fits)
        return true;

    uint32_t largest = 0;
    for (uint32_t size = size_of(search->useful); size > 0 && !largest; size--)
        largest = next_set(&h, size);
    if (largest && !try_set(&h, largest, true))
        return false;

    /* Where even that is far off, so is every smaller set. */
    if (remedy->p99_ms > WORTH_TRYING * search->budget_ms)
        return true;
    for (uint32_t size = 1; size < size_of(largest); size++) {
        for (uint32_t i = 0; i < TRIES_OF_A_SIZE && h.whole_paths < MOST_WHOLE_PATHS; i++) {
            const uint32_t set = next_set(&h, size);
            /* The best of a size is tried whatever its forecast, since savings can compound. */
            if (!set || (i > 0 && forecast(search, set) > WORTH_TRYING * search->budget_ms))
                break;
            if (!try_set(&h, set, false))
                return false;
            if (remedy->fits && remedy->set == set)
                return true;
        }
    }
    return true;
}
