#include "assets/levels/proxy.h"

#include "assets/index_map.h"
#include "base/numbers.h"

#include <cglm/cglm.h>
#include <meshoptimizer.h>

#include <string.h>

enum { MOST_MEMBERS_TRIED = 16 };

/* The part's vertices that one proxy vertex stands for form a list. */
typedef struct wn_members {
    uint32_t *next; /* plus 1 */
    uint32_t count; /* of the vertices that the part began with */
} wn_members;

static wn_result add_part(wn_proxy *proxy, uint32_t index, wn_triangles *finest) {
    const uint32_t streams =
        UINT32_MAX & ~(1u << WN_NORMALS | 1u << WN_TANGENTS | 1u << WN_BIND_NORMALS);
    const wn_asset_mesh *mesh = &proxy->draft->mesh;
    const wn_draft_part *part = &proxy->draft->parts[index];
    wn_zone *scratch = &proxy->task->scratch;
    wn_members *members = &proxy->members[index];
    uint32_t *classes, count;
    members->count = part->vertex_count;
    WN_TRY(WN_NEW(scratch, classes, part->vertex_count));
    WN_TRY(WN_NEW(scratch, members->next, part->vertex_count));
    if (part->streams[WN_NORMALS]) {
        WN_TRY(wn_part_classify(scratch, part, streams, classes, &count));
    } else { /* it has been welded */
        for (count = 0; count < part->vertex_count; count++) {
            classes[count] = count;
        }
    }
    const uint32_t first = proxy->vertex_count;
    WN_TRY(WN_GROW(scratch, proxy->vertices, first + count));
    for (uint32_t i = 0; i < count; i++) {
        proxy->vertices[proxy->vertex_count++] =
            (wn_proxy_vertex){.part = index, .member = WN_ASSET_NONE};
    }
    for (uint32_t i = part->vertex_count; i-- > 0;) {
        wn_proxy_vertex *vertex = &proxy->vertices[first + classes[i]];
        members->next[i] = vertex->member + 1;
        vertex->member = i;
        for (int axis = 0; axis < 3; axis++) {
            vertex->position[axis] =
                (wn_attribute(part, WN_POSITIONS, i)[axis] - mesh->center[axis]) / mesh->radius;
        }
    }
    for (uint32_t i = 0; i < part->index_count; i++) {
        finest->indices[finest->count++] = first + classes[part->indices[i]];
    }
    wn_zone_free(scratch, classes);
    return WN_OK;
}

static uint32_t root_of(uint32_t *parents, uint32_t item) {
    while (parents[item] != item) {
        item = parents[item] = parents[parents[item]];
    }
    return item;
}

/* Numbers the sets of items that triangles connect. A vertex is the item `items[vertex]`, or its
 * own without `items`. Returns how many sets there are. */
static uint32_t find_sets(wn_triangles triangles, const uint32_t *items, uint32_t count,
                          uint32_t *sets) {
    for (uint32_t i = 0; i < count; i++) {
        sets[i] = i;
    }
    for (size_t i = 0; i < triangles.count; i++) {
        const uint32_t own = triangles.indices[i], first = triangles.indices[i - i % 3];
        const uint32_t a = root_of(sets, items ? items[own] : own),
                       b = root_of(sets, items ? items[first] : first);
        sets[WN_MAX(a, b)] = WN_MIN(a, b);
    }
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        sets[i] = sets[i] == i ? found++ : sets[sets[i]]; /* a parent comes before its child */
    }
    return found;
}

