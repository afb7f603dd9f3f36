/* All textures are layers of one array, so that any number of them share a draw call. */
#ifndef WN_RENDER_TEXTURES_H
#define WN_RENDER_TEXTURES_H

#include "gpu/image.h"
#include "render/handles.h"

/* Its layer is its index. */
typedef struct wn_texture_item {
    wn_pool_entry entry;
    uint32_t users; /* materials */
    bool clamped;
} wn_texture_item;

typedef struct wn_textures {
    WN_POOL(wn_texture_item) all;
    wn_image array;
    uint32_t side;
    GLuint sampler;
} wn_textures;

wn_result wn_textures_create(wn_context *context, uint32_t side, uint32_t anisotropy,
                             wn_textures *textures);
void wn_textures_destroy(wn_context *context, wn_textures *textures);

#endif
