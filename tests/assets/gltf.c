/* glTF's geometry, hierarchy and animation. */
#include "assets/loading.h"

#include <meshoptimizer.h>

#define ONE_NODE "'nodes':[{'mesh':0}],"
#define TRIANGLE_MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]"

static void add_triangle(void) {
    GLB_FLOATS(&glb, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

static void strips_and_fans_keep_their_front(void **state) {
    (void)state;
    GLB_FLOATS(&glb, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0);
    glb_accessor(&glb, GLB_UBYTE, 1, 4, (const uint8_t[]){0, 1, 3, 2}, "");
    const wn_asset *asset = load_glb("'nodes':[{'mesh':0},{'mesh':1}],'meshes':[{'primitives':[{'"
                                     "attributes':{'POSITION':0},'mode':5}]},"
                                     "{'primitives':[{'attributes':{'POSITION':0},'indices':1,'"
                                     "mode':6},{'attributes':{'POSITION':0},'mode':0}]}]");
    double facing[3];
    assert_int_equal(asset->triangles, 3 + 2);
    assert_float_equal(area_of(asset->meshes[0], 0, facing), 1.5, 1e-6);
    assert_float_equal(facing[2], 1.5, 1e-6);
    assert_float_equal(area_of(asset->meshes[1], 0, facing), 1, 1e-6);
    assert_float_equal(facing[2], 1, 1e-6);
    assert_floats(asset->meshes[1]->box_max, 1, 1, 0); /* without the vertex that it does not use */
    assert_floats(asset->meshes[1]->parts[0]->normals, 0, 0, 1);
    assert_warns(asset, "meshes[1] ('') has points");
}

static void quantized_interleaved_and_sparse_accessors_are_read(void **state) {
    (void)state;
    const struct {
        int16_t position[4];
        int8_t normal[4];
        uint16_t uv[2];
        uint8_t color[4];
    } vertices[] = {{{-300, 0, 0}, {0, -128, 0}, {0, 65535}, {255, 51, 0, 9}},
                    {{300, 0, 0}, {127}, {0}, {0}},
                    {{0, 7, 0}, {127}, {0}, {0}}};
    glb_view(&glb, vertices, sizeof vertices, ",'byteStride':20");
    glb_view(&glb, (const uint16_t[]){2}, 2, "");
    glb_view(&glb, (const int16_t[]){0, 500, -20}, 6, "");
    glb_accessor_json(
        &glb, "{'bufferView':0,'componentType':5122,'type':'VEC3','count':3,'sparse':{'count':1,"
              "'indices':{'bufferView':1,'componentType':5123},'values':{'bufferView':2}}},"
              "{'bufferView':0,'byteOffset':8,'componentType':5120,'normalized':true,'type':'VEC3',"
              "'count':3},"
              "{'bufferView':0,'byteOffset':12,'componentType':5123,'normalized':true,'type':'VEC2'"
              ",'count':3},"
              "{'bufferView':0,'byteOffset':16,'componentType':5121,'normalized':true,'type':'VEC3'"
              ",'count':3}");
    const wn_asset *asset = load_glb("'extensionsRequired':['KHR_mesh_quantization'],'nodes':[{'"
                                     "mesh':0,'scale':[0.01,0.01,0.01]}],"
                                     "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL'"
                                     ":1,'TEXCOORD_0':2,'COLOR_0':3}}]}]");
    const wn_asset_part *part = asset->meshes[0]->parts[0];
    const size_t left = vertex_at(asset, -300, 0, 0);
    assert_box(asset, -3, 0, -0.2f, 3, 5, 0);
    assert_floats(part->normals + 3 * left, 0, -1, 0);
    assert_floats(part->uvs + 2 * left, 0, 1);
    assert_floats(part->colors + 4 * left, 1, 0.2f, 0, 1);
    assert_int_equal(asset->warning_count, 0);
}

static void meshopt_streams_and_filters_are_decoded(void **state) {
    (void)state;
    /* An exponent of -2, above 24 bits of digits: 2.5 and -1.25. */
    uint32_t filtered[9] = {[3] = 0xfe00000a, [7] = 0xfefffffb};
    uint8_t packed[512];
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, filtered, 3, 12);
    glb_compressed(&glb, "ATTRIBUTES", "EXPONENTIAL", packed, size, 12,
                   "'componentType':5126,'type':'VEC3'", 3);
    meshopt_encodeFilterOct(filtered, 3, 8, 16,
                            (const float[]){0.6f, 0, -0.8f, 0, 0, 1, 0, 0, 0, 1, 0, 0});
    size = meshopt_encodeVertexBuffer(packed, sizeof packed, filtered, 3, 8);
    glb_compressed(&glb, "ATTRIBUTES", "OCTAHEDRAL", packed, size, 8,
                   "'componentType':5122,'normalized':true,'type':'VEC3'", 3);
    size = meshopt_encodeIndexSequence(packed, sizeof packed, (const uint32_t[]){0, 2, 1}, 3);
    glb_compressed(&glb, "INDICES", "NONE", packed, size, 4, "'componentType':5125,'type':'SCALAR'",
                   3);
    const wn_asset *asset = load_glb(
        ONE_NODE
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},'indices':2}]}]");
    double facing[3];
    assert_box(asset, 0, -1.25f, 0, 2.5f, 0, 0);
    assert_floats(asset->meshes[0]->parts[0]->normals + 3 * vertex_at(asset, 0, 0, 0), 0.6f, 0,
                  -0.8f);
    assert_true(area_of(asset->meshes[0], 0, facing) == facing[2]);
}

