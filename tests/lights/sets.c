/* Changing a set, from the CPU and from the GPU, and what a shader then sees of it. */
#include "lights/rig.h"

#include <float.h>
#include <math.h>
#include <string.h>

static void falloff_and_cone_are_as_documented(void **state) {
    (void)state;
    rig with = rig_create(0);
    wn_light_source light = {.position = {0, 2, -10}, .color = {8, 4, 0}, .range = 4};
    wn_light handle;
    assert_ok(wn_lights_add(with.set, 1, &light, &handle));
    rig_prepare(&with, 0);
    const finding below = rig_find(&with, 0, 0, -10);
    assert_close(below.color[0], 8 * (15.0 / 16) * (15.0 / 16) / 4);
    assert_close(below.color[1], below.color[0] / 2);
    assert_close(below.direction[1], 1);
    assert_close(below.distance, 2);
    assert_int_equal(rig_find(&with, 0, -2.01, -10).lit, 0);

    /* A cosine of 0.8 is 0.6 of the way from that of 60 degrees to 1. */
    light.direction[1] = -1e-30f;
    light.outer_cone = 1.0471976f;
    assert_ok(wn_lights_update(with.set, 1, &handle, &light));
    rig_prepare(&with, 0);
    assert_close(rig_find(&with, 0, 0, -10).color[0], below.color[0]);
    assert_close(rig_find(&with, 1.2, 0.4, -10).color[0], below.color[0] * 0.36);
    assert_int_equal(rig_find(&with, 1.8, 1, -10).lit, 0);
    rig_destroy(&with);
}

static void light_of_any_range_or_brightness_gives_finite_light(void **state) {
    (void)state;
    rig with = rig_create(0);
    wn_light_source lights[] = {point_light(0, 0, 8, FLT_MAX), point_light(0, 0, -1e30, 1),
                                point_light(3, 0, -9, 1e-30f), point_light(2, 0, -5, 1)};
    lights[3].color[2] = FLT_MAX;
    assert_ok(wn_lights_add(with.set, 4, lights, NULL));
    with.camera = perspective(60, 96, 64, 0.1, INFINITY, 0);
    assert_int_equal(rig_prepare(&with, 0).in_view, 2);
    assert_close(rig_find(&with, 0, 0, -2).color[2], 0.01);
    assert_true(isfinite(rig_find(&with, 2, 0, -5).color[2]));
    rig_destroy(&with);
}

static void each_call_changes_its_own_field_in_call_order(void **state) {
    (void)state;
    rig with = rig_create(0);
    wn_light_source lights[2] = {point_light(9, 9, 9, 3), point_light(-4, 0, -10, 2)};
    lights[0].direction[0] = 1;
    lights[0].outer_cone = 0.6f;
    wn_light handles[2];
    assert_ok(wn_lights_add(with.set, 2, lights, handles));
    rig_prepare(&with, 0);

    const struct {
        double position[3];
        float color[3], direction[3];
    } moves[2] = {{{5, 5, 5}, {9, 9, 9}, {0, 1, 0}}, {{1, 1, -10}, {3, 2, 1}, {0, -2, 0}}};
    const wn_light twice[2] = {handles[0], handles[0]};
    assert_ok(wn_lights_move_double(with.set, 2, twice, moves[0].position, sizeof moves[0]));
    assert_ok(wn_lights_aim(with.set, 2, twice, moves[0].direction, sizeof moves[0]));
    rig_prepare(&with, 0);
    assert_ok(wn_lights_set_colors(with.set, 2, twice, moves[0].color, sizeof moves[0]));
    rig_prepare(&with, 0);
    memcpy(lights[0].position, moves[1].position, sizeof moves[1].position);
    memcpy(lights[0].direction, moves[1].direction, sizeof moves[1].direction);
    const double at[3] = {1.3, -0.5, -10};
    assert_close(rig_find(&with, at[0], at[1], at[2]).color[0], 3 * share_at(&lights[0], at));
    assert_close(rig_find(&with, -3, 0, -10).color[0], (15.0 / 16) * (15.0 / 16));
    rig_destroy(&with);
}

