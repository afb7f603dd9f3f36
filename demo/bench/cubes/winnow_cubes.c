#include "cubes/winnow_cubes.h"

#include <cglm/cglm.h>
#include <stddef.h>

#include "app/headless.h"
#include "app/program.h"

static void upload_cube(winnow_cubes *self) {
    const cube_meshes *meshes = &self->workload->meshes;
    const GLintptr attributes[] = {offsetof(cube_meshes, positions),
                                   offsetof(cube_meshes, normals)};
    glCreateBuffers(1, &self->vertices);
    glCreateBuffers(CUBE_MESHES, self->indices);
    glNamedBufferStorage(self->vertices, offsetof(cube_meshes, indices), meshes, 0);
    for (int mesh = 0; mesh < CUBE_MESHES; mesh++)
        glNamedBufferStorage(self->indices[mesh], sizeof meshes->indices[mesh],
                             meshes->indices[mesh], 0);
    glCreateVertexArrays(1, &self->vertex_array);
    for (GLuint i = 0; i < 2; i++) {
        glVertexArrayVertexBuffer(self->vertex_array, i, self->vertices, attributes[i],
                                  sizeof(vec3));
        glVertexArrayAttribFormat(self->vertex_array, i, 3, GL_FLOAT, GL_FALSE, 0);
        glEnableVertexArrayAttrib(self->vertex_array, i);
    }
}

static bool link_program(winnow_cubes *self) {
    demo_error error;
    if (!demo_link_program(wn_glsl(self->context, WN_STAGE_VERTEX), self->workload->vertex_shader,
                           self->workload->fragment_shader, &self->program, &error))
        return bench_fail(self->b, "%s", error.text);
    self->view_uniform = glGetUniformLocation(self->program, "view");
    self->projection_uniform = glGetUniformLocation(self->program, "projection");
    return true;
}

static bool fill_scene(winnow_cubes *self) {
    bench *b = self->b;
    const cubes *workload = self->workload;
    wn_mesh mesh = {.index_count = CUBE_INDICES};
    wn_lod lod = {.meshes = &mesh, .mesh_count = 1};
    wn_model_desc model_desc = {.struct_size = sizeof model_desc,
                                .lods = &lod,
                                .lod_count = 1,
                                .radius = glm_vec3_norm((float *)workload->meshes.positions[0])};
    wn_scene_desc scene_desc = {.struct_size = sizeof scene_desc,
                                .expected_objects = workload->count};
    wn_scene *scene;
    wn_model model;
    return bench_ok(b, wn_scene_create(self->context, &scene_desc, &scene)) &&
           bench_ok(b, wn_model_create(scene, &model_desc, &model)) &&
           bench_ok(b,
                    wn_objects_add(scene, model, workload->count, workload->transforms, 0, NULL)) &&
           bench_ok(b, wn_view_create(scene, NULL, &self->view));
}

bool winnow_cubes_create(bench *b, const cubes *workload, winnow_cubes *self) {
    *self = (winnow_cubes){.b = b, .workload = workload};
    upload_cube(self);
    wn_context_desc desc = {.struct_size = sizeof desc, .get_proc = headless_get_proc};
    return bench_ok(b, wn_context_create(&desc, &self->context)) && link_program(self) &&
           fill_scene(self);
}

void winnow_cubes_destroy(winnow_cubes *self) {
    wn_context_destroy(self->context);
    glDeleteProgram(self->program);
    glDeleteVertexArrays(1, &self->vertex_array);
    glDeleteBuffers(1, &self->vertices);
    glDeleteBuffers(CUBE_MESHES, self->indices);
}

void winnow_cubes_choose_mesh(const winnow_cubes *self, int mesh) {
    glVertexArrayElementBuffer(self->vertex_array, self->indices[mesh]);
}

bool winnow_cubes_draw(const winnow_cubes *self) {
    const cubes *workload = self->workload;
    wn_camera camera = {.struct_size = sizeof camera,
                        .view = workload->view,
                        .projection = workload->projection,
                        .width = workload->width,
                        .height = workload->height};
    if (!bench_ok(self->b, wn_view_prepare(self->view, &camera, NULL)))
        return false;

    glViewport(0, 0, (GLsizei)workload->width, (GLsizei)workload->height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glBindVertexArray(self->vertex_array);
    glUseProgram(self->program);
    glUniformMatrix4fv(self->view_uniform, 1, GL_FALSE, workload->view);
    glUniformMatrix4fv(self->projection_uniform, 1, GL_FALSE, workload->projection);
    wn_result drawn = wn_view_draw(self->view, WN_PASS_MAIN, 0, GL_TRIANGLES, GL_UNSIGNED_SHORT);
    glUseProgram(0);
    glBindVertexArray(0);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    return bench_ok(self->b, drawn) && bench_ok(self->b, wn_frame_end(self->context));
}
