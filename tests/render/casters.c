/* Frames that leave casters out, pixel for pixel against those that draw them all. */
#include "render/sabotage.h"
#include "render/suites.h"

#include <stdlib.h>

enum { SHAPES = 300, REACH = 45 };
enum { ALL, SWEPT, PREPASS, WAYS };

static const wn_material white = {0};
static const uint32_t way_flags[WAYS] = {
    [ALL] = WN_FRAME_ALL_CASTERS, [PREPASS] = WN_FRAME_DEPTH_PREPASS};

static float between(uint32_t *seed, float low, float high) {
    *seed = *seed * 1664525u + 1013904223u;
    return low + (high - low) * (float)(*seed >> 8) / (1 << 24);
}

static bool one_in(uint32_t *seed, float chances) {
    return between(seed, 0, chances) < 1;
}

static wn_sun sun_toward(float x, float y, float z) {
    return (wn_sun){
        sizeof(wn_sun), {x, y, z}, {1, 1, 1}, .shadow_distance = 60, .shadow_size = 256};
}

static void put_ground(void) {
    put_box(white, (vec3){0, -1, 0}, (vec3){300, 1, 300});
}

static wn_material glass(void) {
    return material((wn_material_desc){.color = {1, 1, 1, 0.6f},
                                       .flags = WN_MATERIAL_BLENDED | WN_MATERIAL_DOUBLE_SIDED});
}

static wn_material lattice(void) {
    static const uint8_t pixels[] = {0, 0, 0, 0, 99, 255, 99, 255, 255, 99, 99, 255, 0, 0, 0, 0};
    return material((wn_material_desc){.texture = texture(pixels, 2, 2, 0),
                                       .flags = WN_MATERIAL_ALPHA_TEST | WN_MATERIAL_DOUBLE_SIDED});
}

/* Its levels have different shadows. */
static wn_model cube_then_square(void) {
    wn_mesh meshes[2];
    assert_ok(wn_renderer_mesh(studio.renderer, studio.cube, white, &meshes[0]));
    assert_ok(wn_renderer_mesh(studio.renderer, studio.square, white, &meshes[1]));
    const wn_lod levels[] = {{&meshes[0], 1, .min_pixels = 14}, {&meshes[1], 1, .min_pixels = 5}};
    return model_with_levels(levels, 2, 1.75f);
}

/* Blocks and beams, on the ground and in the air. */
static void scatter_shapes(uint32_t *seed, const float center[3], const wn_model *models,
                           int count) {
    put_box(white, (vec3){center[0], center[1] - 1, center[2]}, (vec3){300, 1, 300});
    for (int i = 0; i < SHAPES; i++) {
        const float x = between(seed, -REACH, REACH), z = between(seed, -REACH, REACH);
        const float y = between(seed, 0, i % 3 ? 3 : 20);
        mat4 transform;
        vec3 axis, size;
        for (int k = 0; k < 3; k++) {
            axis[k] = between(seed, -1, 1);
            size[k] = powf(2, between(seed, -2, 2));
        }
        glm_translate_make(transform, (vec3){center[0] + x, center[1] + y, center[2] + z});
        glm_rotate(transform, between(seed, 0, 7), axis);
        glm_scale(transform, size);
        place(models[i % count], transform);
    }
}

/* Each way has a view, and so a history, of its own. */
typedef struct comparison {
    wn_view *views[WAYS];
    uint64_t casters[WAYS];
    void (*before_each)(void);
} comparison;

static comparison comparison_begin(void) {
    const wn_view_desc desc = {sizeof desc, .flags = WN_VIEW_OCCLUSION};
    comparison c = {0};
    for (int way = 0; way < WAYS; way++) {
        assert_ok(wn_view_create(studio.scene, &desc, &c.views[way]));
    }
    return c;
}

static picture compare(comparison *c, uint32_t flags) {
    picture seen[WAYS];
    for (int way = 0; way < WAYS; way++) {
        studio.frame.view = c->views[way];
        studio.frame.flags = flags | way_flags[way];
        if (c->before_each) {
            c->before_each();
        }
        seen[way] = shoot();
        c->casters[way] += shadow_stats().listed;
        assert_int_equal(count_differences(&seen[ALL], &seen[way], 0), 0);
    }
    return seen[ALL];
}

