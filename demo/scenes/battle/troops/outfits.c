#include "scenes/battle/troops/outfits.h"

#include "common/noise.h"
#include "scenes/battle/troops/gear.h"
#include "scenes/battle/troops/horse.h"
#include "shaders/demo/army_types.h"

static const float POLE_HEIGHT = 5.4f; /* above the bearer's hand */

/* Gems are stouter than the man, since at a few pixels he would otherwise thin out to nothing. They
 * too have joints, so that the fallen lie at any distance. */
static void gem_man(figure *self, uint32_t coat, uint32_t hat) {
    uint32_t dark = shape_darker(coat, 0.3f);
    if (self->level == FIGURE_SPECK) {
        figure_gem(self, MAN_HIPS, (battle_gem){{0, 0.1f, 0}, 0.6f, 2.1f, 0, 3, dark, coat});
    } else if (self->level == FIGURE_GEM) {
        figure_gem(self, MAN_HIPS, (battle_gem){{0, 1.2f, 0}, 0.42f, 0.8f, 1.4f, 3, coat, hat});
    } else {
        figure_gem(self, MAN_CHEST, (battle_gem){{0, 1.3f, 0}, 0.33f, 0.32f, 0.85f, 4, coat, coat});
        figure_gem(
            self, MAN_HEAD,
            (battle_gem){
                {0, 1.7f, 0}, 0.17f, 0.24f, 0.24f, 3, demo_color_mix(hat, COLOR_SKIN, 0.5f), hat});
        for (int side = LEFT; side <= RIGHT; side++) {
            float x = 0.1f * rig_side(side);
            uint32_t first = self->matt.vertex_count;
            figure_gem(self, MAN_THIGH + side,
                       (battle_gem){{x, 0.95f, 0}, 0.16f, 0, 1.05f, 3, dark, dark});
            if (!self->matt.failed) /* its point goes with the foot */
                figure_bind(self, first + 3, MAN_FOOT + side);
        }
    }
}

/* Returns whether it is fine enough for headgear. */
static bool man(figure *self, man_dress dress, uint32_t hat) {
    if (self->level >= FIGURE_SKETCH)
        gem_man(self, dress.coat, hat);
    else
        man_body(self, dress);
    return self->level < FIGURE_SKETCH;
}

static uint32_t trim_of(const figure *self) {
    return self->army == 0 ? COLOR_GOLD : COLOR_LINEN;
}

static void swordsman(figure *self) {
    man_dress dress = {self->livery, trim_of(self), COLOR_MAIL, 0x5a5048, .hair = 0x5a3418};
    if (man(self, dress, COLOR_STEEL))
        gear_nasal_helmet(self);
    if (self->level <= FIGURE_SKETCH) {
        gear_shield(self);
        gear_sword(self);
    }
}

static void pikeman(figure *self) {
    man_dress dress = {self->livery,
                       trim_of(self),
                       0x8e8468,
                       shape_darker(self->livery, 0.5f),
                       .hair = self->army == 0 ? 0x4a3220 : 0x9a5a22,
                       .has_beard = true};
    if (man(self, dress, COLOR_STEEL))
        gear_kettle_hat(self);
    if (self->level <= FIGURE_GEM)
        gear_shaft(self, 0.95f, 2.15f, 0.02f, COLOR_WOOD);
}

static void archer(figure *self) {
    uint32_t hood = shape_darker(self->livery, 0.25f);
    man_dress dress = {demo_color_mix(self->livery, 0xffffff, 0.1f), COLOR_LEATHER, hood, 0x6c6a3c,
                       .hair = 0x8a6428};
    if (man(self, dress, hood))
        gear_hood(self, hood);
    if (self->level <= FIGURE_SKETCH)
        gear_bow_and_quiver(self);
}

