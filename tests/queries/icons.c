#include "queries/icon_checks.h"
#include "queries/suites.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

static icon_case case_of(const icon_input *icons, uint32_t count) {
    return (icon_case){.icons = icons, .desc = {.count = count, .capacity = count}};
}

/* Each icon's result at its own index; all zero for one that is not placed. */
static void place_by_index(icon_case given, wn_icon *by_index) {
    wn_icon *placed = zeroed(given.desc.capacity, sizeof *placed);
    memset(by_index, 0, given.desc.count * sizeof *by_index);
    for (uint32_t i = place_icons(given, placed); i-- > 0;) {
        by_index[placed[i].index] = placed[i];
    }
    free(placed);
}

static void assert_looks(wn_icon icon, float pixels, float alpha) {
    assert_float_equal(icon.pixels, pixels, 1e-3f);
    assert_float_equal(icon.alpha, alpha, 1e-3f);
}

static void covered_icon_shrinks_then_fades(void **state) {
    (void)state;
    const float distance[] = {40, 32, 28, 24, 20, 16, 0};
    const float pixels[] = {32, 32, 24, 16, 16, 0, 0}, alpha[] = {1, 1, 1, 1, 0.5f, 0, 0};
    for (size_t i = 0; i < 7; i++) {
        const icon_input icons[] = {{100 + distance[i], 100, -1, 1}, {100, 100, -50, 2}};
        wn_icon found[2];
        place_by_index(case_of(icons, 2), found);
        assert_looks(found[0], pixels[i], alpha[i]);
        assert_looks(found[1], 32, 1);
    }
}

static void icon_fades_before_a_depth_plane_and_lets_go_of_its_neighbour(void **state) {
    (void)state;
    const float depth[] = {0, 1, 4, 50, 80, 90, 95, 100},
                alpha[] = {0, 0.25f, 1, 1, 1, 0.5f, 0.25f, 0};
    for (size_t i = 0; i < 8; i++) {
        const icon_input icons[] = {{100, 100, -depth[i], 2}, {124, 100, -50, 1}};
        icon_case given = case_of(icons, 2);
        given.desc.near_fade = 4;
        given.desc.far_fade = 20;
        wn_icon found[2];
        place_by_index(given, found);
        assert_looks(found[0], alpha[i] > 0 ? 32 : 0, alpha[i]);
        assert_looks(found[1], 32 - 16 * alpha[i], 1);
    }
}

static void hidden_icon_hides_no_other(void **state) {
    (void)state;
    /* A row in which each icon hides the next, so all hangs on the first. */
    enum { COUNT = 600 };
    static icon_input icons[COUNT];
    static wn_icon found[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        icons[i] = (icon_input){1 + 0.5f * (float)i, 100, -1, 1};
    }
    icon_case given = case_of(icons, COUNT);
    given.desc.pixels = 1;
    place_by_index(given, found);
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_looks(found[i], i % 2 ? 0 : 1, i % 2 ? 0 : 1);
    }
}

/* Of equal importance, so each depends on those before it: one chain runs through them all. */
static void field_icons_in_a_row_match_the_reference(void **state) {
    (void)state;
    enum { COUNT = 5000 };
    static icon_input icons[COUNT];
    const float gap = (float)SCREEN_WIDTH / COUNT, pixels[] = {32, 8, 1.2f * gap};
    for (uint32_t i = 0; i < COUNT; i++) {
        icons[i] = (icon_input){gap * ((float)i + 0.5f), 100, -1, 1};
    }
    icon_case given = case_of(icons, COUNT);
    for (size_t i = 0; i < 3; i++) {
        given.desc.pixels = pixels[i];
        const uint32_t placed = check_icons(given);
        assert_in_range(placed, i == 2 ? COUNT : 16, COUNT);
    }
}

