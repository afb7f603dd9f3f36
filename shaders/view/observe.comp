#version 450
// Queues the objects whose visibility or band has changed. A cluster with an object that is not in
// its starting state stays awake, to be looked at next time even if it has left the frustum.
#include "view/params.h"

layout(local_size_x = WN_CLUSTER_SLOTS) in;

layout(std140, binding = 0) uniform Params { wn_observe_params params; };
layout(std140, binding = 1) uniform Camera { wn_camera_block camera; };
layout(std430, binding = 0) readonly buffer Survivors { wn_cluster_list kept[2]; wn_survivor survivors[]; };
layout(std430, binding = 1) readonly buffer Clusters { wn_ordering ordering; wn_cluster clusters[]; };
layout(std430, binding = 2) readonly buffer Tags { uvec2 tags[]; };
layout(std430, binding = 3) readonly buffer Identities { wn_identity identities[]; };
layout(std430, binding = 4) buffer Watched { wn_event_queue queue; wn_watch watched[]; };
layout(std430, binding = 5) writeonly buffer Awake { uint awake[]; };
#ifdef HISTORY
layout(std430, binding = 6) readonly buffer History { wn_history history[]; };
#endif

#include "scene/slots.glsl"
#include "scene/tags.glsl"
#include "view/camera.glsl"
#include "view/survivors.glsl"
#include "view/verdicts.glsl"

uint state_of(vec4 sphere, Tag tag, uint verdict) {
    bool present = (tag.layers & params.layers) != 0u && sphere.w != 0.0;
    bool visible = is_kept(verdict);
#ifdef HISTORY
    visible = visible && (params.occlusion == 0u || history[tag.object].seen == params.stamp);
#endif
    float gap = max(length(from_eye(sphere.xyz)) - abs(sphere.w), 0.0);
    uint within = 0u;
    for (int i = 0; i < 4; i++) {
        uvec4 reached = uvec4(greaterThanEqual(params.bands[i], vec4(gap)));
        within += reached.x + reached.y + reached.z + reached.w;
    }
    return present ? within | (visible ? WN_STATE_VISIBLE : 0u) : 0u;
}

void main() {
    bool busy;
    uint place = nth_place(WN_MAIN, thread_index(), busy), slot = slot_at(place);
    Tag tag = tag_at(slot);
    uint state = state_of(SPHERE(slot), tag, VERDICT(place));
    if (!busy || tag.born == 0u) {
        return;
    }
    wn_watch watch = watched[tag.object];
    bool unheard = is_newer(watch.changed, params.acknowledged, params.observation);

    // A new object is announced even if its state is its predecessor's, whose events must stop.
    bool replaced = is_newer(tag.born, params.observed_serial, params.serial) && (state != 0u || unheard);
    if (state != (watch.state & WN_STATE_MASK) || replaced) {
        watched[tag.object].state = state | WN_STATE_QUEUED;
        watched[tag.object].generation = identities[tag.object].generation;
        watched[tag.object].changed = params.observation;
        if ((watch.state & WN_STATE_QUEUED) == 0u) {
            uint entry = (queue.head + atomicAdd(queue.count, 1u)) % params.queue_size;
            watched[entry].queued = tag.object;
        }
        unheard = true;
    }
    if (state != 0u || unheard) {
        awake[slot / WN_CLUSTER_SLOTS] = params.observation;
    }
}
