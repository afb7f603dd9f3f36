/* One placement of a prefab, and where the GPU puts each of its vertices, of every level. A host's
 * shader skins them, and writes them out. */
#ifndef WINNOW_TESTS_ASSETS_WITNESS_H
#define WINNOW_TESTS_ASSETS_WITNESS_H

#include "support/reference/canvas.h"

#include <winnow/assets.h>

enum { WITNESS_OBJECTS = 16, WITNESS_VERTICES = 16384 };

typedef struct witness {
    const wn_asset *asset; /* its meshes have one part each */
    wn_renderer *renderer;
    wn_animator *animator;
    wn_prefab *prefab;
    wn_object objects[WITNESS_OBJECTS];
    uint32_t starts[WITNESS_OBJECTS + 1]; /* of each object's vertices */
    /* As of the last witness_look. A fourth number of 0 marks a vertex that was not drawn. */
    struct {
        uint32_t taken[WITNESS_OBJECTS];
        float spheres[WITNESS_OBJECTS][4];    /* in the model */
        float points[WITNESS_VERTICES][2][4]; /* in the model, and in the world */
    } seen;

    wn_view *view;
    canvas target;
    GLuint program, vertex_array, buffers[3];
} witness;

/* The asset stays the caller's. */
witness *witness_open(const wn_asset *asset, const float *transform);
void witness_close(witness *self);
void witness_look(witness *self);

#endif
