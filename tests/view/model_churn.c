/* Models that come, change and go, in a scene large enough that its commands are patched. */
#include "support/reference/canvas.h"
#include "support/refusals.h"
#include "view/suites.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_MODELS = 256,
    MESH_IDS = MOST_MODELS * MAX_LEVELS * MAX_MESHES,
    BATCHES = 6,
    RESERVED = 8,
    REACH = 40
};

/* ---- What vertex shaders see --------------------------------------------------------------- */

/* Of one mesh in one winding. */
typedef struct sighting {
    uint32_t draw, instances, material, base_vertex, level;
    float radius;
} sighting;

static const char vertex_main[] =
    "struct Sighting { uint draw, instances, material, base_vertex, level; float radius; };\n"
    "layout(std430, binding = 0) buffer Sightings { Sighting seen[]; };\n"
    "void main() {\n"
    "    uint at = 2u * (wn_material() & 0xFFFFu) + uint(wn_mirrored());\n"
    "    atomicMax(seen[at].instances, uint(gl_InstanceID) + 1u);\n"
    "    seen[at].draw = uint(WN_DRAW_ID);\n"
    "    seen[at].material = wn_material();\n"
    "    seen[at].base_vertex = uint(gl_VertexID);\n"
    "    seen[at].level = wn_level();\n"
    "    seen[at].radius = wn_bounds().w;\n"
    "    gl_Position = vec4(2, 2, 2, 1);\n"
    "}\n";

typedef struct spy {
    GLuint program, vertex_array, indices, buffer;
    canvas target;
} spy;

static spy spy_create(void) {
    const char *glsl = wn_glsl(fixture_context(), WN_STAGE_VERTEX);
    sighting *zeros = allocate((size_t)2 * MESH_IDS, sizeof *zeros);
    spy s = {
        .program = draw_program_create((const char *[]){"#version 450\n", glsl, vertex_main, NULL},
                                       (const char *[]){"#version 450\nvoid main() {}\n", NULL}),
        .indices = buffer_create((const uint16_t[4]){0}, 4 * sizeof(uint16_t)),
        .buffer = buffer_create(zeros, sizeof *zeros * 2 * MESH_IDS),
        .target = canvas_create(&(test_camera){.width = 1, .height = 1}, 0),
    };
    glCreateVertexArrays(1, &s.vertex_array);
    glVertexArrayElementBuffer(s.vertex_array, s.indices);
    strict_exempt_buffer(fixture_strict(), s.buffer); /* no two draws write one sighting */
    free(zeros);
    return s;
}

static void spy_destroy(spy *s) {
    glUseProgram(0);
    glDeleteProgram(s->program);
    glDeleteVertexArrays(1, &s->vertex_array);
    buffer_destroy(s->indices);
    buffer_destroy(s->buffer);
    canvas_destroy(&s->target);
}

static void draw_fixed_list(const wn_view *view, uint32_t batch) {
    wn_draw_list list = {.struct_size = sizeof list};
    assert_ok(wn_view_draw_list(view, WN_PASS_MAIN, batch, &list));
    assert_binds(wn_view_bind(view, WN_PASS_MAIN, batch));
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, list.commands.name);
    if (list.command_count > 0) {
        glMultiDrawElementsIndirect(
            GL_POINTS, GL_UNSIGNED_SHORT,
            (const void *)list.commands.offset, /* NOLINT(performance-no-int-to-ptr): an offset */
            (GLsizei)list.command_count, 0);
    }
}

/* For all instances it draws the fixed lists, as a host would. Free the result. */
static sighting *watch(const spy *s, const wn_view *view, wn_subset subset) {
    glClearNamedBufferData(s->buffer, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
    glBindFramebuffer(GL_FRAMEBUFFER, s->target.framebuffer);
    glDisable(GL_DEPTH_TEST); /* Mesa 26.2 cannot compile it with 16 lanes */
    glUseProgram(s->program);
    glBindVertexArray(s->vertex_array);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, s->buffer);
    for (uint32_t batch = 0; batch < BATCHES; batch++) {
        const wn_draw_desc desc = {sizeof desc, WN_PASS_MAIN, batch,
                                   subset,      GL_POINTS,    .index_type = GL_UNSIGNED_SHORT};
        if (subset == WN_SUBSET_ALL) {
            draw_fixed_list(view, batch);
        } else {
            assert_ok(wn_view_draw_subset(view, &desc));
        }
    }
    sighting *seen = allocate((size_t)2 * MESH_IDS, sizeof *seen);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    buffer_read(s->buffer, 0, sizeof *seen * 2 * MESH_IDS, seen);
    return seen;
}

