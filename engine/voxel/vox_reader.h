/* The values that a .vox chunk is made of. Reading past its end, or a value that makes no sense,
 * sets `fault` and gives zeros, so that a chunk needs one check, at its end. */
#ifndef WN_VOXEL_VOX_READER_H
#define WN_VOXEL_VOX_READER_H

#include <winnow/base.h>

/* A turn by right angles, perhaps mirrored, then a shift: row i takes sign[i] * from[axis[i]]. */
typedef struct wn_vox_transform {
    int8_t axis[3], sign[3];
    int64_t shift[3];
} wn_vox_transform;

typedef struct wn_vox_reader {
    const uint8_t *next, *end;
    const char *fault; /* the first */
} wn_vox_reader;

/* Of a dictionary, the entries that bear on what is shown. */
typedef struct wn_vox_attributes {
    bool hidden;
    int64_t frame;
    wn_vox_transform transform;
} wn_vox_attributes;

#define WN_VOX_IDENTITY ((wn_vox_transform){.axis = {0, 1, 2}, .sign = {1, 1, 1}})

void wn_vox_fault(wn_vox_reader *reader, const char *fault);
/* NULL if that many are not left. */
const uint8_t *wn_vox_take(wn_vox_reader *reader, uint64_t size);
uint32_t wn_vox_number(wn_vox_reader *reader);
wn_vox_attributes wn_vox_dictionary(wn_vox_reader *reader);

#endif
