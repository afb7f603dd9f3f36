/* Barriers between GPU commands. The context knows which bits are owed, so asking costs nothing. */
#ifndef WN_GPU_SYNC_H
#define WN_GPU_SYNC_H

#include "gpu/driver.h"

/* Call before a use, with that use's bits. Only those that are still owed reach the driver. */
WN_INTERNAL void wn_barrier(wn_context *context, GLbitfield next_use);
/* Every bit is owed again. A dispatch and the beginning of the outermost call say so themselves. */
WN_INTERNAL void wn_shaders_ran(wn_context *context);
/* Makes what our kernels wrote visible to any use. The outermost call ends with it. */
WN_INTERNAL void wn_publish(wn_context *context);
/* Before draws that read what kernels write. It publishes now, so that the call need not end with
 * a barrier that waits for the draws; and the next kernel waits for their reads. */
WN_INTERNAL void wn_before_draw(wn_context *context);

/* WN_ERROR_DEVICE if the OpenGL context was lost. */
WN_INTERNAL wn_result wn_check_device(wn_context *context);
/* For an object that came back as 0: the context was lost, or else memory ran out. */
wn_result wn_refused(wn_context *context, const char *label);

#endif
