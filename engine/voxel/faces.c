#include "voxel/faces.h"

#include <string.h>

#define FIRST_COLUMN UINT64_C(0x0000000100000001)
#define LAST_COLUMN UINT64_C(0x8000000080000000)

static inline uint32_t row_at(uint32_t y, uint32_t z) {
    return (z + 1) * WN_PADDED + y + 1;
}

static inline uint64_t band_of(uint32_t lower, uint32_t upper) {
    return lower | (uint64_t)upper << 32;
}

static inline uint64_t opaque_band(const wn_faces *found, uint32_t row) {
    const uint32_t *rows = &found->opaque[row];
    return band_of(rows[0], rows[1]);
}

static inline uint64_t same_band(const uint16_t *cells, int stride) {
    return band_of(wn_row_same(cells, cells + stride),
                   wn_row_same(cells + WN_PADDED, cells + WN_PADDED + stride));
}

/* For each direction, the cells of a band that have an opaque one in front. */
static inline void find_covered(const wn_faces *found, uint32_t row, uint64_t covered[6]) {
    const uint16_t *left = found->cells + row * WN_PADDED, *right = left + WN_PADDED - 1;
    const uint64_t opaque = opaque_band(found, row);
    covered[0] = (opaque & ~LAST_COLUMN) << 1 |
                 band_of(wn_is_opaque(left[0]), wn_is_opaque(left[WN_PADDED]));
    covered[1] = (opaque & ~FIRST_COLUMN) >> 1 |
                 band_of(wn_is_opaque(right[0]), wn_is_opaque(right[WN_PADDED])) << 31;
    covered[2] = opaque_band(found, row - 1);
    covered[3] = opaque_band(found, row + 1);
    covered[4] = opaque_band(found, row - WN_PADDED);
    covered[5] = opaque_band(found, row + WN_PADDED);
}

/* Writes past the end of the list and then decides whether that counts, which needs no branch. */
static inline void add_band(wn_faces *found, uint32_t face, wn_band band, uint64_t faces) {
    band.faces = faces;
    found->bands[face][found->band_counts[face]] = band;
    found->band_counts[face] += faces != 0;
}

static inline wn_band band_at(const wn_faces *found, uint32_t y, uint32_t z) {
    const uint32_t cell = row_at(y, z) * WN_PADDED + 1;
    return (wn_band){.same = same_band(found->cells + cell, 1) & ~LAST_COLUMN,
                     .place = y << 5 | z << 10,
                     .cell = cell};
}

/* The cells of a band that lie on a side of the chunk. */
static uint64_t on_side(uint32_t face, uint32_t y, uint32_t z) {
    const bool far = face & 1;
    if (face < 2) {
        return far ? LAST_COLUMN : FIRST_COLUMN;
    }
    if (face < 4) {
        return far ? band_of(0, y == WN_VOXEL_SIDE - 2 ? UINT32_MAX : 0) : y == 0 ? UINT32_MAX : 0;
    }
    return z == (far ? WN_VOXEL_SIDE - 1 : 0) ? UINT64_MAX : 0;
}

static void find_opaque(wn_faces *found) {
    for (uint32_t z = 0; z < WN_VOXEL_SIDE; z++) {
        for (uint32_t y = 0; y < WN_VOXEL_SIDE; y += 2) {
            const uint64_t opaque = opaque_band(found, row_at(y, z));
            if (opaque == 0) {
                continue;
            }
            uint64_t by[6];
            find_covered(found, row_at(y, z), by);
            if ((opaque & ~(by[0] & by[1] & by[2] & by[3] & by[4] & by[5])) == 0) {
                continue;
            }
            const wn_band band = band_at(found, y, z);
            add_band(found, 0, band, opaque & ~by[0]);
            add_band(found, 1, band, opaque & ~by[1]);
            add_band(found, 2, band, opaque & ~by[2]);
            add_band(found, 3, band, opaque & ~by[3]);
            add_band(found, 4, band, opaque & ~by[4]);
            add_band(found, 5, band, opaque & ~by[5]);
        }
    }
}

/* The other three groups, which are seldom large. */
static void find_in_band(wn_faces *found, wn_voxel_group group, uint32_t y, uint32_t z) {
    const uint32_t row = row_at(y, z);
    const uint16_t *cells = found->cells + row * WN_PADDED + 1;
    const bool see_through = group != WN_VOXEL_GROUP_OPAQUE_SEAMS;
    uint64_t blocks =
        see_through ? band_of(wn_row_see_through(cells), wn_row_see_through(cells + WN_PADDED))
                    : opaque_band(found, row);
    if (blocks == 0) {
        return;
    }
    uint64_t hidden[6], buried = UINT64_MAX;
    find_covered(found, row, hidden);
    for (uint32_t face = 0; face < 6 && see_through; face++) {
        hidden[face] |= same_band(cells, wn_face_stride(face));
        buried &= hidden[face];
    }
    /* A seam below the surface would show as a wall in the water. */
    blocks &= see_through ? ~buried : UINT64_MAX;
    const wn_band band = band_at(found, y, z);
    for (uint32_t face = 0; face < 6; face++) {
        const uint64_t wanted = group == WN_VOXEL_GROUP_SEE_THROUGH
                                    ? ~hidden[face]
                                    : hidden[face] & on_side(face, y, z);
        add_band(found, face, band, blocks & wanted);
    }
}

void wn_faces_begin(wn_faces *found, const uint16_t *cells) {
    found->cells = cells;
    found->any_see_through = wn_classify_rows(cells + 1, WN_PADDED, WN_ROWS, found->opaque);
}

void wn_find_faces(wn_faces *found, wn_voxel_group group) {
    memset(found->band_counts, 0, sizeof found->band_counts);
    if (group == WN_VOXEL_GROUP_OPAQUE) {
        find_opaque(found);
    } else if (group == WN_VOXEL_GROUP_OPAQUE_SEAMS || found->any_see_through) {
        for (uint32_t band = 0; band < WN_BANDS; band++) {
            find_in_band(found, group, 2 * band % WN_VOXEL_SIDE, 2 * band / WN_VOXEL_SIDE);
        }
    }
}

uint32_t wn_find_opaque_sides(const wn_faces *found) {
    uint32_t open = 0;
    for (uint32_t z = 0; z < WN_VOXEL_SIDE; z++) {
        for (uint32_t y = 0; y < WN_VOXEL_SIDE; y += 2) {
            const uint64_t gaps = ~opaque_band(found, row_at(y, z));
            for (uint32_t face = 0; face < 6; face++) {
                open |= (uint32_t)((gaps & on_side(face, y, z)) != 0) << face;
            }
        }
    }
    return ~open & 63;
}
