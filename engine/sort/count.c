#include "sort/count.h"

#include "gpu/context.h"
#include "shaders/sort/params.h"

#include "embedded/sort/spread.comp.h"

static const wn_kernel spread_kernel = WN_KERNEL(sort_spread_comp);

wn_range wn_count_binding(wn_count count, wn_range stand_in) {
    return count.gpu.buffer ? count.gpu : stand_in;
}

uint32_t wn_count_word(wn_count count) {
    return count.gpu.buffer ? count.word : WN_NO_WORD;
}

wn_result wn_check_groups(const wn_context *context, size_t groups) {
    if (wn_divide_up(groups, context->limits.groups) > context->limits.groups) {
        return WN_FAIL(WN_ERROR_LIMIT,
                       "the count is too high: %zu workgroups are more than the driver launches",
                       groups);
    }
    return WN_OK;
}

wn_result wn_count_spread(wn_context *context, wn_count count, uint32_t per_group,
                          wn_range arguments, wn_spread *spread) {
    *spread = (wn_spread){.groups = WN_MAX(wn_divide_up(count.most, per_group), 1)};
    WN_TRY(wn_check_groups(context, spread->groups));
    if (!count.gpu.buffer || spread->groups == 1) {
        return WN_OK;
    }
    *spread = (wn_spread){.indirect = arguments};
    const wn_spread_params params = {WN_COUNT_PARAMS(count), .per_group = per_group};
    return wn_run(context,
                  &(wn_launch){.kernel = &spread_kernel,
                               .buffers = {{"Counter", count.gpu}, {"Arguments", arguments}},
                               WN_PARAMS(params),
                               .groups = 1});
}

wn_result wn_count_spread_compile(wn_context *context) {
    return wn_kernel_compile(context, &spread_kernel, 0);
}
