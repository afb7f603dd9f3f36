// From a joint's space to the world, for a kernel that has wn_load, and whose parameters are
// wn_follow_params.
#include "animation/fades.glsl"
#include "animation/objects.glsl"

// Of two affine matrices, each given as its rows.
mat3x4 product(mat3x4 outer, mat3x4 inner) {
    return mat4(inner[0], inner[1], inner[2], vec4(0.0, 0.0, 0.0, 1.0)) * outer;
}

// Carries a transform on, from an attached object's model to its parent's.
mat3x4 carried(mat3x4 so_far, wn_attachment_record attached, uvec4 parent_link) {
    so_far = product(mat3x4(attached.offset[0], attached.offset[1], attached.offset[2]), so_far);
    uvec4 skin = wn_skin_at(wn_skin_address(parent_link));
    if (attached.joint >= skin.y) {
        return so_far;
    }
    wn_tracks tracks = wn_tracks_of(attached.parent, parent_link.z, skin);
    return product(wn_posed(tracks, skin, uvec4(attached.joint), vec4(1.0, 0.0, 0.0, 0.0)),
                   product(wn_bind_of(skin, attached.joint), so_far));
}

// Carries it from an object's model to the world; `position` replaces the result's last column.
// With double precision the object's position stays whole, and all that is small goes in `offset`.
mat3x4 in_world(uint object, mat3x4 so_far, out vec3 position, out vec3 offset) {
    mat3x4 rows = wn_rows_of(object);
    position = transpose(rows)[3];
    rows = product(mat3x4(mat3(rows)), so_far);
    offset = transpose(rows)[3];
    if (params.double_precision != 0u) {
        offset += wn_remainder_of(object);
    } else {
        position += offset;
        offset = vec3(0.0);
    }
    return rows;
}
