/* A camera's way through a scene: poses at rising times, with straight lines between them. */
#ifndef DEMO_PATH_H
#define DEMO_PATH_H

#include "app/camera.h"
#include "common/error.h"

/* An hour, at the rate at which a path is recorded. */
enum { DEMO_PATH_RATE = 60, DEMO_PATH_MAX_POSES = 3600 * DEMO_PATH_RATE + 1 };

typedef struct demo_pose {
    double time;
    vec3 position, forward, up;
} demo_pose;

/* Empty when zeroed. */
typedef struct demo_path {
    demo_camera lens; /* gives the projection; its pose is not used */
    demo_pose *poses; /* the first is at time 0 */
    size_t count, capacity;
} demo_path;

/* The first camera also gives the lens. */
bool demo_path_add(demo_path *path, double time, const demo_camera *camera, demo_error *error);
void demo_path_free(demo_path *path);

double demo_path_seconds(const demo_path *path);
/* Sets all of `camera` but its speed. Past its end, a path starts again. It must not be empty. */
void demo_path_at(const demo_path *path, double time, demo_camera *camera);

#endif
