/* What a point's list holds, against a search of all the lights on the CPU. */
#include "lights/rig.h"

#include "common/noise.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { POINTS = 1500 };

static demo_random dice;

static float between(float low, float high) {
    return demo_random_between(&dice, low, high);
}

static void random_direction(double direction[3]) {
    const double z = between(-1, 1), angle = between(0, 6.2831853f), ring = sqrt(1 - z * z);
    memcpy(direction, (double[3]){ring * cos(angle), ring * sin(angle), z}, sizeof(double[3]));
}

/* Half are spot lights, from needles to hemispheres. */
static wn_light_source random_light(const double center[3], float spread, float range) {
    wn_light_source light = point_light(center[0], center[1], center[2], range);
    double direction[3];
    random_direction(direction);
    for (int i = 0; i < 3; i++) {
        light.position[i] += between(-spread, spread);
        light.color[i] = between(0.1f, 1);
        light.direction[i] = (float)direction[i] * range;
    }
    if (demo_random_below(&dice, 2)) {
        light.outer_cone = fminf(0.02f * expf(between(0, 4.8f)), 1.5707963f);
        light.inner_cone = light.outer_cone * fminf(between(0, 1.2f), 1);
    }
    return light;
}

static bool in_frustum(const camera_facts *facts, const double at[3]) {
    for (int i = 0; i < facts->plane_count; i++) {
        const double *plane = facts->planes[i];
        if (plane[0] * at[0] + plane[1] * at[1] + plane[2] * at[2] + plane[3] < 0) {
            return false;
        }
    }
    return true;
}

/* Anywhere in its reach, and most often near the rim of its sphere or its cone. */
static point point_in(const wn_light_source *light) {
    double way[3];
    random_direction(way);
    if (light->outer_cone > 0) {
        const float *axis = light->direction;
        const double length = hypotf(axis[0], hypotf(axis[1], axis[2]));
        const double along = (way[0] * axis[0] + way[1] * axis[1] + way[2] * axis[2]) / length;
        const double angle = light->outer_cone * fminf(between(0, 2), 0.99f);
        for (int i = 0; i < 3; i++) {
            const double aside = (way[i] - along * axis[i] / length) / sqrt(1 - along * along);
            way[i] = cos(angle) * axis[i] / length + sin(angle) * aside;
        }
    }
    const double distance = light->range * fminf(between(0.05f, 2), 0.998f);
    point inside;
    for (int i = 0; i < 3; i++) {
        inside.at[i] = light->position[i] + way[i] * distance;
    }
    return inside;
}

typedef struct tally {
    size_t points, reaching, listed;
} tally;

static tally check_points(const rig *with, const wn_light_source *lights, uint32_t count,
                          const point *points, size_t point_count) {
    tally sums = {.points = point_count};
    survey taken = rig_survey(with, points, point_count, count);
    for (size_t p = 0; p < point_count; p++) {
        for (uint32_t i = 0; i < count; i++) {
            if (share_at(&lights[i], points[p].at) > 0) {
                sums.reaching++;
                if (!survey_lists(&taken, p, i)) {
                    fail_msg("light %u reaches point %zu, whose list lacks it", i, p);
                }
            }
        }
        assert_int_equal(taken.findings[p].out_of_order, 0);
        sums.listed += taken.findings[p].listed;
    }
    survey_free(&taken);
    return sums;
}

/* The lights have the indices from 0 up. */
static tally check_lists(const rig *with, const wn_light_source *lights, uint32_t count) {
    static point points[POINTS];
    const camera_facts facts = facts_of(&with->camera);
    size_t found = 0;
    for (int tries = 0; found < POINTS && tries < 40 * POINTS; tries++) {
        points[found] = point_in(&lights[demo_random_below(&dice, count)]);
        found += in_frustum(&facts, points[found].at);
    }
    return found > 0 ? check_points(with, lights, count, points, found) : (tally){0};
}

static test_camera random_camera(uint32_t round) {
    const uint32_t width = 9 + demo_random_below(&dice, 150);
    const uint32_t height = 9 + demo_random_below(&dice, 100);
    const uint64_t flags = demo_random_below(&dice, 8);
    test_camera camera =
        round % 3 == 0
            ? orthographic(between(10, 80), width, height, round % 2 ? -40 : 1, 60, flags)
            : perspective(between(20, 140), width, height, between(0.01f, 2),
                          round % 2 ? INFINITY : 45, flags);
    if (round % 4 == 1) { /* off-centre, or for an orthographic camera oblique */
        camera.projection.m[8] += between(-1, 1) * camera.projection.m[0] * 0.5f;
        camera.projection.m[9] += between(-1, 1) * camera.projection.m[5] * 0.5f;
    }
    if (round % 5 == 2) { /* mirrored, with slanted pixels */
        camera.projection.m[0] *= -1;
        camera.projection.m[4] = 0.4f * camera.projection.m[5];
    }
    camera = moved_to(camera, between(-20, 20), between(-20, 20), between(-20, 20), between(0, 360),
                      between(-89, 89));
    if (round % 7 == 3) { /* left-handed */
        camera.view = times(scaled(1, 1, -1), camera.view);
        camera.projection = times(camera.projection, scaled(1, 1, -1));
    }
    return camera;
}

