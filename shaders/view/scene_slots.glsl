#include "scene/layout.h"

layout(std430, binding = WN_BIND_CLUSTERS) SCENE_ACCESS buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};

#include "scene/slots.glsl"
