/* The last level of a mesh that nothing else makes cheap: at two pixels, a tetrahedron that covers
 * as much looks the same. */
#include "assets/levels/proxy.h"

#include <cglm/cglm.h>

/* Alternate corners of a box, and the faces that they make. */
static const float corners[4][3] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
static const uint8_t faces[4][3] = {{0, 1, 2}, {0, 3, 1}, {0, 2, 3}, {1, 3, 2}};

/* A vertex of the triangle that shows the most in this direction, or WN_ASSET_NONE if that has
 * holes: one point of its texture could lie in one. */
static uint32_t most_seen(const wn_proxy *proxy, wn_triangles from, vec3 direction) {
    uint32_t best = from.indices[0];
    float most = 0;
    for (size_t i = 0; i < from.count; i += 3) {
        vec3 normal;
        const float area = wn_proxy_face(proxy, from.indices + i, normal);
        const float shown = area * glm_vec3_dot(normal, direction);
        best = shown > most ? from.indices[i] : best;
        most = fmaxf(shown, most);
    }
    const uint32_t material = proxy->draft->parts[proxy->vertices[best].part].material;
    return proxy->loader->materials[material].coverage < 1 ? WN_ASSET_NONE : best;
}

static uint32_t most_central(const wn_proxy *proxy, wn_triangles from) {
    uint32_t best = from.indices[0];
    for (size_t i = 1; i < from.count; i++) {
        if (glm_vec3_norm2(proxy->vertices[from.indices[i]].position) <
            glm_vec3_norm2(proxy->vertices[best].position)) {
            best = from.indices[i];
        }
    }
    return best;
}

wn_result wn_make_speck(wn_proxy *proxy, wn_triangles from, float scale, wn_triangles *to) {
    const wn_asset_mesh *mesh = &proxy->draft->mesh;
    vec3 half, places[4];
    glm_vec3_sub((float *)mesh->box_max, (float *)mesh->box_min, half);
    glm_vec3_scale(half, scale / (2 * mesh->radius), half);
    for (int i = 0; i < 4; i++) {
        glm_vec3_mul((float *)corners[i], half, places[i]);
    }
    const uint32_t leader = most_central(proxy, from); /* so that a skin moves it as a whole */
    to->count = 0;
    for (int i = 0; i < 4; i++) {
        const uint8_t *face = faces[i];
        double cross[3];
        vec3 normal = {0, 1, 0};
        wn_cross_of_edges(places[face[0]], places[face[1]], places[face[2]], cross);
        (void)wn_normalize(cross, normal);
        const uint32_t like = most_seen(proxy, from, normal);
        if (like == WN_ASSET_NONE) {
            to->count = 0;
            return WN_OK;
        }
        for (int k = 0; k < 3; k++) {
            WN_TRY(
                wn_proxy_add_vertex(proxy, like, normal, places[face[k]], &to->indices[to->count]));
            wn_proxy_follow(proxy, to->indices[to->count++], leader);
        }
    }
    return WN_OK;
}