static void every_light_that_reaches_a_point_is_in_its_list(void **state) {
    (void)state;
    enum { MOST = 700 };
    static wn_light_source lights[MOST];
    rig with = rig_create(0);
    wn_light_bins *roomy = with.bins, *cramped;
    const wn_light_bins_desc little = {sizeof little, 12 << 10};
    assert_ok(wn_light_bins_create(fixture_context(), &little, &cramped));
    const char *asked = getenv("WINNOW_ROUNDS");
    const uint32_t rounds = asked ? (uint32_t)strtoul(asked, NULL, 10) : 42;
    size_t points = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        dice = (demo_random){round};
        const uint32_t count = 1 + demo_random_below(&dice, MOST);
        const float least = between(-3, 1), most = least + between(0, 5);
        for (uint32_t i = 0; i < count; i++) {
            lights[i] = random_light((double[3]){0}, 40, expf(between(least, most)));
        }
        wn_lights_destroy(with.set);
        assert_ok(wn_lights_create(fixture_context(), NULL, &with.set));
        assert_ok(wn_lights_add(with.set, count, lights, NULL));
        with.camera = random_camera(round);
        with.bins = cramped;
        rig_prepare(&with, 0);
        check_lists(&with, lights, count);
        with.bins = roomy;
        rig_prepare(&with, 0);
        points += check_lists(&with, lights, count).points;
    }
    assert_true(points > rounds * POINTS / 2);
    wn_light_bins_destroy(cramped);
    rig_destroy(&with);
}

enum { FIELD = 3000 };

/* Over a plain, with one light that covers it all, and one very far away. */
static const wn_light_source *add_field(rig *with) {
    static wn_light_source lights[FIELD];
    dice = (demo_random){7};
    for (uint32_t i = 0; i < FIELD; i++) {
        lights[i] = random_light((double[3]){0, 0, -70}, 70, between(2, 5));
        lights[i].position[1] = between(-7.5f, -6);
    }
    lights[5] = point_light(0, 30, -50, 5000);
    lights[6] = point_light(0, -8, -90000, 3);
    assert_ok(wn_lights_add(with->set, FIELD, lights, NULL));
    with->camera =
        perspective(40, 320, 180, 0.1, INFINITY, WN_DEPTH_ZERO_TO_ONE | WN_DEPTH_REVERSED);
    return lights;
}

static tally check_ground(const rig *with, const wn_light_source *lights) {
    static point ground[POINTS];
    for (size_t i = 0; i < POINTS; i++) {
        const double depth = 8 / between(0.06f, 0.36f);
        ground[i] = (point){{between(-0.6f, 0.6f) * depth, -8, -depth}};
    }
    return check_points(with, lights, FIELD, ground, POINTS);
}

static void lists_hold_few_lights_that_do_not_reach(void **state) {
    (void)state;
    rig with = rig_create(0);
    const wn_light_source *lights = add_field(&with);
    rig_prepare(&with, 0);
    assert_int_equal(rig_prepare(&with, 0).coarse_tiles, 0);
    const tally sums = check_ground(&with, lights);
    assert_in_range(sums.listed, sums.reaching, sums.reaching * 5 / 2);
    assert_true(sums.reaching > 3 * sums.points);
    rig_destroy(&with);
}

static void lists_that_find_no_room_lose_no_light(void **state) {
    (void)state;
    const size_t limits[] = {1, 4 << 10, 100 << 10};
    uint64_t entries = 0;
    for (size_t i = 0; i < 3; i++) {
        rig with = rig_create(limits[i]);
        const wn_light_source *lights = add_field(&with);
        for (int frame = 0; frame < 2; frame++) {
            const wn_light_stats stats = rig_prepare(&with, 0);
            assert_true(stats.coarse_tiles > 0 && stats.entries * 4 <= limits[i]);
            entries += stats.entries;
            check_ground(&with, lights);
        }
        rig_destroy(&with);
    }
    assert_true(entries > 0);
}

