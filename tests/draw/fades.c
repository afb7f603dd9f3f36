/* Cross-fades. Every level of the model is the same square, which fills the picture, and each level
 * adds 1 to its own channel: so a pixel tells which levels drew it. */
#include "draw/suites.h"

#include <math.h>

enum { SIDE = 64, LEVELS = 3 };
#define STEP 0.2F
#define DITHER_ERROR 0.04

typedef struct fader {
    testbed testbed;
    painter *painter;
    canvas canvas;
    double shares[LEVELS]; /* of the last picture's pixels */
    double empty;
} fader;

static fader fader_create(painter *p, uint32_t view_flags, uint32_t mesh_flags) {
    test_model model = {.radius = 1};
    for (uint32_t level = 0; level < LEVELS; level++) {
        model.levels[level].min_pixels = 400.0F / (float)(1U << level);
        model.levels[level].meshes[0] = mesh_of(level == 1 ? OTHER_PANE : PANE);
        model.levels[level].meshes[0].batch = level / 2;
        model.levels[level].meshes[0].flags = mesh_flags;
    }
    fader f = {.testbed = testbed_create_with(&model, (wn_view_desc){.flags = view_flags}),
               .painter = p};
    f.testbed.camera = orthographic(1, SIDE, SIDE, 1, 10, 0);
    f.testbed.judge->options.fade_step = STEP;
    f.canvas = canvas_create(&f.testbed.camera, 0);
    testbed_add(&f.testbed, placed(0, 0, -5));
    p->show = SHOW_LEVEL_SUM;
    return f;
}

static void fader_destroy(fader *f) {
    canvas_destroy(&f->canvas);
    testbed_destroy(&f->testbed);
}

static void measure(fader *f) {
    canvas_read(&f->canvas);
    uint32_t counts[LEVELS + 1] = {0};
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        const uint32_t pixel = f->canvas.pixels[i];
        if (pixel != 0 && pixel != 1 && pixel != 0x100 && pixel != 0x10000) {
            fail_msg("pixel %zu was drawn twice: 0x%08x", i, pixel);
        }
        counts[pixel == 0 ? LEVELS : (pixel > 1) + (pixel > 0x100)]++;
    }
    for (int level = 0; level < LEVELS; level++) {
        f->shares[level] = (double)counts[level] / (SIDE * SIDE);
    }
    f->empty = (double)counts[LEVELS] / (SIDE * SIDE);
}

static void draw_view(fader *f, judge *j) {
    const test_camera *camera = &f->testbed.camera;
    judge_prepare(j, camera);
    canvas_begin(&f->canvas, camera);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (int pass = WN_PASS_MAIN; pass <= WN_PASS_BLENDED; pass++) {
        if (pass == WN_PASS_LATE && (j->desc.flags & WN_VIEW_OCCLUSION)) {
            judge_prepare_late(j, f->canvas.depth, INFINITY);
        }
        paint(f->painter, BY_VIEW_DRAW, j, (wn_pass)pass, camera);
    }
    judge_check(j);
    measure(f);
}

/* One frame at a size that asks for this level, or with LEVELS, for nothing. */
static void draw_at(fader *f, int level) {
    f->testbed.judge->options.lod_scale = 4.0F / (float)(1 << level);
    draw_view(f, f->testbed.judge);
    fixture_end_frame();
}

/* No level gains or loses more than a step's share of the pixels in a frame. */
static void draw_smoothly_at(fader *f, int level) {
    const fader before = *f;
    draw_at(f, level);
    for (int i = 0; i < LEVELS; i++) {
        assert_true(fabs(f->shares[i] - before.shares[i]) <= STEP + DITHER_ERROR);
    }
}

