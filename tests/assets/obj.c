/* OBJ and its materials, and the formats that assimp reads. */
#include "assets/loading.h"

#include "common/noise.h"

#include <stb_image_write.h>

#include <stdio.h>

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"

static const wn_asset_material *material_named(const wn_asset *asset, const char *name) {
    const uint32_t index = wn_asset_find(asset, WN_ASSET_LIST_MATERIALS, name);
    assert_int_not_equal(index, WN_ASSET_NONE);
    return asset->materials[index];
}

static const wn_asset *load_with(const char *library) {
    scratch_write("m.mtl", library);
    return load_text("mtllib m.mtl\nusemtl m\n" SQUARE "vt 0.25 0.25\nf 1/1 2/1 3/1 4/1\n");
}

static void objects_groups_and_materials_keep_their_names(void **state) {
    (void)state;
    scratch_write("sample.mtl", mtl_sample);
    const wn_asset *asset = load_text(obj_sample);
    assert_true(asset->mesh_count == 2 && asset->instance_count == 2 && asset->triangles == 3 + 2);
    assert_string_equal(asset->meshes[0]->name, "box lid");
    assert_string_equal(asset->nodes[1]->name, "side");
    const wn_asset_part *lid = asset->meshes[0]->parts[0];
    assert_floats(lid->uvs + 2 * vertex_at(asset, 0, 0, 0), 0, 1);
    assert_floats(lid->colors + 4 * vertex_at(asset, 1, 0, 0), 1, 1, 0, 1);

    const wn_asset_material *paint = material_named(asset, "red paint"),
                            *glass = material_named(asset, "glass");
    assert_ptr_equal(asset->materials[lid->material], paint);
    assert_floats(paint->color, 1, 0, 0, 1); /* its picture is missing */
    assert_float_equal(paint->roughness, 0.5, 1e-6);
    assert_true(glass->flags == (WN_MATERIAL_BLENDED | WN_MATERIAL_DOUBLE_SIDED) &&
                glass->color[3] == 0.5f);
    assert_true(glass->roughness == 0.25f && glass->emissive[2] == 1);
    assert_warns(asset, "sample.mtl: aniso is left out");
    assert_warns(asset, "cannot find gone.png");
    assert_warns(asset, "points and lines");
}

static void smoothing_groups_decide_normals_that_are_missing(void **state) {
    (void)state;
#define ROOF(first, second)                                                                        \
    "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\nvt 0 0\nvt 1 1\n" first "f 1/1 2/1 3/1\n" second         \
    "f 2/2 1/2 4/2\n"
    static const char *const files[] = {ROOF("s 1\n", ""), ROOF("", ""), ROOF("s 1\n", "s 2\n"),
                                        ROOF("s on\n", "s off\n")};
    for (size_t i = 0; i < 4; i++) {
        const wn_asset *asset = load_text(files[i]);
        const float *normal = asset->meshes[0]->parts[0]->normals + 3 * vertex_at(asset, 0, 1, 0);
        assert_float_equal(normal[1], (i == 0 ? 1 : sqrt(0.5)), 1e-5);
    }
}

static void concave_polygon_is_cut_within_its_outline(void **state) {
    (void)state;
    static const char *const files[] = {
        "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 1 2 0\nv 1 1 0\nv 0 1 0\nf 3 4 5 6 1 2\n",
        "v -1 0 0\nv 0 3 0\nv 1 0 0\nv 0 6 0\nf 1 2 3 4\n",
        /* A frame, whose hole is reached by a slit. */
        "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv .5 .5 0\nv .5 1.5 0\nv 1.5 1.5 0\nv 1.5 .5 0\nf 1 2 "
        "3 4 1 5 6 7 8 5\n"};
    for (size_t i = 0; i < 3; i++) {
        double facing[3];
        assert_float_equal(area_of(load_text(files[i])->meshes[0], 0, facing), 3, 1e-6);
    }
}

static void invisible_material_is_drawn_solid_with_a_warning(void **state) {
    (void)state;
    static const char *const libraries[] = {"newmtl m\nd 0\n", "newmtl m\nTr 1\n"};
    for (size_t i = 0; i < 2; i++) {
        const wn_asset *asset = load_with(libraries[i]);
        assert_true(material_named(asset, "m")->color[3] == 1 &&
                    material_named(asset, "m")->flags == WN_MATERIAL_DOUBLE_SIDED);
        assert_warns(asset, "drawn solid");
    }
    assert_floats(material_named(load_with("newmtl m\nTr 0.25\nKD 0.5\n"), "m")->color, 0.5f, 0.5f,
                  0.5f, 0.75f);
    assert_true(material_named(load_with("newmtl m\nd 1\nTr 1\n"), "m")->color[3] == 1);
    assert_warns(load_with("newmtl m\nKd 0,8 0,1 0,1\n"), "m.mtl, line 2: Kd is left out");
    assert_warns(load_with("newmtl other\n"), "no library has the material 'm'");
}

