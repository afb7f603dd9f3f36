#include "sort/guarded.h"

#include <stdlib.h>
#include <string.h>

enum { TRAILING_WORDS = 5 };

uint32_t next_random(uint64_t *seed) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*seed >> 32);
}

float random_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * ((float)(next_random(seed) >> 8) / (1 << 24));
}

void *zeroed(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    if (!block) {
        abort();
    }
    return block;
}

static size_t word_of(guarded array, size_t item) {
    return array.buffer.offset / 4 +
           item * (array.buffer.stride ? array.buffer.stride / 4 : array.item_words);
}

guarded guarded_create(const void *items, size_t item_words, size_t count, size_t gap) {
    static size_t created;
    guarded array = {.buffer = {.stride = gap ? (uint32_t)(4 * (item_words + gap)) : 0,
                                .offset = 4 * (++created * 37 % 151)},
                     .item_words = item_words,
                     .count = count};
    const size_t size = word_of(array, count) + TRAILING_WORDS;
    uint32_t *words = zeroed(size, 4);
    for (size_t i = 0; i < size; i++) {
        words[i] = UNTOUCHED;
    }
    for (size_t i = 0; items && i < count; i++) {
        memcpy(words + word_of(array, i), (const char *)items + 4 * item_words * i, 4 * item_words);
    }
    array.buffer.name = buffer_create(words, 4 * size);
    free(words);
    return array;
}

guarded guarded_count(uint32_t count) {
    return guarded_create(&count, 1, 1, 0);
}

void guarded_finish(guarded array, void *items) {
    const size_t size = word_of(array, array.count) + TRAILING_WORDS;
    uint32_t *words = zeroed(size, 4);
    buffer_read(array.buffer.name, 0, 4 * size, words);
    buffer_destroy(array.buffer.name);
    for (size_t i = 0; i < array.count; i++) {
        uint32_t *item = words + word_of(array, i);
        if (items) {
            memcpy((char *)items + 4 * array.item_words * i, item, 4 * array.item_words);
        }
        for (size_t j = 0; j < array.item_words; j++) {
            item[j] = UNTOUCHED;
        }
    }
    size_t overwritten = 0;
    for (size_t i = 0; i < size; i++) {
        overwritten += words[i] != UNTOUCHED;
    }
    free(words);
    assert_int_equal(overwritten, 0);
}

void assert_words_equal(const void *actual, const void *expected, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t found, wanted;
        memcpy(&found, (const char *)actual + 4 * i, 4);
        memcpy(&wanted, (const char *)expected + 4 * i, 4);
        if (found != wanted) {
            fail_msg("word %zu of %zu is %u, not %u", i, count, found, wanted);
        }
    }
}

uint64_t programs_compiled(void) {
    wn_context_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_context_read_stats(fixture_context(), &stats));
    return stats.programs_compiled;
}

void push_lowered_limits(uint32_t binding_bytes, uint32_t group_count) {
    strict_limits limits = strict_least_limits();
    limits.storage_block_bytes = binding_bytes;
    limits.group_count = group_count;
    fixture_push(&(fixture_desc){.limits = &limits});
}
