#include "gpu/scope.h"

#include "gpu/context.h"

void wn_scope_begin(wn_context *context, const char *name) {
    context->gl.PushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, name);
    context->scope_depth++;
    wn_profiler_open_scope(context, name);
}

void wn_scope_end(wn_context *context) {
    wn_profiler_close_scope(context);
    context->scope_depth--;
    context->gl.PopDebugGroup();
}
