#version 450 core
// One triangle over the whole viewport.
#include "render/frame.glsl"

out vec3 v_ray;
out vec2 v_place; // from 0 to 1 across the viewport

void main() {
    vec2 screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    v_ray = screen.x * frame.rays[0].xyz + screen.y * frame.rays[1].xyz + frame.rays[2].xyz;
    v_place = screen * 0.5 + 0.5;
    gl_Position = vec4(screen, 0.5, 1.0);
}
