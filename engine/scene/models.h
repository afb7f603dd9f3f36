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
    bool automatic_box; /* see automatic_box.h */
} wn_model_entry;

/* The added objects that use a model. Only the GPU knows which reserved ones do. */
typedef struct wn_model_users {
    wn_pool_entry handle;
    uint32_t count;
    uint32_t mirrored; /* of those, the ones that the CPU ever gave a mirrored transform */
    uint32_t last;     /* the end of their list, or WN_NONE */
} wn_model_users;

/* An added object's place in the list of its model's users. The last has no `next`. */
typedef struct wn_user_link {
    uint32_t previous, next;
} wn_user_link;

/* The three arrays go by a model's index. */
typedef struct wn_models {
    WN_POOL(wn_model_users) users;
    WN_ARRAY(wn_model_entry) entries;
    WN_ARRAY(wn_model_record) records; /* a copy of the buffer */
    WN_ARRAY(wn_user_link) neighbors;  /* by an object's index */
    wn_storage buffer;
    size_t mesh_count;
    uint32_t box_count;              /* of the models that have one */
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
void wn_models_drop_box(wn_models *models, uint32_t index, uint32_t serial, bool in_use);

/* Counts one more user of a model, or with a `change` of -1 one fewer. */
static inline void wn_models_count_user(wn_models *models, uint32_t index, bool mirrored,
                                        int change) {
    models->users.items[index].count += (uint32_t)change;
    models->users.items[index].mirrored += mirrored ? (uint32_t)change : 0;
    models->users_revision++;
}

/* For so many object indices. */
static inline wn_result wn_models_reserve_objects(wn_heap *heap, wn_models *models, size_t count) {
    return WN_ARRAY_RESERVE(heap, models->neighbors, count);
}

/* An added object takes a model, or gives it up. `mirrored`: as wn_model_users counts it. */
static inline void wn_models_join(wn_models *models, uint32_t model, uint32_t object,
                                  bool mirrored) {
    wn_model_users *users = &models->users.items[model];
    wn_user_link *links = models->neighbors.items;
    links[object].previous = users->last;
    if (users->count > 0) {
        links[users->last].next = object;
    }
    users->last = object;
    wn_models_count_user(models, model, mirrored, 1);
}

static inline void wn_models_leave(wn_models *models, uint32_t model, uint32_t object,
                                   bool mirrored) {
    wn_model_users *users = &models->users.items[model];
    wn_user_link *links = models->neighbors.items;
    const wn_user_link link = links[object];
    if (object == users->last) {
        users->last = link.previous;
    } else {
        links[link.next].previous = link.previous;
        if (link.previous != WN_NONE) {
            links[link.previous].next = link.next;
        }
    }
    wn_models_count_user(models, model, mirrored, -1);
}

/* One of its objects is mirrored for the first time. */
static inline void wn_models_note_mirrored(wn_models *models, uint32_t model) {
    models->users.items[model].mirrored++;
    models->users_revision++;
}

/* Gives back the room for object indices from `object_count` up. */
void wn_models_trim(wn_context *context, wn_models *models, size_t object_count);

/* Sends the records that changed. */
wn_result wn_models_upload(wn_context *context, wn_models *models);

#endif
