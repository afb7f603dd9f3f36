#include "render/vertices.h"

#include "base/descriptor.h"
#include "base/numbers.h"
#include "render/internal.h"

#include <cglm/cglm.h>

#include <string.h>

_Static_assert(sizeof(wn_vertex) == 32, "kernels write wn_vertex as eight words");

static const float *item(const wn_geometry_desc *desc, const float *array, size_t width, size_t i) {
    const size_t stride = desc->stride ? desc->stride : width * sizeof(float);
    return (const float *)(const void *)((const char *)array + i * stride);
}

static void position_of(const wn_geometry_desc *desc, size_t i, vec3 position) {
    memcpy(position, item(desc, desc->positions, 3, i), sizeof(vec3));
}

static wn_result check_array(const wn_geometry_desc *desc, const char *name, const float *array,
                             size_t width) {
    if (!array) {
        return WN_OK;
    }
    WN_CHECK(desc->positions, "desc->%s is given without desc->positions", name);
    WN_CHECK(desc->stride == 0 || desc->stride >= width * sizeof(float),
             "desc->stride (%zu) is below the size of one of the %s", desc->stride, name);
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        WN_CHECK(wn_all_finite(item(desc, array, width, i), width), "desc->%s[%u] is not finite",
                 name, i);
    }
    return WN_OK;
}

static wn_result check_indices(const wn_geometry_desc *desc) {
    if (!desc->indices) {
        WN_CHECK(desc->index_count == 0, "desc->index_count is given without desc->indices");
        WN_CHECK(desc->vertex_count % 3 == 0,
                 "desc->vertex_count (%u) is no multiple of 3, and there are no indices",
                 desc->vertex_count);
        return WN_OK;
    }
    WN_CHECK(desc->index_count > 0 && desc->index_count % 3 == 0,
             "desc->index_count (%u) must be a multiple of 3 above 0", desc->index_count);
    for (uint32_t i = 0; i < desc->index_count; i++) {
        WN_CHECK(desc->indices[i] < desc->vertex_count,
                 "desc->indices[%u] (%u) is not below desc->vertex_count (%u)", i, desc->indices[i],
                 desc->vertex_count);
    }
    return WN_OK;
}

static wn_result check_weights(const wn_geometry_desc *desc) {
    WN_CHECK(!desc->joints == !desc->weights, "desc->joints and desc->weights must come together");
    WN_TRY(check_array(desc, "weights", desc->weights, 4));
    for (uint32_t i = 0; desc->weights && i < desc->vertex_count; i++) {
        const float *weights = item(desc, desc->weights, 4, i);
        WN_CHECK(weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0 && weights[3] >= 0,
                 "desc->weights[%u] has a negative weight", i);
    }
    return WN_OK;
}

wn_result wn_geometry_check(const wn_geometry_desc *desc) {
    WN_CHECK(desc->vertex_count > 0, "desc->vertex_count is 0");
    WN_CHECK(desc->stride % 4 == 0, "desc->stride (%zu) is no multiple of 4", desc->stride);
    WN_TRY(check_array(desc, "positions", desc->positions, 3));
    WN_TRY(check_array(desc, "normals", desc->normals, 3));
    WN_TRY(check_array(desc, "uvs", desc->uvs, 2));
    WN_TRY(check_array(desc, "colors", desc->colors, 4));
    WN_TRY(check_array(desc, "tangents", desc->tangents, 4));
    WN_TRY(check_array(desc, "second_uvs", desc->second_uvs, 2));
    WN_TRY(check_weights(desc));
    return check_indices(desc);
}

/* In double precision, since the sums for a tiny model have squares that a float cannot hold. */
static uint32_t pack_normal(const float normal[3]) {
    const double x = normal[0], y = normal[1], z = normal[2];
    const double length = sqrt(x * x + y * y + z * z);
    if (!(length > 0 && isfinite(length))) {
        return 127u << 8;
    }
    uint32_t packed = 0;
    for (int i = 0; i < 3; i++) {
        packed |= ((uint32_t)lround(127.0 * normal[i] / length) & 0xff) << 8 * i;
    }
    return packed;
}

/* Larger triangles count for more. */
static void sum_face_normals(const wn_geometry_desc *desc, vec3 *sums) {
    const uint32_t count = desc->indices ? desc->index_count : desc->vertex_count;
    for (uint32_t first = 0; first < count; first += 3) {
        uint32_t corners[3];
        vec3 points[3], normal;
        for (uint32_t i = 0; i < 3; i++) {
            corners[i] = desc->indices ? desc->indices[first + i] : first + i;
            position_of(desc, corners[i], points[i]);
        }
        glm_vec3_sub(points[1], points[0], points[1]);
        glm_vec3_sub(points[2], points[0], points[2]);
        glm_vec3_cross(points[1], points[2], normal);
        for (int i = 0; i < 3; i++) {
            glm_vec3_add(sums[corners[i]], normal, sums[corners[i]]);
        }
    }
}

static wn_vertex pack_vertex(const wn_geometry_desc *desc, uint32_t i, const float normal[3]) {
    wn_vertex vertex = {.normal = pack_normal(normal)};
    position_of(desc, i, vertex.position);
    if (desc->uvs) {
        memcpy(vertex.uv, item(desc, desc->uvs, 2, i), sizeof vertex.uv);
    }
    for (int channel = 0; channel < 4; channel++) {
        const float value = desc->colors ? item(desc, desc->colors, 4, i)[channel] : 1;
        vertex.color[channel] = (uint16_t)lroundf(glm_clamp_zo(value) * UINT16_MAX);
    }
    return vertex;
}

