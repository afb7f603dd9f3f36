#include "report/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(bench_text *text, size_t extra) {
    size_t needed = text->size + extra + 1;
    if (!text->failed && needed > text->capacity) {
        char *bytes = realloc(text->bytes, needed * 2);
        text->failed = !bytes;
        if (bytes) {
            text->bytes = bytes;
            text->capacity = needed * 2;
        }
    }
    return !text->failed;
}

void text_add(bench_text *text, const char *bytes, size_t size) {
    if (!make_room(text, size))
        return;
    memcpy(text->bytes + text->size, bytes, size);
    text->size += size;
    text->bytes[text->size] = '\0';
}

void text_vprint(bench_text *text, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    int size = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    if (size < 0 || !make_room(text, (size_t)size))
        return;

    vsnprintf(text->bytes + text->size, (size_t)size + 1, format, arguments);
    text->size += (size_t)size;
}

void text_print(bench_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprint(text, format, arguments);
    va_end(arguments);
}

void text_free(bench_text *text) {
    free(text->bytes);
    *text = (bench_text){0};
}

static void write_grouped(double whole, char grouped[32]) {
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%.0f", whole);
    for (int i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            *grouped++ = ',';
        *grouped++ = digits[i];
    }
    *grouped = '\0';
}

/* Halves go up as they would on paper, though 2.675 is a little less than that in binary. */
static double round_to(double size, int decimals) {
    double scale = pow(10.0, decimals);
    return floor(size * scale + 0.500000001) / scale;
}

static void write_size(double size, char number[32]) {
    if (size >= 1e15 || (size > 0.0 && size < 1e-6)) {
        snprintf(number, 32, "%.0e", size);
        return;
    }
    int decimals = 0;
    while (size != floor(size) && round_to(size * pow(10.0, decimals + 1), 0) < 1000.0)
        decimals++;
    if (decimals == 0)
        write_grouped(round_to(size, 0), number);
    else
        snprintf(number, 32, "%.*f", decimals, round_to(size, decimals));
}

bench_words text_quantity(double value, const char *unit) {
    if (!isfinite(value))
        return (bench_words){"-"};

    char number[32];
    write_size(fabs(value), number);
    bool joined = unit[0] == '\0' || strcmp(unit, "x") == 0 || strcmp(unit, "%") == 0;
    bench_words words;
    snprintf(words.text, sizeof words.text, "%s%s%s%.40s", value < 0.0 ? "-" : "", number,
             joined ? "" : " ", unit);
    return words;
}

bench_words text_percent(double share) {
    if (share > 0.0 && share < 0.005)
        return (bench_words){"<1%"};
    return text_quantity(round_to(100.0 * share, 0), "%");
}
