/* Adds upright, tinted objects to a scene one at a time, and hands them over in batches. */
#ifndef DEMO_SCENES_PLACER_H
#define DEMO_SCENES_PLACER_H

#include "app/app.h"

enum { DEMO_PLACER_MAX_MODELS = 128 };

typedef struct demo_placing {
    vec3 position;
    float yaw;     /* in radians about +Y */
    float scale;   /* default 1 */
    uint32_t tint; /* 0xRRGGBB; default none */
} demo_placing;

/* Set `app` and `limit`, and zero the rest. After a failure, placing does nothing. */
typedef struct demo_placer {
    demo_app *app;
    uint32_t limit;     /* objects past this many are left out */
    wn_object *objects; /* optional: receives the handles, in order within each model */
    uint32_t count, handed_over;
    bool failed;
    struct demo_placer_batch *batches[DEMO_PLACER_MAX_MODELS];
} demo_placer;

void demo_place(demo_placer *placer, wn_model model, const demo_placing *placing);
/* Hands over the rest and frees the batches. False if anything failed. */
bool demo_placer_finish(demo_placer *placer);

void demo_placing_transform(const demo_placing *placing, mat4 transform);
/* The first word of its object's data. */
uint32_t demo_placing_tint(const demo_placing *placing);

/* Turns what was added to a mesh since `first_vertex` about +Y, by whole quarter turns and so
 * without rounding: one turn takes +Z to +X. */
void demo_mesh_quarter_turns(demo_mesh *mesh, uint32_t first_vertex, uint32_t turns);

#endif
