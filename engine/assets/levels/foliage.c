/* Leaves cannot be simplified one by one, and dropping the small ones leaves a bare tree. So far
 * away there are fewer of them, and each is larger, with the same area in all (Cook and others,
 * "Stochastic simplification of aggregate detail", 2007). */
#include "assets/levels/proxy.h"

#include <cglm/cglm.h>
#include <meshoptimizer.h>

#include <string.h>

enum { FEWEST_LEAVES = 32 };

static const float largest_leaf = 0.7f;

static void center_of(const wn_piece *piece, vec3 center) {
    glm_vec3_center((float *)piece->box[0], (float *)piece->box[1], center);
}

/* The pieces up to a size, in an order in which neighbours come together. */
static wn_result list_small_pieces(wn_proxy *proxy, float size, bool only_foliage, uint32_t **list,
                                   uint32_t *count) {
    wn_zone *scratch = &proxy->task->scratch;
    uint32_t *unsorted, *places;
    vec3 *centers;
    WN_TRY(WN_NEW(scratch, unsorted, proxy->piece_count));
    WN_TRY(WN_NEW(scratch, places, proxy->piece_count));
    WN_TRY(WN_NEW(scratch, centers, proxy->piece_count));
    *count = 0;
    for (uint32_t i = 0; i < proxy->piece_count; i++) {
        const wn_piece *piece = &proxy->pieces[i];
        if (piece->area > 0 && wn_piece_size(piece) < size && (piece->foliage || !only_foliage)) {
            center_of(piece, centers[*count]);
            unsorted[(*count)++] = i;
        }
    }
    WN_TRY(WN_NEW(scratch, *list, *count));
    meshopt_spatialSortRemap(places, centers[0], *count, sizeof(vec3));
    for (uint32_t i = 0; i < *count; i++) {
        (*list)[places[i]] = unsorted[i];
    }
    wn_zone_free(scratch, unsorted);
    wn_zone_free(scratch, places);
    wn_zone_free(scratch, centers);
    return WN_OK;
}

static uint32_t part_of(const wn_proxy *proxy, wn_triangles triangles, const wn_piece *piece) {
    return proxy->vertices[triangles.indices[piece->first_index]].part;
}

/* Bricks and tiles are many and small too, but thinning them would leave holes. They face as their
 * neighbours do, or at right angles to them, and leaves face every way. */
wn_result wn_find_foliage(wn_proxy *proxy, wn_triangles triangles) {
    struct {
        uint32_t pieces, aligned;
        vec3 last_normal;
    } * parts;
    uint32_t *small, count;
    if (proxy->piece_count < FEWEST_LEAVES) {
        return WN_OK;
    }
    wn_proxy_measure(proxy, triangles);
    WN_TRY(WN_NEW(&proxy->task->scratch, parts, proxy->draft->mesh.part_count));
    WN_TRY(list_small_pieces(proxy, largest_leaf, false, &small, &count));
    for (uint32_t i = 0; i < count; i++) {
        const wn_piece *piece = &proxy->pieces[small[i]];
        const uint32_t part = part_of(proxy, triangles, piece);
        vec3 normal;
        (void)wn_proxy_face(proxy, triangles.indices + piece->first_index, normal);
        const float cosine = fabsf(glm_vec3_dot(normal, parts[part].last_normal));
        parts[part].pieces++;
        parts[part].aligned += cosine > 0.95f || cosine < 0.02f;
        glm_vec3_copy(normal, parts[part].last_normal);
    }
    for (uint32_t i = 0; i < count; i++) {
        wn_piece *piece = &proxy->pieces[small[i]];
        const uint32_t part = part_of(proxy, triangles, piece);
        piece->foliage =
            parts[part].pieces >= FEWEST_LEAVES && 3 * parts[part].aligned < 2 * parts[part].pieces;
        proxy->has_foliage |= piece->foliage;
    }
    return WN_OK;
}

/* What becomes of a piece: it is scaled about its centre and moved, or with a scale below 0
 * dropped. All zero: it stays. */
typedef struct fate {
    float scale;
    vec3 center;
} fate;

/* The pieces that one survivor stands for. */
typedef struct group {
    uint32_t survivor; /* plus 1 */
    float area;
} group;

static void join_or_start(const wn_proxy *proxy, uint32_t index, float size, group *open,
                          fate *fates) {
    const wn_piece *piece = &proxy->pieces[index];
    vec3 center;
    center_of(piece, center);
    if (open->survivor) {
        const wn_piece *survivor = &proxy->pieces[open->survivor - 1];
        fate *grown = &fates[open->survivor - 1];
        const float scale = sqrtf((open->area + piece->area) / survivor->area);
        if (scale * wn_piece_size(survivor) <= size &&
            glm_vec3_distance(center, grown->center) <= 1.5f * size) {
            open->area += piece->area;
            grown->scale = scale;
            glm_vec3_lerp(grown->center, center, piece->area / open->area, grown->center);
            fates[index].scale = -1;
            return;
        }
    }
    *open = (group){index + 1, piece->area};
    glm_vec3_copy(center, fates[index].center);
}

static wn_result apply_fates(wn_proxy *proxy, const fate *fates, float gain, wn_triangles from,
                             wn_triangles *to) {
    uint32_t *moved; /* each vertex's new one, plus 1 */
    WN_TRY(WN_NEW(&proxy->task->scratch, moved, proxy->vertex_count));
    to->count = 0;
    for (const uint32_t *corners = from.indices; corners < from.indices + from.count;
         corners += 3) {
        const uint32_t piece = proxy->vertices[corners[0]].piece;
        const fate *own = &fates[piece];
        for (int k = 0; k < 3 && own->scale >= 0; k++) {
            uint32_t *known = &moved[corners[k]];
            if (own->scale > 0 && !*known) {
                vec3 normal, position;
                (void)wn_proxy_face(proxy, corners, normal);
                center_of(&proxy->pieces[piece], position);
                glm_vec3_sub(proxy->vertices[corners[k]].position, position, position);
                glm_vec3_scale(position, own->scale * sqrtf(gain), position);
                glm_vec3_add(position, (float *)own->center, position);
                WN_TRY(wn_proxy_add_vertex(proxy, corners[k], normal, position, known));
                ++*known;
            }
            to->indices[to->count++] = own->scale > 0 ? *known - 1 : corners[k];
        }
    }
    wn_zone_free(&proxy->task->scratch, moved);
    return WN_OK;
}

wn_result wn_thin_foliage(wn_proxy *proxy, wn_triangles from, float size, float gain,
                          wn_triangles *to) {
    wn_zone *scratch = &proxy->task->scratch;
    uint32_t *small, count;
    group *open; /* for each part */
    fate *fates;
    wn_proxy_measure(proxy, from);
    WN_TRY(list_small_pieces(proxy, 0.75f * size, true, &small, &count));
    WN_TRY(WN_NEW(scratch, open, proxy->draft->mesh.part_count));
    WN_TRY(WN_NEW(scratch, fates, proxy->piece_count));
    for (uint32_t i = 0; i < count; i++) {
        join_or_start(proxy, small[i], size, &open[part_of(proxy, from, &proxy->pieces[small[i]])],
                      fates);
    }
    WN_TRY(apply_fates(proxy, fates, gain, from, to));
    wn_zone_free(scratch, small);
    wn_zone_free(scratch, fates);
    return WN_OK;
}
