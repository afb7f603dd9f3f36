/* Models: their handles, their meshes on the host, and their records on the GPU. */
#ifndef WN_SCENE_MODELS_H
#define WN_SCENE_MODELS_H

#include "base/pool.h"
#include "gpu/buffer.h"
#include "shaders/scene/layout.h"

#include <winnow/scene.h>

typedef struct wn_model_entry {
    wn_mesh *meshes; /* of every level, in order */
    uint32_t level_ends[WN_MAX_LEVELS];
    uint32_t mesh_count;
} wn_model_entry;

/* The added objects that use a model. Only the GPU knows which reserved ones do. */
typedef struct wn_model_users {
    wn_pool_entry handle;
    uint32_t count;
    uint32_t mirrored; /* of those, the ones that the CPU ever gave a mirrored transform */
} wn_model_users;

/* The three arrays go by a model's index. */
typedef struct wn_models {
    WN_POOL(wn_model_users) users;
    WN_ARRAY(wn_model_entry) entries;
    WN_ARRAY(wn_model_record) records; /* a copy of the buffer */
    wn_storage buffer;
    size_t mesh_count;
    uint32_t dirty_begin, dirty_end; /* the records that the buffer lacks */
    /* A sweep tells objects that their model has new bounds, or is gone. */
    uint32_t sweep; /* the number of the next one */
    bool sweep_due;
    uint64_t revision;       /* rises when a model is created, updated or destroyed */
    uint64_t users_revision; /* rises when `users` changes */
} wn_models;

wn_result wn_models_create(wn_context *context, wn_models *models);
void wn_models_destroy(wn_context *context, wn_models *models);

/* `name` is what a message calls the handle. */
wn_result wn_models_check(const wn_models *models, wn_model model, const char *name);

/* Each stamps the model with `serial`. `in_use`: some object may have this model now. */
wn_result wn_models_add(wn_context *context, wn_models *models, const wn_model_desc *desc,
                        uint32_t serial, wn_model *model);
wn_result wn_models_replace(wn_context *context, wn_models *models, uint32_t index,
                            const wn_model_desc *desc, uint32_t serial, bool in_use);
void wn_models_remove(wn_context *context, wn_models *models, uint32_t index, uint32_t serial,
                      bool in_use);

/* Counts one more user of a model, or with a `change` of -1 one fewer. */
static inline void wn_models_count_user(wn_models *models, uint32_t index, bool mirrored,
                                        int change) {
    models->users.items[index].count += (uint32_t)change;
    models->users.items[index].mirrored += mirrored ? (uint32_t)change : 0;
    models->users_revision++;
}

/* Sends the records that changed. */
wn_result wn_models_upload(wn_context *context, wn_models *models);

#endif
