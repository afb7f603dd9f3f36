// What the count pass decided for each slot. Later kernels follow it, and never test again.
#include "view/work.glsl"
#include "view/scene_tags.glsl"

#ifndef VERDICT_ACCESS
#define VERDICT_ACCESS readonly
#endif

layout(std430, binding = WN_BIND_VERDICTS) VERDICT_ACCESS buffer Verdicts {
    uint verdicts[];
};

uint rank_of(uint verdict) {
    return verdict & WN_INDEX_MASK;
}

uint level_of(uint verdict) {
    return verdict >> WN_VERDICT_LEVEL_SHIFT & 15u;
}

bool is_kept(uint verdict) {
    return (verdict & WN_VERDICT_KEPT) != 0u;
}

// Kept, and of a model that has levels.
bool has_draws(uint verdict) {
    return is_kept(verdict) && level_of(verdict) < WN_MAX_LEVELS;
}

bool is_listed(uint verdict, uint pass) {
    return (verdict & WN_VERDICT_MAIN << pass) != 0u;
}

// A bin gathers the instances of one level of one model, of one winding. Its word of the work buffer
// first counts them, then holds where they start.
uint bin_word(uint verdict, uint model, uint level) {
    uint winding = min(verdict & WN_VERDICT_MIRRORED, params.windings - 1u);
    return params.bins_at + (model * params.level_stride + level) * params.windings + winding;
}
