/* Casters lie on a layer that the camera does not draw, so that it sees every shadow whole. */
#include "common/noise.h"
#include "render/sabotage.h"
#include "render/suites.h"

enum { SEEN = 1, UNSEEN = 2, LARGE = 4 }; /* layers */
enum { CUBE_TRIANGLES = 12, TORCHES = 12, TORCH_SPACING = 6 };

static const wn_material white = {0};
static wn_frame_lights lights;
static wn_prepare_desc prepare;

static void use_lights(uint32_t shadow_count) {
    lights = (wn_frame_lights){sizeof lights, .shadow_count = shadow_count, .shadow_size = 128,
                               .shadow_layers = SEEN | UNSEEN};
    assert_ok(wn_lights_create(wn_renderer_context(studio.renderer), NULL, &lights.set));
    prepare = (wn_prepare_desc){sizeof prepare, .layers = SEEN};
    studio.frame.lights = &lights;
    studio.frame.prepare = &prepare;
}

static int end_with_lights(void **state) {
    wn_lights_destroy(lights.set);
    lights.set = NULL;
    return studio_end(state);
}
#define light_test(test) cmocka_unit_test_setup_teardown(test, studio_begin, end_with_lights)

static wn_light add_light(wn_light_source source) {
    wn_light light;
    assert_ok(wn_lights_add(lights.set, 1, &source, &light));
    return light;
}

static wn_object on_layer(wn_object object, uint32_t layer) {
    assert_ok(wn_objects_set_layers(studio.scene, 1, &object, layer));
    return object;
}

static wn_object put_caster(float x, float y, float z, float half_size) {
    return on_layer(put(studio.cube, white, x, y, z, half_size), UNSEEN);
}

static void put_floor(void) {
    on_layer(put_box(white, (vec3){0, -1, 0}, (vec3){200, 1, 200}), SEEN);
}

static void look_down(float x, float height) {
    glm_lookat((vec3){x, height, 0}, (vec3){x, 0, 0}, (vec3){0, 0, -1}, studio.view);
}

/* Through another view, so that the camera's slots know nothing of it. */
static picture shoot_without_shadows(void) {
    const wn_frame_desc frame = studio.frame;
    const wn_frame_lights unshadowed = {sizeof unshadowed, .set = lights.set};
    studio.frame.lights = &unshadowed;
    assert_ok(wn_view_create(studio.scene, NULL, &studio.frame.view));
    const picture seen = shoot();
    wn_view_destroy(studio.frame.view);
    studio.frame = frame;
    return seen;
}

static double linear_of(uint8_t encoded) {
    return encoded <= 10 ? encoded / 255.0 / 12.92 : pow((encoded / 255.0 + 0.055) / 1.055, 2.4);
}

typedef struct picture_pair {
    picture shadowed, plain;
} picture_pair;

static picture_pair shoot_pair(void) {
    const picture plain = shoot_without_shadows();
    return (picture_pair){shoot(), plain};
}

/* The share of its light that shadows take from a point on the floor; -1 if it is out of view. */
static double shade_at(const picture_pair *pair, float x, float z) {
    mat4 to_clip;
    vec3 window;
    glm_mat4_mul(studio.projection, studio.view, to_clip);
    glm_project((vec3){x, 0, z}, to_clip, (vec4){0, 0, CANVAS, CANVAS}, window);
    if (fminf(window[0], window[1]) < 0 || fmaxf(window[0], window[1]) >= CANVAS) {
        return -1;
    }
    const uint8_t plain = pair->plain.pixels[(int)window[1]][(int)window[0]][1];
    assert_in_range(plain, 30, 254);
    return 1 -
           linear_of(pair->shadowed.pixels[(int)window[1]][(int)window[0]][1]) / linear_of(plain);
}

#define assert_shade(pair, x, expected)                                                            \
    assert_float_equal((float)shade_at(&(pair), x, 0), (float)(expected), 0.03f)

/* ---- Against ray tracing, in a room --------------------------------------------------------- */

enum { BOXES = 14, ROOM = 10 };

typedef struct room {
    double center[3]; /* all else is relative to it */
    wn_model cube;
    wn_object boxes[BOXES];
    mat4 to_box[BOXES];
    wn_light lights[3]; /* red, green and blue */
    vec3 positions[3], eye;
} room;

static wn_object add_in_room(const room *in, mat4 transform, uint32_t layer) {
    double exact[16];
    for (int i = 0; i < 16; i++) {
        exact[i] = transform[i / 4][i % 4] + (i >= 12 && i < 15 ? in->center[i - 12] : 0);
    }
    wn_object object;
    assert_ok(in->center[0] != 0
                  ? wn_objects_add_double(studio.scene, in->cube, 1, exact, 0, &object)
                  : wn_objects_add(studio.scene, in->cube, 1, transform[0], 0, &object));
    return on_layer(object, layer);
}

