#version 450 core
// The prepass: depth, and where each fragment will look in the sun's shadow maps. Depth alone cannot
// tell that: it lacks the normal, and with multisampling it is not of the point that is shaded.
// An opaque surface writes its lookup as a colour, for receivers.comp. A blended one marks it.
#include "render/material.glsl"
#include "render/shadow_lookup.glsl"

#ifdef BLENDED
layout(early_fragment_tests) in;
layout(std430, binding = WN_SPARE_BINDING(WN_RECEIVERS_SPARE)) buffer Maps { uint receiver_maps[]; };
#include "view/receiver_marks.glsl"
#else
layout(location = 0) out vec4 result; // w: 1 + the cascade, or 0 for no lookup
#endif

// The sun then gives it no light, whatever the map holds.
bool faces_away(float side) {
#if defined(SURFACE_MAPS) || defined(SURFACE_HOOK)
    return false; // its normal may yet be bent
#else
    return side * v_shadow_lift.z > 1e-3 * frame.sun_texel;
#endif
}

void main() {
    discard_unlit_holes();
#ifdef SUN_SHADOWS
    float side = faces_viewer() ? 1.0 : -1.0;
    SunLookup lookup = sun_lookup(side, length(v_position));
    bool counts = lookup.faded < 1.0 && !faces_away(side);
#ifdef BLENDED
    if (counts) {
        mark_receiver(receiver_cell(uint(lookup.cascade), lookup.at), lookup.at.z);
    }
#else
    result = counts ? vec4(lookup.at, lookup.cascade + 1.0) : vec4(0.0);
#endif
#endif
}
