#include "animation/stage.h"

#include "support/reference/canvas.h"

#include <string.h>

test_stage stage;

static struct {
    GLuint program, vertex_array, vertices, indices, sightings;
    canvas target;
} own;

static const char vertex_main[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in uvec4 joints;\n"
    "layout(location = 2) in vec4 weights;\n"
    "struct Sighting { vec4 points[24]; mat4 from_eye; vec4 bounds; uvec4 facts; };\n"
    "layout(std430, binding = 0) writeonly buffer Sightings { Sighting seen[]; };\n"
    "void main() {\n"
    "    uint at = min(wn_object().x, 200u);\n"
    "    seen[at].points[gl_VertexID].xyz =\n"
    "        wn_skin(joints, weights, position) * vec4(position, 1);\n"
    "    seen[at].from_eye = mat4(wn_transform_from_eye());\n"
    "    seen[at].bounds = wn_bounds();\n"
    "    seen[at].facts.xy = uvec2(1, wn_level());\n"
    "    gl_Position = vec4(2, 2, 2, 1);\n"
    "}\n";
_Static_assert(VERTICES == 24 && MOST_OBJECTS == 200, "as in the shader");

static void create_own_objects(void) {
    own.program = draw_program_create(
        (const char *[]){"#version 450\n", wn_glsl(fixture_context(), WN_STAGE_VERTEX),
                         wn_animator_glsl(stage.animator), vertex_main, NULL},
        (const char *[]){"#version 450\nvoid main() {}\n", NULL});
    own.target = canvas_create(&(test_camera){.width = 1, .height = 1}, 0);
    uint16_t indices[VERTICES];
    for (int i = 0; i < VERTICES; i++) {
        indices[i] = (uint16_t)i;
    }
    own.indices = buffer_create(indices, sizeof indices);
    own.vertices = buffer_create(stage.rig.vertices, sizeof stage.rig.vertices);
    own.sightings = buffer_create(NULL, sizeof stage.objects);
    strict_exempt_buffer(fixture_strict(), own.sightings); /* each draw has its own objects */

    glCreateVertexArrays(1, &own.vertex_array);
    glVertexArrayElementBuffer(own.vertex_array, own.indices);
    glVertexArrayVertexBuffer(own.vertex_array, 0, own.vertices, 0, sizeof(test_vertex));
    glVertexArrayAttribFormat(own.vertex_array, 0, 3, GL_FLOAT, GL_FALSE, 0);
    glVertexArrayAttribIFormat(own.vertex_array, 1, 4, GL_UNSIGNED_SHORT,
                               offsetof(test_vertex, joints));
    glVertexArrayAttribFormat(own.vertex_array, 2, 4, GL_FLOAT, GL_FALSE,
                              offsetof(test_vertex, weights));
    for (GLuint i = 0; i < 3; i++) {
        glEnableVertexArrayAttrib(own.vertex_array, i);
        glVertexArrayAttribBinding(own.vertex_array, i, 0);
    }
}

wn_model plain_model(void) {
    const wn_lod level = {&(wn_mesh){.index_count = VERTICES}, .mesh_count = 1};
    wn_model model;
    assert_ok(wn_model_create(
        stage.scene, &(wn_model_desc){sizeof(wn_model_desc), &level, 1, .radius = 2}, &model));
    return model;
}

void upload_clip(const test_rig *rig, test_clip *clip) {
    const wn_clip_desc desc = clip_desc(rig, clip);
    assert_ok(wn_clip_create(stage.animator, &desc, &clip->handle));
}

void use_turning_fades(void) {
    wn_skeleton_desc skeleton = skeleton_desc(&stage.rig);
    skeleton.flags = 0;
    buffer_destroy(own.vertices);
    own.vertices = buffer_create(stage.rig.vertices, sizeof stage.rig.vertices);
    glVertexArrayVertexBuffer(own.vertex_array, 0, own.vertices, 0, sizeof(test_vertex));
    assert_ok(wn_skeleton_create(stage.animator, &skeleton, &stage.rig.skeleton));
    const wn_skin_desc skin = skin_desc(&stage.rig);
    assert_ok(wn_model_set_skin(stage.animator, stage.model, &skin));
}

void stage_open(uint64_t scene_flags) {
    stage = (test_stage){.random = {7}, .camera = orthographic(1000, 1000, 1000, -500, 500, 0)};
    assert_ok(wn_scene_create(fixture_context(),
                              &(wn_scene_desc){sizeof(wn_scene_desc), .flags = scene_flags},
                              &stage.scene));
    assert_ok(wn_animator_create(stage.scene, &stage.animator));
    assert_ok(wn_view_create(stage.scene, NULL, &stage.view));

    stage.rig = random_rig(&stage.random);
    const wn_skeleton_desc skeleton = skeleton_desc(&stage.rig);
    assert_ok(wn_skeleton_create(stage.animator, &skeleton, &stage.rig.skeleton));
    stage.walk = random_clip(&stage.random, 9, 0.7, true);
    stage.strike = random_clip(&stage.random, 4, 1.3, false);
    stage.fall = random_clip(&stage.random, 2, 2, false);
    upload_clip(&stage.rig, &stage.walk);
    stage.model = plain_model();
    const wn_skin_desc skin = skin_desc(&stage.rig);
    assert_ok(wn_model_set_skin(stage.animator, stage.model, &skin));
    upload_clip(&stage.rig, &stage.strike);
    upload_clip(&stage.rig, &stage.fall);
    create_own_objects();
}

void stage_close(void) {
    glUseProgram(0);
    glDeleteProgram(own.program);
    glDeleteVertexArrays(1, &own.vertex_array);
    buffer_destroy(own.vertices);
    buffer_destroy(own.indices);
    buffer_destroy(own.sightings);
    canvas_destroy(&own.target);
    wn_scene_destroy(stage.scene);
    stage.scene = NULL;
}

int stage_begin(void **state) {
    (void)state;
    stage_open(0);
    return 0;
}

int stage_end(void **state) {
    if (stage.scene) {
        stage_close();
    }
    return fixture_end_test(state);
}

wn_object add_at(wn_model model, matrix transform) {
    wn_object object;
    assert_ok(wn_objects_add(stage.scene, model, 1, transform.m, 0, &object));
    return object;
}

wn_object add_actor(void) {
    return add_at(stage.model, placed(0, 0, 0));
}

void play(wn_object object, wn_play what) {
    assert_ok(wn_objects_play(stage.animator, 1, &object, &what));
}

void hold(wn_object object, wn_play what) {
    what.flags |= WN_PLAY_PAUSED;
    play(object, what);
}

void set_time(double seconds) {
    assert_ok(wn_animator_set_time(stage.animator, seconds));
}

void show(void) {
    const double view[16] = {
        1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -stage.eye[0], -stage.eye[1], -stage.eye[2], 1};
    wn_camera camera = camera_desc(&stage.camera);
    camera.view = NULL;
    camera.view_double = view;
    assert_ok(wn_animator_update(stage.animator));
    assert_ok(wn_view_prepare(stage.view, &camera, NULL));

    glClearNamedBufferData(own.sightings, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
    glBindFramebuffer(GL_FRAMEBUFFER, own.target.framebuffer);
    glUseProgram(own.program);
    glBindVertexArray(own.vertex_array);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, own.sightings);
    assert_binds(wn_animator_bind(stage.animator));
    assert_ok(wn_view_draw(stage.view, WN_PASS_MAIN, 0, GL_POINTS, GL_UNSIGNED_SHORT));
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    buffer_read(own.sightings, 0, sizeof stage.objects, stage.objects);
    fixture_end_frame();
}

shape shape_shown(uint32_t index) {
    assert_true(stage.objects[index].seen);
    shape result;
    for (int i = 0; i < VERTICES; i++) {
        const float *at = stage.objects[index].points[i];
        result.points[i] = (point){{at[0], at[1], at[2]}};
    }
    return result;
}

shape rest_shape(void) {
    return shape_in_pose(&stage.rig, &stage.rig.rest);
}

shape clip_shape(const test_clip *clip, double phase) {
    return shape_in_clip(&stage.rig, clip, phase);
}

wn_context_stats context_stats(void) {
    wn_context_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_context_read_stats(fixture_context(), &stats));
    return stats;
}

void check_shape(uint32_t index, shape expected, double tolerance, const char *file, int line) {
    const shape shown = shape_shown(index);
    const double distance = shape_distance(&shown, &expected);
    if (distance > tolerance) {
        print_error("a vertex of object %u is out by %g\n", index, distance);
        _fail(file, line);
    }
}
