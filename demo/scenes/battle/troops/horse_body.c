/* A horse's body and harness. Red rides bays, and blue greys. */
#include "scenes/battle/troops/horse.h"

typedef struct horse_colors {
    uint32_t coat, points, hair, socks;
} horse_colors;

// clang-format off
static void leg(figure *self, horse_colors colors, int index, const vec3 top) {
    bool hind = horse_is_hind(index);
    float z = top[2];
    float bulk = hind ? 1.3f : 1;
    if (self->level == FIGURE_SKETCH) {
        figure_rod(self, HORSE_UPPER_LEG + index, (vec3){top[0], 1, z}, (vec3){top[0], -0.1f, z}, 0.15f, 0,
                   colors.coat);
        return;
    }
    figure_part part = {.joint = HORSE_CANNON + index, .other = HORSE_UPPER_LEG + index, .x = top[0],
                        .sides = 8};
    figure_loft(self, part, FIGURE_RINGS(
        {self->level < 2 ? 0.14f : 0, z, 0.052f, 0.058f, colors.points, 0, 2},
        {0.25f, z,         0.04f,         0.046f,        colors.points, 0,    0},
        {0.48f, z,         0.043f,        0.05f,         colors.points, 0,    0},
        {0.57f, z,         0.06f,         0.064f * bulk, colors.coat,   0.5f, 2},
        {0.66f, z,         0.056f,        0.064f * bulk, colors.coat,   1,    0},
        {0.88f, z + 0.01f, 0.08f,         0.105f * bulk, colors.coat,   1,    1},
        {1.12f, z,         0.05f,         0.09f * bulk,  colors.coat,   1,    2}));
    part.joint = HORSE_HOOF + index;
    figure_loft(self, part, FIGURE_RINGS(
        {0,     z + 0.03f,  0,      0,      0x38302a,     0, 1},
        {0,     z + 0.03f,  0.07f,  0.082f, 0x38302a,     0, 1},
        {0.06f, z + 0.02f,  0.064f, 0.072f, colors.socks, 0, 1},
        {0.15f, z - 0.005f, 0.062f, 0.068f, colors.socks, 0, 0},
        {0.24f, z,          0.03f,  0.035f, colors.socks, 0, 1}));
}

static void barrel(figure *self, horse_colors colors) {
    figure_loft(self, (figure_part){.joint = HORSE_BODY, .sides = 10, .bends = true}, FIGURE_RINGS(
        {1.2f,  -0.9f,  0,     0,     colors.coat, 0, 1},
        {1.2f,  -0.76f, 0.22f, 0.24f, colors.coat, 0, 1},
        {1.15f, -0.1f,  0.27f, 0.3f,  colors.coat, 0, 1},
        {1.16f, 0.62f,  0.22f, 0.27f, colors.coat, 0, 1},
        {1.2f,  0.8f,   0,     0,     colors.coat, 0, 1}));

    uint32_t trim = self->army == 0 ? COLOR_GOLD : COLOR_LINEN;
    uint32_t cloth = self->livery;
    figure_loft(self, (figure_part){.joint = HORSE_BODY, .sides = 16, .boxy = true, .lined = true}, FIGURE_RINGS(
        {0.84f, -0.06f, 0.37f,  1,     self->level < 2 ? trim : cloth, 0, 3},
        {0.92f, -0.06f, 0.365f, 0.99f, cloth, 0, 1},
        {0.96f, -0.06f, 0.362f, 0.98f, trim,  0, 0},
        {0.98f, -0.06f, 0.36f,  0.977f, cloth, 0, 0},
        {1.25f, -0.05f, 0.33f,  0.91f, cloth, 0, 1},
        {1.42f, -0.07f, 0.25f,  0.81f, cloth, 0, 3},
        {1.51f, -0.08f, 0.13f,  0.66f, cloth, 0, 0},
        {1.53f, -0.08f, 0,      0,     cloth, 0, 3}));
    figure_loft(self, (figure_part){.joint = HORSE_BODY, .sides = 8, .bends = true}, FIGURE_RINGS(
        {1.56f, -0.27f, 0,     0,     COLOR_LEATHER, 0, 1},
        {1.55f, -0.22f, 0.2f,  0.17f, COLOR_LEATHER, 0, 1},
        {1.44f, -0.12f, 0.27f, 0.13f, COLOR_LEATHER, 0, 0},
        {1.44f, 0.16f,  0.27f, 0.13f, COLOR_LEATHER, 0, 0},
        {1.54f, 0.26f,  0.15f, 0.15f, COLOR_LEATHER, 0, 1},
        {1.55f, 0.3f,   0,     0,     COLOR_LEATHER, 0, 1}));
    figure_loft(self, (figure_part){.joint = HORSE_TAIL, .sides = 6, .bends = true}, FIGURE_RINGS(
        {1.42f, -0.82f, 0.04f,  0.04f,  colors.hair, 0, 1},
        {1.38f, -1,     0.06f,  0.065f, colors.hair, 0, 2},
        {1.15f, -1.1f,  0.085f, 0.09f,  colors.hair, 0, 0},
        {0.85f, -1.12f, 0.07f,  0.075f, colors.hair, 0, 1},
        {0.55f, -1.1f,  0,      0,      colors.hair, 0, 2}));
}

