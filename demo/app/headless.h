/* An OpenGL context with nothing on screen, and the devices that it can be on. A platform has one
 * file that implements this. With EGL it runs on a GPU server that has no display. */
#ifndef WINNOW_DEMO_HEADLESS_H
#define WINNOW_DEMO_HEADLESS_H

#include <winnow/context.h>

#include "app/driver.h"

typedef struct headless {
    void *display, *context, *previous; /* the platform's; `context` is NULL unless it is open */
} headless;

/* Makes a core context of 4.6, or else 4.5, current on this thread, and loads <glad/gl.h>. Draw to
 * a framebuffer object: it may have no other. Returns NULL, or a sentence that says why not. */
const char *headless_open(headless *gl, bool debug);
/* The same, of the compatibility profile, in place of the open context that is current. Closing
 * it makes that one current again. */
const char *headless_push_compatibility(headless *gl);
/* Does nothing to one that is zeroed, or that failed to open. */
void headless_close(headless *gl);

wn_gl_proc headless_get_proc(const char *name);

enum { HEADLESS_MAX_DEVICES = 32 };

typedef struct headless_device {
    char name[192];      /* its GL_RENDERER */
    char address[80];    /* tells GPUs of one name apart; may be empty */
    const char *problem; /* why it cannot be used, or NULL */
    bool software;
    bool usual; /* headless_open takes it unless told otherwise */
} headless_device;

/* These two come before any context is open. A platform that offers no choice lists the one device
 * that it gives. Returns NULL, or a sentence that says why there is none. */
const char *headless_list_devices(headless_device devices[HEADLESS_MAX_DEVICES], size_t *count);
/* Puts every later context on one of that list which has no problem. */
void headless_use_device(size_t index);

/* A sentence that tells a user of this platform how to move a window to another GPU. */
const char *headless_window_advice(void);

#endif
