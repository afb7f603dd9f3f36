/* The last level of a mesh that nothing else makes cheap: at two pixels, a tetrahedron that covers
 * as much looks the same. So does one for each limb of a character at eight. */
#include "assets/levels/proxy.h"

#include <cglm/cglm.h>

/* Alternate corners of a box, and the faces that they make. */
static const float corners[4][3] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
static const uint8_t faces[4][3] = {{0, 1, 2}, {0, 3, 1}, {0, 2, 3}, {1, 3, 2}};

static const float least_limb = 0.003f; /* of the mesh's area */

typedef struct speck_face {
    vec3 normal;
    uint32_t like; /* the vertex whose look it takes */
    float score;
    float shown; /* the area of the triangles, as seen along its normal */
    vec3 colors; /* theirs, each times that */
} speck_face;

typedef struct speck {
    wn_extent box; /* around its triangles */
    float area;
    uint32_t leader; /* the vertex whose joints it takes */
    float leader_score;
    vec3 places[4];
    speck_face faces[4];
} speck;

/* The joint that weighs the most in a vertex, plus 1; 0 if it has no weights. */
static uint32_t limb_of(const wn_proxy *proxy, uint32_t vertex, float *weight) {
    const wn_proxy_vertex *own = &proxy->vertices[vertex];
    const wn_draft_part *part = &proxy->draft->parts[own->part];
    const float *weights = wn_attribute(part, WN_WEIGHTS, own->member);
    size_t best = 0;
    for (size_t i = 1; i < 4; i++) {
        best = weights[i] > weights[best] ? i : best;
    }
    *weight = weights[best];
    return *weight > 0 ? wn_joint_at(part, own->member, best) + 1 : 0;
}

/* A limb follows its joint, and a whole mesh the vertex nearest its middle. */
static speck *speck_at(const wn_proxy *proxy, speck *specks, bool by_limb, uint32_t vertex,
                       float *score) {
    *score = -glm_vec3_norm2(proxy->vertices[vertex].position);
    return &specks[by_limb ? limb_of(proxy, vertex, score) : 0];
}

/* Returns the area of all. */
static float measure(const wn_proxy *proxy, wn_triangles from, bool by_limb, speck *specks) {
    float area = 0;
    for (const uint32_t *triangle = from.indices; triangle < from.indices + from.count;
         triangle += 3) {
        float score;
        vec3 normal;
        speck *own = speck_at(proxy, specks, by_limb, triangle[0], &score);
        const float added = wn_proxy_face(proxy, triangle, normal);
        if (score > own->leader_score) {
            own->leader = triangle[0];
            own->leader_score = score;
        }
        for (int i = 0; i < 3; i++) {
            wn_extent_enclose(&own->box, proxy->vertices[triangle[i]].position);
        }
        own->area += added;
        area += added;
    }
    return area;
}

static void shape(speck *own, vec3 center, vec3 half, uint32_t any_vertex) {
    for (int i = 0; i < 4; i++) {
        glm_vec3_copy(center, own->places[i]);
        glm_vec3_muladd((float *)corners[i], half, own->places[i]);
    }
    for (int i = 0; i < 4; i++) {
        double cross[3];
        glm_vec3_copy(GLM_YUP, own->faces[i].normal);
        wn_cross_of_edges(own->places[faces[i][0]], own->places[faces[i][1]],
                          own->places[faces[i][2]], cross);
        (void)wn_normalize(cross, own->faces[i].normal);
        own->faces[i].like = any_vertex;
    }
}

typedef void face_visitor(speck_face *face, uint32_t vertex, float shown, const vec3 color);

static void take_if_larger(speck_face *face, uint32_t vertex, float shown, const vec3 color) {
    (void)color;
    face->like = shown > face->score ? vertex : face->like;
    face->score = fmaxf(shown, face->score);
}

static void add_color(speck_face *face, uint32_t vertex, float shown, const vec3 color) {
    (void)vertex;
    glm_vec3_muladds((float *)color, shown, face->colors);
    face->shown += shown;
}

static void take_if_nearer_the_mean(speck_face *face, uint32_t vertex, float shown,
                                    const vec3 color) {
    (void)shown;
    vec3 mean;
    glm_vec3_divs(face->colors, face->shown, mean);
    take_if_larger(face, vertex, 1 / (1 + glm_vec3_distance((float *)color, mean)), color);
}