static void random_point(demo_random *random, float reach, vec3 point) {
    for (int i = 0; i < 3; i++) {
        point[i] = demo_random_between(random, -reach, reach);
    }
}

/* Whether the line between two points meets a box, once that is scaled by `grown`. */
static bool meets_box(mat4 to_box, vec3 from, vec3 to, float grown) {
    vec3 a, b;
    glm_mat4_mulv3(to_box, from, 1, a);
    glm_mat4_mulv3(to_box, to, 1, b);
    float enters = 0, leaves = 1;
    for (int i = 0; i < 3; i++) {
        const float low = (-grown - a[i]) / (b[i] - a[i]), high = (grown - a[i]) / (b[i] - a[i]);
        enters = fmaxf(enters, fminf(low, high));
        leaves = fminf(leaves, fmaxf(low, high));
    }
    return enters <= leaves;
}

static bool is_blocked(room *in, vec3 from, vec3 to, float grown) {
    bool blocked = false;
    for (int i = 0; i < BOXES; i++) {
        blocked |= meets_box(in->to_box[i], from, to, grown);
    }
    return blocked;
}

/* Half of the boxes are mirrored. Lights are points, narrow spots and wide ones by turns. */
static void shuffle_room(room *in, demo_random *random, int round) {
    for (int i = 0; i < BOXES; i++) {
        vec3 center, axis, size;
        mat4 transform;
        random_point(random, 6, center);
        random_point(random, 1, axis);
        random_point(random, 0.4f, size);
        glm_vec3_adds(size, 1.1f, size);
        size[0] *= i % 2 ? -1.0f : 1.0f;
        glm_translate_make(transform, center);
        glm_rotate(transform, 3 * demo_random_unit(random), axis);
        glm_scale(transform, size);
        glm_mat4_inv(transform, in->to_box[i]);
        in->boxes[i] = add_in_room(in, transform, UNSEEN);
    }
    for (int i = 0; i < 3; i++) {
        do {
            random_point(random, 5, in->positions[i]);
        } while (is_blocked(in, in->positions[i], in->positions[i], 1.5f));
        const float cone = (const float[]){0, 0.5f, 0.95f, 1.0f, 1.57f}[(3 * round + i) % 5];
        wn_light_source source = {.range = 40, .inner_cone = 0.98f * cone, .outer_cone = cone};
        random_point(random, 1, source.direction);
        source.color[i] = 100;
        for (int axis = 0; axis < 3; axis++) {
            source.position[axis] = in->center[axis] + in->positions[i][axis];
        }
        in->lights[i] = add_light(source);
    }
}

static void wall_at(room *in, int x, int y, vec3 point) {
    mat4 to_world;
    vec3 ray = {(2.0f * (float)x + 1) / CANVAS - 1, (2.0f * (float)y + 1) / CANVAS - 1, -1};
    glm_mat4_inv(studio.view, to_world);
    glm_mat4_mulv3(to_world, ray, 0, ray);
    float nearest = INFINITY;
    for (int i = 0; i < 3; i++) {
        nearest = fminf(nearest, (copysignf(ROOM, ray[i]) - in->eye[i]) / ray[i]);
    }
    glm_vec3_copy(in->eye, point);
    glm_vec3_muladds(ray, nearest, point);
}

/* Within a texel or so of another wall, which a filter takes for a caster. */
static bool is_in_crease(const vec3 point) {
    int walls = 0;
    for (int i = 0; i < 3; i++) {
        walls += fabsf(point[i]) > ROOM - 0.2f;
    }
    return walls > 1;
}

/* Adds the lit and the shadowed samples to `counts`. Those near a shadow's edge are neither. */
static void check_room(room *in, const picture_pair *pair, size_t counts[2]) {
    for (int pixel = 0; pixel < CANVAS * CANVAS; pixel++) {
        const int x = pixel % CANVAS, y = pixel / CANVAS;
        vec3 point;
        wall_at(in, x, y, point);
        for (int i = 0; i < 3 && !is_in_crease(point); i++) {
            const int plain = pair->plain.pixels[y][x][i], seen = pair->shadowed.pixels[y][x][i];
            if (plain > 0 && !is_blocked(in, in->positions[i], point, 1.3f)) {
                assert_in_range(seen, plain - 1, plain + 1);
                counts[0]++;
            } else if (plain > 0 && is_blocked(in, in->positions[i], point, 0.7f)) {
                assert_int_equal(seen, 0);
                counts[1]++;
            }
        }
    }
}

