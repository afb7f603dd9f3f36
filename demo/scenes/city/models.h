/* What the city is built from. Lengths are in metres, and the front of everything faces +Z. */
#ifndef DEMO_CITY_MODELS_H
#define DEMO_CITY_MODELS_H

#include "app/app.h"
#include "shaders/demo/city_types.h"

#define CITY_BLOCK_PITCH 80.0f /* from the middle of one street to the next */
#define CITY_KERB 34.0f        /* from a block's centre */
#define CITY_LOT 12.0f         /* the side of a house; a tower takes two by two lots */
#define CITY_STOREY_HEIGHT 3.25f
#define CITY_SHOP_HEIGHT 4.5f
#define CITY_PAVEMENT_HEIGHT 0.125f
#define CITY_LANTERN_HEIGHT 4.68f

typedef enum city_model {
    CITY_GROUND,
    CITY_TOWER_STOREY,
    CITY_FLAT_ROOF,
    CITY_PITCHED_ROOF,
    CITY_TREE,
    CITY_STREET_LAMP,
    CITY_CAR,
    CITY_VAN,
    CITY_BENCH,
    CITY_HYDRANT,
    CITY_WALKER,
    CITY_SHOPPER,
    CITY_MODEL_COUNT
} city_model;

/* The storeys of houses. */
typedef enum city_facade {
    CITY_SHOP,
    CITY_CAFE,
    CITY_SASH_WINDOWS,
    CITY_BALCONIES,
    CITY_OFFICES,
    CITY_FACADE_COUNT
} city_facade;

enum { CITY_MAX_LEVELS = 4, CITY_SHAPE_COUNT = CITY_MODEL_COUNT + 2 * CITY_FACADE_COUNT };

/* What a model is made of, so that it can be given another material. */
typedef struct city_shape {
    wn_model model;
    wn_geometry levels[CITY_MAX_LEVELS];
    const float *min_pixels;
    wn_model_desc desc; /* without its `lods` */
} city_shape;

typedef struct city_materials {
    wn_material ground, others;
} city_materials;

typedef struct city_models {
    /* A terraced storey has neighbours on both sides, and so needs no walls there. */
    wn_model storeys[CITY_FACADE_COUNT][2 /* whether terraced */];
    wn_model others[CITY_MODEL_COUNT];
    city_shape shapes[CITY_SHAPE_COUNT]; /* of the others, and then of the storeys */
    city_materials by_day;
} city_models;

/* Each adds one level of a model, 0 being the finest. Pale surfaces take the object's tint. */
void city_add_storey(demo_mesh *mesh, int level, city_facade facade, bool terraced);
void city_add_ground(demo_mesh *mesh, int level);
void city_add_tower_storey(demo_mesh *mesh, int level);
void city_add_flat_roof(demo_mesh *mesh, int level);
void city_add_pitched_roof(demo_mesh *mesh, int level);
void city_add_tree(demo_mesh *mesh, int level);
void city_add_street_lamp(demo_mesh *mesh, int level);
void city_add_car(demo_mesh *mesh, int level);
void city_add_van(demo_mesh *mesh, int level);
void city_add_bench(demo_mesh *mesh, int level);
void city_add_hydrant(demo_mesh *mesh, int level);
void city_add_walker(demo_mesh *mesh, int level);
void city_add_shopper(demo_mesh *mesh, int level);

/* Says what the vertices from `first_vertex` on are made of: one of city_types.h's surfaces. */
void city_mark(demo_mesh *mesh, uint32_t first_vertex, int surface);
/* The same for upright faces, with a room every `room_width` and a wall between two at `wall_x`. */
void city_mark_rooms(demo_mesh *mesh, uint32_t first_vertex, int surface, float room_width,
                     float wall_x);

bool city_make_models(demo_app *app, city_models *models);
bool city_set_materials(demo_app *app, const city_models *models, city_materials materials);

#endif
