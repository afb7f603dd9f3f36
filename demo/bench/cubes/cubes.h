/* The workload of the scene-graph case: copies of one cube, and what they are drawn with. */
#ifndef BENCH_CUBES_H
#define BENCH_CUBES_H

#include <stdint.h>

/* One cube in two meshes, which give the same picture: with a vertex for each corner, and with
 * four for each face. */
enum { CUBE_OF_8, CUBE_OF_24, CUBE_MESHES };
enum { CUBE_VERTICES = 8 + 24, CUBE_INDICES = 36 };

typedef struct cube_meshes {
    float positions[CUBE_VERTICES][3], normals[CUBE_VERTICES][3]; /* attributes 0 and 1 */
    uint16_t indices[CUBE_MESHES][CUBE_INDICES];
} cube_meshes;

typedef struct cubes {
    cube_meshes meshes;
    const char *vertex_shader, *fragment_shader;

    uint32_t count;
    const float *transforms; /* 16 floats each, by columns */
    float side;              /* of the square, about the origin, that they stand on */

    uint32_t width, height;
    const float *view, *projection; /* they change between frames */
} cubes;

#endif
