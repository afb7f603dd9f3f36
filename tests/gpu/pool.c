#include "base/pool.h"

#include "gpu/suites.h"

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

int run_pool_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(released_index_returns_under_a_new_generation),
        cmocka_unit_test(range_takes_the_first_run_that_is_long_enough),
    };
    return cmocka_run_group_tests_name("pool", tests, NULL, NULL);
}
