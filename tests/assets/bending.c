/* Levels of a mesh with weights, in poses other than the one that they were made in. */
#include "assets/loading.h"

#include "assets/true_pose.h"

#include <cglm/cglm.h>

#include <stdlib.h>

/* A mesh of one part, posed. */
static vec3 posed[20000];

static float distance_to_edge(vec3 point, vec3 from, vec3 to) {
    vec3 along, away;
    glm_vec3_sub(to, from, along);
    glm_vec3_sub(point, from, away);
    const float share = glm_vec3_dot(away, along) / (glm_vec3_norm2(along) + 1e-30f);
    glm_vec3_muladds(along, -glm_clamp_zo(share), away);
    return glm_vec3_norm(away);
}

static float distance_to_triangle(vec3 point, const uint32_t corners[3]) {
    vec3 edges[3], aways[3], normal, side;
    for (int i = 0; i < 3; i++) {
        glm_vec3_sub(posed[corners[(i + 1) % 3]], posed[corners[i]], edges[i]);
        glm_vec3_sub(point, posed[corners[i]], aways[i]);
    }
    glm_vec3_cross(edges[0], edges[1], normal);
    float nearest = INFINITY;
    for (int i = 0; i < 3; i++) {
        glm_vec3_cross(edges[i], aways[i], side);
        if (glm_vec3_dot(side, normal) <= 0) {
            nearest = fminf(
                nearest, distance_to_edge(point, posed[corners[i]], posed[corners[(i + 1) % 3]]));
        }
    }
    return isinf(nearest) ? fabsf(glm_vec3_dot(aways[0], normal)) / glm_vec3_norm(normal) : nearest;
}

