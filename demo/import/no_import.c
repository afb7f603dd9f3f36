/* For a build without assimp. */
#include "import/import.h"

bool demo_import_model(demo_app *app, const char *path, float radius, wn_model *model,
                       uint64_t *triangles) {
    (void)radius, (void)model, (void)triangles;
    return demo_fail(&app->error, "cannot read %s: this build was made without assimp", path);
}
