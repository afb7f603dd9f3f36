#include "view/depth_copy.h"

#include "gpu/framebuffer.h"

static wn_result check_viewport(const wn_context *context, wn_depth_source source,
                                wn_framebuffer_format format, const wn_frustum *frustum) {
    const int64_t right = (int64_t)source.x + frustum->width;
    const int64_t top = (int64_t)source.y + frustum->height;
    WN_CHECK(WN_MIN(source.x, source.y) >= 0 && WN_MAX(right, top) <= INT32_MAX,
             "the viewport's corner (%d, %d) is outside the framebuffer", source.x, source.y);
    GLint size[2];
    WN_CHECK(
        !wn_framebuffer_depth_size(context, source.framebuffer, format, size) ||
            (right <= size[0] && top <= size[1]),
        "framebuffer (%u) has %d x %d of depth, too small for the camera's %u x %u at (%d, %d)",
        source.framebuffer, size[0], size[1], frustum->width, frustum->height, source.x, source.y);
    return WN_OK;
}

wn_result wn_depth_copy_reserve(wn_context *context, wn_depth_copy *copy, wn_depth_source source,
                                const wn_frustum *frustum) {
    wn_framebuffer_format format;
    WN_TRY(wn_framebuffer_query(context, source.framebuffer, "framebuffer", &format));
    WN_CHECK(format.depth != 0, "framebuffer (%u) has no depth", source.framebuffer);
    WN_TRY(check_viewport(context, source, format, frustum));

    const wn_image_shape shape = {format.samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D,
                                  format.depth, frustum->width, frustum->height,
                                  .samples = format.samples};
    const GLuint before = copy->image.name;
    WN_TRY(wn_framebuffer_create(context, "winnow depth copy", &copy->framebuffer));
    WN_TRY(wn_image_reserve(context, &copy->image, shape, "winnow depth copy"));
    if (copy->image.name != before) {
        context->gl.NamedFramebufferDrawBuffer(copy->framebuffer, GL_NONE);
        context->gl.NamedFramebufferTexture(copy->framebuffer, GL_DEPTH_ATTACHMENT,
                                            copy->image.name, 0);
        copy->cleared = false;
    }
    return WN_OK;
}

/* The state that can keep depth from being written. The specification lets only the scissor affect
 * a blit, but some drivers apply the others too. */
typedef struct write_state {
    GLboolean scissor, discard, depth_mask;
} write_state;

static const write_state unhindered = {.depth_mask = GL_TRUE};

static write_state read_state(const GladGLContext *gl) {
    write_state state = {.scissor = gl->IsEnabledi(GL_SCISSOR_TEST, 0),
                         .discard = gl->IsEnabled(GL_RASTERIZER_DISCARD)};
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &state.depth_mask);
    return state;
}

static void change_state(const GladGLContext *gl, write_state from, write_state to) {
    if (from.scissor != to.scissor) {
        (to.scissor ? gl->Enablei : gl->Disablei)(GL_SCISSOR_TEST, 0);
    }
    if (from.discard != to.discard) {
        (to.discard ? gl->Enable : gl->Disable)(GL_RASTERIZER_DISCARD);
    }
    if (from.depth_mask != to.depth_mask) {
        gl->DepthMask(to.depth_mask);
    }
}

/* The state is put back even for a host that owns it, which goes on to draw the late pass. */
void wn_depth_copy_take(wn_context *context, wn_depth_copy *copy, wn_depth_source source,
                        const wn_frustum *frustum) {
    const GladGLContext *gl = &context->gl;
    const GLint width = (GLint)frustum->width, height = (GLint)frustum->height;
    const write_state host = read_state(gl);
    wn_scope_begin(context, "depth copy");
    change_state(gl, host, unhindered);
    /* A blit skips what lies past a window's edge. No pixel shows there, so any depth is safe. */
    if (!copy->cleared) {
        const GLfloat farthest = frustum->reversed ? 0 : 1;
        gl->ClearNamedFramebufferfv(copy->framebuffer, GL_DEPTH, 0, &farthest);
        copy->cleared = true;
    }
    gl->BlitNamedFramebuffer(source.framebuffer, copy->framebuffer, source.x, source.y,
                             source.x + width, source.y + height, 0, 0, width, height,
                             GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    change_state(gl, unhindered, host);
    wn_scope_end(context);
}

void wn_depth_copy_destroy(wn_context *context, wn_depth_copy *copy) {
    if (copy->framebuffer) {
        context->gl.DeleteFramebuffers(1, &copy->framebuffer);
    }
    wn_image_destroy(context, &copy->image);
    *copy = (wn_depth_copy){0};
}
