/* Living in a host's framebuffer, with its cameras and its state. */
#include "render/suites.h"

static void fill(canvas target, float r, float g, float b, float depth) {
    glClearNamedFramebufferfv(target.framebuffer, GL_COLOR, 0, (const float[]){r, g, b, 1});
    glClearNamedFramebufferfv(target.framebuffer, GL_DEPTH, 0, &depth);
}

static float depth_at_distance(float distance) {
    const float clip = studio.projection[3][2] / distance - studio.projection[2][2];
    return studio.camera.flags & WN_DEPTH_ZERO_TO_ONE ? clip : 0.5f * clip + 0.5f;
}

static void frame_stays_inside_its_viewport(void **state) {
    (void)state;
    put(studio.square, flat_color(1, 0, 0), 1, 0, -2, 1);
    fill(studio.canvas, 0, 0, 1, 0.25f);
    studio.camera.width = 41;
    studio.camera.height = 27;
    studio.frame.x = 30;
    studio.frame.y = 50;
    const picture seen = shoot();
    assert_int_equal(count_color(&seen, 0, 0, 255), CANVAS * CANVAS - 41 * 27);
    assert_pixel(seen, 30, 50, 0, 0, 0);
    assert_pixel(seen, 70, 63, 1, 0, 0);
    assert_float_equal(canvas_depth(studio.canvas, 29, 63), 0.25f, 1e-6f);
    assert_float_equal(canvas_depth(studio.canvas, 30, 63), 1, 0);
    assert_float_equal(canvas_depth(studio.canvas, 70, 63), depth_at_distance(2), 1e-5f);
}

static void depth_is_left_in_the_hosts_convention_and_format(void **state) {
    (void)state;
    put(studio.square, flat_color(0, 1, 0), 0, 0, -3, 1);
    put(studio.square, flat_color(1, 0, 0), 0, 0, -9, 6);
    studio.sky.zenith[2] = studio.sky.horizon[2] = 1;
    static const GLenum formats[] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24,
                                     GL_DEPTH24_STENCIL8,  GL_DEPTH_COMPONENT32F,
                                     GL_DEPTH32F_STENCIL8, 0};
    for (uint64_t i = 0; i < 24; i++) {
        const canvas target = canvas_create(GL_RGBA8, formats[i / 4], 0);
        studio.frame.framebuffer = target.framebuffer;
        use_depth_convention(i % 4);
        const picture seen = shoot();
        assert_pixel(seen, MIDDLE, MIDDLE, 0, 1, 0);
        assert_pixel(seen, 20, MIDDLE, 1, 0, 0);
        assert_pixel(seen, 0, 0, 0, 0, 1);
        if (target.depth) {
            assert_float_equal(canvas_depth(target, MIDDLE, MIDDLE), depth_at_distance(3), 3e-5f);
            assert_float_equal(canvas_depth(target, 0, 0), (i & WN_DEPTH_REVERSED ? 0 : 1), 0);
        }
        canvas_destroy(target);
    }
}

static void kept_frame_is_drawn_among_the_hosts_things(void **state) {
    (void)state;
    const wn_material pane = material((wn_material_desc){
        .color = {1, 1, 1, 0.4f}, .flags = WN_MATERIAL_UNLIT | WN_MATERIAL_BLENDED});
    put(studio.square, flat_color(1, 0, 0), -2, 2, -4, 1);
    put(studio.square, flat_color(1, 0, 0), 4, 4, -8, 2);
    put(studio.square, pane, -2, -2, -4, 1);
    put(studio.square, pane, 4, -4, -8, 2);
    fill(studio.canvas, 0, 0, 1, depth_at_distance(6));
    studio.frame.flags = WN_FRAME_KEEP;

    const picture seen = shoot();
    assert_pixel(seen, 24, 72, 1, 0, 0);
    assert_pixel(seen, 72, 72, 0, 0, 1);
    assert_pixel(seen, 72, 24, 0, 0, 1);
    assert_in_range(seen.pixels[24][24][0], 101, 103);
    assert_float_equal(canvas_depth(studio.canvas, 24, 72), depth_at_distance(4), 1e-5f);
    assert_float_equal(canvas_depth(studio.canvas, 72, 72), depth_at_distance(6), 1e-5f);
}

