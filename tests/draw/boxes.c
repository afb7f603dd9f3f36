/* Boxes change no pixel. Each frame is drawn from a scene with boxes and occlusion, and from one of
 * the same objects with spheres and no occlusion. */
#include "draw/suites.h"

#include <math.h>

enum { BLOCK_MODEL, PANE_MODEL, ROOMS = 7, STOREYS = 3, SIDE = 6 };

typedef struct house {
    testbed boxes, spheres;
    painter *painter;
    uint32_t samples;
    unsigned passes; /* that listed the first object, in any frame but a camera's first */
} house;

static test_model boxed(solid which, float half_side, float half_depth) {
    test_model model = model_of(which);
    for (int i = 0; i < 3; i++) {
        model.box_max[i] = i < 2 ? half_side : half_depth;
        model.box_min[i] = -model.box_max[i];
    }
    return model;
}

static house empty_house(painter *p) {
    const test_model cube = model_of(CUBE), pane = model_of(PANE);
    const test_model boxed_cube = boxed(CUBE, CUBE_HALF_SIDE, CUBE_HALF_SIDE);
    const test_model boxed_pane = boxed(PANE, PANE_HALF_SIDE, 0);
    const wn_view_desc view = {.flags = WN_VIEW_OCCLUSION};
    house h = {testbed_create_with(&boxed_cube, view), testbed_create_with(&cube, view),
               .painter = p};
    mirror_add_model(h.boxes.scene, &boxed_pane);
    mirror_add_model(h.spheres.scene, &pane);
    h.spheres.judge->options.flags = WN_PREPARE_NO_OCCLUSION;
    p->show = SHOW_INDEX;
    return h;
}

static void house_destroy(house *h) {
    testbed_destroy(&h->boxes);
    testbed_destroy(&h->spheres);
}

static uint32_t add(house *h, uint32_t model, matrix transform) {
    mirror_add(h->spheres.scene, model, transform);
    return mirror_add(h->boxes.scene, model, transform);
}

static matrix block(double x, double y, double z, double width, double height, double depth) {
    const double unit = 0.5 / CUBE_HALF_SIDE;
    return times(placed(x, y, z), scaled(width * unit, height * unit, depth * unit));
}

/* Walls have gaps, and no two faces share a plane, so that the order of drawing cannot matter. */
static void add_room(house *h, dice *d, double x, double y, double z) {
    add(h, BLOCK_MODEL, block(x, y + between(d, -0.02, 0.02), z, SIDE - 0.01, 0.2, SIDE - 0.01));
    add(h, BLOCK_MODEL, block(x, y + 1.5, z + SIDE / 2.0, between(d, 4, 5.9), 2.9, 0.2));
    add(h, BLOCK_MODEL, block(x + SIDE / 2.0, y + 1.5, z, -0.2, 2.9, between(d, 4, 5.9)));
    for (int i = 0; i < 3; i++) {
        const matrix place = times(placed(x, y + 1.5, z), random_transform(d, 2));
        add(h, i < 2 ? BLOCK_MODEL : PANE_MODEL,
            times(place, i < 2 ? block(0, 0, 0, 7, 0.1, 0.1) : scaled(1, 1, roll(d, 2))));
    }
}

static void draw_frame(const house *h, judge *j, const test_camera *camera, const canvas *c) {
    judge_prepare(j, camera);
    canvas_begin(c, camera);
    paint(h->painter, BY_VIEW_DRAW, j, WN_PASS_MAIN, camera);
    if (!(j->options.flags & WN_PREPARE_NO_OCCLUSION)) {
        judge_prepare_late(j, c->depth, -INFINITY);
        paint(h->painter, BY_VIEW_DRAW, j, WN_PASS_LATE, camera);
    }
    judge_check(j);
}

/* The third frame lists only what the second's whole depth let through. */
static void compare_frames(house *h, test_camera camera) {
    canvas with = canvas_create(&camera, h->samples), without = canvas_create(&camera, h->samples);
    draw_frame(h, h->spheres.judge, &camera, &without);
    for (int frame = 0; frame < 3; frame++) {
        draw_frame(h, h->boxes.judge, &camera, &with);
        assert_same_picture(&with, &without, 0);
        h->passes |= frame > 0 ? h->boxes.judge->listing.objects[0].passes : 0U;
        fixture_end_frame();
    }
    canvas_destroy(&with);
    canvas_destroy(&without);
}

