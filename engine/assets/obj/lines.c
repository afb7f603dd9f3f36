#include "assets/obj/lines.h"

#include "assets/files.h"

#include <math.h>
#include <string.h>

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool is_blank(const char *at, const char *end) {
    return (unsigned char)*at <= ' ' || (*at == '\\' && at + 1 < end && is_line_end(at[1]));
}

static wn_words take_line(wn_lines *lines) {
    wn_words line = {lines->text.at, lines->text.at};
    for (bool joined = true; joined;) {
        const char *at = lines->text.at, *start = at, *end = lines->text.end;
        while (at < end && !is_line_end(*at)) {
            at++;
        }
        line.end = at;
        joined = at < end && at > start && at[-1] == '\\' && *wn_trimmed(line).at != '#';
        lines->text.at = at + (at < end) + (at + 1 < end && at[0] == '\r' && at[1] == '\n');
        lines->number++;
    }
    return line;
}

bool wn_next_statement(wn_lines *lines, wn_words *keyword, wn_words *rest) {
    while (lines->text.at < lines->text.end) {
        *rest = take_line(lines);
        if (wn_next_word(rest, keyword)) {
            return true;
        }
    }
    return false;
}

bool wn_next_word(wn_words *line, wn_words *word) {
    while (line->at < line->end && is_blank(line->at, line->end)) {
        line->at++;
    }
    word->at = line->at;
    /* In 1.#INF, as Visual C printed it, the sign starts no comment. */
    while (line->at < line->end && !is_blank(line->at, line->end) &&
           (*line->at != '#' || (line->at > word->at && line->at[-1] == '.'))) {
        line->at++;
    }
    word->end = line->at;
    return word->at < word->end;
}

wn_words wn_trimmed(wn_words line) {
    while (line.at < line.end && (unsigned char)*line.at <= ' ') {
        line.at++;
    }
    while (line.at < line.end && (unsigned char)line.end[-1] <= ' ') {
        line.end--;
    }
    return line;
}

bool wn_word_is(wn_words word, const char *text) {
    return strlen(text) == (size_t)wn_length_of(word) &&
           wn_same_ignoring_case(word.at, text, strlen(text));
}

/* Returns how many there were. */
static int take_digits(wn_words *word, double *value) {
    const char *start = word->at;
    for (; word->at < word->end && *word->at >= '0' && *word->at <= '9'; word->at++) {
        *value = 10 * *value + (*word->at - '0');
    }
    return (int)(word->at - start);
}

static bool take(wn_words *word, char wanted) {
    const bool found = word->at < word->end && *word->at == wanted;
    word->at += found;
    return found;
}

static double take_sign(wn_words *word) {
    return take(word, '+') || !take(word, '-') ? 1 : -1;
}

bool wn_word_to_number(wn_words word, double *value) {
    double digits = 0, exponent = 0;
    const double sign = take_sign(&word);
    const int whole = take_digits(&word, &digits),
              fraction = take(&word, '.') ? take_digits(&word, &digits) : 0;
    bool valid = whole + fraction > 0;
    if (take(&word, 'e') || take(&word, 'E')) {
        const double way = take_sign(&word);
        valid &= take_digits(&word, &exponent) > 0 && exponent < 400;
        exponent *= way;
    }
    valid &= word.at == word.end;
    if (valid && value) {
        const double found = sign * digits * pow(10, exponent - fraction);
        valid = fabs(found) < 1e30;
        *value = valid ? found : *value;
    }
    return valid;
}
