#include "render/host_framebuffer.h"

#include "gpu/framebuffer.h"

wn_result wn_host_framebuffer_from(wn_context *context, const wn_frame_desc *desc,
                                   wn_host_framebuffer *host) {
    wn_framebuffer_format format;
    WN_TRY(wn_framebuffer_query(context, desc->framebuffer, "desc->framebuffer", &format));
    *host =
        (wn_host_framebuffer){desc->framebuffer, desc->x, desc->y, format.depth, format.samples};
    return WN_OK;
}

wn_image_shape wn_picture_shape(const wn_host_framebuffer *host, const wn_viewpoint *viewpoint) {
    return (wn_image_shape){
        .target = host->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D,
        .format = host->depth_format ? host->depth_format : GL_DEPTH_COMPONENT32F,
        .width = viewpoint->world.width,
        .height = viewpoint->world.height,
        .layers = 1,
        .samples = host->samples,
    };
}

static void copy_depth(wn_encoder *encoder, const wn_host_framebuffer *host,
                       const wn_target *picture, bool to_host) {
    if (!host->depth_format) {
        return;
    }
    const GLint width = (GLint)picture->depth.shape.width;
    const GLint height = (GLint)picture->depth.shape.height;
    const wn_host_framebuffer ours = {.name = picture->framebuffers[0]};
    const wn_host_framebuffer *from = to_host ? &ours : host, *to = to_host ? host : &ours;
    encoder->raster.wanted.depth_mask = GL_TRUE; /* some drivers mask a blit */
    wn_raster_apply(&encoder->raster);
    encoder->context->gl.BlitNamedFramebuffer(
        from->name, to->name, from->x, from->y, from->x + width, from->y + height, to->x, to->y,
        to->x + width, to->y + height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

void wn_take_host_depth(wn_encoder *encoder, const wn_host_framebuffer *host,
                        const wn_target *picture) {
    copy_depth(encoder, host, picture, false);
}

void wn_present(wn_encoder *encoder, const wn_host_framebuffer *host, const wn_target *picture,
                GLuint program, GLuint sampler, bool over) {
    wn_context *context = encoder->context;
    const wn_image_shape *shape = &picture->color.shape;
    wn_encoder_set_viewport(encoder, host->name, host->x, host->y, shape->width, shape->height);
    wn_raster_enable(&encoder->raster, GL_DEPTH_TEST, false);
    wn_raster_blend(&encoder->raster, over ? GL_ONE_MINUS_SRC_ALPHA : GL_ZERO);
    wn_bind_texture(context, WN_UNIT_PICTURE, shape->target, picture->color.name, sampler);
    wn_draw_screen(encoder, program);
    copy_depth(encoder, host, picture, true);
}
