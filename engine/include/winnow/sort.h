/* Sorting and selection on the host's own GPU buffers. Both queue work and do not wait for it.
 *
 * An array that is written must not overlap another of the same call. Each array must fit one
 * storage binding, of at least 128 MiB (33 million keys); a longer one is WN_ERROR_LIMIT. */
#ifndef WINNOW_SORT_H
#define WINNOW_SORT_H

#include <winnow/context.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wn_key_type {
    WN_KEY_UINT = 0,
    WN_KEY_INT,
    WN_KEY_FLOAT /* IEEE 754 total order: -0 before +0, NaNs at the ends */
} wn_key_type;

enum { WN_SORT_DESCENDING = 1u << 0 };

typedef struct wn_sort_desc {
    size_t struct_size;
    wn_buffer keys;      /* 32 bits each, packed */
    wn_buffer values;    /* optional: 32 bits each, packed, moved with their keys */
    wn_buffer gpu_count; /* optional: a uint32 that lowers `count`; the rest is left alone */
    uint32_t count;
    wn_key_type key_type;
    uint32_t key_bits; /* WN_KEY_UINT only: compare just this many low bits; default 32 */
    uint32_t flags;
} wn_sort_desc;

/* Stable and in place. It picks a one-workgroup sort for few keys and a radix sort for many. */
WN_API wn_result wn_sort(wn_context *context, const wn_sort_desc *desc);
/* Optional: compiles now all that any wn_sort could, so that none of them has to. */
WN_API wn_result wn_sort_compile(wn_context *context);

typedef struct wn_select_desc {
    size_t struct_size;
    wn_buffer scores; /* `count` floats; only those above 0 can be chosen */
    wn_buffer chosen; /* receives a uint32 n <= k, then n uint32 indices; room for 1 + k */
    uint32_t count;
    uint32_t k;
} wn_select_desc;

/* Finds exactly the k highest scores, highest first and ties by rising index, by narrowing buckets
 * rather than sorting them all. */
WN_API wn_result wn_select(wn_context *context, const wn_select_desc *desc);
/* Optional: compiles now all that any wn_select could. */
WN_API wn_result wn_select_compile(wn_context *context);

#ifdef __cplusplus
}
#endif
#endif