static void trace_rooms(room *in, int rounds) {
    use_lights(3);
    lights.shadow_size = 256;
    in->cube = model_of(studio.cube, white);
    for (int side = 0; side < 6; side++) {
        mat4 wall = {{ROOM}, {0, ROOM}, {0, 0, ROOM}, {0, 0, 0, 1}};
        wall[3][side / 2] = side % 2 ? -2 * ROOM : 2 * ROOM;
        add_in_room(in, wall, SEEN);
    }
    demo_random random = {7};
    size_t counts[2] = {0};
    double view[16];
    studio.camera.view = NULL;
    studio.camera.view_double = view;
    for (int round = 0; round < rounds; round++) {
        shuffle_room(in, &random, round);
        vec3 target;
        random_point(&random, 8, in->eye);
        random_point(&random, 8, target);
        glm_lookat(in->eye, target, GLM_YUP, studio.view);
        for (int i = 0; i < 16; i++) {
            view[i] = studio.view[i / 4][i % 4];
            for (int axis = 0; i >= 12 && axis < 3; axis++) {
                view[i] -= studio.view[axis][i % 4] * in->center[axis];
            }
        }
        use_depth_convention(round % 3 ? WN_DEPTH_REVERSED | WN_DEPTH_ZERO_TO_ONE : 0);
        studio.frame.flags = round % 2 && in->center[0] == 0 ? WN_FRAME_SOFT_SHADOWS : 0;
        const picture_pair pair = shoot_pair();
        check_room(in, &pair, counts);
        assert_ok(wn_objects_remove(studio.scene, BOXES, in->boxes));
        assert_ok(wn_lights_remove(lights.set, 3, in->lights));
    }
    assert_true(counts[0] > 3000 * (size_t)rounds && counts[1] > 200 * (size_t)rounds);
}

static void light_shadows_lie_where_rays_are_blocked_and_nowhere_else(void **state) {
    (void)state;
    studio_replace_renderer(0);
    trace_rooms(&(room){0}, 20);
}

static void light_shadows_are_as_exact_far_from_the_origin(void **state) {
    (void)state;
    studio_replace_renderer(WN_SCENE_DOUBLE_PRECISION);
    trace_rooms(&(room){.center = {4e8 + 0.3, -2e7, 6e8 - 0.7}}, 5);
}

/* ---- Maps ----------------------------------------------------------------------------------- */

static void light_shadows_match_the_lamps(void **state) {
    (void)state;
    use_lights(1);
    lights.shadow_size = 512;
    put_floor();
    for (int i = 0; i < 7; i++) {
        put_caster(3 * cosf(0.9f * (float)i), 0.3f * (float)i, 3 * sinf(0.9f * (float)i), 0.5f);
    }
    look_down(0, 9);
    add_light((wn_light_source){{0.2, 3, 0.1}, {8, 7, 6}, .range = 20});
    const picture_pair pair = shoot_pair();
    const wn_lamp lamp = {
        sizeof lamp, {0.2f, 3, 0.1f}, {8, 7, 6}, 20, 512, .shadow_layers = SEEN | UNSEEN};
    studio.frame.lamp = &lamp;
    studio.frame.lights = NULL;
    const picture of_lamp = shoot();
    assert_true(count_differences(&pair.plain, &of_lamp, 30) > 1000);
    assert_in_range(count_differences(&pair.shadowed, &of_lamp, 30), 0, 20);
}

static void light_shadows_leave_no_acne_at_a_grazing_angle(void **state) {
    (void)state;
    use_lights(2);
    put_floor();
    look_down(0, 12);
    add_light((wn_light_source){{0, 0.3, 0}, {300, 0, 0}, .range = 30});
    add_light((wn_light_source){
        {-12, 0.7, 0}, {0, 900, 0}, 40, {1, -0.05f, 0}, 0.3f, .outer_cone = 0.6f});
    for (lights.shadow_size = 16; lights.shadow_size <= 256; lights.shadow_size *= 4) {
        for (int soft = 0; soft < 2; soft++) {
            studio.frame.flags = soft ? WN_FRAME_SOFT_SHADOWS : 0;
            const picture_pair pair = shoot_pair();
            assert_int_equal(count_color(&pair.plain, 0, 0, 0), 0);
            assert_int_equal(count_differences(&pair.shadowed, &pair.plain, 1), 0);
        }
    }
}

static void light_shadow_follows_a_kernels_move_in_the_same_frame(void **state) {
    (void)state;
    use_lights(1);
    lights.shadow_fade_step = 0.1f;
    put_floor();
    put_caster(0, 1.5f, 0, 0.4f);
    look_down(0, 10);
    const wn_light_source source = {.color = {6, 6, 6}, .range = 12};
    wn_gpu_lights_desc move = {sizeof move, .count = 1};
    assert_ok(wn_lights_reserve(lights.set, 1, &source, &move.first_index));
    for (int frame = 0; frame < 4; frame++) {
        const float x = frame % 2 ? -2.0f : 2.0f;
        move.positions.name = buffer_create((const float[]){x, 3, 0}, sizeof(vec3));
        assert_ok(wn_lights_update_gpu(lights.set, &move));
        const picture shadowed = shoot();
        const picture_pair pair = {shadowed, shoot_without_shadows()};
        assert_shade(pair, -x, 1);
        assert_shade(pair, x, 0);
        buffer_destroy(move.positions.name);
    }
}

