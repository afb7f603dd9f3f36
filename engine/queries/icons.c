/* Only an icon that is shown covers others, so icons are settled in order of importance. One launch
 * does all for a few. Of many, each step takes the next few thousand: all test themselves at once
 * against those shown so far, and one workgroup then settles the survivors among themselves. */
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
#include "embedded/queries/icons_few.comp.h"
#include "embedded/queries/icons_gather.comp.h"
#include "embedded/queries/icons_project.comp.h"
#include "embedded/queries/icons_settle.comp.h"
#include "embedded/queries/icons_sift.comp.h"

static const wn_kernel icons_few = WN_KERNEL(queries_icons_few_comp);
static const wn_kernel icons_project = WN_KERNEL(queries_icons_project_comp);
static const wn_kernel icons_gather = WN_KERNEL(queries_icons_gather_comp);
static const wn_kernel icons_sift = WN_KERNEL(queries_icons_sift_comp);
static const wn_kernel icons_settle = WN_KERNEL(queries_icons_settle_comp);
static const wn_kernel icons_emit = WN_KERNEL(queries_icons_emit_comp);

_Static_assert(sizeof(wn_icon) == 6 * sizeof(uint32_t), "wn_icon must match icon_output.glsl");

#define DEFAULT_PIXELS 32.0f
#define DEFAULT_MIN_SCALE 0.5f
#define LEAST_MIN_SCALE 1e-3f /* kernels divide by it */

enum {
    COMMAND_WORDS = 4,
    /* Of the pyramid of grids: 32 or 128 cells to a side. */
    LEVELS_FOR_FEW = 6,
    LEVELS_FOR_MANY = 8,
    /* To a side, where cells share lists. A float places an icon no finer. */
    MOST_CELLS = 1 << 20
};

typedef struct icon_job {
    wn_icon_source source;
    wn_icon_layout window;
    wn_count count;
    wn_host_array icons, sizes, placed, command;
} icon_job;

/* The working arrays for many icons. */
typedef struct icon_scratch {
    wn_range squares, fades, offsets; /* by index; the offsets end with the number on the screen */
    wn_pairs ranked;                  /* the icons on the screen: importance, index */
    wn_range step, screen, shown;
    wn_pairs by_depth; /* the shown icons: depth, place */
} icon_scratch;

static bool is_open(const double plane[4]) {
    return plane[0] == 0 && plane[1] == 0 && plane[2] == 0;
}

static void set_camera(wn_icon_source *source, const wn_frustum *frustum) {
    wn_split_position(frustum->eye, source->eye_high, source->eye_low);
    for (int i = 0; i < 4; i++) {
        source->clip_x[i] = (float)frustum->to_clip[i][0];
        source->clip_y[i] = (float)frustum->to_clip[i][1];
        source->clip_w[i] = (float)frustum->to_clip[i][3];
        source->near_plane[i] = (float)frustum->planes[WN_PLANE_NEAR][i];
        source->far_plane[i] = (float)frustum->planes[WN_PLANE_FAR][i];
        source->view_axis[i] = i < 3 ? (float)frustum->forward[i] : 0;
    }
    /* A camera may lack either plane. */
    source->near_fade = is_open(frustum->planes[WN_PLANE_NEAR]) ? 0 : source->near_fade;
    source->far_fade = is_open(frustum->planes[WN_PLANE_FAR]) ? 0 : source->far_fade;
}

static wn_icon_layout layout_for(const wn_icons_desc *desc, const wn_frustum *frustum, float side) {
    const uint32_t levels = desc->count <= WN_ICON_FEW ? LEVELS_FOR_FEW : LEVELS_FOR_MANY;
    const uint32_t lists = 1u << (levels - 1);
    /* Icons of one size look into a few cells, however small. One of many sizes may look into all,
     * and must meet no list twice. */
    const uint32_t cells = desc->sizes.name ? lists : MOST_CELLS;
    const float width = (float)frustum->width, height = (float)frustum->height;
    return (wn_icon_layout){
        .width = width,
        .height = height,
        .min_scale =
            desc->min_scale > 0 ? fmaxf(desc->min_scale, LEAST_MIN_SCALE) : DEFAULT_MIN_SCALE,
        .cell_side = fmaxf(side, fmaxf(width, height) / (float)cells),
        .levels = levels,
        .cell_count = (4 * lists * lists - 1) / 3,
        .last_cell = cells - 1,
        .capacity = WN_MIN(desc->capacity, desc->count),
    };
}

