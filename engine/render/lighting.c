#include "render/lighting.h"

#include "base/descriptor.h"

#include <cglm/cglm.h>

#include <string.h>

enum { DEFAULT_CASCADES = 3, DEFAULT_SHADOW_SIZE = 2048, MIN_SHADOW_SIZE = 16 };

static const wn_sky clear_day = {
    .zenith = {0.09f, 0.24f, 0.62f},
    .horizon = {0.56f, 0.68f, 0.82f},
    .ambient_above = {0.26f, 0.33f, 0.45f},
    .ambient_below = {0.14f, 0.13f, 0.11f},
};

static wn_result check_amount(const char *name, float value) {
    WN_CHECK(value >= 0 && isfinite(value), "%s (%g) must be finite and not negative", name, value);
    return WN_OK;
}

wn_result wn_check_color(const char *name, const float color[3]) {
    for (int i = 0; i < 3; i++) {
        WN_CHECK(color[i] >= 0 && isfinite(color[i]), "%s[%d] (%g) must be finite and not negative",
                 name, i, color[i]);
    }
    return WN_OK;
}

static void default_to(float value[3], float x, float y, float z) {
    if (value[0] == 0 && value[1] == 0 && value[2] == 0) {
        memcpy(value, (const float[3]){x, y, z}, sizeof(vec3));
    }
}

static wn_result normalize(const char *name, float direction[3]) {
    WN_CHECK(wn_all_finite(direction, 3), "%s is not finite", name);
    const double x = direction[0], y = direction[1], z = direction[2];
    for (int i = 0; i < 3; i++) {
        direction[i] = (float)(direction[i] / sqrt(x * x + y * y + z * z));
    }
    return WN_OK;
}

static wn_result read_sun(const wn_sun *sun, wn_sun *checked) {
    WN_TRY(WN_READ_DESC(sun, checked));
    default_to(checked->direction, 0.45f, 0.75f, 0.5f);
    default_to(checked->color, 1.0f, 0.93f, 0.8f);
    WN_TRY(normalize("sun->direction", checked->direction));
    WN_TRY(wn_check_color("sun->color", checked->color));
    WN_TRY(check_amount("sun->shadow_distance", checked->shadow_distance));
    WN_TRY(check_amount("sun->min_caster_texels", checked->min_caster_texels));
    WN_CHECK(checked->reserved == 0, "sun->reserved is not 0");
    checked->cascades = checked->cascades ? checked->cascades : DEFAULT_CASCADES;
    checked->shadow_size = checked->shadow_size ? checked->shadow_size : DEFAULT_SHADOW_SIZE;
    WN_CHECK(checked->cascades <= WN_MAX_CASCADES, "sun->cascades (%u) is above %d",
             checked->cascades, WN_MAX_CASCADES);
    WN_CHECK(checked->shadow_size >= MIN_SHADOW_SIZE, "sun->shadow_size (%u) is below %d",
             checked->shadow_size, MIN_SHADOW_SIZE);
    return WN_OK;
}

static wn_result read_lamp(const wn_lamp *lamp, wn_lamp *checked, double position[3]) {
    WN_TRY(WN_READ_DESC(lamp, checked));
    const double *exact = checked->position_double;
    for (int i = 0; i < 3; i++) {
        position[i] = exact ? exact[i] : checked->position[i];
        WN_CHECK(fabs(position[i]) <= FLT_MAX, "lamp->%s",
                 exact ? "position_double is not finite, or is past a float's range"
                       : "position is not finite");
    }
    WN_TRY(wn_check_color("lamp->color", checked->color));
    WN_CHECK(checked->range > 0 && isfinite(checked->range),
             "lamp->range (%g) must be finite and above 0", checked->range);
    WN_CHECK(checked->shadow_size == 0 || checked->shadow_size >= MIN_SHADOW_SIZE,
             "lamp->shadow_size (%u) is below %d", checked->shadow_size, MIN_SHADOW_SIZE);
    WN_CHECK(checked->reserved == 0, "lamp->reserved is not 0");
    return WN_OK;
}

static wn_result read_sky(const wn_sky *sky, wn_sky *checked) {
    *checked = clear_day;
    if (sky) {
        WN_TRY(WN_READ_DESC(sky, checked));
    }
    default_to(checked->up, 0, 1, 0);
    WN_TRY(normalize("sky->up", checked->up));
    WN_TRY(wn_check_color("sky->zenith", checked->zenith));
    WN_TRY(wn_check_color("sky->horizon", checked->horizon));
    WN_TRY(wn_check_color("sky->ambient_above", checked->ambient_above));
    WN_TRY(wn_check_color("sky->ambient_below", checked->ambient_below));
    WN_TRY(check_amount("sky->fog_density", checked->fog_density));
    WN_TRY(check_amount("sky->fog_start", checked->fog_start));
    WN_CHECK(checked->clouds >= 0 && checked->clouds <= 1, "sky->clouds (%g) must be from 0 to 1",
             checked->clouds);
    WN_TRY(check_amount("sky->environment_intensity", checked->environment_intensity));
    WN_CHECK(isfinite(checked->environment_rotation), "sky->environment_rotation is not finite");
    return WN_OK;
}

wn_result wn_lighting_from(const wn_frame_desc *desc, wn_lighting *lighting) {
    *lighting = (wn_lighting){0};
    if (desc->sun) {
        WN_TRY(read_sun(desc->sun, &lighting->sun));
    }
    if (desc->lamp) {
        WN_TRY(read_lamp(desc->lamp, &lighting->lamp, lighting->lamp_position));
    }
    return read_sky(desc->sky, &lighting->sky);
}

void wn_perpendicular(const float direction[3], float result[3]) {
    vec3 given = {direction[0], direction[1], direction[2]};
    vec3 other = {0, fabsf(given[1]) < 0.99f, fabsf(given[1]) >= 0.99f};
    glm_vec3_crossn(other, given, result);
}

static void put(float field[4], const float value[3]) {
    memcpy(field, value, sizeof(vec3));
}

void wn_lighting_fill(const wn_lighting *lighting, const double origin[3], wn_frame_block *block) {
    const wn_sky *sky = &lighting->sky;
    put(block->zenith, sky->zenith);
    put(block->horizon, sky->horizon);
    put(block->ambient_above, sky->ambient_above);
    put(block->ambient_below, sky->ambient_below);
    put(block->up, sky->up);
    wn_perpendicular(sky->up, block->east);
    if (sky->environment.generation) {
        vec3 up = {sky->up[0], sky->up[1], sky->up[2]}, east;
        wn_perpendicular(up, east);
        glm_vec3_rotate(east, sky->environment_rotation, up);
        put(block->east, east);
    }
    block->environment_intensity = sky->environment_intensity > 0 ? sky->environment_intensity : 1;
    block->fog_density = sky->fog_density;
    block->fog_start = sky->fog_start;
    block->clouds = sky->clouds;

    put(block->sun_direction, lighting->sun.direction);
    put(block->sun_color, lighting->sun.color);

    const wn_lamp *lamp = &lighting->lamp;
    if (lamp->range > 0) {
        for (int i = 0; i < 3; i++) {
            block->lamp_position[i] = (float)(lighting->lamp_position[i] - origin[i]);
        }
        block->lamp_position[3] = 1 / (lamp->range * lamp->range);
        put(block->lamp_color, lamp->color);
    }
}
