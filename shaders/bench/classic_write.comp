#version 450
// cull-twice, second pass: culls again, and writes each survivor into its command's range.
// variants: TUNED DROPS_SMALL
#include "bench/classic_cull.glsl"

layout(std430, binding = PLAIN_BINDING_INSTANCES) writeonly buffer Instances { uint instances[]; };

void main() {
    uint bin;
    if (cull(gl_GlobalInvocationID.x, bin)) {
        // The two passes may round a borderline object differently.
        instances[min(atomicAdd(cursors[bin], 1u), object_count - 1u)] = gl_GlobalInvocationID.x;
    }
}
