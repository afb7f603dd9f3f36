#include "gpu/program_cache.h"

#include "gpu/state.h"

typedef struct cached_program {
    wn_program_desc key;
    wn_program program;
    uint32_t next; /* the place, plus one, of the next in its bucket; 0 for none */
} cached_program;

enum { BUCKET_BITS = 7 };

typedef struct wn_programs {
    WN_ARRAY(cached_program) cached;
    uint32_t buckets[1 << BUCKET_BITS]; /* each is the start of a chain, as `next` is */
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

static uint32_t *bucket_of(wn_programs *programs, const wn_program_desc *key) {
    const uint64_t golden = UINT64_C(0x9E3779B97F4A7C15);
    const uintptr_t shaders = (uintptr_t)key->compute.shader ^ (uintptr_t)key->fragment.shader;
    return &programs->buckets[(key->variant * golden + shaders) * golden >> (64 - BUCKET_BITS)];
}

wn_result wn_program_get(wn_context *context, const wn_program_desc *desc,
                         const wn_program **program) {
    wn_programs *programs = context->programs;
    wn_program_desc key = *desc;
    key.variant &= wn_tested_switches(desc);
    uint32_t *bucket = bucket_of(programs, &key), found = *bucket;
    while (found && !same_key(&programs->cached.items[found - 1].key, &key)) {
        found = programs->cached.items[found - 1].next;
    }
    if (!found) {
        cached_program added = {.key = key, .next = *bucket};
        WN_TRY(WN_ARRAY_RESERVE(&context->heap, programs->cached, programs->cached.count + 1));
        WN_TRY(wn_program_create(context, &key, &added.program));
        programs->cached.items[programs->cached.count++] = added;
        found = *bucket = (uint32_t)programs->cached.count;
    }
    if (program) {
        *program = &programs->cached.items[found - 1].program;
    }
    return WN_OK;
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
