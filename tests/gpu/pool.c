#include "base/pool.h"

#include "gpu/suites.h"

#include <string.h>

typedef struct item {
    wn_pool_entry entry;
    uint32_t value;
} item;

typedef WN_POOL(item) item_pool;

static wn_heap heap;

static item_pool pool_of(uint32_t taken) {
    item_pool items = {0};
    assert_ok(WN_POOL_RESERVE(&heap, items, 16));
    for (uint32_t i = 0; i < taken; i++) {
        assert_int_equal(wn_pool_take(&items.pool), i);
    }
    return items;
}

static void released_index_returns_under_a_new_generation(void **state) {
    (void)state;
    item_pool items = pool_of(3);
    wn_pool *pool = &items.pool;
    wn_pool_release(pool, 0);
    wn_pool_release(pool, 2);
    assert_false(wn_pool_is_live(pool, 2, 1));
    assert_int_equal(wn_pool_take(pool), 2);
    assert_int_equal(wn_pool_take(pool), 0);
    assert_int_equal(wn_pool_take(pool), 3);
    assert_true(wn_pool_is_live(pool, 2, 2) && wn_pool_is_live(pool, 1, 1));
    assert_true(!wn_pool_is_live(pool, 2, 1) && wn_pool_was_issued(pool, 2, 1));
    assert_false(wn_pool_was_issued(pool, 2, 3) || wn_pool_was_issued(pool, 2, 0));
    assert_false(wn_pool_is_live(pool, 4, 1) || wn_pool_was_issued(pool, 4, 1));

    items.items[1].entry.generation = UINT32_MAX;
    wn_pool_release(pool, 1);
    assert_int_equal(items.items[wn_pool_take(pool)].entry.generation, 1);
    wn_pool_destroy(&heap, pool);
    assert_int_equal(heap.bytes, 0);
}

static void range_takes_the_first_run_that_is_long_enough(void **state) {
    (void)state;
    item_pool items = pool_of(8);
    wn_pool *pool = &items.pool;
    const uint32_t released[] = {4, 1, 7, 3};
    for (size_t i = 0; i < 4; i++) {
        wn_pool_release(pool, released[i]);
    }
    assert_int_equal(wn_pool_find_range(pool, 1), 1);
    assert_int_equal(wn_pool_find_range(pool, 2), 3);
    assert_int_equal(wn_pool_find_range(pool, 3), 7);
    wn_pool_take_range(pool, 7, 3);
    wn_pool_take_range(pool, 3, 2);
    assert_int_equal(wn_pool_taken_count(pool), 9);
    assert_int_equal(wn_pool_take(pool), 1);
    assert_int_equal(wn_pool_take(pool), 10);

    wn_pool_release(pool, 3);
    assert_int_equal(items.items[wn_pool_take(pool)].entry.generation, 2);
    wn_pool_destroy(&heap, pool);
}

enum { INDICES = 5 * WN_BLOCK_INDICES };

/* What a pool should hold, kept the slow way. */
typedef struct ledger {
    bool taken[INDICES];
    uint32_t issued[INDICES]; /* the generation of each index's last handle */
    uint32_t freed[INDICES], freed_count;
} ledger;

static uint32_t next_random(uint32_t *seed, uint32_t below) {
    *seed = *seed * 1664525U + 1013904223U;
    return (*seed >> 8) % below;
}

static uint32_t first_fit(const ledger *l, uint32_t count) {
    uint32_t first = 0;
    for (uint32_t i = 0; i < INDICES && i - first < count; i++) {
        first = l->taken[i] ? i + 1 : first;
    }
    return first;
}

static void take_one(item_pool *items, ledger *l) {
    const uint32_t index = l->freed_count ? l->freed[--l->freed_count] : first_fit(l, 1);
    if (index < INDICES) {
        assert_int_equal(wn_pool_take(&items->pool), index);
        assert_true(items->items[index].entry.generation > l->issued[index]);
        l->issued[index] = items->items[index].entry.generation;
        l->taken[index] = true;
    }
}

static void take_range(wn_pool *pool, ledger *l, uint32_t count) {
    const uint32_t first = first_fit(l, count);
    assert_int_equal(wn_pool_find_range(pool, count), first);
    if (first + count <= INDICES) {
        l->freed_count = first < pool->count ? 0 : l->freed_count;
        wn_pool_take_range(pool, first, count);
        memset(l->taken + first, true, count);
    }
}

static void release_some(wn_pool *pool, ledger *l, uint32_t first, uint32_t count, uint32_t step) {
    for (uint32_t i = first; i < first + count && i < INDICES; i += step) {
        if (l->taken[i]) {
            wn_pool_release(pool, i);
            l->taken[i] = false;
            l->freed[l->freed_count++] = i;
        }
    }
}

static void trim_and_regrow(item_pool *items, ledger *l) {
    uint32_t end = 0, taken = 0;
    for (uint32_t i = 0; i < INDICES; i++) {
        end = l->taken[i] ? i + 1 : end;
        taken += l->taken[i];
    }
    wn_pool_trim(&heap, &items->pool, end);
    l->freed_count = 0;
    assert_int_equal(items->pool.capacity, end);
    assert_int_equal(wn_pool_taken_count(&items->pool), taken);
    for (uint32_t i = 0; i < INDICES; i++) {
        assert_true(!l->issued[i] || wn_pool_was_issued(&items->pool, i, l->issued[i]));
    }
    assert_ok(WN_POOL_RESERVE(&heap, *items, INDICES));
}

static void any_sequence_gives_the_promised_indices_and_no_generation_twice(void **state) {
    (void)state;
    static ledger l;
    item_pool items = {0};
    assert_ok(WN_POOL_RESERVE(&heap, items, INDICES));
    uint32_t seed = 1;
    for (int round = 0; round < 1500; round++) {
        const uint32_t count = 1 + next_random(&seed, 1U << next_random(&seed, 15));
        const uint32_t kind = next_random(&seed, 10);
        if (kind < 3) {
            take_range(&items.pool, &l, count);
        } else if (kind < 7) {
            release_some(&items.pool, &l, next_random(&seed, INDICES), count, kind == 3 ? 3 : 1);
        } else if (kind < 9) {
            for (uint32_t i = 0; i < count % 20; i++) {
                take_one(&items, &l);
            }
        } else {
            trim_and_regrow(&items, &l);
        }
    }
    wn_pool_destroy(&heap, &items.pool);
    assert_int_equal(heap.bytes, 0);
}

int run_pool_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(released_index_returns_under_a_new_generation),
        cmocka_unit_test(range_takes_the_first_run_that_is_long_enough),
        cmocka_unit_test(any_sequence_gives_the_promised_indices_and_no_generation_twice),
    };
    return cmocka_run_group_tests_name("pool", tests, NULL, NULL);
}
