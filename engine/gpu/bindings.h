/* Binding through these functions skips what this call has bound already, and remembers what the
 * host had bound, which the outermost call's end puts back. All else uses direct state access. */
#ifndef WN_GPU_BINDINGS_H
#define WN_GPU_BINDINGS_H

#include "gpu/range.h"

enum { WN_KERNEL_BINDINGS = 8 }; /* the storage bindings that every driver has */

wn_result wn_bindings_create(wn_context *context, bool restore);
void wn_bindings_destroy(wn_context *context);

WN_INTERNAL void wn_bind_program(wn_context *context, GLuint program);
/* Up to WN_KERNEL_BINDINGS at once. A range with buffer 0 leaves its binding alone. */
WN_INTERNAL void wn_bind_storage(wn_context *context, GLuint first, const wn_range *ranges,
                                 size_t count);
WN_INTERNAL void wn_bind_uniform_ranges(wn_context *context, GLuint first, const wn_range *ranges,
                                        size_t count);
static inline void wn_bind_uniforms(wn_context *context, GLuint index, wn_range range) {
    wn_bind_uniform_ranges(context, index, &range, 1);
}
/* GL_DISPATCH_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER, GL_PARAMETER_BUFFER, GL_QUERY_BUFFER,
 * GL_PIXEL_PACK_BUFFER or GL_PIXEL_UNPACK_BUFFER. */
WN_INTERNAL void wn_bind_buffer(wn_context *context, GLenum target, GLuint buffer);
/* `target` is the texture's own: 2D, 2D array, 2D multisample, cube map or buffer. */
WN_INTERNAL void wn_bind_texture(wn_context *context, GLuint unit, GLenum target, GLuint texture,
                                 GLuint sampler);

/* The target of an existing texture. It changes no binding. */
WN_INTERNAL GLenum wn_target_of_texture(const wn_context *context, GLuint texture);

/* For wn_view_bind: what is bound now outlasts the call, unless another call encloses it. */
void wn_bindings_keep(wn_context *context);
/* A buffer is being deleted, and cannot be bound again. */
void wn_bindings_forget(wn_context *context, GLuint buffer);
/* A texture or a sampler is being made, and may get the name of a deleted one that was bound. */
void wn_bindings_forget_units(wn_context *context);
void wn_bindings_end_call(wn_context *context);

#endif
