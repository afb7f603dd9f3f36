/* From a row of 32 cells to 32 bits, with SSE2 where it is sure to be there. */
#ifndef WN_VOXEL_ROWS_H
#define WN_VOXEL_ROWS_H

#include <winnow/voxel.h>

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(WN_NO_SIMD)
#define WN_SSE2 1
#include <emmintrin.h>
#endif
#ifdef _MSC_VER
#include <intrin.h>
#endif

/* `bits` is not 0. */
static inline uint32_t wn_lowest_bit(uint64_t bits) {
#ifdef _MSC_VER
    unsigned long place;
    if (_BitScanForward(&place, (unsigned long)bits)) {
        return place;
    }
    _BitScanForward(&place, (unsigned long)(bits >> 32));
    return place + 32;
#else
    return (uint32_t)__builtin_ctzll(bits);
#endif
}

static inline bool wn_is_opaque(uint16_t type) {
    return (uint16_t)(type - 1) < WN_VOXEL_SEE_THROUGH - 1;
}

#ifdef WN_SSE2
static inline __m128i wn_eight_cells(const uint16_t *cells) {
    return _mm_loadu_si128((const __m128i *)cells);
}

/* Sixteen cells as bytes. Saturation keeps each one's sign: opaque above 0, see-through below. */
static inline __m128i wn_cell_signs(const uint16_t *cells) {
    return _mm_packs_epi16(wn_eight_cells(cells), wn_eight_cells(cells + 8));
}

static inline uint32_t wn_top_bits(__m128i low, __m128i high) {
    return (uint32_t)_mm_movemask_epi8(low) | (uint32_t)_mm_movemask_epi8(high) << 16;
}

static inline uint32_t wn_row_opaque(const uint16_t *row) {
    const __m128i zero = _mm_setzero_si128();
    return wn_top_bits(_mm_cmpgt_epi8(wn_cell_signs(row), zero),
                       _mm_cmpgt_epi8(wn_cell_signs(row + 16), zero));
}

static inline uint32_t wn_row_see_through(const uint16_t *row) {
    return wn_top_bits(wn_cell_signs(row), wn_cell_signs(row + 16));
}

/* Fills in the opaque cells of rows that are `stride` cells apart. True if any is see-through. */
static inline bool wn_classify_rows(const uint16_t *row, size_t stride, size_t count,
                                    uint32_t *opaque) {
    __m128i signs = _mm_setzero_si128();
    for (size_t i = 0; i < count; i++, row += stride) {
        signs = _mm_or_si128(signs, _mm_or_si128(wn_cell_signs(row), wn_cell_signs(row + 16)));
        opaque[i] = wn_row_opaque(row);
    }
    return _mm_movemask_epi8(signs) != 0;
}

static inline __m128i wn_sixteen_same(const uint16_t *a, const uint16_t *b) {
    return _mm_packs_epi16(_mm_cmpeq_epi16(wn_eight_cells(a), wn_eight_cells(b)),
                           _mm_cmpeq_epi16(wn_eight_cells(a + 8), wn_eight_cells(b + 8)));
}

static inline uint32_t wn_row_same(const uint16_t *a, const uint16_t *b) {
    return wn_top_bits(wn_sixteen_same(a, b), wn_sixteen_same(a + 16, b + 16));
}
#else
static inline uint32_t wn_row_see_through(const uint16_t *row) {
    uint32_t bits = 0;
    for (uint32_t x = 0; x < WN_VOXEL_SIDE; x++) {
        bits |= (uint32_t)(row[x] >= WN_VOXEL_SEE_THROUGH) << x;
    }
    return bits;
}

static inline bool wn_classify_rows(const uint16_t *row, size_t stride, size_t count,
                                    uint32_t *opaque) {
    uint32_t types = 0;
    for (size_t i = 0; i < count; i++, row += stride) {
        uint32_t bits = 0;
        for (uint32_t x = 0; x < WN_VOXEL_SIDE; x++) {
            bits |= (uint32_t)wn_is_opaque(row[x]) << x;
            types |= row[x];
        }
        opaque[i] = bits;
    }
    return types >= WN_VOXEL_SEE_THROUGH;
}

static inline uint32_t wn_row_same(const uint16_t *a, const uint16_t *b) {
    uint32_t same = 0;
    for (uint32_t x = 0; x < WN_VOXEL_SIDE; x++) {
        same |= (uint32_t)(a[x] == b[x]) << x;
    }
    return same;
}
#endif

#endif
