#version 450 core
// Places each car of the night's traffic, with its two headlights and its tail light.
#include "shaders/demo/city_types.h"

layout(local_size_x = 64) in;

layout(std430, binding = 0) readonly buffer Drivers { city_driver drivers[]; };
layout(std430, binding = 1) writeonly buffer Cars { city_car_pose cars[]; };
layout(std430, binding = 2) writeonly buffer Lights { city_light_pose lights[]; }; // tails last

layout(location = 0) uniform uint count;
layout(location = 1) uniform vec3 road; // its length and its height, and how far all have driven

void main() {
    uint car = gl_GlobalInvocationID.x;
    if (car >= count) {
        return;
    }
    vec4 lane = drivers[car].lane;
    vec3 ahead = vec3(lane.z, 0.0, lane.w), aside = vec3(lane.w, 0.0, -lane.z);
    float along = mod(drivers[car].start + road.z, road.x) - 0.5 * road.x;
    vec3 position = vec3(lane.x, road.y, lane.y) + along * ahead;
    float half_yaw = 0.5 * atan(lane.z, lane.w);
    cars[car] = city_car_pose(vec4(position, 1.0), vec4(0.0, sin(half_yaw), 0.0, cos(half_yaw)));

    vec3 lamps = position + vec3(0.0, 0.7, 0.0);
    vec4 dipped = vec4(ahead.x, -0.12, ahead.z, 0.0);
    lights[2u * car] = city_light_pose(vec4(lamps + 2.2 * ahead - 0.58 * aside, 0.0), dipped);
    lights[2u * car + 1u] = city_light_pose(vec4(lamps + 2.2 * ahead + 0.58 * aside, 0.0), dipped);
    lights[2u * count + car] =
        city_light_pose(vec4(lamps - 2.2 * ahead, 0.0), vec4(-ahead.x, -0.7, -ahead.z, 0.0));
}
