/* Looks in seeded random levels, against the brute-force reference. */
#include "grid/looking.h"
#include "grid/reference_sight.h"

enum { LEVELS = 400, LOOKS_PER_LEVEL = 4, CELLS = REFERENCE_MAX_SIDE * REFERENCE_MAX_SIDE };

/* The frustum's edges are known only as well as its float matrices. All else is exact. */
#define EDGE_TOLERANCE 1e-4

typedef struct trial {
    uint64_t random;
    reference_level level;
    reference_eye eye;
    test_camera who;
    wn_grid *grid;
} trial;

static int32_t below(trial *t, int32_t limit) {
    t->random = t->random * 6364136223846793005u + 1442695040888963407u;
    return (int32_t)(t->random >> 33) % limit;
}

static float between(trial *t, float low, float high) {
    return low + (high - low) * (float)below(t, 1 << 20) / (1 << 20);
}

static uint8_t random_cell(trial *t, int32_t solid_percent, int32_t wall_percent) {
    uint8_t cell = below(t, 100) < solid_percent ? WN_CELL_SOLID : 0;
    cell |= below(t, 100) < wall_percent ? WN_CELL_WALL_X : 0;
    cell |= below(t, 100) < wall_percent ? WN_CELL_WALL_Z : 0;
    return cell;
}

static void make_level(trial *t) {
    const int32_t percents[] = {0, 2, 10, 30};
    int32_t longest = below(t, 8) == 0 ? REFERENCE_MAX_SIDE : 20;
    int32_t solid_percent = percents[below(t, 4)];
    int32_t wall_percent = percents[below(t, 4)];
    t->level.width = 1 + below(t, longest);
    t->level.depth = 1 + below(t, longest);
    for (int32_t i = 0; i < t->level.width * t->level.depth; i++)
        t->level.cells[i] = random_cell(t, solid_percent, wall_percent);
}

/* On an edge, a hair from one, in the middle (where many corners line up), or anywhere. */
static int64_t random_place(trial *t, int32_t cell) {
    const int32_t offsets[] = {0, 1, REFERENCE_CELL - 1, REFERENCE_CELL / 2,
                               below(t, REFERENCE_CELL)};
    return (int64_t)cell * REFERENCE_CELL + offsets[below(t, 5)];
}

/* The level is moved to put the eye at the world's origin, where turning it rounds nothing. */
static void open_grid_around_eye(trial *t) {
    int32_t x = below(t, t->level.width);
    int32_t z = below(t, t->level.depth);
    t->level.cells[z * t->level.width + x] &= (uint8_t)~WN_CELL_SOLID;
    t->eye.x = random_place(t, x);
    t->eye.z = random_place(t, z);

    float size = (float)(1 + below(t, 3)) / 2;
    wn_grid_desc desc = {sizeof desc,
                         .cells = t->level.cells,
                         .width = (uint32_t)t->level.width,
                         .depth = (uint32_t)t->level.depth,
                         .origin = {-size * (float)t->eye.x / REFERENCE_CELL, -0.25f,
                                    -size * (float)t->eye.z / REFERENCE_CELL},
                         .cell_size = size};
    assert_ok(wn_grid_create(&desc, &t->grid));
}

static void change_doors(trial *t) {
    for (int i = 0; i < 6; i++) {
        int32_t x = below(t, t->level.width);
        int32_t z = below(t, t->level.depth);
        bool holds_eye = x == t->eye.x / REFERENCE_CELL && z == t->eye.z / REFERENCE_CELL;
        uint8_t cell = random_cell(t, holds_eye ? 0 : 20, 20);
        t->level.cells[z * t->level.width + x] = cell;
        assert_ok(wn_grid_set_cell(t->grid, (uint32_t)x, (uint32_t)z, cell));
    }
}

/* The headings of the frustum's four edges leave a gap of over half a turn, which is out of view,
 * unless the frustum holds the vertical. False if it is too close to call. */
static bool find_spread(trial *t, vec3 edges[4]) {
    const double turn = 2 * GLM_PI;
    double widest = 0;
    for (int i = 0; i < 4; i++) {
        double heading = atan2((double)edges[i][2], (double)edges[i][0]);
        double gap = turn;
        for (int j = 0; j < 4; j++) {
            double ahead = atan2((double)edges[j][2], (double)edges[j][0]) - heading;
            if (ahead != 0)
                gap = fmin(gap, fmod(ahead + turn, turn));
        }
        if (gap > widest) {
            widest = gap;
            t->eye.heading = heading + gap / 2 + turn / 2;
        }
    }
    t->eye.half_angle = widest > turn / 2 ? (turn - widest) / 2 : turn;
    return fabs(widest - turn / 2) > 0.01;
}

