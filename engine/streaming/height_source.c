#include "streaming/height_source.h"

#include "gpu/pixel_layout.h"

#include "embedded/streaming/terrain_heightmap.glsl.h"

#include <stdio.h>
#include <string.h>

/* Floats go as their bits, which neither rounding nor the locale can change. They are macros,
 * since not every compiler folds uintBitsToFloat in a constant. */
static unsigned bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void print_macros(wn_height_source *source, const wn_terrain_desc *desc) {
    (void)snprintf(source->macros, sizeof source->macros,
                   "#define WN_TERRAIN_UNIT %u\n"
                   "#define wn_terrain_origin uintBitsToFloat(uvec2(%uu, %uu))\n"
                   "#define wn_terrain_size uintBitsToFloat(%uu)\n"
                   "#define wn_terrain_range uintBitsToFloat(uvec2(%uu, %uu))\n",
                   desc->texture_unit, bits_of(desc->origin[0]), bits_of(desc->origin[1]),
                   bits_of(desc->size), bits_of(desc->min_height), bits_of(desc->max_height));
}

#define FIRST_LINE "#line 1\n"

static int print_glsl(char *text, size_t size, const char *macros, const wn_terrain_desc *desc) {
    return snprintf(text, size,
                    "%s" FIRST_LINE "%s\n"
                    "float wn_terrain_height(vec2 xz) {\n"
                    "    float y = height(xz);\n"
                    "    return y > wn_terrain_range.x ? min(y, wn_terrain_range.y)\n"
                    "                                  : wn_terrain_range.x;\n"
                    "}\n",
                    macros, desc->heightmap ? streaming_terrain_heightmap_glsl : desc->height_glsl);
}

static wn_result upload_heightmap(wn_context *context, const wn_terrain_desc *desc,
                                  wn_height_source *source) {
    const GladGLContext *gl = &context->gl;
    const GLint units = wn_gl_integer(gl, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS);
    WN_CHECK(desc->texture_unit < (uint32_t)units,
             "desc->texture_unit (%u) is past the driver's %d units", desc->texture_unit, units);
    const wn_image_shape shape = {GL_TEXTURE_2D, GL_R16, desc->heightmap_width,
                                  desc->heightmap_depth, .levels = 1};
    WN_TRY(wn_image_reserve(context, &source->heightmap, shape, "winnow heightmap"));
    WN_TRY(wn_sampler_create(context, "winnow heightmap", GL_NEAREST, GL_CLAMP_TO_EDGE,
                             &source->sampler));

    wn_pixel_layout host_layout;
    wn_pixel_layout_begin(context, GL_PIXEL_UNPACK_BUFFER, 0, &host_layout);
    gl->TextureSubImage2D(source->heightmap.name, 0, 0, 0, (GLsizei)shape.width,
                          (GLsizei)shape.height, GL_RED, GL_UNSIGNED_SHORT, desc->heightmap);
    wn_pixel_layout_end(context, &host_layout);
    context->stats.uploaded_bytes += source->heightmap.bytes;
    return WN_OK;
}

wn_result wn_height_source_create(wn_context *context, const wn_terrain_desc *desc,
                                  wn_height_source *source) {
    *source = (wn_height_source){.unit = desc->texture_unit};
    print_macros(source, desc);
    source->glsl_size = (size_t)print_glsl(NULL, 0, source->macros, desc) + 1;
    source->glsl = wn_allocate(&context->heap, source->glsl_size);
    if (!source->glsl) {
        return WN_ERROR_MEMORY;
    }
    (void)print_glsl(source->glsl, source->glsl_size, source->macros, desc);
    source->functions = source->glsl + strlen(source->macros) + strlen(FIRST_LINE);
    return desc->heightmap ? upload_heightmap(context, desc, source) : WN_OK;
}

void wn_height_source_destroy(wn_context *context, wn_height_source *source) {
    context->gl.DeleteSamplers(1, &source->sampler);
    wn_image_destroy(context, &source->heightmap);
    wn_free(&context->heap, source->glsl, source->glsl_size);
}