/* A rectangle of 2 x 1, as draco_encoder 1.5.5 wrote it. */
static void draco_is_decoded_or_refused_by_name(void **state) {
    (void)state;
    static const char file[] =
        "{\"asset\":{\"version\":\"2.0\"},\"extensionsRequired\":[\"KHR_draco_mesh_compression\"],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":1,"
        "\"extensions\":"
        "{\"KHR_draco_mesh_compression\":{\"bufferView\":0,\"attributes\":{\"POSITION\":0}}}}]}],"
        "\"accessors\":[{\"componentType\":5126,\"type\":\"VEC3\",\"count\":4},{\"componentType\":"
        "5123,\"type\":\"SCALAR\",\"count\":6}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":82}],\"buffers\":[{\"byteLength\":82,"
        "\"uri\":\"data:;base64,"
        "RFJBQ08CAgEBAAAABAIAAgAAAR//AREB/wAAAQAJAwAAAgEBAQAMAwEgARAfARADABSQCMD/"
        "ASAAAAAAAP8HAAAAAAAAAAAAAAAAAAAAAABACw==\"}]}";
#ifdef TEST_DRACO
    const wn_asset *asset = load_text(file);
    double facing[3];
    assert_int_equal(asset->triangles, 2);
    assert_float_equal(area_of(asset->meshes[0], 0, facing), 2, 0.01);
    assert_float_equal(facing[2], 2, 0.01);
#else
    refuse_text(file, WN_ERROR_UNSUPPORTED, "KHR_draco_mesh_compression");
#endif
}

static void hierarchy_places_nodes_and_instances_of_one_mesh(void **state) {
    (void)state;
    add_triangle();
    GLB_FLOATS(&glb, 3, 0, 0, 0, 0, 5, 0);
    glb_accessor(&glb, GLB_BYTE, 4, 2, (const int8_t[]){0, 0, 0, 127, 0, 0, 127, 0},
                 ",'normalized':true");
    const wn_asset *asset =
        load_glb("'scene':1,'scenes':[{'nodes':[3]},{'nodes':[1]}],'nodes':[{'name':'arm','mesh':0,"
                 "'translation':[1,0,0]},"
                 "{'name':'body','children':[0,2],'matrix':[0,2,0,0,-2,0,0,0,0,0,2,0,10,0,0,1]},"
                 "{'name':'crowd','mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'"
                 "TRANSLATION':1,'ROTATION':2}}}},{'mesh':0}]," TRIANGLE_MESH);
    assert_true(asset->mesh_count == 1 && asset->instance_count == 3 && asset->node_count == 4);
    const wn_asset_node *arm = asset->nodes[0], *body = asset->nodes[1], *crowd = asset->nodes[2];
    assert_int_equal(wn_asset_find(asset, WN_ASSET_LIST_NODES, "crowd"), 2);
    assert_int_equal(wn_asset_find(asset, WN_ASSET_LIST_NODES, "Crowd"), WN_ASSET_NONE);
    assert_true(arm->parent == 1 && body->first_child == 0 && arm->next_sibling == 2 &&
                crowd->next_sibling == WN_ASSET_NONE);
    assert_floats(arm->world + 12, 10, 2, 0);
    assert_floats(body->rotation, 0, 0, sqrtf(0.5f), sqrtf(0.5f));
    assert_floats(body->scale, 2, 2, 2);
    assert_int_equal(crowd->instance_count, 2);
    assert_floats(asset->instance_transforms + 16 * (crowd->first_instance + 1), 0, -2, 0, 0, 2, 0,
                  0, 0, 0, 0, 2, 0, 0, 0, 0, 1);
    assert_true(asset->nodes[3]->mesh == WN_ASSET_NONE && asset->nodes[3]->instance_count == 0);
    assert_warns(asset, "of its 2 scenes, only scenes[1] is loaded");
}

