/* The ground of a block, and what stands on it. */
#include "scenes/city/models.h"

#include "scenes/placer.h"

enum { PAINT = 0xffffff, GLASS = 0x1e2c3a, TYRE = 0x18181a, IRON = 0x22302c, SKIN = 0xe0b090 };

static void add_patch(demo_mesh *mesh, float x, float z, float width, float depth, float y,
                      uint32_t color) {
    demo_mesh_box(mesh, (vec3){x, y - 1, z}, (vec3){x + width, y, z + depth}, DEMO_FACE_TOP, color);
}

/* On this block's half of the street along +Z. */
static void add_road_markings(demo_mesh *mesh) {
    const float middle = CITY_BLOCK_PITCH / 2;
    for (int dash = -5; dash < 5; dash++) {
        add_patch(mesh, 5.6f * (float)dash + 1.3f, middle - 0.1f, 3, 0.1f, 0.01f, 0xe8d070);
    }
    for (int stripe = 0; stripe < 5; stripe++) {
        const float z = CITY_KERB + 0.3f + 1.2f * (float)stripe;
        add_patch(mesh, -CITY_KERB + 0.5f, z, 3, 0.6f, 0.01f, 0xe4e4e0);
        add_patch(mesh, CITY_KERB - 3.5f, z, 3, 0.6f, 0.01f, 0xe4e4e0);
    }
}

void city_add_ground(demo_mesh *mesh, int level) {
    const float half = CITY_BLOCK_PITCH / 2;
    for (uint32_t side = 0; level == 0 && side < 4; side++) {
        const uint32_t first = mesh->vertex_count;
        add_road_markings(mesh);
        demo_mesh_quarter_turns(mesh, first, side);
    }
    city_mark(mesh, 0, CITY_ROAD);
    const uint32_t pavement = mesh->vertex_count;
    demo_mesh_box(mesh, (vec3){-CITY_KERB, 0, -CITY_KERB},
                  (vec3){CITY_KERB, CITY_PAVEMENT_HEIGHT, CITY_KERB},
                  level == 0 ? DEMO_FACES_STANDING : DEMO_FACE_TOP, 0xb4aea4);
    city_mark(mesh, pavement, CITY_PAVEMENT);
    const uint32_t road = mesh->vertex_count;
    add_patch(mesh, -half, -half, 2 * half, 2 * half, 0, 0x5c5e64);
    city_mark(mesh, road, CITY_ROAD);
}

void city_add_tree(demo_mesh *mesh, int level) {
    demo_blob crown = {
        {0, 4.9f, 0}, {1.7f, 1.9f, 1.7f}, (uint32_t)(2 - level), 0.22f, 3, 0x3c6a2c, 0x9cc850,
        false};
    demo_mesh_blob(mesh, &crown);
    for (int i = 0; level == 0 && i < 3; i++) {
        const float angle = 2.1f * (float)i;
        demo_blob bough = {{1.1f * cosf(angle), 3.9f, 1.1f * sinf(angle)},
                           {0.9f, 0.8f, 0.9f},
                           1,
                           0.2f,
                           (uint32_t)i,
                           0x345e28,
                           0x78a840,
                           false};
        demo_mesh_blob(mesh, &bough);
    }
    if (level < 2) {
        demo_mesh_rod(mesh, GLM_VEC3_ZERO, (vec3){0, 3.6f, 0}, 0.2f, 0.12f, level == 0 ? 6 : 3,
                      0x5c4430);
    }
}

