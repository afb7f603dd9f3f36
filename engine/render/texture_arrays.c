#include "render/texture_arrays.h"

#include "gpu/pixel_layout.h"

/* Beside the arrays, a surface reads two shadow maps and the environment. */
enum { OTHER_TEXTURES = 3, NO_ARRAY = WN_MOST_ARRAYS };

wn_result wn_texture_arrays_create(wn_context *context, uint32_t anisotropy,
                                   wn_texture_arrays *arrays) {
    const GladGLContext *gl = &context->gl;
    WN_TRY(wn_sampler_create(context, "winnow textures", GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT,
                             &arrays->sampler));
    if (anisotropy > 1 && gl->VERSION_4_6) {
        gl->SamplerParameterf(arrays->sampler, GL_TEXTURE_MAX_ANISOTROPY, (float)anisotropy);
    }
    return WN_OK;
}

static void destroy_array(wn_context *context, wn_texture_array *array) {
    wn_image_destroy(context, &array->image);
    WN_ARRAY_FREE(&context->heap, array->holes);
    *array = (wn_texture_array){0};
}

void wn_texture_arrays_destroy(wn_context *context, wn_texture_arrays *arrays) {
    context->gl.DeleteSamplers(1, &arrays->sampler);
    for (size_t i = 0; i < WN_MOST_ARRAYS; i++) {
        destroy_array(context, &arrays->all[i]);
    }
}

void wn_texture_arrays_bind(wn_context *context, const wn_texture_arrays *arrays, uint32_t count) {
    const GLuint one_size = arrays->all[WN_ONE_SIZE_ARRAY].image.name;
    if (one_size) {
        wn_bind_texture(context, WN_UNIT_TEXTURES, GL_TEXTURE_2D_ARRAY, one_size, arrays->sampler);
    }
    /* Drivers warn of a unit without a texture, even if no pixel reads it. */
    GLuint any = 0;
    for (size_t i = 0; !any && i < WN_MOST_ARRAYS; i++) {
        any = arrays->all[i].image.name;
    }
    for (uint32_t i = 0; any && i < count; i++) {
        const GLuint name = arrays->all[i].image.name;
        wn_bind_texture(context, WN_UNIT_ARRAYS + i, GL_TEXTURE_2D_ARRAY, name ? name : any,
                        arrays->sampler);
    }
}

uint64_t wn_texture_arrays_bytes(const wn_texture_arrays *arrays) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < WN_MOST_ARRAYS; i++) {
        bytes += arrays->all[i].image.bytes;
    }
    return bytes;
}

/* ---- Choosing an array ---------------------------------------------------------------------- */

wn_image_shape wn_mipmapped_shape(GLenum format, uint32_t width, uint32_t height) {
    return (wn_image_shape){GL_TEXTURE_2D_ARRAY, format, width, height,
                            .levels = wn_bits_for((uint64_t)WN_MAX(width, height) + 1)};
}

static uint32_t taken_layers(const wn_texture_array *array) {
    return array->end - (uint32_t)array->holes.count;
}

static uint32_t array_limit(const wn_context *context) {
    return context->limits.fragment_textures >= WN_MOST_ARRAYS + OTHER_TEXTURES ? WN_MOST_ARRAYS
                                                                                : WN_MORE_ARRAYS;
}

/* The smallest array with a layer left that has this shape or, with `or_larger`, can hold it. */
static uint32_t find_array(const wn_context *context, const wn_texture_arrays *arrays,
                           wn_image_shape shape, bool or_larger) {
    uint32_t best = NO_ARRAY;
    size_t least = SIZE_MAX;
    for (uint32_t i = WN_ONE_SIZE_ARRAY + 1; i < WN_MOST_ARRAYS; i++) {
        const wn_image_shape own = arrays->all[i].image.shape;
        const bool fits = or_larger ? own.width >= shape.width && own.height >= shape.height
                                    : own.width == shape.width && own.height == shape.height &&
                                          own.levels == shape.levels;
        if (own.format == shape.format && fits && wn_image_level_bytes(own, 0) < least &&
            taken_layers(&arrays->all[i]) < context->limits.texture_layers) {
            best = i;
            least = wn_image_level_bytes(own, 0);
        }
    }
    return best;
}

