#include "common/mesh_builder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/noise.h"

void demo_mesh_free(demo_mesh *mesh) {
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (demo_mesh){0};
}

void demo_color_to_linear(uint32_t color, vec3 linear) {
    for (int i = 0; i < 3; i++) {
        float c = (float)(color >> (16 - 8 * i) & 0xff) / 255;
        linear[i] = c <= 0.04045f ? c / 12.92f : powf((c + 0.055f) / 1.055f, 2.4f);
    }
}

/* Returns `array` with room for `needed` elements, or as it was after marking the mesh
 * as failed. */
static void *with_room(demo_mesh *mesh, void *array, uint32_t *capacity, uint32_t needed,
                       size_t element_size) {
    if (mesh->failed || needed <= *capacity)
        return array;
    uint32_t doubled = *capacity ? *capacity * 2 : 64;
    void *grown = doubled >= needed ? realloc(array, doubled * element_size) : NULL;
    if (!grown) {
        mesh->failed = true;
        return array;
    }
    *capacity = doubled;
    return grown;
}

uint32_t demo_mesh_vertex(demo_mesh *mesh, const demo_vertex *vertex) {
    mesh->vertices = with_room(mesh, mesh->vertices, &mesh->vertex_capacity, mesh->vertex_count + 1,
                               sizeof *vertex);
    if (mesh->failed)
        return 0;
    mesh->vertices[mesh->vertex_count] = *vertex;
    return mesh->vertex_count++;
}

void demo_mesh_face(demo_mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
    const uint32_t face[3] = {a, b, c};
    mesh->indices =
        with_room(mesh, mesh->indices, &mesh->index_capacity, mesh->index_count + 3, sizeof a);
    if (mesh->failed)
        return;
    memcpy(mesh->indices + mesh->index_count, face, sizeof face);
    mesh->index_count += 3;
}

static demo_vertex vertex_at(vec3 position, vec3 normal, uint32_t color) {
    demo_vertex vertex = {.color[3] = 1};
    glm_vec3_copy(position, vertex.position);
    glm_vec3_copy(normal, vertex.normal);
    demo_color_to_linear(color, vertex.color);
    return vertex;
}

static void face_normal(vec3 a, vec3 b, vec3 c, vec3 normal) {
    vec3 ab;
    vec3 ac;
    glm_vec3_sub(b, a, ab);
    glm_vec3_sub(c, a, ac);
    glm_vec3_crossn(ab, ac, normal);
}

/* Adds three or four corners as a fan. Unless `smooth`, all take the first triangle's normal. */
static void add_polygon(demo_mesh *mesh, demo_vertex *corners, uint32_t count, bool smooth) {
    vec3 normal;
    face_normal(corners[0].position, corners[1].position, corners[2].position, normal);
    uint32_t first = mesh->vertex_count;
    for (uint32_t i = 0; i < count; i++) {
        if (!smooth)
            glm_vec3_copy(normal, corners[i].normal);
        demo_mesh_vertex(mesh, &corners[i]);
    }
    for (uint32_t i = 2; i < count; i++)
        demo_mesh_face(mesh, first, first + i - 1, first + i);
}

void demo_mesh_triangle(demo_mesh *mesh, vec3 a, vec3 b, vec3 c, uint32_t color) {
    demo_vertex corners[] = {vertex_at(a, GLM_YUP, color), vertex_at(b, GLM_YUP, color),
                             vertex_at(c, GLM_YUP, color)};
    corners[1].uv[0] = glm_vec3_distance(a, b);
    corners[2].uv[0] = corners[1].uv[0] / 2;
    corners[2].uv[1] = glm_vec3_distance(a, c);
    add_polygon(mesh, corners, 3, false);
}

void demo_mesh_quad(demo_mesh *mesh, vec3 a, vec3 b, vec3 c, vec3 d, uint32_t color) {
    demo_vertex corners[] = {vertex_at(a, GLM_YUP, color), vertex_at(b, GLM_YUP, color),
                             vertex_at(c, GLM_YUP, color), vertex_at(d, GLM_YUP, color)};
    corners[1].uv[0] = corners[2].uv[0] = glm_vec3_distance(a, b);
    corners[2].uv[1] = corners[3].uv[1] = glm_vec3_distance(a, d);
    add_polygon(mesh, corners, 4, false);
}

