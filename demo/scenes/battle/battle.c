/* The battle scene: two armies on a plain between hills, a lake and mountains. */
#include "scenes/battle/icons.h"
#include "scenes/battle/speakers.h"
#include "scenes/battle/troops/troops.h"
#include "scenes/battle/world.h"
#include "scenes/scenes.h"

enum { DEFAULT_OBJECTS = 500000, FLIGHT_SECONDS = 170, FASTEST = 16 };

typedef struct battle {
    battle_world world;
    battle_army army;
    battle_icons icons;
    battle_speakers *speakers;
    wn_voices *voices;
    wn_voice playing[BATTLE_VOICES];
    float speed;      /* of the battle: 0, or a power of two */
    bool has_chosen;  /* a unit, by clicking on it */
    bool shows_model; /* the flight is for the user's models, and not for the land */
} battle;

static const demo_key KEYS[] = {
    {'=', NULL, "faster battle, to 16x", false},
    {'-', NULL, "slower battle", false},
    {'I', "icons", "icons from on high", true},
    {'M', "sound", "sound", true},
};

/* Heights are above the ground, so that the flight suits any heightmap. It comes down into the gap
 * between two lanes of red's regiments, goes with them to the front, and walks through the fray. */
// clang-format off
static const demo_waypoint FLIGHT[] = {
    {0,   {-240, 64, 915},   {5, 10, 200}},
    {11,  {-130, 42, 660},   {30, 0, 150}},
    {21,  {-70, 20, 290},    {40, 0, 110}},
    {27,  {-48, 12, 128},    {15, 0, 65}},
    {30,  {-38, 6, 95},      {5, 1, 68}},
    {33,  {-28, 2.6f, 89},   {0, 1.4f, 70}},
    {41,  {-2, 2.2f, 89},    {22, 1.4f, 74}},
    {47,  {17, 2.5f, 87},    {29, 1, 70}},
    {53,  {26, 3.3f, 78},    {28, 0.8f, 60}},
    {59,  {29, 4.2f, 65},    {22, 0.8f, 46}},
    {62,  {27, 7.5f, 52},    {18, 0, 20}},
    {66,  {22, 15, 5},       {20, 0, -110}},
    {75,  {70, 34, -250},    {380, 20, -720}},
    {88,  {240, 80, -620},   {470, 15, -810}},
    {99,  {190, 150, -930},  {520, 10, -680}},
    {111, {-120, 290, -1000}, {100, 0, -200}},
    {125, {-640, 480, -480}, {0, 0, 0}},
    {141, {-1150, 170, 480}, {-400, 0, 150}},
    {156, {-640, 80, 1060},  {-250, 10, 400}},
    {FLIGHT_SECONDS, {-240, 64, 915}, {5, 10, 200}},
};
// clang-format on

static void configure(const demo_settings *settings, wn_renderer_desc *desc) {
    desc->texture_size = world_texture_size(settings);
}

static uint32_t unit_count(const demo_settings *settings, uint32_t objects) {
    double share = settings->moving_share;
    if (share == 0)
        return settings->model ? 0 : (uint32_t)fmin(objects / 5.0, DEFAULT_OBJECTS / 5.0);
    return (uint32_t)(objects * fmin(fmax(share, 0), 1));
}

static bool choose_cast(const battle_world *world, demo_app *app, uint32_t units, army_cast *cast) {
    const battle_user_model *own = &world->user_model;
    if (units > 0 && !app->settings.model)
        return troops_create(app, &world->wind, cast);
    *cast = (army_cast){
        .clips = {{own->clip}}, .scale = 0.3f * own->standing[0][0], .has_one_clip = true};
    for (int i = 0; i < 2 * ARMY_FIGURES; i++)
        cast->models[i / 2][i % 2] = own->model;
    return true;
}

