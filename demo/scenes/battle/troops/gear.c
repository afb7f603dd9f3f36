#include "scenes/battle/troops/gear.h"

// clang-format off
void gear_nasal_helmet(figure *self) {
    figure_part part = {.joint = MAN_HEAD, .sides = 12, .steel = true};
    figure_loft(self, part, FIGURE_RINGS(
        {1.72f,  0, 0.1f,   0.11f,  COLOR_BLACK, 0, 0},
        {1.715f, 0, 0.126f, 0.136f, self->level < 2 ? COLOR_GOLD : COLOR_STEEL, 0, 2},
        {1.745f, 0, 0.125f, 0.135f, COLOR_STEEL, 0, 1},
        {1.8f,   0, 0.108f, 0.117f, COLOR_STEEL, 0, 0},
        {1.86f,  0, 0.064f, 0.07f,  COLOR_STEEL, 0, 1},
        {1.915f, 0, 0,      0,      COLOR_STEEL, 0, 2}));
    figure_loft(self, (figure_part){.joint = MAN_HEAD, .sides = 4, .steel = true}, FIGURE_RINGS(
        {1.645f, 0.15f,  0,      0,      COLOR_STEEL, 0, 0},
        {1.655f, 0.148f, 0.014f, 0.006f, COLOR_STEEL, 0, 0},
        {1.74f,  0.134f, 0.011f, 0.006f, COLOR_STEEL, 0, 0}));
    figure_loft(self, (figure_part){.joint = MAN_HEAD, .other = MAN_CHEST, .sides = 10, .opening = 130,
                                    .lined = true}, FIGURE_RINGS(
        {1.5f,  0, 0.135f, 0.14f,  COLOR_MAIL, 0.6f, 1},
        {1.6f,  0, 0.126f, 0.136f, COLOR_MAIL, 0,    0},
        {1.72f, 0, 0.121f, 0.131f, COLOR_MAIL, 0,    1}));
}

void gear_kettle_hat(figure *self) {
    figure_loft(self, (figure_part){.joint = MAN_HEAD, .sides = 12, .steel = true}, FIGURE_RINGS(
        {1.75f,  0, 0.09f,  0.1f,   COLOR_MAIL,   0, 1},
        {1.722f, 0, 0.195f, 0.205f, COLOR_STEEL,  0, 2},
        {1.765f, 0, 0.124f, 0.133f, self->level == 0 ? self->livery : COLOR_STEEL, 0, 1},
        {1.79f,  0, 0.121f, 0.13f,  COLOR_STEEL,  0, 0},
        {1.85f,  0, 0.086f, 0.094f, COLOR_STEEL,  0, 1},
        {1.885f, 0, 0,      0,      COLOR_STEEL,  0, 2}));
}

void gear_hood(figure *self, uint32_t color) {
    figure_loft(self, (figure_part){.joint = MAN_HEAD, .sides = 10}, FIGURE_RINGS(
        {1.735f, 0,      0.1f,   0.11f,  COLOR_BLACK, 0, 0},
        {1.725f, 0.004f, 0.13f,  0.142f, color,       0, 2},
        {1.79f,  -0.01f, 0.112f, 0.128f, color,       0, 0},
        {1.84f,  -0.04f, 0.066f, 0.09f,  color,       0, 1},
        {1.87f,  -0.14f, 0,      0,      color,       0, 2}));
    figure_loft(self, (figure_part){.joint = MAN_HEAD, .other = MAN_CHEST, .sides = 10, .opening = 115,
                                    .lined = true}, FIGURE_RINGS(
        {1.49f, 0,      0.125f, 0.125f, color, 0.7f, 1},
        {1.61f, 0,      0.133f, 0.146f, color, 0,    1},
        {1.73f, 0.004f, 0.129f, 0.141f, color, 0,    1}));
    if (self->level < FIGURE_ROUGH)
        figure_rod(self, MAN_HEAD, (vec3){0.115f, 1.76f, 0.01f}, (vec3){0.14f, 1.93f, -0.15f}, 0.022f,
                   0, COLOR_LINEN);
}

