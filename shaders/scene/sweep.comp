#version 450
// Tells objects that their model has new bounds, or is gone.
#include "gpu/dispatch.glsl"
#include "scene/wide_params.glsl"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_sweep_params params; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) buffer Tags { wn_wide_uvec2 tags[]; };
layout(std430, binding = 3) readonly buffer Models { wn_model_record models[]; };
layout(std430, binding = 4) readonly buffer Intervals { uvec2 intervals[]; };
#define WN_RECORDS_BINDING 5

#include "scene/intervals.glsl"
#include "scene/settle.glsl"

void main() {
    uint object = nth_in_intervals(thread_index(), params.interval_count);
    if (thread_index() >= params.count || object >= params.store.opened) {
        return;
    }
    Link link = link_of(object);
    uint model = link.bits & WN_LINK_MODEL;
    uint swept = model != WN_LINK_MODEL && (link.bits & WN_LINK_LIVE) != 0u ? models[model].swept : 0u;
    if (swept == (params.sweep | WN_SWEEP_DESTROYED) && (link.bits & WN_LINK_RESERVED) != 0u) {
        link.bits |= WN_LINK_MODEL;
        set_bits(object, link.bits);
        NAMES(link.slot) = widened(uvec2(WN_LINK_MODEL, object));
    }
    if ((swept & ~WN_SWEEP_DESTROYED) == params.sweep) {
        settle(object, link, world_sphere(wn_rows_of(object), link.bits), false);
    }
}
