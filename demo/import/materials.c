#include "import/materials.h"

#include <stdlib.h>
#include <string.h>

#include <assimp/GltfMaterial.h>

#include "common/pictures.h"
#include "import/model_files.h"

typedef struct source {
    demo_app *app;
    const struct aiScene *scene;
    const char *path;
} source;

/* A picture inside the model is called "*0", "*1" and so on. */
static const struct aiTexture *embedded(const struct aiScene *scene, const char *name) {
    unsigned long index = name[0] == '*' ? strtoul(name + 1, NULL, 10) : scene->mNumTextures;
    return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
}

/* One that cannot be had gets a warning, and has no pixels. */
static demo_picture load_picture(const source *from, const char *name) {
    const struct aiTexture *inside = embedded(from->scene, name);
    char found[MODEL_PATH_SIZE];
    demo_picture image = {0};
    demo_error error;
    if (inside) /* a height of 0 means that it is a file of `mWidth` bytes */
        demo_picture_decode(inside->pcData, inside->mHeight == 0 ? inside->mWidth : 0, name,
                            DEMO_PIXELS_RGBA8, &image, &error);
    else if (model_files_find(from->path, name, found))
        demo_picture_load(found, DEMO_PIXELS_RGBA8, &image, &error);
    else
        demo_fail(&error, "cannot find %s", name);
    if (!image.pixels)
        demo_warn("%s: a texture is left out: %s", from->path, error.text);
    return image;
}

static bool texture_name(const struct aiMaterial *material, enum aiTextureType type,
                         struct aiString *name) {
    return aiGetMaterialString(material, _AI_MATKEY_TEXTURE_BASE, type, 0, name) == AI_SUCCESS;
}

static float number_or(const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned index, float otherwise) {
    float value;
    bool given = aiGetMaterialFloatArray(material, key, type, index, &value, NULL) == AI_SUCCESS;
    return given && isfinite(value) ? value : otherwise;
}

static bool is_set(const struct aiMaterial *material, const char *key, unsigned type,
                   unsigned index) {
    int value = 0;
    aiGetMaterialIntegerArray(material, key, type, index, &value, NULL);
    return value != 0;
}

static bool read_color(const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned index, vec4 color) {
    struct aiColor4D given;
    if (aiGetMaterialColor(material, key, type, index, &given) != AI_SUCCESS)
        return false;
    const float channels[] = {given.r, given.g, given.b, given.a};
    for (int i = 0; i < 4; i++)
        color[i] = fminf(fmaxf(channels[i], 0), 1);
    return true;
}

/* The renderer has only base-colour textures. Any other counts with its mean, since the factor
 * beside it is usually 1, which alone would make the whole surface metal, or glow. */
static void mean_of_texture(const source *from, const struct aiMaterial *material,
                            enum aiTextureType type, vec3 mean) {
    struct aiString name;
    glm_vec3_one(mean);
    if (!texture_name(material, type, &name))
        return;
    demo_picture image = load_picture(from, name.data);
    const uint8_t *rgba = image.pixels;
    size_t pixels = rgba ? (size_t)image.width * image.height : 0;
    for (int channel = 0; channel < 3; channel++) {
        uint64_t sum = 0;
        for (size_t i = 0; i < pixels; i++)
            sum += rgba[4 * i + channel];
        mean[channel] = pixels ? (float)sum / (255 * (float)pixels) : 0;
    }
    demo_picture_free(&image);
}

static void read_surface(const source *from, const struct aiMaterial *material,
                         wn_material_desc *desc) {
    /* A type and an index. The type is not the same in assimp 5 and 6. */
    const unsigned packed[] = {AI_MATKEY_GLTF_PBRMETALLICROUGHNESS_METALLICROUGHNESS_TEXTURE};
    vec3 mean;
    mean_of_texture(from, material, (enum aiTextureType)packed[0], mean);
    desc->metallic = glm_clamp_zo(number_or(material, AI_MATKEY_METALLIC_FACTOR, 0) * mean[2]);
    float roughness = number_or(material, AI_MATKEY_ROUGHNESS_FACTOR, 1);
    desc->roughness = glm_clamp(roughness * (mean[1] > 0 ? mean[1] : 1), 0.05f, 1);

    vec4 emissive = {0};
    read_color(material, AI_MATKEY_COLOR_EMISSIVE, emissive);
    mean_of_texture(from, material, aiTextureType_EMISSIVE, mean);
    for (int i = 0; i < 3; i++)
        desc->emissive[i] = emissive[i] * mean[i] * mean[i];
}

