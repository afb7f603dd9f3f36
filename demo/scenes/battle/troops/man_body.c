/* A man's body and clothes. */
#include "scenes/battle/troops/man.h"

// clang-format off
static void leg(figure *self, man_dress dress, int side) {
    float x = 0.1f * rig_side(side);
    uint32_t boot = dress.plated ? COLOR_STEEL : COLOR_LEATHER;
    uint32_t cuff = demo_color_mix(boot, COLOR_WOOD, dress.plated ? 0 : 0.35f);
    figure_loft(self, (figure_part){.joint = MAN_SHIN + side, .other = MAN_THIGH + side, .x = x,
                                    .sides = 8, .steel = dress.plated}, FIGURE_RINGS(
        {0.05f, 0,       0.052f, 0.058f, boot,       0,    2},
        {0.16f, -0.005f, 0.048f, 0.052f, boot,       0,    0},
        {0.33f, -0.012f, 0.068f, 0.074f, cuff,       0,    0},
        {0.4f,  -0.005f, 0.076f, 0.08f,  dress.hose, 0,    1},
        {0.41f, -0.005f, 0.06f,  0.064f, dress.hose, 0,    0},
        {0.5f,  0.008f,  0.068f, 0.074f, dress.hose, 0.5f, 2},
        {0.6f,  0.004f,  0.076f, 0.08f,  dress.hose, 1,    0},
        {0.8f,  0,       0.062f, 0.07f,  dress.hose, 1,    2}));
    figure_loft(self, (figure_part){.joint = MAN_FOOT + side, .x = x, .sides = 6, .bends = true,
                                    .steel = dress.plated}, FIGURE_RINGS(
        {0.05f,  -0.08f, 0,      0,      boot, 0, 1},
        {0.058f, -0.05f, 0.055f, 0.056f, boot, 0, 2},
        {0.052f, 0.04f,  0.06f,  0.052f, boot, 0, 0},
        {0.036f, 0.14f,  0.058f, 0.036f, boot, 0, 1},
        {0.025f, 0.2f,   0,      0,      boot, 0, 2}));
}

static void arm(figure *self, man_dress dress, int side) {
    float x = MAN_HAND_X * rig_side(side);
    uint32_t glove = dress.plated ? COLOR_STEEL : COLOR_LEATHER;
    figure_loft(self, (figure_part){.joint = MAN_FOREARM + side, .other = MAN_ARM + side, .x = x,
                                    .sides = 8, .steel = dress.plated}, FIGURE_RINGS(
        {0.85f, 0, 0.036f, 0.036f, self->level < 2 ? glove : dress.sleeves, 0, 2},
        {1.01f, 0, 0.06f,  0.06f,  dress.sleeves, 0,    1},
        {1.02f, 0, 0.05f,  0.05f,  dress.sleeves, 0,    0},
        {1.14f, 0, 0.056f, 0.058f, dress.sleeves, 0.5f, 2},
        {1.23f, 0, 0.061f, 0.064f, dress.sleeves, 1,    0},
        {1.45f, 0, 0.064f, 0.07f,  dress.sleeves, 1,    2}));
    if (self->level == FIGURE_ROUGH)
        return;
    uint32_t shoulder = dress.plated ? COLOR_STEEL : dress.coat;
    figure_loft(self, (figure_part){.joint = MAN_ARM + side, .x = x, .sides = 8,
                                    .steel = dress.plated}, FIGURE_RINGS(
        {1.31f,  0, 0.06f,  0.06f,  dress.trim, 0, 0},
        {1.3f,   0, 0.08f,  0.086f, self->level == 0 ? dress.trim : shoulder, 0, 1},
        {1.325f, 0, 0.083f, 0.089f, shoulder,   0, 0},
        {1.44f,  0, 0.088f, 0.096f, shoulder,   0, 1},
        {1.495f, 0, 0.055f, 0.062f, shoulder,   0, 0},
        {1.51f,  0, 0,      0,      shoulder,   0, 1}));
    figure_ball(self, (figure_part){.joint = MAN_HAND + side, .x = x, .sides = 6, .steel = dress.plated},
                MAN_HAND_Y, 0, (vec3){0.052f, 0.062f, 0.056f}, dress.plated ? glove : COLOR_SKIN);
}

