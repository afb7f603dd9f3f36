#include "common/noise.h"
#include "scenes/battle/shapes.h"

enum { BARK = 0x6b4c34 };

static const float GOLDEN_ANGLE = 2.39996f;

static void trunk(demo_mesh *mesh, int level, float radius, float height) {
    demo_mesh_rod(mesh, (vec3){0, -1, 0}, (vec3){0, height, 0}, radius, level < 2 ? radius / 2 : 0,
                  level == 0 ? 6 : 3, BARK);
}

void shape_pine(demo_mesh *mesh, int level, uint32_t accent) {
    static const int tiers[] = {5, 3, 2, 1};
    static const uint32_t sides[] = {8, 5, 4, 3};
    uint32_t dark = shape_darker(accent, 0.42f);
    if (level < 2)
        trunk(mesh, level, 0.45f, 3);
    for (int tier = 0; tier < tiers[level]; tier++) {
        float up = (float)tier / (float)tiers[level];
        float y = (level < 2 ? 2.0f : 0.8f) + 12.5f * up;
        float radius = (level < 2 ? 3.4f : 4.2f) * (1 - 0.82f * up);
        float height = glm_min(15.5f - y, 2.4f + 16.0f / (float)tiers[level]);
        uint32_t first = mesh->vertex_count;
        const demo_ring rings[] = {{0, 0.7f, dark}, {radius, 0, dark}, {0, height, accent}};
        if (level == 0)
            demo_mesh_lathe(mesh, GLM_VEC3_ZERO, rings, 3, sides[level], false);
        else
            shape_gem(mesh, (battle_gem){{0}, radius, height, 0, sides[level], dark, accent});
        shape_place(mesh, first, (vec3){0, y, 0}, (float)tier * GOLDEN_ANGLE, 1);
    }
}

static void lump(demo_mesh *mesh, vec3 center, vec3 radii, uint32_t subdivisions, uint32_t color) {
    demo_blob blob = {.subdivisions = subdivisions,
                      .roughness = 0.3f,
                      .seed = mesh->vertex_count,
                      .bottom_color = shape_darker(color, 0.42f),
                      .top_color = color};
    glm_vec3_copy(center, blob.center);
    glm_vec3_copy(radii, blob.radii);
    demo_mesh_blob(mesh, &blob);
}

/* The leaves are white, and take their colour from the object's tint. */
void shape_oak(demo_mesh *mesh, int level, uint32_t accent) {
    uint32_t side = shape_darker(accent, 0.2f);
    if (level < 3)
        trunk(mesh, level, 0.65f, 5);
    if (level == 0) {
        lump(mesh, (vec3){0, 7.9f, 0}, (vec3){3.3f, 2.8f, 3.3f}, 1, accent);
        for (int i = 0; i < 5; i++) {
            float angle = (float)i * GOLDEN_ANGLE;
            vec3 end = {2.5f * sinf(angle), 5.2f + 0.3f * (float)i, 2.5f * cosf(angle)};
            demo_mesh_rod(mesh, (vec3){0, 2.4f, 0}, end, 0.3f, 0, 3, BARK);
            lump(mesh, end, (vec3){2.5f, 2.1f, 2.5f}, 1,
                 shape_darker(accent, 0.03f * (float)(4 - i)));
        }
    } else if (level == 1) {
        lump(mesh, (vec3){0, 6.7f, 0}, (vec3){4.7f, 3.9f, 4.7f}, 1, accent);
    } else {
        shape_gem(
            mesh,
            (battle_gem){
                {0, 7, 0}, 5.1f, 3.4f, level == 2 ? 4.6f : 6.5f, level == 2 ? 6 : 4, side, accent});
    }
}

static void grove(demo_mesh *mesh, int level, uint32_t accent, battle_shape *tree, int count) {
    for (int i = 0; i < count; i++) {
        uint32_t first = mesh->vertex_count;
        float angle = (float)i * GOLDEN_ANGLE;
        float out = 5.2f * sqrtf((float)i + 0.4f);
        tree(mesh, level, shape_darker(accent, 0.07f * (float)(i % 4)));
        shape_place(mesh, first, (vec3){out * sinf(angle), 0, out * cosf(angle)}, angle,
                    1.25f - 0.1f * (float)(i * 3 % 5));
    }
}

