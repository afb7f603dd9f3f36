/* The host's text comes first in a stage, and ours after it. GLSL has no namespaces, so macros
 * between the two undefine the host's macros, and rename each global of ours that the host's text
 * also mentions. */
#include "render/hook_text.h"

#include "render/surface_shaders.h"

#include <ctype.h>
#include <string.h>

#include "embedded/render/hook_interface.glsl.h"

/* A pass without light must have the picture's holes, and takes them from alpha. */
static const char no_discard[] = "#define discard wn_lower_alpha_in_place_of_discard\n";

typedef struct token {
    const char *start;
    size_t length;
} token;

static bool is_word(token word) {
    return isalpha((unsigned char)*word.start) || *word.start == '_';
}

static bool is(token word, const char *text) {
    return word.length == strlen(text) && memcmp(word.start, text, word.length) == 0;
}

/* A word, a number or one character, after any spaces and comments; empty at the text's end. */
static token token_after(token last) {
    const char *at = last.start + last.length;
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (strncmp(at, "//", 2) == 0) {
            at += strcspn(at, "\n");
        } else if (strncmp(at, "/*", 2) == 0 && strstr(at + 2, "*/")) {
            at = strstr(at + 2, "*/") + 2;
        } else {
            break;
        }
    }
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_') {
        length++;
    }
    return (token){at, length ? length : *at != '\0'};
}

/* A directive's `#`, stretched to its end. */
static token whole_directive(token hash) {
    const char *end = hash.start + strcspn(hash.start, "\n");
    while (*end && end[-1] == '\\') {
        end += 1 + strcspn(end + 1, "\n");
    }
    return (token){hash.start, (size_t)(end - hash.start)};
}

static bool mentions(const wn_text *text, token name) {
    token each = {text->items, 0};
    while (text->count > 0 && (each = token_after(each)).length > 0) {
        if (each.length == name.length && memcmp(each.start, name.start, name.length) == 0) {
            return true;
        }
    }
    return false;
}

/* The text stays terminated. */
static wn_result append(wn_heap *heap, wn_text *text, const char *before, token word) {
    const size_t length = strlen(before);
    WN_TRY(WN_ARRAY_RESERVE(heap, *text, text->count + length + word.length + 1));
    memcpy(text->items + text->count, before, length);
    memcpy(text->items + text->count + length, word.start, word.length);
    text->count += length + word.length;
    text->items[text->count] = '\0';
    return WN_OK;
}

static token all_of(const char *text) {
    return (token){text, strlen(text)};
}

static wn_result undefine_macros(wn_heap *heap, const char *hosts, wn_text *epilogue) {
    for (token each = token_after((token){hosts, 0}); each.length; each = token_after(each)) {
        if (is(each, "#") && is(token_after(each), "define")) {
            WN_TRY(append(heap, epilogue, "\n#undef ", token_after(token_after(each))));
        }
    }
    return WN_OK;
}

/* A name that two of our shaders declare is defined twice, in the same way, which is allowed. */
static wn_result rename_if_shared(wn_heap *heap, wn_hook_text *text, token name) {
    if (is(name, "main") || strncmp(name.start, "wn_", 3) == 0 ||
        !(mentions(&text->hosts[WN_STAGE_VERTEX], name) ||
          mentions(&text->hosts[WN_STAGE_FRAGMENT], name))) {
        return WN_OK;
    }
    WN_TRY(append(heap, &text->renames, "\n#define ", name));
    return append(heap, &text->renames, " wn_own_", name);
}

/* A global is a word that follows a type or a comma, and ends its declarator. It lies outside all
 * brackets but those of a uniform or storage block. */
