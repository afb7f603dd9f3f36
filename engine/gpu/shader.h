/* A shader as the build embeds it, and the variants that it can be compiled in. */
#ifndef WN_GPU_SHADER_H
#define WN_GPU_SHADER_H

#include "shaders/gpu/variants.h"

#include <stdbool.h>
#include <stdint.h>

#define WN_SWITCH_ENUM(name, needs, excludes, effect) WN_SWITCH_##name,
enum { WN_SWITCHES(WN_SWITCH_ENUM) WN_SWITCH_TABLE_SIZE };
#undef WN_SWITCH_ENUM

/* A set of switches: `WN_WITH(HISTORY) | WN_WITH(FADE)`. */
typedef uint64_t wn_variant;
#define WN_WITH(name) ((wn_variant)1 << WN_SWITCH_##name)
_Static_assert(WN_SWITCH_TABLE_SIZE <= 64, "a variant has one bit for each switch");

/* From `line` of a shader's text on, the lines are those of `file`, from `file_line` on. */
typedef struct wn_origin {
    uint32_t line;
    const char *file;
    uint32_t file_line;
} wn_origin;

typedef struct wn_shader {
    const char *name;         /* its path under shaders/ */
    const char *text;         /* starts with its #version line; the includes are expanded */
    const wn_origin *origins; /* in order, up to one without a file */
    wn_variant switches;      /* those that it tests */
    bool tests_subgroups;     /* it has a path for WN_SUBGROUPS */
} wn_shader;

/* `static const wn_shader sky = WN_SHADER(render_sky_frag);`, given embedded/render/sky.frag.h */
#define WN_SHADER(symbol) symbol##_shader

/* Text that goes between a shader's #version line and the rest. */
typedef struct wn_insert {
    const char *name; /* what a compiler's error calls it */
    const char *text;
    bool built_in; /* the library's own; any other is, or is made from, what a host gave */
} wn_insert;

enum { WN_MAX_INSERTS = 7 };

/* One stage of a program. Inserts without text are skipped. */
typedef struct wn_stage_source {
    const wn_shader *shader;
    wn_insert inserts[WN_MAX_INSERTS];
} wn_stage_source;

#endif
