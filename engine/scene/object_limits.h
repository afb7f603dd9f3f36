/* How many objects the driver's bindings have room for. */
#ifndef WN_SCENE_OBJECT_LIMITS_H
#define WN_SCENE_OBJECT_LIMITS_H

#include "gpu/context.h"
#include "shaders/scene/layout.h"

enum { WN_MAX_OBJECTS = 16000000 };
_Static_assert(WN_MAX_OBJECTS <= WN_INDEX_MASK, "an index shares its word with flags");

/* On one page of records. */
static inline uint32_t wn_page_objects(const wn_context *context) {
    return (uint32_t)(context->limits.binding_size / WN_TILE_SIZE * WN_TILE_OBJECTS);
}

/* In one scene. */
static inline size_t wn_max_objects(const wn_context *context) {
    return WN_MIN((size_t)WN_PAGES * wn_page_objects(context), WN_MAX_OBJECTS);
}

#endif
