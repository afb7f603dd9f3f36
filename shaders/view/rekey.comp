#version 450
// Gives entries their key for the next stable sort.
// variants: HISTORY FADE
#define WORK_ACCESS readonly
#define LEVEL_TABLE
#include "view/entries.glsl"
#include "view/tables.glsl"
#include "view/scene_slots.glsl"

layout(local_size_x = 64) in;

uint distance_key(uint slot) {
    vec3 to = from_eye(SPHERE(slot).xyz);
    float range = params.forward.w != 0.0 ? dot(to, params.forward.xyz) : dot(to, to);
    uint bits = range == 0.0 ? 0u : floatBitsToUint(range); // -0 ties with 0
    return bits ^ (range < 0.0 ? 0xFFFFFFFFu : 0x80000000u);
}

void main() {
    FOR_EACH(i, work[params.count_word]) {
        Entry entry = get_entry(i);
        if (params.key == WN_BY_DISTANCE) {
            entries[i] = distance_key(entry.slot);
        } else if (params.key == WN_BY_RANGE) {
            entries[i] = work[bin_word(entry.verdict, entry.model, entry.level)];
        } else {
            entries[i] = i < params.pane_room ? level_record(entry.model, entry.level).blended_count : 0u;
        }
    }
}
