/* The land from a user's picture. */
#include "common/pictures.h"
#include "scenes/battle/land.h"

enum {
    MARGIN = 24, /* samples around the picture, in which the land falls to the sea bed */
    DARKEST = -10,
    BRIGHTEST = 420,
    LEVEL_GROUND = 20 /* the height of a picture that is all one shade */
};

static float shade_at(const demo_picture *image, float x, float y) {
    x = glm_clamp(x, 0, (float)image->width - 1);
    y = glm_clamp(y, 0, (float)image->height - 1);
    int column = (int)glm_min(x, (float)image->width - 2);
    int row = (int)glm_min(y, (float)image->height - 2);
    const uint16_t *upper = (const uint16_t *)image->pixels + (size_t)row * image->width + column;
    const uint16_t *lower = upper + image->width;
    return glm_lerp(glm_lerp(upper[0], upper[1], x - (float)column),
                    glm_lerp(lower[0], lower[1], x - (float)column), y - (float)row);
}

/* The mean over a sample's surroundings, which also softens the steps of an 8-bit picture. */
static float mean_shade(const demo_picture *image, float x, float y, float reach) {
    return (shade_at(image, x - reach, y - reach) + shade_at(image, x + reach, y - reach) +
            shade_at(image, x - reach, y + reach) + shade_at(image, x + reach, y + reach)) /
           4;
}

/* The picture keeps its proportions, with its top to the north, and its shades span the heights. */
static void lay_out(const demo_picture *image, battle_land *land) {
    const uint16_t *shades = image->pixels;
    float darkest = UINT16_MAX;
    float brightest = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        darkest = glm_min(darkest, shades[i]);
        brightest = glm_max(brightest, shades[i]);
    }
    const vec2 middle = {(float)(image->width - 1) / 2, (float)(image->height - 1) / 2};
    const float centre = (LAND_SAMPLES - 1) / 2.0f;
    float pixels_per_sample = glm_max(middle[0], middle[1]) / (centre - MARGIN);

    for (int row = 0; row < LAND_SAMPLES; row++) {
        for (int column = 0; column < LAND_SAMPLES; column++) {
            float x = ((float)column - centre) * pixels_per_sample;
            float y = ((float)row - centre) * pixels_per_sample;
            float shade = mean_shade(image, middle[0] + x, middle[1] + y, 0.4f * pixels_per_sample);
            float height = brightest > darkest ? glm_lerp(DARKEST, BRIGHTEST,
                                                          glm_percent(darkest, brightest, shade))
                                               : LEVEL_GROUND;
            float outside = glm_max(fabsf(x) - middle[0], fabsf(y) - middle[1]) / pixels_per_sample;
            land_set(land, column, row,
                     glm_lerp(height, LAND_LOWEST, glm_smoothstep(0, MARGIN, outside)));
        }
    }
}

/* Terrain-RGB and Terrarium both keep a height in red, green and blue as its three digits. */
static double packed_height(const demo_picture *colors, size_t pixel) {
    const uint8_t *rgb = (const uint8_t *)colors->pixels + 4 * pixel;
    return rgb[0] << 16 | rgb[1] << 8 | rgb[2];
}

static double grey_height(const demo_picture *shades, size_t pixel) {
    return ((const uint16_t *)shades->pixels)[pixel];
}

/* The mean square of the steps between neighbours, with the range of the heights as the unit. */
static double roughness(const demo_picture *image, double (*height)(const demo_picture *, size_t),
                        double range[2]) {
    size_t width = (size_t)image->width, count = width * (size_t)image->height;
    double sum = 0;
    range[0] = range[1] = height(image, 0);
    for (size_t i = 1; i < count; i++) {
        double own = height(image, i);
        double steps[2] = {i % width ? own - height(image, i - 1) : 0,
                           i >= width ? own - height(image, i - width) : 0};
        sum += steps[0] * steps[0] + steps[1] * steps[1];
        range[0] = fmin(range[0], own);
        range[1] = fmax(range[1], own);
    }
    return range[1] > range[0] ? sum / (double)count / pow(range[1] - range[0], 2) : INFINITY;
}

/* Read as shades, packed heights are a field of spikes. So if the picture is far smoother when it
 * is read as packed, those heights take the place of its shades. */
static bool unpack_colors(demo_picture *shades, const char *path, demo_error *error) {
    demo_picture colors;
    if (!shades->has_color)
        return true;
    if (!demo_picture_load(path, DEMO_PIXELS_RGBA8, &colors, error))
        return false;
    double range[2];
    double as_shades = roughness(shades, grey_height, range);
    if (4 * roughness(&colors, packed_height, range) < as_shades) {
        for (size_t i = 0; i < (size_t)shades->width * shades->height; i++)
            ((uint16_t *)shades->pixels)[i] =
                (uint16_t)(UINT16_MAX * (packed_height(&colors, i) - range[0]) /
                           (range[1] - range[0]));
    }
    demo_picture_free(&colors);
    return true;
}

bool land_load(battle_land *land, const char *path, demo_error *error) {
    demo_picture image;
    if (!demo_picture_load(path, DEMO_PIXELS_GREY16, &image, error))
        return false;
    bool loaded =
        image.width >= 2 && image.height >= 2
            ? unpack_colors(&image, path, error) && land_allocate(land, error)
            : demo_fail(error, "%s is %dx%d pixels; a heightmap's sides must be from 2 to %d", path,
                        image.width, image.height, DEMO_MAX_PICTURE_SIDE);
    if (loaded)
        lay_out(&image, land);
    demo_picture_free(&image);
    return loaded;
}
