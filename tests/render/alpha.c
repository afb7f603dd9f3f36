/* Holes, fringes and glass. */
#include "render/suites.h"

#include <string.h>

enum { SIDE = 256, LEAF = WN_MATERIAL_UNLIT | WN_MATERIAL_ALPHA_TEST | WN_MATERIAL_DOUBLE_SIDED };

static uint8_t texels[SIDE][SIDE][4];

static uint32_t scramble(uint32_t x, uint32_t y) {
    uint32_t bits = (x * 0x9e3779b1u ^ y * 0x85ebca77u) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 15) * 0x297a2d39u;
    return (bits ^ bits >> 16) % 100;
}

typedef enum pattern { SPECKS, BLOBS, STRIPES, SOFT_NOISE, PATTERNS } pattern;

/* White, and 30% of it passes the cutoff that is returned. The rest is clear black. */
static float paint_leaves(pattern kind) {
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const uint32_t x = i % SIDE, y = i / SIDE;
        const uint32_t ranks[] = {scramble(x, y), scramble(x / 6, y / 6), (x + 2 * y) % 10 * 10};
        memset(texels[y][x], kind == SOFT_NOISE || ranks[kind] < 30 ? 255 : 0, 4);
        texels[y][x][3] =
            kind == SOFT_NOISE ? (uint8_t)(scramble(x, y) * 255 / 99) : texels[y][x][3];
    }
    return kind == SOFT_NOISE ? 0.7f : 0.5f;
}

static wn_material leaves(pattern kind) {
    const float cutoff = paint_leaves(kind);
    return material(
        (wn_material_desc){.texture = texture(texels[0][0], SIDE, SIDE, WN_TEXTURE_OWN_SIZE),
                           .alpha_cutoff = cutoff,
                           .flags = LEAF});
}

static double light_of(uint8_t value) {
    return value <= 10 ? value / 255.0 / 12.92 : pow((value / 255.0 + 0.055) / 1.055, 2.4);
}

/* Within the square of this side in the middle. */
static double mean_red(const picture *in, int side) {
    double sum = 0;
    for (int i = 0; i < side * side; i++) {
        sum += light_of(in->pixels[MIDDLE - side / 2 + i / side][MIDDLE - side / 2 + i % side][0]);
    }
    return sum / (side * side);
}

static void show_units_as(float pixels) {
    const float half = CANVAS / pixels;
    glm_ortho(-half, half, -half, half, 0.1f, 10, studio.projection);
}

static void assert_share(double found, double expected, const char *what, int size) {
    if (fabs(found - expected) > 0.08) {
        fail_msg("%s at %d pixels: %.2f, and not %.2f", what, size, found, expected);
    }
}

static void leaves_cover_as_much_at_any_distance(void **state) {
    (void)state;
    static const char *const names[] = {"specks", "blobs", "stripes", "soft noise"};
    static const int sizes[] = {96, 64, 44, 32, 22, 16, 12, 8};
    for (pattern kind = 0; kind < PATTERNS; kind++) {
        const wn_object card = put(studio.square, leaves(kind), 0, 0, -5, 1);
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
            show_units_as((float)sizes[i]);
            const picture seen = shoot();
            assert_share(mean_red(&seen, sizes[i]), 0.3, names[kind], sizes[i]);
        }
        assert_ok(wn_objects_set_layers(studio.scene, 1, &card, 0));
    }
}

static void leaves_of_the_renderers_one_size_cover_as_much_too(void **state) {
    (void)state;
    paint_leaves(BLOBS);
    const wn_material look =
        material((wn_material_desc){.texture = texture(texels[0][0], 32, 32, 0), .flags = LEAF});
    put(studio.square, look, 0, 0, -5, 1);
    show_units_as(CANVAS);
    const picture near = shoot();
    show_units_as(8);
    const picture far = shoot();
    assert_share(mean_red(&far, 8), mean_red(&near, CANVAS), "blobs", 8);
}

/* The sun shines along the view, through a card that lies behind the camera. */
static void shadow_of_leaves_is_as_dark_at_any_size(void **state) {
    (void)state;
    put(studio.square, material((wn_material_desc){0}), 0, 0, -5, 9);
    put(studio.square, leaves(SPECKS), 0, 0, 3, 1);
    show_units_as(CANVAS);
    for (uint32_t size = 1024; size >= 64; size /= 4) {
        const wn_sun sun = {sizeof sun,           {0, 0, 1},     {1, 1, 1},
                            .shadow_distance = 9, .cascades = 1, .shadow_size = size};
        studio.frame.sun = &sun;
        const picture seen = shoot();
        assert_share(1 - mean_red(&seen, CANVAS - 16), 0.3, "shadow", (int)size);
    }
}

