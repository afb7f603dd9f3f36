#include "view/casters.h"

#include "base/descriptor.h"

#include <math.h>
#include <string.h>

/* Along each axis of a map, from a mark to a caster that can shade it: 1.8 of lift along the
 * normal, 1.5 to the texels of a soft filter, and 0.2 by which a quad grows and a vertex is
 * snapped. */
static const double mark_texels = 3.5;
/* In a map from 0 to 1: what a half float may take from a mark, and 16 bits from a caster. */
static const double mark_error = 1.0 / 4096 + 1.0 / 16384;

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static wn_result read_desc(const wn_casters_desc *desc, wn_casters_desc *checked) {
    WN_TRY(wn_read_desc("desc->casters", desc, checked, sizeof *checked));
    WN_CHECK(checked->near_depth <= checked->far_depth,
             "desc->casters->near_depth (%g) must not be above far_depth (%g)", checked->near_depth,
             checked->far_depth);
    WN_CHECK(checked->margin >= 0 && isfinite(checked->margin),
             "desc->casters->margin (%g) must be finite and not negative", checked->margin);
    WN_CHECK(checked->min_texels >= 0 && isfinite(checked->min_texels),
             "desc->casters->min_texels (%g) must be finite and not negative", checked->min_texels);
    return WN_OK;
}

static void cut_at_depths(wn_frustum *frustum, double near_depth, double far_depth) {
    double axis[3];
    wn_frustum_view_axis(frustum, axis);
    for (size_t i = 0; i < 3; i++) {
        frustum->planes[WN_PLANE_NEAR][i] = isfinite(near_depth) ? axis[i] : 0;
        frustum->planes[WN_PLANE_FAR][i] = isfinite(far_depth) ? -axis[i] : 0;
    }
    frustum->planes[WN_PLANE_NEAR][3] = isfinite(near_depth) ? -near_depth : 1;
    frustum->planes[WN_PLANE_FAR][3] = isfinite(far_depth) ? far_depth : 1;
}

/* A plane with hardly a normal is left out, which only makes the volume larger. */
static void add_plane(wn_casters *casters, const double plane[4], double least, double margin) {
    const double length = sqrt(dot(plane, plane));
    if (length > least) {
        double *added = casters->planes[casters->plane_count++];
        for (size_t i = 0; i < 4; i++) {
            added[i] = plane[i] / length;
        }
        added[3] += margin;
    }
}

/* The swept volume is the hull of the frustum and the light, which may be at infinity. Its planes
 * are those that have the light inside, and the sum of one that has and one that has not, weighted
 * to pass through the light. Where the two share an edge, that is an edge of the silhouette. */
static void sweep(wn_frustum *receivers, const wn_frustum *light, double margin,
                  wn_casters *casters) {
    double(*planes)[4] = receivers->planes;
    double apart[3], along[3], heights[WN_PLANE_COUNT]; /* of the light over each plane */
    wn_frustum_view_axis(light, along);
    for (size_t i = 0; i < 3; i++) {
        apart[i] = light->eye[i] - receivers->eye[i];
    }
    for (size_t i = 0; i < WN_PLANE_COUNT; i++) {
        planes[i][3] += dot(planes[i], apart);
        heights[i] = light->orthographic ? -dot(planes[i], along) : planes[i][3];
    }
    for (size_t in = 0; in < WN_PLANE_COUNT; in++) {
        if (heights[in] < 0) {
            continue;
        }
        add_plane(casters, planes[in], 0, margin);
        for (size_t out = 0; out < WN_PLANE_COUNT; out++) {
            double sum[4];
            for (size_t i = 0; i < 4; i++) {
                sum[i] = heights[in] * planes[out][i] - heights[out] * planes[in][i];
            }
            if (heights[out] < 0) {
                add_plane(casters, sum, 1e-6 * (heights[in] - heights[out]), margin);
            }
        }
    }
}

wn_result wn_casters_from(const wn_casters_desc *desc, const wn_frustum *light,
                          wn_casters *casters) {
    wn_casters_desc checked;
    WN_TRY(read_desc(desc, &checked));
    *casters = (wn_casters){.min_texels = checked.min_texels};
    if (!checked.camera) {
        return WN_OK;
    }
    wn_frustum receivers;
    WN_TRY(wn_named("desc->casters", wn_frustum_from(checked.camera, &receivers)));
    if (checked.near_depth != 0 || checked.far_depth != 0) {
        cut_at_depths(&receivers, checked.near_depth, checked.far_depth);
    }
    sweep(&receivers, light, checked.margin, casters);
    return WN_OK;
}

static float clamped(double value) {
    return (float)fmax(fmin(value, FLT_MAX), -FLT_MAX);
}

/* Only an orthographic light has a receiver map, with depth from -1 to 1. */
static void set_map(const wn_frustum *light, double error, wn_caster_params *params) {
    const double across[3] = {mark_texels / light->width, mark_texels / light->height, 0};
    for (size_t row = 0; row < 3; row++) {
        const double whole = row < 2 ? WN_RECEIVER_SIDE : 1;
        double steepness = 0;
        for (size_t i = 0; i < 3; i++) {
            params->to_map[row][i] = clamped(0.5 * light->to_clip[i][row] * whole);
            steepness += fabs(0.5 * light->to_clip[i][row]);
        }
        params->to_map[row][3] = clamped((0.5 * light->to_clip[3][row] + 0.5) * whole);
        params->lookup_reach[row] = clamped((across[row] + mark_error + error * steepness) * whole);
    }
}

wn_caster_params wn_caster_params_of(const wn_casters *casters, const wn_frustum *light,
                                     double error) {
    wn_caster_params params = {0};
    for (uint32_t plane = 0; plane < casters->plane_count; plane++) {
        const double *given = casters->planes[plane];
        for (size_t i = 0; i < 3; i++) {
            params.planes[plane][i] = (float)given[i];
        }
        params.planes[plane][3] = clamped(given[3] + fabs(given[3]) * 2 * FLT_EPSILON + error);
    }
    set_map(light, error, &params);
    if (casters->min_texels > 0) {
        params.lookup_reach[3] = clamped(casters->min_texels / light->pixel_scale);
    }
    return params;
}
