/* A cell is a closed shell of plain quads with masonry laid over it. The shell is the same at every
 * level of detail, so it hides all that the grid says it does. */
#include "scenes/maze/models.h"

#include "common/noise.h"
#include "scenes/placer.h"

#define HALF (MAZE_CELL_SIZE / 2)

enum { BEVELLED, FLAT, BARE, LEVELS };
enum { MORTAR = 0x4a4238, TIMBER = 0x6b4a2e, PLANKS = 0x57412e, DRESSED_STONE = 0xc9bda3 };

typedef struct masonry {
    uint32_t courses, stones; /* up the face, and along a course */
    float relief;
    uint32_t dark, light;
} masonry;

static const masonry wall_masonry = {7, 4, 0.05f, 0x8f826c, 0xc4b496};
static const masonry floor_masonry = {4, 3, 0.02f, 0x6f6b66, 0x9a948a};

/* Panels and stones face +Z. */
static void add_panel(demo_mesh *mesh, vec2 low, vec2 high, float z, uint32_t color) {
    demo_mesh_quad(mesh, (vec3){low[0], low[1], z}, (vec3){high[0], low[1], z},
                   (vec3){high[0], high[1], z}, (vec3){low[0], high[1], z}, color);
}

static void add_stone(demo_mesh *mesh, vec2 low, vec2 high, float relief, bool bevelled,
                      uint32_t color) {
    const float joint = 0.012f;
    const float inset = bevelled ? 0.045f : 0.02f;
    vec3 foot[4], face[4];
    for (int i = 0; i < 4; i++) {
        const bool right = i == 1 || i == 2;
        const bool top = i >= 2;
        vec3 corner = {right ? high[0] : low[0], top ? high[1] : low[1], 0};
        vec3 inward = {right ? -1.0f : 1.0f, top ? -1.0f : 1.0f, 0};
        glm_vec3_copy(corner, foot[i]);
        glm_vec3_copy(corner, face[i]);
        glm_vec3_muladds(inward, joint, foot[i]);
        glm_vec3_muladds(inward, inset, face[i]);
        face[i][2] = relief;
    }
    demo_mesh_quad(mesh, face[0], face[1], face[2], face[3], color);
    for (int i = 0; bevelled && i < 4; i++) {
        demo_mesh_quad(mesh, foot[i], foot[(i + 1) % 4], face[(i + 1) % 4], face[i], color);
    }
}

/* A face of the shell in the plane z = 0, from y = 0 up to `height`. */
static void add_face(demo_mesh *mesh, const masonry *work, float height, int level, uint32_t seed) {
    demo_random random = {seed};
    const float course_height = height / (float)work->courses;
    const float length = MAZE_CELL_SIZE / (float)work->stones;
    for (uint32_t course = 0; level != BARE && course < work->courses; course++) {
        const float y = (float)course * course_height;
        const float shift = course % 2 ? length / 2 : 0;
        for (uint32_t i = 0; i < work->stones + course % 2; i++) {
            const float x = -HALF + (float)i * length - shift;
            const float relief = work->relief * demo_random_between(&random, 0.5f, 1);
            const uint32_t color =
                demo_color_mix(work->dark, work->light, demo_random_unit(&random));
            add_stone(mesh, (vec2){fmaxf(x, -HALF), y},
                      (vec2){fminf(x + length, HALF), y + course_height}, relief, level == BEVELLED,
                      color);
        }
    }
    const uint32_t from_afar = demo_color_mix(work->dark, work->light, 0.3f);
    add_panel(mesh, (vec2){-HALF, 0}, (vec2){HALF, height}, 0, level == BARE ? from_afar : MORTAR);
}

/* A pilaster on the wall at z = 0, with a bracket that carries the ceiling's beam. */
static void add_pilaster(demo_mesh *mesh) {
    const unsigned faces = DEMO_FACES_ALL & ~DEMO_FACE_BACK;
    demo_mesh_box(mesh, (vec3){-0.3f, 0, 0}, (vec3){0.3f, 0.4f, 0.3f}, faces, DRESSED_STONE);
    demo_mesh_box(mesh, (vec3){-0.22f, 0.4f, 0}, (vec3){0.22f, 2.6f, 0.22f}, faces, DRESSED_STONE);
    for (int i = 0; i < 3; i++) {
        const float y = 2.6f + 0.2f * (float)i;
        demo_mesh_box(mesh, (vec3){-0.27f, y, 0}, (vec3){0.27f, y + 0.2f, 0.32f + 0.2f * (float)i},
                      faces, DRESSED_STONE);
    }
}

static void add_wall(demo_mesh *mesh, uint32_t side, uint32_t style, int level) {
    const uint32_t first = mesh->vertex_count;
    if (style == MAZE_CELL_ARCHED && level != BARE) {
        add_pilaster(mesh);
    }
    add_face(mesh, &wall_masonry, MAZE_WALL_HEIGHT, level, 10 + 4 * style + side);
    mat4 to_low_z;
    glm_translate_make(to_low_z, (vec3){0, 0, -HALF});
    demo_mesh_transform(mesh, first, to_low_z);
    demo_mesh_quarter_turns(mesh, first, 3 - side);
}

static void add_floor(demo_mesh *mesh, uint32_t style, int level) {
    const uint32_t first = mesh->vertex_count;
    add_face(mesh, &floor_masonry, MAZE_CELL_SIZE, level, style);
    demo_mesh_transform(mesh, first,
                        (mat4){{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}, {0, 0, HALF, 1}});
}

static void add_ceiling(demo_mesh *mesh, int level) {
    const float top = MAZE_WALL_HEIGHT;
    for (uint32_t turn = 0; level != BARE && turn < 2; turn++) {
        const uint32_t first = mesh->vertex_count;
        demo_mesh_box(mesh, (vec3){-0.13f, top - 0.3f + 0.03f * (float)turn, -HALF},
                      (vec3){0.13f, top, HALF}, DEMO_FACE_LEFT | DEMO_FACE_RIGHT | DEMO_FACE_BOTTOM,
                      TIMBER);
        demo_mesh_quarter_turns(mesh, first, turn);
    }
    demo_mesh_box(mesh, (vec3){-HALF, top, -HALF}, (vec3){HALF, top + 1, HALF}, DEMO_FACE_BOTTOM,
                  PLANKS);
}

bool maze_make_cells(demo_app *app, maze_models *models) {
    /* Bevels go when they are under two pixels wide, and pilasters when they are one. The last
     * level is never dropped: that would open a hole in the shell. */
    static const float min_pixels[LEVELS] = {200, 13, 0};
    for (uint32_t style = 0; style < MAZE_CELL_STYLES; style++) {
        for (uint32_t walls = 0; walls < 16; walls++) {
            demo_mesh levels[LEVELS] = {{0}};
            for (int level = 0; level < LEVELS; level++) {
                for (uint32_t side = 0; side < 4; side++) {
                    if (walls >> side & 1) {
                        add_wall(&levels[level], side, style, level);
                    }
                }
                add_floor(&levels[level], style, level);
                add_ceiling(&levels[level], level);
            }
            if (!demo_app_model(app, levels, min_pixels, LEVELS, (wn_material){0},
                                &models->cells[style][walls])) {
                return false;
            }
        }
    }
    return true;
}