static void layers_of_leaves_add_up_when_multisampled(void **state) {
    (void)state;
    const canvas smooth = canvas_create(GL_RGBA8, GL_DEPTH24_STENCIL8, 4);
    const wn_material look = leaves(SPECKS);
    studio.frame.framebuffer = smooth.framebuffer;
    show_units_as(24);
    for (int layers = 1; layers <= 3; layers++) {
        mat4 place_of_card;
        glm_translate_make(place_of_card,
                           (vec3){0.07f * (float)layers, 0.05f * (float)layers, (float)-layers});
        glm_rotate_z(place_of_card, (float)layers, place_of_card);
        place(model_of(studio.square, look), place_of_card);
        const picture seen = shoot();
        assert_share(mean_red(&seen, 12), 1 - pow(0.7, layers), "layers", 24);
        assert_true(count_color(&seen, 255, 255, 255) < (layers == 1 ? 1u : 99u));
    }
    canvas_destroy(smooth);
}

static void edge_of_a_hole_is_smooth_when_multisampled(void **state) {
    (void)state;
    static const uint8_t ramp[] = {255, 255, 255, 0, 255, 255, 255, 255};
    const canvas smooth = canvas_create(GL_RGBA8, GL_DEPTH24_STENCIL8, 4);
    studio.frame.framebuffer = smooth.framebuffer;
    mat4 tilted;
    glm_translate_make(tilted, (vec3){0, 0, -0.6f});
    glm_rotate_z(tilted, 0.1f, tilted);
    const wn_texture map = texture(ramp, 2, 1, WN_TEXTURE_CLAMP | WN_TEXTURE_OWN_SIZE);
    place(model_of(studio.square, material((wn_material_desc){.texture = map, .flags = LEAF})),
          tilted);
    const picture seen = shoot();
    const size_t between =
        CANVAS * CANVAS - count_color(&seen, 0, 0, 0) - count_color(&seen, 255, 255, 255);
    assert_in_range(between, CANVAS / 2, CANVAS * 3 / 2);
    canvas_destroy(smooth);
}

static void gradient_keeps_a_sharp_edge_far_away(void **state) {
    (void)state;
    for (int i = 0; i < SIDE * SIDE; i++) {
        memcpy(texels[i / SIDE][i % SIDE], (const uint8_t[]){255, 255, 255, (uint8_t)i}, 4);
    }
    const wn_texture map =
        texture(texels[0][0], SIDE, SIDE, WN_TEXTURE_OWN_SIZE | WN_TEXTURE_CLAMP);
    put(studio.square,
        material((wn_material_desc){.texture = map, .alpha_cutoff = 0.75f, .flags = LEAF}), 0, 0,
        -5, 1);
    show_units_as(16);
    const picture seen = shoot();
    assert_int_equal(count_color(&seen, 255, 255, 255), 4 * 16);
    for (int y = MIDDLE - 8; y < MIDDLE + 8; y++) {
        assert_pixel(seen, MIDDLE + 4, y, 1, 1, 1);
    }
}

static void white_leaves_on_clear_black_have_white_edges(void **state) {
    (void)state;
    paint_leaves(BLOBS);
    for (uint64_t flags = 0; flags <= WN_TEXTURE_OWN_SIZE; flags += WN_TEXTURE_OWN_SIZE) {
        const wn_texture map = texture(texels[0][0], SIDE, SIDE, flags);
        const wn_object card =
            put(studio.square, material((wn_material_desc){.texture = map, .flags = LEAF}), 0, 0,
                -5, 1);
        for (int size = 2000; size > 10; size /= 3) {
            show_units_as((float)size);
            const picture seen = shoot();
            const size_t white = count_color(&seen, 255, 255, 255);
            assert_true(white > 0);
            assert_int_equal(white + count_color(&seen, 0, 0, 0), CANVAS * CANVAS);
        }
        assert_ok(wn_objects_set_layers(studio.scene, 1, &card, 0));
    }
}

