/* An object is at one level of one model, or while it fades at two. So n objects fill at most the
 * n, or 2n, levels of their model that have the most meshes in a batch. For reserved objects, whose
 * models only the GPU knows, that gives two bounds on a batch's opaque commands, and the lesser
 * holds:
 * - by model: each model has every object that may use it;
 * - by object: each reserved object has whichever of its models fills the most commands.
 * Every blended instance has commands of its own, so there the second is never the greater. */
#include "scene/draw_tally.h"

#include "base/numbers.h"

#include <string.h>

enum { OPAQUE_MESHES, BLENDED_MESHES };

/* After the host's batches come two that stand for all of them together. Both count only what is
 * blended: the first its meshes, the second the levels that have any. */
enum { ALL_COMMANDS, ALL_INSTANCES, TOTALS };

/* [mirrored]: all the objects, and those that may be mirrored. */
typedef struct users {
    uint32_t added[2], reserved[2];
} users;

typedef struct wn_model_tally {
    users counted;         /* what the batches' tallies hold of it */
    uint32_t permitted[2]; /* [mirrored]: objects of the reservations that name it */
} wn_model_tally;

typedef struct wn_batch_tally {
    /* [mirrored][fading]: opaque commands by model, and the two parts of those by object. */
    uint32_t by_model[2][2], added[2][2], reserved[2][2];
    uint64_t blended[2];
    /* [opaque or blended][fading]: the most for one object of the reservation at hand. */
    uint32_t most[2][2];
    uint32_t usage; /* where the model at hand has its usage of this batch, if it has one */
} wn_batch_tally;

/* What one model has in one batch. */
typedef struct wn_batch_usage {
    uint32_t batch;
    uint16_t meshes[2][WN_MAX_LEVELS]; /* [opaque or blended], for each level, the most first */
} wn_batch_usage;

void wn_draw_tally_destroy(wn_heap *heap, wn_draw_tally *tally) {
    WN_ARRAY_FREE(heap, tally->bounds.batches);
    WN_ARRAY_FREE(heap, tally->models);
    WN_ARRAY_FREE(heap, tally->batches);
    WN_ARRAY_FREE(heap, tally->usages);
}

static uint32_t total_at(const wn_draw_tally *tally, uint32_t total) {
    return (uint32_t)tally->batches.count - TOTALS + total;
}

static wn_batch_usage *usage_in(wn_draw_tally *tally, uint32_t batch) {
    uint32_t *at = &tally->batches.items[batch].usage;
    if (*at >= tally->usages.count || tally->usages.items[*at].batch != batch) {
        *at = (uint32_t)tally->usages.count++;
        tally->usages.items[*at] = (wn_batch_usage){.batch = batch};
    }
    return &tally->usages.items[*at];
}

static void sort_most_first(uint16_t *counts, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const uint16_t next = counts[i];
        uint32_t at = i;
        for (; at > 0 && counts[at - 1] < next; at--) {
            counts[at] = counts[at - 1];
        }
        counts[at] = next;
    }
}

/* Makes it the model at hand. */
static void find_usages(wn_draw_tally *tally, const wn_model_entry *model) {
    tally->usages.count = 0;
    uint32_t level = 0;
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        level += i == model->level_ends[level];
        const bool blended = (model->meshes[i].flags & WN_MESH_BLENDED) != 0;
        usage_in(tally, model->meshes[i].batch)->meshes[blended][level]++;
        if (blended) {
            usage_in(tally, total_at(tally, ALL_COMMANDS))->meshes[BLENDED_MESHES][level]++;
            usage_in(tally, total_at(tally, ALL_INSTANCES))->meshes[BLENDED_MESHES][level] = 1;
        }
    }
    for (size_t i = 0; i < tally->usages.count; i++) {
        sort_most_first(tally->usages.items[i].meshes[OPAQUE_MESHES], level + 1);
        sort_most_first(tally->usages.items[i].meshes[BLENDED_MESHES], level + 1);
    }
}

/* The most meshes that so many objects can show between them. */
static uint32_t filled_by(const uint16_t meshes[WN_MAX_LEVELS], uint32_t objects, uint32_t fading) {
    const uint32_t levels = WN_MIN(objects << fading, WN_MAX_LEVELS);
    uint32_t sum = 0;
    for (uint32_t i = 0; i < levels && meshes[i] > 0; i++) {
        sum += meshes[i];
    }
    return sum;
}

