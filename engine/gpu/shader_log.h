/* Turns the places in a compiler's log into our files and lines. */
#ifndef WN_GPU_SHADER_LOG_H
#define WN_GPU_SHADER_LOG_H

#include "gpu/shader.h"

#include <stddef.h>

/* Drivers disagree on how they number the strings of a source, but all obey #line. So the shader's
 * own lines keep their numbers, and those of insert i follow (i + 1) * WN_LINES_PER_INSERT. */
enum { WN_LINES_PER_INSERT = 100000 };

/* Copies as much of `log` as fits `size` bytes, with each "0:12(3)" (Mesa), "0(12)" (NVIDIA) and
 * "ERROR: 0:12" (AMD, Intel) made "view/count.comp:7". */
void wn_translate_log(const wn_stage_source *source, const char *log, char *text, size_t size);

#endif
