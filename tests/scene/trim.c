/* Giving memory back. */
#include "scene/suites.h"
#include "support/reference/canvas.h"
#include "support/refusals.h"

#include <stdlib.h>

enum { REACH = 200 };

static wn_context_stats held(void) {
    wn_context_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_context_read_stats(fixture_context(), &stats));
    return stats;
}

/* Removes the added objects from this index on. */
static void unload_from(mirror *m, uint32_t first) {
    uint32_t *objects = allocate(m->object_count + 1, sizeof *objects);
    size_t count = 0;
    for (uint32_t i = first; i < m->object_count; i++) {
        objects[count] = i;
        count += m->objects[i].kind == OBJECT_ADDED;
    }
    mirror_remove(m, count, objects);
    free(objects);
}

static void field_emptied_scene_gives_three_quarters_back(void **state) {
    (void)state;
    enum { COUNT = 200000 };
    dice d = {1};
    const wn_context_stats before = held();
    const wn_view_desc view = {.flags = WN_VIEW_EVENTS, .order = WN_ORDER_NEAR_FIRST};
    testbed s = testbed_create_with(NULL, view);
    s.judge->options.fade_step = 1;
    scatter(s.scene, &d, COUNT, 10000);
    testbed_look(&s);
    unload_from(s.scene, COUNT / 20);
    const wn_context_stats full = held();
    assert_ok(wn_scene_trim(s.scene->scene));
    assert_true(testbed_look(&s) > 0);
    judge_check_events(s.judge);

    const wn_context_stats trimmed = held();
    assert_true(trimmed.gpu_bytes < before.gpu_bytes + (full.gpu_bytes - before.gpu_bytes) / 4);
    assert_true(trimmed.host_bytes < before.host_bytes + (full.host_bytes - before.host_bytes) / 4);
    testbed_destroy(&s);
}

static void handles_stay_stale_after_a_trim_and_regrowth(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    wn_object removed[6];
    for (size_t round = 0; round < 3; round++) {
        for (uint32_t i = 0; i < 2; i++) {
            assert_int_equal(testbed_add(&s, placed(0, 0, -10)), i);
            removed[2 * round + i] = mirror_handle(s.scene, i);
        }
        assert_int_equal(testbed_look(&s), 2);
        for (size_t i = 0; i < 2 * round; i++) {
            assert_stale(wn_objects_remove(s.scene->scene, 1, &removed[i]), "was removed");
        }
        unload_from(s.scene, 0);
        assert_ok(wn_scene_trim(s.scene->scene));
        assert_stale(wn_objects_remove(s.scene->scene, 1, &removed[1]), "was removed");
        assert_int_equal(testbed_look(&s), 0);
    }
    testbed_destroy(&s);
}

static void new_scene_can_be_trimmed(void **state) {
    (void)state;
    mirror *m = mirror_create_with(10000, false);
    const uint64_t before = held().gpu_bytes;
    assert_ok(wn_scene_trim(m->scene));
    assert_true(held().gpu_bytes < before - (uint64_t)10000 * 80);
    mirror_destroy(m);
}

static void next_level_takes_the_lowest_free_indices(void **state) {
    (void)state;
    dice d = {2};
    testbed s = testbed_create(NULL);
    scatter(s.scene, &d, 10, REACH);
    mirror_remove(s.scene, 6, (const uint32_t[]){4, 1, 9, 6, 2, 8});
    assert_ok(wn_scene_trim(s.scene->scene));
    const uint32_t expected[] = {1, 2, 4, 6, 8, 9, 10};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        assert_int_equal(testbed_add(&s, placed(0, 0, -10)), expected[i]);
    }
    testbed_look(&s);
    testbed_destroy(&s);
}

static void lists_are_empty_until_the_next_prepare(void **state) {
    (void)state;
    dice d = {3};
    testbed s = testbed_create(NULL);
    scatter(s.scene, &d, 2000, REACH);
    assert_true(testbed_look(&s) > 100);
    unload_from(s.scene, 100);
    assert_ok(wn_scene_trim(s.scene->scene));
    for (wn_pass pass = WN_PASS_MAIN; pass <= WN_PASS_BLENDED; pass++) {
        draw_batch batch = batch_read(s.judge->view, pass, 0);
        assert_int_equal(batch.command_count, 0);
        batch_free(&batch);
        assert_binds(wn_view_bind(s.judge->view, pass, 0));
        strict_take_counts(fixture_strict());
        assert_ok(wn_view_draw(s.judge->view, pass, 0, GL_TRIANGLES, GL_UNSIGNED_INT));
        assert_int_equal(strict_take_counts(fixture_strict()).draws, 0);
    }
    assert_true(testbed_look(&s) > 0);
    testbed_destroy(&s);
}

