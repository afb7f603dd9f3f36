/* Endless adding, moving and removing. WINNOW_SOAK_FRAMES asks for a longer run. */
#include "scene/suites.h"

#include <stdlib.h>
#include <time.h>

enum { OBJECTS = 2000, TURNOVER = 50, MOVERS = 100, REACH = 100, FRAMES_IN_A_TURN = 50 };

/* What a tenth of the run held at most, and did in all. */
typedef struct tenth {
    uint64_t gpu_bytes, host_bytes, gl_objects;
    uint64_t dispatches, tested;
    clock_t cpu_time; /* only printed */
} tenth;

static void raise_to(uint64_t *peak, uint64_t value) {
    *peak = value > *peak ? value : *peak;
}

static void change_scene(mirror *m, dice *d) {
    uint32_t *objects = shuffled(d, OBJECTS);
    matrix transforms[TURNOVER + MOVERS];
    for (uint32_t i = 0; i < TURNOVER + MOVERS; i++) {
        transforms[i] = random_transform(d, REACH);
    }
    mirror_remove(m, TURNOVER, objects);
    mirror_add_many(m, 0, TURNOVER, transforms, NULL);
    mirror_move_many(m, MOVERS, objects + TURNOVER, transforms + TURNOVER);
    free(objects);

    /* A model comes and goes too. */
    if (one_in(d, 10)) {
        const test_model passing = one_level_model();
        mirror_destroy_model(m, mirror_add_model(m, &passing));
    }
}

static tenth run_tenth(testbed *s, dice *d, uint32_t frames) {
    strict_gl *strict = fixture_strict();
    tenth t = {.cpu_time = -clock()};
    strict_take_counts(strict);
    for (uint32_t frame = 0; frame < frames; frame++) {
        change_scene(s->scene, d);
        const test_camera eye = moved_to(s->camera, 0, 0, 0, 360.0 * frame / FRAMES_IN_A_TURN, 0);
        const wn_camera camera = camera_desc(&eye);
        assert_ok(wn_view_prepare(s->judge->view, &camera, NULL));
        s->judge->prepares++;
        fixture_end_frame();

        wn_view_stats stats = {.struct_size = sizeof stats};
        assert_ok(wn_view_read_stats(s->judge->view, true, &stats));
        judge_read_events(s->judge, false, OBJECTS / 10);
        t.tested += stats.tested;
        raise_to(&t.gpu_bytes, strict_buffer_bytes(strict));
        raise_to(&t.host_bytes, fixture_heap()->bytes);
        raise_to(&t.gl_objects, strict_object_count(strict));
    }
    t.dispatches = strict_take_counts(strict).dispatches;
    t.cpu_time += clock();
    return t;
}

static void print_tenth(const char *which, tenth t, uint32_t frames) {
    print_message("%s tenth: %llu bytes on the GPU, %llu on the host, %llu OpenGL objects; a frame "
                  "has %.2f dispatches, %.0f objects tested, %.3f ms of CPU time\n",
                  which, (unsigned long long)t.gpu_bytes, (unsigned long long)t.host_bytes,
                  (unsigned long long)t.gl_objects, (double)t.dispatches / frames,
                  (double)t.tested / frames, 1e3 * (double)t.cpu_time / CLOCKS_PER_SEC / frames);
}

static void endless_adding_moving_and_removing_leaves_memory_and_work_flat(void **state) {
    (void)state;
    const uint32_t frames = setting("WINNOW_SOAK_FRAMES", 10 * FRAMES_IN_A_TURN) / 10;
    strict_ignore(fixture_strict(), STRICT_STATE); /* that check would take most of the time */
    dice d = {7};
    const test_model shape = model_with_levels((const float[]){40, 10, 0}, 3);
    testbed s = testbed_create_with(&shape, (wn_view_desc){.flags = WN_VIEW_EVENTS});
    s.camera = perspective(60, 1000, 1000, 0.1, REACH, 0);
    scatter(s.scene, &d, OBJECTS, REACH);
    run_tenth(&s, &d, FRAMES_IN_A_TURN); /* compiles the kernels */

    const tenth first = run_tenth(&s, &d, frames);
    tenth last = first;
    for (int i = 1; i < 10; i++) {
        last = run_tenth(&s, &d, frames);
    }
    print_tenth("first", first, frames);
    print_tenth("last", last, frames);
    assert_in_range(last.gpu_bytes, 0, first.gpu_bytes);
    assert_in_range(last.host_bytes, 0, first.host_bytes);
    assert_in_range(last.gl_objects, 0, first.gl_objects);
    assert_in_range(last.dispatches, 1, first.dispatches + first.dispatches / 10);
    assert_in_range(last.tested, 1, first.tested + first.tested / 10);
    assert_int_equal(s.scene->object_count, OBJECTS);
    assert_true(testbed_look(&s) > 0);
    judge_check_events(s.judge);
    testbed_destroy(&s);
}

int run_soak_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(endless_adding_moving_and_removing_leaves_memory_and_work_flat),
    };
    return cmocka_run_group_tests_name("soak", tests, NULL, NULL);
}
