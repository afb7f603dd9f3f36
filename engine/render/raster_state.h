/* The state that drawing depends on, beyond the bindings that gpu/bindings.h looks after. A frame
 * edits what it wants, and only the difference from what is set reaches the driver. */
#ifndef WN_RENDER_RASTER_STATE_H
#define WN_RENDER_RASTER_STATE_H

#include "gpu/context.h"

enum { WN_GUARDED_DRAW_BUFFERS = 8 };

/* Of indexed state the renderer sets only index 0, but for the colour masks, and that
 * draw buffer 1 never blends. */
typedef struct wn_raster_state {
    uint32_t capabilities; /* a bit for each that is enabled */
    bool blend, second_blends, scissor;
    GLboolean depth_mask, color_masks[WN_GUARDED_DRAW_BUFFERS][4];
    GLint draw_framebuffer, vertex_array;
    GLint depth_func, front_face, cull_face, polygon_mode[2];
    struct {
        GLint origin, depth;
    } clip;
    GLint blend_factors[4], blend_equations[2];
    GLfloat viewport[4], line_width;
    GLfloat polygon_offset[3]; /* factor, units, clamp */
    GLdouble depth_range[2];
} wn_raster_state;

typedef struct wn_raster {
    wn_raster_state wanted;
    wn_raster_state set, host;
    bool set_is_known, restores;
    bool compatibility;
    const GladGLContext *gl;
} wn_raster;

/* Whether the context has the fixed-function state of the compatibility profile. */
bool wn_is_compatibility_context(const GladGLContext *gl);

/* Saves the host's state, even with WN_CONTEXT_NO_STATE_RESTORE, which gives up only bindings; but
 * not with WN_CONTEXT_OWNS_STATE. What is wanted starts with back faces, premultiplied blending and
 * draw buffer 0 chosen, and with every test off. */
void wn_raster_begin(wn_raster *raster, const wn_context *context, bool compatibility);
/* Call before a draw, a clear or a blit. */
void wn_raster_apply(wn_raster *raster);
/* Binds a draw framebuffer now, and leaves the rest for later. */
void wn_raster_bind_framebuffer(wn_raster *raster, GLuint framebuffer);
void wn_raster_end(wn_raster *raster);

/* These change what is wanted. */
void wn_raster_enable(wn_raster *raster, GLenum capability, bool on);
void wn_raster_write_color(wn_raster *raster, GLuint draw_buffer, bool on);
/* Blends draw buffer 0 as source + `kept` * destination; GL_ZERO turns blending off. */
void wn_raster_blend(wn_raster *raster, GLenum kept);

#endif
