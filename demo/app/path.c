#include "app/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool demo_path_add(demo_path *path, double time, const demo_camera *camera, demo_error *error) {
    if (path->count == DEMO_PATH_MAX_POSES)
        return demo_fail(error, "a path holds at most %d poses", DEMO_PATH_MAX_POSES);
    if (path->count == path->capacity) {
        size_t capacity = 2 * path->capacity + 256;
        demo_pose *grown = realloc(path->poses, capacity * sizeof *grown);
        if (!grown)
            return demo_fail(error, "out of memory for a path");
        path->poses = grown;
        path->capacity = capacity;
    }
    if (path->count == 0)
        path->lens = *camera;
    demo_pose *pose = &path->poses[path->count++];
    pose->time = time;
    memcpy(pose->position, camera->position, sizeof pose->position);
    memcpy(pose->forward, camera->forward, sizeof pose->forward);
    memcpy(pose->up, camera->up, sizeof pose->up);
    return true;
}

void demo_path_free(demo_path *path) {
    free(path->poses);
    *path = (demo_path){0};
}

double demo_path_seconds(const demo_path *path) {
    return path->count > 0 ? path->poses[path->count - 1].time : 0;
}

/* The last pose that is not later than `time`. */
static size_t pose_before(const demo_path *path, double time) {
    size_t low = 0;
    for (size_t high = path->count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (path->poses[middle].time <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* At a steady rate, about `axis` if the two are opposite. */
static void turn(vec3 from, vec3 to, vec3 axis, float share, vec3 turned) {
    vec3 across;
    glm_vec3_cross(from, to, across);
    float sine = glm_vec3_norm(across);
    glm_vec3_copy(from, turned);
    glm_vec3_rotate(turned, share * atan2f(sine, glm_vec3_dot(from, to)),
                    sine > 1e-6f ? across : axis);
}

void demo_path_at(const demo_path *path, double time, demo_camera *camera) {
    double seconds = demo_path_seconds(path);
    if (time > seconds)
        time = seconds > 0 ? fmod(time, seconds) : 0;
    size_t index = pose_before(path, time);
    demo_pose from = path->poses[index];
    demo_pose to = path->poses[index + 1 < path->count ? index + 1 : index];
    float share = to.time > from.time ? (float)((time - from.time) / (to.time - from.time)) : 0;

    float speed = camera->speed;
    *camera = path->lens;
    camera->speed = speed;
    glm_vec3_lerp(from.position, to.position, share, camera->position);
    turn(from.forward, to.forward, from.up, share, camera->forward);
    turn(from.up, to.up, from.forward, share, camera->up);
}
