// Which object each index stands for. Define SCENE_ACCESS first.
#include "scene/layout.h"

#ifndef IDENTITIES_BINDING
#define IDENTITIES_BINDING WN_BIND_IDENTITIES
#endif

layout(std430, binding = IDENTITIES_BINDING) SCENE_ACCESS buffer Identities {
    wn_identity identities[];
};
