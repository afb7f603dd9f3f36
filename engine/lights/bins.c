/* One camera's lights: cull, gather those in view, mask the columns and rows, bin each tile. */
#include "gpu/readback.h"
#include "lights/set.h"
#include "lights/tiling.h"

#include <string.h>

#include "embedded/lights/bin.comp.h"
#include "embedded/lights/cull.comp.h"
#include "embedded/lights/gather.comp.h"
#include "embedded/lights/lookup.glsl.h"
#include "embedded/lights/mask.comp.h"

static const wn_kernel cull_kernel = WN_KERNEL(lights_cull_comp);
static const wn_kernel gather_kernel = WN_KERNEL(lights_gather_comp);
static const wn_kernel mask_kernel = WN_KERNEL(lights_mask_comp);
static const wn_kernel bin_kernel = WN_KERNEL(lights_bin_comp);

enum { WORD = sizeof(uint32_t), TILE_WORDS = sizeof(wn_light_tile) / WORD };

struct wn_light_bins {
    wn_owned owned;
    wn_context *context;
    size_t most_list_words;
    wn_storage visible, lists, scratch;
    wn_storage peak; /* a wn_light_demand */
    wn_readback reports;
    uint64_t prepares;
    wn_light_stats stats;   /* the latest that arrived; its `prepare` is 0 before the first */
    wn_light_demand demand; /* the latest peak that arrived */
};

/* All that one prepare's kernels take. */
typedef struct binning {
    wn_light_cull_params cull;
    wn_light_bin_params bin;
    wn_range records, visible, lists, peak, report;
    wn_range verdicts, group_counts, rectangles, areas, masks, totals;
} binning;

static void destroy_bins(wn_owned *owned) {
    wn_light_bins *bins = (wn_light_bins *)owned;
    wn_context *context = bins->context;
    wn_readback_destroy(context, &bins->reports);
    wn_storage_destroy(context, &bins->visible);
    wn_storage_destroy(context, &bins->lists);
    wn_storage_destroy(context, &bins->scratch);
    wn_storage_destroy(context, &bins->peak);
    wn_disown(owned);
    wn_free(&context->heap, bins, sizeof *bins);
}

static wn_variant variant_of(const wn_context *context) {
    return context->limits.software ? WN_WITH(NARROW_GROUPS) : 0;
}

wn_result wn_light_bins_compile(wn_context *context) {
    const wn_kernel *const kernels[] = {&cull_kernel, &gather_kernel, &mask_kernel, &bin_kernel};
    return wn_kernels_compile(context, kernels, WN_COUNT_OF(kernels), variant_of(context));
}

static wn_result start(wn_light_bins *bins) {
    WN_TRY(wn_light_bins_compile(bins->context));
    WN_TRY(
        wn_storage_grow(bins->context, &bins->peak, sizeof(wn_light_demand), "winnow light peak"));
    return wn_readback_create(bins->context, &bins->reports, sizeof(wn_light_report),
                              "winnow light stats");
}

wn_result wn_light_bins_make(wn_context *context, wn_owned **owner, const wn_light_bins_desc *desc,
                             wn_light_bins **bins) {
    WN_CHECK_GIVEN(bins);
    wn_light_bins_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    wn_light_bins *created = wn_allocate(&context->heap, sizeof *created);
    if (!created) {
        return WN_ERROR_MEMORY;
    }
    wn_own(owner, &created->owned, destroy_bins);
    created->context = context;
    created->most_list_words = (checked.max_list_bytes ? checked.max_list_bytes : 64u << 20) / WORD;
    const wn_result result = start(created);
    if (result != WN_OK) {
        destroy_bins(&created->owned);
        return result;
    }
    *bins = created;
    return WN_OK;
}

wn_result wn_light_bins_create(wn_context *context, const wn_light_bins_desc *desc,
                               wn_light_bins **bins) {
    WN_REQUIRE(context);
    return WN_CALL(context, wn_light_bins_make(context, &context->owned, desc, bins));
}

void wn_light_bins_destroy(wn_light_bins *bins) {
    if (bins) {
        destroy_bins(&bins->owned);
    }
}

static wn_result take_report(wn_light_bins *bins, wn_result result, const wn_arrival *arrival) {
    if (result != WN_OK) {
        return result == WN_NOT_READY ? WN_OK : result;
    }
    wn_light_report report;
    memcpy(&report, arrival->bytes, sizeof report);
    bins->stats = (wn_light_stats){.prepare = arrival->tag,
                                   .entries = report.entries,
                                   .in_view = report.in_view,
                                   .tiles = report.tiles,
                                   .cells = report.cells,
                                   .coarse_tiles = report.coarse_tiles};
    if (report.tiles > 0) { /* one cell has no lists */
        bins->demand = report.demand;
    }
    return WN_OK;
}