/* The fine level casts, and the coarse one does not. */
static void light_shadows_casters_fade_between_levels_as_the_cameras_do(void **state) {
    (void)state;
    use_lights(1);
    prepare.fade_step = 0.25f;
    put_floor();
    wn_mesh meshes[2];
    assert_ok(wn_renderer_mesh(studio.renderer, studio.cube, white, &meshes[0]));
    assert_ok(wn_renderer_mesh(studio.renderer, studio.cube,
                               material((wn_material_desc){.flags = WN_MATERIAL_NO_SHADOW}),
                               &meshes[1]));
    const wn_lod levels[] = {{&meshes[0], 1, .min_pixels = 10}, {&meshes[1], 1, .min_pixels = 0}};
    on_layer(
        place(model_with_levels(levels, 2, 1.8f), (mat4){{1}, {0, 1}, {0, 0, 1}, {0, 14, 0, 1}}),
        SEEN);
    add_light((wn_light_source){{0, 16, 0}, {100, 100, 100}, .range = 60});
    look_down(0, 5);
    for (int frame = 0; frame <= 4; frame++) {
        prepare.lod_scale = frame ? 0.1f : 1;
        const picture_pair pair = shoot_pair();
        double shade = 0;
        for (int x = -10; x < 10; x++) {
            for (int z = -10; z < 10; z++) {
                shade += shade_at(&pair, 0.41f * (float)x, 0.41f * (float)z);
            }
        }
        assert_true(fabs(shade / 400 - (1 - 0.25 * frame)) < 0.06);
    }
}

/* A joint moves a tile 2 to the right, and a hook 1 more: well out of its bounds at rest. */
static void light_shadows_follow_joints_and_hooks(void **state) {
    (void)state;
    studio_replace_renderer(0);
    use_lights(1);
    put_floor();
    wn_animator *animator;
    wn_model_parts_desc parts = {sizeof parts, .part_count = 1};
    assert_ok(wn_renderer_animator(studio.renderer, &animator));
    assert_ok(wn_skeleton_create(animator,
                                 &(wn_skeleton_desc){sizeof(wn_skeleton_desc), .joint_count = 1},
                                 &parts.skeleton));
    mat4 pose;
    glm_translate_make(pose, (vec3){2, 0, 0});
    wn_play play = {.speed = 1};
    assert_ok(wn_clip_create(
        animator, &(wn_clip_desc){sizeof(wn_clip_desc), parts.skeleton, pose[0], 1, .seconds = 1},
        &play.clip));

    static const float corners[3][3] = {{-0.5f, 0, 0.4f}, {0.5f, 0, 0.4f}, {0, 0, -0.6f}};
    const wn_geometry_desc tile = {.struct_size = sizeof tile,
                                   .positions = corners[0],
                                   .indices = (const uint32_t[]){0, 1, 2},
                                   .vertex_count = 3,
                                   .index_count = 3,
                                   .joints = (const uint16_t[12]){0},
                                   .weights = (const float[12]){[0] = 1, [4] = 1, [8] = 1}};
    const wn_hook_desc shift = {
        sizeof shift, .vertex_glsl = "void vertex(inout wn_hook_vertex v) { v.position.x += 1.0; }",
        .margin = 1};
    wn_material_desc hooked = {.color = {1, 1, 1, 1}};
    assert_ok(wn_hook_create(studio.renderer, &shift, &hooked.hook));
    wn_model_part part = {.material = material(hooked)};
    assert_ok(wn_geometry_create(studio.renderer, &tile, &part.geometry));
    parts.parts = &part;
    wn_model model;
    assert_ok(wn_renderer_create_model_from_parts(studio.renderer, &parts, &model));
    const wn_object caster =
        on_layer(place(model, (mat4){{1}, {0, 1}, {0, 0, 1}, {-1, 1.5f, 0, 1}}), UNSEEN);
    assert_ok(wn_objects_play(animator, 1, &caster, &play));

    add_light((wn_light_source){{0, 3, 0}, {6, 6, 6}, .range = 12});
    look_down(0, 8);
    const picture_pair pair = shoot_pair();
    for (int x = -2; x <= 6; x += 2) {
        assert_shade(pair, (float)x, x == 4);
    }
}