/* Vertices at one point must stay at one point, so they share a relief. */
static wn_result add_relief(wn_proxy *proxy, wn_triangles triangles, const uint32_t *points,
                            uint32_t point_count) {
    vec4 *sums = NULL; /* the normal, and a shade */
    for (size_t i = 0; i < triangles.count; i++) {
        const wn_proxy_vertex *vertex = &proxy->vertices[triangles.indices[i]];
        const wn_draft_part *part = &proxy->draft->parts[vertex->part];
        if (part->streams[WN_COLORS]) {
            WN_TRY(sums ? WN_OK : WN_NEW(&proxy->task->scratch, sums, point_count));
            const float *color = wn_attribute(part, WN_COLORS, vertex->member);
            float *sum = sums[points[triangles.indices[i]]];
            vec3 normal;
            glm_vec3_muladds(normal, wn_proxy_face(proxy, triangles.indices + i - i % 3, normal),
                             sum);
            /* No two of the plain colours have one shade, and white has none. */
            sum[3] = 0.45f * (1 - sqrtf(color[0])) + 0.85f * (1 - sqrtf(color[1])) -
                     0.3f * (1 - sqrtf(color[2])) + 1 - color[3];
        }
    }
    for (uint32_t i = 0; sums && i < proxy->vertex_count; i++) {
        const float *sum = sums[points[i]];
        (void)wn_normalize((const double[3]){sum[0], sum[1], sum[2]}, proxy->vertices[i].relief);
        glm_vec3_scale(proxy->vertices[i].relief, sum[3], proxy->vertices[i].relief);
    }
    wn_zone_free(&proxy->task->scratch, sums);
    return WN_OK;
}

static wn_result connect(wn_proxy *proxy, wn_triangles triangles) {
    wn_zone *scratch = &proxy->task->scratch;
    const struct meshopt_Stream positions = {proxy->vertices->position, sizeof(vec3),
                                             sizeof *proxy->vertices};
    uint32_t *points, *sets, point_count;
    WN_TRY(WN_NEW(scratch, points, proxy->vertex_count));
    WN_TRY(WN_NEW(scratch, sets, proxy->vertex_count));
    WN_TRY(wn_classify(scratch, &positions, 1, proxy->vertex_count, points, &point_count));
    proxy->piece_count = find_sets(triangles, points, point_count, sets);
    for (uint32_t i = 0; i < proxy->vertex_count; i++) {
        proxy->vertices[i].piece = sets[points[i]];
    }
    proxy->island_count = find_sets(triangles, NULL, proxy->vertex_count, sets);
    for (uint32_t i = 0; i < proxy->vertex_count; i++) {
        proxy->vertices[i].island = sets[i];
    }
    WN_TRY(add_relief(proxy, triangles, points, point_count));
    wn_zone_free(scratch, points);
    wn_zone_free(scratch, sets);
    return WN_NEW(scratch, proxy->pieces, proxy->piece_count);
}

/* So that a run of triangles is a patch, and its vertices lie together in memory. */
static wn_result sort_by_place(wn_proxy *proxy, wn_triangles triangles) {
    wn_zone *scratch = &proxy->task->scratch;
    wn_proxy_vertex *sorted = NULL;
    uint32_t *originals;
    meshopt_spatialSortTriangles(triangles.indices, triangles.indices, triangles.count,
                                 proxy->vertices->position, proxy->vertex_count, sizeof *sorted);
    WN_TRY(
        wn_renumber(scratch, triangles.indices, triangles.count, &originals, &proxy->vertex_count));
    WN_TRY(WN_GROW(scratch, sorted, proxy->vertex_count));
    for (uint32_t i = 0; i < proxy->vertex_count; i++) {
        sorted[i] = proxy->vertices[originals[i]];
    }
    wn_zone_free(scratch, proxy->vertices);
    wn_zone_free(scratch, originals);
    proxy->vertices = sorted;
    return WN_OK;
}

wn_result wn_proxy_create(wn_task *task, const wn_loader *loader, wn_draft_mesh *draft,
                          wn_proxy *proxy, wn_triangles *finest) {
    *proxy = (wn_proxy){.draft = draft, .loader = loader, .task = task};
    *finest = (wn_triangles){0};
    WN_TRY(WN_NEW(&task->scratch, proxy->members, draft->mesh.part_count));
    WN_TRY(WN_GROW(&task->scratch, finest->indices, 3 * (size_t)draft->mesh.triangles));
    for (uint32_t i = 0; i < draft->mesh.part_count; i++) {
        WN_TRY(add_part(proxy, i, finest));
    }
    WN_TRY(draft->mesh.triangles > WN_PATCH_TRIANGLES ? sort_by_place(proxy, *finest) : WN_OK);
    return connect(proxy, *finest);
}

