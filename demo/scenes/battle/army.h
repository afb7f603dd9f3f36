/* The two armies. A kernel owns every unit, and none of their data ever crosses the bus. */
#ifndef BATTLE_ARMY_H
#define BATTLE_ARMY_H

#include <glad/gl.h>
#include <winnow/animation.h>
#include <winnow/terrain.h>

#include "app/app.h"
#include "shaders/demo/army_types.h"

enum { ARMY_MAX_UNITS = 2000000 };

/* Who plays the units: each troop, and then the standard bearer. */
typedef struct army_cast {
    wn_model models[ARMY_FIGURES][2];        /* red, blue */
    wn_clip clips[ARMY_FIGURES][ARMY_CLIPS]; /* each a second long */
    float scale;                             /* that brings the models to life size */
    /* For a user's model: all play the first clip, if there is one, at its own pace, and they fall
     * by tipping over. */
    bool has_one_clip;
} army_cast;

typedef struct battle_army {
    uint32_t unit_count, regiment_count;
    uint32_t first_object;
    float march_length;
    double seconds; /* of battle, which pass faster than the app's when it is sped up */
    double scanned_at;
    uint64_t steps;
    bool has_new_choice;

    GLuint kernel, units, poses, nearest, sensors[2], cells, tally;
    wn_animator *animator; /* NULL if the cast has no clips */
    /* Now and then the kernel writes the tally to mapped memory, which is read once a fence has
     * passed. The counters themselves stay in video memory. */
    GLuint tally_snapshot;
    const army_tally *mapped_tally;
    GLsync tally_fence;
    double snapshot_at; /* the app's time */
    army_tally losses;  /* as of the latest snapshot that has arrived */
} battle_army;

/* Adds `units` objects, and one more for the standard of each of the first regiments. Call
 * it before the scene fills: the animator keeps a state for every index up to the highest that
 * plays. */
bool army_create(battle_army *army, demo_app *app, const army_cast *cast, uint32_t units,
                 uint32_t standards);
/* Makes its kernel, before the first step. */
bool army_take_field(battle_army *army, demo_app *app, const wn_terrain *terrain,
                     const army_cast *cast);
void army_destroy(battle_army *army);

/* It also sets the renderer's clock to the battle's, so that clips and the wind pause and hurry
 * with it. Units give way to the app's camera. */
bool army_advance(battle_army *army, demo_app *app, const wn_terrain *terrain, float seconds);

/* From the next step until it is replaced, this unit alone is on ARMY_LAYER_CHOSEN. Returns whether
 * the object is a unit. The army must have some. */
bool army_choose(battle_army *army, wn_object object);

/* As of the last step: it waits for the GPU. */
army_tally army_read_losses(const battle_army *army);

/* Position and loudness of each unit, with what to play; position and importance of
 * each standard. */
wn_buffer army_sounds(const battle_army *army);
wn_buffer army_sound_data(const battle_army *army);
wn_buffer army_standards(const battle_army *army);

#endif
