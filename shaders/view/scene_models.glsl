#include "scene/layout.h"

layout(std430, binding = WN_BIND_MODELS) readonly buffer Models {
    wn_model_record models[];
};
