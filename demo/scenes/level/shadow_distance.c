#include "scenes/level/shadow_distance.h"

#include <string.h>

/* In radii of the objects that make up the picture. Farther off, their shadows are specks. */
static const float REACH = 250;
static const float FADE = 1.25f; /* the last fifth fades */

typedef struct survey {
    double squares, cubes; /* of the radii */
    vec3 box[2];
} survey;

static survey survey_up_to(const wn_asset *asset, float largest) {
    survey found = {0};
    glm_aabb_invalidate(found.box);
    for (size_t i = 0; i < asset->instance_count; i++) {
        const wn_asset_mesh *mesh = asset->meshes[asset->instance_meshes[i]];
        mat4 matrix;
        vec3 scale;
        vec3 center;
        memcpy(matrix, asset->instance_transforms + 16 * i, sizeof matrix);
        glm_decompose_scalev(matrix, scale);
        float radius = glm_vec3_max(scale) * mesh->radius;
        if (radius >= largest)
            continue;
        found.squares += (double)radius * radius;
        found.cubes += (double)radius * radius * radius;
        glm_mat4_mulv3(matrix, (float *)mesh->center, 1, center);
        for (int axis = 0; axis < 3; axis++) {
            found.box[0][axis] = glm_min(found.box[0][axis], center[axis] - radius);
            found.box[1][axis] = glm_max(found.box[1][axis], center[axis] + radius);
        }
    }
    return found;
}

float level_shadow_distance(const level_viewpoint *viewpoint, const wn_asset *asset) {
    /* A vast floor or a sky dome around a small scene would spread the shadow maps over nothing. */
    survey inner = survey_up_to(asset, viewpoint->radius / 2);
    float distance = viewpoint->distance + viewpoint->radius;
    if (inner.squares > 0 && glm_aabb_radius(inner.box) < viewpoint->radius / 8) {
        vec3 center;
        glm_aabb_center(inner.box, center);
        distance = glm_vec3_distance((float *)viewpoint->start.position, center) +
                   2 * glm_aabb_radius(inner.box);
    }
    /* The mean radius, where each counts as much as its area. */
    survey all = survey_up_to(asset, INFINITY);
    return all.squares > 0 ? fminf(FADE * distance, REACH * (float)(all.cubes / all.squares)) : 0;
}
