#include "scenes/level/lighting.h"

#include <stdlib.h>
#include <string.h>

#include "app/user_files.h"
#include "scenes/level/shadow_distance.h"

/* Of the sky's light, beside a file's own: enough to see by where those do not reach. */
static const float DIM_AMBIENT = 0.15f;
static const float DUSK = 0.35f; /* of the sky's colours, without a sun */
static const float FAR_LIGHT_RADII = 1000;
static const float GLARING_LUX = 10 * GLM_PIf;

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

static bool add_sky(const level_lighting *self, const wn_asset *asset, demo_app *app) {
    wn_sky *sky = &app->sky;
    *sky = (wn_sky){.struct_size = sizeof *sky,
                    .zenith = {0.1f, 0.2f, 0.46f},
                    .horizon = {0.27f, 0.34f, 0.44f},
                    .ambient_above = {0.36f, 0.39f, 0.45f},
                    .ambient_below = {0.24f, 0.22f, 0.2f}};
    if (asset->light_count > 0) {
        glm_vec3_scale(sky->ambient_above, DIM_AMBIENT, sky->ambient_above);
        glm_vec3_scale(sky->ambient_below, DIM_AMBIENT, sky->ambient_below);
    }
    if (asset->light_count > 0 && self->sun == WN_ASSET_NONE) {
        glm_vec3_scale(sky->zenith, DUSK, sky->zenith);
        glm_vec3_scale(sky->horizon, DUSK, sky->horizon);
    }
    app->tone_maps = app->settings.environment != NULL;
    return !app->settings.environment || surround(app, app->settings.environment);
}

static void color_of(const wn_asset_light *light, vec3 color) {
    for (int i = 0; i < 3; i++)
        color[i] = fminf(light->color[i] * light->intensity / GLM_PIf, 1e9f);
}

static uint32_t brightest_directional(const wn_asset *asset) {
    uint32_t best = WN_ASSET_NONE;
    float most = 0;
    for (uint32_t i = 0; i < asset->light_count; i++) {
        vec3 color;
        color_of(asset->lights[i], color);
        if (asset->lights[i]->type == WN_ASSET_LIGHT_DIRECTIONAL && glm_vec3_hadd(color) > most) {
            most = glm_vec3_hadd(color);
            best = i;
        }
    }
    return best;
}

/* The added sun and the sky together come to about 1, so that colours show as the file has them. */
static void add_sun(const level_lighting *self, const wn_asset *asset,
                    const level_viewpoint *viewpoint, demo_app *app) {
    if (self->sun == WN_ASSET_NONE && (asset->light_count > 0 || app->settings.environment))
        return;
    app->sun = (wn_sun){.struct_size = sizeof app->sun,
                        .direction = {-0.45f, 0.7f, 0.55f},
                        .color = {0.82f, 0.78f, 0.7f},
                        .shadow_distance = level_shadow_distance(viewpoint, asset),
                        .cascades = app->settings.detail == DEMO_DETAIL_LOW ? 2 : 4};
    if (self->sun == WN_ASSET_NONE)
        return;
    const wn_asset_light *own = asset->lights[self->sun];
    color_of(own, app->sun.color);
    if (own->intensity > GLARING_LUX)
        demo_warn("%s: the light '%s' has %g lux, and 3.14 already shows white as white",
                  app->settings.level, own->name, (double)own->intensity);
}

/* Leaves `towards` as it is if the node is scaled to nothing. */
static void aim(const float world[16], vec3 towards) {
    vec3 axis;
    glm_vec3_normalize_to((float *)world + 8, axis);
    if (isnormal(glm_vec3_norm(axis)))
        glm_vec3_copy(axis, towards);
}

