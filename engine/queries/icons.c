/* Only an icon that is shown covers others, so icons are settled in order of importance. A stage
 * takes the next few thousand: all test themselves at once against those shown so far, and one
 * workgroup then settles the survivors among themselves. */
#include <winnow/queries.h>

#include "base/frustum.h"
#include "gpu/context.h"
#include "shaders/queries/params.h"
#include "sort/arrays.h"
#include "sort/prefix_sum.h"
#include "sort/radix_sort.h"
#include "sort/scratch.h"

#include <math.h>

#include "embedded/queries/icons_emit.comp.h"
#include "embedded/queries/icons_gather.comp.h"
#include "embedded/queries/icons_project.comp.h"
#include "embedded/queries/icons_settle.comp.h"
#include "embedded/queries/icons_sift.comp.h"

static const wn_legacy_kernel icons_project = {"queries/icons_project", queries_icons_project_comp, ""};
static const wn_legacy_kernel icons_gather = {"queries/icons_gather", queries_icons_gather_comp, ""};
static const wn_legacy_kernel icons_sift = {"queries/icons_sift", queries_icons_sift_comp, ""};
static const wn_legacy_kernel icons_settle = {"queries/icons_settle", queries_icons_settle_comp, ""};
static const wn_legacy_kernel icons_emit = {"queries/icons_emit", queries_icons_emit_comp, ""};

_Static_assert(sizeof(wn_icon) == 6 * sizeof(uint32_t), "wn_icon must match icons_emit.comp");

#define DEFAULT_PIXELS 32.0f
#define DEFAULT_MIN_SCALE 0.5f
#define LEAST_MIN_SCALE 1e-3f /* kernels divide by it */

enum { COMMAND_WORDS = 4 };

typedef struct icon_job {
    wn_icon_params params;
    wn_count count;
    wn_host_array icons, sizes, placed, command;
    wn_range squares, fades, offsets; /* by index; the offsets end with the number on the screen */
    wn_pairs ranked;                  /* the icons on the screen: importance, index */
    wn_range stage, screen, shown;
    wn_pairs by_depth; /* the shown icons: depth, place */
} icon_job;

static bool is_open(const double plane[4]) {
    return plane[0] == 0 && plane[1] == 0 && plane[2] == 0;
}

static void set_camera(wn_icon_params *params, const wn_frustum *frustum) {
    wn_split_position(frustum->eye, params->eye_high, params->eye_low);
    for (int i = 0; i < 4; i++) {
        params->clip_x[i] = (float)frustum->to_clip[i][0];
        params->clip_y[i] = (float)frustum->to_clip[i][1];
        params->clip_w[i] = (float)frustum->to_clip[i][3];
        params->near_plane[i] = (float)frustum->planes[WN_PLANE_NEAR][i];
        params->far_plane[i] = (float)frustum->planes[WN_PLANE_FAR][i];
        params->view_axis[i] = i < 3 ? (float)frustum->forward[i] : 0;
    }
    /* A camera may lack either plane. */
    params->near_fade = is_open(frustum->planes[WN_PLANE_NEAR]) ? 0 : params->near_fade;
    params->far_fade = is_open(frustum->planes[WN_PLANE_FAR]) ? 0 : params->far_fade;
    params->width = (float)frustum->width;
    params->height = (float)frustum->height;
    params->cell_side =
        fmaxf(2 * params->half_side, fmaxf(params->width, params->height) / WN_ICON_GRID_SIDE);
}

static wn_result job_from(wn_context *context, const wn_icons_desc *desc, icon_job *job) {
    WN_CHECK_AMOUNT(desc->pixels);
    WN_CHECK_AMOUNT(desc->near_fade);
    WN_CHECK_AMOUNT(desc->far_fade);
    WN_CHECK(desc->min_scale >= 0 && desc->min_scale <= 1,
             "desc->min_scale (%g) must be from 0 to 1", desc->min_scale);
    wn_host_array gpu_count;
    const uint32_t output = WN_ARRAY_REQUIRED | WN_ARRAY_WRITTEN;
    const wn_array_use uses[] = {
        {&job->icons, "desc->icons", desc->icons, 16, desc->count, WN_ARRAY_REQUIRED},
        {&job->sizes, "desc->sizes", desc->sizes, 4, desc->count, 0},
        {&gpu_count, "desc->gpu_count", desc->gpu_count, 4, 1, 0},
        {&job->placed, "desc->placed", desc->placed, sizeof(wn_icon), desc->capacity, output},
        {&job->command, "desc->command", desc->command, 4 * COMMAND_WORDS, 1, output},
    };
    WN_TRY(wn_arrays_take(context, uses, WN_COUNT_OF(uses)));

    job->count = wn_count_of(desc->count, gpu_count);
    job->params = (wn_icon_params){
        .half_side = (desc->pixels > 0 ? desc->pixels : DEFAULT_PIXELS) / 2,
        .min_scale =
            desc->min_scale > 0 ? fmaxf(desc->min_scale, LEAST_MIN_SCALE) : DEFAULT_MIN_SCALE,
        .near_fade = desc->near_fade,
        .far_fade = desc->far_fade,
        .most = desc->count,
        .count_word = wn_count_word(job->count),
        .capacity = WN_MIN(desc->capacity, desc->count),
        .icons_first = job->icons.first,
        .icons_stride = job->icons.stride,
        .sizes_first = wn_first_or_none(job->sizes),
        .sizes_stride = job->sizes.stride,
        .placed_first = job->placed.first,
        .command_first = job->command.first,
    };
    return WN_OK;
}

