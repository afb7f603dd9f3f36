/* A brick is a chunk's cells packed into bytes, the same in memory as in a file: the bits a cell
 * (0, 1, 2, 4, 8 or 16), a palette of 2^bits types (none for 16), then each cell's
 * palette entry. */
#ifndef WN_VOXEL_BRICK_H
#define WN_VOXEL_BRICK_H

#include <winnow/voxel.h>

enum { WN_BRICK_MAX_SIZE = 1 + 2 * WN_VOXEL_CHUNK_CELLS, WN_BRICK_BUCKETS = 512 };

/* What packing has to know before the brick can be allocated. */
typedef struct wn_brick_plan {
    uint32_t bits, type_count;
    uint16_t types[256];
    uint16_t buckets[WN_BRICK_BUCKETS]; /* a hash table of 1 + a type's place in `types` */
} wn_brick_plan;

/* 0 if no brick has that many bits a cell. */
size_t wn_brick_size(uint32_t bits);

void wn_brick_plan_for(const uint16_t *cells, wn_brick_plan *plan);
void wn_brick_pack(const wn_brick_plan *plan, const uint16_t *cells, uint8_t *brick);

/* Reads `count` cells from index `first` on. */
void wn_brick_read(const uint8_t *brick, uint32_t first, uint32_t count, uint16_t *cells);
/* Overwrites them. False, with only some written, if the palette lacks one of their types. */
bool wn_brick_write(uint8_t *brick, uint32_t first, uint32_t count, const uint16_t *cells);

bool wn_brick_is_one_type(const uint8_t *brick, uint16_t *type);

#endif
