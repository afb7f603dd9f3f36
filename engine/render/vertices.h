/* A host's vertex arrays: checked, packed into wn_vertex records, and bounded. */
#ifndef WN_RENDER_VERTICES_H
#define WN_RENDER_VERTICES_H

#include "base/heap.h"

#include <winnow/render.h>

/* What only some geometries have, in a second buffer. */
typedef struct wn_vertex_extras {
    uint32_t tangent; /* packSnorm4x8; 0 for none */
    float second_uv[2];
} wn_vertex_extras;

/* What only skinned geometries have, in a third. The weights fall, and sum to 65,535 or to 0. */
typedef struct wn_vertex_skin {
    uint16_t joints[4], weights[4];
} wn_vertex_skin;

/* These take a descriptor that passed wn_geometry_check and has positions. */
wn_result wn_vertices_pack(wn_heap *heap, const wn_geometry_desc *desc, wn_vertex *vertices);
/* Each fills an array of its records, which starts as zeros. */
void wn_vertices_pack_extras(const wn_geometry_desc *desc, void *records);
void wn_vertices_pack_skins(const wn_geometry_desc *desc, void *records);
wn_geometry_bounds wn_vertices_bounds(const wn_geometry_desc *desc);

wn_result wn_quads_check(const void *quads, uint32_t count, wn_geometry_bounds *bounds);

#endif
