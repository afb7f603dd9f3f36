#include "view/lists.h"

#include <string.h>

#include "embedded/view/assign_ranges.comp.h"
#include "embedded/view/build_commands.comp.h"
#include "embedded/view/write_commands.comp.h"

static const wn_kernel ranges_kernel = WN_KERNEL(view_assign_ranges_comp);
static const wn_kernel build_kernel = WN_KERNEL(view_build_commands_comp);
static const wn_kernel commands_kernel = WN_KERNEL(view_write_commands_comp);

enum { COMMAND_SIZE = WN_COMMAND_WORDS * sizeof(uint32_t), FIXED_TABLES = 2 };

wn_result wn_lists_compile(wn_context *context) {
    const wn_kernel *const kernels[] = {&build_kernel, &ranges_kernel, &commands_kernel};
    return wn_kernels_compile(context, kernels, WN_COUNT_OF(kernels), 0);
}

static uint32_t list_count(const wn_lists_layout *layout) {
    return layout->windings * layout->subsets;
}

static wn_lists_layout layout_for(const wn_context *context, const wn_command_table *table,
                                  const wn_plan *plan, uint32_t passes) {
    wn_lists_layout layout = {
        .revision = table->revision,
        .windings = plan->work.bins.windings,
        .subsets = plan->work.bins.subsets,
        .tables.instance_words = wn_instance_words(plan),
    };
    layout.tables.count = FIXED_TABLES + passes * list_count(&layout);
    layout.tables.infos = (uint32_t)(layout.tables.count * table->shape.table_words);
    /* The tables' range is bound even when there are none, and so is never empty. */
    const size_t end = layout.tables.infos + (size_t)table->shape.opaque_count * WN_MESH_INFO_WORDS;
    layout.tables.instances = (uint32_t)wn_round_up(WN_MAX(end, 1), context->limits.alignment / 4);
    return layout;
}

wn_result wn_lists_reserve(wn_context *context, wn_lists *lists, const wn_snapshot *scene,
                           const wn_plan *plan, uint32_t passes) {
    const wn_command_table *table = scene->commands;
    const wn_lists_layout layout = layout_for(context, table, plan, passes);
    WN_TRY(WN_ARRAY_RESERVE(&context->heap, lists->batches, table->batches.count));
    WN_TRY(WN_ARRAY_RESERVE(&context->heap, lists->bounds, scene->bounds->batches.count));
    const size_t list_size = (size_t)table->shape.opaque_count * COMMAND_SIZE;
    for (uint32_t pass = 0; pass < passes; pass++) {
        WN_TRY(wn_view_buffer_grow(context, &lists->fixed[pass], 2 * list_size, "winnow commands"));
        WN_TRY(wn_view_buffer_grow(context, &lists->compact[pass], list_count(&layout) * list_size,
                                   "winnow compact commands"));
    }
    /* An object that fades has two instances, of two words each. */
    const size_t instance_words =
        (size_t)scene->capacity * layout.tables.instance_words * layout.tables.instance_words;
    return wn_view_buffer_grow(context, &lists->tables,
                               (layout.tables.instances + instance_words) * 4, "winnow instances");
}

static size_t copy_items(void *to, const void *from, size_t count, size_t size) {
    if (count > 0) {
        memcpy(to, from, count * size);
    }
    return count;
}

void wn_lists_adopt(const wn_context *context, wn_lists *lists, const wn_snapshot *scene,
                    const wn_plan *plan, uint32_t passes) {
    const wn_command_table *table = scene->commands;
    const wn_lists_layout layout = layout_for(context, table, plan, passes);
    if (memcmp(&layout, &lists->layout, sizeof layout) != 0) {
        lists->layout = layout;
        lists->built[WN_PASS_MAIN] = lists->built[WN_PASS_LATE] = false;
        lists->batches.count = copy_items(lists->batches.items, table->batches.items,
                                          table->batches.count, sizeof(wn_batch));
    }
    if (lists->bounds_revision != scene->bounds->revision) {
        lists->bounds_revision = scene->bounds->revision;
        lists->bounds.count = copy_items(lists->bounds.items, scene->bounds->batches.items,
                                         scene->bounds->batches.count, sizeof(wn_batch_bounds));
    }
    lists->ready[WN_PASS_MAIN] = lists->ready[WN_PASS_LATE] = false;
}

void wn_lists_destroy(wn_context *context, wn_lists *lists) {
    for (size_t pass = 0; pass < 2; pass++) {
        wn_storage_destroy(context, &lists->fixed[pass]);
        wn_storage_destroy(context, &lists->compact[pass]);
    }
    wn_storage_destroy(context, &lists->tables);
    WN_ARRAY_FREE(&context->heap, lists->batches);
    WN_ARRAY_FREE(&context->heap, lists->bounds);
}

static uint32_t first_table(const wn_lists_layout *layout, wn_pass pass) {
    return FIXED_TABLES + pass * list_count(layout);
}

/* Apart from the instances, so that those can be written in the same step. */
static wn_range tables_and_infos(const wn_lists *lists) {
    return wn_part(lists->tables, 0, lists->layout.tables.instances * sizeof(uint32_t));
}

