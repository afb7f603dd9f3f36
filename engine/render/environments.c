#include "render/environments.h"

#include "gpu/pixel_layout.h"
#include "render/renderer.h"

#include "embedded/render/prefilter.comp.h"

#include <math.h>

enum { MAX_SIDE = 16384, ROUGHEST_FACE = 8, LEAST_FACE = 256, MAX_FACE = 2048, HARMONICS = 9 };

static const double pi = 3.14159265358979323846;
static const wn_kernel prefilter_kernel = WN_KERNEL(render_prefilter_comp);

static wn_result read_environment_desc(const wn_environment_desc *desc,
                                       wn_environment_desc *checked) {
    WN_CHECK_GIVEN(desc);
    WN_TRY(WN_READ_DESC(desc, checked));
    WN_CHECK(checked->pixels != NULL, "desc->pixels is NULL");
    WN_CHECK(checked->width > 0 && checked->height > 0, "a picture of %u x %u has no pixels",
             checked->width, checked->height);
    if (WN_MAX(checked->width, checked->height) > MAX_SIDE) {
        return WN_FAIL(WN_ERROR_LIMIT, "a picture of %u x %u has a side above %d", checked->width,
                       checked->height, MAX_SIDE);
    }
    for (size_t i = 0; i < (size_t)3 * checked->width * checked->height; i++) {
        WN_CHECK(checked->pixels[i] >= 0 && checked->pixels[i] <= 1e30f,
                 "the pixel at %zu, %zu is negative or not finite", i / 3 % checked->width,
                 i / 3 / checked->width);
    }
    return WN_OK;
}

/* ---- Irradiance ----------------------------------------------------------------------------- */

/* A row's integrals over the turn about the vertical: of 1, sin t, cos t, sin 2t and cos 2t. */
static void integrate_row(const float *row, uint32_t width, double sums[5][3]) {
    const double step = 2 * pi / width, by[2] = {cos(step), sin(step)};
    /* The means of the two waves over a pixel, as shares of their values at its centre. */
    const double once = sin(step / 2) / (step / 2), twice = sin(step) / step;
    double cosine = cos(step / 2 - pi), sine = sin(step / 2 - pi);
    for (uint32_t x = 0; x < width; x++) {
        const double waves[5] = {1, once * sine, once * cosine, twice * 2 * sine * cosine,
                                 twice * (cosine * cosine - sine * sine)};
        for (int i = 0; i < 15; i++) {
            sums[i / 3][i % 3] += step * waves[i / 3] * row[3 * x + i % 3];
        }
        const double turned = cosine * by[0] - sine * by[1];
        sine = sine * by[0] + cosine * by[1];
        cosine = turned;
    }
}

/* Projects the picture on the terms of wn_environment_block, and convolves them with the cosine
 * lobe (Ramamoorthi and Hanrahan, 2001). */
static void find_irradiance(const wn_environment_desc *desc, wn_environment_block *block) {
    static const double factors[HARMONICS] = {1.0 / 4,   1.0 / 2,   1.0 / 2,   1.0 / 2, 15.0 / 16,
                                              15.0 / 16, 15.0 / 16, 15.0 / 64, 5.0 / 64};
    static const int wave_of[HARMONICS] = {0, 1, 0, 2, 1, 2, 3, 4, 0};
    const uint32_t slices = (uint32_t)wn_divide_up(256, desc->height); /* of each row */
    const double step = pi / (desc->height * slices);
    double terms[HARMONICS][3] = {{0}};
    for (uint32_t row = 0; row < desc->height; row++) {
        double sums[5][3] = {{0}};
        integrate_row(desc->pixels + (size_t)3 * row * desc->width, desc->width, sums);
        for (uint32_t slice = 0; slice < slices; slice++) {
            /* A direction is (r sin t, y, -r cos t). */
            const double down = (row * slices + slice + 0.5) * step, y = cos(down), r = sin(down);
            const double heights[HARMONICS] = {1,      r,          y,      -r,           r * y,
                                               -r * y, -r * r / 2, -r * r, 3 * y * y - 1};
            for (int i = 0; i < 3 * HARMONICS; i++) {
                terms[i / 3][i % 3] += heights[i / 3] * sums[wave_of[i / 3]][i % 3] * r * step;
            }
        }
    }
    for (int i = 0; i < 3 * HARMONICS; i++) {
        block->irradiance[i / 3][i % 3] = (float)(terms[i / 3][i % 3] * factors[i / 3] / pi);
    }
}

/* ---- Reflections ---------------------------------------------------------------------------- */

