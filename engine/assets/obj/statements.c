#include "assets/obj/statements.h"

#include "assets/obj/lines.h"
#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

enum { MAX_CORNERS = 16384, SHOWN = 40, LINES_A_REPORT = 65536 };

/* Positions, coordinates and normals, in the order in which a face names them. */
static const char *const list_names[3] = {"v", "vt", "vn"};

typedef struct checking {
    wn_loader *loader;
    wn_lines lines;
    wn_obj_text *out;
    double counts[3];
    double highest[3]; /* index that a face names, which may come before its vertex */
    size_t highest_lines[3];
    wn_obj_materials materials;
    wn_words *libraries;
    size_t library_count, unknown_line;
    wn_words unknown;
} checking;

#define REFUSE(result, format, ...)                                                                \
    WN_FAIL(result, "line %zu: " format, all->lines.number, __VA_ARGS__)
#define QUOTED(word) WN_MIN(wn_length_of(word), SHOWN), (word).at

/* With a blank or a line's end after it. */
static wn_result put(checking *all, wn_words word, char after) {
    wn_obj_text *out = all->out;
    const size_t length = (size_t)wn_length_of(word);
    WN_TRY(WN_GROW(&all->loader->task->scratch, out->text, out->size + length + 1));
    memcpy(out->text + out->size, word.at, length);
    out->size += length;
    out->text[out->size++] = after;
    return WN_OK;
}

static wn_result put_text(checking *all, const char *text, char after) {
    return put(all, (wn_words){text, text + strlen(text)}, after);
}

static void end_line(checking *all) {
    all->out->text[all->out->size - 1] = '\n';
}

static bool is_not_finite(wn_words word) {
    word.at += *word.at == '-' || *word.at == '+';
    word.end = WN_MIN(word.end, word.at + 3);
    return wn_word_is(word, "nan") || wn_word_is(word, "inf") || wn_word_is(word, "1.#");
}

static wn_result check_vertex(checking *all, size_t list, wn_words rest) {
    size_t count = 0;
    WN_TRY(put_text(all, list_names[list], ' '));
    for (wn_words word; wn_next_word(&rest, &word); count++) {
        if (wn_word_to_number(word, NULL)) {
            WN_TRY(put(all, word, ' '));
        } else if (memchr(word.at, ',', (size_t)wn_length_of(word))) {
            return REFUSE(
                WN_ERROR_FORMAT,
                "'%.*s' has a comma: numbers need a decimal point, and blanks between them",
                QUOTED(word));
        } else if (list == 0 && !is_not_finite(word)) {
            return REFUSE(WN_ERROR_FORMAT, "'%.*s' is not a number", QUOTED(word));
        } else if (list == 0 && count < 3) {
            WN_TRY(put_text(all, "1e99", ' ')); /* any face that uses it is left out */
        } else {
            WN_TRY(wn_warn(all->loader,
                           "some %s lines have numbers that are not finite, which are read as 0",
                           list_names[list]));
            WN_TRY(put_text(all, "0", ' '));
        }
    }
    if (count < (list == 1 ? 1 : 3)) {
        return REFUSE(WN_ERROR_FORMAT, "%s has only %zu numbers", list_names[list], count);
    }
    all->counts[list]++;
    all->out->colored_vertices += list == 0 && count >= 6;
    end_line(all);
    return WN_OK;
}

/* One of v, v/vt, v//vn and v/vt/vn. */
static wn_result check_corner(checking *all, wn_words corner) {
    const char *at = corner.at, *last = at;
    for (size_t list = 0; list < 3 && at < corner.end; list++) {
        const bool negative = *at == '-';
        const char *digits = at += negative || *at == '+';
        double index = 0;
        for (; at < corner.end && *at >= '0' && *at <= '9'; at++) {
            index = 10 * index + (*at - '0');
        }
        if ((at == digits && (list == 0 || negative)) || (at < corner.end && *at != '/')) {
            return REFUSE(WN_ERROR_FORMAT, "'%.*s' is not a corner of a face", QUOTED(corner));
        }
        if (at > digits &&
            (index == 0 || index > INT32_MAX || (negative && index > all->counts[list]))) {
            return REFUSE(
                WN_ERROR_FORMAT,
                "'%.*s' is out of range: they count from 1, and there are %.0f %s lines so far",
                QUOTED(corner), all->counts[list], list_names[list]);
        }
        if (!negative && index > all->highest[list]) {
            all->highest[list] = index;
            all->highest_lines[list] = all->lines.number;
        }
        last = at > digits ? at : last;
        at += at < corner.end;
    }
    return at < corner.end
               ? REFUSE(WN_ERROR_FORMAT, "'%.*s' is not a corner of a face", QUOTED(corner))
               : put(all, (wn_words){corner.at, last}, ' ');
}

