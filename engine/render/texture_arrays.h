/* Textures are layers of arrays, one for each format and size. All arrays are bound at once, so any
 * number of textures share a draw call. */
#ifndef WN_RENDER_TEXTURE_ARRAYS_H
#define WN_RENDER_TEXTURE_ARRAYS_H

#include "gpu/image.h"
#include "shaders/render/blocks.h"

/* That of the sRGB textures that are resampled to the renderer's `texture_size`. */
enum { WN_ONE_SIZE_ARRAY = 0 };

typedef struct wn_layer {
    uint32_t array, index;
} wn_layer;

typedef struct wn_texture_array {
    wn_image image;
    uint32_t end;             /* no layer from here on is taken */
    WN_ARRAY(uint32_t) holes; /* free layers below that; it has room for all */
} wn_texture_array;

typedef struct wn_texture_arrays {
    wn_texture_array all[WN_MOST_ARRAYS];
    GLuint sampler;
} wn_texture_arrays;

wn_result wn_texture_arrays_create(wn_context *context, uint32_t anisotropy,
                                   wn_texture_arrays *arrays);
void wn_texture_arrays_destroy(wn_context *context, wn_texture_arrays *arrays);
/* For programs that read the first `count` as WN_UNIT_ARRAYS, which may be none. */
void wn_texture_arrays_bind(wn_context *context, const wn_texture_arrays *arrays, uint32_t count);
uint64_t wn_texture_arrays_bytes(const wn_texture_arrays *arrays);

/* Of a 2D array with every mip level. */
wn_image_shape wn_mipmapped_shape(GLenum format, uint32_t width, uint32_t height);

typedef enum wn_growth { WN_GROWS_NEVER, WN_GROWS_SMOOTHLY, WN_GROWS_SHARPLY } wn_growth;

/* Chooses the array for a texture, other than WN_ONE_SIZE_ARRAY. If it can grow, and arrays are
 * scarce, `shape` becomes a larger one. */
wn_result wn_texture_array_for(const wn_context *context, const wn_texture_arrays *arrays,
                               wn_growth growth, wn_image_shape *shape, uint32_t *array);
wn_result wn_layer_take(wn_context *context, wn_texture_arrays *arrays, uint32_t array,
                        wn_image_shape shape, wn_layer *layer);
/* An array that is left empty makes way for another, unless it is WN_ONE_SIZE_ARRAY. */
void wn_layer_release(wn_context *context, wn_texture_arrays *arrays, wn_layer layer);
/* `chain` holds every level, the largest first. */
void wn_layer_upload(wn_context *context, const wn_texture_arrays *arrays, wn_layer layer,
                     const uint8_t *chain);

/* To trim an array: begin, move each layer that is taken, and destroy `old`. The first is false if
 * there is nothing to gain, or the driver refuses the smaller array. */
bool wn_texture_array_begin_trim(wn_context *context, wn_texture_array *array, wn_image *old);
void wn_texture_array_move(wn_context *context, wn_texture_array *array, const wn_image *old,
                           wn_layer *layer);

#endif
