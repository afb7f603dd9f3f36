/* The lever that every host allows: lod_scale, and at its least a triangle budget. Steps are in the
 * logarithm of the number of triangles. */
#ifndef WN_GOVERNOR_DETAIL_H
#define WN_GOVERNOR_DETAIL_H

#include <winnow/governor.h>

typedef struct wn_detail {
    double lod_effort, least_lod_effort; /* the steps that lod_scale has made; at most 0 */
    double max_triangles, min_triangles; /* the first is 0 for none */
    double triangles;                    /* as last measured, */
    bool triangles_are_capped;           /* and whether a budget held them there */
} wn_detail;

wn_detail wn_detail_from(const wn_governor_desc *desc);
/* `max_triangles` is the budget that the measured frame had. */
void wn_detail_measure(wn_detail *detail, uint64_t triangles, double max_triangles);

/* Each makes as much of the step as it can, and returns what it made. The second sets a triangle
 * budget after lod_scale has reached its least, and lifts it before lod_scale rises. */
double wn_detail_step_lod(wn_detail *detail, double step);
double wn_detail_step(wn_detail *detail, double step);

/* Of max_lod_scale. */
float wn_detail_share(const wn_detail *detail);

#endif
