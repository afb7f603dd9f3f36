#include "scenes/battle/sea.h"

#include "scenes/battle/ground.h"

/* The water is a grid of cells: CELLS over the land, and one more all round out to the horizon. */
enum { CELLS = 32, CELL_SAMPLES = (LAND_SAMPLES - 1) / CELLS, HORIZON = 60000 };

static float edge_of(int cell) {
    if (cell < 0 || cell > CELLS)
        return cell < 0 ? -HORIZON : HORIZON;
    return land_coordinate(cell * CELL_SAMPLES);
}

static bool is_wet(const battle_land *land, int column, int row) {
    for (int z = 0; z <= CELL_SAMPLES; z += 2) {
        for (int x = 0; x <= CELL_SAMPLES; x += 2) {
            if (land_height(land, land_coordinate(column * CELL_SAMPLES + x),
                            land_coordinate(row * CELL_SAMPLES + z)) < 2)
                return true;
        }
    }
    return false;
}

static void add_cell(demo_mesh *mesh, int column, int row, float height, uint32_t color) {
    demo_mesh_box(mesh, (vec3){edge_of(column), height, edge_of(row)},
                  (vec3){edge_of(column + 1), height, edge_of(row + 1)}, DEMO_FACE_TOP, color);
}

static bool add_object(demo_app *app, demo_mesh *mesh, const wn_material_desc *desc) {
    wn_material material;
    wn_model model;
    DEMO_TRY(&app->error, wn_material_create(app->renderer, desc, &material));
    return demo_app_model(app, mesh, (float[]){0}, 1, material, &model) &&
           demo_check(&app->error,
                      wn_objects_add(app->scene, model, 1, GLM_MAT4_IDENTITY[0], 0, NULL));
}

/* Cells under dry land are left out, since even hidden pixels cost a software driver dearly. */
bool sea_create(demo_app *app, const battle_land *land) {
    demo_mesh bed = {0};
    demo_mesh surface = {0};
    for (int row = -1; row <= CELLS; row++) {
        for (int column = -1; column <= CELLS; column++) {
            bool offshore = row < 0 || column < 0 || row == CELLS || column == CELLS;
            if (offshore)
                add_cell(&bed, column, row, LAND_LOWEST, GROUND_DEEP_WATER);
            if (offshore || is_wet(land, column, row))
                add_cell(&surface, column, row, 0, 0x3a7ca8);
        }
    }
    wn_material_desc matt = {.struct_size = sizeof matt, .flags = WN_MATERIAL_NO_SHADOW};
    wn_material_desc glossy = {.struct_size = sizeof glossy,
                               .color = {1, 1, 1, 0.5f},
                               .roughness = 0.22f,
                               .flags = WN_MATERIAL_BLENDED};
    bool created = add_object(app, &bed, &matt) && add_object(app, &surface, &glossy);
    demo_mesh_free(&bed);
    demo_mesh_free(&surface);
    return created;
}
