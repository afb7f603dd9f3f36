#include "scenes/battle/troops/drill_poses.h"

// clang-format off

/* ---- Legs. In a fight the feet keep their places, and only the hips move. ---- */

#define PLANTED {{{0.15f, 0.09f, 0.27f}, {0, 5, 0}}, {{-0.17f, 0.09f, -0.24f}, {0, -50, 0}}}
static const man_legs READY = {{{0, 0.87f, 0}, {4, -22, 0}}, PLANTED};
static const man_legs COILED = {{{-0.03f, 0.86f, -0.09f}, {-3, -36, 0}}, PLANTED};
static const man_legs LUNGING = {{{0.03f, 0.8f, 0.15f}, {12, -2, 0}}, PLANTED};
static const man_legs DRIVING = {{{0.03f, 0.8f, 0.15f}, {10, -24, 0}}, PLANTED};
static const man_legs SIDE_ON = {{{0, 0.89f, 0}, {0, -48, 0}}, PLANTED};
static const man_legs REELING = {{{0, 0.85f, -0.13f}, {-14, -10, 0}}, PLANTED};
static const man_legs DOUBLED = {{{0, 0.8f, -0.07f}, {20, -10, 0}}, PLANTED};
static const man_legs AT_EASE = {{{0, 0.94f, 0}, {0}},
    {{{0.15f, 0.09f, 0.04f}, {0, 12, 0}}, {{-0.15f, 0.09f, -0.04f}, {0, -12, 0}}}};

static const man_legs BUCKLING = {{{0, 0.52f, -0.42f}, {-32, 0, 4}},
    {{{0.15f, 0.11f, 0.22f}, {-25, 5, 0}}, {{-0.17f, 0.09f, -0.2f}, {0, -30, 0}}}};
static const man_legs LANDING = {{{0, 0.14f, -0.6f}, {-76, 0, 0}},
    {{{0.2f, 0.4f, 0.12f}, {-70, 10, 0}}, {{-0.2f, 0.16f, -0.05f}, {-30, -20, 0}}}};
static const man_legs SUPINE = {{{0, 0.13f, -0.64f}, {-89, 0, 0}},
    {{{0.26f, 0.08f, 0.19f}, {-62, 35, 0}}, {{-0.2f, 0.09f, 0.04f}, {-25, -25, 0}}}};
#define TRAILING {{{0.14f, 0.16f, -0.3f}, {95, 0, 0}}, {{-0.15f, 0.16f, -0.33f}, {95, 0, 0}}}
static const man_legs KNEELING = {{{0, 0.5f, 0.04f}, {4, 0, 0}}, TRAILING};
static const man_legs TOPPLING = {{{0, 0.47f, 0.2f}, {28, 0, 4}}, TRAILING};
static const man_legs PRONE = {{{0, 0.14f, 0.5f}, {89, 0, 0}},
    {{{0.22f, 0.1f, -0.33f}, {150, 0, 0}}, {{-0.16f, 0.1f, -0.35f}, {150, 0, 0}}}};

#define STIRRUPS {{{0.41f, 1.06f, 0.2f}, {-8, 22, 0}}, {{-0.41f, 1.06f, 0.2f}, {-8, -22, 0}}}
static const man_legs SEATED = {{{0, 1.68f, 0}, {0}}, STIRRUPS};
static const man_legs RISING = {{{0, 1.73f, 0.06f}, {14, 0, 0}}, STIRRUPS};

/* ---- Falling, whatever he holds. It ends flat on the ground. ---- */

static const man_arms FLUNG = {.chest = {-18, 0, 0}, .head = {-32, 0, 8},
    .hands = {{{0.56f, 0.42f, 0.1f}, {-20, 50, 0}}, {{-0.54f, 0.55f, 0.1f}, {0, 0, 16}}}};
static const man_arms FLAILING = {.chest = {4, 0, 0}, .head = {-12, 0, 0},
    .hands = {{{0.55f, 0.5f, -0.05f}, {-50, 40, 0}}, {{-0.55f, 0.5f, -0.1f}, {0, -15, 42}}}};
static const man_arms JARRED = {.head = {-66, 0, 0},
    .hands = {{{0.6f, 0.26f, -0.4f}, {-75, 30, 0}}, {{-0.6f, 0.24f, -0.5f}, {0, -30, 76}}}};
static const man_arms SPREAD = {.head = {-92, 0, 18},
    .hands = {{{0.66f, -0.04f, -0.22f}, {-88, 30, 0}}, {{-0.66f, -0.07f, -0.7f}, {0, -35, 89}}}};
