/* These share the ring, the scratch memory and the barriers with the views. */
#include "view/world.h"

#include "queries/icon_checks.h"
#include "queries/proximity_checks.h"
#include "queries/voice_checks.h"
#include "sort/checks.h"

#include <stdlib.h>

static void sort_keys(dice *d, uint32_t count) {
    const uint32_t gpu_count = roll(d, 2 * count);
    sort_case given = {.count = count, .gpu_count = one_in(d, 2) ? &gpu_count : NULL};
    given.key_type = (wn_key_type)roll(d, 3);
    given.key_bits = given.key_type == WN_KEY_UINT ? roll(d, 33) : 0;
    given.flags = roll(d, 2);
    given.zero_bits = one_in(d, 2) ? roll(d, UINT32_MAX) : 0;
    given.keys_only = one_in(d, 4);
    check_sort(fixture_context(), given, NULL);
}

static void select_scores(dice *d, uint32_t count) {
    float *scores = random_scores(count, 1U << roll(d, 20));
    const uint32_t k = roll(d, one_in(d, 2) ? 100 : 3000);
    check_select(fixture_context(), scores, count, k, roll(d, 3));
    free(scores);
}

static void choose_voices(dice *d, uint32_t count) {
    walk_through_sounds(count, 1 + roll(d, count < WN_MAX_VOICES ? count : WN_MAX_VOICES));
}

static void lay_out_icons(dice *d, uint32_t count) {
    icon_input *icons = random_icons(count, 1000000);
    icon_case given = {icons, .desc = {.count = count, .capacity = count}};
    given.desc.pixels = (float)between(d, 8, 40);
    check_icons(given);
    free(icons);
}

static void scan_for_units(dice *d, uint32_t count) {
    const uint32_t sensors = roll(d, 200), capacity = roll(d, 20000);
    const float width = (float)between(d, 10, 400), height = one_in(d, 2) ? width / 4 : 0;
    scan_case given = random_scan(sensors, count, width, height, (float)roll(d, 12));
    given.flags = roll(d, 4);
    given.capacity = &capacity;
    check_scan(given);
    free_scan(given);
}

static void govern(dice *d, uint32_t count) {
    const wn_governor_desc desc = {sizeof desc, .budget_ms = 6};
    wn_governor *governor = NULL;
    assert_ok(wn_governor_create(&desc, &governor));
    assert_ok(wn_governor_set_budget(governor, (float)between(d, 1, 30)));
    for (uint32_t frame = 0; frame < count / 16; frame++) {
        wn_governor_sample sample = {sizeof sample, .triangles = roll(d, 10000000)};
        sample.gpu_ms = (float)between(d, 0, 40);
        sample.age = roll(d, 5);
        wn_governor_settings settings = {.struct_size = sizeof settings};
        assert_ok(wn_governor_update(governor, one_in(d, 8) ? NULL : &sample, &settings));
        assert_true(settings.lod_scale > 0.2499F && settings.lod_scale <= 1);
        assert_true(settings.max_triangles == 0 || settings.max_triangles >= 10000);
    }
    wn_governor_destroy(governor);
}

void run_other_job(dice *d) {
    static void (*const jobs[])(dice *, uint32_t) = {sort_keys,     select_scores,  choose_voices,
                                                     lay_out_icons, scan_for_units, govern};
    const uint32_t count = 1 + roll(d, 6000);
    jobs[roll(d, sizeof jobs / sizeof *jobs)](d, count);
}
