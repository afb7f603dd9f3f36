#include "render/material_desc.h"

#include "render/lighting.h"

#include <math.h>
#include <string.h>

enum {
    KNOWN_FLAGS = WN_MATERIAL_ALPHA_TEST | WN_MATERIAL_BLENDED | WN_MATERIAL_DOUBLE_SIDED |
                  WN_MATERIAL_UNLIT | WN_MATERIAL_NO_TINT | WN_MATERIAL_NO_SHADOW |
                  WN_MATERIAL_GRAIN | WN_MATERIAL_ZERO_ROUGHNESS,
    KNOWN_MAP_FLAGS = 2 * WN_MAP_SECOND_UVS - 1
};

_Static_assert(WN_MAP_CLAMP_U == WN_SOURCE_CLAMP_U && WN_MAP_CLAMP_V == WN_SOURCE_CLAMP_V &&
                   WN_MAP_MIRROR_U == WN_SOURCE_MIRROR_U && WN_MAP_MIRROR_V == WN_SOURCE_MIRROR_V &&
                   WN_MAP_NEAREST == WN_SOURCE_NEAREST && WN_MAP_NO_MIPS == WN_SOURCE_NO_MIPS &&
                   WN_MAP_SECOND_UVS == WN_SOURCE_SECOND_UVS,
               "a map's flags go into its source as they are");

static bool is_given(wn_texture texture) {
    return texture.index != 0 || texture.generation != 0;
}

static wn_texture_item *find_texture(const wn_textures *textures, const char *name,
                                     wn_texture texture) {
    return wn_item_of(&textures->all.pool, name, texture.index, texture.generation);
}

wn_texture_item *wn_map_texture(const wn_textures *textures, const wn_material_settings *settings,
                                size_t map) {
    const wn_texture texture = settings->maps[map].texture;
    return is_given(texture) ? &textures->all.items[texture.index] : NULL;
}

/* ---- Checking ------------------------------------------------------------------------------- */

static wn_result check_fraction(const char *name, float value) {
    WN_CHECK(value >= 0 && value <= 1, "desc->%s (%g) must be from 0 to 1", name, value);
    return WN_OK;
}

static wn_result check_factors(const wn_material_desc *desc) {
    WN_TRY(wn_check_color("desc->color", desc->color));
    WN_TRY(wn_check_color("desc->emissive", desc->emissive));
    WN_TRY(check_fraction("color[3]", desc->color[3]));
    WN_TRY(check_fraction("metallic", desc->metallic));
    WN_TRY(check_fraction("roughness", desc->roughness));
    WN_TRY(check_fraction("alpha_cutoff", desc->alpha_cutoff));
    WN_TRY(check_fraction("occlusion_strength", desc->occlusion_strength));
    WN_CHECK(isfinite(desc->normal_scale), "desc->normal_scale is not finite");
    WN_CHECK_FLAGS("desc->flags", desc->flags, KNOWN_FLAGS);
    WN_CHECK(!(desc->flags & WN_MATERIAL_ALPHA_TEST) || !(desc->flags & WN_MATERIAL_BLENDED),
             "desc->flags has both WN_MATERIAL_ALPHA_TEST and WN_MATERIAL_BLENDED");
    return WN_OK;
}

static wn_result check_map(const wn_textures *textures, const char *name, bool holds_data,
                           wn_map *map) {
    WN_CHECK(!(map->flags & ~(uint32_t)KNOWN_MAP_FLAGS), "%s.flags has unknown bits", name);
    WN_CHECK(!(map->flags & map->flags >> 2 & (WN_MAP_CLAMP_U | WN_MAP_CLAMP_V)),
             "%s.flags both clamp and mirror one axis", name);
    WN_CHECK(isfinite(map->rotation) && wn_all_finite(map->offset, 2) &&
                 wn_all_finite(map->scale, 2),
             "%s has a rotation, offset or scale that is not finite", name);
    if (map->scale[0] == 0 && map->scale[1] == 0) {
        map->scale[0] = map->scale[1] = 1;
    }
    if (!is_given(map->texture)) {
        return WN_OK;
    }
    const wn_texture_item *texture = find_texture(textures, "texture", map->texture);
    if (!texture) {
        return WN_FAIL(WN_ERROR_STALE_HANDLE, "%s.%s", name, wn_last_error());
    }
    WN_CHECK(!holds_data || wn_texture_is_linear(&texture->desc),
             "%s.texture must be made with WN_TEXTURE_LINEAR", name);
    return WN_OK;
}

