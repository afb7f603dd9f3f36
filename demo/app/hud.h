/* Text, rectangles, lines and pictures over the frame, drawn in call order. Places are in pixels
 * from the top left, and colours are sRGB with alpha, written 0xRRGGBBAA. */
#ifndef DEMO_HUD_H
#define DEMO_HUD_H

#include <stdint.h>

#include "common/error.h"

typedef struct demo_hud demo_hud;

typedef struct demo_rect {
    float x, y, width, height;
} demo_rect;

/* Adds a row to the panel of figures at the top left. The value is formatted as by printf. */
void demo_hud_row(demo_hud *hud, const char *label, const char *format, ...);

typedef struct demo_grouped {
    char text[32];
} demo_grouped;

/* 1234567 as "1,234,567". */
demo_grouped demo_in_groups(uint64_t number);

/* ASCII only. */
void demo_hud_text(demo_hud *hud, float x, float y, uint32_t color, const char *format, ...);
float demo_hud_text_width(const demo_hud *hud, const char *text);
float demo_hud_line_height(const demo_hud *hud);

void demo_hud_rect(demo_hud *hud, demo_rect rect, uint32_t color);
void demo_hud_line(demo_hud *hud, const float from[2], const float to[2], float width,
                   uint32_t color);
/* `rgba` is 4 bytes a pixel, top row first; it is copied, and stretched without smoothing. */
void demo_hud_image(demo_hud *hud, demo_rect rect, const uint8_t *rgba, uint32_t width,
                    uint32_t height);

/* For the app. */

bool demo_hud_create(demo_hud **hud, demo_error *error);
void demo_hud_destroy(demo_hud *hud);
void demo_hud_begin(demo_hud *hud, uint32_t width, uint32_t height);
/* Draws the rows so far as a panel with its top left corner at (x, y), and starts a new one. With a
 * negative `y`, its lower edge lies that far from the bottom. A row with no label is a gap. */
demo_rect demo_hud_panel(demo_hud *hud, float x, float y);
/* Draws into the bound framebuffer. */
void demo_hud_end(demo_hud *hud);

#endif
