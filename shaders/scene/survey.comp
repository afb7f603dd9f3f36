#version 450
// Looks over the clusters, a thread each and a workgroup for each region. It refits the stale
// boxes, lists the clusters that are free or stray, and tells the host how much a sort would gain.
#include "gpu/dispatch.glsl"
#include "scene/params.h"

layout(local_size_x = WN_REGION_CLUSTERS) in;

layout(std140, binding = 0) uniform Params { wn_upkeep_params params; };
layout(std430, binding = 0) writeonly buffer Report { wn_survey report; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};

#include "scene/slots.glsl"
#include "scene/tickets.glsl"
#include "scene/waste.glsl"

// A box whose objects move is wider on each side by this share of its longest, so that it holds
// for a while.
const float MARGIN = 0.0625;

shared Box boxes[WN_REGION_CLUSTERS];
shared uint stale_lanes[WN_REGION_CLUSTERS], stale_count;
shared bool region_changed;

Box joined(Box a, Box b) {
    return Box(min(a.low, b.low), max(a.high, b.high), max(a.reach, b.reach), a.touched);
}

Box refitted(uint cluster, Box old) {
    Box box = EMPTY_BOX;
    for (uint i = 0u; i < WN_CLUSTER_SLOTS; i++) {
        vec4 sphere = clusters[cluster].spheres[i];
        box = sphere.w != 0.0 ? joined(box, box_around(sphere)) : box;
    }
    bool moving = (clusters[cluster].state & (WN_CLUSTER_MOVERS | WN_CLUSTER_WORN)) != 0u;
    float margin = moving ? MARGIN * longest_side(box) : 0.0;
    return Box(box.low - margin, box.high + margin, old.reach, old.touched);
}

// Stale clusters are few and scattered, so the first threads of the workgroup take them.
void refit(uint first_cluster, bool stale) {
    uint lane = gl_LocalInvocationIndex;
    if (stale) {
        stale_lanes[atomicAdd(stale_count, 1u)] = lane;
    }
    barrier();
    if (lane < stale_count) {
        uint other = stale_lanes[lane];
        boxes[other] = refitted(first_cluster + other, boxes[other]);
    }
    barrier();
}

void refit_region(uint first_cluster) {
    Box box = EMPTY_BOX;
    box.touched = clusters[first_cluster].region.touched;
    for (uint i = 0u; i < WN_REGION_CLUSTERS; i++) {
        box = joined(box, boxes[i]);
    }
    clusters[first_cluster].region = pack_box(box);
}

uint add_to_sum(uint sum, uint amount) {
    return amount != 0u ? atomicAdd(ordering.sums[sum], amount) : 0u;
}

void assess(uint cluster, uint objects, float side, bool stale, bool open) {
    uint state = clusters[cluster].state, zone = uint(cluster >= ordering.still_end);
    bool is_new = (state & WN_CLUSTER_FITTED) == 0u;
    if (stale) {
        state |= is_new ? WN_CLUSTER_FITTED : WN_CLUSTER_WORN;
        clusters[cluster].state = state;
    }
    if (is_new) {
        clusters[cluster].sorted_side = side;
    }
    float growth = growth_of(side, state, clusters[cluster].sorted_side, ordering.width);
    if (is_stray(growth, state) && !open) {
        clusters[add_to_sum(WN_SUM_STRAY_CLUSTERS, 1u)].stray = cluster;
        add_to_sum(WN_SUM_STRAYS + zone, WN_CLUSTER_SLOTS);
        add_to_sum(WN_SUM_NEW_STRAYS, is_new ? WN_CLUSTER_SLOTS : 0u);
    } else {
        add_to_sum(WN_SUM_WASTE + zone, waste_of(objects, growth, state));
    }
    add_to_sum(WN_SUM_WEAR, wear_of(objects, growth, state));
    add_to_sum(WN_SUM_MIXED, uint((state & WN_CLUSTER_MIXED) != 0u));
}

// By the last workgroup to finish. A cluster that is partly handed out heads the new free list.
void finish(uint open_cluster) {
    uint sums[WN_SUMS];
    for (uint i = 0u; i < WN_SUMS; i++) {
        sums[i] = atomicExchange(ordering.sums[i], 0u);
    }
    uint tickets = tickets_taken(), bounced = ordering.bounced;
    sums[WN_SUM_NEW_STRAYS] -= min(sums[WN_SUM_NEW_STRAYS], bounced);
    for (uint i = 0u; i < WN_SUMS; i++) {
        report.sums[i] = sums[i];
    }
    report.still_end = ordering.still_end;
    report.used = ordering.used;

    bool has_open = open_cluster != WN_NONE;
    ordering.free_list ^= 1u;
    if (has_open) {
        clusters[0].free[ordering.free_list] = open_cluster;
    }
    ordering.tickets = has_open ? tickets % WN_CLUSTER_SLOTS : 0u;
    ordering.free_count = sums[WN_SUM_FREE] + uint(has_open);
    ordering.fresh = ordering.used;
    ordering.stray_count = sums[WN_SUM_STRAY_CLUSTERS];
    ordering.retries = min(retries_for(sums[WN_SUM_NEW_STRAYS]), sums[WN_SUM_STRAY_CLUSTERS]);
    ordering.bounced = ordering.finished_groups = 0u;
}

// The cluster that the next ticket is of, if an earlier one was too.
uint find_open_cluster() {
    uint tickets = tickets_taken(), cluster = cluster_of_ticket(tickets);
    return tickets % WN_CLUSTER_SLOTS != 0u && cluster < ordering.used ? cluster : WN_NONE;
}

void main() {
    uint lane = gl_LocalInvocationIndex, cluster = thread_index(), first_cluster = cluster - lane;
    uint open_cluster = find_open_cluster();
    bool exists = cluster < ordering.used;
    uint own = exists ? cluster : 0u;
    wn_packed_box stored = clusters[own].box;
    uint objects = uint(bitCount(clusters[own].occupied[0]) + bitCount(clusters[own].occupied[1]));
    bool in_use = exists && objects > 0u, stale = exists && stored.reach >= WN_STALE;
    bool emptied = exists && !in_use && (stale || clusters[own].state != 0u);

    boxes[lane] = in_use ? corners_of(stored) : Box(EMPTY_BOX.low, EMPTY_BOX.high, 0.0, stored.touched);
    if (lane == 0u) {
        stale_count = 0u;
        region_changed = exists && clusters[own].region.reach >= WN_STALE;
    }
    barrier();
    if (emptied) {
        region_changed = true;
        clusters[cluster].state = 0u;
    }
    refit(first_cluster, stale && in_use);

    if (stale || emptied) {
        clusters[cluster].box = pack_box(boxes[lane]);
    }
    if (in_use) {
        assess(cluster, objects, longest_side(boxes[lane]), stale, cluster == open_cluster);
    } else if (exists && cluster != open_cluster) {
        uint nth = add_to_sum(WN_SUM_FREE, 1u) + uint(open_cluster != WN_NONE);
        clusters[nth].free[ordering.free_list ^ 1u] = cluster;
    }
    if (lane == 0u && region_changed) {
        refit_region(first_cluster);
    }

    memoryBarrierBuffer();
    barrier();
    uint groups = gl_NumWorkGroups.x * gl_NumWorkGroups.y;
    if (lane == 0u && atomicAdd(ordering.finished_groups, 1u) == groups - 1u) {
        finish(open_cluster);
    }
}
