#include "app/canvas.h"

#include <stddef.h>

#include <glad/gl.h>

static void attach(const demo_canvas *canvas, GLuint framebuffer, GLenum attachment, int samples,
                   GLuint renderbuffer) {
    GLenum format = attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT32F : GL_RGBA8;
    glNamedRenderbufferStorageMultisample(renderbuffer, samples, format, (GLsizei)canvas->width,
                                          (GLsizei)canvas->height);
    glNamedFramebufferRenderbuffer(framebuffer, attachment, GL_RENDERBUFFER, renderbuffer);
}

static bool is_complete(GLuint framebuffer) {
    return glCheckNamedFramebufferStatus(framebuffer, GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool demo_canvas_create(demo_canvas *canvas, uint32_t width, uint32_t height, int samples,
                        demo_error *error) {
    *canvas = (demo_canvas){.width = width, .height = height, .samples = samples};
    samples = samples > 1 ? samples : 0;
    glCreateRenderbuffers(3, canvas->renderbuffers);
    glCreateFramebuffers(1, &canvas->scene);
    attach(canvas, canvas->scene, GL_COLOR_ATTACHMENT0, samples, canvas->renderbuffers[0]);
    attach(canvas, canvas->scene, GL_DEPTH_ATTACHMENT, samples, canvas->renderbuffers[1]);
    canvas->picture = canvas->scene;
    if (samples) {
        glCreateFramebuffers(1, &canvas->picture);
        attach(canvas, canvas->picture, GL_COLOR_ATTACHMENT0, 0, canvas->renderbuffers[2]);
    }
    if (is_complete(canvas->scene) && is_complete(canvas->picture))
        return true;
    demo_canvas_destroy(canvas);
    return demo_fail(error, "the driver refused a picture of %ux%u pixels", width, height);
}

void demo_canvas_destroy(demo_canvas *canvas) {
    const GLuint framebuffers[] = {canvas->scene, canvas->picture};
    glDeleteFramebuffers(2, framebuffers);
    glDeleteRenderbuffers(3, canvas->renderbuffers);
    *canvas = (demo_canvas){0};
}

void demo_begin_blending(uint32_t framebuffer, int32_t x, int32_t y, uint32_t width,
                         uint32_t height) {
    static const GLenum off[] = {GL_CULL_FACE, GL_DEPTH_TEST, GL_POLYGON_OFFSET_FILL,
                                 GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SCISSOR_TEST};
    for (size_t i = 0; i < sizeof off / sizeof *off; i++)
        glDisable(off[i]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glViewport(x, y, (GLsizei)width, (GLsizei)height);
    glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    glDepthRange(0, 1);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
}

static void copy(const demo_canvas *canvas, GLuint from, GLuint to) {
    GLint width = (GLint)canvas->width;
    GLint height = (GLint)canvas->height;
    glDisable(GL_SCISSOR_TEST);
    glBlitNamedFramebuffer(from, to, 0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                           GL_NEAREST);
}

void demo_canvas_resolve(const demo_canvas *canvas) {
    if (canvas->picture != canvas->scene)
        copy(canvas, canvas->scene, canvas->picture);
}

void demo_canvas_present(const demo_canvas *canvas) {
    copy(canvas, canvas->picture, 0);
}

void demo_canvas_read(const demo_canvas *canvas, uint8_t *rgb) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->picture);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, (GLsizei)canvas->width, (GLsizei)canvas->height, GL_RGB, GL_UNSIGNED_BYTE,
                 rgb);

    size_t row_size = (size_t)canvas->width * 3;
    for (uint32_t row = 0; row < canvas->height / 2; row++) {
        uint8_t *upper = rgb + row * row_size;
        uint8_t *lower = rgb + (canvas->height - 1 - row) * row_size;
        for (size_t i = 0; i < row_size; i++) {
            uint8_t byte = upper[i];
            upper[i] = lower[i];
            lower[i] = byte;
        }
    }
}

float demo_canvas_read_depth(const demo_canvas *canvas, uint32_t x, uint32_t y) {
    float depth = 0;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->scene);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glReadPixels((GLint)x, (GLint)(canvas->height - 1 - y), 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT,
                 &depth);
    return depth;
}
