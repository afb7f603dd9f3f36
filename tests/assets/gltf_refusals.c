/* glTF files that are damaged, or past a limit. */
#include "assets/loading.h"

#include <stdio.h>
#include <stdlib.h>

#define MESH_OF(primitive) "'meshes':[{'primitives':[" primitive "]}]"
#define WITH_POSITIONS(index) MESH_OF("{'attributes':{'POSITION':" #index "}}")

static void damage_is_refused_with_its_place(void **state) {
    (void)state;
    GLB_FLOATS(&glb, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    glb_accessor(&glb, GLB_UBYTE, 1, 3, (const uint8_t[]){0, 1, 7}, "");
    GLB_FLOATS(&glb, 3, 0, 0, 0, 1, NAN, 0, 0, 1, 0);
    GLB_FLOATS(&glb, 3, 0, 0, 1);
    glb_accessor_json(&glb, "{'bufferView':0,'componentType':5126,'type':'VEC3','count':6},{'"
                            "bufferView':0,'componentType':5124,'type':'VEC3','count':3}");
    static const char *const cases[][2] = {
        {WITH_POSITIONS(9),
         "meshes[0].primitives[0].attributes.POSITION (9) is out of range: there are 6"},
        {WITH_POSITIONS(-1), "POSITION (-1) is not a whole number"},
        {WITH_POSITIONS('0'), "POSITION is not a number"},
        {WITH_POSITIONS(1), "has as its POSITION accessors[1], whose items have 1 components"},
        {WITH_POSITIONS(2), "has a vertex that is huge or not finite"},
        {WITH_POSITIONS(4), "accessors[4] runs past the 36 bytes of bufferViews[0]"},
        {WITH_POSITIONS(5), "accessors[5] has an unknown componentType"},
        {MESH_OF("{'attributes':{'POSITION':0},'indices':1}"),
         "index out of range: 7 at place 2, for 3 vertices"},
        {MESH_OF("{'attributes':{'POSITION':0,'NORMAL':3}}"),
         "has 1 items of NORMAL for 3 vertices"},
        {"'nodes':[{},{'mesh':1}]," WITH_POSITIONS(0),
         "nodes[1] has a mesh (1) that is out of range"},
        {"'nodes':[{'scale':[1,1]}]", "nodes[0].scale has 2 numbers, and must have 3"},
        {"'nodes':[{'scale':[1,1,1e99]}]", "nodes[0].scale[2] is past the range of a float"},
        {"'nodes':[{'name':'big','mesh':0,'scale':[1e38,1,1]}]," WITH_POSITIONS(0),
         "node 0 ('big') has a transform"},
        {"'nodes':[{'children':[1]},{'children':[0]}]", "their own ancestors"},
        {"'nodes':[7]", "nodes[0] is not an object"},
        {"'nodes':{}", "nodes is not an array"},
        {"'nodes':[{},\n{'mesh' 0}]",
         "not valid JSON, or is nested more than 1000 deep, at line 2"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        refuse_glb(cases[i][0], WN_ERROR_FORMAT, cases[i][1]);
    }
    refuse_glb("'extensionsRequired':['KHR_texture_basisu']", WN_ERROR_UNSUPPORTED,
               "KHR_texture_basisu");
    refuse_text("{\"asset\":{\"version\":\"3.0\"}}", WN_ERROR_UNSUPPORTED, "glTF 3.0");
    refuse_text("{\"name\":\"a package\"}", WN_ERROR_FORMAT, "no asset.version");
    refuse_text("version https://git-lfs.github.com/spec/v1\n", WN_ERROR_FORMAT, "git lfs pull");
    refuse((wn_asset_desc){.path = "absent.glb"}, WN_ERROR_FILE, "absent.glb: No such file");
}

static void buffer_that_is_missing_or_short_is_named(void **state) {
    (void)state;
    scratch_write(
        "scene.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"meshes\":[{\"primitives\":[{\"attributes\":{"
        "\"POSITION\":0}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"uri\":\"my%20data."
        "bin\",\"byteLength\":36}]}");
    refuse((wn_asset_desc){.path = "scene.gltf"}, WN_ERROR_FILE,
           "scene.gltf: buffers[0] cannot be read: cannot find my%20data.bin");
    scratch_write("My Data.bin", "too short");
    refuse((wn_asset_desc){.path = "scene.gltf"}, WN_ERROR_FORMAT, "it has 9 of its 36 bytes");
}

static void every_cut_is_refused_and_no_changed_byte_breaks_a_promise(void **state) {
    (void)state;
#ifdef __SANITIZE_THREAD__
    skip(); /* thousands of loads take it a minute, and other tests show it the threads */
#endif
    glb_sample(&glb);
    for (size_t size = 4; size < glb.file_size; size += 7) {
        refuse((wn_asset_desc){.bytes = glb.file, .size = size}, WN_ERROR_FORMAT, "cut short");
    }
    int loaded = 0;
    for (size_t at = 20; at < glb.file_size; at++) {
        const wn_asset_desc desc = {sizeof desc, .bytes = glb.file, .size = glb.file_size,
                                    .threads = 1};
        const uint8_t bit = (uint8_t)(at + glb.binary_size < glb.file_size ? 1 : 1 << at % 8);
        wn_asset *asset;
        glb.file[at] ^= bit;
        if (wn_asset_load(&desc, &asset) == WN_OK) {
            loaded += adopt(asset) != NULL;
        }
        glb.file[at] ^= bit;
    }
    assert_in_range(loaded, 500, glb.file_size - 500);
}

static void refuse_chain(int length, const char *words) {
    char *text = malloc(32 * (size_t)length + 99), *at = text;
    at += sprintf(at, "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[");
    for (int next = 1; next < length; next++) {
        at += sprintf(at, "{\"children\":[%d]},", next);
    }
    memcpy(at, "{}]}", 5);
    if (words) {
        refuse_text(text, WN_ERROR_LIMIT, words);
    } else {
        assert_int_equal(load_text(text)->node_count, length);
    }
    free(text);
}

/* None of these has the data that it claims, so to refuse it for its size, none may be read. */
static void file_past_a_limit_is_refused_before_its_buffers_are_read(void **state) {
    (void)state;
    glb_accessor_json(&glb, "{'bufferView':9,'componentType':5126,'type':'VEC3','count':60000003},"
                            "{'bufferView':9,'componentType':5126,'type':'VEC3','count':10000001}");
    refuse_glb(WITH_POSITIONS(0), WN_ERROR_LIMIT, "limit of 20000000 triangles");
    refuse_glb("'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'SCALE':"
               "1}}}}]," WITH_POSITIONS(1),
               WN_ERROR_LIMIT, "limit of 10000000 instances");
    refuse((wn_asset_desc){.bytes = "", .size = (size_t)1 << 31}, WN_ERROR_LIMIT, "2 GiB");
    refuse_chain(1000, NULL);
    refuse_chain(1001, "more than 1000 deep");
    refuse_chain(50000, "more than 1000 deep");

    static char brackets[200001];
    for (size_t i = 0; i + 1 < sizeof brackets; i++) {
        brackets[i] = "{\"a\":"[i % 5];
    }
    refuse_text(brackets, WN_ERROR_FORMAT, "nested more than 1000 deep");
}

static void slips_that_other_readers_pass_are_warnings(void **state) {
    (void)state;
    GLB_FLOATS(&glb, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
#define WITH_MATERIAL(json)                                                                        \
    MESH_OF("{'attributes':{'POSITION':0},'material':0}") ",'materials':[" json "]"
#define WITH_IMAGE(json)                                                                           \
    WITH_MATERIAL("{'emissiveTexture':{'index':0}}")                                               \
    ",'textures':[{'source':0}],'images':[" json "]"
    static const char *const cases[][2] = {
        {WITH_MATERIAL("{'alphaMode':'CUT'}"), "materials[0] has the unknown alphaMode 'CUT'"},
        {WITH_MATERIAL("{'name':7,'doubleSided':1}"), "doubleSided is not true or false"},
        {WITH_MATERIAL("{'emissiveFactor':[1,1,1,1]}"), "emissiveFactor has 4 numbers"},
        {WITH_IMAGE("{}"), "images[0] has no bufferView"},
        {WITH_IMAGE("{'uri':'data:;base64,a?b'}"), "images[0] has data that is not base64"},
        {MESH_OF("{'attributes':{'POSITION':0,'TEXCOORD_1':0}}"), "TEXCOORD_1 of 3 components"},
        {"'nodes':[{'children':[2]},{'children':[2]},{'mesh':0}]," WITH_POSITIONS(0),
         "nodes[2] is a child of nodes[0], and is left out of nodes[1]"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const wn_asset *asset = load_glb(cases[i][0]);
        assert_int_equal(asset->triangles, 1);
        assert_warns(asset, cases[i][1]);
    }
    assert_floats(
        load_glb(WITH_MATERIAL("{'pbrMetallicRoughness':{'baseColorFactor':['1',0,0,'1']}}"))
            ->materials[0]
            ->color,
        1, 1, 1, 1);
    assert_int_equal(load_glb(WITH_MATERIAL("{'alphaMode':'mask'}"))->materials[0]->flags,
                     WN_MATERIAL_ALPHA_TEST);
    assert_true(load_glb("'nodes':[{'camera':0}],'cameras':[{'type':'perspective','perspective':{'"
                         "yfov':1,'znear':1,'zfar':3.4028235e38}}]")
                    ->cameras[0]
                    ->far_plane > 1e38f);
}

static void flood_of_one_warning_hides_no_other(void **state) {
    (void)state;
    static char members[250 * 64];
    char *at = members + sprintf(members, "'meshes':[");
    for (int i = 0; i < 250; i++) {
        at +=
            sprintf(at, "%s{'primitives':[{'attributes':{'POSITION':0},'mode':1}]}", i ? "," : "");
    }
    memcpy(at, "]", 2);
    GLB_FLOATS(&glb, 3, 0, 0, 0, 1, 0, 0);
    const wn_asset *asset = load_glb(members);
    assert_int_equal(asset->warning_count, 51);
    assert_warns(asset, "any more of this kind are not listed");
    assert_warns(asset, "the scene has no triangles");
}

static void keys_that_no_bytes_stand_behind_are_limited(void **state) {
    (void)state;
    glb_accessor_json(&glb, "{'componentType':5126,'type':'SCALAR','count':50000000}");
    refuse_glb("'nodes':[{}],'animations':[{'samplers':[{'input':0,'output':0}],'channels':[{'"
               "sampler':0,'target':{'node':0,'path':'weights'}}]}]",
               WN_ERROR_LIMIT, "64 times the data");
}

static void bytes_without_a_path_open_no_file(void **state) {
    (void)state;
    scratch_write("near.bin", "thirty-six bytes that are not to be read");
    refuse_text("{\"asset\":{\"version\":\"1.0\"},\"buffers\":{\"b\":{\"uri\":\"near.bin\"}}}",
                WN_ERROR_UNSUPPORTED, "glTF 1.0");
    refuse_text(
        "{\"asset\":{\"version\":\"2.0\"},\"meshes\":[{\"primitives\":[{\"attributes\":{"
        "\"POSITION\":0}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"uri\":\"near.bin\"}]}",
        WN_ERROR_FILE, "near.bin");
}

int run_gltf_refusal_tests(void) {
    const struct CMUnitTest tests[] = {
        asset_test(damage_is_refused_with_its_place),
        asset_test(buffer_that_is_missing_or_short_is_named),
        asset_test(every_cut_is_refused_and_no_changed_byte_breaks_a_promise),
        asset_test(file_past_a_limit_is_refused_before_its_buffers_are_read),
        asset_test(slips_that_other_readers_pass_are_warnings),
        asset_test(flood_of_one_warning_hides_no_other),
        asset_test(keys_that_no_bytes_stand_behind_are_limited),
        asset_test(bytes_without_a_path_open_no_file),
    };
    return cmocka_run_group_tests_name("glTF refusals", tests, NULL, NULL);
}
