#include "render/textures.h"

#include "render/renderer.h"
#include "render/resample.h"

#include <string.h>

enum {
    MAX_PICTURE_SIDE = 32768,
    KNOWN_FLAGS = WN_TEXTURE_CLAMP | WN_TEXTURE_NEAREST | WN_TEXTURE_OWN_SIZE | WN_TEXTURE_LINEAR
};

/* A format that is always linear has no `srgb`. */
static const struct {
    GLenum srgb, linear;
} gl_formats[] = {
    [WN_TEXTURE_FORMAT_RGBA8] = {GL_SRGB8_ALPHA8, GL_RGBA8},
    [WN_TEXTURE_FORMAT_BC1] = {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT,
                               GL_COMPRESSED_RGBA_S3TC_DXT1_EXT},
    [WN_TEXTURE_FORMAT_BC2] = {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT,
                               GL_COMPRESSED_RGBA_S3TC_DXT3_EXT},
    [WN_TEXTURE_FORMAT_BC3] = {GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT,
                               GL_COMPRESSED_RGBA_S3TC_DXT5_EXT},
    [WN_TEXTURE_FORMAT_BC4] = {0, GL_COMPRESSED_RED_RGTC1},
    [WN_TEXTURE_FORMAT_BC5] = {0, GL_COMPRESSED_RG_RGTC2},
    [WN_TEXTURE_FORMAT_BC6H] = {0, GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT},
    [WN_TEXTURE_FORMAT_BC7] = {GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM, GL_COMPRESSED_RGBA_BPTC_UNORM},
};

wn_result wn_textures_create(wn_context *context, uint32_t side, uint32_t anisotropy,
                             wn_textures *textures) {
    *textures = (wn_textures){.side = side};
    return wn_texture_arrays_create(context, anisotropy, &textures->arrays);
}

static size_t picture_size(const wn_texture_desc *desc) {
    return (size_t)4 * desc->width * desc->height;
}

static void free_kept(wn_heap *heap, wn_texture_item *item) {
    wn_free(heap, item->kept,
            item->kept ? sizeof *item->kept + item->kept->use_stride + picture_size(&item->desc)
                       : 0);
    *item = (wn_texture_item){.entry = item->entry};
}

void wn_textures_destroy(wn_context *context, wn_textures *textures) {
    for (uint32_t i = 0; i < textures->all.pool.count; i++) {
        free_kept(&context->heap, &textures->all.items[i]);
    }
    wn_texture_arrays_destroy(context, &textures->arrays);
    wn_pool_destroy(&context->heap, &textures->all.pool);
}

bool wn_texture_is_linear(const wn_texture_desc *desc) {
    return (desc->flags & WN_TEXTURE_LINEAR) || !gl_formats[desc->format].srgb;
}

static wn_image_shape own_shape(const wn_texture_desc *desc) {
    const GLenum format = wn_texture_is_linear(desc) ? gl_formats[desc->format].linear
                                                     : gl_formats[desc->format].srgb;
    wn_image_shape shape = wn_mipmapped_shape(format, desc->width, desc->height);
    shape.levels =
        desc->format == WN_TEXTURE_FORMAT_RGBA8 ? shape.levels : WN_MAX(desc->mip_levels, 1);
    return shape;
}

static size_t chain_size(wn_image_shape shape) {
    size_t size = 0;
    for (uint32_t level = 0; level < shape.levels; level++) {
        size += wn_image_level_bytes(shape, level);
    }
    return size;
}

/* ---- Layers --------------------------------------------------------------------------------- */

