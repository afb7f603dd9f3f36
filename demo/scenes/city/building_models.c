/* A building is a stack of objects: a shop, storeys and a roof. Each is made as one facade, which
 * is repeated on its sides. */
#include "scenes/city/models.h"

#include "scenes/placer.h"

#define HALF (CITY_LOT / 2)

enum { CARVED, FRAMED, GLAZED, BARE };
enum { WALL = 0xdedad4, TRIM = 0xffffff, GLASS = 0x2f4a66, SKY_GLASS = 0x6f9cc8, IRON = 0x26282c };
enum { PROUD = DEMO_FACES_ALL & ~DEMO_FACE_BACK };

/* An upright rectangle that faces +Z, centred on `x`. */
static void add_panel(demo_mesh *mesh, float x, float half_width, float bottom, float top, float z,
                      uint32_t color) {
    demo_mesh_box(mesh, (vec3){x - half_width, bottom, z - 1}, (vec3){x + half_width, top, z},
                  DEMO_FACE_FRONT, color);
}

/* Anything that stands out from a house's wall. */
static void add_ledge(demo_mesh *mesh, float x, float half_width, float bottom, float top,
                      float depth, uint32_t color) {
    demo_mesh_box(mesh, (vec3){x - half_width, bottom, HALF},
                  (vec3){x + half_width, top, HALF + depth}, PROUD, color);
}

/* It is in the middle of its room. */
static void add_window(demo_mesh *mesh, float x, float half_width, float bottom, float top,
                       int level, int surface, float room_width) {
    const uint32_t first = mesh->vertex_count;
    if (level == CARVED) {
        const float bar = bottom + 0.68f * (top - bottom);
        const float pane = half_width / 2;
        add_panel(mesh, x - pane, pane - 0.03f, bottom, bar, HALF + 0.06f, GLASS);
        add_panel(mesh, x + pane, pane - 0.03f, bottom, bar, HALF + 0.06f, GLASS);
        add_panel(mesh, x, half_width - 0.03f, bar + 0.06f, top, HALF + 0.06f, 0x47688c);
    } else if (level != BARE) {
        add_panel(mesh, x, half_width, bottom, top, HALF + 0.06f, 0x3a5674);
    }
    city_mark_rooms(mesh, first, surface, room_width,
                    fmodf(x + 4.25f * room_width, room_width) + room_width / 4);
    if (level == CARVED) {
        add_ledge(mesh, x, half_width + 0.2f, bottom - 0.2f, bottom - 0.08f, 0.18f, TRIM);
        add_ledge(mesh, x, half_width + 0.22f, top + 0.12f, top + 0.26f, 0.16f, TRIM);
    }
    if (level <= FRAMED) {
        add_panel(mesh, x, half_width + 0.12f, bottom - 0.1f, top + 0.12f, HALF + 0.03f, TRIM);
    }
}

static void add_balcony(demo_mesh *mesh, float x, int level) {
    add_ledge(mesh, x, 1.2f, 0.1f, 0.25f, 0.8f, TRIM);
    add_ledge(mesh, x, 1.2f, 1.1f, 1.16f, 0.8f, IRON);
    for (int bar = 0; level == CARVED && bar < 7; bar++) {
        const float at = x + 0.39f * (float)(bar - 3);
        demo_mesh_rod(mesh, (vec3){at, 0.25f, HALF + 0.77f}, (vec3){at, 1.1f, HALF + 0.77f}, 0.025f,
                      0.025f, 3, IRON);
    }
}

static void add_awning(demo_mesh *mesh, float x, int stripes, uint32_t color) {
    for (int i = 0; i < stripes; i++) {
        const float left = x - 2.2f + 4.4f * (float)i / (float)stripes;
        const float right = left + 4.4f / (float)stripes;
        vec3 corners[4] = {{left, 2.8f, HALF + 1.2f},
                           {right, 2.8f, HALF + 1.2f},
                           {right, 3.5f, HALF},
                           {left, 3.5f, HALF}};
        const uint32_t cloth = i % 2 ? TRIM : color;
        demo_mesh_quad(mesh, corners[0], corners[1], corners[2], corners[3], cloth);
        demo_mesh_quad(mesh, corners[3], corners[2], corners[1], corners[0], cloth);
        add_panel(mesh, (left + right) / 2, (right - left) / 2, 2.6f, 2.8f, HALF + 1.2f, cloth);
    }
}

static void add_shop_front(demo_mesh *mesh, int level, int stripes, uint32_t color) {
    const uint32_t sign = mesh->vertex_count;
    add_panel(mesh, 0, 5.6f, 3.55f, 4.2f, HALF + 0.05f, color);
    city_mark_rooms(mesh, sign, CITY_SIGN, 1, 0);
    add_panel(mesh, 0, 0.55f, 0, 2.5f, HALF + 0.05f, 0x4a3020);
    for (int i = -1; i <= 1; i += 2) {
        add_window(mesh, 3.3f * (float)i, 2, 0.7f, 3, level, CITY_SHOP_WINDOW, 6.6f);
        if (level <= FRAMED && stripes > 0) {
            add_awning(mesh, 3.3f * (float)i, stripes, color);
        }
    }
    if (level <= FRAMED) {
        add_ledge(mesh, 0, HALF - 0.05f, 4.25f, 4.45f, 0.25f, TRIM);
    }
}

static void shop_facade(demo_mesh *mesh, int level, bool front) {
    add_shop_front(mesh, level, front ? 1 : 0, 0x1f6f58);
}

static void cafe_facade(demo_mesh *mesh, int level, bool front) {
    add_shop_front(mesh, level, front ? 7 : 0, 0xc8302c);
}

