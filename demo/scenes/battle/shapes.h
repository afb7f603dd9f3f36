/* What each kind of model looks like. It stands on the origin, faces +Z, and is measured in metres.
 * Level 0 is the finest; the coarsest has only a few triangles, on shared vertices. */
#ifndef BATTLE_SHAPES_H
#define BATTLE_SHAPES_H

#include "common/mesh_builder.h"

enum { RED_ARMY = 0xe0392c, BLUE_ARMY = 0x2f74ec };

static const float SWARD_PATCH = 2.5f; /* the side of shape_sward's square */

/* `accent` is the colour of its army, its roof or its leaves. */
typedef void battle_shape(demo_mesh *mesh, int level, uint32_t accent);

battle_shape shape_pine, shape_pine_grove, shape_oak, shape_oak_grove, shape_poplar, shape_bush,
    shape_rock, shape_crag, shape_grass, shape_flowers, shape_haystack, shape_sheep, shape_sward;
battle_shape shape_cottage, shape_townhouse, shape_church, shape_windmill, shape_sails, shape_tower,
    shape_wall, shape_keep, shape_beacon, shape_flame, shape_tent;

/* The cheapest solid: a ring of corners, a point above it and, if `below` is not 0, one
 * under it. With an `above` of 0 it has only that one. */
typedef struct battle_gem {
    vec3 middle;
    float radius, above, below;
    uint32_t sides;
    uint32_t ring_color, top_color;
} battle_gem;

void shape_gem(demo_mesh *mesh, battle_gem gem);
/* A quad that shows from both sides. */
void shape_sheet(demo_mesh *mesh, vec3 a, vec3 b, vec3 c, vec3 d, uint32_t color);
/* Scales, turns about Y, then moves what was added since `first_vertex`. */
void shape_place(demo_mesh *mesh, uint32_t first_vertex, vec3 position, float angle, float scale);

/* Lets the wind bend the whole mesh: its top by up to `sway` metres, and its foot not at all. */
void shape_sway(demo_mesh *mesh, float sway);
/* Keeps the wind from moving what was added since `first_vertex`. */
void shape_stiffen(demo_mesh *mesh, uint32_t first_vertex);

/* A cloth that flies from an upright pole, along Z. With 6 folds or more it is chequered at the
 * pole. */
typedef struct battle_flag {
    vec3 top;     /* at the pole */
    float length; /* below 0 toward -Z */
    float height;
    float taper;   /* the share of its height that it loses along its length */
    float flutter; /* how far its end goes to either side */
    int folds;
    uint32_t field, charge;
} battle_flag;

void shape_flag(demo_mesh *mesh, battle_flag flag);

static inline uint32_t shape_darker(uint32_t color, float share) {
    return demo_color_mix(color, 0x0a1014, share);
}

#endif