static wn_result choose_array(const wn_context *context, const wn_textures *textures,
                              const wn_texture_desc *desc, wn_image_shape *shape, uint32_t *array) {
    const bool blocks = desc->format != WN_TEXTURE_FORMAT_RGBA8;
    *shape = own_shape(desc);
    *array = WN_ONE_SIZE_ARRAY;
    if (!blocks && !(desc->flags & WN_TEXTURE_OWN_SIZE)) {
        *shape = wn_mipmapped_shape(shape->format, textures->side, textures->side);
        if (!wn_texture_is_linear(desc)) {
            return WN_OK;
        }
    }
    const wn_growth growth = blocks                             ? WN_GROWS_NEVER
                             : desc->flags & WN_TEXTURE_NEAREST ? WN_GROWS_SHARPLY
                                                                : WN_GROWS_SMOOTHLY;
    return wn_texture_array_for(context, &textures->arrays, growth, shape, array);
}

/* Fills the layer for a use: the other use's, if no material reads that, or else a new one. */
static wn_result make_layer(wn_context *context, wn_textures *textures, wn_texture_item *item,
                            wn_texture_use use) {
    const wn_texture_use other = use == WN_USE_OPAQUE ? WN_USE_CUT_OUT : WN_USE_OPAQUE;
    const bool takes_over = item->uses[other].held && item->uses[other].users == 0;
    wn_layer layer = item->uses[other].layer;
    wn_image_shape shape = textures->arrays.all[layer.array].image.shape;
    WN_TRY(wn_check_device(context)); /* a lost one would drop the pixels in silence */
    if (!takes_over) {
        WN_TRY(choose_array(context, textures, &item->desc, &shape, &layer.array));
    }
    uint8_t *chain = NULL;
    if (item->desc.format == WN_TEXTURE_FORMAT_RGBA8) {
        chain = wn_allocate(&context->heap, chain_size(shape));
        if (!chain) {
            return WN_ERROR_MEMORY;
        }
    }
    const wn_result result =
        takes_over ? WN_OK : wn_layer_take(context, &textures->arrays, layer.array, shape, &layer);
    if (result == WN_OK) {
        if (chain) {
            wn_texture_desc picture = item->desc;
            picture.pixels += item->kept ? use * item->kept->use_stride : 0;
            wn_resample_chain(&picture, shape, use == WN_USE_CUT_OUT, chain);
        }
        if (chain && use == WN_USE_CUT_OUT) {
            wn_alpha_profile_of(chain, shape, &item->kept->profile);
        }
        wn_layer_upload(context, &textures->arrays, layer, chain ? chain : item->desc.pixels);
        item->uses[other].held &= !takes_over;
        item->uses[use].held = true;
        item->uses[use].layer = layer;
    }
    wn_free(&context->heap, chain, chain_size(shape));
    return result;
}

static wn_texture_use served_by(const wn_texture_item *item, wn_texture_use use) {
    return item->kept ? use : WN_USE_OPAQUE;
}

wn_result wn_texture_acquire(wn_context *context, wn_textures *textures, wn_texture_item *item,
                             wn_texture_use use) {
    use = served_by(item, use);
    if (!item->uses[use].held) {
        WN_TRY(make_layer(context, textures, item, use));
    }
    item->uses[use].users++;
    return WN_OK;
}

void wn_texture_release(wn_texture_item *item, wn_texture_use use) {
    item->uses[served_by(item, use)].users--;
}

wn_layer wn_texture_layer(const wn_texture_item *item, wn_texture_use use) {
    return item->uses[served_by(item, use)].layer;
}

wn_alpha_ramp wn_texture_alpha_ramp(const wn_texture_item *item, float cutoff) {
    if (item->kept) {
        return wn_alpha_ramp_at(&item->kept->profile, cutoff);
    }
    /* Blocks are not decoded here, and are taken for a hard mask. */
    return (wn_alpha_ramp){.high = item->desc.format == WN_TEXTURE_FORMAT_RGBA8 ? 0 : 1};
}

static void release_layer(wn_context *context, wn_textures *textures, wn_texture_item *item,
                          size_t use) {
    if (item->uses[use].held) {
        wn_layer_release(context, &textures->arrays, item->uses[use].layer);
        item->uses[use].held = false;
    }
}

