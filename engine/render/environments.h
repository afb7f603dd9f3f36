/* Environment maps: a cube whose mip levels are the reflections of ever rougher surfaces, and the
 * light on a matt one as spherical harmonics. */
#ifndef WN_RENDER_ENVIRONMENTS_H
#define WN_RENDER_ENVIRONMENTS_H

#include "gpu/image.h"
#include "render/handles.h"

#include <winnow/render.h>

typedef struct wn_environment_item {
    wn_pool_entry entry;
    wn_image cube;
    wn_storage block; /* a wn_environment_block */
} wn_environment_item;

typedef struct wn_environments {
    WN_POOL(wn_environment_item) all;
    GLuint sampler; /* made with the first */
} wn_environments;

void wn_environments_destroy(wn_context *context, wn_environments *environments);
uint64_t wn_environments_bytes(const wn_environments *environments);
/* `*item` is NULL for a sky that has none. */
wn_result wn_environment_of(const wn_environments *environments, const wn_sky *sky,
                            const wn_environment_item **item);
void wn_environment_bind(wn_context *context, const wn_environments *environments,
                         const wn_environment_item *item);

#endif
