#include "render/shadow_cascades.h"

#include <cglm/cglm.h>

#include <string.h>

/* In perspective, each cascade reaches this many times as far as the one before. */
static const float cascade_ratio = 3.5f;

/* Distances along the camera's view axis. */
typedef struct depths {
    float first, last;
} depths;

static double along(const float direction[3], const double point[3]) {
    return direction[0] * point[0] + direction[1] * point[1] + direction[2] * point[2];
}

/* A grid from the world's origin would put the texels of a scene somewhere else for each place that
 * the scene is in. So in a large world it starts at the camera, and starts anew after a jump so
 * long that no shadow is seen from both ends. */
wn_texel_grid wn_texel_grid_from(const wn_frame_settings *settings, wn_texel_grid last) {
    const double *eye = settings->camera.world.eye;
    const double jump =
        hypot(hypot(eye[0] - last.eye[0], eye[1] - last.eye[1]), eye[2] - last.eye[2]);
    const bool goes_on = last.used && jump <= 2.0 * settings->lighting.sun.shadow_distance;
    wn_texel_grid grid = {.eye = {eye[0], eye[1], eye[2]}, .used = true};
    if (settings->double_precision) {
        memcpy(grid.corner, goes_on ? last.corner : eye, sizeof grid.corner);
    }
    return grid;
}

/* ---- Placing -------------------------------------------------------------------------------- */

/* An orthographic camera's eye is anywhere on its axis, and often in the middle of what it sees. */
static depths shadowed_depths(const wn_viewpoint *camera, float distance) {
    if (!camera->world.orthographic) {
        return (depths){0, distance};
    }
    depths drawn;
    wn_viewpoint_depths(camera, &drawn.first, &drawn.last);
    const float slack = 1e-3f * fminf(drawn.last - drawn.first, distance);
    return (depths){glm_clamp(drawn.first - slack, -distance, distance * 0.999f),
                    glm_clamp(drawn.last + slack, -distance * 0.999f, distance)};
}

static depths slice_of(const wn_frame_settings *settings, depths all, uint32_t cascade) {
    const float count = (float)settings->lighting.sun.cascades, nth = (float)cascade;
    if (settings->camera.world.orthographic) {
        return (depths){glm_lerp(all.first, all.last, nth / count),
                        glm_lerp(all.first, all.last, (nth + 1) / count)};
    }
    return (depths){cascade ? all.last / powf(cascade_ratio, count - nth) : 0,
                    all.last / powf(cascade_ratio, count - 1 - nth)};
}

/* A cascade is a cube around a sphere, so it keeps its size as the camera turns, and it moves by
 * whole texels, so its texels stay where they are in the world. */
static wn_cascade place_cascade(const wn_frame_settings *settings, const wn_frame_block *block,
                                const double corner[3], depths slice) {
    const wn_viewpoint *camera = &settings->camera;
    const float size = (float)settings->lighting.sun.shadow_size;
    const float room = camera->world.orthographic ? 10 : 8; /* texels, to snap and to filter */
    vec3 from_eye;
    const float radius = wn_viewpoint_slice(camera, slice.first, slice.last, from_eye);
    wn_cascade box = {.half_side = radius * size / (size - room)};
    const double texel = 2.0 * box.half_side / size;
    for (int i = 0; i < 3; i++) {
        box.center[i] = camera->world.eye[i] - corner[i] + from_eye[i];
    }
    /* The axes are floats, and not quite orthogonal: the centre is nudged, not rebuilt. */
    for (int axis = 0; axis < 3; axis++) {
        const float *direction = block->sun_axes[axis];
        const double place = along(direction, box.center);
        for (int i = 0; i < 3; i++) {
            box.center[i] += direction[i] * (texel * round(place / texel) - place);
        }
    }
    for (int i = 0; i < 3; i++) {
        box.center[i] += corner[i];
    }
    return box;
}

/* ---- What each one serves ------------------------------------------------------------------- */

/* Where the whole of the frustum's cross-section is inside the middle `part` of the box. */
static depths depths_within(const wn_viewpoint *camera, const wn_frame_block *block, depths all,
                            const wn_cascade *box, float part) {
    vec3 starts[4], ends[4];
    wn_viewpoint_corners_at(camera, all.first, starts);
    wn_viewpoint_corners_at(camera, all.last, ends);
    double first = 0, last = 1;
    for (int i = 0; i < 4 * 3; i++) {
        const float *axis = block->sun_axes[i % 3];
        double from_center[3], edge[3];
        for (int k = 0; k < 3; k++) {
            from_center[k] = camera->world.eye[k] - box->center[k] + starts[i / 3][k];
            edge[k] = ends[i / 3][k] - starts[i / 3][k];
        }
        const double start = along(axis, from_center), change = along(axis, edge);
        const double side = copysign(part * box->half_side, change);
        first = fmax(first, (-side - start) / change);
        last = fmin(last, (side - start) / change);
    }
    return (depths){glm_lerp(all.first, all.last, (float)fmin(first, 2)),
                    glm_lerp(all.first, all.last, (float)fmax(last, -1))};
}

