/* Surfaces that lie in one plane, where the order of drawing decides which one shows. */
#include "render/suites.h"

#include <string.h>

enum { TILES = 20000, FRAMES = 40 };

static float random_between(uint32_t *seed, float low, float high) {
    *seed = *seed * 1664525u + 1013904223u;
    return low + (high - low) * (float)(*seed >> 8) / (1 << 24);
}

/* Squares that face the camera, within `spread` of its axis. */
static void scatter(uint32_t *seed, float spread, float near_z, float far_z, float (*into)[16]) {
    for (int i = 0; i < TILES; i++) {
        mat4 transform = {{0.5f}, {0, 0.5f}, {0, 0, 0.5f}, {0, 0, 0, 1}};
        transform[3][0] = random_between(seed, -spread, spread);
        transform[3][1] = random_between(seed, -spread, spread);
        transform[3][2] = random_between(seed, near_z, far_z);
        memcpy(into[i], transform, sizeof transform);
    }
}

static uint32_t colors_along_the_middle(const picture *in) {
    uint32_t changes = 0;
    for (int x = 1; x < CANVAS; x++) {
        changes += memcmp(in->pixels[MIDDLE][x], in->pixels[MIDDLE][x - 1], 3) != 0;
    }
    return changes;
}

static void ties_do_not_flicker_while_objects_elsewhere_move(void **state) {
    (void)state;
    static float transforms[TILES][16];
    static uint32_t tints[TILES][4];
    static wn_object tiles[TILES], movers[TILES];
    fixture_push(NULL);
    studio_move_to(fixture_context());
    const wn_model model = model_of(studio.square, flat_color(1, 1, 1));
    uint32_t seed = 1;
    scatter(&seed, 16, -16, -16, transforms);
    assert_ok(wn_objects_add(studio.scene, model, TILES, transforms[0], 0, tiles));
    for (uint32_t i = 0; i < TILES; i++) {
        tints[i][0] = 0xff000000u | i * 2654435761u;
    }
    assert_ok(wn_objects_set_data(studio.scene, TILES, tiles, tints, 0));
    scatter(&seed, 16, 2, 40, transforms);
    assert_ok(wn_objects_add(studio.scene, model, TILES, transforms[0], 0, movers));

    const picture first = shoot();
    assert_int_equal(listed(), TILES);
    assert_true(colors_along_the_middle(&first) > CANVAS / 3);
    for (int frame = 1; frame < FRAMES; frame++) {
        /* They jump about behind the camera, in ever wider bounds, so the clusters are sorted. */
        if (frame >= 8) {
            scatter(&seed, 4.0f * (float)frame, 2, 40, transforms);
            assert_ok(wn_objects_move(studio.scene, TILES, movers, transforms[0], 0));
        }
        studio.frame.flags = frame % 16 < 4 ? 0 : WN_FRAME_OCCLUSION;
        const picture later = shoot();
        assert_int_equal(count_differences(&first, &later, 0), 0);
    }
}

static void any_order_spares_a_dispatch_and_draws_the_same_objects(void **state) {
    (void)state;
    put(studio.cube, flat_color(1, 0, 0), -2, 0, -5, 1);
    put(studio.cube, flat_color(0, 1, 0), 2, 0, -5, 1);
    picture seen[2];
    uint64_t dispatches[2];
    for (int any = 0; any < 2; any++) {
        studio.frame.flags = any ? WN_FRAME_ANY_ORDER : 0;
        draw();
        const uint64_t before = context_stats().dispatches;
        seen[any] = shoot();
        dispatches[any] = context_stats().dispatches - before;
    }
    assert_true(dispatches[1] < dispatches[0]);
    assert_int_equal(count_differences(&seen[0], &seen[1], 0), 0);
}

/* The promise of WN_FRAME_OCCLUSION has this one exception. */
static void occlusion_changes_a_tie_only_in_the_frame_that_an_object_comes_into_view(void **state) {
    (void)state;
    fixture_push(NULL);
    studio_move_to(fixture_context());
    /* The wall's mesh is made last, so it is drawn last, and hides the poster. */
    put(studio.square, flat_color(1, 0, 0), 12, 0, -4, 1);
    put(studio.square, flat_color(0, 1, 0), 0, 0, -4, 32);
    look(10, 0, 0, 10, 0, -4);
    const picture plain = shoot();
    assert_int_equal(listed(), 2);

    studio.frame.flags = WN_FRAME_OCCLUSION;
    look(0, 0, 0, 0, 0, -4);
    draw();
    assert_int_equal(listed(), 1);
    look(10, 0, 0, 10, 0, -4);
    const picture arriving = shoot();
    assert_int_equal(count_color(&arriving, 255, 0, 0), 24 * 24);
    assert_int_equal(count_differences(&plain, &arriving, 0), 24 * 24);
    for (int frame = 0; frame < 6; frame++) {
        const picture later = shoot();
        assert_int_equal(count_differences(&plain, &later, 0), 0);
    }
}

int run_tie_tests(void) {
    const struct CMUnitTest tests[] = {
        studio_test(ties_do_not_flicker_while_objects_elsewhere_move),
        studio_test(any_order_spares_a_dispatch_and_draws_the_same_objects),
        studio_test(occlusion_changes_a_tie_only_in_the_frame_that_an_object_comes_into_view),
    };
    return cmocka_run_group_tests_name("ties", tests, NULL, NULL);
}
