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

/* Those that the renderer's shaders call, or well may. */
static const char built_in_functions[] =
    "abs acos all any asin atan atomicAdd atomicMax atomicMin atomicOr bitCount ceil clamp cos "
    "cross dFdx dFdy determinant distance dot equal exp exp2 findLSB findMSB floatBitsToInt "
    "floatBitsToUint floor fract frexp fwidth greaterThan greaterThanEqual intBitsToFloat "
    "inversesqrt ldexp length lessThan lessThanEqual log log2 max min mix mod normalize "
    "notEqual pow reflect round roundEven sign sin smoothstep sqrt step tan texelFetch texture "
    "textureLod textureSize transpose uintBitsToFloat unpackHalf2x16 unpackUnorm2x16 "
    "unpackUnorm4x8 ";

static const struct {
    const char *name, *entry, *call;
} stages[] = {
    [WN_STAGE_VERTEX] = {"vertex_glsl", "vertex",
                         "void wn_run_hook(inout wn_hook_vertex wn_it) { vertex(wn_it); }"},
    [WN_STAGE_FRAGMENT] = {"surface_glsl", "surface",
                           "void wn_run_hook(inout wn_hook_surface wn_it) { surface(wn_it); }"},
};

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

/* `text` may be NULL. */
static bool mentions(const char *text, token name) {
    token each = {text, 0};
    while (text && (each = token_after(each)).length > 0) {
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

/* A walk through the globals that a text declares. */
typedef struct globals {
    token name; /* the one that was found */
    token next, last, second_last;
    int depth;
} globals;

static globals globals_of(const char *text) {
    return (globals){.next = {text, 0}, .last = all_of(";"), .second_last = all_of(";")};
}

/* A global is a word that follows a type or a comma, and ends its declarator. It lies outside all
 * brackets but those of a uniform or storage block. */
static bool find_global(globals *walk) {
    while ((walk->next = token_after(walk->next)).length > 0) {
        const token each = walk->next, before = walk->second_last;
        if (is(each, "#")) {
            walk->next = whole_directive(each);
            continue;
        }
        const bool found = walk->depth == 0 && is_word(walk->last) &&
                           (is_word(before) || is(before, ",")) && strchr("(;,=[{", *each.start);
        const bool opens_block = is(each, "{") && (is(before, "uniform") || is(before, "buffer"));
        walk->depth += strchr("({[", *each.start) && !opens_block;
        walk->depth -= strchr(")}]", *each.start) && walk->depth > 0;
        walk->name = walk->second_last = walk->last;
        walk->last = each;
        if (found) {
            return true;
        }
    }
    return false;
}

/* A name that two of our shaders declare is defined twice, in the same way, which is allowed. */
static wn_result rename_globals(wn_heap *heap, const char *ours, wn_hook_text *text) {
    for (globals walk = globals_of(ours); find_global(&walk);) {
        const token name = walk.name;
        if (!is(name, "main") && strncmp(name.start, "wn_", 3) != 0 &&
            (mentions(text->hosts[WN_STAGE_VERTEX].items, name) ||
             mentions(text->hosts[WN_STAGE_FRAGMENT].items, name))) {
            WN_TRY(append(heap, &text->renames, "\n#define ", name));
            WN_TRY(append(heap, &text->renames, " wn_own_", name));
        }
    }
    return WN_OK;
}

static int line_of(const char *text, token word) {
    int line = 1;
    for (const char *at = text; at < word.start; at++) {
        line += *at == '\n';
    }
    return line;
}

/* Without `inout`, or with a uniform, a text would compile and have no effect. */
static wn_result check_interface(wn_stage stage, const char *hosts) {
    const char *name = stages[stage].name, *entry = stages[stage].entry;
    bool defined = false;
    for (token each = token_after((token){hosts, 0}); each.length; each = token_after(each)) {
        if (is(each, "uniform")) {
            return WN_FAIL(WN_ERROR_DEVICE,
                           "%s:%d: nothing can set a uniform: use wn_parameter or wn_sample", name,
                           line_of(hosts, each));
        }
        defined |= is(each, entry) && is(token_after(each), "(") &&
                   is(token_after(token_after(each)), "inout");
    }
    return defined ? WN_OK
                   : WN_FAIL(WN_ERROR_DEVICE, "%s must define `void %s(inout wn_hook_%s)'", name,
                             entry, entry);
}

/* The compiler would object only in a program that calls the function, and so in some later frame.
 */
static wn_result check_nothing_hidden(const char *name, const char *hosts) {
    for (globals walk = globals_of(hosts); find_global(&walk);) {
        if (mentions(built_in_functions, walk.name)) {
            return WN_FAIL(WN_ERROR_DEVICE,
                           "%s:%d: `%.*s' hides GLSL's own function: give it another name", name,
                           line_of(hosts, walk.name), (int)walk.name.length, walk.name.start);
        }
    }
    return WN_OK;
}

static wn_result take_stage(wn_heap *heap, wn_stage stage, const char *given, wn_hook_text *text) {
    if (!given) {
        return WN_OK;
    }
    WN_CHECK(given[0], "desc->%s is empty: give NULL for a stage that has none",
             stages[stage].name);
    WN_TRY(check_interface(stage, given));
    WN_TRY(check_nothing_hidden(stages[stage].name, given));
    WN_TRY(append(heap, &text->hosts[stage], "", all_of(given)));
    WN_TRY(append(heap, &text->epilogues[stage], "#undef discard\n", all_of(stages[stage].call)));
    return undefine_macros(heap, given, &text->epilogues[stage]);
}

wn_result wn_hook_text_create(wn_context *context, const wn_hook_desc *desc, wn_hook_text *text) {
    wn_heap *heap = &context->heap;
    WN_TRY(take_stage(heap, WN_STAGE_VERTEX, desc->vertex_glsl, text));
    WN_TRY(take_stage(heap, WN_STAGE_FRAGMENT, desc->surface_glsl, text));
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

static void insert_stage(const wn_hook_text *text, wn_stage stage, bool hooked,
                         wn_stage_source *source) {
    wn_insert *inserts = &source->inserts[WN_FIRST_HOOK_INSERT];
    inserts[0] = (wn_insert){"the hook's interface", render_hook_interface_glsl, true};
    if (hooked) {
        inserts[1] = (wn_insert){"no discard", no_discard, true};
        inserts[2] = (wn_insert){stages[stage].name, text->hosts[stage].items, false};
        inserts[3] = (wn_insert){"after the text's end (is a bracket open?)",
                                 text->epilogues[stage].items, false};
    }
    inserts[4] =
        (wn_insert){"after the text's end (is a bracket open?)", text->renames.items, false};
}

void wn_hook_text_insert(const wn_hook_text *text, wn_program_desc *program) {
    insert_stage(text, WN_STAGE_VERTEX, (program->variant & WN_WITH(VERTEX_HOOK)) != 0,
                 &program->vertex);
    insert_stage(text, WN_STAGE_FRAGMENT, (program->variant & WN_WITH(SURFACE_HOOK)) != 0,
                 &program->fragment);
}
