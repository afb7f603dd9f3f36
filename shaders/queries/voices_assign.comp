#version 450
// Gives slots to sounds that are selected already, as too many for voices_choose are.
#include "queries/params.h"

layout(local_size_x = WN_QUERY_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_voices_assign_params params; };
layout(std430, binding = 0) readonly buffer Sounds { uint sounds[]; };
layout(std430, binding = 1) readonly buffer Data { uint data[]; };
layout(std430, binding = 2) readonly buffer Scores { uint scores[]; };
layout(std430, binding = 3) readonly buffer Chosen { uint chosen[]; }; // after their number
layout(std430, binding = 4) buffer Slots { wn_voice_slot slots[]; };
layout(std430, binding = 5) writeonly buffer Voices { uvec4 voices[]; }; // in mapped memory

#define chosen_at(place) chosen[1u + (place)]
#include "queries/voice_slots.glsl"

void main() {
    assign_slots(chosen[0]);
}
