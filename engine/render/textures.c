#include "render/textures.h"

#include "gpu/pixel_layout.h"
#include "render/renderer.h"
#include "render/resample.h"

enum { MAX_PICTURE_SIDE = 32768 };

wn_result wn_textures_create(wn_context *context, uint32_t side, uint32_t anisotropy,
                             wn_textures *textures) {
    const GladGLContext *gl = &context->gl;
    *textures = (wn_textures){.side = side};
    WN_TRY(wn_sampler_create(context, "winnow textures", GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT,
                             &textures->sampler));
    if (anisotropy > 1 && gl->VERSION_4_6) {
        gl->SamplerParameterf(textures->sampler, GL_TEXTURE_MAX_ANISOTROPY, (float)anisotropy);
    }
    return WN_OK;
}

void wn_textures_destroy(wn_context *context, wn_textures *textures) {
    context->gl.DeleteSamplers(1, &textures->sampler);
    wn_image_destroy(context, &textures->array);
    wn_pool_destroy(&context->heap, &textures->all.pool);
}

static uint32_t level_count(const wn_textures *textures) {
    return wn_bits_for(textures->side + 1);
}

static wn_result create_array(wn_context *context, const wn_textures *textures, uint32_t layers,
                              wn_image *array) {
    const wn_image_shape shape = {GL_TEXTURE_2D_ARRAY, GL_SRGB8_ALPHA8,
                                  textures->side,      textures->side,
                                  .layers = layers,    .levels = level_count(textures)};
    return wn_image_reserve(context, array, shape, "winnow textures");
}

static void copy_layers(const GladGLContext *gl, const wn_image *from, uint32_t from_layer,
                        const wn_image *to, uint32_t to_layer, uint32_t count) {
    for (GLint level = 0; count > 0 && level < (GLint)to->shape.levels; level++) {
        const GLsizei side = (GLsizei)(to->shape.width >> level);
        gl->CopyImageSubData(from->name, GL_TEXTURE_2D_ARRAY, level, 0, 0, (GLint)from_layer,
                             to->name, GL_TEXTURE_2D_ARRAY, level, 0, 0, (GLint)to_layer, side,
                             side, (GLsizei)count);
    }
}

static wn_result reserve_layer(wn_context *context, wn_textures *textures, uint32_t layer) {
    const uint32_t held = textures->array.shape.layers;
    if (layer < held) {
        return WN_OK;
    }
    const uint32_t limit = context->limits.texture_layers;
    if (layer >= limit) {
        return WN_FAIL(WN_ERROR_LIMIT, "the driver holds at most %u textures in an array", limit);
    }
    wn_image larger = {0};
    WN_TRY(create_array(context, textures, WN_MIN(held + held / 2 + 1, limit), &larger));
    copy_layers(&context->gl, &textures->array, 0, &larger, 0, held);
    wn_image_destroy(context, &textures->array);
    textures->array = larger;
    return WN_OK;
}

bool wn_textures_trim(wn_context *context, wn_textures *textures) {
    const wn_pool *pool = &textures->all.pool;
    const uint32_t live = wn_pool_taken_count(pool);
    wn_image smaller = {0};
    if (live == textures->array.shape.layers ||
        (live > 0 && create_array(context, textures, live, &smaller) != WN_OK)) {
        return false;
    }
    bool moved = false;
    textures->used_layers = 0;
    for (uint32_t i = 0; i < pool->count; i++) {
        wn_texture_item *item = &textures->all.items[i];
        item->has_layer = !wn_pool_is_free(pool, i);
        if (item->has_layer) {
            const uint32_t layer = textures->used_layers++;
            copy_layers(&context->gl, &textures->array, item->layer, &smaller, layer, 1);
            moved |= item->layer != layer;
            item->layer = layer;
        }
    }
    wn_image_destroy(context, &textures->array);
    textures->array = smaller;
    return moved;
}

/* That of the next texture. */
static uint32_t next_layer(const wn_textures *textures) {
    const uint32_t index = wn_pool_next(&textures->all.pool);
    const bool inherited = index < textures->all.pool.count && textures->all.items[index].has_layer;
    return inherited ? textures->all.items[index].layer : textures->used_layers;
}

