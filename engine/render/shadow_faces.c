#include "render/shadow_faces.h"

#include <cglm/cglm.h>

#include <string.h>

/* Each cascade reaches this many times as far as the one before. */
static const float cascade_ratio = 3.5f;
static const float lamp_near_fraction = 1.0f / 512;

typedef struct cascade_box {
    double center[3];
    float half_side;
} cascade_box;

static wn_prepare_desc casters(const wn_frame_settings *settings, uint32_t layers) {
    return (wn_prepare_desc){
        .struct_size = sizeof(wn_prepare_desc),
        .lod_view = settings->desc.view,
        .layers = layers ? layers : settings->prepare.layers,
        .lod_hysteresis = settings->prepare.lod_hysteresis,
        .fade_step = settings->prepare.fade_step,
        .flags = WN_PREPARE_NO_BLENDED | WN_PREPARE_SPLIT_FADING |
                 (settings->prepare.flags & WN_PREPARE_MODEL_STATS),
    };
}

static double along(const float direction[3], const double point[3]) {
    return direction[0] * point[0] + direction[1] * point[1] + direction[2] * point[2];
}

static wn_result set_camera(wn_shadow_face *face, mat4 rotation, const double eye[3],
                            mat4 projection, uint32_t size, uint64_t flags) {
    for (int i = 0; i < 16; i++) {
        face->view[i] = rotation[i / 4][i % 4];
    }
    for (int row = 0; row < 3; row++) {
        face->view[12 + row] =
            -along((vec3){rotation[0][row], rotation[1][row], rotation[2][row]}, eye);
    }
    memcpy(face->projection, projection, sizeof face->projection);
    face->camera = (wn_camera){.struct_size = sizeof(wn_camera),
                               .view_double = face->view,
                               .projection = face->projection,
                               .width = size,
                               .height = size,
                               .flags = flags};
    return wn_viewpoint_from(&face->camera, &face->viewpoint);
}

static float cascade_end(const wn_sun *sun, const wn_viewpoint *camera, uint32_t cascade) {
    if (camera->world.orthographic) {
        return sun->shadow_distance * (float)(cascade + 1) / (float)sun->cascades;
    }
    return sun->shadow_distance / powf(cascade_ratio, (float)(sun->cascades - 1 - cascade));
}

/* A grid from the world's origin would put the texels of a scene somewhere else for each place that
 * the scene is in. So in a large world it starts at the camera, and starts anew after a jump so
 * long that no shadow is seen from both ends. */
