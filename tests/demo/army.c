#include "demo/test_app.h"

#include "scenes/battle/army.h"

enum { UNITS = 1600 };

static army_cast cast = {.scale = 1};

typedef struct field {
    demo_app *app;
    wn_terrain *terrain;
    battle_army army;
} field;

static float ground_at(float x, float z) {
    return 100 + 0.1f * x - 0.05f * z;
}

static field open_field(uint32_t units) {
    field self = {.app = test_app_open(&empty_scene, (demo_settings){0})};
    wn_terrain_desc slope = {
        .struct_size = sizeof slope,
        .height_glsl = "float height(vec2 xz) { return 100.0 + 0.1 * xz.x - 0.05 * xz.y; }",
        .origin = {-1000, -1000},
        .size = 2000,
        .max_height = 300};
    assert_ok(wn_terrain_create(self.app->renderer, &slope, &self.terrain));
    wn_model_desc undrawn = {.struct_size = sizeof undrawn, .radius = 1};
    for (int i = 0; i < 2 * ARMY_FIGURES; i++)
        assert_ok(wn_model_create(self.app->scene, &undrawn, &cast.models[i / 2][i % 2]));
    assert_done(self.app, army_create(&self.army, self.app, &cast, units, units / ARMY_REGIMENT));
    assert_done(self.app, army_take_field(&self.army, self.app, self.terrain, &cast));
    return self;
}

static void close_field(field *self) {
    army_destroy(&self->army);
    wn_terrain_destroy(self->terrain);
    test_app_close(self->app);
}

static void advance(field *self, float seconds, army_unit units[UNITS]) {
    self->app->time += seconds;
    assert_done(self->app, army_advance(&self->army, self->app, self->terrain, seconds));
    assert_ok(wn_frame_end(self->app->context));
    strict_end_frame(fixture_strict());
    buffer_read(self->army.units, 0, UNITS * sizeof *units, units);
}

static uint32_t troop_of(const army_unit *unit) {
    uint32_t troop = 0;
    while (cast.models[troop][unit->side / 2].index != unit->model)
        troop++;
    return troop;
}

static float distance_between(const army_unit *a, const army_unit *b) {
    return hypotf(a->x - b->x, a->z - b->z);
}

typedef struct moment {
    army_unit before[UNITS], after[UNITS];
    army_pose earlier_poses[UNITS], poses[UNITS];
} moment;

static const float MOMENT = 0.05f;

/* Lets a second pass, and then watches one short step. */
static void watch(field *self, moment *seen) {
    advance(self, 1, seen->before);
    for (int step = 0; step < 4; step++)
        advance(self, MOMENT, seen->before);
    buffer_read(self->army.poses, 0, sizeof seen->poses, seen->earlier_poses);
    advance(self, MOMENT, seen->after);
    buffer_read(self->army.poses, 0, sizeof seen->poses, seen->poses);
}

/* In the step before. A lance against a lance spans 4.5 m, an arrow flies 6, and both may have
 * moved.
 */
static bool was_struck(const moment *seen, int victim) {
    for (int i = 0; i < UNITS; i++) {
        const army_unit *enemy = &seen->before[i];
        const army_pose *pose = &seen->earlier_poses[i];
        float range = troop_of(enemy) == ARMY_ARCHERS ? 6.5f : 5;
        float past = pose->phase - ARMY_BLOW;
        bool lands = (enemy->clip == ARMY_CLIP_STRIKE || enemy->clip == ARMY_CLIP_THRUST) &&
                     past > -0.001f && past < pose->speed * MOMENT + 0.001f;
        if (enemy->side != seen->before[victim].side && (lands || enemy->health == 0) &&
            distance_between(enemy, &seen->before[victim]) < range)
            return true;
    }
    return false;
}

static void a_unit_is_hurt_only_as_a_near_enemys_blow_lands(void **state) {
    (void)state;
    static moment seen;
    field self = open_field(UNITS);
    int blows = 0;
    for (int round = 0; round < 40; round++) {
        watch(&self, &seen);
        for (int i = 0; i < UNITS; i++) {
            bool hurt = seen.before[i].health > 0 && seen.after[i].health < seen.before[i].health;
            assert_true(!hurt || was_struck(&seen, i));
            assert_int_equal(seen.after[i].health <= 0, seen.after[i].clip >= ARMY_CLIP_FALL_BACK);
            blows += hurt;
        }
    }
    assert_true(blows > 20);
    close_field(&self);
}

static float stride_of(const army_unit *unit) {
    if (troop_of(unit) == ARMY_KNIGHTS)
        return unit->clip == ARMY_CLIP_MARCH ? ARMY_HORSE_WALK_STRIDE : ARMY_GALLOP_STRIDE;
    return unit->clip == ARMY_CLIP_MARCH ? ARMY_WALK_STRIDE : ARMY_RUN_STRIDE;
}

