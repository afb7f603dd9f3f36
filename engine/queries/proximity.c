/* Units and sensors are sorted into a hashed grid, with cells sized from the sensors' ranges. */
#include <winnow/queries.h>

#include "gpu/context.h"
#include "shaders/queries/params.h"
#include "sort/arrays.h"
#include "sort/prefix_sum.h"
#include "sort/scratch.h"

#include "embedded/queries/proximity_bin.comp.h"
#include "embedded/queries/proximity_busy.comp.h"
#include "embedded/queries/proximity_measure.comp.h"
#include "embedded/queries/proximity_queue.comp.h"
#include "embedded/queries/proximity_search.comp.h"

static const wn_legacy_kernel measure = {"queries/proximity_measure", queries_proximity_measure_comp, ""};
static const wn_legacy_kernel bin = {"queries/proximity_bin", queries_proximity_bin_comp, "PLACE"};
static const wn_legacy_kernel queue = {"queries/proximity_queue", queries_proximity_queue_comp, "PLACE"};
static const wn_legacy_kernel search = {"queries/proximity_search", queries_proximity_search_comp, "LIST"};
static const wn_legacy_kernel busy = {"queries/proximity_busy", queries_proximity_busy_comp, "LIST"};

enum { COUNT, LIST };
enum { NUMBER, PLACE };
enum { MIN_SLOTS = 256 };

typedef struct scan_job {
    wn_proximity_params params;
    wn_host_array sensors, units, sensor_masks, unit_masks, nearest, starts, hits;
    wn_range state, grid, records, counts;
} scan_job;

static wn_result take_arrays(wn_context *context, const wn_proximity_desc *desc, scan_job *job) {
    const size_t sensors = desc->sensor_count, units = desc->unit_count;
    const uint32_t needed = WN_ARRAY_REQUIRED, written = WN_ARRAY_WRITTEN;
    const wn_array_use uses[] = {
        {&job->sensors, "desc->sensors", desc->sensors, 16, sensors, needed},
        {&job->units, "desc->units", desc->units, 12, units, needed},
        {&job->sensor_masks, "desc->sensor_masks", desc->sensor_masks, 4, sensors, 0},
        {&job->unit_masks, "desc->unit_masks", desc->unit_masks, 4, units, 0},
        {&job->nearest, "desc->nearest", desc->nearest, 4, sensors, written},
        {&job->starts, "desc->starts", desc->starts, 4, sensors + 1,
         written | (desc->hits.name ? needed : 0)},
        {&job->hits, "desc->hits", desc->hits, 4, desc->capacity,
         written | (desc->starts.name ? needed : 0)},
    };
    return wn_arrays_take(context, uses, WN_COUNT_OF(uses));
}

static size_t grid_words(size_t slot_count, size_t unit_count) {
    return slot_count + slot_count / WN_SLOTS_IN_QUEUE + 1 + 2 * unit_count;
}

/* Two slots or more for each unit keep strangers out of a sensor's rows, if a binding has room. */
static uint32_t slot_count_for(const wn_context *context, uint32_t unit_count) {
    const size_t room = context->limits.binding_size / sizeof(uint32_t);
    uint32_t slots = MIN_SLOTS;
    while (slots / 2 < unit_count && grid_words(2 * (size_t)slots, unit_count) <= room) {
        slots *= 2;
    }
    return slots;
}

static wn_result job_from(wn_context *context, const wn_proximity_desc *desc, scan_job *job) {
    WN_CHECK_FLAGS("desc->flags", desc->flags, WN_PROXIMITY_SKIP_SELF | WN_PROXIMITY_IGNORE_Y);
    WN_TRY(take_arrays(context, desc, job));
    const uint32_t slot_count = slot_count_for(context, desc->unit_count);
    job->params = (wn_proximity_params){
        .sensor_count = desc->sensor_count,
        .sensors_first = job->sensors.first,
        .sensors_stride = job->sensors.stride,
        .sensor_masks_first = wn_first_or_none(job->sensor_masks),
        .sensor_masks_stride = job->sensor_masks.stride,
        .unit_count = desc->unit_count,
        .units_first = job->units.first,
        .units_stride = job->units.stride,
        .unit_masks_first = wn_first_or_none(job->unit_masks),
        .unit_masks_stride = job->unit_masks.stride,
        .nearest_first = wn_first_or_none(job->nearest),
        .starts_first = wn_first_or_none(job->starts),
        .hits_first = job->hits.first,
        .capacity = desc->capacity,
        .slot_count = slot_count,
        .summed_count = slot_count + slot_count / WN_SLOTS_IN_QUEUE,
        .skip_self = desc->flags & WN_PROXIMITY_SKIP_SELF,
        .ignore_y = desc->flags & WN_PROXIMITY_IGNORE_Y,
    };
    return WN_OK;
}

static bool lists_hits(const scan_job *job) {
    return job->params.starts_first != WN_NO_WORD;
}

static size_t sensor_groups(const scan_job *job) {
    return wn_divide_up((size_t)job->params.sensor_count + 1, WN_QUERY_GROUP);
}

