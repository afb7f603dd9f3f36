#include "scenes/battle/kinds.h"

#include "scenes/battle/shapes.h"

enum { MAX_LEVELS = 4, WHITE = 0xffffff, RED_ARMY = 0xe0392c, BLUE_ARMY = 0x2f74ec };

/* Soldiers vanish at this error, and their regiment's standard takes their place. */
#define RANKS_ERROR 1.15f

typedef struct recipe {
    battle_shape *shape;
    uint32_t accent;
    /* In metres, how wrong it is to give up each level: for the next, or at last for nothing. */
    float errors[MAX_LEVELS];
} recipe;

static const recipe RECIPES[KIND_COUNT] = {
    [KIND_PINE] = {shape_pine, 0x4c8a4a, {0.35f, 0.8f, 1.4f, 2.4f}},
    [KIND_PINE_GROVE] = {shape_pine_grove, 0x4c8a4a, {0.35f, 0.8f, 1.4f, 9}},
    [KIND_OAK] = {shape_oak, WHITE, {0.4f, 0.9f, 1.6f, 3}},
    [KIND_OAK_GROVE] = {shape_oak_grove, WHITE, {0.4f, 1, 1.8f, 8}},
    [KIND_POPLAR] = {shape_poplar, WHITE, {0.3f, 1.2f, 5}},
    [KIND_BUSH] = {shape_bush, WHITE, {0.3f, 0.6f, 1.1f}},
    [KIND_ROCK] = {shape_rock, 0xb8b0a4, {0.25f, 0.5f, 0.8f}},
    [KIND_CRAG] = {shape_crag, 0x968e86, {0.4f, 0.9f, 1.3f, 1.7f}},
    [KIND_GRASS] = {shape_grass, WHITE, {0.1f, 0.2f, 0.4f}},
    [KIND_FLOWERS] = {shape_flowers, WHITE, {0.12f, 0.3f, 0.6f}},
    [KIND_HAYSTACK] = {shape_haystack, 0xecc866, {0.25f, 0.7f, 2.2f}},
    [KIND_SHEEP] = {shape_sheep, 0xfaf6ec, {0.2f, 0.5f, 1.2f}},
    [KIND_COTTAGE] = {shape_cottage, 0xa8844c, {0.7f, 1.8f, 9}},
    [KIND_TOWNHOUSE] = {shape_townhouse, 0xb04e34, {0.7f, 1.8f, 10}},
    [KIND_CHURCH] = {shape_church, 0x5c6c84, {1, 2.5f, 20}},
    [KIND_WINDMILL] = {shape_windmill, 0xa84a34, {0.6f, 2, 14}},
    [KIND_SAILS] = {shape_sails, 0xfaf4e4, {0.6f, 2, 14}},
    [KIND_TOWER] = {shape_tower, 0xc04a34, {1, 4, 25}},
    [KIND_WALL] = {shape_wall, 0xc4b9a6, {1.5f, 4, 25}},
    [KIND_KEEP] = {shape_keep, 0xc04a34, {1, 5, 30}},
    [KIND_BEACON] = {shape_beacon, 0x3a302c, {0.6f, 2, 12}},
    [KIND_FLAME] = {shape_flame, 0xff4a10, {1, 2, 12}},
    [KIND_TENT] = {shape_tent, 0, {0.4f, 1.2f, 5}},
    [KIND_SWORDSMAN] = {shape_swordsman, 0, {0.2f, 0.4f, 0.65f, RANKS_ERROR}},
    [KIND_PIKEMAN] = {shape_pikeman, 0, {0.2f, 0.4f, 0.65f, RANKS_ERROR}},
    [KIND_ARCHER] = {shape_archer, 0, {0.2f, 0.4f, 0.65f, RANKS_ERROR}},
    [KIND_KNIGHT] = {shape_knight, 0, {0.2f, 0.4f, 0.65f, RANKS_ERROR}},
    [KIND_STANDARD] = {shape_standard, 0, {0.6f, RANKS_ERROR, 4, 30}},
};

static recipe recipe_for(int kind) {
    if (kind < KIND_TENT)
        return RECIPES[kind];
    int army = (kind - KIND_TENT) % 2;
    recipe chosen = RECIPES[kind - army];
    chosen.accent = army == 0 ? RED_ARMY : BLUE_ARMY;
    return chosen;
}

static bool create_kind(demo_app *app, recipe from, wn_material material, wn_model *model) {
    demo_mesh levels[MAX_LEVELS] = {{0}};
    size_t count = 0;
    for (; count < MAX_LEVELS && from.errors[count] > 0; count++)
        from.shape(&levels[count], (int)count, from.accent);

    vec3 center;
    float radius = demo_mesh_bounds(levels, count, center);
    float min_pixels[MAX_LEVELS];
    for (size_t i = 0; i < count; i++)
        min_pixels[i] = wn_lod_min_pixels(radius, from.errors[i], BATTLE_ERROR_PIXELS);
    return demo_app_model(app, levels, min_pixels, count, material, model);
}

bool kinds_create(demo_app *app, wn_model models[KIND_COUNT]) {
    wn_material_desc glowing = {.struct_size = sizeof glowing,
                                .emissive = {0.25f, 0.04f, 0},
                                .flags = WN_MATERIAL_UNLIT | WN_MATERIAL_NO_SHADOW};
    wn_material fire;
    DEMO_TRY(&app->error, wn_material_create(app->renderer, &glowing, &fire));
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        wn_material material = kind == KIND_FLAME ? fire : (wn_material){0};
        if (!create_kind(app, recipe_for(kind), material, &models[kind]))
            return false;
    }
    return true;
}