static wn_result take_scratch(wn_context *context, icon_job *job) {
    const size_t count = job->params.most, capacity = job->params.capacity;
    const wn_scratch_part parts[] = {
        {&job->squares, 4 * count},
        {&job->fades, count},
        {&job->offsets, count + 1},
        {&job->ranked.keys, count},
        {&job->ranked.values, count},
        {&job->stage, WN_ICON_STAGE_GROUPS + WN_ICON_STAGE * sizeof(wn_icon_contender) / 4},
        {&job->screen, sizeof(wn_icon_screen) / 4 + WN_ICON_GRID_CELLS},
        {&job->shown, capacity * sizeof(wn_icon_shown) / 4},
        {&job->by_depth.keys, capacity},
        {&job->by_depth.values, capacity},
    };
    return wn_scratch(context, WN_SCRATCH_QUERY, parts, WN_COUNT_OF(parts));
}

static wn_result rank_icons(wn_context *context, const icon_job *job) {
    const uint32_t count = job->params.most;
    const size_t groups = wn_divide_up(count, WN_QUERY_GROUP);
    const wn_range icons = job->icons.range;
    WN_TRY(wn_legacy_run(context, &(wn_legacy_launch){.kernel = &icons_project,
                                        .buffers = {wn_count_binding(job->count, icons), icons,
                                                    wn_range_or(job->sizes, icons), job->squares,
                                                    job->offsets, job->fades},
                                        WN_PARAMS(job->params),
                                        .groups = groups}));
    WN_TRY(wn_prefix_sum(context, job->offsets, (wn_count){.most = count}));
    WN_TRY(wn_legacy_run(context, &(wn_legacy_launch){.kernel = &icons_gather,
                                        .buffers = {icons, job->offsets, job->ranked.keys,
                                                    job->ranked.values},
                                        WN_PARAMS(job->params),
                                        .groups = groups}));
    return wn_sort_pairs(context, job->ranked, (wn_count){count, job->offsets, count}, 32);
}

static wn_result settle_icons(wn_context *context, icon_job *job) {
    const wn_legacy_launch sift = {.kernel = &icons_sift,
                            .buffers = {job->screen, job->shown, job->stage, job->offsets,
                                        job->ranked.values, job->squares, job->fades},
                            WN_PARAMS(job->params),
                            .groups = WN_ICON_STAGE_GROUPS};
    const wn_legacy_launch settle = {
        .kernel = &icons_settle,
        .buffers = {job->screen, job->shown, job->stage, job->by_depth.keys, job->by_depth.values},
        WN_PARAMS(job->params),
        .groups = 1};
    wn_fill(context, job->screen, 0);
    for (uint32_t first = 0; first < job->params.most; first += WN_ICON_STAGE) {
        job->params.stage_first = first;
        WN_TRY(wn_legacy_run(context, &sift));
        WN_TRY(wn_legacy_run(context, &settle));
    }
    return WN_OK;
}

static wn_result emit_icons(wn_context *context, const icon_job *job) {
    const uint32_t capacity = job->params.capacity;
    const wn_pair_arrays pairs = {wn_words_of(job->by_depth.keys),
                                  wn_words_of(job->by_depth.values)};
    const wn_count shown = {capacity, job->screen, offsetof(wn_icon_screen, shown_count) / 4};
    WN_TRY(wn_sort_arrays(context, pairs, shown, wn_float_order()));
    return wn_legacy_run(context, &(wn_legacy_launch){.kernel = &icons_emit,
                                        .buffers = {job->screen, job->shown, job->placed.range,
                                                    job->by_depth.keys, job->by_depth.values,
                                                    job->command.range},
                                        WN_PARAMS(job->params),
                                        .groups = wn_divide_up(capacity, WN_QUERY_GROUP)});
}

static wn_result place_icons(wn_context *context, const wn_camera *camera,
                             const wn_icons_desc *desc) {
    wn_frustum frustum;
    WN_TRY(wn_frustum_from(camera, &frustum));
    WN_CHECK_GIVEN(desc);
    wn_icons_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    icon_job job;
    WN_TRY(job_from(context, &checked, &job));
    set_camera(&job.params, &frustum);
    if (job.params.capacity == 0) {
        wn_fill(context, wn_first_words(job.command, COMMAND_WORDS), 0);
        wn_fill(context, wn_first_words(job.command, 1), 4);
        return WN_OK;
    }

    wn_scope_begin(context, "icons");
    WN_TRY(take_scratch(context, &job));
    WN_TRY(rank_icons(context, &job));
    WN_TRY(settle_icons(context, &job));
    WN_TRY(emit_icons(context, &job));
    wn_scope_end(context);
    return WN_OK;
}

wn_result wn_icons_place(wn_context *context, const wn_camera *camera, const wn_icons_desc *desc) {
    WN_REQUIRE(context);
    return WN_CALL(context, place_icons(context, camera, desc));
}
