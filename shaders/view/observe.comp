#version 450
// Queues the objects whose visibility or band has changed. A cluster with an object that is not in
// its starting state stays awake, to be looked at next time even if it has left the frustum.
// variants: HISTORY
#define WORK_ACCESS readonly
#include "view/history.glsl"
#include "view/verdicts.glsl"
#include "view/watching.glsl"
#define IDENTITIES_BINDING WN_BIND_MODELS
#include "view/scene_identities.glsl"
#include "view/scene_slots.glsl"

layout(local_size_x = WN_CLUSTER_SLOTS) in;

layout(std430, binding = WN_BIND_FIRST) writeonly buffer Awake {
    uint awake[];
};

uint state_of(vec4 sphere, Tag tag, uint verdict) {
    bool present = (tag.layers & params.layers) != 0u && sphere.w != 0.0;
    bool visible = is_kept(verdict);
#ifdef HISTORY
    visible = visible && (params.occlusion == 0u || history[tag.object].seen == params.stamp);
#endif
    float gap = max(length(from_eye(sphere.xyz)) - abs(sphere.w), 0.0);
    uint within = 0u; // limits past the last are negative
    for (int i = 0; i < 4; i++) {
        uvec4 reached = uvec4(greaterThanEqual(params.bands[i], vec4(gap)));
        within += reached.x + reached.y + reached.z + reached.w;
    }
    return present ? within | (visible ? WN_STATE_VISIBLE : 0u) : 0u;
}

void main() {
    bool busy;
    uint slot = my_slot(PASS_MAIN, busy);
    Tag tag = tag_at(slot);
    uint state = state_of(SPHERE(slot), tag, verdicts[slot]);
    if (!busy || tag.born == 0u) {
        return;
    }
    wn_watch watch = watched[tag.object];
    bool unheard = watch.changed - params.acknowledged - 1u < params.observation - params.acknowledged;

    // A new object is announced even if its state is its predecessor's, whose events must stop.
    bool replaced = is_newer(tag.born, params.observed_serial) && (state != 0u || unheard);
    if (state != (watch.state & WN_STATE_MASK) || replaced) {
        watched[tag.object].state = state | WN_STATE_QUEUED;
        watched[tag.object].generation = identities[tag.object].generation;
        watched[tag.object].changed = params.observation;
        if ((watch.state & WN_STATE_QUEUED) == 0u) {
            uint place = atomicAdd(queue_length, 1u);
            QUEUED(place) = tag.object;
        }
        unheard = true;
    }
    if (state != 0u || unheard) {
        awake[slot / WN_CLUSTER_SLOTS] = params.observation;
    }
}