static bool create(void *state, demo_app *app) {
    battle *self = state;
    uint32_t objects = app->settings.objects ? app->settings.objects : DEFAULT_OBJECTS;
    uint32_t units = unit_count(&app->settings, objects);
    if (units > ARMY_MAX_UNITS)
        return demo_fail(&app->error, "at most %d objects can move, not %u", ARMY_MAX_UNITS, units);
    uint32_t standards = (uint32_t)fmin(floor((double)units / ARMY_REGIMENT), objects - units);

    self->speed = 1;
    self->shows_model = app->settings.model && app->settings.measured;
    if (app->settings.detail == DEMO_DETAIL_LOW) {
        /* Little hides in open country, and at a few frames a second a fade is over unseen. */
        app->lod_scale = app->settings.model ? 0.4f : 0.25f;
        demo_app_switch(app, "occlusion", false);
        demo_app_switch(app, "fade", false);
    } else {
        app->lod_scale = 1.4f;
    }
    app->camera.fov = glm_rad(50);
    app->camera.near_plane = 0.5f;
    app->camera.far_plane = 30000;
    app->camera.speed = 50;
    army_cast cast;
    if (!world_create_models(&self->world, app) || !choose_cast(&self->world, app, units, &cast) ||
        !army_create(&self->army, app, &cast, units, standards) ||
        !world_create(&self->world, app, objects - units - standards) ||
        !army_take_field(&self->army, app, self->world.terrain, &cast))
        return false;
    if (units == 0)
        return true;
    self->speakers = speakers_open(app->interactive);
    return demo_check(&app->error, wn_voices_create(app->context, BATTLE_VOICES, &self->voices));
}

static bool compile(void *state, demo_app *app) {
    battle *self = state;
    wn_view *watcher = self->world.landmarks.view;
    if (watcher)
        DEMO_TRY(&app->error, wn_view_compile(watcher, NULL));
    return self->army.unit_count == 0 ||
           (icons_compile(&self->icons, app) &&
            demo_check(&app->error, wn_proximity_compile(app->context)));
}

static void destroy(void *state) {
    battle *self = state;
    speakers_close(self->speakers);
    icons_destroy(&self->icons);
    army_destroy(&self->army);
    world_destroy(&self->world);
}

static float surface_under(const battle *self, const vec3 point) {
    return glm_max(land_height(&self->world.land, point[0], point[2]), 0);
}

static void stay_above_ground(const battle *self, demo_camera *camera) {
    camera->position[1] = glm_max(camera->position[1], surface_under(self, camera->position) + 2);
}

/* A low circle, looking ahead and inward, so that the user's models fill the picture. */
static void fly_among_models(const battle *self, double time, demo_camera *camera) {
    float angle = 2 * GLM_PIf * (float)fmod(time / FLIGHT_SECONDS, 1);
    float radius = 10 + fminf(0.7f * self->world.reach, 300);
    vec3 position = {radius * sinf(angle), 0, radius * cosf(angle)};
    float inner = fmaxf(radius - 60, 0);
    vec3 target = {inner * sinf(angle + 0.2f), 0, inner * cosf(angle + 0.2f)};
    position[1] = surface_under(self, position) + fminf(radius / 3, 14);
    target[1] = surface_under(self, target);
    demo_camera_look_at(camera, position, target);
}

static void fly(void *state, double time, demo_camera *camera) {
    if (((const battle *)state)->shows_model) {
        fly_among_models(state, time, camera);
        return;
    }
    enum { COUNT = sizeof FLIGHT / sizeof *FLIGHT };
    demo_waypoint path[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        path[i] = FLIGHT[i];
        path[i].position[1] += surface_under(state, path[i].position);
        path[i].target[1] += surface_under(state, path[i].target);
    }
    demo_camera_follow(camera, path, COUNT, time);
    stay_above_ground(state, camera);
}

static void steer(void *state, const demo_app *app, demo_camera *camera) {
    demo_camera_fly(camera, &app->input, app->step);
    stay_above_ground(state, camera);
}

static void change_speed(battle *self, const demo_input *input) {
    if (input->pressed['='])
        self->speed = glm_clamp(2 * self->speed, 1, FASTEST);
    if (input->pressed['-'])
        self->speed = floorf(self->speed / 2);
}

static bool listen(battle *self, demo_app *app) {
    const float *ear = app->camera.position;
    wn_listen_desc desc = {.struct_size = sizeof desc,
                           .sounds = army_sounds(&self->army),
                           .data = army_sound_data(&self->army),
                           .count = self->army.unit_count,
                           .listener = {ear[0], ear[1], ear[2]},
                           .near_distance = 4,
                           .hysteresis = 0.5f};
    wn_result read = wn_voices_read(self->voices, false, self->playing);
    DEMO_TRY(&app->error, read);
    bool audible = self->speed > 0 && demo_app_is_on(app, "sound");
    if (read == WN_OK)
        speakers_play(self->speakers, self->playing, &app->camera, audible ? 1 : 0);
    return demo_check(&app->error, wn_voices_listen(self->voices, &desc));
}