float wn_proxy_face(const wn_proxy *proxy, const uint32_t corners[3], float normal[3]) {
    vec3 edges[2];
    for (int i = 0; i < 2; i++) {
        glm_vec3_sub(proxy->vertices[corners[i + 1]].position, proxy->vertices[corners[0]].position,
                     edges[i]);
    }
    glm_vec3_cross(edges[0], edges[1], normal);
    const float length = glm_vec3_norm(normal);
    glm_vec3_scale(normal, length > 1e-18f ? 1 / length : 0, normal);
    return length / 2;
}

void wn_proxy_measure(wn_proxy *proxy, wn_triangles triangles) {
    if (proxy->measured == triangles.indices) {
        return;
    }
    proxy->measured = triangles.indices;
    for (uint32_t i = 0; i < proxy->piece_count; i++) {
        proxy->pieces[i] =
            (wn_piece){.box = {{2, 2, 2}, {-2, -2, -2}}, .foliage = proxy->pieces[i].foliage};
    }
    for (size_t i = 0; i < triangles.count; i += 3) {
        const uint32_t *corners = triangles.indices + i;
        wn_piece *piece = &proxy->pieces[proxy->vertices[corners[0]].piece];
        vec3 normal;
        piece->first_index = piece->triangles++ ? piece->first_index : (uint32_t)i;
        piece->area += wn_proxy_face(proxy, corners, normal);
        for (int k = 0; k < 3; k++) {
            glm_vec3_minv(piece->box[0], proxy->vertices[corners[k]].position, piece->box[0]);
            glm_vec3_maxv(piece->box[1], proxy->vertices[corners[k]].position, piece->box[1]);
        }
    }
}

float wn_piece_size(const wn_piece *piece) {
    return glm_vec3_distance((float *)piece->box[0], (float *)piece->box[1]);
}

/* How a made-up pose moves a point of a joint's: by a radian about the middle of all that the joint
 * moves. */
static void move_with_joint(const wn_draft_mesh *draft, uint32_t joint, vec3 point, vec3 move) {
    /* Steps of irrational size spread the axes, those of neighbours most of all. */
    const float around = 2.399963f * (float)joint;
    const float up = 2 * fmodf(0.4142136f * (float)joint + 0.3f, 1) - 1,
                across = sqrtf(1 - up * up);
    vec3 axis = {across * cosf(around), up, across * sinf(around)}, away;
    wn_extent *box = &draft->joint_boxes[joint];
    glm_vec3_center(box->low, box->high, away);
    glm_vec3_sub(point, away, away);
    glm_vec3_copy(away, move);
    glm_vec3_rotate(move, 1, axis);
    glm_vec3_sub(move, away, move);
}

void wn_proxy_bent_position(const wn_proxy *proxy, uint32_t vertex, float position[3]) {
    const wn_draft_mesh *draft = proxy->draft;
    wn_proxy_vertex *own = &proxy->vertices[vertex];
    const wn_draft_part *part = &draft->parts[own->part];
    glm_vec3_copy(own->position, position);
    for (size_t i = 0; draft->bends && i < 4; i++) {
        const float *weights = wn_attribute(part, WN_WEIGHTS, own->member);
        if (weights[i] > 0) {
            const float share = weights[i] / (weights[0] + weights[1] + weights[2] + weights[3]);
            vec3 move;
            move_with_joint(draft, wn_joint_at(part, own->member, i),
                            wn_attribute(part, WN_POSITIONS, own->member), move);
            glm_vec3_muladds(move, share / draft->mesh.radius, position);
        }
    }
}

