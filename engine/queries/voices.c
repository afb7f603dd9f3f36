#include <winnow/queries.h>

#include "gpu/context.h"
#include "gpu/readback.h"
#include "shaders/queries/params.h"
#include "sort/arrays.h"
#include "sort/scratch.h"
#include "sort/select.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "embedded/queries/voices_assign.comp.h"
#include "embedded/queries/voices_favour.comp.h"
#include "embedded/queries/voices_rank.comp.h"

static const wn_legacy_kernel voices_rank = {"queries/voices_rank", queries_voices_rank_comp, ""};
static const wn_legacy_kernel voices_favour = {"queries/voices_favour", queries_voices_favour_comp, ""};
static const wn_legacy_kernel voices_assign = {"queries/voices_assign", queries_voices_assign_comp, ""};

_Static_assert(sizeof(wn_voice) == 48, "wn_voice must match Voice in sounds.glsl");
_Static_assert(WN_MAX_VOICES == WN_VOICE_SLOTS, "the kernels must have room for every slot");

struct wn_voices {
    wn_owned owned;
    wn_context *context;
    uint32_t slot_count;
    wn_storage slots;
    wn_readback readback;
    bool has_arrived;
    wn_voice last_read[];
};

static size_t slot_bytes(uint32_t slot_count) {
    return slot_count * sizeof(wn_voice);
}

static void destroy_voices(wn_owned *owned) {
    wn_voices *voices = (wn_voices *)owned;
    wn_context *context = voices->context;
    wn_readback_destroy(context, &voices->readback);
    wn_storage_destroy(context, &voices->slots);
    wn_disown(owned);
    wn_free(&context->heap, voices, sizeof *voices + slot_bytes(voices->slot_count));
}

static wn_result create_buffers(wn_voices *voices) {
    const size_t size = slot_bytes(voices->slot_count);
    WN_TRY(wn_storage_grow(voices->context, &voices->slots, size, "winnow voices"));
    return wn_readback_create(voices->context, &voices->readback, size, "winnow voices readback");
}

static wn_result create_voices(wn_context *context, uint32_t slot_count, wn_voices **voices) {
    WN_CHECK_GIVEN(voices);
    WN_CHECK(slot_count > 0, "slot_count is 0");
    if (slot_count > WN_MAX_VOICES) {
        return WN_FAIL(WN_ERROR_LIMIT, "slot_count (%u) is above %d", slot_count, WN_MAX_VOICES);
    }
    wn_voices *created = wn_allocate(&context->heap, sizeof *created + slot_bytes(slot_count));
    if (!created) {
        return WN_ERROR_MEMORY;
    }
    wn_own(&context->owned, &created->owned, destroy_voices);
    created->context = context;
    created->slot_count = slot_count;

    const wn_result result = create_buffers(created);
    if (result != WN_OK) {
        destroy_voices(&created->owned);
        return result;
    }
    *voices = created;
    return WN_OK;
}

wn_result wn_voices_create(wn_context *context, uint32_t slot_count, wn_voices **voices) {
    WN_REQUIRE(context);
    return WN_CALL(context, create_voices(context, slot_count, voices));
}

void wn_voices_destroy(wn_voices *voices) {
    if (voices) {
        destroy_voices(&voices->owned);
    }
}

typedef struct listening {
    wn_host_array sounds, data;
    wn_count count;
    wn_voice_params params;
} listening;

static wn_result check_listener(const wn_listen_desc *desc) {
    WN_CHECK(wn_all_finite(desc->listener, 3), "desc->listener is not finite");
    WN_CHECK_AMOUNT(desc->near_distance);
    WN_CHECK_AMOUNT(desc->hysteresis);
    return WN_OK;
}

