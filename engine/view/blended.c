#include "view/blended.h"

#include "sort/prefix_sum.h"
#include "sort/radix_sort.h"

#include "embedded/view/blended_collect.comp.h"
#include "embedded/view/blended_expand.comp.h"
#include "embedded/view/blended_few.comp.h"
#include "embedded/view/blended_keys.comp.h"
#include "embedded/view/blended_write.comp.h"

static const wn_kernel collect_kernel = WN_KERNEL(view_blended_collect_comp);
static const wn_kernel few_kernel = WN_KERNEL(view_blended_few_comp);
static const wn_kernel keys_kernel = WN_KERNEL(view_blended_keys_comp);
static const wn_kernel expand_kernel = WN_KERNEL(view_blended_expand_comp);
static const wn_kernel write_kernel = WN_KERNEL(view_blended_write_comp);

wn_result wn_blended_compile(wn_context *context, wn_variant variant) {
    const wn_kernel *const kernels[] = {&collect_kernel, &few_kernel, &keys_kernel, &expand_kernel,
                                        &write_kernel};
    WN_TRY(wn_kernels_compile(context, kernels, WN_COUNT_OF(kernels), variant));
    WN_TRY(wn_prefix_sum_compile(context));
    return wn_sort_pairs_compile(context);
}

static wn_result make_plan(const wn_limits *limits, const wn_snapshot *scene, const wn_plan *plan,
                           uint32_t max_blended, wn_blended_plan *blended) {
    const uint32_t batch_count = scene->commands->batches.blended_batches;
    const uint64_t commands = scene->bounds->blended_commands[wn_plan_fades(plan)];
    *blended = (wn_blended_plan){0};
    if (commands == 0 || plan->options.flags & WN_PREPARE_NO_BLENDED) {
        return WN_OK;
    }
    const uint64_t room = WN_MIN(commands, max_blended);
    const uint64_t infos = WN_TABLE_HEADER_WORDS + room;
    const uint64_t instances = infos + room * WN_MESH_INFO_WORDS + WN_EYE_WORDS;
    const uint64_t first_command = instances + room * wn_instance_words(plan);
    const uint64_t end = first_command + room * WN_COMMAND_WORDS;
    if ((end * 4 + limits->alignment) * batch_count > limits->binding_size) {
        return WN_FAIL(WN_ERROR_LIMIT,
                       "the view's max_blended (%u) is too high for %u batches with blended meshes",
                       max_blended, batch_count);
    }
    blended->layout = (wn_blended_layout){
        .infos = (uint32_t)infos,
        .instances = (uint32_t)instances,
        .commands = (uint32_t)first_command,
        .block_words = (uint32_t)wn_round_up((size_t)end, limits->alignment / 4),
        .instance_words = wn_instance_words(plan),
        .batch_count = batch_count,
        .room = (uint32_t)room,
        .double_precision = scene->double_precision,
    };
    blended->most_objects = (uint32_t)scene->bounds->blended_objects;
    blended->few = commands <= WN_FEW_BLENDED;
    return WN_OK;
}

/* One more, for the total of a prefix sum. */
static size_t keys_size(const wn_context *context, const wn_blended_plan *plan) {
    return wn_array_size(context, (size_t)plan->most_objects + 1);
}

/* These sizes creep with the number of objects. */
static wn_result grow(wn_context *context, wn_storage *storage, size_t size, const char *label) {
    return wn_view_buffer_grow(context, storage, wn_with_headroom(context, *storage, size), label);
}

static wn_result reserve_for_many(wn_context *context, wn_blended *blended) {
    const wn_blended_plan *plan = &blended->next;
    WN_TRY(wn_sort_pairs_reserve(context, WN_MAX(plan->most_objects, plan->layout.room)));
    WN_TRY(wn_prefix_sum_prepare(context, plan->most_objects));
    WN_TRY(grow(context, &blended->pairs, 2 * keys_size(context, plan), "winnow blended keys"));
    return grow(context, &blended->meshes,
                (2 + WN_BLENDED_MESH_WORDS) * wn_array_size(context, plan->layout.room),
                "winnow blended meshes");
}

