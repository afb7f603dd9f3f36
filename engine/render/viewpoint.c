#include "render/viewpoint.h"

#include "base/descriptor.h"

#include <cglm/cglm.h>

#include <string.h>

static void clip_row(const wn_frustum *frustum, int row, vec3 result) {
    for (int i = 0; i < 3; i++) {
        result[i] = (float)frustum->to_clip[i][row];
    }
}

/* Rows x and y of the matrix, and the one that grows with distance. */
static void screen_rows(const wn_frustum *frustum, mat3 rows) {
    clip_row(frustum, 0, rows[0]);
    clip_row(frustum, 1, rows[1]);
    clip_row(frustum, frustum->orthographic ? 2 : 3, rows[2]);
    if (frustum->orthographic && frustum->reversed) {
        glm_vec3_negate(rows[2]);
    }
}

wn_result wn_viewpoint_from(const wn_camera *camera, wn_viewpoint *viewpoint) {
    WN_TRY(wn_frustum_from(camera, &viewpoint->world));
    wn_camera checked;
    WN_TRY(WN_READ_DESC(camera, &checked));
    for (int i = 0; i < 9; i++) {
        const int at = i / 3 * 4 + i % 3;
        viewpoint->to_world[i / 3][i % 3] =
            checked.view_double ? (float)checked.view_double[at] : checked.view[at];
    }
    glm_mat3_inv(viewpoint->to_world, viewpoint->to_world);

    static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    checked.view = identity;
    checked.view_double = NULL;
    checked.struct_size = sizeof checked;
    WN_TRY(wn_frustum_from(&checked, &viewpoint->local));
    wn_frustum_view_axis(&viewpoint->world, viewpoint->world.forward);
    wn_frustum_view_axis(&viewpoint->local, viewpoint->local.forward);

    mat3 rows;
    screen_rows(&viewpoint->world, rows);
    viewpoint->mirrored = glm_mat3_det(rows) > 0;
    viewpoint->clamped = (checked.flags & WN_DEPTH_CLAMP) != 0;
    return WN_OK;
}

float wn_viewpoint_pixel_width(const wn_viewpoint *viewpoint) {
    return (float)(2 / fmax(viewpoint->world.pixel_scale, 1e-6));
}

void wn_viewpoint_matrix(const wn_viewpoint *viewpoint, const double origin[3],
                         float matrix[4][4]) {
    const wn_frustum *frustum = &viewpoint->world;
    for (int row = 0; row < 4; row++) {
        double translation = frustum->to_clip[3][row];
        for (int i = 0; i < 3; i++) {
            matrix[i][row] = (float)frustum->to_clip[i][row];
            translation += frustum->to_clip[i][row] * (origin[i] - frustum->eye[i]);
        }
        matrix[3][row] = (float)translation;
    }
}

void wn_viewpoint_rays(const wn_viewpoint *viewpoint, float rays[3][4]) {
    mat3 inverse = GLM_MAT3_ZERO_INIT;
    if (viewpoint->world.orthographic) {
        for (int i = 0; i < 3; i++) {
            inverse[2][i] = (float)viewpoint->world.forward[i];
        }
    } else {
        screen_rows(&viewpoint->world, inverse);
        glm_mat3_transpose(inverse);
        glm_mat3_inv(inverse, inverse);
    }
    for (int i = 0; i < 3; i++) {
        memcpy(rays[i], inverse[i], sizeof(vec3));
    }
}

/* Where a corner's two side planes meet a third. */
static void meet(const wn_frustum *frustum, int corner, const double third[4], vec3 point) {
    const double *planes[3] = {frustum->planes[WN_PLANE_LEFT + (corner & 1)],
                               frustum->planes[WN_PLANE_BOTTOM + (corner >> 1 & 1)], third};
    mat3 normals;
    vec3 distances;
    for (int row = 0; row < 3; row++) {
        for (int i = 0; i < 3; i++) {
            normals[i][row] = (float)planes[row][i];
        }
        distances[row] = (float)-planes[row][3];
    }
    glm_mat3_inv(normals, normals);
    glm_mat3_mulv(normals, distances, point);
}

static void corner_at_depth(const wn_frustum *frustum, int corner, float depth, vec3 point) {
    const double *forward = frustum->forward;
    meet(frustum, corner, (const double[4]){forward[0], forward[1], forward[2], -depth}, point);
}

void wn_viewpoint_corners(const wn_viewpoint *viewpoint, float reach, float corners[8][3]) {
    for (int corner = 0; corner < 8; corner++) {
        const double *end = viewpoint->world.planes[corner & 4 ? WN_PLANE_FAR : WN_PLANE_NEAR];
        if (end[0] == 0 && end[1] == 0 && end[2] == 0) {
            corner_at_depth(&viewpoint->world, corner, corner & 4 ? reach : 0, corners[corner]);
        } else {
            meet(&viewpoint->world, corner, end, corners[corner]);
        }
    }
}

void wn_viewpoint_corners_at(const wn_viewpoint *viewpoint, float depth, float corners[4][3]) {
    for (int corner = 0; corner < 4; corner++) {
        corner_at_depth(&viewpoint->world, corner, depth, corners[corner]);
    }
}

void wn_viewpoint_depths(const wn_viewpoint *viewpoint, float *nearest, float *farthest) {
    const wn_frustum *frustum = &viewpoint->local;
    const double *forward = frustum->forward;
    *nearest = INFINITY;
    *farthest = -INFINITY;
    for (int corner = 0; corner < 8; corner++) {
        const double *end = frustum->planes[corner & 4 ? WN_PLANE_FAR : WN_PLANE_NEAR];
        float depth = corner & 4 ? INFINITY : -INFINITY;
        if (!viewpoint->clamped && (end[0] != 0 || end[1] != 0 || end[2] != 0)) {
            vec3 point;
            meet(frustum, corner, end, point);
            depth = (float)(point[0] * forward[0] + point[1] * forward[1] + point[2] * forward[2]);
        }
        *nearest = fminf(*nearest, depth);
        *farthest = fmaxf(*farthest, depth);
    }
}

float wn_viewpoint_slice(const wn_viewpoint *viewpoint, float near_depth, float far_depth,
                         float center[3]) {
    vec3 corners[8], middles[2] = {{0}}, local;
    for (int corner = 0; corner < 8; corner++) {
        corner_at_depth(&viewpoint->local, corner, corner & 4 ? far_depth : near_depth,
                        corners[corner]);
        glm_vec3_muladds(corners[corner], 0.25f, middles[corner >> 2]);
    }
    /* The point between the two ends that is as far from the corners of one as of the other. */
    const float length2 = glm_vec3_distance2(middles[0], middles[1]);
    const float widening =
        glm_vec3_distance2(middles[1], corners[4]) - glm_vec3_distance2(middles[0], corners[0]);
    glm_vec3_lerpc(middles[0], middles[1], 0.5f + 0.5f * widening / length2, local);

    float radius = 0;
    for (int corner = 0; corner < 8; corner++) {
        radius = fmaxf(radius, glm_vec3_distance(local, corners[corner]));
    }
    mat3 to_world;
    memcpy(to_world, viewpoint->to_world, sizeof to_world);
    glm_mat3_mulv(to_world, local, center);
    return radius;
}
