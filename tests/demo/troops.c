/* The battle's figures and clips, posed and skinned on the CPU. */
#include "demo/test_app.h"

#include "scenes/battle/troops/drill.h"
#include "scenes/battle/troops/outfits.h"
#include "scenes/battle/wind.h"
#include "shaders/demo/army_types.h"

enum { SAMPLES = 200 };

static void joint_point(int troop, int clip, float phase, int joint, vec3 local, vec3 point) {
    mat4 joints[HORSE_JOINTS];
    drill_set_joints(troop, clip, phase, joints);
    glm_mat4_mulv3(joints[joint], local, 1, point);
}

typedef struct footfall {
    float lands, contact; /* a phase, and a share of the cycle */
    bool is_down[SAMPLES];
} footfall;

/* Follows a point of a sole while the figure covers `stride`, and fails if it moves while down. */
static footfall follow(int troop, int clip, float stride, int joint, vec3 sole) {
    footfall seen = {0};
    vec3 last;
    joint_point(troop, clip, 0, joint, sole, last);
    for (int i = 0; i < SAMPLES; i++) {
        vec3 point;
        float phase = (float)(i + 1) / SAMPLES;
        joint_point(troop, clip, phase, joint, sole, point);
        point[2] += stride * phase;
        assert_true(point[1] > -0.012f);
        seen.is_down[i] = fabsf(point[1]) < 1e-4f && fabsf(last[1]) < 1e-4f;
        if (seen.is_down[i])
            assert_true(glm_vec3_distance(point, last) < 2e-4f);
        glm_vec3_copy(point, last);
    }
    for (int i = 0; i < SAMPLES; i++) {
        seen.contact += (float)seen.is_down[i] / SAMPLES;
        if (seen.is_down[i] && !seen.is_down[(i + SAMPLES - 1) % SAMPLES])
            seen.lands = (float)i / SAMPLES;
    }
    return seen;
}

static void a_mans_foot_stays_where_it_lands(void **state) {
    (void)state;
    for (int side = LEFT; side <= RIGHT; side++) {
        vec3 toe = {0, -MAN_ANKLE_Y, MAN_TOE};
        vec3 heel = {0, -MAN_ANKLE_Y, -MAN_HEEL};
        int foot = MAN_FOOT + side;
        assert_true(follow(ARMY_PIKEMEN, ARMY_CLIP_MARCH, ARMY_WALK_STRIDE, foot, toe).contact >
                    0.45f);
        assert_true(follow(ARMY_PIKEMEN, ARMY_CLIP_MARCH, ARMY_WALK_STRIDE, foot, heel).contact >
                    0.33f);
        assert_true(follow(ARMY_PIKEMEN, ARMY_CLIP_CHARGE, ARMY_RUN_STRIDE, foot, toe).contact >
                    0.24f);
        for (int troop = ARMY_SWORDSMEN; troop <= ARMY_ARCHERS; troop++) {
            assert_true(follow(troop, ARMY_CLIP_STRIKE, 0, foot, toe).contact > 0.99f);
            assert_true(follow(troop, ARMY_CLIP_THRUST, 0, foot, toe).contact > 0.99f);
        }
    }
}

/* Returns the fewest hooves that are down at once. `order` is that in which they must land. */
static int check_gait(int clip, float stride, const int order[4]) {
    footfall hooves[4];
    for (int i = 0; i < 4; i++) {
        hooves[i] = follow(ARMY_KNIGHTS, clip, stride, HORSE_HOOF + order[i], (vec3){0, -0.15f, 0});
        assert_true(hooves[i].contact > 0.24f);
        assert_true(i == 0 || hooves[i].lands > hooves[i - 1].lands + 0.1f);
    }
    int fewest = 4;
    for (int i = 0; i < SAMPLES; i++)
        fewest = (int)fmin(fewest, hooves[0].is_down[i] + hooves[1].is_down[i] +
                                       hooves[2].is_down[i] + hooves[3].is_down[i]);
    return fewest;
}

