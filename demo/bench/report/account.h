/* A case's findings in words: sentences and tables, with every number already written out. The
 * terminal, the Markdown and the page lay out the same account, and so cannot disagree.
 *
 *   "title"       the case's summary, with the sizes that were run
 *   "level"       a sentence on the size of the user's level
 *   "verdict"     "outcome" ("within", "over" or "none"), "heading" and "text"
 *   "remedy"      "heading", "changes" (a list of sentences) and "text"
 *   "method"      sentences on the queued times
 *   "warnings"    sentences on why they may be wrong
 *   "hints"       sentences
 *   "worst_frame" a sentence
 *   "changes", "models", "stages"  tables
 *
 * A table has a "title", a "note", a "heading" for its names and "columns" for its cells. Each of
 * its "rows" has a "name", "cells" and perhaps a "remark". If it has a "rest", that row sums all
 * but the "top" ones, and can be shown in their place. What a case lacks is absent or empty. */
#ifndef BENCH_ACCOUNT_H
#define BENCH_ACCOUNT_H

#include "report/json.h"

#define ACCOUNT_SOFTWARE                                                                           \
    "This is a software driver: its times are the CPU's, and are no guide to a GPU's."
#define ACCOUNT_QUEUED "Frames queued on a busy GPU, between its timestamps"
#define ACCOUNT_IDLE "Each frame alone, by the CPU's clock"
#define ACCOUNT_IDLE_GPU "Each frame alone, between GPU timestamps"

/* `result` is a case that json_clean_copy has cleaned. NULL if there is no memory. */
cJSON *account_create(const cJSON *result);

/* The first of the rows that a table's "rest" stands for, or NULL. */
const cJSON *account_end_of_top(const cJSON *table);

/* The case's queued times, or NULL. */
const cJSON *account_queued(const cJSON *result);

/* For account.c and account_tables.c. These shorten a text that is too long to read. Without a
 * `key`, the text goes at the end of the list `to`. */
void account_say(cJSON *to, const char *key, const char *format, ...);
void account_add_tables(cJSON *account, const cJSON *result);

#endif
