/* Materials, and the textures, samplers and images that they name. */
#include "assets/gltf/gltf.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

enum { NEAREST = 9728, LINEAR = 9729, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

typedef struct reading {
    wn_gltf *gltf;
    wn_gltf_material *state;
    const char *name;
} reading;

static wn_result read_image(wn_gltf *gltf, uint32_t index, uint32_t *image) {
    const wn_json json = wn_json_at(&gltf->images, index);
    const char *uri = wn_json_text(&json, "uri", NULL), *name = wn_json_text(&json, "name", "");
    if (uri && strncmp(uri, "data:", 5) != 0) {
        return wn_add_image_file(gltf->loader, uri, image);
    }
    wn_bytes bytes;
    char number[32];
    (void)snprintf(number, sizeof number, "images[%u]", index);
    WN_TRY(uri ? wn_gltf_read_uri(gltf, &json, uri, &bytes) : wn_gltf_view(gltf, &json, &bytes));
    return wn_add_image(gltf->loader, name[0] ? name : number, bytes, image);
}

static wn_result find_image(wn_gltf *gltf, const wn_json *texture, uint32_t *image) {
    uint32_t index = wn_json_index(texture, "source", gltf->images.count);
    wn_json extensions;
    const wn_json webp = wn_json_extension(texture, "EXT_texture_webp", &extensions);
#ifdef WN_HAS_WEBP
    const bool takes_webp = webp.value != NULL;
#else
    const bool takes_webp = index == WN_ASSET_NONE; /* for the warning that names it */
#endif
    index = takes_webp ? wn_json_index(&webp, "source", gltf->images.count) : index;
    WN_TRY(gltf->status);
    if (index == WN_ASSET_NONE) {
        /* An image without bytes is left out, as one that is damaged would be. */
        char name[32];
        (void)snprintf(name, sizeof name, "textures[%u]", texture->index);
        return wn_add_image(gltf->loader, name, (wn_bytes){0}, image);
    }
    if (!gltf->image_indices[index]) {
        WN_TRY(read_image(gltf, index, image));
        gltf->image_indices[index] = *image + 1;
    }
    *image = gltf->image_indices[index] - 1;
    return WN_OK;
}

static uint32_t flags_of_sampler(const wn_json *sampler) {
    const uint32_t u = wn_json_count(sampler, "wrapS", 0), v = wn_json_count(sampler, "wrapT", 0);
    const uint32_t minified = wn_json_count(sampler, "minFilter", 0);
    return (u == CLAMP_TO_EDGE     ? WN_MAP_CLAMP_U
            : u == MIRRORED_REPEAT ? WN_MAP_MIRROR_U
                                   : 0) |
           (v == CLAMP_TO_EDGE     ? WN_MAP_CLAMP_V
            : v == MIRRORED_REPEAT ? WN_MAP_MIRROR_V
                                   : 0) |
           (wn_json_count(sampler, "magFilter", 0) == NEAREST ? WN_MAP_NEAREST : 0) |
           (minified == NEAREST || minified == LINEAR ? WN_MAP_NO_MIPS : 0);
}

/* Sets 0 and 1 keep their places, and a higher one takes a place that no map has yet. */
static wn_result choose_coordinates(const reading *from, uint32_t set, wn_asset_map *map) {
    wn_gltf_material *state = from->state;
    size_t place = state->uv_sets[0] == set                      ? 0
                   : state->uv_sets[1] == set || !state->uses[1] ? 1
                                                                 : 0;
    if (state->uv_sets[place] != set && state->uses[place]) {
        place = 0;
        WN_TRY(wn_warn(
            from->gltf->loader,
            "the material '%s' uses more than two sets of coordinates, and TEXCOORD_%u is left out",
            from->name, set));
    } else {
        state->uv_sets[place] = set;
    }
    state->uses[place] = true;
    map->flags |= place ? WN_MAP_SECOND_UVS : 0;
    return WN_OK;
}

static wn_result read_map(const reading *from, const wn_json *owner, const char *key,
                          wn_asset_map *map) {
    wn_gltf *gltf = from->gltf;
    const wn_json json = wn_json_object(owner, key);
    if (!json.value) {
        return gltf->status;
    }
    wn_json extensions;
    const wn_json transform = wn_json_extension(&json, "KHR_texture_transform", &extensions);
    const wn_json texture =
        wn_json_at(&gltf->textures, wn_json_required_index(&json, "index", gltf->textures.count));
    const wn_json sampler =
        wn_json_at(&gltf->samplers, wn_json_index(&texture, "sampler", gltf->samplers.count));
    map->flags = flags_of_sampler(&sampler);
    map->rotation = (float)wn_json_number(&transform, "rotation", 0);
    wn_json_floats(&transform, "offset", 2, -FLT_MAX, FLT_MAX, map->offset);
    wn_json_floats(&transform, "scale", 2, -FLT_MAX, FLT_MAX, map->scale);
    const uint32_t set = wn_json_count(&transform, "texCoord", wn_json_count(&json, "texCoord", 0));
    WN_TRY(find_image(gltf, &texture, &map->image));
    return choose_coordinates(from, set, map);
}

static wn_result read_metallic_roughness(const reading *from, const wn_json *json,
                                         wn_asset_material *material) {
    const wn_json pbr = wn_json_object(json, "pbrMetallicRoughness");
    wn_json_floats(&pbr, "baseColorFactor", 4, 0, 1, material->color);
    material->metallic = wn_json_clamped(&pbr, "metallicFactor", 1, 0, 1);
    material->roughness = wn_json_clamped(&pbr, "roughnessFactor", 1, 0, 1);
    WN_TRY(read_map(from, &pbr, "baseColorTexture", &material->color_map));
    return material->flags & WN_MATERIAL_UNLIT ? WN_OK
                                               : read_map(from, &pbr, "metallicRoughnessTexture",
                                                          &material->metallic_roughness_map);
}

static wn_result read_specular_glossiness(const reading *from, const wn_json *pbr,
                                          wn_draft_material *draft) {
    draft->model = WN_SPECULAR_GLOSSINESS;
    draft->specular[0] = draft->specular[1] = draft->specular[2] = 1;
    wn_json_floats(pbr, "diffuseFactor", 4, 0, 1, draft->material.color);
    wn_json_floats(pbr, "specularFactor", 3, 0, 1, draft->specular);
    draft->glossiness = wn_json_clamped(pbr, "glossinessFactor", 1, 0, 1);
    WN_TRY(read_map(from, pbr, "diffuseTexture", &draft->material.color_map));
    return read_map(from, pbr, "specularGlossinessTexture", &draft->specular_glossiness_map);
}

static wn_result read_lit_details(const reading *from, const wn_json *json,
                                  wn_asset_material *material) {
    wn_json extensions;
    const wn_json strength =
        wn_json_extension(json, "KHR_materials_emissive_strength", &extensions);
    const wn_json normals = wn_json_object(json, "normalTexture"),
                  occlusion = wn_json_object(json, "occlusionTexture");
    wn_json_floats(json, "emissiveFactor", 3, 0, 1e15f, material->emissive);
    for (int i = 0; i < 3; i++) {
        material->emissive[i] *= wn_json_clamped(&strength, "emissiveStrength", 1, 0, 1e15f);
    }
    material->normal_scale = (float)wn_json_number(&normals, "scale", 1);
    material->occlusion_strength = wn_json_clamped(&occlusion, "strength", 1, 0, 1);
    WN_TRY(read_map(from, json, "normalTexture", &material->normal_map));
    WN_TRY(read_map(from, json, "emissiveTexture", &material->emissive_map));
    return read_map(from, json, "occlusionTexture", &material->occlusion_map);
}

static wn_result read_alpha(const wn_json *json, wn_asset_material *material) {
    const char *mode = wn_json_text(json, "alphaMode", "OPAQUE");
    const double cutoff = wn_json_number(json, "alphaCutoff", 0.5);
    const bool masked = strcmp(mode, "MASK") == 0, blended = strcmp(mode, "BLEND") == 0;
    WN_JSON_CHECK(json, masked || blended || strcmp(mode, "OPAQUE") == 0,
                  "has the unknown alphaMode '%s'", mode);
    /* Everything passes a cutoff of 0, and nothing one above 1. */
    material->flags |= blended                    ? WN_MATERIAL_BLENDED
                       : masked && cutoff > 1e-30 ? WN_MATERIAL_ALPHA_TEST
                                                  : 0;
    material->alpha_cutoff = wn_json_clamped(json, "alphaCutoff", 0.5f, 0, 1);
    material->color[3] = masked && cutoff > 1 ? 0 : material->color[3];
    return WN_OK;
}

static wn_result read_material(wn_gltf *gltf, const wn_json *json, wn_gltf_material *state) {
    *state = (wn_gltf_material){.read = true, .uv_sets = {0, 1}};
    const reading from = {gltf, state, wn_json_text(json, "name", "")};
    wn_json extensions;
    const wn_json specular =
        wn_json_extension(json, "KHR_materials_pbrSpecularGlossiness", &extensions);
    const bool unlit = wn_json_object(&extensions, "KHR_materials_unlit").value != NULL;
    WN_TRY(wn_add_material(gltf->loader, from.name, &state->index));
    wn_draft_material *draft = &gltf->loader->materials[state->index];
    draft->material.flags = (unlit ? WN_MATERIAL_UNLIT : 0) |
                            (wn_json_bool(json, "doubleSided") ? WN_MATERIAL_DOUBLE_SIDED : 0);
    WN_TRY(specular.value && !unlit ? read_specular_glossiness(&from, &specular, draft)
                                    : read_metallic_roughness(&from, json, &draft->material));
    WN_TRY(unlit ? WN_OK : read_lit_details(&from, json, &draft->material));
    return read_alpha(json, &draft->material);
}

wn_result wn_gltf_material_at(wn_gltf *gltf, uint32_t index, const wn_gltf_material **material) {
    wn_gltf_material *state =
        &gltf->material_states[index == WN_ASSET_NONE ? gltf->materials.count : index];
    const wn_json json = wn_json_at(&gltf->materials, index);
    *material = state;
    return state->read ? gltf->status : read_material(gltf, &json, state);
}