static wn_result rename_globals(wn_heap *heap, const char *ours, wn_hook_text *text) {
    token second_last = all_of(";"), last = second_last;
    int depth = 0;
    for (token each = token_after((token){ours, 0}); each.length; each = token_after(each)) {
        if (is(each, "#")) {
            each = whole_directive(each);
            continue;
        }
        const bool opens_block =
            is(each, "{") && (is(second_last, "uniform") || is(second_last, "buffer"));
        if (depth == 0 && is_word(last) && (is_word(second_last) || is(second_last, ",")) &&
            strchr("(;,=[{", *each.start)) {
            WN_TRY(rename_if_shared(heap, text, last));
        }
        depth += strchr("({[", *each.start) && !opens_block;
        depth -= strchr(")}]", *each.start) && depth > 0;
        second_last = last;
        last = each;
    }
    return WN_OK;
}

static wn_result take_stage(wn_heap *heap, const char *given, const char *call, wn_text *hosts,
                            wn_text *epilogue) {
    if (!given) {
        return WN_OK;
    }
    WN_CHECK(given[0], "the GLSL is empty: give NULL for a stage that has none");
    WN_TRY(append(heap, hosts, "", all_of(given)));
    WN_TRY(append(heap, epilogue, "#undef discard\n", all_of(call)));
    return undefine_macros(heap, given, epilogue);
}

wn_result wn_hook_text_create(wn_context *context, const wn_hook_desc *desc, wn_hook_text *text) {
    wn_heap *heap = &context->heap;
    WN_TRY(take_stage(heap, desc->vertex_glsl,
                      "void wn_run_hook(inout wn_hook_vertex wn_it) { vertex(wn_it); }",
                      &text->hosts[WN_STAGE_VERTEX], &text->epilogues[WN_STAGE_VERTEX]));
    WN_TRY(take_stage(heap, desc->surface_glsl,
                      "void wn_run_hook(inout wn_hook_surface wn_it) { surface(wn_it); }",
                      &text->hosts[WN_STAGE_FRAGMENT], &text->epilogues[WN_STAGE_FRAGMENT]));
    for (wn_shading shading = 0; shading < WN_SHADINGS; shading++) {
        const wn_program_desc ours = wn_surface_program_desc(context, shading, 0);
        WN_TRY(shading == 0 ? rename_globals(heap, ours.vertex.shader->text, text) : WN_OK);
        WN_TRY(rename_globals(heap, ours.fragment.shader->text, text));
    }
    return WN_OK;
}

void wn_hook_text_destroy(wn_heap *heap, wn_hook_text *text) {
    for (size_t stage = 0; stage < 2; stage++) {
        WN_ARRAY_FREE(heap, text->hosts[stage]);
        WN_ARRAY_FREE(heap, text->epilogues[stage]);
    }
    WN_ARRAY_FREE(heap, text->renames);
}

wn_variant wn_hook_switches(const wn_hook_text *text) {
    return (text->hosts[WN_STAGE_VERTEX].count ? WN_WITH(VERTEX_HOOK) : 0) |
           (text->hosts[WN_STAGE_FRAGMENT].count ? WN_WITH(SURFACE_HOOK) : 0);
}

static void insert_stage(const wn_hook_text *text, wn_stage stage, bool hooked, const char *name,
                         wn_stage_source *source) {
    wn_insert *inserts = &source->inserts[WN_FIRST_HOOK_INSERT];
    inserts[0] = (wn_insert){"the hook's interface", render_hook_interface_glsl, true};
    if (hooked) {
        inserts[1] = (wn_insert){"no discard", no_discard, true};
        inserts[2] = (wn_insert){name, text->hosts[stage].items, false};
        inserts[3] = (wn_insert){"after its end", text->epilogues[stage].items, false};
    }
    inserts[4] = (wn_insert){"after its end", text->renames.items, false};
}

void wn_hook_text_insert(const wn_hook_text *text, wn_program_desc *program) {
    insert_stage(text, WN_STAGE_VERTEX, (program->variant & WN_WITH(VERTEX_HOOK)) != 0,
                 "vertex_glsl", &program->vertex);
    insert_stage(text, WN_STAGE_FRAGMENT, (program->variant & WN_WITH(SURFACE_HOOK)) != 0,
                 "surface_glsl", &program->fragment);
}
