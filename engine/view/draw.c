/* Handing a prepared view's lists to the host, or drawing them. */
#include "view/view.h"

#include <stdio.h>

#include "embedded/view/fragment.glsl.h"
#include "embedded/view/vertex.glsl.h"

enum { MAX_BATCH = 65535, GLSL_BINDINGS = 4, COMMAND_SIZE = WN_COMMAND_WORDS * 4 };
_Static_assert(sizeof view_vertex_glsl + 96 < WN_GLSL_SIZE, "the context has room for the text");

const char *wn_glsl(const wn_context *context, wn_stage stage) {
    if (!context || (stage != WN_STAGE_VERTEX && stage != WN_STAGE_FRAGMENT)) {
        wn_error_set("%s: %s", __func__, context ? "stage is unknown" : "context is NULL");
        return NULL;
    }
    if (stage == WN_STAGE_FRAGMENT) {
        return view_fragment_glsl;
    }
    char *text = ((wn_context *)context)->vertex_glsl;
    if (!text[0]) {
        /* With large bindings, one page holds any scene. */
        const bool paged = wn_page_objects(context) < wn_max_objects(context);
        (void)snprintf(text, WN_GLSL_SIZE, "#define WN_FIRST_BINDING %u\n#define %s %uu\n%s",
                       context->first_binding, paged ? "WN_PAGE_OBJECTS" : "WN_ONE_PAGE",
                       wn_page_objects(context), view_vertex_glsl);
    }
    return text;
}

/* A list, and the range that wn_glsl's functions read it through. */
typedef struct found_list {
    wn_draw_list list;
    wn_range table;
} found_list;

static found_list opaque_list(const wn_view *view, wn_pass pass, wn_batch batch) {
    const wn_lists *lists = &view->lists;
    const wn_view_params *params = &view->plan.params;
    const size_t table = (size_t)batch.table * 4;
    return (found_list){
        .list.commands = {lists->commands[pass].name, 0, (size_t)batch.start * COMMAND_SIZE},
        .list.instances = {lists->instances.name, lists->instance_words * 4,
                           (size_t)params->instances_at * 4},
        .list.command_count = batch.size * params->windings,
        .list.mirrored_count = batch.size * (params->windings - 1),
        .table = wn_part(lists->instances, table, lists->instances.size - table),
    };
}

static wn_result find_list(const wn_view *view, wn_pass pass, uint32_t number, found_list *found) {
    WN_CHECK((uint32_t)pass <= WN_PASS_BLENDED, "pass (%u) is unknown", (uint32_t)pass);
    WN_CHECK(number <= MAX_BATCH, "batch (%u) must be below 65,536", number);
    WN_CHECK(view->prepares > 0, "the view has not been prepared");
    const wn_lists *lists = &view->lists;
    const wn_batch batch =
        number < lists->batches.count ? lists->batches.items[number] : (wn_batch){0};

    if (pass == WN_PASS_BLENDED && view->blended.ready && batch.blended) {
        *found = (found_list){wn_blended_list(view, batch.blended - 1),
                              wn_blended_block(view, batch.blended - 1)};
    } else if (pass != WN_PASS_BLENDED && lists->ready[pass] && batch.size > 0) {
        *found = opaque_list(view, pass, batch);
    } else {
        /* Real buffers, so that a host can bind and draw an empty list like any other. */
        *found = opaque_list(view, WN_PASS_MAIN, (wn_batch){0});
        if (pass == WN_PASS_BLENDED) {
            found->list.gpu_count = (wn_buffer){view->work.name, 0, (size_t)WN_WORK_ZERO * 4};
        }
    }
    return WN_OK;
}

static wn_result get_list(const wn_view *view, wn_pass pass, uint32_t batch, wn_draw_list *list) {
    found_list found;
    WN_TRY(wn_check_output("list", list));
    WN_TRY(find_list(view, pass, batch, &found));
    const uint32_t draws = (found.list.command_count > 0) + (found.list.mirrored_count > 0);
    *(view->plan.params.fade_step ? &found.list.fading_draws : &found.list.solid_draws) = draws;
    wn_write_output(list, &found.list, sizeof found.list);
    return WN_OK;
}

static wn_result bind_list(const wn_view *view, const found_list *found) {
    wn_context *context = view->context;
    if (context->limits.vertex_storage_blocks < GLSL_BINDINGS) {
        return WN_FAIL(WN_ERROR_UNSUPPORTED,
                       "the driver has %u storage buffers in the vertex stage, and wn_glsl needs "
                       "%d; use wn_view_draw_list",
                       context->limits.vertex_storage_blocks, GLSL_BINDINGS);
    }
    wn_range ranges[GLSL_BINDINGS] = {found->table};
    const wn_snapshot scene = wn_scene_snapshot(view->scene);
    for (size_t page = 0; page < WN_PAGES; page++) {
        ranges[1 + page] = scene.pages[page];
    }
    wn_bind_storage(context, context->first_binding, ranges, GLSL_BINDINGS);
    wn_before_draw(context);
    return WN_OK;
}

