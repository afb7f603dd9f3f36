#include "support/reference/testbed.h"

#include <stdlib.h>

testbed testbed_create_with(const test_model *model, wn_view_desc view) {
    const test_model usual = one_level_model();
    testbed s = {.scene = mirror_create(), .camera = usual_camera()};
    mirror_add_model(s.scene, model ? model : &usual);
    s.judge = judge_create(s.scene, &view);
    return s;
}

testbed testbed_create(const test_model *model) {
    return testbed_create_with(model, (wn_view_desc){0});
}

void testbed_destroy(testbed *s) {
    judge_destroy(s->judge);
    mirror_destroy(s->scene);
}

uint32_t testbed_add(testbed *s, matrix transform) {
    return mirror_add(s->scene, 0, transform);
}

uint32_t testbed_look(testbed *s) {
    judge_frame(s->judge, &s->camera);
    return s->judge->listing.listed;
}

uint32_t setting(const char *name, uint32_t usual) {
    const char *text = getenv(name);
    return text ? (uint32_t)strtoul(text, NULL, 10) : usual;
}
