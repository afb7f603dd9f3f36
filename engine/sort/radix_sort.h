/* Stable sorting of 32-bit keys, with a 32-bit value each. Every array must fit one binding. */
#ifndef WN_SORT_RADIX_SORT_H
#define WN_SORT_RADIX_SORT_H

#include "shaders/sort/params.h" /* WN_RADIX_BITS */
#include "sort/count.h"

/* `values` may be none. Items past the lowered count are left alone. */
typedef struct wn_pairs {
    wn_range keys, values;
} wn_pairs;

/* Keys and then values, as two arrays of `size` bytes at the start of a buffer. */
static inline wn_pairs wn_halves_of(wn_storage storage, size_t size) {
    return (wn_pairs){wn_part(storage, 0, size), wn_part(storage, size, size)};
}

/* Orders by one digit: the WN_RADIX_BITS bits from `shift` up. `from` and `to` must not overlap. */
wn_result wn_radix_pass(wn_context *context, wn_pairs from, wn_pairs to, wn_count count,
                        uint32_t shift);

/* A whole sort in place, of unsigned keys on their low 1 to 32 bits. */
wn_result wn_sort_pairs(wn_context *context, wn_pairs pairs, wn_count count, uint32_t key_bits);
/* Allocates for such a sort, ahead of a change that must not fail half-way. */
wn_result wn_sort_pairs_reserve(wn_context *context, uint32_t most);
/* Compiles all that the functions here and wn_prefix_sum can run, at any count. */
wn_result wn_sort_pairs_compile(wn_context *context);

/* Keys are compared as unsigned numbers on their low `bits`, after flipping the bits of `flip`, and
 * those of `flip_negative` too if the top bit was set. They are stored unchanged. */
typedef struct wn_key_order {
    uint32_t bits, flip, flip_negative;
} wn_key_order;

/* A negative float's other bits are its magnitude, so they count the other way. */
static inline wn_key_order wn_float_order(void) {
    return (wn_key_order){.bits = 32, .flip = 0x80000000u, .flip_negative = 0x7FFFFFFFu};
}

typedef struct wn_pair_arrays {
    wn_host_array keys, values;
} wn_pair_arrays;

/* The same for packed arrays at any offset, in any order. */
wn_result wn_sort_arrays(wn_context *context, wn_pair_arrays pairs, wn_count count,
                         wn_key_order order);

#endif
