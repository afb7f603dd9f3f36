/* Views and scenes with each allocation refused in turn, with the context lost, and with a GPU that
 * hangs. */
#include "view/suites.h"
#include "view/world.h"

#include "support/refusals.h"

static void refuse_each_request_of_a_world(request_kind kind, uint32_t objects, uint32_t frames) {
    const world_desc desc = {.seed = 1,
                             .features = ALL_FEATURES & ~(unsigned)OTHER_JOBS,
                             .objects = objects,
                             .profiled = kind == HOST_MEMORY,
                             .expects_refusal = true};
    fixture_push(NULL); /* the usual context holds scratch memory, which it frees when idle */
    strict_gl *strict = fixture_strict();
    play(desc, frames); /* what the context keeps for itself is now in place */
    const uint64_t host_bytes = fixture_heap()->bytes, gpu_bytes = strict_buffer_bytes(strict);
    uint32_t nth = 0;
    do {
        refuse_request(kind, ++nth);
        play(desc, frames);
        assert_int_equal(fixture_heap()->bytes, host_bytes);
        assert_int_equal(strict_buffer_bytes(strict), gpu_bytes);
    } while (request_was_refused(kind, nth));
    assert_true(nth > 10);
}

static void each_host_allocation_can_fail_and_change_nothing(void **state) {
    (void)state;
    refuse_each_request_of_a_world(HOST_MEMORY, 1500, 3);
}

static void each_gl_allocation_can_fail_and_change_nothing(void **state) {
    (void)state;
    refuse_each_request_of_a_world(GL_STORAGE, 1500, 3);
}

static void each_gl_name_mapping_and_fence_can_be_refused(void **state) {
    (void)state;
    refuse_each_request_of_a_world(GL_OBJECTS, 200, 1);
}

/* On a new context, which has yet to allocate for itself too. */
static void refuse_each_allocation_of_a_prepare(request_kind kind) {
    fixture_push(NULL);
    wn_result result = WN_ERROR_MEMORY;
    uint32_t nth = 0;
    while (result == WN_ERROR_MEMORY) {
        dice d = {3};
        testbed s = testbed_create_with(NULL, (wn_view_desc){.order = WN_ORDER_INDEX});
        scatter(s.scene, &d, 100, WORLD_REACH);
        const uint32_t listed = testbed_look(&s);
        for (int i = 0; i < 100; i++) {
            const test_model model = random_model(&d, WITH_BLENDED);
            mirror_add_model(s.scene, &model);
        }
        scatter(s.scene, &d, 3000, WORLD_REACH);

        const wn_camera camera = camera_desc(&s.camera);
        refuse_request(kind, ++nth);
        result = wn_view_prepare(s.judge->view, &camera, NULL);
        if (result != WN_OK) {
            assert_fails(result, WN_ERROR_MEMORY, "wn_view_prepare");
            listing standing = listing_read(s.scene, s.judge->view);
            assert_int_equal(standing.listed, listed);
            listing_free(&standing);
        }
        testbed_destroy(&s);
    }
    assert_true(nth > 2);
    fixture_pop();
}

static void lists_stand_when_the_next_prepare_is_refused_memory(void **state) {
    (void)state;
    refuse_each_allocation_of_a_prepare(HOST_MEMORY);
    refuse_each_allocation_of_a_prepare(GL_STORAGE);
}

static void assert_ok_or_lost(wn_result result) {
    if (result != WN_OK && result != WN_NOT_READY) {
        assert_fails(result, WN_ERROR_DEVICE, NULL);
    }
}

