#include "scene/bulk_move.h"

#include "gpu/context.h"
#include "scene/changes.h"

enum {
    FEWEST = 4096, /* to be worth a launch of their own */
    BLOCK = 64     /* moves put together in the cache, since mapped memory wants whole lines */
};

static size_t words_to_name(const wn_objects *objects) {
    return objects->pool.count / 32 + 1;
}

bool wn_bulk_move_suits(const wn_context *context, const wn_objects *objects, size_t count) {
    return count >= FEWEST && count >= words_to_name(objects) / 16 &&
           wn_divide_up(count, 4) <= wn_ring_reach(context) / sizeof(wn_four_moves);
}

static bool name_once(uint32_t *named, uint32_t index) {
    const uint32_t bit = 1u << index % 32;
    return ((named[index / 32] ^= bit) & bit) != 0;
}

static bool write_moves(const wn_objects objects, uint32_t *named, const wn_object *handles,
                        const wn_transforms *transforms, wn_four_moves *mapped,
                        bool *newly_mirrored) {
    wn_four_moves block[BLOCK / 4] = {0};
    for (size_t begin = 0; begin < transforms->count; begin += BLOCK) {
        const size_t count = WN_MIN(transforms->count - begin, BLOCK);
        for (size_t i = 0; i < count; i++) {
            const wn_object object = handles[begin + i];
            float rounded[16];
            const float *m = wn_transform_at(transforms, begin + i, rounded);
            if (!wn_object_is_added(&objects, object) || !name_once(named, object.index) ||
                !wn_transform_is_finite(m) || !wn_transform_is_affine(m)) {
                return false;
            }
            uint32_t target = object.index;
            if (wn_transform_is_mirrored(m)) {
                target |= WN_MOVE_MIRRORED;
                *newly_mirrored |= !wn_object_was_mirrored(&objects.items[object.index]);
            }
            wn_put_move(block, i, target, m);
        }
        memcpy(mapped + begin / 4, block, wn_divide_up(count, 4) * sizeof *block);
    }
    return true;
}

wn_result wn_bulk_move_write(wn_context *context, wn_bulk_mover *mover, const wn_objects *objects,
                             const wn_object *handles, const wn_transforms *transforms,
                             wn_bulk_move *move) {
    WN_TRY(WN_ARRAY_RESERVE(&context->heap, mover->named, words_to_name(objects)));
    memset(mover->named.items, 0, words_to_name(objects) * sizeof(uint32_t));

    *move = (wn_bulk_move){0};
    wn_range range;
    void *mapped;
    WN_TRY(wn_ring_claim(context, wn_divide_up(transforms->count, 4) * sizeof(wn_four_moves),
                         &range, &mapped));
    if (write_moves(*objects, mover->named.items, handles, transforms, mapped,
                    &move->newly_mirrored)) {
        move->moves = range;
    }
    return WN_OK;
}

void wn_bulk_mover_release(wn_heap *heap, wn_bulk_mover *mover) {
    WN_ARRAY_SHRINK(heap, mover->named, 0);
}
