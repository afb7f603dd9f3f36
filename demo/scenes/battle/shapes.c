#include "scenes/battle/shapes.h"

static uint32_t gem_corner(demo_mesh *mesh, battle_gem *gem, vec3 offset, vec3 normal,
                           uint32_t color) {
    demo_vertex vertex = {.color[3] = 1};
    glm_vec3_add(gem->middle, offset, vertex.position);
    glm_vec3_normalize_to(normal, vertex.normal);
    demo_color_to_linear(color, vertex.color);
    return demo_mesh_vertex(mesh, &vertex);
}

void shape_gem(demo_mesh *mesh, battle_gem gem) {
    uint32_t ring = mesh->vertex_count;
    for (uint32_t i = 0; i < gem.sides; i++) {
        float angle = 2 * GLM_PIf * (float)i / (float)gem.sides;
        vec3 out = {sinf(angle), 0.35f, cosf(angle)};
        gem_corner(mesh, &gem, (vec3){gem.radius * out[0], 0, gem.radius * out[2]}, out,
                   gem.ring_color);
    }
    if (gem.above > 0) {
        uint32_t top = gem_corner(mesh, &gem, (vec3){0, gem.above, 0}, GLM_YUP, gem.top_color);
        for (uint32_t i = 0; i < gem.sides; i++)
            demo_mesh_face(mesh, ring + i, ring + (i + 1) % gem.sides, top);
    }
    if (gem.below == 0)
        return;

    uint32_t bottom = gem_corner(mesh, &gem, (vec3){0, -gem.below, 0}, (vec3){0, -1, 0},
                                 shape_darker(gem.ring_color, 0.35f));
    for (uint32_t i = 0; i < gem.sides; i++)
        demo_mesh_face(mesh, ring + (i + 1) % gem.sides, ring + i, bottom);
}

void shape_sheet(demo_mesh *mesh, vec3 a, vec3 b, vec3 c, vec3 d, uint32_t color) {
    demo_mesh_quad(mesh, a, b, c, d, color);
    demo_mesh_quad(mesh, a, d, c, b, color);
}

void shape_place(demo_mesh *mesh, uint32_t first_vertex, vec3 position, float angle, float scale) {
    mat4 transform;
    glm_translate_make(transform, position);
    glm_rotate_y(transform, angle, transform);
    glm_scale_uni(transform, scale);
    demo_mesh_transform(mesh, first_vertex, transform);
}

void shape_sway(demo_mesh *mesh, float sway) {
    vec3 low;
    vec3 high;
    demo_mesh_extent(mesh, 1, low, high);
    for (demo_vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count;
         vertex++) {
        vertex->uv[0] = sway * glm_pow2(fmaxf(vertex->position[1], 0) / high[1]);
        vertex->uv[1] = 0;
    }
}

void shape_stiffen(demo_mesh *mesh, uint32_t first_vertex) {
    for (uint32_t i = first_vertex; i < mesh->vertex_count; i++)
        glm_vec2_zero(mesh->vertices[i].uv);
}

/* `along` and `down` are shares of the flag. `side` is 1 for its face toward +X, and else -1. */
static uint32_t flag_corner(demo_mesh *mesh, const battle_flag *flag, float along, float down,
                            float side, uint32_t color) {
    float drop = 0.5f + (down - 0.5f) * (1 - flag->taper * along) + 0.18f * along * along;
    demo_vertex vertex = {.position = {flag->top[0], flag->top[1] - drop * flag->height,
                                       flag->top[2] + along * flag->length},
                          .normal = {side, 0, 0},
                          .uv = {0, side * along * flag->flutter},
                          .color[3] = 1};
    demo_color_to_linear(color, vertex.color);
    return demo_mesh_vertex(mesh, &vertex);
}

/* Both faces of the folds from `first` up to `end`, between two shares of the flag's height. */
static void flag_panel(demo_mesh *mesh, const battle_flag *flag, int first, int end, float top,
                       float bottom, uint32_t color) {
    for (int side = -1; side <= 1; side += 2) {
        uint32_t turn = (float)side * flag->length > 0;
        for (int fold = first; fold <= end; fold++) {
            float along = (float)fold / (float)flag->folds;
            flag_corner(mesh, flag, along, top, (float)side, color);
            uint32_t last = flag_corner(mesh, flag, along, bottom, (float)side, color);
            if (fold > first) {
                demo_mesh_face(mesh, last - 3, last - 2 + turn, last - 1 - turn);
                demo_mesh_face(mesh, last, last - 1 - turn, last - 2 + turn);
            }
        }
    }
}

void shape_flag(demo_mesh *mesh, battle_flag flag) {
    int check = flag.folds / 6;
    int rows = check > 0 ? 3 : 1; /* as many as the checks have, so that no seam opens */
    for (int row = 0; row < rows; row++)
        flag_panel(mesh, &flag, 3 * check, flag.folds, (float)row / (float)rows,
                   (float)(row + 1) / (float)rows, flag.field);
    for (int i = 0; i < 9 && check > 0; i++) {
        int column = i / 3;
        flag_panel(mesh, &flag, column * check, (column + 1) * check, (float)(i % 3) / 3,
                   (float)(i % 3 + 1) / 3, i % 2 ? flag.field : flag.charge);
    }
}
