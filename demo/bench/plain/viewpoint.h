/* The cameras over the plain, in the form that Winnow takes and in the form that the
 * baselines do. */
#ifndef BENCH_VIEWPOINT_H
#define BENCH_VIEWPOINT_H

#include <cglm/cglm.h>
#include <winnow/camera.h>

enum { VIEWPOINT_CASCADES = 4 };

typedef struct viewpoint {
    mat4 view, projection;
    uint32_t width, height;
    bool shadow; /* its near plane culls nothing, and its levels are the main camera's */
    float range; /* to the far plane */

    vec4 planes[6]; /* of unit length, facing inward */
    vec4 eye;       /* that levels are measured from, and the pixels across a unit sphere there */
} viewpoint;

/* Each flies and turns a little in every frame, over a plain `side` wide. */

/* Sees about 6% of that plain. */
void viewpoint_on_ground(float side, uint32_t frame, viewpoint *camera);
/* Sees all of it. */
void viewpoint_overhead(float side, uint32_t frame, viewpoint *camera);
/* Sees all of it too, from low over one corner. */
void viewpoint_at_corner(float side, uint32_t frame, viewpoint *camera);

/* The sun's views of the nearer half of what `camera` sees, each three times as deep as
 * the last. */
void viewpoint_cascades(viewpoint *camera, viewpoint cascades[VIEWPOINT_CASCADES]);

/* It points into `from`. */
wn_camera viewpoint_camera(const viewpoint *from);

#endif