/* Each lies under hundreds of faint ones. */
static void tight_rows_match_the_reference_in_any_direction_and_order(void **state) {
    (void)state;
    enum { COUNT = 4400, REVERSED = 0, OUTWARDS, INWARDS, SHUFFLED, OF_MIXED_SIZES, KINDS };
    static icon_input icons[COUNT];
    static float sizes[COUNT];
    const float across[KINDS] = {0, 120, 100, 500, -200}, up[KINDS] = {100, 120, -30, 0, 0};
    uint64_t seed = 3;
    for (int kind = 0; kind < KINDS; kind++) {
        for (uint32_t i = 0; i < COUNT; i++) {
            const float t = (float)i / COUNT - 0.5f;
            const float rank[KINDS] = {t, -fabsf(t), fabsf(t), random_between(&seed, 0, 1), 0};
            icons[i] = (icon_input){256 + across[kind] * t, 128 + up[kind] * t, -1, 1 + rank[kind]};
            sizes[i] = kind == SHUFFLED ? 0.002f : random_between(&seed, 0.5f, 2);
        }
        icon_case given = case_of(icons, COUNT);
        given.sizes = kind >= SHUFFLED ? sizes : NULL;
        assert_true(check_icons(given) > 256);
    }
}

/* Up to 1,024 only walk the grid. This row starts off the screen, where icons lower alphas too. */
static void icons_served_together_get_the_bits_of_a_walk(void **state) {
    (void)state;
    enum { FEW = 1024, COUNT = FEW + 1 };
    static icon_input icons[COUNT];
    static wn_icon few[COUNT], many[COUNT];
    for (uint32_t i = 0; i < FEW; i++) {
        icons[i] = (icon_input){0.07f * (float)i - 12, -2, -1, 1};
    }
    const uint32_t placed = place_icons(case_of(icons, FEW), few);
    assert_true(placed > 512);
    assert_int_equal(place_icons(case_of(icons, COUNT), many), placed);
    assert_words_equal(few, many, placed * sizeof(wn_icon) / 4);
}

/* llvmpipe would end the loop of a thread that read them all. */
static void large_icon_clears_every_one_of_70000_small(void **state) {
    (void)state;
    check_large_icons_over_small(1, 18 * 4096);
}

/* No icon touches another, but each must look through long lists, or through many cells. */
static void icons_far_from_their_usual_size_are_whole(void **state) {
    (void)state;
    enum { COUNT = 4096, ROW = 64 };
    static icon_input icons[COUNT];
    static float sizes[COUNT];
    icon_case given = case_of(icons, COUNT);
    given.sizes = sizes;
    for (uint32_t i = 0; i < COUNT; i++) {
        /* Neighbours in rank lie around the corner of four cells, each of 32 pixels. */
        const uint32_t place = i * 1237 % COUNT, column = place % ROW, row = place / ROW;
        icons[i] = (icon_input){80.25f + (float)column / 2, 80.25f + (float)row / 2, -1, 1};
        sizes[i] = 0.01f;
    }
    assert_int_equal(check_icons(given), COUNT);

    /* In each batch, one that all but fills the screen and lets the small ones be. */
    given.desc.pixels = 1;
    given.desc.min_scale = 0.001f;
    for (uint32_t i = 0; i < COUNT; i++) {
        sizes[i] = i % 256 == 255 ? 500 : 0.32f;
        icons[i].x = i % 256 == 255 ? 300 : icons[i].x;
    }
    assert_in_range(check_icons(given), COUNT - 15, COUNT);
}

static void overlapping_icons_match_the_reference(void **state) {
    (void)state;
    const uint32_t counts[] = {1, 100, 1000, 9001}, levels[] = {1, 1000000, 1, 50};
    for (size_t i = 0; i < 4; i++) {
        icon_input *icons = random_icons(counts[i], levels[i]);
        icon_case given = case_of(icons, counts[i]);
        check_icons(given);
        given.desc.pixels = 9;
        given.desc.min_scale = i % 2 ? 0.8f : 1;
        check_icons(given);
        free(icons);
    }
}