static depths depths_touched(const wn_viewpoint *camera, const wn_frame_block *block,
                             const wn_cascade *box) {
    const wn_frustum *frustum = &camera->world;
    double middle = 0, reach = 0;
    for (int i = 0; i < 3; i++) {
        middle += (box->center[i] - frustum->eye[i]) * frustum->forward[i];
        reach += fabs(along(block->sun_axes[i], frustum->forward)) * box->half_side;
    }
    return (depths){(float)(middle - reach), (float)(middle + reach)};
}

/* A pixel takes the finest cascade that holds it, so one begins where finer ones stop holding all.
 */
static void find_served_depths(const wn_frame_settings *settings, const wn_frame_block *block,
                               depths all, wn_cascade *cascades) {
    const float surely_held = block->cascade_edge - block->cascade_dither - 1e-3f;
    float unserved = all.first;
    for (uint32_t i = 0; i < settings->lighting.sun.cascades; i++) {
        wn_cascade *box = &cascades[i];
        const depths touched = depths_touched(&settings->camera, block, box);
        box->near_depth = fmaxf(unserved, touched.first);
        box->far_depth = fmaxf(fminf(all.last, touched.last), box->near_depth);
        const depths held = depths_within(&settings->camera, block, all, box, surely_held);
        unserved = held.first <= unserved ? fmaxf(held.last, unserved) : unserved;
    }
}

/* ---- The frame's block ---------------------------------------------------------------------- */

/* From coordinates that run from -1 to 1 in one box to those of another. */
static void map_between(const wn_frame_block *block, wn_cascade from, wn_cascade to,
                        float mapping[4]) {
    for (int axis = 0; axis < 3; axis++) {
        const float *direction = block->sun_axes[axis];
        mapping[axis] =
            (float)((along(direction, from.center) - along(direction, to.center)) / to.half_side);
    }
    mapping[3] = from.half_side / to.half_side;
}

static void describe_cascades(const wn_frame_settings *settings, const wn_cascade *cascades,
                              wn_frame_block *block) {
    const uint32_t last = settings->lighting.sun.cascades - 1;
    wn_cascade origin = {.half_side = 1};
    memcpy(origin.center, settings->origin, sizeof origin.center);
    map_between(block, origin, cascades[last], block->last_cascade);
    block->last_cascade_layer = (float)last;
    for (uint32_t i = 0; i < WN_MAX_CASCADES - 1; i++) {
        if (i < last) {
            map_between(block, cascades[last], cascades[i], block->finer_cascades[i]);
        } else {
            block->finer_cascades[i][0] = 2;
        }
    }
}

static void describe_sun(const wn_frame_settings *settings, depths all, wn_frame_block *block) {
    wn_sun sun = settings->lighting.sun;
    wn_perpendicular(sun.direction, block->sun_axes[0]);
    glm_vec3_cross(sun.direction, block->sun_axes[0], block->sun_axes[1]);
    glm_vec3_negate_to(sun.direction, block->sun_axes[2]);
    block->sun_texel = 1 / (float)sun.shadow_size;
    /* An observer sees all that the cascades hold, from however far. */
    if (!settings->desc.observer) {
        block->shadow_fade = 1 / sun.shadow_distance;
        block->first_shadow_depth = all.first;
        block->last_shadow_depth = all.last;
    }
    /* Orthographic cascades have the same texels, so there is no seam to dither. Nor could a pixel
     * near one's edge fall back on the next, which does not surround it. */
    const bool alike = settings->camera.world.orthographic;
    block->cascade_edge = alike ? 1 - 8 * block->sun_texel : 0.97f;
    block->cascade_dither = alike ? 0 : 0.15f;
}

void wn_cascades_place(const wn_frame_settings *settings, const wn_texel_grid *grid,
                       wn_frame_block *block, wn_cascade cascades[WN_MAX_CASCADES]) {
    const wn_sun *sun = &settings->lighting.sun;
    const depths all = shadowed_depths(&settings->camera, sun->shadow_distance);
    describe_sun(settings, all, block);
    for (uint32_t i = 0; i < sun->cascades; i++) {
        cascades[i] = place_cascade(settings, block, grid->corner, slice_of(settings, all, i));
    }
    find_served_depths(settings, block, all, cascades);
    describe_cascades(settings, cascades, block);
}
