/* Drawing smaller than the viewport, and scaling up. */
#include "render/suites.h"

#include <stddef.h>

static void put_still_life(void) {
    const wn_material glass =
        material((wn_material_desc){.color = {0, 1, 1, 0.5f}, .flags = WN_MATERIAL_BLENDED});
    put(studio.cube, flat_color(1, 0, 0), -1.5f, -0.2f, -4, 1);
    put(studio.cube, flat_color(0.1f, 0.8f, 0), 2.9f, 2.6f, -5, 2);
    put(studio.square, glass, 0, -0.5f, -2, 0.7f);
    look(0.5f, 0.3f, 0, 0, 0, -5);
    glm_vec3_copy((vec3){0.1f, 0.2f, 0.9f}, studio.sky.zenith);
}

/* Of the lower left `width` x `height` pixels, at a place counted in pixels from their corner. */
static double bilinear(const picture *small, int width, int height, double x, double y,
                       int channel) {
    double sum = 0;
    for (int row = 0; row < height; row++) {
        const double up = 1 - fabs(fmin(fmax(y, 0.5), height - 0.5) - (row + 0.5));
        for (int column = 0; up > 0 && column < width; column++) {
            const double across = 1 - fabs(fmin(fmax(x, 0.5), width - 0.5) - (column + 0.5));
            sum += fmax(across, 0) * up * small->pixels[row][column][channel];
        }
    }
    return sum;
}

/* The frame at `scale` against one from a camera of `width` x `height`, enlarged on the CPU. */
static void assert_enlarges(float scale, int width, int height) {
    const wn_camera whole = studio.camera;
    const wn_frame_desc frame = studio.frame;
    studio.camera.width = (uint32_t)width;
    studio.camera.height = (uint32_t)height;
    studio.frame.x = studio.frame.y = 0;
    const picture small = shoot();
    studio.camera = whole;
    studio.frame = frame;

    studio.frame.exposure = 0.01f; /* leaves other colours all round the small picture */
    studio.frame.render_scale = 0.99f;
    const picture before = shoot();
    studio.frame.exposure = frame.exposure;
    studio.frame.render_scale = scale;
    const picture seen = shoot();
    studio.frame = frame;
    for (int i = 0; i < CANVAS * CANVAS * 4; i++) {
        const int column = i / 4 % CANVAS, row = i / 4 / CANVAS, channel = i % 4;
        const double x = (column - frame.x + 0.5) / whole.width;
        const double y = (row - frame.y + 0.5) / whole.height;
        const double expected =
            x > 0 && x < 1 && y > 0 && y < 1
                ? bilinear(&small, width, height, x * width, y * height, channel)
                : before.pixels[row][column][channel];
        assert_float_equal(seen.pixels[row][column][channel], expected, 2.5);
    }
}

static void render_scale_gives_a_smaller_cameras_picture_enlarged(void **state) {
    (void)state;
    put_still_life();
    assert_enlarges(0.5f, 48, 48);
    assert_enlarges(0.1f, 10, 10);
    studio.frame.flags = WN_FRAME_OCCLUSION | WN_FRAME_TONE_MAP;
    studio.frame.exposure = 3;
    assert_enlarges(0.77f, 74, 74);

    studio.frame.x = 13;
    studio.frame.y = -7;
    studio.camera.width = 70;
    studio.camera.height = 50;
    assert_enlarges(0.6f, 42, 30);
    const canvas multisampled = canvas_create(GL_RGBA8, GL_DEPTH_COMPONENT32F, 4);
    studio.frame.framebuffer = multisampled.framebuffer;
    assert_enlarges(0.6f, 42, 30);
    canvas_destroy(multisampled);
}

