/* The cubes in Winnow's core, drawn as a host with shaders of its own would. */
#ifndef BENCH_WINNOW_CUBES_H
#define BENCH_WINNOW_CUBES_H

#include <winnow/draw.h>

#include "bench.h"
#include "cubes/cubes.h"

typedef struct winnow_cubes {
    bench *b;
    const cubes *workload;
    wn_context *context;
    wn_view *view;
    GLuint program, vertex_array, vertices, indices[CUBE_MESHES];
    GLint view_uniform, projection_uniform;
} winnow_cubes;

/* Destroy it after a failure too. */
bool winnow_cubes_create(bench *b, const cubes *workload, winnow_cubes *self);
void winnow_cubes_destroy(winnow_cubes *self);

void winnow_cubes_choose_mesh(const winnow_cubes *self, int mesh);
/* Culls, clears and draws into the bound framebuffer, and ends the frame. It expects OpenGL's
 * default state, and leaves that. */
bool winnow_cubes_draw(const winnow_cubes *self);

#endif
