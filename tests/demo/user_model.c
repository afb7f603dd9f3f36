#include "demo/test_app.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "assets/glb_builder.h"
#include "common/files.h"
#include "scenes/battle/user_model.h"

/* One app serves them all, with one object that takes each model in turn. */
static demo_app *app;
static wn_object shown;

static int open_app(void **state) {
    (void)state;
    app = test_app_open(&empty_scene, (demo_settings){0});
    return 0;
}

static int close_app(void **state) {
    (void)state;
    demo_app_destroy(app);
    return 0;
}

static uint64_t show(const char *path) {
    battle_user_model loaded;
    assert_done(app, user_model_load(app, path, 1.5f, &loaded));
    if (shown.generation)
        assert_ok(wn_objects_remove(app->scene, 1, &shown));
    assert_ok(wn_objects_add(app->scene, loaded.model, 1, loaded.standing[0], 0, &shown));
    test_app_play(app, 1, 0);
    return loaded.triangles;
}

static picture picture_of(const char *path, const char *text) {
    scratch_write(path, text);
    show(path);
    return test_app_picture(app);
}

static void sample_models_have_their_expected_triangles(void **state) {
    (void)state;
    const char *samples = getenv("WINNOW_SAMPLE_FILES");
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/models/expected.tsv", samples ? samples : "");
    FILE *expected = fopen(path, "r");
    if (!expected)
        skip();
    char line[256];
    int checked = 0;
    assert_non_null(fgets(line, sizeof line, expected));
    for (; fgets(line, sizeof line, expected); checked++) {
        int name_length = (int)strcspn(line, "\t");
        uint64_t triangles = strtoull(line + name_length, NULL, 10);
        (void)snprintf(path, sizeof path, "%s/models/%.*s", samples, name_length, line);
        assert_int_equal(show(path), triangles);
        assert_int_equal(test_app_stats(app).listed, 1);
    }
    (void)fclose(expected);
    assert_true(checked > 0);
}

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
#define MAPPED_FACE "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"

static picture red_square(void) {
    scratch_write("red.mtl", "newmtl red\nKd 1 0 0\n");
    picture image = picture_of("red.obj", "mtllib red.mtl\n" SQUARE "usemtl red\nf 1 2 3 4\n");
    assert_in_range(pixels_mostly(&image, 0), 54 * 54, 57 * 57); /* 2.12 a side, from 4 away */
    return image;
}

static void obj_is_read_however_it_was_saved(void **state) {
    (void)state;
    picture reference = red_square();
    scratch_write("Wide Name.MTL", "\xef\xbb\xbfnewmtl red \r\n\tKd 1 0 0");
    const char *files[][2] = {
        {"SHOUTED.OBJ", "mtllib RED.MTL\n" SQUARE "usemtl red\nf 1 2 3 4\n"},
        {"w\xc3\xbcrfel \xe7\xae\xb1.obj", "mtllib red.mtl\n" SQUARE "usemtl red\nf 1 2 3 4"},
        {"windows.obj", "\xef\xbb\xbfv 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\n"
                        "mtllib wide name.mtl \r\nusemtl red\r\nf 1 2 3 4\r\n"},
        {"indented.obj", "mtllib red.mtl\r  v 0 0 0\r\tv 1 0 0\rv 1 1 0\rv 0 1 0\r usemtl red\r"
                         " f -4 -3 -2 -1\r"},
        {"millimetres.obj", "mtllib red.mtl\nv 0 0 0\nv 9000 0 0\nv 9000 9000 0\nv 0 9000 0\n"
                            "usemtl red\nf 1 2 3 4\n"},
        {"far.obj", "mtllib red.mtl\nv 500000 -70 4000000\nv 500008 -70 4000000\n"
                    "v 500008 -62 4000000\nv 500000 -62 4000000\nusemtl red\nf 1 2 3 4\n"},
        {"survey.obj", "mtllib red.mtl\nv 500000.01 5400000.1 90\nv 500000.11 5400000.1 90\n"
                       "v 500000.11 5400000.2 90\nv 500000.01 5400000.2 90\nusemtl red\nf 1 2 3 4"},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        picture image = picture_of(files[i][0], files[i][1]);
        if (pixels_differing(&image, &reference) > 0)
            fail_msg("%s looks different", files[i][0]);
    }
}

