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

// The address of a model's skin record, or 0 if it has none. `wn_link` is the object's.
uint wn_skin_address(uvec4 wn_link) {
    uvec2 wn_table = wn_load(1u).xy;
    uint wn_model = wn_link.y & 0xFFFFFu;
    return wn_model < wn_table.y ? wn_table.x + 4u * wn_model : 0u;
}

// The record's first four words. All zero for a model with no skin.
uvec4 wn_skin_at(uint wn_address) {
    return wn_address != 0u ? wn_load(wn_address) : uvec4(0u);
}

// The rows of a joint's bind matrix, from its space to the vertices'.
mat3x4 wn_bind_of(uvec4 wn_skin_record, uint wn_joint) {
    return wn_rows_at(wn_skin_record.x + 3u * (wn_skin_record.y + wn_joint));
}

// Where each of an object's tracks is now. Those that show come first, from the playing one back,
// and their shares sum to 1.
struct wn_tracks {
    uvec3 frames;
    vec3 nexts; // how far on towards the next frame
    vec3 shares;
};

// The model has a skin.
wn_tracks wn_tracks_of(uint wn_index, uint wn_generation, uvec4 wn_skin_record) {
    uvec2 wn_table = wn_load(1u).zw;
    uint wn_state = wn_table.x + 4u * wn_index;
    uvec4 wn_head = wn_index < wn_table.y ? wn_load(wn_state) : uvec4(0u);
    bool wn_plays = wn_head.x == wn_generation;
    wn_elapsed wn_since = wn_elapsed_since(wn_head);
    float wn_left = wn_plays ? wn_fade_left(wn_head, wn_since) : 0.0;

    // The outgoing tracks come first, and the playing one takes the weight that they leave.
    wn_tracks wn_all = wn_tracks(uvec3(0u), vec3(0.0), vec3(0.0));
    float wn_unspent = 1.0;
    for (uint wn_nth = wn_left > 0.0 ? 3u : 1u; wn_nth > 0u; wn_nth--) {
        uvec4 wn_track = wn_plays ? wn_load(wn_state + wn_nth) : uvec4(0u);
        float wn_share = wn_nth > 1u ? wn_first_weight(wn_track) * wn_left : wn_unspent;
        wn_unspent -= wn_share;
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
        if (wn_share > 0.0) {
            wn_all = wn_tracks(uvec3(wn_frame, wn_all.frames.xy), vec3(wn_next, wn_all.nexts.xy),
                               vec3(wn_share, wn_all.shares.xy));
        }
    }
    return wn_all;
}

wn_tracks wn_without_first(wn_tracks wn_all) {
    return wn_tracks(wn_all.frames.yzx, wn_all.nexts.yzx, vec3(wn_all.shares.yz, 0.0));
}

// The rows of a joint's skinning matrix in the first of the tracks.
mat3x4 wn_joint_in(wn_tracks wn_all, uint wn_joint_count, uint wn_joint) {
    uint wn_at = wn_all.frames.x + 3u * wn_joint;
    mat3x4 wn_rows = wn_rows_at(wn_at);
    if (wn_all.nexts.x > 0.0) {
        for (uint wn_row = 0u; wn_row < 3u; wn_row++) {
            vec4 wn_later = uintBitsToFloat(wn_load(wn_at + 3u * wn_joint_count + wn_row));
            wn_rows[wn_row] = wn_rows[wn_row] * (1.0 - wn_all.nexts.x) + wn_later * wn_all.nexts.x;
        }
    }
    return wn_rows;
}