static void meshes_that_differ_only_in_material_share_their_arrays(void **state) {
    (void)state;
    add_triangle();
    const wn_asset *asset =
        load_glb("'materials':[{'name':'oak'},{'name':'ash'}],'meshes':[{'primitives':[{'"
                 "attributes':{'POSITION':0},'material':1}]},"
                 "{'name':'twin','primitives':[{'attributes':{'POSITION':0},'material':0}]}]");
    const wn_asset_part *first = asset->meshes[0]->parts[0], *second = asset->meshes[1]->parts[0];
    assert_ptr_equal(first->positions, second->positions);
    assert_string_equal(asset->materials[first->material]->name, "ash");
    assert_string_equal(asset->materials[second->material]->name, "oak");
    assert_int_equal(wn_asset_find(asset, WN_ASSET_LIST_MESHES, "twin"), 1);
}

static void morph_targets_have_the_nodes_weights_or_else_the_meshs(void **state) {
    (void)state;
    add_triangle();
    GLB_FLOATS(&glb, 3, 0, 0, 0, 0, 0, 0, 0, 4, 0);
    const wn_asset *asset = load_glb(
        "'nodes':[{'mesh':0},{'mesh':0,'weights':[1,0]},{'mesh':0}],'meshes':[{'weights':[0.25,2],"
        "'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':1},{'POSITION':0}]}]}]");
    assert_int_equal(asset->mesh_count, 2);
    assert_floats(asset->meshes[0]->box_max, 3, 4, 0);
    assert_floats(asset->meshes[1]->box_max, 1, 5, 0);
    assert_warns(asset, "morph targets");
}