static wn_result listening_from(const wn_voices *voices, const wn_listen_desc *desc,
                                listening *job) {
    WN_TRY(check_listener(desc));
    wn_host_array gpu_count;
    const wn_array_use uses[] = {
        {&job->sounds, "desc->sounds", desc->sounds, 16, desc->count, WN_ARRAY_REQUIRED},
        {&job->data, "desc->data", desc->data, 16, desc->count, 0},
        {&gpu_count, "desc->gpu_count", desc->gpu_count, 4, 1, 0},
    };
    WN_TRY(wn_arrays_take(voices->context, uses, WN_COUNT_OF(uses)));

    const float closest = desc->near_distance > 0 ? desc->near_distance : 1;
    job->count = wn_count_of(desc->count, gpu_count);
    job->params = (wn_voice_params){
        .listener = {desc->listener[0], desc->listener[1], desc->listener[2],
                     fminf(fmaxf(closest * closest, FLT_MIN), FLT_MAX)},
        .most = desc->count,
        .count_word = wn_count_word(job->count),
        .sounds_first = job->sounds.first,
        .sounds_stride = job->sounds.stride,
        .data_first = wn_first_or_none(job->data),
        .data_stride = job->data.stride,
        .slot_count = voices->slot_count,
        .favour = 1 + desc->hysteresis,
    };
    return WN_OK;
}

static wn_result choose_sounds(wn_voices *voices, const listening *job) {
    wn_context *context = voices->context;
    const uint32_t count = job->count.most, slot_count = voices->slot_count;
    wn_range ranks, chosen;
    const wn_scratch_part parts[] = {{&ranks, count}, {&chosen, 1 + (size_t)slot_count}};
    WN_TRY(wn_scratch(context, WN_SCRATCH_QUERY, parts, WN_COUNT_OF(parts)));

    const wn_range sounds = job->sounds.range;
    wn_legacy_launch launch = {.buffers = {wn_count_binding(job->count, sounds), sounds,
                                    wn_range_or(job->data, sounds), ranks, wn_whole(voices->slots),
                                    chosen},
                        WN_PARAMS(job->params)};
    const size_t slot_groups =
        job->params.favour > 1 ? wn_divide_up(slot_count, WN_QUERY_GROUP) : 0;
    WN_TRY(wn_run_as(context, launch, &voices_rank, wn_divide_up(count, WN_QUERY_GROUP)));
    WN_TRY(wn_run_as(context, launch, &voices_favour, slot_groups));
    WN_TRY(wn_select_highest(context, wn_words_of(ranks), count, slot_count, wn_words_of(chosen)));
    return wn_run_as(context, launch, &voices_assign, 1);
}

static wn_result listen_to(wn_voices *voices, const wn_listen_desc *desc) {
    WN_CHECK_GIVEN(desc);
    wn_listen_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    listening job;
    WN_TRY(listening_from(voices, &checked, &job));
    if (wn_readback_full(&voices->readback)) {
        WN_TRY(wn_readback_drop_outdated(voices->context, &voices->readback));
    }

    wn_scope_begin(voices->context, "voices");
    if (checked.count == 0) {
        wn_fill(voices->context, wn_whole(voices->slots), 0);
    } else {
        WN_TRY(choose_sounds(voices, &job));
    }
    WN_TRY(wn_readback_push(voices->context, &voices->readback, wn_whole(voices->slots), 0));
    wn_scope_end(voices->context);
    return WN_OK;
}

wn_result wn_voices_listen(wn_voices *voices, const wn_listen_desc *desc) {
    WN_REQUIRE(voices);
    return WN_CALL(voices->context, listen_to(voices, desc));
}

static bool is_another_sound(const wn_voice *now, const wn_voice *before) {
    return now->energy > 0 &&
           (before->energy == 0 || now->index != before->index || now->data[0] != before->data[0]);
}

static wn_result read_slots(wn_voices *voices, bool wait, wn_voice *slots) {
    WN_CHECK_GIVEN(slots);
    wn_arrival arrival = {.bytes = voices->last_read};
    const wn_result result = wn_readback_newest(voices->context, &voices->readback, wait, &arrival);
    if (result != WN_OK && (result != WN_NOT_READY || !voices->has_arrived)) {
        return result;
    }
    voices->has_arrived = true;
    memcpy(slots, arrival.bytes, slot_bytes(voices->slot_count));
    for (uint32_t i = 0; i < voices->slot_count; i++) {
        slots[i].started = is_another_sound(&slots[i], &voices->last_read[i]);
        voices->last_read[i] = slots[i];
    }
    return WN_OK;
}

wn_result wn_voices_read(wn_voices *voices, bool wait, wn_voice *slots) {
    WN_REQUIRE(voices);
    return WN_CALL(voices->context, read_slots(voices, wait, slots));
}
