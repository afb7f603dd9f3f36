/* Textures of their own size, and of block formats. */
#include "render/suites.h"

#include <stdlib.h>
#include <string.h>

static wn_material unlit(wn_texture map) {
    return material((wn_material_desc){.texture = map, .flags = WN_MATERIAL_UNLIT});
}

static wn_texture plain_texture(uint32_t width, uint32_t height, uint8_t red) {
    uint8_t *pixels = malloc((size_t)4 * width * height);
    for (size_t i = 0; i < (size_t)width * height; i++) {
        memcpy(pixels + 4 * i, (const uint8_t[]){red, 255, 0, 255}, 4);
    }
    const wn_texture made = texture(pixels, width, height, WN_TEXTURE_OWN_SIZE);
    free(pixels);
    return made;
}

static void texture_of_its_own_size_keeps_every_texel(void **state) {
    (void)state;
    static picture given;
    for (int i = 0; i < CANVAS * CANVAS; i++) {
        memcpy(given.pixels[i / CANVAS][i % CANVAS],
               (const uint8_t[]){(uint8_t)(i * 37), (uint8_t)(i * 101), 9, 255}, 4);
    }
    const wn_texture map =
        texture(given.pixels[0][0], CANVAS, CANVAS, WN_TEXTURE_OWN_SIZE | WN_TEXTURE_NEAREST);
    mat4 upside_down = {{1}, {0, -1}, {0, 0, 1}, {0, 0, -1, 1}};
    const wn_material look = material((wn_material_desc){
        .color_map = {map, .flags = WN_MAP_NO_MIPS}, .flags = WN_MATERIAL_UNLIT});
    place(model_of(studio.square, look), upside_down);
    const picture seen = shoot();
    assert_int_equal(count_differences(&seen, &given, 1), 0);
}

static void large_texture_beside_many_small_costs_their_sum(void **state) {
    (void)state;
    const uint64_t before = renderer_stats().texture_bytes;
    const wn_texture large = plain_texture(4096, 4096, 0);
    for (int i = 0; i < 500; i++) {
        plain_texture(64, 64, 0);
    }
    const uint64_t small = 500 * 64 * 64 * 4 * 4 / 3,
                   sum = (uint64_t)4096 * 4096 * 4 * 4 / 3 + small;
    assert_in_range(renderer_stats().texture_bytes - before, sum - 1000, sum + sum / 20);
    assert_ok(wn_texture_destroy(studio.renderer, large));
    assert_in_range(renderer_stats().texture_bytes - before, small - 1000, small + small / 4);
}

static void draw_many_sizes(void) {
    enum { ROW = 8 };
    wn_texture spare[ROW * ROW];
    uint32_t calls = 0;
    for (uint32_t i = 0; i < ROW * ROW; i++) {
        const uint32_t width = 1 + i * 37 % 150, height = 1 + i * 59 % 90;
        spare[i] = plain_texture(width, height, 0);
        const uint32_t column = i % ROW, row = i / ROW;
        put(studio.square, unlit(plain_texture(width, height, (uint8_t)(4 * i))),
            (float)(2 * column) - 7, (float)(2 * row) - 7, -8, 1);
        if (i == 0) {
            draw();
            calls = renderer_stats().draw_calls;
        }
    }
    for (int trimmed = 0; trimmed < 2; trimmed++) {
        const picture seen = shoot();
        for (int i = 0; i < ROW * ROW; i++) {
            assert_in_range(seen.pixels[6 + i / ROW * 12][6 + i % ROW * 12][0] + 1, 4 * i,
                            4 * i + 2);
            assert_ok(trimmed ? WN_OK : wn_texture_destroy(studio.renderer, spare[i]));
        }
        assert_int_equal(renderer_stats().draw_calls, calls);
        assert_ok(wn_renderer_trim(studio.renderer));
    }
}

static void any_number_of_sizes_share_one_draw_call(void **state) {
    (void)state;
    studio_replace_renderer(0);
    draw_many_sizes();
}

