#version 450 core
// Surfaces without light: depth alone, or with OVERDRAW a count, or with PICK the object.
#include "render/material.glsl"
#ifdef IDENTITY
#include "render/identity.glsl"
#endif

#if defined(PICK)
layout(location = 0) out uvec4 object;
layout(location = 1) out uvec4 hit;
#elif defined(OVERDRAW)
layout(location = 0) out vec4 count;
#endif

void main() {
    discard_unlit_holes();
#if defined(PICK)
    object = uvec4(v_object, 0u, 0u);
    hit = uvec4(floatBitsToUint(v_position + viewpoint.origin.xyz), 0u);
#elif defined(OVERDRAW)
    count = vec4(0.0, 0.0, 0.0, 1.0);
#endif
#ifdef IDENTITY
    write_identity();
#endif
}
