#include "sort/scratch.h"

#include "gpu/context.h"

enum {
    KEPT_BYTES = 256 << 10, /* a block this small is kept for good */
    IDLE_FRAMES = 256
};

typedef struct block {
    wn_storage storage;
    uint64_t needed_at; /* the last frame in which a job needed most of it */
} block;

typedef struct scratch {
    wn_owned owned;
    wn_context *context;
    block blocks[WN_SCRATCH_USES];
} scratch;

static const char *const labels[WN_SCRATCH_USES] = {
    "winnow sum scratch", "winnow sort scratch", "winnow select scratch", "winnow query scratch"};

static void destroy_scratch(wn_owned *owned) {
    scratch *self = (scratch *)owned;
    for (size_t i = 0; i < WN_SCRATCH_USES; i++) {
        wn_storage_destroy(self->context, &self->blocks[i].storage);
    }
    wn_disown(owned);
    wn_free(&self->context->heap, self, sizeof *self);
}

static void release_idle_blocks(wn_owned *owned) {
    scratch *self = (scratch *)owned;
    for (size_t i = 0; i < WN_SCRATCH_USES; i++) {
        block *idle = &self->blocks[i];
        if (idle->storage.size > KEPT_BYTES &&
            self->context->stats.frames - idle->needed_at > IDLE_FRAMES) {
            wn_storage_destroy(self->context, &idle->storage);
        }
    }
}

static wn_result reserve_block(wn_context *context, wn_scratch_use use, size_t size, GLuint *name) {
    scratch *self = wn_context_module_state(context, sizeof *self, destroy_scratch);
    if (!self) {
        return WN_ERROR_MEMORY;
    }
    self->context = context;
    self->owned.frame_ended = release_idle_blocks;

    block *used = &self->blocks[use];
    if (size > used->storage.size) {
        /* With some to spare, so that a count that creeps up does not allocate every frame. */
        WN_TRY(wn_storage_reserve(context, &used->storage, size + size / 8, labels[use]));
    }
    if (size >= used->storage.size / 2) {
        used->needed_at = context->stats.frames;
    }
    *name = used->storage.name;
    return WN_OK;
}

wn_result wn_scratch(wn_context *context, wn_scratch_use use, const wn_scratch_part *parts,
                     size_t part_count) {
    size_t size = 0;
    for (size_t i = 0; i < part_count; i++) {
        if (parts[i].words > context->limits.binding_size / sizeof(uint32_t)) {
            return WN_FAIL(WN_ERROR_LIMIT,
                           "the count is too high: a working array of %zu words is more than the "
                           "%zu bytes that the driver binds at once",
                           parts[i].words, context->limits.binding_size);
        }
        *parts[i].range = (wn_range){0, size, parts[i].words * sizeof(uint32_t)};
        size += wn_round_up(parts[i].range->size, context->limits.alignment);
    }
    GLuint name = 0;
    WN_TRY(reserve_block(context, use, size, &name));
    for (size_t i = 0; i < part_count; i++) {
        parts[i].range->buffer = parts[i].words ? name : 0;
    }
    return WN_OK;
}