static wn_texel_grid texel_grid(const wn_frame_settings *settings, wn_texel_grid last) {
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

/* A cascade is a cube around a sphere, so it keeps its size as the camera turns, and it moves by
 * whole texels, so its texels stay where they are in the world. */
static cascade_box place_cascade(const wn_sun *sun, const wn_viewpoint *camera,
                                 const wn_frame_block *block, const double corner[3],
                                 uint32_t cascade) {
    const float size = (float)sun->shadow_size;
    const float start = cascade ? cascade_end(sun, camera, cascade - 1) : 0;
    vec3 from_eye;
    const float radius =
        wn_viewpoint_slice(camera, start, cascade_end(sun, camera, cascade), from_eye);
    cascade_box box = {.half_side = radius * size / (size - 8)}; /* room to snap and to filter */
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

/* From coordinates that run from -1 to 1 in one box to those of another. */
static void map_between(const wn_frame_block *block, cascade_box from, cascade_box to,
                        float mapping[4]) {
    for (int axis = 0; axis < 3; axis++) {
        const float *direction = block->sun_axes[axis];
        mapping[axis] =
            (float)((along(direction, from.center) - along(direction, to.center)) / to.half_side);
    }
    mapping[3] = from.half_side / to.half_side;
}

static wn_result aim_at_cascade(wn_shadow_face *face, const wn_frame_block *block, cascade_box box,
                                uint32_t size) {
    const float half = box.half_side;
    mat4 rotation = GLM_MAT4_IDENTITY_INIT, projection;
    for (int row = 0; row < 3; row++) {
        for (int i = 0; i < 3; i++) {
            rotation[i][row] = (row == 2 ? -1.0f : 1.0f) * block->sun_axes[row][i];
        }
    }
    glm_ortho(-half, half, -half, half, -half, half, projection);
    /* Clamping flattens onto the near plane all that lies toward the sun, behind the camera too. */
    return set_camera(face, rotation, box.center, projection, size, WN_DEPTH_CLAMP);
}

static wn_result add_cascades(const wn_frame_settings *settings, wn_frame_block *block,
                              wn_shadow_faces *faces) {
    wn_sun sun = settings->lighting.sun;
    wn_perpendicular(sun.direction, block->sun_axes[0]);
    glm_vec3_cross(sun.direction, block->sun_axes[0], block->sun_axes[1]);
    glm_vec3_negate_to(sun.direction, block->sun_axes[2]);
    /* An observer sees all that the cascades hold, from however far. */
    block->shadow_fade = settings->desc.observer ? 0 : 1 / sun.shadow_distance;
    block->sun_texel = 1 / (float)sun.shadow_size;

    const cascade_box origin = {{settings->origin[0], settings->origin[1], settings->origin[2]}, 1};
    const cascade_box last =
        place_cascade(&sun, &settings->camera, block, faces->grid.corner, sun.cascades - 1);
    map_between(block, origin, last, block->last_cascade);
    block->last_cascade_layer = (float)(sun.cascades - 1);
    for (uint32_t absent = sun.cascades - 1; absent < WN_MAX_CASCADES - 1; absent++) {
        block->finer_cascades[absent][0] = 2;
    }
    for (uint32_t cascade = 0; cascade < sun.cascades; cascade++) {
        cascade_box box = last;
        if (cascade + 1 < sun.cascades) {
            box = place_cascade(&sun, &settings->camera, block, faces->grid.corner, cascade);
            map_between(block, last, box, block->finer_cascades[cascade]);
        }
        wn_shadow_face *face = &faces->all[faces->count++];
        face->number = cascade;
        face->prepare = casters(settings, sun.shadow_layers);
        WN_TRY(aim_at_cascade(face, block, box, sun.shadow_size));
    }
    return WN_OK;
}

static wn_result aim_from_lamp(wn_shadow_face *face, const wn_lighting *lighting, uint32_t side) {
    /* As OpenGL lays out a cube map. */
    static const float ups[WN_CUBE_SIDES][3] = {{0, -1, 0}, {0, -1, 0}, {0, 0, 1},
                                                {0, 0, -1}, {0, -1, 0}, {0, -1, 0}};
    vec3 forward = {0}, up = {ups[side][0], ups[side][1], ups[side][2]};
    const wn_lamp *lamp = &lighting->lamp;
    mat4 rotation, projection;
    forward[side / 2] = side % 2 ? -1.0f : 1.0f;
    glm_lookat(GLM_VEC3_ZERO, forward, up, rotation);
    glm_perspective(GLM_PI_2f, 1, lamp_near_fraction * lamp->range, lamp->range, projection);
    return set_camera(face, rotation, lighting->lamp_position, projection, lamp->shadow_size, 0);
}

static wn_result add_cube(const wn_frame_settings *settings, wn_frame_block *block,
                          wn_shadow_faces *faces) {
    const wn_lamp *lamp = &settings->lighting.lamp;
    block->lamp_depth_base = 1 / (1 - lamp_near_fraction);
    block->lamp_depth_scale = -lamp_near_fraction * lamp->range / (1 - lamp_near_fraction);
    block->lamp_texel = 1 / (float)lamp->shadow_size;
    for (uint32_t side = 0; side < WN_CUBE_SIDES; side++) {
        wn_shadow_face *face = &faces->all[faces->count++];
        face->number = WN_MAX_CASCADES + side;
        face->prepare = casters(settings, lamp->shadow_layers);
        face->prepare.grid = settings->prepare.grid;
        WN_TRY(aim_from_lamp(face, &settings->lighting, side));
    }
    return WN_OK;
}

wn_result wn_shadow_faces_from(const wn_frame_settings *settings, wn_texel_grid last,
                               wn_frame_block *block, wn_shadow_faces *faces) {
    faces->count = 0;
    faces->grid = (wn_texel_grid){0};
    if (settings->lighting.sun.shadow_distance > 0) {
        faces->grid = texel_grid(settings, last);
        WN_TRY(add_cascades(settings, block, faces));
    }
    return settings->lighting.lamp.shadow_size > 0 ? add_cube(settings, block, faces) : WN_OK;
}
