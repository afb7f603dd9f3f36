#include "render/suites.h"

#include <string.h>

enum { STREAMED = 16, MOST_PADDING = 3000 };

/* A triangle of one grey, whose vertices and indices come after `padding` that draw nothing. */
static wn_geometry padded_triangle(uint32_t padding, float grey) {
    static float positions[MOST_PADDING + 3][3], colors[MOST_PADDING + 3][4];
    memset(positions, 0, sizeof positions);
    for (uint32_t i = 0; i < 3; i++) {
        positions[padding + i][0] = (const float[]){-1, 1, 0}[i];
        positions[padding + i][1] = i == 2 ? 1.0f : -1.0f;
        memcpy(colors[padding + i], (const float[]){grey, grey, grey, 1}, sizeof colors[0]);
    }
    const wn_geometry_desc desc = {.struct_size = sizeof desc,
                                   .positions = positions[0],
                                   .colors = colors[0],
                                   .vertex_count = padding + 3};
    wn_geometry geometry;
    assert_ok(wn_geometry_create(studio.renderer, &desc, &geometry));
    return geometry;
}

static void set_geometry(wn_model model, wn_geometry geometry, wn_material look) {
    wn_mesh mesh;
    assert_ok(wn_renderer_mesh(studio.renderer, geometry, look, &mesh));
    const wn_lod level = {.meshes = &mesh, .mesh_count = 1};
    const wn_model_desc desc = {sizeof desc, &level, 1, .radius = 2};
    assert_ok(wn_model_update(studio.scene, model, &desc));
}

static void meshes_stream_in_and_out_without_harm_and_in_bounded_space(void **state) {
    (void)state;
    const wn_material white = flat_color(1, 1, 1);
    const wn_renderer_stats before = renderer_stats();
    wn_model models[STREAMED];
    wn_geometry geometries[STREAMED];
    float greys[STREAMED] = {0};
    for (int i = 0; i < STREAMED; i++) {
        geometries[i] = padded_triangle(0, 0);
        models[i] = model_of(geometries[i], white);
        mat4 transform = {{1}, {0, 1}, {0, 0, 1}, {(float)(2 * i - 15), 0, -16, 1}};
        place(models[i], transform);
    }
    uint32_t seed = 1;
    uint64_t peak = 0;
    for (int step = 1; step <= 600; step++) {
        seed = seed * 1664525 + 1013904223;
        const uint32_t i = seed >> 28;
        greys[i] = (float)(step % 50) / 50;
        assert_ok(wn_geometry_destroy(studio.renderer, geometries[i]));
        geometries[i] = padded_triangle(3 * ((seed >> 8) % (MOST_PADDING / 3)), greys[i]);
        set_geometry(models[i], geometries[i], white);
        peak = renderer_stats().geometry_bytes > peak ? renderer_stats().geometry_bytes : peak;
        if (step % 40 == 0) {
            const picture seen = shoot();
            for (int k = 0; k < STREAMED; k++) {
                assert_pixel(seen, 3 + 6 * k, MIDDLE - 2, greys[k], greys[k], greys[k]);
            }
        }
    }
    const uint64_t held = renderer_stats().arena_bytes;
    assert_in_range(held, peak, before.arena_bytes + 3 * peak);

    /* Freed runs merge: one mesh as large as all of them together fits without growth. */
    for (int i = 0; i < STREAMED; i++) {
        assert_ok(wn_geometry_destroy(studio.renderer, geometries[i]));
    }
    assert_int_equal(renderer_stats().geometry_bytes, before.geometry_bytes);
    const uint32_t vertices = (uint32_t)(peak - before.geometry_bytes) / 36 / 3 * 3;
    const wn_geometry_desc large = {.struct_size = sizeof large, .vertex_count = vertices};
    assert_ok(wn_geometry_create(studio.renderer, &large, &geometries[0]));
    assert_int_equal(renderer_stats().arena_bytes, held);
    assert_ok(wn_geometry_destroy(studio.renderer, geometries[0]));
}

