#include "scene/sweep.h"

#include "gpu/context.h"

#include "embedded/scene/sweep.comp.h"

static const wn_kernel sweep_kernel = WN_KERNEL(scene_sweep_comp);

wn_result wn_sweep_compile(wn_context *context) {
    const wn_kernel *const kernels[] = {&sweep_kernel};
    return wn_store_compile(context, kernels, WN_COUNT_OF(kernels));
}

static wn_result run_sweep(wn_context *context, wn_models *models, wn_object_store *store) {
    wn_sweep *sweep = &models->sweep;
    wn_pushed_intervals objects;
    wn_intervals_join(&sweep->objects, 0); /* no two threads may settle one object */
    WN_TRY(wn_intervals_push(context, sweep->everything ? NULL : sweep->objects.items,
                             sweep->objects.count, store->opened, &objects));
    const wn_sweep_params params = {wn_store_describe(context, store), sweep->number, objects.items,
                                    objects.count};
    store->changes += objects.items;
    return wn_store_run(
        context, store,
        (wn_launch){.kernel = &sweep_kernel,
                    .buffers = {{"Models", wn_whole(models->buffer)}, {"Intervals", objects.range}},
                    WN_PARAMS(params),
                    .groups = wn_divide_up(objects.items, 64)});
}

wn_result wn_models_send(wn_context *context, wn_models *models, wn_object_store *store) {
    WN_TRY(wn_models_upload(context, models));
    wn_sweep *sweep = &models->sweep;
    if (sweep->due) {
        WN_TRY(run_sweep(context, models, store));
        sweep->objects.count = 0;
        sweep->due = sweep->everything = false;
        sweep->number = sweep->number % (WN_SWEEP_DESTROYED - 1) + 1;
    }
    return WN_OK;
}
