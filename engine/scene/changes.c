#include "scene/changes.h"

#include "gpu/context.h"

#include "embedded/scene/birth.comp.h"
#include "embedded/scene/edit.comp.h"
#include "embedded/scene/move.comp.h"
#include "embedded/scene/remove.comp.h"

static const wn_kernel remove_kernel = WN_KERNEL(scene_remove_comp);
static const wn_kernel edit_kernel = WN_KERNEL(scene_edit_comp);
static const wn_kernel birth_kernel = WN_KERNEL(scene_birth_comp);
static const wn_kernel move_kernel = WN_KERNEL(scene_move_comp);

/* Few enough to stay in the processor's cache until they are copied to the ring. */
enum { MOST_QUEUED = 16384 };
_Static_assert((int)MOST_QUEUED <= WN_MOST_BIRTHS_ORDERED,
               "all that are queued are ordered at once");

wn_result wn_changes_create(wn_context *context, wn_changes *changes) {
    changes->most = WN_MIN(wn_ring_reach(context) / sizeof(wn_birth), MOST_QUEUED);
    const wn_kernel *const kernels[] = {&remove_kernel, &edit_kernel, &birth_kernel, &move_kernel};
    return wn_store_compile(context, kernels, WN_COUNT_OF(kernels));
}

void wn_changes_destroy(wn_heap *heap, wn_changes *changes) {
    WN_ARRAY_FREE(heap, changes->removals);
    WN_ARRAY_FREE(heap, changes->edits);
    WN_ARRAY_FREE(heap, changes->births);
    WN_ARRAY_FREE(heap, changes->moves);
    WN_ARRAY_FREE(heap, changes->birth_order);
}

/* ---- Queuing ------------------------------------------------------------------------------- */

static size_t queued_after(size_t queued, size_t more, size_t most) {
    return more > most - queued ? most : queued + more;
}

wn_result wn_changes_make_room(wn_heap *heap, wn_changes *changes, wn_change_counts more) {
    const size_t most = changes->most;
    const size_t births = queued_after(changes->births.count, more.births, most);
    const size_t moves = queued_after(changes->moves.count, more.moves, most);
    WN_TRY(WN_ARRAY_RESERVE(heap, changes->removals,
                            queued_after(changes->removals.count, more.removals, most)));
    WN_TRY(WN_ARRAY_RESERVE(heap, changes->edits,
                            queued_after(changes->edits.count, more.edits, most)));
    WN_TRY(WN_ARRAY_RESERVE(heap, changes->births, births));
    WN_TRY(WN_ARRAY_RESERVE(heap, changes->birth_order, births));
    return WN_ARRAY_RESERVE(heap, changes->moves, wn_divide_up(moves, 4));
}

static bool targets(uint32_t target, uint32_t index) {
    return (target & WN_INDEX_MASK) == index;
}

/* An object has a queued birth or a queued move, never both. */
static wn_birth *queued_birth(const wn_changes *changes, const wn_objects *objects,
                              uint32_t index) {
    const size_t at = objects->items[index].move_at;
    const bool queued =
        at < changes->births.count && targets(changes->births.items[at].edit.target, index);
    return queued ? &changes->births.items[at] : NULL;
}

static uint32_t *queued_move_target(const wn_changes *changes, const wn_objects *objects,
                                    uint32_t index) {
    const size_t at = objects->items[index].move_at;
    const bool queued =
        at < changes->moves.count && targets(changes->moves.items[at / 4].targets[at % 4], index);
    return queued ? &changes->moves.items[at / 4].targets[at % 4] : NULL;
}

static wn_edit *queued_edit(const wn_changes *changes, const wn_objects *objects, uint32_t index) {
    const size_t at = objects->items[index].edit_at;
    const bool queued =
        at < changes->edits.count && targets(changes->edits.items[at].target, index);
    return queued ? &changes->edits.items[at] : NULL;
}

void wn_queue_birth(wn_changes *changes, wn_objects *objects, uint32_t target, uint32_t bits,
                    uint32_t generation, const float *transform) {
    objects->items[target & WN_INDEX_MASK].move_at = (uint16_t)changes->births.count;
    wn_birth *birth = &changes->births.items[changes->births.count++];
    wn_put_rows(birth->rows, transform);
    birth->edit = (wn_edit){.target = target, .generation = generation, .bits = bits, .layers = 1};
}

void wn_queue_removal(wn_changes *changes, const wn_objects *objects, uint32_t index) {
    wn_birth *birth = queued_birth(changes, objects, index);
    if (birth) {
        birth->edit.target = WN_TARGET_CANCELLED;
        return;
    }
    uint32_t *move = queued_move_target(changes, objects, index);
    wn_edit *edit = queued_edit(changes, objects, index);
    if (move) {
        *move = WN_TARGET_CANCELLED;
    }
    if (edit) {
        edit->target = WN_TARGET_CANCELLED;
    }
    changes->removals.items[changes->removals.count++] = index;
}

void wn_queue_move(wn_changes *changes, wn_objects *objects, uint32_t target,
                   const float *transform) {
    const uint32_t index = target & WN_INDEX_MASK;
    wn_birth *birth = queued_birth(changes, objects, index);
    if (birth) {
        birth->edit.target = target;
        wn_put_rows(birth->rows, transform);
        return;
    }
    if (!queued_move_target(changes, objects, index)) {
        objects->items[index].move_at = (uint16_t)changes->moves.count++;
    }
    wn_put_move(changes->moves.items, objects->items[index].move_at, target, transform);
}

