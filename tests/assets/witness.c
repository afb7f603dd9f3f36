#include "assets/witness.h"

#include <stdlib.h>
#include <string.h>

enum { INDICES, VERTICES, SEEN };
enum { INDEX_COUNT = 1 << 16, BATCHES = 256 };

typedef struct given_vertex {
    float position[4], weights[4];
    uint32_t joints[4];
} given_vertex;

/* The renderer's meshes only say how often this runs. Each run takes the next of its object's
 * vertices. */
static const char vertex_main[] =
    "struct Vertex { vec4 position, weights; uvec4 joints; };\n"
    "layout(std430, binding = 0) readonly buffer Given { Vertex vertices[]; };\n"
    "layout(std430, binding = 1) buffer Seen { uint taken[16]; vec4 spheres[16], points[]; };\n"
    "layout(location = 0) uniform uint starts[17];\n"
    "void main() {\n"
    "    uint object = wn_object().x;\n"
    "    spheres[object] = wn_bounds();\n"
    "    for (int turn = 0; turn < 2; turn++) {\n"
    "        uint i = starts[object] + atomicAdd(taken[object], 1u);\n"
    "        if (i < starts[object + 1u]) {\n"
    "            Vertex own = vertices[i];\n"
    "            vec4 posed = vec4(wn_skin(own.joints, own.weights) * own.position, 1);\n"
    "            points[2u * i] = posed;\n"
    "            points[2u * i + 1u] = vec4(wn_transform() * posed, 1);\n"
    "        }\n"
    "    }\n"
    "    gl_Position = vec4(2, 2, 2, 1);\n"
    "}\n";
_Static_assert(WITNESS_OBJECTS == 16, "as in the shader");

static GLuint upload_vertices(witness *self) {
    static given_vertex vertices[WITNESS_VERTICES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->asset->instance_count; i++) {
        const wn_asset_mesh *mesh = self->asset->meshes[self->asset->instance_meshes[i]];
        const wn_asset_part *part = mesh->parts[0];
        const bool skinned = mesh->skin != WN_ASSET_NONE;
        assert_true(mesh->part_count == 1 && self->objects[i].index == i);
        assert_true(count + part->vertex_count <= WITNESS_VERTICES);
        for (size_t k = 0; k < part->vertex_count; k++) {
            const float *at = (skinned ? part->bind_positions : part->positions) + 3 * k;
            given_vertex *vertex = &vertices[count++];
            *vertex = (given_vertex){.position = {at[0], at[1], at[2], 1}};
            for (size_t n = 0; skinned && n < 4; n++) {
                vertex->weights[n] = part->weights[4 * k + n];
                vertex->joints[n] = part->joints[4 * k + n];
            }
        }
        self->starts[i + 1] = count;
    }
    return buffer_create(vertices, count * sizeof *vertices);
}

witness *witness_open(const wn_asset *asset, const float *transform) {
    static uint16_t indices[INDEX_COUNT];
    witness *self = calloc(1, sizeof *self);
    if (!self || asset->instance_count > WITNESS_OBJECTS) {
        abort();
    }
    self->asset = asset;
    assert_ok(wn_renderer_create(fixture_context(), NULL, &self->renderer));
    assert_ok(wn_renderer_animator(self->renderer, &self->animator));
    assert_ok(wn_prefab_create(self->renderer, asset, NULL, &self->prefab));
    assert_ok(wn_prefab_place(self->prefab, transform, self->objects));
    assert_ok(wn_view_create(wn_renderer_scene(self->renderer), NULL, &self->view));

    for (uint32_t i = 0; i < INDEX_COUNT; i++) {
        indices[i] = (uint16_t)i;
    }
    self->buffers[INDICES] = buffer_create(indices, sizeof indices);
    self->buffers[VERTICES] = upload_vertices(self);
    self->buffers[SEEN] = buffer_create(NULL, sizeof self->seen);
    strict_exempt_buffer(fixture_strict(), self->buffers[SEEN]); /* each draw has its own objects */
    self->program = draw_program_create(
        (const char *[]){"#version 450\n", wn_glsl(fixture_context(), WN_STAGE_VERTEX),
                         wn_animator_glsl(self->animator), vertex_main, NULL},
        (const char *[]){"#version 450\nvoid main() {}\n", NULL});
    glProgramUniform1uiv(self->program, 0, WITNESS_OBJECTS + 1, self->starts);
    glCreateVertexArrays(1, &self->vertex_array);
    glVertexArrayElementBuffer(self->vertex_array, self->buffers[INDICES]);
    self->target = canvas_create(&(test_camera){.width = 1, .height = 1}, 0);
    return self;
}

void witness_close(witness *self) {
    glUseProgram(0);
    glDeleteProgram(self->program);
    glDeleteVertexArrays(1, &self->vertex_array);
    for (int i = 0; i < 3; i++) {
        buffer_destroy(self->buffers[i]);
    }
    canvas_destroy(&self->target);
    assert_ok(wn_prefab_remove_all(self->prefab));
    assert_ok(wn_prefab_destroy(self->prefab));
    wn_renderer_destroy(self->renderer);
    free(self);
}

void witness_look(witness *self) {
    const test_camera wide = orthographic(8000, 1000, 1000, -4000, 4000, 0);
    const wn_camera camera = camera_desc(&wide);
    const wn_prepare_desc finest = {sizeof finest, .lod_scale = 1e9f};
    assert_ok(wn_animator_update(self->animator));
    assert_ok(wn_view_prepare(self->view, &camera, &finest));

    glClearNamedBufferData(self->buffers[SEEN], GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
    glBindFramebuffer(GL_FRAMEBUFFER, self->target.framebuffer);
    glUseProgram(self->program);
    glBindVertexArray(self->vertex_array);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, self->buffers[VERTICES]);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, self->buffers[SEEN]);
    assert_binds(wn_animator_bind(self->animator));
    for (uint32_t batch = 0; batch < BATCHES; batch++) {
        assert_ok(wn_view_draw(self->view, WN_PASS_MAIN, batch, GL_POINTS, GL_UNSIGNED_SHORT));
    }
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    buffer_read(self->buffers[SEEN], 0, sizeof self->seen, &self->seen);
    fixture_end_frame();
}
