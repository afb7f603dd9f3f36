#include "scenes/battle/kinds.h"

#include "scenes/battle/parts.h"
#include "scenes/battle/shapes.h"

enum { MAX_LEVELS = 4, WHITE = 0xffffff };

typedef struct recipe {
    battle_shape *shape;
    uint32_t accent;
    float errors[MAX_LEVELS]; /* see battle_parts */
    float sway;               /* of its top, in the strongest gust */
} recipe;

static const recipe RECIPES[KIND_COUNT] = {
    [KIND_PINE] = {shape_pine, 0x4c8a4a, {0.35f, 0.8f, 1.4f, 2.4f}, WIND_MARGIN},
    [KIND_PINE_GROVE] = {shape_pine_grove, 0x4c8a4a, {0.35f, 0.8f, 1.4f, 9}, WIND_MARGIN},
    [KIND_OAK] = {shape_oak, WHITE, {0.4f, 0.9f, 1.6f, 3}, WIND_MARGIN},
    [KIND_OAK_GROVE] = {shape_oak_grove, WHITE, {0.4f, 1, 1.8f, 8}, WIND_MARGIN},
    [KIND_POPLAR] = {shape_poplar, WHITE, {0.3f, 1.2f, 5}, WIND_MARGIN},
    [KIND_BUSH] = {shape_bush, WHITE, {0.3f, 0.6f, 1.1f}, 0.2f},
    [KIND_ROCK] = {shape_rock, 0xb8b0a4, {0.25f, 0.5f, 0.8f}, 0},
    [KIND_CRAG] = {shape_crag, 0x968e86, {0.4f, 0.9f, 1.3f, 1.7f}, 0},
    [KIND_GRASS] = {shape_grass, WHITE, {0.04f, 0.1f, 0.2f, 0.4f}, 0.3f},
    [KIND_FLOWERS] = {shape_flowers, WHITE, {0.06f, 0.12f, 0.3f, 0.6f}, 0.16f},
    [KIND_HAYSTACK] = {shape_haystack, 0xecc866, {0.25f, 0.7f, 2.2f}, 0},
    [KIND_SHEEP] = {shape_sheep, 0xfaf6ec, {0.2f, 0.5f, 1.2f}, 0},
    [KIND_COTTAGE] = {shape_cottage, 0xa8844c, {0.7f, 1.8f, 9}, 0},
    [KIND_TOWNHOUSE] = {shape_townhouse, 0xb04e34, {0.7f, 1.8f, 10}, 0},
    [KIND_CHURCH] = {shape_church, 0x5c6c84, {1, 2.5f, 20}, 0},
    [KIND_WINDMILL] = {shape_windmill, 0xa84a34, {0.6f, 2, 14}, 0},
    [KIND_SAILS] = {shape_sails, 0xfaf4e4, {0.6f, 2, 14}, 0},
    [KIND_TOWER] = {shape_tower, 0xc04a34, {1, 4, 25}, 0},
    [KIND_WALL] = {shape_wall, 0xc4b9a6, {1.5f, 4, 25}, 0},
    [KIND_KEEP] = {shape_keep, 0xc04a34, {1, 5, 30}, 0},
    [KIND_BEACON] = {shape_beacon, 0x3a302c, {0.6f, 2, 12}, 0},
    [KIND_FLAME] = {shape_flame, 0xff4a10, {1, 2, 12}, 0},
    [KIND_TENT] = {shape_tent, RED_ARMY, {0.4f, 1.2f, 5}, 0},
    [KIND_TENT + 1] = {shape_tent, BLUE_ARMY, {0.4f, 1.2f, 5}, 0},
};

/* A level whose own error is above the sway stands still, and spares the hook's cost. */
static bool create_kind(demo_app *app, const recipe *from, wn_material still, wn_material moving,
                        wn_model *model) {
    battle_parts parts = {.errors = from->errors};
    for (int level = 0; level < MAX_LEVELS && from->errors[level] > 0; level++) {
        demo_mesh mesh = {0};
        from->shape(&mesh, level, from->accent);
        bool sways = from->sway > (level == 0 ? 0 : from->errors[level - 1]);
        if (sways)
            shape_sway(&mesh, from->sway);
        parts_add(&parts, level, mesh, sways ? moving : still);
    }
    return parts_create_model(&parts, app, model);
}

bool kinds_create(demo_app *app, const battle_wind *wind, wn_model models[KIND_COUNT]) {
    wn_material_desc glowing = {.struct_size = sizeof glowing,
                                .emissive = {0.25f, 0.04f, 0},
                                .flags = WN_MATERIAL_UNLIT | WN_MATERIAL_NO_SHADOW};
    wn_material fire;
    DEMO_TRY(&app->error, wn_material_create(app->renderer, &glowing, &fire));
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        wn_material still = kind == KIND_FLAME ? fire : (wn_material){0};
        wn_material moving = kind_is_undergrowth(kind) ? wind->blades : wind->boughs;
        if (!create_kind(app, &RECIPES[kind], still, moving, &models[kind]))
            return false;
    }
    return true;
}
