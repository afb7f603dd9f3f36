/* The town is 200,000 unit spheres on a square kilometre. A camera in its middle lists 2,700. */
#include "worlds/plots.h"
#include "worlds/suites.h"

#include <math.h>
#include <stdlib.h>

enum { TOWN = 200000, CELLS = 10, CELL = TOWN / CELLS };

static const double far_away = 1e6;

static testbed loaded_town(dice *d) {
    testbed s = empty_town(NULL);
    add_cell(&s, d, whole_town, TOWN, NULL);
    assert_in_range(watch_checked_frame(&s).listed, 2500, 2900);
    return s;
}

/* Histories */

/* Checks the last frame, and ends the testbed. */
static void judge_tally(testbed *s, const tally *counts, uint64_t mean_limit, uint64_t limit) {
    const wn_view_stats last = watch_checked_frame(s);
    const uint64_t mean = counts->sum / counts->frames;
    print_message("%u frames tested %u on average and %u at worst; the last lists %u of %u\n",
                  (unsigned)counts->frames, (unsigned)mean, (unsigned)counts->worst, last.listed,
                  (unsigned)last.tested);
    testbed_destroy(s);
    assert_in_range(mean, last.listed / 2, mean_limit);
    assert_in_range(counts->worst, last.listed, limit);
}

/* What the camera tests now, over what it would after a fresh load. */
static double tested_over_fresh(testbed *s) {
    const uint64_t tested = watch_checked_frame(s).tested;
    testbed fresh = watch_load_afresh(s);
    const wn_view_stats best = watch_checked_frame(&fresh);
    print_message("%u tested for %u listed, and %u when loaded afresh\n", (unsigned)tested,
                  best.listed, (unsigned)best.tested);
    testbed_destroy(&fresh);
    assert_in_range(best.tested, best.listed, 2 * best.listed);
    return (double)tested / (double)best.tested;
}

static void jump_for(testbed *s, dice *d, int frames, tally *counts) {
    enum { JUMPERS = TOWN / 100 };
    uint32_t *objects = shuffled(d, TOWN);
    matrix *transforms = allocate(JUMPERS, sizeof *transforms);
    for (int frame = 0; frame < frames; frame++) {
        for (uint32_t i = 0; i < JUMPERS; i++) {
            const uint32_t other = i + roll(d, TOWN - i), drawn = objects[other];
            objects[other] = objects[i];
            objects[i] = drawn;
            transforms[i] = somewhere(d, whole_town, 1);
        }
        mirror_move_many(s->scene, JUMPERS, objects, transforms);
        watch_frame(s, counts);
    }
    free(objects);
    free(transforms);
}

static void jumps_of_one_in_a_hundred_leave_at_most_45_000_tested(void **state) {
    (void)state;
    dice d = {1};
    tally counts = {0};
    testbed s = loaded_town(&d);
    jump_for(&s, &d, 200, &counts);
    judge_tally(&s, &counts, 45000, 45000);
}

static void town_recovers_from_jumps_in_120_still_frames(void **state) {
    (void)state;
    dice d = {2};
    testbed s = loaded_town(&d);
    jump_for(&s, &d, 36, NULL);
    watch_rest(&s);
    assert_true(tested_over_fresh(&s) <= 1.5);
    testbed_destroy(&s);
}

/* Two columns of five, and an eleventh beside the town. */
static area cell_area(uint32_t cell) {
    const uint32_t column = cell % 2, row = cell / 2;
    return (area){500.0 * column - HALF_SIDE, 200.0 * row - HALF_SIDE, 500, 200};
}

static void stream_cells(double odd_radius, int frames) {
    dice d = {3};
    tally counts = {0};
    testbed s = empty_town(NULL);
    uint32_t(*objects)[CELL] = allocate(CELLS + 1, sizeof *objects);
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        add_mixed_cell(&s, &d, cell_area(cell), CELL, odd_radius, objects[cell]);
    }
    watch_checked_frame(&s);
    uint32_t vacant = CELLS;
    for (int frame = 0; frame < frames; frame++) {
        const uint32_t leaving = (vacant + 1 + roll(&d, CELLS)) % (CELLS + 1);
        mirror_remove(s.scene, CELL, objects[leaving]);
        add_mixed_cell(&s, &d, cell_area(vacant), CELL, odd_radius, objects[vacant]);
        vacant = leaving;
        watch_frame(&s, &counts);
    }
    free(objects);
    judge_tally(&s, &counts, 30000, 30000);
}

