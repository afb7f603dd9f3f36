/* The programs of a frame. They follow from its settings and from the materials, never from meshes
 * or objects, and are all found before it changes anything. */
#ifndef WN_RENDER_PROGRAMS_H
#define WN_RENDER_PROGRAMS_H

#include "gpu/context.h"
#include "render/pipelines.h"
#include "render/settings.h"

/* One way to draw surfaces, by pipeline state. With both programs, the second draws only what is
 * fading; with one, it draws everything. */
typedef struct wn_surface_programs {
    GLuint solid[WN_PIPELINE_COUNT];
    GLuint discarding[WN_PIPELINE_COUNT];
} wn_surface_programs;

/* Those that the frame does not use are 0. */
typedef struct wn_frame_programs {
    wn_surface_programs picture; /* lit, or counted for WN_SHOW_OVERDRAW */
    wn_surface_programs casters; /* only the states that cast shadows */
    wn_surface_programs depth, pick;
    wn_surface_programs pixel_stats; /* all are `discarding` */
    GLuint sky, present;
    GLuint upscale;
    GLuint spheres, boxes;
} wn_frame_programs;

/* What decides the programs, beside a frame's settings. */
typedef struct wn_program_needs {
    wn_material_usage materials;
    bool double_precision, quads, picking, multisampled, environment;
} wn_program_needs;

/* Compiles those that the context does not have yet. */
wn_result wn_frame_programs_find(wn_context *context, const wn_frame_settings *settings,
                                 const wn_program_needs *needs, wn_frame_programs *programs);

/* The storage binding of pixel_stats.frag: neither the quads' nor one of wn_glsl's. */
static inline GLuint wn_counter_binding(const wn_context *context) {
    return context->first_binding > 1 ? 1 : 1 + WN_GLSL_BINDINGS;
}

/* Refuses a driver whose vertex stage cannot read wn_glsl's storage buffers and `extra` more. */
wn_result wn_check_vertex_storage(const wn_context *context, uint32_t extra);

#endif
