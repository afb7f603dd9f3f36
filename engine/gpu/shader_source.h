/* Puts a stage's text together: its #version line, the driver's macros, the inserts, the variant's
 * macros, and the rest. So a host's text may use the name of a switch. */
#ifndef WN_GPU_SHADER_SOURCE_H
#define WN_GPU_SHADER_SOURCE_H

#include "gpu/driver.h"
#include "gpu/shader.h"

enum { WN_MAX_PIECES = 5 + 2 * WN_MAX_INSERTS };

/* As glShaderSource takes it. The last piece is the shader's own text; some point into the struct.
 */
typedef struct wn_pieces {
    GLsizei count;
    const char *texts[WN_MAX_PIECES];
    GLint lengths[WN_MAX_PIECES];
    char prelude[512], switches[2048], line_directives[WN_MAX_INSERTS][24];
} wn_pieces;

void wn_assemble(const wn_limits *limits, GLenum stage, const wn_stage_source *source,
                 wn_variant variant, wn_pieces *pieces);

/* Refuses a variant that breaks the table's rules among the switches in `tested`. */
wn_result wn_check_variant(const char *label, wn_variant variant, wn_variant tested);

#endif
