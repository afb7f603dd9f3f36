#include "animation/animator.h"
#include "scene/internal.h"
#include "scene/snapshot.h"

#include <math.h>

#include "embedded/animation/play.comp.h"

static const wn_kernel play_kernel = WN_KERNEL(animation_play_comp);

_Static_assert(sizeof(wn_play) == 24 && WN_PLAY_KEEP == 1 && WN_PLAY_ONCE == 2 &&
                   WN_PLAY_PAUSED == 4,
               "as in play.comp");

enum { MOST_QUEUED = 16384 };

wn_result wn_plays_compile(wn_context *context) {
    return wn_scene_compile(context, &play_kernel);
}

void wn_plays_release(wn_heap *heap, wn_plays *plays) {
    WN_ARRAY_FREE(heap, plays->queue);
    WN_ARRAY_FREE(heap, plays->queued);
    *plays = (wn_plays){0};
}

/* The kernel reads the objects' generations, the clock and the clips. */
static wn_result send_inputs(wn_animator *animator) {
    WN_TRY(wn_scene_send_changes(animator->scene));
    wn_scope_begin(animator->context, "upload");
    return wn_tables_send(animator->context, &animator->tables);
}

/* `params` has its items. */
static wn_result launch(wn_animator *animator, wn_play_params params, wn_host_array plays,
                        wn_host_array indices, wn_host_array gpu_count) {
    const wn_snapshot scene = wn_scene_snapshot(animator->scene);
    params = (wn_play_params){
        .plays = {plays.first, plays.stride},
        .indices = {indices.first, indices.stride},
        .gpu_count = {gpu_count.first, gpu_count.stride},
        .begin = params.begin,
        .count = params.count,
        .first_index = params.first_index,
        .clip_count = animator->tables.clips.pool.count,
        .opened = scene.opened,
        .page_objects = scene.page_objects,
    };
    animator->poses_changed = true;
    /* A block that is not read must still be bound. */
    return wn_scene_run(
        animator->scene,
        (wn_launch){.kernel = &play_kernel,
                    .buffers = {{"Animation", wn_whole(animator->tables.buffer)},
                                {"Plays", plays.range},
                                {"Indices", indices.stride ? indices.range : plays.range},
                                {"Count", gpu_count.stride ? gpu_count.range : plays.range}},
                    WN_PARAMS(params),
                    .groups = wn_divide_up(params.count, 64)});
}

/* ---- From the CPU --------------------------------------------------------------------------- */

static size_t most_queued(const wn_context *context) {
    return WN_MIN(wn_ring_reach(context) / sizeof(wn_queued_play), MOST_QUEUED);
}

wn_result wn_plays_make_room(wn_animator *animator, size_t count, size_t end) {
    wn_context *context = animator->context;
    wn_plays *plays = &animator->plays;
    const size_t words = wn_divide_up(end, 64);
    WN_TRY(WN_ARRAY_RESERVE(&context->heap, plays->queue,
                            WN_MIN(plays->queue.count + count, most_queued(context))));
    WN_TRY(WN_ARRAY_RESERVE(&context->heap, plays->queued, words));
    while (plays->queued.count < words) {
        plays->queued.items[plays->queued.count++] = 0;
    }
    return wn_tables_make_room(context, &animator->tables, (wn_table_sizes){.states = end});
}

/* Empties the queue, and leaves at its front the plays whose objects are still there. */
static uint32_t take_queue(wn_plays *plays, const wn_scene *scene) {
    uint32_t kept = 0;
    for (size_t i = 0; i < plays->queue.count; i++) {
        const wn_queued_play each = plays->queue.items[i];
        plays->queued.items[each.object.index / 64] = 0;
        if (wn_scene_has_object(scene, each.object)) {
            plays->queue.items[kept++] = each;
        }
    }
    plays->queue.count = 0;
    return kept;
}

wn_result wn_plays_send(wn_animator *animator) {
    enum { STRIDE = sizeof(wn_queued_play) / 4, PLAY = offsetof(wn_queued_play, play) / 4 };
    const uint32_t count = take_queue(&animator->plays, animator->scene);
    if (count == 0) {
        return WN_OK;
    }
    WN_TRY(send_inputs(animator));
    wn_range sent;
    WN_TRY(wn_ring_push(animator->context, animator->plays.queue.items,
                        count * sizeof(wn_queued_play), &sent));
    WN_TRY(launch(animator, (wn_play_params){.count = count}, (wn_host_array){sent, PLAY, STRIDE},
                  (wn_host_array){sent, 0, STRIDE}, (wn_host_array){0}));
    wn_scope_end(animator->context);
    return WN_OK;
}

/* An object's plays apply in order, so a second one waits for the next launch. */
wn_result wn_plays_queue(wn_animator *animator, wn_object object, wn_play play) {
    wn_plays *plays = &animator->plays;
    uint64_t *word = &plays->queued.items[object.index / 64];
    const uint64_t bit = UINT64_C(1) << object.index % 64;
    if (*word & bit || plays->queue.count == most_queued(animator->context)) {
        WN_TRY(wn_plays_send(animator));
    }
    *word |= bit;
    plays->queue.items[plays->queue.count++] = (wn_queued_play){object, play};
    return WN_OK;
}

