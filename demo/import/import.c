#include "import/import.h"

#include <stdlib.h>
#include <string.h>

#include <assimp/cimport.h>
#include <assimp/postprocess.h>

#include "import/flatten.h"
#include "import/level_chain.h"
#include "import/materials.h"
#include "import/model_files.h"

static const struct aiScene *run_assimp(model_files *files, demo_error *error) {
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                           aiProcess_SortByPType | aiProcess_GenNormals | aiProcess_FlipUVs;
    const char *path = files->model_path;
    const struct aiScene *scene = aiImportFileEx(path, steps, &files->io);
    if (!scene && strstr(aiGetErrorString(), "bad_alloc"))
        demo_fail(error, "out of memory for %s", path);
    else if (!scene)
        demo_fail(error, "cannot read %s: %s", path,
                  files->refusal.text[0] ? files->refusal.text : aiGetErrorString());
    else if (files->missing_library[0])
        demo_warn("%s: cannot find its materials, %s", path, files->missing_library);
    return scene;
}

static const struct aiScene *read_scene(const char *path, demo_error *error) {
    model_files files;
    const struct aiScene *scene =
        model_files_begin(&files, path, error) ? run_assimp(&files, error) : NULL;
    model_files_end(&files);
    return scene;
}

bool demo_import_model(demo_app *app, const char *path, float radius, wn_model *model,
                       uint64_t *triangles) {
    const struct aiScene *scene = read_scene(path, &app->error);
    if (!scene)
        return false;
    size_t count = scene->mNumMaterials;
    demo_mesh *parts = calloc(count + 1, sizeof *parts);
    wn_material *materials = calloc(count + 1, sizeof *materials);
    bool imported = parts && materials;
    if (!imported)
        demo_fail(&app->error, "out of memory for %s", path);
    imported = imported && flatten_scene(scene, path, radius, parts, triangles, &app->error) &&
               materials_create(app, scene, path, parts, materials) &&
               level_chain_create(app, parts, materials, count, model);

    for (size_t i = 0; parts && i < count; i++)
        demo_mesh_free(&parts[i]);
    free(parts);
    free(materials);
    aiReleaseImport(scene);
    return imported;
}
