/* A user's scene, as it is. */
#include <stdlib.h>
#include <string.h>

#include "app/user_files.h"
#include "scenes/level/crowds.h"
#include "scenes/level/shadow_distance.h"
#include "scenes/scenes.h"

typedef struct level {
    level_viewpoint viewpoint;
    uint64_t triangles;
    uint32_t lights, clips, warnings;
} level;

static bool surround(demo_app *app, const char *path) {
    wn_environment_desc *panorama;
    if (!demo_check_load(
            &app->error,
            wn_panorama_load(&(wn_asset_desc){sizeof(wn_asset_desc), .path = path}, &panorama)))
        return false;
    wn_result result = wn_environment_create(app->renderer, panorama, &app->sky.environment);
    wn_panorama_destroy(panorama);
    return demo_check(&app->error, result);
}

/* The sun and the sky together come to about 1, so that colours show as the file has them. */
static bool light(const level *self, const wn_asset *asset, demo_app *app) {
    bool low = app->settings.detail == DEMO_DETAIL_LOW;
    app->sky = (wn_sky){.struct_size = sizeof app->sky,
                        .zenith = {0.1f, 0.2f, 0.46f},
                        .horizon = {0.27f, 0.34f, 0.44f},
                        .ambient_above = {0.36f, 0.39f, 0.45f},
                        .ambient_below = {0.24f, 0.22f, 0.2f}};
    app->tone_maps = app->settings.environment != NULL;
    if (app->settings.environment)
        return surround(app, app->settings.environment);
    app->sun = (wn_sun){.struct_size = sizeof app->sun,
                        .direction = {-0.45f, 0.7f, 0.55f},
                        .color = {0.82f, 0.78f, 0.7f},
                        .shadow_distance = level_shadow_distance(&self->viewpoint, asset),
                        .cascades = low ? 2 : 4};
    return true;
}

static void warn_of_what_is_not_shown(const wn_asset *asset, const demo_app *app) {
    const demo_settings *settings = &app->settings;
    if (asset->light_count > 0)
        demo_warn("%s: its lights (%u) are not drawn, and %s lights it instead", settings->level,
                  asset->light_count, settings->environment ? "the environment" : "a sun");
    if (asset->clip_count > 0)
        demo_warn("%s: its clips (%u) %s, and it stands in its rest pose", settings->level,
                  asset->clip_count,
                  app->flight.kind == DEMO_FLIGHT_ANIMATION ? "move only the camera"
                                                            : "are not played");
}

static bool take_over(level *self, const wn_asset *asset, demo_app *app, wn_prefab **prefab) {
    self->triangles = asset->triangles;
    self->lights = asset->light_count;
    self->clips = asset->clip_count;
    self->warnings = asset->warning_count;
    app->objects = asset->instance_count;
    memcpy(app->origin, asset->origin, sizeof app->origin);
    if (!level_viewpoint_choose(&self->viewpoint, asset, &app->settings, &app->flight,
                                &app->error) ||
        !light(self, asset, app))
        return false;
    warn_of_what_is_not_shown(asset, app);
    return demo_check(&app->error, wn_prefab_create(app->renderer, asset, NULL, prefab));
}

/* `models` may be NULL. `*asset` goes before the scene grows, unless the benchmark needs its names.
 */
static bool place(demo_app *app, wn_asset **asset, const wn_prefab *prefab,
                  const wn_model *models) {
    if (!app->settings.measured) {
        wn_asset_destroy(*asset);
        *asset = NULL;
    }
    wn_object *objects = malloc(app->objects * sizeof *objects);
    if (!objects)
        return demo_fail(&app->error, "out of memory for the level");
    wn_result result = wn_prefab_place(prefab, NULL, objects);
    if (result == WN_OK && models)
        result = wn_objects_set_models(app->scene, app->objects, objects, models);
    bool placed =
        demo_check(&app->error, result) &&
        (!*asset || demo_contents_create(&app->contents, *asset, prefab, objects, &app->error));
    free(objects);
    return placed;
}

static bool create(void *state, demo_app *app) {
    wn_asset_desc desc = {.struct_size = sizeof desc, .path = app->settings.level};
    wn_asset *asset = NULL;
    if (app->settings.loaded_level) {
        asset = *app->settings.loaded_level;
        *app->settings.loaded_level = NULL;
    } else if (!desc.path) {
        return demo_fail(&app->error, "the level scene needs a file: give --level");
    } else if (!demo_load_asset(&desc, &asset, &app->error)) {
        return false;
    }
    wn_prefab *prefab = NULL;
    wn_model *models = NULL;
    bool created =
        take_over(state, asset, app, &prefab) && level_crowds_create(app, asset, prefab, &models);
    demo_app_switch(app, "fade", !models); /* its lists would take a sixth of the memory */
    created = created && place(app, &asset, prefab, models);
    memcpy(app->contents.core, ((level *)state)->viewpoint.core.box, sizeof app->contents.core);
    wn_asset_destroy(asset);
    free(models);
    return created;
}

static void destroy(void *state) {
    level_viewpoint_free(&((level *)state)->viewpoint);
}

static void fly(void *state, double time, demo_camera *camera) {
    level_viewpoint_at(&((level *)state)->viewpoint, time, camera);
}

/* A file's camera may be rolled, or look straight down, where only its up tells its heading. */
static void steer(void *state, const demo_app *app, demo_camera *camera) {
    (void)state;
    if (fabsf(camera->forward[1]) > 0.9999f && fabsf(camera->up[1]) < 0.5f) {
        glm_vec3_muladds(camera->up, -0.02f * camera->forward[1], camera->forward);
        glm_vec3_normalize(camera->forward);
    }
    glm_vec3_copy(GLM_YUP, camera->up);
    demo_camera_fly(camera, &app->input, app->step);
}

static void overlay(void *state, const demo_app *app, demo_hud *hud) {
    (void)app;
    const level *self = state;
    demo_hud_row(hud, "at full detail", "%s", demo_in_groups(self->triangles).text);
    if (self->warnings > 0)
        demo_hud_row(hud, "warnings", "%u, in the terminal", self->warnings);
}

static void report(void *state, demo_report *to) {
    const level *self = state;
    demo_report_number(to, "level_triangles", (double)self->triangles);
    demo_report_number(to, "level_lights", self->lights);
    demo_report_number(to, "level_clips", self->clips);
}

const demo_scene demo_level_scene = {
    .name = "level",
    .summary = "your own glTF, GLB or OBJ file as it is, from --level",
    .flight_seconds = LEVEL_FLIGHT_SECONDS,
    .state_size = sizeof(level),
    .create = create,
    .destroy = destroy,
    .fly = fly,
    .steer = steer,
    .overlay = overlay,
    .report = report,
};
