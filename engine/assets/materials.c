/* Brings every format's materials to glTF's metallic-roughness model, once the images are decoded.
 */
#include "assets/loader.h"
#include "base/numbers.h"

#include <math.h>
#include <string.h>

enum { MAPS = 5, ALL_MAPS = 9 };

typedef struct finishing {
    wn_loader *loader;
    wn_index_map made; /* images, by the recipe that made them */
    float from_srgb[UINT8_MAX + 1];
    double pixels; /* of those images */
} finishing;

/* The public ones come first. */
static wn_asset_map *map_at(wn_draft_material *draft, size_t index) {
    wn_asset_material *own = &draft->material;
    wn_asset_map *const maps[ALL_MAPS] = {&own->color_map,
                                          &own->emissive_map,
                                          &own->normal_map,
                                          &own->metallic_roughness_map,
                                          &own->occlusion_map,
                                          &draft->opacity_map,
                                          &draft->roughness_map,
                                          &draft->metallic_map,
                                          &draft->specular_glossiness_map};
    return maps[index];
}

static const wn_asset_image *image_of(const wn_loader *loader, const wn_asset_map *map) {
    return map->image == WN_ASSET_NONE ? NULL : &loader->images[map->image].image;
}

static size_t pixel_count(const wn_asset_image *image) {
    return (size_t)image->width * image->height;
}

/* Once, however many materials share it. */
static const wn_draft_image *examined(wn_loader *loader, const wn_asset_map *map) {
    wn_draft_image *draft = &loader->images[map->image];
    if (!draft->examined) {
        draft->examined = draft->is_grey = true;
        for (size_t i = 0; i < pixel_count(&draft->image); i++) {
            const uint8_t *pixel = draft->image.pixels + 4 * i;
            draft->has_alpha |= pixel[3] < UINT8_MAX;
            draft->is_grey &= pixel[2] <= pixel[0] + 16 && pixel[2] <= pixel[1] + 16;
        }
    }
    return draft;
}

/* ---- Images made of two others -------------------------------------------------------------- */

typedef struct recipe {
    void (*mix)(const finishing *, const struct recipe *, const uint8_t *first,
                const uint8_t *second, uint8_t *result);
    uint32_t images[2]; /* white for none */
    float factors[8];
} recipe;

static const uint8_t *nearest_pixel(const wn_loader *loader, uint32_t index,
                                    const wn_asset_image *like, size_t x, size_t y) {
    static const uint8_t white[4] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    if (index == WN_ASSET_NONE) {
        return white;
    }
    const wn_asset_image *image = &loader->images[index].image;
    const size_t row = (2 * y + 1) * image->height / (2 * like->height);
    return image->pixels +
           4 * (row * image->width + (2 * x + 1) * image->width / (2 * like->width));
}

static wn_result make_image(finishing *all, const recipe *how, const char *name, uint32_t *index) {
    wn_loader *loader = all->loader;
    WN_TRY(wn_add_image(loader, name, (wn_bytes){0}, index));
    wn_asset_image *made = &loader->images[*index].image;
    for (int i = 0; i < 2; i++) {
        if (how->images[i] != WN_ASSET_NONE) {
            made->width = WN_MAX(made->width, loader->images[how->images[i]].image.width);
            made->height = WN_MAX(made->height, loader->images[how->images[i]].image.height);
        }
    }
    all->pixels += (double)pixel_count(made);
    if (all->pixels > WN_MAX_PIXELS) {
        return WN_FAIL(WN_ERROR_LIMIT,
                       "its converted pictures have more than the limit of %d pixels",
                       WN_MAX_PIXELS);
    }
    uint8_t *pixels;
    WN_TRY(WN_NEW(loader->kept, pixels, 4 * pixel_count(made)));
    made->pixels = pixels;
    for (size_t y = 0; y < made->height; y++) {
        for (size_t x = 0; x < made->width; x++, pixels += 4) {
            how->mix(all, how, nearest_pixel(loader, how->images[0], made, x, y),
                     nearest_pixel(loader, how->images[1], made, x, y), pixels);
        }
    }
    return wn_task_advance(loader->task, 0);
}