void shape_pine_grove(demo_mesh *mesh, int level, uint32_t accent) {
    grove(mesh, level, accent, shape_pine, 6);
}

void shape_oak_grove(demo_mesh *mesh, int level, uint32_t accent) {
    grove(mesh, level, accent, shape_oak, 4);
}

void shape_poplar(demo_mesh *mesh, int level, uint32_t accent) {
    if (level < 2) {
        trunk(mesh, level, 0.4f, 4);
        lump(mesh, (vec3){0, 9.5f, 0}, (vec3){2.3f, 7.8f, 2.3f}, 2 - (uint32_t)level, accent);
    } else {
        shape_gem(mesh, (battle_gem){
                            {0, 7, 0}, 2.8f, 10.5f, 7.5f, 4, shape_darker(accent, 0.2f), accent});
    }
}

void shape_bush(demo_mesh *mesh, int level, uint32_t accent) {
    if (level == 0) {
        lump(mesh, (vec3){-0.5f, 0.7f, 0}, (vec3){1.4f, 1.3f, 1.4f}, 1, accent);
        lump(mesh, (vec3){0.9f, 0.4f, 0.3f}, (vec3){1.1f, 1, 1.1f}, 1, accent);
    } else {
        shape_gem(mesh, (battle_gem){{0, level == 1 ? 0.9f : 0, 0},
                                     1.9f,
                                     level == 1 ? 1.1f : 2,
                                     level == 1 ? 2.0f : 0,
                                     level == 1 ? 5 : 4,
                                     shape_darker(accent, 0.25f),
                                     accent});
    }
}

void shape_rock(demo_mesh *mesh, int level, uint32_t accent) {
    if (level < 2)
        lump(mesh, (vec3){0, 0.15f, 0}, (vec3){1.2f, 0.85f, 0.9f}, 1 - (uint32_t)level, accent);
    else
        shape_gem(mesh, (battle_gem){{0}, 1.2f, 0.9f, 0, 3, shape_darker(accent, 0.25f), accent});
}

void shape_crag(demo_mesh *mesh, int level, uint32_t accent) {
    if (level < 3) {
        uint32_t subdivisions = 2 - (uint32_t)level;
        lump(mesh, (vec3){-1, 1, 0}, (vec3){4, 6, 3.4f}, subdivisions, accent);
        lump(mesh, (vec3){2.8f, 0, 1}, (vec3){3.2f, 3.6f, 3}, subdivisions, accent);
    } else {
        shape_gem(mesh,
                  (battle_gem){{0, -1, 0}, 5.5f, 7.5f, 0, 4, shape_darker(accent, 0.25f), accent});
    }
}

/* Blades shade like the ground that they grow from, whichever way they face. */
static void blade(demo_mesh *mesh, vec3 foot, float angle, float width, float height,
                  uint32_t color) {
    uint32_t first = mesh->vertex_count;
    const vec3 corners[] = {{-width, -0.05f, 0}, {width, -0.05f, 0}, {0, height, 0.35f * height}};
    for (int i = 0; i < 3; i++) {
        demo_vertex vertex = {.position = {corners[i][0], corners[i][1], corners[i][2]},
                              .normal = {0, 1, 0},
                              .color[3] = 1};
        demo_color_to_linear(i < 2 ? shape_darker(color, 0.36f) : color, vertex.color);
        demo_mesh_vertex(mesh, &vertex);
    }
    demo_mesh_face(mesh, first, first + 1, first + 2);
    demo_mesh_face(mesh, first, first + 2, first + 1);
    shape_place(mesh, first, foot, angle, 1);
}

/* Coarser levels keep the first of each tuft's blades, and widen them. */
static void tuft(demo_mesh *mesh, vec3 foot, int blades, float width, float height, uint32_t color,
                 uint32_t seed) {
    demo_random random = {seed};
    for (int i = 0; i < blades; i++) {
        float angle = (float)(seed + (uint32_t)i) * GOLDEN_ANGLE;
        float out = height * demo_random_between(&random, 0, 0.3f);
        blade(mesh, (vec3){foot[0] + out * sinf(angle), 0, foot[2] + out * cosf(angle)}, angle,
              width, height * demo_random_between(&random, 0.55f, 1), color);
    }
}