/* Bit `axis` of a corner's number says whether it lies at the high end of that axis. */
static void box_corners(const vec3 low, const vec3 high, vec3 corners[8]) {
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 0; axis < 3; axis++)
            corners[corner][axis] = (corner >> axis) & 1 ? high[axis] : low[axis];
    }
}

void demo_mesh_box(demo_mesh *mesh, vec3 low, vec3 high, unsigned faces, uint32_t color) {
    static const int sides[6][4] = {{0, 4, 6, 2}, {5, 1, 3, 7}, {0, 1, 5, 4},
                                    {6, 7, 3, 2}, {1, 0, 2, 3}, {4, 5, 7, 6}};
    vec3 at[8];
    box_corners(low, high, at);
    for (int i = 0; i < 6; i++) {
        const int *side = sides[i];
        if (faces & (1u << i))
            demo_mesh_quad(mesh, at[side[0]], at[side[1]], at[side[2]], at[side[3]], color);
    }
}

void demo_mesh_roof(demo_mesh *mesh, vec3 low, vec3 high, uint32_t color, uint32_t gable_color) {
    vec3 at[8];
    box_corners(low, high, at);
    vec3 left = {low[0], high[1], (low[2] + high[2]) / 2};
    vec3 right = {high[0], high[1], left[2]};
    demo_mesh_quad(mesh, at[4], at[5], right, left, color);
    demo_mesh_quad(mesh, at[1], at[0], left, right, color);
    demo_mesh_triangle(mesh, at[0], at[4], left, gable_color);
    demo_mesh_triangle(mesh, at[5], at[1], right, gable_color);
}

/* The normal is square to the profile between the ring's two neighbours. */
static demo_vertex lathe_vertex(const vec3 base, const demo_ring *rings, uint32_t ring_count,
                                uint32_t ring, float turns) {
    const demo_ring *below = &rings[ring > 0 ? ring - 1 : ring];
    const demo_ring *above = &rings[ring + 1 < ring_count ? ring + 1 : ring];
    float x = sinf(turns * 2 * GLM_PIf);
    float z = cosf(turns * 2 * GLM_PIf);
    float rise = above->y - below->y;
    float radius = rings[ring].radius;
    vec3 normal = {x * rise, below->radius - above->radius, z * rise};
    glm_vec3_normalize(normal);
    vec3 position = {base[0] + x * radius, base[1] + rings[ring].y, base[2] + z * radius};
    demo_vertex vertex = vertex_at(position, normal, rings[ring].color);
    vertex.uv[0] = turns * 2 * GLM_PIf * radius;
    vertex.uv[1] = rings[ring].y;
    return vertex;
}

void demo_mesh_lathe(demo_mesh *mesh, vec3 base, const demo_ring *rings, uint32_t ring_count,
                     uint32_t sides, bool smooth) {
    for (uint32_t ring = 0; ring + 1 < ring_count; ring++) {
        for (uint32_t side = 0; side < sides; side++) {
            float from = (float)side / (float)sides;
            float to = (float)(side + 1) / (float)sides;
            demo_vertex corners[4];
            uint32_t count = 0;
            corners[count++] = lathe_vertex(base, rings, ring_count, ring, from);
            if (rings[ring].radius > 0)
                corners[count++] = lathe_vertex(base, rings, ring_count, ring, to);
            corners[count++] = lathe_vertex(base, rings, ring_count, ring + 1, to);
            if (rings[ring + 1].radius > 0)
                corners[count++] = lathe_vertex(base, rings, ring_count, ring + 1, from);
            if (count >= 3)
                add_polygon(mesh, corners, count, smooth);
        }
    }
}

void demo_mesh_rod(demo_mesh *mesh, vec3 from, vec3 to, float from_radius, float to_radius,
                   uint32_t sides, uint32_t color) {
    vec3 axis;
    glm_vec3_sub(to, from, axis);
    const demo_ring rings[] = {{from_radius, 0, color}, {to_radius, glm_vec3_norm(axis), color}};
    uint32_t first = mesh->vertex_count;
    demo_mesh_lathe(mesh, GLM_VEC3_ZERO, rings, 2, sides, true);

    versor turn;
    mat4 placement;
    glm_vec3_normalize(axis);
    glm_quat_from_vecs(GLM_YUP, axis, turn);
    glm_quat_mat4(turn, placement);
    glm_vec3_copy(from, placement[3]);
    demo_mesh_transform(mesh, first, placement);
}