/* The renderer has one sun, so any other directional light is a point light far away. */
static wn_light_source far_light(const level_lighting *self, const wn_asset_light *light,
                                 const float world[16]) {
    float distance = fminf(FAR_LIGHT_RADII * self->radius, 1e10f);
    wn_light_source source = {.range = 10 * distance, .flags = WN_LIGHT_NO_SHADOW};
    vec3 towards = {0, 0, 1};
    aim(world, towards);
    color_of(light, source.color);
    for (int i = 0; i < 3; i++) {
        source.position[i] = self->center[i] + (double)distance * towards[i];
        source.color[i] *= distance * distance;
    }
    return source;
}

/* The sun's is a light that is out, as is one whose node has been flung out of a float's range. */
static wn_light_source source_of(const level_lighting *self, const wn_asset *asset, uint32_t index,
                                 const float world[16]) {
    wn_light_source source = {.range = 0};
    if (asset->lights[index]->type != WN_ASSET_LIGHT_DIRECTIONAL)
        (void)wn_asset_light_source(asset, index, world, &source);
    else if (index != self->sun)
        source = far_light(self, asset->lights[index], world);
    return source;
}

static bool add_lights(level_lighting *self, const wn_asset *asset, demo_app *app) {
    size_t count = asset->light_count;
    self->nodes = calloc(count, sizeof *self->nodes);
    self->worlds = calloc(count, sizeof *self->worlds);
    self->sources = calloc(count, sizeof *self->sources);
    self->handles = calloc(count, sizeof *self->handles);
    if (!self->nodes || !self->worlds || !self->sources || !self->handles)
        return demo_fail(&app->error, "out of memory for the level's lights");
    for (uint32_t i = 0; i < count; i++) {
        self->nodes[i] = asset->lights[i]->node;
        self->sources[i] = source_of(self, asset, i, asset->nodes[self->nodes[i]]->world);
    }
    if (self->sun != WN_ASSET_NONE)
        aim(asset->nodes[self->nodes[self->sun]]->world, app->sun.direction);
    if (count == 1 && self->sun == 0)
        return true;
    app->lights =
        (wn_frame_lights){.struct_size = sizeof app->lights,
                          .shadow_count = app->settings.detail == DEMO_DETAIL_LOW ? 2 : 4};
    DEMO_TRY(&app->error, wn_lights_create(app->context, NULL, &app->lights.set));
    return demo_check(&app->error,
                      wn_lights_add(app->lights.set, count, self->sources, self->handles));
}

bool level_lighting_create(level_lighting *self, const wn_asset *asset,
                           const level_viewpoint *viewpoint, demo_app *app) {
    *self = (level_lighting){.sun = brightest_directional(asset), .radius = viewpoint->radius};
    memcpy(self->center, viewpoint->center, sizeof self->center);
    add_sun(self, asset, viewpoint, app);
    return add_sky(self, asset, app) && (asset->light_count == 0 || add_lights(self, asset, app));
}

static bool lie_alike(const wn_light_source *a, const wn_light_source *b) {
    bool alike = a->range == b->range;
    for (int i = 0; i < 3; i++)
        alike &= a->position[i] == b->position[i] && a->direction[i] == b->direction[i];
    return alike;
}

bool level_lighting_pose(level_lighting *self, const wn_asset *asset, uint32_t clip, double seconds,
                         demo_app *app) {
    if (asset->light_count == 0)
        return true;
    DEMO_TRY(&app->error, wn_asset_sample(asset, clip, seconds, asset->light_count, self->nodes,
                                          self->worlds[0]));
    if (self->sun != WN_ASSET_NONE)
        aim(self->worlds[self->sun], app->sun.direction);
    for (uint32_t i = 0; i < asset->light_count; i++) {
        wn_light_source source = source_of(self, asset, i, self->worlds[i]);
        if (lie_alike(&source, &self->sources[i]))
            continue;
        self->sources[i] = source;
        DEMO_TRY(&app->error, wn_lights_update(app->lights.set, 1, &self->handles[i], &source));
    }
    return true;
}

void level_lighting_free(level_lighting *self) {
    free(self->nodes);
    free(self->worlds);
    free(self->sources);
    free(self->handles);
}