void gear_great_helm(figure *self) {
    figure_part part = {.joint = MAN_HEAD, .sides = 10, .steel = true};
    figure_loft(self, part, FIGURE_RINGS(
        {1.51f, 0.012f, 0.112f, 0.128f, COLOR_STEEL, 0, 2},
        {1.66f, 0.008f, 0.128f, 0.146f, COLOR_STEEL, 0, 1},
        {1.72f, 0.005f, 0.128f, 0.143f, COLOR_STEEL, 0, 0},
        {1.81f, 0,      0.104f, 0.114f, COLOR_STEEL, 0, 2},
        {1.84f, 0,      0,      0,      COLOR_STEEL, 0, 2}));
    figure_loft(self, (figure_part){.joint = MAN_HEAD, .sides = 6, .bends = true}, FIGURE_RINGS(
        {1.82f, 0.01f,  0.03f,  0.03f,  self->livery, 0, 2},
        {1.95f, -0.02f, 0.04f,  0.055f, self->livery, 0, 2},
        {2,     -0.12f, 0.05f,  0.065f, self->livery, 0, 0},
        {1.94f, -0.24f, 0.04f,  0.05f,  self->livery, 0, 1},
        {1.78f, -0.31f, 0,      0,      self->livery, 0, 2}));
    for (int side = LEFT; side <= RIGHT && self->level < FIGURE_ROUGH; side++) {
        float s = rig_side(side);
        figure_rod(self, MAN_HEAD, (vec3){0.008f * s, 1.685f, 0.151f}, (vec3){0.085f * s, 1.688f, 0.12f},
                   0.014f, 0.012f, COLOR_BLACK);
    }
    figure_loft(self, (figure_part){.joint = MAN_HEAD, .sides = 4, .steel = true}, FIGURE_RINGS(
        {1.51f, 0.14f,  0.014f, 0.008f, COLOR_GOLD, 0, 1},
        {1.68f, 0.157f, 0.014f, 0.01f,  COLOR_GOLD, 0, 1},
        {1.81f, 0.116f, 0.014f, 0.008f, COLOR_GOLD, 0, 1}));
}

