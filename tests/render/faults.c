/* Memory that runs out, and a GPU that stops. */
#include "render/sabotage.h"
#include "render/suites.h"
#include "support/refusals.h"

static const float triangle[9] = {-1, -1, -2, 1, -1, -2, 0, 1, -2};
static const wn_geometry_desc shape = {
    .struct_size = sizeof shape, .positions = triangle, .vertex_count = 3};
static const uint8_t green[4] = {0, 255, 0, 255};
static const wn_texture_desc green_picture = {sizeof green_picture, green, .width = 1, .height = 1};

static void canvas_is_still_blue(void) {
    const picture seen = canvas_read(studio.canvas);
    assert_int_equal(count_color(&seen, 0, 0, 255), CANVAS * CANVAS);
}

static void add(sabotage *plan, wn_renderer *renderer, wn_geometry geometry, wn_material_desc look,
                float x, float z) {
    wn_material made;
    wn_model model;
    mat4 transform;
    look.struct_size = sizeof look;
    glm_translate_make(transform, (vec3){x, 0, z});
    assert_survives(plan, wn_material_create(renderer, &look, &made));
    assert_survives(plan, wn_renderer_create_model(renderer, geometry, made, &model));
    assert_survives(plan,
                    wn_objects_add(wn_renderer_scene(renderer), model, 1, transform[0], 0, NULL));
}

/* A picture with alpha, as glass and as emission, so that it needs both its layers. */
static void add_mapped(sabotage *plan, wn_renderer *renderer) {
    static const uint8_t misty[4] = {255, 0, 0, 128};
    const wn_texture_desc own = {sizeof own, misty, 1, 1, .flags = WN_TEXTURE_OWN_SIZE};
    wn_geometry_desc with_extras = shape;
    with_extras.second_uvs = triangle;
    wn_geometry geometry;
    wn_map map = {.flags = WN_MAP_SECOND_UVS};
    assert_survives(plan, wn_geometry_create(renderer, &with_extras, &geometry));
    assert_survives(plan, wn_texture_create(renderer, &own, &map.texture));
    add(plan, renderer, geometry,
        (wn_material_desc){.color_map = map,
                           .emissive_map = map,
                           .emissive = {1, 1, 1},
                           .flags = WN_MATERIAL_BLENDED | WN_MATERIAL_DOUBLE_SIDED},
        -4, -4);
}

static wn_renderer *build_scene(sabotage *plan) {
    const wn_renderer_desc desc = {.struct_size = sizeof desc, .texture_size = 4};
    wn_renderer *renderer = NULL;
    wn_geometry triangles, quads;
    wn_texture maps[2];
    assert_survives(plan, wn_renderer_create(fixture_context(), &desc, &renderer));
    assert_survives(plan, wn_geometry_create(renderer, &shape, &triangles));
    assert_survives(plan, wn_renderer_set_palette(renderer, 0, 1, green));
    assert_survives(plan,
                    wn_geometry_create_quads(renderer, (const uint32_t[2]){5 << 15}, 1, &quads));
    for (int i = 0; i < 2; i++) { /* the second grows the array */
        assert_survives(plan, wn_texture_create(renderer, &green_picture, &maps[i]));
    }
    add(plan, renderer, triangles, (wn_material_desc){.texture = maps[0]}, 0, -1);
    add(plan, renderer, quads, (wn_material_desc){.flags = WN_MATERIAL_BLENDED}, 1, -3);
    add_mapped(plan, renderer);
    return renderer;
}