static void utf16_is_read(void **state) {
    (void)state;
    picture reference = red_square();
    char *text = scratch_read("red.obj");
    char wide[256] = {'\xff', '\xfe'};
    for (size_t i = 0; text[i]; i++)
        wide[2 + 2 * i] = text[i];
    assert_done(app, demo_write_file("wide.obj", wide, 2 + 2 * strlen(text), &app->error));
    free(text);
    show("wide.obj");
    picture image = test_app_picture(app);
    assert_int_equal(pixels_differing(&image, &reference), 0);
}

static void texture_is_found_and_stands_upright(void **state) {
    (void)state;
    const uint8_t green_over_blue[] = {0, 255, 0, 0, 255, 0, 0, 0, 255, 0, 0, 255};
    mkdir("Maps", 0700);
    assert_done(app, demo_write_png("Maps/Two Tone.png", green_over_blue, 1, 4, &app->error));
    const char *libraries[] = {"newmtl m\nKd 0 0 0\nmap_Kd Maps/Two Tone.png\n",
                               "newmtl m\nmap_Kd maps\\two%20tone.PNG\n"};
    for (int i = 0; i < 2; i++) {
        scratch_write("m.mtl", libraries[i]);
        picture image = picture_of("m.obj", "mtllib m.mtl\n" SQUARE "usemtl m\n" MAPPED_FACE);
        assert_true(image.rgb[38][96][1] > 150 && image.rgb[38][96][2] < 80);
        assert_true(image.rgb[66][96][2] > 150 && image.rgb[66][96][1] < 80);
    }
}

static void missing_textures_and_materials_are_left_out(void **state) {
    (void)state;
    picture reference = red_square();
    scratch_write("junk.png", "not a picture");
    const char *libraries[] = {"newmtl m\nKd 1 0 0\nmap_Kd gone.png\n",
                               "newmtl m\nKd 1 0 0\nmap_Kd junk.png\n"};
    for (int i = 0; i < 2; i++) {
        scratch_write("m.mtl", libraries[i]);
        picture image = picture_of("m.obj", "mtllib m.mtl\n" SQUARE "usemtl m\n" MAPPED_FACE);
        assert_int_equal(pixels_differing(&image, &reference), 0);
    }
    picture grey = picture_of("grey.obj", "mtllib gone.mtl\n" SQUARE "usemtl m\nf 1 2 3 4\n");
    assert_true(grey.rgb[54][96][1] > 100);
}

/* A red one-sided triangle twice: as it is, and under a parent that mirrors it and moves
 * it aside. */
static void mirrored_node_keeps_its_outside_showing(void **state) {
    (void)state;
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    assert_done(app, demo_write_file("corner s.bin", corners, sizeof corners, &app->error));
    picture image = picture_of(
        "pair.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0,1]}],"
        "\"nodes\":[{\"mesh\":0},{\"scale\":[-1,1,1],\"translation\":[-1,0,0],\"children\":[2]},"
        "{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":"
        "0}]}],"
        "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorFactor\":[1,0,0,1],"
        "\"metallicFactor\":0}}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
        "\"buffers\":[{\"uri\":\"corner%20s.bin\",\"byteLength\":36}]}");
    assert_int_equal(test_app_stats(app).triangles, 2);
    assert_true(image.rgb[74][96 - 18][0] > 150 && image.rgb[74][96 + 18][0] > 150);
    assert_int_equal(image.rgb[74][96][0], 0);
}

static void write_ball(const char *path) {
    demo_mesh ball = {0};
    demo_mesh_blob(&ball, &(demo_blob){.radii = {1, 1, 1}, .subdivisions = 5});
    FILE *file = fopen(path, "w");
    for (uint32_t i = 0; i < ball.vertex_count; i++) {
        const float *at = ball.vertices[i].position;
        (void)fprintf(file, "v %f %f %f\n%s", at[0], at[1], at[2],
                      i % 3 == 2 ? "f -3 -2 -1\n" : "");
    }
    assert_int_equal(fclose(file), 0);
    demo_mesh_free(&ball);
}

static void levels_shed_triangles_but_keep_the_outline(void **state) {
    (void)state;
    write_ball("ball.obj");
    assert_int_equal(show("ball.obj"), 8192);
    app->lod_scale = 1000;
    test_app_play(app, 1, 0);
    picture finest = test_app_picture(app);
    uint64_t triangles = test_app_stats(app).triangles;
    assert_int_equal(triangles, 8192);

    app->lod_scale = 1;
    test_app_play(app, 1, 0);
    picture chosen = test_app_picture(app);
    assert_true(test_app_stats(app).triangles < 1500);
    assert_true(pixels_differing(&finest, &chosen) < 150); /* a pixel all round its rim */

    app->lod_scale = 0.1f;
    test_app_play(app, 1, 0);
    assert_in_range(test_app_stats(app).triangles, 4, 120);
    app->lod_scale = 1;
}