/* ---- The checks ---------------------------------------------------------------------------- */

/* A mesh's material and base vertex both hold its id, and above that a number of their own. */
static uint32_t id_of(const draw_command *command) {
    return (uint32_t)command->base_vertex & 0xFFFFU;
}

static const mirror_model *model_of(const mirror *m, uint32_t id) {
    return &m->models[id / (MAX_LEVELS * MAX_MESHES)];
}

/* NULL unless it is an opaque mesh of this batch, and of a model that lives. */
static const wn_mesh *mesh_of(const mirror *m, uint32_t id, uint32_t batch) {
    if (id / (MAX_LEVELS * MAX_MESHES) >= m->model_count || !model_of(m, id)->alive) {
        return NULL;
    }
    const wn_mesh *mesh =
        &model_of(m, id)->shape.levels[id / MAX_MESHES % MAX_LEVELS].meshes[id % MAX_MESHES];
    return mesh->index_count > 0 && mesh->batch == batch && mesh->flags == 0 ? mesh : NULL;
}

/* Each mesh has one command, in the order of its model's meshes. Returns the holes. */
static uint32_t check_commands(const mirror *m, uint32_t batch, const draw_command *commands,
                               uint32_t count) {
    uint32_t next_id[MOST_MODELS] = {0}, found = 0, meshes = 0;
    for (const draw_command *command = commands; command != commands + count; command++) {
        if (command->index_count == 0) {
            assert_int_equal(command->instance_count, 0);
            continue;
        }
        const uint32_t id = id_of(command);
        const wn_mesh *mesh = mesh_of(m, id, batch);
        assert_true(mesh && mesh->base_vertex == command->base_vertex);
        assert_true(id >= next_id[id / (MAX_LEVELS * MAX_MESHES)]);
        next_id[id / (MAX_LEVELS * MAX_MESHES)] = id + 1;
        found++;
    }
    for (uint32_t id = 0; id < MESH_IDS; id++) {
        meshes += mesh_of(m, id, batch) != NULL;
    }
    assert_int_equal(found, meshes);
    return count - found;
}

static void check_sighting(const mirror *m, const draw_command *command, const sighting *seen,
                           uint32_t draw) {
    assert_int_equal(seen->draw, draw);
    assert_int_equal(seen->material, command->base_vertex);
    assert_int_equal(seen->base_vertex, command->base_vertex);
    assert_int_equal(seen->level, id_of(command) / MAX_MESHES % MAX_LEVELS);
    assert_true(seen->radius == model_of(m, id_of(command))->shape.radius);
}

/* What was submitted is the fixed list less its empty commands. It wipes what it accounts for. */
static void check_half(const mirror *m, const draw_batch *batch, uint32_t half, sighting *seen[3]) {
    const uint32_t size = batch->command_count - batch->list.mirrored_count;
    uint32_t draws[3] = {0};
    for (uint32_t i = half * size; i < (half + 1) * size; i++) {
        const draw_command *command = &batch->commands[i];
        uint32_t instances[3] = {0};
        draws[WN_SUBSET_ALL] = i;
        for (int subset = 0; subset < 3 && command->index_count > 0; subset++) {
            sighting *one = &seen[subset][2 * id_of(command) + half];
            instances[subset] = one->instances;
            if (one->instances > 0) {
                check_sighting(m, command, one, draws[subset]++);
            }
            one->instances = 0;
        }
        assert_int_equal(instances[WN_SUBSET_ALL], command->instance_count);
        assert_int_equal(instances[WN_SUBSET_SOLID] + instances[WN_SUBSET_FADING],
                         command->instance_count);
    }
}

