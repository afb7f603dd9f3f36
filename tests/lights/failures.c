/* Bad arguments, and want of memory: each is named, and changes nothing. */
#include "lights/rig.h"
#include "support/refusals.h"

#include <math.h>

static void bad_source_is_named_and_its_batch_changes_nothing(void **state) {
    (void)state;
    rig with = rig_create(0);
    const wn_light_source good = point_light(0, 0, -5, 1), behind = point_light(0, 0, 50, 1);
    wn_light handles[2];
    assert_ok(wn_lights_add(with.set, 2, (wn_light_source[]){behind, behind}, handles));
    const struct {
        wn_light_source source;
        const char *words;
    } cases[] = {
        {{.position = {0, NAN, 0}}, "sources[1]: the position"},
        {{.position = {1e300, 0, 0}}, "sources[1]: the position"},
        {{.color = {0, -1, 0}}, "sources[1]: the color"},
        {{.range = INFINITY}, "sources[1]: the range"},
        {{.outer_cone = 0.5f}, "sources[1]: the direction"},
        {{.direction = {1}, .outer_cone = 30}, "in radians"},
        {{.direction = {1}, .inner_cone = 0.6f, .outer_cone = 0.5f}, "sources[1]: the cones"},
        {{.flags = 2}, "sources[1]: flags"},
        {{.reserved = {0, 1}}, "sources[1]: reserved"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const wn_light_source two[] = {good, cases[i].source};
        assert_fails(wn_lights_add(with.set, 2, two, NULL), WN_ERROR_ARGUMENT, cases[i].words);
        assert_fails(wn_lights_update(with.set, 2, handles, two), WN_ERROR_ARGUMENT,
                     cases[i].words);
        assert_fails(wn_lights_reserve(with.set, 1, &two[1], &(uint32_t){0}), WN_ERROR_ARGUMENT,
                     "source: ");
    }
    const wn_light_source rangeless = {.color = {0, 0, 1}};
    assert_fails(wn_lights_add(with.set, 1, &rangeless, NULL), WN_ERROR_ARGUMENT,
                 "sources[0]: the range must be above 0");
    assert_ok(wn_lights_reserve(with.set, 1, &rangeless, &(uint32_t){0}));
    assert_fails(wn_lights_move(with.set, 2, handles, (float[6]){0, 0, -5, NAN}, 0),
                 WN_ERROR_ARGUMENT, "positions[1]");
    const double positions[] = {0, 0, -5, 0, 0, NAN};
    assert_fails(wn_lights_move_double(with.set, 2, handles, positions, 0), WN_ERROR_ARGUMENT,
                 "positions[1]");
    assert_fails(wn_lights_move_double(with.set, 2, handles, positions, 12), WN_ERROR_ARGUMENT,
                 "stride");
    assert_fails(wn_lights_aim(with.set, 1, handles, (float[3]){0}, 0), WN_ERROR_ARGUMENT,
                 "directions[0]");
    assert_fails(wn_lights_set_colors(with.set, 1, handles, NULL, 0), WN_ERROR_ARGUMENT,
                 "colors is NULL");
    assert_int_equal(rig_prepare(&with, 0).in_view, 0);
    rig_destroy(&with);
}

static void bad_handle_is_named_and_its_batch_changes_nothing(void **state) {
    (void)state;
    rig with = rig_create(0);
    const wn_light_source good = point_light(0, 0, -5, 1);
    wn_light old, kept;
    uint32_t first;
    assert_ok(wn_lights_add(with.set, 1, &good, &old));
    assert_ok(wn_lights_add(with.set, 1, &good, &kept));
    assert_ok(wn_lights_remove(with.set, 1, &old));
    assert_ok(wn_lights_reserve(with.set, 1, &good, &first));
    assert_int_equal(first, old.index);
    assert_fails(wn_lights_remove(with.set, 2, (wn_light[]){kept, old}), WN_ERROR_STALE_HANDLE,
                 "lights[1] was removed");
    assert_fails(wn_lights_remove(with.set, 2, (wn_light[]){kept, {kept.index, 0}}),
                 WN_ERROR_STALE_HANDLE, "lights[1] was never added");
    assert_fails(wn_lights_remove(with.set, 2, (wn_light[]){kept, kept}), WN_ERROR_ARGUMENT,
                 "lights[1] comes twice");
    assert_fails(wn_lights_remove(with.set, 1, &(wn_light){first, 0}), WN_ERROR_ARGUMENT,
                 "lights[0] is reserved");
    assert_fails(wn_lights_release(with.set, kept.index), WN_ERROR_ARGUMENT, "no reservation");
    assert_fails(wn_lights_reserve(with.set, 999999, NULL, &first), WN_ERROR_LIMIT, "1000000");
    assert_fails(wn_lights_reserve(with.set, UINT32_MAX, NULL, &first), WN_ERROR_LIMIT, "1000000");
    assert_int_equal(rig_prepare(&with, 0).in_view, 2);
    assert_ok(wn_lights_remove(with.set, 1, &kept));
    rig_destroy(&with);
}

static void bad_prepare_or_buffer_is_named(void **state) {
    (void)state;
    rig with = rig_create(0);
    wn_light_stats stats = {.struct_size = sizeof stats};
    assert_int_equal(wn_light_bins_read_stats(with.bins, false, &stats), WN_NOT_READY);
    assert_fails(wn_light_bins_read_stats(with.bins, true, &stats), WN_ERROR_ARGUMENT, "prepared");
    assert_fails(wn_light_bins_bind(with.bins, 0), WN_ERROR_ARGUMENT, "not been prepared");
    const wn_camera camera = camera_desc(&with.camera);
    const wn_light_prepare_desc unknown = {sizeof unknown, 2};
    assert_fails(wn_light_bins_prepare(with.bins, NULL, &camera, NULL), WN_ERROR_ARGUMENT, "set");
    assert_fails(wn_light_bins_prepare(with.bins, with.set, NULL, NULL), WN_ERROR_ARGUMENT,
                 "camera");
    assert_fails(wn_light_bins_prepare(with.bins, with.set, &camera, &unknown), WN_ERROR_ARGUMENT,
                 "desc->flags");
    assert_int_equal(rig_prepare(&with, 0).prepare, 1);
    assert_fails(wn_light_bins_bind(with.bins, 7), WN_ERROR_ARGUMENT, "first_binding");

    const GLuint buffer = buffer_create(NULL, 12);
    const wn_gpu_lights_desc desc = {sizeof desc, .positions = {buffer}, .count = 1,
                                     .flags = WN_LIGHTS_SPLIT_POSITIONS};
    assert_fails(wn_lights_update_gpu(with.set, &desc), WN_ERROR_ARGUMENT,
                 "desc->positions is too short");
    buffer_destroy(buffer);
    rig_destroy(&with);
}

static wn_result grow_or_stay(void) {
    wn_lights *set = NULL;
    wn_light_bins *bins = NULL;
    wn_result result = wn_lights_create(fixture_context(), NULL, &set);
    result = result == WN_OK ? wn_light_bins_create(fixture_context(), NULL, &bins) : result;
    const test_camera small = perspective(60, 32, 32, 0.1, 100, 0);
    const wn_camera camera = camera_desc(&small);
    const wn_light_source light = point_light(0, 0, -5, 1);
    uint32_t lights = 0, first;
    for (uint32_t more = 1; result == WN_OK && more <= 300; more += 299) {
        result = more == 1 ? wn_lights_add(set, 1, &light, NULL)
                           : wn_lights_reserve(set, more, &light, &first);
        lights += result == WN_OK ? more : 0;
        const wn_result binned = wn_light_bins_prepare(bins, set, &camera, NULL);
        result = result == WN_OK ? binned : result;
        wn_light_stats stats = {.struct_size = sizeof stats};
        if (binned == WN_OK) {
            assert_ok(wn_light_bins_read_stats(bins, true, &stats));
            assert_int_equal(stats.in_view, lights);
        }
    }
    wn_light_bins_destroy(bins);
    wn_lights_destroy(set);
    return result;
}

static void lights_without_memory_change_nothing(void **state) {
    (void)state;
    refuse_memory_in_turn((const attempt[]){grow_or_stay, NULL});
}

int run_failure_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_source_is_named_and_its_batch_changes_nothing),
        cmocka_unit_test(bad_handle_is_named_and_its_batch_changes_nothing),
        cmocka_unit_test(bad_prepare_or_buffer_is_named),
        cmocka_unit_test(lights_without_memory_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