static picture draw_everything(sabotage *plan) {
    const wn_sun sun = {sizeof sun, .shadow_distance = 9, .cascades = 1, .shadow_size = 16};
    const wn_lamp lamp = {sizeof lamp, .color = {1, 1, 1}, .range = 9, .shadow_size = 16};
    wn_frame_desc frame = studio.frame;
    frame.sun = &sun;
    frame.lamp = &lamp;
    frame.flags = WN_FRAME_OCCLUSION | WN_FRAME_PIXEL_STATS;
    frame.show = WN_SHOW_BOUNDS;
    frame.render_scale = 0.75f;

    wn_renderer *renderer = build_scene(plan);
    glClearNamedFramebufferfv(frame.framebuffer, GL_COLOR, 0, (const float[]){0, 0, 1, 1});
    plan->after_refusal = canvas_is_still_blue;
    assert_ok(wn_renderer_pick(renderer, MIDDLE, MIDDLE));
    assert_survives(plan, wn_renderer_draw(renderer, &studio.camera, &frame));

    wn_pick pick = {.struct_size = sizeof pick};
    wn_renderer_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_renderer_read_pick(renderer, true, &pick));
    assert_float_equal(pick.position[2], -3, 1e-4f);
    wn_pixel_stats pixels = {.struct_size = sizeof pixels};
    plan->after_refusal = NULL;
    assert_survives(plan, wn_renderer_read_pixel_stats(renderer, true, &pixels));
    assert_int_equal(pixels.count, 3);
    assert_ok(wn_renderer_read_stats(renderer, &stats));
    assert_int_equal(stats.geometry_bytes, 6 * sizeof(wn_vertex) + 6 * sizeof(uint32_t) + 8);
    wn_renderer_destroy(renderer);
    return canvas_read(studio.canvas);
}

static void a_hooks_every_allocation_can_fail(void **state) {
    (void)state;
    const wn_hook_desc desc = {sizeof desc, .margin = 1,
                               .surface_glsl = "#define RED 0\nvoid surface(inout wn_hook_surface "
                                               "s) { s.color = wn_parameter(RED); }"};
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        sabotage plan = {.on_gpu = on_gpu};
        wn_renderer *renderer = NULL;
        wn_geometry geometry;
        wn_material_desc look = {.flags = WN_MATERIAL_UNLIT, .parameters = {{1, 0, 0, 1}}};
        assert_ok(wn_renderer_create(fixture_context(), NULL, &renderer));
        assert_ok(wn_geometry_create(renderer, &shape, &geometry));
        assert_survives(&plan, wn_hook_create(renderer, &desc, &look.hook));
        add(&plan, renderer, geometry, look, 0, 0);
        assert_survives(&plan, wn_renderer_draw(renderer, &studio.camera, &studio.frame));
        const picture seen = canvas_read(studio.canvas);
        assert_pixel(seen, MIDDLE, MIDDLE, 1, 0, 0);
        assert_true(plan.refusals > 3);
        wn_renderer_destroy(renderer);
    }
}

static void every_allocation_can_fail_and_be_tried_again(void **state) {
    (void)state;
    sabotage of_host = {.on_gpu = false}, of_driver = {.on_gpu = true};
    const picture first = draw_everything(&of_host), second = draw_everything(&of_driver);
    assert_true(of_host.refusals > 20 && of_driver.refusals > 20);
    assert_int_equal(count_differences(&first, &second, 0), 0);
    for (int x = MIDDLE; x < CANVAS; x += 36) {           /* the triangle, then the quad */
        assert_true(first.pixels[MIDDLE + 6][x][0] < 40); /* all the red is a highlight */
        assert_true(first.pixels[MIDDLE + 6][x][1] > 100);
    }
}

/* A frame that has every part, culled by a view that reports its one object as an event. */
static struct {
    wn_sun sun;
    wn_lamp lamp;
    wn_prepare_desc prepare;
    wn_camera observer;
} full;

static void set_up_full_frame(void) {
    fixture_push(NULL);
    studio_move_to(fixture_context());
    put(studio.square, flat_color(1, 0, 0), 0, 0, -2, 1);
    put(studio.square, material((wn_material_desc){.flags = WN_MATERIAL_BLENDED}), 0, 0, 9, 1);
    const wn_view_desc desc = {sizeof desc, .flags = WN_VIEW_EVENTS | WN_VIEW_OCCLUSION};
    assert_ok(wn_view_create(studio.scene, &desc, &studio.frame.view));
    full.sun = (wn_sun){sizeof(wn_sun), .shadow_distance = 9, .cascades = 1, .shadow_size = 16};
    full.lamp = (wn_lamp){sizeof(wn_lamp), .range = 9, .shadow_size = 16};
    full.prepare = (wn_prepare_desc){sizeof(wn_prepare_desc), .fade_step = 1};
    full.observer = studio.camera;
    full.observer.height = CANVAS - 1;
    studio.frame.sun = &full.sun;
    studio.frame.prepare = &full.prepare;
    studio.frame.observer = &full.observer;
    studio.frame.flags = WN_FRAME_OCCLUSION;
    studio.frame.show = WN_SHOW_BOUNDS | WN_SHOW_CLUSTERS | WN_SHOW_FRUSTUM;
    assert_ok(wn_renderer_pick(studio.renderer, MIDDLE, MIDDLE));
    glClearNamedFramebufferfv(studio.frame.framebuffer, GL_COLOR, 0, (const float[]){0, 0, 1, 1});
}

