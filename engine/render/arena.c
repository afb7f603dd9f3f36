#include "render/arena.h"

enum { FIRST_BYTES = 64 << 10, DOUBLING_BYTES = 4 << 20 };

static wn_result cover_spans(wn_context *context, wn_arena *arena, uint32_t count) {
    const size_t capacity = arena->storage.size / arena->item_size, needed = arena->spans.end;
    if (needed <= capacity) {
        return WN_OK;
    }
    if (needed > arena->max_items) {
        return WN_FAIL(WN_ERROR_LIMIT, "%u more do not fit in %s, which are limited to %u", count,
                       arena->label, arena->max_items);
    }
    const size_t step = arena->storage.size < DOUBLING_BYTES ? capacity : capacity / 4;
    const size_t wanted = WN_MAX(capacity + step, FIRST_BYTES / arena->item_size);
    const size_t larger = WN_MAX(needed, WN_MIN(wanted, arena->max_items));
    return wn_storage_grow(context, &arena->storage, larger * arena->item_size, arena->label);
}

wn_result wn_arena_take(wn_context *context, wn_arena *arena, uint32_t count, wn_span *span) {
    wn_span taken;
    WN_TRY(wn_spans_take(&context->heap, &arena->spans, count, &taken));
    const wn_result result = cover_spans(context, arena, count);
    if (result == WN_OK) {
        *span = taken;
    } else {
        wn_spans_release(&arena->spans, taken);
    }
    return result;
}

void wn_arena_trim(wn_context *context, wn_arena *arena) {
    const size_t size = WN_MAX(arena->spans.end * arena->item_size, FIRST_BYTES);
    wn_storage_shrink(context, &arena->storage, size, arena->label);
}

void wn_arena_destroy(wn_context *context, wn_arena *arena) {
    wn_storage_destroy(context, &arena->storage);
    wn_spans_destroy(&context->heap, &arena->spans);
}