/* The few that slip are being jostled. */
static void gaits_keep_pace_with_the_ground_and_are_out_of_step(void **state) {
    (void)state;
    static moment seen;
    field self = open_field(UNITS);
    int moving[ARMY_CLIPS] = {0};
    int slipping[ARMY_CLIPS] = {0};
    int in_quarter[4] = {0};
    for (int round = 0; round < 20; round++) {
        watch(&self, &seen);
        for (int i = 0; i < UNITS; i++) {
            const army_unit *unit = &seen.after[i];
            if ((unit->clip != ARMY_CLIP_MARCH && unit->clip != ARMY_CLIP_CHARGE) ||
                unit->health < 1)
                continue;
            float stepped = MOMENT * seen.poses[i].speed * stride_of(unit) *
                            seen.poses[i].position_and_scale[3];
            float slip = hypotf(seen.before[i].x + stepped * sinf(unit->heading) - unit->x,
                                seen.before[i].z + stepped * cosf(unit->heading) - unit->z);
            moving[unit->clip]++;
            slipping[unit->clip] += slip > 0.03f * stepped;
            in_quarter[(int)(4 * seen.poses[i].phase)]++;
        }
    }
    assert_true(moving[ARMY_CLIP_CHARGE] > 200);
    assert_true(slipping[ARMY_CLIP_MARCH] < moving[ARMY_CLIP_MARCH] / 50);
    assert_true(slipping[ARMY_CLIP_CHARGE] < moving[ARMY_CLIP_CHARGE] / 3);
    for (int quarter = 0; quarter < 4; quarter++)
        assert_true(in_quarter[quarter] > moving[ARMY_CLIP_MARCH] / 5);
    close_field(&self);
}

static void units_keep_out_of_each_other_and_of_a_low_camera(void **state) {
    (void)state;
    static army_unit units[UNITS];
    field self = open_field(UNITS);
    const army_unit eye = {.x = 20, .z = 22}; /* on the front */
    glm_vec3_copy((vec3){eye.x, ground_at(eye.x, eye.z) + 2, eye.z}, self.app->camera.position);
    int at_front = 0;
    int merged = 0;
    int near_eye = 0;
    for (int step = 1; step <= 200; step++) {
        advance(&self, 0.2f, units);
        for (int i = 0; i < UNITS && step % 20 == 0; i++) {
            if (units[i].health <= 0 || units[i].clip == ARMY_CLIP_MARCH)
                continue;
            at_front++;
            near_eye += distance_between(&units[i], &eye) < 7;
            assert_true(distance_between(&units[i], &eye) > 1.5f);
            for (int j = 0; j < UNITS; j++)
                merged +=
                    j != i && units[j].health > 0 && distance_between(&units[i], &units[j]) < 0.6f;
        }
    }
    assert_true(near_eye > 20);
    assert_true(merged < at_front / 10);
    close_field(&self);
}

static void nobody_starts_inside_a_low_camera(void **state) {
    (void)state;
    static army_unit units[UNITS];
    field self = open_field(UNITS);
    advance(&self, 0, units);
    close_field(&self);
    int chosen = 0;
    while (units[chosen].clip == ARMY_CLIP_MARCH)
        chosen++;
    const army_unit eye = {.x = units[chosen].x + 0.1f, .z = units[chosen].z};

    self = open_field(UNITS);
    glm_vec3_copy((vec3){eye.x, ground_at(eye.x, eye.z) + 2, eye.z}, self.app->camera.position);
    advance(&self, 0, units);
    for (int i = 0; i < UNITS; i++)
        assert_true(units[i].clip == ARMY_CLIP_MARCH || distance_between(&units[i], &eye) > 3);
    close_field(&self);
}

static void fallen_units_are_replaced_at_any_speed(void **state) {
    (void)state;
    static army_unit units[UNITS];
    static army_pose poses[UNITS];
    field self = open_field(UNITS);
    for (int frame = 0; frame < 60; frame++)
        advance(&self, 4, units); /* 16 times a frame of a quarter of a second */
    army_tally tally;
    buffer_read(self.army.tally, 0, sizeof tally, &tally);
    buffer_read(self.army.poses, 0, sizeof poses, poses);

    uint32_t lying = 0;
    uint32_t replacements = 0;
    for (int i = 0; i < UNITS; i++) {
        lying += units[i].health <= 0;
        replacements += units[i].generation - 1;
        if (units[i].health > 0)
            assert_float_equal(poses[i].position_and_scale[1], ground_at(units[i].x, units[i].z),
                               0.001);
    }
    assert_true(tally.fallen[0] > UNITS / 2 && tally.fallen[1] > UNITS / 2);
    assert_int_equal(tally.replaced, replacements);
    assert_int_equal(tally.fallen[0] + tally.fallen[1], replacements + lying);

    /* A snapshot is collected by the step after it, even in a pause. */
    army_tally exact = army_read_losses(&self.army);
    advance(&self, 0.5f, units);
    advance(&self, 0, units);
    assert_in_range(self.army.losses.fallen[0], exact.fallen[0],
                    army_read_losses(&self.army).fallen[0]);
    close_field(&self);
}

int run_army_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_is_hurt_only_as_a_near_enemys_blow_lands),
        cmocka_unit_test(gaits_keep_pace_with_the_ground_and_are_out_of_step),
        cmocka_unit_test(units_keep_out_of_each_other_and_of_a_low_camera),
        cmocka_unit_test(nobody_starts_inside_a_low_camera),
        cmocka_unit_test(fallen_units_are_replaced_at_any_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
