/* Text that grows, and numbers as people read them. */
#ifndef BENCH_TEXT_H
#define BENCH_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* Start from {0}. When memory runs out, `failed` is set and later calls add nothing. */
typedef struct bench_text {
    char *bytes; /* terminated, once anything has been added */
    size_t size, capacity;
    bool failed;
} bench_text;

void text_add(bench_text *text, const char *bytes, size_t size);
void text_print(bench_text *text, const char *format, ...);
void text_vprint(bench_text *text, const char *format, va_list arguments);
void text_free(bench_text *text);

/* Returned by value, so that a call can stand among the arguments of text_print. */
typedef struct bench_words {
    char text[96];
} bench_words;

/* Three significant digits, or a whole number with commas: "0.0412 ms", "12.3x", "500,000".
 * The page's script has the twins of these two, in elements.js. */
bench_words text_quantity(double value, const char *unit);
/* A share of 1 in whole hundredths: "12%", or "<1%". */
bench_words text_percent(double share);

#endif