static void aim(const wn_frustum *frustum, bool one_cell, uint32_t extent, binning *job) {
    wn_light_cull_params *cull = &job->cull;
    for (int i = 0; i < WN_PLANE_COUNT * 4; i++) {
        cull->planes[i / 4][i % 4] = (float)frustum->planes[i / 4][i % 4];
    }
    wn_split_position(frustum->eye, cull->eye_high, cull->eye_low);
    cull->extent = extent;
    cull->groups = (uint32_t)WN_MAX(wn_divide_up(extent, (size_t)WN_LIGHT_GROUP * WN_LIGHT_RUN), 1);
    if (!one_cell && extent > 0) {
        wn_light_tiling(frustum, &cull->header, &job->bin);
    }
}

static size_t tile_count(const binning *job) {
    return (size_t)job->cull.header.columns * job->cull.header.rows;
}

static wn_result lay_out_scratch(wn_light_bins *bins, binning *job) {
    wn_context *context = bins->context;
    const wn_light_cull_params *cull = &job->cull;
    const size_t lines = cull->header.columns + cull->header.rows;
    const struct {
        wn_range *range;
        size_t words;
    } parts[] = {
        {&job->totals, sizeof(wn_light_report) / WORD},
        {&job->areas, WN_LIGHT_MERGES},
        {&job->group_counts, cull->groups},
        {&job->verdicts, (size_t)cull->groups * WN_LIGHT_GROUP},
        {&job->rectangles, lines > 0 ? cull->extent : 0},
        {&job->masks, lines * wn_divide_up(cull->extent, 32)},
    };
    size_t size = 0;
    for (size_t i = 0; i < WN_COUNT_OF(parts); i++) {
        *parts[i].range = (wn_range){0, size, wn_array_size(context, WN_MAX(parts[i].words, 1))};
        size += parts[i].range->size;
    }
    WN_TRY(wn_storage_reserve(context, &bins->scratch,
                              wn_with_headroom(context, bins->scratch, size),
                              "winnow light scratch"));
    for (size_t i = 0; i < WN_COUNT_OF(parts); i++) {
        parts[i].range->buffer = bins->scratch.name;
    }
    return WN_OK;
}

/* The lists have half as much again as any prepare has wanted, and never less than a guess. Only
 * the tiles themselves must fit: if the driver refuses more, the lists stay as they are. */
static wn_result lay_out_lists(wn_light_bins *bins, binning *job) {
    enum { LIGHTS_A_TILE = 128, TILES_A_LIGHT = 4, SLICES_A_LIGHT = 2 };
    wn_context *context = bins->context;
    const char *label = "winnow light lists";
    const size_t tiles = tile_count(job), fixed = WN_MAX(tiles, 1) * TILE_WORDS;
    const uint64_t extent = job->cull.extent;
    const uint64_t guess = WN_MIN(tiles * extent, tiles * LIGHTS_A_TILE + extent * TILES_A_LIGHT);
    const uint64_t for_tiles = WN_MAX(bins->demand.tile_words, guess);
    const uint64_t for_cells =
        WN_MAX(bins->demand.cell_words, for_tiles * SLICES_A_LIGHT + 8 * tiles);
    const uint64_t wanted = tiles > 0 ? for_tiles + for_cells : 0;
    const size_t most = WN_MIN(bins->most_list_words, context->limits.binding_size / WORD - fixed);
    if (bins->lists.size < (fixed + WN_MIN(wanted + wanted / 8, most)) * WORD) {
        const size_t words = fixed + (size_t)WN_MIN(wanted + wanted / 2, most);
        if (wn_storage_grow(context, &bins->lists, words * WORD, label) != WN_OK) {
            WN_TRY(wn_storage_grow(context, &bins->lists, fixed * WORD, label));
        }
    }
    job->bin.start = (uint32_t)fixed;
    job->bin.room = (uint32_t)WN_MIN(bins->lists.size / WORD - fixed, most);
    job->lists = wn_whole(bins->lists);
    return WN_OK;
}

/* What shaders read is copied as it grows, so that a failure leaves the last prepare standing. */
static wn_result make_room(wn_light_bins *bins, binning *job) {
    wn_context *context = bins->context;
    const size_t size =
        sizeof(wn_visible_header) + WN_MAX(job->cull.extent, 1) * sizeof(wn_visible_light);
    WN_TRY(wn_storage_grow(context, &bins->visible, wn_with_headroom(context, bins->visible, size),
                           "winnow visible lights"));
    job->visible = wn_whole(bins->visible);
    WN_TRY(lay_out_scratch(bins, job));
    return lay_out_lists(bins, job);
}

static wn_result cull(wn_context *context, const binning *job) {
    wn_launch launch = {
        .kernel = &cull_kernel,
        .buffers = {{"Records", job->records.buffer ? job->records : job->lists /* unread */},
                    {"Verdicts", job->verdicts},
                    {"GroupCounts", job->group_counts},
                    {"Visible", job->visible},
                    {"Rectangles", job->rectangles},
                    {"Areas", job->areas},
                    {"Report", tile_count(job) > 0 ? job->totals : job->report}},
        WN_PARAMS(job->cull),
        .groups = job->cull.groups,
    };
    WN_TRY(wn_run(context, &launch));
    launch.kernel = &gather_kernel;
    return wn_run(context, &launch);
}

