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
#include "embedded/queries/voices_choose.comp.h"
#include "embedded/queries/voices_rank.comp.h"

static const wn_kernel voices_rank = WN_KERNEL(queries_voices_rank_comp);
static const wn_kernel voices_choose = WN_KERNEL(queries_voices_choose_comp);
static const wn_kernel voices_assign = WN_KERNEL(queries_voices_assign_comp);

_Static_assert(sizeof(wn_voice) == 48, "wn_voice must match voice_slots.glsl");
_Static_assert(WN_MAX_VOICES == WN_VOICE_SLOTS, "the kernels must have room for every slot");

/* With no more slots than this, one workgroup selects among any number of sounds in less time than
 * it takes to read them, and the kernels of a large selection are never compiled. */
enum { FEW_SLOTS = 256 };

struct wn_voices {
    wn_owned owned;
    wn_context *context;
    uint32_t slot_count;
    wn_storage slots;
    wn_readback readback;
    bool has_arrived;
    wn_voice last_read[];
};

static size_t voice_bytes(uint32_t slot_count) {
    return slot_count * sizeof(wn_voice);
}

static void destroy_voices(wn_owned *owned) {
    wn_voices *voices = (wn_voices *)owned;
    wn_context *context = voices->context;
    wn_readback_destroy(context, &voices->readback);
    wn_storage_destroy(context, &voices->slots);
    wn_disown(owned);
    wn_free(&context->heap, voices, sizeof *voices + voice_bytes(voices->slot_count));
}

static wn_result compile_voices(wn_context *context, uint32_t slot_count) {
    WN_TRY(wn_kernel_compile(context, &voices_rank, 0));
    if (slot_count > FEW_SLOTS) {
        WN_TRY(wn_select_highest_compile(context));
        WN_TRY(wn_kernel_compile(context, &voices_assign, 0));
    }
    return wn_kernel_compile(context, &voices_choose, 0);
}

static wn_result start(wn_voices *voices) {
    wn_context *context = voices->context;
    const uint32_t count = voices->slot_count;
    WN_TRY(
        wn_storage_grow(context, &voices->slots, count * sizeof(wn_voice_slot), "winnow voices"));
    WN_TRY(wn_readback_create(context, &voices->readback, voice_bytes(count),
                              "winnow voices readback"));
    return compile_voices(context, count);
}

static wn_result create_voices(wn_context *context, uint32_t slot_count, wn_voices **voices) {
    WN_CHECK_GIVEN(voices);
    WN_CHECK(slot_count > 0, "slot_count is 0");
    if (slot_count > WN_MAX_VOICES) {
        return WN_FAIL(WN_ERROR_LIMIT, "slot_count (%u) is above %d", slot_count, WN_MAX_VOICES);
    }
    wn_voices *created = wn_allocate(&context->heap, sizeof *created + voice_bytes(slot_count));
    if (!created) {
        return WN_ERROR_MEMORY;
    }
    wn_own(&context->owned, &created->owned, destroy_voices);
    created->context = context;
    created->slot_count = slot_count;

    const wn_result result = start(created);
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
    wn_count count;
    wn_sounds sounds;
    float favour;
    wn_select_runs runs;
    wn_range sound_range, data_range, scores, maxima, chosen;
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
    wn_host_array sounds, data, gpu_count;
    const wn_array_use uses[] = {
        {&sounds, "desc->sounds", desc->sounds, 16, desc->count, WN_ARRAY_REQUIRED},
        {&data, "desc->data", desc->data, 16, desc->count, 0},
        {&gpu_count, "desc->gpu_count", desc->gpu_count, 4, 1, 0},
    };
    WN_TRY(wn_arrays_take(voices->context, uses, WN_COUNT_OF(uses)));

    const float closest = desc->near_distance > 0 ? desc->near_distance : 1;
    *job = (listening){
        .count = wn_count_of(desc->count, gpu_count),
        .sounds = {.listener = {desc->listener[0], desc->listener[1], desc->listener[2],
                                fminf(fmaxf(closest * closest, FLT_MIN), FLT_MAX)},
                   .first = sounds.first,
                   .stride = sounds.stride,
                   .data_first = wn_first_or_none(data),
                   .data_stride = data.stride},
        .favour = 1 + desc->hysteresis,
        .runs = wn_select_runs_for(desc->count, WN_MIN(desc->count, voices->slot_count)),
    };
    const wn_scratch_part parts[] = {{&job->scores, WN_MAX(desc->count, 1)},
                                     {&job->maxima, WN_MAX(job->runs.count, 1)},
                                     {&job->chosen, 1 + (size_t)voices->slot_count}};
    WN_TRY(wn_scratch(voices->context, WN_SCRATCH_QUERY, parts, WN_COUNT_OF(parts)));
    job->sound_range = wn_range_or(sounds, job->scores);
    job->data_range = wn_range_or(data, job->sound_range);
    return WN_OK;
}