static void icons_of_very_different_sizes_match_the_reference(void **state) {
    (void)state;
    enum { COUNT = 5000 };
    static float sizes[COUNT];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT; i++) {
        sizes[i] = i % 100 ? random_between(&seed, 0.1f, 2) : random_between(&seed, 2, 20);
    }
    sizes[7] = 1e6f;
    icon_input *icons = random_icons(COUNT, 1000);
    icon_case given = case_of(icons, COUNT);
    given.sizes = sizes;
    given.desc.pixels = 8;
    icons[7].importance = 0.5f;
    assert_true(check_icons(given) > 500);
    icons[7].importance = 1e9f;
    assert_int_equal(check_icons(given), 1);
    free(icons);
}

/* Up to 1,024 take another way than more do. */
static void absent_icons_at_the_end_change_nothing(void **state) {
    (void)state;
    enum { FEW = 1024, COUNT = FEW + 1 };
    static float sizes[COUNT];
    static wn_icon few[COUNT], many[COUNT];
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT; i++) {
        sizes[i] = random_between(&seed, 0.1f, i % 100 ? 2 : 12);
    }
    icon_input *icons = random_icons(COUNT, 20);
    icons[FEW].importance = 0;
    for (uint32_t capacity = 300; capacity <= 900; capacity += 600) {
        icon_case given = {
            icons, sizes,
            .desc = {.count = FEW, .capacity = capacity, .pixels = 8, .far_fade = 30}};
        const uint32_t placed = place_icons(given, few);
        assert_true(placed >= 300);
        given.desc.count = COUNT;
        assert_int_equal(place_icons(given, many), placed);
        assert_words_equal(few, many, placed * sizeof(wn_icon) / 4);
    }
    free(icons);
}

static void pile_in_one_place_shows_its_first(void **state) {
    (void)state;
    enum { COUNT = 5000 };
    static icon_input icons[COUNT];
    static wn_icon placed[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        icons[i] = (icon_input){100, 100, -1, 1};
    }
    assert_int_equal(place_icons(case_of(icons, COUNT), placed), 1);
    assert_int_equal(placed[0].index, 0);

    /* Half faded, the first still hides the rest. */
    icons[COUNT - 1] = (icon_input){120, 100, -2, 2};
    assert_int_equal(place_icons(case_of(icons, COUNT), placed), 2);
    assert_int_equal(placed[1].index, 0);
}

static void least_important_go_when_room_runs_out(void **state) {
    (void)state;
    icon_input *icons = random_icons(5000, 100);
    icon_case given = case_of(icons, 5000);
    const uint32_t capacities[] = {0, 1, 300};
    for (size_t i = 0; i < 3; i++) {
        given.desc.capacity = capacities[i];
        assert_int_equal(check_icons(given), capacities[i]);
    }
    given.desc.count = 0;
    assert_int_equal(check_icons(given), 0);
    free(icons);
}

static float largest_change(const wn_icon *before, const wn_icon *after, uint32_t count) {
    float largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        const wn_icon a = before[i], b = after[i];
        const wn_icon shown = a.alpha > 0 ? a : b;
        const bool inside =
            shown.x > 0 && shown.x < SCREEN_WIDTH && shown.y > 0 && shown.y < SCREEN_HEIGHT;
        if (a.alpha > 0 && b.alpha > 0) {
            largest = fmaxf(largest, fabsf(a.pixels - b.pixels) / 32);
        }
        largest = fmaxf(largest, inside ? fabsf(a.alpha - b.alpha) : 0);
    }
    return largest;
}

static void icons_change_smoothly_even_as_others_leave_the_screen(void **state) {
    (void)state;
    enum { COUNT = 1500 };
    static wn_icon found[2][COUNT];
    icon_input *icons = random_icons(COUNT, 1000000);
    float largest = 0;
    for (int frame = 0; frame < 20; frame++) {
        for (size_t i = 0; i < COUNT; i++) {
            icons[i].x += 0.002f * icons[i].z;
        }
        place_by_index(case_of(icons, COUNT), found[frame % 2]);
        largest = frame ? fmaxf(largest, largest_change(found[0], found[1], COUNT)) : 0;
    }
    assert_true(largest > 0 && largest < 0.1f);
    free(icons);
}

