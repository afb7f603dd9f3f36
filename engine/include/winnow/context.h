/* The context: one per OpenGL context, the owner of kernels and the upload ring.
 *
 * Use a context, and all that is made from it, from one thread at a time, with its OpenGL context
 * current, and outside conditional rendering and transform feedback, which OpenGL gives a library
 * no way to suspend. Contexts share nothing.
 */
#ifndef WINNOW_CONTEXT_H
#define WINNOW_CONTEXT_H

#include <winnow/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An array in one of the host's OpenGL buffers; name 0 is "none". A call's reads come after the
 * host's earlier writes, shader writes included, and before its later ones, so the buffer can be
 * used again at once. Its writes come before the host's later draws, dispatches and buffer reads.
 * A buffer too short for the call is WN_ERROR_ARGUMENT. */
typedef struct wn_buffer {
    uint32_t name;
    uint32_t stride; /* bytes, a multiple of 4; 0 for packed, as arrays that we write must be */
    size_t offset;   /* bytes, any multiple of 4 */
} wn_buffer;

typedef struct wn_context wn_context;
typedef void (*wn_gl_proc)(void);

enum {
    /* Skip saving and restoring the bindings that a call uses. Without it, every call but
     * wn_view_bind leaves the OpenGL state as it found it. */
    WN_CONTEXT_NO_STATE_RESTORE = 1u << 0,
    /* For a host that sets all the state that it needs before it draws. No call saves any state or
     * puts any back: neither bindings nor, in the renderer, the framebuffers, the viewport and the
     * raster state. The host may still change any state between calls. Calls still ask for what
     * they work from: wn_view_draw for the front face, the late prepares about the host's
     * texture and framebuffer, and wn_renderer_draw about its framebuffer's format. */
    WN_CONTEXT_OWNS_STATE = 1u << 1,
    /* Kernels do without KHR_shader_subgroup, for a driver that computes wrongly with it. One that
     * cannot compile it needs no flag: the first failure turns it off. */
    WN_CONTEXT_NO_SUBGROUPS = 1u << 2,
    /* Statistics, events, picks and the like come back behind wn_frame_end's fence. Without it,
     * each call that sends one ends with a fence of its own. With it, asking for a result within
     * its frame costs a fence then, and without `wait` may not find it, even after glFinish. A view
     * that is prepared three times in a frame also takes one. */
    WN_CONTEXT_ONE_FENCE_A_FRAME = 1u << 3
};

typedef struct wn_context_desc {
    size_t struct_size;
    wn_gl_proc (*get_proc)(const char *name); /* glfwGetProcAddress, eglGetProcAddress, ... */
    wn_allocator allocator;                   /* default: the C library's */
    uint32_t flags;
    uint32_t frames_in_flight; /* parts of the upload ring; default 3, at most 8 */
    uint32_t first_binding;    /* wn_glsl uses four storage bindings from here on; default 4 */
    uint32_t reserved;
    /* Bytes in one part of the upload ring; default 8 MiB, from 64 KiB to 1 GiB. A frame that sends
     * more goes through in pieces, and may wait for the GPU. A moved object takes 52, and up
     * to 8 more for every four views that use hysteresis or fades. */
    size_t upload_bytes;
    /* An existing folder (UTF-8; the text is copied) in which to keep compiled programs for later
     * runs; default: none. Processes may share it. A file that is damaged, or from another driver
     * or version, is replaced, and a folder that cannot be written is no error. The driver runs
     * what it finds there, so choose one that other users cannot write. Each distinct text of the
     * host's own GLSL keeps a file of its own, which Winnow never deletes. */
    const char *program_folder;
} wn_context_desc;

/* Needs OpenGL 4.6, or 4.5 with ARB_indirect_parameters and ARB_shader_draw_parameters. */
WN_API wn_result wn_context_create(const wn_context_desc *desc, wn_context **context);
WN_API void wn_context_destroy(wn_context *context);

/* Call once a frame, after the last draw. It fences the frame's part of the upload ring and waits
 * only if the GPU is `frames_in_flight` frames behind. Any call that uploads waits when the ring is
 * full, so a program that never calls this still gets right results in bounded memory. */
WN_API wn_result wn_frame_end(wn_context *context);

/* Of the context and all that was made from it. */
typedef struct wn_context_stats {
    size_t struct_size;
    /* Held now. */
    uint64_t gpu_bytes;  /* buffers and textures in the GPU's memory */
    uint64_t ring_bytes; /* mapped buffers, for uploads and readback */
    uint64_t host_bytes; /* from the allocator */
    /* Totals since the context was made. */
    uint64_t frames;
    uint64_t uploaded_bytes, downloaded_bytes;
    uint64_t dispatches, barriers;
    uint64_t fence_waits;       /* times that a call had to wait for the GPU */
    uint64_t programs_compiled; /* from source */
    uint64_t programs_loaded;   /* from `program_folder` */
} wn_context_stats;

/* Makes no OpenGL call. */
WN_API wn_result wn_context_read_stats(const wn_context *context, wn_context_stats *stats);

#ifdef __cplusplus
}
#endif
#endif
