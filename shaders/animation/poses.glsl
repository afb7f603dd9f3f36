// An object's pose at the animator's time. Define `uvec4 wn_load(uint address)` first, to read what
// animation/layout.h describes. Hosts' vertex shaders get this too, so it defines no macros.

const float wn_phase_steps = 4294967296.0; // in a cycle

// Whole seconds and a fraction of either sign, since a state's start.
struct wn_elapsed {
    int seconds;
    float fraction;
};

wn_elapsed wn_elapsed_since(uvec4 wn_head) {
    uvec2 wn_clock = wn_load(0u).xy;
    return wn_elapsed(int(wn_clock.x - wn_head.y),
                      uintBitsToFloat(wn_clock.y) - uintBitsToFloat(wn_head.z));
}

// The part of their first weights that the outgoing tracks still have.
float wn_fade_left(uvec4 wn_head, wn_elapsed wn_since) {
    float wn_length = uintBitsToFloat(wn_head.w);
    float wn_passed = float(wn_since.seconds) + wn_since.fraction;
    return wn_length > 0.0 ? clamp(1.0 - wn_passed / wn_length, 0.0, 1.0) : 0.0;
}

float wn_first_weight(uvec4 wn_track) {
    return float(wn_track.w & 0xFFFFu) / 65535.0;
}

// All zero if the track's clip is none, or was destroyed.
uvec4 wn_clip_of(uvec4 wn_track) {
    uvec4 wn_clip = wn_load(2u * (wn_track.x & 0xFFFFu));
    return wn_track.x != 0u && ((wn_clip.z ^ wn_track.x >> 16) & 0x7FFFu) == 0u ? wn_clip : uvec4(0u);
}

// In 2^-32 cycles.
uint wn_phase_of(uvec4 wn_track, wn_elapsed wn_since) {
    float wn_rate = float(int(wn_track.w) >> 16) + float(int(wn_track.z)) / wn_phase_steps;
    if (int(wn_track.x) < 0) {
        uint wn_within = uint(fract(wn_rate * wn_since.fraction) * 16777216.0 + 0.5) << 8;
        return wn_track.y + wn_track.z * uint(wn_since.seconds) + wn_within;
    }
    float wn_held =
        float(wn_track.y) / wn_phase_steps + wn_rate * (float(wn_since.seconds) + wn_since.fraction);
    return wn_held >= 1.0 ? ~0u : uint(max(wn_held, 0.0) * wn_phase_steps);
}

mat3x4 wn_rows_at(uint wn_at) {
    return mat3x4(uintBitsToFloat(wn_load(wn_at)), uintBitsToFloat(wn_load(wn_at + 1u)),
                  uintBitsToFloat(wn_load(wn_at + 2u)));
}

// Adds the weighted joints of a frame, blended towards the next. It stops after the last weight.
void wn_add_joints(inout mat3x4 wn_sum, uint wn_frame, uint wn_joint_count, float wn_next,
                   uvec4 wn_joints, vec4 wn_weights) {
    do {
        uint wn_at = wn_frame + 3u * min(wn_joints.x, wn_joint_count - 1u);
        wn_sum += wn_rows_at(wn_at) * (wn_weights.x * (1.0 - wn_next));
        if (wn_next > 0.0) {
            wn_sum += wn_rows_at(wn_at + 3u * wn_joint_count) * (wn_weights.x * wn_next);
        }
        wn_joints = wn_joints.yzwx;
        wn_weights = vec4(wn_weights.yzw, 0.0);
    } while (wn_weights != vec4(0.0));
}

// All zero for a model with no skin. `wn_link` is the object's.
uvec4 wn_skin_of(uvec4 wn_link) {
    uvec2 wn_table = wn_load(1u).xy;
    uint wn_model = wn_link.y & 0xFFFFFu;
    return wn_model < wn_table.y ? wn_load(wn_table.x + wn_model) : uvec4(0u);
}

// The rows of a skinning matrix. The model has a skin.
mat3x4 wn_posed(uint wn_index, uint wn_generation, uvec4 wn_skin_record, uvec4 wn_joints,
                vec4 wn_weights) {
    uvec2 wn_table = wn_load(1u).zw;
    uint wn_state = wn_table.x + 4u * wn_index;
    uvec4 wn_head = wn_index < wn_table.y ? wn_load(wn_state) : uvec4(0u);
    bool wn_plays = wn_head.x == wn_generation;
    wn_elapsed wn_since = wn_elapsed_since(wn_head);
    float wn_left = wn_plays ? wn_fade_left(wn_head, wn_since) : 0.0;

    // The outgoing tracks come first, and the playing one takes the weight that they leave.
    mat3x4 wn_sum = mat3x4(0.0);
    float wn_unspent = 1.0;
    for (uint wn_nth = wn_left > 0.0 ? 3u : 1u; wn_nth > 0u; wn_nth--) {
        uvec4 wn_track = wn_plays ? wn_load(wn_state + wn_nth) : uvec4(0u);
        float wn_weight = wn_nth > 1u ? wn_first_weight(wn_track) * wn_left : wn_unspent;
        wn_unspent -= wn_weight;
        if (wn_weight > 0.0) {
            uvec4 wn_clip = wn_clip_of(wn_track);
            uint wn_frame = wn_skin_record.x;
            float wn_next = 0.0;
            if (wn_clip.z != 0u && wn_clip.w == wn_skin_record.z) {
                float wn_last = float(wn_clip.y & 0x7FFFFFFFu);
                float wn_phase = float(wn_phase_of(wn_track, wn_since)) / wn_phase_steps;
                float wn_place = min(wn_phase * wn_last, wn_last);
                wn_frame = wn_clip.x + uint(wn_place) * 3u * wn_skin_record.y;
                wn_next = fract(wn_place);
            }
            wn_add_joints(wn_sum, wn_frame, wn_skin_record.y, wn_next, wn_joints,
                          wn_weights * wn_weight);
        }
    }
    return wn_sum;
}
