#include "report/clean.h"

#include <stdint.h>
#include <string.h>

static const char replacement[] = "\xef\xbf\xbd";

static bool continues(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* The bytes in the first character, or 0 if it is not UTF-8. */
static size_t decode(const char *text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = (unsigned char)text[0];
    if (*code < 0x80)
        return 1;
    if (*code < 0xc0 || *code >= 0xf8)
        return 0;

    size_t size = *code >= 0xf0 ? 4 : *code >= 0xe0 ? 3 : 2;
    *code &= 0x7fu >> size;
    for (size_t i = 1; i < size; i++) {
        if (!continues(text[i]))
            return 0;
        *code = *code << 6 | ((unsigned char)text[i] & 0x3fu);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code >= least[size] && *code <= 0x10ffff && !surrogate ? size : 0;
}

/* What is shown for a character, or NULL for itself. */
static const char *stand_in(uint32_t code) {
    if (code == '\t' || code == '\n' || code == '\r' || code == 0x2028 || code == 0x2029)
        return " ";
    bool control = code < 0x20 || (code >= 0x7f && code <= 0x9f);
    bool direction = code == 0x061c || code == 0x200e || code == 0x200f ||
                     (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return control || direction ? replacement : NULL;
}

static void add_characters(bench_text *out, const char *text, bool clean) {
    const char *kept = text;
    while (*text) {
        uint32_t code = 0;
        size_t size = decode(text, &code);
        const char *other = size == 0 ? replacement : clean ? stand_in(code) : NULL;
        const char *next = text + (size == 0 ? 1 : size);
        if (other) {
            text_add(out, kept, (size_t)(text - kept));
            text_add(out, other, strlen(other));
            kept = next;
        }
        text = next;
    }
    text_add(out, kept, (size_t)(text - kept));
}

void text_add_utf8(bench_text *out, const char *text) {
    add_characters(out, text, false);
}

/* `*text` is a string of cJSON's, or NULL. */
static bool clean_string(char **text) {
    if (!*text)
        return true;
    bench_text clean = {0};
    add_characters(&clean, *text, true);
    char *copy = clean.failed ? NULL : cJSON_malloc(clean.size + 1);
    if (copy) {
        cJSON_free(*text);
        *text = memcpy(copy, clean.bytes, clean.size + 1);
    }
    text_free(&clean);
    return copy != NULL;
}

static bool clean_tree(cJSON *item) {
    bool ok = clean_string(&item->string) && clean_string(&item->valuestring);
    for (cJSON *child = item->child; ok && child; child = child->next)
        ok = clean_tree(child);
    return ok;
}

cJSON *json_clean_copy(const cJSON *tree) {
    cJSON *copy = cJSON_Duplicate(tree, true);
    if (copy && clean_tree(copy))
        return copy;
    cJSON_Delete(copy);
    return NULL;
}

static const char *skip_characters(const char *text, size_t count) {
    for (; count > 0 && *text; count--) {
        text++;
        while (continues(*text))
            text++;
    }
    return text;
}

/* The end is kept, since that is where the names of a level's parts tend to differ. */
void text_add_shortened(bench_text *out, const char *text, size_t most) {
    size_t count = 0;
    for (const char *byte = text; *byte; byte++)
        count += !continues(*byte);
    if (count > most) {
        size_t head = most / 2;
        size_t tail = most - head - 3;
        text_add(out, text, (size_t)(skip_characters(text, head) - text));
        text_add(out, "...", 3);
        text = skip_characters(text, count - tail);
    }
    text_add(out, text, strlen(text));
}