static void kernel_can_write_vertices(void **state) {
    (void)state;
    const GLuint kernel = compute_program_create((const char *const[]){
        "#version 450 core\n"
        "layout(local_size_x = 3) in;\n"
        "layout(std430, binding = 0) writeonly buffer Out { uvec4 words[]; };\n"
        "void main() {\n"
        "    uint i = gl_LocalInvocationIndex;\n"
        "    vec3 position = vec3(vec2(i & 1u, i >> 1) * 3.0 - 1.0, 0.0);\n"
        "    words[2u * i + 1u] = uvec4(floatBitsToUint(position), packSnorm4x8(vec4(0, 1, 0, "
        "0)));\n"
        "    words[2u * i + 2u] = uvec4(0u, 0u, packUnorm2x16(vec2(0.25, 0.5)), ~0u);\n"
        "}\n",
        NULL});
    const GLuint buffer = buffer_create(NULL, 16 + 3 * sizeof(wn_vertex));
    const wn_geometry_desc desc = {.struct_size = sizeof desc, .vertex_count = 6};
    wn_geometry geometry;
    assert_ok(wn_geometry_create(studio.renderer, &desc, &geometry));
    glUseProgram(kernel);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glDispatchCompute(1, 1, 1);
    assert_ok(wn_geometry_copy(studio.renderer, geometry, 3, 3, (wn_buffer){buffer, 0, 16}));

    wn_model model;
    assert_fails(wn_renderer_create_model(studio.renderer, geometry, (wn_material){0}, &model),
                 WN_ERROR_ARGUMENT, "bounds");
    model = model_of(studio.square, (wn_material){0});
    set_geometry(model, geometry, (wn_material){0});
    place(model, (mat4){{1}, {0, 1}, {0, 0, 1}, {0, 0, -4, 1}});
    glm_vec3_one(studio.sky.ambient_above);
    const picture seen = shoot();
    assert_pixel(seen, MIDDLE, MIDDLE, 0.96 * 0.25 + 0.04, 0.96 * 0.5 + 0.04, 1);
    glUseProgram(0);
    glDeleteProgram(kernel);
    buffer_destroy(buffer);
}

static uint32_t quad_place(const uint32_t cell[3], uint32_t face, uint32_t width, uint32_t height) {
    return cell[0] | cell[1] << 5 | cell[2] << 10 | face << 15 | (width - 1) << 18 |
           (height - 1) << 23;
}

static wn_geometry quads_of(const void *quads, uint32_t count) {
    wn_geometry geometry;
    assert_ok(wn_geometry_create_quads(studio.renderer, quads, count, &geometry));
    return geometry;
}

static void packed_quads_look_like_the_box_that_they_describe(void **state) {
    (void)state;
    const uint32_t low[3] = {20, 3, 26}, size[3] = {8, 4, 6};
    uint32_t quads[6][2] = {{0}};
    for (uint32_t face = 0; face < 6; face++) {
        uint32_t cell[3] = {low[0], low[1], low[2]};
        cell[face / 2] += face % 2 * (size[face / 2] - 1);
        quads[face][0] = quad_place(cell, face, size[(face / 2 + 1) % 3], size[(face / 2 + 2) % 3]);
    }
    const uint64_t before = renderer_stats().geometry_bytes;
    const wn_object packed = put(quads_of(quads, 6), (wn_material){0}, -48, -10, -58, 2);
    assert_int_equal(renderer_stats().geometry_bytes - before, 6 * 8);
    assert_ok(wn_objects_set_layers(studio.scene, 1, &packed, 2));
    put_box((wn_material){0}, (vec3){0, 0, 0}, (vec3){8, 4, 6});

    glm_vec3_copy((vec3){1, 2, 4}, studio.sky.up);
    glm_vec3_one(studio.sky.ambient_above);
    wn_prepare_desc prepare = {.struct_size = sizeof prepare};
    studio.frame.prepare = &prepare;
    for (int side = -1; side <= 1; side += 2) {
        look(13.0f * (float)side, 10.0f * (float)side, 12.0f * (float)side, 0, 0, 0);
        prepare.layers = 1;
        const picture triangles = shoot();
        prepare.layers = 2;
        const picture unpacked = shoot();
        assert_true(count_color(&triangles, 0, 0, 0) < CANVAS * CANVAS - 1000);
        /* Quads overlap by a fraction of a pixel, which can turn one on an edge. */
        assert_in_range(count_differences(&triangles, &unpacked, 1), 0, 25);
    }
}

static void long_quad_is_bounded_along_its_own_axes(void **state) {
    (void)state;
    const wn_material both_sides =
        material((wn_material_desc){.flags = WN_MATERIAL_UNLIT | WN_MATERIAL_DOUBLE_SIDED});
    glm_ortho(-0.2f, 0.2f, -0.2f, 0.2f, 1, 9, studio.projection);
    for (uint32_t i = 0; i < 12; i++) {
        /* Only the far tip of a strip, 32 cells wide or high, is in view. */
        const uint32_t face = i / 2, quad[2] = {quad_place((const uint32_t[3]){0}, face,
                                                           i % 2 ? 1 : 32, i % 2 ? 32 : 1)};
        const float height = 100 * (float)i;
        put(quads_of(quad, 1), both_sides, 0, height, 0, 1);
        vec3 tip = {0.5f, height + 0.5f, 0.5f}, eye;
        tip[(face / 2 + 1 + i % 2) % 3] += 31;
        glm_vec3_copy(tip, eye);
        eye[face / 2] += 5;
        look(eye[0], eye[1], eye[2], tip[0], tip[1], tip[2]);
        const picture seen = shoot();
        assert_pixel(seen, MIDDLE, MIDDLE, 1, 1, 1);
    }
}

