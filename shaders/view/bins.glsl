// A level's bins lie together, one for each list: winding * subsets + subset.
#include "view/fades.glsl"

uint bin_of(uint model, uint level, uint verdict, Fade fade) {
    uint bin = (model * params.bins.level_stride + level) * params.bins.windings;
    bin += min(verdict & WN_VERDICT_MIRRORED, params.bins.windings - 1u);
#ifdef FADE
    bin = bin * params.bins.subsets + min(uint(is_fading(fade)), params.bins.subsets - 1u);
#endif
    return bin;
}

// The late pass's instances follow the main pass's.
uint first_instance_of_pass() {
    return params.bins.pass == WN_LATE ? work[WN_WORK_INSTANCES + WN_MAIN] : 0u;
}

uint instances_in_pass() {
    return work[WN_WORK_INSTANCES + params.bins.pass];
}