static void removed_light_goes_out_and_its_index_returns_with_a_new_generation(void **state) {
    (void)state;
    rig with = rig_create(0);
    assert_int_equal(rig_prepare(&with, 0).in_view, 0);
    assert_int_equal(rig_find(&with, 0, 0, -5).listed, 0);
    const wn_light_source lights[2] = {point_light(0, 0, -5, 1), point_light(2, 0, -5, 1)};
    wn_light handles[2], later;
    assert_ok(wn_lights_add(with.set, 2, lights, handles));
    rig_prepare(&with, 0);
    assert_ok(wn_lights_remove(with.set, 1, handles));
    assert_int_equal(rig_find(&with, 0, 0, -5.5).lit, 1);
    assert_int_equal(rig_prepare(&with, 0).in_view, 1);
    assert_int_equal(rig_find(&with, 0, 0, -5.5).lit, 0);

    assert_ok(wn_lights_add(with.set, 1, lights, &later));
    assert_true(later.index == handles[0].index && later.generation != handles[0].generation);
    assert_fails(wn_lights_remove(with.set, 1, handles), WN_ERROR_STALE_HANDLE,
                 "wn_lights_remove: lights[0] was removed");
    assert_int_equal(rig_prepare(&with, 0).in_view, 2);
    wn_lights_destroy(with.set);
    with.set = NULL;
    assert_int_equal(rig_find(&with, 0, 0, -5.5).lit, 1);
    rig_destroy(&with);
}

static void only_changes_are_uploaded(void **state) {
    (void)state;
    rig with = rig_create(0);
    const wn_light_source light = point_light(0, 0, 50, 1);
    wn_light handle;
    uint32_t first;
    assert_ok(wn_lights_reserve(with.set, 20000, &light, &first));
    assert_ok(wn_lights_add(with.set, 1, &light, &handle));
    rig_prepare(&with, 0);
    strict_take_counts(fixture_strict());
    for (int i = 1; i <= 100; i++) {
        assert_ok(wn_lights_move(with.set, 1, &handle, (float[3]){0, 0, (float)-i}, 0));
    }
    assert_int_equal(rig_prepare(&with, 0).in_view, 1);
    const strict_counts counts = strict_take_counts(fixture_strict());
    assert_in_range(counts.bytes_uploaded, 1, 1024);
    assert_int_equal(counts.dispatches, 5);
    assert_int_equal(rig_find(&with, 0, 0, -99.5).lit, 1);
    rig_destroy(&with);
}

typedef struct host_light {
    float position[3], offset[3], direction[3], color[3], range, cones[2];
    uint32_t index;
} host_light;

static void update_from(const rig *with, const host_light *lights, uint32_t count) {
    const GLuint buffer = buffer_create(lights, count * sizeof *lights);
#define FIELD(name) ((wn_buffer){buffer, sizeof *lights, offsetof(host_light, name)})
    const wn_gpu_lights_desc desc = {sizeof desc,
                                     .indices = FIELD(index),
                                     .positions = FIELD(position),
                                     .directions = FIELD(direction),
                                     .colors = FIELD(color),
                                     .ranges = FIELD(range),
                                     .cones = FIELD(cones),
                                     .count = count,
                                     .flags = WN_LIGHTS_SPLIT_POSITIONS};
#undef FIELD
    assert_ok(wn_lights_update_gpu(with->set, &desc));
    buffer_destroy(buffer);
}

static const host_light sound = {{0, 1, -4}, {0, 0, -6}, {0, -1, 0}, {1, 1, 1}, 2, {0.2f, 0.4f}, 0};

static void nonsense_from_a_kernel_puts_its_light_out_until_it_is_replaced(void **state) {
    (void)state;
    enum { FLOATS = 15, COUNT = 2 * FLOATS + 7 };
    host_light lights[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        lights[i] = sound;
        lights[i].index = i;
        if (i < 2 * FLOATS) {
            memcpy((char *)&lights[i] + i / 2 * sizeof(float), &(float){i % 2 ? NAN : INFINITY},
                   sizeof(float));
        }
    }
    host_light *rest = &lights[COUNT - 7];
    rest[0].range = -2;
    rest[1].color[1] = -1;
    rest[2].direction[1] = 0;
    rest[3].cones[0] = 0.5f;
    rest[4].cones[0] = -0.1f;
    rest[5].cones[1] = 2;
    rig with = rig_create(0);
    uint32_t first;
    assert_ok(wn_lights_reserve(with.set, COUNT, NULL, &first));
    assert_int_equal(rig_prepare(&with, 0).in_view, 0);
    update_from(&with, lights, COUNT);
    assert_int_equal(rig_prepare(&with, 0).in_view, 1);
    assert_close(rig_find(&with, 0, 0, -10).color[0], (15.0 / 16) * (15.0 / 16));

    for (uint32_t i = 0; i < COUNT; i++) {
        lights[i] = sound;
        lights[i].index = i;
    }
    update_from(&with, lights, COUNT);
    assert_int_equal(rig_prepare(&with, 0).in_view, COUNT);
    rig_destroy(&with);
}

