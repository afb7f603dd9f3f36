/* Bad input, stale handles, and drivers that lack something. */
#include "render/suites.h"

static const float triangle[9] = {-1, -1, -2, 1, -1, -2, 0, 1, -2};

static void refuse_geometry(wn_geometry_desc desc, wn_result result, const char *words) {
    wn_geometry geometry;
    desc.struct_size = sizeof desc;
    check_result(wn_geometry_create(studio.renderer, &desc, &geometry), result, words, __FILE__,
                 __LINE__);
}

static void bad_geometry_is_refused_by_name(void **state) {
    (void)state;
    const float broken[9] = {0, 0, 0, 0, NAN};
    refuse_geometry((wn_geometry_desc){.positions = triangle}, WN_ERROR_ARGUMENT, "vertex_count");
    refuse_geometry((wn_geometry_desc){.positions = triangle, .vertex_count = 2}, WN_ERROR_ARGUMENT,
                    "multiple of 3");
    refuse_geometry((wn_geometry_desc){.positions = broken, .vertex_count = 3}, WN_ERROR_ARGUMENT,
                    "positions[1]");
    refuse_geometry((wn_geometry_desc){.normals = triangle, .vertex_count = 3}, WN_ERROR_ARGUMENT,
                    "without");
    refuse_geometry((wn_geometry_desc){.positions = triangle, .vertex_count = 3, .stride = 8},
                    WN_ERROR_ARGUMENT, "stride");
    refuse_geometry((wn_geometry_desc){.positions = triangle,
                                       .vertex_count = 3,
                                       .indices = (const uint32_t[]){0, 1, 3},
                                       .index_count = 3},
                    WN_ERROR_ARGUMENT, "indices[2]");
    refuse_geometry((wn_geometry_desc){.positions = triangle, .vertex_count = UINT32_MAX},
                    WN_ERROR_LIMIT, "limits");

    wn_geometry geometry;
    const uint32_t quads[] = {0, 0, 6u << 15, 0};
    assert_fails(wn_geometry_create_quads(studio.renderer, quads, 2, &geometry), WN_ERROR_ARGUMENT,
                 "quads[1]");
    assert_fails(wn_geometry_create_quads(studio.renderer, quads, 1u << 21, &geometry),
                 WN_ERROR_LIMIT, "count");
    assert_fails(wn_renderer_set_palette(studio.renderer, 32767, 2, (const uint8_t[8]){0}),
                 WN_ERROR_ARGUMENT, "palette");
    assert_fails(wn_geometry_copy(studio.renderer, studio.square, 2, 3, (wn_buffer){0}),
                 WN_ERROR_ARGUMENT, "do not fit");
    assert_fails(wn_geometry_copy(studio.renderer, studio.square, 0, 3, (wn_buffer){0}),
                 WN_ERROR_ARGUMENT, "no buffer");
}

static void refuse_material(wn_material_desc desc, wn_result result, const char *words) {
    wn_material made;
    desc.struct_size = sizeof desc;
    check_result(wn_material_create(studio.renderer, &desc, &made), result, words, __FILE__,
                 __LINE__);
}

static void bad_materials_and_textures_are_refused_by_name(void **state) {
    (void)state;
    refuse_material((wn_material_desc){.color = {0, -1}}, WN_ERROR_ARGUMENT, "color[1]");
    refuse_material((wn_material_desc){.roughness = NAN}, WN_ERROR_ARGUMENT, "roughness");
    refuse_material((wn_material_desc){.flags = 1u << 20}, WN_ERROR_ARGUMENT, "unknown");
    refuse_material((wn_material_desc){.flags = WN_MATERIAL_BLENDED | WN_MATERIAL_ALPHA_TEST},
                    WN_ERROR_ARGUMENT, "both");
    refuse_material((wn_material_desc){.texture = {9999, 1}}, WN_ERROR_STALE_HANDLE,
                    "never created");

    const wn_material_desc blended = {.struct_size = sizeof blended, .flags = WN_MATERIAL_BLENDED};
    assert_fails(wn_material_update(studio.renderer, flat_color(1, 1, 1), &blended),
                 WN_ERROR_ARGUMENT, "flags");
    wn_texture made;
    wn_texture_desc desc = {sizeof desc, (const uint8_t[4]){0}, .width = 1};
    assert_fails(wn_texture_create(studio.renderer, &desc, &made), WN_ERROR_ARGUMENT, "no pixels");
    desc.height = 1u << 20;
    assert_fails(wn_texture_create(studio.renderer, &desc, &made), WN_ERROR_LIMIT, "side");
}

static void handles_go_stale_and_a_texture_outlives_its_materials(void **state) {
    (void)state;
    const wn_texture map = texture((const uint8_t[4]){0}, 1, 1, 0);
    const wn_material look = material((wn_material_desc){.texture = map});
    assert_fails(wn_texture_destroy(studio.renderer, map), WN_ERROR_ARGUMENT, "still used");
    assert_ok(wn_material_destroy(studio.renderer, look));
    assert_ok(wn_texture_destroy(studio.renderer, map));

    wn_mesh mesh;
    assert_int_equal(flat_color(1, 1, 1).index, look.index);
    assert_int_equal(texture((const uint8_t[4]){0}, 1, 1, 0).index, map.index);
    assert_fails(wn_renderer_mesh(studio.renderer, studio.square, look, &mesh),
                 WN_ERROR_STALE_HANDLE, "material was destroyed");
    assert_fails(wn_texture_destroy(studio.renderer, map), WN_ERROR_STALE_HANDLE, "destroyed");
    assert_fails(wn_material_destroy(studio.renderer, (wn_material){0}), WN_ERROR_STALE_HANDLE,
                 "never");
    assert_fails(wn_geometry_destroy(studio.renderer, (wn_geometry){0}), WN_ERROR_STALE_HANDLE,
                 "never");
}

