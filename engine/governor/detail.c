#include "governor/detail.h"

#include <math.h>

/* Triangles on screen grow with the square of the scale, and time grows no faster than they do. */
static const double lod_exponent = 2.0;

wn_detail wn_detail_from(const wn_governor_desc *desc) {
    return (wn_detail){
        .least_lod_effort = lod_exponent * log((double)(desc->min_lod_scale / desc->max_lod_scale)),
        .min_triangles = (double)desc->min_triangles,
    };
}

void wn_detail_measure(wn_detail *detail, uint64_t triangles, double max_triangles) {
    detail->triangles = (double)triangles;
    detail->triangles_are_capped = detail->triangles >= 0.9 * max_triangles;
}

double wn_detail_step_lod(wn_detail *detail, double step) {
    const double made =
        fmin(fmax(step, detail->least_lod_effort - detail->lod_effort), -detail->lod_effort);
    detail->lod_effort += made;
    return made;
}

static double cut_triangles(wn_detail *detail, double step) {
    const double cap = detail->max_triangles;
    const double from = cap > 0.0 ? fmin(cap, detail->triangles) : detail->triangles;
    if (step >= 0.0 || from <= detail->min_triangles) {
        return 0.0;
    }
    detail->max_triangles = fmax(from * exp(step), detail->min_triangles);
    return log(detail->max_triangles / from);
}

static double raise_triangles(wn_detail *detail, double step) {
    if (!detail->triangles_are_capped || detail->max_triangles > 1e15) {
        detail->max_triangles = 0.0;
    }
    detail->max_triangles *= exp(step);
    return detail->max_triangles > 0.0 ? step : 0.0;
}

double wn_detail_step(wn_detail *detail, double step) {
    double made = 0.0;
    if (step < -1e-9) {
        made = wn_detail_step_lod(detail, step);
        made += cut_triangles(detail, step - made);
    } else if (step > 1e-9) {
        made = raise_triangles(detail, step);
        made += wn_detail_step_lod(detail, step - made);
    }
    return made;
}

float wn_detail_share(const wn_detail *detail) {
    return (float)exp(detail->lod_effort / lod_exponent);
}
