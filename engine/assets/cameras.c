/* A file's cameras, as matrices. */
#include "assets/parts.h"

#include <cglm/cglm.h>

#include <string.h>

/* Any scale or shear of the node is taken out. */
static bool look_through(const float world[16], mat4 view) {
    vec3 axes[3];
    double right[3];
    wn_cross_of_edges(GLM_VEC3_ZERO, world + 4, world + 8, right);
    if (!wn_normalize(right, axes[0]) ||
        !wn_normalize((const double[3]){world[8], world[9], world[10]}, axes[2])) {
        return false;
    }
    glm_vec3_cross(axes[2], axes[0], axes[1]);
    glm_mat4_identity(view);
    for (int i = 0; i < 9; i++) {
        view[i % 3][i / 3] = axes[i / 3][i % 3];
        view[3][i / 3] -= axes[i / 3][i % 3] * world[12 + i % 3];
    }
    return true;
}

static void project(const wn_asset_camera *camera, float aspect, mat4 projection) {
    const float near_plane = camera->near_plane, far_plane = camera->far_plane;
    const float up = camera->half_height, across = up * aspect;
    if (camera->vertical_fov == 0) {
        glm_ortho(-across, across, -up, up, near_plane, far_plane, projection);
        return;
    }
    const float ratio = near_plane / far_plane; /* 0 without a far plane */
    glm_perspective(camera->vertical_fov, aspect, 1, 2, projection);
    projection[2][2] = (ratio + 1) / (ratio - 1);
    projection[3][2] = 2 * near_plane / (ratio - 1);
}

static wn_result find_matrices(const wn_asset *asset, uint32_t index, float aspect, float *view,
                               float *projection) {
    WN_CHECK(index < asset->camera_count, "camera (%u) is out of range: there are %u", index,
             asset->camera_count);
    const wn_asset_camera *camera = asset->cameras[index];
    const float chosen = aspect != 0 ? aspect : camera->aspect;
    WN_CHECK(chosen > 0 && isfinite(chosen),
             "aspect (%g) must be above 0, unless the camera has its own", (double)aspect);
    mat4 matrices[2];
    if (!look_through(asset->nodes[camera->node]->world, matrices[0])) {
        return WN_FAIL(WN_ERROR_FORMAT, "the camera '%s' has no direction", camera->name);
    }
    project(camera, chosen, matrices[1]);
    memcpy(view, matrices[0], sizeof(mat4));
    memcpy(projection, matrices[1], sizeof(mat4));
    return WN_OK;
}

wn_result wn_asset_camera_matrices(const wn_asset *asset, uint32_t camera, float aspect,
                                   float view[16], float projection[16]) {
    WN_REQUIRE(asset);
    WN_REQUIRE(view);
    WN_REQUIRE(projection);
    return WN_NAMED(find_matrices(asset, camera, aspect, view, projection));
}
