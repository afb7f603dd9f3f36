/* The CPU's changes, merged into one edit for each light and sent together. */
#include "lights/set.h"

#include "embedded/lights/edit.comp.h"

static const wn_kernel edit_kernel = WN_KERNEL(lights_edit_comp);

wn_result wn_light_edits_compile(wn_context *context) {
    return wn_kernel_compile(context, &edit_kernel, 0);
}

wn_result wn_light_edits_make_room(wn_lights *set, size_t count) {
    const size_t most = set->indices.pool.capacity;
    return WN_ARRAY_RESERVE(&set->context->heap, set->edits,
                            WN_MIN(set->edits.count + WN_MIN(count, most), most));
}

wn_light_record *wn_light_edit_of(wn_lights *set, uint32_t index, uint32_t fields) {
    wn_light_entry *entry = &set->indices.items[index];
    if (!entry->edit) {
        set->edits.items[set->edits.count++] = (wn_light_edit){.index = index};
        entry->edit = (uint32_t)set->edits.count;
    }
    wn_light_edit *edit = &set->edits.items[entry->edit - 1];
    edit->fields |= fields;
    return &edit->values;
}

/* After a failure they are all sent again, which does no harm. */
static wn_result send_edits(wn_lights *set) {
    wn_context *context = set->context;
    const size_t reach = wn_ring_reach(context) / sizeof(wn_light_edit);
    for (size_t done = 0; done < set->edits.count; done += reach) {
        const wn_light_edit_params params = {.count =
                                                 (uint32_t)WN_MIN(set->edits.count - done, reach)};
        wn_range edits;
        WN_TRY(wn_ring_push(context, set->edits.items + done, params.count * sizeof(wn_light_edit),
                            &edits));
        WN_TRY(
            wn_run(context, &(wn_launch){
                                .kernel = &edit_kernel,
                                .buffers = {{"Edits", edits}, {"Records", wn_whole(set->records)}},
                                WN_PARAMS(params),
                                .groups = wn_divide_up(params.count, WN_LIGHT_GROUP),
                                .independent = done > 0,
                            }));
    }
    return WN_OK;
}

/* The room that loading a level took is given back once a frame needs far less. */
static void forget_edits(wn_lights *set) {
    enum { ALWAYS_KEPT = 1024 };
    for (size_t i = 0; i < set->edits.count; i++) {
        set->indices.items[set->edits.items[i].index].edit = 0;
    }
    const size_t kept = WN_MAX(2 * set->edits.count, (size_t)ALWAYS_KEPT);
    if (set->edits.capacity > 8 * kept) {
        WN_ARRAY_SHRINK(&set->context->heap, set->edits, kept);
    }
    set->edits.count = 0;
}

wn_result wn_light_edits_flush(wn_lights *set) {
    WN_TRY(send_edits(set));
    forget_edits(set);
    return WN_OK;
}
