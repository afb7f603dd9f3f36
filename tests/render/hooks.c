/* The host's GLSL in materials. What a hook does is compared with the same thing done without one.
 */
#include "render/suites.h"

#include <string.h>

static const char moves[] = "void vertex(inout wn_hook_vertex v) {\n"
                            "    v.position += wn_parameter(0).xyz * wn_time();\n"
                            "    v.position.x += uintBitsToFloat(wn_data().w);\n"
                            "}\n";

static wn_hook hook_of(const char *vertex, const char *surface, float margin) {
    const wn_hook_desc desc = {sizeof desc, vertex, surface, margin, 0};
    wn_hook hook;
    assert_ok(wn_hook_create(studio.renderer, &desc, &hook));
    return hook;
}

static void set_last_word(wn_object object, float value) {
    const float data[4] = {0, 0, 0, value};
    assert_ok(wn_objects_set_data(studio.scene, 1, &object, data, 0));
}

static wn_object picked_at(uint32_t x, uint32_t y) {
    wn_pick pick = {.struct_size = sizeof pick};
    assert_ok(wn_renderer_pick(studio.renderer, x, y));
    draw();
    assert_ok(wn_renderer_read_pick(studio.renderer, true, &pick));
    return pick.object;
}

static const wn_sun sun = {sizeof sun, {0.5f, 0.25f, 1}, {1, 1, 1}, 30, 1, .shadow_size = 256};

static void put_wall_in_sun(void) {
    studio.frame.sun = &sun;
    put(studio.square, (wn_material){0}, 0, 0, -12, 12);
}

static void moved_vertices_show_and_cast_and_are_picked_where_they_went(void **state) {
    (void)state;
    put_wall_in_sun();
    const wn_object plain = put(studio.cube, (wn_material){0}, 2, 1, -8, 1);
    const picture expected = shoot();
    assert_ok(wn_objects_remove(studio.scene, 1, &plain));
    const picture without = shoot();
    assert_true(count_color(&expected, 0, 0, 0) > count_color(&without, 0, 0, 0) + 30);

    /* Its unmoved bounds are outside the picture and the shadow map. */
    const wn_material_desc desc = {.hook = hook_of(moves, NULL, 65), .parameters = {{0, 32, 0}}};
    const wn_object hooked = put(studio.cube, material(desc), -2, -63, -8, 1);
    set_last_word(hooked, 4);
    assert_ok(wn_renderer_set_time(studio.renderer, 2));
    const picture found = shoot();
    assert_int_equal(count_differences(&found, &expected, 0), 0);
    assert_int_equal(picked_at(MIDDLE + 12, MIDDLE + 6).index, hooked.index);

    assert_ok(wn_renderer_set_time(studio.renderer, 0));
    const picture earlier = shoot();
    assert_int_equal(count_differences(&earlier, &without, 0), 0);
}

static void a_margin_leaves_levels_where_they_were(void **state) {
    (void)state;
    const wn_material look = material((wn_material_desc){.hook = hook_of(moves, NULL, 3)});
    wn_mesh mesh;
    assert_ok(wn_renderer_mesh(studio.renderer, studio.cube, look, &mesh));
    const wn_lod level = {.meshes = &mesh, .mesh_count = 1, .min_pixels = 4.8f};
    const wn_model model = model_with_levels(&level, 1, 2); /* so large at a distance of 40 */
    mat4 transform;
    glm_translate_make(transform, (vec3){0, 0, -39});
    place(model, transform);
    glm_translate_make(transform, (vec3){0, 0, -41});
    place(model, transform);
    draw();
    assert_int_equal(listed(), 1);
}