static void quads_take_palette_occlusion_and_transparency(void **state) {
    (void)state;
    assert_ok(wn_renderer_set_palette(studio.renderer, 32766, 2,
                                      (const uint8_t[]){255, 0, 0, 255, 0, 0, 255, 51}));
    const uint32_t quads[2][2] = {
        {quad_place((const uint32_t[]){0, 0, 0}, 5, 32, 32), 32766 | 3u << (16 + 2 * 1)},
        {quad_place((const uint32_t[]){0, 16, 0}, 5, 32, 16), 32767 | 1u << 15},
    };
    const wn_material water =
        material((wn_material_desc){.flags = WN_MATERIAL_UNLIT | WN_MATERIAL_BLENDED});
    glm_ortho(0, 32, 0, 32, 0.1f, 100, studio.projection);
    put(quads_of(quads[0], 1), flat_color(1, 1, 1), 0, 0, -9, 1);
    put(quads_of(quads[1], 1), water, 0, 0, -5, 1);

    const picture seen = shoot();
    assert_pixel(seen, 0, 0, 1, 0, 0);
    assert_pixel(seen, 95, 0, 1 - 0.7 * (95.5 / 96) * (95.5 / 96), 0, 0);
    assert_pixel(seen, 47, 23, 1 - 0.7 * (47.5 / 96) * (72.5 / 96), 0, 0);
    assert_pixel(seen, 0, 95, 0.8, 0, 0.2);
}

static void merged_quads_leave_no_pinholes_at_their_junctions(void **state) {
    (void)state;
    /* Long strips alternate with rows of single cells. */
    static uint32_t quads[16 * 33][2];
    for (uint32_t i = 0; i < 16 * 33; i++) {
        const uint32_t row = i / 33, cell = i % 33;
        quads[i][0] = cell == 32 ? quad_place((const uint32_t[]){0, 2 * row, 0}, 5, 32, 1)
                                 : quad_place((const uint32_t[]){cell, 2 * row + 1, 0}, 5, 1, 1);
    }
    put(quads_of(quads, 16 * 33), flat_color(1, 1, 1), -16, -16, -1, 1);
    for (int i = 0; i < 40; i++) {
        look(0.03f * (float)i, 0.5f + 0.02f * (float)i, 5, 0, 0, 0);
        const picture seen = shoot();
        assert_int_equal(count_color(&seen, 255, 255, 255), CANVAS * CANVAS);
    }
}

static void draw_calls_do_not_grow_with_meshes_materials_or_objects(void **state) {
    (void)state;
    uint64_t draws[2];
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < (round ? 200 : 2); i++) {
            const wn_material look = material((wn_material_desc){
                .texture = i < 20 && i % 2 ? texture((const uint8_t[]){1, 2, 3, 4}, 1, 1, 0)
                                           : (wn_texture){0},
                .roughness = 0.001f * (float)i});
            put(padded_triangle(0, 1), look, 0.1f * (float)i, 0, -50, 1);
        }
        strict_take_counts(fixture_strict());
        draw();
        draws[round] = strict_take_counts(fixture_strict()).draws;
        assert_int_equal(renderer_stats().draw_calls, draws[round]);
        assert_int_equal(renderer_stats().pipelines, 2);
    }
    assert_int_equal(listed(), 202);
    assert_int_equal(draws[0], draws[1]);
}

int run_geometry_tests(void) {
    const struct CMUnitTest tests[] = {
        studio_test(meshes_stream_in_and_out_without_harm_and_in_bounded_space),
        studio_test(kernel_can_write_vertices),
        studio_test(packed_quads_look_like_the_box_that_they_describe),
        studio_test(long_quad_is_bounded_along_its_own_axes),
        studio_test(quads_take_palette_occlusion_and_transparency),
        studio_test(merged_quads_leave_no_pinholes_at_their_junctions),
        studio_test(draw_calls_do_not_grow_with_meshes_materials_or_objects),
    };
    return cmocka_run_group_tests_name("geometry", tests, NULL, NULL);
}