wn_result wn_vertices_pack(wn_heap *heap, const wn_geometry_desc *desc, wn_vertex *vertices) {
    const size_t sums_size = desc->vertex_count * sizeof(vec3);
    vec3 *sums = NULL;
    if (!desc->normals) {
        sums = wn_allocate(heap, sums_size);
        if (!sums) {
            return WN_ERROR_MEMORY;
        }
        sum_face_normals(desc, sums);
    }
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        vertices[i] = pack_vertex(desc, i, sums ? sums[i] : item(desc, desc->normals, 3, i));
    }
    wn_free(heap, sums, sums_size);
    return WN_OK;
}

void wn_vertices_pack_extras(const wn_geometry_desc *desc, void *records) {
    wn_vertex_extras *extras = records;
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        const float *tangent = desc->tangents ? item(desc, desc->tangents, 4, i) : NULL;
        if (tangent && (tangent[0] != 0 || tangent[1] != 0 || tangent[2] != 0)) {
            extras[i].tangent = pack_normal(tangent) | (tangent[3] < 0 ? 0x81u : 0x7fu) << 24;
        }
        if (desc->second_uvs) {
            memcpy(extras[i].second_uv, item(desc, desc->second_uvs, 2, i), sizeof(float[2]));
        }
    }
}

/* The vertex stage stops at the last weight, so the strongest come first. */
static wn_vertex_skin pack_skin(const uint16_t joints[4], const float weights[4]) {
    const double sum = (double)weights[0] + weights[1] + weights[2] + weights[3];
    wn_vertex_skin skin = {{0}, {0}};
    if (sum == 0) {
        return skin;
    }
    for (int i = 0; i < 4; i++) {
        int rank = 0;
        for (int other = 0; other < 4; other++) {
            rank += weights[other] > weights[i] || (weights[other] == weights[i] && other < i);
        }
        skin.joints[rank] = joints[i];
        skin.weights[rank] = (uint16_t)lround(weights[i] / sum * UINT16_MAX);
    }
    /* The strongest takes what rounding left over. */
    skin.weights[0] = (uint16_t)(UINT16_MAX - skin.weights[1] - skin.weights[2] - skin.weights[3]);
    return skin;
}

void wn_vertices_pack_skins(const wn_geometry_desc *desc, void *records) {
    wn_vertex_skin *skins = records;
    const size_t step = desc->stride ? desc->stride / sizeof(uint16_t) : 4;
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        skins[i] = pack_skin(desc->joints + i * step, item(desc, desc->weights, 4, i));
    }
}

/* With a sphere about the box's middle, whose radius is still 0. */
static wn_geometry_bounds bounds_of_box(vec3 box[2]) {
    wn_geometry_bounds bounds = {.struct_size = sizeof bounds};
    glm_aabb_center(box, bounds.center);
    glm_vec3_copy(box[0], bounds.box_min);
    glm_vec3_copy(box[1], bounds.box_max);
    return bounds;
}

wn_geometry_bounds wn_vertices_bounds(const wn_geometry_desc *desc) {
    vec3 box[2], position;
    glm_aabb_invalidate(box);
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        position_of(desc, i, position);
        glm_vec3_minv(box[0], position, box[0]);
        glm_vec3_maxv(box[1], position, box[1]);
    }
    wn_geometry_bounds bounds = bounds_of_box(box);
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        position_of(desc, i, position);
        bounds.radius = fmaxf(bounds.radius, glm_vec3_distance(bounds.center, position));
    }
    return bounds;
}

typedef struct cell_range {
    uint32_t low, high;
} cell_range;

/* `place` and `lengths` start with this axis's field. */
static cell_range widened(cell_range range, uint32_t place, uint32_t lengths) {
    const uint32_t cell = place & 31;
    return (cell_range){WN_MIN(range.low, cell), WN_MAX(range.high, cell + (lengths & 31) + 1)};
}

/* Streaming calls this on the render thread for every quad, so the loop keeps to registers. */
wn_result wn_quads_check(const void *quads, uint32_t count, wn_geometry_bounds *bounds) {
    cell_range x = {UINT32_MAX, 0}, y = x, z = x;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t words[2];
        memcpy(words, (const char *)quads + i * sizeof words, sizeof words);
        const uint32_t place = words[0], face = place >> 15 & 7;
        WN_CHECK(face < 6, "quads[%u] has face %u, and the last is 5", i, face);
        WN_CHECK(place >> 28 == 0 && words[1] >> 24 == 0, "quads[%u] has unknown bits", i);
        /* Width and height, rotated into the fields of the two axes after the face's. */
        const uint32_t shifted = place >> 18 << 5 * (face / 2 + 1);
        const uint32_t lengths = shifted | shifted >> 15;
        x = widened(x, place, lengths);
        y = widened(y, place >> 5, lengths >> 5);
        z = widened(z, place >> 10, lengths >> 10);
    }
    vec3 box[2] = {{(float)x.low, (float)y.low, (float)z.low},
                   {(float)x.high, (float)y.high, (float)z.high}};
    *bounds = bounds_of_box(box);
    bounds->radius = glm_aabb_radius(box);
    return WN_OK;
}