static bool choose_unit(battle *self, demo_app *app) {
    wn_pick pick = {.struct_size = sizeof pick};
    if (self->army.unit_count == 0)
        return true;
    if (wn_renderer_read_pick(app->renderer, false, &pick) == WN_OK)
        self->has_chosen = army_choose(&self->army, pick.object);
    const float *mouse = app->input.mouse;
    float row = (float)app->settings.size[1] - 1 - floorf(mouse[1]);
    return !app->input.pressed[DEMO_MOUSE_LEFT] || mouse[0] < 0 || row < 0 ||
           demo_check(&app->error,
                      wn_renderer_pick(app->renderer, (uint32_t)mouse[0], (uint32_t)row));
}

static bool update(void *state, demo_app *app) {
    battle *self = state;
    change_speed(self, &app->input);
    if (!choose_unit(self, app) || !world_update(&self->world, app) ||
        !army_advance(&self->army, app, self->world.terrain, self->speed * app->step))
        return false;
    /* The first picture needs neither of these, so it does not wait for their kernels
     * to compile. */
    return app->frame == 0 ||
           (landmarks_update(&self->world.landmarks, app) && (!self->voices || listen(self, app)));
}

static bool draw(void *state, demo_app *app) {
    battle *self = state;
    demo_draw_args args;
    demo_app_draw_args(app, demo_app_picture(app), &args);
    const wn_outline chosen = {ARMY_LAYER_CHOSEN, 3, .color = {1, 0.9f, 0.4f, 1}};
    args.frame.outlines = &chosen;
    args.frame.outline_count = self->has_chosen;
    if (!demo_app_draw(app, &args))
        return false;
    const float *eye = app->camera.position;
    float alpha = glm_smoothstep(170, 300, eye[1] - surface_under(self, eye));
    bool shown = alpha > 0 && self->army.regiment_count > 0 && !args.frame.observer &&
                 demo_app_is_on(app, "icons");
    return !shown || icons_draw(&self->icons, app, &self->army, &args, alpha);
}

static uint32_t voices_playing(const battle *self) {
    uint32_t count = 0;
    for (int slot = 0; slot < BATTLE_VOICES; slot++)
        count += self->playing[slot].energy > 0;
    return count;
}

static void overlay(void *state, const demo_app *app, demo_hud *hud) {
    const battle *self = state;
    const battle_landmarks *landmarks = &self->world.landmarks;
    (void)app;
    if (self->army.unit_count == 0)
        return;
    demo_hud_row(hud, "", "");
    demo_hud_row(hud, "units", "%s at %gx", demo_in_groups(self->army.unit_count).text,
                 (double)self->speed);
    demo_hud_row(hud, "fallen", "%s red, %s blue", demo_in_groups(self->army.losses.fallen[0]).text,
                 demo_in_groups(self->army.losses.fallen[1]).text);
    demo_hud_row(hud, "voices", "%u%s", voices_playing(self),
                 self->speakers ? "" : ", no sound card");
    demo_hud_row(hud, "by events", "%u mills turn, %u beacons burn",
                 landmarks_active(landmarks, KIND_SAILS), landmarks_active(landmarks, KIND_FLAME));
}

static void report(void *state, demo_report *to) {
    const battle *self = state;
    const army_tally losses = army_read_losses(&self->army);
    if (self->world.user_model.triangles > 0)
        demo_report_number(to, "model_triangles", (double)self->world.user_model.triangles);
    demo_report_number(to, "units", self->army.unit_count);
    demo_report_number(to, "battle_seconds", round(self->army.seconds * 1000) / 1000);
    demo_report_number(to, "fallen", (double)losses.fallen[0] + losses.fallen[1]);
    demo_report_number(to, "replaced", losses.replaced);
    demo_report_number(to, "voices", voices_playing(self));
    demo_report_number(to, "mills_turning", landmarks_active(&self->world.landmarks, KIND_SAILS));
    demo_report_number(to, "beacons_burning", landmarks_active(&self->world.landmarks, KIND_FLAME));
}

const demo_scene demo_battle_scene = {
    .name = "battle",
    .summary = "two armies that the GPU simulates, among forests, villages and mountains",
    .keys = KEYS,
    .key_count = sizeof KEYS / sizeof *KEYS,
    .flight_seconds = FLIGHT_SECONDS,
    .state_size = sizeof(battle),
    .configure = configure,
    .create = create,
    .compile = compile,
    .destroy = destroy,
    .fly = fly,
    .steer = steer,
    .update = update,
    .draw = draw,
    .overlay = overlay,
    .report = report,
};
