#include "scenes/placer.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH_SIZE = 1024 };

typedef struct demo_placer_batch {
    wn_model model;
    uint32_t count;
    float transforms[BATCH_SIZE][16];
    uint32_t data[BATCH_SIZE][4];
    wn_object objects[BATCH_SIZE];
} batch;

void demo_placing_transform(const demo_placing *placing, mat4 transform) {
    const float scale = placing->scale > 0 ? placing->scale : 1;
    const float sine = scale * sinf(placing->yaw);
    const float cosine = scale * cosf(placing->yaw);
    const float *at = placing->position;
    glm_mat4_copy((mat4){{cosine, 0, -sine, 0},
                         {0, scale, 0, 0},
                         {sine, 0, cosine, 0},
                         {at[0], at[1], at[2], 1}},
                  transform);
}

uint32_t demo_placing_tint(const demo_placing *placing) {
    const uint32_t tint = placing->tint ? placing->tint : 0xffffff;
    return wn_tint((uint8_t)(tint >> 16), (uint8_t)(tint >> 8), (uint8_t)tint, 255);
}

void demo_mesh_quarter_turns(demo_mesh *mesh, uint32_t first_vertex, uint32_t turns) {
    for (uint32_t i = 0; i < turns % 4; i++) {
        demo_mesh_transform(mesh, first_vertex,
                            (mat4){{0, 0, -1, 0}, {0, 1, 0, 0}, {1, 0, 0, 0}, {0, 0, 0, 1}});
    }
}

static bool hand_over(demo_placer *placer, batch *full) {
    demo_app *app = placer->app;
    wn_object *objects = placer->objects ? placer->objects + placer->handed_over : full->objects;
    DEMO_TRY(&app->error,
             wn_objects_add(app->scene, full->model, full->count, full->transforms[0], 0, objects));
    DEMO_TRY(&app->error, wn_objects_set_data(app->scene, full->count, objects, full->data, 0));
    placer->handed_over += full->count;
    full->count = 0;
    return true;
}

static bool place(demo_placer *placer, wn_model model, const demo_placing *placing) {
    if (model.index >= DEMO_PLACER_MAX_MODELS) {
        return demo_fail(&placer->app->error, "a placer takes %d models", DEMO_PLACER_MAX_MODELS);
    }
    if (!placer->batches[model.index]) {
        placer->batches[model.index] = calloc(1, sizeof(batch));
    }
    batch *into = placer->batches[model.index];
    if (!into) {
        return demo_fail(&placer->app->error, "out of memory for the scene's objects");
    }

    mat4 transform;
    demo_placing_transform(placing, transform);
    memcpy(into->transforms[into->count], transform, sizeof transform);
    into->data[into->count][0] = demo_placing_tint(placing);
    into->model = model;
    into->count++;
    placer->count++;
    return into->count < BATCH_SIZE || hand_over(placer, into);
}

void demo_place(demo_placer *placer, wn_model model, const demo_placing *placing) {
    if (!placer->failed && placer->count < placer->limit) {
        placer->failed = !place(placer, model, placing);
    }
}

bool demo_placer_finish(demo_placer *placer) {
    for (size_t i = 0; i < DEMO_PLACER_MAX_MODELS; i++) {
        batch *rest = placer->batches[i];
        if (rest && rest->count > 0 && !placer->failed) {
            placer->failed = !hand_over(placer, rest);
        }
        free(rest);
        placer->batches[i] = NULL;
    }
    return !placer->failed;
}
