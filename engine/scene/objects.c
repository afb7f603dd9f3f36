#include "scene/objects.h"

#include <stdio.h>

wn_result wn_object_check(const wn_objects *objects, wn_object handle, const char *name) {
    if (wn_object_is_added(objects, handle)) {
        return WN_OK;
    }
    if (wn_pool_was_issued(&objects->pool, handle.index, handle.generation)) {
        return WN_FAIL(WN_ERROR_STALE_HANDLE, "%s was removed", name);
    }
    const bool reserved = handle.index < objects->pool.count &&
                          objects->items[handle.index].handle.state == WN_OBJECT_RESERVED;
    WN_CHECK(!reserved || handle.generation == 0,
             "%s is reserved: only wn_objects_update_gpu changes it", name);
    return WN_FAIL(WN_ERROR_STALE_HANDLE, "%s was never issued", name);
}

wn_result wn_objects_check(const wn_objects *objects, size_t count, const wn_object *handles) {
    WN_CHECK(count == 0 || handles != NULL, "objects is NULL");
    for (size_t i = 0; i < count; i++) {
        if (!wn_object_is_added(objects, handles[i])) {
            char name[32];
            (void)snprintf(name, sizeof name, "objects[%zu]", i);
            return wn_object_check(objects, handles[i], name);
        }
    }
    return WN_OK;
}

wn_result wn_objects_check_no_repeats(wn_objects *objects, size_t count, const wn_object *handles) {
    wn_object_entry *entries = objects->items;
    size_t marked = 0;
    while (marked < count && !(entries[handles[marked].index].handle.state & WN_OBJECT_MARKED)) {
        entries[handles[marked++].index].handle.state |= WN_OBJECT_MARKED;
    }
    for (size_t i = 0; i < marked; i++) {
        entries[handles[i].index].handle.state &= ~WN_OBJECT_MARKED;
    }
    if (marked < count) {
        return WN_FAIL(WN_ERROR_STALE_HANDLE, "objects[%zu] is removed twice", marked);
    }
    return WN_OK;
}
