/* A window with an OpenGL context, and the keys and mouse in it. */
#ifndef DEMO_WINDOW_H
#define DEMO_WINDOW_H

#include <winnow/context.h>

#include "app/input.h"
#include "common/error.h"

typedef struct demo_window demo_window;

/* Makes its context current and loads the global glad. Fails where there is no display. */
bool demo_window_open(const char *title, const uint32_t size[2], demo_window **window,
                      demo_error *error);
void demo_window_close(demo_window *window);

wn_gl_proc demo_window_get_proc(const char *name);

/* Takes what happened since the last call, and the size in pixels. Waits while the window is
 * minimised. False once the user has asked to close it. */
bool demo_window_poll(demo_window *window, demo_input *input, uint32_t size[2]);
/* The path of the file that was last dropped on it, once, or NULL. The caller frees it. */
char *demo_window_take_drop(demo_window *window);
/* Waits for an event, or for about a frame. */
void demo_window_rest(demo_window *window);
void demo_window_swap(demo_window *window);

#endif
