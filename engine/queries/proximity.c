/* Units and sensors are sorted into a hashed grid, with cells sized from the sensors' ranges. */
#include <winnow/queries.h>

#include "gpu/context.h"
#include "shaders/queries/params.h"
#include "sort/arrays.h"
#include "sort/prefix_sum.h"
#include "sort/scratch.h"

#include "embedded/queries/proximity_begin.comp.h"
#include "embedded/queries/proximity_count.comp.h"
#include "embedded/queries/proximity_list.comp.h"
#include "embedded/queries/proximity_list_busy.comp.h"
#include "embedded/queries/proximity_place.comp.h"
#include "embedded/queries/proximity_search.comp.h"
#include "embedded/queries/proximity_search_busy.comp.h"

static const wn_kernel proximity_begin = WN_KERNEL(queries_proximity_begin_comp);
static const wn_kernel proximity_count = WN_KERNEL(queries_proximity_count_comp);
static const wn_kernel proximity_place = WN_KERNEL(queries_proximity_place_comp);
static const wn_kernel proximity_search = WN_KERNEL(queries_proximity_search_comp);
static const wn_kernel proximity_search_busy = WN_KERNEL(queries_proximity_search_busy_comp);
static const wn_kernel proximity_list = WN_KERNEL(queries_proximity_list_comp);
static const wn_kernel proximity_list_busy = WN_KERNEL(queries_proximity_list_busy_comp);

enum {
    MIN_BUCKETS = 256,
    CLEARED_BY_GROUP = 4096 /* words of the grid */
};

