/* Objects as the host knows them, and the checks of their handles. */
#ifndef WN_SCENE_OBJECTS_H
#define WN_SCENE_OBJECTS_H

#include "base/pool.h"
#include "shaders/scene/layout.h"

#include <winnow/scene.h>

/* An entry's state is an added object's model, or these. */
#define WN_OBJECT_RESERVED 0x40000000u
#define WN_OBJECT_MARKED 0x20000000u /* only while a list is checked for repeats */
#define WN_OBJECT_MIRRORED                                                                         \
    0x10000000u /* the CPU has given it a mirrored transform, at some time                         \
                 */

typedef struct wn_object_entry {
    wn_pool_entry handle;
    uint16_t move_at, edit_at; /* where its queued changes are, if it has any */
} wn_object_entry;

typedef WN_POOL(wn_object_entry) wn_objects;

static inline bool wn_object_is_added(const wn_objects *objects, wn_object object) {
    return object.index < objects->pool.count &&
           objects->items[object.index].handle.generation == object.generation &&
           objects->items[object.index].handle.state < WN_OBJECT_RESERVED;
}

static inline uint32_t wn_object_model(const wn_object_entry *entry) {
    return entry->handle.state & WN_LINK_MODEL;
}

static inline bool wn_object_was_mirrored(const wn_object_entry *entry) {
    return (entry->handle.state & WN_OBJECT_MIRRORED) != 0;
}

/* Each refuses a handle that is not an added object's. `name` is what a message calls it. */
wn_result wn_object_check(const wn_objects *objects, wn_object handle, const char *name);
wn_result wn_objects_check(const wn_objects *objects, size_t count, const wn_object *handles);
/* Refuses a list of checked handles that would remove an object twice. */
wn_result wn_objects_check_no_repeats(wn_objects *objects, size_t count, const wn_object *handles);

#endif
