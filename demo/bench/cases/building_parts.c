#include "cases/building_parts.h"

/* Parts stand a hair apart, or meet edge to edge, so that no two tie in depth. */
#define HAIR 0.002f
#define COLUMN_HALF 0.15f
#define START (COLUMN_HALF + HAIR)
#define END (BUILDING_BAY - START)
#define CEILING (BUILDING_STOREY - 0.25f)
#define BEAM_BOTTOM (CEILING - 0.3f)
#define WALL_TOP (BEAM_BOTTOM - HAIR)
#define HALF_BAY (BUILDING_BAY / 2)

enum { WHITE = 0xffffff, CONCRETE = 0xb4b0a8, STEEL = 0x9a4a34, ZINC = 0xc4cad0 };

static void add_panel(demo_mesh *mesh, float from, float to, float bottom, float top) {
    demo_mesh_box(mesh, (vec3){from, bottom, -0.06f}, (vec3){to, top, 0.06f}, DEMO_FACES_ALL,
                  WHITE);
}

static void add_wall(demo_mesh *mesh) {
    add_panel(mesh, START, END, HAIR, WALL_TOP);
}

static void add_wall_with_opening(demo_mesh *mesh, float from, float to, float sill, float lintel) {
    add_panel(mesh, START, from, HAIR, WALL_TOP);
    add_panel(mesh, to, END, HAIR, WALL_TOP);
    add_panel(mesh, from, to, lintel, WALL_TOP);
    if (sill > 0)
        add_panel(mesh, from, to, HAIR, sill);
}

static void add_doorway(demo_mesh *mesh) {
    add_wall_with_opening(mesh, 0.6f, 1.6f, 0, 2.1f);
}

static void add_window(demo_mesh *mesh) {
    add_wall_with_opening(mesh, 0.7f, 3.3f, 0.9f, 2.5f);
}

static void add_column(demo_mesh *mesh) {
    demo_mesh_box(mesh, (vec3){-COLUMN_HALF, HAIR, -COLUMN_HALF},
                  (vec3){COLUMN_HALF, CEILING - HAIR, COLUMN_HALF}, DEMO_FACES_WALLS, CONCRETE);
}

/* Two flanges and a web. */
static void add_beam(demo_mesh *mesh) {
    const float heights[] = {BEAM_BOTTOM, BEAM_BOTTOM + 0.02f, CEILING - 0.02f, CEILING - HAIR};
    for (int i = 0; i < 3; i++) {
        const float half = i == 1 ? 0.01f : 0.09f;
        demo_mesh_box(mesh, (vec3){START, heights[i], -half}, (vec3){END, heights[i + 1], half},
                      DEMO_FACES_ALL, STEEL);
    }
}

/* Its sides would only ever show from outside. */
static void add_slab(demo_mesh *mesh) {
    vec3 low = {-HALF_BAY, CEILING - BUILDING_STOREY, -HALF_BAY};
    vec3 high = {HALF_BAY, 0, HALF_BAY};
    demo_mesh_box(mesh, low, high, DEMO_FACE_TOP, 0x6f7c86);
    demo_mesh_box(mesh, low, high, DEMO_FACE_BOTTOM, 0xd8d6d0);
}

static void add_duct(demo_mesh *mesh) {
    demo_mesh_box(mesh, (vec3){HAIR - HALF_BAY, 2.62f, -0.3f}, (vec3){HALF_BAY - HAIR, 2.92f, 0.3f},
                  DEMO_FACES_ALL, ZINC);
}

/* With a coupling at one end. */
static void add_pipe(demo_mesh *mesh) {
    const float y = 2.84f;
    demo_mesh_rod(mesh, (vec3){HAIR - HALF_BAY, y, 0}, (vec3){HALF_BAY - HAIR, y, 0}, 0.05f, 0.05f,
                  8, WHITE);
    demo_mesh_rod(mesh, (vec3){HALF_BAY - 0.15f, y, 0}, (vec3){HALF_BAY - HAIR, y, 0}, 0.06f, 0.06f,
                  8, ZINC);
}

/* A branch between two beams, with a head that hangs from it. */
static void add_sprinkler(demo_mesh *mesh) {
    const float y = CEILING - 0.15f;
    demo_mesh_rod(mesh, (vec3){0.1f - HALF_BAY, y, 0}, (vec3){HALF_BAY - 0.1f, y, 0}, 0.025f,
                  0.025f, 6, 0xc02820);
    demo_mesh_rod(mesh, (vec3){0, y - 0.15f, 0}, (vec3){0, y, 0}, 0.03f, 0.01f, 6, 0xc8a850);
}

static void add_light(demo_mesh *mesh) {
    demo_mesh_box(mesh, (vec3){-0.6f, CEILING - 0.08f, -0.15f}, (vec3){0.6f, CEILING - HAIR, 0.15f},
                  DEMO_FACES_ALL & ~DEMO_FACE_TOP, WHITE);
}

void building_shape_part(building_part part, demo_mesh *mesh) {
    static void (*const builders[PART_COUNT])(demo_mesh * mesh) = {
        [PART_WALL] = add_wall,     [PART_DOORWAY] = add_doorway, [PART_WINDOW] = add_window,
        [PART_COLUMN] = add_column, [PART_BEAM] = add_beam,       [PART_SLAB] = add_slab,
        [PART_DUCT] = add_duct,     [PART_PIPE] = add_pipe,       [PART_SPRINKLER] = add_sprinkler,
        [PART_LIGHT] = add_light};
    builders[part](mesh);
}

static bool make_part(demo_app *app, const demo_mesh *shape, wn_material material, bool with_box,
                      wn_model *model) {
    wn_geometry geometry;
    wn_mesh mesh;
    if (!demo_app_geometry(app, shape, &geometry))
        return false;
    DEMO_TRY(&app->error, wn_renderer_mesh(app->renderer, geometry, material, &mesh));
    const wn_lod lod = {.meshes = &mesh, .mesh_count = 1};
    wn_model_desc desc = {.struct_size = sizeof desc, .lods = &lod, .lod_count = 1};
    desc.radius = demo_mesh_bounds(shape, 1, desc.center);
    if (with_box)
        demo_mesh_extent(shape, 1, desc.box_min, desc.box_max);
    return demo_check(&app->error, wn_model_create(app->scene, &desc, model));
}

bool building_make_parts(demo_app *app, bool with_boxes, wn_model models[PART_COUNT]) {
    const wn_material_desc glow = {sizeof glow, .emissive = {2, 1.9f, 1.6f}};
    wn_material glowing;
    bool ok = demo_check(&app->error, wn_material_create(app->renderer, &glow, &glowing));
    for (int part = 0; ok && part < PART_COUNT; part++) {
        demo_mesh shape = {0};
        building_shape_part(part, &shape);
        ok = make_part(app, &shape, part == PART_LIGHT ? glowing : (wn_material){0}, with_boxes,
                       &models[part]);
        demo_mesh_free(&shape);
    }
    return ok;
}