typedef struct scan_job {
    wn_scan_shape shape;
    uint32_t capacity;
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

static size_t grid_words(size_t bucket_count, size_t unit_count) {
    return bucket_count + bucket_count / WN_BUCKETS_IN_QUEUE + 1 + 2 * unit_count;
}

/* Two buckets or more for each unit keep strangers out of a sensor's rows, if a binding has room.
 */
static uint32_t bucket_count_for(const wn_context *context, uint32_t unit_count) {
    const size_t room = context->limits.binding_size / sizeof(uint32_t);
    uint32_t buckets = MIN_BUCKETS;
    while (buckets / 2 < unit_count && grid_words(2 * (size_t)buckets, unit_count) <= room) {
        buckets *= 2;
    }
    return buckets;
}

static wn_result job_from(wn_context *context, const wn_proximity_desc *desc, scan_job *job) {
    WN_CHECK_FLAGS("desc->flags", desc->flags, WN_PROXIMITY_SKIP_SELF | WN_PROXIMITY_IGNORE_Y);
    WN_TRY(take_arrays(context, desc, job));
    const uint32_t bucket_count = bucket_count_for(context, desc->unit_count);
    job->shape = (wn_scan_shape){
        .sensor_count = desc->sensor_count,
        .unit_count = desc->unit_count,
        .bucket_count = bucket_count,
        .summed_count = bucket_count + bucket_count / WN_BUCKETS_IN_QUEUE,
        .skip_self = desc->flags & WN_PROXIMITY_SKIP_SELF,
        .ignore_y = desc->flags & WN_PROXIMITY_IGNORE_Y,
    };
    job->capacity = desc->capacity;
    return WN_OK;
}

static wn_scan_input input_of(wn_host_array items, wn_host_array masks) {
    return (wn_scan_input){items.first, items.stride, wn_first_or_none(masks), masks.stride};
}

static bool lists_hits(const scan_job *job) {
    return job->starts.range.buffer != 0;
}

static size_t sensor_groups(const scan_job *job) {
    return wn_divide_up((size_t)job->shape.sensor_count + 1, WN_QUERY_GROUP);
}

static size_t binning_groups(const scan_job *job) {
    return WN_MAX(sensor_groups(job), wn_divide_up(job->shape.unit_count, WN_QUERY_GROUP));
}

static wn_result compile_kernels(wn_context *context, bool listing) {
    static const wn_kernel *const always[] = {&proximity_begin, &proximity_count, &proximity_place,
                                              &proximity_search, &proximity_search_busy};
    static const wn_kernel *const for_lists[] = {&proximity_list, &proximity_list_busy};
    WN_TRY(wn_kernels_compile(context, always, WN_COUNT_OF(always), 0));
    return wn_kernels_compile(context, for_lists, listing ? WN_COUNT_OF(for_lists) : 0, 0);
}

/* All that can fail is done before the first of the host's arrays is written. */
static wn_result prepare(wn_context *context, scan_job *job) {
    const size_t sensors = job->shape.sensor_count, units = job->shape.unit_count;
    const wn_scratch_part parts[] = {{&job->state, sizeof(wn_proximity_state) / 4 + 2 * sensors},
                                     {&job->grid, grid_words(job->shape.bucket_count, units)},
                                     {&job->records, 4 * units},
                                     {&job->counts, sensors + 1}};
    WN_TRY(wn_scratch(context, WN_SCRATCH_QUERY, parts, WN_COUNT_OF(parts)));
    WN_TRY(wn_check_groups(context, binning_groups(job)));
    WN_TRY(compile_kernels(context, lists_hits(job)));
    return wn_prefix_sum_prepare(context, WN_MAX(job->shape.summed_count, job->shape.sensor_count));
}

/* Every kernel of the scan takes its buffers from this one list. */
static wn_launch launch_of(const scan_job *job, const wn_kernel *kernel, const void *params,
                           size_t params_size, size_t groups) {
    return (wn_launch){
        .kernel = kernel,
        .buffers = {{"Sensors", job->sensors.range},
                    {"SensorMasks", wn_range_or(job->sensor_masks, job->sensors.range)},
                    {"Units", job->units.range},
                    {"UnitMasks", wn_range_or(job->unit_masks, job->units.range)},
                    {"State", job->state},
                    {"Grid", job->grid},
                    {"Records", job->records},
                    {"Counts", job->counts},
                    {"Nearest", wn_range_or(job->nearest, job->counts)},
                    {"Starts", job->starts.range},
                    {"Hits", wn_range_or(job->hits, job->starts.range)}},
        .params = params,
        .params_size = params_size,
        .groups = groups};
}

static wn_result sort_into_cells(wn_context *context, const scan_job *job) {
    const uint32_t summed_count = job->shape.summed_count;
    const wn_scan_input sensors = input_of(job->sensors, job->sensor_masks);
    const wn_proximity_begin_params beginning = {job->shape, sensors};
    const wn_launch begin = launch_of(job, &proximity_begin, &beginning, sizeof beginning,
                                      wn_divide_up(summed_count, CLEARED_BY_GROUP));
    WN_TRY(wn_run(context, &begin));

    const wn_proximity_bin_params binning = {
        job->shape, sensors, input_of(job->units, job->unit_masks), wn_first_or_none(job->nearest)};
    wn_launch bin = launch_of(job, &proximity_count, &binning, sizeof binning, binning_groups(job));
    WN_TRY(wn_run(context, &bin));
    WN_TRY(wn_prefix_sum(context, job->grid, (wn_count){.most = summed_count}));
    bin.kernel = &proximity_place;
    return wn_run(context, &bin);
}

/* A thread for each sensor, then a workgroup for each that the wn_busy_sensors at `busy` counts. */
static wn_result serve_sensors(wn_context *context, const scan_job *job, wn_launch launch,
                               const wn_kernel *for_busy, size_t busy) {
    WN_TRY(wn_run(context, &launch));
    launch.kernel = for_busy;
    launch.groups = 0;
    launch.indirect =
        (wn_range){job->state.buffer, job->state.offset + busy, sizeof(wn_busy_sensors)};
    return wn_run(context, &launch);
}

static wn_result count_hits(wn_context *context, const scan_job *job) {
    const wn_proximity_search_params params = {
        job->shape, input_of(job->sensors, job->sensor_masks), wn_first_or_none(job->nearest)};
    const wn_launch search =
        launch_of(job, &proximity_search, &params, sizeof params, sensor_groups(job));
    return serve_sensors(context, job, search, &proximity_search_busy,
                         offsetof(wn_proximity_state, searching));
}

static wn_result list_hits(wn_context *context, const scan_job *job) {
    WN_TRY(wn_prefix_sum(context, job->counts, (wn_count){.most = job->shape.sensor_count}));
    const wn_proximity_list_params params = {job->shape, input_of(job->sensors, job->sensor_masks),
                                             job->starts.first, job->hits.first, job->capacity};
    const wn_launch list =
        launch_of(job, &proximity_list, &params, sizeof params, sensor_groups(job));
    return serve_sensors(context, job, list, &proximity_list_busy,
                         offsetof(wn_proximity_state, listing));
}

static void find_nothing(wn_context *context, const scan_job *job) {
    const size_t sensors = job->shape.sensor_count;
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
    WN_TRY(count_hits(context, &job));
    if (lists_hits(&job)) {
        WN_TRY(list_hits(context, &job));
    }
    wn_scope_end(context);
    return WN_OK;
}

wn_result wn_proximity_scan(wn_context *context, const wn_proximity_desc *desc) {
    WN_REQUIRE(context);
    return WN_CALL(context, scan(context, desc));
}

static wn_result compile_scan(wn_context *context) {
    WN_TRY(compile_kernels(context, true));
    return wn_prefix_sum_compile(context);
}

wn_result wn_proximity_compile(wn_context *context) {
    WN_REQUIRE(context);
    return WN_CALL(context, compile_scan(context));
}