static void assert_each_way_lists_fewer(const comparison *c) {
    assert_true(c->casters[SWEPT] < c->casters[ALL] * 3 / 4);
    assert_true(c->casters[PREPASS] < c->casters[SWEPT] * 4 / 5);
}

static void comparison_end(comparison *c) {
    for (int way = 0; way < WAYS; way++) {
        wn_view_destroy(c->views[way]);
    }
}

static void choose_projection(uint32_t *seed) {
    use_depth_convention((uint64_t)between(seed, 0, 4));
    const float zoom = powf(2, between(seed, -0.7f, 2));
    studio.projection[0][0] = one_in(seed, 5) ? -zoom : zoom;
    studio.projection[1][1] = zoom;
    studio.projection[2][0] = one_in(seed, 3) ? between(seed, -1.5f, 1.5f) : 0;
    if (one_in(seed, 4)) {
        const float half = 15 / zoom;
        glm_ortho(-half, half, -half, half, between(seed, -80, 1), between(seed, 20, 80),
                  studio.projection);
        studio.camera.flags = 0;
    }
}

static void choose_sun(uint32_t *seed, wn_sun *sun) {
    const float turn = between(seed, 0, 7);
    *sun = sun_toward(cosf(turn), powf(2, between(seed, -4, 3)), sinf(turn));
    sun->cascades = (uint32_t)between(seed, 2, 5);
    sun->shadow_size = 32u << (uint32_t)between(seed, 0, 5);
    sun->shadow_distance = between(seed, 15, 90);
}

static void clear_to_a_wall(void) {
    const GLfloat gray[4] = {0.2f, 0.2f, 0.2f, 1};
    glClearNamedFramebufferfv(studio.frame.framebuffer, GL_COLOR, 0, gray);
    glClearNamedFramebufferfi(studio.frame.framebuffer, GL_DEPTH_STENCIL, 0,
                              studio.camera.flags & WN_DEPTH_REVERSED ? 0.005f : 0.995f, 0);
}

/* Every fourth frame is a cut. Between them the camera strides and turns, so that casters come
 * back while they fade. */
static void compare_flights(uint32_t seed, int frames) {
    const wn_prepare_desc prepare = {sizeof prepare, .lod_hysteresis = 0.3f, .fade_step = 0.3f};
    wn_sun sun;
    wn_lamp lamp = {sizeof lamp, .color = {40, 20, 10}, .range = 30, .shadow_size = 32};
    studio.frame.prepare = &prepare;
    studio.frame.sun = &sun;
    studio.frame.lamp = &lamp;
    comparison c = comparison_begin();
    uint32_t flags = 0;
    vec3 eye;
    float turn = 0;
    for (int frame = 0; frame < frames; frame++) {
        if (frame % 4 == 0) {
            choose_projection(&seed);
            choose_sun(&seed, &sun);
            for (int i = 0; i < 3; i++) {
                eye[i] = between(&seed, i == 1 ? 1 : -20, i == 1 ? 12 : 20);
                lamp.position[i] = eye[i] + between(&seed, i == 1 ? 0 : -12, 12);
            }
            const bool keeps = one_in(&seed, 4);
            flags = WN_FRAME_SOFT_SHADOWS | (keeps ? WN_FRAME_KEEP : 0) |
                    (one_in(&seed, 3) ? 0 : WN_FRAME_OCCLUSION);
            c.before_each = keeps ? clear_to_a_wall : NULL;
            studio.frame.render_scale = !keeps && one_in(&seed, 3) ? 0.7f : 0;
        }
        turn += between(&seed, -1.5f, 1.5f);
        eye[0] += between(&seed, -4, 4);
        look(eye[0], eye[1], eye[2], eye[0] + 9 * cosf(turn), eye[1] + between(&seed, -7, 2),
             eye[2] + 9 * sinf(turn));
        compare(&c, flags);
    }
    assert_each_way_lists_fewer(&c);
    comparison_end(&c);
}

/* WINNOW_CASTER_FRAMES searches for longer. */
static int frames_or(int usual) {
    const char *given = getenv("WINNOW_CASTER_FRAMES");
    return given ? (int)strtol(given, NULL, 10) : usual;
}

