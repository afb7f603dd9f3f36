/* Changes that a host's kernel wrote. One kernel gathers them into the form that the CPU's have. */
#include "scene/scene.h"

#include "embedded/scene/gather.comp.h"

/* Switch i stands for binding i + 1. */
static const wn_legacy_kernel gather_kernel = {"scene/gather", scene_gather_comp,
                                        "INDICES TRANSFORMS LAYERS DATA MODELS GENERATIONS COUNT"};

enum { MOST_GATHERED = 131072 }; /* at once: enough to fill a GPU, in 11 MB */

typedef struct source {
    const char *name;
    wn_buffer buffer;
    size_t item_size;
    uint32_t edit_flag;
} source;

typedef struct update {
    source sources[WN_KERNEL_BINDINGS];
    wn_gather_params params;
    uint32_t variant;
    size_t count, piece;
    size_t claims_size; /* a bit for each object, where the host gives indices */
    bool moves;
} update;

static wn_result read_update(const wn_scene *scene, const wn_gpu_update_desc *desc, update *job) {
    static const size_t transform_sizes[] = {64, 48, 32};
    wn_context *context = scene->context;
    WN_CHECK_GIVEN(desc);
    wn_gpu_update_desc d;
    WN_TRY(WN_READ_DESC(desc, &d));
    WN_CHECK((uint32_t)d.format < WN_COUNT_OF(transform_sizes), "desc->format (%u) is unknown",
             (uint32_t)d.format);
    WN_CHECK(d.reserved == 0, "desc->reserved is not 0");
    WN_CHECK(d.indices.name || d.count <= UINT32_MAX - d.first_index,
             "desc->first_index + desc->count is past 32 bits");

    *job = (update){
        .sources =
            {
                [WN_SOURCE_INDICES] = {"desc->indices", d.indices, 4, 0},
                [WN_SOURCE_TRANSFORMS] = {"desc->transforms", d.transforms,
                                          transform_sizes[d.format], 0},
                [WN_SOURCE_LAYERS] = {"desc->layers", d.layers, 4, WN_EDIT_LAYERS},
                [WN_SOURCE_DATA] = {"desc->data", d.data, 16, WN_EDIT_DATA},
                [WN_SOURCE_MODELS] = {"desc->models", d.models, 4, WN_EDIT_MODEL},
                [WN_SOURCE_GENERATIONS] = {"desc->generations", d.generations, 4,
                                           WN_EDIT_GENERATION},
                [WN_SOURCE_COUNT] = {"desc->gpu_count", d.gpu_count, 4, 0},
            },
        .params = {.first_index = d.first_index, .format = d.format},
        .count = d.count,
        .claims_size = d.indices.name ? wn_divide_up(scene->objects.entries.count, 32) * 4 : 0,
        .moves = d.transforms.name != 0,
    };
    const size_t bytes_each = sizeof(wn_four_moves) / 4 + sizeof(wn_edit);
    const size_t room =
        context->limits.binding_size - 2 * context->limits.alignment - job->claims_size;
    job->piece = WN_MIN(WN_MIN(room / bytes_each, MOST_GATHERED), job->count);

    for (uint32_t i = 1; i < WN_KERNEL_BINDINGS; i++) {
        const source *each = &job->sources[i];
        WN_TRY(wn_host_array_check(context, each->name, each->buffer, each->item_size,
                                   i == WN_SOURCE_COUNT ? 1 : job->count, 0));
        if (each->buffer.name) {
            const size_t reach = wn_host_array_reach(context, each->buffer, each->item_size);
            job->piece = i == WN_SOURCE_COUNT ? job->piece : WN_MIN(job->piece, reach);
            job->variant |= 1u << (i - 1);
            job->params.edit_flags |= each->edit_flag ? each->edit_flag | WN_EDIT_BY_KERNEL : 0;
        }
    }
    return WN_OK;
}

static size_t size_of_moves(const wn_context *context, const update *job) {
    const size_t size = job->moves ? wn_divide_up(job->piece, 4) * sizeof(wn_four_moves) : 0;
    return wn_round_up(size, context->limits.alignment);
}

static size_t size_of_changes(const wn_context *context, const update *job) {
    return size_of_moves(context, job) +
           (job->params.edit_flags ? job->piece * sizeof(wn_edit) : 0);
}

static wn_result apply_piece(wn_scene *scene, const update *job, size_t begin, size_t count) {
    wn_context *context = scene->context;
    const wn_storage gathered = scene->changes.gathered;
    const size_t edits_at = size_of_moves(context, job);
    wn_gather_params params = job->params;
    params.begin = (uint32_t)begin;
    params.count = (uint32_t)count;
    params.opened = scene->store.opened;
    params.edits_at = (uint32_t)(edits_at / sizeof(wn_uvec4));
    params.claims_at = (uint32_t)(size_of_changes(context, job) / sizeof(uint32_t));

    wn_legacy_launch launch = {
        .kernel = &gather_kernel,
        .variant = job->variant,
        .buffers[WN_BIND_INPUT] = wn_whole(gathered),
        WN_PARAMS(params),
        .groups = wn_divide_up(count, 64),
    };
    for (uint32_t i = 1; i < WN_KERNEL_BINDINGS; i++) {
        const source *each = &job->sources[i];
        const bool single = i == WN_SOURCE_COUNT;
        const wn_host_array array = wn_host_array_slice(context, each->buffer, each->item_size,
                                                        single ? 0 : begin, single ? 1 : count);
        launch.buffers[i] = array.range;
        params.sources[i][0] = array.first;
        params.sources[i][1] = array.stride;
    }
    WN_TRY(wn_legacy_run(context, &launch));
    if (params.edit_flags) {
        WN_TRY(wn_run_edits(scene, wn_part(gathered, edits_at, count * sizeof(wn_edit)), count));
    }
    return job->moves ? wn_run_moves(scene, wn_part(gathered, 0, edits_at), count) : WN_OK;
}

static wn_result update_gpu(wn_scene *scene, const wn_gpu_update_desc *desc) {
    wn_context *context = scene->context;
    update job;
    WN_TRY(read_update(scene, desc, &job));
    const bool edits = job.params.edit_flags != 0;
    if (job.count == 0 || scene->objects.entries.count == 0 || !(job.moves || edits)) {
        return WN_OK;
    }
    const size_t claims_at = size_of_changes(context, &job), size = claims_at + job.claims_size;
    wn_storage *gathered = &scene->changes.gathered;
    WN_TRY(wn_storage_reserve(context, gathered, wn_with_headroom(context, *gathered, size),
                              "winnow gathered changes"));
    WN_TRY(wn_legacy_kernel_program(context, &gather_kernel, job.variant, NULL));
    WN_TRY(wn_changes_compile(scene, job.moves, edits));

    WN_TRY(wn_changes_apply(scene));
    wn_scene_touch(scene);
    scene->may_mirror |= job.moves;
    wn_scope_begin(context, "upload");
    wn_fill(context, wn_part(*gathered, claims_at, job.claims_size), 0);
    for (size_t begin = 0; begin < job.count; begin += job.piece) {
        WN_TRY(apply_piece(scene, &job, begin, WN_MIN(job.piece, job.count - begin)));
    }
    wn_scope_end(context);
    return WN_OK;
}

wn_result wn_objects_update_gpu(wn_scene *scene, const wn_gpu_update_desc *desc) {
    WN_REQUIRE(scene);
    return WN_CALL(scene->context, update_gpu(scene, desc));
}