static const man_arms CLUTCHING = {.chest = {24, 0, 0}, .head = {38, 0, 0},
    .hands = {{{0.2f, 0.05f, 0.36f}, {10, 30, 0}}, {{-0.26f, 0.05f, 0.32f}, {25, 0, 14}}}};
static const man_arms SAGGING = {.chest = {8, 0, 0}, .head = {22, 0, 10},
    .hands = {{{0.36f, 0, 0.16f}, {-15, 60, 0}}, {{-0.36f, -0.04f, 0.2f}, {0, 20, 40}}}};
static const man_arms SPRAWLED = {.head = {84, 0, -20},
    .hands = {{{0.56f, -0.05f, 0.25f}, {-88, 120, 0}}, {{-0.5f, -0.08f, 0.8f}, {0, 45, 89}}}};
static const man_arms SLUMPED = {.chest = {18, 0, 0}, .head = {35, 0, 0},
    .hands = {{{0.24f, 0.1f, 0.4f}, {0, 80, 0}}, {{-0.24f, 0.3f, 0.5f}, {35, 0, 0}}}};

static const drill_move FALL_BACK = {{0.14f, &REELING, &FLUNG}, {0.42f, &BUCKLING, &FLAILING},
    {0.6f, &LANDING, &JARRED}, {0.82f, &SUPINE, &SPREAD}, {1, &SUPINE, &SPREAD}};
static const drill_move FALL_FORWARD = {{0.14f, &DOUBLED, &CLUTCHING}, {0.42f, &KNEELING, &SAGGING},
    {0.66f, &TOPPLING, &SAGGING}, {0.88f, &PRONE, &SPRAWLED}, {1, &PRONE, &SPRAWLED}};
static const drill_move FALL_MOUNTED = {{0.2f, &SEATED, &FLUNG}, {0.6f, &RISING, &CLUTCHING},
    {1, &SEATED, &SLUMPED}};

/* ---- Sword and shield ---- */

static const man_arms SWORD_CARRIED = {
    .hands = {{{0.3f, 0.14f, 0.17f}, {0, 58, 0}}, {{-0.28f, 0.04f, 0.2f}, {22, 0, 4}}}};
static const man_arms SWORD_RAISED = {.chest = {0, -10, 0},
    .hands = {{{0.17f, 0.24f, 0.44f}, {6, 18, 0}}, {{-0.38f, 0.62f, 0.24f}, {-8, 0, 8}}}};
static const man_arms SWORD_GUARD = {.chest = {4, 0, 0}, .head = {4, 0, 0},
    .hands = {{{0.2f, 0.22f, 0.42f}, {0, 20, 0}}, {{-0.34f, 0.22f, 0.2f}, {32, 0, 6}}}};
static const man_arms SWORD_HIGH = {.chest = {-8, -14, 0},
    .hands = {{{0.14f, 0.3f, 0.44f}, {-6, 8, 0}}, {{-0.33f, 0.84f, -0.2f}, {-78, 0, -12}}}};
static const man_arms SWORD_CUT = {.chest = {6, 26, 0}, .head = {8, 0, 0},
    .hands = {{{0.4f, 0.18f, 0.18f}, {0, 62, 0}}, {{-0.14f, 0.5f, 0.76f}, {68, 8, 0}}}};
static const man_arms SWORD_LOW = {.chest = {12, 36, 0}, .head = {12, 6, 0},
    .hands = {{{0.42f, 0.16f, 0.08f}, {0, 75, 0}}, {{0.02f, 0.1f, 0.58f}, {122, 28, 0}}}};
static const man_arms SWORD_DRAWN_BACK = {.chest = {2, -16, 0}, .head = {6, 0, 0},
    .hands = {{{0.08f, 0.4f, 0.46f}, {-16, 0, 0}}, {{-0.34f, 0.2f, -0.26f}, {82, 6, 0}}}};
static const man_arms SWORD_POINT = {.chest = {6, 32, 0}, .head = {6, 0, 0},
    .hands = {{{0.4f, 0.24f, 0.14f}, {0, 60, 0}}, {{-0.1f, 0.36f, 0.8f}, {88, 4, 0}}}};

static const drill_move CUT = {{0.36f, &COILED, &SWORD_HIGH}, {ARMY_BLOW, &LUNGING, &SWORD_CUT},
    {0.62f, &LUNGING, &SWORD_LOW}, {1, &READY, &SWORD_GUARD}};
static const drill_move STAB = {{0.36f, &COILED, &SWORD_DRAWN_BACK}, {ARMY_BLOW, &LUNGING, &SWORD_POINT},
    {0.58f, &LUNGING, &SWORD_POINT}, {1, &READY, &SWORD_GUARD}};

/* ---- Pike ---- */