static wn_image_shape cube_shape(uint32_t width) {
    const uint32_t side = WN_MIN(WN_MAX(1u << wn_bits_for(width / 4), LEAST_FACE), MAX_FACE);
    return (wn_image_shape){GL_TEXTURE_CUBE_MAP, GL_RGB9_E5, side, side,
                            .levels = wn_bits_for(side / ROUGHEST_FACE) + 1};
}

static wn_result upload_panorama(wn_context *context, const wn_environment_desc *desc,
                                 wn_image *panorama) {
    wn_image_shape shape = wn_mipmapped_shape(GL_RGBA32F, desc->width, desc->height);
    shape.target = GL_TEXTURE_2D;
    WN_TRY(wn_image_reserve(context, panorama, shape, "winnow panorama"));
    wn_pixel_layout host_layout;
    wn_pixel_layout_begin(context, GL_PIXEL_UNPACK_BUFFER, 0, &host_layout);
    context->gl.TextureSubImage2D(panorama->name, 0, 0, 0, (GLsizei)desc->width,
                                  (GLsizei)desc->height, GL_RGB, GL_FLOAT, desc->pixels);
    wn_pixel_layout_end(context, &host_layout);
    context->gl.GenerateTextureMipmap(panorama->name);
    context->stats.uploaded_bytes += sizeof(float[3]) * desc->width * desc->height;
    return WN_OK;
}

/* What is needed only while an environment is made. */
typedef struct workspace {
    wn_image panorama, source; /* the second is a small cube with plain mip levels */
    wn_storage faces;
    float dimming; /* of `source` */
} workspace;

/* A sun can be far above what a half float holds, and is most of a rough surface's light. */
static float dimming_for(const wn_environment_desc *desc) {
    float peak = 1;
    for (size_t i = 0; i < (size_t)3 * desc->width * desc->height; i++) {
        peak = WN_MAX(peak, desc->pixels[i]);
    }
    return fmaxf(fminf(32768 / peak, 1), 1.0f / 1024);
}

static wn_result filter_level(wn_context *context, const workspace *work, const wn_image *cube,
                              uint32_t level) {
    const wn_image_shape panorama = work->panorama.shape;
    const wn_storage faces = work->faces;
    const uint32_t side = cube->shape.width >> level;
    const struct {
        uint32_t side, samples;
        float alpha, source_texel, gain;
    } params = {
        .side = side,
        .samples = level == 0 ? 0 : WN_MAX(16384 / side, 16),
        .alpha = (float)ROUGHEST_FACE / (float)side,
        .source_texel = (float)(level == 0 ? 2 * pi * pi / panorama.width / panorama.height
                                           : 4 * pi / (6 * LEAST_FACE * LEAST_FACE)),
        .gain = cube == &work->source ? work->dimming
                : level > 0           ? 1 / work->dimming
                                      : 1,
    };
    const wn_launch launch = {.kernel = &prefilter_kernel,
                              .buffers = {{"Faces", wn_whole(faces)}},
                              WN_PARAMS(params),
                              .groups = wn_divide_up((size_t)6 * side * side, 64)};
    WN_TRY(wn_run(context, &launch));

    wn_pixel_layout host_layout;
    wn_barrier(context, GL_PIXEL_BUFFER_BARRIER_BIT);
    wn_pixel_layout_begin(context, GL_PIXEL_UNPACK_BUFFER, faces.name, &host_layout);
    context->gl.TextureSubImage3D(cube->name, (GLint)level, 0, 0, 0, (GLsizei)side, (GLsizei)side,
                                  6, GL_RGB, GL_UNSIGNED_INT_5_9_9_9_REV, NULL);
    wn_pixel_layout_end(context, &host_layout);
    return WN_OK;
}

/* The caller empties `work`, after a failure too. */
static wn_result fill(wn_context *context, GLuint sampler, const wn_environment_desc *desc,
                      workspace *work, wn_environment_item *item) {
    const wn_image_shape shape = cube_shape(desc->width);
    WN_TRY(wn_image_reserve(context, &item->cube, shape, "winnow environment"));
    WN_TRY(wn_storage_reserve(context, &work->faces, 6 * wn_image_level_bytes(shape, 0),
                              "winnow faces"));
    wn_image_shape source = wn_mipmapped_shape(GL_RGBA16F, LEAST_FACE, LEAST_FACE);
    source.target = GL_TEXTURE_CUBE_MAP;
    WN_TRY(wn_image_reserve(context, &work->source, source, "winnow panorama"));
    WN_TRY(upload_panorama(context, desc, &work->panorama));
    wn_scope_begin(context, "environment");
    wn_bind_texture(context, 0, GL_TEXTURE_2D, work->panorama.name, sampler);
    wn_bind_texture(context, 1, GL_TEXTURE_CUBE_MAP, work->source.name, sampler);
    WN_TRY(filter_level(context, work, &work->source, 0));
    context->gl.GenerateTextureMipmap(work->source.name);
    for (uint32_t level = 0; level < shape.levels; level++) {
        WN_TRY(filter_level(context, work, &item->cube, level));
    }
    wn_scope_end(context);
    wn_environment_block block = {.last_level = (float)(shape.levels - 1)};
    find_irradiance(desc, &block);
    WN_TRY(wn_storage_reserve(context, &item->block, sizeof block, "winnow environment"));
    return wn_upload(context, &block, wn_part(item->block, 0, sizeof block));
}

