/* The two armies. A kernel owns every unit, and none of their data ever crosses the bus. */
#ifndef BATTLE_ARMY_H
#define BATTLE_ARMY_H

#include <glad/gl.h>
#include <winnow/terrain.h>

#include "app/app.h"
#include "shaders/demo/army_types.h"

enum { ARMY_MAX_UNITS = 2000000, ARMY_MODELS = 2 * (ARMY_TROOPS + 1) };

typedef struct battle_army {
    uint32_t unit_count, regiment_count;
    uint32_t first_object;
    float march_length;
    double seconds; /* of battle, which pass faster than the app's when it is sped up */
    double scanned_at;
    uint64_t steps;

    GLuint kernel, units, poses, nearest, sensors[2], tally;
    /* Now and then the kernel writes the tally to mapped memory, which is read once a fence has
     * passed. The counters themselves stay in video memory. */
    GLuint tally_snapshot;
    const army_tally *mapped_tally;
    GLsync tally_fence;
    double snapshot_at; /* the app's time */
    army_tally losses;  /* as of the latest snapshot that has arrived */
} battle_army;

/* Adds `units` objects, and one more for the standard of each of the first regiments. `models`
 * are in pairs, red then blue: each troop, then the standard. `model_scale` brings them to a
 * soldier's size. */
bool army_create(battle_army *army, demo_app *app, const wn_terrain *terrain,
                 const wn_model models[ARMY_MODELS], float model_scale, uint32_t units,
                 uint32_t standards);
void army_destroy(battle_army *army);

bool army_advance(battle_army *army, demo_app *app, const wn_terrain *terrain, float seconds);

/* As of the last step: it waits for the GPU. */
army_tally army_read_losses(const battle_army *army);

/* Position and loudness of each unit, with what to play; position and importance of
 * each standard. */
wn_buffer army_sounds(const battle_army *army);
wn_buffer army_sound_data(const battle_army *army);
wn_buffer army_standards(const battle_army *army);

#endif
