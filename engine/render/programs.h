/* The programs of a frame. They follow from its settings and from the materials, never from meshes
 * or objects, and are all found before it changes anything. */
#ifndef WN_RENDER_PROGRAMS_H
#define WN_RENDER_PROGRAMS_H

#include "gpu/context.h"
#include "render/settings.h"
#include "render/surface_programs.h"

/* Those that the frame does not use are 0. */
typedef struct wn_frame_programs {
    wn_surface_programs picture; /* lit, or counted for WN_SHOW_OVERDRAW */
    wn_surface_programs casters; /* only the states that cast shadows */
    wn_surface_programs depth, receivers, pick;
    wn_surface_programs pixel_stats; /* all are `discarding` */
    GLuint sky, present;
    GLuint upscale;
    GLuint spheres, boxes;
} wn_frame_programs;

/* What decides the programs, beside a frame's settings. */
typedef struct wn_program_needs {
    wn_materials *materials;
    wn_variant lights; /* further switches of lit surfaces */
    bool double_precision, quads, picking, multisampled, environment;
} wn_program_needs;

/* Compiles those that the context does not have yet. They stand until the next call with these
 * lists. */
wn_result wn_frame_programs_find(wn_context *context, const wn_frame_settings *settings,
                                 const wn_program_needs *needs, wn_program_lists *lists,
                                 wn_frame_programs *programs);

/* For wn_draw_screen. */
wn_result wn_screen_program_find(wn_context *context, const wn_shader *fragment, wn_variant variant,
                                 GLuint *name);

/* Refuses a driver whose vertex stage cannot read wn_glsl's storage buffers and `extra` more. */
wn_result wn_check_vertex_storage(const wn_context *context, uint32_t extra);

#endif
