#version 450 core
// Copies a draw list's commands so that each instance draws a circle in place of its mesh.
#include "gpu/dispatch.glsl"
#include "shaders/render/blocks.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params {
    uint command_count, first_word, count_word;
    bool counted;
};
layout(std430, binding = 0) readonly buffer Commands {
    uint commands[];
};
layout(std430, binding = 1) readonly buffer Count {
    uint counts[];
};
layout(std430, binding = 2) writeonly buffer Circles {
    uint circle_count;
    uint indices[WN_CIRCLE_SEGMENTS + 1];
    uint circles[];
};

void main() {
    uint i = thread_index();
    if (i == 0u) {
        circle_count = command_count;
    }
    if (i <= uint(WN_CIRCLE_SEGMENTS)) {
        indices[i] = i;
    }
    if (i < command_count) {
        uint word = first_word + 5u * i;
        bool listed = !counted || i < counts[count_word];
        uint instances = listed ? commands[word + 1u] : 0u;
        // A strip that ends where it began: some drivers emulate loops, badly when indirect.
        circles[5u * i] = uint(WN_CIRCLE_SEGMENTS + 1);
        circles[5u * i + 1u] = instances;
        circles[5u * i + 2u] = 1u; // `indices` follows the count
        circles[5u * i + 3u] = 0u;
        circles[5u * i + 4u] = commands[word + 4u];
    }
}
