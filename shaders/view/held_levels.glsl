// An object's level, given what the view's previous prepare and its lod_view's latest made of it.
// Those left no history in the clusters that they rejected as too small, so that is inferred.
#include "view/frustum.glsl"
#include "view/levels.glsl"
#include "view/verdicts.glsl"

bool changed_since(Tag tag, uint serial) {
    return is_newer(tag.born, serial, params.serial) ||
           is_newer(models[tag.model].revised, serial, params.serial);
}

// Whether the other prepare would have found the object too small, where it is now.
bool is_too_small_for(wn_other_prepare other, Tag tag, vec3 center, float radius) {
    float range = other.orthographic != 0u ? 1.0 : distance(center, other.lod_eye.xyz);
    return (tag.layers & other.layers) != 0u && sphere_in_frustum(other.planes, center, radius) &&
           other.lod_eye.w * radius < limit_of(tag.model, WN_MAX_LEVELS - 1u) * range;
}

#ifdef HISTORY
#include "view/remember.glsl"

// It was too small when it was last looked at, and has not just come in over the frustum's edge.
// This covers an object that jumps out of a rejected cluster.
bool stayed_too_small(wn_history past, Tag tag, vec3 center, float radius) {
    return params.unbroken != 0u && past.fade == pack_fade(solid(WN_LEVEL_TOO_SMALL)) &&
           (tag.layers & previous.layers) != 0u && clearance(previous.planes, center) >= radius &&
           !changed_since(tag, past.second_rank);
}
#endif

// Also gives the stamp of the last prepare in which the object was not occluded.
Fade choose_levels(Tag tag, vec3 center, float radius, float size, out uint seen) {
    Fade fade = solid(level_at(tag.model, size));
    seen = 0u;
#ifdef HISTORY
    wn_history past = history[tag.object];
    bool found = past.found == previous.stamp;
    bool passed_over = !found && fade.level != WN_LEVEL_TOO_SMALL &&
                       (is_too_small_for(previous, tag, center, radius) ||
                        stayed_too_small(past, tag, center, radius));
    if ((found || passed_over) && !changed_since(tag, previous.serial)) {
        Fade before = found ? unpack_fade(past.fade) : solid(WN_LEVEL_TOO_SMALL);
        fade = next_fade(before, tag.model, size, fade.level);
        seen = past.seen;
    }
#endif
#ifdef LOD_HISTORY
    wn_history led = lod_history[tag.object];
    bool lead_found = led.found == lead.stamp;
    if ((lead_found || is_too_small_for(lead, tag, center, radius)) && !changed_since(tag, lead.serial)) {
        fade = lead_found ? unpack_fade(led.fade) : solid(WN_LEVEL_TOO_SMALL);
        fade = params.fade_step != 0u ? fade : solid(first_level(fade));
    }
#endif
#ifdef HISTORY
    remember_object(tag.object, fade, seen);
#endif
    return fade;
}
