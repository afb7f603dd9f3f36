/* The renderer: all that lasts from frame to frame. */
#ifndef WN_RENDER_RENDERER_H
#define WN_RENDER_RENDERER_H

#include "render/debug_views.h"
#include "render/geometry.h"
#include "render/materials.h"
#include "render/passes.h"
#include "render/picking.h"
#include "render/shadows.h"
#include "render/targets.h"
#include "render/textures.h"

struct wn_renderer {
    wn_owned link;        /* the context owns it */
    wn_owned *dependents; /* what winnow::streaming makes from it */
    wn_context *context;
    wn_scene *scene;
    wn_view *view;

    wn_geometries geometries;
    wn_textures textures;
    wn_materials materials;
    /* A bit for each pipeline state that a mesh was ever made for, and for those with a texture. */
    uint64_t pipelines, textured_pipelines;
    /* For those, without WN_PIPELINE_TRIANGLES, that ever had a material which is not
     * plain matt. */
    uint64_t glossy_pipelines;

    wn_shading_programs programs;
    wn_storage blocks;
    GLuint empty_array;
    wn_targets targets;
    wn_shadows shadows;
    wn_picking picking;
    wn_debug_views debug_views;

    /* Of the last frame. */
    uint64_t drawn_pipelines;
    uint32_t draw_calls;
};

#endif