static void casters_left_out_change_no_pixel_for_any_sun_and_camera(void **state) {
    (void)state;
    uint32_t seed = 0;
    const wn_model models[] = {model_of(studio.cube, white), cube_then_square(),
                               model_of(studio.square, lattice()),
                               model_of(studio.square, glass())};
    scatter_shapes(&seed, GLM_VEC3_ZERO, models, 4);
    compare_flights(1, frames_or(40));
    const canvas multisampled = canvas_create(GL_RGBA8, GL_DEPTH24_STENCIL8, 4);
    studio.frame.framebuffer = multisampled.framebuffer;
    compare_flights(2, frames_or(20));
    canvas_destroy(multisampled);
}

static void casters_left_out_change_no_pixel_in_a_large_world(void **state) {
    (void)state;
    studio_replace_renderer(WN_SCENE_DOUBLE_PRECISION);
    uint32_t seed = 3;
    const vec3 center = {50000, -3000, 20000};
    const wn_model cube = model_of(studio.cube, white);
    scatter_shapes(&seed, center, &cube, 1);
    const wn_sun sun = sun_toward(1, 0.4f, 0.3f);
    studio.frame.sun = &sun;
    comparison c = comparison_begin();
    for (int turn = 0; turn < 6; turn++) {
        look(center[0], center[1] + 4, center[2], center[0] + 9 * cosf((float)turn), center[1],
             center[2] + 9 * sinf((float)turn));
        compare(&c, 0);
    }
    assert_each_way_lists_fewer(&c);
    comparison_end(&c);
}

static uint32_t casters_with(uint32_t flags) {
    studio.frame.flags = flags;
    draw();
    return shadow_stats().listed;
}

/* The sun is overhead, and the camera looks at a wall, before which lie 5 units of ground. */
static void each_step_leaves_out_the_casters_that_it_can_tell(void **state) {
    (void)state;
    const wn_material shadowless = material((wn_material_desc){.flags = WN_MATERIAL_NO_SHADOW});
    const wn_object receivers[] = {put_box(white, (vec3){0, -3, 0}, (vec3){300, 1, 300}),
                                   put_box(shadowless, (vec3){0, 0, -8}, (vec3){20, 20, 1})};
    assert_ok(wn_objects_set_layers(studio.scene, 2, receivers, 2));
    put(studio.cube, white, 0, 50, -4, 0.5f);    /* its shadow shows */
    put(studio.cube, white, 0, 50, -20, 0.5f);   /* falls behind the wall */
    put(studio.cube, white, 0, 50, 5, 0.5f);     /* behind the camera */
    put(studio.cube, white, 0, -3.2f, -5, 0.1f); /* it lies under the ground */
    wn_sun sun = sun_toward(0, 1, 0);
    sun.shadow_distance = 30;
    sun.shadow_layers = 1;
    sun.cascades = 1;
    studio.frame.sun = &sun;
    assert_int_equal(casters_with(WN_FRAME_ALL_CASTERS | WN_FRAME_DEPTH_PREPASS), 4);
    assert_int_equal(casters_with(0), 3);
    assert_int_equal(casters_with(WN_FRAME_DEPTH_PREPASS), 1);
}

static void assert_each_casts_in_every_way(const wn_object *casters, size_t count, uint32_t flags) {
    comparison c = comparison_begin();
    const picture with_all = compare(&c, flags);
    for (size_t i = 0; i < count; i++) {
        assert_ok(wn_objects_set_layers(studio.scene, 1, &casters[i], 0));
        const picture without = compare(&c, flags);
        assert_true(count_differences(&with_all, &without, 20) > 30);
        assert_ok(wn_objects_set_layers(studio.scene, 1, &casters[i], 1));
    }
    comparison_end(&c);
}

/* The caster's shadow ends just outside the picture, and the texels are coarse. */
static void caster_that_only_the_filter_reaches_is_kept(void **state) {
    (void)state;
    put_ground();
    const wn_object beside = put_box(white, (vec3){9.02f, 20, 0}, (vec3){3, 1, 30});
    glm_ortho(-6, 6, -6, 6, 0, 2, studio.projection);
    look(0, 1, 0, 0, 0, 0);
    wn_sun sun = sun_toward(0, 1, 0);
    sun.shadow_size = 32;
    studio.frame.sun = &sun;
    assert_each_casts_in_every_way(&beside, 1, WN_FRAME_SOFT_SHADOWS);
}