/* Red bears a gold cross, and blue a white one. */
void gear_shield(figure *self) {
    const float y = MAN_HAND_Y;
    uint32_t charge = self->army == 0 ? COLOR_GOLD : COLOR_LINEN;
    figure_part part = {.joint = MAN_HAND + LEFT, .x = MAN_HAND_X, .sides = 4};
    if (self->level >= FIGURE_ROUGH) {
        uint32_t first = self->matt.vertex_count;
        float x = MAN_HAND_X;
        shape_sheet(&self->matt, (vec3){x - 0.12f, y - 0.36f, 0.09f}, (vec3){x + 0.12f, y - 0.36f, 0.09f},
                    (vec3){x + 0.26f, y + 0.27f, 0.09f}, (vec3){x - 0.26f, y + 0.27f, 0.09f}, self->livery);
        if (self->level == FIGURE_ROUGH) {
            demo_mesh_box(&self->matt, (vec3){x - 0.04f, y - 0.35f, 0}, (vec3){x + 0.04f, y + 0.26f, 0.1f},
                          DEMO_FACE_FRONT, charge);
            demo_mesh_box(&self->matt, (vec3){x - 0.21f, y + 0.04f, 0}, (vec3){x + 0.21f, y + 0.12f, 0.1f},
                          DEMO_FACE_FRONT, charge);
        }
        shape_stiffen(&self->matt, first);
        figure_bind(self, first, part.joint);
        return;
    }
    figure_loft(self, part, FIGURE_RINGS(
        {y - 0.4f,  0.085f, 0,      0,      self->livery, 0, 1},
        {y - 0.3f,  0.085f, 0.105f, 0.018f, self->livery, 0, 0},
        {y - 0.14f, 0.085f, 0.18f,  0.028f, self->livery, 0, 1},
        {y + 0.04f, 0.085f, 0.21f,  0.032f, charge,       0, 1},
        {y + 0.12f, 0.085f, 0.212f, 0.032f, self->livery, 0, 1},
        {y + 0.26f, 0.085f, 0.212f, 0.032f, self->livery, 0, 1},
        {y + 0.26f, 0.085f, 0,      0,      self->livery, 0, 1}));
    figure_loft(self, part, FIGURE_RINGS(
        {y - 0.37f,  0.09f,  0,     0,      charge, 0, 1},
        {y - 0.3f,   0.098f, 0.04f, 0.011f, charge, 0, 0},
        {y - 0.14f,  0.11f,  0.04f, 0.011f, charge, 0, 1},
        {y + 0.04f,  0.114f, 0.04f, 0.011f, charge, 0, 0},
        {y + 0.258f, 0.114f, 0.04f, 0.011f, charge, 0, 1}));
    /* The boards behind the face, which show around it as a rim. */
    figure_loft(self, part, FIGURE_RINGS(
        {y - 0.44f,  0.07f, 0,      0,      0x86603c, 0, 1},
        {y - 0.32f,  0.07f, 0.125f, 0.018f, 0x86603c, 0, 0},
        {y - 0.15f,  0.07f, 0.2f,   0.024f, 0x86603c, 0, 1},
        {y + 0.04f,  0.07f, 0.23f,  0.026f, 0x86603c, 0, 0},
        {y + 0.282f, 0.07f, 0.232f, 0.026f, 0x86603c, 0, 1},
        {y + 0.282f, 0.07f, 0,      0,      0x86603c, 0, 1}));
}

void gear_sword(figure *self) {
    const float x = -MAN_HAND_X;
    const float y = MAN_HAND_Y;
    figure_part part = {.joint = MAN_HAND + RIGHT, .x = x, .sides = 4, .steel = true, .faceted = true};
    if (self->level >= FIGURE_ROUGH) {
        figure_rod(self, part.joint, (vec3){x, y, 0}, (vec3){x, y + 0.95f, 0}, 0.04f, 0, COLOR_STEEL);
        return;
    }
    figure_loft(self, part, FIGURE_RINGS(
        {y + 0.07f, 0, 0.01f,  0.034f, 0xe4e8ee, 0, 1},
        {y + 0.76f, 0, 0.007f, 0.026f, 0xe4e8ee, 0, 1},
        {y + 0.88f, 0, 0,      0,      0xe4e8ee, 0, 1}));
    part.faceted = false;
    figure_ball(self, part, y + 0.07f, 0, (vec3){0.018f, 0.018f, 0.115f}, COLOR_GOLD);
    if (self->level == FIGURE_FINE) {
        figure_ball(self, part, y - 0.085f, 0, (vec3){0.026f, 0.03f, 0.026f}, COLOR_GOLD);
        figure_rod(self, MAN_HIPS, (vec3){0.19f, 1, 0.06f}, (vec3){0.29f, 0.46f, -0.36f}, 0.032f, 0.016f,
                   COLOR_LEATHER);
    }
}

void gear_shaft(figure *self, float below, float above, float radius, uint32_t color) {
    const float x = -MAN_HAND_X;
    const float tip = MAN_HAND_Y + above;
    const int hand = MAN_HAND + RIGHT;
    if (self->level >= FIGURE_ROUGH) {
        figure_rod(self, hand, (vec3){x, MAN_HAND_Y - below, 0}, (vec3){x, tip + 0.1f, 0},
                   radius + 0.018f * (float)(self->level - 1), 0, color);
        return;
    }
    figure_rod(self, hand, (vec3){x, MAN_HAND_Y - below, 0}, (vec3){x, tip - 0.28f, 0}, radius,
               0.75f * radius, color);
    figure_loft(self, (figure_part){.joint = hand, .x = x, .sides = 4, .steel = true, .faceted = true},
                FIGURE_RINGS(
        {tip - 0.36f, 0, radius, radius, 0xe4e8ee, 0, 1},
        {tip - 0.27f, 0, 0.016f, 0.016f, 0xe4e8ee, 0, 0},
        {tip - 0.2f,  0, 0.014f, 0.046f, 0xe4e8ee, 0, 1},
        {tip,         0, 0,      0,      0xe4e8ee, 0, 1}));
}

