#include "streaming/voxel_stream.h"

#include "base/descriptor.h"
#include "base/frustum.h"
#include "gpu/context.h"
#include "render/internal.h"
#include "streaming/voxel_edits.h"

#include <math.h>

enum {
    DEFAULT_MAX_BYTES = 256 << 20,
    DEFAULT_UPLOAD_BYTES = 256 << 10,
    LEAST_ROOM = 1 << 20,
    UPLOAD_PER_SPLIT = 64 << 10 /* splits take time too, so their number follows the budget */
};

#define DEFAULT_CELL_PIXELS 6.0f

static wn_result measure_room(wn_voxel_stream *stream) {
    const size_t own_bytes = sizeof *stream + stream->desc.threads * wn_worker_cost();
    WN_TRY(wn_measure_room(&stream->cap, stream->desc.world, own_bytes));
    wn_memory_set_limit(&stream->workers, stream->cap.room_bytes);
    return WN_OK;
}

/* Shows the edit in progress if all its nodes are meshed, and then begins the next. */
static wn_result follow_edits(wn_voxel_stream *stream) {
    wn_node_tree *tree = &stream->tree;
    if (!wn_edit_is_meshed(&tree->root)) {
        return WN_OK;
    }
    if (tree->root.edit != WN_EDIT_NONE) {
        /* The old meshes have to go before the next edit can have their place. */
        wn_show_edit(tree);
        WN_TRY(wn_choose_levels(&stream->levels, tree));
    }
    WN_TRY(wn_update_objects(&stream->objects, tree));
    return wn_begin_edit(tree, &stream->levels, stream->desc.world, &stream->revision);
}

static wn_result refresh_levels(wn_voxel_stream *stream, bool coarsen) {
    if (coarsen) {
        stream->tree.short_of_memory = false;
        WN_TRY(wn_coarsen(&stream->cap, &stream->levels));
    }
    WN_TRY(wn_choose_levels(&stream->levels, &stream->tree));
    return wn_update_objects(&stream->objects, &stream->tree);
}

static wn_result advance(wn_voxel_stream *stream) {
    wn_workers *workers = &stream->workers;
    wn_levels *levels = &stream->levels;
    levels->unfinished = false;
    WN_TRY(measure_room(stream));
    WN_TRY(wn_take_finished(&stream->uploads, &stream->tree));
    WN_TRY(follow_edits(stream));
    WN_TRY(refresh_levels(stream, stream->tree.short_of_memory));
    /* The world's edits may have grown into the room. Merging frees memory at once. */
    while (wn_memory_used(workers) > stream->cap.room_bytes) {
        wn_empty_queue(workers);
        wn_workers_wait(workers);
        WN_TRY(refresh_levels(stream, true));
        WN_TRY(wn_take_finished(&stream->uploads, &stream->tree));
    }
    levels->unfinished = levels->unfinished || stream->tree.root.edit != WN_EDIT_NONE;
    wn_refine_if_there_is_room(&stream->cap, levels, wn_memory_used(workers));
    levels->waiting += wn_refill_queue(workers, &stream->tree.root, &levels->wanted);
    return WN_OK;
}

static wn_result move_eye(wn_voxel_stream *stream, const wn_camera *camera, float cell_pixels) {
    wn_frustum frustum;
    WN_TRY(wn_frustum_from(camera, &frustum));
    wn_levels *levels = &stream->levels;
    double moved = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double eye = (frustum.eye[axis] - stream->desc.origin[axis]) / stream->desc.cell_size;
        moved += (eye - levels->eye[axis]) * (eye - levels->eye[axis]);
        levels->eye[axis] = eye;
    }
    /* A jump past the world's size needs a look at everything anyway, and would cost precision. */
    levels->travelled += fmin(sqrt(moved), WN_VOXEL_REACH);
    const double reach = frustum.pixel_scale / 2 / cell_pixels;
    const double fixed_distance = frustum.orthographic ? 1.0 / stream->desc.cell_size : 0;
    if (reach != levels->reach || fixed_distance != levels->fixed_distance) {
        levels->visit_all = true;
        stream->cap.short_at = -INFINITY;
    }
    levels->visit_all = levels->visit_all || sqrt(moved) > WN_VOXEL_REACH;
    levels->reach = reach;
    levels->fixed_distance = fixed_distance;
    return WN_OK;
}

