/* A MagicaVoxel file, taken apart and checked: its palette, and where each model is placed. */
#ifndef WN_VOXEL_VOX_PARSE_H
#define WN_VOXEL_VOX_PARSE_H

#include "base/heap.h"
#include "voxel/vox_reader.h"

typedef struct wn_vox_model {
    int32_t size[3];
    const uint8_t *voxels; /* x, y, z and colour of each, in the file's bytes; all within `size` */
    uint32_t count;
} wn_vox_model;

typedef struct wn_vox_placement {
    uint32_t model;
    wn_vox_transform transform;
} wn_vox_placement;

typedef struct wn_vox_scene {
    wn_heap heap;
    WN_ARRAY(wn_vox_model) models;
    WN_ARRAY(wn_vox_placement) placements;
    uint8_t palette[255][4]; /* of colours 1 to 255 */
} wn_vox_scene;

/* Free the scene after a failure too. */
wn_result wn_vox_parse(wn_allocator allocator, const uint8_t *bytes, size_t size,
                       wn_vox_scene *scene);
void wn_vox_free(wn_vox_scene *scene);

#endif