static int rising(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* The distance from one level's surface within which 95% of another's triangles have their middles.
 */
static float stray_between(const wn_asset_part *part, wn_asset_range from, wn_asset_range to) {
    enum { PROBES = 100 };
    float strays[PROBES];
    for (uint32_t probe = 0; probe < PROBES; probe++) {
        const uint32_t *corners =
            part->indices + from.first_index + from.index_count / 3 * probe / PROBES * 3;
        vec3 middle = {0};
        for (int i = 0; i < 3; i++) {
            glm_vec3_muladds(posed[corners[i]], 1.0f / 3, middle);
        }
        strays[probe] = INFINITY;
        for (uint32_t i = 0; i < to.index_count; i += 3) {
            strays[probe] = fminf(strays[probe],
                                  distance_to_triangle(middle, part->indices + to.first_index + i));
        }
    }
    qsort(strays, PROBES, sizeof *strays, rising);
    return strays[PROBES * 95 / 100];
}

static void assert_levels_keep_their_errors(const wn_asset_mesh *mesh) {
    const wn_asset_part *part = mesh->parts[0];
    for (uint32_t level = 1; level < mesh->level_count; level++) {
        const float stray = fmaxf(stray_between(part, part->levels[0], part->levels[level]),
                                  stray_between(part, part->levels[level], part->levels[0]));
        if (stray > 1.5f * mesh->errors[level]) {
            fail_msg("level %u strays by %g, and its error is %g", level, (double)stray,
                     (double)mesh->errors[level]);
        }
    }
}

/* A straight tube from -1 to 1, whose halves have a joint each and blend about the middle. */
static void straight_arm_keeps_its_elbow_at_every_level(void **state) {
    (void)state;
    enum { RINGS = 41, SIDES = 12 };
    static struct {
        float position[3], weights[4];
        uint16_t joints[4];
    } vertices[RINGS * SIDES];
    static uint32_t indices[(RINGS - 1) * SIDES * 6];
    for (uint32_t i = 0; i < RINGS * SIDES; i++) {
        const uint32_t ring = i / SIDES;
        const float y = (float)ring / 20 - 1, turn = 2 * GLM_PIf * (float)(i % SIDES) / SIDES;
        glm_vec3_copy((vec3){0.15f * sinf(turn), y, 0.15f * cosf(turn)}, vertices[i].position);
        vertices[i].joints[1] = 1;
        vertices[i].weights[1] = glm_clamp_zo(0.5f + 4 * y);
        vertices[i].weights[0] = 1 - vertices[i].weights[1];
    }
    for (uint32_t i = 0; i < (RINGS - 1) * SIDES * 6; i++) {
        const uint32_t cell = i / 6, corner = (const uint32_t[]){0, 1, 2, 2, 1, 3}[i % 6];
        indices[i] = (cell / SIDES + corner / 2) * SIDES + (cell + corner % 2) % SIDES;
    }
    const wn_geometry_desc desc = {sizeof desc,
                                   vertices->position,
                                   .indices = indices,
                                   .vertex_count = RINGS * SIDES,
                                   .index_count = sizeof indices / sizeof *indices,
                                   .stride = sizeof *vertices,
                                   .joints = vertices->joints,
                                   .weights = vertices->weights};
    wn_asset *asset;
    assert_int_equal(wn_asset_from_geometry(&desc, 1, NULL, &asset), WN_OK);
    const wn_asset_mesh *mesh = adopt(asset)->meshes[0];
    const wn_asset_part *part = mesh->parts[0];
    assert_true(mesh->level_count >= 3 && part->levels[mesh->level_count - 1].index_count < 150);

    for (size_t i = 0; i < part->vertex_count; i++) {
        const float *at = part->bind_positions + 3 * i;
        vec3 bent = {-at[1], at[0], at[2]};
        assert_int_equal(part->joints[4 * i + 1], 1);
        glm_vec3_lerp((float *)at, bent, part->weights[4 * i + 1], posed[i]);
    }
    assert_levels_keep_their_errors(mesh);
}

/* Two squares that meet along an edge, as a door and its frame do. */
static void vertices_at_one_place_with_different_joints_stay_apart(void **state) {
    (void)state;
    GLB_FLOATS(&glb, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    GLB_FLOATS(&glb, 1, 0, 1);
    GLB_FLOATS(&glb, 3, 1, 0, 0, 1, 0, 5);
    glb_finish(&glb, "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':5}]}],"
                     "'nodes':[{'mesh':0},{'mesh':0,'translation':[1,0,0]}],"
                     "'animations':[{'samplers':[{'input':1,'output':2}],"
                     "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]}]");
    const wn_asset_part *part =
        load((wn_asset_desc){.bytes = glb.file,
                             .size = glb.file_size,
                             .flags = WN_ASSET_ONE_MESH | WN_ASSET_ANIMATED})
            ->meshes[0]
            ->parts[0];
    assert_int_equal(part->vertex_count, 8);
    for (size_t i = 0; i < 12; i++) {
        assert_true(part->weights[4 * (size_t)part->indices[i]] == (i >= 6));
    }
}

/* A spindle of small red squares, but for one large blue one. */
static void far_character_has_its_usual_colour_and_not_its_largest_triangles(void **state) {
    (void)state;
    enum { SIDE = 4, CELLS = 5 * SIDE * SIDE + 1 };
    static struct {
        float position[3], color[4], weights[4];
        uint16_t joints[4];
    } vertices[6 * CELLS];
    for (uint32_t i = 0; i < 6 * CELLS; i++) {
        const uint32_t cell = i / 6, face = cell / (SIDE * SIDE), row = cell / SIDE % SIDE;
        const uint32_t corner = (const uint32_t[]){0, 1, 2, 2, 1, 3}[i % 6], right = corner % 2,
                       up = corner / 2;
        const float step = face == 5 ? 2 : 2.0f / SIDE, sign = face < 3 ? 1 : -1;
        vertices[i].position[face % 3] = sign;
        vertices[i].position[(face + 1) % 3] = sign * (step * (float)(cell % SIDE + right) - 1);
        vertices[i].position[(face + 2) % 3] = step * (float)(row + up) - 1;
        glm_vec3_normalize(vertices[i].position);
        vertices[i].position[0] *= 6;
        vertices[i].color[face == 5 ? 2 : 0] = vertices[i].color[3] = vertices[i].weights[0] = 1;
    }
    const wn_geometry_desc desc = {sizeof desc,
                                   vertices->position,
                                   .colors = vertices->color,
                                   .vertex_count = 6 * CELLS,
                                   .stride = sizeof *vertices,
                                   .joints = vertices->joints,
                                   .weights = vertices->weights};
    wn_asset *asset;
    assert_int_equal(wn_asset_from_geometry(&desc, 1, NULL, &asset), WN_OK);
    const wn_asset_mesh *mesh = adopt(asset)->meshes[0];
    const wn_asset_part *part = mesh->parts[0];
    const wn_asset_range last = part->levels[mesh->level_count - 1];
    assert_int_equal(last.index_count, 12);
    for (uint32_t i = 0; i < 12; i++) {
        assert_true(part->colors[4 * (size_t)part->indices[last.first_index + i]] == 1);
    }
}

static void sample_characters_bend_at_every_level(void **state) {
    (void)state;
    static const char *const files[][2] = {{"scenes/Knight.glb", "Sit_Floor_Idle"},
                                           {"scenes/Fox.glb", "Run"},
                                           {"more/models/character.glb", "walk"}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        if (!sample_path(files[i][0])) {
            skip();
        }
        const wn_asset *asset = load((wn_asset_desc){
            .path = sample_path(files[i][0]), .flags = WN_ASSET_ONE_MESH | WN_ASSET_ANIMATED});
        const wn_asset_mesh *mesh = asset->meshes[0];
        true_pose pose;
        assert_true(mesh->part_count == 1 && mesh->level_count >= 3);
        assert_true(mesh->parts[0]->vertex_count <= sizeof posed / sizeof *posed);
        assert_true(mesh->parts[0]->levels[mesh->level_count - 2].index_count <= 3 * 100);
        true_pose_at(asset, wn_asset_find(asset, WN_ASSET_LIST_CLIPS, files[i][1]), 0.1, &pose);
        for (size_t k = 0; k < mesh->parts[0]->vertex_count; k++) {
            double at[3];
            true_skinned(&pose, mesh->skin, mesh->parts[0], k, at);
            glm_vec3_copy((vec3){(float)at[0], (float)at[1], (float)at[2]}, posed[k]);
        }
        assert_levels_keep_their_errors(mesh);
    }
}

int run_bending_tests(void) {
    const struct CMUnitTest tests[] = {
        asset_test(straight_arm_keeps_its_elbow_at_every_level),
        asset_test(vertices_at_one_place_with_different_joints_stay_apart),
        asset_test(far_character_has_its_usual_colour_and_not_its_largest_triangles),
        asset_test(sample_characters_bend_at_every_level),
    };
    return cmocka_run_group_tests_name("bending", tests, NULL, NULL);
}