static void cells_that_come_and_go_leave_at_most_30_000_tested(void **state) {
    (void)state;
    stream_cells(1, 44);
}

static void cells_with_a_few_huge_objects_do_as_well(void **state) {
    (void)state;
    stream_cells(300, 20);
}

/* The town ends three times its width from where it began. Here a cell comes before one goes. */
static void cells_that_follow_the_camera_leave_at_most_30_000_tested(void **state) {
    (void)state;
    dice d = {4};
    tally counts = {0};
    testbed s = empty_town(NULL);
    uint32_t(*objects)[CELL] = allocate(CELLS + 1, sizeof *objects);
    for (uint32_t cell = 0; cell < 4 * CELLS; cell++) {
        const area strip = {-HALF_SIDE, 400 - 100.0 * cell, 2 * HALF_SIDE, 100};
        add_cell(&s, &d, strip, CELL, objects[cell % (CELLS + 1)]);
        if (cell >= CELLS) {
            mirror_remove(s.scene, CELL, objects[(cell - CELLS) % (CELLS + 1)]);
        }
        if (cell >= CELLS - 1) {
            s.camera = town_camera(RANGE, 0, 0, strip.z + HALF_SIDE, 0);
            watch_frame(&s, &counts);
        }
    }
    free(objects);
    judge_tally(&s, &counts, 30000, 30000);
}

/* The town is so sparse that a fresh load tests twice what it lists, give or take a fifth. */
static void town_that_grows_a_little_in_every_frame_stays_in_order(void **state) {
    (void)state;
    dice d = {12};
    testbed s = empty_town(NULL);
    s.camera = town_camera(3 * RANGE, 0, 0, 0, 0);
    for (int frame = 0; frame < 400; frame++) {
        add_cell(&s, &d, whole_town, 20, NULL);
        watch_frame(&s, NULL);
    }
    const wn_view_stats last = watch_checked_frame(&s);
    print_message("%u tested for %u listed\n", (unsigned)last.tested, last.listed);
    testbed_destroy(&s);
    assert_in_range(last.tested, last.listed, last.listed * 7 / 2);
}

static void small_scene_with_room_for_many_tests_few(void **state) {
    (void)state;
    enum { COUNT = 200 };
    dice d = {13};
    const test_model model = one_level_model();
    testbed s = {mirror_create_with(100000, false), NULL, town_camera(RANGE, 0, 0, 0, 0)};
    mirror_add_model(s.scene, &model);
    s.judge = judge_create(s.scene, NULL);
    uint32_t objects[COUNT];
    for (int frame = 0; frame < 20; frame++) {
        mirror_remove(s.scene, frame ? COUNT : 0, objects);
        add_cell(&s, &d, whole_town, COUNT, objects);
        assert_in_range(watch_checked_frame(&s).tested, 0, COUNT * 3 / 2);
    }
    testbed_destroy(&s);
}

/* Each step is wider than a cluster. */
static void town_on_a_fast_ship_stays_in_order(void **state) {
    (void)state;
    enum { COUNT = 20000, STEP = 100 };
    dice d = {14};
    testbed s = empty_town(NULL);
    uint32_t *objects = allocate(COUNT, sizeof *objects);
    matrix *transforms = allocate(COUNT, sizeof *transforms);
    add_cell(&s, &d, whole_town, COUNT, objects);
    for (int frame = 0; frame < 40; frame++) {
        watch_frame(&s, NULL);
        for (uint32_t i = 0; i < COUNT; i++) {
            transforms[i] = times(placed(STEP, 0, 0), s.scene->objects[i].transform);
        }
        mirror_move_many(s.scene, COUNT, objects, transforms);
        s.camera = town_camera(3 * RANGE, STEP * (frame + 1), 0, 0, 0);
    }
    assert_true(tested_over_fresh(&s) < 1.5);
    free(objects);
    free(transforms);
    testbed_destroy(&s);
}