static size_t take_events(void) {
    wn_event events[4];
    size_t count = 0;
    assert_ok(wn_view_read_events(studio.frame.view, true, events, 4, &count));
    return count;
}

static void check_that_no_frame_was_drawn(void) {
    wn_view_stats stats = {.struct_size = sizeof stats};
    wn_pick pick = {.struct_size = sizeof pick};
    assert_fails(wn_view_read_stats(studio.frame.view, true, &stats), WN_ERROR_ARGUMENT,
                 "not been prepared");
    assert_int_equal(take_events(), 0);
    assert_int_equal(shadow_stats().prepare, 0);
    assert_int_equal(wn_renderer_read_pick(studio.renderer, true, &pick), WN_NOT_READY);
    assert_int_equal(renderer_stats().target_bytes, 0);
    assert_int_equal(renderer_stats().draw_calls, 0);
    canvas_is_still_blue();
}

static void check_that_one_frame_was_drawn(void) {
    wn_view_stats stats = {.struct_size = sizeof stats};
    wn_pick pick = {.struct_size = sizeof pick};
    assert_ok(wn_view_read_stats(studio.frame.view, true, &stats));
    assert_int_equal(stats.prepare, 1);
    assert_int_equal(take_events(), 1);
    assert_int_equal(shadow_stats().prepare, 1);
    assert_ok(wn_renderer_read_pick(studio.renderer, true, &pick));
    assert_float_equal(pick.position[2], -2, 1e-4f);
    const picture seen = canvas_read(studio.canvas);
    assert_pixel(seen, MIDDLE + 3, MIDDLE + 7, 1, 0, 0);
}

static void refuse_this_frame(wn_result result, const char *words) {
    assert_fails(wn_renderer_draw(studio.renderer, &studio.camera, &studio.frame), result, words);
    check_that_no_frame_was_drawn();
}

static void frame_refused_for_its_settings_changes_nothing(void **state) {
    (void)state;
    set_up_full_frame();
    studio.frame.lamp = &full.lamp;
    const uint64_t held = context_stats().gpu_bytes;
    full.sun.shadow_size = 1u << 20;
    refuse_this_frame(WN_ERROR_LIMIT, "sun shadows");
    full.sun.shadow_size = 16;
    full.lamp.shadow_size = 1u << 20;
    refuse_this_frame(WN_ERROR_LIMIT, "lamp shadows");
    full.lamp.shadow_size = 16;
    full.observer.width = 1u << 20;
    refuse_this_frame(WN_ERROR_LIMIT, "picture");
    full.observer.width = CANVAS;
    assert_int_equal(context_stats().gpu_bytes, held);

    full.lamp.range = 3e38f; /* its projection overflows */
    refuse_this_frame(WN_ERROR_ARGUMENT, "not finite");
    full.lamp.range = 9;
    full.prepare.lod_hysteresis = 2;
    refuse_this_frame(WN_ERROR_ARGUMENT, "wn_renderer_draw: desc->prepare->lod_hysteresis (2)");
    assert_fails(wn_renderer_compile(studio.renderer, &studio.camera, &studio.frame),
                 WN_ERROR_ARGUMENT, "wn_renderer_compile: desc->prepare->lod_hysteresis (2)");
    full.prepare.lod_hysteresis = 0;

    wn_view *occluding = studio.frame.view;
    const wn_view_desc desc = {sizeof desc, .flags = WN_VIEW_EVENTS};
    assert_ok(wn_view_create(studio.scene, &desc, &studio.frame.view));
    refuse_this_frame(WN_ERROR_ARGUMENT, "WN_VIEW_OCCLUSION");
    studio.frame.view = occluding;
    draw();
    check_that_one_frame_was_drawn();
}

static uint64_t holdings(void) {
    return fixture_heap()->bytes + strict_buffer_bytes(fixture_strict()) +
           strict_object_count(fixture_strict());
}

