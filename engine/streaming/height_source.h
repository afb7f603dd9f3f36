/* The terrain's height function as GLSL, whether it came as GLSL or as a heightmap. */
#ifndef WN_STREAMING_HEIGHT_SOURCE_H
#define WN_STREAMING_HEIGHT_SOURCE_H

#include "gpu/image.h"

#include <winnow/terrain.h>

typedef struct wn_height_source {
    char macros[256];
    const char *functions; /* the end of `glsl`, which follows the macros */
    char *glsl;
    size_t glsl_size;
    wn_image heightmap;
    GLuint sampler, unit;
} wn_height_source;

wn_result wn_height_source_create(wn_context *context, const wn_terrain_desc *desc,
                                  wn_height_source *source);
void wn_height_source_destroy(wn_context *context, wn_height_source *source);

#endif
