#include "lights/tiling.h"

#include "base/numbers.h"

#include <math.h>

/* Smaller tiles would cost more to bin than they save in shading. */
enum { LEAST_TILE_PIXELS = 8 };

enum { COLUMN, ROW, DEPTH, SCALE, PLANES };

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static uint32_t tile_pixels(const wn_frustum *frustum) {
    const size_t longest = WN_MAX(frustum->width, frustum->height);
    return (uint32_t)wn_round_up(wn_divide_up(longest, WN_MAX_LIGHT_TILES), LEAST_TILE_PIXELS);
}

/* In perspective the scale is the depth, from the centre of projection. Otherwise it is 1. */
static void find_planes(const wn_frustum *frustum, uint32_t pixels, double planes[PLANES][4]) {
    const double(*clip)[4] = frustum->to_clip;
    const double w[3] = {clip[0][3], clip[1][3], clip[2][3]};
    const double unit = frustum->orthographic ? clip[3][3] : sqrt(dot(w, w));
    for (int i = 0; i < 4; i++) {
        planes[COLUMN][i] = (clip[i][0] + clip[i][3]) / unit * 0.5 * frustum->width / pixels;
        planes[ROW][i] = (clip[i][1] + clip[i][3]) / unit * 0.5 * frustum->height / pixels;
        planes[SCALE][i] = clip[i][3] / unit;
        const double forward = i < 3 ? frustum->forward[i] : 0;
        planes[DEPTH][i] = frustum->orthographic ? forward : planes[SCALE][i];
    }
}

/* For each of the first three planes, the step that raises it by 1 and leaves the other two. */
static bool invert(double planes[PLANES][4], double steps[3][3]) {
    for (int plane = 0; plane < 3; plane++) {
        const double *a = planes[(plane + 1) % 3], *b = planes[(plane + 2) % 3];
        const double normal[3] = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                                  a[0] * b[1] - a[1] * b[0]};
        for (int i = 0; i < 3; i++) {
            steps[plane][i] = normal[i] / dot(planes[plane], normal);
            if (!(fabs(steps[plane][i]) < 1e12 && fabs(planes[plane][i]) < 1e12)) {
                return false;
            }
        }
    }
    return true;
}

void wn_light_tiling(const wn_frustum *frustum, wn_visible_header *header,
                     wn_light_bin_params *params) {
    const uint32_t pixels = tile_pixels(frustum);
    double planes[PLANES][4], steps[3][3];
    find_planes(frustum, pixels, planes);
    *header = (wn_visible_header){0};
    if (!invert(planes, steps)) {
        return;
    }
    header->columns = (uint32_t)wn_divide_up(frustum->width, pixels);
    header->rows = (uint32_t)wn_divide_up(frustum->height, pixels);
    for (int i = 0; i < 4; i++) {
        header->to_column[i] = (float)planes[COLUMN][i];
        header->to_row[i] = (float)planes[ROW][i];
        header->to_scale[i] = (float)planes[SCALE][i];
        header->to_depth[i] = (float)planes[DEPTH][i];
    }
    for (int i = 0; i < 3; i++) {
        params->origin[i] =
            (float)-(planes[COLUMN][3] * steps[COLUMN][i] + planes[ROW][3] * steps[ROW][i] +
                     planes[DEPTH][3] * steps[DEPTH][i]);
        params->forward[i] = (float)steps[DEPTH][i];
        params->right[i] = (float)steps[COLUMN][i];
        params->up[i] = (float)steps[ROW][i];
    }
    params->origin[3] = frustum->orthographic ? 1.0f : 0.0f;
    params->forward[3] = frustum->orthographic ? 0.0f : 1.0f;
    params->least_depth = frustum->orthographic ? -1e30f : 0.0f;
    /* Half the longer diagonal, and a little for a shader that rounds a point into this tile. */
    params->tile_radius =
        (float)(0.505 * sqrt(dot(steps[COLUMN], steps[COLUMN]) + dot(steps[ROW], steps[ROW]) +
                             2 * fabs(dot(steps[COLUMN], steps[ROW]))));
}