void city_add_street_lamp(demo_mesh *mesh, int level) {
    static const demo_ring lantern[] = {{0.05f, 4.3f, IRON},
                                        {0.14f, 4.42f, 0xfff0c0},
                                        {0.24f, 4.9f, 0xfff8e0},
                                        {0.32f, 4.9f, IRON},
                                        {0, 5.2f, IRON}};
    const uint32_t sides = level == 0 ? 6 : 3;
    demo_mesh_rod(mesh, GLM_VEC3_ZERO, (vec3){0, level == 0 ? 4.3f : 5, 0}, 0.08f, 0.05f, sides,
                  IRON);
    if (level == 0) {
        demo_mesh_rod(mesh, GLM_VEC3_ZERO, (vec3){0, 0.9f, 0}, 0.17f, 0.08f, sides, IRON);
        demo_mesh_lathe(mesh, GLM_VEC3_ZERO, lantern, 2, sides, false);
        const uint32_t glass = mesh->vertex_count;
        demo_mesh_lathe(mesh, GLM_VEC3_ZERO, lantern + 1, 2, sides, false);
        city_mark(mesh, glass, CITY_LANTERN);
        demo_mesh_lathe(mesh, GLM_VEC3_ZERO, lantern + 2, 3, sides, false);
    }
}

/* A vehicle's outline from the side, as the half-width at each height and its ends along Z. */
typedef struct deck {
    float y, half_width, back, front;
    uint32_t color; /* of the band below it */
} deck;

static void corner_of(const deck *at, int corner, vec3 point) {
    point[0] = corner == 0 || corner == 3 ? -at->half_width : at->half_width;
    point[1] = at->y;
    point[2] = corner < 2 ? at->front : at->back;
}

static void add_hull(demo_mesh *mesh, const deck *decks, int count) {
    vec3 low[4], high[4];
    for (int corner = 0; corner < 4; corner++) {
        corner_of(&decks[0], corner, high[corner]);
    }
    for (int i = 1; i < count; i++) {
        for (int corner = 0; corner < 4; corner++) {
            corner_of(&decks[i - 1], corner, low[corner]);
            corner_of(&decks[i], corner, high[corner]);
        }
        for (int side = 0; side < 4; side++) {
            const int next = (side + 1) % 4;
            demo_mesh_quad(mesh, low[side], low[next], high[next], high[side], decks[i].color);
        }
    }
    demo_mesh_quad(mesh, high[0], high[1], high[2], high[3], PAINT);
}

static void add_wheels_and_lights(demo_mesh *mesh) {
    static const demo_ring wheel[] = {
        {0.33f, 0, TYRE}, {0.33f, 0.2f, TYRE}, {0.19f, 0.21f, TYRE}, {0, 0.22f, 0xc0c0c0}};
    for (int i = 0; i < 4; i++) {
        const float side = i % 2 ? 1.0f : -1.0f;
        const float end = i / 2 ? 1.0f : -1.0f;
        const uint32_t first = mesh->vertex_count;
        demo_mesh_lathe(mesh, GLM_VEC3_ZERO, wheel, 4, 8, false);
        mat4 to_hub;
        glm_translate_make(to_hub, (vec3){0.7f * side, 0.33f, 1.3f * end});
        glm_rotate_z(to_hub, -side * GLM_PI_2f, to_hub);
        demo_mesh_transform(mesh, first, to_hub);
        const uint32_t lamp = mesh->vertex_count;
        demo_mesh_box(mesh, (vec3){0.58f * side - 0.2f, 0.55f, -2.12f},
                      (vec3){0.58f * side + 0.2f, 0.7f, 2.12f},
                      i / 2 ? DEMO_FACE_FRONT : DEMO_FACE_BACK, i / 2 ? 0xfff8d8 : 0xa01010);
        city_mark(mesh, lamp, CITY_CAR_LAMP);
    }
}

static void add_vehicle(demo_mesh *mesh, int level, const deck decks[5]) {
    if (level == 2) {
        add_hull(mesh, (deck[]){decks[0], {decks[4].y - 0.2f, 0.8f, -1.7f, 1.2f, 0xb0b0b0}}, 2);
        return;
    }
    add_hull(mesh, decks, 5);
    if (level == 0) {
        add_wheels_and_lights(mesh);
    }
}

