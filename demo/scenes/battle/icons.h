/* An icon over each regiment, for when the camera is too high to tell the soldiers apart. */
#ifndef BATTLE_ICONS_H
#define BATTLE_ICONS_H

#include "scenes/battle/army.h"

typedef struct battle_icons {
    GLuint program, vertex_array, placed, command;
} battle_icons;

/* Optional: makes now what the first icons_draw would. */
bool icons_compile(battle_icons *icons, demo_app *app);
/* Draws over the picture. */
bool icons_draw(battle_icons *icons, demo_app *app, const battle_army *army,
                const demo_draw_args *args, float alpha);
void icons_destroy(battle_icons *icons);

#endif