static wn_result build_commands(const wn_job *job, wn_lists *lists) {
    const wn_lists_layout *layout = &lists->layout;
    const wn_build_params params = {
        .tables = layout->tables,
        .first_table = first_table(layout, job->pass),
        .end_table = first_table(layout, job->pass) + list_count(layout),
        .group_count = job->plan->work.occupancy.group_count,
        .windings = layout->windings,
    };
    wn_launch launch = {
        .kernel = &build_kernel,
        .buffers = {{"Groups", wn_whole(job->scene->commands->groups)},
                    {"Meshes", job->scene->meshes},
                    {"FixedCommands", wn_whole(lists->fixed[job->pass])},
                    {"Lists", tables_and_infos(lists)}},
        WN_PARAMS(params),
        .groups = params.group_count,
    };
    WN_TRY(wn_job_run(job, &launch));
    lists->built[job->pass] = true;
    return WN_OK;
}

wn_result wn_assign_ranges(const wn_job *job, wn_lists *lists) {
    const wn_ranges_params params = {wn_job_bins(job), job->plan->work.occupancy};
    wn_launch launch = {
        .kernel = &ranges_kernel,
        .buffers = {{"Groups", wn_whole(job->scene->commands->groups)},
                    {"Meshes", job->scene->meshes},
                    {"Survivors", job->survivors},
                    {"Work", job->work}},
        WN_PARAMS(params),
        .groups = params.occupancy.group_count,
    };
    WN_TRY(wn_job_run(job, &launch));
    return lists->built[job->pass] ? WN_OK : build_commands(job, lists);
}

wn_result wn_write_commands(const wn_job *job, wn_lists *lists, wn_range report) {
    const wn_commands_params params = {wn_job_bins(job), job->plan->work.occupancy,
                                       lists->layout.tables,
                                       first_table(&lists->layout, job->pass)};
    wn_launch launch = {
        .kernel = &commands_kernel,
        .buffers = {{"Groups", wn_whole(job->scene->commands->groups)},
                    {"Meshes", job->scene->meshes},
                    {"Work", job->work},
                    {"FixedCommands", wn_whole(lists->fixed[job->pass])},
                    {"CompactCommands", wn_whole(lists->compact[job->pass])},
                    {"Lists", tables_and_infos(lists)},
                    {"Report", report}},
        WN_PARAMS(params),
        .groups = params.occupancy.group_count,
    };
    WN_TRY(wn_job_run(job, &launch));
    lists->ready[job->pass] = true;
    return WN_OK;
}

static wn_range tables_from(const wn_lists *lists, size_t word) {
    return wn_part(lists->tables, word * 4, lists->tables.size - word * 4);
}

wn_range wn_lists_instances(const wn_lists *lists) {
    return tables_from(lists, lists->layout.tables.instances);
}

wn_batch wn_lists_batch(const wn_lists *lists, uint32_t batch) {
    return batch < lists->batches.count ? lists->batches.items[batch] : (wn_batch){0};
}

wn_batch_bounds wn_lists_bounds(const wn_lists *lists, uint32_t batch) {
    return batch < lists->bounds.count ? lists->bounds.items[batch] : (wn_batch_bounds){0};
}

static wn_range table_of(const wn_lists *lists, wn_batch batch, uint32_t nth) {
    return tables_from(lists, (size_t)batch.table * lists->layout.tables.count +
                                  (size_t)nth * batch.table_words);
}

wn_draw_list wn_fixed_list(const wn_lists *lists, wn_pass pass, uint32_t batch, wn_range *table) {
    wn_batch found = wn_lists_batch(lists, batch);
    if (pass == WN_PASS_BLENDED || !lists->ready[pass] || found.size == 0) {
        found = (wn_batch){0};
        pass = WN_PASS_MAIN;
    }
    const wn_lists_layout *layout = &lists->layout;
    *table = table_of(lists, found, 0);
    return (wn_draw_list){
        .commands = {lists->fixed[pass].name, 0, (size_t)2 * found.first_mesh * COMMAND_SIZE},
        .instances = {lists->tables.name, layout->tables.instance_words * 4,
                      wn_lists_instances(lists).offset},
        .command_count = found.size * layout->windings,
        .mirrored_count = found.size * (layout->windings - 1),
    };
}

wn_multi_draw wn_compact_list(const wn_lists *lists, wn_pass pass, uint32_t batch, bool mirrored,
                              bool fading) {
    const wn_lists_layout *layout = &lists->layout;
    const wn_batch found = wn_lists_batch(lists, batch);
    const bool fades = layout->tables.instance_words > 1, split = layout->subsets > 1;
    if (!lists->ready[pass] || found.size == 0 || (mirrored && layout->windings == 1) ||
        (!split && fading != fades)) {
        return (wn_multi_draw){0};
    }
    const uint32_t list = mirrored * layout->subsets + (split && fading);
    const size_t first = (size_t)found.first_mesh * list_count(layout) + (size_t)list * found.size;
    return (wn_multi_draw){
        .table = table_of(lists, found, first_table(layout, pass) + list),
        .commands = lists->compact[pass].name,
        .commands_offset = first * COMMAND_SIZE,
        .most_commands = wn_lists_bounds(lists, batch).commands[mirrored][fading],
    };
}
