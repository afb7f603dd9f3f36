/* glTF's materials, textures and tangents. */
#include "assets/loading.h"

#include <stdio.h>

/* Two squares side by side, whose picture is mirrored where they meet. Set 2 is upside down. */
static const wn_asset *load_material(const char *material, const char *more) {
    char members[2048];
    memset(&glb, 0, sizeof glb);
    glb_png(&glb, 2, 1, (const uint8_t[]){188, 188, 188, 100, 0, 0, 0, 255});
    glb_png(&glb, 2, 1, (const uint8_t[]){0, 0, 0, 51, 255, 188, 0, 204});
    GLB_FLOATS(&glb, 3, -1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 1, 0, 0, 1, 0, 1, 1, 0);
    GLB_FLOATS(&glb, 2, 0, 1, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0);
    GLB_FLOATS(&glb, 2, 0, 0, 1, 0, 2, 0, 0, 1, 1, 1, 2, 1);
    glb_accessor(&glb, GLB_UBYTE, 1, 12, (const uint8_t[]){0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4}, "");
    (void)snprintf(
        members, sizeof members,
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_2':2},'"
        "indices':3,'material':0}]}],"
        "'materials':[%s],%s",
        material,
        more ? more
             : "'textures':[{'source':0},{'source':1,'sampler':0}],'images':[{'bufferView':0},{'"
               "bufferView':1}],"
               "'samplers':[{'wrapS':33648,'wrapT':33071,'magFilter':9728,'minFilter':9729}]");
    return load_glb(members);
}

static void factors_maps_and_samplers_are_read(void **state) {
    (void)state;
    const wn_asset *asset =
        load_material("{'name':'brass','doubleSided':true,'alphaMode':'MASK','alphaCutoff':0.25,'"
                      "emissiveFactor':[1,0.5,0],"
                      "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':8}},'"
                      "occlusionTexture':{'index':1,'strength':0.5},"
                      "'pbrMetallicRoughness':{'baseColorFactor':[0.1,0.2,0.3,0.4],'"
                      "roughnessFactor':0,'metallicRoughnessTexture':{'index':1},"
                      "'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{'"
                      "offset':[1,2],'rotation':3,'scale':[4,5],'texCoord':2}}}}}",
                      NULL);
    const wn_asset_material *brass = asset->materials[0];
    assert_int_equal(brass->flags, WN_MATERIAL_DOUBLE_SIDED | WN_MATERIAL_ALPHA_TEST);
    assert_floats(brass->color, 0.1f, 0.2f, 0.3f, 0.4f);
    assert_floats(brass->emissive, 8, 4, 0);
    assert_true(brass->metallic == 1 && brass->roughness == 0 && brass->alpha_cutoff == 0.25f &&
                brass->occlusion_strength == 0.5f);
    assert_true(brass->color_map.rotation == 3 && brass->color_map.offset[1] == 2 &&
                brass->color_map.scale[0] == 4);
    assert_int_equal(brass->color_map.flags, WN_MAP_SECOND_UVS);
    assert_floats(asset->meshes[0]->parts[0]->second_uvs + 2 * vertex_at(asset, 1, 1, 0), 2, 1);
    assert_int_equal(brass->occlusion_map.flags,
                     WN_MAP_MIRROR_U | WN_MAP_CLAMP_V | WN_MAP_NEAREST | WN_MAP_NO_MIPS);
    assert_true(asset->image_count == 2 &&
                brass->occlusion_map.image == brass->metallic_roughness_map.image);
    assert_memory_equal(asset->images[brass->color_map.image]->pixels, "\xbc\xbc\xbc\x64\0\0\0\xff",
                        8);
    assert_memory_equal(asset->images[brass->occlusion_map.image]->pixels,
                        "\0\0\0\xff\xff\xbc\0\xff", 8);
    assert_int_equal(asset->warning_count, 0);
}