static void trunk(figure *self, man_dress dress) {
    uint32_t skirt = shape_darker(dress.coat, 0.12f);
    uint32_t chest = dress.coat;
    figure_loft(self, (figure_part){.joint = MAN_HIPS, .other = MAN_THIGH, .sides = 12,
                                    .paired = true, .boxy = self->level == FIGURE_ROUGH}, FIGURE_RINGS(
        {0.8f,  0, 0,      0,      COLOR_BLACK,   0.3f,  1},
        {0.66f, 0, 0.232f, 0.172f, self->level < 2 ? dress.trim : skirt, 0.85f, 2},
        {0.7f,  0, 0.229f, 0.169f, skirt,         0.8f,  1},
        {0.88f, 0, 0.205f, 0.15f,  skirt,         0.3f,  0},
        {1,     0, 0.17f,  0.126f, COLOR_LEATHER, 0,     1},
        {1.06f, 0, 0.168f, 0.125f, COLOR_LEATHER, 0,     2}));
    figure_loft(self, (figure_part){.joint = MAN_CHEST, .other = MAN_HIPS, .sides = 12,
                                    .boxy = self->level == FIGURE_ROUGH}, FIGURE_RINGS(
        {1.055f, 0,      0.162f, 0.119f, chest, 1,    2},
        {1.15f,  0.005f, 0.178f, 0.134f, chest, 0.3f, 0},
        {1.32f,  0.012f, 0.208f, 0.15f,  chest, 0,    1},
        {1.45f,  0,      0.205f, 0.12f,  chest, 0,    2},
        {1.54f,  0,      0,      0,      chest, 0,    2}));
    if (self->level == FIGURE_ROUGH)
        return;
    uint32_t collar = dress.plated ? COLOR_STEEL : dress.sleeves;
    figure_loft(self, (figure_part){.joint = MAN_CHEST, .other = MAN_HEAD, .sides = 12,
                                    .steel = dress.plated}, FIGURE_RINGS(
        {1.45f, 0, 0.19f,  0.136f, collar, 0,    1},
        {1.52f, 0, 0.115f, 0.098f, collar, 0,    0},
        {1.57f, 0, 0.07f,  0.068f, collar, 0.7f, 1}));
    if (self->level == FIGURE_FINE) {
        figure_ball(self, (figure_part){.joint = MAN_HIPS, .sides = 4, .steel = true}, 1.03f, 0.125f,
                    (vec3){0.04f, 0.04f, 0.016f}, COLOR_GOLD);
        figure_ball(self, (figure_part){.joint = MAN_HIPS, .x = -0.14f, .sides = 6}, 0.94f, -0.1f,
                    (vec3){0.06f, 0.075f, 0.05f}, COLOR_WOOD);
    }
}

static void eye(figure *self, man_dress dress, float side) {
    if (self->level == FIGURE_PLAIN) {
        figure_rod(self, MAN_HEAD, (vec3){0.028f * side, 1.678f, 0.103f},
                   (vec3){0.062f * side, 1.684f, 0.086f}, 0.012f, 0.01f, COLOR_BLACK);
        return;
    }
    figure_part part = {.joint = MAN_HEAD, .x = 0.045f * side, .sides = 6};
    figure_ball(self, part, 1.675f, 0.105f, (vec3){0.026f, 0.017f, 0.014f}, 0xfaf6ee);
    part.x = 0.043f * side;
    figure_ball(self, part, 1.675f, 0.116f, (vec3){0.012f, 0.015f, 0.007f}, COLOR_BLACK);
    figure_rod(self, MAN_HEAD, (vec3){0.016f * side, 1.693f, 0.121f},
               (vec3){0.078f * side, 1.709f, 0.096f}, 0.011f, 0.007f, dress.hair);
    figure_rod(self, MAN_HEAD, (vec3){0, 1.618f, 0.121f}, (vec3){0.058f * side, 1.594f, 0.106f},
               0.014f, 0.005f, dress.hair);
}

static void head(figure *self, man_dress dress) {
    figure_loft(self, (figure_part){.joint = MAN_HEAD, .sides = 10}, FIGURE_RINGS(
        {1.525f, 0.03f,  0,      0,      COLOR_SKIN, 0, 1},
        {self->level < 2 ? 1.55f : 1.49f, 0.022f, 0.068f, 0.08f, COLOR_SKIN, 0, 2},
        {1.61f,  0.008f, 0.1f,   0.108f, COLOR_SKIN, 0, 1},
        {1.68f,  0,      0.108f, 0.116f, COLOR_SKIN, 0, 0},
        {1.75f,  0,      0.104f, 0.112f, COLOR_SKIN, 0, 2}));
    if (self->level == FIGURE_ROUGH)
        return;
    figure_loft(self, (figure_part){.joint = MAN_HEAD, .sides = 10, .opening = 150}, FIGURE_RINGS(
        {1.55f, -0.005f, 0.085f, 0.09f,  dress.hair, 0, 1},
        {1.61f, 0,       0.116f, 0.126f, dress.hair, 0, 1},
        {1.74f, 0,       0.114f, 0.122f, dress.hair, 0, 1}));
    figure_loft(self, (figure_part){.joint = MAN_HEAD, .sides = 4}, FIGURE_RINGS(
        {1.622f, 0.118f, 0,      0,      0xc88866, 0, 0},
        {1.633f, 0.12f,  0.021f, 0.025f, 0xe4a07c, 0, 1},
        {1.7f,   0.112f, 0,      0,      0xe4a07c, 0, 1}));
    eye(self, dress, 1);
    eye(self, dress, -1);
    if (dress.has_beard)
        figure_ball(self, (figure_part){.joint = MAN_HEAD, .sides = 8}, 1.552f, 0.052f,
                    (vec3){0.088f, 0.062f, 0.072f}, dress.hair);
    if (self->level == FIGURE_FINE)
        figure_ball(self, (figure_part){.joint = MAN_HEAD, .sides = 4}, 1.59f, 0.111f,
                    (vec3){0.028f, 0.009f, 0.012f}, 0x7a3028);
}
// clang-format on

void man_body(figure *self, man_dress dress) {
    for (int side = LEFT; side <= RIGHT; side++) {
        leg(self, dress, side);
        arm(self, dress, side);
    }
    trunk(self, dress);
    if (!dress.hides_face)
        head(self, dress);
}