static void multisampled_edges_resolve_in_linear_light(void **state) {
    (void)state;
    const canvas target = canvas_create(GL_RGBA8, GL_DEPTH24_STENCIL8, 4);
    studio.frame.framebuffer = target.framebuffer;
    /* Its left edge halves the column of pixels, and it is far brighter than white. */
    put(studio.square, flat_color(9, 9, 9), 10.5f, 0, -48, 10);
    const picture seen = shoot();
    assert_pixel(seen, MIDDLE - 1, MIDDLE, 0, 0, 0);
    assert_pixel(seen, MIDDLE, MIDDLE, 0.5, 0.5, 0.5);
    assert_pixel(seen, MIDDLE + 1, MIDDLE, 1, 1, 1);

    glBlitNamedFramebuffer(target.framebuffer, studio.canvas.framebuffer, 0, 0, CANVAS, CANVAS, 0,
                           0, CANVAS, CANVAS, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    assert_float_equal(canvas_depth(studio.canvas, 55, MIDDLE), depth_at_distance(48), 1e-5f);
    canvas_destroy(target);
}

static void linear_frame_keeps_light_above_one(void **state) {
    (void)state;
    const canvas target = canvas_create(GL_RGBA16F, 0, 0);
    studio.frame.framebuffer = target.framebuffer;
    studio.frame.flags = WN_FRAME_LINEAR;
    put(studio.square, flat_color(0.25f, 1, 12), 0, 0, -2, 1);
    draw();
    float pixel[4];
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target.framebuffer);
    glReadPixels(MIDDLE, MIDDLE, 1, 1, GL_RGBA, GL_FLOAT, pixel);
    assert_float_equal(pixel[0], 0.25f, 1e-3f);
    assert_float_equal(pixel[2], 12, 1e-2f);
    canvas_destroy(target);
}

static void mirrored_and_left_handed_cameras_see_outsides(void **state) {
    (void)state;
    put(studio.square, flat_color(1, 0, 0), 2, 0, -4, 1);
    studio.view[0][0] = -1;
    picture seen = shoot();
    assert_pixel(seen, 24, MIDDLE, 1, 0, 0);

    /* This projection looks down +z, and the view turns the world to suit. */
    glm_vec4_negate(studio.projection[2]);
    studio.view[2][2] = -1;
    seen = shoot();
    assert_pixel(seen, 24, MIDDLE, 1, 0, 0);
}

static void picture_is_the_same_far_from_the_origin(void **state) {
    (void)state;
    glm_vec3_one(studio.sky.ambient_above);
    put(studio.cube, (wn_material){0}, 1.5f, -2, -4, 1);
    put(studio.cube, (wn_material){0}, 1e6f + 1.5f, -2, 1e6f - 4, 1);
    const picture near = shoot();
    glm_translate(studio.view, (vec3){-1e6f, 0, -1e6f});
    const picture far = shoot();
    assert_true(count_color(&near, 0, 0, 0) < CANVAS * CANVAS - 500);
    assert_int_equal(count_differences(&near, &far, 0), 0);
}

static void set_hostile_state(bool on, GLuint buffer) {
    static const GLenum switches[] = {
        GL_BLEND,       GL_SCISSOR_TEST,     GL_STENCIL_TEST,        GL_RASTERIZER_DISCARD,
        GL_CULL_FACE,   GL_COLOR_LOGIC_OP,   GL_POLYGON_OFFSET_FILL, GL_PRIMITIVE_RESTART,
        GL_DEPTH_CLAMP, GL_FRAMEBUFFER_SRGB, GL_CLIP_DISTANCE0,      GL_SAMPLE_ALPHA_TO_COVERAGE};
    for (size_t i = 0; i < sizeof switches / sizeof switches[0]; i++) {
        (on ? glEnable : glDisable)(switches[i]);
    }
    glScissor(0, 0, 1, 1);
    glViewport(3, 4, 5, 6);
    glColorMask(!on, !on, !on, !on);
    glDepthMask(!on);
    glDepthFunc(on ? GL_NEVER : GL_LESS);
    glDepthRange(on ? 0.7 : 0, on ? 0.2 : 1);
    glFrontFace(on ? GL_CW : GL_CCW);
    glCullFace(on ? GL_FRONT_AND_BACK : GL_BACK);
    glBlendEquation(on ? GL_MIN : GL_FUNC_ADD);
    glPolygonMode(GL_FRONT_AND_BACK, on ? GL_LINE : GL_FILL);
    glPolygonOffset(on ? 9.0f : 0, on ? 9000.0f : 0);
    glClipControl(on ? GL_UPPER_LEFT : GL_LOWER_LEFT, on ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, on);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, on ? 7 : 0);
    glPixelStorei(GL_PACK_SKIP_ROWS, on);
    glPixelStorei(GL_PACK_SWAP_BYTES, on);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    glBindBuffer(GL_QUERY_BUFFER, buffer);
}

static void put_textured_scene(void) {
    static const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 255};
    const wn_material look = material(
        (wn_material_desc){.texture = texture(pixels, 2, 2, 0), .flags = WN_MATERIAL_UNLIT});
    put(studio.cube, look, 0, 0, -4, 1);
    put(studio.square,
        material((wn_material_desc){.color = {1, 1, 1, 0.5f}, .flags = WN_MATERIAL_BLENDED}), 1, 1,
        -2, 1);
}

