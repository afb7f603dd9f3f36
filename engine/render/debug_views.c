#include "render/debug_views.h"

#include "render/raster_state.h"
#include "render/renderer.h"

#include "embedded/render/sphere_commands.comp.h"

#include <math.h>

enum { BOX_VERTICES = 24, COMMAND_SIZE = 20, CIRCLE_COMMAND_SIZE = 16, GROUP_SIZE = 64 };

static const wn_legacy_kernel sphere_commands = {"render/sphere_commands", render_sphere_commands_comp,
                                          ""};

static wn_result write_circle_commands(wn_context *context, wn_storage *circles,
                                       const wn_draw_list *list) {
    const size_t count = list->command_count;
    WN_TRY(wn_storage_reserve(context, circles, count * CIRCLE_COMMAND_SIZE, "winnow bounds"));
    const wn_host_array commands =
        wn_host_array_slice(context, list->commands, COMMAND_SIZE, 0, count);
    const wn_host_array listed = wn_host_array_slice(context, list->gpu_count, 4, 0, 1);
    const uint32_t params[] = {list->command_count, commands.first, listed.first,
                               list->gpu_count.name != 0};
    const wn_range counts = list->gpu_count.name ? listed.range : commands.range;
    return wn_legacy_run(context, &(wn_legacy_launch){.kernel = &sphere_commands,
                                        .buffers = {commands.range, counts, wn_whole(*circles)},
                                        WN_PARAMS(params),
                                        .groups = wn_divide_up(count, GROUP_SIZE)});
}

static wn_result draw_spheres_of(wn_frame *frame, wn_pass pass, uint32_t pipeline) {
    wn_context *context = frame->context;
    wn_renderer *renderer = frame->renderer;
    wn_storage *circles = &renderer->debug_views.circle_commands;
    wn_draw_list list = {.struct_size = sizeof list};
    WN_TRY(wn_view_draw_list(frame->desc.view, pass, pipeline, &list));
    if (list.command_count == 0) {
        return WN_OK;
    }
    WN_TRY(write_circle_commands(context, circles, &list));
    WN_TRY(wn_view_bind(frame->desc.view, pass, pipeline));
    WN_TRY(wn_shading_use(context, &renderer->programs, WN_SHADING_SPHERES,
                          frame->switches & WN_WITH_ORTHOGRAPHIC));
    wn_bind_buffer(context, GL_DRAW_INDIRECT_BUFFER, circles->name);
    wn_barrier(context, GL_COMMAND_BARRIER_BIT);
    context->gl.BindVertexArray(renderer->empty_array);
    wn_bind_buffer(context, GL_PARAMETER_BUFFER, 0); /* or Mesa takes the count from it */
    context->gl.MultiDrawArraysIndirect(GL_LINE_STRIP, NULL, (GLsizei)list.command_count, 0);
    wn_shaders_ran(context);
    renderer->draw_calls++;
    return WN_OK;
}

static wn_result draw_spheres(wn_frame *frame) {
    for (wn_pass pass = WN_PASS_MAIN; pass <= WN_PASS_BLENDED; pass++) {
        for (uint32_t pipeline = 0; wn_next_pipeline(frame->renderer, pass, &pipeline);
             pipeline++) {
            WN_TRY(draw_spheres_of(frame, pass, pipeline));
        }
    }
    return WN_OK;
}

static wn_result draw_clusters(wn_frame *frame) {
    wn_context *context = frame->context;
    wn_renderer *renderer = frame->renderer;
    wn_buffer boxes;
    uint32_t count = 0;
    WN_TRY(wn_scene_clusters(renderer->scene, &boxes, &count));
    if (count == 0) {
        return WN_OK;
    }
    WN_TRY(wn_vertex_array_create(context, "winnow clusters", &renderer->debug_views.box_array));
    WN_TRY(wn_shading_use(context, &renderer->programs, WN_SHADING_BOXES, 0));

    const GladGLContext *gl = &context->gl;
    const GLuint array = renderer->debug_views.box_array, corner_size = 3 * sizeof(float);
    for (GLuint corner = 0; corner < 2; corner++) {
        gl->EnableVertexArrayAttrib(array, corner);
        gl->VertexArrayAttribBinding(array, corner, 0);
        gl->VertexArrayAttribFormat(array, corner, 3, GL_FLOAT, GL_FALSE, corner * corner_size);
    }
    gl->VertexArrayBindingDivisor(array, 0, 1);
    gl->VertexArrayVertexBuffer(array, 0, boxes.name, (GLintptr)boxes.offset,
                                (GLsizei)(boxes.stride ? boxes.stride : 2 * corner_size));
    gl->BindVertexArray(array);
    gl->DrawArraysInstanced(GL_LINES, 0, BOX_VERTICES, (GLsizei)count);
    gl->VertexArrayVertexBuffer(array, 0, 0, 0, 0); /* or it would outlive the scene's use of it */
    renderer->draw_calls++;
    return WN_OK;
}

static wn_result draw_frustum(wn_frame *frame) {
    float eye[3], corners[8][3];
    for (int i = 0; i < 3; i++) {
        eye[i] = (float)(frame->camera.world.eye[i] - frame->origin[i]);
    }
    wn_lens_corners(&frame->camera, 1 + 4 * hypotf(hypotf(eye[0], eye[1]), eye[2]), corners);
    for (int i = 0; i < 24; i++) {
        corners[i / 3][i % 3] += eye[i % 3];
    }
    WN_TRY(wn_shading_use(frame->context, &frame->renderer->programs, WN_SHADING_BOXES,
                          WN_WITH_FRUSTUM));
    const GladGLContext *gl = &frame->context->gl;
    gl->Uniform3fv(0, 8, corners[0]);
    gl->Disable(GL_DEPTH_TEST);
    gl->BindVertexArray(frame->renderer->empty_array);
    gl->DrawArrays(GL_LINES, 0, BOX_VERTICES);
    frame->renderer->draw_calls++;
    return WN_OK;
}

wn_result wn_debug_views_draw(wn_frame *frame) {
    const uint32_t show = frame->desc.show;
    if (!(show & (WN_SHOW_BOUNDS | WN_SHOW_CLUSTERS | WN_SHOW_FRUSTUM))) {
        return WN_OK;
    }
    wn_scope_begin(frame->context, "debug views");
    frame->context->gl.Enable(GL_DEPTH_TEST);
    frame->context->gl.DepthMask(GL_FALSE);
    wn_set_blending(&frame->context->gl, GL_ONE_MINUS_SRC_ALPHA);
    if (show & WN_SHOW_BOUNDS) {
        WN_TRY(draw_spheres(frame));
    }
    if (show & WN_SHOW_CLUSTERS) {
        WN_TRY(draw_clusters(frame));
    }
    if ((show & WN_SHOW_FRUSTUM) && frame->desc.observer) {
        WN_TRY(draw_frustum(frame));
    }
    wn_scope_end(frame->context);
    return WN_OK;
}

void wn_debug_views_destroy(wn_context *context, wn_debug_views *views) {
    context->gl.DeleteVertexArrays(1, &views->box_array);
    wn_storage_destroy(context, &views->circle_commands);
}