static void sash_facade(demo_mesh *mesh, int level, bool front) {
    (void)front;
    for (int i = 0; i < 4; i++) {
        add_window(mesh, 2.8f * ((float)i - 1.5f), 0.6f, 0.9f, 2.6f, level, CITY_WINDOW, 2.8f);
    }
}

static void balcony_facade(demo_mesh *mesh, int level, bool front) {
    for (int i = -1; i <= 1; i++) {
        add_window(mesh, 3.7f * (float)i, 0.8f, front ? 0.45f : 0.9f, 2.6f, level, CITY_WINDOW,
                   3.7f);
        if (front && level <= FRAMED) {
            add_balcony(mesh, 3.7f * (float)i, level);
        }
    }
}

static void office_facade(demo_mesh *mesh, int level, bool front) {
    (void)front;
    const uint32_t glass = mesh->vertex_count;
    add_panel(mesh, 0, HALF - 0.5f, 1, 2.7f, HALF + 0.04f, 0x4a7096);
    city_mark_rooms(mesh, glass, CITY_WINDOW, 2 * 1.83f, 1.83f);
    for (int i = -3; level <= FRAMED && i <= 3; i++) {
        if (level == CARVED) {
            add_ledge(mesh, 1.83f * (float)i, 0.07f, 0.9f, 2.8f, 0.2f, TRIM);
        } else {
            add_panel(mesh, 1.83f * (float)i, 0.1f, 0.9f, 2.8f, HALF + 0.1f, TRIM);
        }
    }
}

/* Sides are plainer than the front, and the back plainer still. From afar, the windows are a shade
 * of the wall. */
void city_add_storey(demo_mesh *mesh, int level, city_facade facade, bool terraced) {
    static void (*const add_facade[CITY_FACADE_COUNT])(demo_mesh *, int, bool) = {
        shop_facade, cafe_facade, sash_facade, balcony_facade, office_facade};
    static const int finest[4] = {CARVED, FRAMED, GLAZED, FRAMED};
    const float height = facade <= CITY_CAFE ? CITY_SHOP_HEIGHT : CITY_STOREY_HEIGHT;
    for (uint32_t side = 0; side < 4; side += terraced ? 2 : 1) {
        const uint32_t first = mesh->vertex_count;
        if (level != BARE) {
            add_facade[facade](mesh, level > finest[side] ? level : finest[side], side == 0);
        }
        add_panel(mesh, 0, HALF, 0, height, HALF,
                  level == BARE ? demo_color_mix(WALL, GLASS, 0.15f) : WALL);
        if (level == BARE) {
            city_mark_rooms(mesh, first, CITY_FAR_WALL, 3, 0);
        }
        demo_mesh_quarter_turns(mesh, first, side);
    }
}

void city_add_tower_storey(demo_mesh *mesh, int level) {
    const float half = CITY_LOT;
    const float sill = level == 2 ? 0 : 0.9f;
    for (uint32_t side = 0; level == 0 && side < 4; side++) {
        const uint32_t first = mesh->vertex_count;
        for (int i = -3; i <= 3; i++) {
            add_panel(mesh, 3.9f * (float)i, 0.25f, 0, CITY_STOREY_HEIGHT, half + 0.1f, TRIM);
        }
        demo_mesh_quarter_turns(mesh, first, side);
    }
    if (sill > 0) {
        demo_mesh_box(mesh, (vec3){-half, 0, -half}, (vec3){half, sill, half}, DEMO_FACES_WALLS,
                      WALL);
    }
    const uint32_t glass = mesh->vertex_count;
    demo_mesh_box(mesh, (vec3){-half, sill, -half}, (vec3){half, CITY_STOREY_HEIGHT, half},
                  DEMO_FACES_WALLS, demo_color_mix(SKY_GLASS, WALL, sill > 0 ? 0 : 0.3f));
    city_mark_rooms(mesh, glass, sill > 0 ? CITY_WINDOW : CITY_FAR_WALL, 3.9f, 0);
}

/* Eaves overhang only at the front and back, where there is no neighbour. */
static void add_cornice(demo_mesh *mesh, unsigned faces) {
    demo_mesh_box(mesh, (vec3){-HALF, 0, -HALF - 0.45f}, (vec3){HALF, 0.5f, HALF + 0.45f}, faces,
                  TRIM);
}

void city_add_flat_roof(demo_mesh *mesh, int level) {
    static const demo_ring tank[] = {{1.1f, 1.6f, 0x6a4a34},
                                     {1.1f, 3.8f, 0x8a6244},
                                     {1.25f, 3.8f, 0x404448},
                                     {0, 4.6f, 0x585c60}};
    add_cornice(mesh, level == 0 ? DEMO_FACES_ALL : DEMO_FACES_STANDING);
    if (level == 0) {
        demo_mesh_box(mesh, (vec3){1, 0.5f, 1}, (vec3){4, 1.6f, 4}, DEMO_FACES_STANDING, 0x909090);
        demo_mesh_lathe(mesh, (vec3){2.5f, 0, 2.5f}, tank, 4, 7, false);
    }
}

void city_add_pitched_roof(demo_mesh *mesh, int level) {
    add_cornice(mesh, level == 0 ? DEMO_FACES_ALL : DEMO_FACES_WALLS);
    demo_mesh_roof(mesh, (vec3){-HALF, 0.5f, -HALF - 0.45f}, (vec3){HALF, 4.5f, HALF + 0.45f},
                   0x9a5440, WALL);
    if (level == 0) {
        demo_mesh_box(mesh, (vec3){3.5f, 1, 2.5f}, (vec3){4.7f, 4.8f, 3.4f}, DEMO_FACES_STANDING,
                      0xa87860);
    }
}
