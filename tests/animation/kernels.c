/* Plays that come in buffers, as from a host's kernel. */
#include "animation/suites.h"

#include <math.h>

/* A record of the host's, in which the arrays are interleaved. */
typedef struct order {
    uint32_t index;
    wn_play play;
    uint32_t model, generation;
} order;

static wn_buffer field(GLuint buffer, size_t offset) {
    return (wn_buffer){buffer, sizeof(order), offset};
}

static void play_listed(const order *orders, uint32_t count, uint32_t gpu_count) {
    const GLuint buffer = buffer_create(orders, count * sizeof *orders);
    const GLuint counter = buffer_create(&gpu_count, sizeof gpu_count);
    assert_ok(wn_objects_play_gpu(stage.animator,
                                  &(wn_gpu_play_desc){.struct_size = sizeof(wn_gpu_play_desc),
                                                      .plays = field(buffer, offsetof(order, play)),
                                                      .indices = field(buffer, 0),
                                                      .gpu_count = {counter},
                                                      .count = count}));
    buffer_destroy(buffer);
    buffer_destroy(counter);
}

/* Gives reserved objects their models and generations, and then their plays if `plays` is set. */
static void command(const order *orders, uint32_t first, uint32_t count, bool plays) {
    const GLuint buffer = buffer_create(orders, count * sizeof *orders);
    assert_ok(wn_objects_update_gpu(
        stage.scene,
        &(wn_gpu_update_desc){.struct_size = sizeof(wn_gpu_update_desc),
                              .models = field(buffer, offsetof(order, model)),
                              .generations = field(buffer, offsetof(order, generation)),
                              .count = count,
                              .first_index = first}));
    assert_ok(wn_objects_play_gpu(stage.animator,
                                  &(wn_gpu_play_desc){.struct_size = sizeof(wn_gpu_play_desc),
                                                      .plays = field(buffer, offsetof(order, play)),
                                                      .count = plays ? count : 0,
                                                      .first_index = first}));
    buffer_destroy(buffer);
}

static void a_kernel_can_restate_its_wish_in_every_frame(void **state) {
    (void)state;
    enum { COUNT = 70 };
    add_actor();
    uint32_t first;
    assert_ok(wn_objects_reserve(stage.scene, COUNT, &first));
    order orders[COUNT];
    for (int frame = 0; frame < 6; frame++) {
        const double time = 0.3 * frame, striking = fmax(time - 0.6, 0);
        for (int i = 0; i < COUNT; i++) {
            const wn_clip clip = i % 2 && frame >= 2 ? stage.strike.handle : stage.walk.handle;
            orders[i] = (order){.play = {clip, (float)i / COUNT, 1, 0.8f, WN_PLAY_KEEP},
                                .model = stage.model.index,
                                .generation = 1};
        }
        set_time(time);
        command(orders, first, COUNT, true);
        show();
        for (uint32_t i = 0; i < COUNT; i++) {
            const double phase = orders[i].play.phase;
            assert_shape(first + i, shape_between(clip_shape(&stage.walk, phase + time / 0.7),
                                                  clip_shape(&stage.strike, phase + striking / 1.3),
                                                  i % 2 ? fmin(striking / 0.8, 1) : 0));
        }
    }
}

static void plays_from_the_cpu_and_from_a_kernel_apply_in_call_order(void **state) {
    (void)state;
    const wn_object a = add_actor(), b = add_actor(), uncounted = add_actor();
    const wn_play falls = {.clip = stage.fall.handle};
    play(a, (wn_play){.clip = stage.walk.handle});
    play_listed((const order[]){{b.index, .play = falls},
                                {a.index, .play = falls},
                                {uncounted.index, .play = falls}},
                3, 2);
    play(b, (wn_play){.clip = stage.strike.handle});
    show();
    assert_shape(a.index, clip_shape(&stage.fall, 0));
    assert_shape(b.index, clip_shape(&stage.strike, 0));
    assert_shape(uncounted.index, rest_shape());
}

