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

/* Where a vertex is in a made-up pose that turns each joint a way of its own, so that an elbow has
 * a shape to keep even while the arm is straight. Without joints, where it is. */
void wn_proxy_bent_position(const wn_proxy *proxy, uint32_t vertex, float position[3]);

/* Adds a vertex that looks as another does on a face with this normal, at a place of its own. */
wn_result wn_proxy_add_vertex(wn_proxy *proxy, uint32_t like, const float normal[3],
                              const float position[3], uint32_t *added);
/* Gives an added vertex the joints and weights of another, if the mesh has a skin. */
void wn_proxy_follow(const wn_proxy *proxy, uint32_t added, uint32_t leader);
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

/* speck.c. Four triangles within `scale` times the mesh's box, or else the box of what each joint
 * moves. None if it has holes. */
wn_result wn_make_specks(wn_proxy *proxy, wn_triangles from, bool by_limb, float scale,
                         wn_triangles *to);

/* ---- views.c: small pictures of a level from three sides, beside those of the finest ----------
 */

enum { WN_VIEWS = 3 };

typedef struct wn_views {
    const wn_proxy *proxy;
    uint32_t side;
    float scales[WN_VIEWS];
    float finest_covered[WN_VIEWS], covered[WN_VIEWS]; /* in samples */
    struct wn_look *looks;                             /* of the finest */
    wn_triangles drawn;
    uint8_t *coverage;
    struct wn_hits *hits;
} wn_views;

/* The shares of what was drawn where the texture has slid, and where another surface shows. */
typedef struct wn_changes {
    float slid, replaced;
} wn_changes;

/* A vertex's base colour, about as sRGB has it, from 0 to 1. */
void wn_proxy_color(const wn_proxy *proxy, uint32_t vertex, float color[3]);

/* Once the foliage is marked, which is not compared. */
wn_result wn_views_create(const wn_proxy *proxy, wn_triangles finest, wn_views *views);
void wn_views_draw(wn_views *views, wn_triangles triangles);
/* It lets pass what has moved by no more than `distance`. */
wn_changes wn_views_compare(const wn_views *views, float distance);

#endif
