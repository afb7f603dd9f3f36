/* Faces are joined into strips, and equal strips that lie side by side into quads. How many faces a
 * band has, and whether a strip continues a quad, are as good as random, so the loops here decide
 * both by arithmetic: a missed branch costs more than all the rest of a quad. */
#include "voxel/merge.h"

#include <string.h>

enum {
    FACE_SHIFT = 15,
    WIDTH_SHIFT = 18,
    HEIGHT_SHIFT = 23,
    TYPE_SHIFT = 32,
    SHADE_SHIFT = 48,
    SWEEP_SHIFT = 56
};

/* Where a quad on one axis keeps its length along another. */
static inline uint32_t length_shift(uint32_t axis, uint32_t along) {
    return along == (axis + 1) % 3 ? WIDTH_SHIFT : HEIGHT_SHIFT;
}

/* Lists a direction's faces: singly, or with `join` as runs of one type along x. */
static inline uint32_t list_strips(wn_merger *merger, wn_faces *found, uint32_t face, bool join) {
    wn_band *band = found->bands[face], *end = band + found->band_counts[face];
    /* From here on `faces` are where strips start, and `same` where they end. */
    for (wn_band *each = band; each < end; each++) {
        const uint64_t joins = join ? each->faces & each->faces >> 1 & each->same : 0;
        each->same = each->faces & ~joins;
        each->faces &= ~(joins << 1);
        each->place |= face << FACE_SHIFT;
    }
    const uint32_t unit = 1u << length_shift(face / 2, 0);
    const uint16_t *cells = found->cells;
    uint64_t *strip = merger->merged;
    for (uint64_t starts = band->faces; band < end;) {
        const uint32_t bit = wn_lowest_bit(starts);
        const uint32_t length = join ? wn_lowest_bit(band->same >> bit) : 0;
        const uint64_t type = cells[band->cell + bit + bit / 32 * 2];
        *strip++ = (band->place + bit + length * unit) | type << TYPE_SHIFT;

        starts &= starts - 1;
        const uint64_t done = starts == 0;
        starts |= band[1].faces & (0 - done);
        band += done;
    }
    return (uint32_t)(strip - merger->merged);
}

static uint32_t corner_shade(uint32_t side, uint32_t other_side, uint32_t corner) {
    return side + other_side + (corner | (side & other_side));
}

/* From the eight cells around the one in front of each face. */
static void shade_faces(wn_merger *merger, const wn_faces *found, uint32_t face, uint32_t count) {
    const int u = wn_cell_stride((face / 2 + 1) % 3), v = wn_cell_stride((face / 2 + 2) % 3);
    const uint16_t *first = found->cells + WN_ROWS + WN_PADDED + 1 + wn_face_stride(face);
    for (uint64_t *quad = merger->merged; quad < merger->merged + count; quad++) {
        const uint16_t *front =
            first + (*quad & 31) + (*quad >> 5 & 31) * WN_PADDED + (*quad >> 10 & 31) * WN_ROWS;
        const uint32_t along_u[2] = {wn_is_opaque(front[-u]), wn_is_opaque(front[u])};
        const uint32_t along_v[2] = {wn_is_opaque(front[-v]), wn_is_opaque(front[v])};
        const uint64_t shade =
            corner_shade(along_u[0], along_v[0], wn_is_opaque(front[-u - v])) |
            corner_shade(along_u[1], along_v[0], wn_is_opaque(front[u - v])) << 2 |
            corner_shade(along_u[0], along_v[1], wn_is_opaque(front[v - u])) << 4 |
            corner_shade(along_u[1], along_v[1], wn_is_opaque(front[u + v])) << 6;
        *quad |= shade << SHADE_SHIFT;
    }
}

/* Joins each quad to the one before it along an axis, if they differ in nothing else. */
static inline uint32_t join_along(wn_merger *merger, uint32_t face, uint32_t along,
                                  uint32_t count) {
    if (++merger->sweep == 0) {
        memset(merger->next_quads, 0, sizeof merger->next_quads);
        merger->sweep = 1;
    }
    const uint64_t sweep = (uint64_t)merger->sweep << SWEEP_SHIFT;
    const uint64_t unit = UINT64_C(1) << length_shift(face / 2, along);
    uint64_t *quads = merger->merged;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t quad = quads[i];
        const size_t line = along == 0   ? quad >> 5 & 1023
                            : along == 1 ? (quad & 31) | (quad >> 5 & 992)
                                         : quad & 1023;
        const size_t joins = 0 - (size_t)(merger->next_quads[line] == (quad | sweep));
        const size_t owner = kept ^ ((kept ^ merger->last_quads[line]) & joins);
        quads[kept] = quad;
        quads[owner] += unit & joins;
        merger->next_quads[line] = (quad | sweep) + (1u << 5 * along);
        merger->last_quads[line] = (uint32_t)owner;
        kept += 1 + joins;
    }
    return (uint32_t)kept;
}

uint32_t wn_merge_faces(wn_merger *merger, wn_faces *found, uint32_t face, bool shaded,
                        wn_voxel_quad *quads) {
    if (found->band_counts[face] == 0) {
        return 0;
    }
    const uint32_t axis = face / 2;
    uint32_t count = axis == 0 || shaded ? list_strips(merger, found, face, false)
                                         : list_strips(merger, found, face, true);
    if (shaded) {
        shade_faces(merger, found, face, count);
        count = axis != 0 ? join_along(merger, face, 0, count) : count;
    }
    count = axis != 1 ? join_along(merger, face, 1, count) : count;
    count = axis != 2 ? join_along(merger, face, 2, count) : count;
    for (uint32_t i = 0; i < count; i++) {
        quads[i] =
            (wn_voxel_quad){(uint32_t)merger->merged[i], (uint32_t)(merger->merged[i] >> 32)};
    }
    return count;
}