static void assert_refused(const char *path, const char *words) {
    battle_user_model loaded;
    if (user_model_load(app, path, 1, &loaded) || !strstr(app->error.text, words))
        fail_msg("%s: %s", path, app->error.text);
}

static void bad_models_are_refused_with_the_cause(void **state) {
    (void)state;
    scratch_write("lines.obj", SQUARE "l 1 2 3 4\n");
    scratch_write("point.obj", "v 1 1 1\nv 1 1 1\nv 1 1 1\nf 1 2 3\n");
    scratch_write("nan.obj", "v 0 0 0\nv 1 0 0\nv nan 1 0\nf 1 2 3\n");
    scratch_write("range.obj", SQUARE "f 1 2 9\n");
    scratch_write("cut.gltf", "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"no");
    scratch_write("empty.glb", "");
    const char *cases[][2] = {{"absent.obj", "No such file"}, {".", "not a regular file"},
                              {"lines.obj", "no triangles"},  {"point.obj", "one point"},
                              {"nan.obj", "not finite"},      {"range.obj", "out of range"},
                              {"cut.gltf", "cut.gltf"},       {"empty.glb", "is empty"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(cases[i][0], cases[i][1]);
}

/* A square that its first two clips leave where it is, and that its walk lifts. */
static void character_takes_its_walk_and_copies_are_out_of_step(void **state) {
    (void)state;
    enum { COPIES = 8 };
    static glb_builder glb;
    demo_error error;
    GLB_FLOATS(&glb, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    GLB_FLOATS(&glb, 1, 0, 1);
    GLB_FLOATS(&glb, 3, 0, 0, 0, 0, 0, 0);
    GLB_FLOATS(&glb, 3, 0, 0, 0, 0, 8, 0);
#define CLIP(name, values)                                                                         \
    "{'name':'" name "','samplers':[{'input':1,'output':" values "}],"                             \
    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}"
    glb_finish(
        &glb,
        "'nodes':[{'mesh':0}],'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]}}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':5,'material':0}]}],"
        "'animations':[" CLIP("Run", "2") "," CLIP("Walk_Back", "2") "," CLIP("WALKING", "3") "]");
    assert_true(demo_write_file("walker.glb", glb.file, glb.file_size, &error));
    battle_user_model loaded;
    wn_object copies[COPIES];
    assert_done(app, user_model_load(app, "walker.glb", 0.15f, &loaded));
    assert_ok(wn_objects_remove(app->scene, shown.generation > 0, &shown));
    shown = (wn_object){0};
    for (int i = 0; i < COPIES; i++) {
        loaded.standing[3][0] += 0.3f;
        assert_ok(wn_objects_add(app->scene, loaded.model, 1, loaded.standing[0], 0, &copies[i]));
    }
    assert_done(app, user_model_play(app, &loaded, COPIES, copies));
    test_app_play(app, 1, 0);
    picture image = test_app_picture(app);
    int rows = 0; /* each square has 6 */
    for (int y = 0; y < TEST_APP_HEIGHT; y++) {
        bool red = false;
        for (int x = 0; x < TEST_APP_WIDTH; x++)
            red |= image.rgb[y][x][0] > 100;
        rows += red;
    }
    assert_true(rows > 18);
    assert_ok(wn_objects_remove(app->scene, COPIES, copies));
}

int run_user_model_tests(void) {
    const struct CMUnitTest tests[] = {
        shared_app_test(sample_models_have_their_expected_triangles),
        shared_app_test(obj_is_read_however_it_was_saved),
        shared_app_test(utf16_is_read),
        shared_app_test(texture_is_found_and_stands_upright),
        shared_app_test(missing_textures_and_materials_are_left_out),
        shared_app_test(mirrored_node_keeps_its_outside_showing),
        shared_app_test(levels_shed_triangles_but_keep_the_outline),
        shared_app_test(bad_models_are_refused_with_the_cause),
        shared_app_test(character_takes_its_walk_and_copies_are_out_of_step),
    };
    return cmocka_run_group_tests(tests, open_app, close_app);
}
