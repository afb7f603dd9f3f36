/* subgroup-size LANES: fails unless a kernel in a test's context gets subgroups of that width. */
#include "gpu/context.h"

#include "support/fixture.h"

#include "embedded/subgroup_size.comp.h"

#include <stdlib.h>

static const wn_kernel kernel = WN_KERNEL(subgroup_size_comp);

static void kernels_run_in_subgroups_of_the_given_width(void **state) {
    wn_context *context = fixture_context();
    uint32_t lanes = 0;
    const wn_range result = {buffer_create(&lanes, sizeof lanes), 0, sizeof lanes};
    const wn_launch launch = {.kernel = &kernel, .buffers = {{"Result", result}}, .groups = 1};
    wn_call_begin(context);
    wn_scope_begin(context, "lanes");
    assert_ok(wn_call_end(context, __func__, wn_run(context, &launch)));
    buffer_read(result.buffer, 0, sizeof lanes, &lanes);
    buffer_destroy(result.buffer);
    assert_int_equal(lanes, strtoul(*state, NULL, 10));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(kernels_run_in_subgroups_of_the_given_width, argv[argc - 1])};
    return cmocka_run_group_tests(tests, fixture_open, fixture_close);
}
