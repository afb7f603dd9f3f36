#version 450 core
// Depth, and where each pixel will look in the shadow maps.
#include "render/coverage.glsl"

void main() {
    discard_holes(texture_color().a);
}
