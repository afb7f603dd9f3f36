#include "render/alpha_ramp.h"

typedef struct moments {
    double mean, mean_square;
} moments;

static moments moments_of(const uint8_t *pixels, size_t size) {
    uint64_t sum = 0, squares = 0;
    for (size_t i = 3; i < size; i += 4) {
        sum += pixels[i];
        squares += (uint64_t)pixels[i] * pixels[i];
    }
    return (moments){4 * (double)sum / (double)size, 4 * (double)squares / (double)size};
}

/* The variance of alpha within a level's texels, as a share of the most that their means allow. It
 * is 1 at every level for a hard mask, and near 0 for a gradient until the last few. */
static double mixing(moments finest, moments level, double least, double most) {
    const double possible = (least + most) * level.mean - level.mean_square - least * most;
    return possible > 0 ? (finest.mean_square - level.mean_square) / possible : 0;
}

void wn_alpha_profile_of(const uint8_t *chain, wn_image_shape shape, wn_alpha_profile *profile) {
    *profile = (wn_alpha_profile){0};
    const size_t size = wn_image_level_bytes(shape, 0);
    uint8_t least = UINT8_MAX, most = 0;
    for (size_t i = 3; i < size; i += 4) {
        profile->histogram[chain[i]]++;
        least = WN_MIN(least, chain[i]);
        most = WN_MAX(most, chain[i]);
    }
    const moments finest = moments_of(chain, size);
    const double in_the_end =
        mixing(finest, (moments){finest.mean, finest.mean * finest.mean}, least, most);
    for (uint32_t level = 1; level < shape.levels; level++) {
        chain += wn_image_level_bytes(shape, level - 1);
        const moments smaller = moments_of(chain, wn_image_level_bytes(shape, level));
        if (mixing(finest, smaller, least, most) > 0.4 * in_the_end) {
            return;
        }
        profile->onset = (float)level;
    }
}

wn_alpha_ramp wn_alpha_ramp_at(const wn_alpha_profile *profile, float cutoff) {
    double counts[2] = {0}, sums[2] = {0};
    for (int value = 0; value <= UINT8_MAX; value++) {
        const float alpha = (float)value / UINT8_MAX;
        counts[alpha >= cutoff] += profile->histogram[value];
        sums[alpha >= cutoff] += (double)alpha * profile->histogram[value];
    }
    if (counts[0] == 0 || counts[1] == 0) {
        return (wn_alpha_ramp){0};
    }
    return (wn_alpha_ramp){(float)(sums[0] / counts[0]), (float)(sums[1] / counts[1]),
                           profile->onset};
}
