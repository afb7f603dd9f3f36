#version 450
// Runs just before objects move or change layers, for a few views at once. What a view's latest
// prepare made of an object can be inferred only while the object is as it was, so this writes it
// into the history. That is right for any object, so indices may repeat or name ones that stay.
#include "gpu/dispatch.glsl"
#include "view/params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params {
    wn_preserve_params params;
    wn_other_prepare others[WN_PRESERVED_VIEWS]; // each relative to its own eye
};
layout(std430, binding = 0) readonly buffer Indices { uint indices[]; };
layout(std430, binding = 1) readonly buffer Count { uint counts[]; };
layout(std430, binding = 2) readonly buffer Models { wn_model_record models[]; };
layout(std430, binding = 3) buffer History0 { wn_history history_0[]; };
layout(std430, binding = 4) buffer History1 { wn_history history_1[]; };
layout(std430, binding = 5) buffer History2 { wn_history history_2[]; };
layout(std430, binding = 6) buffer History3 { wn_history history_3[]; };
#define WN_RECORDS_ACCESS readonly
#define WN_RECORDS_BINDING 7

#include "scene/records.glsl"
#include "scene/sphere.glsl"
#include "view/fades.glsl"
#include "view/other_prepares.glsl"

struct Object {
    uint model, layers;
    vec3 position, remainder;
    vec4 sphere; // relative to the position
};

// WN_NONE if item i names no object on the page.
uint index_of_item(uint i) {
    uint count = params.count_at != WN_NONE ? counts[params.count_at] : ~0u;
    if (i >= params.count || params.begin + i >= count) {
        return WN_NONE;
    }
    uint index = params.stride != 0u ? indices[params.first + i * params.stride] : params.first + i;
    return index >= params.page.first && index < params.page.end ? index : WN_NONE;
}

Object object_at(uint place, uvec4 link) {
    mat3x4 rows = wn_rows_of(place);
    vec3 position = transpose(rows)[3];
    rows = mat3x4(rows[0].xyz, 0.0, rows[1].xyz, 0.0, rows[2].xyz, 0.0);
    bool placed = is_finite(vec4(position, 0.0));
    vec4 sphere = placed ? world_sphere(rows, link.y) : vec4(0.0);
    return Object(link.y & WN_LINK_MODEL, sphere.w != 0.0 ? link.w : 0u, position,
                  params.double_precision != 0u ? wn_remainder_of(place) : vec3(0.0), sphere);
}

wn_history inferred_history(uint view, Object object) {
    precise vec3 center = (object.position - params.views[view].eye_high.xyz) +
                          (object.remainder - params.views[view].eye_low.xyz) + object.sphere.xyz;
    uint level = inferred_level(view, object.model, object.layers, center, abs(object.sphere.w));
    return wn_history(others[view].stamp, pack_fade(solid(level)), 0u, 0u);
}

#define PRESERVE(view, history) \
    if (index < params.views[view].objects && history[index].found != others[view].stamp) { \
        history[index] = inferred_history(view, object); \
    }

void main() {
    uint index = index_of_item(thread_index()), place = index - params.page.first;
    uvec4 link = index != WN_NONE ? wn_link_of(place) : uvec4(0u);
    if ((link.y & WN_LINK_LIVE) != 0u) {
        Object object = object_at(place, link);
        PRESERVE(0u, history_0)
        PRESERVE(1u, history_1)
        PRESERVE(2u, history_2)
        PRESERVE(3u, history_3)
    }
}