/* One that has the shape, or else an unused one, if more than `kept` of those are left. */
static uint32_t find_or_start(const wn_context *context, const wn_texture_arrays *arrays,
                              wn_image_shape shape, uint32_t kept) {
    const uint32_t found = find_array(context, arrays, shape, false);
    uint32_t lowest = NO_ARRAY, unused = 0;
    for (uint32_t i = array_limit(context) - 1; i > WN_ONE_SIZE_ARRAY; i--) {
        if (!arrays->all[i].image.name) {
            lowest = i;
            unused++;
        }
    }
    return found == NO_ARRAY && unused > kept ? lowest : found;
}

/* A power of two. Square texels stay sharp if they grow by a whole factor, or else by a large one.
 */
static uint32_t grown_side(uint32_t side, bool sharply) {
    const uint32_t power = side > 1 ? 1u << wn_bits_for(side) : 1;
    return sharply && power != side ? WN_MAX(power, WN_MIN(8 * power, 256)) : power;
}

/* Odd sizes may take half of the arrays, and powers of two another quarter. The rest are for what
 * no array can hold, and those are square so that they serve the most. */
static uint32_t find_for_growing(const wn_context *context, const wn_texture_arrays *arrays,
                                 bool sharply, wn_image_shape *shape) {
    const wn_image_shape own = *shape;
    const uint32_t limit = array_limit(context), width = grown_side(own.width, sharply),
                   height = grown_side(own.height, sharply), side = WN_MAX(width, height);
    uint32_t array = find_or_start(context, arrays, own, limit / 2);
    if (array == NO_ARRAY) {
        *shape = wn_mipmapped_shape(own.format, width, height);
        array = find_or_start(context, arrays, *shape, limit / 4);
    }
    if (array == NO_ARRAY) {
        *shape = wn_mipmapped_shape(own.format, side, side);
        array = find_array(context, arrays,
                           sharply ? wn_mipmapped_shape(own.format, width, height) : own, true);
    }
    /* Rather than waste more than a square would. */
    if (array == NO_ARRAY ||
        wn_image_level_bytes(arrays->all[array].image.shape, 0) > wn_image_level_bytes(*shape, 0)) {
        const uint32_t square = find_or_start(context, arrays, *shape, array == NO_ARRAY ? 0 : 2);
        array = square == NO_ARRAY ? array : square;
    }
    return array;
}

wn_result wn_texture_array_for(const wn_context *context, const wn_texture_arrays *arrays,
                               wn_growth growth, wn_image_shape *shape, uint32_t *array) {
    const wn_image_shape own = *shape;
    *array = growth != WN_GROWS_NEVER
                 ? find_for_growing(context, arrays, growth == WN_GROWS_SHARPLY, shape)
                 : find_or_start(context, arrays, own, 0);
    if (*array == NO_ARRAY) {
        return WN_FAIL(WN_ERROR_LIMIT,
                       "a texture of %u x %u needs an array of its own format, size and mip "
                       "levels, and all %u are in use: keep to fewer sizes",
                       own.width, own.height, array_limit(context) - 1);
    }
    if (arrays->all[*array].image.name) {
        *shape = arrays->all[*array].image.shape;
    }
    return WN_OK;
}

/* ---- Layers --------------------------------------------------------------------------------- */

static void copy_layers(const GladGLContext *gl, const wn_image *from, uint32_t from_layer,
                        const wn_image *to, uint32_t to_layer, uint32_t count) {
    for (GLint level = 0; count > 0 && level < (GLint)to->shape.levels; level++) {
        gl->CopyImageSubData(from->name, GL_TEXTURE_2D_ARRAY, level, 0, 0, (GLint)from_layer,
                             to->name, GL_TEXTURE_2D_ARRAY, level, 0, 0, (GLint)to_layer,
                             (GLsizei)WN_MAX(to->shape.width >> level, 1),
                             (GLsizei)WN_MAX(to->shape.height >> level, 1), (GLsizei)count);
    }
}