void shape_grass(demo_mesh *mesh, int level, uint32_t accent) {
    static const int blades[] = {26, 8, 3, 1};
    static const float widths[] = {0.022f, 0.06f, 0.14f, 0.28f};
    for (uint32_t i = 0; i < 3; i++) {
        float angle = (float)i * GOLDEN_ANGLE;
        tuft(mesh, (vec3){sinf(angle), 0, cosf(angle)}, blades[level], widths[level], 0.8f, accent,
             i);
    }
}

void shape_sward(demo_mesh *mesh, int level, uint32_t accent) {
    static const int blades[] = {8, 4, 2};
    static const float widths[] = {0.018f, 0.028f, 0.042f};
    demo_random random = {5};
    for (uint32_t i = 0; i < 49; i++) {
        uint32_t row = i / 7;
        float x = ((float)(i % 7) + demo_random_between(&random, -0.2f, 1.2f)) / 7 - 0.5f;
        float z = ((float)row + demo_random_between(&random, -0.2f, 1.2f)) / 7 - 0.5f;
        float height = 0.16f + 0.24f * glm_pow2(demo_random_unit(&random));
        tuft(mesh, (vec3){SWARD_PATCH * x, 0, SWARD_PATCH * z}, blades[level], widths[level],
             height, demo_color_mix(accent, 0xffe8b0, demo_random_unit(&random)), i);
    }
}

/* Coarser levels have fewer and larger heads. */
void shape_flowers(demo_mesh *mesh, int level, uint32_t accent) {
    static const int heads[] = {27, 9, 5, 2};
    static const float radii[] = {0.06f, 0.14f, 0.26f, 0.36f};
    for (int i = 0; i < heads[level]; i++) {
        int clump = i % 9;
        int member = i / 9;
        float angle = (float)clump * GOLDEN_ANGLE + 0.13f * (float)member;
        float out = 0.5f + 0.3f * (float)(clump * 4 % 7) + 0.17f * (float)(member % 2);
        float height = 0.46f - 0.07f * (float)member;
        vec3 foot = {out * sinf(angle), 0, out * cosf(angle)};
        if (level < 2)
            blade(mesh, foot, 0, radii[level] / 4, height, 0x4a7a2c);
        shape_gem(mesh, (battle_gem){{foot[0], height - 0.03f, foot[2] + 0.35f * height},
                                     radii[level],
                                     0.5f * radii[level],
                                     level == 0 ? 0.04f : 0,
                                     level < 2 ? 5 : 3,
                                     accent,
                                     accent});
    }
}

void shape_haystack(demo_mesh *mesh, int level, uint32_t accent) {
    uint32_t dark = shape_darker(accent, 0.3f);
    const demo_ring rings[] = {
        {1.5f, -0.3f, dark}, {1.6f, 1.2f, accent}, {0.9f, 2.4f, accent}, {0, 3.1f, accent}};
    if (level < 2)
        demo_mesh_lathe(mesh, GLM_VEC3_ZERO, rings, 4, level == 0 ? 9 : 5, false);
    else
        shape_gem(mesh, (battle_gem){{0}, 2.1f, 3.1f, 0, 4, dark, accent});
}

void shape_sheep(demo_mesh *mesh, int level, uint32_t accent) {
    if (level == 2) {
        shape_gem(mesh, (battle_gem){{0, 0.2f, 0}, 0.9f, 1, 0, 3, accent, accent});
        return;
    }
    lump(mesh, (vec3){0, 0.8f, 0}, (vec3){0.5f, 0.48f, 0.8f}, 1 - (uint32_t)level, accent);
    lump(mesh, (vec3){0, 0.75f, 0.9f}, (vec3){0.2f, 0.24f, 0.3f}, 0, 0x3a3230);
    for (int leg = 0; level == 0 && leg < 4; leg++) {
        float x = leg & 1 ? 0.25f : -0.25f;
        float z = leg & 2 ? 0.45f : -0.45f;
        demo_mesh_rod(mesh, (vec3){x, 0.6f, z}, (vec3){x, -0.2f, z}, 0.11f, 0, 3, 0x3a3230);
    }
}
