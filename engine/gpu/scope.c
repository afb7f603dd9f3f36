#include "gpu/scope.h"

#include "gpu/timestamps.h"

void wn_scope_begin(wn_context *context, const char *name) {
    context->gl.PushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, name);
    context->scope_depth++;
    wn_timestamps_open(context, name);
}

void wn_scope_end(wn_context *context) {
    wn_timestamps_close(context);
    context->scope_depth--;
    context->gl.PopDebugGroup();
}

wn_result wn_check_outside_scopes(const wn_context *context) {
    WN_CHECK(context->host_scopes == 0 && context->scope_depth == 0,
             "a wn_profiler_begin lacks its wn_profiler_end");
    return WN_OK;
}
