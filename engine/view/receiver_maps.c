#include "view/receiver_maps.h"

#include "shaders/view/layout.h"

#include "embedded/view/receiver_levels.comp.h"

static const wn_kernel levels_kernel = WN_KERNEL(view_receiver_levels_comp);

static const size_t map_size = sizeof(uint32_t[WN_RECEIVER_WORDS]);

wn_result wn_receiver_maps_compile(wn_context *context) {
    return wn_kernel_compile(context, &levels_kernel, 0);
}

wn_result wn_receiver_maps_reserve(wn_context *context, wn_storage *maps, size_t count) {
    return wn_storage_reserve(context, maps, count * map_size, "winnow receiver maps");
}

wn_range wn_receiver_map(wn_storage maps, size_t index) {
    return wn_part(maps, index * map_size, map_size);
}

wn_result wn_receiver_maps_reduce(wn_context *context, wn_storage maps, size_t count) {
    const wn_launch launch = {
        .kernel = &levels_kernel, .buffers = {{"Maps", wn_whole(maps)}}, .groups = count};
    wn_scope_begin(context, "receivers");
    WN_TRY(wn_run(context, &launch));
    wn_scope_end(context);
    return WN_OK;
}
