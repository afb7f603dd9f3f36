#include "scenes/level/core.h"

#include <string.h>

/* A backdrop may have this many triangles, or as many as the rest. With more it is the subject. */
enum { PLAIN_TRIANGLES = 5000 };

void level_instance_point(const wn_asset *asset, size_t instance, const float point[3],
                          vec3 placed) {
    const float *matrix = asset->instance_transforms + 16 * instance;
    for (int axis = 0; axis < 3; axis++)
        placed[axis] = matrix[axis] * point[0] + matrix[4 + axis] * point[1] +
                       matrix[8 + axis] * point[2] + matrix[12 + axis];
}

void level_instance_box(const wn_asset *asset, size_t instance, vec3 box[2]) {
    const wn_asset_mesh *mesh = asset->meshes[asset->instance_meshes[instance]];
    mat4 matrix;
    vec3 own[2];
    memcpy(matrix, asset->instance_transforms + 16 * instance, sizeof matrix);
    memcpy(own[0], mesh->box_min, sizeof own[0]);
    memcpy(own[1], mesh->box_max, sizeof own[1]);
    glm_aabb_transform(own, matrix, box);
}

bool level_core_has(const level_core *core, const wn_asset *asset, size_t instance) {
    if (isinf(core->largest))
        return true;
    vec3 box[2];
    level_instance_box(asset, instance, box);
    return glm_aabb_radius(box) < core->largest;
}

level_core level_whole(const wn_asset *asset) {
    level_core whole = {.largest = INFINITY};
    memcpy(whole.box[0], asset->box_min, sizeof asset->box_min);
    memcpy(whole.box[1], asset->box_max, sizeof asset->box_max);
    return whole;
}

level_core level_core_of(const wn_asset *asset) {
    level_core whole = level_whole(asset);
    level_core core = {.largest = glm_aabb_radius(whole.box) / 5};
    uint64_t triangles = 0;
    glm_aabb_invalidate(core.box);
    for (size_t i = 0; i < asset->instance_count; i++) {
        vec3 box[2];
        level_instance_box(asset, i, box);
        if (glm_aabb_radius(box) >= core.largest)
            continue;
        glm_aabb_merge(core.box, box, core.box);
        triangles += asset->meshes[asset->instance_meshes[i]]->triangles;
    }
    const uint64_t backdrop = asset->triangles - triangles;
    const float radius = triangles > 0 ? glm_aabb_radius(core.box) : 0;
    const bool is_plain = backdrop <= PLAIN_TRIANGLES || backdrop <= triangles;
    return radius > 0 && radius < core.largest && is_plain ? core : whole;
}
