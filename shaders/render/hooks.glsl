// What a hook can call. The vertex stage reads the material's record, and hands it on.
#include "shaders/render/hook_records.h"

#ifndef WN_HOOK_INTERFACE // to a linter, there is no host's text
#include "render/hook_interface.glsl"
void wn_run_hook(inout wn_hook_vertex v) {}
void wn_run_hook(inout wn_hook_surface s) {}
#endif

#ifdef VERTEX_STAGE
layout(binding = WN_UNIT_HOOKS) uniform usamplerBuffer hook_records;

uvec4 hook_texel(int which) {
    return texelFetch(hook_records, (WN_HOOK_PARAMETERS + 1) * int(wn_material()) + which);
}

vec4 wn_parameter(int which) {
    return uintBitsToFloat(hook_texel(clamp(which, 0, WN_HOOK_PARAMETERS - 1)));
}

uvec4 hook_sources() {
    return hook_texel(WN_HOOK_PARAMETERS);
}

void pass_on_to_hook(vec4 custom) {
    v_custom = custom;
    v_data = wn_data();
    v_hook_sources = hook_sources();
    v_parameter_0 = wn_parameter(0);
    v_parameter_1 = wn_parameter(1);
    v_parameter_2 = wn_parameter(2);
    v_parameter_3 = wn_parameter(3);
}
#else
vec4 wn_parameter(int which) {
    return which < 1 ? v_parameter_0 : which < 2 ? v_parameter_1 : which < 3 ? v_parameter_2 : v_parameter_3;
}

uvec4 hook_sources() {
    return v_hook_sources;
}

uvec4 wn_data() {
    return v_data;
}

uvec2 wn_object() {
    return v_object;
}
#endif

float wn_time() {
    return frame.time;
}

vec3 wn_eye() {
    return frame.anchor_high.xyz + (frame.anchor_low.xyz + viewpoint.origin.xyz);
}

vec4 wn_sample(int which, vec2 uv) {
#ifdef MAPS
    return read_map(hook_sources()[clamp(which, 0, WN_HOOK_TEXTURES - 1)], uv);
#else
    return vec4(1.0);
#endif
}