/* Opaque red and clear blue, in both a cut-out material and an opaque one, made in either order. */
static void alpha_has_no_effect_on_an_opaque_material(void **state) {
    (void)state;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const uint8_t red = (i + i / SIDE) % 2 ? 255 : 0;
        memcpy(texels[i / SIDE][i % SIDE], (const uint8_t[]){red, 0, (uint8_t)~red, red}, 4);
    }
    for (int row = 0; row < 4; row++) {
        const wn_texture map = texture(texels[0][0], SIDE, SIDE, row & 2 ? WN_TEXTURE_OWN_SIZE : 0);
        for (int i = 0; i < 2; i++) {
            const int glass = (i ^ row) & 1;
            const uint64_t flags = WN_MATERIAL_UNLIT | (glass ? WN_MATERIAL_BLENDED : 0);
            put(studio.square, material((wn_material_desc){.texture = map, .flags = flags}),
                (float)(4 * glass - 2), (float)(4 * row - 6), -8, 1);
        }
    }
    for (int trimmed = 0; trimmed < 2; trimmed++) {
        const picture seen = shoot();
        for (int row = 0; row < 4; row++) {
            assert_pixel(seen, MIDDLE - 12, 12 + 24 * row, 0.5, 0, 0.5);
            assert_pixel(seen, MIDDLE + 12, 12 + 24 * row, 0.5, 0, 0);
        }
        assert_ok(wn_renderer_trim(studio.renderer));
    }
}

/* The red wall is near, and comes first. Behind both stands a green pane that faces the camera. */
static void far_wall_of_a_glass_lies_behind_the_near_one(void **state) {
    (void)state;
    const float walls[6][7] = {{-9, -9, 1, 1, 0, 0, 0.5f},  {9, -9, 1, 1, 0, 0, 0.5f},
                               {0, 9, 1, 1, 0, 0, 0.5f},    {9, -9, -1, 0, 0, 1, 0.5f},
                               {-9, -9, -1, 0, 0, 1, 0.5f}, {0, 9, -1, 0, 0, 1, 0.5f}};
    const wn_geometry_desc desc = {sizeof desc, walls[0], .colors = walls[0] + 3, .vertex_count = 6,
                                   .stride = sizeof *walls};
    const uint64_t flags = WN_MATERIAL_UNLIT | WN_MATERIAL_BLENDED;
    wn_geometry geometry;
    assert_ok(wn_geometry_create(studio.renderer, &desc, &geometry));
    const wn_object glass =
        put(geometry, material((wn_material_desc){.flags = flags | WN_MATERIAL_DOUBLE_SIDED}), 0, 0,
            -5, 1);
    put(studio.square, material((wn_material_desc){.color = {0, 1, 0, 0.5f}, .flags = flags}), 0, 0,
        -9, 1);
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        mat4 transform = {{mirrored ? -1.0f : 1.0f}, {0, 1}, {0, 0, 1}, {0, 0, -5, 1}};
        assert_ok(wn_objects_move(studio.scene, 1, &glass, transform[0], 0));
        const picture seen = shoot();
        assert_pixel(seen, MIDDLE, MIDDLE, 0.5, 0.125, 0.25);
    }
}

static void dither_changes_little_by_little_as_leaves_recede(void **state) {
    (void)state;
    put(studio.square, leaves(BLOBS), 0, 0, -1, 1);
    picture before = {0};
    for (int step = 0; step < 4; step++) { /* through a half-way point between two mip levels */
        show_units_as(45.25f * (0.997f + 0.002f * (float)step));
        const picture now = shoot();
        assert_true(step == 0 || count_differences(&now, &before, 1) < 45 * 45 / 12);
        before = now;
    }
}

int run_alpha_tests(void) {
    const struct CMUnitTest tests[] = {
        fresh_studio_test(leaves_cover_as_much_at_any_distance),
        fresh_studio_test(leaves_of_the_renderers_one_size_cover_as_much_too),
        fresh_studio_test(shadow_of_leaves_is_as_dark_at_any_size),
        fresh_studio_test(layers_of_leaves_add_up_when_multisampled),
        fresh_studio_test(edge_of_a_hole_is_smooth_when_multisampled),
        fresh_studio_test(gradient_keeps_a_sharp_edge_far_away),
        fresh_studio_test(white_leaves_on_clear_black_have_white_edges),
        fresh_studio_test(alpha_has_no_effect_on_an_opaque_material),
        fresh_studio_test(far_wall_of_a_glass_lies_behind_the_near_one),
        fresh_studio_test(dither_changes_little_by_little_as_leaves_recede),
    };
    return cmocka_run_group_tests_name("alpha", tests, NULL, NULL);
}
