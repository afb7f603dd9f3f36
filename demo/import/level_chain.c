#include "import/level_chain.h"

#include <stdlib.h>

#include <meshoptimizer.h>

enum { MAX_LEVELS = 8, FEWEST_TRIANGLES = 8 };

static const float ERROR_PIXELS = 1;
/* As shares of the model's radius: how wrong it is to draw nothing, and the least that any level
 * counts as wrong, since meshoptimizer measures only shape and not what becomes of normals. */
static const float VANISHING_ERROR = 0.6f;
static const float LEAST_ERROR = 0.002f;
static const float WELDING_ERROR = 0.02f;

typedef struct range {
    uint32_t first, count;
} range;

typedef struct chain {
    demo_mesh *parts;
    size_t part_count, level_count;
    range (*ranges)[MAX_LEVELS]; /* of each part's indices, at each level */
    float errors[MAX_LEVELS + 1];
    float radius;
    /* Working space for the largest part. */
    uint32_t *remap, *indices;
    struct {
        vec3 position;
        uint32_t original;
    } * copies;
} chain;

/* Files often repeat a vertex for each of its triangles. */
static void share_vertices(demo_mesh *part, uint32_t *remap) {
    const size_t size = sizeof *part->vertices;
    size_t count = meshopt_generateVertexRemap(remap, part->indices, part->index_count,
                                               part->vertices, part->vertex_count, size);
    meshopt_remapVertexBuffer(part->vertices, part->vertices, part->vertex_count, size, remap);
    meshopt_remapIndexBuffer(part->indices, part->indices, part->index_count, remap);
    part->vertex_count = (uint32_t)count;
    meshopt_optimizeVertexCache(part->indices, part->indices, part->index_count, count);
}

/* meshoptimizer will not move a corner where vertices differ, even unused ones. So it works on a
 * copy of the used positions, in which `welded` also makes one of those that differ only in
 * shading. */
static uint32_t gather(const chain *levels, const demo_mesh *part, range from, bool welded) {
    const demo_vertex *first = part->vertices;
    const uint32_t *indices = part->indices + from.first;
    const struct meshopt_Stream streams[] = {
        {first->position, sizeof first->position, sizeof *first},
        {first->uv, sizeof first->uv, sizeof *first},
        {first->normal, sizeof first->normal, sizeof *first},
        {first->color, sizeof first->color, sizeof *first}};
    size_t count = meshopt_generateVertexRemapMulti(levels->remap, indices, from.count,
                                                    part->vertex_count, streams, welded ? 2 : 4);
    for (uint32_t i = 0; i < from.count; i++) {
        uint32_t copy = levels->indices[i] = levels->remap[indices[i]];
        levels->copies[copy].original = indices[i];
        glm_vec3_copy(part->vertices[indices[i]].position, levels->copies[copy].position);
    }
    return (uint32_t)count;
}

/* meshoptimizer 0.25 added an argument. */
static size_t simplify_sloppily(const chain *levels, uint32_t *result, size_t count,
                                size_t vertices, size_t target, float limit, float *error) {
    return meshopt_simplifySloppy(result, levels->indices, count, levels->copies->position,
                                  vertices, sizeof *levels->copies,
#if MESHOPTIMIZER_VERSION >= 250
                                  NULL, /* no vertex is locked */
#endif
                                  target, limit, error);
}

/* Appends a version of `from` with about a third of its triangles, and returns its error. Hard
 * edges stop the careful method unless they are welded; seams and loose pieces yield only to the
 * sloppy. */
static float simplify(const chain *levels, demo_mesh *part, range from, float limit, range *made) {
    enum { CAREFUL, WELDED, SLOPPY };
    const float *positions = levels->copies->position;
    const size_t stride = sizeof *levels->copies;
    uint32_t *result = levels->remap;
    size_t target = (size_t)(from.count / 9) * 3;
    size_t count = from.count;
    float error = 0;
    for (int method = CAREFUL; method <= SLOPPY && count > from.count / 2; method++) {
        uint32_t vertices = gather(levels, part, from, method != CAREFUL);
        float scale = glm_max(meshopt_simplifyScale(positions, vertices, stride), 1e-9f);
        /* The sloppy method takes its limit as the side of a cell, a few times the error. */
        count = method == SLOPPY
                    ? simplify_sloppily(levels, result, from.count, vertices, target,
                                        glm_min(3 * limit / scale, 1), &error)
                    : meshopt_simplify(result, levels->indices, from.count, positions, vertices,
                                       stride, target, glm_min(limit / scale, 1), 0, &error);
        meshopt_optimizeVertexCache(result, result, count, vertices);
        error = glm_max(error * scale,
                        levels->radius * (method == CAREFUL ? LEAST_ERROR : WELDING_ERROR));
    }
    if (error > limit) {
        *made = from;
        return 0;
    }
    *made = (range){part->index_count, (uint32_t)count};
    for (size_t i = 0; i < count; i += 3)
        demo_mesh_face(part, levels->copies[result[i]].original,
                       levels->copies[result[i + 1]].original,
                       levels->copies[result[i + 2]].original);
    return error;
}