static void frame_refused_any_allocation_changes_nothing(void **state) {
    (void)state;
    for (request_kind kind = 0; kind < REQUEST_KINDS; kind++) {
        set_up_full_frame();
        strict_ignore(fixture_strict(), STRICT_DEBUG); /* GL_OUT_OF_MEMORY */
        uint32_t refusals = 0;
        for (uint32_t nth = 1;; refusals++) {
            const uint64_t held = holdings();
            refuse_request(kind, nth);
            const wn_result result =
                wn_renderer_draw(studio.renderer, &studio.camera, &studio.frame);
            refuse_request(kind, 0);
            if (result == WN_OK) {
                break;
            }
            assert_fails(result, WN_ERROR_MEMORY, "wn_renderer_draw");
            check_that_no_frame_was_drawn();
            /* Programs and room that it kept are not asked for again, so the count starts anew. */
            nth = holdings() == held ? nth + 1 : 1;
        }
        assert_true(refusals >= 4);
        check_that_one_frame_was_drawn();
        fixture_pop();
    }
}

static wn_renderer *doomed_scene(wn_frame_desc *frame) {
    wn_renderer *renderer = doomed_renderer();
    *frame = studio.frame;
    frame->framebuffer = canvas_create(GL_RGBA8, 0, 0).framebuffer;
    assert_ok(wn_renderer_pick(renderer, 0, 0));
    strict_set_latency(fixture_strict(), 2);
    assert_ok(wn_renderer_draw(renderer, &studio.camera, frame));
    return renderer;
}

static void lost_context_is_named_as_the_cause(void **state) {
    (void)state;
    wn_frame_desc frame;
    wn_renderer *renderer = doomed_scene(&frame);
    strict_lose_context(fixture_strict());

    wn_pick pick = {.struct_size = sizeof pick};
    wn_geometry geometry;
    wn_texture map;
    wn_material made;
    assert_fails(wn_renderer_draw(renderer, &studio.camera, &frame), WN_ERROR_DEVICE, "lost");
    assert_fails(wn_renderer_draw(renderer, &studio.camera, NULL), WN_ERROR_DEVICE, "lost");
    assert_fails(wn_renderer_read_pick(renderer, true, &pick), WN_ERROR_DEVICE, "lost");
    assert_fails(wn_geometry_create(renderer, &shape, &geometry), WN_ERROR_DEVICE, "lost");
    assert_fails(wn_renderer_set_palette(renderer, 0, 1, green), WN_ERROR_DEVICE, "lost");
    assert_fails(wn_texture_create(renderer, &green_picture, &map), WN_ERROR_DEVICE, "lost");
    wn_result result = WN_OK;
    for (int i = 0; i < 1000 && result == WN_OK; i++) { /* until their buffer must grow */
        result = wn_material_create(renderer, NULL, &made);
    }
    assert_fails(result, WN_ERROR_DEVICE, "lost");
    assert_fails(wn_renderer_create(fixture_context(), NULL, &renderer), WN_ERROR_DEVICE, "lost");
}

static void fence_that_never_signals_ends_every_wait(void **state) {
    (void)state;
    wn_frame_desc frame;
    wn_renderer *renderer = doomed_scene(&frame);
    strict_hang(fixture_strict());

    wn_pick pick = {.struct_size = sizeof pick};
    assert_int_equal(wn_renderer_read_pick(renderer, false, &pick), WN_NOT_READY);
    assert_fails(wn_renderer_read_pick(renderer, true, &pick), WN_ERROR_DEVICE, "fence");
    wn_geometry geometry;
    const wn_geometry_desc past_the_ring = {.struct_size = sizeof shape, .vertex_count = 3};
    wn_result result = WN_OK;
    for (int i = 0; i < 1000000 && result == WN_OK; i++) {
        result = wn_geometry_create(renderer, &past_the_ring, &geometry);
    }
    assert_fails(result, WN_ERROR_DEVICE, "fence");
    assert_fails(wn_renderer_draw(renderer, &studio.camera, &frame), WN_ERROR_DEVICE, "fence");
}

int run_fault_tests(void) {
    const struct CMUnitTest tests[] = {
        studio_test(every_allocation_can_fail_and_be_tried_again),
        studio_test(a_hooks_every_allocation_can_fail),
        studio_test(frame_refused_for_its_settings_changes_nothing),
        studio_test(frame_refused_any_allocation_changes_nothing),
        studio_test(lost_context_is_named_as_the_cause),
        studio_test(fence_that_never_signals_ends_every_wait),
    };
    return cmocka_run_group_tests_name("faults", tests, NULL, NULL);
}
