#include "render/debug_views.h"

#include "shaders/render/blocks.h"
#include "view/internal.h"

#include "embedded/render/sphere_commands.comp.h"

#include <assert.h>
#include <math.h>

enum {
    BOX_VERTICES = 24,
    CORNER_SIZE = 3 * sizeof(float),
    COMMAND_SIZE = 20,
    CIRCLES_OFFSET = (2 + WN_CIRCLE_SEGMENTS) * sizeof(uint32_t),
    /* in sphere_commands.comp */
    GROUP_SIZE = 64
};
enum { IS_FRUSTUM_LOCATION, CORNERS_LOCATION }; /* in box_lines.vert */

static const wn_kernel sphere_commands_kernel = WN_KERNEL(render_sphere_commands_comp);

wn_result wn_debug_views_compile(wn_context *context, uint32_t show) {
    return show & WN_SHOW_BOUNDS ? wn_kernel_compile(context, &sphere_commands_kernel, 0) : WN_OK;
}

static wn_result create_box_array(wn_context *context, GLuint *array) {
    WN_TRY(wn_vertex_array_create(context, "winnow clusters", array));
    const GladGLContext *gl = &context->gl;
    for (GLuint corner = 0; corner < 2; corner++) {
        gl->EnableVertexArrayAttrib(*array, corner);
        gl->VertexArrayAttribBinding(*array, corner, 0);
        gl->VertexArrayAttribFormat(*array, corner, 3, GL_FLOAT, GL_FALSE, corner * CORNER_SIZE);
    }
    gl->VertexArrayBindingDivisor(*array, 0, 1);
    return WN_OK;
}

wn_result wn_debug_views_reserve(wn_context *context, wn_debug_views *views,
                                 const wn_frame_desc *desc) {
    if (desc->show & WN_SHOW_BOUNDS) {
        const size_t size =
            CIRCLES_OFFSET + (size_t)wn_view_most_commands(desc->view) * COMMAND_SIZE;
        WN_TRY(wn_storage_reserve(context, &views->circle_commands,
                                  wn_with_headroom(context, views->circle_commands, size),
                                  "winnow bounds"));
        if (!views->circle_array) {
            WN_TRY(wn_vertex_array_create(context, "winnow bounds", &views->circle_array));
        }
        context->gl.VertexArrayElementBuffer(views->circle_array, views->circle_commands.name);
    }
    const bool lacks_array = (desc->show & WN_SHOW_CLUSTERS) && !views->box_array;
    return lacks_array ? create_box_array(context, &views->box_array) : WN_OK;
}

static wn_result write_circle_commands(wn_context *context, wn_storage circles,
                                       const wn_draw_list *list) {
    const size_t count = list->command_count;
    assert(CIRCLES_OFFSET + count * COMMAND_SIZE <= circles.size);
    const wn_host_array commands =
        wn_host_array_slice(context, list->commands, COMMAND_SIZE, 0, count);
    const wn_host_array listed = wn_host_array_slice(context, list->gpu_count, 4, 0, 1);
    const uint32_t params[] = {list->command_count, commands.first, listed.first,
                               list->gpu_count.name != 0};
    const wn_launch launch = {
        .kernel = &sphere_commands_kernel,
        .buffers = {{"Commands", commands.range},
                    {"Count", list->gpu_count.name ? listed.range : commands.range},
                    {"Circles", wn_whole(circles)}},
        WN_PARAMS(params),
        .groups = wn_divide_up(count, GROUP_SIZE),
    };
    return wn_run(context, &launch);
}

/* With a count buffer, since lavapipe 22 gives a draw without one that of the last draw. */
static wn_result draw_spheres_of(wn_encoder *encoder, const wn_debug_views *views, GLuint program,
                                 const wn_view *view, wn_pass pass, uint32_t pipeline) {
    wn_context *context = encoder->context;
    const wn_storage circles = views->circle_commands;
    wn_draw_list list = {.struct_size = sizeof list};
    WN_TRY(wn_view_draw_list(view, pass, pipeline, &list));
    if (list.solid_draws + list.fading_draws == 0) {
        return WN_OK;
    }
    WN_TRY(write_circle_commands(context, circles, &list));
    wn_encoder_bind_resources(encoder);
    WN_TRY(wn_view_bind(view, pass, pipeline));
    wn_bind_buffer(context, GL_DRAW_INDIRECT_BUFFER, circles.name);
    wn_bind_buffer(context, GL_PARAMETER_BUFFER, circles.name);
    wn_before_draw(context);
    wn_encoder_ready(encoder, program, views->circle_array, 1);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): as OpenGL asks */
    const void *commands = (const void *)(uintptr_t)CIRCLES_OFFSET;
    context->gl.MultiDrawElementsIndirectCount(GL_LINE_STRIP, GL_UNSIGNED_INT, commands, 0,
                                               (GLsizei)list.command_count, 0);
    return WN_OK;
}