/* ---- The calls ------------------------------------------------------------------------------ */

static void empty(wn_context *context, wn_environment_item *item) {
    wn_image_destroy(context, &item->cube);
    wn_storage_destroy(context, &item->block);
}

static wn_result create_environment(wn_context *context, wn_environments *environments,
                                    const wn_environment_desc *desc, wn_environment *environment) {
    WN_CHECK_GIVEN(environment);
    wn_environment_desc checked;
    WN_TRY(read_environment_desc(desc, &checked));
    wn_pool *pool = &environments->all.pool;
    WN_TRY(wn_check_device(context));
    WN_TRY(WN_POOL_RESERVE(&context->heap, environments->all, wn_pool_next(pool) + 1));
    WN_TRY(wn_sampler_create(context, "winnow environments", GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT,
                             &environments->sampler));
    context->gl.SamplerParameteri(environments->sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);

    wn_environment_item item = {0};
    workspace work = {.dimming = dimming_for(&checked)};
    const bool was_seamless = context->gl.IsEnabled(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    context->gl.Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    const wn_result result = fill(context, environments->sampler, &checked, &work, &item);
    if (!was_seamless) {
        context->gl.Disable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    }
    wn_image_destroy(context, &work.panorama);
    wn_image_destroy(context, &work.source);
    wn_storage_destroy(context, &work.faces);
    if (result != WN_OK) {
        empty(context, &item);
        return result;
    }
    const uint32_t index = wn_pool_take(pool);
    item.entry = environments->all.items[index].entry;
    environments->all.items[index] = item;
    *environment = (wn_environment){index, item.entry.generation};
    return WN_OK;
}

wn_result wn_environment_create(wn_renderer *renderer, const wn_environment_desc *desc,
                                wn_environment *environment) {
    WN_REQUIRE(renderer);
    return WN_CALL(renderer->context, create_environment(renderer->context, &renderer->environments,
                                                         desc, environment));
}

static wn_result destroy_environment(wn_context *context, wn_pool *pool, wn_environment handle) {
    wn_environment_item *item = wn_item_of(pool, "environment", handle.index, handle.generation);
    if (!item) {
        return WN_ERROR_STALE_HANDLE;
    }
    empty(context, item);
    wn_pool_release(pool, handle.index);
    return WN_OK;
}

wn_result wn_environment_destroy(wn_renderer *renderer, wn_environment environment) {
    WN_REQUIRE(renderer);
    return WN_CALL(
        renderer->context,
        destroy_environment(renderer->context, &renderer->environments.all.pool, environment));
}

void wn_environments_destroy(wn_context *context, wn_environments *environments) {
    for (uint32_t i = 0; i < environments->all.pool.count; i++) {
        empty(context, &environments->all.items[i]);
    }
    context->gl.DeleteSamplers(1, &environments->sampler);
    wn_pool_destroy(&context->heap, &environments->all.pool);
}

uint64_t wn_environments_bytes(const wn_environments *environments) {
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < environments->all.pool.count; i++) {
        bytes += environments->all.items[i].cube.bytes;
    }
    return bytes;
}

wn_result wn_environment_of(const wn_environments *environments, const wn_sky *sky,
                            const wn_environment_item **item) {
    const wn_environment handle = sky->environment;
    *item = NULL;
    if (handle.index == 0 && handle.generation == 0) {
        return WN_OK;
    }
    *item =
        wn_item_of(&environments->all.pool, "sky->environment", handle.index, handle.generation);
    return *item ? WN_OK : WN_ERROR_STALE_HANDLE;
}

void wn_environment_bind(wn_context *context, const wn_environments *environments,
                         const wn_environment_item *item) {
    wn_bind_texture(context, WN_UNIT_ENVIRONMENT, GL_TEXTURE_CUBE_MAP, item->cube.name,
                    environments->sampler);
    wn_bind_uniforms(context, WN_ENVIRONMENT_BINDING, wn_whole(item->block));
}
