#include "assets/loader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { WARNINGS_OF_A_KIND = 50 };

void wn_make_printable(char *text) {
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == 127) {
            *text = '?';
        }
    }
}

wn_result wn_warn(wn_loader *loader, const char *format, ...) {
    wn_zone *scratch = &loader->task->scratch;
    uint32_t *count = &loader->asset->warning_count;
    const uint32_t kinds = (uint32_t)loader->warning_kinds.count;
    uint32_t kind = kinds, index = *count;
    WN_TRY(WN_GROW(scratch, loader->warning_counts, kinds + 1));
    loader->warning_counts[kinds] = 0;
    WN_TRY(wn_index_map_add(scratch, &loader->warning_kinds,
                            wn_hash_bytes(0, format, strlen(format)), &kind));
    if (loader->warning_counts[kind] == WARNINGS_OF_A_KIND) {
        return WN_OK;
    }
    char said[WN_MESSAGE_SIZE], line[WN_MESSAGE_SIZE + 64];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(said, sizeof said, format, arguments);
    va_end(arguments);
    WN_TRY(wn_index_map_add(scratch, &loader->warning_lines, wn_hash_bytes(0, said, strlen(said)),
                            &index));
    if (index < *count) {
        return WN_OK;
    }
    (void)snprintf(line, sizeof line, "%s%s", said,
                   ++loader->warning_counts[kind] == WARNINGS_OF_A_KIND
                       ? " (any more of this kind are not listed)"
                       : "");
    wn_make_printable(line);
    WN_TRY(WN_GROW(loader->kept, loader->warnings, *count + 1));
    return wn_keep_name(loader, line, &loader->warnings[(*count)++]);
}

wn_result wn_keep_name(wn_loader *loader, const char *name, const char **kept) {
    return wn_zone_copy_text(loader->kept, name, strlen(name), kept);
}

wn_result wn_count_triangles(wn_loader *loader, double triangles) {
    loader->triangles += triangles;
    if (loader->triangles > WN_MAX_TRIANGLES) {
        return WN_FAIL(WN_ERROR_LIMIT, "it has more than the limit of %d triangles",
                       WN_MAX_TRIANGLES);
    }
    return WN_OK;
}

wn_result wn_add_mesh(wn_loader *loader, const char *name, size_t parts, uint32_t *index) {
    if (parts > WN_MAX_PARTS) {
        return WN_FAIL(WN_ERROR_LIMIT, "the mesh '%s' has more than the limit of %d parts", name,
                       WN_MAX_PARTS);
    }
    wn_zone *scratch = &loader->task->scratch;
    *index = loader->asset->mesh_count;
    WN_TRY(WN_GROW(scratch, loader->meshes, *index + 1));
    wn_draft_mesh *draft = &loader->meshes[loader->asset->mesh_count++];
    *draft = (wn_draft_mesh){.mesh = {sizeof draft->mesh, .level_count = 1, .skin = WN_ASSET_NONE},
                             .shape = *index};
    WN_TRY(WN_NEW(scratch, draft->parts, parts));
    return wn_keep_name(loader, name, &draft->mesh.name);
}

wn_result wn_add_skin(wn_loader *loader, const wn_asset_skin *skin, const double placement[16]) {
    const uint32_t index = loader->asset->skin_count;
    WN_TRY(WN_GROW(loader->kept, loader->skins, index + 1));
    WN_TRY(WN_GROW(&loader->task->scratch, loader->skin_placements, index + 1));
    memcpy(loader->skin_placements[index], placement, sizeof(double[16]));
    loader->skins[loader->asset->skin_count++] = *skin;
    return WN_OK;
}

wn_result wn_add_material(wn_loader *loader, const char *name, uint32_t *index) {
    const wn_asset_map none = {WN_ASSET_NONE, .scale = {1, 1}};
    *index = loader->asset->material_count;
    WN_TRY(WN_GROW(&loader->task->scratch, loader->materials, *index + 1));
    wn_draft_material *draft = &loader->materials[loader->asset->material_count++];
    *draft = (wn_draft_material){
        .material = {sizeof draft->material, .color = {1, 1, 1, 1}, .roughness = 1,
                     .alpha_cutoff = 0.5f, .normal_scale = 1, .occlusion_strength = 1,
                     .color_map = none, .emissive_map = none, .normal_map = none,
                     .metallic_roughness_map = none, .occlusion_map = none},
        .opacity_map = none,
        .roughness_map = none,
        .metallic_map = none,
        .specular_glossiness_map = none,
    };
    return wn_keep_name(loader, name, &draft->material.name);
}

wn_result wn_add_image(wn_loader *loader, const char *name, wn_bytes encoded, uint32_t *index) {
    *index = loader->asset->image_count;
    WN_TRY(WN_GROW(&loader->task->scratch, loader->images, *index + 1));
    wn_draft_image *draft = &loader->images[loader->asset->image_count++];
    *draft = (wn_draft_image){.image.struct_size = sizeof draft->image, .encoded = encoded};
    return wn_keep_name(loader, name, &draft->image.name);
}

wn_result wn_add_image_file(wn_loader *loader, const char *file, uint32_t *index) {
    *index = loader->asset->image_count;
    WN_TRY(wn_index_map_add(&loader->task->scratch, &loader->images_by_file,
                            wn_hash_bytes(0, file, strlen(file)), index));
    if (*index == loader->asset->image_count) {
        WN_TRY(wn_add_image(loader, file, (wn_bytes){0}, index));
        loader->images[*index].file = loader->images[*index].image.name;
    }
    return WN_OK;
}
