/* Each candidate is a vertical line, and the surfaces that it crosses tell where the floors are. */
#include "scenes/level/floors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/noise.h"

enum { LINES = 32, MOST_CROSSINGS = 64, MOST_TRIANGLES = 8000000 };
static const float EYE_HEIGHT = 1.7f, HEADROOM = 2, STEP_HEIGHT = 0.1f;
static const float LEVEL_ENOUGH = 0.7f; /* the least upward part of a floor's normal */

typedef struct crossing {
    float height;
    float upward; /* the part of the surface's normal */
    bool double_sided;
    bool is_backdrop; /* not of the core */
} crossing;

typedef struct line {
    float x, z;
    float base;                         /* of the object that it is near */
    crossing crossings[MOST_CROSSINGS]; /* the lowest ones, from the bottom up */
    size_t count;
} line;

/* In or beside an object that is chosen by chance, so that lines fall where there is most to see.
 */
static void choose_line(const wn_asset *asset, const level_core *core, demo_random *random,
                        line *chosen) {
    vec3 box[2];
    float at[3];
    size_t instance = demo_random_below(random, asset->instance_count);
    while (!level_core_has(core, asset, instance))
        instance = (instance + 1) % asset->instance_count;
    level_instance_box(asset, instance, box);
    for (int axis = 0; axis < 3; axis += 2)
        at[axis] = demo_random_between(random, fmaxf(box[0][axis] - 3, core->box[0][axis]),
                                       fminf(box[1][axis] + 3, core->box[1][axis]));
    *chosen = (line){.x = at[0], .z = at[2], .base = box[0][1]};
}

static void add_crossing(line *through, crossing added) {
    size_t at = through->count;
    through->count += through->count < MOST_CROSSINGS;
    for (; at > 0 && through->crossings[at - 1].height > added.height; at--) {
        if (at < MOST_CROSSINGS)
            through->crossings[at] = through->crossings[at - 1];
    }
    if (at < MOST_CROSSINGS)
        through->crossings[at] = added;
}

static void cross_triangle(line *through, vec3 corners[3], bool mirrored, crossing found) {
    float weights[3];
    for (int i = 0; i < 3; i++) {
        const float *a = corners[(i + 1) % 3];
        const float *b = corners[(i + 2) % 3];
        weights[i] =
            (a[2] - through->z) * (b[0] - through->x) - (a[0] - through->x) * (b[2] - through->z);
    }
    float sum = weights[0] + weights[1] + weights[2];
    if (!(weights[0] / sum >= 0 && weights[1] / sum >= 0 && weights[2] / sum >= 0))
        return;
    vec3 edges[2];
    vec3 normal;
    glm_vec3_sub(corners[1], corners[0], edges[0]);
    glm_vec3_sub(corners[2], corners[0], edges[1]);
    glm_vec3_crossn(edges[0], edges[1], normal);
    found.height = glm_vec3_dot(weights, (vec3){corners[0][1], corners[1][1], corners[2][1]}) / sum;
    found.upward = mirrored ? -normal[1] : normal[1];
    add_crossing(through, found);
}

/* Returns the number of triangles that it looked at. */
static uint64_t cross_instance(const wn_asset *asset, const level_core *core, size_t instance,
                               line *lines) {
    vec3 box[2];
    line *near[LINES];
    size_t count = 0;
    level_instance_box(asset, instance, box);
    for (line *next = lines; next < lines + LINES; next++) {
        if (next->x >= box[0][0] && next->x <= box[1][0] && next->z >= box[0][2] &&
            next->z <= box[1][2])
            near[count++] = next;
    }
    if (count == 0)
        return 0;

    const wn_asset_mesh *mesh = asset->meshes[asset->instance_meshes[instance]];
    mat4 matrix;
    memcpy(matrix, asset->instance_transforms + 16 * instance, sizeof matrix);
    bool mirrored = glm_mat4_det(matrix) < 0;
    for (uint32_t p = 0; p < mesh->part_count; p++) {
        const wn_asset_part *part = mesh->parts[p];
        const uint32_t *indices = part->indices + part->levels[0].first_index;
        const crossing surface = {.double_sided = asset->materials[part->material]->flags &
                                                  WN_MATERIAL_DOUBLE_SIDED,
                                  .is_backdrop = !level_core_has(core, asset, instance)};
        for (size_t i = 0; i < part->levels[0].index_count; i += 3) {
            vec3 corners[3];
            for (size_t k = 0; k < 3; k++)
                level_instance_point(asset, instance, part->positions + (size_t)3 * indices[i + k],
                                     corners[k]);
            for (size_t k = 0; k < count; k++)
                cross_triangle(near[k], corners, mirrored, surface);
        }
    }
    return mesh->triangles;
}

/* Under a surface that faces up is the inside of a solid, unless that surface shows from below too.
 * Even then, a backdrop there is only a sea under the land. */
static bool has_room(const crossing *floor, const crossing *above) {
    return above->height - floor->height >= HEADROOM &&
           (above->upward < 0 ||
            (above->double_sided && (!floor->is_backdrop || above->is_backdrop)));
}

/* On the floor that the line's object stands on or hangs over, or else on the next one up. */
static bool find_eye(const line *through, vec3 eye) {
    bool found = false;
    for (size_t i = 0; i < through->count && i + 1 < MOST_CROSSINGS; i++) {
        const crossing *floor = &through->crossings[i];
        if (found && floor->height > through->base + STEP_HEIGHT)
            break;
        if (floor->upward >= LEVEL_ENOUGH &&
            (i + 1 == through->count || has_room(floor, floor + 1))) {
            glm_vec3_copy((vec3){through->x, floor->height + EYE_HEIGHT, through->z}, eye);
            found = true;
        }
    }
    return found;
}

/* Takes, again and again, the one that is farthest from those taken. */
static size_t spread(vec3 *found, size_t count, vec3 *eyes, size_t most) {
    size_t taken = 0;
    for (; taken < most && taken < count; taken++) {
        size_t best = 0;
        float best_gap = 0;
        for (size_t i = 0; i < count; i++) {
            float gap = INFINITY;
            for (size_t k = 0; k < taken; k++)
                gap = fminf(gap, glm_vec3_distance(found[i], eyes[k]));
            best = gap > best_gap ? i : best;
            best_gap = fmaxf(gap, best_gap);
        }
        glm_vec3_copy(found[best], eyes[taken]);
    }
    return taken;
}

size_t level_find_floors(const wn_asset *asset, const level_core *core, vec3 *eyes, size_t most) {
    line lines[LINES];
    demo_random random = {0};
    for (size_t i = 0; i < LINES; i++)
        choose_line(asset, core, &random, &lines[i]);
    /* A heap of large meshes in one place is not searched to its end. */
    uint64_t triangles = 0;
    for (size_t i = 0; i < asset->instance_count && triangles < MOST_TRIANGLES; i++)
        triangles += cross_instance(asset, core, i, lines);

    vec3 found[LINES];
    size_t count = 0;
    for (size_t i = 0; i < LINES; i++)
        count += find_eye(&lines[i], found[count]);
    return spread(found, count, eyes, most);
}
