#version 450 core
// The check must object to this: its array needs scratch memory, and few groups fit at once.
layout(local_size_x = 64) in;

layout(std430, binding = 0) buffer Words {
    uint words[];
};

shared uint tile[8000];

void main() {
    uint own[300];
    for (uint i = 0u; i < 300u; i++) {
        own[words[i]] = i;
    }
    tile[words[gl_LocalInvocationIndex]] = own[words[0]];
    barrier();
    words[gl_LocalInvocationIndex] = tile[words[1]];
}