wn_edit *wn_queue_edit(wn_changes *changes, wn_objects *objects, uint32_t index) {
    wn_birth *birth = queued_birth(changes, objects, index);
    wn_edit *edit = birth ? &birth->edit : queued_edit(changes, objects, index);
    if (!edit) {
        objects->items[index].edit_at = (uint16_t)changes->edits.count;
        edit = &changes->edits.items[changes->edits.count++];
        *edit = (wn_edit){.target = index};
    }
    return edit;
}

/* ---- Sending ------------------------------------------------------------------------------- */

static wn_result run(wn_context *context, const wn_models *models, const wn_object_store *store,
                     const wn_kernel *kernel, wn_range sent, wn_change_params params) {
    params.store = wn_store_describe(context, store);
    params.run = kernel == &edit_kernel ? 1 : context->limits.run;
    /* The first run of births may be short. */
    const size_t threads = wn_divide_up(params.count, params.run) + 1;
    return wn_store_run(
        context, store,
        (wn_launch){.kernel = kernel,
                    .buffers = {{"Changes", sent}, {"Models", wn_whole(models->buffer)}},
                    WN_PARAMS(params),
                    .groups = wn_divide_up(threads, 64)});
}

static wn_result send_removals(wn_context *context, wn_changes *changes, const wn_models *models,
                               wn_object_store *store) {
    const size_t count = changes->removals.count;
    wn_range sent;
    WN_TRY(wn_ring_push(context, changes->removals.items, count * sizeof(uint32_t), &sent));
    changes->removals.count = 0;
    store->changes += count;
    return run(context, models, store, &remove_kernel, sent,
               (wn_change_params){.count = (uint32_t)count});
}

static wn_result send_edits(wn_context *context, wn_changes *changes, const wn_models *models,
                            wn_object_store *store, uint32_t serial) {
    const size_t count = changes->edits.count;
    wn_range sent;
    WN_TRY(wn_ring_push(context, changes->edits.items, count * sizeof(wn_edit), &sent));
    changes->edits.count = 0;
    for (size_t i = 0; i < count; i++) {
        store->changes += (changes->edits.items[i].target & (WN_EDIT_MODEL | WN_EDIT_LAYERS)) != 0;
    }
    return run(context, models, store, &edit_kernel, sent,
               (wn_change_params){.count = (uint32_t)count, .serial = serial});
}

/* Lists the births that were not cancelled, and empties their queue. */
static size_t list_births(wn_changes *changes) {
    size_t count = 0;
    for (uint32_t i = 0; i < changes->births.count; i++) {
        changes->birth_order.items[count].birth = (uint16_t)i;
        count += changes->births.items[i].edit.target != WN_TARGET_CANCELLED;
    }
    changes->births.count = 0;
    return count;
}

static wn_result send_births(wn_context *context, wn_changes *changes, const wn_models *models,
                             wn_object_store *store, uint32_t serial) {
    const size_t count = list_births(changes);
    if (count == 0) {
        return WN_OK;
    }
    store->changes += count;
    store->newcomers += count;
    if (!wn_store_is_loading(store)) {
        wn_order_births(changes->births.items, models->records.items, changes->birth_order.items,
                        count);
    }

    wn_range sent;
    void *mapped;
    WN_TRY(wn_ring_claim(context, count * sizeof(wn_birth), &sent, &mapped));
    for (size_t i = 0; i < count; i++) {
        ((wn_birth *)mapped)[i] = changes->births.items[changes->birth_order.items[i].birth];
    }
    WN_TRY(run(context, models, store, &birth_kernel, sent,
               (wn_change_params){.count = (uint32_t)count, .serial = serial}));
    store->birth_tickets += (uint32_t)count;
    return WN_OK;
}

wn_result wn_run_moves(wn_context *context, const wn_models *models, wn_object_store *store,
                       wn_range moves, size_t count) {
    store->changes += count;
    return run(context, models, store, &move_kernel, moves,
               (wn_change_params){.count = (uint32_t)count});
}

static wn_result send_moves(wn_context *context, wn_changes *changes, const wn_models *models,
                            wn_object_store *store) {
    const size_t count = changes->moves.count;
    wn_range sent;
    WN_TRY(wn_ring_push(context, changes->moves.items,
                        wn_divide_up(count, 4) * sizeof(wn_four_moves), &sent));
    changes->moves.count = 0;
    return wn_run_moves(context, models, store, sent, count);
}

wn_result wn_changes_send(wn_context *context, wn_changes *changes, const wn_models *models,
                          wn_object_store *store, uint32_t index_count, uint32_t serial) {
    store->opened = index_count;
    WN_TRY(changes->removals.count ? send_removals(context, changes, models, store) : WN_OK);
    WN_TRY(changes->edits.count ? send_edits(context, changes, models, store, serial) : WN_OK);
    WN_TRY(send_births(context, changes, models, store, serial));
    return changes->moves.count ? send_moves(context, changes, models, store) : WN_OK;
}