static wn_result check_face(checking *all, wn_words rest) {
    wn_obj_text *out = all->out;
    const size_t start = out->size;
    size_t corners = 0;
    WN_TRY(put_text(all, "f", ' '));
    for (wn_words corner; wn_next_word(&rest, &corner);) {
        if (++corners > MAX_CORNERS) {
            return REFUSE(WN_ERROR_LIMIT, "a face has more than the limit of %d corners",
                          MAX_CORNERS);
        }
        WN_TRY(check_corner(all, corner));
    }
    end_line(all);
    if (corners < 3) {
        out->size = start;
        return wn_warn(all->loader, "faces of fewer than three corners are left out");
    }
    WN_TRY(WN_GROW(&all->loader->task->scratch, out->corner_counts, out->face_count + 1));
    out->corner_counts[out->face_count++] = (uint16_t)corners;
    return WN_OK;
}

static wn_result use_material(checking *all, wn_words name) {
    wn_loader *loader = all->loader;
    wn_zone *scratch = &loader->task->scratch;
    uint32_t index = loader->asset->material_count;
    WN_TRY(wn_index_map_add(scratch, &all->materials.by_name, wn_hash_name(name), &index));
    if (index == loader->asset->material_count) {
        const char *text;
        WN_TRY(wn_zone_copy_text(scratch, name.at, (size_t)wn_length_of(name), &text));
        WN_TRY(wn_add_material(loader, text, &index));
        wn_draft_material *draft = &loader->materials[index];
        draft->model = WN_CLASSIC;
        draft->material.color[0] = draft->material.color[1] = draft->material.color[2] = 0.6f;
    }
    char line[32];
    (void)snprintf(line, sizeof line, "usemtl %u", index);
    return put_text(all, line, '\n');
}

/* The blank stays even without a name, since an `o` that stands alone would not count. */
static wn_result start_object(checking *all, wn_words rest) {
    WN_TRY(put_text(all, "o", ' '));
    const size_t start = all->out->size;
    WN_TRY(put(all, wn_trimmed(rest), '\n'));
    for (char *at = all->out->text + start; at + 1 < all->out->text + all->out->size; at++) {
        *at = (char)((unsigned char)*at < ' ' ? ' ' : *at);
    }
    return WN_OK;
}

static wn_result check_statement(checking *all, wn_words keyword, wn_words rest) {
    for (size_t list = 0; list < 3; list++) {
        if (wn_word_is(keyword, list_names[list])) {
            return check_vertex(all, list, rest);
        }
    }
    wn_words word;
    if (wn_word_is(keyword, "f")) {
        return check_face(all, rest);
    }
    if (wn_word_is(keyword, "o") || wn_word_is(keyword, "g")) {
        return start_object(all, rest);
    }
    if (wn_word_is(keyword, "s")) {
        const bool given = wn_next_word(&rest, &word),
                   numbered = given && wn_length_of(word) < 10 && wn_word_to_number(word, NULL);
        WN_TRY(put_text(all, "s", ' '));
        return numbered ? put(all, word, '\n')
                        : put_text(all, given && !wn_word_is(word, "off") ? "1" : "off", '\n');
    }
    if (wn_word_is(keyword, "usemtl")) {
        return use_material(all, wn_trimmed(rest));
    }
    if (wn_word_is(keyword, "mtllib")) {
        WN_TRY(WN_GROW(&all->loader->task->scratch, all->libraries, all->library_count + 1));
        all->libraries[all->library_count++] = wn_trimmed(rest);
    } else if (wn_word_is(keyword, "l") || wn_word_is(keyword, "p")) {
        return wn_warn(all->loader, "points and lines are left out");
    } else if (!all->unknown_line) {
        all->unknown_line = all->lines.number;
        all->unknown = keyword;
    }
    return WN_OK;
}