/* Each caster is half way up to the light, so its shadow is twice as far out and twice as large. */
static void
light_shadows_follow_holes_and_quads_when_multisampled_and_after_a_prepass(void **state) {
    (void)state;
    studio_replace_renderer(0);
    use_lights(1);
    put_floor();
    const wn_texture half =
        texture((const uint8_t[]){0, 0, 0, 0, 0, 0, 0, 255}, 2, 1, WN_TEXTURE_NEAREST);
    const wn_material leaf = material((wn_material_desc){
        .texture = half, .flags = WN_MATERIAL_ALPHA_TEST | WN_MATERIAL_DOUBLE_SIDED});
    on_layer(
        place(model_of(studio.square, leaf), (mat4){{1}, {0, 0, -1}, {0, 1}, {-1.5f, 2, 0, 1}}),
        UNSEEN);
    const uint32_t top_of_a_cell[2] = {3u << 15};
    wn_geometry quad;
    assert_ok(wn_geometry_create_quads(studio.renderer, top_of_a_cell, 1, &quad));
    on_layer(put(quad, white, 1.5f, 1, -0.5f, 1), UNSEEN);
    add_light((wn_light_source){{0, 4, 0}, {10, 10, 10}, .range = 14});
    look_down(0, 8);

    const canvas plain = studio.canvas;
    studio.canvas = canvas_create(GL_RGBA8, GL_DEPTH24_STENCIL8, 4);
    studio.frame.framebuffer = studio.canvas.framebuffer;
    picture_pair pairs[2];
    for (int prepass = 0; prepass < 2; prepass++) {
        studio.frame.flags = prepass ? WN_FRAME_DEPTH_PREPASS : 0;
        pairs[prepass] = shoot_pair();
    }
    canvas_destroy(studio.canvas);
    studio.canvas = plain;
    for (int x = -6; x <= 6; x += 2) {
        assert_shade(pairs[0], (float)x, x == -2 || x == 4);
    }
    assert_int_equal(count_differences(&pairs[1].shadowed, &pairs[0].shadowed, 0), 0);
}

/* The sun is too dim to show, but its receivers are found, and its cascades are prepared later. */
static void light_shadows_are_the_same_beside_the_suns(void **state) {
    (void)state;
    use_lights(1);
    put_floor();
    put_caster(1, 1.5f, 0, 0.4f);
    add_light((wn_light_source){{0, 3, 0}, {6, 6, 6}, .range = 12});
    look_down(0, 8);
    const picture_pair pair = shoot_pair();
    assert_shade(pair, 2, 1);
    const wn_sun sun = {sizeof sun, .color = {1e-9f}, .shadow_distance = 20, .shadow_size = 64};
    studio.frame.sun = &sun;
    studio.frame.flags = WN_FRAME_DEPTH_PREPASS | WN_FRAME_OCCLUSION;
    for (int frame = 0; frame < 2; frame++) {
        const picture seen = shoot();
        assert_int_equal(count_differences(&seen, &pair.shadowed, 1), 0);
    }
}

/* A range far beyond the room, as a light that was given none has. */
static void light_shadows_start_close_by_whatever_the_range(void **state) {
    (void)state;
    use_lights(1);
    put_floor();
    put_caster(0.5f, 2.25f, 0, 0.2f);
    look_down(0, 8);
    wn_light_source source = {{0, 3, 0}, {6, 6, 6}, .range = 10};
    const wn_light light = add_light(source);
    for (; source.range < 1e14f; source.range *= 100) {
        assert_ok(wn_lights_update(lights.set, 1, &light, &source));
        const picture_pair pair = shoot_pair();
        assert_shade(pair, 2, 1);
        assert_shade(pair, -2, 0);
    }
}

/* ---- What is drawn -------------------------------------------------------------------------- */

static uint64_t shadow_triangles(void) {
    draw();
    return shadow_stats().triangles;
}

static void light_shadows_draw_a_caster_only_in_faces_that_it_touches_and_that_show(void **state) {
    (void)state;
    use_lights(8);
    for (int side = 0; side < 6; side++) {
        vec3 at = {0};
        at[side / 2] = side % 2 ? -3.0f : 3.0f;
        put_caster(at[0], at[1], at[2], 0.3f);
    }
    put_caster(4.5f, 4.5f, 0, 0.3f); /* out of range */
    look(0, 0, 30, 0, 0, 0);
    assert_int_equal(shadow_triangles(), 0);

    wn_light_source source = {.color = {1, 1, 1}, .range = 5, .direction = {0, -1, 0}};
    const wn_light light = add_light(source);
    assert_int_equal(shadow_triangles(), 6 * CUBE_TRIANGLES);
    put_caster(2, 0, 2, 0.3f); /* between two faces */
    assert_int_equal(shadow_triangles(), 8 * CUBE_TRIANGLES);
    look(0, 0, -4.5f, 0, 0, -9);
    assert_int_equal(shadow_triangles(), CUBE_TRIANGLES);
    look(0, 0, 0.5f, 0, 0, -9); /* it sees into five faces, but all other shadows fall outside */
    assert_int_equal(shadow_triangles(), CUBE_TRIANGLES);
    look(0, 0, -6, 0, 0, -9);
    assert_int_equal(shadow_triangles(), 0);

    look(0, 0, 30, 0, 0, 0);
    source.outer_cone = 0.7f;
    assert_ok(wn_lights_update(lights.set, 1, &light, &source));
    assert_int_equal(shadow_triangles(), CUBE_TRIANGLES);
    lights.shadow_layers = 0;
    assert_int_equal(shadow_triangles(), 0);
}

static strict_counts counts_of_frame(uint32_t shadow_count) {
    lights.shadow_count = shadow_count;
    draw();
    draw();
    (void)strict_take_counts(fixture_strict());
    draw();
    return strict_take_counts(fixture_strict());
}

