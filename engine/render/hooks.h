/* Hooks: the host's GLSL, and the programs that have it in them. */
#ifndef WN_RENDER_HOOKS_H
#define WN_RENDER_HOOKS_H

#include "gpu/context.h"
#include "render/handles.h"
#include "render/hook_text.h"
#include "render/pipelines.h"
#include "render/surface_shaders.h"

typedef struct wn_hook_program {
    wn_shading shading;
    wn_variant variant;
    wn_program program;
} wn_hook_program;

typedef struct wn_hook_item {
    wn_pool_entry entry;
    wn_state_usage usage;
    uint32_t users; /* materials */
    float margin;
    wn_hook_text text;
    WN_ARRAY(wn_hook_program) programs;
} wn_hook_item;

/* Item 0 stands for no hook. */
typedef WN_POOL(wn_hook_item) wn_hooks;

wn_result wn_hooks_create(wn_heap *heap, wn_hooks *hooks);
void wn_hooks_destroy(wn_context *context, wn_hooks *hooks);
/* Accepts the all-zero handle. */
wn_result wn_hook_check(const wn_hooks *hooks, const char *name, wn_hook hook);

/* Builds it at its first use. A variant with neither of the hook's switches is the context's own.
 */
wn_result wn_hook_program_find(wn_context *context, wn_hook_item *hook, wn_shading shading,
                               wn_variant variant, GLuint *name);

#endif
