/* The bytes of a world file, as docs/world-file.md lays them out. */
#ifndef WN_VOXEL_FORMAT_H
#define WN_VOXEL_FORMAT_H

#include "voxel/boxes.h"
#include "voxel/link.h"

enum {
    WN_FORMAT_VERSION = 1,
    WN_HEADER_SIZE = 76,
    WN_SECTOR_SIZE = 512, /* each copy of the header has a disk sector of its own */
    WN_FIRST_RECORD = 2 * WN_SECTOR_SIZE,
    WN_BRANCH_SIZE = 160,
    WN_PALETTE_SIZE = 4 * WN_VOXEL_PALETTE_ENTRIES,
    WN_MAX_RECORD_SIZE = WN_PALETTE_SIZE + 4096
};

typedef struct wn_header {
    uint64_t sequence; /* counts saves */
    uint64_t end;
    uint64_t generator_id;
    wn_link root;
    wn_link palette; /* FILE, or else there is none */
} wn_header;

typedef enum wn_header_state {
    WN_HEADER_FOREIGN, /* not one of ours at all */
    WN_HEADER_DAMAGED,
    WN_HEADER_LATER_VERSION,
    WN_HEADER_GOOD
} wn_header_state;

/* CRC-32, as in zlib and PNG. */
uint32_t wn_checksum(const uint8_t *bytes, size_t size);

void wn_encode_header(const wn_header *header, uint8_t bytes[WN_HEADER_SIZE]);
wn_header_state wn_decode_header(const uint8_t bytes[WN_HEADER_SIZE], wn_header *header);

/* Its links must not be to memory. */
void wn_encode_branch(wn_voxel_node node, const wn_branch *branch, uint8_t bytes[WN_BRANCH_SIZE]);
/* False if it is another node's, or has a link of no known kind. */
bool wn_decode_branch(wn_voxel_node node, const uint8_t bytes[WN_BRANCH_SIZE], wn_branch *branch);

#endif