static wn_result rank_sounds(const wn_voices *voices, const listening *job) {
    const wn_voices_rank_params params = {job->sounds,
                                          WN_COUNT_PARAMS(job->count),
                                          .slot_count = voices->slot_count,
                                          .run_bits = job->runs.bits,
                                          .run_count = job->runs.count,
                                          .favour = job->favour};
    return wn_run(
        voices->context,
        &(wn_launch){.kernel = &voices_rank,
                     .buffers = {{"Counter", wn_count_binding(job->count, job->sound_range)},
                                 {"Sounds", job->sound_range},
                                 {"Data", job->data_range},
                                 {"Slots", wn_whole(voices->slots)},
                                 {"Scores", job->scores},
                                 {"Maxima", job->maxima}},
                     WN_PARAMS(params),
                     .groups = wn_divide_up(job->count.most, WN_SELECT_TILE)});
}

/* The kernel writes the voices straight into the memory that wn_voices_read reads. */
static wn_result fill_slots(const wn_voices *voices, const listening *job, const wn_kernel *kernel,
                            const void *params, size_t params_size) {
    return wn_run(voices->context,
                  &(wn_launch){.kernel = kernel,
                               .buffers = {{"Sounds", job->sound_range},
                                           {"Data", job->data_range},
                                           {"Scores", job->scores},
                                           {"Maxima", job->maxima},
                                           {"Chosen", job->chosen},
                                           {"Slots", wn_whole(voices->slots)},
                                           {"Voices", wn_readback_next_range(&voices->readback)}},
                               .params = params,
                               .params_size = params_size,
                               .groups = 1});
}

static wn_result choose_sounds(const wn_voices *voices, const listening *job) {
    const uint32_t count = job->count.most, slot_count = voices->slot_count;
    const wn_scores scores = {.stride = 1, .count = count, .k = WN_MIN(count, slot_count)};
    if (job->runs.fit_one_group || slot_count <= FEW_SLOTS) {
        const wn_voices_choose_params params = {job->sounds, scores, slot_count, job->runs.bits,
                                                job->runs.count};
        return fill_slots(voices, job, &voices_choose, &params, sizeof params);
    }
    WN_TRY(wn_select_highest(voices->context, wn_words_of(job->scores), count, slot_count,
                             wn_words_of(job->chosen)));
    const wn_voices_assign_params params = {job->sounds, scores, slot_count};
    return fill_slots(voices, job, &voices_assign, &params, sizeof params);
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
    WN_TRY(rank_sounds(voices, &job));
    WN_TRY(choose_sounds(voices, &job));
    WN_TRY(wn_readback_commit(voices->context, &voices->readback, 0));
    voices->context->stats.downloaded_bytes += voice_bytes(voices->slot_count);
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
    memcpy(slots, arrival.bytes, voice_bytes(voices->slot_count));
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
