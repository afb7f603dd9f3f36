/* Memory that is freed all together, so that work which fails half-way has nothing to undo. Any
 * thread may use any zone. */
#ifndef WN_ASSETS_ZONE_H
#define WN_ASSETS_ZONE_H

#include "base/heap.h"
#include "base/threads.h"

typedef struct wn_shared_heap {
    wn_heap heap;
    wn_mutex lock;
} wn_shared_heap;

/* Empty when only `heap` is set. It must not move while it holds anything. */
typedef struct wn_zone {
    wn_shared_heap *heap;
    struct wn_block *blocks;
    char *text; /* where the next short string goes; only one thread may add strings */
    size_t text_room;
} wn_zone;

/* `items` is the address of a pointer. The first gives `count` zeroed items. The second gives a
 * block, or NULL, room for at least `count`, of which the new ones are not zeroed. */
wn_result wn_zone_allocate(wn_zone *zone, void *items, size_t count, size_t item_size);
wn_result wn_zone_reserve(wn_zone *zone, void *items, size_t count, size_t item_size);
/* Gives back the room past `count` items, if it can. */
void wn_zone_shrink(wn_zone *zone, void *items, size_t count, size_t item_size);
/* Accepts NULL. */
void wn_zone_free(wn_zone *zone, void *block);
void wn_zone_clear(wn_zone *zone);

/* Copies `length` bytes, and adds a terminator. */
wn_result wn_zone_copy_text(wn_zone *zone, const char *text, size_t length, const char **copy);

/* NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers */
#define WN_NEW(zone, pointer, count) wn_zone_allocate(zone, &(pointer), count, sizeof *(pointer))
#define WN_GROW(zone, pointer, count) wn_zone_reserve(zone, &(pointer), count, sizeof *(pointer))
#define WN_TRIM(zone, pointer, count) wn_zone_shrink(zone, &(pointer), count, sizeof *(pointer))
/* NOLINTEND(bugprone-sizeof-expression) */

#endif
