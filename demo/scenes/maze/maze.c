/* A walk through a roofed maze, where the grid says exactly which cells show. */
#include <stdlib.h>

#include "scenes/maze/placement.h"
#include "scenes/maze/plan.h"
#include "scenes/maze/walk.h"
#include "scenes/scenes.h"

#define CELLS_PER_SECOND 0.8

enum {
    USUAL_SIDE = 513, /* 256 x 256 junctions, and the walls between them */
    /* Whatever shades a visible point stands between it and the lantern. The lantern is less than a
     * cell from the eye, so that is less than a cell from a line of sight. */
    LANTERN_SPREAD = 1
};

typedef struct maze {
    maze_models models;
    wn_object lantern;
    wn_view *unculled_view; /* of the right half of the picture, side by side */
    uint32_t seed;

    maze_level level;
    wn_grid *grid;
    demo_route tour;
    wn_object *objects;
    uint32_t object_count;
} maze;

static const demo_key keys[] = {
    {'R', "grid", "grid culling", true},
    {'C', "side-by-side", "side by side", false},
    {'B', "plan", "plan", true},
    {'N', NULL, "new maze", false},
};

/* A maze has about one object for each of its cells. */
static uint32_t side_for(uint32_t objects) {
    return objects ? (uint32_t)glm_clamp(sqrtf((float)objects), 17, 2001) | 1 : USUAL_SIDE;
}

static bool place_objects(maze *m, demo_app *app) {
    const uint32_t most = m->level.open_cells * MAZE_OBJECTS_PER_CELL;
    m->objects = malloc(most * sizeof *m->objects);
    if (!m->objects) {
        return demo_fail(&app->error, "out of memory for %u objects", most);
    }
    demo_placer placer = {.app = app, .limit = most, .objects = m->objects};
    maze_place_objects(&placer, &m->models, &m->level, m->seed);
    m->object_count = placer.count;
    app->objects = placer.count + 1;
    return demo_placer_finish(&placer);
}

static bool build_level(maze *m, demo_app *app) {
    const demo_settings *settings = &app->settings;
    if (settings->map
            ? !maze_level_load(&m->level, settings->map, &app->error)
            : !maze_level_generate(&m->level, side_for(settings->objects), m->seed, &app->error)) {
        return false;
    }
    const wn_grid_desc desc = {sizeof desc,
                               .cells = m->level.cells,
                               .width = m->level.width,
                               .depth = m->level.depth,
                               .cell_size = MAZE_CELL_SIZE,
                               .wall_height = MAZE_WALL_HEIGHT};
    DEMO_TRY(&app->error, wn_grid_create(&desc, &m->grid));
    /* Nothing is known of a new level but that no line of sight is longer than its diagonal. */
    app->camera.far_plane = MAZE_CELL_SIZE * (hypotf((float)desc.width, (float)desc.depth) + 2);
    return maze_plan_tour(&m->level, &m->tour, &app->error) && place_objects(m, app);
}

static void free_level(void *state) {
    maze *m = state;
    maze_level_free(&m->level);
    wn_grid_destroy(m->grid);
    free(m->objects);
    m->grid = NULL;
    m->objects = NULL;
}

static bool create(void *state, demo_app *app) {
    maze *m = state;
    m->seed = app->settings.seed;
    app->camera.fov = glm_rad(65);
    app->camera.near_plane = 0.05f;
    app->camera.speed = 3.5f;
    app->lamp = (wn_lamp){sizeof(wn_lamp), .range = 20,
                          .shadow_size = app->settings.detail == DEMO_DETAIL_LOW ? 256 : 1024};
    if (!maze_make_props(app, &m->models) || !maze_make_cells(app, &m->models)) {
        return false;
    }
    DEMO_TRY(&app->error, wn_view_create(app->scene, NULL, &m->unculled_view));
    DEMO_TRY(&app->error, wn_objects_add(app->scene, m->models.props[MAZE_LANTERN], 1,
                                         GLM_MAT4_IDENTITY[0], 0, &m->lantern));
    return build_level(m, app);
}

static void fly(void *state, double time, demo_camera *camera) {
    const maze *m = state;
    /* The first point is where the tour turns about. */
    demo_route_follow(&m->tour, 1.5 + time * CELLS_PER_SECOND, camera);
}

static void steer(void *state, const demo_app *app, demo_camera *camera) {
    const maze *m = state;
    maze_walk(&m->level, &app->input, app->step, camera);
}

static bool start_anew(maze *m, demo_app *app) {
    DEMO_TRY(&app->error, wn_objects_remove(app->scene, m->object_count, m->objects));
    free_level(m);
    m->seed++;
    app->settings.map = NULL;
    if (!build_level(m, app)) {
        return false;
    }
    fly(m, app->time, &app->camera);
    return true;
}

/* It floats ahead and to the left: shadows show only from beside the light. */
static bool carry_lantern(maze *m, demo_app *app) {
    const float *forward = app->camera.forward;
    demo_placing placing = {.yaw = (float)fmod(0.4 * app->time, 2 * GLM_PI), .scale = 0.7f};
    glm_vec3_copy(app->camera.position, placing.position);
    placing.position[1] += 0.3f + 0.04f * (float)sin(1.7 * app->time);
    vec3 reach = {1.5f * forward[0] + 0.6f * forward[2], 0, 1.5f * forward[2] - 0.6f * forward[0]};
    maze_slide(&m->level, placing.position, reach, 0.95f);

    mat4 transform;
    demo_placing_transform(&placing, transform);
    glm_vec3_copy(placing.position, app->lamp.position);
    glm_vec3_copy((vec3){7.5f, 5.0f, 2.6f}, app->lamp.color);
    return demo_check(&app->error, wn_objects_move(app->scene, 1, &m->lantern, transform[0], 0));
}