/* The wind is from the west, so it is behind red and in blue's face. */
static void fly_flag(figure *self, int joint, battle_flag flag) {
    uint32_t first = self->matt.vertex_count;
    flag.top[0] = -MAN_HAND_X;
    flag.top[1] += MAN_HAND_Y;
    flag.length *= self->army == 0 ? 1.0f : -1.0f;
    flag.field = self->livery;
    flag.charge = trim_of(self);
    shape_flag(&self->matt, flag);
    figure_bind(self, first, joint);
}

static void knight(figure *self) {
    uint32_t dark = shape_darker(self->livery, 0.2f);
    if (self->level >= FIGURE_GEM) {
        bool speck = self->level == FIGURE_SPECK;
        figure_gem(self, HORSE_BODY,
                   (battle_gem){{0, speck ? 0.2f : 1.1f, 0},
                                0.95f,
                                speck ? 2.7f : 0.9f,
                                speck ? 0 : 1.2f,
                                3,
                                dark,
                                self->livery});
        if (!speck)
            gem_man(self, self->livery, COLOR_STEEL);
        return;
    }
    man_dress dress = {self->livery, trim_of(self),  COLOR_STEEL,
                       COLOR_STEEL,  .plated = true, .hides_face = true};
    horse_body(self);
    if (man(self, dress, COLOR_STEEL))
        gear_great_helm(self);
    gear_shield(self);
    gear_shaft(self, 0.8f, 2.4f, 0.026f, COLOR_LINEN);
    if (self->level <= FIGURE_ROUGH) /* either army's hangs down from a lowered lance */
        fly_flag(self, self->army == 0 ? MAN_HAND + RIGHT : MAN_PENNON,
                 (battle_flag){{0, 2.02f, 0},
                               .length = 0.62f,
                               .height = 0.26f,
                               .taper = 0.85f,
                               .flutter = 0.09f,
                               .folds = self->level == FIGURE_FINE ? 4 : 2 - self->level / 2});
}

static void ranks(figure *self) {
    const float spacing = ARMY_SPACING / ARMY_SIZE;
    int files = self->level == FIGURE_GEM ? 10 : 5;
    int rows = self->level == FIGURE_GEM ? 5 : 3;
    float pitch = spacing * ARMY_FILES / (float)files;
    for (int i = 0; i < files * rows; i++) {
        int row = i / files;
        float shade = (float)(demo_hash(i, 0, 0, 0) % 8) / 20;
        float x = ((float)(i % files) + 0.5f * (float)(1 - files + row % 2)) * pitch;
        float z =
            ((float)row + 0.5f * (float)(1 - rows)) * pitch - spacing * (1 + ARMY_RANKS / 2.0f);
        shape_gem(&self->matt, (battle_gem){{x, 0, z},
                                            0.5f * pitch,
                                            2.2f,
                                            0,
                                            3,
                                            shape_darker(self->livery, 0.15f + shade),
                                            demo_color_mix(self->livery, COLOR_STEEL, shade)});
    }
}

static void bearer(figure *self) {
    static const int folds[] = {12, 12, 12, 6, 1};
    man_dress dress = {self->livery,     trim_of(self),  COLOR_STEEL,      COLOR_STEEL,
                       .hair = 0xb8b0a4, .plated = true, .has_beard = true};
    if (self->level >= FIGURE_GEM)
        ranks(self);
    else if (man(self, dress, COLOR_STEEL))
        gear_nasal_helmet(self);
    if (self->level == FIGURE_SPECK)
        return;
    gear_shaft(self, 0.85f, POLE_HEIGHT, 0.032f, COLOR_WOOD);
    fly_flag(self, MAN_HAND + RIGHT,
             (battle_flag){{0, POLE_HEIGHT - 0.4f, 0},
                           .length = 3.4f,
                           .height = 1.9f,
                           .taper = 0.3f,
                           .flutter = 0.36f,
                           .folds = folds[self->level]});
}

void outfit_build(figure *self, int troop) {
    static void (*const outfits[ARMY_FIGURES])(figure *) = {swordsman, pikeman, archer, knight,
                                                            bearer};
    outfits[troop](self);
}
