#include "view/preserve.h"

#include "embedded/view/preserve.comp.h"

static const wn_kernel preserve_kernel = WN_KERNEL(view_preserve_comp);

_Static_assert(WN_OBSERVER_GROUP == WN_PRESERVED_VIEWS, "a group takes one launch");

wn_result wn_preserve_compile(wn_context *context, wn_variant variant) {
    const bool reads_history = variant & (WN_WITH(HISTORY) | WN_WITH(LOD_HISTORY));
    return reads_history ? wn_kernel_compile(context, &preserve_kernel, 0) : WN_OK;
}

static wn_preserve_params describe_targets(const wn_snapshot *scene, const wn_targets *targets) {
    const uint32_t first = targets->page * scene->page_objects;
    return (wn_preserve_params){
        .page = {.first = first, .end = WN_MIN(first + scene->page_objects, scene->opened)},
        .first = targets->indices.first,
        .stride = targets->indices.stride,
        .begin = targets->begin,
        .count = targets->count,
        .count_at = targets->gpu_count.range.buffer ? targets->gpu_count.first : WN_NONE,
        .double_precision = scene->double_precision,
    };
}

/* A block that is not read must still be bound. */
static wn_range given_or(wn_range range, wn_range stand_in) {
    return range.buffer ? range : stand_in;
}

static wn_result preserve(wn_observer *const *group, size_t count, const wn_targets *targets) {
    const wn_view *first = (const wn_view *)group[0];
    const wn_snapshot scene = wn_scene_snapshot(first->scene);
    struct {
        wn_preserve_params params;
        wn_other_prepare others[WN_PRESERVED_VIEWS];
    } block = {.params = describe_targets(&scene, targets)};
    wn_range histories[WN_PRESERVED_VIEWS] = {{0}};
    for (size_t i = 0; i < count; i++) {
        const wn_view *view = (const wn_view *)group[i];
        wn_preserved_view *described = &block.params.views[i];
        wn_split_position(view->plan.frustum.eye, described->eye_high, described->eye_low);
        described->objects = view->culling.histories.objects;
        block.others[i] = wn_plan_seen_from(&view->plan, &view->plan);
        histories[i] = wn_whole(view->culling.histories.buffer);
    }
    const wn_launch launch = {
        .kernel = &preserve_kernel,
        .buffers = {{"Indices", given_or(targets->indices.range, scene.models)},
                    {"Count", given_or(targets->gpu_count.range, scene.models)},
                    {"Models", scene.models},
                    {"History0", histories[0]},
                    {"History1", given_or(histories[1], histories[0])},
                    {"History2", given_or(histories[2], histories[0])},
                    {"History3", given_or(histories[3], histories[0])},
                    {"wn_page_block_0", scene.pages[targets->page]}},
        WN_PARAMS(block),
        .groups = wn_divide_up(targets->count, 64),
        .independent = true,
    };
    return wn_run(first->context, &launch);
}

void wn_preserve_history(wn_view *view, bool wanted) {
    view->observer.before_change = wanted ? preserve : NULL;
}