/* `result` is read as the first of the two maps is, or else as the second. */
static wn_result combine(finishing *all, const wn_draft_material *draft, recipe how,
                         wn_asset_map first, wn_asset_map second, wn_asset_map *result) {
    wn_loader *loader = all->loader;
    const size_t placement = sizeof first - offsetof(wn_asset_map, flags);
    if (first.image != WN_ASSET_NONE && second.image != WN_ASSET_NONE &&
        memcmp(&first.flags, &second.flags, placement) != 0) {
        WN_TRY(wn_warn(
            loader,
            "the material '%s' has two maps that become one, and both are placed as the first is",
            draft->material.name));
    }
    how.images[0] = first.image;
    how.images[1] = second.image;
    *result = first.image != WN_ASSET_NONE ? first : second;
    result->image = loader->asset->image_count;
    WN_TRY(wn_index_map_add(&loader->task->scratch, &all->made, wn_hash_bytes(0, &how, sizeof how),
                            &result->image));
    return result->image == loader->asset->image_count
               ? make_image(all, &how, draft->material.name, &result->image)
               : WN_OK;
}

/* The first factor is the channel of the second pixel that holds the opacity. */
static void mix_opacity(const finishing *all, const recipe *how, const uint8_t *color,
                        const uint8_t *opacity, uint8_t *result) {
    (void)all;
    memcpy(result, color, 3);
    result[3] = opacity[(int)how->factors[0]];
}

static void mix_finish(const finishing *all, const recipe *how, const uint8_t *roughness,
                       const uint8_t *metallic, uint8_t *result) {
    (void)all, (void)how;
    memcpy(result, (const uint8_t[4]){UINT8_MAX, roughness[1], metallic[2], UINT8_MAX}, 4);
}

/* ---- Specular and glossiness ---------------------------------------------------------------- */

static float brightness(const float color[3]) {
    return sqrtf(0.299f * color[0] * color[0] + 0.587f * color[1] * color[1] +
                 0.114f * color[2] * color[2]);
}

/* Solves for the base colour and the metalness, which it returns, that reflect as these do. */
static float to_metallic(const float diffuse[3], const float specular[3], float base[3]) {
    const float plain = 0.04f; /* what all but metals reflect */
    const float rest = (1 - fmaxf(fmaxf(specular[0], specular[1]), specular[2])) / (1 - plain);
    const float b = brightness(diffuse) * rest + brightness(specular) - 2 * plain;
    const float c = plain - brightness(specular);
    const float metallic = c >= 0 ? 0 : fminf((sqrtf(b * b - 4 * plain * c) - b) / (2 * plain), 1);
    for (int i = 0; i < 3; i++) {
        const float by_diffuse = diffuse[i] * rest / fmaxf(1 - metallic, 1e-4f);
        const float by_specular = (specular[i] - plain * (1 - metallic)) / fmaxf(metallic, 1e-4f);
        base[i] = fminf(fmaxf(by_diffuse + (by_specular - by_diffuse) * metallic * metallic, 0), 1);
    }
    return metallic;
}

/* The factors are the diffuse colour, the specular colour and the glossiness. */
static float pixel_to_metallic(const finishing *all, const recipe *how, const uint8_t *diffuse,
                               const uint8_t *specular, float base[3]) {
    float colors[2][3];
    for (int i = 0; i < 3; i++) {
        colors[0][i] = all->from_srgb[diffuse[i]] * how->factors[i];
        colors[1][i] = all->from_srgb[specular[i]] * how->factors[3 + i];
    }
    return to_metallic(colors[0], colors[1], base);
}

static void mix_base_color(const finishing *all, const recipe *how, const uint8_t *diffuse,
                           const uint8_t *specular, uint8_t *result) {
    float base[3];
    (void)pixel_to_metallic(all, how, diffuse, specular, base);
    for (int i = 0; i < 3; i++) {
        result[i] = 0;
        for (int step = 128; step > 0; step /= 2) {
            const float *next = &all->from_srgb[result[i] + step];
            result[i] = (uint8_t)(result[i] + (next[-1] + next[0] < 2 * base[i] ? step : 0));
        }
    }
    result[3] = diffuse[3];
}