static void same_input_gives_the_same_bits(void **state) {
    (void)state;
    enum { COUNT = 6000 };
    static wn_icon found[2][COUNT];
    icon_input *icons = random_icons(COUNT, 3);
    place_by_index(case_of(icons, COUNT), found[0]);
    place_by_index(case_of(icons, COUNT), found[1]);
    assert_memory_equal(found[0], found[1], sizeof found[0]);
    free(icons);
}

static void perspective_camera_far_from_the_origin_places_what_it_sees(void **state) {
    (void)state;
    /* At (1e6, 0, 0), looking along +X; 90 degrees, reversed, near 0.1 and no far plane. */
    const float view[16] = {0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1e6f, 1};
    const float projection[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, -1, 0, 0, 0.1f, 0};
    const wn_camera camera = {sizeof camera, view,
                              projection,    1000,
                              1000,          .flags = WN_DEPTH_ZERO_TO_ONE | WN_DEPTH_REVERSED};
    const icon_input icons[] = {
        {1e6f + 10, 5, -2, 1},   {1e6f - 10, 0, 0, 9},     {1e6f + 0.0625f, 0, 0, 9},
        {1e6f + 100, 0, 102, 1}, {1e6f + 100, 0, -104, 9}, {1e7f, 0, 0, 1},
    };
    icon_case given = case_of(icons, 6);
    given.camera = &camera;
    given.desc.far_fade = 100; /* of no effect */
    wn_icon placed[6];
    assert_int_equal(place_icons(given, placed), 3);
    assert_int_equal(placed[0].index, 5);
    assert_float_equal(placed[1].x, 1010, 1e-2f);
    assert_looks(placed[1], 32, 1);
    assert_float_equal(placed[2].x, 400, 1e-2f);
    assert_float_equal(placed[2].y, 750, 1e-2f);
    assert_float_equal(placed[2].depth, 10, 1e-4f);
}

static void icons_that_are_not_finite_or_not_counted_are_absent(void **state) {
    (void)state;
    const icon_input icons[] = {{NAN, 9, -1, 9},      {9, 9, -INFINITY, 9}, {9, 9, -1, NAN},
                                {9, 9, -1, INFINITY}, {9, 9, -1, 0},        {9, 9, -1, -9},
                                {9, 9, -101, 9},      {9, 9, -1, 9},        {9, 9, -1, 9},
                                {9, 9, -1, 9},        {9, 9, -1, 1},        {9, 9, -1, 9}};
    const guarded count = guarded_count(11);
    icon_case given = case_of(icons, 12);
    given.sizes = (float[]){1, 1, 1, 1, 1, 1, 1, NAN, 0, -1, 2, 1};
    given.desc.gpu_count = count.buffer;
    wn_icon placed[12];
    assert_int_equal(place_icons(given, placed), 1);
    assert_int_equal(placed[0].index, 10);
    assert_looks(placed[0], 64, 1);
    guarded_finish(count, NULL);
}

static void any_bits_are_safe_as_icons(void **state) {
    (void)state;
    enum { COUNT = 5000 };
    static uint32_t words[5 * COUNT];
    static icon_input icons[COUNT];
    static float sizes[COUNT];
    static wn_icon placed[COUNT];
    uint64_t seed = 2;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        words[i] = next_random(&seed);
    }
    memcpy(icons, words, sizeof icons);
    memcpy(sizes, words + 4 * COUNT, sizeof sizes);
    icon_case given = case_of(icons, COUNT);
    given.sizes = sizes;
    const uint32_t count = place_icons(given, placed);
    assert_true(count > 0);
    for (uint32_t i = 0; i < count; i++) {
        assert_true(isfinite(placed[i].x) && isfinite(placed[i].y) && isfinite(placed[i].pixels));
        assert_true(placed[i].alpha > 0 && placed[i].alpha <= 1 && placed[i].index < COUNT);
    }
}

