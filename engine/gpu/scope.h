/* Scopes name the library's work, for the profiler and for tools such as RenderDoc. They nest. */
#ifndef WN_GPU_SCOPE_H
#define WN_GPU_SCOPE_H

#include "gpu/driver.h"

/* `name` is a literal. A scope that is still open at its call's end is closed there. */
WN_INTERNAL void wn_scope_begin(wn_context *context, const char *name);
WN_INTERNAL void wn_scope_end(wn_context *context);

/* Refuses while any scope is open, whether the profiler is on or off. */
wn_result wn_check_outside_scopes(const wn_context *context);

#endif