static void render_scale_holds_for_debug_views_and_the_observer(void **state) {
    (void)state;
    put_still_life();
    studio.frame.flags = WN_FRAME_OCCLUSION;
    studio.frame.show = WN_SHOW_OVERDRAW | WN_SHOW_BOUNDS;
    assert_enlarges(0.5f, 48, 48);

    mat4 view;
    glm_lookat((vec3){6, 5, 3}, (vec3){0, 0, -4}, GLM_YUP, view);
    wn_camera observer = studio.camera;
    observer.view = view[0];
    observer.width = observer.height = 48;
    studio.frame.observer = &observer;
    studio.frame.show = WN_SHOW_FRUSTUM;
    const picture small = shoot();
    observer.width = observer.height = CANVAS;
    studio.frame.render_scale = 0.5f;
    const picture seen = shoot();
    for (int i = 0; i < CANVAS * CANVAS; i++) {
        const int x = i % CANVAS, y = i / CANVAS;
        assert_float_equal(seen.pixels[y][x][0],
                           bilinear(&small, 48, 48, (x + 0.5) / 2, (y + 0.5) / 2, 0), 2.5);
    }
}

static void render_scale_leaves_depth_over_the_whole_viewport(void **state) {
    (void)state;
    put(studio.square, flat_color(1, 1, 1), 2, 2, -2, 2); /* the upper right quarter */
    const canvas multisampled = canvas_create(GL_RGBA8, GL_DEPTH24_STENCIL8, 4);
    studio.camera.width = studio.camera.height = 64;
    studio.frame.x = 20;
    studio.frame.y = 10;
    studio.frame.render_scale = 0.25f;
    for (int i = 0; i < 2; i++) {
        use_depth_convention(i ? WN_DEPTH_REVERSED | WN_DEPTH_ZERO_TO_ONE : 0);
        studio.frame.framebuffer = i ? multisampled.framebuffer : studio.canvas.framebuffer;
        glClearNamedFramebufferfv(studio.frame.framebuffer, GL_DEPTH, 0, &(GLfloat){0.5f});
        draw();
        if (i) {
            glBlitNamedFramebuffer(multisampled.framebuffer, studio.canvas.framebuffer, 0, 0,
                                   CANVAS, CANVAS, 0, 0, CANVAS, CANVAS, GL_DEPTH_BUFFER_BIT,
                                   GL_NEAREST);
        }
        const float square = i ? 0.049905f : 0.950095f, sky = i ? 0 : 1;
        assert_float_equal(canvas_depth(studio.canvas, 52, 42), square, 1e-5f);
        assert_float_equal(canvas_depth(studio.canvas, 83, 73), square, 1e-5f);
        assert_float_equal(canvas_depth(studio.canvas, 51, 42), sky, 0);
        assert_float_equal(canvas_depth(studio.canvas, 52, 41), sky, 0);
        assert_float_equal(canvas_depth(studio.canvas, 84, 73), 0.5f, 1e-5f);
    }
    canvas_destroy(multisampled);
}

static void render_scale_changes_no_level_and_no_pick(void **state) {
    (void)state;
    wn_mesh meshes[2];
    assert_ok(wn_renderer_mesh(studio.renderer, studio.square, flat_color(1, 0, 0), &meshes[0]));
    assert_ok(wn_renderer_mesh(studio.renderer, studio.square, flat_color(0, 1, 0), &meshes[1]));
    const wn_lod levels[] = {{&meshes[0], 1, .min_pixels = 71}, {&meshes[1], 1, .min_pixels = 1}};
    /* 1.5 * 96 / 2 = 72 pixels. */
    const wn_object object =
        place(model_with_levels(levels, 2, 1.5f), (mat4){{1}, {0, 1}, {0, 0, 1}, {0, 0, -2, 1}});
    studio.frame.render_scale = 0.2f;
    assert_ok(wn_renderer_pick(studio.renderer, 71, 24));
    const picture seen = shoot();
    assert_pixel(seen, MIDDLE, MIDDLE, 1, 0, 0);

    wn_pick pick = {.struct_size = sizeof pick};
    assert_ok(wn_renderer_read_pick(studio.renderer, true, &pick));
    assert_int_equal(pick.object.generation, object.generation);
    assert_float_equal(pick.position[0], 23.5f / 24, 1e-3f);
    assert_float_equal(pick.position[1], -23.5f / 24, 1e-3f);
}

