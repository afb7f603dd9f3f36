#ifndef DEMO_JSON_FILE_H
#define DEMO_JSON_FILE_H

#include <cJSON.h>

#include "common/error.h"

/* As demo_write_file, with a line break at the end. NULL stands for a tree that found no memory. */
bool demo_write_json(const char *path, const cJSON *tree, demo_error *error);

#endif
