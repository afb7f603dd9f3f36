/* glTF and GLB. Most changes to a GLB would only break its lengths, so those are mended first. */
#include "fuzz/fuzz.h"
#include "fuzz/scene_load.h"

static void mend_lengths(uint8_t *file, uint32_t size) {
    uint32_t binary = 24;
    while (binary + 4 <= size && memcmp(file + binary, "BIN", 4) != 0) {
        binary++;
    }
    if (binary + 4 <= size) {
        memcpy(file + 8, (const uint32_t[]){size, binary - 24}, 8);
        memcpy(file + binary - 4, (const uint32_t[]){size - binary - 4}, 4);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint8_t *file = malloc(size ? size : 1);
    EXPECT(file);
    memcpy(file, bytes, size);
    if (size % 8 != 7) {
        mend_lengths(file, (uint32_t)size);
    }
    check_scene_load(NULL, file, size);
    free(file);
    return 0;
}
