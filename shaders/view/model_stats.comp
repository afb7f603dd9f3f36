#version 450
// A thread for each bin that has instances: it writes the bin's row straight into mapped memory.
// The host has made sure that the list of those bins cannot overflow.
#include "view/list_params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_model_stats_params params; };
layout(std430, binding = 0) readonly buffer Models { uint model_words[]; };
layout(std430, binding = 1) readonly buffer Levels { wn_level_record levels[]; };
layout(std430, binding = 2) readonly buffer Work { uint work[]; };
layout(std430, binding = 3) writeonly buffer Rows { uint row_count, unused[3]; wn_level_row rows[]; };

#include "gpu/dispatch.glsl"

// A level with no opaque mesh gets its instances from the blended pass, which may leave some out.
wn_level_row row_of(uint bin) {
    uint count = work[params.bins.counts_at + bin];
    uint nth_level = bin / (params.bins.windings * params.bins.subsets);
    uint model = nth_level / params.bins.level_stride;
    uint key = model * WN_MAX_LEVELS + nth_level % params.bins.level_stride;
    return wn_level_row(key, model_words[model * params.model_words + params.generation_word],
                        levels[key].opaque_count > 0u ? count : 0u, levels[key].opaque_triangles);
}

void main() {
    uint occupied = work[params.bins.occupied_at + WN_OCCUPIED_COUNT];
    if (thread_index() == 0u) {
        row_count = occupied;
    }
    FOR_EACH(i, occupied) {
        rows[i] = row_of(work[params.bins.occupied_at + WN_OCCUPIED_BINS + i]);
    }
}
