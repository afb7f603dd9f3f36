#include "app/hud.h"

#include <math.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include <glad/gl.h>
#include <stb_easy_font.h>

#include "app/program.h"
#include "embedded/demo/hud.frag.h"
#include "embedded/demo/hud.vert.h"

enum { MAX_VERTICES = 6 * 32768, MAX_IMAGES = 4, MAX_ROWS = 64, MAX_TEXT = 160 };

static const uint32_t PANEL_COLOR = 0x0c121cc4;
static const uint32_t LABEL_COLOR = 0xa9b8ccff;
static const uint32_t VALUE_COLOR = 0xffffffff;

typedef struct hud_vertex {
    float position[2], uv[2];
    uint32_t color;
} hud_vertex;

typedef struct hud_row {
    char label[40], value[64];
} hud_row;

/* As stb_easy_font writes them, four to a stroke of a letter. */
typedef struct font_vertex {
    float x, y, z;
    uint32_t color;
} font_vertex;

struct demo_hud {
    GLuint program, vertex_array, buffer;
    float width, height, scale;
    GLuint images[MAX_IMAGES];
    uint32_t image_vertices[MAX_IMAGES]; /* where each one's quad starts */
    uint32_t image_count, row_count, vertex_count;
    hud_row rows[MAX_ROWS];
    font_vertex strokes[MAX_TEXT * 4 * 16];
    hud_vertex vertices[MAX_VERTICES];
};

static void describe_vertices(GLuint vertex_array, GLuint buffer) {
    glVertexArrayVertexBuffer(vertex_array, 0, buffer, 0, sizeof(hud_vertex));
    glVertexArrayAttribFormat(vertex_array, 0, 4, GL_FLOAT, GL_FALSE, 0);
    glVertexArrayAttribIFormat(vertex_array, 1, 1, GL_UNSIGNED_INT, offsetof(hud_vertex, color));
    for (GLuint attribute = 0; attribute < 2; attribute++) {
        glVertexArrayAttribBinding(vertex_array, attribute, 0);
        glEnableVertexArrayAttrib(vertex_array, attribute);
    }
}

bool demo_hud_create(demo_hud **made, demo_error *error) {
    demo_hud *hud = *made = calloc(1, sizeof *hud);
    if (!hud)
        return demo_fail(error, "out of memory for the overlay");
    glCreateBuffers(1, &hud->buffer);
    glCreateVertexArrays(1, &hud->vertex_array);
    describe_vertices(hud->vertex_array, hud->buffer);
    return demo_link_program(NULL, demo_hud_vert, demo_hud_frag, &hud->program, error);
}

void demo_hud_destroy(demo_hud *hud) {
    if (!hud)
        return;
    glDeleteProgram(hud->program);
    glDeleteVertexArrays(1, &hud->vertex_array);
    glDeleteBuffers(1, &hud->buffer);
    free(hud);
}

void demo_hud_begin(demo_hud *hud, uint32_t width, uint32_t height) {
    hud->width = (float)width;
    hud->height = (float)height;
    hud->scale = fmaxf(1, roundf(hud->height / 720));
    hud->image_count = hud->row_count = hud->vertex_count = 0;
}

/* The corners go round from the one with texture coordinates (0, 0). */
static bool add_quad(demo_hud *hud, const float corners[8], uint32_t color) {
    static const int order[6] = {0, 1, 2, 0, 2, 3};
    if (hud->vertex_count + 6 > MAX_VERTICES)
        return false;
    for (int i = 0; i < 6; i++) {
        int corner = order[i];
        hud->vertices[hud->vertex_count++] =
            (hud_vertex){{corners[2 * corner], corners[2 * corner + 1]},
                         {(float)(corner == 1 || corner == 2), (float)(corner >= 2)},
                         color};
    }
    return true;
}

static bool add_rect(demo_hud *hud, demo_rect rect, uint32_t color) {
    float right = rect.x + rect.width;
    float bottom = rect.y + rect.height;
    return add_quad(hud, (float[]){rect.x, rect.y, right, rect.y, right, bottom, rect.x, bottom},
                    color);
}

void demo_hud_rect(demo_hud *hud, demo_rect rect, uint32_t color) {
    add_rect(hud, rect, color);
}

void demo_hud_line(demo_hud *hud, const float from[2], const float to[2], float width,
                   uint32_t color) {
    float length = hypotf(to[0] - from[0], to[1] - from[1]);
    if (length == 0)
        return;
    float x = (from[1] - to[1]) * width / (2 * length);
    float y = (to[0] - from[0]) * width / (2 * length);
    add_quad(hud,
             (float[]){from[0] - x, from[1] - y, to[0] - x, to[1] - y, to[0] + x, to[1] + y,
                       from[0] + x, from[1] + y},
             color);
}