static void a_shaped_surface_is_lit_and_fogged_like_a_material(void **state) {
    (void)state;
    put_wall_in_sun();
    studio.sky = (wn_sky){sizeof(wn_sky), .horizon = {0.2f, 0.3f, 0.4f},
                          .ambient_above = {0.2f, 0.2f, 0.2f}, .fog_density = 0.05f};
    const wn_material_desc factors = {.color = {0.75f, 0.5f, 0.25f, 1},
                                      .emissive = {0, 0, 0.125f},
                                      .metallic = 0.5f,
                                      .roughness = 0.25f};
    const wn_object plain = put(studio.cube, material(factors), 2, 1, -5, 1);
    const picture expected = shoot();
    assert_ok(wn_objects_remove(studio.scene, 1, &plain));

    const wn_hook hook =
        hook_of("void vertex(inout wn_hook_vertex v) { v.custom = wn_parameter(3); }",
                "void surface(inout wn_hook_surface s) {\n"
                "    s.color.rgb = wn_parameter(1).rgb;\n"
                "    s.emissive = s.custom.rgb;\n"
                "    s.metallic = uintBitsToFloat(wn_data().w);\n"
                "    s.roughness = wn_parameter(2).w * wn_time();\n"
                "}\n",
                0);
    const wn_material look = material((wn_material_desc){.hook = hook});
    set_last_word(put(studio.cube, look, 2, 1, -5, 1), 0.5f);
    assert_ok(wn_renderer_set_time(studio.renderer, 0.5));

    wn_material_desc desc = {.struct_size = sizeof desc};
    const float parameters[4][4] = {{0}, {0.75f, 0.5f, 0.25f}, {0, 0, 0, 0.5f}, {0, 0, 0.125f}};
    assert_ok(wn_material_read(studio.renderer, look, &desc));
    memcpy(desc.parameters, parameters, sizeof parameters);
    assert_ok(wn_material_update(studio.renderer, look, &desc));
    const picture found = shoot();
    assert_int_equal(count_differences(&found, &expected, 1), 0);
}

static void holes_that_a_hook_makes_let_light_and_picks_through(void **state) {
    (void)state;
    put_wall_in_sun();
    mat4 right_half;
    glm_translate_make(right_half, (vec3){1, 0, -6});
    glm_scale(right_half, (vec3){1, 2, 1});
    const wn_object plain = place(model_of(studio.square, (wn_material){0}), right_half);
    const picture expected = shoot();
    assert_ok(wn_objects_remove(studio.scene, 1, &plain));

    const wn_hook hook = hook_of(
        NULL, "void surface(inout wn_hook_surface s) { s.color.a = step(0.0, s.position.x); }", 0);
    const wn_material look =
        material((wn_material_desc){.flags = WN_MATERIAL_ALPHA_TEST, .hook = hook});
    const wn_object hooked = put(studio.square, look, 0, 0, -6, 2);
    const picture found = shoot();
    assert_int_equal(count_differences(&found, &expected, 1), 0);
    assert_int_equal(picked_at(MIDDLE + 4, MIDDLE).index, hooked.index);
    assert_int_not_equal(picked_at(MIDDLE - 4, MIDDLE).index, hooked.index);
}

/* A quad halfway from its red level to its green one, `shift` to the left of where it is to show.
 */
static picture shoot_fading_quad(wn_hook hook, double x, float shift) {
    wn_geometry quad;
    assert_ok(wn_geometry_create_quads(studio.renderer, (const uint32_t[2]){5 << 15}, 1, &quad));
    wn_mesh meshes[2];
    for (int level = 0; level < 2; level++) {
        const wn_material_desc desc = {.color = {(float)!level, (float)level, 0, 1},
                                       .flags = WN_MATERIAL_UNLIT,
                                       .hook = hook,
                                       .parameters = {{shift}}};
        assert_ok(wn_renderer_mesh(studio.renderer, quad, material(desc), &meshes[level]));
    }
    const wn_lod levels[] = {{&meshes[0], 1, .min_pixels = 1}, {&meshes[1], .mesh_count = 1}};
    const double world[16] = {[0] = 1, [5] = 1, [10] = 1, [12] = x - shift, [14] = -4, [15] = 1};
    wn_object object;
    assert_ok(
        wn_objects_add_double(studio.scene, model_with_levels(levels, 2, 2), 1, world, 0, &object));
    wn_prepare_desc prepare = {sizeof prepare, .fade_step = 0.5f};
    studio.frame.prepare = &prepare;
    draw();
    prepare.lod_scale = 0.001f;
    const picture seen = shoot();
    studio.frame.prepare = NULL;
    assert_ok(wn_objects_remove(studio.scene, 1, &object));
    return seen;
}

