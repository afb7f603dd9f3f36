/* What a hook gets of its material, for C and GLSL alike. */
#ifndef WN_RENDER_HOOK_RECORDS_H
#define WN_RENDER_HOOK_RECORDS_H

#include "shaders/gpu/shared_types.h"

#define WN_HOOK_PARAMETERS 4
#define WN_HOOK_TEXTURES 4

/* Five texels of a buffer texture. */
WN_STRUCT(wn_hook_record) {
    wn_vec4 parameters[WN_HOOK_PARAMETERS];
    wn_uvec4 sources; /* each as a map's */
};
WN_SIZE_IS(wn_hook_record, 80)

#endif