static void a_horse_walks_in_four_beats_and_gallops_with_a_leap(void **state) {
    (void)state;
    enum { LEFT_FORE, RIGHT_FORE, LEFT_HIND, RIGHT_HIND };
    assert_int_equal(check_gait(ARMY_CLIP_MARCH, ARMY_HORSE_WALK_STRIDE,
                                (const int[]){LEFT_HIND, LEFT_FORE, RIGHT_HIND, RIGHT_FORE}),
                     2);
    assert_int_equal(check_gait(ARMY_CLIP_CHARGE, ARMY_GALLOP_STRIDE,
                                (const int[]){RIGHT_HIND, LEFT_HIND, RIGHT_FORE, LEFT_FORE}),
                     0);
}

static void every_loop_ends_as_it_began(void **state) {
    (void)state;
    for (int troop = 0; troop < ARMY_FIGURES; troop++) {
        for (int clip = 0; clip < ARMY_CLIP_FALL_BACK; clip++) {
            mat4 ends[2][HORSE_JOINTS];
            drill_set_joints(troop, clip, 0, ends[0]);
            drill_set_joints(troop, clip, 0.99999f, ends[1]);
            for (int i = 0; i < 16 * drill_joint_count(troop); i++)
                assert_true(fabsf(((float *)ends[0])[i] - ((float *)ends[1])[i]) < 0.01f);
        }
    }
}

/* Of the vertices that joints move. */
static float top_of(const demo_mesh *mesh, int troop, int clip, float phase) {
    vec3 rest[HORSE_JOINTS];
    mat4 joints[HORSE_JOINTS];
    man_rest(rest);
    horse_rest(rest);
    drill_set_joints(troop, clip, phase, joints);
    float top = 0;
    for (demo_vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count;
         vertex++) {
        float height = 0;
        for (int i = 0; i < 4; i++) {
            vec3 point;
            assert_true(vertex->joints[i] < drill_joint_count(troop));
            glm_vec3_sub(vertex->position, rest[vertex->joints[i]], point);
            glm_mat4_mulv3(joints[vertex->joints[i]], point, 1, point);
            height += vertex->weights[i] * point[1];
        }
        top = fmaxf(top, height);
    }
    return top;
}

static void at_every_level_the_living_stand_and_the_fallen_lie(void **state) {
    (void)state;
    for (int troop = 0; troop < ARMY_FIGURES; troop++) {
        float size = troop == ARMY_KNIGHTS ? 1.45f : 1;
        for (int level = 0; level < (troop == ARMY_BEARER ? FIGURE_SPECK : FIGURE_LEVELS);
             level++) {
            figure made = {.level = level};
            outfit_build(&made, troop);
            assert_true(top_of(&made.matt, troop, ARMY_CLIP_MARCH, 0) > 1.6f * size);
            assert_true(top_of(&made.matt, troop, ARMY_CLIP_FALL_BACK, 1) < 0.85f * size);
            assert_true(top_of(&made.matt, troop, ARMY_CLIP_FALL_FORWARD, 1) < 0.85f * size);
            demo_mesh_free(&made.matt);
            demo_mesh_free(&made.steel);
        }
    }
}

static void the_wind_moves_only_flags_and_keeps_within_its_margin(void **state) {
    (void)state;
    for (int i = 0; i < ARMY_FIGURES * FIGURE_LEVELS; i++) {
        int troop = i / FIGURE_LEVELS;
        figure made = {.level = i % FIGURE_LEVELS};
        outfit_build(&made, troop);
        float most = 0;
        for (uint32_t v = 0; v < made.matt.vertex_count; v++)
            most = fmaxf(most,
                         fabsf(made.matt.vertices[v].uv[0]) + fabsf(made.matt.vertices[v].uv[1]));
        bool has_flag = (troop == ARMY_KNIGHTS && made.level <= FIGURE_ROUGH) ||
                        (troop == ARMY_BEARER && made.level < FIGURE_SPECK);
        assert_int_equal(most > 0, has_flag);
        assert_true(most <= WIND_MARGIN);
        demo_mesh_free(&made.matt);
        demo_mesh_free(&made.steel);
    }
}

int run_troop_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mans_foot_stays_where_it_lands),
        cmocka_unit_test(a_horse_walks_in_four_beats_and_gallops_with_a_leap),
        cmocka_unit_test(every_loop_ends_as_it_began),
        cmocka_unit_test(at_every_level_the_living_stand_and_the_fallen_lie),
        cmocka_unit_test(the_wind_moves_only_flags_and_keeps_within_its_margin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