/* Differences wrap around, as the sums that they are added to then do. */
static void recount_usage(wn_batch_tally *batch, const wn_batch_usage *usage, users was,
                          users now) {
    const uint16_t *opaque = usage->meshes[OPAQUE_MESHES];
    for (uint32_t fading = 0; fading < 2; fading++) {
        for (uint32_t mirrored = 0; mirrored < 2; mirrored++) {
            const uint32_t added_now = now.added[mirrored], added_was = was.added[mirrored];
            batch->added[mirrored][fading] +=
                filled_by(opaque, added_now, fading) - filled_by(opaque, added_was, fading);
            batch->by_model[mirrored][fading] +=
                filled_by(opaque, added_now + now.reserved[mirrored], fading) -
                filled_by(opaque, added_was + was.reserved[mirrored], fading);
        }
        batch->blended[fading] += ((uint64_t)now.added[0] - was.added[0]) *
                                  filled_by(usage->meshes[BLENDED_MESHES], 1, fading);
    }
}

static void publish_words(wn_draw_bounds *bounds, void *to, const void *from, size_t size) {
    bounds->revision += memcmp(to, from, size) != 0;
    memcpy(to, from, size);
}

/* Brings one batch of the bounds up to date with its tally. */
static void publish(wn_draw_tally *tally, uint32_t at) {
    wn_draw_bounds *bounds = &tally->bounds;
    const wn_batch_tally *batch = &tally->batches.items[at];
    if (at == total_at(tally, ALL_COMMANDS)) {
        publish_words(bounds, bounds->blended_commands, batch->blended, sizeof batch->blended);
        return;
    }
    if (at == total_at(tally, ALL_INSTANCES)) { /* without fading, an object is one instance */
        publish_words(bounds, &bounds->blended_objects, batch->blended, sizeof batch->blended[0]);
        return;
    }
    wn_batch_bounds most = {.blended = {batch->blended[0], batch->blended[1]}};
    for (uint32_t mirrored = 0; mirrored < 2; mirrored++) {
        for (uint32_t fading = 0; fading < 2; fading++) {
            const uint64_t by_object =
                (uint64_t)batch->added[mirrored][fading] + batch->reserved[mirrored][fading];
            most.commands[mirrored][fading] =
                (uint32_t)WN_MIN(by_object, batch->by_model[mirrored][fading]);
        }
    }
    publish_words(bounds, &bounds->batches.items[at], &most, sizeof most);
}

static users users_of(const wn_draw_tally *tally, const wn_models *models, uint32_t model,
                      bool added_moved) {
    const wn_model_users *added = &models->users.items[model];
    const uint32_t *permitted = tally->models.items[model].permitted;
    return (users){
        .added = {added->count, added_moved ? added->count : added->mirrored},
        .reserved = {permitted[0] + tally->unrestricted[0], permitted[1] + tally->unrestricted[1]},
    };
}

static void recount_models(wn_draw_tally *tally, const wn_models *models, bool added_moved,
                           bool publishes) {
    tally->most_users = 0;
    for (uint32_t model = 0; model < tally->models.count; model++) {
        const users now = users_of(tally, models, model, added_moved);
        users *counted = &tally->models.items[model].counted;
        tally->most_users = WN_MAX(tally->most_users, now.added[0] + now.reserved[0]);
        if (memcmp(counted, &now, sizeof now) == 0) {
            continue;
        }
        find_usages(tally, &models->entries.items[model]);
        for (size_t i = 0; i < tally->usages.count; i++) {
            const wn_batch_usage *usage = &tally->usages.items[i];
            recount_usage(&tally->batches.items[usage->batch], usage, *counted, now);
            if (publishes) {
                publish(tally, usage->batch);
            }
        }
        tally->may_mirror |= now.added[1] > 0 || now.reserved[1] > 0;
        *counted = now;
    }
}

/* Notes what one object of the reservation at hand would fill, if it had this model. */
static void offer_model(wn_draw_tally *tally, const wn_model_entry *model) {
    find_usages(tally, model);
    for (size_t i = 0; i < tally->usages.count; i++) {
        const wn_batch_usage *usage = &tally->usages.items[i];
        wn_batch_tally *batch = &tally->batches.items[usage->batch];
        for (uint32_t kind = OPAQUE_MESHES; kind <= BLENDED_MESHES; kind++) {
            for (uint32_t fading = 0; fading < 2; fading++) {
                const uint32_t filled = filled_by(usage->meshes[kind], 1, fading);
                batch->most[kind][fading] = WN_MAX(batch->most[kind][fading], filled);
            }
        }
    }
}

