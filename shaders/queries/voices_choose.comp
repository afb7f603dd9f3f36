#version 450
// Selects the highest-scoring sounds and gives them their slots, in one workgroup.
#include "queries/params.h"

layout(local_size_x = WN_SELECT_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_voices_choose_params params; };
layout(std430, binding = 0) readonly buffer Sounds { uint sounds[]; };
layout(std430, binding = 1) readonly buffer Data { uint data[]; };
layout(std430, binding = 2) readonly buffer Scores { uint scores[]; };
layout(std430, binding = 3) readonly buffer Maxima { uint maxima[]; };
layout(std430, binding = 4) buffer Slots { wn_voice_slot slots[]; };
layout(std430, binding = 5) writeonly buffer Voices { uvec4 voices[]; }; // in mapped memory

#include "sort/group_select.glsl"
#define chosen_at(place) group_items[place].y
#include "queries/voice_slots.glsl"

void main() {
    assign_slots(group_select());
}
