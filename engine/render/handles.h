/* The handles of geometries, textures and materials. */
#ifndef WN_RENDER_HANDLES_H
#define WN_RENDER_HANDLES_H

#include "base/pool.h"

/* The handle's item. NULL, with a message about `name`, unless it is live. */
static inline void *wn_item_of(const wn_pool *pool, const char *name, uint32_t index,
                               uint32_t generation) {
    if (wn_pool_is_live(pool, index, generation)) {
        return wn_pool_entry_at(pool, index);
    }
    const bool issued = wn_pool_was_issued(pool, index, generation);
    wn_error_set("%s was %s", name, issued ? "destroyed" : "never created");
    return NULL;
}

#endif