/* Returns the holes in the fixed lists' first halves. */
static uint32_t check_view(const spy *s, judge *j) {
    judge_check(j);
    sighting *seen[3];
    uint32_t holes = 0;
    for (int subset = 0; subset < 3; subset++) {
        seen[subset] = watch(s, j->view, (wn_subset)subset);
    }
    for (uint32_t number = 0; number < BATCHES; number++) {
        draw_batch batch = batch_read(j->view, WN_PASS_MAIN, number);
        const uint32_t size = batch.command_count - batch.list.mirrored_count;
        holes += check_commands(j->scene, number, batch.commands, size);
        check_half(j->scene, &batch, 0, seen);
        if (batch.list.mirrored_count > 0) {
            check_commands(j->scene, number, batch.commands + size, size);
            check_half(j->scene, &batch, 1, seen);
        }
        batch_free(&batch);
    }
    for (int subset = 0; subset < 3; subset++) {
        uint32_t strays = 0;
        for (size_t i = 0; i < (size_t)2 * MESH_IDS; i++) {
            strays += seen[subset][i].instances;
        }
        assert_int_equal(strays, 0);
        free(seen[subset]);
    }
    return holes;
}

/* ---- The changes --------------------------------------------------------------------------- */

typedef struct workshop {
    mirror *scene;
    dice d;
    uint32_t alive, batches, serial, reserved;
    bool mirrors;
} workshop;

static void number_meshes(workshop *w, uint32_t model, test_model *shape, bool new_batches) {
    for (uint32_t i = 0; i < MAX_LEVELS * MAX_MESHES; i++) {
        wn_mesh *mesh = &shape->levels[i / MAX_MESHES].meshes[i % MAX_MESHES];
        if (mesh->index_count > 0) {
            mesh->index_count = 3;
            mesh->first_index = 0;
            mesh->material = w->serial++ % 0x4000 << 16 | (model * MAX_LEVELS * MAX_MESHES + i);
            mesh->base_vertex = (int32_t)mesh->material;
            mesh->batch = new_batches ? roll(&w->d, w->batches) : mesh->batch;
        }
    }
}

static void renew_model(workshop *w, uint32_t model, bool same_meshes) {
    test_model shape = w->scene->models[model].shape;
    shape.radius = (float)between(&w->d, 0.3, 6);
    if (!same_meshes) {
        shape = random_model(&w->d, WITH_EMPTY | (one_in(&w->d, 16) ? WITH_BLENDED : 0));
    }
    number_meshes(w, model, &shape, !same_meshes);
    mirror_update_model(w->scene, model, &shape);
}

static void add_object(workshop *w, uint32_t model) {
    const double sign = w->mirrors && one_in(&w->d, 3) ? -1 : 1;
    const matrix place =
        placed(between(&w->d, -REACH, REACH), 0, between(&w->d, -2 * REACH, REACH / 4.0));
    mirror_add(w->scene, model, times(place, scaled(sign, 1, 1)));
}

static void create_model(workshop *w) {
    const uint32_t model = mirror_add_model(w->scene, &(test_model){.radius = 1});
    renew_model(w, model, false);
    for (uint32_t i = roll(&w->d, 4); i > 0; i--) {
        add_object(w, model);
    }
    w->alive++;
}

static uint32_t pick_model(workshop *w) {
    uint32_t model;
    do {
        model = roll(&w->d, w->scene->model_count);
    } while (!w->scene->models[model].alive);
    return model;
}

/* Each of its objects goes, or takes the heir. With `all` false, only about every second one. */
static void disown(workshop *w, uint32_t model, uint32_t heir, bool all) {
    for (uint32_t i = 0; i < w->scene->object_count; i++) {
        const mirror_object *object = &w->scene->objects[i];
        if (object->kind != OBJECT_ADDED || object->model != model || (!all && one_in(&w->d, 2))) {
            continue;
        }
        if (heir == model || one_in(&w->d, 2)) {
            mirror_remove(w->scene, 1, &i);
        } else {
            mirror_set_model(w->scene, 1, &i, heir);
        }
    }
}

