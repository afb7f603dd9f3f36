/* One buffer that holds many spans of equal items. It grows, and a span never moves within it. */
#ifndef WN_RENDER_ARENA_H
#define WN_RENDER_ARENA_H

#include "gpu/context.h"
#include "render/spans.h"

typedef struct wn_arena {
    const char *label;
    size_t item_size;
    uint32_t max_items;
    wn_storage storage;
    wn_spans spans;
} wn_arena;

/* `count` is above 0. The buffer's name may change. Give the span back to `spans`. */
wn_result wn_arena_take(wn_context *context, wn_arena *arena, uint32_t count, wn_span *span);
/* Gives back what lies past the last span. The buffer's name may change. */
void wn_arena_trim(wn_context *context, wn_arena *arena);
void wn_arena_destroy(wn_context *context, wn_arena *arena);

static inline wn_range wn_arena_range(const wn_arena *arena, wn_span span) {
    return wn_part(arena->storage, span.first * arena->item_size, span.count * arena->item_size);
}

#endif