/* An off-centre frustum: upright, straight up, straight down, or turned any way. */
static bool aim_at_random(trial *t) {
    const float pitches[] = {0, GLM_PI_2f, -GLM_PI_2f};
    vec3 angles;
    angles[0] = below(t, 2) ? pitches[below(t, 3)] : between(t, -1.5f, 1.5f);
    angles[1] = between(t, -GLM_PIf, GLM_PIf);
    angles[2] = below(t, 2) ? 0 : between(t, -GLM_PIf, GLM_PIf);
    mat4 to_world;
    glm_euler_yxz(angles, to_world);

    float window[2][2];
    for (int axis = 0; axis < 2; axis++) {
        window[axis][0] = between(t, -1.5f, 0.2f);
        window[axis][1] = window[axis][0] + between(t, 0.05f, 3);
    }
    look_down_from(&t->who, 0, 0, 0);
    glm_mat4_transpose_to(to_world, t->who.view);
    glm_frustum(window[0][0], window[0][1], window[1][0], window[1][1], 1, 5, t->who.projection);

    vec3 edges[4];
    for (int i = 0; i < 4; i++)
        glm_mat4_mulv3(to_world, (vec3){window[0][i % 2], window[1][i / 2], -1}, 0, edges[i]);
    return find_spread(t, edges);
}

static void compare_look(trial *t, int32_t spread) {
    bool must[CELLS];
    bool may[CELLS];
    reference_eye narrow = t->eye;
    reference_eye wide = t->eye;
    narrow.half_angle -= EDGE_TOLERANCE;
    wide.half_angle += EDGE_TOLERANCE;
    reference_sight(&t->level, narrow, spread, must);
    reference_sight(&t->level, wide, spread, may);

    assert_ok(wn_grid_look(t->grid, &t->who.camera, (uint32_t)spread));
    for (int32_t i = 0; i < t->level.width * t->level.depth; i++) {
        uint32_t x = (uint32_t)(i % t->level.width);
        uint32_t z = (uint32_t)(i / t->level.width);
        bool seen = wn_grid_sees(t->grid, x, z);
        if (seen ? !may[i] : must[i])
            fail_msg("cell (%u, %u) is wrongly %s from (%g, %g)", x, z, seen ? "seen" : "hidden",
                     (double)t->eye.x / REFERENCE_CELL, (double)t->eye.z / REFERENCE_CELL);
    }
}

static void compare_levels(uint64_t seed, int levels, int32_t most_spread) {
    trial t = {.random = seed};
    for (int level = 0; level < levels; level++) {
        make_level(&t);
        open_grid_around_eye(&t);
        for (int look = 0; look < LOOKS_PER_LEVEL; look++) {
            if (aim_at_random(&t))
                compare_look(&t, below(&t, most_spread + 1));
            change_doors(&t);
        }
        wn_grid_destroy(t.grid);
    }
}

static void look_finds_what_brute_force_finds(void **state) {
    (void)state;
    compare_levels(1, LEVELS, 0);
}

static void spread_adds_what_brute_force_adds(void **state) {
    (void)state;
    compare_levels(2, LEVELS / 4, 6);
}

/* Far enough for whole words of cells to move. */
static void wide_spread_makes_a_square(void **state) {
    (void)state;
    enum { SIDE = 300, EYE_X = 161, EYE_Z = 95 };
    wn_grid_desc desc = {sizeof desc, .width = SIDE, .depth = SIDE};
    test_camera who;
    wn_grid *grid = NULL;
    assert_ok(wn_grid_create(&desc, &grid));
    assert_ok(wn_grid_set_cell(grid, EYE_X, EYE_Z, WN_CELL_WALL_X | WN_CELL_WALL_Z));
    assert_ok(wn_grid_set_cell(grid, EYE_X - 1, EYE_Z, WN_CELL_WALL_X));
    assert_ok(wn_grid_set_cell(grid, EYE_X, EYE_Z - 1, WN_CELL_WALL_Z));
    look_down_from(&who, EYE_X + 0.5f, 0.5f, EYE_Z + 0.5f);

    for (int spread = 210; spread >= 0; spread -= 21) {
        assert_ok(wn_grid_look(grid, &who.camera, (uint32_t)spread));
        for (int i = 0; i < SIDE * SIDE; i++)
            assert_int_equal(wn_grid_sees(grid, (uint32_t)(i % SIDE), (uint32_t)(i / SIDE)),
                             abs(i % SIDE - EYE_X) <= spread && abs(i / SIDE - EYE_Z) <= spread);
    }
    wn_grid_destroy(grid);
}

int run_random_levels(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(look_finds_what_brute_force_finds),
        cmocka_unit_test(spread_adds_what_brute_force_adds),
        cmocka_unit_test(wide_spread_makes_a_square),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
