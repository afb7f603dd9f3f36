/* How much of a picture triangles cover, by drawing them. A simplifier's error says how far the
 * surface moved, and not whether it is still there. */
#include "assets/levels/proxy.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

/* Each view looks along one of these and has the other two as its axes. None lines up with a
 * model's own, or a fence could fall between the samples. */
static const float axes[WN_SILHOUETTES][3] = {
    {0.8799f, 0.3744f, -0.2926f}, {-0.2926f, 0.9120f, 0.2875f}, {0.3744f, -0.1673f, 0.9120f}};

static float edge_side(const float *from, const float *to, float x, float y) {
    return (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
}

/* Samples lie at whole coordinates, and hold what is covered of them. */
static void draw(float corners[3][2], float coverage, int side, uint8_t *samples) {
    int low[2], high[2];
    for (int i = 0; i < 2; i++) {
        const float least = WN_MIN(corners[0][i], WN_MIN(corners[1][i], corners[2][i]));
        const float most = WN_MAX(corners[0][i], WN_MAX(corners[1][i], corners[2][i]));
        low[i] = WN_MAX((int)(least + 2) - 1, 0);
        high[i] = WN_MIN((int)(most + 2) - 2, side - 1);
    }
    for (int y = low[1]; y <= high[1]; y++) {
        for (int x = low[0]; x <= high[0]; x++) {
            const float a = edge_side(corners[0], corners[1], (float)x, (float)y);
            const float b = edge_side(corners[1], corners[2], (float)x, (float)y);
            const float c = edge_side(corners[2], corners[0], (float)x, (float)y);
            uint8_t *sample = &samples[y * side + x];
            if ((a >= 0 && b >= 0 && c > 0) || (a <= 0 && b <= 0 && c < 0)) {
                *sample = (uint8_t)((float)*sample + coverage * (float)(UINT8_MAX - *sample));
            }
        }
    }
}

void wn_measure_silhouettes(const wn_proxy *proxy, wn_triangles triangles, uint32_t side,
                            float covered[WN_SILHOUETTES]) {
    const wn_asset_mesh *mesh = &proxy->draft->mesh;
    uint8_t samples[WN_SILHOUETTES][WN_MAX_SILHOUETTE_SIDE * WN_MAX_SILHOUETTE_SIDE];
    float scales[WN_SILHOUETTES];
    for (int i = 0; i < WN_SILHOUETTES; i++) {
        float reach = 0;
        for (int k = 0; k < 3; k++) {
            reach += fabsf(axes[i][k]) * (mesh->box_max[k] - mesh->box_min[k]) / (2 * mesh->radius);
        }
        scales[i] = (float)side / (2 * fminf(reach, 1));
        memset(samples[i], 0, side * side);
    }
    for (size_t first = 0; first < triangles.count; first += 3) {
        const wn_draft_part *part =
            &proxy->draft->parts[proxy->vertices[triangles.indices[first]].part];
        const float coverage = proxy->loader->materials[part->material].coverage;
        float along[3][WN_SILHOUETTES];
        for (int i = 0; i < 3 * WN_SILHOUETTES; i++) {
            const float *at = proxy->vertices[triangles.indices[first + i / 3]].position,
                        *axis = axes[i % 3];
            along[i / 3][i % 3] =
                (at[0] * axis[0] + at[1] * axis[1] + at[2] * axis[2]) * scales[i % 3] +
                ((float)side - 1) / 2;
        }
        for (int view = 0; view < WN_SILHOUETTES; view++) {
            const int x = (view + 1) % 3, y = (view + 2) % 3;
            float corners[3][2] = {
                {along[0][x], along[0][y]}, {along[1][x], along[1][y]}, {along[2][x], along[2][y]}};
            draw(corners, coverage, (int)side, samples[view]);
        }
    }
    for (int view = 0; view < WN_SILHOUETTES; view++) {
        covered[view] = 0;
        for (uint32_t i = 0; i < side * side; i++) {
            covered[view] += (float)samples[view][i] / UINT8_MAX;
        }
    }
}
