// How far off an object can be drawn: see Box in slots.glsl. Needs Models.
#include "scene/slots.glsl"

// A sphere with nothing to show has none.
float reach_of(vec4 sphere, uint link_bits) {
    float cutoff = models[sphere.w != 0.0 ? link_bits & WN_LINK_MODEL : 0u].cutoff;
    float reach = cutoff > 1e-30 ? min(abs(sphere.w) / cutoff, FLOAT_MAX) : FLOAT_MAX;
    return sphere.w != 0.0 ? reach : 0.0;
}
