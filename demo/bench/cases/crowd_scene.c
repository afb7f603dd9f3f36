#include "cases/crowd_scene.h"

#include <stdlib.h>

#include "app/user_files.h"
#include "cases/crowd_walker.h"
#include "common/noise.h"
#include "scenes/level/clips.h"

static const float SPACING = 1.6f, SIZE = 2; /* the second is the diagonal of a character's box */

typedef struct character {
    wn_asset *asset;
    wn_prefab *prefab;
    wn_model model;
    wn_clip clip; /* all zero if it stands */
} character;

static bool load_users(demo_app *app, character *own) {
    const char *path = app->settings.model;
    const wn_asset_desc desc = {sizeof desc, path, .flags = WN_ASSET_ONE_MESH | WN_ASSET_ANIMATED};
    uint32_t clip;
    if (!demo_load_asset(&desc, &own->asset, &app->error) ||
        !level_choose_walk(own->asset, app->settings.clip, &clip, &app->error))
        return false;
    DEMO_TRY(&app->error, wn_prefab_create(app->renderer, own->asset, NULL, &own->prefab));
    own->clip = wn_prefab_clip(own->prefab, 0, clip);
    return own->clip.generation != 0 ||
           demo_fail(&app->error, "%s has no clip that moves it, so it cannot walk", path);
}

static bool generate(demo_app *app, character *own) {
    wn_prefab_desc desc = {.struct_size = sizeof desc};
    return walker_create_asset(NULL, &own->asset, &app->error) &&
           walker_create_walk(app, &desc.skeleton, &own->clip) &&
           demo_check(&app->error,
                      wn_prefab_create(app->renderer, own->asset, &desc, &own->prefab));
}

/* A model of the rest pose, as a scene without animation would have it. */
static bool make_rigid(demo_app *app, character *own) {
    const wn_asset_mesh *mesh = own->asset->meshes[0];
    wn_model_part *parts = calloc((size_t)mesh->part_count * mesh->level_count, sizeof *parts);
    wn_model_parts_desc desc = {sizeof desc, parts, .part_count = 0};
    bool made = parts || demo_fail(&app->error, "out of memory for the crowd");
    for (uint32_t i = 0; parts && made && i < mesh->part_count; i++) {
        const wn_asset_part *part = mesh->parts[i];
        const wn_geometry_desc arrays = {sizeof arrays,      part->positions,   part->normals,
                                         part->uvs,          part->colors,      part->indices,
                                         part->vertex_count, part->index_count, .stride = 0};
        wn_geometry geometry = {0};
        made = demo_check(&app->error, wn_geometry_create(app->renderer, &arrays, &geometry));
        for (uint32_t level = 0; level < mesh->level_count; level++) {
            const wn_asset_range range = part->levels[level];
            desc.min_pixels[level] = mesh->min_pixels[level];
            parts[desc.part_count] =
                (wn_model_part){geometry, wn_prefab_material(own->prefab, part->material), level,
                                range.first_index, .index_count = range.index_count};
            desc.part_count += range.index_count > 0;
        }
    }
    made = made && demo_check(&app->error, wn_renderer_create_model_from_parts(app->renderer, &desc,
                                                                               &own->model));
    free(parts);
    own->clip = (wn_clip){0};
    return made;
}

static float side_of(const demo_app *app) {
    return ceilf(sqrtf((float)app->objects));
}

static bool add_character(demo_app *app, const character *own, uint32_t index) {
    const uint32_t side = (uint32_t)side_of(app);
    const uint32_t row = index / side;
    vec3 box[2];
    glm_vec3_copy(own->asset->box_min, box[0]);
    glm_vec3_copy(own->asset->box_max, box[1]);
    demo_random random = {demo_hash((int32_t)index, 0, 0, 1)};
    vec3 place = {(float)(index % side), 0, (float)row};
    mat4 transform;
    for (int axis = 0; axis < 3; axis += 2)
        place[axis] = SPACING * (place[axis] - (float)side / 2 + 0.6f * demo_random_unit(&random));
    glm_translate_make(transform, place);
    glm_rotate_y(transform, demo_random_between(&random, -0.5f, 0.5f), transform);
    glm_scale_uni(transform, SIZE / glm_aabb_size(box));
    glm_translate(transform,
                  (vec3){-(box[0][0] + box[1][0]) / 2, -box[0][1], -(box[0][2] + box[1][2]) / 2});

    wn_object object;
    wn_animator *animator;
    DEMO_TRY(&app->error, wn_objects_add(app->scene, own->model, 1, transform[0], 0, &object));
    if (own->clip.generation == 0)
        return true;
    wn_play play = {own->clip, .phase = demo_random_unit(&random)};
    play.speed = demo_random_between(&random, 0.8f, 1.2f);
    DEMO_TRY(&app->error, wn_renderer_animator(app->renderer, &animator));
    return demo_check(&app->error, wn_objects_play(animator, 1, &object, &play));
}

static bool add_ground(demo_app *app) {
    const float reach = SPACING * side_of(app);
    demo_mesh mesh = {0};
    wn_model model;
    demo_mesh_box(&mesh, (vec3){-reach, -1, -reach}, (vec3){reach, 0, reach}, DEMO_FACE_TOP,
                  0x8a8f78);
    return demo_app_model(app, &mesh, (const float[]){0}, 1, (wn_material){0}, &model) &&
           demo_check(&app->error,
                      wn_objects_add(app->scene, model, 1, GLM_MAT4_IDENTITY[0], 0, NULL));
}

static bool create(demo_app *app, bool walks) {
    character own = {0};
    app->objects = app->settings.objects;
    app->sun = (wn_sun){sizeof app->sun, {-0.5f, 0.7f, 0.5f}, .shadow_distance = 40, .cascades = 2};
    app->camera.near_plane = 0.5f;
    app->camera.far_plane = 2000;
    bool created = app->settings.model ? load_users(app, &own) : generate(app, &own);
    own.model = wn_prefab_model(own.prefab, 0);
    created = created && (walks || make_rigid(app, &own)) && add_ground(app);
    for (uint32_t i = 0; created && i < app->objects; i++)
        created = add_character(app, &own, i);
    wn_asset_destroy(own.asset);
    return created;
}

static bool create_walking(void *state, demo_app *app) {
    (void)state;
    return create(app, true);
}

static bool create_standing(void *state, demo_app *app) {
    (void)state;
    return create(app, false);
}

static void destroy(void *state) {
    (void)state;
}

static void fly(void *state, double time, demo_camera *camera) {
    (void)state;
    const float heading = 0.1f * (float)time;
    demo_camera_look_at(camera, (vec3){0, 5, 0},
                        (vec3){20 * sinf(heading), 0, -20 * cosf(heading)});
}

const demo_scene bench_walking_crowd_scene = {
    .name = "crowd",
    .summary = "characters that walk, out of step",
    .flight_seconds = 20 * GLM_PI,
    .create = create_walking,
    .destroy = destroy,
    .fly = fly,
};

const demo_scene bench_standing_crowd_scene = {
    .name = "standing-crowd",
    .summary = "the same characters, with no skin",
    .flight_seconds = 20 * GLM_PI,
    .create = create_standing,
    .destroy = destroy,
    .fly = fly,
};
