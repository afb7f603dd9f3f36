#ifndef WINNOW_TESTS_FUZZ_SCENE_LOAD_H
#define WINNOW_TESTS_FUZZ_SCENE_LOAD_H

#include <winnow/assets.h>

/* A scene is refused with its cause and without a trace, or gives an asset that is sound. */
void check_scene_load(const char *path, const uint8_t *bytes, size_t size);

#endif
