/* The planet scene: a voxel world to fly to, dig into and save. */
#include <stdio.h>
#include <winnow/voxel_stream.h>

#include "scenes/planet/files.h"
#include "scenes/planet/flight.h"
#include "scenes/planet/space.h"
#include "scenes/scenes.h"

static const double NOTICE_SECONDS = 5;
static const double SECONDS_PER_STROKE = 0.15;

static const demo_key KEYS[] = {
    {DEMO_MOUSE_LEFT, NULL, "dig", false},
    {'B', NULL, "build (or Shift-click)", false},
    {'C', NULL, "next block", false},
    {'N', NULL, "next brush", false},
    {'J', NULL, "save", false},
    {'R', NULL, "load", false},
};

/* The first copies the block that is built on. */
static const struct {
    const char *name;
    uint16_t type;
} BLOCKS[] = {{"the same", WN_VOXEL_AIR},
              {"brick", PLANET_BRICK},
              {"gold", PLANET_GOLD},
              {"glass", PLANET_GLASS},
              {"water", PLANET_WATER}};
static const double BRUSHES[] = {3, 8, 24, 0.5}; /* radii */

typedef struct planet_scene {
    planet_world *world;
    wn_voxel_stream *stream;
    bool loading; /* the stream has shown nothing yet */
    wn_material ground, water;
    planet_space space;
    size_t block, brush;
    double next_stroke;
    demo_error notice;
    double notice_until;
} planet_scene;

/* Takes over a world in place of the old one, or closes it on failure. */
static bool show_world(planet_scene *scene, demo_app *app, planet_world *world) {
    const bool slow_frames = app->settings.detail == DEMO_DETAIL_LOW;
    const wn_voxel_stream_desc desc = {.struct_size = sizeof desc,
                                       .world = world->voxels,
                                       .max_bytes = 128000000,
                                       .upload_bytes = slow_frames ? 2 << 20 : 0,
                                       .opaque = scene->ground,
                                       .see_through = scene->water};
    wn_voxel_stream *stream;
    if (!demo_check(&app->error, wn_voxel_stream_create(app->renderer, &desc, &stream))) {
        planet_world_close(world);
        return false;
    }
    wn_voxel_stream_destroy(scene->stream);
    planet_world_close(scene->world);
    scene->stream = stream;
    scene->world = world;
    scene->loading = true;
    return true;
}

static bool create(void *state, demo_app *app) {
    planet_scene *scene = state;
    const wn_material_desc ground = {.struct_size = sizeof ground, .flags = WN_MATERIAL_GRAIN};
    const wn_material_desc water = {
        .struct_size = sizeof water, .roughness = 0.4f, .flags = WN_MATERIAL_BLENDED};
    DEMO_TRY(&app->error, wn_material_create(app->renderer, &ground, &scene->ground));
    DEMO_TRY(&app->error, wn_material_create(app->renderer, &water, &scene->water));
    app->camera.far_plane = 1e6f;
    planet_world *world;
    const uint32_t seed = app->settings.seed ? app->settings.seed : PLANET_SEED;
    return planet_world_open(app->settings.voxels, seed, &world, &app->error) &&
           show_world(scene, app, world) &&
           (!world->is_planet || planet_space_create(&scene->space, &app->error));
}

static void destroy(void *state) {
    planet_scene *scene = state;
    wn_voxel_stream_destroy(scene->stream);
    planet_world_close(scene->world);
    planet_space_destroy(&scene->space);
}

/* Returns the radius of the sphere around a user's model. */
static float model_sphere(const planet_world *world, vec3 center) {
    vec3 half;
    for (int axis = 0; axis < 3; axis++) {
        half[axis] = (float)(world->bounds.max[axis] - world->bounds.min[axis]) / 2;
        center[axis] = (float)world->bounds.min[axis] + half[axis];
    }
    return glm_vec3_norm(half);
}

static void fly(void *state, double time, demo_camera *camera) {
    const planet_world *world = ((planet_scene *)state)->world;
    if (world->is_planet) {
        demo_planet_fly(&world->planet, time, camera);
        return;
    }
    const float turn = 0.7f + 2 * GLM_PIf * (float)fmod(time / PLANET_FLIGHT_SECONDS, 1);
    vec3 center, position = {sinf(turn), 0.55f, cosf(turn)};
    camera->speed = model_sphere(world, center) / 2;
    glm_vec3_scale_as(position, 4.4f * camera->speed, position);
    glm_vec3_add(position, center, position);
    demo_camera_look_at(camera, position, center);
}

