/* The core's own sorting primitives, behind plain types: the library's OpenGL header and the host's
 * cannot share a file. Each buffer is used from its start; `gpu_count` may be 0. */
#ifndef WINNOW_TESTS_PRIVATE_CALLS_H
#define WINNOW_TESTS_PRIVATE_CALLS_H

#include <winnow/context.h>

wn_result call_prefix_sum(wn_context *context, uint32_t values, uint32_t most, uint32_t gpu_count);
/* `buffers` are the keys and values to read, then those to write. */
wn_result call_radix_pass(wn_context *context, const uint32_t buffers[4], uint32_t most,
                          uint32_t gpu_count, uint32_t shift);

#endif
