/* The bounds on what a view can draw, against a count of every way to show a small scene. */
#include "scene/private_bounds.h"
#include "scene/suites.h"

#include <stdlib.h>
#include <string.h>

enum { MODELS = 3, LEVELS = 4, SETS = 1 << MODELS * LEVELS, INDICES = 8, ANY = (1 << MODELS) - 1 };

/* All that the header says of an index. */
typedef struct entry {
    object_kind kind;
    wn_object handle;
    uint32_t models; /* a bit for each that it may have */
    bool restricted, may_be_mirrored;
    uint32_t first; /* of its reservation */
} entry;

typedef struct ledger {
    wn_scene *scene;
    test_model shapes[MODELS];
    wn_model models[MODELS];
    entry entries[2 * INDICES];
    uint32_t live;
    bool inexact; /* a kernel has moved added objects, which the bounds do not tell apart */
    GLuint zeros;
    dice d;
} ledger;

static test_bounds bounds_of(wn_scene *scene, uint64_t *revision) {
    test_bounds bounds;
    assert_ok(private_read_bounds(scene, &bounds, revision ? revision : &(uint64_t){0}));
    return bounds;
}

/* A set has bit `LEVELS * model + level` for each level that is shown. A `batch` of BOUNDED_BATCHES
 * stands for all, and one more counts levels in place of their meshes. */
static uint64_t meshes_in(const ledger *l, uint32_t set, uint32_t batch, uint32_t flags) {
    uint64_t count = 0;
    for (uint32_t bit = 0; bit < MODELS * LEVELS; bit++) {
        const test_model *shape = &l->shapes[bit / LEVELS];
        uint64_t in_level = 0;
        for (uint32_t i = 0; set >> bit & 1U && i < mesh_count(shape, bit % LEVELS); i++) {
            const wn_mesh *mesh = &shape->levels[bit % LEVELS].meshes[i];
            in_level += mesh->flags == flags && (batch >= BOUNDED_BATCHES || mesh->batch == batch);
        }
        count += batch > BOUNDED_BATCHES ? in_level > 0 : in_level;
    }
    return count;
}

/* Every set that one object can show. */
static uint32_t list_choices(const ledger *l, const entry *object, bool fading, uint32_t *sets) {
    uint32_t count = 0;
    for (uint32_t model = 0; model < MODELS; model++) {
        const uint32_t levels = object->models >> model & 1U ? level_count(&l->shapes[model]) : 0;
        for (uint32_t a = 0; a < levels; a++) {
            for (uint32_t b = fading ? 0 : a; b <= a; b++) {
                sets[count++] = (1U << a | 1U << b) << LEVELS * model;
            }
        }
    }
    return count;
}

static void count_opaque(const ledger *l, bool mirrored, bool fading, test_bounds *most) {
    bool possible[SETS] = {true};
    for (const entry *object = l->entries; object < l->entries + 2 * INDICES; object++) {
        uint32_t choices[MODELS * LEVELS * LEVELS];
        const uint32_t count =
            mirrored && !object->may_be_mirrored ? 0 : list_choices(l, object, fading, choices);
        /* Downwards, so that no set that this object made is extended by it again. */
        for (uint32_t set = SETS; count > 0 && set-- > 0;) {
            for (uint32_t i = 0; possible[set] && i < count; i++) {
                possible[set | choices[i]] = true;
            }
        }
    }
    for (uint32_t set = 0; set < SETS; set++) {
        for (uint32_t batch = 0; possible[set] && batch < BOUNDED_BATCHES; batch++) {
            uint64_t *commands = &most->commands[batch][mirrored][fading];
            const uint64_t meshes = meshes_in(l, set, batch, 0);
            *commands = meshes > *commands ? meshes : *commands;
        }
    }
}

static uint64_t count_blended(const ledger *l, uint32_t batch, bool fading) {
    uint64_t sum = 0;
    for (const entry *object = l->entries; object < l->entries + 2 * INDICES; object++) {
        uint32_t choices[MODELS * LEVELS * LEVELS];
        uint64_t most = 0;
        for (uint32_t i = list_choices(l, object, fading, choices); i-- > 0;) {
            const uint64_t meshes = meshes_in(l, choices[i], batch, WN_MESH_BLENDED);
            most = meshes > most ? meshes : most;
        }
        sum += most;
    }
    return sum;
}

