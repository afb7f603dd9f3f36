#version 450
// Tells the host how far the slots are out of order. A copy would do, but a driver may move a buffer
// that is copied to mapped memory out of video memory.
#include "scene/layout.h"

layout(local_size_x = 1) in;

layout(std430, binding = 0) writeonly buffer Report { wn_sections report; };
layout(std430, binding = 1) readonly buffer Clusters { wn_ordering ordering; };

void main() {
    report = ordering.sections;
}