static void fade_between_levels_takes_its_time_with_no_gap_and_no_pixel_twice(void **state) {
    const uint32_t kinds[][2] = {{0, 0}, {WN_VIEW_OCCLUSION, 0}, {0, WN_MESH_BLENDED}};
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++) {
        fader f = fader_create(*state, kinds[kind][0], kinds[kind][1]);
        draw_at(&f, 0);
        assert_true(f.shares[0] == 1);
        const int visits[] = {1, 2, 0};
        for (int i = 0; i < 3 * 7; i++) {
            const int level = visits[i / 7], frame = i % 7;
            draw_smoothly_at(&f, level);
            assert_true(f.empty == 0);
            assert_true(f.shares[level] >= fmin(1, (double)frame * STEP) - DITHER_ERROR);
            assert_true(frame < 6 || f.testbed.judge->listing.objects[0].levels == 1U << level);
        }
        fader_destroy(&f);
    }
}

static void object_fades_out_to_nothing_and_in_again(void **state) {
    fader f = fader_create(*state, 0, 0);
    draw_at(&f, 2);
    for (int frame = 0; frame < 7; frame++) {
        draw_smoothly_at(&f, LEVELS);
    }
    assert_int_equal(f.testbed.judge->listing.listed, 0);
    for (int frame = 0; frame < 7; frame++) {
        draw_smoothly_at(&f, 2);
    }
    assert_true(f.shares[2] == 1);
    fader_destroy(&f);
}

static void object_that_is_wanted_again_as_it_fades_out_never_vanishes(void **state) {
    fader f = fader_create(*state, 0, 0);
    draw_at(&f, 2);
    for (int frame = 0; frame < 3; frame++) {
        draw_smoothly_at(&f, LEVELS);
    }
    for (int frame = 0; frame < 12; frame++) {
        const double empty = f.empty;
        draw_smoothly_at(&f, 0);
        assert_true(f.empty < empty || f.empty == 0);
    }
    assert_true(f.shares[0] == 1);
    fader_destroy(&f);
}

static void change_of_mind_in_mid_fade_never_pops(void **state) {
    dice d = {1};
    fader f = fader_create(*state, 0, 0);
    int level = 0;
    draw_at(&f, level);
    for (int frame = 0; frame < 80; frame++) {
        level = one_in(&d, 2) ? (int)roll(&d, frame < 40 ? LEVELS : LEVELS + 1) : level;
        draw_smoothly_at(&f, level);
        assert_true(frame >= 40 || f.empty == 0);
    }
    for (int frame = 0; frame < 12; frame++) {
        draw_smoothly_at(&f, 1);
    }
    assert_true(f.shares[1] == 1);
    fader_destroy(&f);
}

static void object_that_comes_into_view_is_whole_at_once(void **state) {
    fader f = fader_create(*state, 0, 0);
    draw_at(&f, 0);
    mirror_move(f.testbed.scene, 0, placed(50, 0, -5));
    draw_at(&f, 0);
    mirror_move(f.testbed.scene, 0, placed(0, 0, -5));
    draw_at(&f, 2);
    assert_true(f.shares[2] == 1);
    fader_destroy(&f);
}

static void shadow_of_a_fading_object_has_no_gap(void **state) {
    fader f = fader_create(*state, 0, 0);
    judge *shadow = judge_create(f.testbed.scene, NULL);
    shadow->lod_view = f.testbed.judge;
    shadow->options.fade_step = STEP;
    for (int frame = 0; frame < 8; frame++) {
        draw_at(&f, frame > 0);
        draw_view(&f, shadow);
        assert_true(f.empty == 0);
    }
    assert_true(f.shares[1] == 1);
    judge_destroy(shadow);
    fader_destroy(&f);
}

int run_fade_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fade_between_levels_takes_its_time_with_no_gap_and_no_pixel_twice),
        cmocka_unit_test(object_fades_out_to_nothing_and_in_again),
        cmocka_unit_test(object_that_is_wanted_again_as_it_fades_out_never_vanishes),
        cmocka_unit_test(change_of_mind_in_mid_fade_never_pops),
        cmocka_unit_test(object_that_comes_into_view_is_whole_at_once),
        cmocka_unit_test(shadow_of_a_fading_object_has_no_gap),
    };
    return cmocka_run_group_tests_name("fades", tests, painter_open, painter_close);
}
