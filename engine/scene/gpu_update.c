#include "scene/gpu_update.h"

#include "gpu/context.h"

#include "embedded/scene/gather.comp.h"
#include "embedded/scene/update.comp.h"

static const wn_kernel gather_kernel = WN_KERNEL(scene_gather_comp);
static const wn_kernel update_kernel = WN_KERNEL(scene_update_comp);

enum {
    MAX_PERMITS = 1000000,
    MOST_GATHERED = 131072 /* at once: enough to fill a GPU, in at most 13 MB */
};

static const struct {
    const char *member, *block; /* in the host's descriptor, and in gather.comp */
} source_names[WN_SOURCES] = {
    [WN_SOURCE_TRANSFORMS] = {"desc->transforms", "Transforms"},
    [WN_SOURCE_INDICES] = {"desc->indices", "Indices"},
    [WN_SOURCE_LAYERS] = {"desc->layers", "Layers"},
    [WN_SOURCE_DATA] = {"desc->data", "Data"},
    [WN_SOURCE_MODELS] = {"desc->models", "Models"},
    [WN_SOURCE_GENERATIONS] = {"desc->generations", "Generations"},
    [WN_SOURCE_COUNT] = {"desc->gpu_count", "Count"},
};

static wn_variant variant_for(const wn_object_store *store) {
    return store->double_precision ? WN_WITH(DOUBLE_PRECISION) : 0;
}

wn_result wn_gpu_updater_compile(wn_context *context, const wn_object_store *store) {
    const wn_kernel *const kernels[] = {&gather_kernel, &update_kernel};
    if (store->double_precision) {
        return wn_kernels_compile(context, kernels, WN_COUNT_OF(kernels), variant_for(store));
    }
    return wn_store_compile(context, kernels, WN_COUNT_OF(kernels));
}

void wn_gpu_updater_release(wn_context *context, wn_gpu_updater *updater) {
    wn_storage_destroy(context, &updater->scratch);
}

size_t wn_max_permits(const wn_context *context) {
    const size_t fit = context->limits.binding_size / 8 / sizeof(wn_permit);
    return WN_MIN(fit, MAX_PERMITS);
}

static bool is_given(const wn_gpu_update *update, size_t source) {
    return update->sources[source].buffer.name != 0;
}

/* Of one source, for `count` objects. */
static size_t items_for(size_t source, size_t count) {
    return source == WN_SOURCE_COUNT ? 1 : count;
}

wn_result wn_gpu_update_read(wn_context *context, const wn_object_store *store,
                             const wn_gpu_update_desc *desc, wn_gpu_update *update) {
    static const size_t transform_sizes[] = {64, 48, 32, 64};
    WN_CHECK_GIVEN(desc);
    wn_gpu_update_desc d;
    WN_TRY(WN_READ_DESC(desc, &d));
    WN_CHECK((uint32_t)d.format < WN_COUNT_OF(transform_sizes), "desc->format (%u) is unknown",
             (uint32_t)d.format);
    WN_CHECK(d.format != WN_TRANSFORM_ROWS_OFFSET || store->double_precision,
             "desc->format (%u) needs a scene made with WN_SCENE_DOUBLE_PRECISION",
             (uint32_t)d.format);
    WN_CHECK(d.reserved == 0, "desc->reserved is not 0");
    WN_CHECK(d.indices.name || d.count <= UINT32_MAX - d.first_index,
             "desc->first_index + desc->count is past 32 bits");

    const bool changes_something =
        d.transforms.name || d.layers.name || d.data.name || d.models.name || d.generations.name;
    *update = (wn_gpu_update){
        .sources =
            {
                [WN_SOURCE_TRANSFORMS] = {d.transforms, .item_size = transform_sizes[d.format]},
                [WN_SOURCE_INDICES] = {d.indices, .item_size = 4},
                [WN_SOURCE_LAYERS] = {d.layers, .item_size = 4},
                [WN_SOURCE_DATA] = {d.data, .item_size = 16},
                [WN_SOURCE_MODELS] = {d.models, .item_size = 4},
                [WN_SOURCE_GENERATIONS] = {d.generations, .item_size = 4},
                [WN_SOURCE_COUNT] = {d.gpu_count, .item_size = 4},
            },
        .count = changes_something ? d.count : 0,
        .first_index = d.first_index,
        .format = d.format,
    };
    for (size_t i = 0; i < WN_SOURCES; i++) {
        const wn_update_source *source = &update->sources[i];
        WN_TRY(wn_host_array_check(context, source_names[i].member, source->buffer,
                                   source->item_size, items_for(i, d.count), 0));
    }
    return WN_OK;
}

