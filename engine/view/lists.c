#include "view/lists.h"

#include "view/entries.h"
#include "view/view.h"

#include <string.h>

#include "embedded/view/assign_ranges.comp.h"
#include "embedded/view/build_commands.comp.h"
#include "embedded/view/write.comp.h"
#include "embedded/view/write_sorted.comp.h"

static const wn_legacy_kernel build_kernel = {"view/build_commands", view_build_commands_comp, ""};
static const wn_legacy_kernel assign_kernel = {"view/assign_ranges", view_assign_ranges_comp, ""};
static const wn_legacy_kernel write_kernel = {"view/write", view_write_comp, WN_VIEW_SWITCHES};
static const wn_legacy_kernel write_sorted_kernel = {"view/write_sorted", view_write_sorted_comp,
                                              WN_VIEW_SWITCHES};

static uint32_t pass_count(const wn_view *view) {
    return view->desc.flags & WN_VIEW_OCCLUSION ? 2 : 1;
}

wn_result wn_lists_make_room(wn_view *view, const wn_plan *plan) {
    const wn_command_table *table = wn_scene_snapshot(view->scene).commands;
    wn_lists *lists = &view->lists;
    WN_TRY(WN_ARRAY_RESERVE(&view->context->heap, lists->batches, table->batches.count));
    for (uint32_t pass = 0; pass < pass_count(view); pass++) {
        WN_TRY(wn_view_reserve(view, &lists->commands[pass],
                               (size_t)table->shape.command_count * WN_COMMAND_WORDS * 4,
                               "winnow commands"));
    }
    const size_t words = table->shape.table_words + plan->entry_count * plan->params.instance_words;
    WN_TRY(wn_view_reserve(view, &lists->instances, words * 4, "winnow instances"));
    return plan->switches & WN_WITH_ORDERED ? wn_entries_make_room(view, plan) : WN_OK;
}

static wn_legacy_launch launch_with_tables(const wn_view *view, const wn_legacy_kernel *kernel, uint32_t pass) {
    wn_legacy_launch launch = wn_view_launch(view, kernel, 0);
    launch.buffers[WN_BIND_LEVELS] = wn_scene_snapshot(view->scene).levels;
    launch.buffers[WN_BIND_MESHES] = wn_scene_snapshot(view->scene).meshes;
    launch.buffers[WN_BIND_FIRST] = wn_whole(view->lists.commands[pass]);
    return launch;
}

static wn_result build_commands(wn_view *view) {
    const wn_command_table *table = wn_scene_snapshot(view->scene).commands;
    wn_lists *lists = &view->lists;
    if (lists->revision == table->revision &&
        lists->instance_words == view->plan.params.instance_words) {
        return WN_OK;
    }
    for (uint32_t pass = 0; pass < pass_count(view); pass++) {
        wn_legacy_launch launch = launch_with_tables(view, &build_kernel, pass);
        launch.buffers[WN_BIND_SECOND] = wn_whole(lists->instances);
        launch.groups = wn_divide_up(table->shape.mesh_count, 64);
        WN_TRY(wn_legacy_run(view->context, &launch));
    }
    lists->batches.count = table->batches.count;
    if (table->batches.count > 0) {
        memcpy(lists->batches.items, table->batches.items, table->batches.count * sizeof(wn_batch));
    }
    lists->revision = table->revision;
    lists->instance_words = view->plan.params.instance_words;
    return WN_OK;
}

static wn_result assign_ranges(wn_view *view, wn_pass pass) {
    wn_legacy_launch launch = launch_with_tables(view, &assign_kernel, pass);
    launch.groups = wn_divide_up(view->plan.params.bin_count, 64);
    return wn_legacy_run(view->context, &launch);
}

static wn_legacy_launch launch_to_instances(const wn_view *view, const wn_legacy_kernel *kernel,
                                     uint32_t switches) {
    wn_legacy_launch launch = wn_view_launch(view, kernel, switches);
    launch.buffers[WN_BIND_FIRST] = wn_whole(view->entries);
    launch.buffers[WN_BIND_SECOND] = wn_whole(view->lists.instances);
    return launch;
}

static wn_result write_instances(wn_view *view) {
    wn_legacy_launch launch = launch_to_instances(view, &write_kernel, WN_WITH_FADE | WN_WITH_ORDERED);
    launch.indirect = wn_part(view->work, WN_WORK_WRITE * sizeof(uint32_t), 3 * sizeof(uint32_t));
    return wn_legacy_run(view->context, &launch);
}

/* Stable sorts, the least significant key first. */
static wn_result order_instances(wn_view *view, wn_pass pass) {
    view->plan.params.count_word = WN_WORK_INSTANCES + pass;
    WN_TRY(wn_entries_sort_by_object(view));
    if (view->desc.order == WN_ORDER_NEAR_FIRST) {
        WN_TRY(wn_entries_sort_by(view, WN_BY_DISTANCE));
    }
    WN_TRY(wn_entries_sort_by(view, WN_BY_RANGE));

    wn_legacy_launch launch = launch_to_instances(view, &write_sorted_kernel, WN_WITH_FADE);
    launch.groups = wn_entries_groups(view);
    return wn_legacy_run(view->context, &launch);
}

wn_result wn_lists_write(wn_view *view, wn_pass pass) {
    view->plan.params.pass = pass;
    wn_scope_begin(view->context, "write");
    WN_TRY(build_commands(view));
    WN_TRY(assign_ranges(view, pass));
    WN_TRY(write_instances(view));
    if (view->plan.switches & WN_WITH_ORDERED && view->plan.params.bin_count > 0) {
        WN_TRY(order_instances(view, pass));
    }
    wn_scope_end(view->context);
    view->lists.ready[pass] = true;
    view->stats.unsent = true;
    return WN_OK;
}