static void light_shadows_take_the_same_dispatches_for_any_count(void **state) {
    (void)state;
    use_lights(0);
    put_floor();
    add_light((wn_light_source){{0, 1, -5}, {1, 1, 1}, .range = 5});
    strict_set_latency(fixture_strict(), 1);
    const strict_counts none = counts_of_frame(0);
    for (uint32_t count = 1; count <= 8; count += 7) {
        const strict_counts some = counts_of_frame(count);
        assert_int_equal(some.dispatches - none.dispatches, 8);
        assert_in_range(some.barriers - none.barriers, 0, 4);
    }
}

/* Each of the 1,000 large boxes lies around all the lights, and so in all 48 faces. */
static void light_shadows_lose_no_caster_when_the_faces_run_out_of_room(void **state) {
    (void)state;
    studio_replace_renderer(0);
    use_lights(8);
    lights.shadow_size = 32;
    put_floor();
    for (int i = 0; i < 8; i++) {
        add_light((wn_light_source){{3 * i - 10.5, 2, 0}, {2, 2, 2}, .range = 4});
        put_caster(3 * (float)i - 10.5f, 1, 0.1f * (float)i, 0.3f);
    }
    look_down(0, 14);
    const wn_model cube = model_of(studio.cube, white);
    for (int i = 0; i < 1000; i++) {
        on_layer(place(cube, (mat4){{30}, {0, 30}, {0, 0, 30}, {0, 0, 0, 1}}), LARGE);
    }
    /* First, so that no earlier frame has left its instances behind. */
    lights.shadow_layers |= LARGE;
    const picture crowded = shoot();
    const uint64_t triangles = shadow_stats().triangles;
    lights.shadow_layers = SEEN | UNSEEN;
    const picture_pair pair = shoot_pair();
    assert_int_equal(triangles - shadow_stats().triangles, 1000 * 48 * CUBE_TRIANGLES);
    assert_true(count_differences(&pair.shadowed, &pair.plain, 30) > 100);
    assert_int_equal(count_differences(&pair.shadowed, &crowded, 0), 0);
}

/* ---- The choice ----------------------------------------------------------------------------- */

static float torch_x(int number) {
    return (float)(TORCH_SPACING * number);
}

/* No two reach the same point. */
static wn_light_source torch(int number, float brightness) {
    return (wn_light_source){
        {torch_x(number), 1.5, 0}, {brightness, brightness, brightness}, .range = 3};
}

static void put_torch_bowls(void) {
    put_floor();
    for (int i = 0; i < TORCHES; i++) {
        put_caster(torch_x(i), 0.7f, 0, 0.3f);
    }
}

static void set_brightness(wn_light light, float brightness) {
    assert_ok(
        wn_lights_set_colors(lights.set, 1, &light, (vec3){brightness, brightness, brightness}, 0));
}

static void light_shadows_go_to_the_brightest_and_nearest_of_many(void **state) {
    (void)state;
    use_lights(2);
    lights.shadow_fade_step = 0.1f;
    put_torch_bowls();
    look_down(torch_x(2), 16);
    const float brightness[5] = {1.9f, 0.2f, 0.6f, 1.9f, 0.6f};
    for (int i = 0; i < 5; i++) {
        wn_light_source source = torch(i, brightness[i]);
        source.flags = i == 3 ? WN_LIGHT_NO_SHADOW : 0;
        add_light(source);
        /* So many that one thread of the kernel meets all five. */
        for (int dim = 0; dim < 255; dim++) {
            add_light((wn_light_source){{torch_x(i), 1, 8}, {0.01f, 0.01f, 0.01f}, .range = 1});
        }
    }
    add_light(torch(9, 1000)); /* out of view */
    const picture_pair pair = shoot_pair();
    for (int i = 0; i < 5; i++) {
        assert_shade(pair, torch_x(i), i == 0 || i == 2);
    }
    for (int frame = 0; frame < 3; frame++) {
        const picture later = shoot();
        assert_int_equal(count_differences(&later, &pair.shadowed, 0), 0);
    }
}

static void light_shadows_go_to_the_middle_of_an_orthographic_picture(void **state) {
    (void)state;
    use_lights(3);
    put_torch_bowls();
    for (int i = 0; i < TORCHES; i++) {
        add_light(torch(i, 1));
    }
    glm_ortho(-15, 15, -15, 15, -100, 100, studio.projection);
    glm_lookat((vec3){torch_x(5) - 20, 20, 0}, (vec3){torch_x(5), 0, 0}, GLM_YUP, studio.view);
    const picture_pair pair = shoot_pair();
    for (int i = 2; i <= 8; i++) {
        assert_shade(pair, torch_x(i), i >= 4 && i <= 6);
    }
}

