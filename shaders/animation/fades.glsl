// A joint's matrix from an object's tracks. A linear blend of two matrices shrinks what they turn
// differently, to nothing at half a turn. So each is first turned part of the way to the other, and
// what is left to blend is scale. Hosts' vertex shaders get this too.
#include "animation/poses.glsl"

// Column by column, which takes fewer registers than a product of matrices.
mat4x3 wn_rotated(mat4x3 wn_matrix, vec4 wn_turn) {
    for (int wn_c = 0; wn_c < 4; wn_c++) {
        vec3 wn_side = cross(wn_turn.xyz, wn_matrix[wn_c]) + wn_turn.w * wn_matrix[wn_c];
        wn_matrix[wn_c] += 2.0 * cross(wn_turn.xyz, wn_side);
    }
    return wn_matrix;
}

// Two matrices that differ by a turn meet `wn_part` of the way, if the first takes this turn and
// the second the next.
vec4 wn_forth(vec4 wn_turn, float wn_part) {
    return normalize(mix(vec4(0.0, 0.0, 0.0, 1.0), wn_turn, wn_part));
}

vec4 wn_back(vec4 wn_turn, float wn_part) {
    return wn_forth(vec4(-wn_turn.xyz, wn_turn.w), 1.0 - wn_part);
}

// The quaternion of the shortest turn from one matrix to the other. Where they differ by more than
// a turn and an even scale it is only near, and the blend takes up the rest.
vec4 wn_turn_between(mat3 wn_first, mat3 wn_second) {
    mat3 wn_m = mat3(0.0);
    for (int wn_c = 0; wn_c < 3; wn_c++) {
        float wn_lengths = length(wn_first[wn_c]) * length(wn_second[wn_c]);
        wn_m += outerProduct(wn_second[wn_c], wn_first[wn_c] / max(wn_lengths, 1e-30));
    }

    // For a pure turn q, this is 4 q q^T. One step of power iteration from its largest column.
    float wn_trace = wn_m[0].x + wn_m[1].y + wn_m[2].z;
    vec3 wn_skew = vec3(wn_m[1].z - wn_m[2].y, wn_m[2].x - wn_m[0].z, wn_m[0].y - wn_m[1].x);
    mat3 wn_even = wn_m + transpose(wn_m) + mat3(1.0 - wn_trace);
    mat4 wn_k = mat4(wn_even[0], wn_skew.x, wn_even[1], wn_skew.y, wn_even[2], wn_skew.z, wn_skew,
                     1.0 + wn_trace);
    float wn_most = max(max(wn_k[0].x, wn_k[1].y), max(wn_k[2].z, wn_k[3].w));
    vec4 wn_turn = wn_k * (wn_k[3].w == wn_most   ? wn_k[3]
                           : wn_k[0].x == wn_most ? wn_k[0]
                           : wn_k[1].y == wn_most ? wn_k[1]
                                                  : wn_k[2]);
    return normalize(wn_turn.w < 0.0 ? -wn_turn : wn_turn);
}

// Whether the object is in a fade that turns its joints, and so may leave the hull of its poses.
bool wn_turns(wn_tracks wn_all, uvec4 wn_skin_record) {
    return wn_all.shares.y > 0.0 && wn_skin_record.w != ~0u;
}

// Keeps a matrix, and returns the one that it kept before: the trunk's and the joint's take turns.
#ifndef WN_OWN_EXCHANGE
mat4x3 wn_kept = mat4x3(0.0);

mat4x3 wn_exchange(mat4x3 wn_matrix) {
    mat4x3 wn_before = wn_kept;
    wn_kept = wn_matrix;
    return wn_before;
}
#endif

