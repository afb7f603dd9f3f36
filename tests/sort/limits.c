#include "sort/checks.h"
#include "sort/suites.h"

#include <stdlib.h>

static void long_launches_are_folded_and_long_arrays_refused(void **state) {
    (void)state;
    push_lowered_limits(256 << 10, 7);
    const uint32_t lowered = 50001;
    check_sort(fixture_context(), (sort_case){.count = 65000, .key_bits = 20}, NULL);
    check_sort(fixture_context(), (sort_case){.count = 65000, .gpu_count = &lowered}, NULL);
    float *scores = random_scores(65000, 1000);
    check_select(fixture_context(), scores, 65000, 64, 0);
    check_select(fixture_context(), scores, 65000, 3000, 0);
    free(scores);

    const GLuint keys = buffer_create(NULL, 4 * 70000);
    const wn_sort_desc desc = {sizeof desc, {keys, 0, 0}, .count = 70000};
    assert_fails(wn_sort(fixture_context(), &desc), WN_ERROR_LIMIT, "desc->keys spans 280000");
    buffer_destroy(keys);
}

static wn_result sort_or_change_nothing(void) {
    enum { COUNT = 3000 };
    uint32_t *keys = random_words(COUNT), after[COUNT];
    const guarded gpu = guarded_create(keys, 1, COUNT, 0);
    const wn_sort_desc desc = {sizeof desc, gpu.buffer, .count = COUNT, .key_bits = 20};
    const wn_result result = wn_sort(fixture_context(), &desc);
    guarded_finish(gpu, after);
    assert_words_equal(after, keys, result == WN_OK ? 0 : COUNT);
    for (size_t i = 1; result == WN_OK && i < COUNT; i++) {
        assert_true(after[i - 1] << 12 <= after[i] << 12);
    }
    free(keys);
    return result;
}

/* All scores tie. */
static wn_result select_or_write_nothing(uint32_t k) {
    enum { COUNT = 40000 };
    static uint32_t indices[1 + COUNT];
    float *ones = random_scores(COUNT, 1);
    const GLuint scores = buffer_create(ones, COUNT * sizeof *ones);
    guarded chosen = guarded_create(NULL, 1, 1 + k, 0);
    const wn_select_desc desc = {sizeof desc, {scores, 0, 0}, chosen.buffer, COUNT, k};
    const wn_result result = wn_select(fixture_context(), &desc);
    chosen.count = result == WN_OK ? chosen.count : 0;
    guarded_finish(chosen, indices);
    for (uint32_t i = 0; i < chosen.count; i++) {
        assert_int_equal(indices[i], i ? i - 1 : k);
    }
    buffer_destroy(scores);
    free(ones);
    return result;
}

static wn_result select_few(void) {
    return select_or_write_nothing(10);
}

static wn_result select_many(void) {
    return select_or_write_nothing(3000);
}

static void job_without_memory_changes_nothing(void **state) {
    (void)state;
    refuse_memory_in_turn((const attempt[]){sort_or_change_nothing, select_few, select_many, NULL});
}

static void scratch_is_reused_then_released(void **state) {
    (void)state;
    fixture_push(NULL);
    const uint64_t at_rest = strict_buffer_bytes(fixture_strict());
    const sort_case large = {.count = 50000, .key_bits = 16};
    check_sort(fixture_context(), large, NULL);
    for (int round = 0; round < 2; round++) {
        strict_take_counts(fixture_strict());
        for (int frame = 0; frame < 200; frame++) {
            fixture_end_frame();
        }
        check_sort(fixture_context(), large, NULL);
        assert_int_equal(strict_take_counts(fixture_strict()).allocations, 0);
    }
    assert_true(strict_buffer_bytes(fixture_strict()) > at_rest);
    for (int frame = 0; frame < 300; frame++) {
        fixture_end_frame();
    }
    assert_int_equal(strict_buffer_bytes(fixture_strict()), at_rest);
    check_sort(fixture_context(), large, NULL);
}

static void nothing_compiles_after_compiling_ahead(void **state) {
    (void)state;
    assert_fails(wn_sort_compile(NULL), WN_ERROR_ARGUMENT, "context");
    assert_fails(wn_select_compile(NULL), WN_ERROR_ARGUMENT, "context");
    fixture_push(NULL);
    assert_ok(wn_sort_compile(fixture_context()));
    uint64_t compiled = programs_compiled();
    const uint32_t lowered = 4500;
    check_sort(fixture_context(), (sort_case){.count = 100, .keys_only = true}, NULL);
    check_sort(fixture_context(), (sort_case){.count = 5000, .gpu_count = &lowered, .key_bits = 8},
               NULL);
    assert_int_equal(programs_compiled(), compiled);

    fixture_pop();
    fixture_push(NULL);
    assert_ok(wn_select_compile(fixture_context()));
    compiled = programs_compiled();
    float *scores = random_scores(40000, 1000);
    check_select(fixture_context(), scores, 40000, 10, 0);
    check_select(fixture_context(), scores, 40000, 1500, 0);
    check_select(fixture_context(), scores, 40000, 3000, 0);
    free(scores);
    assert_int_equal(programs_compiled(), compiled);
}

int run_limits_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_launches_are_folded_and_long_arrays_refused),
        cmocka_unit_test(job_without_memory_changes_nothing),
        cmocka_unit_test(scratch_is_reused_then_released),
        cmocka_unit_test(nothing_compiles_after_compiling_ahead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
