// A vertex's skinning matrix, for a vertex shader that has wn_glsl and wn_load (see poses.glsl).
#include "animation/poses.glsl"

mat4x3 wn_skin(uvec4 wn_joints, vec4 wn_weights) {
    if (wn_weights == vec4(0.0)) {
        return mat4x3(1.0);
    }
    uint wn_index = wn_object_index();
    uvec4 wn_link = wn_link_of(wn_index), wn_skin_record = wn_skin_of(wn_link);
    if (wn_skin_record.y == 0u) {
        return mat4x3(1.0);
    }
    return transpose(wn_posed(wn_index, wn_link.z, wn_skin_record, wn_joints, wn_weights));
}
