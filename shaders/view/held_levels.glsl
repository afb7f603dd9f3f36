// An object's level, given what the view's previous prepare and its lod_view's latest made of it.
#include "view/levels.glsl"
#include "view/verdicts.glsl"

#if defined(HISTORY) || defined(LOD_HISTORY)
#include "view/other_prepares.glsl"

const uint PREVIOUS = 0u, LEAD = 1u; // in `others`

bool changed_since(Tag tag, uint serial) {
    return is_newer(tag.born, serial, params.serial) ||
           is_newer(models[tag.model].revised, serial, params.serial);
}

// The count of planes is one that compilers cannot unroll: few objects need the planes, and they
// would stay in registers throughout.
uint inferred_level(uint other, Tag tag, vec3 center, float radius) {
    bool inside = (tag.layers & others[other].layers) != 0u &&
                  was_inside(other, others[other].plane_count, center, radius);
    return inside ? level_by_size(other, limits_of(tag.model), center, radius) : WN_LEVEL_OUTSIDE;
}

// False if the object was outside that prepare's frustum, or has another model now. One that has no
// history from it is still as it was then: preserve.comp gives one to any object about to change.
bool find_fade(uint other, wn_history past, Tag tag, vec3 center, float radius, out Fade fade) {
    fade = unpack_fade(past.fade);
    if (past.found != others[other].stamp) {
        fade = solid(inferred_level(other, tag, center, radius));
    }
    return fade.level != WN_LEVEL_OUTSIDE && !changed_since(tag, others[other].serial);
}
#endif

// Also gives the stamp of the last prepare in which the object was not occluded.
Fade choose_levels(Tag tag, vec3 center, float radius, float size, out uint seen) {
    Fade fade = solid(level_at(tag.model, size));
    seen = 0u;
#ifdef HISTORY
    wn_history past = history[tag.object];
    Fade before;
    if (find_fade(PREVIOUS, past, tag, center, radius, before)) {
        fade = next_fade(before, tag.model, size, fade.level);
        seen = past.seen;
    }
#endif
#ifdef LOD_HISTORY
    Fade led;
    if (find_fade(LEAD, lod_history[tag.object], tag, center, radius, led)) {
        fade = params.fade_step != 0u ? led : solid(first_level(led));
    }
#endif
#ifdef HISTORY
    history[tag.object] = wn_history(params.stamp, pack_fade(fade), seen, 0u);
#endif
    return fade;
}