static void refuse_frame(wn_frame_desc desc, wn_result result, const char *words) {
    desc.struct_size = sizeof desc;
    desc.framebuffer = desc.framebuffer ? desc.framebuffer : studio.canvas.framebuffer;
    check_result(wn_renderer_draw(studio.renderer, &studio.camera, &desc), result, words, __FILE__,
                 __LINE__);
}

static void refused_frame_leaves_the_hosts_pixels(void **state) {
    (void)state;
    put(studio.square, flat_color(1, 0, 0), 0, 0, -2, 1);
    const picture before = shoot();
    GLuint incomplete = 0;
    glCreateFramebuffers(1, &incomplete);
    strict_ignore(fixture_strict(), STRICT_DEBUG); /* a driver may say why it is incomplete */
    refuse_frame((wn_frame_desc){.framebuffer = incomplete}, WN_ERROR_ARGUMENT, "not complete");
    strict_ignore(fixture_strict(), 0);
    refuse_frame((wn_frame_desc){.framebuffer = 9999}, WN_ERROR_ARGUMENT, "not a framebuffer");
    refuse_frame((wn_frame_desc){.show = 1u << 20}, WN_ERROR_ARGUMENT, "show");
    refuse_frame((wn_frame_desc){.exposure = -1}, WN_ERROR_ARGUMENT, "exposure");
    refuse_frame((wn_frame_desc){.sun = &(wn_sun){sizeof(wn_sun), .cascades = 5}},
                 WN_ERROR_ARGUMENT, "cascades");
    refuse_frame((wn_frame_desc){.sun = &(wn_sun){sizeof(wn_sun), .shadow_distance = 9,
                                                  .shadow_size = 1u << 20}},
                 WN_ERROR_LIMIT, "sun shadows");
    refuse_frame((wn_frame_desc){.lamp = &(wn_lamp){sizeof(wn_lamp), .range = 0}},
                 WN_ERROR_ARGUMENT, "range");
    refuse_frame((wn_frame_desc){.lamp = &(wn_lamp){sizeof(wn_lamp), .range = 1,
                                                    .position_double = (double[]){0, NAN, 0}}},
                 WN_ERROR_ARGUMENT, "position_double");
    refuse_frame((wn_frame_desc){.sky = &(wn_sky){sizeof(wn_sky), .fog_density = -1}},
                 WN_ERROR_ARGUMENT, "fog_density");
    refuse_frame((wn_frame_desc){.observer = &(wn_camera){sizeof(wn_camera), .width = 1}},
                 WN_ERROR_ARGUMENT, "observer");
    assert_fails(wn_renderer_draw(studio.renderer, NULL, NULL), WN_ERROR_ARGUMENT, "camera");
    glDeleteFramebuffers(1, &incomplete);
    const picture after = canvas_read(studio.canvas);
    assert_int_equal(count_differences(&before, &after, 0), 0);
}

static void view_of_another_scene_is_refused(void **state) {
    (void)state;
    wn_scene *scene = NULL;
    wn_view *view = NULL;
    assert_ok(wn_scene_create(fixture_context(), NULL, &scene));
    assert_ok(wn_view_create(scene, NULL, &view));
    refuse_frame((wn_frame_desc){.view = view}, WN_ERROR_ARGUMENT, "another scene");
    wn_scene_destroy(scene);
}

static void driver_without_vertex_storage_is_refused(void **state) {
    (void)state;
    strict_limits limits = strict_least_limits();
    fixture_push(&(fixture_desc){.limits = &limits});
    wn_renderer *renderer = NULL;
    assert_fails(wn_renderer_create(fixture_context(), NULL, &renderer), WN_ERROR_UNSUPPORTED,
                 "vertex stage");
    fixture_pop();

    limits.vertex_storage_blocks = 4;
    fixture_push(&(fixture_desc){.limits = &limits});
    wn_geometry quads;
    assert_ok(wn_renderer_create(fixture_context(), NULL, &renderer));
    assert_fails(wn_geometry_create_quads(renderer, (const uint32_t[2]){0}, 1, &quads),
                 WN_ERROR_UNSUPPORTED, "needs 5");
}

int run_refusal_tests(void) {
    const struct CMUnitTest tests[] = {
        studio_test(bad_geometry_is_refused_by_name),
        studio_test(bad_materials_and_textures_are_refused_by_name),
        studio_test(handles_go_stale_and_a_texture_outlives_its_materials),
        studio_test(refused_frame_leaves_the_hosts_pixels),
        studio_test(view_of_another_scene_is_refused),
        studio_test(driver_without_vertex_storage_is_refused),
    };
    return cmocka_run_group_tests_name("refusals", tests, NULL, NULL);
}