/* Returns whether the opaque bounds had to be exact. */
static bool check_bounds(const ledger *l, const test_bounds *bounds) {
    bool exact = true;
    for (size_t i = 0; i < 2 * INDICES; i++) {
        const uint32_t models = l->entries[i].models;
        exact = exact && (models & (models - 1)) == 0;
    }
    test_bounds most = {0};
    for (uint32_t fading = 0; fading < 2; fading++) {
        for (uint32_t mirrored = 0; mirrored < 2; mirrored++) {
            count_opaque(l, mirrored, fading, &most);
            for (uint32_t batch = 0; batch < BOUNDED_BATCHES; batch++) {
                const uint64_t truth = most.commands[batch][mirrored][fading];
                const uint64_t loosest = most.commands[batch][0][fading] * (exact ? 1 : MODELS);
                const bool tight = truth == 0 || exact;
                assert_in_range(bounds->commands[batch][mirrored][fading], truth,
                                tight && !(mirrored && l->inexact) ? truth : loosest);
            }
        }
        for (uint32_t batch = 0; batch < BOUNDED_BATCHES; batch++) {
            assert_int_equal(bounds->blended[batch][fading], count_blended(l, batch, fading));
        }
        assert_int_equal(bounds->blended_commands[fading],
                         count_blended(l, BOUNDED_BATCHES, fading));
    }
    assert_int_equal(bounds->blended_objects, count_blended(l, BOUNDED_BATCHES + 1, false));
    return exact;
}

/* Updates the model, or if it can destroys it and makes another at its index. */
static void change_model(ledger *l, uint32_t model) {
    test_model *shape = &l->shapes[model];
    *shape = random_model(&l->d, WITH_BLENDED | WITH_EMPTY);
    memset(&shape->levels[LEVELS], 0, (MAX_LEVELS - LEVELS) * sizeof shape->levels[0]);
    wn_lod lods[MAX_LEVELS];
    const wn_model_desc desc = model_desc(shape, lods);
    if (l->models[model].generation && wn_model_destroy(l->scene, l->models[model]) != WN_OK) {
        assert_ok(wn_model_update(l->scene, l->models[model], &desc));
        return;
    }
    assert_ok(wn_model_create(l->scene, &desc, &l->models[model]));
    assert_int_equal(l->models[model].index, model);
    for (size_t i = 0; i < 2 * INDICES; i++) {
        l->entries[i].models &= l->entries[i].restricted ? ~(1U << model) : ANY;
    }
}

static void add_or_reserve(ledger *l, uint32_t model, bool mirrored, const matrix *transform) {
    if (one_in(&l->d, 2)) {
        wn_object handle;
        assert_ok(wn_objects_add(l->scene, l->models[model], 1, transform->m, 0, &handle));
        l->entries[handle.index] = (entry){OBJECT_ADDED, handle, 1U << model, false, mirrored, 0};
        l->live++;
        return;
    }
    wn_model named[3];
    uint32_t models = 0, first = 0;
    const uint32_t count = 1 + roll(&l->d, 2), named_count = roll(&l->d, 4);
    for (uint32_t i = 0; i < named_count; i++) {
        named[i] = l->models[roll(&l->d, MODELS)];
        models |= 1U << named[i].index;
    }
    assert_ok(wn_objects_reserve_models(l->scene, count, named, named_count, &first));
    assert_in_range(first + count, 1, 2 * INDICES);
    for (uint32_t i = first; i < first + count; i++) {
        l->entries[i] = (entry){OBJECT_RESERVED, {0}, models ? models : ANY, models, false, first};
    }
    l->live += count;
}

static void remove_or_release(ledger *l, uint32_t index) {
    const entry gone = l->entries[index];
    assert_ok(gone.kind == OBJECT_ADDED ? wn_objects_remove(l->scene, 1, &gone.handle)
                                        : wn_objects_release(l->scene, gone.first));
    for (uint32_t i = 0; i < 2 * INDICES; i++) {
        entry *each = &l->entries[i];
        if (i == index || (gone.kind == OBJECT_RESERVED && each->kind == OBJECT_RESERVED &&
                           each->first == gone.first)) {
            *each = (entry){0};
            l->live--;
        }
    }
}