/* Down is toward the planet's centre, and speed follows height. */
static void steer(void *state, const demo_app *app, demo_camera *camera) {
    demo_camera_fly(camera, &app->input, app->step);
    if (((planet_scene *)state)->world->is_planet && glm_vec3_norm(camera->position) > 1) {
        vec3 up;
        versor turn;
        glm_vec3_normalize_to(camera->position, up);
        glm_quat_from_vecs(camera->up, up, turn);
        glm_quat_rotatev(turn, camera->forward, camera->forward);
        glm_vec3_copy(up, camera->up);
    }
}

static void set_light(const planet_world *world, demo_app *app) {
    const bool rich = app->settings.detail == DEMO_DETAIL_HIGH;
    if (world->is_planet) {
        const float height = glm_vec3_norm(app->camera.position) - PLANET_SEA;
        app->camera.speed = fmaxf(0.7f * height, 16);
        demo_planet_light(app->camera.position, &app->sun, &app->sky);
        app->sun.shadow_distance = rich ? 300 + fmaxf(1.3f * height, 0) : height < 200 ? 170 : 0;
    } else {
        vec3 center;
        const float radius = model_sphere(world, center);
        app->sun = (wn_sun){.struct_size = sizeof app->sun,
                            .direction = {-0.3f, 0.8f, 0.6f},
                            .shadow_distance = 3.3f * radius};
    }
    app->sun.cascades = rich ? 3 : 1;
    app->sun.shadow_size = rich ? 2048 : 1024;
}

/* Digs or builds where the mouse points. */
static bool use_brush(planet_scene *scene, demo_app *app, bool builds) {
    vec3 direction;
    const demo_rect picture = demo_app_picture(app);
    demo_camera_ray(&app->camera, app->input.mouse, picture.width, picture.height, direction);
    wn_voxel_ray ray = {.struct_size = sizeof ray};
    wn_voxel_hit hit = {.struct_size = sizeof hit};
    for (int axis = 0; axis < 3; axis++) {
        ray.origin[axis] = app->camera.position[axis];
        ray.direction[axis] = direction[axis];
    }
    DEMO_TRY(&scene->notice, wn_voxel_cast(scene->world->voxels, &ray, &hit));
    const double radius = BRUSHES[scene->brush];
    if (hit.type == WN_VOXEL_AIR || (builds && hit.distance < radius + 2)) {
        return true;
    }
    double center[3];
    for (int axis = 0; axis < 3; axis++) {
        center[axis] = hit.cell[axis] + 0.5 + (builds ? hit.normal[axis] : 0);
    }
    const uint16_t built = scene->block ? BLOCKS[scene->block].type : (uint16_t)hit.type;
    return demo_check(&scene->notice, wn_voxel_fill_sphere(scene->world->voxels, center, radius,
                                                           builds ? built : 0));
}

static bool load(planet_scene *scene, demo_app *app) {
    planet_world *world;
    if (!scene->world->path[0]) {
        return demo_fail(&scene->notice, "nothing is saved yet; --voxels opens an older file");
    }
    if (!planet_world_open(scene->world->path, 0, &world, &scene->notice)) {
        return false;
    }
    return show_world(scene, app, world) || demo_fail(&scene->notice, "%s", app->error.text);
}

/* What goes wrong here is shown, and the scene goes on, so that no edit is lost to it. */
static void obey_user(planet_scene *scene, demo_app *app) {
    const bool *pressed = app->input.pressed, *held = app->input.held;
    const bool clicks = pressed[DEMO_MOUSE_LEFT] || pressed['B'];
    bool notable = false;
    if (pressed['C'] && scene->world->is_planet) {
        scene->block = (scene->block + 1) % (sizeof BLOCKS / sizeof BLOCKS[0]);
    }
    scene->brush = (scene->brush + pressed['N']) % (sizeof BRUSHES / sizeof BRUSHES[0]);
    if (clicks || ((held[DEMO_MOUSE_LEFT] || held['B']) && app->time >= scene->next_stroke)) {
        scene->next_stroke = app->time + (clicks ? 2 : 1) * SECONDS_PER_STROKE;
        notable = !use_brush(scene, app, pressed['B'] || held['B'] || held[DEMO_KEY_SHIFT]);
    }
    if (pressed['J'] || pressed['R']) {
        notable = true;
        if (pressed['J'] ? planet_world_save(scene->world, &scene->notice) : load(scene, app)) {
            (void)snprintf(scene->notice.text, sizeof scene->notice.text, "%s %.900s",
                           pressed['J'] ? "saved" : "loaded", scene->world->path);
        }
    }
    if (notable) {
        scene->notice_until = app->time + NOTICE_SECONDS;
        demo_print_line(stdout, "%s", scene->notice.text);
    }
}