static void opacity_map_cuts_holes_by_its_alpha_or_its_shade(void **state) {
    (void)state;
    assert_true(
        stbi_write_png("leaf.png", 2, 1, 4, (const uint8_t[]){0, 200, 0, 255, 0, 200, 0, 0}, 0));
    assert_true(stbi_write_png("mask.png", 2, 1, 1, (const uint8_t[]){30, 220}, 0));
    const wn_asset *asset = load_with("newmtl m\nmap_Kd leaf.png\nmap_d leaf.png\n");
    assert_true(material_named(asset, "m")->flags & WN_MATERIAL_ALPHA_TEST);
    assert_memory_equal(asset->images[0]->pixels, "\0\xc8\0\xff\0\xc8\0\0", 8);
    asset = load_with("newmtl m\nmap_Kd leaf.png\nmap_d mask.png\nbump mask.png\n");
    assert_memory_equal(asset->images[0]->pixels, "\0\xc8\0\x1e\0\xc8\0\xdc", 8);
    assert_warns(asset, "bump map of heights");

    /* OBJ's (0.25, 0.25) goes to (1, 1.25), which from the top is (1, -0.25). */
    asset = load_with("newmtl m\nmap_Kd -s 2 3 -o 0.5 0.5 0 -clamp on leaf.png\n");
    const wn_asset_map *map = &material_named(asset, "m")->color_map;
    const float *uv = asset->meshes[0]->parts[0]->uvs;
    assert_true(uv[0] * map->scale[0] + map->offset[0] == 1 &&
                uv[1] * map->scale[1] + map->offset[1] == -0.25f);
    assert_int_equal(map->flags, WN_MAP_CLAMP_U | WN_MAP_CLAMP_V);
}

static void bad_statement_is_refused_by_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"v 0 0 0\r\nv 0,5 1 0\r\n", "line 2: '0,5' has a comma"},
        {"# a comment\nv 0 0 one\n", "line 2: 'one' is not a number"},
        {"v 0 0\n", "line 1: v has only 2 numbers"},
        {SQUARE "f 1 2 5\nf 1 2 3\n", "line 5: the index 5 is out of range: there are 4 v lines"},
        {SQUARE "f 0 1 2\n", "line 5: '0' is out of range"},
        {SQUARE "f -1 -2 -5\n", "line 5: '-5' is out of range"},
        {SQUARE "f 1 2 3.5\n", "line 5: '3.5' is not a corner"},
        {"<html>Not found</html>\n", "it is not glTF, GLB or OBJ"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        refuse_text(cases[i][0], WN_ERROR_FORMAT, cases[i][1]);
    }
    static char fan[sizeof SQUARE + (size_t)2 * 16386] = SQUARE "f";
    for (size_t i = sizeof SQUARE; i + 2 < sizeof fan; i++) {
        fan[i] = " 1"[(i - sizeof SQUARE) % 2];
    }
    refuse_text(fan, WN_ERROR_LIMIT, "limit of 16384 corners");
}

static void ply_and_stl_come_through_assimp(void **state) {
    (void)state;
    scratch_write("scan.PLY",
                  "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float "
                  "y\nproperty float z\n"
                  "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\n"
                  "property list uchar int vertex_indices\nend_header\n0 0 0 255 188 0\n2 0 0 0 0 "
                  "0\n0 3 0 0 0 0\n3 0 1 2\n");
    static const char stl[] = "solid part\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 2 "
                              "0 0\nvertex 0 3 0\nendloop\nendfacet\nendsolid part\n";
#ifdef TEST_ASSIMP
    const wn_asset *asset = load((wn_asset_desc){.path = "scan.PLY"});
    assert_box(asset, 0, 0, 0, 2, 3, 0);
    assert_floats(asset->meshes[0]->parts[0]->colors + 4 * vertex_at(asset, 0, 0, 0), 1, 0.503f, 0,
                  1);
    asset = load((wn_asset_desc){.path = "part.stl", .bytes = stl, .size = sizeof stl - 1});
    assert_box(asset, 0, 0, 0, 2, 3, 0);
    assert_floats(asset->meshes[0]->parts[0]->normals, 0, 0, 1);
    scratch_write("cut.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x");
    refuse((wn_asset_desc){.path = "cut.ply"}, WN_ERROR_FORMAT, "no end_header");
    scratch_write("cut.ply",
                  "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nend_header\n1\n");
    refuse((wn_asset_desc){.path = "cut.ply"}, WN_ERROR_FORMAT, "it has 1 of its 3 lines");
    scratch_write("notes.txt", "not a model");
    refuse((wn_asset_desc){.path = "notes.txt"}, WN_ERROR_FORMAT, "notes.txt");
#else
    refuse((wn_asset_desc){.path = "part.stl", .bytes = stl, .size = sizeof stl - 1},
           WN_ERROR_UNSUPPORTED, "no assimp");
#endif
}

