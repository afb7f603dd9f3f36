/* A camera that never rolls unless told to, and the ways to move it. */
#ifndef DEMO_CAMERA_H
#define DEMO_CAMERA_H

#include <cglm/cglm.h>

#include "app/input.h"

typedef struct demo_camera {
    vec3 position;
    vec3 forward;      /* of unit length */
    vec3 up;           /* what the fly camera keeps upright: +Y, or away from a planet's centre */
    float fov;         /* vertical, in radians */
    float half_height; /* of an orthographic view; 0 for perspective */
    float near_plane, far_plane; /* in perspective the second may be infinite */
    float speed;                 /* of the fly camera, in units a second */
} demo_camera;

void demo_camera_look_at(demo_camera *camera, vec3 position, vec3 target);
void demo_camera_right(const demo_camera *camera, vec3 right);

/* Turns with a right-button drag or the arrow keys. */
void demo_camera_turn(demo_camera *camera, const demo_input *input, float step);
/* Turns, and moves with W A S D, Q and E; Shift is faster. */
void demo_camera_fly(demo_camera *camera, const demo_input *input, float step);

/* The unit direction through a pixel of a picture, counted from its top left. */
void demo_camera_ray(const demo_camera *camera, const float pixel[2], float width, float height,
                     vec3 direction);

typedef struct demo_waypoint {
    float time; /* seconds, rising from 0 */
    vec3 position, target;
} demo_waypoint;

/* Puts the camera on a smooth loop through the waypoints. The last repeats the first. */
void demo_camera_follow(demo_camera *camera, const demo_waypoint *path, size_t count, double time);

#endif
