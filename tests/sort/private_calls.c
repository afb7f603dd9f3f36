#include "private_calls.h"

#include "gpu/context.h"
#include "sort/prefix_sum.h"
#include "sort/radix_sort.h"

static wn_range words(uint32_t buffer, size_t count) {
    return (wn_range){buffer, 0, count * sizeof(uint32_t)};
}

wn_result call_prefix_sum(wn_context *context, uint32_t values, uint32_t most, uint32_t gpu_count) {
    const wn_count count = {most, words(gpu_count, 1), 0};
    wn_call_begin(context);
    wn_scope_begin(context, "test");
    return wn_call_end(context, __func__, wn_prefix_sum(context, words(values, most + 1), count));
}

wn_result call_radix_pass(wn_context *context, const uint32_t buffers[4], uint32_t most,
                          uint32_t gpu_count, uint32_t shift) {
    const wn_pairs from = {words(buffers[0], most), words(buffers[1], most)};
    const wn_pairs to = {words(buffers[2], most), words(buffers[3], most)};
    const wn_count count = {most, words(gpu_count, 1), 0};
    wn_call_begin(context);
    wn_scope_begin(context, "test");
    return wn_call_end(context, __func__, wn_radix_pass(context, from, to, count, shift));
}
