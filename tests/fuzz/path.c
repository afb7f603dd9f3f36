/* A camera's path is refused in one line, or gives a camera with a direction at any time. */
#include "app/path_file.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = calloc(size + 1, 1);
    EXPECT(text);
    memcpy(text, bytes, size);
    demo_path path;
    demo_error error = {""};
    if (demo_path_parse(&path, &(demo_path_setting){.scene = "battle"}, text, size, "path.json",
                        &error)) {
        for (int step = 0; step <= 9; step++) {
            demo_camera camera = {0};
            demo_path_at(&path, step * demo_path_seconds(&path) / 7, &camera);
            EXPECT(fabsf(glm_vec3_norm(camera.forward) - 1) < 1e-3f);
            EXPECT(glm_vec3_isvalid(camera.position) && camera.near_plane < camera.far_plane);
        }
        demo_path_free(&path);
    } else {
        EXPECT(!path.poses && names_cause(error.text, "path.json"));
    }
    free(text);
    return 0;
}
