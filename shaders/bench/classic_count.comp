#version 450
// cull-twice, first pass: counts each command's instances.
// variants: TUNED DROPS_SMALL
#include "bench/classic_cull.glsl"

void main() {
    uint bin;
    if (cull(gl_GlobalInvocationID.x, bin)) {
        atomicAdd(counts[bin], 1u);
    }
}