static wn_result take_hook(const wn_textures *textures, const wn_material_desc *desc,
                           wn_material_settings *settings) {
    settings->hook = desc->hook;
    memcpy(settings->parameters, desc->parameters, sizeof settings->parameters);
    for (size_t i = 0; i < WN_HOOK_TEXTURES; i++) {
        const wn_texture texture = desc->hook_textures[i];
        settings->maps[WN_MAPS + i] = (wn_map){texture, .scale = {1, 1}};
        WN_CHECK(!is_given(texture) || desc->hook.index != 0,
                 "desc->hook_textures[%zu] is given, but desc->hook is not", i);
        if (is_given(texture) && !find_texture(textures, "texture", texture)) {
            return WN_FAIL(WN_ERROR_STALE_HANDLE, "desc->hook_textures[%zu]: %s", i,
                           wn_last_error());
        }
    }
    return WN_OK;
}

static float or_default(float value, float otherwise) {
    return value != 0 ? value : otherwise;
}

wn_result wn_material_settings_from(const wn_textures *textures, const wn_material_desc *desc,
                                    wn_material_settings *settings) {
    static const char *const names[WN_MAPS] = {"desc->color_map", "desc->emissive_map",
                                               "desc->normal_map", "desc->metallic_roughness_map",
                                               "desc->occlusion_map"};
    wn_material_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    WN_TRY(check_factors(&checked));
    if (is_given(checked.texture)) {
        WN_CHECK(!is_given(checked.color_map.texture),
                 "desc->texture and desc->color_map.texture are both given");
        if (!find_texture(textures, "desc->texture", checked.texture)) {
            return WN_ERROR_STALE_HANDLE;
        }
        checked.color_map.texture = checked.texture;
    }
    *settings = (wn_material_settings){
        .maps = {checked.color_map, checked.emissive_map, checked.normal_map,
                 checked.metallic_roughness_map, checked.occlusion_map},
        .color = {1, 1, 1, 1},
        .metallic = checked.metallic,
        .roughness = checked.flags & WN_MATERIAL_ZERO_ROUGHNESS
                         ? checked.roughness
                         : fmaxf(or_default(checked.roughness, 1), (float)WN_LEAST_ROUGHNESS),
        .alpha_cutoff = or_default(checked.alpha_cutoff, 0.5f),
        .normal_scale = or_default(checked.normal_scale, 1),
        .occlusion_strength = or_default(checked.occlusion_strength, 1),
        .flags = checked.flags & ~(uint64_t)WN_MATERIAL_ZERO_ROUGHNESS,
    };
    memcpy(settings->emissive, checked.emissive, sizeof checked.emissive);
    if (checked.color[0] + checked.color[1] + checked.color[2] + checked.color[3] > 0) {
        memcpy(settings->color, checked.color, sizeof checked.color);
    }
    for (size_t i = 0; i < WN_MAPS; i++) {
        WN_TRY(check_map(textures, names[i], i >= WN_NORMAL_MAP, &settings->maps[i]));
    }
    return take_hook(textures, &checked, settings);
}

wn_material_desc wn_material_desc_of(const wn_material_settings *settings) {
    wn_material_desc desc = {
        .struct_size = sizeof desc,
        .metallic = settings->metallic,
        .roughness = settings->roughness,
        .alpha_cutoff = settings->alpha_cutoff,
        .flags = settings->flags | WN_MATERIAL_ZERO_ROUGHNESS,
        .color_map = settings->maps[WN_COLOR_MAP],
        .emissive_map = settings->maps[WN_EMISSIVE_MAP],
        .normal_map = settings->maps[WN_NORMAL_MAP],
        .metallic_roughness_map = settings->maps[WN_METALLIC_ROUGHNESS_MAP],
        .occlusion_map = settings->maps[WN_OCCLUSION_MAP],
        .normal_scale = settings->normal_scale,
        .occlusion_strength = settings->occlusion_strength,
        .hook = settings->hook,
    };
    memcpy(desc.parameters, settings->parameters, sizeof desc.parameters);
    for (size_t i = 0; i < WN_HOOK_TEXTURES; i++) {
        desc.hook_textures[i] = settings->maps[WN_MAPS + i].texture;
    }
    memcpy(desc.color, settings->color, sizeof desc.color);
    memcpy(desc.emissive, settings->emissive, sizeof desc.emissive);
    return desc;
}

/* ---- What it asks of the programs ----------------------------------------------------------- */

wn_texture_use wn_map_use(const wn_material_settings *settings, size_t map) {
    const bool shows_alpha = settings->flags & (WN_MATERIAL_ALPHA_TEST | WN_MATERIAL_BLENDED);
    return map == WN_COLOR_MAP && shows_alpha ? WN_USE_CUT_OUT : WN_USE_OPAQUE;
}