static void neck(figure *self, horse_colors colors) {
    figure_part part = {.joint = HORSE_NECK, .other = HORSE_BODY, .sides = 10, .bends = true};
    figure_loft(self, part, FIGURE_RINGS(
        {1.22f, 0.5f,  0.2f,   0.29f,  colors.coat, 1,    3},
        {1.5f,  0.7f,  0.155f, 0.225f, colors.coat, 0.2f, 1},
        {1.76f, 0.86f, 0.11f,  0.16f,  colors.coat, 0,    0},
        {1.94f, 1.02f, 0.09f,  0.12f,  colors.coat, 0,    3},
        {2,     1.1f,  0,      0,      colors.coat, 0,    1}));
    part.sides = 4;
    figure_loft(self, part, FIGURE_RINGS(
        {1.5f,  0.36f, 0,      0,      colors.hair, 0.8f, 1},
        {1.66f, 0.55f, 0.05f,  0.075f, colors.hair, 0.2f, 1},
        {1.88f, 0.75f, 0.055f, 0.085f, colors.hair, 0,    0},
        {2.04f, 0.95f, 0.05f,  0.07f,  colors.hair, 0,    1},
        {2.06f, 1.17f, 0,      0,      colors.hair, 0,    1}));
}

static void head(figure *self, horse_colors colors) {
    uint32_t strap = self->level == FIGURE_FINE ? COLOR_LEATHER : colors.coat;
    figure_loft(self, (figure_part){.joint = HORSE_HEAD, .sides = 10, .bends = true}, FIGURE_RINGS(
        {2.02f,  0.98f,  0,      0,      colors.coat,   0, 3},
        {1.95f,  1.06f,  0.1f,   0.125f, strap,         0, 1},
        {1.93f,  1.08f,  0.104f, 0.135f, colors.coat,   0, 0},
        {1.85f,  1.15f,  0.105f, 0.145f, colors.coat,   0, 3},
        {1.72f,  1.32f,  0.07f,  0.088f, strap,         0, 0},
        {1.7f,   1.345f, 0.068f, 0.084f, colors.points, 0, 1},
        {1.62f,  1.43f,  0.068f, 0.076f, colors.points, 0, 2},
        {1.585f, 1.47f,  0,      0,      colors.points, 0, 3}));
    if (self->level >= FIGURE_ROUGH)
        return;
    /* A steel plate guards its face. */
    figure_loft(self, (figure_part){.joint = HORSE_HEAD, .sides = 4, .bends = true, .steel = true},
                FIGURE_RINGS(
        {2.06f, 1.12f, 0,      0,     COLOR_STEEL, 0, 1},
        {1.95f, 1.23f, 0.075f, 0.03f, COLOR_STEEL, 0, 1},
        {1.77f, 1.38f, 0.04f,  0.025f, COLOR_STEEL, 0, 0},
        {1.7f,  1.45f, 0,      0,     COLOR_STEEL, 0, 1}));
    for (int side = LEFT; side <= RIGHT; side++) {
        float s = rig_side(side);
        figure_rod(self, HORSE_HEAD, (vec3){0.06f * s, 2.01f, 1.06f}, (vec3){0.09f * s, 2.19f, 1.07f},
                   0.038f, 0, colors.coat);
        figure_ball(self, (figure_part){.joint = HORSE_HEAD, .x = 0.092f * s, .sides = 6}, 1.9f, 1.2f,
                    (vec3){0.018f, 0.024f, 0.026f}, COLOR_BLACK);
        figure_loft(self, (figure_part){.joint = HORSE_HEAD, .other = HORSE_BODY, .x = 0.085f * s,
                                        .sides = 3, .bends = true}, FIGURE_RINGS(
            {1.66f, 1.33f, 0.008f, 0.014f, COLOR_LEATHER, 0, 0},
            {1.58f, 1,     0.008f, 0.014f, COLOR_LEATHER, 0.3f, 0},
            {1.68f, 0.27f, 0.008f, 0.014f, COLOR_LEATHER, 1, 0}));
    }
}
// clang-format on

void horse_body(figure *self) {
    static const horse_colors breeds[] = {{0x86522e, 0x3c2a20, 0x241a16, COLOR_LINEN},
                                          {0xcfcac2, 0x77726e, 0x4c4846, 0xe6e2da}};
    horse_colors colors = breeds[self->army];
    vec3 rest[HORSE_JOINTS];
    horse_rest(rest);
    for (int index = 0; index < 4; index++)
        leg(self, colors, index, rest[HORSE_UPPER_LEG + index]);
    barrel(self, colors);
    neck(self, colors);
    head(self, colors);
}
