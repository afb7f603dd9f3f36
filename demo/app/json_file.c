#include "app/json_file.h"

#include <string.h>

#include "common/files.h"

bool demo_write_json(const char *path, const cJSON *tree, demo_error *error) {
    char *text = tree ? cJSON_Print(tree) : NULL;
    if (!text)
        return demo_fail(error, "out of memory for %s", path);
    size_t length = strlen(text);
    text[length] = '\n'; /* in the place of the terminator */
    bool written = demo_write_file(path, text, length + 1, error);
    cJSON_free(text);
    return written;
}
