// From a joint's space to the world, for a kernel that has wn_load, and whose parameters are
// wn_follow_params.

// In shared memory, which leaves the registers for twice as many waves.
#define WN_OWN_EXCHANGE
shared mat3x4 kept[64];

mat4x3 wn_exchange(mat4x3 matrix) {
    mat3x4 before = kept[gl_LocalInvocationIndex];
    kept[gl_LocalInvocationIndex] = transpose(matrix);
    return transpose(before);
}

#include "animation/fades.glsl"
#include "animation/objects.glsl"

// Of two affine matrices, each given as its rows.
mat3x4 product(mat3x4 outer, mat3x4 inner) {
    return mat4(inner[0], inner[1], inner[2], vec4(0.0, 0.0, 0.0, 1.0)) * outer;
}

// As wn_turned, but it finds the tracks again for each, and so keeps none in registers.
mat3x4 turned(uint object, uint joint) {
    mat4x3 latest = mat4x3(0.0);
    wn_exchange(latest);
    for (float so_far = 0.0, nth = 0.0;; nth++) {
        uvec4 link = wn_link_of(object), skin = wn_skin_at(wn_skin_address(link));
        wn_tracks tracks = wn_tracks_of(object, link.z, skin);
        for (float skipped = 0.0; skipped < nth; skipped++) {
            tracks = wn_without_first(tracks);
        }
        if (tracks.shares.x == 0.0) {
            return product(wn_finished(latest, skin, joint), wn_bind_of(skin, joint));
        }
        so_far += tracks.shares.x;
        latest = wn_met(latest, tracks, tracks.shares.x / so_far, skin, joint);
    }
}

// From a joint's space to its object's model. A joint that the model lacks is the model's origin.
mat3x4 joint_in_model(uint object, uvec4 link, uint joint) {
    uvec4 skin = wn_skin_at(wn_skin_address(link));
    if (joint >= skin.y) {
        return mat3x4(1.0);
    }
    wn_tracks tracks = wn_tracks_of(object, link.z, skin);
    if (wn_turns(tracks, skin)) {
        return turned(object, joint);
    }
    return product(wn_blended(tracks, skin, uvec4(joint), vec4(1.0, 0.0, 0.0, 0.0)), wn_bind_of(skin, joint));
}

mat3x4 offset_of(wn_attachment_record attached) {
    return mat3x4(attached.offset[0], attached.offset[1], attached.offset[2]);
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
