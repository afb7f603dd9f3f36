/* The scene, as its own files and the views see it. */
#ifndef WN_SCENE_SCENE_H
#define WN_SCENE_SCENE_H

#include "gpu/context.h"
#include "scene/changes.h"
#include "scene/command_table.h"
#include "scene/models.h"
#include "scene/object_store.h"
#include "scene/objects.h"
#include "scene/snapshot.h"
#include "scene/upkeep.h"

struct wn_scene {
    wn_owned owned;
    wn_context *context;
    wn_owned *observers;

    wn_models models;
    wn_command_table commands;
    wn_draw_bounds bounds;
    wn_objects objects;
    wn_changes changes;
    wn_object_store store;
    wn_upkeep upkeep;

    /* Rises with every call that changes anything; objects and models are stamped with it. */
    uint64_t serial;
    uint64_t maintained_serial;
    /* A round is a frame, as the scene can tell one: it ends when a view is prepared again. */
    uint64_t round;
    bool may_mirror; /* a transform was mirrored, or came from a kernel and may have been */
};

/* Kernels see the serial's low 32 bits, and take 0 to mean "vacant". */
static inline uint32_t wn_scene_touch(wn_scene *scene) {
    scene->serial += (uint32_t)scene->serial == UINT32_MAX ? 2 : 1;
    return (uint32_t)scene->serial;
}

#endif