static wn_result bind_for_host(const wn_view *view, wn_pass pass, uint32_t batch) {
    found_list found;
    WN_TRY(find_list(view, pass, batch, &found));
    WN_TRY(bind_list(view, &found));
    wn_bindings_keep(view->context);
    return WN_OK;
}

static bool is_primitive_mode(uint32_t mode) {
    return mode <= GL_TRIANGLE_FAN || (mode >= GL_LINES_ADJACENCY && mode <= GL_PATCHES);
}

static const void *as_pointer(size_t offset) {
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr): OpenGL's convention */
}

static void draw_halves(const GladGLContext *gl, const wn_draw_list *list, GLenum mode,
                        GLenum index_type) {
    const GLsizei half = (GLsizei)(list->command_count - list->mirrored_count);
    gl->MultiDrawElementsIndirect(mode, index_type, as_pointer(list->commands.offset), half, 0);
    if (list->mirrored_count > 0) {
        GLint front = GL_CCW;
        gl->GetIntegerv(GL_FRONT_FACE, &front);
        gl->FrontFace(front == GL_CCW ? GL_CW : GL_CCW);
        gl->MultiDrawElementsIndirect(
            mode, index_type, as_pointer(list->commands.offset + (size_t)half * COMMAND_SIZE), half,
            0);
        gl->FrontFace((GLenum)front);
    }
}

static wn_result draw(const wn_view *view, wn_pass pass, uint32_t batch, GLenum mode,
                      GLenum index_type) {
    WN_CHECK(is_primitive_mode(mode), "mode (0x%x) is no primitive mode of OpenGL's", mode);
    WN_CHECK(index_type == GL_UNSIGNED_BYTE || index_type == GL_UNSIGNED_SHORT ||
                 index_type == GL_UNSIGNED_INT,
             "index_type (0x%x) must be GL_UNSIGNED_BYTE, _SHORT or _INT", index_type);
    found_list found;
    WN_TRY(find_list(view, pass, batch, &found));
    WN_TRY(bind_list(view, &found));
    const wn_draw_list *list = &found.list;
    if (list->command_count == 0) {
        return WN_OK;
    }

    wn_context *context = view->context;
    /* The renderer has stages of its own, which tell shadows from the picture. */
    if (context->call_depth == 1) {
        wn_scope_begin(context, "drawing");
    }
    wn_bind_buffer(context, GL_DRAW_INDIRECT_BUFFER, list->commands.name);
    /* Mesa takes any indirect draw's count from a parameter buffer that is bound, so none may be
     * there for the other passes, or stay for the host's draws. */
    wn_bind_buffer(context, GL_PARAMETER_BUFFER, list->gpu_count.name);
    if (pass == WN_PASS_BLENDED) {
        context->gl.MultiDrawElementsIndirectCount(
            mode, index_type, as_pointer(list->commands.offset), (GLintptr)list->gpu_count.offset,
            (GLsizei)list->command_count, 0);
        wn_bind_buffer(context, GL_PARAMETER_BUFFER, 0);
    } else {
        draw_halves(&context->gl, list, mode, index_type);
    }
    return WN_OK;
}

wn_result wn_view_draw(const wn_view *view, wn_pass pass, uint32_t batch, uint32_t mode,
                       uint32_t index_type) {
    WN_REQUIRE(view);
    return WN_CALL(view->context, draw(view, pass, batch, mode, index_type));
}

wn_result wn_view_draw_list(const wn_view *view, wn_pass pass, uint32_t batch, wn_draw_list *list) {
    WN_REQUIRE(view);
    return WN_NAMED(get_list(view, pass, batch, list));
}

wn_result wn_view_bind(const wn_view *view, wn_pass pass, uint32_t batch) {
    WN_REQUIRE(view);
    return WN_CALL(view->context, bind_for_host(view, pass, batch));
}

wn_result wn_view_draw_subset(const wn_view *view, const wn_draw_desc *desc) {
    WN_REQUIRE(view);
    if (desc->subset == (view->plan.params.fade_step ? WN_SUBSET_SOLID : WN_SUBSET_FADING)) {
        return WN_OK;
    }
    return wn_view_draw(view, desc->pass, desc->batch, desc->mode, desc->index_type);
}
