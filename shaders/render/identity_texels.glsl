// Reading the identities that identity.glsl wrote.
#include "shaders/render/identity_units.h"

#ifdef MULTISAMPLE
layout(binding = WN_UNIT_IDENTITIES) uniform sampler2DMS identities;
#define IDENTITY_SAMPLES textureSamples(identities)
#else
layout(binding = WN_UNIT_IDENTITIES) uniform sampler2D identities;
#define IDENTITY_SAMPLES 1
#endif

// x: the object's index, and above its 24 bits 1 + its outline, or 0. y: its generation.
uvec2 identity_at(ivec2 pixel, int sample_index) {
    vec4 halves = texelFetch(identities, pixel, sample_index);
    return uvec2(packUnorm2x16(halves.xy), packUnorm2x16(halves.zw));
}
