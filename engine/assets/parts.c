#include "assets/parts.h"

#include "assets/index_map.h"

#include <meshoptimizer.h>

#include <math.h>
#include <string.h>

wn_extent wn_empty_extent(void) {
    return (wn_extent){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

bool wn_extent_is_empty(const wn_extent *box) {
    return box->low[0] > box->high[0];
}

void wn_extent_enclose(wn_extent *box, const float point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = fminf(box->low[axis], point[axis]);
        box->high[axis] = fmaxf(box->high[axis], point[axis]);
    }
}

uint32_t wn_joint_at(const wn_draft_part *part, size_t vertex, size_t place) {
    uint16_t joints[4];
    memcpy(joints, wn_attribute(part, WN_JOINTS, vertex), sizeof joints);
    return joints[place];
}

wn_result wn_part_add_stream(wn_zone *kept, wn_draft_part *part, size_t stream) {
    return WN_NEW(kept, part->streams[stream], part->vertex_count * wn_stream_width(stream));
}

wn_result wn_part_copy_vertex(wn_zone *kept, wn_draft_part *part, uint32_t vertex, uint32_t *copy) {
    for (size_t stream = 0; stream < WN_STREAMS; stream++) {
        const size_t width = wn_stream_width(stream);
        if (part->streams[stream]) {
            WN_TRY(WN_GROW(kept, part->streams[stream], (part->vertex_count + 1) * width));
            memcpy(wn_attribute(part, stream, part->vertex_count),
                   wn_attribute(part, stream, vertex), width * sizeof(float));
        }
    }
    *copy = part->vertex_count++;
    return WN_OK;
}

wn_result wn_part_gather(wn_zone *kept, wn_draft_part *part, const uint32_t *sources,
                         uint32_t count) {
    for (size_t stream = 0; stream < WN_STREAMS; stream++) {
        const size_t width = wn_stream_width(stream);
        float *gathered = NULL;
        if (!part->streams[stream]) {
            continue;
        }
        WN_TRY(WN_GROW(kept, gathered, count * width));
        for (size_t i = 0; i < count; i++) {
            memcpy(gathered + i * width, wn_attribute(part, stream, sources[i]),
                   width * sizeof(float));
        }
        wn_zone_free(kept, part->streams[stream]);
        part->streams[stream] = gathered;
    }
    part->vertex_count = count;
    return WN_OK;
}

wn_result wn_part_classify(wn_zone *scratch, const wn_draft_part *part, uint32_t streams,
                           uint32_t *classes, uint32_t *distinct) {
    struct meshopt_Stream compared[WN_STREAMS];
    size_t count = 0;
    for (size_t stream = 0; stream < WN_STREAMS; stream++) {
        const size_t size = wn_stream_width(stream) * sizeof(float);
        if (part->streams[stream] && (streams >> stream & 1)) {
            compared[count++] = (struct meshopt_Stream){part->streams[stream], size, size};
        }
    }
    return wn_classify(scratch, compared, count, part->vertex_count, classes, distinct);
}

wn_result wn_part_weld(wn_zone *kept, wn_zone *scratch, wn_draft_part *part) {
    uint32_t *classes, *sources, count;
    WN_TRY(WN_NEW(scratch, classes, part->vertex_count));
    WN_TRY(wn_part_classify(scratch, part, UINT32_MAX, classes, &count));
    WN_TRY(WN_NEW(scratch, sources, count));
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        sources[classes[i]] = i;
    }
    for (uint32_t i = 0; i < part->index_count; i++) {
        part->indices[i] = classes[part->indices[i]];
    }
    WN_TRY(wn_part_gather(kept, part, sources, count));
    wn_zone_free(scratch, classes);
    wn_zone_free(scratch, sources);
    return WN_OK;
}

/* In doubles, as all of this is: the squares of a tiny or a huge model's lengths fit no float. */
static void cross(const double a[3], const double b[3], double result[3]) {
    for (int i = 0; i < 3; i++) {
        result[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

void wn_cross_of_edges(const float a[3], const float b[3], const float c[3], double normal[3]) {
    const double first[3] = {(double)b[0] - a[0], (double)b[1] - a[1], (double)b[2] - a[2]};
    const double second[3] = {(double)c[0] - a[0], (double)c[1] - a[1], (double)c[2] - a[2]};
    cross(first, second, normal);
}

bool wn_normalize(const double vector[3], float unit[3]) {
    const double length =
        sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
    if (!(length > 0 && isfinite(length))) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        unit[i] = (float)(vector[i] / length);
    }
    return true;
}

/* Returns the determinant. */
static double find_cofactors(const float matrix[16], double columns[3][3], double cofactors[3][3]) {
    for (int i = 0; i < 9; i++) {
        columns[i / 3][i % 3] = matrix[i / 3 * 4 + i % 3];
    }
    for (int i = 0; i < 3; i++) {
        cross(columns[(i + 1) % 3], columns[(i + 2) % 3], cofactors[i]);
    }
    return columns[0][0] * cofactors[0][0] + columns[0][1] * cofactors[0][1] +
           columns[0][2] * cofactors[0][2];
}

static void turn(double columns[3][3], double sign, float vector[3]) {
    double turned[3] = {0};
    for (int i = 0; i < 9; i++) {
        turned[i % 3] += sign * columns[i / 3][i % 3] * vector[i / 3];
    }
    (void)wn_normalize(turned, vector);
}

void wn_transform_point(const float matrix[16], float point[3]) {
    const double at[3] = {point[0], point[1], point[2]};
    for (int axis = 0; axis < 3; axis++) {
        const float *row = matrix + axis;
        point[axis] = (float)(row[0] * at[0] + row[4] * at[1] + row[8] * at[2] + row[12]);
    }
}

void wn_part_transform_vertex(wn_draft_part *part, uint32_t vertex, const float matrix[16]) {
    wn_transform_point(matrix, wn_attribute(part, WN_POSITIONS, vertex));
    if (!part->streams[WN_NORMALS]) {
        return;
    }
    double columns[3][3], cofactors[3][3];
    const float sign = find_cofactors(matrix, columns, cofactors) < 0 ? -1 : 1;
    turn(cofactors, sign, wn_attribute(part, WN_NORMALS, vertex));
    if (part->streams[WN_TANGENTS]) {
        float *tangent = wn_attribute(part, WN_TANGENTS, vertex);
        turn(columns, 1, tangent);
        tangent[3] *= sign;
    }
}

bool wn_matrix_mirrors(const float matrix[16]) {
    double columns[3][3], cofactors[3][3];
    return find_cofactors(matrix, columns, cofactors) < 0;
}

void wn_flip_triangles(uint32_t *indices, size_t count) {
    for (size_t i = 0; i < count; i += 3) {
        const uint32_t second = indices[i + 1];
        indices[i + 1] = indices[i + 2];
        indices[i + 2] = second;
    }
}
