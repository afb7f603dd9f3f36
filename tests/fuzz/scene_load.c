#include "fuzz/scene_load.h"

#include "assets/soundness.h"
#include "fuzz/fuzz.h"
#include "support/heap.h"

/* A small file can ask for gigabytes within the limits. This ends it, as a full heap would. */
enum { MAX_BLOCK = 1 << 20 };

static void *resize_small(void *heap, void *block, size_t old_size, size_t new_size) {
    const wn_allocator inner = test_heap_allocator(heap);
    return new_size > MAX_BLOCK ? NULL : inner.resize(inner.user, block, old_size, new_size);
}

void check_scene_load(const char *path, const uint8_t *bytes, size_t size) {
    test_heap heap = {0};
    const wn_asset_desc desc = {sizeof desc,
                                path,
                                bytes,
                                size,
                                .allocator = {resize_small, &heap},
                                .flags = size % 4 == 1 ? WN_ASSET_ONE_MESH : 0,
                                .threads = 1};
    wn_asset *asset;
    if (wn_asset_load(&desc, &asset) == WN_OK) {
        const char *broken = broken_promise(asset);
        if (broken) {
            give_up(__FILE__, __LINE__, broken);
        }
        wn_asset_destroy(asset);
    } else {
        EXPECT(names_cause(wn_last_error(), "wn_asset_load: "));
    }
    EXPECT(heap.bytes == 0);
}
