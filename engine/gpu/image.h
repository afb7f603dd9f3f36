/* Textures, and the other objects that drawing needs: labelled, checked, and counted as memory. */
#ifndef WN_GPU_IMAGE_H
#define WN_GPU_IMAGE_H

#include "gpu/context.h"

typedef struct wn_image_shape {
    GLenum target; /* 2D, 2D multisample, 2D array or cube map */
    GLenum format;
    uint32_t width, height;
    uint32_t layers, levels, samples; /* 0 reads as 1 */
} wn_image_shape;

/* A texture. All zero: none yet. */
typedef struct wn_image {
    GLuint name;
    wn_image_shape shape;
    uint64_t bytes;
} wn_image;

/* Of one layer of one mip level. */
WN_INTERNAL size_t wn_image_level_bytes(wn_image_shape shape, uint32_t level);

/* Keeps an image that has this shape, and otherwise replaces it; on failure it stays as it was. */
WN_INTERNAL wn_result wn_image_reserve(wn_context *context, wn_image *image, wn_image_shape shape,
                                       const char *label);
WN_INTERNAL void wn_image_destroy(wn_context *context, wn_image *image);

/* Each of these leaves a name that is not 0 as it is. */
WN_INTERNAL wn_result wn_texture_name_create(wn_context *context, GLenum target, const char *label,
                                             GLuint *name);
WN_INTERNAL wn_result wn_vertex_array_create(wn_context *context, const char *label, GLuint *name);
WN_INTERNAL wn_result wn_framebuffer_create(wn_context *context, const char *label, GLuint *name);
WN_INTERNAL wn_result wn_sampler_create(wn_context *context, const char *label, GLint min_filter,
                                        GLint wrap, GLuint *name);

#endif
