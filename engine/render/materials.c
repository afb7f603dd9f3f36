#include "render/materials.h"

#include "render/renderer.h"
#include "shaders/render/blocks.h"

#include <string.h>

enum {
    RECORD_TEXELS = sizeof(wn_material_record) / sizeof(wn_vec4),
    KNOWN_FLAGS = WN_MATERIAL_ALPHA_TEST | WN_MATERIAL_BLENDED | WN_MATERIAL_DOUBLE_SIDED |
                  WN_MATERIAL_UNLIT | WN_MATERIAL_NO_TINT | WN_MATERIAL_NO_SHADOW |
                  WN_MATERIAL_GRAIN
};

/* Below this a highlight is narrower than a pixel, and flickers. */
static const float min_roughness = 0.045f;

static bool has_texture(wn_texture texture) {
    return texture.index != 0 || texture.generation != 0;
}

/* NULL for none, too. */
static wn_texture_item *find_texture(const wn_textures *textures, wn_texture texture) {
    return has_texture(texture)
               ? wn_item_of(&textures->all.pool, "desc->texture", texture.index, texture.generation)
               : NULL;
}

static wn_result check_fraction(const char *name, float value) {
    WN_CHECK(value >= 0 && value <= 1, "desc->%s (%g) must be from 0 to 1", name, value);
    return WN_OK;
}

static wn_result read_material_desc(const wn_textures *textures, const wn_material_desc *desc,
                                    wn_material_desc *checked) {
    WN_TRY(WN_READ_DESC(desc, checked));
    WN_TRY(wn_check_color("desc->color", checked->color));
    WN_TRY(wn_check_color("desc->emissive", checked->emissive));
    WN_TRY(check_fraction("color[3]", checked->color[3]));
    WN_TRY(check_fraction("metallic", checked->metallic));
    WN_TRY(check_fraction("roughness", checked->roughness));
    WN_TRY(check_fraction("alpha_cutoff", checked->alpha_cutoff));
    WN_CHECK_FLAGS("desc->flags", checked->flags, KNOWN_FLAGS);
    WN_CHECK(!(checked->flags & WN_MATERIAL_ALPHA_TEST) || !(checked->flags & WN_MATERIAL_BLENDED),
             "desc->flags has both WN_MATERIAL_ALPHA_TEST and WN_MATERIAL_BLENDED");
    if (has_texture(checked->texture) && !find_texture(textures, checked->texture)) {
        return WN_ERROR_STALE_HANDLE;
    }
    return WN_OK;
}

static uint32_t pipeline_of(const wn_material_desc *desc) {
    if (desc->flags & WN_MATERIAL_BLENDED) {
        /* Only what shares a batch is sorted together, so the shader looks after the rest. */
        return WN_PIPELINE_BLENDED;
    }
    return (has_texture(desc->texture) ? WN_PIPELINE_TEXTURED : 0) |
           (desc->flags & WN_MATERIAL_DOUBLE_SIDED ? WN_PIPELINE_DOUBLE_SIDED : 0) |
           (desc->flags & WN_MATERIAL_NO_SHADOW ? WN_PIPELINE_NO_SHADOW : 0) |
           (desc->flags & WN_MATERIAL_ALPHA_TEST ? WN_PIPELINE_ALPHA_TEST : 0);
}

static bool is_matt(const wn_material_desc *desc) {
    return desc->metallic == 0 && (desc->roughness == 0 || desc->roughness == 1) &&
           desc->emissive[0] + desc->emissive[1] + desc->emissive[2] == 0 &&
           !(desc->flags & WN_MATERIAL_UNLIT);
}

static void note_usage(wn_material_usage *usage, const wn_material_desc *desc) {
    const wn_pipeline_set pipeline = wn_only_pipeline(pipeline_of(desc));
    usage->used |= pipeline;
    usage->textured |= has_texture(desc->texture) ? pipeline : 0;
    usage->glossy |= is_matt(desc) ? 0 : pipeline;
}

static int traits_of(uint64_t flags, const wn_texture_item *texture) {
    return (flags & WN_MATERIAL_UNLIT ? WN_TRAIT_UNLIT : 0) |
           (flags & WN_MATERIAL_NO_TINT ? WN_TRAIT_NO_TINT : 0) |
           (flags & WN_MATERIAL_GRAIN ? WN_TRAIT_GRAIN : 0) |
           (flags & WN_MATERIAL_DOUBLE_SIDED ? WN_TRAIT_DOUBLE_SIDED : 0) |
           (texture && texture->clamped ? WN_TRAIT_CLAMP : 0);
}

static wn_result upload_record(wn_context *context, wn_materials *materials,
                               const wn_textures *textures, uint32_t index,
                               const wn_material_desc *desc) {
    const wn_texture_item *texture = find_texture(textures, desc->texture);
    static const float white[4] = {1, 1, 1, 1};
    const bool has_color = desc->color[0] + desc->color[1] + desc->color[2] + desc->color[3] > 0;
    const float *color = has_color ? desc->color : white;
    const wn_material_record record = {
        .red = color[0],
        .green = color[1],
        .blue = color[2],
        .alpha = color[3],
        .traits = (float)traits_of(desc->flags, texture),
        .alpha_cutoff = desc->alpha_cutoff > 0 ? desc->alpha_cutoff : 0.5f,
        .layer = texture ? (float)texture->layer : -1,
        .roughness = desc->roughness > 0 ? WN_MAX(desc->roughness, min_roughness) : 1,
        .emissive = {desc->emissive[0], desc->emissive[1], desc->emissive[2], desc->metallic},
    };
    WN_TRY(wn_upload(context, &record,
                     wn_part(materials->records, index * sizeof record, sizeof record)));
    note_usage(&materials->usage, desc);
    return WN_OK;
}

