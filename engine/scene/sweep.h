/* Brings the models on the GPU up to date. A sweep then tells the objects that may use a model that
 * it has new bounds, or is gone. */
#ifndef WN_SCENE_SWEEP_H
#define WN_SCENE_SWEEP_H

#include "scene/models.h"
#include "scene/object_store.h"

wn_result wn_sweep_compile(wn_context *context);

static inline bool wn_models_are_unsent(const wn_models *models) {
    return models->unsent.count > 0 || models->sweep.due;
}

wn_result wn_models_send(wn_context *context, wn_models *models, wn_object_store *store);

#endif
