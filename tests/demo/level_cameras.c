/* Where a level is seen from: its animated cameras, and the benchmark's tour. */
#include "demo/test_app.h"

#include <stdio.h>
#include <string.h>

#include "assets/glb_builder.h"
#include "scenes/level/viewpoint.h"

#define LENS "{'type':'perspective','perspective':{'yfov':1,'znear':0.1}}"
#define FLOOR_MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':5}]}]"

static glb_builder glb;

/* Its first accessor is a square from -1 to 1 that faces up. */
static void begin_file(void) {
    memset(&glb, 0, sizeof glb);
    GLB_FLOATS(&glb, 3, -1, 0, 1, 1, 0, 1, -1, 0, -1, 1, 0, -1);
}

static demo_flight choose(const char *members, demo_settings settings, level_viewpoint *viewpoint) {
    wn_asset *asset;
    demo_error error;
    demo_flight flight = {.seconds = LEVEL_FLIGHT_SECONDS};
    glb_finish(&glb, members);
    assert_ok(wn_asset_load(
        &(wn_asset_desc){sizeof(wn_asset_desc), .bytes = glb.file, .size = glb.file_size}, &asset));
    settings.size[0] = settings.size[1] = 100;
    assert_true(level_viewpoint_choose(viewpoint, asset, &settings, &flight, &error));
    wn_asset_destroy(asset);
    return flight;
}

static demo_camera expect_at(const level_viewpoint *viewpoint, double time, vec3 position) {
    demo_camera camera;
    level_viewpoint_at(viewpoint, time, &camera);
    if (glm_vec3_distance(camera.position, position) > 2e-3f)
        fail_msg("at %g s it is at %g, %g, %g", time, (double)camera.position[0],
                 (double)camera.position[1], (double)camera.position[2]);
    return camera;
}

static void camera_follows_each_kind_of_key(void **state) {
    (void)state;
    /* At a quarter of the way, Hermite's weights are 27/32, 9/64, 5/32 and -3/64. */
    static const struct {
        const char *interpolation;
        int values;
        float x;
    } kinds[] = {{"LINEAR", 2, 2},
                 {"STEP", 2, 0},
                 {"CUBICSPLINE", 3, 8 * 5.0f / 32 + 2 * (4 * 9.0f / 64 - 16 * 3.0f / 64)}};
    for (size_t i = 0; i < 3; i++) {
        begin_file();
        GLB_FLOATS(&glb, 1, 1, 3);
        GLB_FLOATS(&glb, 3, 0, 1, 0, 8, 1, 0);
        GLB_FLOATS(&glb, 3, 99, 0, 0, 0, 1, 0, 4, 0, 0, 16, 0, 0, 8, 1, 0, 99, 0, 0);
        char members[1024];
        (void)snprintf(members, sizeof members,
                       FLOOR_MESH
                       ",'cameras':[" LENS "],'nodes':[{'mesh':0},{'camera':0}],"
                       "'animations':[{'samplers':[{'input':1,'output':%d,'interpolation':'%s'}],"
                       "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]}]",
                       kinds[i].values, kinds[i].interpolation);
        level_viewpoint viewpoint;
        demo_flight flight = choose(members, (demo_settings){0}, &viewpoint);
        assert_true(flight.kind == DEMO_FLIGHT_ANIMATION && flight.seconds == 3);
        expect_at(&viewpoint, 0.5, (vec3){0, 1, 0}); /* before its first key */
        expect_at(&viewpoint, 1.5, (vec3){kinds[i].x, 1, 0});
        expect_at(&viewpoint, 3, (vec3){8, 1, 0});
        level_viewpoint_free(&viewpoint);
    }
}

/* A still camera comes first. The other rides 2 m out on an arm, which stands 10 m off and turns a
 * right angle in one clip while the camera rises in another. The second key is the negated form. */
static demo_flight choose_in_rig(demo_settings settings, level_viewpoint *viewpoint) {
    begin_file();
    GLB_FLOATS(&glb, 1, 0, 3);
    GLB_FLOATS(&glb, 4, 0, 0, 0, 1, 0, -0.70710678f, 0, -0.70710678f);
    GLB_FLOATS(&glb, 3, 0, 0, 2, 0, 6, 2);
    return choose(
        FLOOR_MESH
        ",'cameras':[" LENS "," LENS "],'nodes':[{'mesh':0},{'name':'still','camera':0},"
        "{'translation':[10,0,0],'children':[3]},{'children':[4]},{'name':'crane','camera':1}],"
        "'animations':[{'samplers':[{'input':1,'output':2}],"
        "'channels':[{'sampler':0,'target':{'node':3,'path':'rotation'}}]},"
        "{'samplers':[{'input':1,'output':3}],"
        "'channels':[{'sampler':0,'target':{'node':4,'path':'translation'}}]}]",
        settings, viewpoint);
}

