#include "scene/sweep.h"

#include "gpu/context.h"

#include "embedded/scene/sweep.comp.h"

static const wn_kernel sweep_kernel = WN_KERNEL(scene_sweep_comp);

wn_result wn_sweep_compile(wn_context *context) {
    const wn_kernel *const kernels[] = {&sweep_kernel};
    return wn_store_compile(context, kernels, WN_COUNT_OF(kernels));
}

wn_result wn_models_send(wn_context *context, wn_models *models, wn_object_store *store) {
    WN_TRY(wn_models_upload(context, models));
    if (models->sweep_due) {
        const wn_sweep_params params = {wn_store_describe(context, store), .sweep = models->sweep};
        store->changes += store->opened;
        WN_TRY(wn_store_run(context, store,
                            (wn_launch){.kernel = &sweep_kernel,
                                        .buffers = {{"Models", wn_whole(models->buffer)}},
                                        WN_PARAMS(params),
                                        .groups = wn_divide_up(store->opened, 64)}));
    }
    models->sweep_due = false;
    models->sweep++;
    return WN_OK;
}