static bool trim_array(wn_context *context, wn_textures *textures, uint32_t index) {
    wn_texture_array *array = &textures->arrays.all[index];
    wn_image old;
    if (!wn_texture_array_begin_trim(context, array, &old)) {
        return false;
    }
    for (uint32_t i = 0; i < textures->all.pool.count; i++) {
        wn_texture_item *item = &textures->all.items[i];
        for (size_t use = 0; use < WN_USES; use++) {
            if (item->uses[use].held && item->uses[use].layer.array == index) {
                wn_texture_array_move(context, array, &old, &item->uses[use].layer);
            }
        }
    }
    wn_image_destroy(context, &old);
    return true;
}

bool wn_textures_trim(wn_context *context, wn_textures *textures) {
    for (uint32_t i = 0; i < textures->all.pool.count; i++) {
        wn_texture_item *item = &textures->all.items[i];
        for (size_t use = 0; use < WN_USES; use++) {
            if (item->uses[use].users == 0 && item->uses[WN_USES - 1 - use].held) {
                release_layer(context, textures, item, use);
            }
        }
    }
    bool moved = false;
    for (uint32_t i = 0; i < WN_MOST_ARRAYS; i++) {
        moved |= trim_array(context, textures, i);
    }
    return moved;
}

/* ---- The calls ------------------------------------------------------------------------------ */

static wn_result check_blocks(const wn_context *context, const wn_texture_desc *desc) {
    const uint32_t most_levels = wn_mipmapped_shape(0, desc->width, desc->height).levels;
    WN_CHECK(desc->mip_levels <= most_levels, "desc->mip_levels (%u) is above the %u of %u x %u",
             desc->mip_levels, most_levels, desc->width, desc->height);
    const wn_image_shape shape = own_shape(desc);
    WN_CHECK(desc->size == chain_size(shape),
             "desc->size is %zu, and %u mip levels of %u x %u in this format take %zu bytes",
             desc->size, shape.levels, desc->width, desc->height, chain_size(shape));
    if (desc->format <= WN_TEXTURE_FORMAT_BC3 && !context->limits.s3tc) {
        return WN_FAIL(WN_ERROR_UNSUPPORTED,
                       "the driver lacks GL_EXT_texture_compression_s3tc, for BC1 to BC3");
    }
    return WN_OK;
}

static wn_result read_texture_desc(const wn_context *context, const wn_texture_desc *desc,
                                   wn_texture_desc *checked) {
    WN_CHECK_GIVEN(desc);
    WN_TRY(WN_READ_DESC(desc, checked));
    WN_CHECK(checked->pixels != NULL, "desc->pixels is NULL");
    WN_CHECK(checked->width > 0 && checked->height > 0, "a picture of %u x %u has no pixels",
             checked->width, checked->height);
    WN_CHECK_FLAGS("desc->flags", checked->flags, KNOWN_FLAGS);
    WN_CHECK((uint32_t)checked->format < WN_COUNT_OF(gl_formats), "desc->format (%u) is unknown",
             (uint32_t)checked->format);
    const bool resampled =
        checked->format == WN_TEXTURE_FORMAT_RGBA8 && !(checked->flags & WN_TEXTURE_OWN_SIZE);
    const uint32_t limit = resampled ? MAX_PICTURE_SIDE : context->limits.texture_side;
    if (WN_MAX(checked->width, checked->height) > limit) {
        return WN_FAIL(WN_ERROR_LIMIT, "a picture of %u x %u has a side above %u", checked->width,
                       checked->height, limit);
    }
    if (checked->format != WN_TEXTURE_FORMAT_RGBA8) {
        return check_blocks(context, checked);
    }
    WN_CHECK(
        checked->mip_levels <= 1 &&
            (checked->size == 0 || checked->size == (uint64_t)4 * checked->width * checked->height),
        "desc->mip_levels and desc->size must be 0 for RGBA8, or those of its one level");
    return WN_OK;
}

