#include "scene/changes.h"

#include "scene/scene.h"

#include "embedded/scene/edit.comp.h"
#include "embedded/scene/move.comp.h"
#include "embedded/scene/open.comp.h"
#include "embedded/scene/sweep.comp.h"

static const wn_legacy_kernel open_kernel = {"scene/open", scene_open_comp, WN_STORE_SWITCHES};
static const wn_legacy_kernel sweep_kernel = {"scene/sweep", scene_sweep_comp, WN_STORE_SWITCHES};
static const wn_legacy_kernel edit_kernel = {"scene/edit", scene_edit_comp, WN_STORE_SWITCHES};
static const wn_legacy_kernel move_kernel = {"scene/move", scene_move_comp, WN_STORE_SWITCHES};

/* Few enough to stay in the processor's cache until they are copied to the ring. */
enum { MOST_WAITING = 16384 };

static wn_result run_over(wn_scene *scene, const wn_legacy_kernel *kernel, wn_range input, size_t count) {
    return wn_store_run(scene, kernel, wn_divide_up(count, 64), input,
                        (wn_scene_params){.count = (uint32_t)count});
}

wn_result wn_run_edits(wn_scene *scene, wn_range edits, size_t count) {
    return run_over(scene, &edit_kernel, edits, count);
}

wn_result wn_run_moves(wn_scene *scene, wn_range moves, size_t count) {
    return run_over(scene, &move_kernel, moves, count);
}

wn_result wn_changes_compile(wn_scene *scene, bool moves, bool edits) {
    if (scene->models.sweep_due) {
        WN_TRY(wn_store_compile(scene, &sweep_kernel));
    }
    if (edits || scene->changes.edits.count > 0) {
        WN_TRY(wn_store_compile(scene, &open_kernel));
        WN_TRY(wn_store_compile(scene, &edit_kernel));
    }
    if (moves || scene->changes.moves.count > 0) {
        WN_TRY(wn_store_compile(scene, &move_kernel));
    }
    return WN_OK;
}

static size_t waiting_after(size_t waiting, size_t more, size_t most) {
    return more > most - waiting ? most : waiting + more;
}

wn_result wn_changes_begin(wn_scene *scene, size_t moves, size_t edits) {
    wn_changes *changes = &scene->changes;
    const size_t in_one_push = wn_ring_reach(scene->context) / sizeof(wn_four_moves) * 4;
    const size_t most = WN_MIN(in_one_push, MOST_WAITING);
    const size_t move_room = waiting_after(changes->moves.count, moves, most);
    const size_t edit_room = waiting_after(changes->edits.count, edits, most);
    WN_TRY(WN_ARRAY_RESERVE(&scene->context->heap, changes->moves, wn_divide_up(move_room, 4)));
    WN_TRY(WN_ARRAY_RESERVE(&scene->context->heap, changes->edits, edit_room));
    if (move_room == most || edit_room == most) {
        WN_TRY(wn_changes_compile(scene, moves > 0, edits > 0));
    }
    changes->most = most;
    if (moves > 0 || edits > 0) {
        wn_scene_touch(scene);
    }
    return WN_OK;
}

wn_result wn_stage_move(wn_scene *scene, uint32_t index, const float *transform, uint32_t flags) {
    wn_changes *changes = &scene->changes;
    wn_object_entry *entry = &scene->objects.entries.items[index];
    size_t at = entry->move_at;
    if (at >= changes->moves.count ||
        (changes->moves.items[at / 4].targets[at % 4] & WN_INDEX_MASK) != index) {
        if (changes->moves.count == changes->most) {
            WN_TRY(wn_changes_apply(scene));
        }
        at = changes->moves.count++;
        entry->move_at = (uint16_t)at;
    }
    wn_put_move(changes->moves.items, at, index | flags, transform);
    return WN_OK;
}

wn_result wn_stage_edit(wn_scene *scene, uint32_t index, wn_edit **edit) {
    wn_changes *changes = &scene->changes;
    wn_object_entry *entry = &scene->objects.entries.items[index];
    if (entry->edit_at >= changes->edits.count ||
        (changes->edits.items[entry->edit_at].target & WN_INDEX_MASK) != index) {
        if (changes->edits.count == changes->most) {
            WN_TRY(wn_changes_apply(scene));
        }
        entry->edit_at = (uint16_t)changes->edits.count++;
        changes->edits.items[entry->edit_at] = (wn_edit){.target = index};
    }
    *edit = &changes->edits.items[entry->edit_at];
    return WN_OK;
}

static wn_result apply_models(wn_scene *scene) {
    wn_models *models = &scene->models;
    WN_TRY(wn_models_upload(scene));
    if (models->sweep_due) {
        WN_TRY(run_over(scene, &sweep_kernel, (wn_range){0}, scene->store.opened));
    }
    models->sweep_due = false;
    models->sweep++;
    return WN_OK;
}

static wn_result open_new_indices(wn_scene *scene) {
    const uint32_t before = scene->store.opened;
    scene->store.opened = (uint32_t)scene->objects.entries.count;
    const wn_result result =
        run_over(scene, &open_kernel, (wn_range){0}, scene->store.opened - before);
    if (result != WN_OK) {
        scene->store.opened = before;
    }
    return result;
}

wn_result wn_changes_apply(wn_scene *scene) {
    wn_context *context = scene->context;
    wn_changes *changes = &scene->changes;
    const bool models_changed = scene->models.dirty_end > 0 || scene->models.sweep_due;
    if (!models_changed && changes->edits.count == 0 && changes->moves.count == 0) {
        return WN_OK;
    }
    wn_scope_begin(context, "upload");
    if (models_changed) {
        WN_TRY(apply_models(scene));
    }
    WN_TRY(open_new_indices(scene));

    wn_range sent;
    if (changes->edits.count > 0) {
        const size_t size = changes->edits.count * sizeof(wn_edit);
        WN_TRY(wn_ring_push(context, changes->edits.items, size, &sent));
        WN_TRY(wn_run_edits(scene, sent, changes->edits.count));
        changes->edits.count = 0;
    }
    if (changes->moves.count > 0) {
        const size_t size = wn_divide_up(changes->moves.count, 4) * sizeof(wn_four_moves);
        WN_TRY(wn_ring_push(context, changes->moves.items, size, &sent));
        WN_TRY(wn_run_moves(scene, sent, changes->moves.count));
        changes->moves.count = 0;
    }
    wn_scope_end(context);
    return WN_OK;
}

void wn_changes_destroy(wn_scene *scene) {
    WN_ARRAY_FREE(&scene->context->heap, scene->changes.moves);
    WN_ARRAY_FREE(&scene->context->heap, scene->changes.edits);
    WN_ARRAY_FREE(&scene->context->heap, scene->changes.named);
    wn_storage_destroy(scene->context, &scene->changes.gathered);
}
