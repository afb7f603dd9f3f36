/* Sizes and parameters of the kernels that sum, sort and select, for both C and GLSL. */
#ifndef WN_SORT_PARAMS_H
#define WN_SORT_PARAMS_H

#include "shaders/gpu/shared_types.h"

#define WN_NO_WORD 0xFFFFFFFFu

#define WN_SUM_TILE 4096u

#define WN_GROUP_SORT_SIZE 2048u
#define WN_RADIX_BITS 8u
#define WN_RADIX_DIGITS (1u << WN_RADIX_BITS)
#define WN_RADIX_TILE 2048u
#define WN_RADIX_COLUMNS 8u /* digits that one workgroup sums over all tiles */

#define WN_SELECT_GROUP 256u
/* Selection by runs. A thread reads the shortest run, and a workgroup the longest. */
#define WN_SELECT_FEW 1024u
#define WN_SELECT_MIN_RUN_BITS 3u
#define WN_SELECT_MAX_RUN_BITS 11u
#define WN_SELECT_TILE (1u << WN_SELECT_MAX_RUN_BITS)
/* Selection by buckets. */
#define WN_SELECT_BITS 11u
#define WN_SELECT_DIGITS 3u
#define WN_SELECT_BUCKETS (1u << WN_SELECT_BITS)
#define WN_SELECT_COUNT_TILE 8192u
#define WN_SELECT_GATHER_RUN 16u

/* `most` and `count_word` are a wn_count. A `_first` is the word at which an array starts, or
 * WN_NO_WORD if there is no such array. */

WN_STRUCT(wn_spread_params) {
    wn_uint most, count_word, per_group;
};

WN_STRUCT(wn_count_params) {
    wn_uint most, count_word;
};

/* Keys are compared as unsigned numbers on the bits of `mask`, after flipping the bits of `flip`,
 * and those of `flip_negative` too if the top bit was set. A digit starts at bit `shift`. */
WN_STRUCT(wn_key_bits) {
    wn_uint flip, flip_negative, mask, shift;
};
WN_SIZE_IS(wn_key_bits, 16)

WN_STRUCT(wn_pair_moves) {
    wn_uint from_keys_first, from_values_first, to_keys_first, to_values_first;
};
WN_SIZE_IS(wn_pair_moves, 16)

WN_STRUCT(wn_sort_few_params) {
    wn_key_bits order;
    wn_uint most, count_word, keys_first, values_first;
};

WN_STRUCT(wn_radix_count_params) {
    wn_key_bits order;
    wn_uint most, count_word, keys_first;
};

WN_STRUCT(wn_radix_scatter_params) {
    wn_key_bits order;
    wn_pair_moves moves;
    wn_uint most, count_word;
};

WN_STRUCT(wn_copy_pairs_params) {
    wn_pair_moves moves;
    wn_uint most, count_word;
};

/* The `k` highest of `count` scores are wanted. */
WN_STRUCT(wn_scores) {
    wn_uint first, stride, count, k;
};
WN_SIZE_IS(wn_scores, 16)

WN_STRUCT(wn_select_runs_params) {
    wn_scores scores;
    wn_uint run_bits, run_count, chosen_first;
};

WN_STRUCT(wn_select_digit_params) {
    wn_scores scores;
    wn_uint shift;
};

WN_STRUCT(wn_select_gather_params) {
    wn_scores scores;
    wn_uint run_count;
};

WN_STRUCT(wn_select_emit_params) {
    wn_uint chosen_first;
};

WN_STRUCT(wn_select_state) {
    wn_uint threshold; /* the digits of the k-th highest score that are known so far */
    wn_uint above;     /* scores with higher digits than those */
    wn_uint found;
};
WN_SIZE_IS(wn_select_state, 12)

#endif