static void moved_quads_fade_in_a_large_world_with_a_prepass(void **state) {
    (void)state;
    studio_replace_renderer(WN_SCENE_DOUBLE_PRECISION);
    const double x = 1e9, view[16] = {[0] = 1, [5] = 1, [10] = 1, [12] = -x, [15] = 1};
    studio.camera.view = NULL;
    studio.camera.view_double = view;
    studio.frame.flags = WN_FRAME_DEPTH_PREPASS;
    assert_ok(wn_renderer_set_time(studio.renderer, 1));

    /* It spans 16 pixels each way. */
    const picture found = shoot_fading_quad(hook_of(moves, NULL, 64), x, 64);
    assert_int_equal(count_color(&found, 255, 0, 0), 128);
    assert_int_equal(count_color(&found, 0, 255, 0), 128);
}

static void both_stages_read_all_four_channels_of_a_texture_after_a_trim(void **state) {
    (void)state;
    const uint64_t flags = WN_TEXTURE_OWN_SIZE | WN_TEXTURE_LINEAR;
    const wn_texture doomed = texture((const uint8_t[4]){9, 9, 9, 255}, 1, 1, flags);
    const wn_texture first = texture((const uint8_t[4]){51, 0, 0, 255}, 1, 1, flags);
    const wn_texture second = texture((const uint8_t[4]){0, 102, 0, 204}, 1, 1, flags);
    const wn_hook hook = hook_of(
        "void vertex(inout wn_hook_vertex v) { v.custom = wn_sample(1, v.uv); }",
        "void surface(inout wn_hook_surface s) {\n"
        "    s.color.rgb = vec3(s.custom.r, wn_sample(3, s.uv).ga) * wn_sample(0, s.uv).r;\n"
        "}\n",
        0);
    const wn_material_desc desc = {
        .flags = WN_MATERIAL_UNLIT, .hook = hook, .hook_textures = {{0}, first, {0}, second}};
    put(studio.square, material(desc), 0, 0, -1, 1);
    assert_int_equal(wn_texture_destroy(studio.renderer, second), WN_ERROR_ARGUMENT);
    assert_ok(wn_texture_destroy(studio.renderer, doomed));
    assert_ok(wn_renderer_trim(studio.renderer));
    const picture found = shoot();
    assert_pixel(found, MIDDLE, MIDDLE, 0.2, 0.4, 0.8);
}

static void a_hook_may_use_any_name_of_the_renderers(void **state) {
    (void)state;
    const wn_hook hook =
        hook_of("#define VARYING 1\n"
                "struct Vertex { float frame; };\n"
                "const float SKINNED = 0.25, v_uv = 2.0, materials = 1.0;\n"
                "float has(int a, int b) { return Vertex(SKINNED).frame * v_uv * materials; }\n"
                "void vertex(inout wn_hook_vertex v) { v.color.r = has(1, 2); }",
                "#  define FADE 0.5 // grazing\n"
                "#define color_of(x) vec3(x)\n"
                "const vec3 SUN = vec3(1.0, FADE, 0.25);\n"
                "vec3 result, Frame, viewpoint, position, normal, color, uv, custom, emissive;\n"
                "float grazing(float x) { return x; }\n"
                "struct Surface { vec3 light; };\n"
                "void surface(inout wn_hook_surface s) { s.color.rgb *= Surface(SUN).light * "
                "grazing(1.0); }",
                0);
    put(studio.square, material((wn_material_desc){.flags = WN_MATERIAL_UNLIT, .hook = hook}), 0, 0,
        -1, 1);
    const picture found = shoot();
    assert_pixel(found, MIDDLE, MIDDLE, 0.5, 0.5, 0.25);
}

