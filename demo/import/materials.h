/* A file's materials and textures as the renderer's. */
#ifndef DEMO_MATERIALS_H
#define DEMO_MATERIALS_H

#include <assimp/scene.h>

#include "app/app.h"

/* Makes `materials[i]` for each of the scene's materials whose part has triangles. */
bool materials_create(demo_app *app, const struct aiScene *scene, const char *path,
                      const demo_mesh *parts, wn_material *materials);

#endif