static wn_result job_from(wn_context *context, const wn_frustum *frustum, const wn_icons_desc *desc,
                          icon_job *job) {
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
    const float side = desc->pixels > 0 ? desc->pixels : DEFAULT_PIXELS;
    job->window = layout_for(desc, frustum, side);
    job->source = (wn_icon_source){
        .half_side = side / 2,
        .near_fade = desc->near_fade,
        .far_fade = desc->far_fade,
        .first = job->icons.first,
        .stride = job->icons.stride,
        .sizes_first = wn_first_or_none(job->sizes),
        .sizes_stride = job->sizes.stride,
    };
    set_camera(&job->source, frustum);
    return WN_OK;
}

static size_t screen_words(const icon_job *job) {
    return sizeof(wn_icon_screen) / 4 + job->window.cell_count;
}

static size_t shown_words(const icon_job *job) {
    return job->window.capacity * sizeof(wn_icon_shown) / 4;
}

static wn_result place_few(wn_context *context, const icon_job *job) {
    wn_range screen, shown, contenders;
    const wn_scratch_part parts[] = {
        {&screen, screen_words(job)},
        {&shown, shown_words(job)},
        {&contenders, WN_ICON_FEW + job->count.most * sizeof(wn_icon_contender) / 4},
    };
    WN_TRY(wn_scratch(context, WN_SCRATCH_QUERY, parts, WN_COUNT_OF(parts)));
    const wn_range icons = job->icons.range;
    const wn_icons_few_params params = {job->source, job->window, WN_COUNT_PARAMS(job->count),
                                        .placed_first = job->placed.first,
                                        .command_first = job->command.first};
    return wn_run(context,
                  &(wn_launch){.kernel = &icons_few,
                               .buffers = {{"Counter", wn_count_binding(job->count, icons)},
                                           {"Icons", icons},
                                           {"Sizes", wn_range_or(job->sizes, icons)},
                                           {"Placed", job->placed.range},
                                           {"Command", job->command.range},
                                           {"Shown", shown},
                                           {"Screen", screen},
                                           {"Contenders", contenders}},
                               WN_PARAMS(params),
                               .groups = 1});
}

static wn_result take_scratch(wn_context *context, const icon_job *job, icon_scratch *work) {
    const size_t count = job->count.most;
    const wn_scratch_part parts[] = {
        {&work->squares, 4 * count},
        {&work->fades, count},
        {&work->offsets, count + 1},
        {&work->ranked.keys, count},
        {&work->ranked.values, count},
        {&work->step, WN_ICON_MOST_SIFT_GROUPS + WN_ICON_STEP * sizeof(wn_icon_contender) / 4},
        {&work->screen, screen_words(job)},
        {&work->shown, shown_words(job)},
        {&work->by_depth.keys, job->window.capacity},
        {&work->by_depth.values, job->window.capacity},
    };
    return wn_scratch(context, WN_SCRATCH_QUERY, parts, WN_COUNT_OF(parts));
}

static wn_result rank_icons(wn_context *context, const icon_job *job, const icon_scratch *work) {
    const uint32_t count = job->count.most;
    const size_t groups = wn_divide_up(count, WN_QUERY_GROUP);
    const wn_range icons = job->icons.range;
    const wn_icons_project_params projecting = {job->source, job->window,
                                                WN_COUNT_PARAMS(job->count)};
    WN_TRY(
        wn_run(context, &(wn_launch){.kernel = &icons_project,
                                     .buffers = {{"Counter", wn_count_binding(job->count, icons)},
                                                 {"Icons", icons},
                                                 {"Sizes", wn_range_or(job->sizes, icons)},
                                                 {"Squares", work->squares},
                                                 {"Fades", work->fades},
                                                 {"Offsets", work->offsets}},
                                     WN_PARAMS(projecting),
                                     .groups = groups}));
    WN_TRY(wn_prefix_sum(context, work->offsets, (wn_count){.most = count}));
    const wn_icons_gather_params gathering = {count, job->icons.first, job->icons.stride,
                                              job->window.cell_count};
    WN_TRY(wn_run(context, &(wn_launch){.kernel = &icons_gather,
                                        .buffers = {{"Icons", icons},
                                                    {"Offsets", work->offsets},
                                                    {"Keys", work->ranked.keys},
                                                    {"Ranked", work->ranked.values},
                                                    {"Screen", work->screen}},
                                        WN_PARAMS(gathering),
                                        .groups = groups}));
    return wn_sort_pairs(context, work->ranked, (wn_count){count, work->offsets, count}, 32);
}

