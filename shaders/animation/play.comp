#version 450
// Applies plays, from the CPU or from a host's kernel, to the objects' states.
#include "animation/layout.h"
#include "gpu/dispatch.glsl"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_play_params params; };
layout(std430, binding = 0) buffer Animation { uvec4 wn_animation[]; };
layout(std430, binding = 1) readonly buffer Plays { uint plays[]; };
layout(std430, binding = 2) readonly buffer Indices { uint indices[]; };
layout(std430, binding = 3) readonly buffer Count { uint gpu_count[]; };
#define WN_RECORDS_BINDING 4

uvec4 wn_load(uint at) {
    return wn_animation[at];
}

#include "animation/objects.glsl"
#include "animation/poses.glsl"

#define GIVEN(array) (params.array.y != 0u)
#define WORD(array, item, word) array[params.array.x + (item) * params.array.y + (word)]

const uint PLAY_KEEP = 1u, PLAY_ONCE = 2u, PLAY_PAUSED = 4u;

// As wn_play.
struct Play {
    uint clip, clip_generation;
    float phase, speed, fade;
    uint flags;
};

bool is_finite(uint bits) {
    return (bits & 0x7F800000u) != 0x7F800000u;
}

bool read_play(uint i, out Play play) {
    uvec3 bits = uvec3(WORD(plays, i, 2u), WORD(plays, i, 3u), WORD(plays, i, 4u));
    vec3 numbers = uintBitsToFloat(bits);
    play = Play(WORD(plays, i, 0u), WORD(plays, i, 1u), numbers.x, numbers.y, numbers.z,
                WORD(plays, i, 5u));
    bool known = play.clip_generation == 0u
                     ? play.clip == 0u
                     : play.clip < params.clip_count &&
                           wn_animation[2u + 2u * play.clip].z == play.clip_generation;
    return known && is_finite(bits.x) && is_finite(bits.y) && is_finite(bits.z) &&
           play.fade >= 0.0 && (play.flags & ~(PLAY_KEEP | PLAY_ONCE | PLAY_PAUSED)) == 0u;
}

// What lies beyond the nearest integer, in steps of 2^-32.
uint fixed_fraction(float cycles) {
    precise float beyond = cycles - roundEven(cycles);
    return beyond < 0.5 ? uint(int(roundEven(beyond * wn_phase_steps))) : 0x80000000u;
}

// A track's last two words, with no weight. A float's rounding would put a loop out by a frame a
// day, so the fraction is summed from products that are exact.
uvec2 rate_of(float wanted_speed, vec4 clip_rate) {
    float speed = clamp(wanted_speed, -clip_rate.w, clip_rate.w);
    float high = uintBitsToFloat(floatBitsToUint(speed) & 0xFFFFF000u);
    precise float low = speed - high;
    uint fraction = fixed_fraction(high * clip_rate.x) + fixed_fraction(high * clip_rate.y) +
                    fixed_fraction(low * clip_rate.x) + fixed_fraction(low * clip_rate.y) +
                    fixed_fraction(speed * clip_rate.z);
    float whole = speed * (clip_rate.x + clip_rate.y) - float(int(fraction)) / wn_phase_steps;
    return uvec2(fraction, uint(int(roundEven(whole))) << 16);
}

uvec4 track_of(Play play) {
    if (play.clip_generation == 0u) {
        return uvec4(0u);
    }
    uint record = 2u + 2u * play.clip;
    uint loops = (play.flags & PLAY_ONCE) == 0u ? wn_animation[record].y & WN_LOOPS : 0u;
    uint held = play.phase >= 1.0 ? ~0u : uint(max(play.phase, 0.0) * wn_phase_steps);
    float speed = (play.flags & PLAY_PAUSED) != 0u ? 0.0 : play.speed == 0.0 ? 1.0 : play.speed;
    return uvec4(loops | (play.clip_generation & 0x7FFFu) << 16 | play.clip + 1u,
                 loops != 0u ? fixed_fraction(play.phase) : held,
                 rate_of(speed, uintBitsToFloat(wn_animation[record + 1u])));
}

// The same track, for a state that starts now.
uvec4 advanced(uvec4 track, wn_elapsed since) {
    track.y = wn_phase_of(track, since);
    return track;
}

uvec4 weighted(uvec4 track, uint weight) {
    track.w = track.w & 0xFFFF0000u | weight;
    return track;
}

uint weight_bits(float weight) {
    return uint(clamp(weight, 0.0, 1.0) * 65535.0 + 0.5);
}

void store(uint state, uint generation, float fade, uvec4 playing, uvec4 first, uvec4 second) {
    wn_animation[state] = uvec4(generation, wn_animation[0].xy, floatBitsToUint(fade));
    wn_animation[state + 1u] = playing;
    wn_animation[state + 2u] = first;
    wn_animation[state + 3u] = second;
}

void apply(uint state, uint generation, Play play) {
    uvec4 head = wn_animation[state], playing = wn_animation[state + 1u], wanted = track_of(play);
    bool known = head.x == generation;
    bool same_clip = ((playing.x ^ wanted.x) & ~WN_LOOPS) == 0u;
    bool keeps = known && same_clip && (play.flags & PLAY_KEEP) != 0u;
    if (keeps && playing.xzw == wanted.xzw) {
        return;
    }
    if (!keeps && (!known || play.fade == 0.0)) {
        store(state, generation, 0.0, wanted, uvec4(0u), uvec4(0u));
        return;
    }

    wn_elapsed since = wn_elapsed_since(head);
    float left = wn_fade_left(head, since);
    playing = advanced(playing, since);
    uvec4 first = advanced(wn_animation[state + 2u], since);
    uvec4 second = advanced(wn_animation[state + 3u], since);
    vec2 outgoing = vec2(wn_first_weight(first), wn_first_weight(second)) * left;
    if (keeps) {
        uint first_weight = weight_bits(outgoing.x);
        store(state, generation, uintBitsToFloat(head.w) * left, uvec4(wanted.x, playing.y, wanted.zw),
              weighted(first, first_weight),
              weighted(second, min(weight_bits(outgoing.y), 65535u - first_weight)));
        return;
    }

    // The playing track takes the place of the fainter outgoing one, unless it is fainter still.
    float incoming = 1.0 - outgoing.x - outgoing.y;
    if (outgoing.y > outgoing.x) {
        uvec4 stronger = second;
        second = first;
        first = stronger;
        outgoing = outgoing.yx;
    }
    if (incoming >= outgoing.y) {
        second = playing;
        outgoing.y = incoming;
    }
    uint first_weight = weight_bits(outgoing.x / (outgoing.x + outgoing.y));
    store(state, generation, play.fade, wanted, weighted(first, first_weight),
          weighted(second, 65535u - first_weight));
}

void main() {
    uint i = thread_index();
    if (i >= params.count || (GIVEN(gpu_count) && params.begin + i >= WORD(gpu_count, 0u, 0u))) {
        return;
    }
    uint object = GIVEN(indices) ? WORD(indices, i, 0u) : params.first_index + params.begin + i;
    uint generation = live_link_of(object).z;
    uvec2 states = wn_animation[1].zw;
    Play play;
    if (generation != 0u && object < states.y && read_play(i, play)) {
        apply(states.x + 4u * object, generation, play);
    }
}