/* From the first frame on: the tiles merge, and none falls back on all the lights in view. */
static void lists_that_find_too_little_room_stay_short(void **state) {
    (void)state;
    rig with = rig_create(48 << 10);
    const wn_light_source *lights = add_field(&with);
    const wn_light_stats stats = rig_prepare(&with, 0);
    assert_int_equal(stats.coarse_tiles, stats.tiles);
    const tally sums = check_ground(&with, lights);
    assert_in_range(sums.listed / sums.points, 1, stats.in_view / 10);
    rig_destroy(&with);
}

enum { LARGE_LIGHTS = 600 };

/* Each covers the screen. */
static void add_large_lights(const rig *with, wn_light *handles) {
    static wn_light_source lights[LARGE_LIGHTS];
    dice = (demo_random){3};
    for (uint32_t i = 0; i < LARGE_LIGHTS; i++) {
        lights[i] = point_light(between(-9, 9), between(-9, 9), between(-9, 9), 200);
    }
    assert_ok(wn_lights_add(with->set, LARGE_LIGHTS, lights, handles));
}

static void large_lights_all_count_from_the_first_frame_and_the_lists_then_grow(void **state) {
    (void)state;
    rig with = rig_create(0);
    add_large_lights(&with, NULL);
    const uint32_t coarse[] = {96, 0};
    for (int frame = 0; frame < 3; frame++) {
        const wn_light_stats stats = rig_prepare(&with, 0);
        assert_in_range(stats.coarse_tiles, frame == 0, coarse[frame == 2]);
        assert_int_equal(rig_find(&with, 3, -2, -20).lit, LARGE_LIGHTS);
    }
    rig_destroy(&with);
}

/* As the renderer's do in a split screen. Both cameras' reports arrive together. */
static void lists_grow_for_each_camera_that_shares_the_bins(void **state) {
    (void)state;
    rig with = rig_create(0);
    add_large_lights(&with, NULL);
    const test_camera elsewhere = moved_to(with.camera, 9000, 0, 0, 0, 0);
    const wn_camera cameras[] = {camera_desc(&with.camera), camera_desc(&elsewhere)};
    strict_set_latency(fixture_strict(), 1);
    for (int frame = 0; frame < 5; frame++) {
        for (int i = 0; i < 2; i++) {
            assert_ok(wn_light_bins_prepare(with.bins, with.set, &cameras[i], NULL));
        }
        fixture_end_frame();
    }
    assert_int_equal(rig_prepare(&with, 0).coarse_tiles, 0);
    rig_destroy(&with);
}

static void cells_return_after_a_burst_of_lights_that_took_all_the_room(void **state) {
    (void)state;
    static wn_light burst[LARGE_LIGHTS];
    rig with = rig_create(13 << 10);
    with.camera = perspective(60, 24, 16, 0.1, 1000, 0);
    const wn_light_source torch = point_light(0, 0, -10, 3);
    assert_ok(wn_lights_add(with.set, 1, &torch, NULL));
    add_large_lights(&with, burst);
    rig_prepare(&with, 0);
    assert_int_equal(rig_prepare(&with, 0).coarse_tiles, 6);
    assert_ok(wn_lights_remove(with.set, LARGE_LIGHTS, burst));
    assert_int_equal(rig_prepare(&with, 0).coarse_tiles, 0);
    rig_destroy(&with);
}

static void any_crowd_in_one_cell_is_listed_whole(void **state) {
    (void)state;
    const uint32_t crowds[] = {5000, 16384, 16385, 100000};
    rig with = rig_create(0);
    wn_light_source dim = point_light(0.4, 0.4, -10, 0.2f);
    dim.color[0] = 0.001f;
    const double at[3] = {0.4, 0.4, -9.9};
    uint32_t count = 0, first;
    for (size_t i = 0; i < 4; count = crowds[i++]) {
        assert_ok(wn_lights_reserve(with.set, crowds[i] - count, &dim, &first));
        for (int frame = 0; frame < 3; frame++) {
            const wn_light_stats stats = rig_prepare(&with, 0);
            const finding found = rig_find(&with, at[0], at[1], at[2]);
            assert_int_equal(stats.in_view, crowds[i]);
            assert_int_equal(found.lit, crowds[i]);
            assert_int_equal(found.out_of_order, 0);
            assert_true(fabs(found.color[0] / (crowds[i] * 0.001 * share_at(&dim, at)) - 1) < 1e-3);
            assert_true(frame < 2 || (stats.coarse_tiles > 0) == (crowds[i] > 16384));
            assert_int_equal(rig_find(&with, -3, 0, -10).listed, 0);
        }
    }
    rig_destroy(&with);
}

