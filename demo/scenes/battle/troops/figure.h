/* Builds one level of detail of a jointed figure, in its rest pose. The same calls give the three
 * finest levels: at each, solids have fewer sides and rings. */
#ifndef BATTLE_FIGURE_H
#define BATTLE_FIGURE_H

#include "scenes/battle/shapes.h"

/* The levels. From FIGURE_SKETCH on, a figure is a few gems. */
enum {
    FIGURE_FINE,
    FIGURE_PLAIN,
    FIGURE_ROUGH,
    FIGURE_SKETCH,
    FIGURE_GEM,
    FIGURE_SPECK,
    FIGURE_LEVELS
};

typedef struct figure {
    demo_mesh matt, steel; /* the second stays empty where a gleam would not show */
    int level;
    int army; /* 0 or 1 */
    uint32_t livery;
} figure;

/* An ellipse about a point of the plane x = `figure_part.x`. A width of 0 closes an end. */
typedef struct figure_ring {
    float y, z, width, depth; /* the last two are radii */
    uint32_t color;           /* of the band up to the next ring */
    float blend;              /* the weight of the part's other joint */
    int last_level;           /* that has this ring */
} figure_ring;

typedef struct figure_part {
    int joint, other;
    float x;
    uint32_t sides; /* at the finest level */
    float opening;  /* degrees that are left out, about the front */
    bool steel;
    bool bends;   /* rings are square to their path; otherwise they are level, and listed upward */
    bool paired;  /* `other` is the left of a pair, and each half follows its own */
    bool boxy;    /* its rings are nearer to rectangles */
    bool faceted; /* for blades */
    bool lined;   /* shows from within too */
} figure_part;

/* The last two arguments of figure_loft. */
#define FIGURE_RINGS(...)                                                                          \
    (const figure_ring[]){__VA_ARGS__},                                                            \
        sizeof((const figure_ring[]){__VA_ARGS__}) / sizeof(figure_ring)

/* A skin over the rings: smooth, but for its sharp turns. */
void figure_loft(figure *self, figure_part part, const figure_ring *rings, size_t count);
void figure_ball(figure *self, figure_part part, float y, float z, vec3 radii, uint32_t color);
void figure_rod(figure *self, int joint, vec3 from, vec3 to, float from_radius, float to_radius,
                uint32_t color);
void figure_gem(figure *self, int joint, battle_gem gem);
/* Gives the joint all matt vertices from `first_vertex` on. */
void figure_bind(figure *self, uint32_t first_vertex, int joint);

#endif
