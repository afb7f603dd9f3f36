// A corner of a packed quad, in the format that wn_geometry_create_quads describes.

layout(std430, binding = WN_QUAD_BINDING) readonly buffer Quads {
    uvec2 quads[];
};
layout(binding = WN_UNIT_PALETTE) uniform samplerBuffer palette;

// Merged quads meet in T-junctions, where rounding opens pinholes; this much overlap closes them.
const float OVERLAP_PIXELS = 0.08;

vec3 axis_vector(uint axis) {
    return vec3(equal(uvec3(axis), uvec3(0u, 1u, 2u)));
}

Vertex fetch_vertex(mat4x3 transform) {
    uvec2 quad = quads[gl_VertexID >> 2];
    vec3 cell = vec3(quad.xxx >> uvec3(0u, 5u, 10u) & 31u);
    vec2 size = vec2(quad.xx >> uvec2(18u, 23u) & 31u) + 1.0;
    bool positive = (quad.x >> 15 & 1u) != 0u;
    vec3 normal = axis_vector(quad.x >> 16 & 3u), along = normal.zxy, across = normal.yzx;

    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    corner = positive ? corner : corner.yx; // keeps the winding
    vec3 position = cell + float(positive) * normal + corner.x * size.x * along +
                    corner.y * size.y * across;
    vec2 uv = vec2(dot(position, along), dot(position, across));
#ifndef BLENDED
    vec3 relative = transform * vec4(position, 1.0) - viewpoint.origin.xyz;
    float pixel = viewpoint.origin.w * abs(to_clip(relative).w);
    vec2 outward = (2.0 * corner - 1.0) * OVERLAP_PIXELS * pixel / length(transform[0]);
    position += outward.x * along + outward.y * across;
#endif

    v_corner = corner;
    v_occlusion = vec4(quad.yyyy >> uvec4(16u, 18u, 20u, 22u) & 3u) / 3.0;
    v_grain.y = dot(cell, normal) * 37.0;
    return Vertex(position, positive ? normal : -normal, uv,
                  texelFetch(palette, int(quad.y & 0x7fffu)));
}
