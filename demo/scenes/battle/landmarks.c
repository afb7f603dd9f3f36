#include "scenes/battle/landmarks.h"

static const float BEACON_RANGE = 650;
static const float WATCHED_RADIUS = 12;

static bool create_watcher(battle_landmarks *landmarks, demo_app *app, wn_model *marker) {
    wn_view_desc view = {.struct_size = sizeof view,
                         .flags = WN_VIEW_EVENTS,
                         .bands = &BEACON_RANGE,
                         .band_count = 1};
    wn_model_desc model = {.struct_size = sizeof model, .radius = WATCHED_RADIUS};
    DEMO_TRY(&app->error, wn_scene_create(app->context, NULL, &landmarks->watched));
    DEMO_TRY(&app->error, wn_view_create(landmarks->watched, &view, &landmarks->view));
    return demo_check(&app->error, wn_model_create(landmarks->watched, &model, marker));
}

static void pose(battle_landmark *landmark, double time, mat4 transform) {
    glm_mat4_copy(landmark->at_rest, transform);
    if (landmark->kind == KIND_SAILS) {
        glm_rotate_z(transform, landmark->angle, transform);
        return;
    }
    float size = glm_max(landmark->vigour, 0.01f);
    float flicker = demo_noise2((float)fmod(time, 1000) * 7, transform[3][0], 0);
    glm_rotate_y(transform, 3 * landmark->angle, transform);
    glm_scale(transform, (vec3){size, size * (1 + 0.25f * flicker), size});
}

/* Markers are added in order to a scene of their own, so an event's index is its landmark's. */
static bool add(battle_landmarks *landmarks, battle_planter *planter, wn_model marker,
                battle_kind building, vec2 place) {
    demo_app *app = planter->app;
    float height = land_height(planter->land, place[0], place[1]);
    if (planter->room < 2 || landmarks->count == MAX_LANDMARKS || height < 1)
        return true;
    const float facing = -0.5f; /* into the wind */
    const float scale = 1.25f;
    bool mill = building == KIND_WINDMILL;
    planter_add(planter,
                (battle_plant){building, place[0], place[1], facing, scale, 0xffffff, false});
    ground_dab(planter->ground, place[0], place[1], 13, 0x9a9058, 0.4f, COVER_BARE);

    battle_landmark *landmark = &landmarks->all[landmarks->count++];
    *landmark = (battle_landmark){.kind = mill ? KIND_SAILS : KIND_FLAME, .angle = place[0]};
    glm_translate_make(landmark->at_rest, (vec3){place[0], height, place[1]});
    glm_rotate_y(landmark->at_rest, facing, landmark->at_rest);
    glm_scale_uni(landmark->at_rest, scale);
    glm_translate(landmark->at_rest, mill ? (vec3){0, WINDMILL_HUB_Y, WINDMILL_HUB_Z}
                                          : (vec3){0, BEACON_HEIGHT - 0.3f, 0});
    mat4 transform;
    pose(landmark, 0, transform);
    DEMO_TRY(&app->error, wn_objects_add(app->scene, planter->models[landmark->kind], 1,
                                         transform[0], 0, &landmark->part));
    planter->room--;
    app->objects++;
    return demo_check(&app->error,
                      wn_objects_add(landmarks->watched, marker, 1, landmark->at_rest[0], 0, NULL));
}

bool landmarks_create(battle_landmarks *landmarks, battle_planter *planter,
                      const battle_sites *sites) {
    wn_model marker;
    bool added = create_watcher(landmarks, planter->app, &marker);
    for (uint32_t i = 0; added && i < 2 * sites->village_count; i++) {
        vec2 place;
        village_point(&sites->villages[i / 2], i % 2 ? 75 : -95, i % 2 ? -80 : 62, place);
        added = add(landmarks, planter, marker, KIND_WINDMILL, place);
    }
    for (int i = 0; added && i < 14; i++) {
        float angle = (float)i * 2 * GLM_PIf / 14;
        vec2 place = {1.3f * BATTLEFIELD_X * sinf(angle), 1.16f * BATTLEFIELD_Z * cosf(angle)};
        added = add(landmarks, planter, marker, KIND_BEACON, place);
    }
    return added;
}

static bool take_events(battle_landmarks *landmarks, demo_app *app) {
    demo_matrices matrices;
    wn_event events[MAX_LANDMARKS];
    size_t count = 0;
    demo_matrices_from(&app->camera, app->settings.size[0], app->settings.size[1], &matrices);
    DEMO_TRY(&app->error, wn_view_read_events(landmarks->view, app->settings.repeatable, events,
                                              MAX_LANDMARKS, &count));
    DEMO_TRY(&app->error, wn_view_prepare(landmarks->view, &matrices.camera, NULL));
    for (size_t i = 0; i < count; i++) {
        battle_landmark *landmark = &landmarks->all[events[i].object.index];
        landmark->wanted = landmark->kind == KIND_SAILS ? events[i].visible : events[i].band == 0;
    }
    landmarks->events += count;
    return true;
}

bool landmarks_update(battle_landmarks *landmarks, demo_app *app) {
    if (landmarks->count == 0)
        return true;
    if (!take_events(landmarks, app))
        return false;
    wn_object parts[MAX_LANDMARKS];
    mat4 transforms[MAX_LANDMARKS];
    size_t moved = 0;
    for (battle_landmark *it = landmarks->all; it < landmarks->all + landmarks->count; it++) {
        if (!it->wanted && it->vigour == 0)
            continue;
        it->vigour = glm_clamp_zo(it->vigour + (it->wanted ? app->step : -app->step));
        it->angle = fmodf(it->angle + 0.9f * it->vigour * app->step, 2 * GLM_PIf);
        parts[moved] = it->part;
        pose(it, app->time, transforms[moved++]);
    }
    return demo_check(&app->error, wn_objects_move(app->scene, moved, parts, transforms[0][0], 0));
}

uint32_t landmarks_active(const battle_landmarks *landmarks, battle_kind kind) {
    uint32_t active = 0;
    for (uint32_t i = 0; i < landmarks->count; i++)
        active += landmarks->all[i].kind == kind && landmarks->all[i].wanted;
    return active;
}