/* Of the triangle whose corners' x add up to this. */
static const float *tangent_of_triangle(const wn_asset_part *part, float sum, int corner) {
    const uint32_t *corners = part->indices;
    while (part->positions[3 * corners[0]] + part->positions[3 * corners[1]] +
               part->positions[3 * corners[2]] !=
           sum) {
        corners += 3;
    }
    return part->tangents + 4 * corners[corner];
}

static void tangents_are_made_and_split_where_the_picture_is_mirrored(void **state) {
    (void)state;
    const wn_asset_part *part =
        load_material("{'normalTexture':{'index':0}}", NULL)->meshes[0]->parts[0];
    for (int corner = 0; corner < 3; corner++) {
        assert_floats(tangent_of_triangle(part, -1, corner), 1, 0, 0, 1);
        assert_floats(tangent_of_triangle(part, 1, corner), -1, 0, 0, -1);
    }
    part = load_material("{'normalTexture':{'index':0,'texCoord':2}}", NULL)->meshes[0]->parts[0];
    assert_floats(tangent_of_triangle(part, 1, 0), 1, 0, 0, -1);
    assert_null(load_material("{}", NULL)->meshes[0]->parts[0]->tangents);
}

static void specular_and_glossiness_become_metal_and_roughness(void **state) {
    (void)state;
    const wn_asset_material *plastic =
        load_material(
            "{'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[0.5,0.25,0,1],"
            "'specularFactor':[0.04,0.04,0.04],'glossinessFactor':0.75}}}",
            NULL)
            ->materials[0];
    assert_floats(plastic->color, 0.5f, 0.25f, 0, 1);
    assert_floats(&plastic->metallic, 0, 0.25f);

    /* Its left texel is grey and dull, and its right one polished gold. */
    const wn_asset *asset = load_material(
        "{'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseTexture':{'index':0},"
        "'specularGlossinessTexture':{'index':1}}}}",
        NULL);
    const uint8_t *base = asset->images[asset->materials[0]->color_map.image]->pixels;
    const uint8_t *finish =
        asset->images[asset->materials[0]->metallic_roughness_map.image]->pixels;
    assert_in_range(base[0], 188, 192);
    assert_memory_equal(base + 4, "\xff\xbc\0", 3);
    assert_true(finish[1] == 204 && finish[2] == 0 && finish[5] == 51 && finish[6] == 255);
    assert_int_equal(asset->image_count, 2);
}

static void webp_is_read_or_its_fallback_is(void **state) {
    (void)state;
    const wn_asset *asset =
        load_material("{'emissiveTexture':{'index':0}}",
                      "'extensionsUsed':['EXT_texture_webp'],'textures':[{'source':0,'extensions':{"
                      "'EXT_texture_webp':{'source':1}}}],"
                      "'images':[{'bufferView':0},{'uri':'data:image/"
                      "webp;base64,UklGRhwAAABXRUJQVlA4TBAAAAAvA8AAAAfQ/+h//wMR0f8A'}]");
#ifdef TEST_WEBP
    assert_memory_equal(asset->images[0]->pixels, "\0\xff\xff\xff", 4);
    assert_int_equal(asset->warning_count, 0);
#else
    assert_int_equal(asset->images[0]->pixels[0], 188);
    assert_warns(asset, "EXT_texture_webp");
#endif
}

static void what_is_left_out_of_a_material_is_named(void **state) {
    (void)state;
    const wn_asset *asset = load_material(
        "{'name':'sign\\n','emissiveFactor':[1,1,1],'emissiveTexture':{'index':0},'normalTexture':{"
        "'index':1,'texCoord':1},'occlusionTexture':{'index':2}}",
        "'extensionsUsed':['KHR_materials_clearcoat'],'textures':[{'source':0},{'source':1},{'"
        "source':2}],"
        "'images':[{'uri':'gone.png'},{'bufferView':2},{'uri':'data:;base64,q0tUWCAyMLsNChoK'}]");
    assert_warns(asset, "the extension KHR_materials_clearcoat is left out");
    assert_warns(asset, "'gone.png' is left out: cannot find gone.png");
    assert_warns(asset, "'images[1]' is left out: it is not a picture");
    assert_warns(asset, "'images[2]' is left out: KTX");
    assert_warns(asset, "lacks the TEXCOORD_1 that the material 'sign?' needs");
    assert_floats(asset->materials[0]->emissive, 0, 0, 0); /* or all of it would glow */
    assert_int_equal(asset->image_count, 0);
}

