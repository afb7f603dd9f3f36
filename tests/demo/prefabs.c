/* Assets in a renderer. */
#include "demo/test_app.h"

#include "assets/glb_builder.h"

enum { SQUARE_BYTES = 4 * sizeof(wn_vertex) + 6 * sizeof(uint32_t) };

static demo_app *app;
static wn_asset *asset;

/* A red square left of a green one, which is an instance of the same shape under a node. */
static int open_app(void **state) {
    (void)state;
    static glb_builder glb;
    glb_png(&glb, 1, 1, (const uint8_t[]){0, 255, 0, 255});
    GLB_FLOATS(&glb, 3, -1, 0, 0, 0, 0, 0, -1, 1, 0, 0, 1, 0);
    glb_finish(&glb,
               "'nodes':[{'mesh':0},{'name':'green','mesh':1,'translation':[1,0,0]}],'meshes':["
               "{'primitives':[{'attributes':{'POSITION':0},'mode':5,'material':0}]},{'primitives':"
               "[{'attributes':{'POSITION':0},'mode':5,'material':1}]}],"
               "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]}},{'"
               "pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
               "'textures':[{'source':0}],'images':[{'bufferView':0}]");
    app = test_app_open(&empty_scene, (demo_settings){0});
    return wn_asset_load(
               &(wn_asset_desc){sizeof(wn_asset_desc), .bytes = glb.file, .size = glb.file_size},
               &asset) != WN_OK;
}

static int close_app(void **state) {
    (void)state;
    wn_asset_destroy(asset);
    demo_app_destroy(app);
    return 0;
}

static uint64_t bytes_held_by(const wn_renderer *renderer) {
    wn_renderer_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_renderer_read_stats(renderer, &stats));
    return stats.geometry_bytes + stats.texture_bytes;
}

/* In squares, each 26 pixels a side. */
static void assert_shows(int red, int green, int blue) {
    test_app_play(app, 1, 0);
    picture image = test_app_picture(app);
    const int expected[3] = {red, green, blue};
    for (int channel = 0; channel < 3; channel++)
        assert_int_equal((pixels_mostly(&image, channel) + 338) / 676, expected[channel]);
}

static void prefab_is_placed_moved_and_taken_away_whole(void **state) {
    (void)state;
    wn_prefab *prefab;
    wn_object objects[2][2];
    mat4 transform;
    assert_ok(wn_prefab_create(app->renderer, asset, NULL, &prefab));
    assert_int_equal(wn_prefab_object_count(prefab), 2);
    assert_int_equal(bytes_held_by(app->renderer), SQUARE_BYTES + 4);
    glm_translate_make(transform, (vec3){0, 1.2f, 0});
    assert_ok(wn_prefab_place(prefab, NULL, objects[0]));
    assert_ok(wn_prefab_place(prefab, transform[0], objects[1]));
    assert_shows(2, 2, 0);

    const wn_asset_node *green = asset->nodes[wn_asset_find(asset, WN_ASSET_LIST_NODES, "green")];
    assert_ok(wn_objects_set_layers(app->scene, 1, &objects[0][green->first_instance], 0));
    assert_shows(2, 1, 0);
    glm_translate_x(transform, 3.7f); /* the green one leaves the picture */
    assert_ok(wn_prefab_move(prefab, transform[0], objects[1]));
    assert_shows(2, 0, 0);

    assert_ok(wn_objects_remove(app->scene, 3, objects[0]));
    assert_fails(wn_prefab_destroy(prefab), WN_ERROR_ARGUMENT, "still used by 1 objects");
    assert_ok(wn_objects_remove(app->scene, 1, &objects[1][1]));
    assert_ok(wn_prefab_destroy(prefab));
    assert_int_equal(bytes_held_by(app->renderer), 0);
}

