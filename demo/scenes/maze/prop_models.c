/* Props stand on y = 0. Those for corners stay within 0.45 of their axis. */
#include "scenes/maze/models.h"

#include "common/noise.h"
#include "scenes/placer.h"

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

enum { OAK = 0x8a5a32, PINE = 0xb98f55, IRON = 0x3b3b42, GOLD = 0xe8b93c, MARBLE = 0xd8cfba };

static void add_barrel(demo_mesh *mesh, bool fine) {
    static const demo_ring staves[] = {{0.31f, 0, OAK},     {0.38f, 0.3f, OAK},
                                       {0.38f, 0.65f, OAK}, {0.31f, 0.95f, OAK},
                                       {0.28f, 0.9f, PINE}, {0, 0.9f, PINE}};
    const uint32_t sides = fine ? 14 : 6;
    demo_mesh_lathe(mesh, GLM_VEC3_ZERO, staves, COUNT_OF(staves), sides, false);
    for (int i = 0; fine && i < 2; i++) {
        const float y = 0.26f + 0.37f * (float)i;
        demo_mesh_rod(mesh, (vec3){0, y, 0}, (vec3){0, y + 0.06f, 0}, 0.39f, 0.39f, sides, IRON);
    }
}

static void add_crate(demo_mesh *mesh, float half, float y, bool fine) {
    const float core = half - 0.02f;
    const float top = y + 2 * half;
    demo_mesh_box(mesh, (vec3){-core, y, -core}, (vec3){core, top, core}, DEMO_FACES_STANDING,
                  PINE);
    for (uint32_t turn = 0; fine && turn < 4; turn++) {
        const uint32_t first = mesh->vertex_count;
        const float post = half - 0.08f;
        demo_mesh_box(mesh, (vec3){post, y, post}, (vec3){half, top + 0.01f, half},
                      DEMO_FACES_STANDING, OAK);
        demo_mesh_rod(mesh, (vec3){-post, y + 0.05f, core}, (vec3){post, top - 0.05f, core}, 0.035f,
                      0.035f, 4, OAK);
        demo_mesh_quarter_turns(mesh, first, turn);
    }
}

static void add_crates(demo_mesh *mesh, bool fine) {
    add_crate(mesh, 0.24f, 0.64f, fine);
    mat4 askew;
    glm_rotate_make(askew, 0.5f, GLM_YUP);
    demo_mesh_transform(mesh, 0, askew);
    add_crate(mesh, 0.31f, 0, fine);
}

static void add_urn(demo_mesh *mesh, bool fine) {
    static const demo_ring rings[] = {{0.17f, 0, 0x8f4a2a},     {0.3f, 0.35f, 0xb5623a},
                                      {0.36f, 0.62f, 0x2f5f6b}, {0.3f, 0.84f, 0xb5623a},
                                      {0.13f, 1.0f, 0xb5623a},  {0.2f, 1.16f, 0xc97a4c},
                                      {0, 1.05f, 0x201008}};
    demo_mesh_lathe(mesh, GLM_VEC3_ZERO, rings, COUNT_OF(rings), fine ? 14 : 5, true);
}

static void add_chest(demo_mesh *mesh, bool fine) {
    demo_mesh_box(mesh, (vec3){-0.36f, 0, -0.23f}, (vec3){0.36f, 0.4f, 0.23f}, DEMO_FACES_WALLS,
                  0x7a2e24);
    demo_mesh_roof(mesh, (vec3){-0.36f, 0.4f, -0.23f}, (vec3){0.36f, 0.56f, 0.23f}, 0x8c3a2c, OAK);
    for (int i = -1; fine && i <= 1; i++) {
        const float x = 0.25f * (float)i;
        demo_mesh_box(mesh, (vec3){x - 0.03f, i ? 0 : 0.28f, -0.245f},
                      (vec3){x + 0.03f, 0.42f, 0.245f}, DEMO_FACES_STANDING, GOLD);
    }
}

static void add_candles(demo_mesh *mesh, bool fine) {
    const uint32_t sides = fine ? 6 : 3;
    demo_mesh_rod(mesh, GLM_VEC3_ZERO, (vec3){0, 0.15f, 0}, 0.22f, 0.03f, sides, 0x2a2420);
    demo_mesh_rod(mesh, (vec3){0, 0.15f, 0}, (vec3){0, 1.3f, 0}, 0.03f, 0.03f, sides, 0x2a2420);
    for (int i = -1; i <= 1; i++) {
        const float x = 0.24f * (float)i;
        const float y = i ? 1.45f : 1.55f;
        demo_mesh_rod(mesh, (vec3){0, 1.25f, 0}, (vec3){x, y, 0}, 0.02f, 0.03f, sides, 0x3a2e22);
        demo_mesh_rod(mesh, (vec3){x, y, 0}, (vec3){x, y + 0.2f, 0}, 0.028f, 0.028f, sides,
                      0xc9b58a);
        demo_mesh_rod(mesh, (vec3){x, y + 0.21f, 0}, (vec3){x, y + 0.35f, 0}, 0.032f, 0, sides,
                      0xffd060);
    }
}