/* The sun grazes a wall. The caster's shadow ends 2.2 texels before it, where only a lookup that is
 * lifted off the wall can find it. */
static void caster_that_only_the_lift_reaches_is_kept(void **state) {
    (void)state;
    const float texel = 2 * sqrtf(6 * 6 + 6 * 6 + 1) / (32 - 10);
    const wn_material shadowless = material((wn_material_desc){.flags = WN_MATERIAL_NO_SHADOW});
    put(studio.square, shadowless, 0, 0, -1, 3);
    const wn_object before = put_box(white, (vec3){0, 12, 2.2f * texel + 2}, (vec3){30, 0.1f, 3});
    glm_ortho(-6, 6, -6, 6, 0, 2, studio.projection);
    wn_sun sun = sun_toward(0, 1, 0.002f);
    sun.color[0] = 400;
    sun.shadow_size = 32;
    sun.cascades = 1;
    studio.frame.sun = &sun;
    assert_each_casts_in_every_way(&before, 1, WN_FRAME_SOFT_SHADOWS);
}

static void blended_surfaces_keep_the_casters_that_shade_only_them(void **state) {
    (void)state;
    const wn_material pane = glass();
    put(studio.square, pane, -2, 0, -6, 3);
    put(studio.square, pane, 2, 0, -12, 6);
    const wn_object casters[] = {put(studio.cube, white, 17, 0, 14, 0.7f),
                                 put(studio.cube, white, 20, 0, 8, 0.7f)};
    const wn_sun sun = sun_toward(1, 0, 1);
    studio.frame.sun = &sun;
    assert_each_casts_in_every_way(casters, 2, 0);
}

static void prepass_keeps_the_winners_of_ties_and_what_an_observer_sees(void **state) {
    (void)state;
    put_ground();
    for (int i = 0; i < 12; i++) {
        const float shade = (float)i / 12;
        put(studio.cube, material((wn_material_desc){.color = {shade, 1 - shade, 0.5f, 1}}),
            (float)i - 6, 2, -8, 2);
    }
    mat4 view;
    glm_lookat((vec3){9, 14, -14}, GLM_VEC3_ZERO, GLM_YUP, view);
    const wn_camera observer = {sizeof observer, view[0], studio.projection[0], .width = CANVAS,
                                .height = CANVAS};
    put(studio.cube, white, 0, 6, 3, 1); /* only the observer sees its shadow */
    look(0, 3, 0, 0, 2, -8);
    wn_sun sun = sun_toward(0.2f, 1, 0.1f);
    studio.frame.sun = &sun;
    comparison c = comparison_begin();
    for (int i = 0; i < 6; i++) {
        studio.frame.observer = i / 2 == 1 ? &observer : NULL;
        sun.shadow_distance = i / 2 == 2 ? 0 : 60;
        compare(&c, WN_FRAME_OCCLUSION);
    }
    comparison_end(&c);
}

/* The wall faces away from the sun until its hook turns its normal, and moves it into view. */
static void prepass_follows_hooks_and_keeps_the_shadows_of_lights(void **state) {
    (void)state;
    const wn_hook_desc desc = {
        sizeof desc, "void vertex(inout wn_hook_vertex v) { v.position.y -= 3.0; }",
        "void surface(inout wn_hook_surface s) { s.normal = vec3(1, 0, 1); }", .margin = 3};
    wn_hook hook;
    assert_ok(wn_hook_create(studio.renderer, &desc, &hook));
    const wn_material wall =
        material((wn_material_desc){.hook = hook, .flags = WN_MATERIAL_NO_SHADOW});
    put(studio.square, wall, 0, 24, -10, 8);
    const wn_object casters[] = {put(studio.cube, white, 30, 4, -19, 1),
                                 put(studio.cube, white, 0, -4, -3, 0.3f)};
    const wn_sun sun = sun_toward(1, 0, -0.3f);
    wn_frame_lights lights = {sizeof lights, .shadow_count = 1, .shadow_size = 64};
    const wn_light_source source = {{0, -4, -1}, {60, 0, 0}, .range = 30};
    wn_light light;
    assert_ok(wn_lights_create(wn_renderer_context(studio.renderer), NULL, &lights.set));
    assert_ok(wn_lights_add(lights.set, 1, &source, &light));
    studio.frame.sun = &sun;
    studio.frame.lights = &lights;
    assert_each_casts_in_every_way(casters, 2, 0);
    wn_lights_destroy(lights.set);
}