/* False once a further level would save too little, or be too wrong to show. */
static bool add_level(chain *levels) {
    size_t level = levels->level_count;
    float so_far = levels->errors[level - 1];
    float limit = (VANISHING_ERROR * levels->radius - so_far) / 2;
    float error = 0;
    uint64_t before = 0;
    uint64_t after = 0;
    for (size_t i = 0; i < levels->part_count; i++) {
        range *ranges = levels->ranges[i];
        if (ranges[level - 1].count > 0)
            error = glm_max(error, simplify(levels, &levels->parts[i], ranges[level - 1], limit,
                                            &ranges[level]));
        before += ranges[level - 1].count;
        after += ranges[level].count;
    }
    levels->errors[level] = so_far + error;
    return before > 3 * FEWEST_TRIANGLES && after > 0 && after * 5 < before * 4;
}

/* `meshes` has room for every part at every level, a level's together. */
static bool upload(demo_app *app, const chain *levels, const wn_material *materials,
                   wn_mesh *meshes, wn_lod *lods) {
    for (size_t i = 0; i < levels->part_count; i++) {
        wn_geometry geometry;
        wn_mesh whole;
        if (levels->ranges[i][0].count == 0)
            continue;
        if (!demo_app_geometry(app, &levels->parts[i], &geometry))
            return false;
        DEMO_TRY(&app->error, wn_renderer_mesh(app->renderer, geometry, materials[i], &whole));
        for (size_t level = 0; level < levels->level_count; level++) {
            wn_mesh *mesh = &meshes[level * levels->part_count + lods[level].mesh_count];
            *mesh = whole;
            mesh->first_index += levels->ranges[i][level].first;
            mesh->index_count = levels->ranges[i][level].count;
            lods[level].mesh_count += mesh->index_count > 0;
        }
    }
    return true;
}

static bool build(demo_app *app, chain *levels, const wn_material *materials, wn_mesh *meshes,
                  wn_model *model) {
    wn_lod lods[MAX_LEVELS] = {{0}};
    wn_model_desc desc = {.struct_size = sizeof desc, .lods = lods};
    desc.radius = levels->radius = demo_mesh_bounds(levels->parts, levels->part_count, desc.center);
    demo_mesh_extent(levels->parts, levels->part_count, desc.box_min, desc.box_max);
    for (size_t i = 0; i < levels->part_count; i++) {
        demo_mesh *part = &levels->parts[i];
        if (part->failed)
            return demo_fail(&app->error, "out of memory for the model");
        levels->ranges[i][0].count = part->index_count;
        if (part->index_count > 0)
            share_vertices(part, levels->remap);
    }
    while (levels->level_count < MAX_LEVELS && add_level(levels))
        levels->level_count++;

    desc.lod_count = levels->level_count;
    levels->errors[desc.lod_count] = VANISHING_ERROR * desc.radius;
    for (size_t level = 0; level < desc.lod_count; level++) {
        lods[level].meshes = &meshes[level * levels->part_count];
        lods[level].min_pixels =
            wn_lod_min_pixels(desc.radius, levels->errors[level + 1], ERROR_PIXELS);
    }
    return upload(app, levels, materials, meshes, lods) &&
           demo_check(&app->error, wn_model_create(app->scene, &desc, model));
}

bool level_chain_create(demo_app *app, demo_mesh *parts, const wn_material *materials, size_t count,
                        wn_model *model) {
    size_t largest = 1;
    for (size_t i = 0; i < count; i++) {
        size_t size = (size_t)parts[i].index_count + parts[i].vertex_count;
        largest = size > largest ? size : largest;
    }
    chain levels = {.parts = parts,
                    .part_count = count,
                    .level_count = 1,
                    .ranges = calloc(count + 1, sizeof *levels.ranges),
                    .remap = malloc(largest * sizeof *levels.remap),
                    .indices = malloc(largest * sizeof *levels.indices),
                    .copies = malloc(largest * sizeof *levels.copies)};
    wn_mesh *meshes = calloc((count + 1) * MAX_LEVELS, sizeof *meshes);
    bool created = levels.ranges && levels.remap && levels.indices && levels.copies && meshes
                       ? build(app, &levels, materials, meshes, model)
                       : demo_fail(&app->error, "out of memory for the model's levels");
    free(meshes);
    free(levels.copies);
    free(levels.indices);
    free(levels.remap);
    free(levels.ranges);
    return created;
}