/* The frame is: an occluding view, then an older one, before the first has had its late pass. */
static void order_returns_though_a_view_is_prepared_between_anothers_passes(void **state) {
    (void)state;
    enum { COUNT = 20000, JUMPERS = 3000 };
    dice d = {16};
    testbed s = empty_town(NULL);
    s.camera = town_camera(3 * RANGE, 0, 0, 0, 0);
    add_cell(&s, &d, whole_town, COUNT, NULL);
    wn_view *occluding = NULL;
    assert_ok(wn_view_create(
        s.scene->scene,
        &(wn_view_desc){.struct_size = sizeof(wn_view_desc), .flags = WN_VIEW_OCCLUSION},
        &occluding));
    const wn_camera camera = camera_desc(&s.camera);
    for (int frame = 0; frame < REST_FRAMES; frame++) {
        for (uint32_t i = 0; frame == 1 && i < JUMPERS; i++) {
            mirror_move(s.scene, i, somewhere(&d, whole_town, 1));
        }
        assert_ok(wn_view_prepare(occluding, &camera, NULL));
        watch_frame(&s, NULL);
    }
    assert_true(tested_over_fresh(&s) <= 1.5);
    testbed_destroy(&s);
}

/* Each keeps to a heading of its own, so neighbours part by up to a metre in every frame. */
static void moving_everything_leaves_20_000_tested_and_60_000_at_worst(void **state) {
    (void)state;
    dice d = {5};
    tally counts = {0};
    testbed s = loaded_town(&d);
    uint32_t *objects = allocate(TOWN, sizeof *objects);
    matrix *transforms = allocate(TOWN, sizeof *transforms);
    float(*steps)[2] = allocate(TOWN, sizeof *steps);
    for (uint32_t i = 0; i < TOWN; i++) {
        const double heading = between(&d, 0, 2 * acos(-1));
        objects[i] = i;
        transforms[i] = s.scene->objects[i].transform;
        steps[i][0] = (float)(0.5 * cos(heading));
        steps[i][1] = (float)(0.5 * sin(heading));
    }
    for (int frame = 0; frame < 80; frame++) {
        for (uint32_t i = 0; i < TOWN; i++) {
            transforms[i].m[12] += steps[i][0];
            transforms[i].m[14] += steps[i][1];
        }
        mirror_move_many(s.scene, TOWN, objects, transforms);
        watch_frame(&s, &counts);
    }
    free(objects);
    free(transforms);
    free(steps);
    judge_tally(&s, &counts, 20000, 60000);
}

/* All are out of view: behind the camera, beyond the town, and two at once on either hand. */
static void newcomers_that_lie_together_are_culled_together_at_once(void **state) {
    (void)state;
    static const struct {
        uint32_t count;
        area cells[2];
    } arrivals[] = {{500, {{-20, 60, 40, 40}}},
                    {CELL, {{-150, 100, 300, 300}}},
                    {5000, {{-3000, -3000, 150, 150}}},
                    {4000, {{-400, -150, 140, 140}, {260, -150, 140, 140}}}};
    dice d = {6};
    testbed s = loaded_town(&d);
    bool held = true;
    for (size_t i = 0; i < sizeof arrivals / sizeof *arrivals; i++) {
        const wn_view_stats before = s.judge->stats;
        uint32_t newcomers = 0;
        for (int cell = 0; cell < 2 && arrivals[i].cells[cell].width > 0; cell++) {
            add_cell(&s, &d, arrivals[i].cells[cell], arrivals[i].count, NULL);
            newcomers += arrivals[i].count;
        }
        const wn_view_stats after = watch_checked_frame(&s);
        print_message("%u newcomers: %u tested before, and %u in their first frame\n", newcomers,
                      (unsigned)before.tested, (unsigned)after.tested);
        assert_int_equal(after.listed, before.listed);
        held &= after.tested <= before.tested + newcomers / 10 + 128;
    }
    testbed_destroy(&s);
    assert_true(held);
}

/* Outliers and mixed sizes, from the first frame on */

typedef struct minority {
    uint32_t one_in;
    double radius;
    double shift; /* along each axis */
    bool parked;  /* all are at one point */
} minority;

static testbed mixed_town(uint64_t seed, const test_model *model, minority odd) {
    dice d = {seed};
    testbed s = empty_town(model);
    matrix *transforms = allocate(TOWN, sizeof *transforms);
    for (uint32_t i = 0; i < TOWN; i++) {
        if (odd.one_in && one_in(&d, odd.one_in)) {
            transforms[i] = times(placed(odd.shift, odd.shift, odd.shift),
                                  somewhere(&d, odd.parked ? (area){0} : whole_town, odd.radius));
        } else {
            transforms[i] = somewhere(&d, whole_town, 1);
        }
    }
    mirror_add_many(s.scene, 0, TOWN, transforms, NULL);
    free(transforms);
    return s;
}

