#include "scenes/battle/troops/rig.h"

void rig_frame(mat4 parent, rig_place place, mat4 frame) {
    glm_translate_to(parent, place.at, frame);
    glm_rotate_y(frame, glm_rad(place.turn[1]), frame);
    glm_rotate_x(frame, glm_rad(place.turn[0]), frame);
    glm_rotate_z(frame, glm_rad(place.turn[2]), frame);
}

static void lay_bone(vec3 from, vec3 to, vec3 hinge, mat4 frame) {
    glm_translate_make(frame, from);
    glm_vec3_copy(hinge, frame[0]);
    glm_vec3_sub(from, to, frame[1]);
    glm_vec3_normalize(frame[1]);
    glm_vec3_cross(frame[0], frame[1], frame[2]);
}

void rig_reach(rig_limb limb, vec3 root, vec3 end, vec3 bend, mat4 upper, mat4 lower) {
    vec3 along;
    glm_vec3_sub(end, root, along);
    float span = glm_clamp(glm_vec3_norm(along), fabsf(limb.upper - limb.lower) + 0.01f,
                           limb.upper + limb.lower);
    glm_vec3_normalize(along);
    glm_vec3_copy(root, end);
    glm_vec3_muladds(along, span, end);

    vec3 hinge;
    vec3 out;
    glm_vec3_crossn(bend, along, hinge);
    glm_vec3_cross(along, hinge, out);
    float to_middle = (span + (glm_pow2(limb.upper) - glm_pow2(limb.lower)) / span) / 2;
    vec3 middle;
    glm_vec3_copy(root, middle);
    glm_vec3_muladds(along, to_middle, middle);
    glm_vec3_muladds(out, sqrtf(fmaxf(glm_pow2(limb.upper) - glm_pow2(to_middle), 0)), middle);
    if (limb.bends_back)
        glm_vec3_negate(hinge);
    lay_bone(root, middle, hinge, upper);
    lay_bone(middle, end, hinge, lower);
}

rig_step rig_step_at(rig_gait gait, float phase) {
    phase -= floorf(phase);
    float half = gait.stride * gait.contact / 2;
    if (phase <= gait.contact)
        return (rig_step){.ahead = half - gait.stride * phase, .down = phase / gait.contact};
    /* It leaves the ground and meets it again while moving back, so that it does not scuff. */
    float swing = (phase - gait.contact) / (1 - gait.contact);
    float backward = -fminf(gait.stride * (1 - gait.contact), 3 * half);
    return (rig_step){.ahead = glm_hermite(swing, -half, backward, backward, half),
                      .height = gait.lift * sinf(GLM_PIf * powf(swing, 0.8f)),
                      .down = 1,
                      .swing = swing};
}

/* The harmonic mean of the slopes on either side, or 0 at a turning point. */
static float slope_at(const float *times, const float *values, size_t count, size_t width,
                      size_t key) {
    if (key == 0 || key + 1 == count)
        return 0;
    float before =
        (values[key * width] - values[(key - 1) * width]) / (times[key] - times[key - 1]);
    float after = (values[(key + 1) * width] - values[key * width]) / (times[key + 1] - times[key]);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

void rig_between_keys(const float *times, const void *keys, size_t count, size_t width, float time,
                      void *between) {
    size_t key = 0;
    while (key + 2 < count && times[key + 1] <= time)
        key++;
    float span = times[key + 1] - times[key];
    float share = glm_clamp_zo((time - times[key]) / span);
    for (size_t i = 0; i < width; i++) {
        const float *values = (const float *)keys + i;
        ((float *)between)[i] = glm_hermite(
            share, values[key * width], span * slope_at(times, values, count, width, key),
            span * slope_at(times, values, count, width, key + 1), values[(key + 1) * width]);
    }
}
