/* The terrain's cache as the renderer sees it: one geometry that holds every entry's vertices, and
 * a model and an object for each entry. */
#ifndef WN_STREAMING_TILE_OBJECTS_H
#define WN_STREAMING_TILE_OBJECTS_H

#include "streaming/tile_tree.h"

typedef struct wn_tile_object {
    wn_model model;
    wn_object object;
    wn_tile modelled; /* the tile that the model was last made for */
    bool visible;
} wn_tile_object;

typedef struct wn_tile_objects {
    wn_renderer *renderer;
    wn_geometry geometry;
    wn_mesh mesh; /* the whole geometry's */
    wn_tile_object *entries;
    uint32_t entry_count;
} wn_tile_objects;

wn_result wn_tile_objects_create(wn_renderer *renderer, wn_heap *heap, const wn_terrain_desc *desc,
                                 wn_tile_objects *objects);
void wn_tile_objects_destroy(wn_heap *heap, wn_tile_objects *objects);
/* Shows the tiles that the tree marks, and hides the rest. Only what changed reaches the scene. */
wn_result wn_tile_objects_follow(wn_tile_objects *objects, const wn_tile_tree *tree);

#endif
