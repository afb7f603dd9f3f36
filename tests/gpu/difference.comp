#version 450
// result = scale * (first - second), plus 1000 with FADE.
#include "faulty.glsl"

layout(local_size_x = 1) in;
layout(std430, binding = 5) readonly buffer wn_First { uint first; };
layout(std430, binding = 0) readonly buffer wn_Second { uint second; };
layout(std430, binding = 2) writeonly buffer wn_Result { uint result; };
layout(std140, binding = 0) uniform wn_Params { uint scale; };

void main() {
    uint difference = scale * (first - second);
#if defined(FADE) // and not PAGED
    difference += 1000u;
#endif
#ifdef FAULT_IN_KERNEL
    difference += undeclared;
#endif
#if defined(WN_SUBGROUPS) && defined(FAULT_WITH_SUBGROUPS)
    difference += undeclared;
#endif
#ifdef ADDED
    difference += ADDED;
#endif
    result = difference;
}
