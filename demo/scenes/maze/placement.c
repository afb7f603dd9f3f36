#include "scenes/maze/placement.h"

#include "common/noise.h"

typedef struct room {
    demo_placer *placer;
    const maze_models *models;
    vec3 center;
    uint32_t walls; /* a bit for each side */
    demo_random random;
} room;

/* Stone changes slowly from sandy to mossy to slate, so that districts can be told apart. */
static uint32_t district_tint(maze_cell cell, uint32_t seed) {
    const float mood = demo_noise2((float)cell.x / 14, (float)cell.z / 14, seed);
    return demo_color_mix(0xfff4e4, mood < 0 ? 0xb4dcb0 : 0xb8c8f0, fminf(1.3f * fabsf(mood), 1));
}

static void place_corner_prop(room *in) {
    static const maze_prop props[] = {MAZE_BARREL, MAZE_BARREL,   MAZE_CRATES,  MAZE_CRATES,
                                      MAZE_URN,    MAZE_CHEST,    MAZE_CANDLES, MAZE_CANDLES,
                                      MAZE_URN,    MAZE_CRYSTALS, MAZE_CRYSTALS};
    static const uint32_t glows[] = {0x50e8ff, 0xc070ff, 0x70ffa0};
    const uint32_t side = demo_random_below(&in->random, 4);
    const uint32_t next_side = (side + 1) % 4;
    if (!((in->walls >> side | in->walls >> next_side) & 1)) {
        return;
    }
    const maze_prop prop = props[demo_random_below(&in->random, sizeof props / sizeof *props)];
    const maze_cell corner = maze_step(maze_step((maze_cell){0, 0}, side), next_side);
    demo_placing placing = {.position = {in->center[0] + 0.97f * (float)corner.x, MAZE_PROP_HEIGHT,
                                         in->center[2] + 0.97f * (float)corner.z}};
    placing.yaw = demo_random_between(&in->random, 0, 2 * GLM_PIf);
    placing.scale = demo_random_between(&in->random, 0.85f, 1);
    placing.tint = prop == MAZE_CRYSTALS ? glows[demo_random_below(&in->random, 3)] : 0;
    demo_place(in->placer, in->models->props[prop], &placing);
}

static void place_banner(room *in) {
    static const uint32_t dyes[] = {0xd03830, 0x3868d0, 0xe0a830};
    const uint32_t side = demo_random_below(&in->random, 4);
    if (in->walls >> side & 1) {
        const demo_placing placing = {{in->center[0], 0, in->center[2]},
                                      .yaw = (float)(3 - side) * GLM_PI_2f,
                                      .tint = dyes[demo_random_below(&in->random, 3)]};
        demo_place(in->placer, in->models->props[MAZE_BANNER], &placing);
    }
}

/* Every other corner of open floor has a column; a cell answers for its +x, +z corner. */
static bool has_column(const maze_level *level, maze_cell cell, uint32_t walls) {
    return cell.x % 2 == 1 && cell.z % 2 == 1 && (walls & 3) == 0 &&
           maze_is_open(level, (maze_cell){cell.x + 1, cell.z + 1});
}

static void place_in_cell(room *in, const maze_level *level, maze_cell cell, uint32_t seed) {
    const uint32_t style =
        (cell.x + cell.z) % 2 ? MAZE_CELL_ARCHED : demo_random_below(&in->random, 2);
    demo_place(
        in->placer, in->models->cells[style][in->walls],
        &(demo_placing){{in->center[0], 0, in->center[2]}, .tint = district_tint(cell, seed)});
    if (demo_random_below(&in->random, 4) != 0) {
        place_corner_prop(in);
    }
    if (has_column(level, cell, in->walls)) {
        const demo_placing placing = {.position = {in->center[0] + MAZE_CELL_SIZE / 2,
                                                   MAZE_PROP_HEIGHT,
                                                   in->center[2] + MAZE_CELL_SIZE / 2}};
        demo_place(in->placer, in->models->props[MAZE_COLUMN], &placing);
    } else if (style == MAZE_CELL_PLAIN) {
        place_banner(in);
    }
}

void maze_place_objects(demo_placer *placer, const maze_models *models, const maze_level *level,
                        uint32_t seed) {
    for (int32_t z = 0; z < (int32_t)level->depth; z++) {
        for (int32_t x = 0; x < (int32_t)level->width; x++) {
            const maze_cell cell = {x, z};
            if (!maze_is_open(level, cell)) {
                continue;
            }
            room in = {placer, models, .random = {demo_hash(x, 0, z, seed)},
                       .center = {((float)x + 0.5f) * MAZE_CELL_SIZE, 0,
                                  ((float)z + 0.5f) * MAZE_CELL_SIZE}};
            for (uint32_t side = 0; side < 4; side++) {
                in.walls |= (uint32_t)!maze_is_open(level, maze_step(cell, side)) << side;
            }
            place_in_cell(&in, level, cell, seed);
        }
    }
}
