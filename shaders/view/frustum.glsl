// Testing spheres and clusters' boxes against the frustum. Both tests allow for their own rounding
// error, and the box's for more than the sphere's.
#include "scene/slots.glsl"
#include "view/camera.glsl"

// How far a point lies inside the nearest plane; negative outside.
float clearance(vec3 point) {
    float nearest = FLOAT_MAX;
    for (int i = 0; i < 6; i++) {
        nearest = min(nearest, dot(camera.planes[i].xyz, point) + camera.planes[i].w);
    }
    return nearest;
}

bool sphere_in_frustum(vec3 center, float radius) {
    return clearance(center) >= -(radius + (largest(center) + radius) * 6e-7);
}

bool box_in_frustum(vec3 low, vec3 high) {
    float slack = max(largest(low), largest(high)) * 2e-6;
    bool outside = low.x > high.x;
    for (int i = 0; i < 6; i++) {
        vec4 plane = camera.planes[i];
        vec3 farthest_in = mix(low, high, greaterThan(plane.xyz, vec3(0.0)));
        bool behind = dot(plane.xyz, farthest_in) + plane.w < -slack;
        outside = outside || behind;
    }
    return !outside;
}