static const man_arms PIKE_CARRIED = {
    .hands = {{{0.28f, -0.08f, 0.04f}, {0}}, {{-0.29f, 0.16f, 0.22f}, {-7, 0, 0}}}};
static const man_arms PIKE_LEVELLED = {.chest = {0, -34, 0}, .shaft = 0.45f,
    .hands = {{{0}, {0}}, {{-0.24f, 0.1f, -0.04f}, {76, 8, 0}}}};
static const man_arms PIKE_GUARD = {.chest = {4, -24, 0}, .shaft = 0.5f,
    .hands = {{{0}, {0}}, {{-0.22f, 0.08f, -0.14f}, {74, 8, 0}}}};
static const man_arms PIKE_BACK = {.chest = {0, -28, 0}, .shaft = 0.55f,
    .hands = {{{0}, {0}}, {{-0.21f, 0.14f, -0.42f}, {82, 7, 0}}}};
static const man_arms PIKE_OUT = {.chest = {6, -10, 0}, .head = {6, 0, 0}, .shaft = 0.34f,
    .hands = {{{0}, {0}}, {{-0.17f, 0.22f, 0.27f}, {84, 5, 0}}}};
static const man_arms PIKE_HIGH = {.chest = {-6, -28, 0}, .shaft = 0.5f,
    .hands = {{{0}, {0}}, {{-0.25f, 0.62f, -0.36f}, {88, 7, 0}}}};
static const man_arms PIKE_DOWN = {.chest = {8, -12, 0}, .head = {10, 0, 0}, .shaft = 0.36f,
    .hands = {{{0}, {0}}, {{-0.2f, 0.54f, 0.26f}, {97, 6, 0}}}};

static const drill_move PIKE_OVERARM = {{0.36f, &COILED, &PIKE_HIGH}, {ARMY_BLOW, &DRIVING, &PIKE_DOWN},
    {0.58f, &DRIVING, &PIKE_DOWN}, {1, &READY, &PIKE_GUARD}};
static const drill_move PIKE_THRUST = {{0.36f, &COILED, &PIKE_BACK}, {ARMY_BLOW, &DRIVING, &PIKE_OUT},
    {0.58f, &DRIVING, &PIKE_OUT}, {1, &READY, &PIKE_GUARD}};

/* ---- Bow ---- */

static const man_arms BOW_CARRIED = {
    .hands = {{{0.3f, 0.02f, 0.18f}, {24, 0, -4}}, {{-0.28f, -0.08f, 0.04f}, {0}}}};
static const man_arms BOW_AT_A_RUN = {
    .hands = {{{0.3f, 0.14f, 0.26f}, {30, 0, -8}}, {{-0.28f, 0.14f, 0.16f}, {0}}}};
static const man_arms BOW_NOCKED = {.chest = {6, -8, 0}, .head = {8, -8, 0}, .hooked = 1, .arrow = 1,
    .hands = {{{-0.1f, 0.2f, 0.46f}, {24, 0, 22}}, {{-0.14f, 0.28f, 0.28f}, {0}}}};
static const man_arms BOW_DRAWN = {.chest = {0, -32, 0}, .head = {0, -14, 0},
    .draw = 0.52f, .hooked = 1, .arrow = 1,
    .hands = {{{-0.13f, 0.58f, 0.78f}, {0, 0, 8}}, {{-0.16f, 0.6f, 0.06f}, {0}}}};
static const man_arms BOW_LOOSED = {.chest = {0, -34, 0}, .head = {0, -14, 0},
    .hands = {{{-0.13f, 0.58f, 0.79f}, {5, 0, 8}}, {{-0.22f, 0.6f, -0.08f}, {0}}}};
static const man_arms BOW_DRAWN_HIGH = {.chest = {0, -32, 16}, .head = {-26, -14, 0},
    .draw = 0.52f, .hooked = 1, .arrow = 1,
    .hands = {{{-0.16f, 0.88f, 0.56f}, {-30, 0, 8}}, {{-0.18f, 0.54f, -0.06f}, {0}}}};
static const man_arms BOW_LOOSED_HIGH = {.chest = {0, -34, 16}, .head = {-26, -14, 0},
    .hands = {{{-0.16f, 0.88f, 0.57f}, {-25, 0, 8}}, {{-0.24f, 0.5f, -0.2f}, {0}}}};
static const man_arms BOW_AT_QUIVER = {.chest = {0, -14, 0}, .head = {-4, -12, 0},
    .hands = {{{-0.06f, 0.3f, 0.54f}, {14, 0, 16}}, {{-0.1f, 0.74f, -0.3f}, {0}}}};