static bool has_map(const wn_material_settings *settings, size_t map) {
    return is_given(settings->maps[map].texture);
}

static bool has_surface_maps(const wn_material_settings *settings) {
    return has_map(settings, WN_EMISSIVE_MAP) || has_map(settings, WN_NORMAL_MAP) ||
           has_map(settings, WN_METALLIC_ROUGHNESS_MAP) || has_map(settings, WN_OCCLUSION_MAP);
}

static bool has_hook_textures(const wn_material_settings *settings) {
    bool any = false;
    for (size_t map = WN_MAPS; map < WN_ALL_MAPS; map++) {
        any |= has_map(settings, map);
    }
    return any;
}

bool wn_material_has_textures(const wn_material_settings *settings) {
    return has_map(settings, WN_COLOR_MAP) || has_surface_maps(settings) ||
           has_hook_textures(settings);
}

uint32_t wn_material_pipeline(const wn_material_settings *settings) {
    const uint32_t hook = settings->hook.index * WN_PIPELINE_HOOK;
    if (settings->flags & WN_MATERIAL_BLENDED) {
        /* Only what shares a batch is sorted together, so the shader looks after the rest. */
        return hook | WN_PIPELINE_BLENDED;
    }
    return hook | (wn_material_has_textures(settings) ? WN_PIPELINE_TEXTURED : 0) |
           (settings->flags & WN_MATERIAL_DOUBLE_SIDED ? WN_PIPELINE_DOUBLE_SIDED : 0) |
           (settings->flags & WN_MATERIAL_NO_SHADOW ? WN_PIPELINE_NO_SHADOW : 0) |
           (settings->flags & WN_MATERIAL_ALPHA_TEST ? WN_PIPELINE_ALPHA_TEST : 0);
}

static wn_layer layer_of(const wn_textures *textures, const wn_material_settings *settings,
                         size_t map) {
    return wn_texture_layer(wn_map_texture(textures, settings, map), wn_map_use(settings, map));
}

bool wn_material_is_mapped(const wn_textures *textures, const wn_material_settings *settings) {
    const wn_map *map = &settings->maps[WN_COLOR_MAP];
    const bool plain = map->flags == 0 && map->rotation == 0 && map->offset[0] == 0 &&
                       map->offset[1] == 0 && map->scale[0] == 1 && map->scale[1] == 1;
    return has_surface_maps(settings) || has_hook_textures(settings) ||
           (has_map(settings, WN_COLOR_MAP) &&
            (!plain || layer_of(textures, settings, WN_COLOR_MAP).array != WN_ONE_SIZE_ARRAY));
}

static bool is_matt(const wn_material_settings *settings) {
    return settings->metallic == 0 && settings->roughness == 1 &&
           settings->emissive[0] + settings->emissive[1] + settings->emissive[2] == 0 &&
           !(settings->flags & WN_MATERIAL_UNLIT);
}

void wn_material_note_usage(const wn_textures *textures, const wn_material_settings *settings,
                            wn_state_usage *usage) {
    const wn_state_set pipeline = wn_state_of(wn_material_pipeline(settings));
    const bool mapped = wn_material_is_mapped(textures, settings);
    usage->used |= pipeline;
    usage->textured |= !mapped && has_map(settings, WN_COLOR_MAP) ? pipeline : 0;
    usage->mapped |= mapped ? pipeline : 0;
    usage->surface_mapped |= has_surface_maps(settings) ? pipeline : 0;
    usage->glossy |= is_matt(settings) ? 0 : pipeline;
    usage->blends_both_sides |=
        (settings->flags & WN_MATERIAL_BLENDED) && (settings->flags & WN_MATERIAL_DOUBLE_SIDED);
}

uint32_t wn_material_arrays(const wn_textures *textures, const wn_material_settings *settings) {
    const bool mapped = wn_material_is_mapped(textures, settings);
    uint32_t arrays = 0;
    for (size_t map = 0; mapped && map < WN_ALL_MAPS; map++) {
        if (has_map(settings, map)) {
            const uint32_t array = layer_of(textures, settings, map).array;
            const uint32_t bound = array < WN_FEW_ARRAYS    ? WN_FEW_ARRAYS
                                   : array < WN_MORE_ARRAYS ? WN_MORE_ARRAYS
                                                            : WN_MOST_ARRAYS;
            arrays = WN_MAX(arrays, bound);
        }
    }
    return arrays;
}

/* ---- Records -------------------------------------------------------------------------------- */

