#include "demo/test_app.h"

#include "scenes/battle/army.h"

enum { UNITS = 1600 };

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
    wn_model models[ARMY_MODELS];
    for (int i = 0; i < ARMY_MODELS; i++)
        assert_ok(wn_model_create(self.app->scene, &undrawn, &models[i]));
    assert_done(self.app, army_create(&self.army, self.app, self.terrain, models, 1, units,
                                      units / ARMY_REGIMENT));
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

static float distance_to_enemy(const army_unit units[UNITS], const army_unit *unit) {
    float least = INFINITY;
    for (const army_unit *other = units; other < units + UNITS; other++) {
        if (other->side != unit->side && other->health > 0)
            least = fminf(least, hypotf(other->x - unit->x, other->z - unit->z));
    }
    return least;
}

static void units_are_hurt_by_near_enemies_and_by_nothing_else(void **state) {
    (void)state;
    static army_unit before[UNITS];
    static army_unit after[UNITS];
    field self = open_field(UNITS);
    int blows = 0;
    for (int step = 0; step < 40; step++) {
        advance(&self, 1, before);
        advance(&self, 0.5f, after);
        for (int i = 0; i < UNITS; i++) {
            if (before[i].health <= 0)
                continue;
            bool hurt = after[i].health < before[i].health;
            assert_true(!hurt || distance_to_enemy(before, &before[i]) < 2.4f);
            blows += hurt;
        }
    }
    assert_true(blows > 1000);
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
                               0.15);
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
        cmocka_unit_test(units_are_hurt_by_near_enemies_and_by_nothing_else),
        cmocka_unit_test(fallen_units_are_replaced_at_any_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
