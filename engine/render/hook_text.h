/* A hook's GLSL, and what must follow it to keep its names apart from ours. */
#ifndef WN_RENDER_HOOK_TEXT_H
#define WN_RENDER_HOOK_TEXT_H

#include "gpu/context.h"

#include <winnow/draw.h>
#include <winnow/render.h>

typedef WN_ARRAY(char) wn_text;

/* By wn_stage. A stage that the host gave nothing for has no `hosts`. */
typedef struct wn_hook_text {
    wn_text hosts[2], epilogues[2];
    wn_text renames; /* for both stages, which must agree on the names of varyings and uniforms */
} wn_hook_text;

/* `text` starts all zero. Destroy it after a failure too. */
wn_result wn_hook_text_create(wn_context *context, const wn_hook_desc *desc, wn_hook_text *text);
void wn_hook_text_destroy(wn_heap *heap, wn_hook_text *text);

/* VERTEX_HOOK and SURFACE_HOOK, for those that it has. */
wn_variant wn_hook_switches(const wn_hook_text *text);
/* Puts in a surface's program the stages that its variant names. */
void wn_hook_text_insert(const wn_hook_text *text, wn_program_desc *program);

#endif
