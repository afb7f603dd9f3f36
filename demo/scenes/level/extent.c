#include "scenes/level/extent.h"

#include <stdlib.h>
#include <string.h>

#include "scenes/level/clips.h"

enum { MOST_VERTICES = 2000000, POSES = 16, MOST_POSED_NODES = 2000 };

/* In radii. A limb stays within it, and a train that leaves is not followed. */
static const float NEAR_RADII = 2;

typedef struct survey {
    const wn_asset *asset;
    const level_core *core;
    float (*worlds)[16]; /* of the nodes in one pose; NULL at rest */
    uint32_t most_vertices;
    vec3 *sides, center;
    float reach, greatest;
} survey;

static void transform(const float matrix[16], const float point[3], vec3 result) {
    mat4 aligned;
    memcpy(aligned, matrix, sizeof aligned);
    glm_mat4_mulv3(aligned, (float *)point, 1, result);
}

static void place(const survey *self, size_t instance, const wn_asset_part *part, size_t vertex,
                  vec3 placed) {
    const wn_asset *asset = self->asset;
    const uint32_t node = asset->instance_nodes[instance];
    if (!self->worlds || asset->nodes[node]->instance_count > 1) {
        level_instance_point(asset, instance, part->positions + 3 * vertex, placed);
    } else if (asset->nodes[node]->skin == WN_ASSET_NONE) {
        transform(self->worlds[node], part->positions + 3 * vertex, placed);
    } else {
        const wn_asset_skin *skin = asset->skins[asset->nodes[node]->skin];
        glm_vec3_zero(placed);
        for (size_t i = 4 * vertex; i < 4 * vertex + 4; i++) {
            const size_t joint = part->joints[i];
            vec3 moved;
            transform(skin->inverse_binds + 16 * joint, part->bind_positions + 3 * vertex, moved);
            transform(self->worlds[skin->joints[joint]], moved, moved);
            glm_vec3_muladds(moved, part->weights[i], placed);
        }
    }
}

static void visit(survey *self, size_t instance, const wn_asset_part *part, size_t vertex) {
    vec3 away;
    place(self, instance, part, vertex, away);
    glm_vec3_sub(away, self->center, away);
    if (self->worlds && !(glm_vec3_norm(away) <= self->reach))
        return;
    for (int i = 0; i < 4; i++)
        self->greatest = glm_max(self->greatest, glm_vec3_dot(away, self->sides[i]));
}

/* Many instances have many vertices, of which some are enough. */
static void visit_all(survey *self) {
    const wn_asset *asset = self->asset;
    const uint32_t most_each = 1 + self->most_vertices / asset->instance_count;
    for (size_t i = 0; i < asset->instance_count; i++) {
        const wn_asset_mesh *mesh = asset->meshes[asset->instance_meshes[i]];
        if (!level_core_has(self->core, asset, i))
            continue;
        for (uint32_t k = 0; k < mesh->part_count && k < most_each; k++) {
            const wn_asset_part *part = mesh->parts[k];
            size_t step = 1 + (size_t)part->vertex_count * mesh->part_count / most_each;
            for (size_t vertex = 0; vertex < part->vertex_count; vertex += step)
                visit(self, i, part, vertex);
        }
    }
}

float level_greatest_along(const wn_asset *asset, const level_core *core, uint32_t clip,
                           vec3 sides[4]) {
    survey self = {asset, core, .most_vertices = MOST_VERTICES, .sides = sides};
    glm_aabb_center((vec3 *)core->box, self.center);
    visit_all(&self);
    /* Beside a large level, what moves is small. */
    if (clip == WN_ASSET_NONE || asset->node_count > MOST_POSED_NODES ||
        asset->instance_count > MOST_POSED_NODES)
        return self.greatest;

    const double seconds = level_clip_seconds(asset, clip);
    self.reach = NEAR_RADII * glm_aabb_radius((vec3 *)core->box);
    self.most_vertices = MOST_VERTICES / POSES;
    self.worlds = malloc(asset->node_count * sizeof *self.worlds);
    for (int i = 0; self.worlds && i <= POSES; i++) {
        if (wn_asset_sample(asset, clip, seconds * i / POSES, asset->node_count, NULL,
                            self.worlds[0]) == WN_OK)
            visit_all(&self);
    }
    free(self.worlds);
    return self.greatest;
}
