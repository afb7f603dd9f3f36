/* Builds coloured meshes from simple solids. Y is up, and front faces wind counter-clockwise. */
#ifndef DEMO_MESH_BUILDER_H
#define DEMO_MESH_BUILDER_H

#include <stdbool.h>
#include <stdint.h>

#include <cglm/cglm.h>

typedef struct demo_vertex {
    float position[3], normal[3], uv[2];
    float color[4]; /* linear RGBA, as in glTF */
    uint16_t joints[4];
    float weights[4]; /* all 0 for a vertex that no joint moves */
} demo_vertex;

/* Start from {0}. When memory runs out, `failed` is set and later calls add nothing. */
typedef struct demo_mesh {
    demo_vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count, vertex_capacity, index_capacity;
    bool failed;
} demo_mesh;

void demo_mesh_free(demo_mesh *mesh);

/* Colours are sRGB, written 0xRRGGBB. */
void demo_color_to_linear(uint32_t color, vec3 linear);

/* `share` is held between 0 and 1. Red and blue are mixed in one multiplication. */
static inline uint32_t demo_color_mix(uint32_t from, uint32_t to, float share) {
    uint32_t more = (uint32_t)(glm_clamp_zo(share) * 256);
    uint32_t red_blue = (from & 0xff00ff) * (256 - more) + (to & 0xff00ff) * more + 0x800080;
    uint32_t green = (from & 0xff00) * (256 - more) + (to & 0xff00) * more + 0x8000;
    return (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

/* Returns the new vertex's index. */
uint32_t demo_mesh_vertex(demo_mesh *mesh, const demo_vertex *vertex);
void demo_mesh_face(demo_mesh *mesh, uint32_t a, uint32_t b, uint32_t c);

/* Flat faces. A quad's texture coordinates are in model units, from `a` toward `b` and `d`. */
void demo_mesh_triangle(demo_mesh *mesh, vec3 a, vec3 b, vec3 c, uint32_t color);
void demo_mesh_quad(demo_mesh *mesh, vec3 a, vec3 b, vec3 c, vec3 d, uint32_t color);

enum {
    DEMO_FACE_LEFT = 1 << 0, /* -X */
    DEMO_FACE_RIGHT = 1 << 1,
    DEMO_FACE_BOTTOM = 1 << 2,
    DEMO_FACE_TOP = 1 << 3,
    DEMO_FACE_BACK = 1 << 4, /* -Z */
    DEMO_FACE_FRONT = 1 << 5,
    DEMO_FACES_ALL = 63,
    DEMO_FACES_STANDING = DEMO_FACES_ALL & ~DEMO_FACE_BOTTOM,
    DEMO_FACES_WALLS = DEMO_FACES_STANDING & ~DEMO_FACE_TOP
};

void demo_mesh_box(demo_mesh *mesh, vec3 low, vec3 high, unsigned faces, uint32_t color);

/* A gabled roof that fills the box, with its ridge along X. */
void demo_mesh_roof(demo_mesh *mesh, vec3 low, vec3 high, uint32_t color, uint32_t gable_color);

typedef struct demo_ring {
    float radius, y;
    uint32_t color;
} demo_ring;

/* Turns a profile, bottom ring first, about the vertical through `base`: cylinders, cones, barrels.
 * A ring of radius 0 closes an end. */
void demo_mesh_lathe(demo_mesh *mesh, vec3 base, const demo_ring *rings, uint32_t ring_count,
                     uint32_t sides, bool smooth);

/* An open tube between two points; a radius of 0 makes it a spike. */
void demo_mesh_rod(demo_mesh *mesh, vec3 from, vec3 to, float from_radius, float to_radius,
                   uint32_t sides, uint32_t color);

/* A lumpy ellipsoid of 8 * 4^subdivisions triangles. */
typedef struct demo_blob {
    vec3 center, radii;
    uint32_t subdivisions;
    float roughness; /* the lumps' height, as a share of the radius */
    uint32_t seed;
    uint32_t bottom_color, top_color;
    bool smooth;
} demo_blob;

void demo_mesh_blob(demo_mesh *mesh, const demo_blob *blob);

/* The least and the greatest corner of a box around all of the meshes. */
void demo_mesh_extent(const demo_mesh *meshes, size_t count, vec3 low, vec3 high);
/* A sphere around all of the meshes, about the middle of their box. Returns its radius. */
float demo_mesh_bounds(const demo_mesh *meshes, size_t count, vec3 center);

/* Moves what was added since `vertex_count` was `first_vertex`. The transform must not mirror. */
void demo_mesh_transform(demo_mesh *mesh, uint32_t first_vertex, mat4 transform);

#endif
