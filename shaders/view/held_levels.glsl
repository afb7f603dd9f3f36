// An object's level, given what the view's previous prepare and its lod_view's latest made of it.
// Those left no history in the clusters that they rejected as too small, so that is inferred.
#include "view/levels.glsl"
#include "view/verdicts.glsl"

bool changed_since(Tag tag, uint serial) {
    return is_newer(tag.born, serial, params.serial) ||
           is_newer(models[tag.model].revised, serial, params.serial);
}

// As clearance(), for another prepare. Few objects need it, so the loop is one that compilers cannot
// unroll: they would keep its planes in registers throughout. A macro, or the planes would be copied.
#define CLEARANCE_IN(other, center, nearest) \
    float nearest = FLOAT_MAX; \
    for (uint i_ = 0u; i_ < other.plane_count; i_++) { \
        nearest = min(nearest, dot(other.planes[i_], vec4(center, 1.0))); \
    }

// By another prepare's camera, where the object is now.
bool is_too_small_for(vec4 lod_eye, uint orthographic, Tag tag, vec3 center, float radius) {
    float range = orthographic != 0u ? 1.0 : distance(center, lod_eye.xyz);
    return lod_eye.w * radius < limit_of(tag.model, WN_MAX_LEVELS - 1u) * range;
}

#ifdef LOD_HISTORY
// For an object with no history from the lead: whether that found it too small.
bool lead_passed_over(Tag tag, vec3 center, float radius) {
    if ((tag.layers & lead.layers) == 0u) {
        return false;
    }
    CLEARANCE_IN(lead, center, inside)
    return inside >= -radius && is_too_small_for(lead.lod_eye, lead.orthographic, tag, center, radius);
}
#endif

#ifdef HISTORY
#include "view/remember.glsl"

// For an object with no history from the previous prepare: whether that found it too small.
bool was_passed_over(wn_history past, Tag tag, vec3 center, float radius) {
    if ((tag.layers & previous.layers) == 0u) {
        return false;
    }
    CLEARANCE_IN(previous, center, inside)
    // One that has jumped nearer was so when last looked at, and is not crossing the frustum's edge.
    bool jumped = params.unbroken != 0u && past.fade == pack_fade(solid(WN_LEVEL_TOO_SMALL)) &&
                  inside >= radius && !changed_since(tag, past.second_rank);
    return jumped || (inside >= -radius && is_too_small_for(previous.lod_eye, previous.orthographic, tag, center, radius));
}
#endif

// Also gives the stamp of the last prepare in which the object was not occluded.
Fade choose_levels(uint slot, Tag tag, vec3 center, float radius, float size, out uint seen) {
    Fade fade = solid(level_at(tag.model, size));
    seen = 0u;
#ifdef HISTORY
    wn_history past = history[tag.object];
    bool found = past.found == previous.stamp;
    bool passed_over = !found && fade.level != WN_LEVEL_TOO_SMALL && was_passed_over(past, tag, center, radius);
    if ((found || passed_over) && !changed_since(tag, previous.serial)) {
        Fade before = found ? unpack_fade(past.fade) : solid(WN_LEVEL_TOO_SMALL);
        fade = next_fade(before, tag.model, size, fade.level);
        seen = past.seen;
    }
#endif
#ifdef LOD_HISTORY
    wn_history led = lod_history[tag.object];
    bool lead_found = led.found == lead.stamp;
    if ((lead_found || lead_passed_over(tag, center, radius)) && !changed_since(tag, lead.serial)) {
        fade = lead_found ? unpack_fade(led.fade) : solid(WN_LEVEL_TOO_SMALL);
        fade = params.fade_step != 0u ? fade : solid(first_level(fade));
    }
#endif
#ifdef HISTORY
    remember_object(slot, tag.object, fade, seen);
#endif
    return fade;
}