static void driver_with_32_units_draws_them_too(void **state) {
    (void)state;
    strict_limits limits = strict_usual_limits();
    limits.fragment_textures = 32;
    fixture_push(&(fixture_desc){.limits = &limits});
    studio_move_to(fixture_context());
    draw_many_sizes();
}

typedef struct block_case {
    wn_texture_format format;
    size_t size;
    uint8_t block[16];
    double color[3];
} block_case;

/* Each block has one colour: its first endpoint. The colour formats' is (255, 0, 255). */
static const block_case blocks[] = {
    {WN_TEXTURE_FORMAT_BC1, 8, {0x1f, 0xf8}, {1, 0, 1}},
    {WN_TEXTURE_FORMAT_BC2, 16, {255, 255, 255, 255, 255, 255, 255, 255, 0x1f, 0xf8}, {1, 0, 1}},
    {WN_TEXTURE_FORMAT_BC3, 16, {255, [8] = 0x1f, 0xf8}, {1, 0, 1}},
    {WN_TEXTURE_FORMAT_BC4, 8, {51}, {0.2, 0, 0}},
    {WN_TEXTURE_FORMAT_BC5, 16, {51, [8] = 102}, {0.2, 0.4, 0}},
    /* Mode 11, with a red of 462 in 1,024: the half float 0x3801. */
    {WN_TEXTURE_FORMAT_BC6H, 16, {0x03 | (462 & 7) << 5, 462 >> 3}, {0.5, 0, 0}},
    /* Mode 5, whose endpoints have seven bits a colour and eight of alpha. */
    {WN_TEXTURE_FORMAT_BC7, 16, {0x20, 0x7f, 0, 0, 0xf0, 0x07, 0xfc, 0x03}, {1, 0, 1}},
};

/* Of 8 x 8 and its three smaller levels, of which all but the first are zero. */
static wn_texture_desc describe_blocks(const block_case *from, uint8_t bytes[7 * 16]) {
    memset(bytes, 0, 7 * 16);
    for (size_t i = 0; i < 4; i++) {
        memcpy(bytes + i * from->size, from->block, from->size);
    }
    return (wn_texture_desc){sizeof(wn_texture_desc), bytes, 8, 8, 0, from->format, 4,
                             7 * from->size};
}

static void block_formats_show_their_colours_and_their_own_mip_levels(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        uint8_t bytes[7 * 16];
        const wn_texture_desc desc = describe_blocks(&blocks[i], bytes);
        const uint64_t before = renderer_stats().texture_bytes;
        wn_texture made, second;
        assert_ok(wn_texture_create(studio.renderer, &desc, &made));
        assert_int_equal(renderer_stats().texture_bytes - before, desc.size);
        assert_ok(wn_texture_create(studio.renderer, &desc, &second)); /* the array grows */
        put(studio.square, unlit(made), (float)(2 * i) - 7, 1, -8, 1);
        put(studio.square, unlit(made), 8 * ((float)(2 * i) - 7), -8, -64, 1);
    }
    studio.sky.horizon[1] = studio.sky.zenith[1] = 1;
    const picture seen = shoot();
    for (int i = 0; i < (int)(sizeof blocks / sizeof *blocks); i++) {
        check_pixel(&seen, 6 + 12 * i, MIDDLE + 6, blocks[i].color, __FILE__, __LINE__);
        assert_pixel(seen, 6 + 12 * i, MIDDLE - 6, 0, 0, 0);
    }
}

static void two_channel_normal_map_gets_its_third(void **state) {
    (void)state;
    const uint8_t block[16] = {204, [8] = 128}; /* x is 0.6 */
    const wn_texture_desc desc = {sizeof desc, block, 4, 4, .format = WN_TEXTURE_FORMAT_BC5,
                                  .size = 16};
    wn_map map = {0};
    assert_ok(wn_texture_create(studio.renderer, &desc, &map.texture));
    put(studio.square, material((wn_material_desc){.normal_map = map}), 0, 0, -1, 1);
    studio.sky.up[2] = studio.sky.ambient_above[0] = 1;
    const picture seen = shoot();
    assert_pixel(seen, MIDDLE, MIDDLE, 0.9, 0, 0);
}

