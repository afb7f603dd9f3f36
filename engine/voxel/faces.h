/* Finding the faces of a chunk's cells. It works on bands: two rows of 32 cells along x, one above
 * the other, as the bits of a word. A bit's number is then the x and the lowest bit of the y in a
 * quad's place. */
#ifndef WN_VOXEL_FACES_H
#define WN_VOXEL_FACES_H

#include "voxel/rows.h"

#include <winnow/voxel_mesh.h>

enum {
    WN_PADDED = WN_VOXEL_SIDE + 2,
    WN_ROWS = WN_PADDED * WN_PADDED,
    WN_PADDED_CELLS = WN_ROWS * WN_PADDED,
    WN_BANDS = WN_VOXEL_CHUNK_CELLS / 64
};

/* A band that has faces of some direction. */
typedef struct wn_band {
    uint64_t faces;
    uint64_t same;  /* the cells whose next along x is of the same type */
    uint32_t place; /* of its first cell, as in a quad */
    uint32_t cell;  /* and as an index */
} wn_band;

typedef struct wn_faces {
    const uint16_t *cells;
    uint32_t opaque[WN_ROWS];
    bool any_see_through;
    wn_band bands[6][WN_BANDS + 2];
    uint32_t band_counts[6];
} wn_faces;

/* From a cell to the next along an axis. */
static inline int wn_cell_stride(uint32_t axis) {
    return axis == 0 ? 1 : axis == 1 ? WN_PADDED : WN_ROWS;
}

/* From a cell to the one in front of a face. */
static inline int wn_face_stride(uint32_t face) {
    return face & 1 ? wn_cell_stride(face / 2) : -wn_cell_stride(face / 2);
}

/* Starts on a chunk with its border of one cell. The cells are kept. */
void wn_faces_begin(wn_faces *found, const uint16_t *cells);
/* Fills the bands with one group's faces. */
void wn_find_faces(wn_faces *found, wn_voxel_group group);
uint32_t wn_find_opaque_sides(const wn_faces *found);

#endif