static bool has_alpha(const wn_texture_desc *desc) {
    uint8_t all = UINT8_MAX;
    for (size_t i = 3; all == UINT8_MAX && i < picture_size(desc); i += 4) {
        all &= desc->pixels[i];
    }
    return all != UINT8_MAX;
}

static wn_result keep_if_it_has_alpha(wn_heap *heap, uint32_t side, wn_texture_item *item) {
    const wn_texture_desc given = item->desc;
    if (given.format != WN_TEXTURE_FORMAT_RGBA8 || !has_alpha(&given)) {
        return WN_OK;
    }
    const wn_image_shape small = {GL_TEXTURE_2D_ARRAY, GL_RGBA8, side, side, .levels = 1};
    const size_t stride = wn_image_level_bytes(small, 0);
    const bool shrinks =
        !(given.flags & WN_TEXTURE_OWN_SIZE) && picture_size(&given) > WN_USES * stride;
    item->kept =
        wn_allocate(heap, sizeof *item->kept + (shrinks ? WN_USES * stride : picture_size(&given)));
    if (!item->kept) {
        return WN_ERROR_MEMORY;
    }
    item->desc.pixels = item->kept->pixels;
    if (!shrinks) {
        memcpy(item->kept->pixels, given.pixels, picture_size(&given));
        return WN_OK;
    }
    item->desc.width = item->desc.height = side;
    item->kept->use_stride = stride;
    for (size_t use = 0; use < WN_USES; use++) {
        wn_resample_chain(&given, small, use == WN_USE_CUT_OUT, item->kept->pixels + use * stride);
    }
    return WN_OK;
}

static wn_result create_texture(wn_context *context, wn_textures *textures,
                                const wn_texture_desc *desc, wn_texture *texture) {
    WN_CHECK_GIVEN(texture);
    wn_texture_item item = {0};
    WN_TRY(read_texture_desc(context, desc, &item.desc));
    WN_TRY(WN_POOL_RESERVE(&context->heap, textures->all, wn_pool_next(&textures->all.pool) + 1));
    WN_TRY(keep_if_it_has_alpha(&context->heap, textures->side, &item));
    const bool likely_cut_out = item.kept && !wn_texture_is_linear(&item.desc);
    const wn_result result =
        make_layer(context, textures, &item, likely_cut_out ? WN_USE_CUT_OUT : WN_USE_OPAQUE);
    if (result != WN_OK) {
        free_kept(&context->heap, &item);
        return result;
    }
    const uint32_t index = wn_pool_take(&textures->all.pool);
    item.entry = textures->all.items[index].entry;
    item.desc.pixels = item.kept ? item.desc.pixels : NULL;
    textures->all.items[index] = item;
    *texture = (wn_texture){index, item.entry.generation};
    return WN_OK;
}

wn_result wn_texture_create(wn_renderer *renderer, const wn_texture_desc *desc,
                            wn_texture *texture) {
    WN_REQUIRE(renderer);
    return WN_CALL(renderer->context,
                   create_texture(renderer->context, &renderer->textures, desc, texture));
}

static wn_result destroy_texture(wn_context *context, wn_textures *textures, wn_texture texture) {
    wn_texture_item *item =
        wn_item_of(&textures->all.pool, "texture", texture.index, texture.generation);
    if (!item) {
        return WN_ERROR_STALE_HANDLE;
    }
    const uint32_t users = item->uses[WN_USE_OPAQUE].users + item->uses[WN_USE_CUT_OUT].users;
    WN_CHECK(users == 0, "texture is still used by materials (%u)", users);
    for (size_t use = 0; use < WN_USES; use++) {
        release_layer(context, textures, item, use);
    }
    free_kept(&context->heap, item);
    wn_pool_release(&textures->all.pool, texture.index);
    return WN_OK;
}

wn_result wn_texture_destroy(wn_renderer *renderer, wn_texture texture) {
    WN_REQUIRE(renderer);
    return WN_NAMED(destroy_texture(renderer->context, &renderer->textures, texture));
}
