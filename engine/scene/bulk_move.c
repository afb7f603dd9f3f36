#include "scene/bulk_move.h"

#include "scene/scene.h"

enum {
    FEWEST = 4096, /* to be worth a launch of their own */
    BLOCK = 64     /* moves put together in the cache, since mapped memory wants whole lines */
};

static bool name_once(uint32_t *named, uint32_t index) {
    const uint32_t bit = 1u << index % 32;
    return ((named[index / 32] ^= bit) & bit) != 0;
}

static bool write_moves(wn_scene *scene, const wn_object *objects, const wn_transforms *transforms,
                        wn_four_moves *mapped, bool *any_mirrored) {
    const wn_objects all = scene->objects;
    uint32_t *named = scene->changes.named.items;
    wn_four_moves block[BLOCK / 4] = {0};
    bool mirrored = scene->may_mirror;
    for (size_t begin = 0; begin < transforms->count; begin += BLOCK) {
        const size_t count = WN_MIN(transforms->count - begin, BLOCK);
        for (size_t i = 0; i < count; i++) {
            const wn_object object = objects[begin + i];
            const float *m = wn_transform_at(transforms, begin + i);
            if (!wn_object_is_live(&all, object) || !name_once(named, object.index) ||
                !wn_transform_is_finite(m) || !wn_transform_is_affine(m)) {
                return false;
            }
            mirrored = mirrored || wn_transform_is_mirrored(m);
            wn_put_move(block, i, object.index, m);
        }
        memcpy(mapped + begin / 4, block, wn_divide_up(count, 4) * sizeof *block);
    }
    *any_mirrored = mirrored;
    return true;
}

wn_result wn_try_bulk_move(wn_scene *scene, const wn_object *objects,
                           const wn_transforms *transforms, bool *done) {
    wn_context *context = scene->context;
    const size_t count = transforms->count, fours = wn_divide_up(count, 4);
    const size_t named_words = scene->objects.entries.count / 32 + 1;
    *done = false;
    if (!objects || count < FEWEST || count < named_words / 16 ||
        fours > wn_ring_reach(context) / sizeof(wn_four_moves)) {
        return WN_OK;
    }
    WN_TRY(WN_ARRAY_RESERVE(&context->heap, scene->changes.named, named_words));
    memset(scene->changes.named.items, 0, named_words * sizeof(uint32_t));
    WN_TRY(wn_changes_apply(scene));

    wn_range sent;
    void *mapped;
    bool mirrored;
    WN_TRY(wn_ring_claim(context, fours * sizeof(wn_four_moves), &sent, &mapped));
    if (!write_moves(scene, objects, transforms, mapped, &mirrored)) {
        return WN_OK;
    }
    wn_scope_begin(context, "upload");
    WN_TRY(wn_run_moves(scene, sent, count));
    wn_scope_end(context);
    wn_scene_touch(scene);
    scene->may_mirror = mirrored;
    *done = true;
    return WN_OK;
}
