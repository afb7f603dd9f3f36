/* A random skeleton with vertices and clips, and skinning on the CPU in double precision. It moves
 * points by each joint and blends those, where the library blends matrices. */
#ifndef WINNOW_TESTS_ANIMATION_RIG_H
#define WINNOW_TESTS_ANIMATION_RIG_H

#include "common/noise.h"
#include "support/reference/camera.h"

#include <winnow/animation.h>

enum { JOINTS = 5, VERTICES = 24, MOST_FRAMES = 9 };

typedef struct test_vertex {
    float position[3];
    uint16_t joints[4];
    float weights[4];
} test_vertex;

typedef struct test_pose {
    matrix joints[JOINTS];
} test_pose;

typedef struct test_rig {
    test_pose inverse_binds, rest;
    test_vertex vertices[VERTICES]; /* the first never moves; the others have 1 to 4 weights */
    wn_skeleton skeleton;
} test_rig;

typedef struct test_clip {
    test_pose frames[MOST_FRAMES];
    uint32_t frame_count;
    double seconds;
    bool loops;
    wn_clip handle;
} test_clip;

typedef struct point {
    double at[3];
} point;

typedef struct shape {
    point points[VERTICES];
} shape;

/* Joints are turned, scaled unevenly, and placed up to `reach` away. */
test_pose random_pose(demo_random *random, double reach);
test_rig random_rig(demo_random *random);
test_clip random_clip(demo_random *random, uint32_t frame_count, double seconds, bool loops);

/* Its fades are linear, as shape_between is. */
wn_skeleton_desc skeleton_desc(const test_rig *rig);
wn_skin_desc skin_desc(const test_rig *rig);
wn_clip_desc clip_desc(const test_rig *rig, const test_clip *clip);

point moved_by(const matrix *transform, point from);
shape shape_unposed(const test_rig *rig);
shape shape_in_pose(const test_rig *rig, const test_pose *pose);
/* `phase` may lie outside 0..1. */
shape shape_in_clip(const test_rig *rig, const test_clip *clip, double phase);
shape shape_between(shape from, shape to, double part);
double shape_distance(const shape *a, const shape *b);

#endif