/* The debug camera looks down through the ceilings, and needs more light and less gloom. */
static wn_sky air_of(const demo_app *app) {
    const bool from_above = demo_app_is_on(app, "debug-camera");
    const float light = from_above ? 4 : 1;
    return (wn_sky){sizeof(wn_sky),
                    .zenith = {0.006f, 0.009f, 0.02f},
                    .horizon = {0.006f, 0.009f, 0.02f},
                    .ambient_above = {0.11f * light, 0.16f * light, 0.3f * light},
                    .ambient_below = {0.19f * light, 0.19f * light, 0.27f * light},
                    .fog_density = from_above ? 0 : 0.012f,
                    .fog_start = 6};
}

static bool update(void *state, demo_app *app) {
    maze *m = state;
    if (app->input.pressed['N'] && !start_anew(m, app)) {
        return false;
    }
    app->sky = air_of(app);
    return carry_lantern(m, app);
}

static bool draw_culled(maze *m, demo_app *app, demo_rect viewport, uint32_t show) {
    demo_draw_args args;
    demo_app_draw_args(app, viewport, &args);
    args.frame.show |= show;
    if (demo_app_is_on(app, "grid")) {
        DEMO_TRY(&app->error, wn_grid_look(m->grid, &args.matrices.camera, LANTERN_SPREAD));
        args.prepare.grid = m->grid;
    }
    return demo_app_draw(app, &args);
}

static bool draw_unculled(maze *m, demo_app *app, demo_rect viewport) {
    demo_draw_args args;
    demo_app_draw_args(app, viewport, &args);
    args.frame.view = m->unculled_view;
    args.frame.flags &= ~(uint32_t)WN_FRAME_OCCLUSION;
    args.frame.show |= WN_SHOW_OVERDRAW;
    return demo_app_draw(app, &args);
}

static bool draw(void *state, demo_app *app) {
    const demo_rect whole = demo_app_picture(app);
    if (!demo_app_is_on(app, "side-by-side") || whole.width < 2) {
        return draw_culled(state, app, whole, 0);
    }
    const float half = floorf(whole.width / 2);
    return draw_culled(state, app, (demo_rect){0, 0, half, whole.height}, WN_SHOW_OVERDRAW) &&
           draw_unculled(state, app, (demo_rect){half, 0, whole.width - half, whole.height});
}

static void label_halves(const maze *m, demo_rect whole, demo_hud *hud) {
    const char *labels[] = {"overdraw, culling on", "overdraw, frustum only"};
    const float line = demo_hud_line_height(hud);
    demo_hud_rect(hud, (demo_rect){floorf(whole.width / 2) - 1, 0, 2, whole.height}, 0x000000ff);
    for (int i = 0; i < 2; i++) {
        const float width = demo_hud_text_width(hud, labels[i]);
        const float x = whole.width / 2 + (i ? line : -line - width);
        demo_hud_rect(hud, (demo_rect){x - line / 2, line / 2, width + line, 2 * line}, 0x000000c0);
        demo_hud_text(hud, x, line, 0xffffffff, "%s", labels[i]);
    }
    wn_view_stats stats = {.struct_size = sizeof stats};
    if (wn_view_read_stats(m->unculled_view, false, &stats) == WN_OK) {
        demo_hud_row(hud, "frustum only", "%u listed", stats.listed);
    }
}

static void overlay(void *state, const demo_app *app, demo_hud *hud) {
    const maze *m = state;
    const demo_rect whole = demo_app_picture(app);
    demo_hud_row(hud, "cells", "%u x %u", m->level.width, m->level.depth);
    if (demo_app_is_on(app, "side-by-side")) {
        label_halves(m, whole, hud);
    }
    if (demo_app_is_on(app, "plan")) {
        const float side = 0.34f * fminf(whole.width, whole.height);
        maze_draw_plan(hud, (demo_rect){whole.width - side - 12, 12, side, side}, &m->level,
                       demo_app_is_on(app, "grid") ? m->grid : NULL, &app->camera);
    }
}

static void report(void *state, demo_report *json) {
    const maze *m = state;
    demo_report_number(json, "open_cells", m->level.open_cells);
    demo_report_number(json, "grid_width", m->level.width);
    demo_report_number(json, "grid_depth", m->level.depth);
}

const demo_scene demo_maze_scene = {
    .name = "maze",
    .summary = "a walk by lantern through a new maze, or a --map",
    .keys = keys,
    .key_count = sizeof keys / sizeof *keys,
    .flight_seconds = 2 * MAZE_TOUR_STEPS / CELLS_PER_SECOND,
    .state_size = sizeof(maze),
    .create = create,
    .destroy = free_level,
    .fly = fly,
    .steer = steer,
    .update = update,
    .draw = draw,
    .overlay = overlay,
    .report = report,
};
