#include "gpu/framebuffer.h"

static GLint ask(const GladGLContext *gl, GLuint framebuffer, GLenum attachment, GLenum query) {
    GLint value = 0;
    gl->GetNamedFramebufferAttachmentParameteriv(framebuffer, attachment, query, &value);
    return value;
}

static GLint ask_of_depth(const GladGLContext *gl, GLuint framebuffer, GLenum query) {
    return ask(gl, framebuffer, framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH, query);
}

/* Whether the image that holds the depth has stencil bits too. */
static bool has_stencil(const GladGLContext *gl, GLuint framebuffer) {
    const GLenum attachment = framebuffer ? GL_DEPTH_ATTACHMENT : GL_STENCIL;
    return (framebuffer || ask(gl, 0, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)) &&
           ask(gl, framebuffer, attachment, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
}

/* Each question can stall a threaded driver, so none is asked that the depth's size settles. */
static GLenum depth_format_of(const GladGLContext *gl, GLuint framebuffer) {
    switch (ask_of_depth(gl, framebuffer, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE)) {
    case 0:
        return 0;
    case 16:
        return GL_DEPTH_COMPONENT16;
    case 24:
        return has_stencil(gl, framebuffer) ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    default:
        if (ask_of_depth(gl, framebuffer, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) != GL_FLOAT) {
            return GL_DEPTH_COMPONENT32;
        }
        return has_stencil(gl, framebuffer) ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    }
}

static wn_result check_complete(wn_context *context, GLuint name, const char *argument) {
    const GladGLContext *gl = &context->gl;
    if (name && !gl->IsFramebuffer(name)) {
        WN_TRY(wn_check_device(context));
        return WN_FAIL(WN_ERROR_ARGUMENT, "%s (%u) is not a framebuffer", argument, name);
    }
    const GLenum status = gl->CheckNamedFramebufferStatus(name, GL_DRAW_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE) {
        WN_TRY(wn_check_device(context));
        WN_CHECK(name != 0, "%s is 0, and the context has no window", argument);
        return WN_FAIL(WN_ERROR_ARGUMENT, "%s (%u) is not complete (status 0x%x)", argument, name,
                       status);
    }
    return WN_OK;
}

wn_result wn_framebuffer_query(wn_context *context, GLuint name, const char *argument,
                               wn_framebuffer_format *format) {
    const GladGLContext *gl = &context->gl;
    WN_TRY(check_complete(context, name, argument));
    GLint samples = 0;
    gl->GetNamedFramebufferParameteriv(name, GL_SAMPLES, &samples);
    const GLenum holder = (GLenum)ask_of_depth(gl, name, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
    *format = (wn_framebuffer_format){holder != GL_NONE ? depth_format_of(gl, name) : 0,
                                      (uint32_t)WN_MAX(samples, 1), holder};
    return WN_OK;
}

/* An image stays attached when the host deletes its name. And Intel's Windows driver gives a cube
 * map a size of 0. */
bool wn_framebuffer_depth_size(const wn_context *context, GLuint name, wn_framebuffer_format format,
                               GLint size[2]) {
    const GladGLContext *gl = &context->gl;
    size[0] = size[1] = 0;
    if (name == 0) {
        return false;
    }
    const GLuint image = (GLuint)ask_of_depth(gl, name, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    if (format.holder == GL_RENDERBUFFER && gl->IsRenderbuffer(image)) {
        gl->GetNamedRenderbufferParameteriv(image, GL_RENDERBUFFER_WIDTH, &size[0]);
        gl->GetNamedRenderbufferParameteriv(image, GL_RENDERBUFFER_HEIGHT, &size[1]);
    } else if (format.holder == GL_TEXTURE && gl->IsTexture(image)) {
        const GLint level = ask_of_depth(gl, name, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
        gl->GetTextureLevelParameteriv(image, level, GL_TEXTURE_WIDTH, &size[0]);
        gl->GetTextureLevelParameteriv(image, level, GL_TEXTURE_HEIGHT, &size[1]);
    }
    return size[0] > 0 && size[1] > 0;
}
