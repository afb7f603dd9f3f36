#version 450
// A fixed run of arithmetic in one workgroup. Each step needs the last, so its time follows the
// GPU's clock, and it leaves the caches as they were.
layout(local_size_x = 64) in;

layout(std430, binding = 0) writeonly buffer Results { uint results[]; };

const uint STEPS = 16384u;

void main() {
    uint value = gl_LocalInvocationIndex;
    for (uint i = 0u; i < STEPS; i++) {
        value = (value ^ (value >> 15u)) * 747796405u + i;
    }
    results[gl_LocalInvocationIndex] = value;
}