static wn_result grow(wn_context *context, wn_texture_array *array, wn_image_shape shape,
                      uint32_t step) {
    const uint32_t held = array->end, limit = context->limits.texture_layers;
    if (held >= limit) {
        return WN_FAIL(WN_ERROR_LIMIT, "the driver holds at most %u textures in an array", limit);
    }
    shape.layers = WN_MIN(held + step, limit);
    wn_image larger = {0};
    WN_TRY(WN_ARRAY_RESERVE(&context->heap, array->holes, shape.layers));
    WN_TRY(wn_image_reserve(context, &larger, shape, "winnow textures"));
    copy_layers(&context->gl, &array->image, 0, &larger, 0, held);
    wn_image_destroy(context, &array->image);
    array->image = larger;
    return WN_OK;
}

wn_result wn_layer_take(wn_context *context, wn_texture_arrays *arrays, uint32_t array,
                        wn_image_shape shape, wn_layer *layer) {
    wn_texture_array *from = &arrays->all[array];
    if (taken_layers(from) == from->image.shape.layers) {
        const uint32_t step =
            array == WN_ONE_SIZE_ARRAY ? from->end / 2 + 1 : WN_MAX(from->end / 4, 1);
        WN_TRY(grow(context, from, shape, step));
    }
    *layer =
        (wn_layer){array, from->holes.count ? from->holes.items[--from->holes.count] : from->end++};
    return WN_OK;
}

void wn_layer_release(wn_context *context, wn_texture_arrays *arrays, wn_layer layer) {
    wn_texture_array *array = &arrays->all[layer.array];
    array->holes.items[array->holes.count++] = layer.index;
    if (taken_layers(array) == 0 && layer.array != WN_ONE_SIZE_ARRAY) {
        destroy_array(context, array);
    }
}

void wn_layer_upload(wn_context *context, const wn_texture_arrays *arrays, wn_layer layer,
                     const uint8_t *chain) {
    const GladGLContext *gl = &context->gl;
    const wn_image *image = &arrays->all[layer.array].image;
    const wn_image_shape shape = image->shape;
    wn_pixel_layout host_layout;
    wn_pixel_layout_begin(context, GL_PIXEL_UNPACK_BUFFER, 0, &host_layout);
    for (GLint level = 0; level < (GLint)shape.levels; level++) {
        const GLsizei width = (GLsizei)WN_MAX(shape.width >> level, 1);
        const GLsizei height = (GLsizei)WN_MAX(shape.height >> level, 1);
        const size_t size = wn_image_level_bytes(shape, (uint32_t)level);
        if (shape.format == GL_RGBA8 || shape.format == GL_SRGB8_ALPHA8) {
            gl->TextureSubImage3D(image->name, level, 0, 0, (GLint)layer.index, width, height, 1,
                                  GL_RGBA, GL_UNSIGNED_BYTE, chain);
        } else {
            gl->CompressedTextureSubImage3D(image->name, level, 0, 0, (GLint)layer.index, width,
                                            height, 1, shape.format, (GLsizei)size, chain);
        }
        chain += size;
        context->stats.uploaded_bytes += size;
    }
    wn_pixel_layout_end(context, &host_layout);
}

bool wn_texture_array_begin_trim(wn_context *context, wn_texture_array *array, wn_image *old) {
    wn_image_shape shape = array->image.shape;
    shape.layers = taken_layers(array);
    wn_image smaller = {0};
    if (shape.layers == array->image.shape.layers ||
        (shape.layers > 0 &&
         wn_image_reserve(context, &smaller, shape, "winnow textures") != WN_OK)) {
        return false;
    }
    *old = array->image;
    array->image = smaller;
    array->end = 0;
    array->holes.count = 0;
    WN_ARRAY_SHRINK(&context->heap, array->holes, shape.layers);
    return true;
}

void wn_texture_array_move(wn_context *context, wn_texture_array *array, const wn_image *old,
                           wn_layer *layer) {
    copy_layers(&context->gl, old, layer->index, &array->image, array->end, 1);
    layer->index = array->end++;
}
