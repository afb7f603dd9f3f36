#include "sort/checks.h"
#include "sort/private_calls.h"
#include "sort/suites.h"

#include <stdlib.h>

static void check_prefix_sum(uint32_t most, uint32_t count) {
    const size_t size = ((size_t)most + 1) * sizeof(uint32_t);
    uint32_t *expected = random_words((size_t)most + 1), *actual = zeroed(size, 1);
    const GLuint values = buffer_create(expected, size), lowered = buffer_create(&count, 4);
    assert_ok(call_prefix_sum(fixture_context(), values, most, count == most ? 0 : lowered));

    uint32_t sum = 0;
    for (uint32_t i = 0; i <= most && i <= count; i++) {
        const uint32_t value = expected[i];
        expected[i] = sum;
        sum += value;
    }
    buffer_read(values, 0, size, actual);
    assert_words_equal(actual, expected, (size_t)most + 1);
    buffer_destroy(values);
    buffer_destroy(lowered);
    free(actual);
    free(expected);
}

static void prefix_sum_ends_with_its_total(void **state) {
    (void)state;
    const uint32_t counts[] = {0, 1, 5, 1024, 1025, 4095, 4096, 4097, 8192, 30001};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        check_prefix_sum(counts[i], counts[i]);
        check_prefix_sum(2000, counts[i]);
        check_prefix_sum(20000, counts[i]);
    }
    check_prefix_sum(1100000, 1100000);
}

static void radix_pass_orders_one_digit_stably(void **state) {
    (void)state;
    enum { MOST = 9000, COUNT = 6500, SHIFT = 13 };
    static uint32_t indices[MOST], expected[MOST], actual[MOST];
    uint32_t *keys = random_words(MOST), placed = 0;
    for (uint32_t i = 0; i < MOST; i++) {
        indices[i] = expected[i] = i;
    }
    for (uint32_t digit = 0; digit < 256; digit++) {
        for (uint32_t i = 0; i < COUNT; i++) {
            if ((keys[i] >> SHIFT & 255) == digit) {
                expected[placed++] = i;
            }
        }
    }
    const GLuint buffers[] = {buffer_create(keys, sizeof actual),
                              buffer_create(indices, sizeof actual),
                              buffer_create(keys, sizeof actual),
                              buffer_create(indices, sizeof actual), buffer_create(&placed, 4)};
    assert_ok(call_radix_pass(fixture_context(), buffers, MOST, buffers[4], SHIFT));
    buffer_read(buffers[3], 0, sizeof actual, actual);
    assert_words_equal(actual, expected, MOST);
    glDeleteBuffers(5, buffers);
    free(keys);
}

int run_primitives_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prefix_sum_ends_with_its_total),
        cmocka_unit_test(radix_pass_orders_one_digit_stably),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