static void mix_metallic(const finishing *all, const recipe *how, const uint8_t *diffuse,
                         const uint8_t *specular, uint8_t *result) {
    float base[3];
    result[0] = result[3] = UINT8_MAX;
    result[1] = (uint8_t)lroundf(UINT8_MAX - (float)specular[3] * how->factors[6]);
    result[2] = (uint8_t)lroundf(UINT8_MAX * pixel_to_metallic(all, how, diffuse, specular, base));
}

static wn_result convert_specular(finishing *all, wn_draft_material *draft) {
    wn_asset_material *own = &draft->material;
    const wn_asset_map diffuse = own->color_map, specular = draft->specular_glossiness_map;
    recipe how = {.mix = mix_base_color};
    memcpy(how.factors, own->color, sizeof(float[3]));
    memcpy(how.factors + 3, draft->specular, sizeof(float[3]));
    /* With next to no metal, the base colour is in proportion to the diffuse one. */
    if (specular.image == WN_ASSET_NONE &&
        (diffuse.image == WN_ASSET_NONE || brightness(draft->specular) <= 0.06f)) {
        own->metallic = to_metallic(how.factors, how.factors + 3, own->color);
        own->roughness = 1 - draft->glossiness;
        return WN_OK;
    }
    const bool varies = specular.image != WN_ASSET_NONE; /* the glossiness */
    own->color[0] = own->color[1] = own->color[2] = own->metallic = 1;
    own->roughness = varies ? 1 : 1 - draft->glossiness;
    WN_TRY(combine(all, draft, how, diffuse, specular, &own->color_map));
    how.mix = mix_metallic;
    how.factors[6] = varies ? draft->glossiness : 0;
    return combine(all, draft, how, diffuse, specular, &own->metallic_roughness_map);
}

/* ---- Each material -------------------------------------------------------------------------- */

/* A map's factor is mostly 1, which without the map would make the whole surface glow, or metal. */
static void drop_missing_maps(const wn_loader *loader, wn_draft_material *draft) {
    wn_asset_material *own = &draft->material;
    for (size_t i = 0; i < ALL_MAPS; i++) {
        wn_asset_map *map = map_at(draft, i);
        if (map->image == WN_ASSET_NONE || image_of(loader, map)->pixels) {
            continue;
        }
        map->image = WN_ASSET_NONE;
        if (map == &own->emissive_map) {
            memset(own->emissive, 0, sizeof own->emissive);
        } else if (map == &own->metallic_roughness_map) {
            own->metallic = 0;
        } else if (map == &draft->specular_glossiness_map) {
            memset(draft->specular, 0, sizeof draft->specular);
            draft->glossiness = 0;
        }
    }
}

/* In these formats a map stands in for its factor, which exporters then often leave black. */
static wn_result convert_classic(finishing *all, wn_draft_material *draft) {
    wn_asset_material *own = &draft->material;
    if (own->color_map.image != WN_ASSET_NONE) {
        own->color[0] = own->color[1] = own->color[2] = 1;
    }
    if (own->emissive_map.image != WN_ASSET_NONE && brightness(own->emissive) == 0) {
        own->emissive[0] = own->emissive[1] = own->emissive[2] = 1;
    }
    if (own->color[3] == 0) {
        own->color[3] = 1;
        WN_TRY(wn_warn(all->loader,
                       "the material '%s' would be invisible (d 0 or Tr 1), and is drawn solid",
                       own->name));
    }
    const bool masked = draft->opacity_map.image != WN_ASSET_NONE;
    own->flags |= WN_MATERIAL_DOUBLE_SIDED | (own->color[3] < 1 ? WN_MATERIAL_BLENDED
                                              : masked          ? WN_MATERIAL_ALPHA_TEST
                                                                : 0);
    if (masked) {
        const recipe how = {mix_opacity,
                            .factors[0] =
                                examined(all->loader, &draft->opacity_map)->has_alpha ? 3 : 1};
        WN_TRY(combine(all, draft, how, own->color_map, draft->opacity_map, &own->color_map));
    }
    if (draft->roughness_map.image != WN_ASSET_NONE || draft->metallic_map.image != WN_ASSET_NONE) {
        own->roughness = draft->roughness_map.image != WN_ASSET_NONE ? 1 : own->roughness;
        own->metallic = draft->metallic_map.image != WN_ASSET_NONE ? 1 : own->metallic;
        WN_TRY(combine(all, draft, (recipe){.mix = mix_finish}, draft->roughness_map,
                       draft->metallic_map, &own->metallic_roughness_map));
    }
    if (own->normal_map.image != WN_ASSET_NONE &&
        examined(all->loader, &own->normal_map)->is_grey) {
        own->normal_map.image = WN_ASSET_NONE;
        return wn_warn(all->loader,
                       "the material '%s' has a bump map of heights, which is left out", own->name);
    }
    return WN_OK;
}