static uint32_t pack_ramp(wn_alpha_ramp ramp) {
    const float fields[] = {ramp.low * WN_RAMP_MAX, ramp.high * WN_RAMP_MAX,
                            ramp.onset * WN_RAMP_STEPS_A_LEVEL};
    uint32_t packed = 0;
    for (uint32_t i = 0; i < WN_COUNT_OF(fields); i++) {
        packed |= (uint32_t)lroundf(fminf(fields[i], WN_RAMP_MAX)) << i * WN_RAMP_BITS;
    }
    return packed;
}

static uint32_t traits_of(const wn_material_settings *settings, const wn_texture_item *texture) {
    const uint64_t flags = settings->flags;
    const wn_alpha_ramp ramp =
        texture && (flags & WN_MATERIAL_ALPHA_TEST) && settings->color[3] > 0
            ? wn_texture_alpha_ramp(texture, settings->alpha_cutoff / settings->color[3])
            : (wn_alpha_ramp){0};
    return (flags & WN_MATERIAL_UNLIT ? WN_TRAIT_UNLIT : 0) |
           (flags & WN_MATERIAL_NO_TINT ? WN_TRAIT_NO_TINT : 0) |
           (flags & WN_MATERIAL_GRAIN ? WN_TRAIT_GRAIN : 0) |
           (flags & WN_MATERIAL_DOUBLE_SIDED ? WN_TRAIT_DOUBLE_SIDED : 0) |
           (texture && (texture->desc.flags & WN_TEXTURE_CLAMP) ? WN_TRAIT_CLAMP : 0) |
           pack_ramp(ramp) << WN_TRAIT_BITS;
}

wn_material_record wn_material_record_of(const wn_textures *textures,
                                         const wn_material_settings *settings) {
    const wn_texture_item *texture = wn_map_texture(textures, settings, WN_COLOR_MAP);
    const bool mapped = wn_material_is_mapped(textures, settings);
    const float *color = settings->color, *emissive = settings->emissive;
    return (wn_material_record){
        .red = color[0],
        .green = color[1],
        .blue = color[2],
        .alpha = color[3],
        .traits = (float)(traits_of(settings, texture) | (mapped ? WN_TRAIT_MAPPED : 0)),
        .alpha_cutoff = settings->alpha_cutoff,
        .layer = texture && !mapped ? (float)layer_of(textures, settings, WN_COLOR_MAP).index : -1,
        .roughness = settings->roughness,
        .emissive = {emissive[0], emissive[1], emissive[2], settings->metallic},
    };
}

static uint32_t flags_of_texture(const wn_texture_desc *desc) {
    /* One that was resampled has its square pixels built in. */
    const bool resampled =
        desc->format == WN_TEXTURE_FORMAT_RGBA8 && !(desc->flags & WN_TEXTURE_OWN_SIZE);
    return (desc->flags & WN_TEXTURE_CLAMP ? WN_SOURCE_CLAMP_U | WN_SOURCE_CLAMP_V : 0) |
           ((desc->flags & WN_TEXTURE_NEAREST) && !resampled ? WN_SOURCE_NEAREST : 0) |
           (desc->format == WN_TEXTURE_FORMAT_BC5 ? WN_SOURCE_LACKS_BLUE : 0);
}

wn_map_record wn_map_record_of(const wn_textures *textures, const wn_material_settings *settings,
                               size_t map) {
    const wn_texture_item *texture = wn_map_texture(textures, settings, map);
    if (!texture) {
        return (wn_map_record){.matrix = {1, 0, 0, 1}};
    }
    const wn_map *own = &settings->maps[map];
    const wn_layer layer = layer_of(textures, settings, map);
    const float cosine = cosf(own->rotation), sine = sinf(own->rotation);
    return (wn_map_record){
        .matrix = {cosine * own->scale[0], -sine * own->scale[0], sine * own->scale[1],
                   cosine * own->scale[1]},
        .offset_u = own->offset[0],
        .offset_v = own->offset[1],
        .amount = map == WN_NORMAL_MAP ? settings->normal_scale : settings->occlusion_strength,
        .source = own->flags | flags_of_texture(&texture->desc) | WN_SOURCE_PRESENT |
                  layer.array << WN_SOURCE_ARRAY_SHIFT | layer.index << WN_SOURCE_LAYER_SHIFT,
    };
}

wn_hook_record wn_hook_record_of(const wn_textures *textures,
                                 const wn_material_settings *settings) {
    wn_hook_record record;
    memcpy(record.parameters, settings->parameters, sizeof record.parameters);
    for (size_t i = 0; i < WN_HOOK_TEXTURES; i++) {
        record.sources[i] = wn_map_record_of(textures, settings, WN_MAPS + i).source;
    }
    return record;
}