wn_result wn_blended_reserve(wn_context *context, wn_blended *blended, const wn_snapshot *scene,
                             const wn_plan *plan, uint32_t max_blended) {
    const wn_blended_plan *next = &blended->next;
    WN_TRY(make_plan(&context->limits, scene, plan, max_blended, &blended->next));
    if (next->layout.room == 0) {
        return WN_OK;
    }
    if (!next->few) {
        WN_TRY(reserve_for_many(context, blended));
    }
    WN_TRY(grow(context, &blended->objects, next->most_objects * sizeof(wn_blended_object),
                "winnow blended objects"));
    return grow(context, &blended->lists,
                (size_t)next->layout.block_words * next->layout.batch_count * sizeof(uint32_t),
                "winnow blended lists");
}

void wn_blended_adopt(wn_blended *blended) {
    blended->plan = blended->next;
    blended->ready = false;
}

void wn_blended_destroy(wn_context *context, wn_blended *blended) {
    wn_storage_destroy(context, &blended->objects);
    wn_storage_destroy(context, &blended->pairs);
    wn_storage_destroy(context, &blended->meshes);
    wn_storage_destroy(context, &blended->lists);
    *blended = (wn_blended){0};
}

wn_result wn_blended_collect(const wn_job *job, const wn_blended *blended) {
    const wn_blended_params params = {.blended = blended->plan.layout};
    wn_launch launch = {
        .kernel = &collect_kernel,
        .buffers = {{"Survivors", job->survivors},
                    {"Clusters", wn_job_spheres(job)},
                    {"Tags", job->scene->tags},
                    {"Levels", job->scene->levels},
                    {"Counters", job->blended_counters},
                    {"Objects", wn_whole(blended->objects)},
                    {"History", job->history}},
        WN_PARAMS(params),
        .indirect = wn_per_slot(job, WN_PASS_MAIN),
    };
    return wn_job_run(job, &launch);
}

/* What the kernels after the collection share: each declares those buffers that it needs. */
static wn_launch sorting_launch(const wn_job *job, const wn_blended *blended,
                                const wn_blended_params *params, wn_blended_reports reports) {
    const wn_pairs pairs = wn_halves_of(blended->pairs, keys_size(job->context, &blended->plan));
    return (wn_launch){
        .buffers = {{"Counters", job->blended_counters},
                    {"Objects", wn_whole(blended->objects)},
                    {"Levels", job->scene->levels},
                    {"Meshes", job->scene->meshes},
                    {"Keys", pairs.keys},
                    {"Order", pairs.values},
                    {"BlendedMeshes", wn_whole(blended->meshes)},
                    {"Lists", wn_whole(blended->lists)},
                    {"Report", reports.counters},
                    {"Rows", reports.rows},
                    {"Batches", wn_whole(job->scene->commands->batches.record_buffer)}},
        .uniforms[0] = job->camera,
        WN_PARAMS(*params),
    };
}

static wn_result run_over(const wn_job *job, wn_launch *launch, const wn_kernel *kernel,
                          size_t items) {
    launch->kernel = kernel;
    launch->groups = wn_striding_groups(job->context, items);
    wn_next_step(job->context);
    return wn_job_run(job, launch);
}

static wn_count count_at(const wn_job *job, uint32_t most, size_t offset) {
    return (wn_count){most, job->blended_counters, (uint32_t)(offset / sizeof(uint32_t))};
}

