/* Materials, and the textures, samplers and images that they name. */
#include "assets/files.h"
#include "assets/gltf/gltf.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

enum { NEAREST = 9728, LINEAR = 9729, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

static const char specular_glossiness[] = "KHR_materials_pbrSpecularGlossiness";

typedef struct reading {
    wn_gltf *gltf;
    wn_gltf_material *state;
    const char *name;
} reading;

static wn_result read_image(wn_gltf *gltf, uint32_t index, uint32_t *image) {
    const wn_json json = wn_json_at(&gltf->images, index);
    const char *uri = wn_json_text(&json, "uri", NULL), *name = wn_json_name(&json);
    if (uri && strncmp(uri, "data:", 5) != 0) {
        return wn_add_image_file(gltf->loader, uri, image);
    }
    wn_bytes bytes = {0};
    char number[32];
    (void)snprintf(number, sizeof number, "images[%u]", index);
    WN_TRY(gltf->status);
    const wn_result result =
        uri ? wn_gltf_read_uri(gltf, &json, uri, &bytes) : wn_gltf_view(gltf, &json, &bytes);
    if (result == WN_ERROR_FORMAT) { /* it is left out, as one that cannot be decoded is */
        gltf->status = WN_OK;
        bytes = (wn_bytes){0};
        WN_TRY(wn_warn(gltf->loader, "a picture is damaged: %s", wn_last_error()));
    }
    WN_TRY(result == WN_ERROR_FORMAT ? WN_OK : result);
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

static wn_result read_maps(const reading *from, const wn_json *json, wn_draft_material *draft) {
    wn_asset_material *own = &draft->material;
    wn_json extensions;
    const wn_json metallic = wn_json_object(json, "pbrMetallicRoughness"),
                  specular = wn_json_extension(json, specular_glossiness, &extensions);
    const bool lit = !(own->flags & WN_MATERIAL_UNLIT);
    if (draft->model == WN_SPECULAR_GLOSSINESS) {
        WN_TRY(read_map(from, &specular, "diffuseTexture", &own->color_map));
        WN_TRY(read_map(from, &specular, "specularGlossinessTexture",
                        &draft->specular_glossiness_map));
    } else {
        WN_TRY(read_map(from, &metallic, "baseColorTexture", &own->color_map));
        WN_TRY(lit ? read_map(from, &metallic, "metallicRoughnessTexture",
                              &own->metallic_roughness_map)
                   : WN_OK);
    }
    if (!lit) {
        return WN_OK;
    }
    WN_TRY(read_map(from, json, "normalTexture", &own->normal_map));
    WN_TRY(read_map(from, json, "emissiveTexture", &own->emissive_map));
    return read_map(from, json, "occlusionTexture", &own->occlusion_map);
}

static void read_lit_factors(const wn_json *json, wn_asset_material *material) {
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
}

static bool is_mode(const char *mode, const char *name) {
    return strlen(mode) == strlen(name) && wn_same_ignoring_case(mode, name, strlen(name));
}

static void read_alpha(const wn_json *json, wn_asset_material *material) {
    const char *mode = wn_json_text(json, "alphaMode", "OPAQUE");
    const double cutoff = wn_json_number(json, "alphaCutoff", 0.5);
    const bool masked = is_mode(mode, "MASK"), blended = is_mode(mode, "BLEND");
    if (!masked && !blended && !is_mode(mode, "OPAQUE")) {
        wn_json_fail(json, WN_ERROR_FORMAT, "has the unknown alphaMode '%s'", mode);
    }
    /* Everything passes a cutoff of 0, and nothing one above 1. */
    material->flags |= blended                    ? WN_MATERIAL_BLENDED
                       : masked && cutoff > 1e-30 ? WN_MATERIAL_ALPHA_TEST
                                                  : 0;
    material->alpha_cutoff = wn_json_clamped(json, "alphaCutoff", 0.5f, 0, 1);
    material->color[3] = masked && cutoff > 1 ? 0 : material->color[3];
}

static void read_factors(const wn_json *json, wn_draft_material *draft) {
    wn_asset_material *own = &draft->material;
    wn_json extensions;
    const wn_json metallic = wn_json_object(json, "pbrMetallicRoughness"),
                  specular = wn_json_extension(json, specular_glossiness, &extensions);
    const bool unlit = wn_json_object(&extensions, "KHR_materials_unlit").value != NULL;
    own->flags = (unlit ? WN_MATERIAL_UNLIT : 0) |
                 (wn_json_bool(json, "doubleSided") ? WN_MATERIAL_DOUBLE_SIDED : 0);
    if (specular.value && !unlit) {
        draft->model = WN_SPECULAR_GLOSSINESS;
        draft->specular[0] = draft->specular[1] = draft->specular[2] = 1;
        wn_json_floats(&specular, "diffuseFactor", 4, 0, 1, own->color);
        wn_json_floats(&specular, "specularFactor", 3, 0, 1, draft->specular);
        draft->glossiness = wn_json_clamped(&specular, "glossinessFactor", 1, 0, 1);
    } else {
        wn_json_floats(&metallic, "baseColorFactor", 4, 0, 1, own->color);
        own->metallic = wn_json_clamped(&metallic, "metallicFactor", 1, 0, 1);
        own->roughness = wn_json_clamped(&metallic, "roughnessFactor", 1, 0, 1);
    }
    if (!unlit) {
        read_lit_factors(json, own);
    }
    read_alpha(json, own);
}

/* A bad factor is worth a warning, where a bad reference is damage. */
static wn_result read_material(wn_gltf *gltf, const wn_json *json, wn_gltf_material *state) {
    *state = (wn_gltf_material){.read = true, .uv_sets = {0, 1}};
    const reading from = {gltf, state, wn_json_name(json)};
    WN_TRY(gltf->status);
    WN_TRY(wn_add_material(gltf->loader, from.name, &state->index));
    wn_draft_material *draft = &gltf->loader->materials[state->index];
    read_factors(json, draft);
    if (gltf->status != WN_OK) {
        gltf->status = WN_OK;
        WN_TRY(wn_warn(gltf->loader, "%s, so the default is used", wn_last_error()));
    }
    return read_maps(&from, json, draft);
}

wn_result wn_gltf_material_at(wn_gltf *gltf, uint32_t index, const wn_gltf_material **material) {
    wn_gltf_material *state =
        &gltf->material_states[index == WN_ASSET_NONE ? gltf->materials.count : index];
    const wn_json json = wn_json_at(&gltf->materials, index);
    *material = state;
    return state->read ? gltf->status : read_material(gltf, &json, state);
}
