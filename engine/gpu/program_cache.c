#include "gpu/program_cache.h"

#include "gpu/state.h"

typedef struct cached_program {
    wn_program_desc key;
    wn_program program;
} cached_program;

typedef struct wn_programs {
    WN_ARRAY(cached_program) cached;
} wn_programs;

static bool same_source(const wn_stage_source *a, const wn_stage_source *b) {
    bool same = a->shader == b->shader;
    for (size_t i = 0; same && i < WN_MAX_INSERTS; i++) {
        same = a->inserts[i].text == b->inserts[i].text;
    }
    return same;
}

static bool same_key(const wn_program_desc *a, const wn_program_desc *b) {
    return same_source(&a->compute, &b->compute) && a->variant == b->variant &&
           same_source(&a->vertex, &b->vertex) && same_source(&a->fragment, &b->fragment);
}

wn_result wn_program_get(wn_context *context, const wn_program_desc *desc,
                         const wn_program **program) {
    wn_programs *programs = context->programs;
    wn_program_desc key = *desc;
    key.variant &= wn_tested_switches(desc);
    size_t i = 0;
    while (i < programs->cached.count && !same_key(&programs->cached.items[i].key, &key)) {
        i++;
    }
    if (i == programs->cached.count) {
        WN_TRY(WN_ARRAY_RESERVE(&context->heap, programs->cached, i + 1));
        WN_TRY(wn_program_create(context, &key, &programs->cached.items[i].program));
        programs->cached.items[programs->cached.count++].key = key;
    }
    if (program) {
        *program = &programs->cached.items[i].program;
    }
    return WN_OK;
}

wn_result wn_programs_make_room(wn_context *context) {
    enum { MOST_PROGRAMS_IN_A_CALL = 32 };
    wn_programs *programs = context->programs;
    return WN_ARRAY_RESERVE(&context->heap, programs->cached,
                            programs->cached.count + MOST_PROGRAMS_IN_A_CALL);
}

wn_result wn_programs_create(wn_context *context) {
    context->programs = wn_allocate(&context->heap, sizeof(wn_programs));
    return context->programs ? WN_OK : WN_ERROR_MEMORY;
}

void wn_programs_destroy(wn_context *context) {
    wn_programs *programs = context->programs;
    if (!programs) {
        return;
    }
    for (size_t i = 0; i < programs->cached.count; i++) {
        wn_program_destroy(context, &programs->cached.items[i].program);
    }
    WN_ARRAY_FREE(&context->heap, programs->cached);
    wn_free(&context->heap, programs, sizeof *programs);
}
