// Winnow's lights, for any shader. WN_LIGHTS_BINDING is defined above.
#include "lights/slices.glsl"

#ifndef WN_VISIBLE_LIGHTS_BINDING
#define WN_VISIBLE_LIGHTS_BINDING WN_LIGHTS_BINDING
#define WN_LIGHT_LISTS_BINDING (WN_LIGHTS_BINDING + 1)
#endif

layout(std430, binding = WN_VISIBLE_LIGHTS_BINDING) restrict readonly buffer wn_visible_block {
    wn_visible_header wn_light_grid;
    wn_visible_light wn_visible_lights[];
};
layout(std430, binding = WN_LIGHT_LISTS_BINDING) restrict readonly buffer wn_light_lists_block {
    uint wn_light_lists[];
};

struct wn_light_list {
    uint first, count;
};

struct wn_incident {
    vec3 color, direction;
    float distance;
    uint index;
};

wn_light_list wn_lights_in_view() {
    return wn_light_list(WN_ALL_IN_VIEW, wn_light_grid.count);
}

wn_light_list wn_lights_at(vec3 wn_position) {
    uvec2 wn_size = uvec2(wn_light_grid.columns, wn_light_grid.rows);
    if (wn_size.x == 0u) {
        return wn_lights_in_view();
    }
    vec4 wn_point = vec4(wn_position, 1.0);
    vec2 wn_on_screen =
        vec2(dot(wn_light_grid.to_column, wn_point), dot(wn_light_grid.to_row, wn_point)) /
        dot(wn_light_grid.to_scale, wn_point);
    // The second clamp keeps even NaN within the buffer.
    uvec2 wn_place = min(uvec2(clamp(wn_on_screen, 0.0, 65536.0)), wn_size - 1u) >> wn_light_grid.merge;
    uint wn_at = 4u * (wn_place.y * wn_size.x + wn_place.x);
    wn_light_tile wn_tile = wn_light_tile(wn_light_lists[wn_at], wn_light_lists[wn_at + 1u],
                                          uintBitsToFloat(wn_light_lists[wn_at + 2u]),
                                          uintBitsToFloat(wn_light_lists[wn_at + 3u]));
    if (wn_tile.density == 0.0) {
        return wn_light_list(wn_tile.first, wn_tile.size);
    }
    wn_at = wn_tile.first + wn_slice_at(wn_tile, dot(wn_light_grid.to_depth, wn_point), 0.0);
    return wn_light_list(wn_light_lists[wn_at], wn_light_lists[wn_at + 1u] - wn_light_lists[wn_at]);
}

// Where an entry's light is among those in view.
uint wn_listed_light(wn_light_list wn_list, uint wn_i) {
    return wn_list.first == WN_ALL_IN_VIEW ? wn_i : wn_light_lists[wn_list.first + wn_i];
}

wn_incident wn_light_from(uint wn_at, vec3 wn_position) {
    wn_visible_light wn_light = wn_visible_lights[wn_at];
    vec3 wn_to_light = wn_light.position.xyz - wn_position;
    float wn_square = max(dot(wn_to_light, wn_to_light), 1e-4), wn_inverse = inversesqrt(wn_square);
    vec3 wn_direction = wn_to_light * wn_inverse;
    float wn_reach = min(wn_square * wn_light.position.w, 1.0);
    float wn_cone = clamp(wn_light.cone.w - dot(wn_light.cone.xyz, wn_direction), 0.0, 1.0);
    float wn_share = (1.0 - wn_reach * wn_reach) * wn_cone * wn_inverse;
    return wn_incident(vec3(wn_light.red, wn_light.green, wn_light.blue) * (wn_share * wn_share),
                       wn_direction, wn_square * wn_inverse, wn_light.index);
}

wn_incident wn_light_at(wn_light_list wn_list, uint wn_i, vec3 wn_position) {
    return wn_light_from(wn_listed_light(wn_list, wn_i), wn_position);
}