static void benchmark_takes_the_camera_that_moves_with_its_rig(void **state) {
    (void)state;
    level_viewpoint viewpoint;
    demo_flight flight = choose_in_rig((demo_settings){.measured = true}, &viewpoint);
    assert_string_equal(flight.camera, "crane");
    demo_camera camera = expect_at(&viewpoint, 1, (vec3){11, 2, sqrtf(3)});
    assert_true(glm_vec3_distance(camera.forward, (vec3){-0.5f, 0, -sqrtf(0.75f)}) < 1e-4f);
    level_viewpoint_free(&viewpoint);

    flight = choose_in_rig((demo_settings){.measured = true, .camera = "still"}, &viewpoint);
    assert_true(flight.kind == DEMO_FLIGHT_CAMERA && flight.seconds == 0);
    flight = choose_in_rig((demo_settings){0}, &viewpoint);
    assert_string_equal(flight.camera, "still");
}

/* A floor of 40 m. Over its west half is a ceiling at 3 m. Over its east half is the top of a block
 * 5 m high, which has no underside. The floor and the block are mirrored. */
static void tour_stands_on_floors_indoors_and_never_inside_a_solid(void **state) {
    (void)state;
    level_viewpoint viewpoint;
    begin_file();
    demo_flight flight = choose(
        FLOOR_MESH ",'cameras':[" LENS "],'nodes':[{'mesh':0,'scale':[-20,1,20]},{'camera':0},"
                   "{'mesh':0,'translation':[-10,3,0],'scale':[10,1,20],'rotation':[1,0,0,0]},"
                   "{'mesh':0,'translation':[10,5,0],'scale':[10,1,-20]}]",
        (demo_settings){.measured = true}, &viewpoint);
    assert_true(flight.kind == DEMO_FLIGHT_TOUR && flight.stops == 6 && flight.unused_cameras == 1);
    int indoors = 0;
    for (int stop = 0; stop < 6; stop++) {
        demo_camera camera;
        demo_camera later;
        level_viewpoint_at(&viewpoint, 25 + 6 * stop, &camera);
        level_viewpoint_at(&viewpoint, 28 + 6 * stop, &later);
        indoors += camera.position[0] < 0;
        assert_float_equal(camera.position[1], camera.position[0] < 0 ? 1.7f : 6.7f, 1e-4f);
        assert_true(glm_vec3_dot(camera.forward, later.forward) < -0.95f);
    }
    assert_in_range(indoors, 1, 5);

    begin_file(); /* a thing of 2 m is only circled */
    flight =
        choose(FLOOR_MESH ",'nodes':[{'mesh':0}]", (demo_settings){.measured = true}, &viewpoint);
    assert_true(flight.kind == DEMO_FLIGHT_TOUR && flight.stops == 0);
}

/* Land of 40 m that shows from both sides, 5 m over a sea of 4 km, with something sunk beside it.
 */
static void tour_keeps_to_the_land_in_a_vast_sea(void **state) {
    (void)state;
    level_viewpoint viewpoint;
    begin_file();
    demo_flight flight =
        choose("'materials':[{'doubleSided':true}],"
               "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':5,'material':0}]}],"
               "'nodes':[{'mesh':0,'translation':[900,-5,0],'scale':[2000,1,2000]},"
               "{'mesh':0,'scale':[20,1,20]},{'mesh':0,'translation':[0,-6,0],'scale':[20,1,20]}]",
               (demo_settings){.measured = true}, &viewpoint);
    assert_int_equal(flight.stops, 6);
    for (int second = 0; second < 60; second++) {
        demo_camera camera;
        level_viewpoint_at(&viewpoint, second, &camera);
        assert_true(glm_vec3_norm(camera.position) < 100 && camera.position[1] > 1.69f);
    }
}

int run_level_camera_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(camera_follows_each_kind_of_key),
        cmocka_unit_test(benchmark_takes_the_camera_that_moves_with_its_rig),
        cmocka_unit_test(tour_stands_on_floors_indoors_and_never_inside_a_solid),
        cmocka_unit_test(tour_keeps_to_the_land_in_a_vast_sea),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