static wn_result reserve_record(wn_context *context, wn_materials *materials, uint32_t index) {
    const size_t capacity = materials->records.size / sizeof(wn_material_record);
    if (index < capacity) {
        return WN_OK;
    }
    const size_t limit = context->limits.buffer_texels / RECORD_TEXELS;
    if (index >= limit) {
        return WN_FAIL(WN_ERROR_LIMIT, "the driver holds at most %zu materials", limit - 1);
    }
    const size_t larger = WN_MIN(wn_grown(capacity, (size_t)index + 1), limit);
    WN_TRY(wn_storage_grow(context, &materials->records, larger * sizeof(wn_material_record),
                           "winnow materials"));
    context->gl.TextureBuffer(materials->texture, GL_RGBA32F, materials->records.name);
    return WN_OK;
}

static void change_texture(const wn_textures *textures, wn_texture from, wn_texture to) {
    wn_texture_item *left = find_texture(textures, from), *taken = find_texture(textures, to);
    if (left) {
        left->users--;
    }
    if (taken) {
        taken->users++;
    }
}

static wn_result create_material(wn_context *context, wn_materials *materials,
                                 const wn_textures *textures, const wn_material_desc *desc,
                                 wn_material *material) {
    WN_CHECK_GIVEN(material);
    wn_material_desc checked;
    WN_TRY(read_material_desc(textures, desc, &checked));

    const uint32_t index = wn_pool_next(&materials->all.pool);
    WN_TRY(WN_POOL_RESERVE(&context->heap, materials->all, index + 1));
    WN_TRY(reserve_record(context, materials, index));
    WN_TRY(upload_record(context, materials, textures, index, &checked));

    wn_material_item *item = &materials->all.items[wn_pool_take(&materials->all.pool)];
    *item = (wn_material_item){item->entry, checked.texture, checked.flags, pipeline_of(&checked)};
    change_texture(textures, (wn_texture){0}, item->texture);
    *material = (wn_material){index, item->entry.generation};
    return WN_OK;
}

wn_result wn_material_create(wn_renderer *renderer, const wn_material_desc *desc,
                             wn_material *material) {
    WN_REQUIRE(renderer);
    return WN_CALL(renderer->context, create_material(renderer->context, &renderer->materials,
                                                      &renderer->textures, desc, material));
}

/* Material 0 was never the host's. */
static wn_material_item *find_own(const wn_materials *materials, wn_material material) {
    return wn_item_of(&materials->all.pool, "material", material.index,
                      material.index ? material.generation : 0);
}

const wn_material_item *wn_material_find(const wn_materials *materials, wn_material material) {
    return material.index == 0 && material.generation == 0
               ? wn_item_of(&materials->all.pool, "material", 0, 1)
               : find_own(materials, material);
}

static wn_result update_material(wn_context *context, wn_materials *materials,
                                 const wn_textures *textures, wn_material material,
                                 const wn_material_desc *desc) {
    wn_material_item *item = find_own(materials, material);
    if (!item) {
        return WN_ERROR_STALE_HANDLE;
    }
    WN_CHECK_GIVEN(desc);
    wn_material_desc checked;
    WN_TRY(read_material_desc(textures, desc, &checked));
    WN_CHECK(checked.flags == item->flags, "desc->flags differ from the material's");
    WN_CHECK(has_texture(checked.texture) == has_texture(item->texture),
             "desc->texture can be exchanged, but not added or taken away");
    WN_TRY(upload_record(context, materials, textures, material.index, &checked));
    change_texture(textures, item->texture, checked.texture);
    item->texture = checked.texture;
    return WN_OK;
}

wn_result wn_material_update(wn_renderer *renderer, wn_material material,
                             const wn_material_desc *desc) {
    WN_REQUIRE(renderer);
    return WN_CALL(renderer->context, update_material(renderer->context, &renderer->materials,
                                                      &renderer->textures, material, desc));
}

wn_result wn_material_destroy(wn_renderer *renderer, wn_material material) {
    WN_REQUIRE(renderer);
    const wn_material_item *item = find_own(&renderer->materials, material);
    if (!item) {
        return WN_NAMED(WN_ERROR_STALE_HANDLE);
    }
    change_texture(&renderer->textures, item->texture, (wn_texture){0});
    wn_pool_release(&renderer->materials.all.pool, material.index);
    return WN_OK;
}

void wn_materials_follow_layers(wn_context *context, const wn_textures *textures,
                                const wn_materials *materials) {
    for (uint32_t i = 0; i < materials->all.pool.count; i++) {
        const wn_texture texture = materials->all.items[i].texture;
        if (!wn_pool_is_free(&materials->all.pool, i) && has_texture(texture)) {
            const float layer = (float)find_texture(textures, texture)->layer;
            const size_t at = i * sizeof(wn_material_record) + offsetof(wn_material_record, layer);
            uint32_t word;
            memcpy(&word, &layer, sizeof word);
            wn_fill(context, wn_part(materials->records, at, sizeof word), word);
        }
    }
}

wn_result wn_materials_create(wn_context *context, const wn_textures *textures,
                              wn_materials *materials) {
    WN_TRY(wn_texture_name_create(context, GL_TEXTURE_BUFFER, "winnow materials",
                                  &materials->texture));
    wn_material white;
    return create_material(context, materials, textures, NULL, &white);
}

void wn_materials_destroy(wn_context *context, wn_materials *materials) {
    context->gl.DeleteTextures(1, &materials->texture);
    wn_storage_destroy(context, &materials->records);
    wn_pool_destroy(&context->heap, &materials->all.pool);
}
