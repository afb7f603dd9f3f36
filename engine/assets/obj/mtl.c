/* Material libraries. tinyobjloader's reader of them takes a short list of numbers, a decimal comma
 * or a keyword in another letter case for something else, without a word. */
#include "assets/files.h"
#include "assets/obj/lines.h"
#include "base/numbers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct reading {
    wn_loader *loader;
    const char *file;
    size_t line;
    wn_draft_material *draft; /* NULL while the material is one that the scene does not use */
    float specular[3], shininess;
    bool has_opacity, has_roughness, has_normals;
} reading;

uint64_t wn_hash_name(wn_words name) {
    return wn_hash_bytes(0, name.at, (size_t)wn_length_of(name));
}

/* Takes up to `most`, and returns how many. */
static size_t take_numbers(wn_words *rest, size_t most, double *values) {
    size_t count = 0;
    wn_words ahead = *rest, word;
    while (count < most && wn_next_word(&ahead, &word) && wn_word_to_number(word, &values[count])) {
        *rest = ahead;
        count++;
    }
    return count;
}

/* One number stands for all three of a colour. */
static wn_result read_values(const reading *from, wn_words keyword, wn_words rest, size_t count,
                             float most, float *values) {
    double found[4];
    wn_words word;
    const size_t given = take_numbers(&rest, 4, found);
    if (given == 0 || (given > 1 && given < count) || wn_next_word(&rest, &word)) {
        return wn_warn(
            from->loader,
            "%s, line %zu: %.*s is left out, since it does not have plain numbers such as 0.5",
            from->file, from->line, wn_length_of(keyword), keyword.at);
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = fminf(fmaxf((float)found[given == 1 ? 0 : i], 0), most);
    }
    return WN_OK;
}

static wn_result read_map(const reading *from, wn_words rest, wn_asset_map *map) {
    double offset[3] = {0}, scale[3] = {1, 1, 1}, other[3] = {1};
    wn_words ahead = rest, option, word = {0};
    while (wn_next_word(&ahead, &option) && *option.at == '-' &&
           wn_length_of(wn_trimmed(ahead)) > 0) {
        double *values = wn_word_is(option, "-o")   ? offset
                         : wn_word_is(option, "-s") ? scale
                                                    : other;
        if (take_numbers(&ahead, 3, values) == 0) {
            (void)wn_next_word(&ahead, &word);
        }
        if (wn_word_is(option, "-clamp") && wn_word_is(word, "on")) {
            map->flags = WN_MAP_CLAMP_U | WN_MAP_CLAMP_V;
        } else if (wn_word_is(option, "-bm") && map == &from->draft->material.normal_map) {
            from->draft->material.normal_scale = (float)other[0];
        }
        rest = ahead;
    }
    /* OBJ's v runs up the picture, and ours down. */
    *map = (wn_asset_map){.flags = map->flags,
                          .offset = {(float)offset[0], (float)(1 - scale[1] - offset[1])},
                          .scale = {(float)scale[0], (float)scale[1]}};
    const wn_words name = wn_trimmed(rest);
    const char *file;
    WN_TRY(wn_zone_copy_text(&from->loader->task->scratch, name.at, (size_t)wn_length_of(name),
                             &file));
    map->image = WN_ASSET_NONE;
    return file[0] ? wn_add_image_file(from->loader, file, &map->image) : WN_OK;
}

static bool is_one_of(wn_words word, const char *const *texts) {
    while (*texts && !wn_word_is(word, *texts)) {
        texts++;
    }
    return *texts != NULL;
}

#define IS(word, ...) is_one_of(word, (const char *const[]){__VA_ARGS__, NULL})

static wn_asset_map *map_named(wn_draft_material *draft, wn_words keyword) {
    return IS(keyword, "map_Kd")                     ? &draft->material.color_map
           : IS(keyword, "map_Ke")                   ? &draft->material.emissive_map
           : IS(keyword, "map_d")                    ? &draft->opacity_map
           : IS(keyword, "map_Pr")                   ? &draft->roughness_map
           : IS(keyword, "map_Pm")                   ? &draft->metallic_map
           : IS(keyword, "norm", "bump", "map_bump") ? &draft->material.normal_map
                                                     : NULL;
}

