#include "scene/changes.h"

#include "gpu/context.h"
#include "scene/sweep.h"

#include "embedded/scene/edit.comp.h"
#include "embedded/scene/move.comp.h"
#include "embedded/scene/open.comp.h"

static const wn_kernel open_kernel = WN_KERNEL(scene_open_comp);
static const wn_kernel edit_kernel = WN_KERNEL(scene_edit_comp);
static const wn_kernel move_kernel = WN_KERNEL(scene_move_comp);

/* Few enough to stay in the processor's cache until they are copied to the ring. */
enum { MOST_QUEUED = 16384 };

wn_result wn_changes_create(wn_context *context, wn_changes *changes) {
    const size_t in_one_push = wn_ring_reach(context) / sizeof(wn_four_moves) * 4;
    changes->most = WN_MIN(in_one_push, MOST_QUEUED);
    WN_TRY(wn_sweep_compile(context));
    const wn_kernel *const kernels[] = {&open_kernel, &edit_kernel, &move_kernel};
    return wn_store_compile(context, kernels, WN_COUNT_OF(kernels));
}

void wn_changes_destroy(wn_heap *heap, wn_changes *changes) {
    WN_ARRAY_FREE(heap, changes->moves);
    WN_ARRAY_FREE(heap, changes->edits);
}

static size_t queued_after(size_t queued, size_t more, size_t most) {
    return more > most - queued ? most : queued + more;
}

wn_result wn_changes_make_room(wn_heap *heap, wn_changes *changes, size_t moves, size_t edits) {
    const size_t move_room = queued_after(changes->moves.count, moves, changes->most);
    const size_t edit_room = queued_after(changes->edits.count, edits, changes->most);
    WN_TRY(WN_ARRAY_RESERVE(heap, changes->moves, wn_divide_up(move_room, 4)));
    return WN_ARRAY_RESERVE(heap, changes->edits, edit_room);
}

void wn_queue_move(wn_changes *changes, wn_objects *objects, uint32_t target,
                   const float *transform) {
    const uint32_t index = target & WN_INDEX_MASK;
    uint16_t *at = &objects->items[index].move_at;
    if (*at >= changes->moves.count ||
        (changes->moves.items[*at / 4].targets[*at % 4] & WN_INDEX_MASK) != index) {
        *at = (uint16_t)changes->moves.count++;
    }
    wn_put_move(changes->moves.items, *at, target, transform);
}

wn_edit *wn_queue_edit(wn_changes *changes, wn_objects *objects, uint32_t index) {
    uint16_t *at = &objects->items[index].edit_at;
    if (*at >= changes->edits.count ||
        (changes->edits.items[*at].target & WN_INDEX_MASK) != index) {
        *at = (uint16_t)changes->edits.count++;
        changes->edits.items[*at] = (wn_edit){.target = index};
    }
    return &changes->edits.items[*at];
}

static wn_result open_indices(wn_context *context, wn_object_store *store, uint32_t index_count,
                              uint32_t serial) {
    wn_change_params params = {wn_store_describe(context, store), index_count - store->opened,
                               serial};
    params.store.opened = index_count;
    WN_TRY(wn_store_run(context, store,
                        (wn_launch){.kernel = &open_kernel,
                                    WN_PARAMS(params),
                                    .groups = wn_divide_up(params.count, 64)}));
    store->opened = index_count;
    return WN_OK;
}

static wn_result run_edits(wn_context *context, const wn_models *models,
                           const wn_object_store *store, wn_range edits, size_t count,
                           uint32_t serial) {
    const wn_change_params params = {wn_store_describe(context, store), (uint32_t)count, serial};
    return wn_store_run(
        context, store,
        (wn_launch){.kernel = &edit_kernel,
                    .buffers = {{"Edits", edits}, {"Models", wn_whole(models->buffer)}},
                    WN_PARAMS(params),
                    .groups = wn_divide_up(count, 64)});
}

wn_result wn_run_moves(wn_context *context, const wn_models *models, const wn_object_store *store,
                       wn_range moves, size_t count) {
    const wn_change_params params = {wn_store_describe(context, store), .count = (uint32_t)count};
    return wn_store_run(
        context, store,
        (wn_launch){.kernel = &move_kernel,
                    .buffers = {{"Moves", moves}, {"Models", wn_whole(models->buffer)}},
                    WN_PARAMS(params),
                    .groups = wn_divide_up(count, 64)});
}

wn_result wn_changes_send(wn_context *context, wn_changes *changes, wn_models *models,
                          wn_object_store *store, uint32_t index_count, uint32_t serial) {
    const bool models_changed = wn_models_are_unsent(models);
    if (!models_changed && changes->edits.count == 0 && changes->moves.count == 0) {
        return WN_OK;
    }
    wn_scope_begin(context, "upload");
    if (models_changed) {
        WN_TRY(wn_models_send(context, models, store));
    }
    WN_TRY(open_indices(context, store, index_count, serial));

    wn_range sent;
    if (changes->edits.count > 0) {
        const size_t size = changes->edits.count * sizeof(wn_edit);
        WN_TRY(wn_ring_push(context, changes->edits.items, size, &sent));
        WN_TRY(run_edits(context, models, store, sent, changes->edits.count, serial));
        changes->edits.count = 0;
    }
    if (changes->moves.count > 0) {
        const size_t size = wn_divide_up(changes->moves.count, 4) * sizeof(wn_four_moves);
        WN_TRY(wn_ring_push(context, changes->moves.items, size, &sent));
        WN_TRY(wn_run_moves(context, models, store, sent, changes->moves.count));
        changes->moves.count = 0;
    }
    wn_scope_end(context);
    return WN_OK;
}