/* Shows each face the triangles of its speck that look its way. */
static void visit_faces(const wn_proxy *proxy, wn_triangles from, bool by_limb, speck *specks,
                        face_visitor *visit) {
    for (const uint32_t *triangle = from.indices; triangle < from.indices + from.count;
         triangle += 3) {
        float score;
        vec3 normal, color;
        speck *own = speck_at(proxy, specks, by_limb, triangle[0], &score);
        const float area = wn_proxy_face(proxy, triangle, normal);
        wn_proxy_color(proxy, triangle[0], color);
        for (int i = 0; i < 4; i++) {
            const float shown = area * glm_vec3_dot(normal, own->faces[i].normal);
            if (shown > 0) {
                visit(&own->faces[i], triangle[0], shown, color);
            }
        }
    }
}

/* A crowd is seen by its colour, which the largest triangle of a character may not have. */
static void choose_looks(const wn_proxy *proxy, wn_triangles from, bool by_limb, speck *specks) {
    if (proxy->draft->bends) {
        visit_faces(proxy, from, by_limb, specks, add_color);
        visit_faces(proxy, from, by_limb, specks, take_if_nearer_the_mean);
    } else {
        visit_faces(proxy, from, by_limb, specks, take_if_larger);
    }
}

/* One point of a texture that has holes could lie in one. */
static bool has_holes(const wn_proxy *proxy, const speck *own) {
    bool any = false;
    for (int i = 0; i < 4; i++) {
        const wn_draft_part *part = &proxy->draft->parts[proxy->vertices[own->faces[i].like].part];
        any |= proxy->loader->materials[part->material].coverage < 1;
    }
    return any;
}

static wn_result emit(wn_proxy *proxy, const speck *own, wn_triangles *to) {
    for (int i = 0; i < 12; i++) {
        uint32_t *added = &to->indices[to->count++];
        WN_TRY(wn_proxy_add_vertex(proxy, own->faces[i / 3].like, own->faces[i / 3].normal,
                                   own->places[faces[i / 3][i % 3]], added));
        wn_proxy_follow(proxy, *added, own->leader);
        const wn_proxy_vertex *vertex = &proxy->vertices[*added];
        const wn_draft_part *part = &proxy->draft->parts[vertex->part];
        if (proxy->draft->bends && part->streams[WN_NORMALS]) { /* it was chosen for its colour */
            glm_vec3_copy((float *)own->faces[i / 3].normal,
                          wn_attribute(part, WN_NORMALS, vertex->member));
        }
    }
    return WN_OK;
}

wn_result wn_make_specks(wn_proxy *proxy, wn_triangles from, bool by_limb, float scale,
                         wn_triangles *to) {
    const wn_asset_mesh *mesh = &proxy->draft->mesh;
    const size_t count = by_limb ? proxy->draft->joint_count + 1 : 1;
    speck *specks;
    WN_TRY(WN_NEW(&proxy->task->scratch, specks, count));
    for (size_t i = 0; i < count; i++) {
        specks[i] = (speck){wn_empty_extent(), .leader_score = -INFINITY};
    }
    const float least_area = least_limb * measure(proxy, from, by_limb, specks);
    for (speck *own = specks; own < specks + count; own++) {
        vec3 center = {0}, half;
        if (!by_limb) {
            glm_vec3_sub((float *)mesh->box_max, (float *)mesh->box_min, half);
            glm_vec3_scale(half, scale / (2 * mesh->radius), half);
            shape(own, center, half, from.indices[0]);
        } else if (own->area > least_area) {
            glm_vec3_center(own->box.low, own->box.high, center);
            glm_vec3_sub(own->box.high, center, half);
            glm_vec3_scale(half, scale, half);
            shape(own, center, half, own->leader);
        }
    }
    choose_looks(proxy, from, by_limb, specks);
    to->count = 0;
    for (const speck *own = specks; own < specks + count; own++) {
        if (by_limb && own->area <= least_area) {
            continue;
        }
        if (has_holes(proxy, own) || to->count + 12 > from.count) {
            to->count = 0;
            break;
        }
        WN_TRY(emit(proxy, own, to));
    }
    wn_zone_free(&proxy->task->scratch, specks);
    return WN_OK;
}