static wn_result read_statement(reading *from, wn_words keyword, wn_words rest) {
    wn_asset_material *material = &from->draft->material;
    wn_asset_map *map = map_named(from->draft, keyword);
    float transparency = 1 - material->color[3];
    const struct {
        const char *keyword;
        size_t count;
        float most, *values;
    } factors[] = {{"Kd", 3, 1, material->color},      {"Ke", 3, 1e15f, material->emissive},
                   {"Ks", 3, 1, from->specular},       {"Ns", 1, 1e6f, &from->shininess},
                   {"Pr", 1, 1, &material->roughness}, {"Pm", 1, 1, &material->metallic},
                   {"d", 1, 1, &material->color[3]},   {"Tr", 1, 1, &transparency}};
    for (size_t i = 0; i < WN_COUNT_OF(factors); i++) {
        if (wn_word_is(keyword, factors[i].keyword)) {
            WN_TRY(read_values(from, keyword, rest, factors[i].count, factors[i].most,
                               factors[i].values));
            from->has_opacity |= IS(keyword, "d");
            from->has_roughness |= IS(keyword, "Pr");
            material->color[3] = from->has_opacity ? material->color[3] : 1 - transparency;
            /* That of a Phong highlight of the same width. */
            const bool shines = from->specular[0] + from->specular[1] + from->specular[2] > 0;
            material->roughness = from->has_roughness ? material->roughness
                                  : shines            ? powf(2 / (from->shininess + 2), 0.25f)
                                                      : 1;
            return WN_OK;
        }
    }
    if (map == &material->normal_map && from->has_normals) {
        return wn_warn(from->loader, "%s: a bump map beside a normal map is left out", from->file);
    }
    if (map) {
        from->has_normals |= IS(keyword, "norm");
        return read_map(from, rest, map);
    }
    /* Every exporter writes these, and they mean nothing under real light. */
    return IS(keyword, "Ka", "map_Ka", "illum", "Ni", "Tf", "Kt")
               ? WN_OK
               : wn_warn(from->loader, "%s: %.*s is left out", from->file,
                         WN_MIN(wn_length_of(keyword), 40), keyword.at);
}

static wn_result read_library(wn_loader *loader, const char *file, wn_obj_materials *materials) {
    wn_zone *scratch = &loader->task->scratch;
    wn_bytes text;
    WN_TRY(wn_read_named_file(scratch, loader->desc.path, file, &text));
    WN_TRY(wn_text_to_utf8(scratch, &text));
    wn_lines lines = wn_lines_of(text);
    reading from = {.loader = loader, .file = file};
    for (wn_words keyword, rest; wn_next_statement(&lines, &keyword, &rest);) {
        from.line = lines.number;
        if (IS(keyword, "newmtl")) {
            uint32_t index = WN_ASSET_NONE;
            WN_TRY(wn_index_map_add(scratch, &materials->by_name, wn_hash_name(wn_trimmed(rest)),
                                    &index));
            index = materials->unnamed ? 0 : index;
            const bool wanted = index != WN_ASSET_NONE && !materials->defined[index];
            from = (reading){loader, file, .draft = wanted ? &loader->materials[index] : NULL};
            if (wanted) {
                materials->defined[index] = true;
            }
        } else if (from.draft) {
            WN_TRY(read_statement(&from, keyword, rest));
        }
    }
    return WN_OK;
}

static wn_result try_library(wn_loader *loader, wn_words name, wn_obj_materials *materials) {
    const char *file;
    WN_TRY(wn_zone_copy_text(&loader->task->scratch, name.at, (size_t)wn_length_of(name), &file));
    wn_result result = read_library(loader, file, materials);
    if (result != WN_ERROR_FILE) {
        return result;
    }
    char problem[WN_MESSAGE_SIZE], sibling[WN_MESSAGE_SIZE];
    const char *path = loader->desc.path;
    (void)snprintf(problem, sizeof problem, "%s", wn_last_error());
    if (wn_has_extension(path, ".obj")) { /* both files were renamed */
        const char *own = path + wn_folder_length(path);
        (void)snprintf(sibling, sizeof sibling, "%.*smtl", (int)strlen(own) - 3, own);
        result = read_library(loader, sibling, materials);
    }
    return result == WN_OK ? wn_warn(loader, "%s is read in the place of %s", sibling, file)
           : result == WN_ERROR_FILE ? wn_warn(loader, "materials are left out: %s", problem)
                                     : result;
}

/* Blanks part names, but a name may have blanks too: each goes on until it ends in .mtl. */
wn_result wn_read_material_libraries(wn_loader *loader, wn_words names,
                                     wn_obj_materials *materials) {
    names = wn_trimmed(names);
    for (const char *at = names.at; at < names.end; at++) {
        if (at + 1 == names.end || (at - names.at >= 3 && (unsigned char)at[1] <= ' ' &&
                                    wn_same_ignoring_case(at - 3, ".mtl", 4))) {
            WN_TRY(try_library(loader, wn_trimmed((wn_words){names.at, at + 1}), materials));
            names.at = at + 1;
        }
    }
    return WN_OK;
}
