/* Models: their handles, their meshes on the host, and their records on the GPU. */
#ifndef WN_SCENE_MODELS_H
#define WN_SCENE_MODELS_H

#include "base/heap.h"
#include "gpu/buffer.h"
#include "shaders/scene/layout.h"

#include <winnow/scene.h>

typedef struct wn_model_entry {
    wn_mesh *meshes; /* of every level, in order */
    uint32_t level_ends[WN_MAX_LEVELS];
    uint32_t mesh_count;
    uint32_t generation;
    uint32_t users;     /* added objects; only the GPU knows of reserved ones */
    uint32_t next_free; /* plus one, like first_free */
} wn_model_entry;

typedef struct wn_models {
    WN_ARRAY(wn_model_entry) entries;
    WN_ARRAY(wn_model_record) records; /* a copy of the buffer */
    wn_storage buffer;
    size_t mesh_count;
    uint32_t first_free; /* plus one; 0 for none */
    uint32_t dirty_begin, dirty_end;
    uint32_t sweep; /* the number of the next one */
    bool sweep_due;
    /* Many objects share a model, so that threads would queue at its counters. */
    bool contended;
    uint64_t revision;
} wn_models;

wn_result wn_models_create(wn_scene *scene);
void wn_models_destroy(wn_scene *scene);
wn_result wn_model_check(const wn_scene *scene, wn_model model);
/* Sends the records that changed. */
wn_result wn_models_upload(wn_scene *scene);
/* Sets `contended`. */
void wn_models_survey(wn_scene *scene);

#endif