static void give_reserved_objects_models(workshop *w) {
    uint32_t models[RESERVED];
    matrix transforms[RESERVED];
    for (uint32_t i = 0; i < RESERVED; i++) {
        models[i] = pick_model(w);
        transforms[i] = placed(between(&w->d, -REACH, REACH), 0, -REACH);
    }
    mirror_update_gpu(w->scene, &(gpu_update){.first_index = w->reserved,
                                              .count = RESERVED,
                                              .models = models,
                                              .transforms = w->mirrors ? transforms[0].m : NULL});
}

static void change_at_random(workshop *w, uint32_t wanted) {
    const uint32_t kind = roll(&w->d, 12), model = pick_model(w);
    if (kind < 6 && w->alive < wanted) {
        create_model(w);
    } else if (kind < 6) {
        disown(w, model, pick_model(w), true);
        mirror_destroy_model(w->scene, model);
        w->alive--;
    } else if (kind < 9) {
        renew_model(w, model, kind == 6);
    } else if (kind == 9) {
        disown(w, model, pick_model(w), false);
    } else if (kind == 10) {
        add_object(w, model);
    } else {
        give_reserved_objects_models(w);
    }
}

/* Its late pass comes only now and then, and so has more changes to catch up with. */
static void look_with_occlusion(judge *j, dice *d) {
    const test_camera camera =
        moved_to(perspective(60, 128, 128, 0.1, 1000, 0), 0, 0, 0, between(d, -90, 90), 0);
    j->options.flags = one_in(d, 3) ? 0 : WN_PREPARE_NO_OCCLUSION;
    judge_prepare(j, &camera);
    if (j->options.flags == 0) {
        canvas c = canvas_create(&camera, 0);
        canvas_begin(&c, &camera);
        judge_prepare_late(j, c.depth, 1e9);
        canvas_destroy(&c);
    }
    judge_check(j);
}

/* The models grow in number, hold, and dwindle. A second view, which fades, falls behind. */
static uint32_t play_workshop(const spy *s, uint32_t seed) {
    enum { FRAMES = 60 };
    workshop w = {mirror_create_with(0, true), {seed}, .batches = 2};
    judge *views[2] = {judge_create(w.scene, NULL), judge_create(w.scene, NULL)};
    judge *occluded = judge_create(w.scene, &(wn_view_desc){.flags = WN_VIEW_OCCLUSION});
    views[1]->options = (wn_prepare_desc){.fade_step = 0.4F, .flags = WN_PREPARE_SPLIT_FADING};
    w.reserved = mirror_reserve(w.scene, RESERVED);
    while (w.alive < 120) {
        create_model(&w);
    }
    uint32_t frames_with_holes = 0;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        w.batches = 2 + frame * (BATCHES - 1) / FRAMES;
        w.mirrors = frame > (seed % 2 ? 10 : 40);
        for (uint32_t i = roll(&w.d, frame < 40 ? 8 : 20); i > 0; i--) {
            change_at_random(&w, frame < 40 ? 160 : 50);
        }
        if (frame == 30 || frame == 55) {
            assert_ok(wn_scene_trim(w.scene->scene));
        }
        for (int i = 0; i < 1 + one_in(&w.d, frame / 20 == 1 ? 10 : 2); i++) {
            const test_camera camera =
                moved_to(usual_camera(), 0, 0, between(&w.d, 0, REACH), between(&w.d, -30, 30), 0);
            refuse_request(roll(&w.d, 2) ? HOST_MEMORY : GL_STORAGE, 1 + roll(&w.d, 6));
            judge_prepare(views[i], &camera);
            refuse_request(HOST_MEMORY, 0);
            frames_with_holes += check_view(s, views[i]) > 0 && i == 0;
        }
        look_with_occlusion(occluded, &w.d);
        fixture_end_frame();
    }
    judge_destroy(views[0]);
    judge_destroy(views[1]);
    judge_destroy(occluded);
    mirror_destroy(w.scene);
    return frames_with_holes;
}

static void lists_follow_any_history_of_models(void **state) {
    (void)state;
    spy s = spy_create();
    for (uint32_t seed = 1; seed <= setting("WINNOW_SEEDS", 2); seed++) {
        assert_true(play_workshop(&s, seed) > 20); /* or it would not test patching */
    }
    spy_destroy(&s);
}

int run_model_churn_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_follow_any_history_of_models),
    };
    return cmocka_run_group_tests_name("model churn", tests, NULL, NULL);
}
