/* A mesh as its levels are worked out on it: all parts in one, so that they meet without cracks at
 * every level, and within the unit sphere, so that lengths are in radii.
 *
 * Vertices that differ only in their normals are one vertex here, since a simplifier will not move
 * a corner where many meet. Those that differ in part, coordinates or colour stay apart, and so
 * their seams are kept. */
#ifndef WN_ASSETS_PROXY_H
#define WN_ASSETS_PROXY_H

#include "assets/levels/levels.h"

typedef struct wn_proxy_vertex {
    float position[3];
    /* Its shade along its normal. Added to the position, it makes a change of colour look like a
     * change of shape, which a simplifier keeps. */
    float relief[3];
    uint32_t part, member; /* the first of the part's vertices that it stands for */
    uint32_t piece;        /* of triangles that touch */
    uint32_t island;       /* of triangles that no seam divides */
} wn_proxy_vertex;

typedef struct wn_piece {
    /* As of the last wn_proxy_measure. */
    float box[2][3], area;
    uint32_t triangles, first_index;
    bool foliage;
} wn_piece;

typedef struct wn_triangles {
    uint32_t *indices;
    size_t count; /* of indices */
} wn_triangles;

typedef struct wn_proxy {
    wn_draft_mesh *draft;
    const wn_loader *loader;
    wn_task *task;
    wn_proxy_vertex *vertices;
    wn_piece *pieces;
    uint32_t vertex_count, piece_count, island_count;
    bool has_foliage;
    const uint32_t *measured;   /* the triangles that the pieces' figures are of, or NULL */
    struct wn_members *members; /* for each part */
} wn_proxy;

wn_result wn_proxy_create(wn_task *task, const wn_loader *loader, wn_draft_mesh *draft,
                          wn_proxy *proxy, wn_triangles *finest);
/* Whoever changes triangles that were measured clears `measured`. */
void wn_proxy_measure(wn_proxy *proxy, wn_triangles triangles);
float wn_piece_size(const wn_piece *piece);
/* Returns its area. */
float wn_proxy_face(const wn_proxy *proxy, const uint32_t corners[3], float normal[3]);

/* Adds a vertex that looks as another does on a face with this normal, at a place of its own. */
wn_result wn_proxy_add_vertex(wn_proxy *proxy, uint32_t like, const float normal[3],
                              const float position[3], uint32_t *added);
/* Takes back all but the first `count`. */
void wn_proxy_drop_vertices(wn_proxy *proxy, uint32_t count);

/* Gives the mesh's parts these triangles as a level. */
wn_result wn_proxy_emit(const wn_proxy *proxy, wn_triangles triangles, uint32_t level);

/* ---- Ways to make fewer triangles. Each writes to `to`, which has room for all of `from`. ---- */

/* simplify.c. Collapses edges until the surface would move by `limit`, and tells how far it did. If
 * there are none to collapse, `to` is left empty. */
wn_result wn_collapse_edges(wn_proxy *proxy, wn_triangles from, float limit, wn_triangles *to,
                            float *error);
/* For what that leaves too dense: makes one of all vertices in each cell, whatever seams and gaps
 * lie between them. Foliage stays as it is. */
wn_result wn_cluster_vertices(wn_proxy *proxy, wn_triangles from, float cell, wn_triangles *to);

/* foliage.c. Marks the pieces that are leaves, twigs and the like. */
wn_result wn_find_foliage(wn_proxy *proxy, wn_triangles triangles);
/* Replaces neighbours that are far smaller than `size` with one of them, grown to `gain` times the
 * area of all. */
wn_result wn_thin_foliage(wn_proxy *proxy, wn_triangles from, float size, float gain,
                          wn_triangles *to);

/* silhouette.c. How much triangles cover from three sides, of `side` squared samples each. */
enum { WN_SILHOUETTES = 3, WN_MAX_SILHOUETTE_SIDE = 128 };
void wn_measure_silhouettes(const wn_proxy *proxy, wn_triangles triangles, uint32_t side,
                            float covered[WN_SILHOUETTES]);

#endif
