#include "queries/proximity_checks.h"
#include "queries/suites.h"

#include <math.h>
#include <string.h>

static uint32_t check_and_free(scan_case given) {
    const uint32_t hits = check_scan(given);
    free_scan(given);
    return hits;
}

static void sensors_find_exactly_the_units_in_range(void **state) {
    (void)state;
    assert_true(check_and_free(random_scan(1000, 3001, 200, 0, 5)) > 5000);
    assert_true(check_and_free(random_scan(512, 2000, 60, 60, 6.5f)) > 3000);
    assert_true(check_and_free(random_scan(301, 2000, 50, 4, 10)) > 50000);
    assert_true(check_and_free(random_scan(300, 2000, 60, 4, 7)) > 20000);
    assert_true(check_and_free(random_scan(500, 500, 4, 1, 0)) > 50);
    assert_true(check_and_free(random_scan(2000, 20, 100, 100, 23)) > 500);
}

static void no_sensors_or_no_units_find_nothing(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 4; i++) {
        assert_int_equal(check_and_free(random_scan(i % 2, i / 2, 0, 0, 1)), i == 3);
    }
}

static void ranges_may_differ_by_any_factor(void **state) {
    (void)state;
    scan_case given = random_scan(2500, 1500, 400, 30, 2);
    for (uint32_t i = 0; i < 24; i++) {
        given.sensors[100 * i][3] = i < 20 ? ldexpf(1.5f, (int)i / 2) : 3e38f;
    }
    for (given.flags = 0; given.flags < 4; given.flags += WN_PROXIMITY_IGNORE_Y) {
        assert_true(check_scan(given) > 6000);
    }
    free_scan(given);
}

static void many_units_in_one_cell_are_all_found(void **state) {
    (void)state;
    scan_case given = random_scan(41, 12000, 300, 0, 3);
    for (uint32_t i = 0; i < given.unit_count; i += 3) {
        memcpy(given.units[i], (float[]){7, 0, 7.25f + (float)(i % 2)}, sizeof given.units[i]);
    }
    for (uint32_t i = 0; i < 20; i++) {
        memcpy(given.sensors[i], (float[]){7, 0, 4 + (float)i / 2}, sizeof given.units[i]);
    }
    given.flags = WN_PROXIMITY_SKIP_SELF;
    assert_true(check_and_free(given) > 40000);

    /* More than a thread may loop over on some drivers, and more than one window of indices. */
    assert_int_equal(check_and_free(random_scan(2, 140000, 0, 0, 1)), 280000);
}

static void masks_and_flags_choose_what_counts(void **state) {
    (void)state;
    enum { COUNT = 600 };
    uint32_t masks[COUNT + 1];
    for (uint32_t i = 0; i <= COUNT; i++) {
        masks[i] = i % 5 << 29;
    }
    scan_case given = random_scan(COUNT, COUNT, 60, 20, 6);
    for (uint32_t i = 0; i < COUNT; i++) {
        memcpy(given.sensors[i], given.units[i], sizeof given.units[i]);
    }
    given.sensors[1][3] = 1000;
    for (given.flags = 0; given.flags < 4; given.flags++) {
        given.sensor_masks = given.flags == 1 ? NULL : masks;
        given.unit_masks = given.flags == 2 ? NULL : masks + 1;
        assert_true(check_scan(given) > 500);
    }
    free_scan(given);
}

static void hits_are_cut_off_and_starts_are_not(void **state) {
    (void)state;
    scan_case given = random_scan(100, 1000, 40, 0, 4);
    const uint32_t capacities[] = {0, 1, 777, 1500, 100000};
    for (size_t i = 0; i < 5; i++) {
        given.capacity = &capacities[i];
        assert_true(check_scan(given) > 1500);
    }
    free_scan(given);
}

static void each_result_is_optional(void **state) {
    (void)state;
    scan_case given = random_scan(100, 1000, 40, 0, 4);
    given.sensors[0][3] = 500;
    for (int i = 1; i < 4; i++) {
        given.no_nearest = i & 1;
        given.no_hits = i & 2;
        assert_true(check_scan(given) > 0);
    }
    free_scan(given);
}

static void far_places_and_tiny_ranges_are_exact(void **state) {
    (void)state;
    scan_case given = random_scan(300, 1000, 60, 0, 4);
    for (uint32_t i = 0; i < given.unit_count; i++) {
        given.units[i][0] += i % 2 ? 1e6f : -1e6f;
        given.sensors[i % 300][0] += i < 300 ? (i % 2 ? 1e6f : -1e6f) : 0;
    }
    assert_true(check_and_free(given) > 1000);

    float sensors[][4] = {{0, 0, 0, 0}, {0, 0, 0, 2e-30f}, {3e38f, 0, 0, 1}, {-1e30f, 0, 0, 5e29f}};
    float units[][3] = {
        {0, 0, 0}, {1e-30f, 0, 0}, {0, 0, 3e-30f}, {3e38f, 0, 1}, {-1.25e30f, 0, 0}};
    assert_int_equal(check_scan((scan_case){sensors, units, .sensor_count = 4, .unit_count = 5}),
                     5);
}

