/* The context's private table of OpenGL functions, and what the driver can do. */
#ifndef WN_GPU_DRIVER_H
#define WN_GPU_DRIVER_H

#include "base/error.h"

#include <winnow/context.h>

/* windows.h has a macro of this name, which is also a member of the table. */
#undef MemoryBarrier
#include <glad/gl.h>

enum { WN_MIN_SUBGROUP_SIZE = 8 }; /* smaller ones are not used: shared memory is sized by this */
enum { WN_LONGEST_RUN = 8 };

typedef struct wn_limits {
    size_t binding_size; /* bytes in one storage binding */
    size_t alignment;    /* of the offset of a storage or uniform binding */
    uint32_t groups;     /* in the first two dimensions of a dispatch */
    uint32_t storage_bindings, vertex_storage_blocks;
    uint32_t texture_side, cube_side, texture_layers, samples; /* the most of each */
    uint32_t buffer_texels;                                    /* in a buffer texture */
    uint32_t fragment_textures;                                /* that one fragment shader reads */
    /* Items for one thread, in kernels that can take several. Starting a thread is dear on a CPU;
     * a GPU wants many, to hide its memory's latency. */
    uint32_t run;
    bool software;       /* llvmpipe, or zink over it: the CPU runs the shaders */
    bool subgroups;      /* kernels have KHR_shader_subgroup's votes, ballots and arithmetic */
    bool s3tc;           /* textures can be BC1, BC2 and BC3, which no version of OpenGL requires */
    bool reports_resets; /* else asking after one is in vain, and some drivers warn of it */
    bool tells_texture_targets; /* Intel's Windows driver does not know GL_TEXTURE_TARGET */
} wn_limits;

/* On OpenGL 4.5, MultiDrawElementsIndirectCount is the ARB function. */
wn_result wn_driver_load(wn_gl_proc (*get_proc)(const char *name), GladGLContext *gl,
                         wn_limits *limits);

/* What the driver says of one integer. */
static inline GLint wn_gl_integer(const GladGLContext *gl, GLenum query) {
    GLint value = 0;
    gl->GetIntegerv(query, &value);
    return value;
}

#endif