/* The slit is column 48, which has the centre of no pixel at half size. */
static void render_scale_hides_from_a_pick_only_what_occlusion_finds_hidden(void **state) {
    (void)state;
    const wn_material wall = flat_color(1, 1, 1);
    put_box(wall, (vec3){-2, 0, -2.001f}, (vec3){2, 4, 0.001f});
    put_box(wall, (vec3){2 + 0.75f / 24, 0, -2.001f}, (vec3){2, 4, 0.001f});
    const wn_object box = put(studio.cube, flat_color(1, 0, 0), 0, 0, -20, 1);
    for (int i = 0; i < 4; i++) {
        const bool half = i % 2, occludes = i / 2;
        studio.frame.flags = occludes ? WN_FRAME_OCCLUSION : 0;
        studio.frame.render_scale = half ? 0.5f : 1;
        for (int frame = 0; frame < 12; frame++) {
            draw();
        }
        assert_ok(wn_renderer_pick(studio.renderer, MIDDLE, MIDDLE));
        const picture seen = shoot();
        wn_pick pick = {.struct_size = sizeof pick};
        assert_ok(wn_renderer_read_pick(studio.renderer, true, &pick));
        assert_int_equal(count_color(&seen, 255, 0, 0) > 0, !half);
        assert_int_equal(pick.object.generation, half && occludes ? 0 : box.generation);
    }
}

static void render_scale_changes_with_no_allocation_or_compilation(void **state) {
    (void)state;
    put_still_life();
    studio.frame.flags = WN_FRAME_OCCLUSION;
    studio.frame.render_scale = 1;
    for (int frame = 0; frame < 20; frame++) {
        draw();
    }
    const wn_context_stats before = context_stats();
    for (int frame = 0; frame < 30; frame++) {
        studio.frame.render_scale = frame < 10 ? 0.1f * (float)(frame + 1) : 1;
        draw();
        assert_int_equal(context_stats().gpu_bytes, before.gpu_bytes);
        assert_int_equal(context_stats().host_bytes, before.host_bytes);
    }
    assert_int_equal(context_stats().programs_compiled, before.programs_compiled);
}

static void render_scale_of_one_is_the_plain_frame(void **state) {
    (void)state;
    put_still_life();
    studio.frame.render_scale = 1;
    const picture at_one = shoot();
    const uint32_t calls = renderer_stats().draw_calls;

    studio.frame.render_scale = 0.5f;
    studio.frame.struct_size = offsetof(wn_frame_desc, render_scale);
    const picture plain = shoot();
    assert_memory_equal(&at_one, &plain, sizeof plain);
    assert_int_equal(renderer_stats().draw_calls, calls);
}

static void render_scale_is_refused_out_of_range_and_among_the_hosts_things(void **state) {
    (void)state;
    const float bad[] = {-1, 0.09f, 1.01f, NAN, INFINITY};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        studio.frame.render_scale = bad[i];
        assert_fails(wn_renderer_draw(studio.renderer, &studio.camera, &studio.frame),
                     WN_ERROR_ARGUMENT, "from 0.1 to 1");
    }
    studio.frame.flags = WN_FRAME_KEEP;
    studio.frame.render_scale = 0.5f;
    assert_fails(wn_renderer_draw(studio.renderer, &studio.camera, &studio.frame),
                 WN_ERROR_ARGUMENT, "WN_FRAME_KEEP");
    studio.frame.render_scale = 1;
    draw();
}

int run_render_scale_tests(void) {
    const struct CMUnitTest tests[] = {
        fresh_studio_test(render_scale_changes_with_no_allocation_or_compilation),
        studio_test(render_scale_gives_a_smaller_cameras_picture_enlarged),
        studio_test(render_scale_holds_for_debug_views_and_the_observer),
        studio_test(render_scale_leaves_depth_over_the_whole_viewport),
        studio_test(render_scale_changes_no_level_and_no_pick),
        studio_test(render_scale_hides_from_a_pick_only_what_occlusion_finds_hidden),
        studio_test(render_scale_of_one_is_the_plain_frame),
        studio_test(render_scale_is_refused_out_of_range_and_among_the_hosts_things),
    };
    return cmocka_run_group_tests_name("render scale", tests, NULL, NULL);
}
