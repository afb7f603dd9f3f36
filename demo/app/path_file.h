/* A path as a JSON file. docs/demo.md describes its members. */
#ifndef DEMO_PATH_FILE_H
#define DEMO_PATH_FILE_H

#include "app/path.h"

/* Where a path was recorded, or is to be followed. */
typedef struct demo_path_setting {
    const char *scene;
    const char *level; /* the file, or NULL */
    /* Of the scene, in that file. Positions are stored as the file has them, so a path still holds
     * when a level is edited and the loader then moves it by another amount. */
    double origin[3];
} demo_path_setting;

bool demo_path_save(const demo_path *path, const demo_path_setting *setting, const char *file,
                    demo_error *error);
/* It refuses a path of another scene, and warns of one of another level. A failure leaves `path`
 * empty. */
bool demo_path_load(demo_path *path, const demo_path_setting *setting, const char *file,
                    demo_error *error);
/* The same for its text, which has a zero after it. */
bool demo_path_parse(demo_path *path, const demo_path_setting *setting, const char *text,
                     size_t size, const char *file, demo_error *error);

#endif
