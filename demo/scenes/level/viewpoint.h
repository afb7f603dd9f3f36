/* Where a user's scene is seen from: one of its own cameras, or a flight around all of it. */
#ifndef LEVEL_VIEWPOINT_H
#define LEVEL_VIEWPOINT_H

#include <winnow/assets.h>

#include "app/camera.h"
#include "common/error.h"

enum { LEVEL_FLIGHT_SECONDS = 60 };

typedef struct level_viewpoint {
    vec3 center, half_size; /* of the scene's box */
    float radius;
    bool is_files_own;
    demo_camera start;
    float distance; /* of the start, from the centre */
} level_viewpoint;

/* `name` is NULL for the file's first camera, if it has one. */
bool level_viewpoint_choose(level_viewpoint *viewpoint, const wn_asset *asset, const char *name,
                            const uint32_t size[2], demo_error *error);
void level_viewpoint_at(const level_viewpoint *viewpoint, double time, demo_camera *camera);

#endif