/* Looks two ways from (at, at, at). */
static bool tests_what_it_lists(testbed *s, double range, double at) {
    bool held = true;
    for (int yaw = 0; yaw < 180; yaw += 110) {
        s->camera = town_camera(range, at, at, at, yaw);
        const wn_view_stats stats = watch_checked_frame(s);
        const uint32_t limit = 3 * stats.listed + 2000;
        print_message("%u tested for %u listed; the limit is %u\n", (unsigned)stats.tested,
                      stats.listed, limit);
        assert_in_range(stats.listed, 700, 5000);
        held &= stats.tested <= limit;
    }
    return held;
}

static void judge_mixed_town(testbed s, double range) {
    const bool held = tests_what_it_lists(&s, range, 0);
    testbed_destroy(&s);
    assert_true(held);
}

/* A sample of the objects may miss one pool by luck, so there are two. */
static void pool_parked_far_away_does_not_spoil_the_town(void **state) {
    (void)state;
    const minority pool = {.one_in = 20, .radius = 1, .shift = far_away, .parked = true};
    judge_mixed_town(mixed_town(7, NULL, pool), RANGE);
    judge_mixed_town(mixed_town(17, NULL, pool), RANGE);
}

static void pool_that_outnumbers_the_town_does_not_spoil_it(void **state) {
    (void)state;
    dice d = {15};
    testbed s = empty_town(NULL);
    add_cell(&s, &d, (area){-250, -250, 500, 500}, TOWN / 4, NULL);
    add_cell(&s, &d, (area){far_away, far_away, 0, 0}, TOWN / 3, NULL);
    judge_mixed_town(s, RANGE);
}

static void two_towns_1_700_km_apart_do_not_spoil_each_other(void **state) {
    (void)state;
    testbed s = mixed_town(8, NULL, (minority){.one_in = 2, .radius = 1, .shift = far_away});
    const bool far_one_held = tests_what_it_lists(&s, RANGE, far_away);
    judge_mixed_town(s, RANGE);
    assert_true(far_one_held);
}

static void few_huge_objects_do_not_spoil_the_town(void **state) {
    (void)state;
    judge_mixed_town(mixed_town(9, NULL, (minority){.one_in = 100, .radius = 300}), RANGE);
}

/* A unit sphere has 20 pixels at 87 m, and 800 in view are nearer than that. */
static void objects_that_are_too_small_are_rejected_together(void **state) {
    (void)state;
    const test_model model = model_with_levels((const float[]){60, 20}, 2);
    judge_mixed_town(mixed_town(10, &model, (minority){0}), 2000);
}

static void few_large_objects_do_not_keep_small_ones_tested(void **state) {
    (void)state;
    const test_model model = model_with_levels((const float[]){60, 20}, 2);
    judge_mixed_town(mixed_town(11, &model, (minority){.one_in = 100, .radius = 15}), 2000);
}

int run_town_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_of_one_in_a_hundred_leave_at_most_45_000_tested),
        cmocka_unit_test(town_recovers_from_jumps_in_120_still_frames),
        cmocka_unit_test(cells_that_come_and_go_leave_at_most_30_000_tested),
        cmocka_unit_test(cells_with_a_few_huge_objects_do_as_well),
        cmocka_unit_test(cells_that_follow_the_camera_leave_at_most_30_000_tested),
        cmocka_unit_test(town_that_grows_a_little_in_every_frame_stays_in_order),
        cmocka_unit_test(small_scene_with_room_for_many_tests_few),
        cmocka_unit_test(town_on_a_fast_ship_stays_in_order),
        cmocka_unit_test(order_returns_though_a_view_is_prepared_between_anothers_passes),
        cmocka_unit_test(moving_everything_leaves_20_000_tested_and_60_000_at_worst),
        cmocka_unit_test(newcomers_that_lie_together_are_culled_together_at_once),
        cmocka_unit_test(pool_parked_far_away_does_not_spoil_the_town),
        cmocka_unit_test(pool_that_outnumbers_the_town_does_not_spoil_it),
        cmocka_unit_test(two_towns_1_700_km_apart_do_not_spoil_each_other),
        cmocka_unit_test(few_huge_objects_do_not_spoil_the_town),
        cmocka_unit_test(objects_that_are_too_small_are_rejected_together),
        cmocka_unit_test(few_large_objects_do_not_keep_small_ones_tested),
    };
    return cmocka_run_group_tests_name("town", tests, NULL, NULL);
}
