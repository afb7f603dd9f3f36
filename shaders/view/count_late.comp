#version 450
// The late count: notes which kept objects show, and admits those that the main pass left out.
// variants: FADE GATHER
#ifndef HISTORY
#define HISTORY
#endif
#include "view/admit.glsl"
#include "view/occlusion.glsl"
#include "view/scene_slots.glsl"

layout(local_size_x = WN_CLUSTER_SLOTS) in;

bool is_hidden(vec4 sphere) {
    float radius = abs(sphere.w);
    return radius < 1e18 &&
           is_occluded(to_clip(from_eye(sphere.xyz)), pyramid.view_axes[0] * radius,
                       pyramid.view_axes[1] * radius, pyramid.view_axes[2] * radius);
}

void main() {
    bool busy;
    uint slot = my_slot(PASS_LATE, busy);
    uint verdict = verdicts[slot] * uint(busy);
    bool shows = is_kept(verdict) && !is_hidden(SPHERE(slot));
    Tag tag = shows ? tag_at(slot) : NO_TAG;
    if (shows) {
        history[tag.object].seen = params.stamp;
    }
    bool missing = shows && has_draws(verdict) && !is_listed(verdict, PASS_MAIN);
    verdict = admit(verdict, tag, PASS_LATE, missing);
    if (missing) {
        verdicts[slot] = verdict;
    }
}