/* Leaves the objects' numbers near to far, and as their keys the meshes that are nearer. */
static wn_result sort_objects(const wn_job *job, const wn_blended *blended) {
    wn_context *context = job->context;
    const wn_blended_plan *plan = &blended->plan;
    const wn_pairs pairs = wn_halves_of(blended->pairs, keys_size(context, plan));
    const wn_count count =
        count_at(job, plan->most_objects, offsetof(wn_blended_counters, objects));
    for (uint32_t key = WN_KEY_INDEX; key <= WN_KEY_MESH_COUNT; key++) {
        const wn_blended_params params = {.blended = plan->layout, .key = key};
        wn_launch launch = sorting_launch(job, blended, &params, (wn_blended_reports){0});
        WN_TRY(run_over(job, &launch, &keys_kernel, plan->most_objects));
        const uint32_t bits = key == WN_KEY_INDEX ? wn_bits_for(job->scene->opened) : 32;
        WN_TRY(key == WN_KEY_MESH_COUNT ? wn_prefix_sum(context, pairs.keys, count)
                                        : wn_sort_pairs(context, pairs, count, bits));
    }
    return WN_OK;
}

static wn_result write_many(const wn_job *job, const wn_blended *blended,
                            wn_blended_reports reports) {
    const wn_blended_layout *layout = &blended->plan.layout;
    const size_t size = wn_array_size(job->context, layout->room);
    const wn_blended_params params = {.blended = *layout, .array_words = (uint32_t)(size / 4)};
    wn_launch launch = sorting_launch(job, blended, &params, reports);
    WN_TRY(sort_objects(job, blended));
    WN_TRY(run_over(job, &launch, &expand_kernel, blended->plan.most_objects));
    if (layout->batch_count > 1) {
        const wn_count count = count_at(job, layout->room, offsetof(wn_blended_counters, commands));
        WN_TRY(wn_sort_pairs(job->context, wn_halves_of(blended->meshes, size), count,
                             wn_bits_for(layout->batch_count)));
    }
    return run_over(job, &launch, &write_kernel, WN_MAX(layout->room, layout->batch_count));
}

static wn_result write_few(const wn_job *job, const wn_blended *blended,
                           wn_blended_reports reports) {
    const wn_blended_params params = {.blended = blended->plan.layout};
    wn_launch launch = sorting_launch(job, blended, &params, reports);
    launch.kernel = &few_kernel;
    launch.groups = 1;
    return wn_job_run(job, &launch);
}

wn_result wn_blended_write(const wn_job *job, wn_blended *blended, wn_blended_reports reports) {
    WN_TRY(blended->plan.few ? write_few(job, blended, reports)
                             : write_many(job, blended, reports));
    blended->ready = true;
    return WN_OK;
}

wn_multi_draw wn_blended_draw(const wn_blended *blended, const wn_lists *lists, uint32_t batch) {
    const wn_blended_layout *layout = &blended->plan.layout;
    const uint64_t most = wn_lists_bounds(lists, batch).blended[layout->instance_words > 1];
    if (!blended->ready || most == 0) {
        return (wn_multi_draw){0};
    }
    const size_t size = layout->block_words * sizeof(uint32_t);
    const size_t block = wn_lists_batch(lists, batch).record.blended * size;
    return (wn_multi_draw){
        .table = wn_part(blended->lists, block, size),
        .commands = blended->lists.name,
        .commands_offset = block + layout->commands * sizeof(uint32_t),
        .most_commands = (uint32_t)WN_MIN(most, layout->room),
    };
}

wn_draw_list wn_blended_list(const wn_blended *blended, wn_multi_draw draw) {
    const wn_blended_layout *layout = &blended->plan.layout;
    const wn_range block = draw.table;
    return (wn_draw_list){
        .commands = {draw.commands, 0, draw.commands_offset},
        .instances = {block.buffer, layout->instance_words * 4,
                      block.offset + layout->instances * sizeof(uint32_t)},
        .gpu_count = {block.buffer, 0, block.offset + WN_TABLE_COUNT * sizeof(uint32_t)},
        .command_count = draw.most_commands,
    };
}
