/* What the queries ask of the driver: launches, barriers and compilations. */
#include "queries/icon_checks.h"
#include "queries/proximity_checks.h"
#include "queries/suites.h"
#include "queries/voice_checks.h"

#include <stdlib.h>

/* A barrier comes before each launch, and one after the last. A fill or a copy would add more. */
static void assert_launched(uint64_t launches) {
    const strict_counts counts = strict_take_counts(fixture_strict());
    assert_int_equal(counts.dispatches, launches);
    assert_int_equal(counts.barriers, launches + 1);
}

/* The second time, when the working memory is there. */
static void check_icons_twice(uint32_t count) {
    icon_input *icons = random_icons(count, 100);
    const icon_case given = {icons, .desc = {.count = count, .capacity = count}};
    check_icons(given);
    strict_take_counts(fixture_strict());
    check_icons(given);
    free(icons);
}

static void listen_takes_two_launches(void **state) {
    (void)state;
    enum { COUNT = 100000 };
    sound *sounds = zeroed(COUNT, sizeof *sounds);
    wn_voices *voices = voices_of(64);
    const wn_listen_desc desc = {.count = COUNT, .hysteresis = 0.5f};
    queue_listen(voices, desc, sounds, NULL);
    strict_take_counts(fixture_strict());
    queue_listen(voices, desc, sounds, NULL);
    assert_launched(2);
    wn_voices_destroy(voices);
    free(sounds);
}

static void up_to_1024_icons_take_one_launch(void **state) {
    (void)state;
    check_icons_twice(1024);
    assert_launched(1);
}

static void scan_for_the_nearest_takes_seven_launches(void **state) {
    (void)state;
    scan_case given = random_scan(500, 5000, 100, 0, 2);
    given.no_hits = true;
    check_scan(given);
    strict_take_counts(fixture_strict());
    check_scan(given);
    assert_launched(7);
    free_scan(given);
}

static void voices_compile_when_they_are_made(void **state) {
    (void)state;
    fixture_push(NULL);
    const uint32_t slot_counts[] = {256, 257, WN_MAX_VOICES};
    enum { COUNT = 1200000 }; /* too many for one workgroup to select among quickly */
    sound *sounds = zeroed(COUNT, sizeof *sounds);
    sounds[COUNT - 1].power = 3;
    static wn_voice slots[WN_MAX_VOICES];
    for (size_t i = 0; i < 3; i++) {
        wn_voices *voices = voices_of(slot_counts[i]);
        const uint64_t compiled = programs_compiled();
        hear(voices, (wn_listen_desc){.count = 10}, sounds, NULL, slots);
        hear(voices, (wn_listen_desc){.count = COUNT}, sounds, NULL, slots);
        assert_plays(slots[0], COUNT - 1, 3, true);
        assert_int_equal(programs_compiled(), compiled);
        wn_voices_destroy(voices);
    }
    free(sounds);
}

static void icons_compile_ahead(void **state) {
    (void)state;
    assert_fails(wn_icons_compile(NULL), WN_ERROR_ARGUMENT, "context");
    fixture_push(NULL);
    assert_ok(wn_icons_compile(fixture_context()));
    const uint64_t compiled = programs_compiled();
    check_icons_twice(10);
    check_icons_twice(1025);
    check_icons_twice(5000);
    assert_int_equal(programs_compiled(), compiled);
}

static void scan_compiles_ahead(void **state) {
    (void)state;
    assert_fails(wn_proximity_compile(NULL), WN_ERROR_ARGUMENT, "context");
    fixture_push(NULL);
    assert_ok(wn_proximity_compile(fixture_context()));
    const uint64_t compiled = programs_compiled();
    const scan_case given = random_scan(500, 5000, 100, 0, 2);
    assert_true(check_scan(given) > 0);
    free_scan(given);
    assert_int_equal(programs_compiled(), compiled);
}

int run_cost_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(listen_takes_two_launches),
        cmocka_unit_test(up_to_1024_icons_take_one_launch),
        cmocka_unit_test(scan_for_the_nearest_takes_seven_launches),
        cmocka_unit_test(voices_compile_when_they_are_made),
        cmocka_unit_test(icons_compile_ahead),
        cmocka_unit_test(scan_compiles_ahead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
