#version 450
// Looks over the clusters, a workgroup for each `run` of regions. It refits the stale boxes, lists
// the clusters that are free or stray, and tells the host how much a sort would gain.
#include "gpu/dispatch.glsl"
#include "scene/wide_params.glsl"

layout(local_size_x = WN_REGION_CLUSTERS) in;

layout(std140, binding = 0) uniform Params { wn_upkeep_params params; };
layout(std430, binding = 0) writeonly buffer Report { wn_survey report; };
layout(std430, binding = 1) coherent buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};

#include "scene/box_packing.glsl"
#include "scene/tickets.glsl"
#include "scene/waste.glsl"

// A box whose objects move is wider on each side by this share of its longest, so that it holds
// for a while.
const float MARGIN = 0.0625;

// Stale clusters are few and scattered, so they are listed for the first threads to take.
shared uint stale[WN_MOST_SURVEY_RUN * WN_REGION_CLUSTERS], stale_count;
shared uint changed_regions; // a bit for each of the run
shared uint group_sums[WN_SUMS];

uint open_cluster = WN_NONE; // the one that is partly handed out

// Neighbouring regions go to different workgroups, since changes tend to lie together.
uint group_count = gl_NumWorkGroups.x * gl_NumWorkGroups.y;

uint first_of_region(uint nth) {
    return (nth * group_count + group_index()) * WN_REGION_CLUSTERS;
}

Box joined(Box a, Box b) {
    return Box(min(a.low, b.low), max(a.high, b.high), max(a.reach, b.reach), a.touched);
}

uint objects_in(uint cluster) {
    return uint(bitCount(clusters[cluster].occupied[0]) + bitCount(clusters[cluster].occupied[1]));
}

Box box_of_cluster(uint cluster) {
    wn_packed_box box = clusters[cluster].box; // NVIDIA passes no coherent struct to a function
    return corners_of(box);
}

void list_stale(uint run, uint used) {
    for (uint i = 0u; i < run; i++) {
        uint cluster = first_of_region(i) + gl_LocalInvocationIndex;
        if (cluster < used && (clusters[cluster].box.reach >= WN_STALE ||
                               (objects_in(cluster) == 0u && clusters[cluster].state != 0u))) {
            stale[atomicAdd(stale_count, 1u)] = cluster;
        }
    }
}

bool was_carried(Box old, Box box) {
    float before = longest_side(old), now = longest_side(box);
    return distance(old.low, box.low) > upkeep.width / 2.0 && now < 1.5 * before && before < 1.5 * now;
}

void refit(uint cluster) {
    bool empty = objects_in(cluster) == 0u;
    Box box = EMPTY_BOX;
    for (uint i = 0u; i < WN_CLUSTER_SLOTS && !empty; i++) {
        vec4 sphere = unpacked(clusters[cluster].spheres[i]);
        box = sphere.w != 0.0 ? joined(box, box_around(sphere)) : box;
    }
    uint state = clusters[cluster].state;
    bool is_new = (state & WN_CLUSTER_FITTED) == 0u;
    bool moving = (state & (WN_CLUSTER_MOVERS | WN_CLUSTER_WORN)) != 0u;
    float margin = moving ? MARGIN * longest_side(box) : 0.0;
    Box old = box_of_cluster(cluster);
    box = Box(box.low - margin, box.high + margin, empty ? 0.0 : old.reach, old.touched);

    float sorted_side = is_new ? longest_side(box) : clusters[cluster].sorted_side;
    float growth = growth_of(longest_side(box), state, sorted_side, upkeep.width);
    clusters[cluster].box = pack_box(box);
    clusters[cluster].sorted_side = sorted_side;
    clusters[cluster].growth = growth;
    clusters[cluster].state = empty ? 0u : state | (is_new ? WN_CLUSTER_FITTED : WN_CLUSTER_WORN);
    if (is_new && !empty && is_stray(growth, state)) {
        atomicAdd(group_sums[WN_SUM_NEW_STRAYS], WN_CLUSTER_SLOTS);
    }
    if (!is_new && !empty) {
        atomicAdd(group_sums[WN_SUM_REFITS], 1u);
        atomicAdd(group_sums[WN_SUM_CARRIED], uint(was_carried(old, box)));
    }
    atomicOr(changed_regions, 1u << cluster / WN_REGION_CLUSTERS / group_count);
}

void refit_region(uint first, uint used) {
    Box box = EMPTY_BOX;
    box.touched = clusters[first].region.touched;
    for (uint cluster = first; cluster < min(first + WN_REGION_CLUSTERS, used); cluster++) {
        box = joined(box, box_of_cluster(cluster));
    }
    clusters[first].region = pack_box(box);
}

