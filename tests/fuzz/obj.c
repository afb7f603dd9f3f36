/* An OBJ file, and after a zero byte its material library. */
#include "fuzz/fuzz.h"
#include "fuzz/scene_load.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const size_t own = strnlen((const char *)bytes, size), rest = size - own;
    FILE *library = fopen("sample.mtl", "wb");
    EXPECT(library && fwrite(bytes + own, 1, rest, library) == rest && fclose(library) == 0);
    check_scene_load("sample.obj", bytes, own);
    return 0;
}
