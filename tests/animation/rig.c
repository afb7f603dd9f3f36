#include "animation/rig.h"

#include <math.h>

static double between(demo_random *random, double low, double high) {
    return low + (high - low) * demo_random_unit(random);
}

static point random_point(demo_random *random, double low, double high) {
    point p;
    for (int axis = 0; axis < 3; axis++) {
        p.at[axis] = between(random, low, high);
    }
    return p;
}

test_pose random_pose(demo_random *random, double reach) {
    test_pose pose;
    for (int joint = 0; joint < JOINTS; joint++) {
        const point place = random_point(random, -reach, reach),
                    axis = random_point(random, 0.1, 1);
        const point scale = random_point(random, 0.7, 1.3);
        const matrix turn = turned(between(random, 0, 360), axis.at[0], axis.at[1], axis.at[2]);
        pose.joints[joint] = times(placed(place.at[0], place.at[1], place.at[2]),
                                   times(turn, scaled(scale.at[0], scale.at[1], scale.at[2])));
    }
    return pose;
}

test_rig random_rig(demo_random *random) {
    test_rig rig = {.inverse_binds = random_pose(random, 1)};
    rig.rest = random_pose(random, 1);
    for (int i = 0; i < VERTICES; i++) {
        test_vertex *vertex = &rig.vertices[i];
        for (int axis = 0; axis < 3; axis++) {
            vertex->position[axis] = (float)between(random, -1, 1);
        }
        /* The weights start in any of the four places, and the unused joints are nonsense. */
        float left = 1;
        for (int nth = 0, count = i ? 1 + i % 4 : 0; nth < 4; nth++) {
            const int place = (nth + i / 4) % 4;
            const float share = nth + 1 < count ? (float)between(random, 0.2, 0.8) : 1;
            vertex->joints[place] = nth < count ? (uint16_t)((i + nth) % JOINTS) : 60000;
            vertex->weights[place] = nth < count ? left * share : 0;
            left -= vertex->weights[place];
        }
    }
    return rig;
}

test_clip random_clip(demo_random *random, uint32_t frame_count, double seconds, bool loops) {
    test_clip clip = {.frame_count = frame_count, .seconds = seconds, .loops = loops};
    for (uint32_t i = 0; i < frame_count; i++) {
        clip.frames[i] = random_pose(random, 2);
    }
    if (loops) {
        clip.frames[frame_count - 1] = clip.frames[0];
    }
    return clip;
}

wn_skeleton_desc skeleton_desc(const test_rig *rig) {
    return (wn_skeleton_desc){sizeof(wn_skeleton_desc), (const float *)&rig->inverse_binds,
                              (const float *)&rig->rest, JOINTS, WN_SKELETON_LINEAR_FADES};
}

wn_skin_desc skin_desc(const test_rig *rig) {
    const test_vertex *first = rig->vertices;
    return (wn_skin_desc){sizeof(wn_skin_desc), rig->skeleton, first->position, first->joints,
                          first->weights,       VERTICES,      sizeof *first};
}

wn_clip_desc clip_desc(const test_rig *rig, const test_clip *clip) {
    return (wn_clip_desc){.struct_size = sizeof(wn_clip_desc),
                          .skeleton = rig->skeleton,
                          .poses = (const float *)clip->frames,
                          .frame_count = clip->frame_count,
                          .flags = clip->loops ? WN_CLIP_LOOP : 0,
                          .seconds = clip->seconds};
}

point moved_by(const matrix *transform, point from) {
    const float *m = transform->m;
    point to;
    for (int axis = 0; axis < 3; axis++) {
        to.at[axis] = m[axis] * from.at[0] + m[4 + axis] * from.at[1] + m[8 + axis] * from.at[2] +
                      m[12 + axis];
    }
    return to;
}

shape shape_unposed(const test_rig *rig) {
    shape result;
    for (int i = 0; i < VERTICES; i++) {
        const float *position = rig->vertices[i].position;
        result.points[i] = (point){{position[0], position[1], position[2]}};
    }
    return result;
}

shape shape_in_pose(const test_rig *rig, const test_pose *pose) {
    shape result = shape_unposed(rig);
    for (int i = 1; i < VERTICES; i++) {
        const test_vertex *vertex = &rig->vertices[i];
        point sum = {{0}};
        for (int nth = 0; nth < 4; nth++) {
            const int joint = vertex->joints[nth] % JOINTS;
            const point own =
                moved_by(&pose->joints[joint],
                         moved_by(&rig->inverse_binds.joints[joint], result.points[i]));
            for (int axis = 0; axis < 3; axis++) {
                sum.at[axis] += vertex->weights[nth] * own.at[axis];
            }
        }
        result.points[i] = sum;
    }
    return result;
}

shape shape_in_clip(const test_rig *rig, const test_clip *clip, double phase) {
    const double within = clip->loops ? phase - floor(phase) : fmin(fmax(phase, 0), 1);
    const double place = within * (clip->frame_count - 1);
    return shape_between(shape_in_pose(rig, &clip->frames[(int)floor(place)]),
                         shape_in_pose(rig, &clip->frames[(int)ceil(place)]), place - floor(place));
}

shape shape_between(shape from, shape to, double part) {
    for (int i = 0; i < VERTICES; i++) {
        for (int axis = 0; axis < 3; axis++) {
            from.points[i].at[axis] += part * (to.points[i].at[axis] - from.points[i].at[axis]);
        }
    }
    return from;
}

double shape_distance(const shape *a, const shape *b) {
    double most = 0;
    for (int i = 0; i < VERTICES; i++) {
        for (int axis = 0; axis < 3; axis++) {
            const double gap = fabs(a->points[i].at[axis] - b->points[i].at[axis]);
            most = isnan(gap) ? INFINITY : fmax(most, gap);
        }
    }
    return most;
}