static void hosts_material_takes_the_place_of_the_files(void **state) {
    (void)state;
    const wn_material_desc blue = {sizeof blue, .color = {0, 0, 1, 1}};
    wn_material materials[2] = {{0}};
    wn_prefab *prefab;
    wn_object objects[2];
    assert_ok(wn_material_create(app->renderer, &blue, &materials[1]));
    assert_ok(wn_prefab_create(app->renderer, asset,
                               &(wn_prefab_desc){sizeof(wn_prefab_desc), .materials = materials,
                                                 .material_count = asset->material_count},
                               &prefab));
    assert_ok(wn_prefab_place(prefab, NULL, objects));
    assert_shows(1, 0, 1);
    assert_int_equal(bytes_held_by(app->renderer), SQUARE_BYTES);
    assert_ok(wn_objects_remove(app->scene, 2, objects));
    assert_ok(wn_prefab_destroy(prefab));
    assert_ok(wn_material_destroy(app->renderer, materials[1]));
}

/* In a renderer of the fixture's context, whose allocator can refuse. It keeps the last prefab. */
static void prefab_that_lacks_memory_leaves_nothing_in_the_renderer(void **state) {
    (void)state;
    wn_renderer *renderer;
    wn_prefab *prefab = NULL;
    uint32_t refusals = 0;
    assert_ok(wn_renderer_create(fixture_context(), NULL, &renderer));
    while (!prefab) {
        assert_int_equal(bytes_held_by(renderer), 0);
        fixture_heap()->fail_countdown = ++refusals;
        wn_result result = wn_prefab_create(renderer, asset, NULL, &prefab);
        fixture_heap()->fail_countdown = 0;
        assert_true(result == WN_OK || result == WN_ERROR_MEMORY);
    }
    assert_true(refusals > 8);
    wn_renderer_destroy(renderer);
}

static void placement_outlives_one_of_its_objects_and_any_can_be_cleared(void **state) {
    (void)state;
    wn_prefab *prefabs[2];
    wn_object objects[2];
    mat4 transform;
    for (int i = 0; i < 2; i++) {
        assert_ok(wn_prefab_create(app->renderer, asset, NULL, &prefabs[i]));
        glm_translate_make(transform, (vec3){0, -1.2f * (float)i, 0});
        assert_ok(wn_prefab_place(prefabs[i], transform[0], i ? NULL : objects));
    }
    assert_ok(wn_objects_remove(app->scene, 1, &objects[0]));
    assert_ok(wn_prefab_move(prefabs[0], NULL, objects));
    assert_shows(1, 2, 0);
    assert_ok(wn_prefab_remove_all(prefabs[1]));
    assert_shows(0, 1, 0);
    assert_ok(wn_prefab_remove(prefabs[0], objects));
    assert_ok(wn_prefab_destroy(prefabs[0]));
    assert_ok(wn_prefab_destroy(prefabs[1]));
}

static void files_material_is_read_and_changed(void **state) {
    (void)state;
    wn_prefab *prefab;
    const wn_prefab_desc too_few = {sizeof too_few, &(wn_material){0}, .material_count = 1};
    assert_fails(wn_prefab_create(app->renderer, asset, &too_few, &prefab), WN_ERROR_ARGUMENT,
                 "desc->material_count (1) must be the asset's 2");
    assert_ok(wn_prefab_create(app->renderer, asset, NULL, &prefab));
    assert_ok(wn_prefab_place(prefab, NULL, NULL));
    for (uint32_t i = 0; i < 2; i++) {
        wn_material_desc desc = {.struct_size = sizeof desc};
        assert_ok(wn_material_read(app->renderer, wn_prefab_material(prefab, i), &desc));
        desc.color[0] = 0;
        desc.color[2] = 1;
        assert_ok(wn_material_update(app->renderer, wn_prefab_material(prefab, i), &desc));
    }
    assert_shows(0, 1, 1); /* the second has kept its texture */
    assert_ok(wn_prefab_remove_all(prefab));
    assert_ok(wn_prefab_destroy(prefab));
}

int run_prefab_tests(void) {
    const struct CMUnitTest tests[] = {
        shared_app_test(prefab_is_placed_moved_and_taken_away_whole),
        shared_app_test(hosts_material_takes_the_place_of_the_files),
        shared_app_test(prefab_that_lacks_memory_leaves_nothing_in_the_renderer),
        shared_app_test(placement_outlives_one_of_its_objects_and_any_can_be_cleared),
        shared_app_test(files_material_is_read_and_changed),
    };
    return cmocka_run_group_tests(tests, open_app, close_app);
}
