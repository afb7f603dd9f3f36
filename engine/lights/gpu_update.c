/* Changes that a host's kernel wrote. */
#include "lights/set.h"
#include "sort/arrays.h"

#include "embedded/lights/update.comp.h"

static const wn_kernel update_kernel = WN_KERNEL(lights_update_comp);

wn_result wn_light_updates_compile(wn_context *context) {
    return wn_kernel_compile(context, &update_kernel, 0);
}

typedef struct host_arrays {
    wn_host_array indices, positions, directions, colors, ranges, cones, gpu_count;
} host_arrays;

static wn_result take_arrays(wn_context *context, const wn_gpu_lights_desc *desc,
                             host_arrays *arrays) {
    const size_t position_size = desc->flags & WN_LIGHTS_SPLIT_POSITIONS ? 24 : 12;
    const wn_array_use uses[] = {
        {&arrays->indices, "desc->indices", desc->indices, 4, desc->count, 0},
        {&arrays->positions, "desc->positions", desc->positions, position_size, desc->count, 0},
        {&arrays->directions, "desc->directions", desc->directions, 12, desc->count, 0},
        {&arrays->colors, "desc->colors", desc->colors, 12, desc->count, 0},
        {&arrays->ranges, "desc->ranges", desc->ranges, 4, desc->count, 0},
        {&arrays->cones, "desc->cones", desc->cones, 8, desc->count, 0},
        {&arrays->gpu_count, "desc->gpu_count", desc->gpu_count, 4, 1, 0},
    };
    return wn_arrays_take(context, uses, WN_COUNT_OF(uses));
}

static wn_result launch(wn_lights *set, const wn_gpu_lights_desc *desc, const host_arrays *arrays) {
    const wn_count count = wn_count_of(desc->count, arrays->gpu_count);
    const wn_light_update_params params = {
        .indices_first = wn_first_or_none(arrays->indices),
        .indices_stride = arrays->indices.stride,
        .positions_first = wn_first_or_none(arrays->positions),
        .positions_stride = arrays->positions.stride,
        .directions_first = wn_first_or_none(arrays->directions),
        .directions_stride = arrays->directions.stride,
        .colors_first = wn_first_or_none(arrays->colors),
        .colors_stride = arrays->colors.stride,
        .ranges_first = wn_first_or_none(arrays->ranges),
        .ranges_stride = arrays->ranges.stride,
        .cones_first = wn_first_or_none(arrays->cones),
        .cones_stride = arrays->cones.stride,
        WN_COUNT_PARAMS(count),
        .first_index = desc->first_index,
        .extent = wn_lights_extent(set),
        .split_positions = (desc->flags & WN_LIGHTS_SPLIT_POSITIONS) != 0,
    };
    const wn_range records = wn_lights_records(set), unread = records;
    return wn_run(set->context,
                  &(wn_launch){
                      .kernel = &update_kernel,
                      .buffers = {{"Indices", wn_range_or(arrays->indices, unread)},
                                  {"Positions", wn_range_or(arrays->positions, unread)},
                                  {"Directions", wn_range_or(arrays->directions, unread)},
                                  {"Colors", wn_range_or(arrays->colors, unread)},
                                  {"Ranges", wn_range_or(arrays->ranges, unread)},
                                  {"Cones", wn_range_or(arrays->cones, unread)},
                                  {"Counter", wn_count_binding(count, unread)},
                                  {"Records", records}},
                      WN_PARAMS(params),
                      .groups = wn_divide_up(desc->count, WN_LIGHT_GROUP),
                  });
}

static wn_result update(wn_lights *set, const wn_gpu_lights_desc *desc) {
    WN_CHECK_GIVEN(desc);
    wn_gpu_lights_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    WN_CHECK_FLAGS("desc->flags", checked.flags, WN_LIGHTS_SPLIT_POSITIONS);
    WN_CHECK(checked.indices.name || checked.count <= UINT32_MAX - checked.first_index,
             "desc->first_index (%u) and desc->count (%u) pass the last possible index",
             checked.first_index, checked.count);
    host_arrays arrays;
    WN_TRY(take_arrays(set->context, &checked, &arrays));
    if (checked.count == 0 || wn_lights_extent(set) == 0) {
        return WN_OK;
    }
    wn_scope_begin(set->context, "lights");
    WN_TRY(wn_light_edits_flush(set));
    return launch(set, &checked, &arrays);
}

wn_result wn_lights_update_gpu(wn_lights *set, const wn_gpu_lights_desc *desc) {
    WN_REQUIRE(set);
    return WN_CALL(set->context, update(set, desc));
}