static void a_mistake_names_the_hosts_line_and_changes_nothing(void **state) {
    (void)state;
    const wn_hook hook =
        hook_of(NULL, "void surface(inout wn_hook_surface s) { s.color.gb *= 0.0; }", 0);
    const wn_material look = material((wn_material_desc){.flags = WN_MATERIAL_UNLIT, .hook = hook});
    put(studio.square, look, 0, 0, -1, 1);
    const struct {
        const char *vertex, *surface, *words;
    } mistakes[] = {
        {"void vertex(inout wn_hook_vertex v) {\r\n\r\n  v.position = wind;\r\n}", NULL,
         "vertex_glsl:3"},
        {moves, "void surface(inout wn_hook_surface s) {\n  s.color = 1;\n}", "surface_glsl:2"},
        {NULL, "void surface(inout wn_hook_surface s) {\n  discard;\n}", "in_place_of_discard"},
        /* Only an alpha test calls step(). */
        {NULL,
         "void surface(inout wn_hook_surface s) {}\nconst float gain = max(1.0, 2.0), step = 0.5;",
         "surface_glsl:2: `step' hides"},
        {NULL, "void shape(inout wn_hook_surface s) {}", "surface_glsl must define"},
        {"void vertex(wn_hook_vertex v) {}", NULL, "`void vertex(inout wn_hook_vertex)'"},
        {"\nuniform float wind;\nvoid vertex(inout wn_hook_vertex v) {}", NULL,
         "vertex_glsl:2: nothing can set"},
        {"void vertex(inout wn_hook_vertex v) {", NULL, "is a bracket open?"},
    };
    strict_ignore(fixture_strict(), STRICT_DEBUG); /* the compiler's complaints */
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        const wn_hook_desc desc = {sizeof desc, mistakes[i].vertex, mistakes[i].surface, 0, 0};
        wn_hook untouched = {7, 7};
        assert_fails(wn_hook_create(studio.renderer, &desc, &untouched), WN_ERROR_DEVICE,
                     mistakes[i].words);
        assert_int_equal(untouched.index, 7);
        assert_fails(wn_hook_update(studio.renderer, hook, &desc), WN_ERROR_DEVICE,
                     mistakes[i].words);
    }
    picture found = shoot();
    assert_pixel(found, MIDDLE, MIDDLE, 1, 0, 0);

    wn_hook_desc mended = {sizeof mended,
                           .surface_glsl =
                               "void surface(inout wn_hook_surface s) { s.color.rb *= 0.0; }",
                           .margin = 1};
    assert_fails(wn_hook_update(studio.renderer, hook, &mended), WN_ERROR_ARGUMENT, "margin");
    mended.margin = 0;
    assert_ok(wn_hook_update(studio.renderer, hook, &mended));
    found = shoot();
    assert_pixel(found, MIDDLE, MIDDLE, 0, 1, 0);
}

static void a_hook_outlives_its_materials(void **state) {
    (void)state;
    wn_renderer *renderer = studio.renderer;
    const wn_hook hook = hook_of(moves, NULL, 1);
    const wn_material_desc hooked = {sizeof hooked, .hook = hook},
                           plain = {.struct_size = sizeof plain};
    wn_material look;
    assert_ok(wn_material_create(renderer, &hooked, &look));
    assert_fails(wn_hook_destroy(renderer, hook), WN_ERROR_ARGUMENT, "used by 1 material");
    assert_fails(wn_material_update(renderer, look, &plain), WN_ERROR_ARGUMENT, "desc->hook");
    assert_ok(wn_material_destroy(renderer, look));
    assert_ok(wn_hook_destroy(renderer, hook));
    assert_fails(wn_material_create(renderer, &hooked, &look), WN_ERROR_STALE_HANDLE,
                 "desc->hook was destroyed");
    assert_fails(wn_hook_destroy(renderer, (wn_hook){0}), WN_ERROR_STALE_HANDLE, "never created");

    const uint64_t compiled = context_stats().programs_compiled;
    draw();
    assert_true(context_stats().programs_compiled - compiled <=
                3); /* the plain surface, sky and copy */
}

int run_hook_tests(void) {
    const struct CMUnitTest tests[] = {
        fresh_studio_test(moved_vertices_show_and_cast_and_are_picked_where_they_went),
        fresh_studio_test(a_margin_leaves_levels_where_they_were),
        fresh_studio_test(a_shaped_surface_is_lit_and_fogged_like_a_material),
        fresh_studio_test(holes_that_a_hook_makes_let_light_and_picks_through),
        studio_test(moved_quads_fade_in_a_large_world_with_a_prepass),
        fresh_studio_test(both_stages_read_all_four_channels_of_a_texture_after_a_trim),
        fresh_studio_test(a_hook_may_use_any_name_of_the_renderers),
        fresh_studio_test(a_mistake_names_the_hosts_line_and_changes_nothing),
        fresh_studio_test(a_hook_outlives_its_materials),
    };
    return cmocka_run_group_tests_name("hooks", tests, NULL, NULL);
}
