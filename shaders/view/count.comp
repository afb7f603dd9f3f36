#version 450
// The count: decides once for each object whether it is drawn and at which level, counts it into
// its bin, and stores that verdict. With BUDGET it goes into a histogram of sizes instead.
#include "gpu/wide_loads.glsl"
#define WN_CULLING_VEC4 wn_wide_vec4
#include "view/params.h"

layout(local_size_x = WN_CLUSTER_SLOTS) in;

layout(std140, binding = 0) uniform Params {
    wn_count_objects_params given_params;
#if defined(HISTORY) || defined(LOD_HISTORY) || defined(CASTERS)
    wn_other_prepare others[2]; // the view's previous prepare, and its lod_view's latest
#endif
#ifdef CASTERS
    wn_caster_params casters;
#endif
};
layout(std140, binding = 1) uniform Camera { wn_camera_block given_camera; };
layout(std430, binding = 0) readonly buffer Clusters { wn_ordering ordering; wn_cluster clusters[]; };
layout(std430, binding = 1) readonly buffer Tags { wn_wide_uvec2 tags[]; };
layout(std430, binding = 2) readonly buffer Models { wn_model_record models[]; };
layout(std430, binding = 3) buffer Survivors { wn_cluster_list kept[2]; wn_survivor survivors[]; };
layout(std430, binding = 4) buffer Work { uint work[]; };
#ifdef HISTORY
layout(std430, binding = 5) buffer History { wn_history history[]; };
#endif
#ifdef LOD_HISTORY
layout(std430, binding = 6) readonly buffer LodHistory { wn_history lod_history[]; };
#endif

// With BOXES, object_box.glsl binds the records.

wn_count_objects_params params = given_params;

#include "view/camera_copy.glsl"
#include "scene/tags.glsl"
#include "view/admit.glsl"
#include "view/budget.glsl"
#include "view/frustum.glsl"
#include "view/grid.glsl"
#include "view/held_levels.glsl"
#include "view/params_copy.glsl"
#include "view/survivors.glsl"
#ifdef HISTORY
#include "view/remember.glsl"
#endif
#ifdef BOXES
#include "view/object_box.glsl"
#endif
#ifdef CASTERS
#include "view/casters.glsl"
#endif

// An object on no layer at all has no sphere.
bool on_layers(Tag tag) {
#ifdef LAYERS
    return (tag.layers & params.layers) != 0u;
#else
    return true;
#endif
}

#ifdef CASTERS
bool is_needed_as_caster(Tag tag, vec4 sphere) {
    vec3 center = from_eye(sphere.xyz);
    float radius = abs(sphere.w);
    bool needed = is_large_enough_to_cast(center, radius) && may_shade(center, mat3(0.0), radius);
#ifdef BOXES
    if (needed && has_box(tag)) {
        ObjectBox box = box_of(tag, sphere.xyz);
        mat3 half_edges = mat3(box.axes[0] * box.extent.x, box.axes[1] * box.extent.y, box.axes[2] * box.extent.z);
        needed = !is_testable(box) || may_shade(box.center, half_edges, box.error);
    }
#endif
    return needed;
}
#endif

uint count_object(uint slot, uint place, Tag tag, bool busy) {
    vec4 sphere = unpacked(SPHERE(slot));
    vec3 center = from_eye(sphere.xyz);
    float radius = abs(sphere.w);
    bool inside = sphere_in_frustum(center, radius) && busy && sphere.w != 0.0 && on_layers(tag);
#ifdef BOXES
    bool straddles = inside && clearance(center) < radius;
    bool box_outside = straddles && has_box(tag) && is_outside_frustum(box_of(tag, sphere.xyz));
#endif

    Fade fade = solid(WN_LEVEL_OUTSIDE);
    float size = size_on_screen(sphere);
    uint seen = 0u;
    if (inside) {
        fade = choose_levels(tag, center, radius, size, seen);
    }
    uint level = first_level(fade);
    bool passes = level < WN_MAX_LEVELS;
#ifdef EVENTS
    // An object with nothing to draw still reports whether it is visible.
    passes = passes || (level == WN_LEVEL_TOO_SMALL && models[tag.model].level_count == 0u);
#endif
#ifdef BOXES
    passes = passes && !box_outside; // the history is the same as without a box
#endif
#ifdef GRID
    passes = passes && !hidden_by_grid(sphere);
#endif
#ifdef CASTERS
    passes = passes && is_needed_as_caster(tag, sphere);
#endif

    uint verdict = level << WN_VERDICT_LEVEL_SHIFT | (passes ? WN_VERDICT_KEPT : 0u) |
                   (sphere.w < 0.0 ? WN_VERDICT_MIRRORED : 0u);
#ifdef BUDGET
    if (has_draws(verdict)) {
        SIZE(place) = floatBitsToUint(size);
        verdict |= digit_of(floatBitsToUint(size), 0u, 0u); // in place of a rank, until the sift
    }
    add_to_histogram(0u, floatBitsToUint(size), tag, fade, has_draws(verdict));
    return verdict;
#else
    bool wanted = has_draws(verdict) && belongs_to_main(seen, params.stamp, params.occlusion);
    return admit(WN_MAIN, verdict, tag, fade, wanted);
#endif
}

void main() {
    load_camera();
    copy_bins();
    COPY_PARAM(budget.sizes_at);
    COPY_PARAM(budget.buckets_at);
    COPY_PARAM(run);
    COPY_PARAM(stamp);
    COPY_PARAM(occlusion);
    bool busy;
    uint place = nth_place(WN_MAIN, thread_index() * params.run, busy), slot = slot_at(place);
    uint i = 0u;
    bool any_level = false;
    do {
        Tag tag = tag_at(slot + i);
#ifdef BOXES
        bool taken = busy && is_on_page(tag);
#else
        bool taken = busy;
#endif
        uint verdict = count_object(slot + i, place + i, tag, taken);
        any_level = any_level || level_of(verdict) < WN_MAX_LEVELS;
        if (taken) {
            VERDICT(place + i) = verdict;
        }
    } while (++i < params.run);
#ifdef HISTORY
    if (any_level) {
        remember_cluster(slot);
    }
#endif
}