/* Gives `objects[mirrored]` the most that was offered in a batch, and forgets the offers. */
static void take_offers(wn_batch_tally *batch, const uint32_t objects[2]) {
    for (uint32_t fading = 0; fading < 2; fading++) {
        for (uint32_t mirrored = 0; mirrored < 2; mirrored++) {
            const uint64_t sum = batch->reserved[mirrored][fading] +
                                 (uint64_t)objects[mirrored] * batch->most[OPAQUE_MESHES][fading];
            batch->reserved[mirrored][fading] = (uint32_t)WN_MIN(sum, UINT32_MAX);
        }
        batch->blended[fading] += (uint64_t)objects[0] * batch->most[BLENDED_MESHES][fading];
    }
    memset(batch->most, 0, sizeof batch->most);
}

static void count_restricted(wn_draw_tally *tally, const wn_models *models, const wn_permit *begin,
                             const wn_permit *end, const uint32_t objects[2]) {
    for (const wn_permit *permit = begin; permit < end; permit++) {
        tally->models.items[permit->model].permitted[0] += objects[0];
        tally->models.items[permit->model].permitted[1] += objects[1];
        offer_model(tally, &models->entries.items[permit->model]);
    }
    for (const wn_permit *permit = begin; permit < end; permit++) {
        find_usages(tally, &models->entries.items[permit->model]);
        for (size_t i = 0; i < tally->usages.count; i++) {
            take_offers(&tally->batches.items[tally->usages.items[i].batch], objects);
        }
    }
}

static void count_unrestricted(wn_draw_tally *tally, const wn_models *models) {
    for (size_t model = 0; model < models->entries.count; model++) {
        offer_model(tally, &models->entries.items[model]);
    }
    for (size_t batch = 0; batch < tally->batches.count; batch++) {
        take_offers(&tally->batches.items[batch], tally->unrestricted);
    }
}

static void count_reservations(wn_draw_tally *tally, const wn_models *models,
                               const wn_reservations *reservations) {
    const wn_permit *permits = reservations->permits.items;
    tally->unrestricted[0] = tally->unrestricted[1] = 0;
    for (size_t i = 0, end = 0; i < reservations->ranges.count; i++) {
        const wn_reservation *range = &reservations->ranges.items[i];
        const uint32_t objects[2] = {range->count, range->moved ? range->count : 0};
        const size_t begin = end;
        while (end < reservations->permits.count && permits[end].first == range->first) {
            end++;
        }
        if (end > begin) {
            count_restricted(tally, models, permits + begin, permits + end, objects);
        } else if (!range->restricted) {
            tally->unrestricted[0] += objects[0];
            tally->unrestricted[1] += objects[1];
        }
    }
    if (tally->unrestricted[0] > 0) {
        count_unrestricted(tally, models);
    }
}

/* Empties the tally. The bounds keep their old values, to tell whether the new ones differ. */
static wn_result start_over(wn_heap *heap, wn_draw_tally *tally, const wn_models *models,
                            size_t batch_count) {
    wn_draw_bounds *bounds = &tally->bounds;
    WN_TRY(WN_ARRAY_RESERVE(heap, bounds->batches, batch_count));
    WN_TRY(WN_ARRAY_RESERVE(heap, tally->models, models->entries.count));
    WN_TRY(WN_ARRAY_RESERVE(heap, tally->batches, batch_count + TOTALS));
    WN_TRY(WN_ARRAY_RESERVE(heap, tally->usages, WN_MIN(batch_count, models->mesh_count) + TOTALS));

    bounds->revision += bounds->batches.count != batch_count;
    for (size_t i = bounds->batches.count; i < batch_count; i++) {
        bounds->batches.items[i] = (wn_batch_bounds){0};
    }
    bounds->batches.count = batch_count;
    tally->models.count = models->entries.count;
    for (size_t i = 0; i < tally->models.count; i++) {
        tally->models.items[i] = (wn_model_tally){0};
    }
    tally->batches.count = batch_count + TOTALS;
    memset(tally->batches.items, 0, tally->batches.count * sizeof(wn_batch_tally));
    return WN_OK;
}

wn_result wn_draw_tally_refresh(wn_heap *heap, wn_draw_tally *tally, const wn_models *models,
                                const wn_reservations *reservations, size_t batch_count) {
    if (tally->models_revision != models->revision ||
        tally->reservations_revision != reservations->revision) {
        WN_TRY(start_over(heap, tally, models, batch_count));
        count_reservations(tally, models, reservations);
        recount_models(tally, models, reservations->added_moved, false);
        for (uint32_t batch = 0; batch < tally->batches.count; batch++) {
            publish(tally, batch);
        }
    } else if (tally->users_revision != models->users_revision) {
        recount_models(tally, models, reservations->added_moved, true);
    }
    tally->models_revision = models->revision;
    tally->users_revision = models->users_revision;
    tally->reservations_revision = reservations->revision;
    return WN_OK;
}
