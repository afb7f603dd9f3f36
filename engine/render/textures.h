/* The host's textures, and the layers that hold them. */
#ifndef WN_RENDER_TEXTURES_H
#define WN_RENDER_TEXTURES_H

#include "render/alpha_ramp.h"
#include "render/handles.h"
#include "render/texture_arrays.h"

#include <winnow/render.h>

/* A picture with alpha is filtered in one way for materials that ignore alpha, and in another for
 * those that show it. It has a layer for each of them that is in use. */
typedef enum wn_texture_use { WN_USE_OPAQUE, WN_USE_CUT_OUT, WN_USES } wn_texture_use;

/* What is kept of a picture with alpha, to make its other layer from. */
typedef struct wn_kept_picture {
    wn_alpha_profile profile;
    /* One that is far above the renderer's size is kept at that size, once for each use. */
    size_t use_stride;
    uint8_t pixels[];
} wn_kept_picture;

typedef struct wn_texture_item {
    wn_pool_entry entry;
    wn_texture_desc desc;  /* its `pixels` are those of `kept`, or NULL */
    wn_kept_picture *kept; /* without it there is only the layer for WN_USE_OPAQUE */
    struct {
        bool held;
        uint32_t users; /* maps of materials */
        wn_layer layer;
    } uses[WN_USES];
} wn_texture_item;

typedef struct wn_textures {
    WN_POOL(wn_texture_item) all;
    wn_texture_arrays arrays;
    uint32_t side; /* the renderer's `texture_size` */
} wn_textures;

wn_result wn_textures_create(wn_context *context, uint32_t side, uint32_t anisotropy,
                             wn_textures *textures);
void wn_textures_destroy(wn_context *context, wn_textures *textures);
/* Leaves only the layers that are needed, unless the driver refuses a smaller array. Returns
 * whether any may have moved. */
bool wn_textures_trim(wn_context *context, wn_textures *textures);

/* Counts one more user, and makes the layer for its use if there is none. */
wn_result wn_texture_acquire(wn_context *context, wn_textures *textures, wn_texture_item *item,
                             wn_texture_use use);
void wn_texture_release(wn_texture_item *item, wn_texture_use use);
/* While it has a user. */
wn_layer wn_texture_layer(const wn_texture_item *item, wn_texture_use use);
wn_alpha_ramp wn_texture_alpha_ramp(const wn_texture_item *item, float cutoff);
bool wn_texture_is_linear(const wn_texture_desc *desc);

#endif