static void kernel_changes_only_lights_in_use_and_only_what_it_gives(void **state) {
    (void)state;
    rig with = rig_create(0);
    const wn_light_source behind = point_light(0, 0, 50, 2);
    wn_light handles[2];
    uint32_t first;
    assert_ok(wn_lights_add(with.set, 2, (wn_light_source[]){behind, behind}, handles));
    assert_ok(wn_lights_reserve(with.set, 3, &behind, &first));
    assert_int_equal(first, 2);
    assert_ok(wn_lights_remove(with.set, 1, &handles[1]));

    const float words[] = {-4, 0, -10, -2, 0, -10, 0, 0, -10, 2, 0, -10, 4, 0, -10, 6, 0, -10};
    const GLuint positions = buffer_create(words, sizeof words);
    const GLuint four = buffer_create((uint32_t[]){0, 4}, 8);
    wn_gpu_lights_desc desc = {sizeof desc, .positions = {positions}, .gpu_count = {four, 0, 4},
                               .count = 6};
    assert_ok(wn_lights_update_gpu(with.set, &desc));
    assert_int_equal(rig_prepare(&with, 0).in_view, 3);
    assert_close(rig_find(&with, -4, 1, -10).color[0], (15.0 / 16) * (15.0 / 16));

    desc.gpu_count.name = 0;
    assert_ok(wn_lights_update_gpu(with.set, &desc));
    assert_ok(wn_lights_set_colors(with.set, 1, handles, (float[3]){2, 2, 2}, 0));
    assert_int_equal(rig_prepare(&with, 0).in_view, 4);
    assert_close(rig_find(&with, -4, 1, -10).color[0], 2 * (15.0 / 16) * (15.0 / 16));

    assert_fails(wn_lights_release(with.set, first + 1), WN_ERROR_ARGUMENT, "no reservation");
    assert_ok(wn_lights_release(with.set, first));
    assert_ok(wn_lights_update_gpu(with.set, &desc));
    assert_int_equal(rig_prepare(&with, 0).in_view, 1);
    buffer_destroy(positions);
    buffer_destroy(four);
    rig_destroy(&with);
}

static void light_far_from_the_origin_keeps_its_place(void **state) {
    (void)state;
    rig with = rig_create(0);
    const double far = 1073741824, eye[3] = {far + 0.123, 0, far};
    const wn_light_source added = point_light(far - 2.25, 1, far - 10, 2);
    uint32_t first;
    assert_ok(wn_lights_reserve(with.set, 1, NULL, &first));
    assert_ok(wn_lights_add(with.set, 1, &added, NULL));
    host_light moved = sound;
    moved.position[0] = moved.offset[2] = (float)far;
    moved.offset[0] = 2.25f;
    moved.position[2] = -10;
    update_from(&with, &moved, 1);

    const double view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -eye[0], -eye[1], -eye[2], 1};
    wn_camera camera = camera_desc(&with.camera);
    camera.view = NULL;
    camera.view_double = view;
    assert_ok(wn_light_bins_prepare(with.bins, with.set, &camera, NULL));
    memcpy(with.eye, eye, sizeof eye);
    for (int side = -1; side <= 1; side += 2) {
        assert_close(rig_find(&with, far + 2.25 * side, 0, far - 10).color[0], 225.0 / 256);
    }
    rig_destroy(&with);
}

int run_set_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(falloff_and_cone_are_as_documented),
        cmocka_unit_test(light_of_any_range_or_brightness_gives_finite_light),
        cmocka_unit_test(each_call_changes_its_own_field_in_call_order),
        cmocka_unit_test(removed_light_goes_out_and_its_index_returns_with_a_new_generation),
        cmocka_unit_test(only_changes_are_uploaded),
        cmocka_unit_test(nonsense_from_a_kernel_puts_its_light_out_until_it_is_replaced),
        cmocka_unit_test(kernel_changes_only_lights_in_use_and_only_what_it_gives),
        cmocka_unit_test(light_far_from_the_origin_keeps_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
