/* All textures are layers of one array, so that any number of them share a draw call. */
#ifndef WN_RENDER_TEXTURES_H
#define WN_RENDER_TEXTURES_H

#include "gpu/image.h"
#include "render/handles.h"

typedef struct wn_texture_item {
    wn_pool_entry entry;
    uint32_t users; /* materials */
    uint32_t layer;
    bool has_layer; /* a free item keeps its layer for the next texture, until a trim */
    bool clamped;
} wn_texture_item;

typedef struct wn_textures {
    WN_POOL(wn_texture_item) all;
    wn_image array;
    uint32_t side;
    uint32_t used_layers; /* those that items have, from 0 on */
    GLuint sampler;
} wn_textures;

wn_result wn_textures_create(wn_context *context, uint32_t side, uint32_t anisotropy,
                             wn_textures *textures);
void wn_textures_destroy(wn_context *context, wn_textures *textures);
/* Leaves a layer for each live texture and no more, unless the driver refuses the smaller array.
 * Returns whether any texture's layer has changed. */
bool wn_textures_trim(wn_context *context, wn_textures *textures);

#endif
