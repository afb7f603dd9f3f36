#include "view/entries.h"

#include "view/view.h"

#include "embedded/view/rekey.comp.h"

static const wn_legacy_kernel rekey_kernel = {"view/rekey", view_rekey_comp, WN_VIEW_SWITCHES};

wn_result wn_entries_make_room(wn_view *view, const wn_plan *plan) {
    WN_TRY(wn_sort_pairs_reserve(view->context, (uint32_t)plan->entry_count));
    return wn_view_reserve(view, &view->entries, (size_t)plan->params.values_at * 8,
                           "winnow sorted instances");
}

wn_count wn_entries_count(const wn_view *view) {
    return (wn_count){
        .most = (uint32_t)view->plan.entry_count,
        .gpu = wn_part(view->work, 0, (size_t)WN_WORK_COUNTERS * 4),
        .word = view->plan.params.count_word,
    };
}

wn_pairs wn_entries_pairs(const wn_view *view) {
    const size_t size = (size_t)view->plan.params.values_at * 4;
    return (wn_pairs){wn_part(view->entries, 0, size), wn_part(view->entries, size, size)};
}

size_t wn_entries_groups(const wn_view *view) {
    return wn_striding_groups(view->context, view->plan.entry_count);
}

static wn_result sort(wn_view *view, uint32_t key_bits) {
    return wn_sort_pairs(view->context, wn_entries_pairs(view), wn_entries_count(view), key_bits);
}

wn_result wn_entries_sort_by_object(wn_view *view) {
    return sort(view, wn_bits_for(view->plan.params.opened));
}

wn_result wn_entries_rekey(wn_view *view, uint32_t key) {
    view->plan.params.key = key;
    wn_legacy_launch launch = wn_view_launch(view, &rekey_kernel, WN_WITH_FADE);
    launch.buffers[WN_BIND_LEVELS] = wn_scene_snapshot(view->scene).levels;
    launch.buffers[WN_BIND_FIRST] = wn_whole(view->entries);
    launch.groups = wn_entries_groups(view);
    return wn_legacy_run(view->context, &launch);
}

wn_result wn_entries_sort_by(wn_view *view, uint32_t key) {
    WN_TRY(wn_entries_rekey(view, key));
    return sort(view, key == WN_BY_RANGE ? wn_bits_for(view->plan.entry_count) : 32);
}
