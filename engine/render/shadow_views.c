#include "render/shadow_views.h"

#include "render/frame_clock.h"
#include "view/internal.h"

#include <stdlib.h>

struct wn_shadow_view_set {
    wn_owned on_camera, on_renderer; /* whichever goes first destroys the set */
    wn_shadow_view_sets *sets;
    wn_heap *heap;
    wn_view *views[WN_MAX_SHADOW_FACES]; /* by the face's number */
    wn_texel_grid grid;
    /* Age goes by this camera's draws alone, so that other cameras cost it no history. */
    uint64_t draws, frames, latest_frame;
    struct {
        uint64_t draw, frame; /* 0 for never */
    } last_use[WN_MAX_SHADOW_FACES];
};

static void destroy_set(wn_shadow_view_set *set) {
    for (uint32_t i = 0; i < WN_MAX_SHADOW_FACES; i++) {
        wn_view_destroy(set->views[i]);
    }
    if (set->sets->latest == set) {
        set->sets->latest = NULL;
    }
    wn_disown(&set->on_camera);
    wn_disown(&set->on_renderer);
    wn_free(set->heap, set, sizeof *set);
}

static void destroy_with_camera(wn_owned *link) {
    destroy_set((wn_shadow_view_set *)link);
}

static void destroy_with_renderer(wn_owned *link) {
    destroy_with_camera(
        (wn_owned *)(void *)((char *)link - offsetof(wn_shadow_view_set, on_renderer)));
}

static wn_shadow_view_set *set_of(wn_view *camera_view) {
    wn_owned *link = *wn_view_dependents(camera_view);
    while (link && link->destroy != destroy_with_camera) {
        link = link->next;
    }
    return (wn_shadow_view_set *)link;
}

wn_result wn_shadow_views_reserve(wn_context *context, wn_shadow_view_sets *sets,
                                  wn_view *camera_view, const wn_shadow_faces *faces,
                                  wn_view *views[WN_MAX_SHADOW_FACES]) {
    if (faces->count == 0) {
        return WN_OK;
    }
    wn_shadow_view_set *set = set_of(camera_view);
    if (!set) {
        set = wn_allocate(&context->heap, sizeof *set);
        if (!set) {
            return WN_ERROR_MEMORY;
        }
        set->sets = sets;
        set->heap = &context->heap;
        wn_own(wn_view_dependents(camera_view), &set->on_camera, destroy_with_camera);
        wn_own(&sets->all, &set->on_renderer, destroy_with_renderer);
    }
    for (uint32_t i = 0; i < faces->count; i++) {
        wn_view **view = &set->views[faces->all[i].number];
        if (!*view) {
            WN_TRY(wn_view_create(wn_view_scene(camera_view), NULL, view));
        }
        views[i] = *view;
    }
    return WN_OK;
}

/* Destroys the views that were never used or are stale, and with the last of them the set. */
static void give_back_unused(wn_shadow_view_set *set) {
    bool any_left = false;
    for (uint32_t i = 0; i < WN_MAX_SHADOW_FACES; i++) {
        const uint64_t used = set->last_use[i].frame;
        if (used == 0 || used + WN_STALE_AFTER_FRAMES < set->frames) {
            wn_view_destroy(set->views[i]);
            set->views[i] = NULL;
        }
        any_left |= set->views[i] != NULL;
    }
    if (!any_left) {
        destroy_set(set);
    }
}

void wn_shadow_views_commit(wn_shadow_view_sets *sets, wn_view *camera_view,
                            const wn_shadow_faces *faces, uint64_t frame) {
    wn_shadow_view_set *set = sets->latest = set_of(camera_view);
    if (!set) {
        return;
    }
    set->grid = faces->grid;
    set->draws++;
    set->frames += set->latest_frame != frame;
    set->latest_frame = frame;
    for (uint32_t i = 0; i < faces->count; i++) {
        set->last_use[faces->all[i].number].draw = set->draws;
        set->last_use[faces->all[i].number].frame = set->frames;
    }
    give_back_unused(set);
}

wn_texel_grid wn_shadow_views_texel_grid(wn_view *camera_view) {
    const wn_shadow_view_set *set = set_of(camera_view);
    return set ? set->grid : (wn_texel_grid){0};
}

void wn_shadow_views_roll_back(wn_view *camera_view) {
    wn_shadow_view_set *set = set_of(camera_view);
    if (set) {
        give_back_unused(set);
    }
}

wn_result wn_shadow_views_sum_stats(const wn_shadow_view_sets *sets, bool wait,
                                    wn_view_stats *stats) {
    WN_TRY(wn_check_output("stats", stats));
    const wn_shadow_view_set *set = sets->latest;
    wn_view_stats sum = {0};
    for (uint32_t i = 0; set && i < WN_MAX_SHADOW_FACES; i++) {
        if (set->last_use[i].draw == set->draws) {
            wn_view_stats one = {.struct_size = sizeof one};
            WN_TRY(wn_view_read_stats(set->views[i], wait, &one));
            sum.prepare = WN_MAX(sum.prepare, one.prepare);
            sum.triangles += one.triangles;
            sum.gpu_ns += one.gpu_ns;
            sum.listed += one.listed;
            sum.dropped += one.dropped;
            sum.tested += one.tested;
        }
    }
    wn_write_output(stats, &sum, sizeof sum);
    return WN_OK;
}

/* The generation tells models apart where one view's figures are a frame older than another's. */
static int compare_levels(const void *a, const void *b) {
    const wn_level_stats *one = a, *other = b;
    const uint32_t keys[][2] = {{one->model.index, other->model.index},
                                {one->model.generation, other->model.generation},
                                {one->level, other->level}};
    for (size_t i = 0; i < WN_COUNT_OF(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

/* Leaves one row for each level, in order, and gives their number. */
static size_t add_up(wn_level_stats *levels, size_t count) {
    if (count == 0) {
        return 0;
    }
    qsort(levels, count, sizeof *levels, compare_levels);
    wn_level_stats *sum = levels;
    for (size_t i = 1; i < count; i++) {
        if (compare_levels(sum, &levels[i]) == 0) {
            sum->instances += levels[i].instances;
            sum->triangles += levels[i].triangles;
        } else {
            *++sum = levels[i];
        }
    }
    return (size_t)(sum - levels) + 1;
}

wn_result wn_shadow_views_sum_model_stats(wn_heap *heap, wn_shadow_view_sets *sets, bool wait,
                                          wn_model_stats *stats) {
    WN_TRY(wn_check_output("stats", stats));
    const wn_shadow_view_set *set = sets->latest;
    wn_model_stats sum = {0};
    for (uint32_t i = 0; set && i < WN_MAX_SHADOW_FACES; i++) {
        if (set->last_use[i].draw == set->draws) {
            wn_model_stats one = {.struct_size = sizeof one};
            WN_TRY(wn_view_read_model_stats(set->views[i], wait, &one));
            WN_TRY(WN_ARRAY_RESERVE(heap, sets->levels, sum.count + one.count));
            for (size_t row = 0; row < one.count; row++) {
                sets->levels.items[sum.count++] = one.levels[row];
            }
            sum.prepare = WN_MAX(sum.prepare, one.prepare);
        }
    }
    sum.levels = sets->levels.items;
    sum.count = add_up(sets->levels.items, sum.count);
    wn_write_output(stats, &sum, sizeof sum);
    return WN_OK;
}

void wn_shadow_views_destroy_all(wn_heap *heap, wn_shadow_view_sets *sets) {
    WN_ARRAY_FREE(heap, sets->levels);
    wn_destroy_owned(&sets->all);
}
