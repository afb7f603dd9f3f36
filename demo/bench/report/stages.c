#include "report/stages.h"

#include <string.h>

static const stage_meaning meanings[] = {
    {"drawing", "draws what the camera sees, with its materials, lights and sky",
     "It grows with triangles, resolution, samples, and layers of leaves or glass."},
    {"shadows", "draws the shadow casters again, into the shadow maps",
     "It grows with shadow triangles: with the reach, the cascades and each caster's detail."},
    {"prepass", "draws depth before the lights, so that each pixel is lit once",
     "It grows with triangles and resolution."},
    {"receivers", "finds where the picture will look in the shadow maps, to leave casters out",
     "It grows with resolution and samples."},
    {"count", "culls: finds the objects in view, and picks a level of detail for each",
     "It grows with the objects near the camera and in the shadows' reach, not with triangles."},
    {"write", "lists the objects that are left after culling, for drawing",
     "It grows with the objects in view, and with the number of different models."},
    {"pyramid", "shrinks the depth buffer, to find what is hidden behind other things",
     "This is the price of occlusion culling. It grows with resolution."},
    {"depth copy", "copies the depth buffer, for occlusion culling",
     "It grows with resolution and samples."},
    {"upload", "sends new, moved and changed objects to the GPU",
     "It grows with the objects that move or animate. Still ones cost nothing."},
    {"upkeep", "regroups objects that have moved, so that culling stays quick",
     "It grows with the objects that are added, or that travel far."},
    {"events", "tells the game which objects came into view or left it",
     "It grows with the objects that the game watches."},
    {"environment", "blurs the surroundings' picture, for reflections and ambient light",
     "It runs only when that picture changes."},
    {"terrain tiles", "builds the pieces of terrain that the camera comes near",
     "It grows with the camera's speed, and peaks after a cut."},
    {"lights", "finds the point and spot lights that reach each part of the view",
     "It grows with the lights in view, and with their range."},
    {"icons", "places map icons and labels so that they do not overlap",
     "It grows with the icons on screen."},
    {"voices", "chooses the loudest sounds to play", "It grows with the number of sounds."},
    {"proximity", "finds each unit's neighbours, for the game's logic",
     "It grows with the units, and with how crowded they are."},
    {"sort", "puts a list in order, such as see-through objects from far to near",
     "It grows with the length of the list."},
    {"select", "picks the highest few of a list, such as the largest objects",
     "It grows with the length of the list."},
    {"pixel stats", "counts the pixels that each model covers, for this report",
     "It runs only in a frame that asks."},
    {"picking", "finds the object under the cursor", "It runs only in a frame that asks."},
    {"debug views", "draws bounds and other helper lines", "It runs only while they are shown."},
    {"overlay", "draws the demo's text and graphs over the picture",
     "It is no part of the scene's cost."},
    {"simulation", "moves the battle's armies",
     "This is the game's logic, and no part of rendering."},
};

stage_meaning stage_meaning_of(const char *name) {
    for (size_t i = 0; i < sizeof meanings / sizeof *meanings; i++) {
        if (strcmp(meanings[i].name, name) == 0)
            return meanings[i];
    }
    return (stage_meaning){name, "", ""};
}
