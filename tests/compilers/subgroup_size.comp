#version 450 core
// Counts the lanes of its first subgroup, if it is compiled with subgroups.
layout(local_size_x = 128) in;

layout(std430, binding = 0) writeonly buffer Result {
    uint lanes;
};

void main() {
#ifdef WN_SUBGROUPS
    uint count = subgroupAdd(1u);
#else
    uint count = 0u;
#endif
    if (gl_LocalInvocationIndex == 0u) {
        lanes = count;
    }
}
