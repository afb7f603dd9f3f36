#include "gpu/launches.h"

#include "embedded/difference.comp.h"

const wn_kernel difference = WN_KERNEL(difference_comp);

static wn_range word(uint32_t value) {
    return (wn_range){buffer_create(&value, sizeof value), 0, sizeof value};
}

wn_result launch_in_a_call(const wn_launch *launch) {
    wn_context *context = fixture_context();
    wn_call_begin(context);
    wn_scope_begin(context, "test");
    return wn_call_end(context, __func__, wn_run(context, launch));
}

wn_launch launch_of_126(void) {
    static const uint32_t scale = 3;
    return (wn_launch){.kernel = &difference,
                       .buffers = {{"wn_Result", word(0)},
                                   {"wn_First", word(50)},
                                   {"Unused", {0}},
                                   {"wn_Second", word(8)}},
                       WN_PARAMS(scale),
                       .groups = 1};
}

uint32_t result_of(const wn_launch *launch) {
    uint32_t result = 0;
    assert_ok(launch_in_a_call(launch));
    buffer_read(launch->buffers[0].range.buffer, 0, sizeof result, &result);
    return result;
}