static void check_that_nothing_was_prepared(void) {
    wn_view_stats stats = {.struct_size = sizeof stats};
    assert_fails(wn_view_read_stats(wn_renderer_view(studio.renderer), true, &stats),
                 WN_ERROR_ARGUMENT, "not been prepared");
    assert_int_equal(shadow_stats().prepare, 0);
}

static void prepass_compiles_ahead_and_is_refused_before_any_view_is_prepared(void **state) {
    (void)state;
    fixture_push(NULL);
    studio_move_to(fixture_context());
    put_ground();
    look(0, 3, 0, 0, 0, -8);
    wn_sun sun = sun_toward(0, 1, 0);
    sun.cascades = 1;
    studio.frame.sun = &sun;
    studio.frame.flags = WN_FRAME_DEPTH_PREPASS;
    assert_ok(wn_renderer_compile(studio.renderer, &studio.camera, &studio.frame));
    sabotage plan = {.on_gpu = true, .after_refusal = check_that_nothing_was_prepared};
    put(studio.cube, white, 0, 9, -5, 1);
    const uint64_t compiled = context_stats().programs_compiled;
    assert_survives(&plan, wn_renderer_draw(studio.renderer, &studio.camera, &studio.frame));
    assert_true(plan.refusals >= 4);
    assert_int_equal(shadow_stats().listed, 1); /* nothing lies below the ground */
    assert_int_equal(context_stats().programs_compiled, compiled);
}

static void small_casters_are_left_out_only_of_cascades_too_coarse_for_them(void **state) {
    (void)state;
    const wn_object ground = put_box(white, (vec3){0, -1, 0}, (vec3){300, 1, 300});
    assert_ok(wn_objects_set_layers(studio.scene, 1, &ground, 2));
    put(studio.cube, white, 0, 30, -6, 0.3f);  /* 5.3 texels of the first cascade */
    put(studio.cube, white, 0, 30, -50, 0.3f); /* 1.5 of the second, which alone holds it */
    look(0, 3, 0, 0, 3, -8);
    wn_sun sun = sun_toward(0, 1, 0);
    sun.cascades = 2;
    sun.shadow_layers = 1;
    studio.frame.sun = &sun;
    assert_int_equal(casters_with(WN_FRAME_ALL_CASTERS), 3);
    sun.min_caster_texels = 1.4f;
    assert_int_equal(casters_with(WN_FRAME_ALL_CASTERS), 3);
    sun.min_caster_texels = 1.6f;
    assert_int_equal(casters_with(WN_FRAME_ALL_CASTERS), 1);
    sun.min_caster_texels = 5.4f;
    assert_int_equal(casters_with(0), 0);
    sun.min_caster_texels = -1;
    assert_fails(wn_renderer_draw(studio.renderer, &studio.camera, &studio.frame),
                 WN_ERROR_ARGUMENT, "sun->min_caster_texels (-1)");
}

int run_caster_tests(void) {
    const struct CMUnitTest tests[] = {
        studio_test(each_step_leaves_out_the_casters_that_it_can_tell),
        studio_test(small_casters_are_left_out_only_of_cascades_too_coarse_for_them),
        studio_test(prepass_keeps_the_winners_of_ties_and_what_an_observer_sees),
        studio_test(caster_that_only_the_filter_reaches_is_kept),
        studio_test(caster_that_only_the_lift_reaches_is_kept),
        fresh_studio_test(blended_surfaces_keep_the_casters_that_shade_only_them),
        fresh_studio_test(prepass_follows_hooks_and_keeps_the_shadows_of_lights),
        studio_test(prepass_compiles_ahead_and_is_refused_before_any_view_is_prepared),
        fresh_studio_test(casters_left_out_change_no_pixel_for_any_sun_and_camera),
        studio_test(casters_left_out_change_no_pixel_in_a_large_world),
    };
    return cmocka_run_group_tests_name("casters", tests, NULL, NULL);
}
