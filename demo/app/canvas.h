/* The framebuffers that a frame is drawn into, with or without a window. */
#ifndef DEMO_CANVAS_H
#define DEMO_CANVAS_H

#include <stdint.h>

#include "common/error.h"

typedef struct demo_canvas {
    uint32_t width, height;
    int samples;
    uint32_t scene;   /* a framebuffer with depth, multisampled if that was asked for */
    uint32_t picture; /* the finished frame; the same framebuffer if there is one sample */
    uint32_t renderbuffers[3];
} demo_canvas;

bool demo_canvas_create(demo_canvas *canvas, uint32_t width, uint32_t height, int samples,
                        demo_error *error);
void demo_canvas_destroy(demo_canvas *canvas);

/* The library leaves OpenGL's state as it last needed it. This sets all that it may have changed,
 * for blending flat shapes over a part of `framebuffer`, but for the blend function. */
void demo_begin_blending(uint32_t framebuffer, int32_t x, int32_t y, uint32_t width,
                         uint32_t height);

/* Brings the scene into the picture. */
void demo_canvas_resolve(const demo_canvas *canvas);
void demo_canvas_present(const demo_canvas *canvas);
/* 3 bytes a pixel, top row first. */
void demo_canvas_read(const demo_canvas *canvas, uint8_t *rgb);
/* Counted from the top left, in a canvas of one sample. */
float demo_canvas_read_depth(const demo_canvas *canvas, uint32_t x, uint32_t y);

#endif
