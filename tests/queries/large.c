#include "queries/icon_checks.h"
#include "queries/proximity_checks.h"

#include <stdlib.h>

static void eight_million_units_fit_the_least_limits(void **state) {
    (void)state;
    const strict_limits least = strict_least_limits();
    fixture_push(&(fixture_desc){.limits = &least});
    scan_case given = random_scan(2, 8388600, 500, 100, 2);
    given.sensors[0][3] = 12;
    given.sensors[1][3] = 1000; /* it finds them all */
    assert_true(check_scan(given) > given.unit_count);
    free_scan(given);
}

static void hundred_thousand_icons_match_the_reference(void **state) {
    (void)state;
    enum { COUNT = 100000 };
    icon_input *icons = random_icons(COUNT, 1000);
    assert_true(check_icons((icon_case){icons, .desc = {.count = COUNT, .capacity = COUNT}}) > 500);
    free(icons);
}

/* With so many shown, more workgroups sift each step. */
static void large_icons_clear_every_one_of_135000_small(void **state) {
    (void)state;
    check_large_icons_over_small(100, 33 * 4096);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_million_units_fit_the_least_limits),
        cmocka_unit_test(hundred_thousand_icons_match_the_reference),
        cmocka_unit_test(large_icons_clear_every_one_of_135000_small),
    };
    return cmocka_run_group_tests(tests, fixture_open, fixture_close);
}