static void bad_records_change_nothing(void **state) {
    (void)state;
    const wn_clip good = stage.strike.handle, gone = stage.fall.handle;
    assert_ok(wn_clip_destroy(stage.animator, gone));
    const wn_play bad[] = {
        {.clip = gone},          {.clip = {good.index, good.generation + 1}},
        {.clip = {good.index}},  {.clip = {UINT32_MAX, 1}},
        {.clip = {1u << 31, 1}}, {good, .phase = NAN},
        {good, .speed = NAN},    {good, .speed = -INFINITY},
        {good, .fade = NAN},     {good, .fade = INFINITY},
        {good, .fade = -1},      {good, .flags = 8},
    };
    enum { BAD = sizeof bad / sizeof *bad };
    order orders[BAD + 2] = {[BAD] = {UINT32_MAX, .play.clip = good}, {5000, .play.clip = good}};
    for (int i = 0; i < BAD; i++) {
        const wn_object object = add_actor();
        play(object, (wn_play){stage.walk.handle, .phase = 0.5f});
        orders[i] = (order){object.index, .play = bad[i]};
    }
    play_listed(orders, BAD + 2, UINT32_MAX);
    show();
    for (int i = 0; i < BAD; i++) {
        assert_shape(orders[i].index, clip_shape(&stage.walk, 0.5));
    }
}

static void extreme_numbers_still_give_a_pose_of_the_clip(void **state) {
    (void)state;
    const wn_play extreme[] = {
        {stage.strike.handle, .speed = 3e38f},
        {stage.strike.handle, .phase = 3e38f},
        {stage.strike.handle, .phase = 0.5f, .speed = -3e38f},
        {stage.walk.handle, .phase = -3e38f, .speed = 1e-40f, .fade = 1e-40f}};
    for (int i = 0; i < 4; i++) {
        const wn_object object = add_actor();
        play(object, (wn_play){.clip = stage.fall.handle});
        play_listed(&(order){object.index, .play = extreme[i]}, 1, 1);
    }
    set_time(1000);
    show();
    assert_shape(0, clip_shape(&stage.strike, 1));
    assert_shape(1, clip_shape(&stage.strike, 1));
    assert_shape(2, clip_shape(&stage.strike, 0));
    assert_shape(3, clip_shape(&stage.walk, 0));
}

/* All of these objects have index 0, and most have generation 1. */
static void a_reserved_index_passes_no_state_on(void **state) {
    (void)state;
    const wn_object added = add_actor();
    play(added, (wn_play){.clip = stage.walk.handle});
    show();
    assert_ok(wn_objects_remove(stage.scene, 1, &added));

    order own = {.play.clip = stage.fall.handle, .model = stage.model.index};
    for (int round = 0; round < 2; round++) {
        uint32_t first;
        assert_ok(wn_objects_reserve(stage.scene, 1, &first));
        for (own.generation = 1; own.generation <= 2; own.generation++) {
            command(&own, first, 1, false);
            show();
            assert_shape(first, rest_shape());
            command(&own, first, 1, true);
            show();
            assert_shape(first, clip_shape(&stage.fall, 0));
        }
        assert_ok(wn_objects_release(stage.scene, first));
    }
    const wn_object successor = add_actor();
    assert_memory_equal(&successor, &((wn_object){0, 2}), sizeof successor);
    show();
    assert_shape(0, rest_shape());
}

int run_kernel_tests(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_kernel_can_restate_its_wish_in_every_frame),
        stage_test(plays_from_the_cpu_and_from_a_kernel_apply_in_call_order),
        stage_test(bad_records_change_nothing),
        stage_test(extreme_numbers_still_give_a_pose_of_the_clip),
        stage_test(a_reserved_index_passes_no_state_on),
    };
    return cmocka_run_group_tests_name("kernels", tests, NULL, NULL);
}