/* They glow, so their facets are shaded by colour alone. */
static void add_crystals(demo_mesh *mesh, bool fine) {
    demo_random random = {7};
    for (int i = 0; i < (fine ? 7 : 4); i++) {
        const float height = i == 0 ? 0.95f : demo_random_between(&random, 0.3f, 0.65f);
        const demo_ring rings[] = {{0.05f, 0.03f, 0x303030},
                                   {0.1f * sqrtf(height), 0.75f * height, 0xb0b0b0},
                                   {0, height, 0xffffff}};
        const uint32_t first = mesh->vertex_count;
        demo_mesh_lathe(mesh, GLM_VEC3_ZERO, rings, COUNT_OF(rings), fine ? 5 : 3, false);
        mat4 leaning;
        glm_rotate_make(leaning, 2.4f * (float)i, GLM_YUP);
        glm_translate_x(leaning, i == 0 ? 0 : 0.1f);
        glm_rotate_z(leaning, i == 0 ? -0.1f : -0.45f, leaning);
        demo_mesh_transform(mesh, first, leaning);
    }
}

static void add_column(demo_mesh *mesh, bool fine) {
    const float top = MAZE_WALL_HEIGHT - 2 * MAZE_PROP_HEIGHT;
    const demo_ring rings[] = {{0.38f, 0.25f, MARBLE},
                               {0.27f, 0.45f, MARBLE},
                               {0.23f, top - 0.55f, MARBLE},
                               {0.38f, top - 0.22f, MARBLE}};
    demo_mesh_lathe(mesh, GLM_VEC3_ZERO, rings, COUNT_OF(rings), fine ? 14 : 6, false);
    demo_mesh_box(mesh, (vec3){-0.42f, 0, -0.42f}, (vec3){0.42f, 0.25f, 0.42f}, DEMO_FACES_STANDING,
                  MARBLE);
    demo_mesh_box(mesh, (vec3){-0.42f, top - 0.22f, -0.42f}, (vec3){0.42f, top, 0.42f},
                  DEMO_FACES_WALLS | DEMO_FACE_BOTTOM, MARBLE);
}

/* It hangs in front of the wall on a cell's -Z side, in folds. */
static void add_banner(demo_mesh *mesh, bool fine) {
    const float z = 0.12f - MAZE_CELL_SIZE / 2;
    const int folds = fine ? 6 : 2;
    for (int i = 0; i < folds; i++) {
        vec3 top[2], tip[2];
        for (int end = 0; end < 2; end++) {
            const float x = 0.9f * ((float)(i + end) / (float)folds - 0.5f);
            glm_vec3_copy((vec3){x, 2.9f, z}, top[end]);
            glm_vec3_copy((vec3){x, 1.1f + fabsf(x), z + 0.07f * (float)((i + end) % 2)}, tip[end]);
        }
        demo_mesh_quad(mesh, tip[0], tip[1], top[1], top[0], 0xd0d0d0);
    }
    demo_mesh_quad(mesh, (vec3){0, 1.9f, z + 0.06f}, (vec3){0.22f, 2.25f, z + 0.06f},
                   (vec3){0, 2.6f, z + 0.06f}, (vec3){-0.22f, 2.25f, z + 0.06f}, 0x404040);
    demo_mesh_rod(mesh, (vec3){-0.55f, 2.9f, z}, (vec3){0.55f, 2.9f, z}, 0.03f, 0.03f, 4, IRON);
}

/* About its flame. */
static void add_lantern(demo_mesh *mesh, bool fine) {
    static const demo_ring rings[] = {{0, -0.09f, 0x30200c},      {0.05f, -0.07f, 0x5a3a14},
                                      {0.045f, -0.06f, 0xffb648}, {0.06f, 0, 0xfff4d0},
                                      {0.045f, 0.06f, 0xffb648},  {0.06f, 0.062f, 0x5a3a14},
                                      {0.01f, 0.11f, 0x30200c},   {0, 0.14f, 0x30200c}};
    demo_mesh_lathe(mesh, GLM_VEC3_ZERO, rings, COUNT_OF(rings), fine ? 8 : 4, false);
}

static const struct {
    void (*add)(demo_mesh *mesh, bool fine);
    float fine_pixels; /* the least size of the finer level */
    uint64_t material_flags;
} recipes[MAZE_PROP_COUNT] = {
    [MAZE_BARREL] = {add_barrel, 40, 0},
    [MAZE_CRATES] = {add_crates, 40, 0},
    [MAZE_URN] = {add_urn, 40, 0},
    [MAZE_CHEST] = {add_chest, 30, 0},
    [MAZE_CANDLES] = {add_candles, 60, WN_MATERIAL_UNLIT},
    [MAZE_CRYSTALS] = {add_crystals, 30, WN_MATERIAL_UNLIT},
    [MAZE_COLUMN] = {add_column, 100, 0},
    [MAZE_BANNER] = {add_banner, 60, 0},
    [MAZE_LANTERN] = {add_lantern, 10, WN_MATERIAL_UNLIT | WN_MATERIAL_NO_SHADOW},
};

bool maze_make_props(demo_app *app, maze_models *models) {
    for (int prop = 0; prop < MAZE_PROP_COUNT; prop++) {
        const wn_material_desc desc = {sizeof desc, .flags = recipes[prop].material_flags};
        wn_material material;
        DEMO_TRY(&app->error, wn_material_create(app->renderer, &desc, &material));
        demo_mesh levels[2] = {{0}};
        recipes[prop].add(&levels[0], true);
        recipes[prop].add(&levels[1], false);
        const float min_pixels[] = {recipes[prop].fine_pixels, 1};
        if (!demo_app_model(app, levels, min_pixels, 2, material, &models->props[prop])) {
            return false;
        }
    }
    return true;
}