static void bad_blocks_are_refused_with_the_cause(void **state) {
    (void)state;
    uint8_t bytes[7 * 16];
    wn_texture made;
    wn_texture_desc desc = describe_blocks(&blocks[0], bytes);
    desc.size--;
    assert_fails(wn_texture_create(studio.renderer, &desc, &made), WN_ERROR_ARGUMENT,
                 "take 56 bytes");
    desc.mip_levels = 5;
    assert_fails(wn_texture_create(studio.renderer, &desc, &made), WN_ERROR_ARGUMENT,
                 "mip_levels (5)");
    desc.format = WN_TEXTURE_FORMAT_RGBA8;
    assert_fails(wn_texture_create(studio.renderer, &desc, &made), WN_ERROR_ARGUMENT,
                 "must be 0 for RGBA8");
    desc.format = (wn_texture_format)99;
    assert_fails(wn_texture_create(studio.renderer, &desc, &made), WN_ERROR_ARGUMENT,
                 "format (99)");

    desc = (wn_texture_desc){sizeof desc, bytes, .height = 4, .format = WN_TEXTURE_FORMAT_BC1};
    for (int i = 0; i < 12; i++) {
        desc.width += 4;
        desc.size += 8;
        check_result(wn_texture_create(studio.renderer, &desc, &made),
                     i < 11 ? WN_OK : WN_ERROR_LIMIT, i < 11 ? NULL : "all 11 are in use", __FILE__,
                     __LINE__);
    }
    assert_ok(wn_texture_destroy(studio.renderer, made));
    assert_ok(wn_texture_create(studio.renderer, &desc, &made));
}

static void square_texels_stay_sharp_when_arrays_run_short(void **state) {
    (void)state;
    uint8_t board[12 * 12][4];
    for (uint32_t i = 0; i < 12; i++) {
        plain_texture(40, 20 + i, 0);
    }
    for (int i = 0; i < 12 * 12; i++) {
        memset(board[i], (i + i / 12) % 2 ? 255 : 0, 3);
        board[i][3] = 255;
    }
    put(studio.square, unlit(texture(board[0], 12, 12, WN_TEXTURE_OWN_SIZE | WN_TEXTURE_NEAREST)),
        0, 0, -1, 1);
    const picture seen = shoot();
    for (int i = 0; i < 12 * 12; i++) {
        const uint8_t value = seen.pixels[i / 12 * 8 + 2][i % 12 * 8 + 2][0];
        assert_true(value == 0 || value == 255);
    }
}

static void large_picture_with_alpha_is_not_kept_whole(void **state) {
    (void)state;
    enum { LARGE = 2048 };
    uint8_t *pixels = calloc((size_t)LARGE * LARGE, 4);
    const size_t before = fixture_heap()->bytes;
    texture(pixels, LARGE, LARGE, 0);
    free(pixels);
    assert_true(fixture_heap()->bytes - before < (size_t)2 * 512 * 512 * 4 + 65536);
}

int run_texture_tests(void) {
    const struct CMUnitTest tests[] = {
        fresh_studio_test(texture_of_its_own_size_keeps_every_texel),
        fresh_studio_test(large_texture_beside_many_small_costs_their_sum),
        studio_test(any_number_of_sizes_share_one_draw_call),
        studio_test(driver_with_32_units_draws_them_too),
        fresh_studio_test(block_formats_show_their_colours_and_their_own_mip_levels),
        fresh_studio_test(two_channel_normal_map_gets_its_third),
        fresh_studio_test(bad_blocks_are_refused_with_the_cause),
        fresh_studio_test(square_texels_stay_sharp_when_arrays_run_short),
        fresh_studio_test(large_picture_with_alpha_is_not_kept_whole),
    };
    return cmocka_run_group_tests_name("textures", tests, NULL, NULL);
}