static void any_star_keeps_its_area_and_its_side(void **state) {
    (void)state;
    static char text[400 * 48];
    demo_random random = {3};
    for (int trial = 0; trial < 60; trial++) {
        const int count = trial < 57 ? 4 + trial : 400, across = trial % 3,
                  way = trial % 2 ? 1 : -1;
        const double step = 2 * acos(-1) / count;
        double radii[400], area = 0, facing[3];
        char *at = text;
        for (int i = 0; i < count; i++) {
            double place[3] = {5, 5, 5};
            radii[i] = demo_random_between(&random, 0.2f, 1);
            place[(across + 1) % 3] += radii[i] * cos(i * step);
            place[(across + 2) % 3] += radii[i] * sin(i * step) * way;
            at += sprintf(at, "v %.7f %.7f %.7f\n", place[0], place[1], place[2]);
        }
        *at++ = 'f';
        for (int i = 0; i < count; i++) {
            at += sprintf(at, " %d", i + 1);
            area += radii[i] * radii[(i + 1) % count] * sin(step) / 2;
        }
        const wn_asset *asset = load_text(text);
        assert_float_equal(area_of(asset->meshes[0], 0, facing), area, 1e-4);
        assert_true(facing[across] * way > 0 && asset->warning_count == 0);
    }
    assert_warns(load_text(SQUARE "v 3 0 0\nf 1 3 4 5\n"), "cross themselves");
}

static void winding_road_keeps_its_area(void **state) {
    (void)state;
    enum { STEPS = 600 };
    static char text[2 * STEPS * 40];
    char *at = text;
    for (int i = 0; i < 2 * STEPS; i++) {
        const int step = i < STEPS ? i : 2 * STEPS - 1 - i;
        at += sprintf(at, "v %d %.6f 0\n", step, 20 * sin(step / 9.0) + (i < STEPS ? 0 : 0.25));
    }
    *at++ = 'f';
    for (int i = 0; i < 2 * STEPS; i++) {
        at += sprintf(at, " %d", i + 1);
    }
    double facing[3];
    assert_float_equal(area_of(load_text(text)->meshes[0], 0, facing), (0.25 * (STEPS - 1)), 0.01);
}

static void slips_that_other_readers_pass_are_warnings(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {SQUARE "f 1/1 2/1 3/1\n", "line 5: the index 1 is past the 0 vt lines"},
        {SQUARE "f +1//9 +2//9 +3//9\n", "line 5: the index 9 is past the 0 vn lines"},
        {SQUARE "v 0 0 1.#INF\nv nan -nan 0\nf 1 2 5\nf 1 2 3\n",
         "a vertex that is huge or not finite"},
        {SQUARE "f 1 2\nf 1 2 3\n", "fewer than three corners"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const wn_asset *asset = load_text(cases[i][0]);
        assert_box(asset, 0, 0, 0, 1, 1, 0);
        assert_int_equal(asset->triangles, 1);
        assert_warns(asset, cases[i][1]);
    }
    assert_floats(
        load_text("v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nv 5 5 5 nan nan nan\nf 1 2 3\n")
            ->meshes[0]
            ->parts[0]
            ->colors,
        1, 0, 0, 1);
    const wn_asset *asset = load_text("o Box #1\nv 0 0 0 255 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_string_equal(asset->meshes[0]->name, "Box #1");
    assert_floats(asset->meshes[0]->parts[0]->colors + 4 * vertex_at(asset, 0, 0, 0), 1, 0, 0, 1);
    assert_floats(asset->meshes[0]->parts[0]->colors + 4 * vertex_at(asset, 1, 0, 0), 1, 1, 1, 1);
}

static void library_is_used_when_renamed_or_not_called_for(void **state) {
    (void)state;
    assert_true(stbi_write_png("normals.png", 1, 1, 3, (const uint8_t[]){128, 128, 255}, 0));
    scratch_write("new.mtl", "newmtl only\nKd 0 1 0\nnorm normals.png\nbump heights.png\n");
    scratch_write("new.obj", "mtllib old.mtl\n" SQUARE "f 1 2 3\n");
    const wn_asset *asset = load((wn_asset_desc){.path = "new.obj"});
    const wn_asset_material *used = asset->materials[asset->meshes[0]->parts[0]->material];
    assert_floats(used->color, 0, 1, 0, 1);
    assert_string_equal(asset->images[used->normal_map.image]->name, "normals.png");
    assert_warns(asset, "new.mtl is read in the place of old.mtl");
}

int run_obj_tests(void) {
    const struct CMUnitTest tests[] = {
        asset_test(objects_groups_and_materials_keep_their_names),
        asset_test(smoothing_groups_decide_normals_that_are_missing),
        asset_test(concave_polygon_is_cut_within_its_outline),
        asset_test(invisible_material_is_drawn_solid_with_a_warning),
        asset_test(opacity_map_cuts_holes_by_its_alpha_or_its_shade),
        asset_test(bad_statement_is_refused_by_its_line),
        asset_test(ply_and_stl_come_through_assimp),
        asset_test(any_star_keeps_its_area_and_its_side),
        asset_test(winding_road_keeps_its_area),
        asset_test(slips_that_other_readers_pass_are_warnings),
        asset_test(library_is_used_when_renamed_or_not_called_for),
    };
    return cmocka_run_group_tests_name("OBJ", tests, NULL, NULL);
}