/* Of the vertices that it stands for, the one whose normal is nearest to a face's. */
static uint32_t member_for(const wn_proxy *proxy, const wn_proxy_vertex *vertex,
                           const float face[3]) {
    const wn_draft_part *part = &proxy->draft->parts[vertex->part];
    const wn_members *members = &proxy->members[vertex->part];
    uint32_t best = vertex->member,
             next = best < members->count && part->streams[WN_NORMALS] ? members->next[best] : 0;
    for (int tried = 0; next && tried < MOST_MEMBERS_TRIED;
         tried++, next = members->next[next - 1]) {
        if (glm_vec3_dot(wn_attribute(part, WN_NORMALS, next - 1), (float *)face) >
            glm_vec3_dot(wn_attribute(part, WN_NORMALS, best), (float *)face)) {
            best = next - 1;
        }
    }
    return best;
}

wn_result wn_proxy_add_vertex(wn_proxy *proxy, uint32_t like, const float normal[3],
                              const float position[3], uint32_t *added) {
    const wn_asset_mesh *mesh = &proxy->draft->mesh;
    wn_proxy_vertex vertex = proxy->vertices[like];
    wn_draft_part *part = &proxy->draft->parts[vertex.part];
    memcpy(vertex.position, position, sizeof vertex.position);
    glm_vec3_zero(vertex.relief);
    WN_TRY(WN_GROW(&proxy->task->scratch, proxy->vertices, proxy->vertex_count + 1));
    WN_TRY(wn_part_copy_vertex(proxy->loader->kept, part, member_for(proxy, &vertex, normal),
                               &vertex.member));

    /* It stays within the bounds of the finest level. */
    const float shrink = 0.9999f / fmaxf(glm_vec3_norm(vertex.position), 0.9999f);
    for (int axis = 0; axis < 3; axis++) {
        const float placed =
            glm_clamp(mesh->center[axis] + vertex.position[axis] * shrink * mesh->radius,
                      mesh->box_min[axis], mesh->box_max[axis]);
        wn_attribute(part, WN_POSITIONS, vertex.member)[axis] = placed;
        vertex.position[axis] = (placed - mesh->center[axis]) / mesh->radius;
    }
    *added = proxy->vertex_count;
    proxy->vertices[proxy->vertex_count++] = vertex;
    return WN_OK;
}

void wn_proxy_follow(const wn_proxy *proxy, uint32_t added, uint32_t leader) {
    const wn_proxy_vertex *to = &proxy->vertices[added], *from = &proxy->vertices[leader];
    for (size_t stream = WN_JOINTS; proxy->draft->bends && stream <= WN_WEIGHTS; stream++) {
        memcpy(wn_attribute(&proxy->draft->parts[to->part], stream, to->member),
               wn_attribute(&proxy->draft->parts[from->part], stream, from->member),
               wn_stream_width(stream) * sizeof(float));
    }
}

void wn_proxy_drop_vertices(wn_proxy *proxy, uint32_t count) {
    while (proxy->vertex_count > count) {
        proxy->draft->parts[proxy->vertices[--proxy->vertex_count].part].vertex_count--;
    }
}

wn_result wn_proxy_emit(const wn_proxy *proxy, wn_triangles triangles, uint32_t level) {
    wn_draft_part *parts = proxy->draft->parts;
    for (size_t i = 0; i < triangles.count; i += 3) {
        parts[proxy->vertices[triangles.indices[i]].part].levels[level].index_count += 3;
    }
    for (wn_draft_part *part = parts; part < parts + proxy->draft->mesh.part_count; part++) {
        part->levels[level].first_index = part->index_count;
        WN_TRY(WN_GROW(proxy->loader->kept, part->indices,
                       part->index_count + part->levels[level].index_count));
    }
    for (const uint32_t *corners = triangles.indices; corners < triangles.indices + triangles.count;
         corners += 3) {
        wn_draft_part *part = &parts[proxy->vertices[corners[0]].part];
        vec3 normal;
        (void)wn_proxy_face(proxy, corners, normal);
        for (int i = 0; i < 3; i++) {
            part->indices[part->index_count++] =
                member_for(proxy, &proxy->vertices[corners[i]], normal);
        }
    }
    return WN_OK;
}