// A free cluster goes on the other free list, after any that is partly handed out.
void list(uint cluster, bool is_free) {
    uint nth = atomicAdd(ordering.sums[is_free ? WN_SUM_FREE : WN_SUM_STRAY_CLUSTERS], 1u);
    nth += uint(is_free && open_cluster != WN_NONE);
    clusters[nth].lists[is_free ? upkeep.free_list ^ 1u : WN_STRAY_LIST] = cluster;
}

void assess(uint run, uint used, uint still_end) {
    uvec2 waste = uvec2(0u), strays = uvec2(0u);
    uint wear = 0u, mixed = 0u;
    for (uint i = 0u; i < run; i++) {
        uint cluster = first_of_region(i) + gl_LocalInvocationIndex;
        uint own = cluster < used ? cluster : 0u;
        uint objects = objects_in(own), state = clusters[own].state;
        float growth = clusters[own].growth;
        bool in_use = cluster < used && objects > 0u, stray = in_use && is_stray(growth, state);
        if (cluster < used && cluster != open_cluster && (stray || !in_use)) {
            list(cluster, !in_use);
        }
        uvec2 zone = uvec2(cluster < still_end, cluster >= still_end) * uint(in_use);
        waste += zone * (stray ? 0u : waste_of(objects, growth, state));
        strays += zone * (stray ? WN_CLUSTER_SLOTS : 0u);
        wear += in_use ? wear_of(objects, growth, state, cluster < still_end) : 0u;
        mixed += uint(in_use && (state & WN_CLUSTER_MIXED) != 0u);
    }
    for (uint zone = 0u; zone < 2u; zone++) {
        atomicAdd(group_sums[WN_SUM_WASTE + zone], waste[zone]);
        atomicAdd(group_sums[WN_SUM_STRAYS + zone], strays[zone]);
    }
    atomicAdd(group_sums[WN_SUM_WEAR], wear);
    atomicAdd(group_sums[WN_SUM_MIXED], mixed);
}

// By the last workgroup to finish.
void finish(uint tickets) {
    uint sums[WN_SUMS];
    for (uint i = 0u; i < WN_SUMS; i++) {
        sums[i] = atomicExchange(ordering.sums[i], 0u);
    }
    sums[WN_SUM_NEW_STRAYS] -= min(sums[WN_SUM_NEW_STRAYS], ordering.bounced);
    for (uint i = 0u; i < WN_SUMS; i++) {
        report.sums[i] = sums[i];
    }
    report.still_end = ordering.still_end;
    report.used = ordering.used;

    bool has_open = open_cluster != WN_NONE;
    ordering.free_list = upkeep.free_list ^ 1u;
    if (has_open) {
        clusters[0].lists[upkeep.free_list ^ 1u] = open_cluster;
    }
    ordering.tickets = has_open ? tickets % WN_CLUSTER_SLOTS : 0u;
    ordering.free_count = sums[WN_SUM_FREE] + uint(has_open);
    ordering.fresh = ordering.used;
    ordering.stray_count = sums[WN_SUM_STRAY_CLUSTERS];
    ordering.retries = min(retries_for(sums[WN_SUM_NEW_STRAYS]), sums[WN_SUM_STRAY_CLUSTERS]);
    if (sums[WN_SUM_REFITS] > 0u) {
        ordering.carried = uint(sums[WN_SUM_CARRIED] > ordering.used / 3u);
    }
    ordering.bounced = ordering.finished_groups = 0u;
}

void main() {
    uint lane = gl_LocalInvocationIndex, run = params.run;
    uint used = ordering.used, still_end = ordering.still_end;
    uint tickets = tickets_taken(), next = cluster_of_ticket(tickets);
    open_cluster = tickets % WN_CLUSTER_SLOTS != 0u && next < used ? next : WN_NONE;
    if (lane < WN_SUMS) {
        group_sums[lane] = stale_count = changed_regions = 0u;
    }
    barrier();
    list_stale(run, used);
    barrier();
    for (uint i = lane, count = stale_count; i < count; i += WN_REGION_CLUSTERS) {
        refit(stale[i]);
    }
    groupMemoryBarrier();
    barrier();

    uint region_first = first_of_region(lane);
    if (lane < run && region_first < used &&
        ((changed_regions >> lane & 1u) != 0u || clusters[region_first].region.reach >= WN_STALE)) {
        refit_region(region_first, used);
    }
    assess(run, used, still_end);
    barrier();

    if (lane < WN_SUMS) {
        atomicAdd(ordering.sums[lane], group_sums[lane]);
    }
    memoryBarrierBuffer();
    barrier();
    if (lane == 0u && atomicAdd(ordering.finished_groups, 1u) == group_count - 1u) {
        finish(tickets);
    }
}