static void bad_placing_is_refused_and_writes_nothing(void **state) {
    (void)state;
    wn_context *context = fixture_context();
    const wn_camera camera = {sizeof camera, identity, identity, 100, 100, .flags = 0};
    const wn_camera blind = {sizeof blind, identity, NULL, 100, 100, .flags = 0};
    const GLuint icon = buffer_create(&(icon_input){0, 0, 0, 1}, sizeof(icon_input));
    const guarded command = guarded_create(NULL, 4, 0, 0);
    const GLuint placed = buffer_create(NULL, sizeof(wn_icon));
    const wn_icons_desc good = {
        sizeof good, {icon, 0, 0}, .placed = {placed, 0, 0}, .command = command.buffer,
        .count = 1,  .capacity = 1};

    assert_fails(wn_icons_place(NULL, &camera, &good), WN_ERROR_ARGUMENT, "context");
    assert_fails(wn_icons_place(context, NULL, &good), WN_ERROR_ARGUMENT, "camera");
    assert_fails(wn_icons_place(context, &blind, &good), WN_ERROR_ARGUMENT, "projection");
    assert_fails(wn_icons_place(context, &camera, NULL), WN_ERROR_ARGUMENT, "desc");
#define REFUSED(change, words)                                                                     \
    ASSERT_REFUSED(wn_icons_desc, good, change, wn_icons_place(context, &camera, &bad), words)
    REFUSED(bad.struct_size = 0, "struct_size");
    REFUSED(bad.icons.name = 0, "desc->icons");
    REFUSED(bad.count = 2, "desc->icons is too short");
    REFUSED((bad.sizes.name = icon, bad.sizes.offset = 16), "desc->sizes is too short");
    REFUSED((bad.gpu_count.name = icon, bad.gpu_count.offset = 1), "desc->gpu_count.offset");
    REFUSED(bad.placed.name = 0, "desc->placed");
    REFUSED(bad.placed.stride = 32, "desc->placed.stride");
    REFUSED(bad.capacity = 2, "desc->placed is too short");
    REFUSED(bad.command.name = 0, "desc->command");
    REFUSED(bad.command = bad.placed, "desc->command overlaps desc->placed");
    REFUSED(bad.pixels = -1, "desc->pixels");
    REFUSED(bad.pixels = INFINITY, "desc->pixels");
    REFUSED(bad.near_fade = -1, "desc->near_fade");
    REFUSED(bad.far_fade = NAN, "desc->far_fade");
    REFUSED(bad.min_scale = 1.5f, "desc->min_scale");
    REFUSED(bad.min_scale = NAN, "desc->min_scale");
    guarded_finish(command, NULL);
    buffer_destroy(placed);
    buffer_destroy(icon);
}

int run_icons_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(covered_icon_shrinks_then_fades),
        cmocka_unit_test(icon_fades_before_a_depth_plane_and_lets_go_of_its_neighbour),
        cmocka_unit_test(hidden_icon_hides_no_other),
        cmocka_unit_test(field_icons_in_a_row_match_the_reference),
        cmocka_unit_test(tight_rows_match_the_reference_in_any_direction_and_order),
        cmocka_unit_test(icons_served_together_get_the_bits_of_a_walk),
        cmocka_unit_test(large_icon_clears_every_one_of_70000_small),
        cmocka_unit_test(icons_far_from_their_usual_size_are_whole),
        cmocka_unit_test(overlapping_icons_match_the_reference),
        cmocka_unit_test(icons_of_very_different_sizes_match_the_reference),
        cmocka_unit_test(absent_icons_at_the_end_change_nothing),
        cmocka_unit_test(pile_in_one_place_shows_its_first),
        cmocka_unit_test(least_important_go_when_room_runs_out),
        cmocka_unit_test(icons_change_smoothly_even_as_others_leave_the_screen),
        cmocka_unit_test(same_input_gives_the_same_bits),
        cmocka_unit_test(perspective_camera_far_from_the_origin_places_what_it_sees),
        cmocka_unit_test(icons_that_are_not_finite_or_not_counted_are_absent),
        cmocka_unit_test(any_bits_are_safe_as_icons),
        cmocka_unit_test(bad_placing_is_refused_and_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