static size_t unit_groups(const scan_job *job) {
    return wn_divide_up(job->params.unit_count, WN_QUERY_GROUP);
}

/* All that can fail is done before the first of the host's arrays is written. */
static wn_result prepare(wn_context *context, scan_job *job) {
    const size_t sensors = job->params.sensor_count, units = job->params.unit_count;
    const wn_scratch_part parts[] = {{&job->state, sizeof(wn_proximity_state) / 4 + 2 * sensors},
                                     {&job->grid, grid_words(job->params.slot_count, units)},
                                     {&job->records, 4 * units},
                                     {&job->counts, sensors + 1}};
    WN_TRY(wn_scratch(context, WN_SCRATCH_QUERY, parts, WN_COUNT_OF(parts)));
    WN_TRY(wn_check_groups(context, WN_MAX(sensor_groups(job), unit_groups(job))));
    for (uint32_t variant = 0; variant < 2; variant++) {
        WN_TRY(wn_legacy_kernel_program(context, &bin, variant, NULL));
        WN_TRY(wn_legacy_kernel_program(context, &queue, variant, NULL));
        WN_TRY(wn_legacy_kernel_program(context, &search, variant && lists_hits(job), NULL));
        WN_TRY(wn_legacy_kernel_program(context, &busy, variant && lists_hits(job), NULL));
    }
    return wn_prefix_sum_prepare(context,
                                 WN_MAX(job->params.summed_count, job->params.sensor_count));
}

static wn_legacy_launch sensor_launch(const scan_job *job, bool listing) {
    const wn_range sensors = job->sensors.range;
    const wn_range output = listing ? wn_range_or(job->hits, job->starts.range)
                                    : wn_range_or(job->nearest, job->counts);
    return (wn_legacy_launch){.buffers = {sensors, wn_range_or(job->sensor_masks, sensors), job->state,
                                   job->grid, job->records, job->counts, output, job->starts.range},
                       WN_PARAMS(job->params)};
}

static wn_result bin_and_queue(wn_context *context, const scan_job *job, uint32_t variant) {
    wn_legacy_launch launch = sensor_launch(job, false);
    launch.variant = variant;
    WN_TRY(wn_run_as(context, launch, &queue, sensor_groups(job)));
    launch.buffers[0] = job->units.range;
    launch.buffers[1] = wn_range_or(job->unit_masks, job->units.range);
    return wn_run_as(context, launch, &bin, unit_groups(job));
}

static wn_result sort_into_cells(wn_context *context, const scan_job *job) {
    const uint32_t summed_count = job->params.summed_count;
    wn_fill(context, wn_first_words(wn_words_of(job->grid), summed_count), 0);
    WN_TRY(wn_run_as(context, sensor_launch(job, false), &measure, 1));
    WN_TRY(bin_and_queue(context, job, NUMBER));
    WN_TRY(wn_prefix_sum(context, job->grid, (wn_count){.most = summed_count}));
    return bin_and_queue(context, job, PLACE);
}

static wn_result search_grid(wn_context *context, const scan_job *job, uint32_t variant) {
    wn_legacy_launch launch = sensor_launch(job, variant == LIST);
    launch.variant = variant;
    const size_t busy_words = offsetof(wn_proximity_state, cells_per_unit) / 4;
    wn_fill(context, wn_first_words(wn_words_of(job->state), busy_words), 0);
    WN_TRY(wn_run_as(context, launch, &search, sensor_groups(job)));
    launch.indirect = job->state;
    return wn_run_as(context, launch, &busy, 0);
}

static void find_nothing(wn_context *context, const scan_job *job) {
    const size_t sensors = job->params.sensor_count;
    wn_fill(context, wn_first_words(job->nearest, job->nearest.range.buffer ? sensors : 0),
            WN_NOBODY);
    wn_fill(context, wn_first_words(job->starts, lists_hits(job) ? sensors + 1 : 0), 0);
}

static wn_result scan(wn_context *context, const wn_proximity_desc *desc) {
    WN_CHECK_GIVEN(desc);
    wn_proximity_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    scan_job job;
    WN_TRY(job_from(context, &checked, &job));
    const bool asks = checked.nearest.name != 0 || lists_hits(&job);
    if (!asks || checked.sensor_count == 0 || checked.unit_count == 0) {
        find_nothing(context, &job);
        return WN_OK;
    }

    wn_scope_begin(context, "proximity");
    WN_TRY(prepare(context, &job));
    WN_TRY(sort_into_cells(context, &job));
    WN_TRY(search_grid(context, &job, COUNT));
    if (lists_hits(&job)) {
        WN_TRY(wn_prefix_sum(context, job.counts, (wn_count){.most = checked.sensor_count}));
        WN_TRY(search_grid(context, &job, LIST));
    }
    wn_scope_end(context);
    return WN_OK;
}

wn_result wn_proximity_scan(wn_context *context, const wn_proximity_desc *desc) {
    WN_REQUIRE(context);
    return WN_CALL(context, scan(context, desc));
}