static void materials_that_differ_in_glossiness_share_their_pictures(void **state) {
    (void)state;
    GLB_FLOATS(&glb, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    glb_png(&glb, 1, 1, (const uint8_t[]){200, 100, 50, 255});
#define GLOSSY(value)                                                                              \
    "{'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseTexture':{'index':0},'"         \
    "specularFactor':[0.5,0.5,0.5],'glossinessFactor':" #value "}}}"
    const wn_asset *asset =
        load_glb("'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0},{'attributes'"
                 ":{'POSITION':0},'material':1}]}],"
                 "'textures':[{'source':0}],'images':[{'bufferView':1}],'materials':[" GLOSSY(
                     0.25) "," GLOSSY(0.5) "]");
    assert_int_equal(asset->image_count, 2);
    assert_true(asset->materials[0]->roughness == 0.75f && asset->materials[1]->roughness == 0.5f);
    assert_int_equal(asset->images[asset->materials[0]->metallic_roughness_map.image]->pixels[1],
                     255);
}

/* A flat sheet whose picture is squeezed to one side, after an untextured twin or on its second
 * set. */
static void levels_go_by_whichever_map_shows_the_coordinates(void **state) {
    (void)state;
    enum { COLUMNS = 40 };
    float places[2 * COLUMNS][3] = {{0}}, uvs[2 * COLUMNS][2];
    for (int i = 0; i < 2 * COLUMNS; i++) {
        const int column = i / 2;
        places[i][0] = (float)column / COLUMNS;
        places[i][1] = uvs[i][1] = (float)(i % 2);
        uvs[i][0] = places[i][0] * places[i][0];
    }
    glb_accessor(&glb, GLB_FLOAT, 3, (size_t)2 * COLUMNS, places, "");
    glb_accessor(&glb, GLB_FLOAT, 2, (size_t)2 * COLUMNS, uvs, "");
    glb_png(&glb, 2, 1, (const uint8_t[]){0, 0, 0, 255, 255, 255, 255, 255});
#define SHEET(set, material)                                                                       \
    "{'primitives':[{'mode':5,'attributes':{'POSITION':0,'TEXCOORD_" #set                          \
    "':1},'material':" #material "}]}"
    const wn_asset *asset = load_glb("'meshes':[" SHEET(0, 0) "," SHEET(0, 1) "," SHEET(
        1, 2) "],"
              "'textures':[{'source':0}],'images':[{'bufferView':2}],'materials':[{},"
              "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}},{'pbrMetallicRoughness':{'"
              "baseColorTexture':{'index':0,'texCoord':1}}}]");
    assert_true(asset->meshes[1]->min_pixels[0] < 100 && asset->meshes[2]->min_pixels[0] < 100);
}

int run_gltf_material_tests(void) {
    const struct CMUnitTest tests[] = {
        asset_test(factors_maps_and_samplers_are_read),
        asset_test(tangents_are_made_and_split_where_the_picture_is_mirrored),
        asset_test(specular_and_glossiness_become_metal_and_roughness),
        asset_test(levels_go_by_whichever_map_shows_the_coordinates),
        asset_test(webp_is_read_or_its_fallback_is),
        asset_test(what_is_left_out_of_a_material_is_named),
        asset_test(materials_that_differ_in_glossiness_share_their_pictures),
    };
    return cmocka_run_group_tests_name("glTF materials", tests, NULL, NULL);
}
