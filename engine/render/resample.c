#include "render/resample.h"

#include "base/numbers.h"
#include "base/srgb.h"

#include <math.h>
#include <string.h>

enum { ENCODE_STEPS = 2048 };

/* `encode` is indexed by the square root of linear light, which spaces its steps evenly enough. */
typedef struct tables {
    float decode[UINT8_MAX + 1];
    float weight[UINT8_MAX + 1]; /* of a colour, by its alpha */
    uint8_t encode[ENCODE_STEPS + 1];
} tables;

/* The source pixels, along one axis, under a pixel of the result. */
typedef struct footprint {
    float begin, end;
    int32_t first, last;
} footprint;

static void fill_tables(tables *lookup, bool linear_data, bool cut_out) {
    for (int i = 0; i <= UINT8_MAX; i++) {
        const float value = (float)i / UINT8_MAX;
        lookup->decode[i] = linear_data ? value : wn_srgb_to_linear(value);
        lookup->weight[i] = cut_out ? (float)i + 0.001f : 1;
    }
    for (int i = 0; i <= ENCODE_STEPS; i++) {
        const float linear = (float)(i * i) / (ENCODE_STEPS * ENCODE_STEPS);
        const float encoded =
            linear <= 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
        lookup->encode[i] = (uint8_t)lroundf((linear_data ? linear : encoded) * UINT8_MAX);
    }
}

/* A box filter. Never narrower than a source pixel, it is bilinear when it enlarges. */
static footprint footprint_of(uint32_t pixel, uint32_t side, uint32_t source_size, bool nearest) {
    const float ratio = (float)source_size / (float)side;
    const float centre = ((float)pixel + 0.5f) * ratio;
    const float reach = 0.5f * (nearest ? ratio : WN_MAX(ratio, 1.0f));
    const float begin = centre - reach, end = centre + reach;
    return (footprint){begin, end, (int32_t)floorf(begin), (int32_t)ceilf(end) - 1};
}

static float coverage(footprint under, int32_t pixel) {
    return WN_MIN(under.end, (float)pixel + 1) - WN_MAX(under.begin, (float)pixel);
}

/* A footprint overhangs the picture by at most one pixel. */
static size_t inside(int32_t pixel, uint32_t size, bool clamped) {
    if (pixel < 0) {
        return clamped ? 0 : size - 1;
    }
    if ((uint32_t)pixel >= size) {
        return clamped ? size - 1 : 0;
    }
    return (size_t)pixel;
}

static void average(const wn_texture_desc *picture, const tables *lookup, footprint across,
                    footprint down, uint8_t result[4]) {
    const bool clamped = (picture->flags & WN_TEXTURE_CLAMP) != 0;
    float color[3] = {0}, color_weight = 0, alpha = 0, area = 0;
    for (int32_t y = down.first; y <= down.last; y++) {
        const size_t row = inside(y, picture->height, clamped) * picture->width;
        for (int32_t x = across.first; x <= across.last; x++) {
            const uint8_t *pixel = picture->pixels + 4 * (row + inside(x, picture->width, clamped));
            const float covered = coverage(down, y) * coverage(across, x);
            const float weight = covered * lookup->weight[pixel[3]];
            for (int i = 0; i < 3; i++) {
                color[i] += weight * lookup->decode[pixel[i]];
            }
            color_weight += weight;
            alpha += covered * (float)pixel[3];
            area += covered;
        }
    }
    for (int i = 0; i < 3; i++) {
        const float root = sqrtf(WN_MIN(color[i] / color_weight, 1.0f));
        result[i] = lookup->encode[lrintf(root * ENCODE_STEPS)];
    }
    result[3] = (uint8_t)lrintf(WN_MIN(alpha / area, (float)UINT8_MAX));
}

static void resample(const wn_texture_desc *picture, const tables *lookup, uint32_t width,
                     uint32_t height, uint8_t *result) {
    if (picture->width == width && picture->height == height) {
        memcpy(result, picture->pixels, (size_t)4 * width * height);
        return;
    }
    const bool nearest = (picture->flags & WN_TEXTURE_NEAREST) != 0;
    for (uint32_t y = 0; y < height; y++) {
        const footprint down = footprint_of(y, height, picture->height, nearest);
        for (uint32_t x = 0; x < width; x++) {
            average(picture, lookup, footprint_of(x, width, picture->width, nearest), down,
                    result + 4 * ((size_t)y * width + x));
        }
    }
}

/* The most opaque of a pixel's neighbours, or NULL if all are clear. */
static const uint8_t *visible_neighbour(const wn_texture_desc *level, int32_t x, int32_t y) {
    const bool clamped = (level->flags & WN_TEXTURE_CLAMP) != 0;
    const uint8_t *best = NULL;
    uint8_t most = 0;
    for (int32_t i = 0; i < 9; i++) {
        const size_t row = inside(y + i / 3 - 1, level->height, clamped) * level->width;
        const uint8_t *pixel =
            level->pixels + 4 * (row + inside(x + i % 3 - 1, level->width, clamped));
        best = pixel[3] > most ? pixel : best;
        most = WN_MAX(most, pixel[3]);
    }
    return best;
}

/* A clear pixel takes the colour of a neighbour, or else that of the next smaller level. */
static void fill_holes(const wn_texture_desc *level, const wn_texture_desc *smaller,
                       uint8_t *pixels) {
    for (uint32_t y = 0; y < level->height; y++) {
        const size_t row = (size_t)WN_MIN(y / 2, smaller->height - 1) * smaller->width;
        for (uint32_t x = 0; x < level->width; x++, pixels += 4) {
            if (pixels[3] == 0) {
                const uint8_t *beside = visible_neighbour(level, (int32_t)x, (int32_t)y);
                const size_t above = row + WN_MIN(x / 2, smaller->width - 1);
                memcpy(pixels, beside ? beside : smaller->pixels + 4 * above, 3);
            }
        }
    }
}

void wn_resample_chain(const wn_texture_desc *picture, wn_image_shape shape, bool cut_out,
                       uint8_t *chain) {
    enum { MAX_LEVELS = 32 };
    tables lookup;
    fill_tables(&lookup, (picture->flags & WN_TEXTURE_LINEAR) != 0, cut_out);
    wn_texture_desc levels[MAX_LEVELS];
    uint8_t *at = chain;
    for (uint32_t i = 0; i < shape.levels; at += wn_image_level_bytes(shape, i++)) {
        levels[i] = (wn_texture_desc){.pixels = at,
                                      .width = WN_MAX(shape.width >> i, 1),
                                      .height = WN_MAX(shape.height >> i, 1),
                                      .flags = picture->flags};
        resample(i > 0 ? &levels[i - 1] : picture, &lookup, levels[i].width, levels[i].height, at);
    }
    for (uint32_t i = shape.levels; cut_out && i > 1; i--) {
        fill_holes(&levels[i - 2], &levels[i - 1], chain + (levels[i - 2].pixels - chain));
    }
}