// In such a fade each track meets those before it twice: as a rigid whole at the trunk, so that a
// body which topples keeps its length, and then about the joint's own place. One loop serves both,
// as llvmpipe runs this once even where nothing fades. This takes in the first of the tracks, for
// `wn_part` of the result. The last column is the joint's place from the trunk's.
mat4x3 wn_met(mat4x3 wn_latest, wn_tracks wn_all, float wn_part, uvec4 wn_skin_record, uint wn_joint) {
    vec4 wn_turn = vec4(0.0, 0.0, 0.0, 1.0);
    vec3 wn_from = vec3(0.0);
    uvec2 wn_pair = uvec2(wn_skin_record.w, wn_joint);
    do {
        mat4x3 wn_old = wn_rotated(wn_exchange(wn_latest), wn_forth(wn_turn, wn_part));
        vec3 wn_place = transpose(wn_bind_of(wn_skin_record, wn_pair.x))[3];
        mat4x3 wn_new = transpose(wn_joint_in(wn_all, wn_skin_record.y, wn_pair.x));
        wn_place = wn_new * vec4(wn_place, 1.0);
        wn_new[3] = wn_place - wn_from;
        wn_from = wn_place;
        wn_new = wn_rotated(wn_new, wn_back(wn_turn, wn_part));

        wn_place = mix(wn_old[3], wn_new[3], wn_part);
        wn_turn = wn_turn_between(mat3(wn_old), mat3(wn_new));
        wn_latest = wn_rotated(wn_old, wn_forth(wn_turn, wn_part)) * (1.0 - wn_part) +
                    wn_rotated(wn_new, wn_back(wn_turn, wn_part)) * wn_part;
        wn_latest[3] = wn_place;
        wn_pair = uvec2(wn_pair.y, ~0u);
    } while (wn_pair.x != ~0u);
    return wn_latest;
}

// The rows of a joint's skinning matrix, once all tracks have met.
mat3x4 wn_finished(mat4x3 wn_latest, uvec4 wn_skin_record, uint wn_joint) {
    vec3 wn_pivot = transpose(wn_bind_of(wn_skin_record, wn_joint))[3];
    wn_latest[3] += wn_exchange(wn_latest)[3] - mat3(wn_latest) * wn_pivot;
    return transpose(wn_latest);
}

mat3x4 wn_turned(wn_tracks wn_all, uvec4 wn_skin_record, uint wn_joint) {
    mat4x3 wn_latest = mat4x3(0.0);
    wn_exchange(wn_latest);
    for (float wn_so_far = 0.0; wn_all.shares.x > 0.0; wn_all = wn_without_first(wn_all)) {
        wn_so_far += wn_all.shares.x;
        wn_latest = wn_met(wn_latest, wn_all, wn_all.shares.x / wn_so_far, wn_skin_record, wn_joint);
    }
    return wn_finished(wn_latest, wn_skin_record, wn_joint);
}

// The rows of a vertex's skinning matrix in any other case. Each loop stops after the last weight.
mat3x4 wn_blended(wn_tracks wn_all, uvec4 wn_skin_record, uvec4 wn_joints, vec4 wn_weights) {
    mat3x4 wn_sum = mat3x4(0.0);
    do {
        uvec4 wn_next_joints = wn_joints;
        vec4 wn_left = wn_weights * wn_all.shares.x;
        do {
            wn_sum += wn_joint_in(wn_all, wn_skin_record.y, wn_next_joints.x) * wn_left.x;
            wn_next_joints = wn_next_joints.yzwx;
            wn_left = vec4(wn_left.yzw, 0.0);
        } while (wn_left != vec4(0.0));
        wn_all = wn_without_first(wn_all);
    } while (wn_all.shares.x > 0.0);
    return wn_sum;
}

mat3x4 wn_posed(wn_tracks wn_all, uvec4 wn_skin_record, uvec4 wn_joints, vec4 wn_weights) {
    wn_joints = min(wn_joints, wn_skin_record.y - 1u);
    if (!wn_turns(wn_all, wn_skin_record)) {
        return wn_blended(wn_all, wn_skin_record, wn_joints, wn_weights);
    }
    mat3x4 wn_sum = mat3x4(0.0);
    do {
        wn_sum += wn_turned(wn_all, wn_skin_record, wn_joints.x) * wn_weights.x;
        wn_joints = wn_joints.yzwx;
        wn_weights = vec4(wn_weights.yzw, 0.0);
    } while (wn_weights != vec4(0.0));
    return wn_sum;
}