static void one_cell_lists_all_in_view_and_gives_the_same_light(void **state) {
    (void)state;
    rig with = rig_create(0);
    add_field(&with);
    const wn_light_stats binned = rig_prepare(&with, 0);
    const finding few = rig_find(&with, 1, -7, -40);
    const wn_light_stats stats = rig_prepare(&with, WN_LIGHT_BINS_ONE_CELL);
    const finding all = rig_find(&with, 1, -7, -40);
    assert_int_equal(binned.tiles, 40 * 23);
    assert_int_equal(stats.tiles, 0);
    assert_in_range(stats.in_view, FIELD / 3, FIELD * 3 / 4);
    assert_int_equal(stats.in_view, binned.in_view);
    assert_int_equal(all.listed, stats.in_view);
    assert_int_equal(all.lit, few.lit);
    assert_close(all.color[1], few.color[1]);
    rig_destroy(&with);
}

static void spot_light_that_faces_away_is_not_in_view(void **state) {
    (void)state;
    rig with = rig_create(0);
    wn_light_source spot = point_light(0, 0, 1, 10);
    spot.direction[2] = 1;
    spot.outer_cone = 0.5f;
    wn_light handle;
    assert_ok(wn_lights_add(with.set, 1, &spot, &handle));
    assert_int_equal(rig_prepare(&with, 0).in_view, 0);
    assert_ok(wn_lights_aim(with.set, 1, &handle, (float[3]){0, 0, -1}, 0));
    assert_int_equal(rig_prepare(&with, 0).in_view, 1);
    rig_destroy(&with);
}

/* With few groups to a launch, which is then folded into rows, and with every index checked. */
static void largest_screen_is_binned_within_the_least_limits(void **state) {
    (void)state;
    strict_limits limits = strict_least_limits();
    limits.group_count = 100;
    fixture_push(&(fixture_desc){
        .limits = &limits, .context.upload_bytes = 64 << 10, .checks_bounds = true});
    rig with = rig_create(0);
    const wn_light_source *lights = add_field(&with);
    with.camera = perspective(5, 16384, 1000, 0.1, 1000, 0);
    with.camera = moved_to(with.camera, 0, -7, 0, 0, 0);
    assert_int_equal(rig_prepare(&with, 0).tiles, 128 * 8);
    static point points[100];
    for (size_t i = 0; i < 100; i++) {
        points[i] = (point){{between(-30, 30), between(-8, -6), between(-120, -45)}};
    }
    assert_true(check_points(&with, lights, FIELD, points, 100).reaching > 300);
    rig_destroy(&with);
}

static void still_frame_takes_four_dispatches_sends_no_light_and_never_waits(void **state) {
    (void)state;
    rig with = rig_create(0);
    add_field(&with);
    rig_prepare(&with, 0);
    rig_prepare(&with, 0);
    fixture_end_frame();
    const wn_camera camera = camera_desc(&with.camera);
    strict_set_latency(fixture_strict(), 2);
    strict_forbid_waits(fixture_strict(), true);
    wn_light_stats stats = {.struct_size = sizeof stats};
    for (uint64_t prepare = 3; prepare < 12; prepare++) {
        strict_take_counts(fixture_strict());
        assert_ok(wn_light_bins_prepare(with.bins, with.set, &camera, NULL));
        const strict_counts counts = strict_take_counts(fixture_strict());
        assert_int_equal(counts.dispatches, 4);
        assert_in_range(counts.barriers, 4, 5);
        assert_in_range(counts.bytes_uploaded, 0, 1024);
        assert_int_equal(counts.allocations, 0);
        assert_ok(wn_light_bins_read_stats(with.bins, false, &stats));
        assert_int_equal(stats.prepare, prepare < 5 ? 2 : prepare - 2);
        fixture_end_frame();
    }
    strict_forbid_waits(fixture_strict(), false);
    rig_destroy(&with);
}

int run_bin_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_light_that_reaches_a_point_is_in_its_list),
        cmocka_unit_test(lists_hold_few_lights_that_do_not_reach),
        cmocka_unit_test(lists_that_find_no_room_lose_no_light),
        cmocka_unit_test(lists_that_find_too_little_room_stay_short),
        cmocka_unit_test(large_lights_all_count_from_the_first_frame_and_the_lists_then_grow),
        cmocka_unit_test(lists_grow_for_each_camera_that_shares_the_bins),
        cmocka_unit_test(cells_return_after_a_burst_of_lights_that_took_all_the_room),
        cmocka_unit_test(any_crowd_in_one_cell_is_listed_whole),
        cmocka_unit_test(one_cell_lists_all_in_view_and_gives_the_same_light),
        cmocka_unit_test(spot_light_that_faces_away_is_not_in_view),
        cmocka_unit_test(largest_screen_is_binned_within_the_least_limits),
        cmocka_unit_test(still_frame_takes_four_dispatches_sends_no_light_and_never_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
