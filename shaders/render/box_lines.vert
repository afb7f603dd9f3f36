#version 450 core
// The twelve edges of each cluster's box or of the camera's frustum.
#include "render/frame.glsl"

layout(location = 0) uniform bool is_frustum;
layout(location = 1) uniform vec3 frustum_corners[8];
layout(location = 0) in vec3 low;
layout(location = 1) in vec3 high;
flat out vec4 v_color;

vec3 from_anchor(vec3 world) {
    precise vec3 position = (world - frame.anchor_high.xyz) - frame.anchor_low.xyz;
    return position;
}

void main() {
    // Four edges run along each axis. A corner's bits say which end of x, y and z it is at.
    int axis = gl_VertexID >> 3, bits = gl_VertexID & 7;
    int corner = (bits << axis | bits >> (3 - axis)) & 7;
    if (is_frustum) {
        v_color = vec4(1.0, 0.0, 1.0, 1.0);
        gl_Position = to_clip(frustum_corners[corner]);
        return;
    }
    vec3 least = from_anchor(low), greatest = from_anchor(high);
    // Boxes that look small fade away, or thousands of them would paint over the distance.
    float depth = abs(to_clip(0.5 * (least + greatest) - viewpoint.origin.xyz).w);
    float opacity = smoothstep(0.1, 0.35, distance(low, high) / max(depth, 1e-6));
    vec3 hue =
        abs(6.0 * fract(cell_hash(ivec2(gl_InstanceID, 1)) + vec3(0.0, 1.0, 2.0) / 3.0) - 3.0);
    v_color = vec4(clamp(hue - 1.0, 0.0, 1.0), 1.0) * opacity;
    vec3 position = mix(least, greatest, notEqual(corner & ivec3(1, 2, 4), ivec3(0)));
    bool bounded = all(lessThan(low, high)) && all(lessThan(max(-low, high), vec3(1e37)));
    gl_Position = bounded && opacity > 0.0 ? to_clip(position - viewpoint.origin.xyz) : CLIPPED;
}
