/* Materials are records in one buffer, which the vertex stage looks up by wn_material(). */
#ifndef WN_RENDER_MATERIALS_H
#define WN_RENDER_MATERIALS_H

#include "gpu/context.h"
#include "render/handles.h"
#include "render/pipelines.h"
#include "render/textures.h"

#include <winnow/render.h>

typedef struct wn_material_item {
    wn_pool_entry entry;
    wn_texture texture;
    uint64_t flags;
    uint32_t pipeline; /* for quads */
} wn_material_item;

typedef struct wn_materials {
    WN_POOL(wn_material_item) all;
    wn_storage records;
    GLuint texture; /* over the records */
    wn_material_usage usage;
} wn_materials;

/* Also makes material 0, the matt white that an all-zero handle stands for. */
wn_result wn_materials_create(wn_context *context, const wn_textures *textures,
                              wn_materials *materials);
void wn_materials_destroy(wn_context *context, wn_materials *materials);
/* After textures have changed their layers. Unlike an upload, it cannot fail. */
void wn_materials_follow_layers(wn_context *context, const wn_textures *textures,
                                const wn_materials *materials);
/* Accepts the all-zero handle. NULL, with the message set, for a stale one. */
const wn_material_item *wn_material_find(const wn_materials *materials, wn_material material);

#endif