/* The items from `begin` on, where the host has them. */
static wn_host_array slice_of(const wn_context *context, const wn_gpu_update *update, size_t source,
                              size_t begin, size_t count) {
    const wn_update_source *from = &update->sources[source];
    return wn_host_array_slice(context, from->buffer, from->item_size,
                               source == WN_SOURCE_COUNT ? 0 : begin, items_for(source, count));
}

/* Widens `range` to hold `more`, unless that lies in another buffer. */
static bool widen(wn_range *range, wn_range more) {
    if (!range->buffer || !more.buffer) {
        *range = range->buffer ? *range : more;
        return true;
    }
    const size_t end = WN_MAX(range->offset + range->size, more.offset + more.size);
    range->offset = WN_MIN(range->offset, more.offset);
    range->size = end - range->offset;
    return range->buffer == more.buffer;
}

static bool fields_share_a_binding(const wn_context *context, const wn_gpu_update *update) {
    wn_range all = {0};
    for (size_t i = WN_SOURCE_TRANSFORMS + 1; i < WN_SOURCES; i++) {
        if (!widen(&all, slice_of(context, update, i, 0, update->count).range)) {
            return false;
        }
    }
    return all.size <= context->limits.binding_size;
}

/* Chooses the sources to gather, and the size of a piece. Returns the scratch buffer's size. */
static size_t lay_out_sources(const wn_context *context, bool paged, wn_gpu_update *update) {
    const bool gathers_fields = paged || !fields_share_a_binding(context, update);
    size_t size = update->claims_at + update->claims_size, gathered_size = 0;
    update->piece = update->count;
    for (size_t i = 0; i < WN_SOURCES; i++) {
        wn_update_source *source = &update->sources[i];
        source->gathered =
            is_given(update, i) && (i == WN_SOURCE_TRANSFORMS ? paged : gathers_fields);
        gathered_size += source->gathered ? source->item_size : 0;
        if (is_given(update, i) && i != WN_SOURCE_COUNT) {
            const size_t reach = wn_host_array_reach(context, source->buffer, source->item_size);
            update->piece = WN_MIN(update->piece, reach);
        }
    }
    if (gathered_size > 0) {
        const size_t fit = (context->limits.binding_size - size) / gathered_size;
        update->piece = WN_MIN(update->piece, WN_MIN(fit, MOST_GATHERED));
    }
    for (size_t i = 0; i < WN_SOURCES; i++) {
        wn_update_source *source = &update->sources[i];
        source->gathered_at = size;
        size += source->gathered ? items_for(i, update->piece) * source->item_size : 0;
    }
    return WN_MAX(size, sizeof(uint32_t));
}

wn_result wn_gpu_update_plan(wn_context *context, wn_gpu_updater *updater,
                             const wn_object_store *store, const wn_reservations *reservations,
                             wn_gpu_update *update) {
    update->claims_at = reservations->permits.count * sizeof(wn_permit);
    update->claims_size =
        is_given(update, WN_SOURCE_INDICES) ? wn_divide_up(store->capacity, 32) * 4 : 0;
    const size_t size = lay_out_sources(context, wn_store_is_paged(store), update);
    if (size > updater->scratch.size) {
        WN_TRY(wn_storage_reserve(context, &updater->scratch,
                                  wn_with_headroom(context, updater->scratch, size),
                                  "winnow update scratch"));
        updater->permits_revision = 0;
    }
    if (updater->permits_revision != reservations->revision) {
        WN_TRY(wn_upload(context, reservations->permits.items,
                         wn_part(updater->scratch, 0, update->claims_at)));
        updater->permits_revision = reservations->revision;
    }
    return WN_OK;
}

