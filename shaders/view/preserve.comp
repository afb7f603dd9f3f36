#version 450
// Runs just before objects move or change layers, for a few views at once. What a view's latest
// prepare made of an object can be inferred only while the object is as it was, so this writes it
// into the history. That is right for any object, so indices may repeat or name ones that stay.
#include "gpu/dispatch.glsl"
#include "gpu/wide_loads.glsl"
#define WN_CULLING_VEC4 wn_wide_vec4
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
    mat2x4 limits;
    uint layers; // none if it has nothing to show
    vec3 position, remainder;
    vec4 sphere; // relative to the position
};

// WN_NONE if item i names no object on the page.
uint index_of_item(uint i) {
    uint count = params.count_at != WN_NONE ? counts[params.count_at] : ~0u;
    uint item = min(i, params.count - 1u);
    uint index = params.stride != 0u ? indices[params.first + item * params.stride] : params.first + i;
    bool given = i < params.count && params.begin + i < count;
    return given && index >= params.page.first && index < params.page.end ? index : WN_NONE;
}

Object object_at(uint place) {
    uvec4 link = wn_link_of(place);
    mat3x4 rows = wn_rows_of(place);
    vec3 position = transpose(rows)[3];
    bool placed = (link.y & WN_LINK_LIVE) != 0u && is_finite(vec4(position, 0.0));
    rows = mat3x4(rows[0].xyz, 0.0, rows[1].xyz, 0.0, rows[2].xyz, 0.0);
    vec4 sphere = world_sphere(rows, placed ? link.y : WN_LINK_MODEL);
    bool shown = sphere.w != 0.0;
    return Object(limits_of(shown ? link.y & WN_LINK_MODEL : 0u), shown ? link.w : 0u, position,
                  params.double_precision != 0u ? wn_remainder_of(place) : vec3(0.0), sphere);
}

uint inferred_level(uint view, Object object) {
    precise vec3 center = (object.position - params.views[view].eye_high.xyz) +
                          (object.remainder - params.views[view].eye_low.xyz) + object.sphere.xyz;
    float radius = abs(object.sphere.w);
    bool on_layers = (object.layers & others[view].layers) != 0u;
    bool inside = was_inside(view, 6u, center, radius);
    uint level = level_by_size(view, object.limits, center, radius);
    return on_layers && inside ? level : WN_LEVEL_OUTSIDE;
}

#define PRESERVE(view, history) { \
        uint stamp = others[view].stamp, fade = pack_fade(solid(levels[view])); \
        if (index < params.views[view].objects && history[index].found != stamp) { \
            history[index].found = stamp; \
            history[index].fade = fade; \
        } \
    }

// Only the stores are in branches, where llvmpipe would fetch each uniform thread by thread.
void main() {
    uint index = index_of_item(thread_index());
    Object object = object_at(index != WN_NONE ? index - params.page.first : 0u);
    uvec4 levels = uvec4(inferred_level(0u, object), inferred_level(1u, object),
                         inferred_level(2u, object), inferred_level(3u, object));
    PRESERVE(0u, history_0)
    PRESERVE(1u, history_1)
    PRESERVE(2u, history_2)
    PRESERVE(3u, history_3)
}