static void light_shadow_stays_with_the_first_of_equals_until_another_is_far_ahead(void **state) {
    (void)state;
    use_lights(1);
    put_torch_bowls();
    look_down(0.5f * torch_x(1), 8);
    add_light(torch(0, 1));
    const wn_light rival = add_light(torch(1, 1));
    const float brightness[] = {1, 1.3f, 0.7f, 1.3f, 1.7f, 1, 0.8f, 0.6f};
    for (int frame = 0; frame < 8; frame++) {
        set_brightness(rival, brightness[frame]);
        const picture_pair pair = shoot_pair();
        const bool overtaken = frame >= 4 && frame < 7;
        assert_shade(pair, torch_x(0), !overtaken);
        assert_shade(pair, torch_x(1), overtaken);
    }
}

static void light_shadows_never_jump_on_a_walk_past_twelve_torches(void **state) {
    (void)state;
    use_lights(2);
    lights.shadow_fade_step = 0.25f;
    put_torch_bowls();
    for (int i = 0; i < TORCHES; i++) {
        add_light(torch(i, 1.5f));
    }
    double last[TORCHES], most[TORCHES] = {0};
    for (int frame = 0; frame < 100; frame++) {
        look_down(0.7f * (float)frame, 10);
        const picture_pair pair = shoot_pair();
        int casting = 0;
        for (int i = 0; i < TORCHES; i++) {
            const double shade = shade_at(&pair, torch_x(i), 0);
            assert_true(frame == 0 || shade < 0 || last[i] < 0 || fabs(shade - last[i]) < 0.28);
            casting += shade > 0.03;
            most[i] = fmax(most[i], shade);
            last[i] = shade;
        }
        assert_in_range(casting, 1, 2);
    }
    for (int i = 0; i < TORCHES; i++) {
        assert_true(most[i] > 0.99);
    }
}

static void light_shadow_fades_out_before_the_next_fades_in(void **state) {
    (void)state;
    use_lights(1);
    lights.shadow_fade_step = 0.4f;
    put_torch_bowls();
    look_down(0.5f * torch_x(1), 8);
    add_light(torch(0, 0.9f));
    const wn_light rival = add_light(torch(1, 0.5f));
    draw();
    set_brightness(rival, 1.9f);
    const double shades[][2] = {{0.6, 0}, {0.2, 0}, {0, 0.4}, {0, 0.8}, {0, 1}, {0, 1}};
    for (int frame = 0; frame < 6; frame++) {
        const picture_pair pair = shoot_pair();
        assert_shade(pair, torch_x(0), shades[frame][0]);
        assert_shade(pair, torch_x(1), shades[frame][1]);
    }
}

static void light_shadow_is_not_inherited_by_a_new_light_at_the_same_index(void **state) {
    (void)state;
    use_lights(1);
    lights.shadow_fade_step = 0.25f;
    put_torch_bowls();
    look_down(0, 8);
    const wn_light old = add_light(torch(0, 1));
    draw();
    assert_ok(wn_lights_remove(lights.set, 1, &old));
    assert_int_equal(add_light(torch(0, 1)).index, old.index);
    const picture_pair pair = shoot_pair();
    assert_shade(pair, 0, 0.25);
}

static void light_shadows_are_each_cameras_own_and_go_with_its_view(void **state) {
    (void)state;
    use_lights(1);
    lights.shadow_fade_step = 0.25f;
    put_torch_bowls();
    add_light(torch(0, 1));
    add_light(torch(1, 1));
    wn_view *views[2] = {NULL};
    assert_ok(wn_view_create(studio.scene, NULL, &views[1]));
    for (int frame = 0; frame < 6; frame++) {
        studio.frame.view = views[frame % 2];
        look_down(torch_x(frame % 2), 8);
        const picture_pair pair = shoot_pair();
        assert_shade(pair, torch_x(frame % 2), 1);
        assert_shade(pair, torch_x(1 - frame % 2), 0);
    }
    wn_view_destroy(views[1]);
    assert_int_equal(shadow_stats().triangles, 0);

    /* An observer gets the shadows of what it sees. */
    mat4 view;
    glm_mat4_copy(studio.view, view);
    wn_camera observer = studio.camera;
    observer.view = view[0];
    studio.frame.observer = &observer;
    studio.frame.view = NULL;
    lights.shadow_fade_step = 0;
    look_down(torch_x(5), 8);
    const picture_pair pair = shoot_pair();
    glm_mat4_copy(view, studio.view);
    assert_shade(pair, torch_x(1), 1);
}

