/* Judges a level by drawing it. A simplifier's error says how far the surface moved, and not
 * whether it is still there, has sunk into the one beneath, or has dragged its texture along. */
#include "assets/levels/proxy.h"

#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 128, ENDS = 2 };

/* Each view looks along one of these and has the other two as its axes. None lines up with a
 * model's own, or a fence could fall between the samples. */
static const float axes[WN_VIEWS][3] = {
    {0.8799f, 0.3744f, -0.2926f}, {-0.2926f, 0.9120f, 0.2875f}, {0.3744f, -0.1673f, 0.9120f}};

/* The nearest and the farthest triangle on a ray, so that three views show six sides. */
typedef struct wn_hits {
    float depths[ENDS];
    uint32_t triangles[ENDS]; /* plus 1 */
} wn_hits;

typedef struct wn_look {
    uint32_t island; /* WN_ASSET_NONE where there is nothing to compare */
    uint32_t part;
    float uv[2];
} wn_look;

static size_t sample_count(const wn_views *views) {
    return (size_t)WN_VIEWS * views->side * views->side;
}

/* Samples lie at whole coordinates. */
static void project(const wn_views *views, const uint32_t *corners, float along[3][WN_VIEWS]) {
    for (int i = 0; i < 3 * WN_VIEWS; i++) {
        const float *at = views->proxy->vertices[corners[i / 3]].position, *axis = axes[i % 3];
        along[i / 3][i % 3] =
            (at[0] * axis[0] + at[1] * axis[1] + at[2] * axis[2]) * views->scales[i % 3] +
            ((float)views->side - 1) / 2;
    }
}

