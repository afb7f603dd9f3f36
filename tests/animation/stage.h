/* A scene with an animator and one skinned model, and a host's own vertex shader that writes down
 * where it puts every vertex. */
#ifndef WINNOW_TESTS_ANIMATION_STAGE_H
#define WINNOW_TESTS_ANIMATION_STAGE_H

#include "animation/rig.h"
#include "support/fixture.h"

enum { MOST_OBJECTS = 200 };

/* What the shader saw of an object. */
typedef struct sighting {
    float points[VERTICES][4]; /* in model space */
    float from_eye[4][4];      /* wn_transform_from_eye() */
    float bounds[4];
    uint32_t seen, level, unused[2];
} sighting;

typedef struct test_stage {
    demo_random random;
    wn_scene *scene;
    wn_animator *animator;
    wn_view *view;
    test_camera camera; /* orthographic; it sees all within 500 of `eye` */
    double eye[3];
    test_rig rig;
    wn_model model;
    test_clip walk, strike, fall;       /* the first loops; they last 0.7, 1.3 and 2 seconds */
    sighting objects[MOST_OBJECTS + 1]; /* the last is for all the others */
} test_stage;

extern test_stage stage;

void stage_open(uint64_t scene_flags);
void stage_close(void);
int stage_begin(void **state);
int stage_end(void **state);
#define stage_test(test) cmocka_unit_test_setup_teardown(test, stage_begin, stage_end)

/* It draws the rig's vertices, and has no skin. */
wn_model plain_model(void);
void upload_clip(const test_rig *rig, test_clip *clip);
/* Gives the model a new skeleton, from `stage.rig` as it is now, whose fades turn its joints. */
void use_turning_fades(void);
wn_object add_at(wn_model model, matrix transform);
wn_object add_actor(void);
void play(wn_object object, wn_play what);
/* The same, with WN_PLAY_PAUSED. */
void hold(wn_object object, wn_play what);
void set_time(double seconds);

/* Updates the animator, draws, and fills `stage.objects`. */
void show(void);
shape shape_shown(uint32_t index);
shape rest_shape(void);
shape clip_shape(const test_clip *clip, double phase);
wn_context_stats context_stats(void);

#define assert_shape(index, expected) check_shape((index), (expected), 2e-4, __FILE__, __LINE__)
void check_shape(uint32_t index, shape expected, double tolerance, const char *file, int line);

#endif
