#include "view/blended.h"

#include "sort/prefix_sum.h"
#include "view/entries.h"
#include "view/view.h"

#include "embedded/view/blend_collect.comp.h"
#include "embedded/view/blend_expand.comp.h"
#include "embedded/view/blend_write.comp.h"

static const wn_legacy_kernel collect_kernel = {"view/blend_collect", view_blend_collect_comp,
                                         WN_VIEW_SWITCHES};
static const wn_legacy_kernel expand_kernel = {"view/blend_expand", view_blend_expand_comp,
                                        WN_VIEW_SWITCHES};
static const wn_legacy_kernel write_kernel = {"view/blend_write", view_blend_write_comp, WN_VIEW_SWITCHES};

wn_result wn_blended_make_room(wn_view *view, wn_plan *plan) {
    const wn_table_shape *shape = &wn_scene_snapshot(view->scene).commands->shape;
    const wn_limits *limits = &view->context->limits;
    if (shape->blended_batches == 0) {
        return WN_OK;
    }
    wn_view_params *params = &plan->params;
    const uint64_t possible = (uint64_t)wn_scene_snapshot(view->scene).capacity *
                              params->instance_words * shape->most_blended;
    const uint64_t room = WN_MIN(possible, view->desc.max_blended);
    const uint64_t block_words =
        WN_TABLE_HEADER_WORDS +
        room * (WN_TABLE_DRAW_WORDS + params->instance_words + WN_COMMAND_WORDS);
    if ((block_words * 4 + limits->alignment) * shape->blended_batches > limits->binding_size) {
        return WN_FAIL(WN_ERROR_LIMIT,
                       "the view's max_blended (%u) is too high for %u batches with blended meshes",
                       view->desc.max_blended, shape->blended_batches);
    }
    params->pane_room = (uint32_t)room;
    params->pane_values_at = (uint32_t)wn_round_up(params->pane_room, limits->alignment / 4);
    params->blended_batches = shape->blended_batches;
    params->blended_words = (uint32_t)wn_round_up((size_t)block_words, limits->alignment / 4);

    WN_TRY(wn_entries_make_room(view, plan));
    WN_TRY(wn_prefix_sum_prepare(view->context, (uint32_t)plan->entry_count));
    if (shape->blended_batches > 1) {
        WN_TRY(wn_sort_pairs_reserve(view->context, params->pane_room));
    }
    WN_TRY(wn_view_reserve(view, &view->blended.panes,
                           (size_t)params->pane_values_at * (2 + WN_PANE_WORDS) * 4,
                           "winnow blended meshes"));
    return wn_view_reserve(view, &view->blended.lists,
                           (size_t)params->blended_words * params->blended_batches * 4,
                           "winnow blended lists");
}

static wn_legacy_launch launch_of(const wn_view *view, const wn_legacy_kernel *kernel, wn_storage first,
                           wn_storage second) {
    wn_legacy_launch launch = wn_view_launch(view, kernel, WN_WITH_FADE);
    launch.buffers[WN_BIND_LEVELS] = wn_scene_snapshot(view->scene).levels;
    launch.buffers[WN_BIND_MESHES] = wn_scene_snapshot(view->scene).meshes;
    launch.buffers[WN_BIND_FIRST] = wn_whole(first);
    launch.buffers[WN_BIND_SECOND] = wn_whole(second);
    return launch;
}

static wn_result sort_near_to_far(wn_view *view) {
    wn_legacy_launch launch = launch_of(view, &collect_kernel, view->entries, (wn_storage){0});
    launch.indirect = wn_per_cluster(view, WN_PASS_MAIN);
    WN_TRY(wn_legacy_run(view->context, &launch));
    WN_TRY(wn_entries_sort_by_object(view));
    return wn_entries_sort_by(view, WN_BY_DISTANCE);
}

static wn_result expand_to_panes(wn_view *view) {
    WN_TRY(wn_entries_rekey(view, WN_BY_PANES));
    WN_TRY(wn_prefix_sum(view->context, wn_entries_pairs(view).keys, wn_entries_count(view)));
    wn_legacy_launch launch = launch_of(view, &expand_kernel, view->entries, view->blended.panes);
    launch.groups = wn_entries_groups(view);
    return wn_legacy_run(view->context, &launch);
}

static wn_result group_by_batch(wn_view *view) {
    const wn_view_params *params = &view->plan.params;
    if (params->blended_batches == 1) {
        return WN_OK;
    }
    const size_t size = (size_t)params->pane_values_at * 4;
    const wn_pairs pairs = {wn_part(view->blended.panes, 0, size),
                            wn_part(view->blended.panes, size, size)};
    const wn_count count = {params->pane_room, wn_entries_count(view).gpu, WN_WORK_PANES};
    return wn_sort_pairs(view->context, pairs, count, wn_bits_for(params->blended_batches));
}

wn_result wn_blended_write(wn_view *view) {
    wn_view_params *params = &view->plan.params;
    if (params->blended_batches == 0) {
        return WN_OK;
    }
    params->count_word = WN_WORK_BLENDED;
    wn_scope_begin(view->context, "write");
    WN_TRY(sort_near_to_far(view));
    WN_TRY(expand_to_panes(view));
    WN_TRY(group_by_batch(view));

    wn_legacy_launch launch = launch_of(view, &write_kernel, view->blended.panes, view->blended.lists);
    launch.groups = wn_striding_groups(view->context, params->pane_room);
    WN_TRY(wn_legacy_run(view->context, &launch));
    wn_scope_end(view->context);
    view->blended.ready = true;
    return WN_OK;
}

wn_range wn_blended_block(const wn_view *view, uint32_t place) {
    const size_t size = (size_t)view->plan.params.blended_words * 4;
    return wn_part(view->blended.lists, place * size, size);
}

wn_draw_list wn_blended_list(const wn_view *view, uint32_t place) {
    const wn_view_params *params = &view->plan.params;
    const wn_range block = wn_blended_block(view, place);
    const size_t room = params->pane_room;
    const size_t table_end =
        block.offset + (WN_TABLE_HEADER_WORDS + room * WN_TABLE_DRAW_WORDS) * 4;
    return (wn_draw_list){
        .commands = {block.buffer, 0, table_end + room * params->instance_words * 4},
        .instances = {block.buffer, params->instance_words * 4, table_end},
        .gpu_count = {block.buffer, 0, block.offset + (size_t)(WN_TABLE_HEADER_WORDS - 1) * 4},
        .command_count = params->pane_room,
    };
}