static void entries_that_are_not_finite_are_absent(void **state) {
    (void)state;
    const float unfit[] = {NAN, INFINITY, -INFINITY};
    scan_case given = random_scan(100, 200, 10, 2, 4);
    for (uint32_t i = 0; i < 12; i++) {
        given.sensors[i][i % 4] = unfit[i / 4];
        given.units[i][i % 3] = unfit[i / 4];
    }
    given.sensors[50][3] = -1;
    given.sensors[51][3] = 1000;
    for (given.flags = 0; given.flags < 4; given.flags += WN_PROXIMITY_IGNORE_Y) {
        assert_true(check_scan(given) > 1000);
    }
    free_scan(given);
}

static void any_bits_are_safe_as_sensors_and_units(void **state) {
    (void)state;
    uint64_t seed = 3;
    scan_case given = random_scan(200, 500, 0, 0, 0);
    for (uint32_t i = 0; i < given.unit_count; i++) {
        uint32_t words[7];
        for (size_t j = 0; j < 7; j++) {
            words[j] = next_random(&seed);
        }
        memcpy(given.sensors[i % 200], words, sizeof given.sensors[0]);
        memcpy(given.units[i], words + 4, sizeof given.units[0]);
    }
    given.no_nearest = true; /* such distances differ by less than a float can tell */
    assert_true(check_and_free(given) > 1000);
}

static void bad_scan_is_refused_and_writes_nothing(void **state) {
    (void)state;
    wn_context *context = fixture_context();
    const GLuint points = buffer_create((float[]){0, 0, 0, 1}, 16), hits = buffer_create(NULL, 4);
    const guarded nearest = guarded_create(NULL, 1, 0, 0), starts = guarded_create(NULL, 1, 0, 0);
    const wn_proximity_desc good = {sizeof good,
                                    {points, 0, 0},
                                    {points, 0, 0},
                                    .nearest = nearest.buffer,
                                    .starts = starts.buffer,
                                    .hits = {hits, 0, 0},
                                    .sensor_count = 1,
                                    .unit_count = 1,
                                    .capacity = 1};

    assert_fails(wn_proximity_scan(NULL, &good), WN_ERROR_ARGUMENT, "context");
    assert_fails(wn_proximity_scan(context, NULL), WN_ERROR_ARGUMENT, "desc");
#define REFUSED(change, words)                                                                     \
    ASSERT_REFUSED(wn_proximity_desc, good, change, wn_proximity_scan(context, &bad), words)
    REFUSED(bad.struct_size = 0, "struct_size");
    REFUSED(bad.flags = 4, "desc->flags");
    REFUSED(bad.sensors.name = 0, "desc->sensors");
    REFUSED(bad.sensor_count = UINT32_MAX, "desc->sensors is too short");
    REFUSED(bad.units.name = 0, "desc->units");
    REFUSED(bad.units.stride = 8, "desc->units.stride");
    REFUSED(bad.unit_count = 2, "desc->units is too short");
    REFUSED(bad.sensor_masks.name = 987654, "desc->sensor_masks.name");
    REFUSED((bad.unit_masks.name = points, bad.unit_masks.offset = 16), "desc->unit_masks is too");
    REFUSED(bad.nearest = bad.units, "desc->nearest overlaps desc->sensors");
    REFUSED(bad.starts.name = 0, "desc->starts");
    REFUSED(bad.starts = bad.hits, "desc->starts is too short");
    REFUSED(bad.hits.name = 0, "desc->hits");
    REFUSED(bad.capacity = 2, "desc->hits is too short");
    guarded_finish(nearest, NULL);
    guarded_finish(starts, NULL);
    buffer_destroy(points);
    buffer_destroy(hits);
}

int run_proximity_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sensors_find_exactly_the_units_in_range),
        cmocka_unit_test(no_sensors_or_no_units_find_nothing),
        cmocka_unit_test(ranges_may_differ_by_any_factor),
        cmocka_unit_test(many_units_in_one_cell_are_all_found),
        cmocka_unit_test(masks_and_flags_choose_what_counts),
        cmocka_unit_test(hits_are_cut_off_and_starts_are_not),
        cmocka_unit_test(each_result_is_optional),
        cmocka_unit_test(far_places_and_tiny_ranges_are_exact),
        cmocka_unit_test(entries_that_are_not_finite_are_absent),
        cmocka_unit_test(any_bits_are_safe_as_sensors_and_units),
        cmocka_unit_test(bad_scan_is_refused_and_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