static test_camera random_lens(dice *d, uint32_t round) {
    const uint64_t convention = round % 4;
    test_camera lens = round % 5 == 4 ? orthographic(5, 97, 61, 0.1, 100, convention)
                                      : perspective(between(d, 30, 120), 97, 61, 0.1,
                                                    round % 3 ? 100 : INFINITY, convention);
    lens.projection.m[8] = one_in(d, 3) ? 0.4F : 0; /* off-centre */
    lens.projection.m[2] =
        one_in(d, 4) ? 2e-3F * (convention & WN_DEPTH_REVERSED ? -1 : 1) : 0; /* oblique */
    return lens;
}

static void field_walls_and_beams_are_culled_by_their_boxes_and_no_pixel_changes(void **state) {
    house h = empty_house(*state);
    dice d = {1};
    for (int i = 0; i < ROOMS * ROOMS * STOREYS; i++) {
        const int column = i % ROOMS, row = i / ROOMS % ROOMS, storey = i / (ROOMS * ROOMS);
        add_room(&h, &d, SIDE * (column - 3), 3 * (storey - 1), SIDE * (row - 3));
    }
    uint64_t listed = 0, in_frustum = 0;
    for (uint32_t round = 0; round < setting("WINNOW_ROUNDS", 10); round++) {
        const test_camera lens = random_lens(&d, round);
        const double x = between(&d, -8, 8), z = between(&d, -8, 8), yaw = between(&d, -180, 180);
        h.samples = round % 7 == 3 ? 4 : 0;
        compare_frames(&h, moved_to(lens, x, 1.6, z, yaw, between(&d, -40, 40)));
        listed += h.boxes.judge->listing.listed;
        in_frustum += h.spheres.judge->listing.listed;
    }
    assert_in_range(listed, 1, in_frustum / 2);
    house_destroy(&h);
}

static void wall_or_floor_that_passes_the_eye_is_hidden_behind_another(void **state) {
    house h = empty_house(*state);
    for (int side = -1; side <= 1; side += 2) {
        add(&h, BLOCK_MODEL, block(2 * side, 0, 0, 0.2, 4.2, 41));
        add(&h, BLOCK_MODEL, block(0, 2 * side, 0, 3.8, 0.2, 40));
    }
    add(&h, BLOCK_MODEL, block(0, 0, -3, 3.9, 3.9, 0.2));
    const uint32_t shell = h.boxes.scene->object_count;
    add(&h, BLOCK_MODEL, block(6, 0, 0, 0.2, 3, 200));
    add(&h, BLOCK_MODEL, times(turned(40, 0, 1, 0), block(0, 6, 0, 200, 0.2, 200)));
    add(&h, PANE_MODEL, times(placed(0, -6, 0), times(turned(-90, 1, 0, 0), scaled(99, 99, 0))));
    for (uint64_t convention = 0; convention < 4; convention++) {
        const test_camera lens = perspective(90, 96, 64, 0.1, 300, convention);
        compare_frames(&h, moved_to(lens, 0, 0, 0, 4.0 * (double)convention, 0));
        assert_int_equal(h.spheres.judge->listing.listed, shell + 3);
        assert_int_equal(h.boxes.judge->listing.listed, shell);
    }
    house_destroy(&h);
}

static void flat_box_that_fills_the_screen_does_not_hide_itself(void **state) {
    house h = empty_house(*state);
    add(&h, PANE_MODEL, placed(0, 0, 0));
    dice d = {2};
    for (uint32_t round = 0; round < setting("WINNOW_ROUNDS", 40); round++) {
        const double distance = exp(between(&d, -1, 4)),
                     tilt = round % 2 ? between(&d, -50, 50) : 0;
        const double size = distance * exp(between(&d, 2, 6)), out = round < 8 ? 0 : 3000;
        const matrix wall = times(placed(out, 0, out - distance),
                                  times(turned(tilt, 1, 2, 0), scaled(size, size, 1)));
        mirror_move(h.boxes.scene, 0, wall);
        mirror_move(h.spheres.scene, 0, wall);
        compare_frames(
            &h, moved_to(perspective(40, 32, 32, 0.1, 1000, round / 2 % 4), out, 0, out, 0, 0));
        assert_int_equal(h.passes, 1U << WN_PASS_MAIN);
    }
    house_destroy(&h);
}

int run_box_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(field_walls_and_beams_are_culled_by_their_boxes_and_no_pixel_changes),
        cmocka_unit_test(wall_or_floor_that_passes_the_eye_is_hidden_behind_another),
        cmocka_unit_test(flat_box_that_fills_the_screen_does_not_hide_itself),
    };
    return cmocka_run_group_tests_name("boxes", tests, painter_open, painter_close);
}
