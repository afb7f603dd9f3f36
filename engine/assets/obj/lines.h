/* The statements of an .obj or .mtl file, however its lines end. */
#ifndef WN_ASSETS_OBJ_LINES_H
#define WN_ASSETS_OBJ_LINES_H

#include "assets/loader.h"

typedef struct wn_words {
    const char *at, *end;
} wn_words;

typedef struct wn_lines {
    wn_words text;
    size_t number; /* of the line that was taken last */
} wn_lines;

static inline wn_lines wn_lines_of(wn_bytes text) {
    const wn_lines lines = {{(const char *)text.at, (const char *)text.at + text.size}, 0};
    return lines;
}

/* Skips empty lines and comments. A backslash at a line's end joins it to the next. */
bool wn_next_statement(wn_lines *lines, wn_words *keyword, wn_words *rest);
/* False at the end, or at a comment. */
bool wn_next_word(wn_words *line, wn_words *word);
/* All that is left, without the blanks around it. */
wn_words wn_trimmed(wn_words line);
/* In any letter case. */
bool wn_word_is(wn_words word, const char *text);
/* In any locale. `value` may be NULL, which is quicker. */
bool wn_word_to_number(wn_words word, double *value);

static inline int wn_length_of(wn_words word) {
    return (int)(word.end - word.at);
}

/* mtl.c. The materials that the scene uses are made first, and found by wn_hash_name; a library
 * then fills in those that it defines, and sets their `defined`. */
typedef struct wn_obj_materials {
    wn_index_map by_name;
    bool *defined;
    bool unnamed; /* no face names one, so the first that is found serves for all */
} wn_obj_materials;

uint64_t wn_hash_name(wn_words name);
/* `names` is what follows mtllib. */
wn_result wn_read_material_libraries(wn_loader *loader, wn_words names,
                                     wn_obj_materials *materials);

#endif
