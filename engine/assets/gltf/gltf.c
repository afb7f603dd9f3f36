/* The glTF reader: its steps, and the extensions that it knows. */
#include "assets/gltf/gltf.h"

#include "assets/animation/tracks.h"
#include "assets/files.h"
#include "base/numbers.h"

#include <string.h>

static bool is_supported(const char *extension) {
    static const char *const names[] = {
        "EXT_mesh_gpu_instancing",
        "EXT_meshopt_compression",
        "KHR_lights_punctual",
        "KHR_materials_emissive_strength",
        "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_unlit",
        "KHR_mesh_quantization",
        "KHR_texture_transform",
#ifdef WN_HAS_DRACO
        "KHR_draco_mesh_compression",
#endif
#ifdef WN_HAS_WEBP
        "EXT_texture_webp",
#endif
    };
    size_t i = 0;
    while (i < WN_COUNT_OF(names) && strcmp(names[i], extension) != 0) {
        i++;
    }
    return i < WN_COUNT_OF(names);
}

static wn_result check_extensions(wn_gltf *gltf) {
    const wn_json required = wn_json_array(&gltf->root, "extensionsRequired");
    const wn_json used = wn_json_array(&gltf->root, "extensionsUsed");
    JSON_EACH (item, &required) {
        const char *name = wn_json_text(&item, NULL, NULL);
        if (name && !is_supported(name)) {
            return WN_FAIL(
                WN_ERROR_UNSUPPORTED,
                "it requires the extension %s, which this build lacks: export it without", name);
        }
    }
    JSON_EACH (item, &used) {
        const char *name = wn_json_text(&item, NULL, NULL);
        WN_TRY(name && !is_supported(name)
                   ? wn_warn(gltf->loader, "the extension %s is left out", name)
                   : WN_OK);
    }
    return gltf->status;
}

static wn_result index_lists(wn_gltf *gltf) {
    const struct {
        const char *key;
        wn_json_table *table;
    } lists[] = {{"accessors", &gltf->accessors}, {"animations", &gltf->animations},
                 {"buffers", &gltf->buffers},     {"bufferViews", &gltf->views},
                 {"cameras", &gltf->cameras},     {"images", &gltf->images},
                 {"materials", &gltf->materials}, {"meshes", &gltf->meshes},
                 {"samplers", &gltf->samplers},   {"scenes", &gltf->scenes},
                 {"skins", &gltf->skins},         {"textures", &gltf->textures}};
    wn_zone *scratch = gltf->scratch;
    (void)wn_json_array(&gltf->root, "nodes"); /* it is only here if it is no array */
    for (size_t i = 0; i < WN_COUNT_OF(lists); i++) {
        WN_TRY(wn_json_table_of(scratch, &gltf->root, lists[i].key, lists[i].table));
    }
    gltf->lights_extension =
        wn_json_extension(&gltf->root, "KHR_lights_punctual", &gltf->extensions);
    WN_TRY(wn_json_table_of(scratch, &gltf->lights_extension, "lights", &gltf->lights));
    WN_TRY(WN_NEW(scratch, gltf->buffer_bytes, gltf->buffers.count));
    WN_TRY(WN_NEW(scratch, gltf->view_bytes, gltf->views.count));
    WN_TRY(WN_NEW(scratch, gltf->opened_accessors, gltf->accessors.count));
    WN_TRY(WN_NEW(scratch, gltf->accessor_floats, gltf->accessors.count));
    WN_TRY(WN_NEW(scratch, gltf->material_states, gltf->materials.count + 1));
    WN_TRY(WN_NEW(scratch, gltf->image_indices, gltf->images.count));
    return WN_NEW(scratch, gltf->skin_poses, gltf->skins.count);
}

typedef struct reading {
    wn_gltf gltf;
    wn_bytes file;
    bool is_version_1;
} reading;

static wn_result read_all(wn_task *task, void *user, size_t index) {
    (void)task, (void)index;
    reading *job = user;
    wn_gltf *gltf = &job->gltf;
    WN_TRY(wn_gltf_parse(gltf, job->file));
    const wn_json asset = wn_json_object(&gltf->root, "asset");
    const char *version = wn_json_text(&asset, "version", NULL);
    WN_JSON_CHECK(&gltf->root, version, "is not glTF: it has no asset.version");
    job->is_version_1 = version[0] == '1';
    if (version[0] != '2' || (version[1] != '.' && version[1] != '\0')) {
        return WN_FAIL(WN_ERROR_UNSUPPORTED, "it is glTF %s, and only 2.0 is read", version);
    }
    WN_TRY(check_extensions(gltf));
    WN_TRY(index_lists(gltf));
    WN_TRY(wn_gltf_read_scene(gltf));
    WN_TRY(wn_gltf_read_clips(gltf));
    WN_TRY(wn_index_tracks(gltf->loader));
    return wn_gltf_read_meshes(gltf);
}

wn_result wn_read_gltf(wn_loader *loader, wn_bytes file) {
    reading job = {.gltf = {.loader = loader, .scratch = &loader->task->scratch}, .file = file};
    job.is_version_1 = file.size > 8 && memcmp(file.at, "glTF\1\0\0", 8) == 0;
    /* The JSON is in no zone, so no exception may pass here. */
    const wn_result result = wn_run_guarded(read_all, loader->task, &job, 0);
    for (uint32_t i = 0; i < job.gltf.node_count; i++) {
        cJSON_Delete(job.gltf.nodes[i].whole);
    }
    cJSON_Delete(job.gltf.document);
    wn_zone_free(job.gltf.scratch, job.gltf.nodes);
#ifdef WN_HAS_ASSIMP
    /* assimp opens the files that it names, which without a path nothing may. */
    if (job.is_version_1 && loader->desc.path && loader->asset->node_count == 0) {
        return wn_read_with_assimp(loader, file);
    }
#endif
    return result;
}
