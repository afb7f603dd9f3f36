#include "render/backs_first.h"

#include "view/internal.h"

#include "embedded/render/twice_commands.comp.h"

enum { COMMAND_WORDS = 5, COMMAND_SIZE = COMMAND_WORDS * sizeof(uint32_t) };

static const wn_kernel twice_kernel = WN_KERNEL(render_twice_commands_comp);

wn_result wn_backs_first_compile(wn_context *context) {
    return wn_kernel_compile(context, &twice_kernel, 0);
}

wn_result wn_backs_first_reserve(wn_context *context, wn_storage *copies, const wn_view *view) {
    const size_t size = (size_t)wn_view_most_commands(view) * COMMAND_SIZE;
    return wn_storage_reserve(context, copies, wn_with_headroom(context, *copies, size),
                              "winnow backs first");
}

static wn_result copy_commands(wn_context *context, wn_storage copies, const wn_draw_list *list) {
    const wn_host_array commands =
        wn_host_array_slice(context, list->commands, COMMAND_SIZE, 0, list->command_count);
    const wn_host_array count = wn_host_array_slice(context, list->gpu_count, 4, 0, 1);
    const uint32_t params[4] = {list->command_count, commands.first, count.first};
    const wn_launch launch = {
        .kernel = &twice_kernel,
        .buffers = {{"Commands", commands.range},
                    {"Count", count.range},
                    {"Copies", wn_whole(copies)}},
        WN_PARAMS(params),
        .groups = wn_striding_groups(context, (size_t)COMMAND_WORDS * list->command_count),
    };
    return wn_run(context, &launch);
}

static wn_result draw_pipeline(wn_encoder *encoder, wn_storage copies, const wn_view *view,
                               uint32_t pipeline, GLuint program) {
    wn_context *context = encoder->context;
    wn_draw_list list = {.struct_size = sizeof list};
    WN_TRY(wn_view_draw_list(view, WN_PASS_BLENDED, pipeline, &list));
    if (list.solid_draws + list.fading_draws == 0) {
        return WN_OK;
    }
    WN_TRY(copy_commands(context, copies, &list));
    wn_encoder_bind_resources(encoder);
    WN_TRY(wn_view_bind(view, WN_PASS_BLENDED, pipeline));
    wn_bind_buffer(context, GL_DRAW_INDIRECT_BUFFER, copies.name);
    wn_bind_buffer(context, GL_PARAMETER_BUFFER, list.gpu_count.name);
    wn_encoder_ready_surfaces(encoder, pipeline, program, 1);
    context->gl.MultiDrawElementsIndirectCount(GL_TRIANGLES, GL_UNSIGNED_INT, NULL,
                                               (GLintptr)list.gpu_count.offset,
                                               (GLsizei)list.command_count, 0);
    return WN_OK;
}

wn_result wn_backs_first_draw(wn_encoder *encoder, wn_storage copies, const wn_view *view,
                              const wn_surface_programs *programs) {
    for (size_t i = 0; i < programs->count; i++) {
        const wn_pipeline_programs *each = &programs->all[i];
        if (each->pipeline & WN_PIPELINE_BLENDED) {
            WN_TRY(draw_pipeline(encoder, copies, view, each->pipeline, each->discarding));
        }
    }
    return WN_OK;
}
