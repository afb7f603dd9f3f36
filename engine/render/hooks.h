/* Hooks: the host's GLSL, and the programs that have it in them. */
#ifndef WN_RENDER_HOOKS_H
#define WN_RENDER_HOOKS_H

#include "gpu/context.h"
#include "render/handles.h"
#include "render/pipelines.h"

typedef struct wn_hook_item {
    wn_pool_entry entry;
    wn_state_usage usage;
} wn_hook_item;

/* Item 0 stands for no hook. */
typedef WN_POOL(wn_hook_item) wn_hooks;

#endif