static void read_base_color(const struct aiMaterial *material, bool textured,
                            wn_material_desc *desc) {
    vec4 color = {1, 1, 1, 1};
    struct aiString mode = {0};
    if (aiGetMaterialString(material, AI_MATKEY_GLTF_ALPHAMODE, &mode) == AI_SUCCESS) {
        read_color(material, AI_MATKEY_COLOR_DIFFUSE, color);
    } else {
        /* An OBJ's texture stands in for its colour, which exporters then often leave black. */
        if (!textured)
            read_color(material, AI_MATKEY_COLOR_DIFFUSE, color);
        color[3] = glm_clamp_zo(number_or(material, AI_MATKEY_OPACITY, 1));
        desc->flags |= color[3] < 1 ? WN_MATERIAL_BLENDED : 0;
    }
    color[3] = glm_max(color[3], 1e-3f); /* all zero would mean white */
    memcpy(desc->color, color, sizeof desc->color);
    desc->alpha_cutoff = glm_clamp(number_or(material, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5f), 1e-3f, 1);
    desc->flags |= strcmp(mode.data, "MASK") == 0 ? WN_MATERIAL_ALPHA_TEST : 0;
    desc->flags |= strcmp(mode.data, "BLEND") == 0 ? WN_MATERIAL_BLENDED : 0;
    /* Only glTF says which side of a face shows. */
    if (mode.length == 0 || is_set(material, AI_MATKEY_TWOSIDED))
        desc->flags |= WN_MATERIAL_DOUBLE_SIDED;
    if (is_set(material, "$mat.gltf.unlit", 0, 0))
        desc->flags |= WN_MATERIAL_UNLIT;
}

static bool create_texture(const source *from, const char *name, wn_texture *texture) {
    demo_picture image = load_picture(from, name);
    if (!image.pixels)
        return true;
    wn_texture_desc desc = {.struct_size = sizeof desc,
                            .pixels = image.pixels,
                            .width = (uint32_t)image.width,
                            .height = (uint32_t)image.height};
    wn_result result = wn_texture_create(from->app->renderer, &desc, texture);
    demo_picture_free(&image);
    return demo_check(&from->app->error, result);
}

/* Materials often share a picture, and the first that is used holds it for the rest. */
static bool find_texture(const source *from, const demo_mesh *parts, wn_texture *textures,
                         unsigned index) {
    struct aiString name;
    struct aiString other;
    if (!texture_name(from->scene->mMaterials[index], aiTextureType_DIFFUSE, &name))
        return true;
    for (unsigned i = 0; i < index; i++) {
        if (parts[i].index_count > 0 &&
            texture_name(from->scene->mMaterials[i], aiTextureType_DIFFUSE, &other) &&
            strcmp(name.data, other.data) == 0) {
            textures[index] = textures[i];
            return true;
        }
    }
    return create_texture(from, name.data, &textures[index]);
}

bool materials_create(demo_app *app, const struct aiScene *scene, const char *path,
                      const demo_mesh *parts, wn_material *materials) {
    const source from = {app, scene, path};
    wn_texture *textures = calloc(scene->mNumMaterials + 1, sizeof *textures);
    if (!textures)
        return demo_fail(&app->error, "out of memory for %s", path);
    bool created = true;
    for (unsigned i = 0; created && i < scene->mNumMaterials; i++) {
        if (parts[i].index_count == 0)
            continue;
        created = find_texture(&from, parts, textures, i);
        wn_material_desc desc = {.struct_size = sizeof desc, .texture = textures[i]};
        read_base_color(scene->mMaterials[i], textures[i].generation != 0, &desc);
        read_surface(&from, scene->mMaterials[i], &desc);
        created = created &&
                  demo_check(&app->error, wn_material_create(app->renderer, &desc, &materials[i]));
    }
    free(textures);
    return created;
}
