/* A user's glTF, GLB or OBJ file as one model of the renderer's, with a chain of levels. */
#ifndef DEMO_IMPORT_H
#define DEMO_IMPORT_H

#include "app/app.h"

/* Whatever its units and its place in the file, the model is scaled to `radius` and stands on the
 * origin. `triangles` counts every node's, before any simplifying. A texture or a material library
 * that cannot be read gets a warning and is left out. */
bool demo_import_model(demo_app *app, const char *path, float radius, wn_model *model,
                       uint64_t *triangles);

#endif
