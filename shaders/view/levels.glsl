// Picking a level of detail.
#include "scene/slots.glsl"
#include "view/camera.glsl"
#include "view/fades.glsl"

// Precise, so that a shadow view and its main view, in different programs, agree to the bit.
float size_on_screen(vec4 sphere) {
    precise vec3 to = from_lod_eye(sphere.xyz);
    precise float range = sqrt(to.x * to.x + to.y * to.y + to.z * to.z);
    range = camera.lod_eye_low.w != 0.0 ? 1.0 : range;
    precise float size = camera.lod_eye_high.w * abs(sphere.w) / range;
    return range > 0.0 ? min(size, FLOAT_MAX) : FLOAT_MAX;
}

uint limits_above(vec4 limits, float size) {
    uvec4 above = uvec4(greaterThan(limits, vec4(size)));
    return above.x + above.y + above.z + above.w;
}

// The last limit repeats to the table's end, so below it the count is WN_LEVEL_TOO_SMALL.
uint level_at(uint model, float size) {
    uint level = 0u, four = 0u;
    do {
        level += limits_above(unpacked(models[model].min_pixels[four]), size);
    } while (4u * ++four < params.bins.level_stride);
    return level == 4u * four ? WN_LEVEL_TOO_SMALL : level;
}

float limit_of(uint model, uint level) {
    return unpacked(models[model].min_pixels[level / 4u])[level % 4u];
}

bool still_holds(uint model, uint level, float size) {
    bool shrunk = level < WN_MAX_LEVELS && size < limit_of(model, level) * (1.0 - params.hysteresis);
    bool grown = level > 0u && size >= limit_of(model, level - 1u) * (1.0 + params.hysteresis);
    return !shrunk && !grown;
}

Fade advanced(Fade fade, uint wanted) {
    if (!is_fading(fade)) {
        fade = Fade(wanted, fade.level, 0u);
    } else if (wanted == fade.from || (fade.level == WN_LEVEL_TOO_SMALL && wanted != fade.level)) {
        // An object that is wanted at any level must not vanish first.
        fade = Fade(fade.from, fade.level, WN_FADE_DONE - fade.progress);
    }
    fade.progress += params.fade_step;
    return fade.progress >= WN_FADE_DONE || !is_fading(fade) ? solid(fade.level) : fade;
}

// For an object that was in the frustum last time, as `before`.
Fade next_fade(Fade before, uint model, float size, uint plain_level) {
    uint wanted = still_holds(model, before.level, size) ? before.level : plain_level;
    return params.fade_step == 0u ? solid(wanted) : advanced(before, wanted);
}