static void light_shadows_refuse_bad_settings_and_change_nothing(void **state) {
    (void)state;
    use_lights(1);
    lights.shadow_fade_step = 0.25f;
    put_torch_bowls();
    look_down(0, 8);
    assert_ok(wn_renderer_compile(studio.renderer, &studio.camera, &studio.frame));
    const uint64_t programs = context_stats().programs_compiled;
    draw();
    assert_int_equal(context_stats().programs_compiled, programs);
    add_light(torch(0, 1));

    const wn_frame_lights good = lights;
    const struct {
        uint32_t count, size;
        float step;
        const char *words;
    } bad[] = {{9, 0, 0, "desc->lights->shadow_count (9) is above 8"},
               {1, 15, 0, "shadow_size (15)"},
               {1, 2049, 0, "shadow_size (2049)"},
               {1, 0, -1, "shadow_fade_step (-1)"},
               {0, 0, INFINITY, "shadow_fade_step"}};
    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++) {
        lights.shadow_count = bad[i].count;
        lights.shadow_size = bad[i].size;
        lights.shadow_fade_step = bad[i].step;
        assert_fails(wn_renderer_draw(studio.renderer, &studio.camera, &studio.frame),
                     WN_ERROR_ARGUMENT, bad[i].words);
        assert_fails(wn_renderer_compile(studio.renderer, &studio.camera, &studio.frame),
                     WN_ERROR_ARGUMENT, bad[i].words);
    }
    lights = good;
    prepare.lod_hysteresis = 2; /* the views refuse it, after the lights are chosen */
    assert_fails(wn_renderer_draw(studio.renderer, &studio.camera, &studio.frame),
                 WN_ERROR_ARGUMENT, "lod_hysteresis");
    prepare.lod_hysteresis = 0;
    const picture_pair pair = shoot_pair();
    assert_shade(pair, 0, 0.25);
}

static void light_shadows_are_complete_after_any_refused_allocation(void **state) {
    (void)state;
    use_lights(1);
    lights.shadow_fade_step = 0.25f;
    put_torch_bowls();
    add_light(torch(0, 1));
    look_down(0, 8);
    const picture expected = shoot();
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        assert_ok(wn_view_create(studio.scene, NULL, &studio.frame.view));
        assert_ok(wn_renderer_trim(studio.renderer)); /* no targets are left for a second try */
        sabotage failing = {.on_gpu = on_gpu};
        assert_survives(&failing, wn_renderer_draw(studio.renderer, &studio.camera, &studio.frame));
        const picture seen = canvas_read(studio.canvas);
        assert_true(failing.refusals >= 4);
        assert_int_equal(count_differences(&seen, &expected, 0), 0);
        wn_view_destroy(studio.frame.view);
    }
}

static void light_shadows_that_are_turned_off_give_their_memory_back(void **state) {
    (void)state;
    studio_replace_renderer(0);
    use_lights(0);
    put_floor();
    add_light(torch(0, 1));
    look_down(0, 8);
    uint64_t buffers[3], targets[3];
    for (int stage = 0; stage < 3; stage++) {
        lights.shadow_count = stage % 2;
        for (int frame = 0; frame < 20; frame++) {
            draw();
        }
        buffers[stage] = strict_buffer_bytes(fixture_strict());
        targets[stage] = renderer_stats().target_bytes;
    }
    assert_true(buffers[1] > buffers[0]);
    assert_int_equal(targets[1] - targets[0], 6 * 128 * 128 * 4);
    assert_int_equal(buffers[2], buffers[0]);
    assert_int_equal(targets[2], targets[0]);
}

int run_light_shadow_tests(void) {
    const struct CMUnitTest tests[] = {
        light_test(light_shadows_lie_where_rays_are_blocked_and_nowhere_else),
        light_test(light_shadows_are_as_exact_far_from_the_origin),
        light_test(light_shadows_match_the_lamps),
        light_test(light_shadows_leave_no_acne_at_a_grazing_angle),
        light_test(light_shadow_follows_a_kernels_move_in_the_same_frame),
        light_test(light_shadows_casters_fade_between_levels_as_the_cameras_do),
        light_test(light_shadows_follow_joints_and_hooks),
        light_test(light_shadows_follow_holes_and_quads_when_multisampled_and_after_a_prepass),
        light_test(light_shadows_are_the_same_beside_the_suns),
        light_test(light_shadows_start_close_by_whatever_the_range),
        light_test(light_shadows_draw_a_caster_only_in_faces_that_it_touches_and_that_show),
        light_test(light_shadows_take_the_same_dispatches_for_any_count),
        light_test(light_shadows_lose_no_caster_when_the_faces_run_out_of_room),
        light_test(light_shadows_go_to_the_brightest_and_nearest_of_many),
        light_test(light_shadows_go_to_the_middle_of_an_orthographic_picture),
        light_test(light_shadow_stays_with_the_first_of_equals_until_another_is_far_ahead),
        light_test(light_shadows_never_jump_on_a_walk_past_twelve_torches),
        light_test(light_shadow_fades_out_before_the_next_fades_in),
        light_test(light_shadow_is_not_inherited_by_a_new_light_at_the_same_index),
        light_test(light_shadows_are_each_cameras_own_and_go_with_its_view),
        light_test(light_shadows_refuse_bad_settings_and_change_nothing),
        light_test(light_shadows_are_complete_after_any_refused_allocation),
        light_test(light_shadows_that_are_turned_off_give_their_memory_back),
    };
    return cmocka_run_group_tests_name("light shadows", tests, NULL, NULL);
}
