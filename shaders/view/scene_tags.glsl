#include "scene/layout.h"

layout(std430, binding = WN_BIND_TAGS) SCENE_ACCESS buffer Tags {
    uvec2 tags[];
};

#include "scene/tags.glsl"
