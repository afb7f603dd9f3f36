#include "render/host_framebuffer.h"

static GLint ask(const GladGLContext *gl, GLuint framebuffer, GLenum attachment, GLenum query) {
    GLint value = 0;
    gl->GetNamedFramebufferAttachmentParameteriv(framebuffer, attachment, query, &value);
    return value;
}

static bool is_attached(const GladGLContext *gl, GLuint framebuffer, GLenum attachment) {
    return ask(gl, framebuffer, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
}

/* Whether the image that holds the depth has stencil bits too. */
static bool has_stencil(const GladGLContext *gl, GLuint framebuffer) {
    const GLenum attachment = framebuffer ? GL_DEPTH_ATTACHMENT : GL_STENCIL;
    return (framebuffer || is_attached(gl, 0, attachment)) &&
           ask(gl, framebuffer, attachment, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
}

/* Each question can stall a threaded driver, so none is asked that the depth's size settles. */
static GLenum depth_format_of(const GladGLContext *gl, GLuint framebuffer) {
    const GLenum depth = framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH;
    switch (is_attached(gl, framebuffer, depth)
                ? ask(gl, framebuffer, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE)
                : 0) {
    case 0:
        return 0;
    case 16:
        return GL_DEPTH_COMPONENT16;
    case 24:
        return has_stencil(gl, framebuffer) ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    default:
        if (ask(gl, framebuffer, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) != GL_FLOAT) {
            return GL_DEPTH_COMPONENT32;
        }
        return has_stencil(gl, framebuffer) ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    }
}

wn_result wn_host_framebuffer_from(wn_context *context, wn_raster *raster,
                                   const wn_frame_desc *desc, wn_host_framebuffer *host) {
    const GladGLContext *gl = &context->gl;
    const GLuint name = desc->framebuffer;
    if (name && !gl->IsFramebuffer(name)) {
        WN_TRY(wn_check_device(context));
        return WN_FAIL(WN_ERROR_ARGUMENT, "desc->framebuffer (%u) is not a framebuffer", name);
    }
    wn_raster_bind_framebuffer(raster, name);
    const GLenum status = gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE) {
        WN_TRY(wn_check_device(context));
        WN_CHECK(name != 0, "desc->framebuffer is 0, and the context has no window");
        return WN_FAIL(WN_ERROR_ARGUMENT, "desc->framebuffer (%u) is not complete (status 0x%x)",
                       name, status);
    }
    const GLint samples = wn_gl_integer(gl, GL_SAMPLES);
    *host = (wn_host_framebuffer){name, desc->x, desc->y, depth_format_of(gl, name),
                                  (uint32_t)WN_MAX(samples, 1)};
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