/* Transforms that reach one object of a reservation count for all of it. */
static void move_by_kernel(ledger *l, uint32_t index, bool listed) {
    const wn_gpu_update_desc desc = {.struct_size = sizeof desc,
                                     .indices.name = listed ? l->zeros : 0,
                                     .transforms.name = l->zeros,
                                     .first_index = index,
                                     .count = 1};
    assert_ok(wn_objects_update_gpu(l->scene, &desc));
    const entry target = l->entries[index];
    l->inexact |= listed || target.kind == OBJECT_ADDED;
    for (uint32_t i = 0; i < 2 * INDICES; i++) {
        entry *each = &l->entries[i];
        each->may_be_mirrored |= listed || i == index ||
                                 (target.kind == OBJECT_RESERVED && each->kind == OBJECT_RESERVED &&
                                  each->first == target.first);
    }
}

static void change_at_random(ledger *l) {
    const uint32_t index = roll(&l->d, INDICES), model = roll(&l->d, MODELS), kind = roll(&l->d, 8);
    const bool mirrored = one_in(&l->d, 3);
    const matrix transform = scaled(mirrored ? -1 : 1, 1, 1);
    entry *object = &l->entries[index];
    if (kind == 0) {
        change_model(l, model);
    } else if (object->kind == OBJECT_FREE) {
        if (l->live < INDICES - 2) {
            add_or_reserve(l, model, mirrored, &transform);
        }
    } else if (kind < 4) {
        remove_or_release(l, index);
    } else if (object->kind == OBJECT_RESERVED || one_in(&l->d, 16)) {
        move_by_kernel(l, index, one_in(&l->d, 16));
    } else if (kind < 6) {
        assert_ok(wn_objects_move(l->scene, 1, &object->handle, transform.m, 0));
        object->may_be_mirrored |= mirrored;
    } else {
        assert_ok(wn_objects_set_model(l->scene, 1, &object->handle, l->models[model]));
        object->models = 1U << model;
    }
}

static void bounds_hold_and_are_exact_where_the_cpu_knows_every_model(void **state) {
    (void)state;
    enum { CHECKS = 30 };
    const uint32_t seeds = setting("WINNOW_SEEDS", 30);
    uint32_t exact = 0;
    for (uint32_t seed = 1; seed <= seeds; seed++) {
        ledger l = {.d = {seed}, .zeros = buffer_create(&(matrix){{0}}, sizeof(matrix))};
        assert_ok(wn_scene_create(fixture_context(), NULL, &l.scene));
        for (uint32_t model = 0; model < MODELS; model++) {
            change_model(&l, model);
        }
        uint64_t revision = 0;
        test_bounds bounds = {0};
        for (int i = 0; i < CHECKS; i++) {
            for (uint32_t changes = 1 + roll(&l.d, 3); changes > 0; changes--) {
                change_at_random(&l);
            }
            const test_bounds before = bounds;
            const uint64_t revision_before = revision;
            bounds = bounds_of(l.scene, &revision);
            exact += check_bounds(&l, &bounds);
            assert_true(revision > revision_before || !memcmp(&bounds, &before, sizeof bounds));
        }
        wn_scene_destroy(l.scene);
        buffer_destroy(l.zeros);
    }
    assert_in_range(exact, seeds * CHECKS / 8, seeds * CHECKS * 7 / 8);
}

static void one_reserved_object_adds_one_level_however_many_models_it_may_have(void **state) {
    (void)state;
    const test_model shape = model_with_levels((const float[]){40, 10, 0}, 3);
    testbed s = testbed_create(&shape);
    for (int i = 0; i < 20; i++) {
        mirror_add_model(s.scene, &shape);
    }
    mirror_reserve(s.scene, 1);
    assert_memory_equal(bounds_of(s.scene->scene, NULL).commands[0],
                        ((uint64_t[2][2]){{1, 2}, {0, 0}}), 4 * sizeof(uint64_t));
    mirror_reserve(s.scene, 1000);
    assert_int_equal(bounds_of(s.scene->scene, NULL).commands[0][0][0], 21 * 3);
    testbed_destroy(&s);
}