static wn_result bin(wn_context *context, const binning *job) {
    const size_t mask_words = wn_divide_up(job->cull.extent, 32);
    WN_TRY(wn_run(context, &(wn_launch){
                               .kernel = &mask_kernel,
                               .buffers = {{"Visible", job->visible},
                                           {"Rectangles", job->rectangles},
                                           {"Masks", job->masks},
                                           {"Areas", job->areas}},
                               WN_PARAMS(job->bin),
                               .groups = wn_striding_groups(context, mask_words * WN_LIGHT_GROUP),
                           }));
    return wn_run(context, &(wn_launch){
                               .kernel = &bin_kernel,
                               .variant = variant_of(context),
                               .buffers = {{"Visible", job->visible},
                                           {"Masks", job->masks},
                                           {"Lists", job->lists},
                                           {"Totals", job->totals},
                                           {"Report", job->report},
                                           {"Peak", job->peak},
                                           {"Areas", job->areas}},
                               WN_PARAMS(job->bin),
                               .groups = tile_count(job),
                           });
}

wn_result wn_light_bins_fill(wn_light_bins *bins, wn_lights *set, const wn_frustum *frustum,
                             bool one_cell) {
    wn_context *context = bins->context;
    wn_arrival arrival;
    WN_TRY(take_report(bins, wn_readback_arrived(context, &bins->reports, &arrival), &arrival));
    binning job = {0};
    aim(frustum, one_cell, wn_lights_extent(set), &job);
    wn_scope_begin(context, "lights");
    WN_TRY(make_room(bins, &job));

    WN_TRY(wn_light_edits_flush(set));
    job.records = wn_lights_records(set);
    job.peak = wn_whole(bins->peak);
    job.report = wn_readback_next_range(&bins->reports);
    WN_TRY(cull(context, &job));
    if (tile_count(&job) > 0) {
        WN_TRY(bin(context, &job));
    }
    wn_scope_end(context);
    context->stats.downloaded_bytes += sizeof(wn_light_report);
    return wn_readback_commit(context, &bins->reports, ++bins->prepares);
}

static wn_result prepare(wn_light_bins *bins, wn_lights *set, const wn_camera *camera,
                         const wn_light_prepare_desc *desc) {
    WN_CHECK_GIVEN(set);
    WN_CHECK(wn_lights_context(set) == bins->context, "set belongs to another context");
    wn_light_prepare_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    WN_CHECK_FLAGS("desc->flags", checked.flags, WN_LIGHT_BINS_ONE_CELL);
    wn_frustum frustum;
    WN_TRY(wn_frustum_from(camera, &frustum));
    return wn_light_bins_fill(bins, set, &frustum, checked.flags & WN_LIGHT_BINS_ONE_CELL);
}

wn_result wn_light_bins_prepare(wn_light_bins *bins, wn_lights *set, const wn_camera *camera,
                                const wn_light_prepare_desc *desc) {
    WN_REQUIRE(bins);
    return WN_CALL(bins->context, prepare(bins, set, camera, desc));
}

const char *wn_lights_glsl(void) {
    return lights_lookup_glsl;
}

wn_range wn_light_bins_visible(const wn_light_bins *bins) {
    return wn_whole(bins->visible);
}

wn_range wn_light_bins_lists(const wn_light_bins *bins) {
    return wn_whole(bins->lists);
}

static wn_result bind_for_host(const wn_light_bins *bins, uint32_t first_binding) {
    wn_context *context = bins->context;
    WN_CHECK(bins->prepares > 0, "the bins have not been prepared");
    WN_CHECK(first_binding < context->limits.storage_bindings - 1,
             "first_binding (%u) and the next must be below the driver's %u", first_binding,
             context->limits.storage_bindings);
    const wn_range ranges[] = {wn_light_bins_visible(bins), wn_light_bins_lists(bins)};
    wn_bind_storage(context, first_binding, ranges, WN_COUNT_OF(ranges));
    wn_before_draw(context);
    wn_bindings_keep(context);
    return WN_OK;
}

wn_result wn_light_bins_bind(const wn_light_bins *bins, uint32_t first_binding) {
    WN_REQUIRE(bins);
    return WN_CALL(bins->context, bind_for_host(bins, first_binding));
}

static wn_result read_stats(wn_light_bins *bins, bool wait, wn_light_stats *stats) {
    WN_TRY(wn_check_output("stats", stats));
    WN_CHECK(!wait || bins->prepares > 0, "the bins have not been prepared");
    wn_arrival arrival;
    WN_TRY(take_report(bins, wn_readback_newest(bins->context, &bins->reports, wait, &arrival),
                       &arrival));
    if (bins->stats.prepare == 0) {
        return WN_NOT_READY;
    }
    wn_write_output(stats, &bins->stats, sizeof bins->stats);
    return WN_OK;
}

wn_result wn_light_bins_read_stats(wn_light_bins *bins, bool wait, wn_light_stats *stats) {
    WN_REQUIRE(bins);
    return WN_CALL(bins->context, read_stats(bins, wait, stats));
}