/* Each level is made from the one before, and lies after it in `levels`. */
static void upload_levels(wn_context *context, const wn_textures *textures, uint32_t layer,
                          wn_texture_desc picture, uint8_t *levels) {
    wn_pixel_layout host_layout;
    wn_pixel_layout_begin(context, GL_PIXEL_UNPACK_BUFFER, 0, &host_layout);
    for (uint32_t level = 0; level < level_count(textures); level++) {
        const uint32_t side = textures->side >> level;
        wn_resample(&picture, side, levels);
        context->gl.TextureSubImage3D(textures->array.name, (GLint)level, 0, 0, (GLint)layer,
                                      (GLsizei)side, (GLsizei)side, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                                      levels);
        picture.pixels = levels;
        picture.width = picture.height = side;
        levels += (size_t)4 * side * side;
    }
    wn_pixel_layout_end(context, &host_layout);
}

static wn_result read_texture_desc(const wn_texture_desc *desc, wn_texture_desc *checked) {
    WN_CHECK_GIVEN(desc);
    WN_TRY(WN_READ_DESC(desc, checked));
    WN_CHECK(checked->pixels != NULL, "desc->pixels is NULL");
    WN_CHECK(checked->width > 0 && checked->height > 0, "a picture of %u x %u has no pixels",
             checked->width, checked->height);
    WN_CHECK_FLAGS("desc->flags", checked->flags, WN_TEXTURE_CLAMP | WN_TEXTURE_NEAREST);
    if (WN_MAX(checked->width, checked->height) > MAX_PICTURE_SIDE) {
        return WN_FAIL(WN_ERROR_LIMIT, "a picture of %u x %u has a side above %d", checked->width,
                       checked->height, MAX_PICTURE_SIDE);
    }
    return WN_OK;
}

static wn_result create_texture(wn_context *context, wn_textures *textures,
                                const wn_texture_desc *desc, wn_texture *texture) {
    WN_CHECK_GIVEN(texture);
    wn_texture_desc picture;
    WN_TRY(read_texture_desc(desc, &picture));

    const uint32_t index = wn_pool_next(&textures->all.pool), layer = next_layer(textures);
    WN_TRY(wn_check_device(context)); /* a lost one would drop the pixels in silence */
    WN_TRY(WN_POOL_RESERVE(&context->heap, textures->all, index + 1));
    WN_TRY(reserve_layer(context, textures, layer));

    const size_t size = (size_t)(textures->array.bytes / textures->array.shape.layers);
    uint8_t *levels = wn_allocate(&context->heap, size);
    if (!levels) {
        return WN_ERROR_MEMORY;
    }
    upload_levels(context, textures, layer, picture, levels);
    context->stats.uploaded_bytes += size;
    wn_free(&context->heap, levels, size);

    wn_texture_item *item = &textures->all.items[wn_pool_take(&textures->all.pool)];
    item->clamped = (picture.flags & WN_TEXTURE_CLAMP) != 0;
    item->layer = layer;
    item->has_layer = true;
    textures->used_layers = WN_MAX(textures->used_layers, layer + 1);
    *texture = (wn_texture){index, item->entry.generation};
    return WN_OK;
}

wn_result wn_texture_create(wn_renderer *renderer, const wn_texture_desc *desc,
                            wn_texture *texture) {
    WN_REQUIRE(renderer);
    return WN_CALL(renderer->context,
                   create_texture(renderer->context, &renderer->textures, desc, texture));
}

static wn_result destroy_texture(wn_textures *textures, wn_texture texture) {
    const wn_texture_item *item =
        wn_item_of(&textures->all.pool, "texture", texture.index, texture.generation);
    if (!item) {
        return WN_ERROR_STALE_HANDLE;
    }
    WN_CHECK(item->users == 0, "texture is still used by materials (%u)", item->users);
    wn_pool_release(&textures->all.pool, texture.index);
    return WN_OK;
}

wn_result wn_texture_destroy(wn_renderer *renderer, wn_texture texture) {
    WN_REQUIRE(renderer);
    return WN_NAMED(destroy_texture(&renderer->textures, texture));
}
