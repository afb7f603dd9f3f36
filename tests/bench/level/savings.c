/* Savings and remedies, from times that are made up and so known. */
#include "bench/level/suites.h"

#include <math.h>

#include "level/savings.h"
#include "support/gaussian.h"

static void saving_that_differs_along_the_path_is_no_noise(void **state) {
    (void)state;
    const bench_trial trials[] = {{4, 4, 4}, {10, 4, 10}, {1, 1, 1}};
    const bench_saving saving = bench_estimate_saving(trials, 3);
    assert_true(fabs(saving.saves_ms - 2) < 1e-12 && fabs(saving.ms - 3) < 1e-12);
    assert_true(saving.noise_ms == 0 && saving.factor == 0.4);
}

static double jittered(demo_random *random, double ms) {
    return ms + 0.3 * gaussian(random);
}

static void chance_passes_the_noise_one_time_in_twenty(void **state) {
    (void)state;
    demo_random random = {1};
    for (size_t places = 3; places <= 48; places *= 2) {
        int passed = 0;
        for (int run = 0; run < 2000; run++) {
            bench_trial trials[48];
            for (size_t i = 0; i < places; i++) {
                double ms = 5 + (double)i;
                trials[i].before_ms = jittered(&random, ms);
                trials[i].changed_ms = jittered(&random, ms - 1);
                trials[i].after_ms = jittered(&random, ms);
            }
            const bench_saving saving = bench_estimate_saving(trials, places);
            passed += fabs(saving.saves_ms - 1) > saving.noise_ms;
        }
        assert_in_range(passed, 70, 130);
    }
}

/* A frame of three stages. Each change multiplies one, so savings neither add up nor multiply. */
enum { CHANGES = 9 };
typedef struct machine {
    double stages[3], factors[CHANGES];
    uint32_t whole_paths, seen_to_fit;
    double budget_ms;
} machine;

static double frame_ms(const machine *m, uint32_t set) {
    double stages[3] = {m->stages[0], m->stages[1], m->stages[2]};
    for (int i = 0; i < CHANGES; i++)
        stages[i % 3] *= set >> i & 1 ? m->factors[i] : 1;
    return stages[0] + stages[1] + stages[2];
}

static int size_of(uint32_t set) {
    int size = 0;
    for (int i = 0; i < CHANGES; i++)
        size += (int)(set >> i & 1);
    return size;
}

/* The slowest frames understate the whole path, so a set can pass there and fail on it. */
static bool measure(void *user, uint32_t set, bool whole_path, double *ms) {
    machine *m = user;
    *ms = frame_ms(m, set) * (whole_path ? 1 : 0.97);
    m->whole_paths += whole_path;
    if (whole_path && *ms <= m->budget_ms &&
        (!m->seen_to_fit || size_of(set) < size_of(m->seen_to_fit)))
        m->seen_to_fit = set;
    return true;
}

static bench_remedy remedy_of(machine *m, uint32_t last_resort, uint32_t never_all) {
    bench_remedy_search search = {.budget_ms = m->budget_ms,
                                  .p99_ms = frame_ms(m, 0),
                                  .last_resort = last_resort,
                                  .never_all = never_all,
                                  .measure = measure,
                                  .user = m};
    for (int i = 0; i < CHANGES; i++) {
        search.factors[i] = frame_ms(m, 1u << i) / search.p99_ms;
        search.useful |= search.factors[i] < 1 ? 1u << i : 0;
    }
    bench_remedy remedy;
    assert_true(bench_find_remedy(&search, &remedy));
    return remedy;
}

static void remedy_was_seen_to_fit_and_is_nearly_always_the_smallest_there_is(void **state) {
    (void)state;
    demo_random random = {2};
    int fitting = 0;
    int smallest = 0;
    for (int run = 0; run < 400; run++) {
        machine m = {0};
        for (int i = 0; i < CHANGES; i++) {
            m.stages[i % 3] = demo_random_between(&random, 0.1f, 10);
            m.factors[i] = demo_random_between(&random, 0.3f, 1.1f);
        }
        m.budget_ms = frame_ms(&m, 0) * (double)demo_random_between(&random, 0.2f, 0.99f);
        int least = 0;
        for (uint32_t set = 1; set < 1u << CHANGES; set++) {
            if (frame_ms(&m, set) <= m.budget_ms && (!least || size_of(set) < least))
                least = size_of(set);
        }
        const bench_remedy remedy = remedy_of(&m, 0, 0);
        assert_int_equal(remedy.fits, least > 0);
        assert_true(remedy.p99_ms == frame_ms(&m, remedy.set) && m.whole_paths <= 5);
        assert_true(!remedy.fits || remedy.set == m.seen_to_fit);
        fitting += remedy.fits;
        smallest += remedy.fits && size_of(remedy.set) == least;
    }
    assert_in_range(fitting, 250, 390);
    assert_in_range(100 * smallest / fitting, 95, 100);
}

static void remedy_spares_the_models_if_it_can_and_never_hides_them_all(void **state) {
    (void)state;
    machine m = {{10, 0, 0}, {0.5, 1, 1, 0.1, 1, 1, 1, 1, 1}, .budget_ms = 6};
    assert_int_equal(remedy_of(&m, 8, 0).set, 1);
    m.budget_ms = 2;
    assert_int_equal(remedy_of(&m, 8, 0).set, 8);
    const bench_remedy remedy = remedy_of(&m, 8, 8);
    assert_true(!remedy.fits && remedy.set == 1 && remedy.p99_ms == 5);
}

static void miss_that_does_not_repeat_needs_no_change(void **state) {
    (void)state;
    machine m = {{5, 0, 0}, {0.5, 1, 1, 1, 1, 1, 1, 1, 1}, .budget_ms = 6};
    const bench_remedy_search search = {6, 20, {0.5}, 1, .measure = measure, .user = &m};
    bench_remedy remedy;
    assert_true(bench_find_remedy(&search, &remedy));
    assert_true(remedy.fits && remedy.set == 0 && remedy.p99_ms == 5);
}

int run_savings_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_that_differs_along_the_path_is_no_noise),
        cmocka_unit_test(chance_passes_the_noise_one_time_in_twenty),
        cmocka_unit_test(remedy_was_seen_to_fit_and_is_nearly_always_the_smallest_there_is),
        cmocka_unit_test(remedy_spares_the_models_if_it_can_and_never_hides_them_all),
        cmocka_unit_test(miss_that_does_not_repeat_needs_no_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