static void trim_between_two_passes_voids_the_late_one(void **state) {
    (void)state;
    testbed s = testbed_create_with(NULL, (wn_view_desc){.flags = WN_VIEW_OCCLUSION});
    s.camera = perspective(90, 64, 64, 0.1, 1000, 0);
    canvas target = canvas_create(&s.camera, 0);
    canvas_begin(&target, &s.camera);
    testbed_add(&s, placed(0, 0, -10));
    judge_prepare(s.judge, &s.camera);
    assert_ok(wn_scene_trim(s.scene->scene));
    assert_bad(wn_view_prepare_late(s.judge->view, target.depth), "wn_view_prepare");
    judge_prepare(s.judge, &s.camera);
    judge_prepare_late(s.judge, target.depth, 1000);
    judge_check(s.judge);
    assert_int_equal(s.judge->listing.listed, 1);
    canvas_destroy(&target);
    testbed_destroy(&s);
}

/* Levels come and go among all other changes, and the view's levels, fades and events go on. */
static void load_and_unload(uint64_t seed, uint32_t level_size, int levels) {
    dice d = {seed};
    testbed s = testbed_create_with(NULL, (wn_view_desc){.flags = WN_VIEW_EVENTS});
    s.judge->options.lod_hysteresis = 0.2F;
    for (int i = 0; i < 4; i++) {
        const test_model shape = random_model(&d, WITH_BLENDED);
        mirror_add_model(s.scene, &shape);
    }
    for (int frame = 0; frame < 4 * levels; frame++) {
        if (frame % 4 == 0) {
            scatter(s.scene, &d, level_size, REACH);
        } else if (one_in(&d, 2)) {
            unload_from(s.scene, roll(&d, level_size / 2));
        }
        churn(s.scene, &d, 50, REACH, WITH_BLENDED);
        if (frame % 4 == 3 || one_in(&d, 4)) {
            assert_ok(wn_scene_trim(s.scene->scene));
        }
        s.camera = random_camera(&d, REACH);
        testbed_look(&s);
        if (one_in(&d, 2)) {
            judge_check_events(s.judge);
        }
        fixture_end_frame();
    }
    testbed_destroy(&s);
}

static void trimmed_scene_matches_the_reference_through_every_change(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < setting("WINNOW_SEEDS", 1); seed++) {
        load_and_unload(2 * seed, 2000, 10);
        load_and_unload(2 * seed + 1, 300, 10);
    }
}

static void trim_gives_up_whole_pages(void **state) {
    (void)state;
    strict_limits limits = strict_least_limits();
    limits.storage_block_bytes = 512U << 10U;
    fixture_push(&(fixture_desc){.limits = &limits});
    dice d = {5};
    testbed s = testbed_create(NULL);
    const uint32_t kept[] = {7000, 3000}; /* on two pages of 6,552, and on one */
    for (size_t i = 0; i < 2; i++) {
        scatter(s.scene, &d, 14000 - (i ? kept[0] : 0), REACH);
        testbed_look(&s);
        unload_from(s.scene, kept[i]);
        assert_ok(wn_scene_trim(s.scene->scene));
        assert_true(testbed_look(&s) > kept[i] / 10);
    }
    testbed_destroy(&s);
}

static void refused_trim_changes_nothing(void **state) {
    (void)state;
    dice d = {6};
    testbed s = testbed_create_with(NULL, (wn_view_desc){.flags = WN_VIEW_EVENTS});
    uint32_t failures = 0;
    for (request_kind kind = HOST_MEMORY; kind <= GL_STORAGE; kind++) {
        bool refused = true;
        for (uint32_t nth = 1; refused; nth++) {
            scatter(s.scene, &d, 500, REACH);
            testbed_look(&s);
            unload_from(s.scene, 100);
            testbed_look(&s);
            refuse_request(kind, nth);
            const wn_result result = wn_scene_trim(s.scene->scene);
            refused = request_was_refused(kind, nth);
            if (result != WN_OK) {
                assert_fails(result, WN_ERROR_MEMORY, "wn_scene_trim");
                judge_check(s.judge); /* even the lists stand */
                failures++;
            }
            assert_true(testbed_look(&s) > 0);
            judge_check_events(s.judge);
        }
    }
    assert_true(failures >= 4);
    testbed_destroy(&s);
}

int run_trim_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(field_emptied_scene_gives_three_quarters_back),
        cmocka_unit_test(handles_stay_stale_after_a_trim_and_regrowth),
        cmocka_unit_test(new_scene_can_be_trimmed),
        cmocka_unit_test(next_level_takes_the_lowest_free_indices),
        cmocka_unit_test(lists_are_empty_until_the_next_prepare),
        cmocka_unit_test(trim_between_two_passes_voids_the_late_one),
        cmocka_unit_test(trimmed_scene_matches_the_reference_through_every_change),
        cmocka_unit_test(trim_gives_up_whole_pages),
        cmocka_unit_test(refused_trim_changes_nothing),
    };
    return cmocka_run_group_tests_name("trim", tests, NULL, NULL);
}
