/* Where a user's scene is seen from: one of its own cameras, or a flight around all of it. */
#ifndef LEVEL_VIEWPOINT_H
#define LEVEL_VIEWPOINT_H

#include <winnow/assets.h>

#include "app/app.h"
#include "app/path.h"
#include "scenes/level/core.h"

enum { LEVEL_FLIGHT_SECONDS = 60, LEVEL_MOST_STOPS = 6 };

typedef struct level_viewpoint {
    level_core core;        /* what it shows: in the demo, the whole */
    vec3 center, half_size; /* of that box */
    float radius;
    bool is_files_own;
    demo_camera start;
    float distance;      /* of the start, from the centre */
    demo_path animation; /* of the file's camera; empty if it stands still */
    /* A tour's flight is followed by a look around from each of these. */
    vec3 stops[LEVEL_MOST_STOPS];
    size_t stop_count;
} level_viewpoint;

/* Without a camera's name in the settings, the demo takes the file's first camera. The benchmark
 * takes its first one that moves, since a still one may show little of the level, or else a tour.
 */
bool level_viewpoint_choose(level_viewpoint *viewpoint, const wn_asset *asset,
                            const demo_settings *settings, demo_flight *flight, demo_error *error);
void level_viewpoint_free(level_viewpoint *viewpoint);
void level_viewpoint_at(const level_viewpoint *viewpoint, double time, demo_camera *camera);

#endif