static void large_move_that_mirrors_an_object_raises_only_its_models_bound(void **state) {
    (void)state;
    enum { COUNT = 5000 };
    const test_model shape = model_with_levels((const float[]){40, 10, 0}, 3);
    testbed s = testbed_create(&shape);
    mirror_add_model(s.scene, &shape);
    matrix *transforms = allocate(COUNT, sizeof *transforms);
    uint32_t *objects = allocate(COUNT, sizeof *objects);
    for (uint32_t i = 0; i < COUNT; i++) {
        transforms[i] = placed(i % 100, 0, -10.0 - i / 100.0);
        objects[i] = mirror_add(s.scene, i % 2, transforms[i]);
    }
    uint64_t before = 0, after = 0;
    bounds_of(s.scene->scene, &before);
    mirror_move_many(s.scene, COUNT, objects, transforms);
    assert_int_equal(bounds_of(s.scene->scene, &after).commands[0][1][0], 0);
    assert_int_equal(after, before);

    transforms[1] = times(transforms[1], scaled(-1, 1, 1));
    mirror_move_many(s.scene, COUNT, objects, transforms);
    assert_int_equal(bounds_of(s.scene->scene, NULL).commands[0][1][0], 1);
    assert_true(testbed_look(&s) > 0);
    free(objects);
    free(transforms);
    testbed_destroy(&s);
}

/* The commands that have instances, in each half of a batch. */
static void count_filled(const testbed *s, uint32_t number, uint64_t filled[2]) {
    draw_batch batch = batch_read(s->judge->view, WN_PASS_MAIN, number);
    filled[0] = filled[1] = 0;
    for (uint32_t i = 0; i < batch.command_count; i++) {
        filled[i >= batch.command_count - batch.list.mirrored_count] +=
            batch.commands[i].instance_count > 0;
    }
    batch_free(&batch);
}

/* Rounding gives a flattened object's determinant either sign, and not the same on the GPU. */
static void flat_objects_fill_no_mirrored_command_beyond_the_bound(void **state) {
    (void)state;
    dice d = {3};
    const test_model shape = one_level_model();
    testbed s = testbed_create(&shape);
    const uint32_t flat = mirror_add_model(s.scene, &shape);
    testbed_add(&s, times(placed(0, 0, -10), scaled(-1, 1, 1)));
    while (s.scene->object_count < 200) {
        const matrix turn = turned(between(&d, 0, 360), 1, 2, between(&d, -3, 3));
        const matrix m = times(times(placed(0, 0, -10), turn), times(scaled(1, 0, 1), turn));
        if (determinant_of(&m) > 1e-12) {
            mirror_add(s.scene, flat, m);
        }
    }
    assert_int_equal(testbed_look(&s), 200);
    uint64_t filled[2];
    count_filled(&s, 0, filled);
    assert_int_equal(filled[1], 1);
    assert_int_equal(bounds_of(s.scene->scene, NULL).commands[0][1][0], 1);
    testbed_destroy(&s);
}

static void views_stay_within_the_bounds_through_every_change(void **state) {
    (void)state;
    dice d = {11};
    testbed s = testbed_create(NULL);
    uint64_t reached = 0;
    for (int frame = 0; frame < 150; frame++) {
        churn(s.scene, &d, 3, 20, WITH_BLENDED);
        s.camera = random_camera(&d, 20);
        const bool fading = frame / 25 % 2;
        s.judge->options.fade_step = fading ? 0.25F : 0;
        testbed_look(&s);
        const test_bounds bounds = bounds_of(s.scene->scene, NULL);
        for (uint32_t number = 0; number < s.scene->batch_count; number++) {
            uint64_t filled[2];
            count_filled(&s, number, filled);
            for (int half = 0; half < 2; half++) {
                assert_in_range(filled[half], 0, bounds.commands[number][half][fading]);
                reached += filled[half] > 0;
            }
            draw_batch blended = batch_read(s.judge->view, WN_PASS_BLENDED, number);
            assert_in_range(blended.command_count, 0, bounds.blended[number][fading]);
            batch_free(&blended);
        }
        fixture_end_frame();
    }
    assert_true(reached > 100);
    testbed_destroy(&s);
}

int run_bounds_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_hold_and_are_exact_where_the_cpu_knows_every_model),
        cmocka_unit_test(one_reserved_object_adds_one_level_however_many_models_it_may_have),
        cmocka_unit_test(large_move_that_mirrors_an_object_raises_only_its_models_bound),
        cmocka_unit_test(flat_objects_fill_no_mirrored_command_beyond_the_bound),
        cmocka_unit_test(views_stay_within_the_bounds_through_every_change),
    };
    return cmocka_run_group_tests_name("bounds", tests, NULL, NULL);
}
