#include <winnow/sort.h>

#include "gpu/context.h"
#include "sort/arrays.h"
#include "sort/radix_sort.h"

#define SIGN_BIT 0x80000000u

static wn_result key_order_from(const wn_sort_desc *desc, wn_key_order *order) {
    WN_CHECK_FLAGS("desc->flags", desc->flags, WN_SORT_DESCENDING);
    WN_CHECK((uint32_t)desc->key_type <= WN_KEY_FLOAT, "desc->key_type (%d) is no wn_key_type",
             (int)desc->key_type);
    WN_CHECK(desc->key_bits <= 32, "desc->key_bits (%u) is above 32", desc->key_bits);
    const uint32_t bits = desc->key_bits ? desc->key_bits : 32;
    WN_CHECK(bits == 32 || desc->key_type == WN_KEY_UINT,
             "desc->key_bits (%u) is for WN_KEY_UINT only", bits);

    *order =
        desc->key_type == WN_KEY_FLOAT
            ? wn_float_order()
            : (wn_key_order){.bits = bits, .flip = desc->key_type == WN_KEY_INT ? SIGN_BIT : 0};
    if (desc->flags & WN_SORT_DESCENDING) {
        order->flip = ~order->flip;
    }
    return WN_OK;
}

static wn_result sort(wn_context *context, const wn_sort_desc *desc) {
    WN_CHECK_GIVEN(desc);
    wn_sort_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    wn_key_order order;
    WN_TRY(key_order_from(&checked, &order));

    wn_pair_arrays pairs;
    wn_host_array gpu_count;
    const wn_array_use uses[] = {
        {&pairs.keys, "desc->keys", checked.keys, 4, checked.count,
         WN_ARRAY_REQUIRED | WN_ARRAY_WRITTEN},
        {&pairs.values, "desc->values", checked.values, 4, checked.count, WN_ARRAY_WRITTEN},
        {&gpu_count, "desc->gpu_count", checked.gpu_count, 4, 1, 0},
    };
    WN_TRY(wn_arrays_take(context, uses, WN_COUNT_OF(uses)));
    return wn_sort_arrays(context, pairs, wn_count_of(checked.count, gpu_count), order);
}

wn_result wn_sort(wn_context *context, const wn_sort_desc *desc) {
    WN_REQUIRE(context);
    return WN_CALL(context, sort(context, desc));
}

wn_result wn_sort_compile(wn_context *context) {
    WN_REQUIRE(context);
    return WN_CALL(context, wn_sort_pairs_compile(context));
}