void city_add_car(demo_mesh *mesh, int level) {
    static const deck decks[] = {{0.22f, 0.85f, -2.05f, 2.05f, 0},
                                 {0.75f, 0.88f, -2.1f, 2.1f, PAINT},
                                 {0.92f, 0.82f, -1.6f, 1.05f, PAINT},
                                 {1.38f, 0.68f, -1.1f, 0.4f, GLASS},
                                 {1.44f, 0.6f, -1.0f, 0.25f, PAINT}};
    add_vehicle(mesh, level, decks);
}

void city_add_van(demo_mesh *mesh, int level) {
    static const deck decks[] = {{0.22f, 0.86f, -2.08f, 2.05f, 0},
                                 {0.85f, 0.88f, -2.1f, 2.1f, PAINT},
                                 {1.1f, 0.86f, -2.08f, 1.5f, PAINT},
                                 {1.65f, 0.78f, -2.0f, 1.0f, GLASS},
                                 {1.85f, 0.72f, -1.95f, 0.8f, PAINT}};
    add_vehicle(mesh, level, decks);
}

void city_add_bench(demo_mesh *mesh, int level) {
    const uint32_t wood = 0x9a6a3c;
    demo_mesh_box(mesh, (vec3){-0.9f, 0.4f, -0.2f}, (vec3){0.9f, 0.47f, 0.25f}, DEMO_FACES_STANDING,
                  wood);
    demo_mesh_box(mesh, (vec3){-0.9f, 0.55f, -0.27f}, (vec3){0.9f, 0.9f, -0.2f},
                  DEMO_FACES_STANDING, wood);
    for (int i = -1; level == 0 && i <= 1; i += 2) {
        const float x = 0.75f * (float)i;
        demo_mesh_box(mesh, (vec3){x - 0.03f, 0, -0.25f}, (vec3){x + 0.03f, 0.55f, 0.2f},
                      DEMO_FACES_STANDING, IRON);
    }
}

void city_add_hydrant(demo_mesh *mesh, int level) {
    static const demo_ring rings[] = {{0.17f, 0, 0xa82018},
                                      {0.12f, 0.55f, 0xd03020},
                                      {0.16f, 0.6f, 0xd03020},
                                      {0, 0.8f, 0xe8e0d0}};
    demo_mesh_lathe(mesh, GLM_VEC3_ZERO, rings, 4, level == 0 ? 7 : 3, false);
}

static void add_person(demo_mesh *mesh, int level, uint32_t coat, uint32_t legs, float hem) {
    if (level == 2) {
        demo_mesh_rod(mesh, GLM_VEC3_ZERO, (vec3){0, 1.7f, 0}, 0.22f, 0.16f, 3,
                      demo_color_mix(coat, legs, 0.4f));
        return;
    }
    const demo_ring body[] = {
        {hem < 0.8f ? 0.27f : 0.19f, hem, coat}, {0.2f, 1.38f, coat}, {0.05f, 1.5f, coat}};
    const uint32_t sides = level == 0 ? 6 : 3;
    demo_mesh_lathe(mesh, GLM_VEC3_ZERO, body, 3, sides, false);
    demo_mesh_blob(
        mesh,
        &(demo_blob){{0, 1.62f, 0}, {0.11f, 0.14f, 0.12f}, level == 0, 0, 0, SKIN, 0x6a4830, true});
    for (int i = -1; i <= 1; i += 2) {
        const float side = (float)i;
        demo_mesh_rod(mesh, (vec3){0.09f * side, 0, 0.14f * side}, (vec3){0.08f * side, 0.9f, 0},
                      0.06f, 0.09f, sides, legs);
        if (level == 0) {
            demo_mesh_rod(mesh, (vec3){0.28f * side, 0.82f, -0.12f * side},
                          (vec3){0.21f * side, 1.4f, 0}, 0.04f, 0.06f, 4, coat);
        }
    }
}

void city_add_walker(demo_mesh *mesh, int level) {
    add_person(mesh, level, 0x3a78c0, 0x2c3444, 0.85f);
}

void city_add_shopper(demo_mesh *mesh, int level) {
    add_person(mesh, level, 0xe05a40, 0x8a6a58, 0.55f);
}
