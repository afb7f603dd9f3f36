/* The allocator behind the geometries' arenas, which needs no GPU. */
#include "render/spans.h"
#include "support/fixture.h"

#include <stdlib.h>
#include <string.h>

enum { RANGE = 4096, HELD = 120, LONGEST = 24 };

static uint32_t below(uint32_t *seed, uint32_t limit) {
    *seed = *seed * 1664525 + 1013904223;
    return (uint32_t)((uint64_t)*seed * limit >> 32);
}

/* The first of the shortest gaps that are long enough, or else what follows the last index used. */
static uint32_t expected_place(const bool used[RANGE], uint32_t count) {
    uint32_t best = 0, best_length = UINT32_MAX, start = 0;
    for (uint32_t i = 0; i < RANGE; i++) {
        if (used[i] && i - start >= count && i - start < best_length) {
            best = start;
            best_length = i - start;
        }
        start = used[i] ? i + 1 : start;
    }
    return best_length < UINT32_MAX ? best : start;
}

static void span_goes_in_the_tightest_gap_after_any_history(void **state) {
    (void)state;
    wn_heap heap = {0};
    wn_spans spans = {0};
    wn_span held[HELD] = {{0}};
    bool used[RANGE] = {0};
    uint32_t seed = 7, taken = 0;
    for (int step = 0; step < 4000; step++) {
        wn_span *span = &held[below(&seed, HELD)];
        if (span->count > 0) {
            memset(used + span->first, 0, span->count);
            taken -= span->count;
            wn_spans_release(&spans, *span);
            span->count = 0;
        } else {
            const uint32_t count = 1 + below(&seed, LONGEST);
            assert_int_equal(wn_spans_take(&heap, &spans, count, span), WN_OK);
            assert_int_equal(span->first, expected_place(used, count));
            memset(used + span->first, 1, count);
            taken += count;
        }
        assert_int_equal(spans.taken, taken);
        assert_int_equal(spans.end, expected_place(used, RANGE));
    }
    assert_true(spans.nodes.pool.count <= 2 * HELD + 1);
    wn_spans_destroy(&heap, &spans);
    assert_int_equal(heap.bytes, 0);
}

/* No call walks more than a few paths from the root, so this bounds the steps of any. */
static uint32_t height_of(const wn_spans *spans, uint32_t node) {
    if (node == 0) {
        return 0;
    }
    const uint32_t smaller = height_of(spans, spans->nodes.items[node].smaller);
    const uint32_t larger = height_of(spans, spans->nodes.items[node].larger);
    return 1 + (smaller > larger ? smaller : larger);
}

static void steps_grow_with_the_logarithm_of_the_holes_in_any_order(void **state) {
    (void)state;
    enum { BITS = 15, COUNT = 2 << BITS, CHECKS = 8 };
    /* Each is odd, and so goes through all: upward, downward, and scattered. */
    static const uint32_t strides[] = {1, COUNT / 2 - 1, 20011};
    wn_span *held = calloc(COUNT, sizeof *held);
    assert_non_null(held);
    for (uint32_t way = 0; way < 6; way++) {
        wn_heap heap = {0};
        wn_spans spans = {0};
        for (uint32_t i = 0; i < COUNT; i++) { /* all alike, or ever longer */
            const uint32_t count = way < 3 ? 3 : 1 + i / 2;
            assert_int_equal(wn_spans_take(&heap, &spans, count, &held[i]), WN_OK);
        }
        for (uint32_t i = 0; i < COUNT; i++) { /* every second one, then the rest */
            wn_spans_release(&spans, held[2 * i * strides[way % 3] % COUNT + i / (COUNT / 2)]);
            if (i % (COUNT / CHECKS) == COUNT / CHECKS / 2) {
                assert_in_range(height_of(&spans, spans.holes), BITS - 3, 3 * BITS);
            }
        }
        assert_int_equal(spans.end, 0);
        assert_int_equal(wn_pool_taken_count(&spans.nodes.pool), 1);
        wn_spans_destroy(&heap, &spans);
    }
    free(held);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(span_goes_in_the_tightest_gap_after_any_history, NULL),
        cmocka_unit_test_setup(steps_grow_with_the_logarithm_of_the_holes_in_any_order, NULL),
    };
    return cmocka_run_group_tests_name("spans", tests, NULL, NULL);
}