/* Copies the piece's gathered sources, if it has any, and points `arrays` at the copies. */
static wn_result gather(wn_context *context, wn_range scratch, const wn_gpu_update *update,
                        size_t count, wn_host_array arrays[WN_SOURCES]) {
    wn_gather_params params = {.count = (uint32_t)count};
    wn_launch launch = {
        .kernel = &gather_kernel,
        .buffers[WN_SOURCES] = {"Scratch", scratch},
        WN_PARAMS(params),
    };
    for (size_t i = 0; i < WN_SOURCES; i++) {
        const wn_update_source *source = &update->sources[i];
        /* A block that is not read must still be bound. */
        launch.buffers[i] =
            (wn_named_range){source_names[i].block, source->gathered ? arrays[i].range : scratch};
        if (source->gathered) {
            const wn_host_array copy = {scratch, (uint32_t)(source->gathered_at / 4),
                                        (uint32_t)(source->item_size / 4)};
            params.copies[i][0] = arrays[i].first;
            params.copies[i][1] = arrays[i].stride;
            params.copies[i][2] = copy.first;
            params.copies[i][3] = copy.stride;
            arrays[i] = copy;
            launch.groups = wn_divide_up(count, 64);
        }
    }
    return wn_run(context, &launch);
}

static wn_result apply_piece(wn_context *context, wn_range scratch, const wn_models *models,
                             const wn_object_store *store, const wn_gpu_update *update,
                             wn_update_params params) {
    wn_host_array arrays[WN_SOURCES];
    for (size_t i = 0; i < WN_SOURCES; i++) {
        arrays[i] = slice_of(context, update, i, params.begin, params.count);
    }
    WN_TRY(gather(context, scratch, update, params.count, arrays));

    const wn_range transforms = arrays[WN_SOURCE_TRANSFORMS].range;
    wn_range fields = {0};
    for (size_t i = WN_SOURCE_TRANSFORMS + 1; i < WN_SOURCES; i++) {
        widen(&fields, arrays[i].range);
    }
    for (size_t i = 0; i < WN_SOURCES; i++) {
        const wn_range bound = i == WN_SOURCE_TRANSFORMS ? transforms : fields;
        const size_t relative_offset =
            is_given(update, i) ? arrays[i].range.offset - bound.offset : 0;
        params.sources[i][0] = arrays[i].first + (uint32_t)(relative_offset / 4);
        params.sources[i][1] = arrays[i].stride;
    }
    return wn_store_run(
        context, store,
        (wn_launch){.kernel = &update_kernel,
                    .variant = variant_for(store),
                    .buffers = {{"Scratch", scratch},
                                {"Models", wn_whole(models->buffer)},
                                {"Transforms", transforms.buffer ? transforms : scratch},
                                {"Fields", fields.buffer ? fields : scratch}},
                    WN_PARAMS(params),
                    .groups = wn_divide_up(params.count, 64)});
}

wn_result wn_gpu_update_apply(wn_context *context, const wn_gpu_updater *updater,
                              const wn_models *models, const wn_object_store *store,
                              const wn_gpu_update *update, uint32_t serial) {
    wn_update_params params = {
        .store = wn_store_describe(context, store),
        .first_index = update->first_index,
        .format = update->format,
        .serial = serial,
        .model_count = (uint32_t)models->records.count,
        .permit_count = (uint32_t)(update->claims_at / sizeof(wn_permit)),
        .claims_at = (uint32_t)(update->claims_at / 4),
    };
    wn_scope_begin(context, "upload");
    wn_fill(context, wn_part(updater->scratch, update->claims_at, update->claims_size), 0);
    for (; params.begin < update->count; params.begin += params.count) {
        params.count = (uint32_t)WN_MIN(update->piece, update->count - params.begin);
        WN_TRY(apply_piece(context, wn_whole(updater->scratch), models, store, update, params));
    }
    wn_scope_end(context);
    return WN_OK;
}