static wn_result update(wn_voxel_stream *stream, const wn_camera *camera,
                        const wn_voxel_update_desc *desc) {
    wn_voxel_update_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    WN_CHECK_FLAGS("desc->flags", checked.flags, WN_VOXEL_UPDATE_WAIT);
    WN_CHECK(isfinite(checked.cell_pixels) && checked.cell_pixels >= 0,
             "desc->cell_pixels (%g) is negative or not finite", checked.cell_pixels);
    const float cell_pixels = checked.cell_pixels > 0 ? checked.cell_pixels : DEFAULT_CELL_PIXELS;
    WN_TRY(move_eye(stream, camera, cell_pixels));

    wn_levels *levels = &stream->levels;
    const bool wait = checked.flags & WN_VOXEL_UPDATE_WAIT;
    stream->uploads.bytes_left = wait ? SIZE_MAX : stream->desc.upload_bytes;
    levels->splits_left =
        (uint32_t)WN_MIN(stream->uploads.bytes_left / UPLOAD_PER_SPLIT + 1, UINT32_MAX);
    stream->uploads.bytes = 0;
    wn_result result = advance(stream);
    while (wait && result == WN_OK && levels->unfinished) {
        wn_workers_wait(&stream->workers);
        stream->uploads.bytes_left = SIZE_MAX;
        levels->splits_left = UINT32_MAX;
        result = advance(stream);
    }
    stream->stats = (wn_voxel_stream_stats){
        .bytes = stream->cap.fixed_bytes + wn_memory_used(&stream->workers),
        .quads = stream->objects.quads,
        .uploaded_bytes = stream->uploads.bytes,
        .meshed = stream->uploads.meshed,
        .cancelled = stream->tree.cancelled,
        .chunks = stream->objects.chunks,
        .waiting = levels->waiting,
        .cell_pixels = (float)(cell_pixels * levels->coarsening),
        .settled = result == WN_OK && !levels->unfinished,
    };
    return result;
}

wn_result wn_voxel_stream_update(wn_voxel_stream *stream, const wn_camera *camera,
                                 const wn_voxel_update_desc *desc) {
    WN_REQUIRE(stream);
    return WN_NAMED(update(stream, camera, desc));
}

wn_result wn_voxel_stream_read_stats(const wn_voxel_stream *stream, wn_voxel_stream_stats *stats) {
    WN_REQUIRE(stream);
    WN_TRY(WN_NAMED(wn_check_output("stats", stats)));
    wn_write_output(stats, &stream->stats, sizeof stream->stats);
    return WN_OK;
}

static wn_result read_desc(const wn_voxel_stream_desc *desc, wn_voxel_stream_desc *checked) {
    WN_CHECK_GIVEN(desc);
    WN_TRY(WN_READ_DESC(desc, checked));
    WN_CHECK(checked->world, "desc->world is NULL");
    WN_CHECK_FLAGS("desc->flags", checked->flags, WN_VOXEL_STREAM_NO_AMBIENT_OCCLUSION);
    WN_CHECK(wn_all_finite(checked->origin, 3), "desc->origin is not finite");
    WN_CHECK(isfinite(checked->cell_size) && checked->cell_size >= 0,
             "desc->cell_size (%g) is negative or not finite", checked->cell_size);
    if (checked->threads > WN_MAX_WORKERS) {
        return WN_FAIL(WN_ERROR_LIMIT, "desc->threads (%u) is above 64", checked->threads);
    }
    if (checked->threads == 0) {
        const uint32_t spare = wn_processor_count() - 1;
        checked->threads = WN_MIN(WN_MAX(spare, 1), 4);
    }
    checked->max_bytes = checked->max_bytes ? checked->max_bytes : DEFAULT_MAX_BYTES;
    checked->upload_bytes = checked->upload_bytes ? checked->upload_bytes : DEFAULT_UPLOAD_BYTES;
    checked->cell_size = checked->cell_size > 0 ? checked->cell_size : 1;
    checked->layers = checked->layers ? checked->layers : 1;
    return WN_OK;
}