static wn_voxel_stream_stats stream_stats(const planet_scene *scene) {
    wn_voxel_stream_stats stats = {.struct_size = sizeof stats};
    wn_voxel_stream_read_stats(scene->stream, &stats);
    return stats;
}

/* From afar, a finer picture costs little. */
static float cell_pixels(const planet_scene *scene, const demo_app *app) {
    const bool rich = app->settings.detail == DEMO_DETAIL_HIGH;
    const float far = scene->world->is_planet ? demo_planet_space(app->camera.position) : 1;
    const float scale = fmaxf((float)app->settings.size[1] / 720, 1);
    return scale * (rich ? glm_lerp(5, 2.5f, far) : glm_lerp(9, 5, far));
}

static bool update(void *state, demo_app *app) {
    planet_scene *scene = state;
    obey_user(scene, app);
    set_light(scene->world, app);

    demo_draw_args args;
    demo_app_draw_args(app, demo_app_picture(app), &args);
    /* With nobody watching, every frame is complete, and so the same on every run. */
    const wn_voxel_update_desc desc = {
        .struct_size = sizeof desc,
        .cell_pixels = cell_pixels(scene, app) / args.prepare.lod_scale,
        .flags = scene->loading || !app->interactive ? WN_VOXEL_UPDATE_WAIT : 0};
    const wn_result result = wn_voxel_stream_update(scene->stream, &args.matrices.camera, &desc);
    scene->loading = false;
    app->objects = stream_stats(scene).chunks;
    if (result == WN_OK || !app->interactive || app->frame == 0) {
        return demo_check(&app->error, result);
    }
    demo_check(&scene->notice, result);
    scene->notice_until = app->time + NOTICE_SECONDS;
    return true;
}

static bool draw(void *state, demo_app *app) {
    const planet_scene *scene = state;
    demo_draw_args args;
    demo_app_draw_args(app, demo_app_picture(app), &args);
    args.prepare.fade_step = 0; /* a chunk has one level, and must not fade in over a hole */
    if (!demo_app_draw(app, &args)) {
        return false;
    }
    if (scene->space.program) {
        planet_space_draw(&scene->space, &args);
    }
    return true;
}

static void overlay(void *state, const demo_app *app, demo_hud *hud) {
    const planet_scene *scene = state;
    const wn_voxel_stream_stats stats = stream_stats(scene);
    demo_hud_row(hud, "chunks", "%u, %u waiting", stats.chunks, stats.waiting);
    demo_hud_row(hud, "world memory", "%.0f MB", (double)stats.bytes / 1e6);
    demo_hud_row(hud, "brush", "%s, radius %g", BLOCKS[scene->block].name, BRUSHES[scene->brush]);
    if (app->time < scene->notice_until) {
        const demo_rect picture = demo_app_picture(app);
        const float width = demo_hud_text_width(hud, scene->notice.text);
        const float line = demo_hud_line_height(hud), left = fmaxf((picture.width - width) / 2, 0);
        demo_hud_rect(hud, (demo_rect){left - 8, picture.height * 0.75f - 4, width + 16, line + 8},
                      0x000000B0);
        demo_hud_text(hud, left, picture.height * 0.75f, 0xFFFFFFFF, "%s", scene->notice.text);
    }
}

static void report(void *state, demo_report *json) {
    const wn_voxel_stream_stats stats = stream_stats(state);
    demo_report_number(json, "quads", (double)stats.quads);
    demo_report_number(json, "world_bytes", (double)stats.bytes);
}

const demo_scene demo_planet_scene = {
    .name = "planet",
    .summary = "a voxel planet to fly to, dig into and save",
    .keys = KEYS,
    .key_count = sizeof KEYS / sizeof KEYS[0],
    .flight_seconds = PLANET_FLIGHT_SECONDS,
    .state_size = sizeof(planet_scene),
    .create = create,
    .destroy = destroy,
    .fly = fly,
    .steer = steer,
    .update = update,
    .draw = draw,
    .overlay = overlay,
    .report = report,
};