static wn_result settle_step(wn_context *context, const icon_job *job, const icon_scratch *work,
                             uint32_t first_rank) {
    const wn_icons_sift_params sifting = {job->window, job->count.most, first_rank};
    wn_launch sift = {.kernel = &icons_sift,
                      .buffers = {{"Offsets", work->offsets},
                                  {"Ranked", work->ranked.values},
                                  {"Squares", work->squares},
                                  {"Fades", work->fades},
                                  {"Shown", work->shown},
                                  {"Screen", work->screen},
                                  {"Step", work->step}},
                      WN_PARAMS(sifting)};
    if (WN_MIN(first_rank, job->window.capacity) <= WN_ICON_MANY_SHOWN) {
        sift.groups = WN_ICON_SIFT_GROUPS;
    } else {
        sift.indirect =
            (wn_range){work->screen.buffer, work->screen.offset + offsetof(wn_icon_screen, sift_x),
                       3 * sizeof(uint32_t)};
    }
    WN_TRY(wn_run(context, &sift));
    const wn_icons_settle_params settling = {job->window};
    return wn_run(context, &(wn_launch){.kernel = &icons_settle,
                                        .buffers = {{"Shown", work->shown},
                                                    {"Depths", work->by_depth.keys},
                                                    {"Places", work->by_depth.values},
                                                    {"Screen", work->screen},
                                                    {"Step", work->step}},
                                        WN_PARAMS(settling),
                                        .groups = 1});
}

static wn_result emit_icons(wn_context *context, const icon_job *job, const icon_scratch *work) {
    const uint32_t capacity = job->window.capacity;
    const wn_pair_arrays pairs = {wn_words_of(work->by_depth.keys),
                                  wn_words_of(work->by_depth.values)};
    const wn_count shown = {capacity, work->screen, offsetof(wn_icon_screen, shown_count) / 4};
    WN_TRY(wn_sort_arrays(context, pairs, shown, wn_float_order()));
    const wn_icons_emit_params params = {job->placed.first, job->command.first};
    return wn_run(context, &(wn_launch){.kernel = &icons_emit,
                                        .buffers = {{"Screen", work->screen},
                                                    {"Shown", work->shown},
                                                    {"Places", work->by_depth.values},
                                                    {"Placed", job->placed.range},
                                                    {"Command", job->command.range}},
                                        WN_PARAMS(params),
                                        .groups = wn_divide_up(capacity, WN_QUERY_GROUP)});
}

static wn_result place_many(wn_context *context, const icon_job *job) {
    icon_scratch work;
    WN_TRY(take_scratch(context, job, &work));
    WN_TRY(rank_icons(context, job, &work));
    for (uint32_t first = 0; first < job->count.most; first += WN_ICON_STEP) {
        WN_TRY(settle_step(context, job, &work, first));
    }
    return emit_icons(context, job, &work);
}

static wn_result place_icons(wn_context *context, const wn_camera *camera,
                             const wn_icons_desc *desc) {
    wn_frustum frustum;
    WN_TRY(wn_frustum_from(camera, &frustum));
    WN_CHECK_GIVEN(desc);
    wn_icons_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    icon_job job;
    WN_TRY(job_from(context, &frustum, &checked, &job));
    if (job.window.capacity == 0) {
        wn_fill(context, wn_first_words(job.command, COMMAND_WORDS), 0);
        wn_fill(context, wn_first_words(job.command, 1), 4);
        return WN_OK;
    }

    wn_scope_begin(context, "icons");
    WN_TRY(checked.count <= WN_ICON_FEW ? place_few(context, &job) : place_many(context, &job));
    wn_scope_end(context);
    return WN_OK;
}

wn_result wn_icons_place(wn_context *context, const wn_camera *camera, const wn_icons_desc *desc) {
    WN_REQUIRE(context);
    return WN_CALL(context, place_icons(context, camera, desc));
}

static wn_result compile_icons(wn_context *context) {
    static const wn_kernel *const kernels[] = {&icons_few,  &icons_project, &icons_gather,
                                               &icons_sift, &icons_settle,  &icons_emit};
    WN_TRY(wn_kernels_compile(context, kernels, WN_COUNT_OF(kernels), 0));
    return wn_sort_pairs_compile(context);
}

wn_result wn_icons_compile(wn_context *context) {
    WN_REQUIRE(context);
    return WN_CALL(context, compile_icons(context));
}