/* A reservation can grow the scene's buffers and then be refused. */
static void late_pass_keeps_to_its_plan_after_a_refused_reservation(void **state) {
    (void)state;
    enum { OBJECTS = 60 };
    for (uint32_t nth = 1;; nth++) {
        testbed s = testbed_create_with(
            NULL, (wn_view_desc){.flags = WN_VIEW_OCCLUSION, .order = WN_ORDER_INDEX});
        for (int i = 0; i < OBJECTS; i++) {
            testbed_add(&s, placed(0, 0, -10 - i));
        }
        const wn_camera camera = camera_desc(&s.camera);
        GLuint depth = 0;
        glCreateTextures(GL_TEXTURE_2D, 1, &depth);
        glTextureStorage2D(depth, 1, GL_DEPTH_COMPONENT32F, (GLsizei)camera.width,
                           (GLsizei)camera.height);
        glClearTexImage(depth, 0, GL_DEPTH_COMPONENT, GL_FLOAT, &(float){1});
        assert_ok(wn_view_prepare(s.judge->view, &camera, NULL));

        refuse_request(HOST_MEMORY, nth);
        const wn_result reserved = wn_objects_reserve(s.scene->scene, 100000, &(uint32_t){0});
        const bool refused = request_was_refused(HOST_MEMORY, nth);
        if (refused) {
            wn_view_stats stats = {.struct_size = sizeof stats};
            assert_int_equal(reserved, WN_ERROR_MEMORY);
            assert_ok(wn_view_prepare_late(s.judge->view, depth));
            assert_ok(wn_view_read_stats(s.judge->view, true, &stats));
            assert_int_equal(stats.listed, OBJECTS);
        }
        glDeleteTextures(1, &depth);
        testbed_destroy(&s);
        if (!refused) {
            assert_true(nth > 1);
            return;
        }
    }
}

static void lost_context_is_a_device_error_and_all_can_be_destroyed(void **state) {
    (void)state;
    strict_limits limits = strict_usual_limits();
    limits.reports_resets = true;
    fixture_push(&(fixture_desc){.limits = &limits});
    world w;
    world_create(&w, (world_desc){.seed = 2, .features = EVENTS, .objects = 500});
    world_play_frame(&w, true);
    judge_prepare(w.main, &w.camera);
    strict_lose_context(fixture_strict());

    wn_view *view = w.main->view;
    const wn_camera camera = camera_desc(&w.camera);
    wn_view_stats stats = {.struct_size = sizeof stats};
    assert_fails(wn_view_read_stats(view, true, &stats), WN_ERROR_DEVICE, "lost");
    assert_fails(wn_view_read_events(view, true, &(wn_event){0}, 1, &(size_t){0}), WN_ERROR_DEVICE,
                 "lost");
    assert_fails(wn_view_prepare(view, &camera, NULL), WN_ERROR_DEVICE, "lost");
    assert_fails(wn_frame_end(fixture_context()), WN_ERROR_DEVICE, "lost");
    assert_fails(wn_scene_create(fixture_context(), NULL, &(wn_scene *){NULL}), WN_ERROR_DEVICE,
                 "lost");
    assert_ok_or_lost(wn_objects_reserve(w.scene->scene, 100000, &(uint32_t){0}));
    assert_ok_or_lost(wn_view_draw(view, WN_PASS_MAIN, 0, GL_TRIANGLES, GL_UNSIGNED_INT));
    world_destroy(&w);
}

static void gpu_that_hangs_is_a_device_error_for_those_who_wait(void **state) {
    (void)state;
    fixture_push(NULL);
    testbed s = testbed_create_with(NULL, (wn_view_desc){.flags = WN_VIEW_EVENTS});
    testbed_add(&s, placed(0, 0, -10));
    strict_hang(fixture_strict());
    judge_prepare(s.judge, &s.camera);
    wn_view_stats stats = {.struct_size = sizeof stats};
    assert_int_equal(wn_view_read_stats(s.judge->view, false, &stats), WN_NOT_READY);
    assert_int_equal(judge_read_events(s.judge, false, 1), 0);
    assert_fails(wn_view_read_stats(s.judge->view, true, &stats), WN_ERROR_DEVICE, "fence");
    assert_fails(wn_view_read_events(s.judge->view, true, &(wn_event){0}, 1, &(size_t){0}),
                 WN_ERROR_DEVICE, "fence");
    testbed_destroy(&s);
}

int run_failure_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_host_allocation_can_fail_and_change_nothing),
        cmocka_unit_test(each_gl_allocation_can_fail_and_change_nothing),
        cmocka_unit_test(each_gl_name_mapping_and_fence_can_be_refused),
        cmocka_unit_test(lists_stand_when_the_next_prepare_is_refused_memory),
        cmocka_unit_test(late_pass_keeps_to_its_plan_after_a_refused_reservation),
        cmocka_unit_test(lost_context_is_a_device_error_and_all_can_be_destroyed),
        cmocka_unit_test(gpu_that_hangs_is_a_device_error_for_those_who_wait),
    };
    return cmocka_run_group_tests_name("failures", tests, NULL, NULL);
}