/* The point of an octant's triangular lattice that lies `i` steps toward X and `j` toward Y. */
static demo_vertex blob_vertex(const demo_blob *blob, const vec3 octant, int i, int j) {
    int steps = 1 << blob->subdivisions;
    vec3 out = {octant[0] * (float)i, octant[1] * (float)j, octant[2] * (float)(steps - i - j)};
    glm_vec3_normalize(out);
    float lump = demo_fractal3(out[0] * 2.3f, out[1] * 2.3f, out[2] * 2.3f, 2, blob->seed);
    vec3 position;
    vec3 normal;
    for (int axis = 0; axis < 3; axis++) {
        float reach = blob->radii[axis] * (1 + blob->roughness * lump);
        position[axis] = blob->center[axis] + out[axis] * reach;
        normal[axis] = out[axis] / blob->radii[axis];
    }
    glm_vec3_normalize(normal);
    float height = 0.5f + 0.5f * out[1];
    return vertex_at(position, normal, demo_color_mix(blob->bottom_color, blob->top_color, height));
}

static void blob_face(demo_mesh *mesh, const demo_blob *blob, const vec3 octant, int i, int j,
                      int step) {
    bool mirrored = octant[0] * octant[1] * octant[2] < 0;
    demo_vertex corners[3];
    corners[0] = blob_vertex(blob, octant, i, j);
    corners[mirrored ? 2 : 1] = blob_vertex(blob, octant, i + step, j);
    corners[mirrored ? 1 : 2] = blob_vertex(blob, octant, i, j + step);
    add_polygon(mesh, corners, 3, blob->smooth);
}

void demo_mesh_blob(demo_mesh *mesh, const demo_blob *blob) {
    int steps = 1 << blob->subdivisions;
    vec3 octants[8];
    box_corners((vec3){-1, -1, -1}, (vec3){1, 1, 1}, octants);
    for (int octant = 0; octant < 8; octant++) {
        for (int j = 0; j < steps; j++) {
            for (int i = 0; i + j < steps; i++) {
                blob_face(mesh, blob, octants[octant], i, j, 1);
                if (i + j + 1 < steps)
                    blob_face(mesh, blob, octants[octant], i + 1, j + 1, -1);
            }
        }
    }
}

void demo_mesh_transform(demo_mesh *mesh, uint32_t first_vertex, mat4 transform) {
    mat3 for_normals;
    glm_mat4_pick3(transform, for_normals);
    glm_mat3_inv(for_normals, for_normals);
    glm_mat3_transpose(for_normals);
    for (uint32_t i = first_vertex; i < mesh->vertex_count; i++) {
        demo_vertex *vertex = &mesh->vertices[i];
        glm_mat4_mulv3(transform, vertex->position, 1, vertex->position);
        glm_mat3_mulv(for_normals, vertex->normal, vertex->normal);
        glm_vec3_normalize(vertex->normal);
    }
}

void demo_mesh_extent(const demo_mesh *meshes, size_t count, vec3 low, vec3 high) {
    glm_vec3_fill(low, FLT_MAX);
    glm_vec3_fill(high, -FLT_MAX);
    for (const demo_mesh *mesh = meshes; mesh < meshes + count; mesh++) {
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            glm_vec3_minv(low, mesh->vertices[i].position, low);
            glm_vec3_maxv(high, mesh->vertices[i].position, high);
        }
    }
}

float demo_mesh_bounds(const demo_mesh *meshes, size_t count, vec3 center) {
    vec3 box[2];
    demo_mesh_extent(meshes, count, box[0], box[1]);
    glm_aabb_center(box, center);

    float squared = 0;
    for (const demo_mesh *mesh = meshes; mesh < meshes + count; mesh++) {
        for (uint32_t i = 0; i < mesh->vertex_count; i++)
            squared = fmaxf(squared, glm_vec3_distance2(center, mesh->vertices[i].position));
    }
    return sqrtf(squared);
}
