#include "gpu/call.h"

#include "gpu/bindings.h"
#include "gpu/scope.h"
#include "gpu/state.h"
#include "gpu/sync.h"
#include "gpu/timeline.h"

void wn_call_begin(wn_context *context) {
    if (context->call_depth == 0) {
        wn_shaders_ran(context); /* the host's may have written or read anything since */
    }
    context->scope_depth_at_call[context->call_depth++] = context->scope_depth;
}

wn_result wn_call_end(wn_context *context, const char *call, wn_result result) {
    const bool outermost = --context->call_depth == 0;
    if (outermost) {
        wn_publish(context);
    }
    while (context->scope_depth > context->scope_depth_at_call[context->call_depth]) {
        wn_scope_end(context);
    }
    if (outermost) {
        wn_bindings_end_call(context);
        context->known_buffer_count = 0;
        const wn_result fenced = wn_timeline_end_call(context);
        result = fenced == WN_OK ? result : fenced;
    }
    return wn_named(call, result);
}
