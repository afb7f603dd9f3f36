/* wn_grid_look against the usual fan of rays, and against itself in a level 256 times the size. */
#include <string.h>

#include <winnow/grid.h>

#include "app/app.h"
#include "bench.h"
#include "cases.h"
#include "scenes/maze/models.h"
#include "scenes/maze/walk.h"

enum {
    SIDE = 256,
    LARGE_SIDE = 4096,
    COLUMNS = 1920,
    ROWS = 1080,
    LOOKS = 100 /* in a frame: one alone is too short to time */
};

typedef struct course {
    bench *b;
    maze_level level;
    demo_route tour;
    wn_grid *grid, *large_grid;
    demo_camera cameras[LOOKS];
    demo_matrices matrices[LOOKS];

    /* The fan stamps the cells that it reaches, so it never has to clear them. */
    uint32_t stamps[SIDE * SIDE];
    uint32_t stamp;

    uint32_t seen, missed_by_fan, missed_by_grid, unlike_in_large;
} course;

/* The level's outer wall stops every ray. */
static void cast_ray(course *c, vec2 eye, vec2 ray) {
    const int32_t step_x = ray[0] < 0 ? -1 : 1;
    const int32_t step_z = ray[1] < 0 ? -SIDE : SIDE;
    const float across_x = 1 / fmaxf(fabsf(ray[0]), 1e-20f);
    const float across_z = 1 / fmaxf(fabsf(ray[1]), 1e-20f);
    const int32_t x = (int32_t)eye[0];
    const int32_t z = (int32_t)eye[1];
    float next_x = across_x * (ray[0] < 0 ? eye[0] - (float)x : (float)x + 1 - eye[0]);
    float next_z = across_z * (ray[1] < 0 ? eye[1] - (float)z : (float)z + 1 - eye[1]);
    for (int32_t cell = z * SIDE + x;;) {
        c->stamps[cell] = c->stamp;
        if (c->level.cells[cell] & WN_CELL_SOLID) {
            return;
        }
        if (next_x < next_z) {
            next_x += across_x;
            cell += step_x;
        } else {
            next_z += across_z;
            cell += step_z;
        }
    }
}

static void cast_fan(course *c, const demo_camera *camera) {
    const float *ahead = camera->forward;
    const float half_width = tanf(camera->fov / 2) * COLUMNS / ROWS;
    vec2 eye = {camera->position[0] / MAZE_CELL_SIZE, camera->position[2] / MAZE_CELL_SIZE};
    c->stamp++;
    for (int column = 0; column < COLUMNS; column++) {
        const float right = half_width * ((float)(2 * column + 1) / COLUMNS - 1);
        cast_ray(c, eye, (vec2){ahead[0] - right * ahead[2], ahead[2] + right * ahead[0]});
    }
}

static bool look_from_each(course *c, wn_grid *grid) {
    bool ok = true;
    for (int i = 0; ok && i < LOOKS; i++) {
        ok = bench_ok(c->b, wn_grid_look(grid, &c->matrices[i].camera, 0));
    }
    return ok;
}

static bool look_in_small(void *user, uint32_t frame) {
    (void)frame;
    return look_from_each(user, ((course *)user)->grid);
}

static bool look_in_large(void *user, uint32_t frame) {
    (void)frame;
    return look_from_each(user, ((course *)user)->large_grid);
}

static bool look_with_fan(void *user, uint32_t frame) {
    (void)frame;
    course *c = user;
    for (int i = 0; i < LOOKS; i++) {
        cast_fan(c, &c->cameras[i]);
    }
    return true;
}

static bool walk_on(void *user, uint32_t frame) {
    course *c = user;
    for (int i = 0; i < LOOKS; i++) {
        c->cameras[i] = (demo_camera){
            .up = {0, 1, 0}, .fov = glm_rad(65), .near_plane = 0.05f, .far_plane = 1000};
        demo_route_follow(&c->tour, 0.037 * (frame * LOOKS + i), &c->cameras[i]);
        demo_matrices_from(&c->cameras[i], COLUMNS, ROWS, &c->matrices[i]);
    }
    return true;
}

/* Of each frame's last look. */
static bool compare_cells(void *user, uint32_t frame) {
    (void)frame;
    course *c = user;
    for (uint32_t cell = 0; cell < SIDE * SIDE; cell++) {
        const bool by_grid = wn_grid_sees(c->grid, cell % SIDE, cell / SIDE);
        const bool by_fan = c->stamps[cell] == c->stamp;
        c->seen += by_grid;
        c->missed_by_fan += by_grid && !by_fan;
        c->missed_by_grid += by_fan && !by_grid;
        c->unlike_in_large += by_grid != wn_grid_sees(c->large_grid, cell % SIDE, cell / SIDE);
    }
    return true;
}

/* The maze repeats, so the same walk sees the same cells at any size. */
static bool make_grid(course *c, uint32_t side, wn_grid **grid) {
    uint8_t *cells = bench_alloc(c->b, side, side);
    if (!cells) {
        return false;
    }
    for (size_t i = 0; i < (size_t)side * side; i += SIDE) {
        memcpy(cells + i, c->level.cells + i / side % SIDE * SIDE, SIDE);
    }
    const wn_grid_desc desc = {sizeof desc, .cells = cells, .width = side, .depth = side,
                               .cell_size = MAZE_CELL_SIZE};
    return bench_ok(c->b, wn_grid_create(&desc, grid));
}

static bool set_out(course *c) {
    demo_error error;
    if (!maze_level_generate(&c->level, SIDE, 1, &error) ||
        !maze_plan_tour(&c->level, &c->tour, &error)) {
        return bench_fail(c->b, "%s", error.text);
    }
    c->tour.pitch = 0; /* a fan of columns covers only a level camera's view */
    return make_grid(c, SIDE, &c->grid) && make_grid(c, LARGE_SIDE, &c->large_grid);
}

bool bench_grid_look(bench *b) {
    course *c = bench_alloc(b, 1, sizeof *c);
    if (!c) {
        return false;
    }
    c->b = b;
    const bench_rival rivals[] = {
        {.name = "winnow", .frame = look_in_small, .user = c, .cpu_only = true},
        {.name = "ray-fan", .frame = look_with_fan, .user = c, .cpu_only = true},
        {.name = "4096-cells", .frame = look_in_large, .user = c, .cpu_only = true}};
    const bool ok = set_out(c) && bench_race(b, &(bench_race_desc){.rivals = rivals,
                                                                   .rival_count = 3,
                                                                   .before = walk_on,
                                                                   .after = compare_cells,
                                                                   .user = c,
                                                                   .frames = 120});

    bench_figure(b, "one look", 1000 * bench_median_ms(b, NULL) / LOOKS, "us");
    bench_figure(b, "seen cells that the fan misses", 100.0 * c->missed_by_fan / c->seen, "%");
    bench_agree(b, "sees every cell that the fan reaches", c->missed_by_grid == 0);
    bench_agree(b, "sees the same cells at both sizes", c->unlike_in_large == 0);
    bench_target_faster(b, "ray-fan", 1);
    bench_target_at_most(b, "time at 4,096 cells a side", bench_ratio(b, "4096-cells"), 1.5, "x");

    wn_grid_destroy(c->grid);
    wn_grid_destroy(c->large_grid);
    maze_level_free(&c->level);
    return ok;
}
