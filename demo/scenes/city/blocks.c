#include "scenes/city/blocks.h"

#include <stdlib.h>

#include "common/noise.h"

#define PICK(random, array) (array)[demo_random_below(random, sizeof(array) / sizeof *(array))]
#define ON_PAVEMENT (CITY_PAVEMENT_HEIGHT + CITY_CLEARANCE)

enum { OBJECTS_PER_BLOCK = 280, LOTS_PER_SIDE = 5, FEWEST_STOREYS = 4 };
enum { FIXTURES_PER_BLOCK = 4 * (3 + LOTS_PER_SIDE - 1) };

typedef struct block {
    demo_placer *placer;
    const city_models *models;
    city_fixtures *fixtures;
    int32_t x, z;
    uint32_t side; /* quarter turns that take +Z to the side being built */
    demo_random random;
} block;

int32_t city_reach_for(uint32_t objects) {
    return (int32_t)fmaxf(1, floorf(sqrtf((float)objects / OBJECTS_PER_BLOCK) / 2));
}

uint32_t city_car_paint(uint32_t choice) {
    static const uint32_t paints[] = {0xf0f0f0, 0xd03028, 0x2c60b0, 0xf4c020,
                                      0x50555c, 0x3c9070, 0xb8bcc4};
    return paints[choice % (sizeof paints / sizeof *paints)];
}

/* `at` is from the block's centre, as if the side being built were +Z. */
static void to_world(const block *b, vec3 at) {
    for (uint32_t turn = 0; turn < b->side; turn++) {
        glm_vec3_copy((vec3){at[2], at[1], -at[0]}, at);
    }
    at[0] += ((float)b->x + 0.5f) * CITY_BLOCK_PITCH;
    at[2] += ((float)b->z + 0.5f) * CITY_BLOCK_PITCH;
}

static void place_model(const block *b, wn_model model, demo_placing placing) {
    to_world(b, placing.position);
    placing.yaw += (float)b->side * GLM_PI_2f;
    demo_place(b->placer, model, &placing);
}

static void place(const block *b, city_model model, demo_placing placing) {
    place_model(b, b->models->others[model], placing);
}

/* Just before its object is placed, which the placer's limit may prevent. */
static void add_fixture(const block *b, city_fixture fixture) {
    if (b->placer->count < b->placer->limit) {
        to_world(b, fixture.position);
        b->fixtures->all[b->fixtures->count++] = fixture;
    }
}

static void stack(const block *b, wn_model storey, uint32_t count, demo_placing *placing) {
    for (uint32_t i = 0; i < count; i++) {
        place_model(b, storey, *placing);
        placing->position[1] += CITY_STOREY_HEIGHT;
    }
}

static void build_house(block *b, float x, bool on_corner) {
    static const uint32_t renders[] = {0xffe8c4, 0xf4b890, 0xd88468, 0xfff8ec, 0xc4dcd0,
                                       0xf8d888, 0xbcd0e8, 0xe8b4ac, 0xc8b8a4};
    static const city_facade shops[] = {CITY_SHOP, CITY_CAFE};
    static const city_facade facades[] = {CITY_SASH_WINDOWS, CITY_SASH_WINDOWS, CITY_BALCONIES,
                                          CITY_BALCONIES, CITY_OFFICES};
    static const city_model roofs[] = {CITY_FLAT_ROOF, CITY_FLAT_ROOF, CITY_PITCHED_ROOF};
    demo_placing placing = {{x, ON_PAVEMENT, 2 * CITY_LOT}, .tint = PICK(&b->random, renders)};
    add_fixture(
        b, (city_fixture){{x, 3.9f, 2.5f * CITY_LOT + 1.6f}, .tint = demo_placing_tint(&placing)});
    place_model(b, b->models->storeys[PICK(&b->random, shops)][!on_corner], placing);
    placing.position[1] += CITY_SHOP_HEIGHT;
    const wn_model *storey = b->models->storeys[PICK(&b->random, facades)];
    stack(b, storey[!on_corner], FEWEST_STOREYS, &placing);
    stack(b, storey[false], demo_random_below(&b->random, 4), &placing);
    place(b, PICK(&b->random, roofs), placing);
}

/* In the courtyard. */
static void build_tower(block *b) {
    static const uint32_t glazes[] = {0xffffff, 0xc0f0f0, 0xa8b8d8, 0xffe4c0};
    demo_placing placing = {{0, ON_PAVEMENT, 0}, .tint = PICK(&b->random, glazes)};
    stack(b, b->models->others[CITY_TOWER_STOREY], 20 + demo_random_below(&b->random, 30),
          &placing);
    placing.scale = 2;
    place(b, CITY_FLAT_ROOF, placing);
}

