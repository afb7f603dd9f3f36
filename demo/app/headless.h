/* An OpenGL context with no window, through EGL: it runs on a GPU server that has no display. */
#ifndef WINNOW_DEMO_HEADLESS_H
#define WINNOW_DEMO_HEADLESS_H

#include <winnow/context.h>

typedef struct headless {
    void *display, *context, *previous;
} headless;

/* Makes a core context of 4.6, or else 4.5, current on this thread, and loads <glad/gl.h>. It has
 * no default framebuffer. Returns NULL, or a sentence that says why there is none. */
const char *headless_open(headless *gl, bool debug);
/* The same, of the compatibility profile, in place of the open context that is current. Closing
 * it makes that one current again. */
const char *headless_push_compatibility(headless *gl);
void headless_close(headless *gl);

wn_gl_proc headless_get_proc(const char *name);

/* Whether the current context's driver runs on the CPU. */
bool driver_is_software(void);

#endif