/* From a sample of the whole picture, whichever parts of it are used. */
static float coverage_of(const wn_loader *loader, const wn_asset_material *material) {
    enum { SAMPLES = 1024 };
    const wn_asset_image *image = image_of(loader, &material->color_map);
    float sum = 0;
    if (!image || !(material->flags & (WN_MATERIAL_ALPHA_TEST | WN_MATERIAL_BLENDED))) {
        return 1;
    }
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t x = i * 633 % SAMPLES * image->width / SAMPLES,
                     y = i * image->height / SAMPLES;
        const float alpha =
            material->color[3] * (float)image->pixels[4 * (y * image->width + x) + 3] / UINT8_MAX;
        sum += material->flags & WN_MATERIAL_BLENDED ? alpha
                                                     : (float)(alpha >= material->alpha_cutoff);
    }
    return fmaxf(sum / SAMPLES, 0.1f);
}

/* Drops the images that no material has kept, and the alpha that none shows. */
static wn_result tidy_images(wn_loader *loader) {
    wn_asset *asset = loader->asset;
    struct {
        uint32_t index;
        bool used, shows_alpha;
    } * images;
    WN_TRY(WN_NEW(&loader->task->scratch, images, asset->image_count));
    for (size_t i = 0; i < (size_t)MAPS * asset->material_count; i++) {
        wn_draft_material *draft = &loader->materials[i / MAPS];
        const uint32_t image = map_at(draft, i % MAPS)->image;
        if (image != WN_ASSET_NONE) {
            images[image].used = true;
            images[image].shows_alpha |=
                i % MAPS == 0 &&
                (draft->material.flags & (WN_MATERIAL_ALPHA_TEST | WN_MATERIAL_BLENDED));
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < asset->image_count; i++) {
        uint8_t *pixels = (uint8_t *)loader->images[i].image.pixels;
        if (!images[i].used) {
            wn_zone_free(loader->kept, pixels);
            continue;
        }
        for (size_t k = 0; !images[i].shows_alpha && k < pixel_count(&loader->images[i].image);
             k++) {
            pixels[4 * k + 3] = UINT8_MAX;
        }
        images[i].index = kept;
        loader->images[kept++] = loader->images[i];
    }
    asset->image_count = kept;
    for (size_t i = 0; i < (size_t)MAPS * asset->material_count; i++) {
        wn_asset_map *map = map_at(&loader->materials[i / MAPS], i % MAPS);
        map->image = map->image == WN_ASSET_NONE ? WN_ASSET_NONE : images[map->image].index;
    }
    return WN_OK;
}

wn_result wn_finish_materials(wn_loader *loader) {
    finishing all = {.loader = loader};
    for (int i = 0; i <= UINT8_MAX; i++) {
        all.from_srgb[i] = wn_srgb_to_linear((float)i / UINT8_MAX);
    }
    for (uint32_t i = 0; i < loader->asset->material_count; i++) {
        wn_draft_material *draft = &loader->materials[i];
        drop_missing_maps(loader, draft);
        WN_TRY(draft->model == WN_SPECULAR_GLOSSINESS ? convert_specular(&all, draft)
               : draft->model == WN_CLASSIC           ? convert_classic(&all, draft)
                                                      : WN_OK);
        for (size_t k = 1; k < MAPS; k++) {
            draft->has_details |= map_at(draft, k)->image != WN_ASSET_NONE;
        }
        draft->coverage = coverage_of(loader, &draft->material);
    }
    return tidy_images(loader);
}