static void place_street_props(block *b) {
    static const uint32_t seasons[] = {0xffffff, 0xffffff, 0xe0ffd0, 0xffe0a0};
    static const city_model row[] = {CITY_STREET_LAMP, CITY_TREE,        CITY_BENCH,
                                     CITY_TREE,        CITY_STREET_LAMP, CITY_HYDRANT,
                                     CITY_TREE,        CITY_STREET_LAMP, CITY_TREE};
    for (int i = 0; i < 9; i++) {
        demo_placing placing = {.position = {6.6f * (float)(i - 4), ON_PAVEMENT, CITY_KERB - 0.7f}};
        if (row[i] == CITY_TREE) {
            placing.yaw = demo_random_between(&b->random, 0, 2 * GLM_PIf);
            placing.scale = demo_random_between(&b->random, 0.85f, 1.15f);
            placing.tint = PICK(&b->random, seasons);
        } else if (row[i] == CITY_STREET_LAMP) {
            const float *foot = placing.position;
            add_fixture(b, (city_fixture){{foot[0], foot[1] + CITY_LANTERN_HEIGHT, foot[2]},
                                          .is_lantern = true});
        }
        place(b, row[i], placing);
    }
}

static void park_cars(block *b) {
    static const city_model vehicles[] = {CITY_CAR, CITY_CAR, CITY_CAR, CITY_VAN};
    for (int i = -4; i <= 4; i++) {
        if (demo_random_below(&b->random, 3) != 0) {
            const demo_placing placing = {{5.8f * (float)i, 2 * CITY_CLEARANCE, CITY_KERB + 1.2f},
                                          .yaw = -GLM_PI_2f,
                                          .tint = city_car_paint(demo_random_bits(&b->random))};
            place(b, PICK(&b->random, vehicles), placing);
        }
    }
}

static void build_block(block *b) {
    place(b, CITY_GROUND, (demo_placing){.yaw = 0});
    if (demo_random_below(&b->random, 4) == 0) {
        build_tower(b);
    }
    for (b->side = 0; b->side < 4; b->side++) {
        /* The last lot of a side is the first of the next. */
        for (int lot = 0; lot < LOTS_PER_SIDE - 1; lot++) {
            build_house(b, CITY_LOT * (float)(lot - 2), lot == 0);
        }
        place_street_props(b);
        park_cars(b);
    }
}

/* Each has a stretch of pavement to itself. */
static void place_people(block *b, uint32_t count) {
    static const city_model people[] = {CITY_WALKER, CITY_SHOPPER};
    static const uint32_t shades[] = {0xffffff, 0xc8b8a8, 0xfff0c0, 0x988880};
    const uint32_t per_side = (count + 3) / 4;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t spot = i / 4;
        const float along =
            ((float)spot + demo_random_between(&b->random, 0.2f, 0.8f)) / (float)per_side;
        demo_placing placing = {
            .position = {60 * along - 30, ON_PAVEMENT, spot % 2 ? 31.1f : 32.1f}};
        placing.yaw =
            (spot % 2 ? GLM_PI_2f : -GLM_PI_2f) + demo_random_between(&b->random, -0.4f, 0.4f);
        placing.scale = demo_random_between(&b->random, 0.88f, 1.06f);
        placing.tint = PICK(&b->random, shades);
        b->side = i % 4;
        place(b, PICK(&b->random, people), placing);
    }
}

bool city_place_blocks(demo_placer *placer, const city_models *models, int32_t reach, uint32_t seed,
                       city_fixtures *fixtures) {
    const int32_t side = 2 * reach;
    fixtures->all = calloc((size_t)side * (size_t)side, FIXTURES_PER_BLOCK * sizeof(city_fixture));
    if (!fixtures->all) {
        return demo_fail(&placer->app->error, "out of memory for the city's lamps");
    }
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < side * side; i++) {
            block b = {placer, models, fixtures, i % side - reach, i / side - reach, 0, {0}};
            b.random.state = demo_hash(b.x, pass, b.z, seed);
            if (pass == 0) {
                build_block(&b);
            } else {
                place_people(&b, (placer->limit - placer->count) / (uint32_t)(side * side - i));
            }
        }
    }
    return demo_placer_finish(placer);
}