static wn_result draw_spheres(wn_encoder *encoder, const wn_debug_views *views,
                              const wn_frame_programs *programs, const wn_view *view) {
    for (wn_pass pass = WN_PASS_MAIN; pass <= WN_PASS_BLENDED; pass++) {
        for (size_t i = 0; i < programs->picture.count; i++) {
            const uint32_t pipeline = programs->picture.all[i].pipeline;
            if (wn_is_in_pass(pipeline, pass)) {
                WN_TRY(draw_spheres_of(encoder, views, programs->spheres, view, pass, pipeline));
            }
        }
    }
    return WN_OK;
}

static wn_result draw_clusters(wn_encoder *encoder, GLuint array, GLuint program,
                               const wn_scene *scene) {
    wn_buffer boxes;
    uint32_t count = 0;
    WN_TRY(wn_scene_clusters(scene, &boxes, &count));
    if (count == 0) {
        return WN_OK;
    }
    const GladGLContext *gl = &encoder->context->gl;
    gl->VertexArrayVertexBuffer(array, 0, boxes.name, (GLintptr)boxes.offset,
                                (GLsizei)(boxes.stride ? boxes.stride : 2 * CORNER_SIZE));
    wn_before_draw(encoder->context);
    wn_encoder_ready(encoder, program, array, 1);
    gl->Uniform1i(IS_FRUSTUM_LOCATION, GL_FALSE);
    gl->DrawArraysInstanced(GL_LINES, 0, BOX_VERTICES, (GLsizei)count);
    gl->VertexArrayVertexBuffer(array, 0, 0, 0, 0); /* or it would outlive the scene's use of it */
    return WN_OK;
}

static void draw_frustum(wn_encoder *encoder, GLuint program, const wn_viewpoint *camera,
                         const double origin[3]) {
    float eye[3], corners[8][3];
    for (int i = 0; i < 3; i++) {
        eye[i] = (float)(camera->world.eye[i] - origin[i]);
    }
    wn_viewpoint_corners(camera, 1 + 4 * hypotf(hypotf(eye[0], eye[1]), eye[2]), corners);
    for (int i = 0; i < 24; i++) {
        corners[i / 3][i % 3] += eye[i % 3];
    }
    const GladGLContext *gl = &encoder->context->gl;
    wn_raster_enable(&encoder->raster, GL_DEPTH_TEST, false);
    wn_encoder_ready(encoder, program, encoder->empty_array, 1);
    gl->Uniform1i(IS_FRUSTUM_LOCATION, GL_TRUE);
    gl->Uniform3fv(CORNERS_LOCATION, 8, corners[0]);
    gl->DrawArrays(GL_LINES, 0, BOX_VERTICES);
}

wn_result wn_debug_views_draw(wn_encoder *encoder, const wn_debug_views *views,
                              const wn_frame_settings *settings,
                              const wn_frame_programs *programs) {
    const wn_frame_desc *desc = &settings->desc;
    if (!(desc->show & (WN_SHOW_BOUNDS | WN_SHOW_CLUSTERS | WN_SHOW_FRUSTUM))) {
        return WN_OK;
    }
    wn_scope_begin(encoder->context, "debug views");
    wn_raster_enable(&encoder->raster, GL_DEPTH_TEST, true);
    encoder->raster.wanted.depth_mask = GL_FALSE;
    wn_raster_blend(&encoder->raster, GL_ONE_MINUS_SRC_ALPHA);
    if (desc->show & WN_SHOW_BOUNDS) {
        WN_TRY(draw_spheres(encoder, views, programs, desc->view));
    }
    if (desc->show & WN_SHOW_CLUSTERS) {
        WN_TRY(
            draw_clusters(encoder, views->box_array, programs->boxes, wn_view_scene(desc->view)));
    }
    if ((desc->show & WN_SHOW_FRUSTUM) && desc->observer) {
        draw_frustum(encoder, programs->boxes, &settings->camera, settings->origin);
    }
    wn_scope_end(encoder->context);
    return WN_OK;
}

void wn_debug_views_destroy(wn_context *context, wn_debug_views *views) {
    context->gl.DeleteVertexArrays(1, &views->circle_array);
    context->gl.DeleteVertexArrays(1, &views->box_array);
    wn_storage_destroy(context, &views->circle_commands);
    *views = (wn_debug_views){0};
}