static void arrow(figure *self, int joint, vec3 nock, vec3 along, float length) {
    vec3 points[3];
    const float reach[] = {0.14f, length - 0.07f, length};
    for (int i = 0; i < 3; i++) {
        glm_vec3_copy(nock, points[i]);
        glm_vec3_muladds(along, reach[i], points[i]);
    }
    figure_rod(self, joint, nock, points[0], 0.024f, 0, COLOR_LINEN);
    figure_rod(self, joint, nock, points[1], 0.008f, 0.008f, COLOR_WOOD);
    if (joint == MAN_ARROW)
        figure_rod(self, joint, points[1], points[2], 0.018f, 0, COLOR_STEEL);
}

/* The bow's tips follow its string a little, so that it bends as it is drawn. */
void gear_bow_and_quiver(figure *self) {
    const float x = MAN_HAND_X;
    const float y = MAN_HAND_Y;
    const float thick = self->level < FIGURE_ROUGH ? 0.02f : 0.03f;
    figure_part part = {.joint = MAN_HAND + LEFT, .other = MAN_NOCK, .x = x, .sides = 5, .bends = true};
    figure_loft(self, part, FIGURE_RINGS(
        {y - 0.78f, -MAN_BRACE, 0,            0,            COLOR_WOOD, 0.25f, 3},
        {y - 0.58f, -0.09f,     0.7f * thick, 0.7f * thick, COLOR_WOOD, 0.13f, 1},
        {y - 0.3f,  -0.022f,    0.9f * thick, 0.9f * thick, COLOR_WOOD, 0.03f, 1},
        {y,         0,          thick,        thick,        COLOR_WOOD, 0,     3},
        {y + 0.3f,  -0.022f,    0.9f * thick, 0.9f * thick, COLOR_WOOD, 0.03f, 1},
        {y + 0.58f, -0.09f,     0.7f * thick, 0.7f * thick, COLOR_WOOD, 0.13f, 1},
        {y + 0.78f, -MAN_BRACE, 0,            0,            COLOR_WOOD, 0.25f, 3}));
    if (self->level >= FIGURE_ROUGH)
        return;
    part.sides = 3;
    figure_loft(self, part, FIGURE_RINGS(
        {y - 0.77f, -MAN_BRACE, 0.004f, 0.004f, COLOR_LINEN, 0.25f, 1},
        {y,         -MAN_BRACE, 0.004f, 0.004f, COLOR_LINEN, 1,     1},
        {y + 0.77f, -MAN_BRACE, 0.004f, 0.004f, COLOR_LINEN, 0.25f, 1}));
    arrow(self, MAN_ARROW, (vec3){x + 0.02f, y + 0.05f, -MAN_BRACE}, GLM_ZUP, 0.85f);

    figure_rod(self, MAN_CHEST, (vec3){0.1f, 1.02f, -0.17f}, (vec3){-0.13f, 1.5f, -0.19f}, 0.045f, 0.06f,
               COLOR_LEATHER);
    for (int i = 0; i < (self->level == FIGURE_FINE ? 3 : 1); i++)
        arrow(self, MAN_CHEST, (vec3){-0.2f - 0.025f * (float)(i - 1), 1.69f - 0.02f * (float)i,
                                      -0.18f - 0.03f * (float)(i % 2)},
              (vec3){0.4f, -0.91f, 0}, 0.4f);
}
// clang-format on
