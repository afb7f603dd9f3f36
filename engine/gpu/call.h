/* The bracket around every public call that touches OpenGL. */
#ifndef WN_GPU_CALL_H
#define WN_GPU_CALL_H

#include "gpu/driver.h"

/* The beginning makes no OpenGL call. The end closes the scopes that a failure left open, and names
 * the call in a failure's message. Only the outermost call meets the host: its end also makes what
 * kernels wrote visible, and puts back the host's bindings. */
WN_INTERNAL void wn_call_begin(wn_context *context);
WN_INTERNAL wn_result wn_call_end(wn_context *context, const char *call, wn_result result);

/* `WN_REQUIRE(view); return WN_CALL(view->context, prepare(view, camera));`
 * `context` is evaluated twice, and perhaps after `work`. */
#define WN_CALL(context, work) (wn_call_begin(context), wn_call_end((context), __func__, (work)))

#endif
