/* Clips, sampled and baked, and lights. */
#include "assets/loading.h"

#include "assets/true_pose.h"
#include "common/noise.h"

#include <stdio.h>

#define SKINNED_TRIANGLE                                                                           \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}]"

static const wn_asset *load_built(uint64_t flags) {
    return load((wn_asset_desc){.bytes = glb.file, .size = glb.file_size, .flags = flags});
}

/* Accessors 0 to 2: one of radius 1, all on the first joint. */
static void add_skinned_triangle(void) {
    GLB_FLOATS(&glb, 3, -1, 0, 0, 1, 0, 0, 0, 0, 0.01f);
    glb_accessor(&glb, GLB_UBYTE, 4, 3, (const uint8_t[12]){0}, "");
    GLB_FLOATS(&glb, 4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
}

/* Accessors 3 and 4 are the joint's times and values. */
static const wn_asset *load_one_joint(const char *path, const char *interpolation) {
    char members[1024];
    (void)snprintf(
        members, sizeof members,
        SKINNED_TRIANGLE
        ",'nodes':[{},{'mesh':0,'skin':0}],'skins':[{'joints':[0]}],"
        "'animations':[{'name':'only','samplers':[{'input':3,'output':4,'interpolation':'%s'}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'%s'}}]}]",
        interpolation, path);
    glb_finish(&glb, members);
    return load_built(WN_ASSET_ANIMATED);
}

static void sampled_nodes_lie_where_the_channels_carry_them(void **state) {
    (void)state;
    glb_animated_sample(&glb);
    const wn_asset *asset = load_built(0);
    demo_random random = {3};
    for (uint32_t round = 0; round < 90; round++) {
        const double seconds = demo_random_between(&random, -0.2f, 1.7f);
        float worlds[12][16];
        true_pose pose;
        true_pose_at(asset, round % 3, seconds, &pose);
        assert_int_equal(wn_asset_sample(asset, round % 3, seconds, 12, NULL, worlds[0]), WN_OK);
        for (uint32_t node = 0; node < 12; node++) {
            double found[3], expected[3];
            apply_matrix(worlds[node], (const float[]){1, 2, 3}, found);
            true_point(&pose, node, (const double[]){1, 2, 3}, expected);
            assert_true(distance_between(found, expected) < 2e-4);
        }
    }
}

static void all_clips_play_together_and_bad_samples_are_named(void **state) {
    (void)state;
    glb_animated_sample(&glb);
    const wn_asset *asset = load_built(0);
    float worlds[2][16];
    assert_int_equal(
        wn_asset_sample(asset, WN_ASSET_ALL_CLIPS, 1, 2, (const uint32_t[]){10, 7}, worlds[0]),
        WN_OK);
    assert_floats(worlds[0], 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, -3, 3, 0, 1);
    assert_floats(worlds[1] + 12, 650, 2.5f, 0);

    assert_int_equal(wn_asset_sample(asset, 3, 0, 1, NULL, worlds[0]), WN_ERROR_ARGUMENT);
    assert_string_equal(wn_last_error(), "wn_asset_sample: clip (3) is out of range: there are 3");
    assert_int_equal(wn_asset_sample(asset, 0, NAN, 1, NULL, worlds[0]), WN_ERROR_ARGUMENT);
    assert_int_equal(wn_asset_sample(asset, 0, 0, 2, (const uint32_t[]){0, 12}, worlds[0]),
                     WN_ERROR_ARGUMENT);
    assert_non_null(strstr(wn_last_error(), "nodes[1] (12)"));
    assert_floats(worlds[0] + 12, -3, 3, 0);
}

static void without_the_flag_nothing_is_baked_and_with_it_the_rest_pose_is_the_same(void **state) {
    (void)state;
    glb_animated_sample(&glb);
    for (uint64_t merged = 0; merged <= WN_ASSET_ONE_MESH; merged += WN_ASSET_ONE_MESH) {
        const wn_asset *asset = load_built(merged);
        const wn_asset still = *asset;
        assert_true(asset->meshes[0]->skin == WN_ASSET_NONE && !asset->skins[0]->rest_pose);
        assert_true(asset->skins[0]->joint_count == 2 && asset->skins[0]->baked_clip_count == 0);
        assert_int_equal(asset->mesh_count, merged ? 1 : 2);

        asset = load_built(merged | WN_ASSET_ANIMATED);
        assert_int_equal(asset->triangles, still.triangles);
        assert_box(asset, still.box_min[0], still.box_min[1], still.box_min[2], still.box_max[0],
                   still.box_max[1], still.box_max[2]);
        /* The two skins' joints are one, and the rotor, the train, the door and the balloon come.
         */
        assert_int_equal(asset->skins[merged ? 2 : 0]->joint_count, merged ? 6 : 3);
        assert_int_equal(asset->mesh_count, merged ? 1 : 3);
    }
}

static void nodes_that_are_left_out_lose_their_instances_and_those_below(void **state) {
    (void)state;
    glb_animated_sample(&glb);
    const char *names[] = {"sword", "train", "sward"};
    wn_asset_desc desc = {.bytes = glb.file,
                          .size = glb.file_size,
                          .flags = WN_ASSET_ANIMATED,
                          .left_out = names,
                          .left_out_count = 2};
    const wn_asset *asset = load(desc);
    assert_true(asset->instance_count == 6 && asset->triangles == 12);
    assert_true(asset->nodes[8]->instance_count == 0 && asset->nodes[11]->first_instance == 5);
    assert_floats(&asset->instance_transforms[16 * 5 + 12], 5, 0, 5);
    desc.flags |= WN_ASSET_ONE_MESH;
    assert_int_equal(load(desc)->meshes[0]->triangles, 12);
    desc.left_out_count = 3;
    refuse(desc, WN_ERROR_ARGUMENT, "left_out[2]: there is no node named 'sward'");

    desc.left_out = (const char *[]){"stage", "train", "door", "balloon", "rock"};
    desc.left_out_count = 5;
    assert_warns(load(desc), "no triangles");
}

static void clip_has_as_many_frames_as_its_motion_needs(void **state) {
    (void)state;
    /* Over a turn of a, a chord strays by 1 - cos(a / 2) of the radius: 1/256 at 10.1 degrees. */
    static const struct {
        const char *path, *interpolation;
        float values[8];
        uint32_t least, most;
    } cases[] = {{"translation", "LINEAR", {0, 0, 0, 1000, 0, 0}, 2, 2},
                 {"rotation", "LINEAR", {0, 0, 0, 1, 0, 0, 0.70710678f, 0.70710678f}, 10, 12},
                 {"translation", "STEP", {0, 0, 0, 0, 0, 0}, 2, 2},
                 {"translation", "STEP", {0, 0, 0, 1, 0, 0}, 481, 482}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        memset(&glb, 0, sizeof glb);
        add_skinned_triangle();
        GLB_FLOATS(&glb, 1, 0, 2);
        glb_accessor(&glb, GLB_FLOAT, cases[i].path[0] == 'r' ? 4 : 3, 2, cases[i].values, "");
        const wn_asset *asset = load_one_joint(cases[i].path, cases[i].interpolation);
        assert_in_range(asset->skins[0]->baked_clips[0]->frame_count, cases[i].least,
                        cases[i].most);
        assert_int_equal(asset->warning_count, 0);
    }
}

static void brief_twitch_in_a_long_clip_is_not_missed(void **state) {
    (void)state;
    add_skinned_triangle();
    GLB_FLOATS(&glb, 1, 0, 3.1f, 3.2f, 3.3f, 10);
    GLB_FLOATS(&glb, 3, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0);
    const wn_asset_baked_clip *baked =
        load_one_joint("translation", "LINEAR")->skins[0]->baked_clips[0];
    assert_int_equal(baked->frame_count, 101);
    assert_true(fabsf(baked->poses[16 * 32 + 13] - 5) < 1e-3f);
}

/* 200 joints in a chain, of which the first jumps in each of so many clips. */
static const wn_asset *load_chain(float seconds, int clips, int skins) {
    static char members[2 * GLB_ROOM];
    char *at = members + sprintf(members, SKINNED_TRIANGLE ",'nodes':[");
    add_skinned_triangle();
    GLB_FLOATS(&glb, 1, 0, seconds);
    GLB_FLOATS(&glb, 3, 0, 0, 0, 1, 0, 0);
    for (int i = 0; i < 199; i++) {
        at += sprintf(at, "{'children':[%d]},", i + 1);
    }
    at += sprintf(at, "{}");
    for (int i = 0; i < skins; i++) {
        at += sprintf(at, ",{'mesh':0,'skin':%d}", i);
    }
    at += sprintf(at, "],'skins':[");
    for (int i = 0; i < skins; i++) {
        at += sprintf(at, "%s{'joints':[199]}", i ? "," : "");
    }
    at += sprintf(at, "],'animations':[");
    for (int i = 0; i < clips; i++) {
        at += sprintf(at,
                      "%s{'samplers':[{'input':3,'output':4,'interpolation':'STEP'}],'channels':["
                      "{'sampler':0,'target':{'node':0,'path':'translation'}}]}",
                      i ? "," : "");
    }
    memcpy(at, "]", 2);
    glb_finish(&glb, members);
    return load_built(WN_ASSET_ANIMATED);
}

static void huge_or_wild_clip_is_limited_with_a_warning(void **state) {
    (void)state;
    const wn_asset *asset = load_chain(1e9f, 1, 1);
    assert_warns(asset, "too long for the limit of 2000000 baked matrices");
    assert_in_range(asset->skins[0]->baked_clips[0]->frame_count, 1000, 100000);

    memset(&glb, 0, sizeof glb);
    asset = load_chain(0, 130, 240);
    assert_warns(asset, "too many skins and clips");
    assert_true(asset->skins[0]->baked_clip_count == 130 &&
                asset->skins[239]->baked_clip_count == 0);

    memset(&glb, 0, sizeof glb);
    add_skinned_triangle();
    GLB_FLOATS(&glb, 1, 0, 1);
    GLB_FLOATS(&glb, 3, 1, 1, 1, 3e38f, 1, 1);
    asset = load_one_joint("scale", "LINEAR");
    assert_warns(asset, "clip 0 ('only') has a pose that is huge");
    assert_int_equal(asset->skins[0]->baked_clip_count, 0);
}

static void scene_that_was_moved_in_has_its_clips_moved_with_it(void **state) {
    (void)state;
    add_skinned_triangle();
    GLB_FLOATS(&glb, 1, 0, 1);
    GLB_FLOATS(&glb, 3, 4e6f, 0, 0, 4e6f + 8, 0, 0);
    glb_finish(&glb, SKINNED_TRIANGLE
               ",'nodes':[{'translation':[4e6,0,0]},{'mesh':0,'skin':0}],'skins':[{'joints':[0]}],"
               "'animations':[{'samplers':[{'input':3,'output':4}],"
               "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]");
    for (uint64_t merged = 0; merged <= WN_ASSET_ONE_MESH; merged += WN_ASSET_ONE_MESH) {
        const wn_asset *asset = load_built(merged | WN_ASSET_ANIMATED);
        const wn_asset_skin *skin = asset->skins[asset->meshes[0]->skin];
        assert_true(asset->origin[0] == 4e6 && asset->box_max[0] == 1);
        assert_true(skin->rest_pose[12] == 0 && skin->baked_clips[0]->poses[16 + 12] == 8);
    }
}

static void
light_of_pi_candela_is_white_at_a_metre_and_ends_where_it_no_longer_shows(void **state) {
    (void)state;
    const wn_asset *asset = load_glb(
        "'nodes':[{'translation':[1,2,3],'extensions':{'KHR_lights_punctual':{'light':0}}},"
        "{'rotation':[0.70710678,0,0,0.70710678],'scale':[3,3,3],'extensions':{'KHR_lights_"
        "punctual':{'light':1}}},"
        "{'name':'sun','extensions':{'KHR_lights_punctual':{'light':2}}}],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point','intensity':3.14159265,'"
        "color':[1,0.5,0]},"
        "{'type':'spot','range':7,'spot':{'innerConeAngle':0.25,'outerConeAngle':0.5}},{'type':'"
        "directional'}]}}");
    wn_light_source source;
    assert_int_equal(wn_asset_light_source(asset, 0, NULL, &source), WN_OK);
    assert_floats(source.color, 1, 0.5f, 0);
    assert_true(source.position[2] == 3 && fabsf(source.range - 64) < 1e-3f &&
                source.outer_cone == 0);
    assert_int_equal(wn_asset_light_source(asset, 1, NULL, &source), WN_OK);
    assert_floats(source.direction, 0, 1, 0);
    assert_true(source.range == 7 && source.inner_cone == 0.25f && source.outer_cone == 0.5f);
    assert_int_equal(wn_asset_light_source(asset, 2, NULL, &source), WN_ERROR_ARGUMENT);
    assert_non_null(strstr(wn_last_error(), "light 2 ('sun') is directional"));
}

int run_animation_tests(void) {
    const struct CMUnitTest tests[] = {
        asset_test(sampled_nodes_lie_where_the_channels_carry_them),
        asset_test(all_clips_play_together_and_bad_samples_are_named),
        asset_test(without_the_flag_nothing_is_baked_and_with_it_the_rest_pose_is_the_same),
        asset_test(nodes_that_are_left_out_lose_their_instances_and_those_below),
        asset_test(clip_has_as_many_frames_as_its_motion_needs),
        asset_test(brief_twitch_in_a_long_clip_is_not_missed),
        asset_test(huge_or_wild_clip_is_limited_with_a_warning),
        asset_test(scene_that_was_moved_in_has_its_clips_moved_with_it),
        asset_test(light_of_pi_candela_is_white_at_a_metre_and_ends_where_it_no_longer_shows),
    };
    return cmocka_run_group_tests_name("animation", tests, NULL, NULL);
}