/* Barycentric coordinates, times their sum, which it returns. */
static inline float weigh(float corners[3][2], float x, float y, float weights[3]) {
    for (int i = 0; i < 3; i++) {
        const float *from = corners[(i + 1) % 3], *to = corners[(i + 2) % 3];
        weights[i] = (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
    }
    return weights[0] + weights[1] + weights[2];
}

static void flatten(float along[3][WN_VIEWS], size_t view, float corners[3][2]) {
    for (int i = 0; i < 6; i++) {
        corners[i / 2][i % 2] = along[i / 2][(view + 1 + i % 2) % 3];
    }
}

static void note_hit(wn_hits *hits, uint32_t triangle, float depth) {
    for (int end = 0; end < ENDS; end++) {
        if (!hits->triangles[end] || (depth > hits->depths[end]) == end) {
            hits->depths[end] = depth;
            hits->triangles[end] = triangle + 1;
        }
    }
}

static void draw_triangle(wn_views *views, size_t view, uint32_t triangle, float along[3][WN_VIEWS],
                          float coverage) {
    const int side = (int)views->side;
    float corners[3][2], w[3];
    int low[2], high[2];
    flatten(along, view, corners);
    for (int i = 0; i < 2; i++) {
        const float least = WN_MIN(corners[0][i], WN_MIN(corners[1][i], corners[2][i]));
        const float most = WN_MAX(corners[0][i], WN_MAX(corners[1][i], corners[2][i]));
        low[i] = WN_MAX((int)(least + 2) - 1, 0);
        high[i] = WN_MIN((int)(most + 2) - 2, side - 1);
    }
    for (int y = low[1]; y <= high[1]; y++) {
        for (int x = low[0]; x <= high[0]; x++) {
            const float sum = weigh(corners, (float)x, (float)y, w);
            const size_t sample = (view * side + y) * side + x;
            if ((w[0] >= 0 && w[2] >= 0 && w[1] > 0) || (w[0] <= 0 && w[2] <= 0 && w[1] < 0)) {
                uint8_t *own = &views->coverage[sample];
                *own = (uint8_t)((float)*own + coverage * (float)(UINT8_MAX - *own));
                note_hit(&views->hits[sample], triangle,
                         (w[0] * along[0][view] + w[1] * along[1][view] + w[2] * along[2][view]) /
                             sum);
            }
        }
    }
}

void wn_views_draw(wn_views *views, wn_triangles triangles) {
    const wn_proxy *proxy = views->proxy;
    memset(views->coverage, 0, sample_count(views));
    memset(views->hits, 0, sample_count(views) * sizeof *views->hits);
    for (uint32_t i = 0; i < triangles.count / 3; i++) {
        const uint32_t *corners = triangles.indices + (size_t)3 * i;
        const wn_draft_part *part = &proxy->draft->parts[proxy->vertices[corners[0]].part];
        float along[3][WN_VIEWS];
        project(views, corners, along);
        for (size_t view = 0; view < WN_VIEWS; view++) {
            draw_triangle(views, view, i, along, proxy->loader->materials[part->material].coverage);
        }
    }
    const uint8_t *sample = views->coverage;
    for (int view = 0; view < WN_VIEWS; view++) {
        uint32_t sum = 0;
        for (uint32_t i = 0; i < views->side * views->side; i++) {
            sum += *sample++;
        }
        views->covered[view] = (float)sum / UINT8_MAX;
    }
    views->drawn = triangles;
}

/* ---- Looks ---------------------------------------------------------------------------------- */

/* What was drawn at one end of a ray. */
typedef struct seen {
    wn_look look;
    size_t view;
    float at[2], corners[3][2], uvs[3][2];
} seen;

static void examine(const wn_views *views, size_t index, seen *found) {
    const wn_proxy *proxy = views->proxy;
    const size_t sample = index / ENDS, row = sample / views->side;
    const uint32_t triangle = views->hits[sample].triangles[index % ENDS];
    const uint32_t *corners = views->drawn.indices + (size_t)3 * (triangle ? triangle - 1 : 0);
    const wn_proxy_vertex *first = &proxy->vertices[corners[0]];
    found->look.island = WN_ASSET_NONE;
    if (!triangle || proxy->pieces[first->piece].foliage) {
        return;
    }
    const wn_draft_part *part = &proxy->draft->parts[first->part];
    const uint32_t flags = proxy->loader->materials[part->material].material.color_map.flags;
    const size_t stream = flags & WN_MAP_SECOND_UVS ? WN_SECOND_UVS : WN_UVS;
    float along[3][WN_VIEWS], weights[3];
    *found = (seen){{first->island, first->part, {0}},
                    row / views->side,
                    .at = {(float)(sample % views->side), (float)(row % views->side)}};
    project(views, corners, along);
    flatten(along, found->view, found->corners);
    const float sum = weigh(found->corners, found->at[0], found->at[1], weights);
    for (int i = 0; part->streams[stream] && sum != 0 && i < 6; i++) {
        found->uvs[i / 2][i % 2] =
            wn_attribute(part, stream, proxy->vertices[corners[i / 2]].member)[i % 2];
        found->look.uv[i % 2] += weights[i / 2] / sum * found->uvs[i / 2][i % 2];
    }
}

/* How far from its ray the drawn triangle shows these coordinates. */
static float slide_of(const wn_views *views, seen *drawn, const float uv[2]) {
    float weights[3], square = 0;
    const float sum = weigh(drawn->uvs, uv[0], uv[1], weights);
    for (int i = 0; i < 2 && fabsf(sum) > 1e-9f; i++) {
        const float place = (weights[0] * drawn->corners[0][i] + weights[1] * drawn->corners[1][i] +
                             weights[2] * drawn->corners[2][i]) /
                            sum;
        const float moved = (place - drawn->at[i]) / views->scales[(drawn->view + 1 + i) % 3];
        square += moved * moved;
    }
    return sqrtf(square);
}

static const uint8_t *texel_at(const wn_asset_image *image, const wn_asset_map *map,
                               const float uv[2]) {
    size_t at[2];
    for (int i = 0; i < 2; i++) {
        const double place = (double)uv[i] * map->scale[i] + map->offset[i];
        const uint32_t side = i ? image->height : image->width;
        at[i] = (size_t)fmin((place - floor(place)) * side, side - 1);
    }
    return image->pixels + 4 * (at[1] * image->width + at[0]);
}

void wn_proxy_color(const wn_proxy *proxy, uint32_t vertex, float color[3]) {
    const wn_proxy_vertex *own = &proxy->vertices[vertex];
    const wn_draft_part *part = &proxy->draft->parts[own->part];
    const wn_asset_material *material = &proxy->loader->materials[part->material].material;
    const wn_asset_map *map = &material->color_map;
    const size_t uvs = map->flags & WN_MAP_SECOND_UVS ? WN_SECOND_UVS : WN_UVS;
    const uint8_t *texel = map->image != WN_ASSET_NONE && part->streams[uvs]
                               ? texel_at(&proxy->loader->images[map->image].image, map,
                                          wn_attribute(part, uvs, own->member))
                               : NULL;
    for (int i = 0; i < 3; i++) {
        const float painted =
            part->streams[WN_COLORS] ? wn_attribute(part, WN_COLORS, own->member)[i] : 1;
        color[i] = sqrtf(material->color[i] * painted) * (texel ? (float)texel[i] / 255 : 1);
    }
}

/* Many models take flat colours from a palette, and there coordinates may slide unseen. */
static bool looks_differ(const wn_loader *loader, const wn_draft_part *part, const float a[2],
                         const float b[2]) {
    const wn_draft_material *draft = &loader->materials[part->material];
    const wn_asset_map *map = &draft->material.color_map;
    const bool unknown = draft->has_details || part->has_twins;
    if (unknown || map->image == WN_ASSET_NONE || map->rotation != 0) {
        return unknown || map->image != WN_ASSET_NONE;
    }
    const wn_asset_image *image = &loader->images[map->image].image;
    const uint8_t *first = texel_at(image, map, a), *second = texel_at(image, map, b);
    bool differ = false;
    for (int i = 0; i < 4; i++) {
        differ |= abs(first[i] - second[i]) > 16;
    }
    return differ;
}

/* Whether the finest level shows one island all round a sample, out to this distance. */
static bool lies_inside(const wn_views *views, size_t index, const seen *drawn, float distance) {
    const int side = (int)views->side;
    const int across = 1 + (int)(distance * views->scales[(drawn->view + 1) % 3]),
              up = 1 + (int)(distance * views->scales[(drawn->view + 2) % 3]);
    for (int i = 0; i < 9; i++) {
        const int x = (int)drawn->at[0] + (i % 3 - 1) * across,
                  y = (int)drawn->at[1] + (i / 3 - 1) * up;
        if (x < 0 || y < 0 || x >= side || y >= side ||
            views->looks[((drawn->view * side + y) * side + x) * ENDS + index % ENDS].island !=
                views->looks[index].island) {
            return false;
        }
    }
    return true;
}

static bool is_plain(const wn_draft_part *part) {
    return !part->streams[WN_UVS] && !part->streams[WN_SECOND_UVS] && !part->streams[WN_COLORS];
}

wn_changes wn_views_compare(const wn_views *views, float distance) {
    const wn_proxy *proxy = views->proxy;
    float compared = 1, slid = 0, replaced = 0;
    for (size_t i = 0; i < ENDS * sample_count(views); i++) {
        const wn_look *finest = &views->looks[i];
        seen drawn = {.look.island = WN_ASSET_NONE};
        if (finest->island != WN_ASSET_NONE) {
            examine(views, i, &drawn);
        }
        if (drawn.look.island == WN_ASSET_NONE) {
            continue;
        }
        const wn_draft_part *part = &proxy->draft->parts[finest->part];
        compared++;
        if (drawn.look.island == finest->island) {
            slid += (float)(slide_of(views, &drawn, finest->uv) > distance &&
                            looks_differ(proxy->loader, part, finest->uv, drawn.look.uv));
        } else if (drawn.look.part != finest->part || !is_plain(part)) {
            replaced += (float)lies_inside(views, i, &drawn, distance);
        }
    }
    return (wn_changes){slid / compared, replaced / compared};
}

wn_result wn_views_create(const wn_proxy *proxy, wn_triangles finest, wn_views *views) {
    const wn_asset_mesh *mesh = &proxy->draft->mesh;
    wn_zone *scratch = &proxy->task->scratch;
    *views =
        (wn_views){proxy, .side = (uint32_t)fmin(24 + sqrt((double)mesh->triangles), MAX_SIDE)};
    for (int i = 0; i < WN_VIEWS; i++) {
        float reach = 0;
        for (int k = 0; k < 3; k++) {
            reach += fabsf(axes[i][k]) * (mesh->box_max[k] - mesh->box_min[k]) / (2 * mesh->radius);
        }
        views->scales[i] = (float)views->side / (2 * fminf(reach, 1));
    }
    WN_TRY(WN_NEW(scratch, views->coverage, sample_count(views)));
    WN_TRY(WN_NEW(scratch, views->hits, sample_count(views)));
    WN_TRY(WN_NEW(scratch, views->looks, ENDS * sample_count(views)));
    wn_views_draw(views, finest);
    memcpy(views->finest_covered, views->covered, sizeof views->covered);
    for (size_t i = 0; i < ENDS * sample_count(views); i++) {
        seen drawn = {.view = 0};
        examine(views, i, &drawn);
        views->looks[i] = drawn.look;
    }
    return WN_OK;
}
