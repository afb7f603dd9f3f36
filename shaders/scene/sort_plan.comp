#version 450
// Fits a sort's curve to the sample of its objects. It goes by medians and by the distances between
// neighbours, which no minority can sway.
#include "gpu/dispatch.glsl"
#include "scene/wide_params.glsl"

const uint SAMPLES = WN_CURVE_SAMPLES;
layout(local_size_x = SAMPLES) in;

layout(std140, binding = 0) uniform Params { wn_cluster_sort_params params; };
layout(std430, binding = 0) readonly buffer Pairs { uint candidates[]; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) readonly buffer Tags { wn_wide_uvec2 tags[]; };
layout(std430, binding = 3) readonly buffer Models { wn_model_record models[]; };

#include "scene/curve.glsl"
#include "scene/min_hash.glsl"
#include "scene/reach.glsl"

const float HEAPED = 0.01; // of a radius, between centres

shared vec4 spheres[SAMPLES];
shared vec2 measures[SAMPLES]; // the distance to the nearest sample, and the reach; or FLOAT_MAX
shared uint priorities[SAMPLES], slots[SAMPLES], candidate_count;
shared uvec2 places[SAMPLES];
shared uint sampled_share; // of the objects, in units of 2^-32
shared uint flat_votes[3], spaced;
shared vec4 middle; // the sample with the median distance, and that distance
shared float usual_reach;

// Leaves zeros for the next sort.
void take_priorities(uint lane) {
    priorities[lane] = atomicExchange(ordering.priorities[lane], 0u);
    slots[lane] = WN_NONE;
    if (lane == 0u) {
        candidate_count = atomicExchange(ordering.candidates, 0u);
    }
}

void find_winners(uint lane) {
    for (uint i = lane, count = candidate_count; i < count; i += SAMPLES) {
        Hash hash = hash_of(candidates[i]);
        if (hash.priority == priorities[hash.bucket]) {
            slots[hash.bucket] = candidates[i];
        }
    }
}

// The fewer objects a bucket has, the farther its highest priority falls short. The mean shortfall
// is the share of the objects that are sampled.
void take_sample(uint lane) {
    uint slot = slots[lane];
    spheres[lane] = vec4(0.0);
    measures[lane].y = FLOAT_MAX;
    if (slot != WN_NONE) {
        spheres[lane] = unpacked(SPHERE(slot));
        measures[lane].y = reach_of(spheres[lane], unpacked(NAMES(slot)).x);
    }
    atomicAdd(sampled_share, ~priorities[lane] / SAMPLES);
}

// A sample votes for each axis along which its nearest neighbour is hardly apart from it. One in a
// heap, such as a pool that is parked, says nothing of the world, however large the heap.
void find_neighbour(uint lane) {
    vec4 own = spheres[lane];
    vec3 nearest = vec3(0.0);
    float least = FLOAT_MAX;
    for (uint i = 0u; i < SAMPLES; i++) {
        vec3 apart = min(abs(spheres[i].xyz - own.xyz), 1e18);
        float range = length(apart);
        bool nearer = spheres[i].w != 0.0 && i != lane && range < least;
        nearest = nearer ? apart : nearest;
        least = nearer ? range : least;
    }
    least = own.w != 0.0 && least > max(HEAPED * abs(own.w), 1e-18) ? least : FLOAT_MAX;
    measures[lane].x = least;
    for (uint axis = 0u; axis < 3u; axis++) {
        atomicAdd(flat_votes[axis], uint(least < FLOAT_MAX && nearest[axis] < 0.3 * least));
    }
    atomicAdd(spaced, uint(least < FLOAT_MAX));
}

void find_medians(uint lane) {
    vec2 own = measures[lane];
    uvec2 rank = uvec2(0u), count = uvec2(0u);
    for (uint i = 0u; i < SAMPLES; i++) {
        vec2 other = measures[i];
        rank += uvec2(i < lane ? lessThanEqual(other, own) : lessThan(other, own));
        count += uvec2(lessThan(other, vec2(FLOAT_MAX)));
    }
    if (count.x > 0u && rank.x == count.x / 2u) {
        middle = vec4(spheres[lane].xyz, own.x);
    }
    if (count.y > 0u && rank.y == count.y / 2u) {
        usual_reach = max(own.y, 1e-37);
    }
}

// In a cloud, three samples in ten vote for any axis.
uint flat_axis() {
    uint axis = flat_votes[2] >= flat_votes[0] ? 2u : 0u;
    axis = flat_votes[1] >= flat_votes[axis] ? 1u : axis;
    return flat_votes[axis] * 5u >= spaced * 4u ? axis : NO_FLAT_AXIS;
}

// Among points strewn at random, the nearest is typically this share of their spacing away.
const float NEAREST_SHARE = 0.5;

float cluster_width(bool solid) {
    float cluster_samples = float(WN_CLUSTER_SLOTS) * float(sampled_share) / 4294967296.0;
    return middle.w / NEAREST_SHARE * pow(cluster_samples, solid ? 1.0 / 3.0 : 0.5);
}

uint rank_along_curve(uint lane) {
    uvec2 own = places[lane];
    uint rank = 0u;
    for (uint i = 0u; i < SAMPLES; i++) {
        rank += uint(i < lane ? !comes_before(own, places[i]) : comes_before(places[i], own));
    }
    return rank;
}

void main() {
    uint lane = gl_LocalInvocationIndex;
    take_priorities(lane);
    if (lane == 0u) {
        sampled_share = spaced = flat_votes[0] = flat_votes[1] = flat_votes[2] = 0u;
        middle = vec4(0.0, 0.0, 0.0, 1.0);
        usual_reach = 1.0;
    }
    barrier();
    find_winners(lane);
    barrier();
    take_sample(lane);
    barrier();
    find_neighbour(lane);
    barrier();
    find_medians(lane);
    barrier();

    uint axis = flat_axis();
    vec4 center = vec4(middle.xyz, (axis == NO_FLAT_AXIS ? SOLID_CELLS : FLAT_CELLS) / middle.w);
    float width = cluster_width(axis == NO_FLAT_AXIS);
    vec4 sphere = spheres[lane];
    places[lane] = sphere.w != 0.0 ? place_on_curve(sphere.xyz, center, axis) : uvec2(~0u);
    barrier();

    uint rank = rank_along_curve(lane);
    uint first_zone = params.whole != 0u ? WN_ZONE_STILL : WN_ZONE_MOVERS;
    for (uint zone = first_zone; zone <= WN_ZONE_MOVERS; zone++) {
        ordering.curves[zone].splitters[rank] = widened(places[lane]);
        if (lane == 0u) {
            ordering.curves[zone].center = center;
            ordering.curves[zone].flat_axis = axis;
            ordering.curves[zone].width = width;
            ordering.curves[zone].usual_reach = usual_reach;
        }
    }
    if (lane == 0u && params.whole != 0u) {
        ordering.width = width;
    }
}