static const drill_move VOLLEY = {{0.3f, &SIDE_ON, &BOW_DRAWN_HIGH}, {ARMY_BLOW - 0.04f, &SIDE_ON, &BOW_DRAWN_HIGH},
    {ARMY_BLOW - 0.02f, &SIDE_ON, &BOW_LOOSED_HIGH}, {0.58f, &SIDE_ON, &BOW_LOOSED_HIGH},
    {0.78f, &SIDE_ON, &BOW_AT_QUIVER}, {1, &SIDE_ON, &BOW_NOCKED}};
static const drill_move SHOT = {{0.3f, &SIDE_ON, &BOW_DRAWN}, {ARMY_BLOW - 0.04f, &SIDE_ON, &BOW_DRAWN},
    {ARMY_BLOW - 0.02f, &SIDE_ON, &BOW_LOOSED}, {0.58f, &SIDE_ON, &BOW_LOOSED},
    {0.78f, &SIDE_ON, &BOW_AT_QUIVER}, {1, &SIDE_ON, &BOW_NOCKED}};

/* ---- Lance ---- */

static const man_arms LANCE_CARRIED = {
    .hands = {{{0.26f, 0.16f, 0.24f}, {0, 55, 0}}, {{-0.36f, 0.12f, 0.22f}, {4, 0, 2}}}};
static const man_arms LANCE_COUCHED = {.chest = {6, -10, 0}, .head = {6, 0, 0},
    .hands = {{{0.2f, 0.26f, 0.42f}, {6, 30, 0}}, {{-0.3f, 0.24f, 0.26f}, {90, 2, 0}}}};
static const man_arms LANCE_GUARD = {
    .hands = {{{0.25f, 0.2f, 0.28f}, {0, 45, 0}}, {{-0.36f, 0.16f, 0.16f}, {48, 0, 0}}}};
static const man_arms LANCE_HIGH = {.chest = {12, -26, 0}, .head = {22, 0, 0},
    .hands = {{{0.2f, 0.24f, 0.4f}, {0, 35, 0}}, {{-0.38f, 0.76f, -0.2f}, {112, 5, 0}}}};
static const man_arms LANCE_BACK = {.chest = {0, -30, 0}, .head = {8, 0, 0},
    .hands = {{{0.2f, 0.24f, 0.36f}, {0, 35, 0}}, {{-0.36f, 0.24f, -0.36f}, {96, 4, 0}}}};
static const man_arms LANCE_OUT = {.chest = {10, 18, 0}, .head = {16, 0, 0},
    .hands = {{{0.32f, 0.16f, 0.22f}, {0, 65, 0}}, {{-0.3f, 0.26f, 0.56f}, {104, 5, 0}}}};

static const drill_move LANCE_OVERARM = {{0.36f, &RISING, &LANCE_HIGH}, {ARMY_BLOW, &RISING, &LANCE_OUT},
    {0.6f, &RISING, &LANCE_OUT}, {1, &SEATED, &LANCE_GUARD}};
static const drill_move LANCE_THRUST = {{0.36f, &SEATED, &LANCE_BACK}, {ARMY_BLOW, &RISING, &LANCE_OUT},
    {0.6f, &RISING, &LANCE_OUT}, {1, &SEATED, &LANCE_GUARD}};

/* ---- Standard ---- */

static const man_arms POLE_HELD = {.shaft = 0.32f, .hands = {{{0}, {0}}, {{-0.13f, 0.1f, 0.3f}, {0, 0, 1}}}};
static const drill_move POLE_STILL = {{1, &AT_EASE, &POLE_HELD}};

const drill_book DRILL_BOOKS[ARMY_FIGURES] = {
    {&READY, &SWORD_GUARD, &SWORD_CARRIED, &SWORD_RAISED, {0.03f, 0.09f}, CUT, STAB, FALL_BACK, FALL_FORWARD},
    {&READY, &PIKE_GUARD, &PIKE_CARRIED, &PIKE_LEVELLED, {0.2f, 0.02f}, PIKE_OVERARM, PIKE_THRUST, FALL_BACK, FALL_FORWARD},
    {&SIDE_ON, &BOW_NOCKED, &BOW_CARRIED, &BOW_AT_A_RUN, {0.09f, 0.2f}, VOLLEY, SHOT, FALL_BACK, FALL_FORWARD},
    {&SEATED, &LANCE_GUARD, &LANCE_CARRIED, &LANCE_COUCHED, {0, 0}, LANCE_OVERARM, LANCE_THRUST, FALL_MOUNTED, FALL_MOUNTED},
    {&AT_EASE, &POLE_HELD, &POLE_HELD, &POLE_HELD, {0, 0}, POLE_STILL, POLE_STILL, FALL_BACK, FALL_FORWARD}};

// clang-format on
