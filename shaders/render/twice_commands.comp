#version 450 core
// Copies the blended pass's commands with two instances each: one for back faces, one for the front.
#include "gpu/dispatch.glsl"

layout(local_size_x = 64) in;
layout(std140, binding = 0) uniform Params {
    uint command_count, first_word, count_word;
};
layout(std430, binding = 0) readonly buffer Commands {
    uint commands[];
};
layout(std430, binding = 1) readonly buffer Count {
    uint counts[];
};
layout(std430, binding = 2) writeonly buffer Copies {
    uint copies[];
};

void main() {
    FOR_EACH(word, 5u * min(command_count, counts[count_word])) {
        copies[word] = commands[first_word + word] * (word % 5u == 1u ? 2u : 1u);
    }
}
