/* A host's array at an awkward offset and stride, in a buffer whose other words must not change. */
#ifndef WINNOW_TESTS_GUARDED_H
#define WINNOW_TESTS_GUARDED_H

#include "support/refusals.h"

#define UNTOUCHED 0x7E57DA7Au

typedef struct guarded {
    wn_buffer buffer;
    size_t item_words, count;
} guarded;

/* `gap` words lie between items. With NULL `items`, every word is UNTOUCHED. */
guarded guarded_create(const void *items, size_t item_words, size_t count, size_t gap);
/* A buffer for a descriptor's gpu_count. */
guarded guarded_count(uint32_t count);
/* Checks the guards, copies the items out unless `items` is NULL, and deletes the buffer. */
void guarded_finish(guarded array, void *items);

/* As fixture_push, with the least limits lowered further. */
void push_lowered_limits(uint32_t binding_bytes, uint32_t group_count);

uint64_t programs_compiled(void); /* by the fixture's context so far */

uint32_t next_random(uint64_t *seed);
float random_between(uint64_t *seed, float low, float high);
/* Zeroed; never NULL. Release it with free. */
void *zeroed(size_t count, size_t size);
/* Names the first word that differs. */
void assert_words_equal(const void *actual, const void *expected, size_t count);

/* `call` refuses `bad`, a copy of `good` after `change`, with these words. */
#define ASSERT_REFUSED(type, good, change, call, words)                                            \
    do {                                                                                           \
        type bad = (good);                                                                         \
        (void)(change);                                                                            \
        assert_fails(call, WN_ERROR_ARGUMENT, words);                                              \
    } while (0)

#endif
