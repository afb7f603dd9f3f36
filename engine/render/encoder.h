/* The encoder issues a frame's draws, and only the changes of state that they need. */
#ifndef WN_RENDER_ENCODER_H
#define WN_RENDER_ENCODER_H

#include "render/environments.h"
#include "render/geometry.h"
#include "render/lights.h"
#include "render/materials.h"
#include "render/programs.h"
#include "render/raster_state.h"
#include "render/skinning.h"
#include "render/textures.h"

typedef struct wn_light_shadows_plan wn_light_shadows_plan;

typedef struct wn_draw_counts {
    uint32_t calls;
    uint32_t pipelines; /* of the picture */
} wn_draw_counts;

typedef struct wn_encoder {
    wn_context *context;
    const wn_geometries *geometries;
    const wn_textures *textures;
    const wn_materials *materials;
    const wn_environments *environments;
    const wn_environment_item *environment; /* the frame's, or NULL */
    const wn_skinning *skinning;
    const wn_lights_plan *lights;
    const wn_light_shadows_plan *light_shadows;
    GLuint empty_array;

    wn_raster raster;
    wn_draw_counts drawn;
} wn_encoder;

/* Binds what surfaces read. Call it before the first draw, and again after any kernel, since those
 * use the same bindings. */
void wn_encoder_bind_resources(wn_encoder *encoder);

void wn_encoder_set_viewport(wn_encoder *encoder, GLuint framebuffer, int64_t x, int64_t y,
                             uint32_t width, uint32_t height);
/* Turns to a framebuffer, with the viewport's corner at (x, y), and clears its depth. What follows
 * is seen from the viewpoint, and tests and writes depth in its convention. */
void wn_encoder_begin(wn_encoder *encoder, const wn_viewpoint *viewpoint, GLuint framebuffer,
                      int64_t x, int64_t y);
/* Call just before `calls` draws that are not of surfaces. */
void wn_encoder_ready(wn_encoder *encoder, GLuint program, GLuint vertex_array, uint32_t calls);
/* The same for surfaces. */
void wn_encoder_ready_surfaces(wn_encoder *encoder, uint32_t pipeline, GLuint program,
                               uint32_t calls);

/* What runs no `discard` is drawn first. */
wn_result wn_draw_pass(wn_encoder *encoder, const wn_view *view,
                       const wn_surface_programs *programs, wn_pass pass);
/* The main, late and blended passes in turn. */
wn_result wn_draw_all_passes(wn_encoder *encoder, const wn_view *view,
                             const wn_surface_programs *programs);
/* The pipelines that have anything to draw in any of those. */
uint32_t wn_count_pipelines(const wn_view *view, const wn_surface_programs *programs);
/* One triangle over the viewport. */
void wn_draw_screen(wn_encoder *encoder, GLuint program);

#endif
