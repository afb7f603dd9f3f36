#include "worlds/watch.h"

enum { LATENCY = 2, FRAMES_BETWEEN_CHECKS = 50 };

wn_view_stats watch_checked_frame(testbed *s) {
    testbed_look(s);
    fixture_end_frame();
    return s->judge->stats;
}

/* With no hysteresis the reference needs no history, so it may miss a prepare. */
static void unchecked_frame(testbed *s) {
    const wn_camera camera = camera_desc(&s->camera);
    assert_ok(wn_view_prepare(s->judge->view, &camera, NULL));
    s->judge->prepares++;
    fixture_end_frame();
}

static void take_figures(const testbed *s, tally *counts) {
    wn_view_stats stats = {.struct_size = sizeof stats};
    const wn_result result = wn_view_read_stats(s->judge->view, false, &stats);
    assert_ok(result == WN_NOT_READY ? WN_OK : result);
    if (result == WN_OK && stats.prepare > counts->latest) {
        counts->sum += stats.tested;
        counts->worst = stats.tested > counts->worst ? stats.tested : counts->worst;
        counts->frames++;
        counts->latest = stats.prepare;
    }
}

void watch_frame(testbed *s, tally *counts) {
    strict_set_latency(fixture_strict(), LATENCY);
    if ((s->judge->prepares + 1) % FRAMES_BETWEEN_CHECKS == 0) {
        watch_checked_frame(s);
    } else {
        unchecked_frame(s);
    }
    if (counts) {
        take_figures(s, counts);
    }
}

void watch_rest(testbed *s) {
    for (int frame = 0; frame < REST_FRAMES; frame++) {
        watch_frame(s, NULL);
    }
}

testbed watch_load_afresh(const testbed *s) {
    const mirror *from = s->scene;
    testbed fresh = testbed_create(&from->models[0].shape);
    fresh.camera = s->camera;
    for (uint32_t model = 1; model < from->model_count; model++) {
        assert_int_equal(mirror_add_model(fresh.scene, &from->models[model].shape), model);
    }
    for (uint32_t i = 0; i < from->object_count; i++) {
        const mirror_object *object = &from->objects[i];
        if (mirror_shape(from, i)) {
            const uint32_t copy = mirror_add(fresh.scene, object->model, object->transform);
            if (object->layers != 1) {
                mirror_set_layers(fresh.scene, 1, &copy, object->layers);
            }
        }
    }
    return fresh;
}