static wn_result copy_palette(wn_voxel_stream *stream) {
    const size_t size = 4 * (size_t)WN_VOXEL_PALETTE_ENTRIES;
    uint8_t *colors = wn_allocate(&stream->heap, size);
    if (!colors) {
        return WN_ERROR_MEMORY;
    }
    wn_result result =
        wn_voxel_get_palette(stream->desc.world, 0, WN_VOXEL_PALETTE_ENTRIES, colors);
    if (result == WN_OK) {
        result = wn_renderer_set_palette(stream->renderer, 0, WN_VOXEL_PALETTE_ENTRIES, colors);
    }
    wn_free(&stream->heap, colors, size);
    return result;
}

static wn_result start(wn_voxel_stream *stream) {
    wn_workers *workers = &stream->workers;
    workers->world = stream->desc.world;
    workers->allocator = stream->desc.allocator;
    workers->mesh_flags = WN_VOXEL_MESH_SEAMS;
    if (!(stream->desc.flags & WN_VOXEL_STREAM_NO_AMBIENT_OCCLUSION)) {
        workers->mesh_flags |= WN_VOXEL_MESH_AMBIENT_OCCLUSION;
    }
    wn_workers_init(workers);
    stream->tree = (wn_node_tree){.heap.allocator = stream->desc.allocator,
                                  .workers = workers,
                                  .root = {.place = WN_ROOT_NODE, .state = WN_NODE_READY}};
    stream->levels.coarsening = 1;
    stream->cap.max_bytes = stream->desc.max_bytes;
    stream->uploads.renderer = stream->renderer;
    stream->objects =
        (wn_chunk_objects){.renderer = stream->renderer, .desc = &stream->desc, .workers = workers};

    WN_TRY(measure_room(stream));
    if (stream->cap.room_bytes < LEAST_ROOM) {
        return wn_no_room(&stream->cap);
    }
    WN_TRY(wn_workers_start(workers, stream->desc.threads));
    if (!stream->desc.see_through.generation) {
        const wn_material_desc blended = {.struct_size = sizeof blended,
                                          .flags = WN_MATERIAL_BLENDED};
        WN_TRY(wn_material_create(stream->renderer, &blended, &stream->own_material));
        stream->desc.see_through = stream->own_material;
    }
    /* Nothing is meshed yet, so past edits need no following. */
    for (wn_voxel_box box; wn_voxel_next_change(stream->desc.world, &stream->revision, &box);) {
    }
    return copy_palette(stream);
}

static void destroy_owned(wn_owned *owned) {
    wn_voxel_stream_destroy((wn_voxel_stream *)owned);
}

wn_result wn_voxel_stream_create(wn_renderer *renderer, const wn_voxel_stream_desc *desc,
                                 wn_voxel_stream **stream) {
    WN_REQUIRE(renderer);
    WN_REQUIRE(stream);
    wn_voxel_stream_desc checked;
    WN_TRY(WN_NAMED(read_desc(desc, &checked)));
    wn_heap heap = {.allocator = checked.allocator};
    wn_voxel_stream *made = wn_allocate(&heap, sizeof *made);
    if (!made) {
        return WN_NAMED(WN_ERROR_MEMORY);
    }
    made->heap = heap;
    made->renderer = renderer;
    made->desc = checked;
    wn_own(wn_renderer_dependents(renderer), &made->owned, destroy_owned);
    const wn_result result = start(made);
    if (result != WN_OK) {
        wn_voxel_stream_destroy(made);
        return WN_NAMED(result);
    }
    *stream = made;
    return WN_OK;
}

void wn_voxel_stream_destroy(wn_voxel_stream *stream) {
    if (!stream) {
        return;
    }
    wn_disown(&stream->owned);
    wn_node_remove_children(&stream->tree, &stream->tree.root);
    /* What the renderer cannot release now goes when it is destroyed. */
    while (wn_free_removed(&stream->objects, &stream->tree) != WN_OK) {
        wn_free_removed_family(&stream->tree);
    }
    if (stream->own_material.generation) {
        wn_material_destroy(stream->renderer, stream->own_material);
    }
    wn_workers_stop(&stream->workers);
    wn_free(&stream->heap, stream, sizeof *stream);
}
