/* Buffers, and ranges of their bytes. */
#ifndef WN_GPU_RANGE_H
#define WN_GPU_RANGE_H

#include "gpu/driver.h"

/* All zero: none yet. */
typedef struct wn_storage {
    GLuint name;
    size_t size;
} wn_storage;

/* Bytes of any buffer. One that is to be bound has an aligned offset. Buffer 0 is "none". */
typedef struct wn_range {
    GLuint buffer;
    size_t offset, size;
} wn_range;

static inline wn_range wn_whole(wn_storage storage) {
    return (wn_range){storage.name, 0, storage.size};
}

static inline wn_range wn_part(wn_storage storage, size_t offset, size_t size) {
    return (wn_range){storage.name, offset, size};
}

#endif
