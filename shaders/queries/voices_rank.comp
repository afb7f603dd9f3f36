#version 450
// Scores every sound by its energy at the listener, raised if it is playing, and finds the highest
// score of each run. A workgroup takes WN_SELECT_TILE sounds.
#include "gpu/dispatch.glsl"
#include "queries/params.h"

layout(local_size_x = WN_SELECT_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_voices_rank_params params; };
layout(std430, binding = 0) readonly buffer Counter { uint counter[]; };
layout(std430, binding = 1) readonly buffer Sounds { uint sounds[]; };
layout(std430, binding = 2) readonly buffer Data { uint data[]; };
layout(std430, binding = 3) readonly buffer Slots { wn_voice_slot slots[]; };
layout(std430, binding = 4) writeonly buffer Scores { float scores[]; };
layout(std430, binding = 5) writeonly buffer Maxima { uint maxima[]; };

#include "queries/sounds.glsl"
#include "sort/count.glsl"
#include "sort/run_maxima.glsl"

shared float tile[WN_SELECT_TILE];

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint first = group_index() * WN_SELECT_TILE;
    uint present = min(max(lowered_count(), first) - first, WN_SELECT_TILE);
    for (uint i = thread; i < WN_SELECT_TILE; i += gl_WorkGroupSize.x) {
        tile[i] = i < present ? energy_of(sound_at(first + i)) : 0.0;
    }
    barrier();
    uint favoured = params.favour > 1.0 ? params.slot_count : 0u;
    for (uint i = thread; i < favoured; i += gl_WorkGroupSize.x) {
        wn_voice_slot slot = slots[i];
        if (still_plays(slot, first, present)) {
            tile[slot.sound - 1u - first] *= params.favour;
        }
    }
    barrier();

    for (uint i = thread; i < WN_SELECT_TILE && first + i < params.most; i += gl_WorkGroupSize.x) {
        scores[first + i] = tile[i];
    }
    uint best = 0u;
    for (uint i = 0u; i < 1u << WN_SELECT_MIN_RUN_BITS; i++) {
        best = max(best, floatBitsToUint(tile[thread << WN_SELECT_MIN_RUN_BITS | i]));
    }
    write_run_maxima(best);
}