static wn_result check_whole(checking *all) {
    if (all->counts[0] == 0 && all->out->face_count == 0) {
        return WN_FAIL(WN_ERROR_FORMAT, "it is not glTF, GLB or OBJ: it has no vertices");
    }
    if (all->highest[0] > all->counts[0]) {
        all->lines.number = all->highest_lines[0];
        return REFUSE(WN_ERROR_FORMAT, "the index %.0f is out of range: there are %.0f v lines",
                      all->highest[0], all->counts[0]);
    }
    for (size_t list = 1; list < 3; list++) {
        if (all->highest[list] > all->counts[list]) {
            WN_TRY(wn_warn(
                all->loader,
                "line %zu: the index %.0f is past the %.0f %s lines, and all such are left out",
                all->highest_lines[list], all->highest[list], all->counts[list], list_names[list]));
        }
    }
    return all->unknown_line ? wn_warn(all->loader,
                                       "statements that are not of polygons are left out, the "
                                       "first being '%.*s' on line %zu",
                                       QUOTED(all->unknown), all->unknown_line)
                             : WN_OK;
}

static wn_result read_materials(checking *all) {
    wn_loader *loader = all->loader;
    wn_index_map seen = {0};
    WN_TRY(WN_NEW(&loader->task->scratch, all->materials.defined, loader->asset->material_count));
    all->materials.unnamed = loader->asset->material_count == 1;
    for (uint32_t i = 0; i < all->library_count; i++) {
        uint32_t first = i;
        WN_TRY(wn_index_map_add(&loader->task->scratch, &seen, wn_hash_name(all->libraries[i]),
                                &first));
        WN_TRY(first == i ? wn_read_material_libraries(loader, all->libraries[i], &all->materials)
                          : WN_OK);
    }
    for (uint32_t i = 1; i < loader->asset->material_count; i++) {
        WN_TRY(all->materials.defined[i]
                   ? WN_OK
                   : wn_warn(loader, "no library has the material '%s', which is drawn grey",
                             loader->materials[i].material.name));
    }
    return WN_OK;
}

/* First, so that a file past the limit is refused before it is copied. */
static wn_result count_triangles(wn_loader *loader, wn_bytes file) {
    wn_lines lines = wn_lines_of(file);
    for (wn_words keyword, rest, corner; wn_next_statement(&lines, &keyword, &rest);) {
        const bool is_face = wn_length_of(keyword) == 1 && (*keyword.at | 0x20) == 'f';
        double corners = 0;
        while (is_face && wn_next_word(&rest, &corner)) {
            corners++;
        }
        WN_TRY(corners > 2 ? wn_count_triangles(loader, corners - 2) : WN_OK);
    }
    return WN_OK;
}

wn_result wn_check_obj(wn_loader *loader, wn_bytes file, wn_obj_text *checked) {
    checking all = {loader, wn_lines_of(file), .out = checked};
    *checked = (wn_obj_text){0};
    WN_TRY(count_triangles(loader, file));
    WN_TRY(WN_GROW(&loader->task->scratch, checked->text, file.size + 64));
    WN_TRY(put_text(&all, "mtllib all", '\n'));
    WN_TRY(use_material(
        &all, (wn_words){all.lines.text.at, all.lines.text.at})); /* for faces before any usemtl */
    const char *reported = all.lines.text.at;
    for (wn_words keyword, rest; wn_next_statement(&all.lines, &keyword, &rest);) {
        WN_TRY(check_statement(&all, keyword, rest));
        if (all.lines.number % LINES_A_REPORT == 0) {
            WN_TRY(wn_task_advance(loader->task, 0.25 * (double)(all.lines.text.at - reported) /
                                                     (double)file.size));
            reported = all.lines.text.at;
        }
    }
    WN_TRY(check_whole(&all));
    return read_materials(&all);
}