static wn_result check_play(const wn_tables *tables, const wn_play *play, size_t i) {
    const wn_clip clip = play->clip;
    if ((clip.index || clip.generation) && !wn_clip_is_live(tables, clip)) {
        const bool issued = wn_pool_was_issued(&tables->clips.pool, clip.index, clip.generation);
        return WN_FAIL(WN_ERROR_STALE_HANDLE, "plays[%zu].clip was %s", i,
                       issued ? "destroyed" : "never issued");
    }
    WN_CHECK(isfinite(play->phase), "plays[%zu].phase is not finite", i);
    WN_CHECK(isfinite(play->speed), "plays[%zu].speed is not finite", i);
    WN_CHECK(play->fade >= 0 && isfinite(play->fade),
             "plays[%zu].fade (%g) must be finite and not negative", i, play->fade);
    WN_CHECK((play->flags & WN_CLIP_LOOP) == 0,
             "plays[%zu].flags has WN_CLIP_LOOP, which belongs in the clip's wn_clip_desc", i);
    WN_CHECK((play->flags & ~(uint32_t)(WN_PLAY_KEEP | WN_PLAY_ONCE | WN_PLAY_PAUSED)) == 0,
             "plays[%zu].flags has unknown bits", i);
    return WN_OK;
}

static wn_result check_objects(const wn_scene *scene, size_t count, const wn_object *objects) {
    const wn_result result = wn_scene_check_objects(scene, count, objects);
    for (size_t i = 0; result != WN_OK && objects && i < count; i++) {
        WN_CHECK(!wn_scene_is_reserved(scene, objects[i].index),
                 "objects[%zu] is reserved: play it with wn_objects_play_gpu", i);
    }
    return result;
}

/* Any object can play no clip. */
static wn_result check_fit(const wn_animator *animator, wn_object object, wn_clip clip, size_t i) {
    if (clip.generation == 0) {
        return WN_OK;
    }
    const uint32_t skeleton = animator->tables.clips.items[clip.index].record.skeleton;
    const wn_result result = wn_skins_check_object(animator, object, skeleton);
    return result == WN_OK ? WN_OK : WN_FAIL(result, "objects[%zu] %s", i, wn_last_error());
}

static wn_result play_from_cpu(wn_animator *animator, size_t count, const wn_object *objects,
                               const wn_play *plays) {
    WN_TRY(check_objects(animator->scene, count, objects));
    WN_CHECK(count == 0 || plays != NULL, "plays is NULL");
    size_t end = 0;
    for (size_t i = 0; i < count; i++) {
        WN_TRY(check_play(&animator->tables, &plays[i], i));
        WN_TRY(check_fit(animator, objects[i], plays[i].clip, i));
        end = WN_MAX(end, (size_t)objects[i].index + 1);
    }
    WN_TRY(wn_plays_make_room(animator, count, end));
    for (size_t i = 0; i < count; i++) {
        WN_TRY(wn_plays_queue(animator, objects[i], plays[i]));
    }
    return WN_OK;
}

wn_result wn_objects_play(wn_animator *animator, size_t count, const wn_object *objects,
                          const wn_play *plays) {
    WN_REQUIRE(animator);
    return WN_CALL(animator->context, play_from_cpu(animator, count, objects, plays));
}

/* ---- From a host's kernel ------------------------------------------------------------------- */

static wn_result check_arrays(wn_context *context, const wn_gpu_play_desc *desc) {
    WN_CHECK(desc->indices.name || desc->count <= UINT32_MAX - desc->first_index,
             "desc->first_index + desc->count is past 32 bits");
    WN_TRY(wn_host_array_check(context, "desc->plays", desc->plays, sizeof(wn_play), desc->count,
                               WN_ARRAY_REQUIRED));
    WN_TRY(wn_host_array_check(context, "desc->indices", desc->indices, 4, desc->count, 0));
    return wn_host_array_check(context, "desc->gpu_count", desc->gpu_count, 4, 1, 0);
}

static wn_result play_from_gpu(wn_animator *animator, const wn_gpu_play_desc *desc) {
    wn_context *context = animator->context;
    WN_CHECK_GIVEN(desc);
    wn_gpu_play_desc d;
    WN_TRY(WN_READ_DESC(desc, &d));
    WN_TRY(check_arrays(context, &d));
    if (d.count == 0) {
        return WN_OK;
    }
    const uint32_t named = d.indices.name ? UINT32_MAX : d.first_index + d.count;
    const size_t end = WN_MIN(named, wn_scene_opened_end(animator->scene));
    WN_TRY(wn_tables_make_room(context, &animator->tables, (wn_table_sizes){.states = end}));

    WN_TRY(wn_plays_send(animator));
    WN_TRY(send_inputs(animator));
    const size_t piece = WN_MIN(wn_host_array_reach(context, d.plays, sizeof(wn_play)),
                                wn_host_array_reach(context, d.indices, 4));
    for (wn_play_params at = {.first_index = d.first_index}; at.begin < d.count;
         at.begin += at.count) {
        at.count = (uint32_t)WN_MIN(piece, d.count - at.begin);
        WN_TRY(launch(animator, at,
                      wn_host_array_slice(context, d.plays, sizeof(wn_play), at.begin, at.count),
                      wn_host_array_slice(context, d.indices, 4, at.begin, at.count),
                      wn_host_array_slice(context, d.gpu_count, 4, 0, 1)));
    }
    wn_scope_end(context);
    return WN_OK;
}

wn_result wn_objects_play_gpu(wn_animator *animator, const wn_gpu_play_desc *desc) {
    WN_REQUIRE(animator);
    return WN_CALL(animator->context, play_from_gpu(animator, desc));
}
