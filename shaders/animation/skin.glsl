// A vertex's skinning matrix, for a vertex shader that has wn_glsl and wn_load (see poses.glsl).
#include "animation/fades.glsl"

// Into the box, and then towards the sphere's centre, which keeps it in the box.
vec3 wn_within_bounds(uint wn_address, vec3 wn_point) {
    vec4 wn_sphere = uintBitsToFloat(wn_load(wn_address + 1u));
    vec3 wn_way = clamp(wn_point, uintBitsToFloat(wn_load(wn_address + 2u).xyz),
                        uintBitsToFloat(wn_load(wn_address + 3u).xyz)) - wn_sphere.xyz;
    return wn_sphere.xyz + wn_way * min(wn_sphere.w / max(length(wn_way), 1e-30), 1.0);
}

// `wn_position` has a w of 1, or of 0 if it is not known, and then a fade is linear.
mat4x3 wn_skin_for(uvec4 wn_joints, vec4 wn_weights, vec4 wn_position) {
    if (wn_weights == vec4(0.0)) {
        return mat4x3(1.0);
    }
    uint wn_index = wn_object_index();
    uvec4 wn_link = wn_link_of(wn_index);
    uint wn_address = wn_skin_address(wn_link);
    uvec4 wn_skin_record = wn_skin_at(wn_address);
    if (wn_skin_record.y == 0u) {
        return mat4x3(1.0);
    }
    wn_skin_record.w = wn_position.w != 0.0 ? wn_skin_record.w : ~0u;
    wn_tracks wn_all = wn_tracks_of(wn_index, wn_link.z, wn_skin_record);
    mat4x3 wn_matrix = transpose(wn_posed(wn_all, wn_skin_record, wn_joints, wn_weights));
    if (wn_turns(wn_all, wn_skin_record)) {
        vec3 wn_point = wn_matrix * wn_position;
        wn_matrix[3] += wn_within_bounds(wn_address, wn_point) - wn_point;
    }
    return wn_matrix;
}

mat4x3 wn_skin(uvec4 wn_joints, vec4 wn_weights, vec3 wn_position) {
    return wn_skin_for(wn_joints, wn_weights, vec4(wn_position, 1.0));
}

mat4x3 wn_skin(uvec4 wn_joints, vec4 wn_weights) {
    return wn_skin_for(wn_joints, wn_weights, vec4(0.0));
}
