/* Makes text from a user's file, or from a stored report, fit to show. */
#ifndef BENCH_CLEAN_H
#define BENCH_CLEAN_H

#include "report/json.h"
#include "report/text.h"

/* Adds `text` with U+FFFD for each byte that is not UTF-8, and no other change. */
void text_add_utf8(bench_text *out, const char *text);

/* A copy in whose strings and keys nothing can act on a terminal, or reorder the text around it.
 * Tabs and line breaks become spaces. Other controls, the marks of direction and what is not UTF-8
 * become U+FFFD. NULL if there is no memory. */
cJSON *json_clean_copy(const cJSON *tree);

/* Adds UTF-8 text, with "..." for its middle if it has more than `most` characters. */
void text_add_shortened(bench_text *out, const char *text, size_t most);

#endif