/* The strict layer fails the test if any of that state is changed afterwards. */
static void hostile_state_changes_nothing(void **state) {
    const canvas target = canvas_create(GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT32F, 0);
    put_textured_scene();
    const picture friendly = shoot();
    assert_int_equal(studio_end(state), 0);
    studio_begin(state);

    const GLuint buffer = buffer_create(NULL, 16);
    set_hostile_state(true, buffer);
    put_textured_scene();
    studio.frame.framebuffer = target.framebuffer;
    assert_ok(wn_renderer_pick(studio.renderer, 40, 40));
    draw();
    wn_pick pick = {.struct_size = sizeof pick};
    assert_ok(wn_renderer_read_pick(studio.renderer, true, &pick));
    set_hostile_state(false, 0);

    const picture hostile = canvas_read(target);
    assert_int_equal(count_differences(&friendly, &hostile, 0), 0);
    assert_float_equal(pick.position[2], -3, 1e-4f);
    assert_float_equal(canvas_depth(target, 40, 40), depth_at_distance(3), 1e-5f);
    buffer_destroy(buffer);
    canvas_destroy(target);
}

static void owned_state_is_neither_read_nor_relied_on(void **state) {
    (void)state;
    const wn_sun sun = {sizeof sun, .shadow_distance = 20, .shadow_size = 64};
    studio.frame.sun = &sun;
    studio.frame.flags = WN_FRAME_OCCLUSION;
    picture seen[2];
    uint64_t queries[2];
    for (int owns = 0; owns < 2; owns++) {
        fixture_push(&(fixture_desc){.context.flags = owns ? WN_CONTEXT_OWNS_STATE : 0});
        strict_ignore(fixture_strict(), owns ? STRICT_STATE : 0);
        studio_move_to(fixture_context());
        put_textured_scene();
        put_box((wn_material){0}, (vec3){0, -3, 0}, (vec3){20, 1, 20});
        draw();
        fill(studio.canvas, 1, 0, 1, 0);

        set_hostile_state(true, 0);
        strict_take_counts(fixture_strict());
        draw();
        queries[owns] = strict_take_counts(fixture_strict()).queries;
        set_hostile_state(false, 0);
        seen[owns] = canvas_read(studio.canvas);
        assert_float_equal(canvas_depth(studio.canvas, 40, 40), depth_at_distance(3), 1e-5f);
        fixture_pop();
    }
    assert_int_equal(count_differences(&seen[0], &seen[1], 0), 0);
    assert_true(queries[0] > 50);
    assert_in_range(queries[1], 1, 7); /* of the framebuffer's format */
}

static void steady_frames_allocate_nothing_and_never_wait(void **state) {
    (void)state;
    put_textured_scene();
    const wn_sun sun = {sizeof sun, .shadow_distance = 20, .shadow_size = 64};
    studio.frame.sun = &sun;
    studio.frame.flags = WN_FRAME_OCCLUSION;
    strict_set_latency(fixture_strict(), 2);
    uint64_t requests = 0;
    for (int frame = 0; frame < 12; frame++) {
        if (frame == 6) {
            strict_forbid_waits(fixture_strict(), true);
            strict_take_counts(fixture_strict());
            requests = fixture_heap()->requests;
        }
        studio.camera.width = frame % 2 ? 40 : 56; /* as in a split screen */
        draw();
    }
    assert_int_equal(fixture_heap()->requests, requests);
    assert_int_equal(strict_take_counts(fixture_strict()).allocations, 0);
}

static void targets_of_old_sizes_are_freed(void **state) {
    (void)state;
    wn_renderer_stats stats[2] = {{.struct_size = sizeof stats[0]},
                                  {.struct_size = sizeof stats[0]}};
    for (int round = 0; round < 2; round++) {
        for (uint32_t frame = 0; frame < 30; frame++) {
            studio.camera.width = round && frame < 8 ? 50 + frame : CANVAS;
            draw();
        }
        assert_ok(wn_renderer_read_stats(studio.renderer, &stats[round]));
    }
    assert_true(stats[0].target_bytes >= (uint64_t)12 * CANVAS * CANVAS);
    assert_int_equal(stats[0].target_bytes, stats[1].target_bytes);
}

int run_host_tests(void) {
    const struct CMUnitTest tests[] = {
        studio_test(frame_stays_inside_its_viewport),
        studio_test(depth_is_left_in_the_hosts_convention_and_format),
        studio_test(kept_frame_is_drawn_among_the_hosts_things),
        studio_test(multisampled_edges_resolve_in_linear_light),
        studio_test(linear_frame_keeps_light_above_one),
        studio_test(mirrored_and_left_handed_cameras_see_outsides),
        studio_test(picture_is_the_same_far_from_the_origin),
        studio_test(hostile_state_changes_nothing),
        studio_test(owned_state_is_neither_read_nor_relied_on),
        studio_test(steady_frames_allocate_nothing_and_never_wait),
        studio_test(targets_of_old_sizes_are_freed),
    };
    return cmocka_run_group_tests_name("host", tests, NULL, NULL);
}
