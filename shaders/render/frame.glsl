// What every shader of the renderer can see.
#include "shaders/render/blocks.h"

layout(std140, binding = WN_FRAME_BINDING) uniform Frame {
    wn_frame_block frame;
};
layout(std140, binding = WN_VIEWPOINT_BINDING) uniform Viewpoint {
    wn_viewpoint_block viewpoint;
};

// As wn_spare_binding. The linters do not give a fragment stage the context's first binding.
#ifndef WN_FIRST_BINDING
#define WN_FIRST_BINDING 4
#endif
#define WN_SPARE_BINDING(n) ((n) < int(WN_FIRST_BINDING) ? (n) : (n) + 4)

const vec4 CLIPPED = vec4(2.0, 2.0, 2.0, 1.0);

vec4 to_clip(vec3 position) {
    mat4 matrix = mat4(viewpoint.to_clip[0], viewpoint.to_clip[1], viewpoint.to_clip[2],
                       viewpoint.to_clip[3]);
    return matrix * vec4(position, 1.0);
}

// The direction in which the viewer sees a position.
vec3 ray_to(vec3 position) {
    return frame.orthographic > 0.0 ? frame.rays[2].xyz : position / length(position);
}

vec3 from_srgb(vec3 color) {
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)),
               greaterThan(color, vec3(0.04045)));
}

// From 0 to 1, and unrelated for neighbouring cells.
float cell_hash(ivec2 cell) {
    uint bits = uint(cell.x) * 0x9e3779b1u ^ uint(cell.y) * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return float(int(bits >> 8)) / 16777216.0;
}
