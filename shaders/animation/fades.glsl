// A joint's matrix from an object's tracks. A linear blend of two matrices shrinks what they turn
// differently, to nothing at half a turn. So each is first turned part of the way to the other, and
// what is left to blend is scale. Hosts' vertex shaders get this too.
#include "animation/poses.glsl"

// A part of a fade: it carries `from` to `to`, and turns about there by a unit quaternion.
struct wn_motion {
    vec4 turn;
    vec3 from, to;
};

// Matrices are rows here too, so `v * m` applies one.
mat3x4 wn_moved(mat3x4 wn_rows, wn_motion wn_by) {
    vec3 wn_axis = wn_by.turn.xyz, wn_twice = 2.0 * wn_axis, wn_side = wn_twice * wn_by.turn.w;
    float wn_cosine = 1.0 - dot(wn_twice, wn_axis);
    mat3 wn_turn = outerProduct(wn_twice, wn_axis) + mat3(wn_cosine, -wn_side.z, wn_side.y,
                                                          wn_side.z, wn_cosine, -wn_side.x,
                                                          -wn_side.y, wn_side.x, wn_cosine);
    const vec4 wn_last = vec4(0.0, 0.0, 0.0, 1.0);
    return (wn_rows - outerProduct(wn_last, wn_by.from)) * wn_turn + outerProduct(wn_last, wn_by.to);
}

// The quaternion of the shortest turn from one matrix to the other. Where they differ by more than
// a turn and an even scale it is only near, and the blend takes up the rest.
vec4 wn_turn_between(mat3 wn_first, mat3 wn_second) {
    vec3 wn_lengths =
        sqrt(wn_first[0] * wn_first[0] + wn_first[1] * wn_first[1] + wn_first[2] * wn_first[2]) *
        sqrt(wn_second[0] * wn_second[0] + wn_second[1] * wn_second[1] + wn_second[2] * wn_second[2]);
    vec3 wn_scale = 1.0 / max(wn_lengths, 1e-30);
    mat3 wn_m = transpose(wn_second) *
                mat3(wn_first[0] * wn_scale, wn_first[1] * wn_scale, wn_first[2] * wn_scale);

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

// The motions that bring two matrices together, `wn_part` of the way from the first to the second.
// The point `wn_pivot` of the vertices' space goes in a straight line.
void wn_meet(mat3x4 wn_first, mat3x4 wn_second, float wn_part, vec3 wn_pivot,
             out wn_motion wn_forth, out wn_motion wn_back) {
    const vec4 wn_none = vec4(0.0, 0.0, 0.0, 1.0);
    vec4 wn_turn = wn_turn_between(mat3(wn_first), mat3(wn_second));
    vec3 wn_start = vec4(wn_pivot, 1.0) * wn_first, wn_end = vec4(wn_pivot, 1.0) * wn_second;
    vec3 wn_between = mix(wn_start, wn_end, wn_part);
    wn_forth = wn_motion(normalize(mix(wn_none, wn_turn, wn_part)), wn_start, wn_between);
    wn_back = wn_motion(normalize(mix(vec4(-wn_turn.xyz, wn_turn.w), wn_none, wn_part)), wn_end,
                        wn_between);
}

// Whether the object is in a fade that turns its joints, and so may leave the hull of its poses.
bool wn_turns(wn_tracks wn_all, uvec4 wn_skin_record) {
    return wn_all.shares.y > 0.0 && wn_skin_record.w != ~0u;
}

// The rows of a joint's skinning matrix in such a fade. Each track meets those before it twice:
// as a rigid whole at the trunk, so that a body which topples keeps its length, and then about the
// joint's own place. One loop serves both, as llvmpipe runs this once even where nothing fades.
mat3x4 wn_turned(wn_tracks wn_all, uvec4 wn_skin_record, uint wn_joint) {
    const wn_motion wn_still = wn_motion(vec4(0.0, 0.0, 0.0, 1.0), vec3(0.0), vec3(0.0));
    mat3x4 wn_trunk = mat3x4(0.0), wn_own = mat3x4(0.0);
    for (float wn_so_far = 0.0; wn_all.shares.x > 0.0; wn_all = wn_without_first(wn_all)) {
        wn_so_far += wn_all.shares.x;
        float wn_part = wn_all.shares.x / wn_so_far;
        wn_motion wn_forth = wn_still, wn_back = wn_still;
        uvec2 wn_pair = uvec2(wn_skin_record.w, wn_joint);
        do {
            mat3x4 wn_old = wn_moved(wn_trunk, wn_forth);
            mat3x4 wn_new = wn_moved(wn_joint_in(wn_all, wn_skin_record.y, wn_pair.x), wn_back);
            wn_meet(wn_old, wn_new, wn_part, transpose(wn_bind_of(wn_skin_record, wn_pair.x))[3],
                    wn_forth, wn_back);
            // The two take turns, and are back in their places after the pair.
            wn_trunk = wn_own;
            wn_own = wn_moved(wn_old, wn_forth) * (1.0 - wn_part) + wn_moved(wn_new, wn_back) * wn_part;
            wn_pair = uvec2(wn_pair.y, ~0u);
        } while (wn_pair.x != ~0u);
    }
    return wn_own;
}

// The rows of a vertex's skinning matrix. Each loop stops after the last weight.
mat3x4 wn_posed(wn_tracks wn_all, uvec4 wn_skin_record, uvec4 wn_joints, vec4 wn_weights) {
    mat3x4 wn_sum = mat3x4(0.0);
    wn_joints = min(wn_joints, wn_skin_record.y - 1u);
    if (wn_turns(wn_all, wn_skin_record)) {
        do {
            wn_sum += wn_turned(wn_all, wn_skin_record, wn_joints.x) * wn_weights.x;
            wn_joints = wn_joints.yzwx;
            wn_weights = vec4(wn_weights.yzw, 0.0);
        } while (wn_weights != vec4(0.0));
        return wn_sum;
    }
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