static void joints_place_a_skinned_mesh_and_its_node_does_not(void **state) {
    (void)state;
    add_triangle();
    GLB_FLOATS(&glb, 3, 1, 0, 0, 1, 0, 0, 1, 0, 0);
    glb_accessor(&glb, GLB_UBYTE, 4, 3, (const uint8_t[12]){0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, "");
    GLB_FLOATS(&glb, 4, 1, 0, 0, 0, 1, 0, 0, 0, 0.5f, 0.5f, 0, 0);
    GLB_FLOATS(&glb, 16, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0,
               0, 1, 0, 0, -2, 0, 1);
    const wn_asset *asset =
        load_glb("'nodes':[{'mesh':0,'skin':0,'translation':[99,0,0]},{'translation':[0,0,7],'"
                 "children':[2]},"
                 "{'translation':[0,2,0],'rotation':[0,0.70710678,0,0.70710678]}],'skins':[{'name':"
                 "'rig','joints':[1,2],'inverseBindMatrices':4}],"
                 "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1,'JOINTS_0':2,'"
                 "WEIGHTS_0':3}}]}]");
    const wn_asset_part *part = asset->meshes[0]->parts[0];
    const size_t turned = vertex_at(asset, 0, 0, -1);
    assert_box(asset, 0, 0, 6, 0, 1, 7);
    assert_floats(part->normals + 3 * turned, 0, 0, -1);
    assert_floats(part->bind_positions + 3 * turned, 1, 0, 0);
    assert_floats(part->weights + 4 * turned, 1, 0, 0, 0);
    assert_int_equal(asset->skins[asset->nodes[0]->skin]->joints[part->joints[4 * turned]], 2);
    assert_int_equal(wn_asset_find(asset, WN_ASSET_LIST_SKINS, "rig"), 0);
}

static void cameras_lights_and_clips_can_be_looked_up(void **state) {
    (void)state;
    add_triangle();
    GLB_FLOATS(&glb, 1, 0, 0.5f, 2);
    const wn_asset *asset = load_glb(
        "'nodes':[{'mesh':0},{'name':'eye','camera':0,'matrix':[0,0,-5,0,0,5,0,0,5,0,0,0,1,2,3,1]},"
        "{'name':'map','camera':1},{'name':'torch','"
        "extensions':{'KHR_lights_punctual':{'light':0}}},"
        "{'extensions':{'KHR_lights_punctual':{'light':1}}}],'cameras':[{'name':'wide','type':'"
        "perspective','perspective':{'yfov':1.5,'znear':0.5}},"
        "{'type':'orthographic','orthographic':{'xmag':6,'ymag':3,'znear':0,'zfar':9}}],'"
        "extensions':{'KHR_lights_punctual':{'lights':["
        "{'type':'spot','intensity':20,'range':4,'color':[1,0.5,0],'spot':{'innerConeAngle':0.25}},"
        "{'type':'directional'}]}},"
        "'animations':[{'name':'broken','channels':[{'sampler':3,'target':{'node':0,'path':'scale'}"
        "}]},"
        "{'name':'hop','samplers':[{'input':1,'output':0,'interpolation':'STEP'}],'channels':[{'"
        "sampler':0,'target':{'node':1,'path':'translation'}}]}]," TRIANGLE_MESH);
    const wn_asset_camera *wide = asset->cameras[0], *map = asset->cameras[1];
    assert_int_equal(wn_asset_find(asset, WN_ASSET_LIST_CAMERAS, "wide") +
                         wn_asset_find(asset, WN_ASSET_LIST_CAMERAS, "eye"),
                     0);
    assert_true(wide->node == 1 && wide->vertical_fov == 1.5f && wide->near_plane == 0.5f &&
                isinf(wide->far_plane));
    assert_true(map->vertical_fov == 0 && map->half_height == 3 && map->aspect == 2 &&
                map->far_plane == 9);

    float view[16], projection[16];
    assert_int_equal(wn_asset_camera_matrices(asset, 0, 2, view, projection), WN_OK);
    assert_floats(projection, 0.5f / tanf(0.75f), 0, 0, 0, 0, 1 / tanf(0.75f), 0, 0, 0, 0, -1, -1,
                  0, 0, -1, 0);
    assert_floats(view, 0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 3, -2, -1, 1);
    assert_int_equal(wn_asset_camera_matrices(asset, 1, 0, view, projection), WN_OK);
    assert_floats(projection, 1 / 6.0f, 0, 0, 0, 0, 1 / 3.0f, 0, 0, 0, 0, -2 / 9.0f, 0, 0, 0, -1,
                  1);
    assert_int_equal(wn_asset_camera_matrices(asset, 0, 0, view, projection), WN_ERROR_ARGUMENT);
    assert_int_equal(wn_asset_camera_matrices(asset, 2, 1, view, projection), WN_ERROR_ARGUMENT);

    const wn_asset_light *torch =
        asset->lights[wn_asset_find(asset, WN_ASSET_LIST_LIGHTS, "torch")];
    assert_true(torch->type == WN_ASSET_LIGHT_SPOT && torch->intensity == 20 && torch->range == 4 &&
                torch->color[1] == 0.5f);
    assert_float_equal(torch->outer_angle - torch->inner_angle, 0.7854 - 0.25, 1e-4);
    assert_true(asset->light_count == 2 && asset->lights[1]->type == WN_ASSET_LIGHT_DIRECTIONAL &&
                isinf(asset->lights[1]->range));

    const wn_asset_channel *channel = asset->clips[0]->channels[0];
    assert_true(asset->clip_count == 1 && asset->clips[0]->seconds == 2);
    assert_true(channel->node == 1 && channel->key_count == 3 && channel->value_width == 3 &&
                channel->interpolation == WN_ASSET_INTERPOLATION_STEP);
    assert_floats(channel->values + 3, 1, 0, 0);
    assert_warns(
        asset, "animations[0] is left out: animations[0].channels[0].sampler (3) is out of range");
}

static void scene_on_the_globe_is_moved_in_with_its_centimetres(void **state) {
    (void)state;
    add_triangle();
    const wn_asset *asset = load_glb("'nodes':[{'translation':[6378137,0,0],'children':[1,2]},{'"
                                     "mesh':0,'translation':[0.01,0,0]},"
                                     "{'mesh':0,'translation':[0.03,0,0]}]," TRIANGLE_MESH);
    assert_true(fabs(asset->origin[0] - 6378137.52) < 1e-6);
    assert_floats(asset->instance_transforms + 12, -0.51f, -0.5f, 0);
    assert_floats(asset->nodes[2]->world + 12, -0.49f, -0.5f, 0);
    assert_warns(asset, "moved to the origin from (6378137.52, 0.5, 0)");
}

static void one_mesh_bakes_mirrored_instances_right_side_out(void **state) {
    (void)state;
    add_triangle();
    GLB_FLOATS(&glb, 3, 0.6f, 0, 0.8f, 0.6f, 0, 0.8f, 0.6f, 0, 0.8f);
    glb_finish(&glb, "'nodes':[{'mesh':0},{'mesh':1,'scale':[-2,1,1],'translation':[-1,0,0]}],'"
                     "meshes':[{'primitives':[{'attributes':{'POSITION':0}}]},"
                     "{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1}}]}]");
    const wn_asset *asset =
        load((wn_asset_desc){.bytes = glb.file, .size = glb.file_size, .flags = WN_ASSET_ONE_MESH});
    const wn_asset_part *part = asset->meshes[0]->parts[0];
    double facing[3];
    assert_true(asset->mesh_count == 1 && asset->instance_count == 1 &&
                asset->meshes[0]->part_count == 1);
    assert_box(asset, -3, 0, 0, 1, 1, 0);
    assert_true(area_of(asset->meshes[0], 0, facing) == 1.5 && facing[2] == 1.5);
    assert_floats(part->normals + 3 * vertex_at(asset, 1, 0, 0), 0, 0, 1);
    assert_floats(part->normals + 3 * vertex_at(asset, -3, 0, 0), -0.3511f, 0, 0.9363f);
}

static void skins_that_stand_alike_share_a_mesh(void **state) {
    (void)state;
    add_triangle();
    glb_accessor(&glb, GLB_UBYTE, 4, 3, (const uint8_t[12]){[4] = 1}, "");
    GLB_FLOATS(&glb, 4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    const wn_asset *asset = load_glb(
        "'nodes':[{'mesh':0,'skin':0},{'mesh':0,'skin':1},{'mesh':0,'skin':2},"
        "{'children':[4]},{'translation':[1,0,0]},"
        "{'children':[6],'translation':[0,0,-3],'scale':[2,2,2],'rotation':[0,0.70710678,0,0."
        "70710678]},{'translation':[1,0,0]},"
        "{'children':[8]},{'translation':[3,0,0]}],"
        "'skins':[{'joints':[3,4]},{'joints':[5,6]},{'joints':[7,8]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}]");
    assert_true(asset->mesh_count == 2 && asset->nodes[0]->mesh == asset->nodes[1]->mesh);
    assert_true(asset->skin_count == 3 && asset->nodes[1]->skin == 1);
    assert_box(asset, 0, 0, -7, 4, 2, 0);
}

int run_gltf_tests(void) {
    const struct CMUnitTest tests[] = {
        asset_test(strips_and_fans_keep_their_front),
        asset_test(quantized_interleaved_and_sparse_accessors_are_read),
        asset_test(meshopt_streams_and_filters_are_decoded),
        asset_test(draco_is_decoded_or_refused_by_name),
        asset_test(hierarchy_places_nodes_and_instances_of_one_mesh),
        asset_test(meshes_that_differ_only_in_material_share_their_arrays),
        asset_test(morph_targets_have_the_nodes_weights_or_else_the_meshs),
        asset_test(joints_place_a_skinned_mesh_and_its_node_does_not),
        asset_test(cameras_lights_and_clips_can_be_looked_up),
        asset_test(scene_on_the_globe_is_moved_in_with_its_centimetres),
        asset_test(one_mesh_bakes_mirrored_instances_right_side_out),
        asset_test(skins_that_stand_alike_share_a_mesh),
    };
    return cmocka_run_group_tests_name("glTF", tests, NULL, NULL);
}
