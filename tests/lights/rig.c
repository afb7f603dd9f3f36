#include "lights/rig.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BINDING = 3 };

/* Eight threads share a point's list, which keeps each within llvmpipe's turns. */
static const char probe_text[] =
    "layout(local_size_x = 8) in;\n"
    "struct Finding { float r, g, b; uint listed, lit, out_of_order; float x, y, z, d; };\n"
    "layout(std430, binding = 0) readonly buffer Points { vec4 points[]; };\n"
    "layout(std430, binding = 1) buffer Findings { Finding findings[]; };\n"
    "layout(std430, binding = 2) buffer Bits { uint bits[]; };\n"
    "layout(location = 0) uniform uint words;\n"
    "shared vec3 sums[8];\n"
    "void main() {\n"
    "    uint p = gl_WorkGroupID.x, thread = gl_LocalInvocationIndex;\n"
    "    vec3 position = points[p].xyz, sum = vec3(0.0);\n"
    "    wn_light_list list = wn_lights_at(position);\n"
    "    for (uint i = thread; i < list.count; i += 8u) {\n"
    "        wn_incident light = wn_light_at(list, i, position);\n"
    "        sum += light.color;\n"
    "        atomicAdd(findings[p].lit, uint(light.color != vec3(0.0)));\n"
    "        if (light.index / 32u < words)\n"
    "            atomicOr(bits[p * words + light.index / 32u], 1u << light.index % 32u);\n"
    "        if (i > 0u && wn_light_at(list, i - 1u, position).index >= light.index)\n"
    "            atomicAdd(findings[p].out_of_order, 1u);\n"
    "        if (i == 0u) {\n"
    "            findings[p].x = light.direction.x; findings[p].y = light.direction.y;\n"
    "            findings[p].z = light.direction.z; findings[p].d = light.distance;\n"
    "        }\n"
    "    }\n"
    "    sums[thread] = sum;\n"
    "    barrier();\n"
    "    if (thread == 0u) {\n"
    "        for (int i = 1; i < 8; i++) sum += sums[i];\n"
    "        findings[p].r = sum.r; findings[p].g = sum.g; findings[p].b = sum.b;\n"
    "        findings[p].listed = list.count;\n"
    "    }\n"
    "}\n";

rig rig_create(size_t max_list_bytes) {
    rig made = {.camera = perspective(60, 96, 64, 0.1, 1000, 0)};
    assert_ok(wn_lights_create(fixture_context(), NULL, &made.set));
    const wn_light_bins_desc desc = {sizeof desc, max_list_bytes};
    assert_ok(wn_light_bins_create(fixture_context(), &desc, &made.bins));
    made.probe = compute_program_create((const char *const[]){
        "#version 450\n#define WN_LIGHTS_BINDING 3\n", wn_lights_glsl(), probe_text, NULL});
    return made;
}

void rig_destroy(rig *made) {
    glDeleteProgram(made->probe);
    wn_light_bins_destroy(made->bins);
    wn_lights_destroy(made->set);
}

wn_light_stats rig_prepare(rig *with, uint64_t flags) {
    const wn_camera camera = camera_desc(&with->camera);
    const wn_light_prepare_desc desc = {sizeof desc, flags};
    assert_ok(wn_light_bins_prepare(with->bins, with->set, &camera, &desc));
    memcpy(with->eye, facts_of(&with->camera).eye, sizeof with->eye);
    wn_light_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_light_bins_read_stats(with->bins, true, &stats));
    return stats;
}

survey rig_survey(const rig *with, const point *points, size_t count, size_t indices) {
    const size_t words = indices / 32 + 1;
    const survey taken = {calloc(count, sizeof(finding)), calloc(count * words, 4), words};
    float(*from_eye)[4] = calloc(count, sizeof *from_eye);
    assert_true(taken.findings && taken.bits && from_eye);
    for (size_t i = 0; i < 3 * count; i++) {
        from_eye[i / 3][i % 3] = (float)(points[i / 3].at[i % 3] - with->eye[i % 3]);
    }
    const GLuint buffers[] = {buffer_create(from_eye, count * sizeof *from_eye),
                              buffer_create(taken.findings, count * sizeof(finding)),
                              buffer_create(taken.bits, count * words * 4)};
    free(from_eye);
    assert_binds(wn_light_bins_bind(with->bins, BINDING));
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, 3, buffers);
    glUseProgram(with->probe);
    glUniform1ui(0, (GLuint)words);
    glDispatchCompute((GLuint)count, 1, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glUseProgram(0);
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, BINDING + 2, NULL);
    buffer_read(buffers[1], 0, count * sizeof(finding), taken.findings);
    buffer_read(buffers[2], 0, count * words * 4, taken.bits);
    for (int i = 0; i < 3; i++) {
        buffer_destroy(buffers[i]);
    }
    return taken;
}

bool survey_lists(const survey *taken, size_t at, uint32_t index) {
    return taken->bits[at * taken->words + index / 32] >> index % 32 & 1;
}

void survey_free(survey *taken) {
    free(taken->findings);
    free(taken->bits);
}

finding rig_find(const rig *with, double x, double y, double z) {
    survey taken = rig_survey(with, &(point){{x, y, z}}, 1, 0);
    const finding found = taken.findings[0];
    survey_free(&taken);
    return found;
}

wn_light_source point_light(double x, double y, double z, float range) {
    return (wn_light_source){.position = {x, y, z}, .color = {1, 1, 1}, .range = range};
}

double share_at(const wn_light_source *light, const double at[3]) {
    double square = 0, along = 0, axis_square = 0;
    for (int i = 0; i < 3; i++) {
        const double offset = at[i] - light->position[i];
        square += offset * offset;
        along += offset * light->direction[i];
        axis_square += (double)light->direction[i] * light->direction[i];
    }
    if (square >= (double)light->range * light->range) {
        return 0;
    }
    const double distance = fmax(sqrt(square), 0.01);
    double share = pow(fmax(1 - pow(distance / light->range, 4), 0) / distance, 2);
    if (light->outer_cone > 0) {
        const double outer = cos((double)light->outer_cone), inner = cos((double)light->inner_cone);
        const double cosine = along / (distance * sqrt(axis_square));
        share *= pow(fmin(fmax((cosine - outer) / fmax(inner - outer, 0.001), 0), 1), 2);
    }
    return share;
}