void demo_hud_image(demo_hud *hud, demo_rect rect, const uint8_t *rgba, uint32_t width,
                    uint32_t height) {
    if (hud->image_count == MAX_IMAGES || !add_rect(hud, rect, 0xffffffff))
        return;
    GLuint image;
    glCreateTextures(GL_TEXTURE_2D, 1, &image);
    glTextureStorage2D(image, 1, GL_RGBA8, (GLsizei)width, (GLsizei)height);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glTextureSubImage2D(image, 0, 0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA, GL_UNSIGNED_BYTE,
                        rgba);
    glTextureParameteri(image, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(image, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    hud->images[hud->image_count] = image;
    hud->image_vertices[hud->image_count++] = hud->vertex_count - 6;
}

/* stb_easy_font indexes a table with each byte, unchecked. */
static void make_printable(char *text) {
    for (; *text; text++) {
        if (*text < ' ' || *text > '~')
            *text = '?';
    }
}

void demo_hud_text(demo_hud *hud, float x, float y, uint32_t color, const char *format, ...) {
    char text[MAX_TEXT];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    make_printable(text);

    int count = stb_easy_font_print(0, 0, text, NULL, hud->strokes, sizeof hud->strokes);
    for (int i = 0; i < count; i++) {
        const font_vertex *low = &hud->strokes[4 * i];
        const font_vertex *high = low + 2;
        demo_rect stroke = {floorf(x) + low->x * hud->scale, floorf(y) + low->y * hud->scale,
                            (high->x - low->x) * hud->scale, (high->y - low->y) * hud->scale};
        add_rect(hud, stroke, color);
    }
}

float demo_hud_text_width(const demo_hud *hud, const char *text) {
    char printable[MAX_TEXT];
    (void)snprintf(printable, sizeof printable, "%s", text);
    make_printable(printable);
    return (float)stb_easy_font_width(printable) * hud->scale;
}

float demo_hud_line_height(const demo_hud *hud) {
    return 12 * hud->scale;
}

demo_grouped demo_in_groups(uint64_t number) {
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%llu", (unsigned long long)number);
    demo_grouped result = {{0}};
    char *next = result.text;
    for (int i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            *next++ = ',';
        *next++ = digits[i];
    }
    return result;
}

void demo_hud_row(demo_hud *hud, const char *label, const char *format, ...) {
    if (hud->row_count == MAX_ROWS)
        return;
    hud_row *row = &hud->rows[hud->row_count++];
    (void)snprintf(row->label, sizeof row->label, "%s", label);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(row->value, sizeof row->value, format, arguments);
    va_end(arguments);
}

static float row_height(const demo_hud *hud, const hud_row *row) {
    return demo_hud_line_height(hud) * (row->label[0] ? 1.0f : 0.5f);
}

demo_rect demo_hud_panel(demo_hud *hud, float x, float y) {
    float padding = 8 * hud->scale;
    float labels = 0;
    float values = 0;
    float height = 2 * padding - 4 * hud->scale;
    for (uint32_t i = 0; i < hud->row_count; i++) {
        labels = fmaxf(labels, demo_hud_text_width(hud, hud->rows[i].label) + padding);
        values = fmaxf(values, demo_hud_text_width(hud, hud->rows[i].value));
        height += row_height(hud, &hud->rows[i]);
    }
    /* Widths go in steps, so that the panel does not twitch as its figures change. */
    float width = ceilf((labels + values) / (3 * padding)) * 3 * padding + 2 * padding;
    demo_rect panel = {x, y < 0 ? hud->height + y - height : y, width, height};
    add_rect(hud, panel, PANEL_COLOR);

    y = panel.y + padding;
    for (uint32_t i = 0; i < hud->row_count; i++) {
        demo_hud_text(hud, x + padding, y, LABEL_COLOR, "%s", hud->rows[i].label);
        demo_hud_text(hud, x + padding + labels, y, VALUE_COLOR, "%s", hud->rows[i].value);
        y += row_height(hud, &hud->rows[i]);
    }
    hud->row_count = 0;
    return panel;
}

static void draw_range(uint32_t first, uint32_t end, GLuint image) {
    glUniform1i(1, image != 0);
    glBindTextureUnit(0, image);
    glDrawArrays(GL_TRIANGLES, (GLint)first, (GLsizei)(end - first));
}

void demo_hud_end(demo_hud *hud) {
    glNamedBufferData(hud->buffer, (GLsizeiptr)(hud->vertex_count * sizeof(hud_vertex)),
                      hud->vertices, GL_STREAM_DRAW);
    glUseProgram(hud->program);
    glUniform2f(0, hud->width, hud->height);
    glBindVertexArray(hud->vertex_array);
    glBindSampler(0, 0);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

    uint32_t drawn = 0;
    for (uint32_t i = 0; i < hud->image_count; i++) {
        draw_range(drawn, hud->image_vertices[i], 0);
        drawn = hud->image_vertices[i] + 6;
        draw_range(hud->image_vertices[i], drawn, hud->images[i]);
    }
    draw_range(drawn, hud->vertex_count, 0);

    glDeleteTextures((GLsizei)hud->image_count, hud->images);
}
