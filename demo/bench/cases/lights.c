/* Whole frames of a plain with blocks on it, at night, from a camera that turns. The lights lie
 * evenly over the plain, of which a twentieth is in view. The baseline is the same frame with a
 * plain loop over the lights in view. */
#include "app/canvas.h"
#include "cases.h"
#include "common/mesh_builder.h"
#include "common/noise.h"

#include <winnow/render.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIDE 1000.0f
#define FAR 202.0f

enum { USUAL_LIGHTS = 100000, BLOCKS = 8000, BASELINE_EVERY = 6, STILL_FRAMES = 4 };
enum { BINNED, ALL_LIGHTS, NO_LIGHTS, SIDES };

/* For each pixel that shows a surface: the length of its list, and how many of those reach it. */
static const char count_text[] =
    "layout(local_size_x = 64) in;\n"
    "layout(std430, binding = 2) readonly buffer Depths { float depths[]; };\n"
    "layout(std430, binding = 3) writeonly buffer Counts { uvec2 counts[]; };\n"
    "layout(location = 0) uniform mat4 from_clip;\n"
    "layout(location = 1) uniform uvec2 size;\n"
    "void main() {\n"
    "    uvec2 pixel = gl_GlobalInvocationID.xy, count = uvec2(0u);\n"
    "    if (pixel.x >= size.x) return;\n"
    "    uint at = pixel.y * size.x + pixel.x;\n"
    "    vec4 point = from_clip * vec4(vec3((pixel + 0.5) / size, depths[at]) * 2.0 - 1.0, 1.0);\n"
    "    vec3 position = point.xyz / point.w;\n"
    "    wn_light_list list = wn_lights_at(position);\n"
    "    for (; depths[at] < 1.0 && count.x < list.count; count.x++)\n"
    "        count.y += uint(wn_light_at(list, count.x, position).color != vec3(0.0));\n"
    "    counts[at] = count;\n"
    "}\n";

typedef struct side {
    struct night *night;
    wn_frame_lights lights;
    demo_canvas canvas;
    uint8_t *pixels;
    bool drawn; /* since the pictures were last compared */
} side;

typedef struct night {
    bench *b;
    uint32_t size[2];
    wn_renderer *renderer;
    wn_lights *set;
    wn_light first_light;
    mat4 view, projection;
    side sides[SIDES];

    GLuint count_kernel, gpu_depths, gpu_counts;
    uint32_t (*counts)[2];
    double frames, in_view, entries, evaluated, reaching; /* sums over the frames */
    uint32_t compared_frames;
    int worst_difference;
} night;

static size_t pixel_count(const night *n) {
    return (size_t)n->size[0] * n->size[1];
}

static bool add_blocks(night *n) {
    demo_mesh mesh = {0};
    demo_mesh_box(&mesh, (vec3){-1, 0, -1}, (vec3){1, 1, 1}, DEMO_FACES_STANDING, 0xc8c8c8);
    if (mesh.failed) {
        demo_mesh_free(&mesh);
        return bench_fail(n->b, "no memory for a mesh");
    }
    const wn_geometry_desc shape = {sizeof shape,
                                    .positions = mesh.vertices->position,
                                    .normals = mesh.vertices->normal,
                                    .colors = mesh.vertices->color,
                                    .indices = mesh.indices,
                                    .vertex_count = mesh.vertex_count,
                                    .index_count = mesh.index_count,
                                    .stride = sizeof(demo_vertex)};
    const wn_material_desc finish = {sizeof finish, .roughness = 0.5f};
    wn_geometry box;
    wn_material stone;
    wn_model block;
    bool ok = bench_ok(n->b, wn_geometry_create(n->renderer, &shape, &box)) &&
              bench_ok(n->b, wn_material_create(n->renderer, &finish, &stone)) &&
              bench_ok(n->b, wn_renderer_create_model(n->renderer, box, stone, &block));
    demo_mesh_free(&mesh);

    demo_random random = {1};
    for (uint32_t i = 0; ok && i <= BLOCKS; i++) {
        vec3 place = {0, -1, 0}, size = {SIDE / 2, 1, SIDE / 2}; /* the last is the plain */
        for (int axis = 0; i < BLOCKS && axis < 3; axis++) {
            place[axis] = axis == 1 ? 0 : demo_random_between(&random, -SIDE / 2, SIDE / 2);
            size[axis] = demo_random_between(&random, 0.4f, axis == 1 ? 7 : 1.5f);
        }
        mat4 transform;
        glm_translate_make(transform, place);
        glm_scale(transform, size);
        ok = bench_ok(
            n->b, wn_objects_add(wn_renderer_scene(n->renderer), block, 1, transform[0], 0, NULL));
    }
    return ok;
}

/* Ranges run from 2 to 6, and a third of the lights are spots. */
static bool add_lights(night *n, uint32_t count) {
    const wn_lights_desc desc = {sizeof desc, count};
    bool ok = bench_ok(n->b, wn_lights_create(bench_context(n->b), &desc, &n->set));
    demo_random random = {2};
    for (uint32_t i = 0; ok && i < count; i++) {
        wn_light_source light = {.range = demo_random_between(&random, 2, 6),
                                 .inner_cone = i % 3 ? 0 : 0.4f,
                                 .outer_cone = i % 3 ? 0 : 0.8f};
        for (int axis = 0; axis < 3; axis++) {
            light.position[axis] = axis == 1 ? demo_random_between(&random, 0.3f, 2.5f)
                                             : demo_random_between(&random, -SIDE / 2, SIDE / 2);
            light.direction[axis] = axis == 1 ? -1 : demo_random_between(&random, -1, 1);
            light.color[axis] = powf(demo_random_unit(&random), 2) * light.range / 2;
        }
        ok = bench_ok(n->b, wn_lights_add(n->set, 1, &light, i == 0 ? &n->first_light : NULL));
    }
    return ok;
}

static bool open_sides(night *n) {
    for (int i = 0; i < SIDES; i++) {
        side *s = &n->sides[i];
        demo_error error;
        *s = (side){n,
                    {sizeof s->lights, i == NO_LIGHTS ? NULL : n->set,
                     .flags = i == ALL_LIGHTS ? WN_FRAME_LIGHTS_ONE_CELL : 0},
                    .pixels = bench_alloc(n->b, pixel_count(n), 3)};
        if (!demo_canvas_create(&s->canvas, n->size[0], n->size[1], 1, &error)) {
            return bench_fail(n->b, "%s", error.text);
        }
    }
    return !bench_failed(n->b);
}

static bool open_counter(night *n) {
    const size_t length = strlen(wn_lights_glsl()) + sizeof count_text + 64;
    char *text = bench_alloc(n->b, length, 1);
    if (!text) {
        return false;
    }
    (void)snprintf(text, length, "#version 450\n#define WN_LIGHTS_BINDING 0\n%s%s",
                   wn_lights_glsl(), count_text);
    n->count_kernel = bench_kernel(n->b, "count lights", text);
    n->gpu_depths = bench_buffer(n->b, pixel_count(n) * sizeof(float), NULL);
    n->gpu_counts = bench_buffer(n->b, pixel_count(n) * sizeof *n->counts, NULL);
    n->counts = bench_alloc(n->b, pixel_count(n), sizeof *n->counts);
    return !bench_failed(n->b);
}

static bool turn(void *user, uint32_t frame) {
    night *n = user;
    const float angle = 0.37f * (float)frame;
    glm_look((vec3){0, 14, 0}, (vec3){sinf(angle), -0.5f, cosf(angle)}, GLM_YUP, n->view);
    return true;
}

static bool draw(void *user, uint32_t frame) {
    (void)frame;
    side *s = user;
    const night *n = s->night;
    const wn_camera camera = {sizeof camera, n->view[0], n->projection[0],
                              n->size[0],    n->size[1], .flags = 0};
    const wn_sky sky = {sizeof sky, .ambient_above = {0.01f, 0.01f, 0.02f}};
    const wn_frame_desc desc = {sizeof desc, .sky = &sky, .framebuffer = s->canvas.scene,
                                .lights = s->lights.set ? &s->lights : NULL};
    s->drawn = true;
    return bench_ok(n->b, wn_renderer_draw(n->renderer, &camera, &desc));
}

/* With the renderer's own bins, at the depths that it has just drawn. */
static bool count_lights(night *n) {
    wn_light_bins *bins = wn_renderer_light_bins(n->renderer);
    wn_light_stats stats = {.struct_size = sizeof stats};
    if (!bench_ok(n->b, wn_light_bins_read_stats(bins, true, &stats)) ||
        !bench_ok(n->b, wn_light_bins_bind(bins, 0))) {
        return false;
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, n->sides[BINNED].canvas.scene);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, n->gpu_depths);
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    glReadPixels(0, 0, (GLsizei)n->size[0], (GLsizei)n->size[1], GL_DEPTH_COMPONENT, GL_FLOAT,
                 NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);

    mat4 from_clip;
    glm_mat4_copy(n->view, from_clip);
    glm_vec3_zero(from_clip[3]);
    glm_mat4_mul(n->projection, from_clip, from_clip);
    glm_mat4_inv(from_clip, from_clip);
    glUseProgram(n->count_kernel);
    glUniformMatrix4fv(0, 1, GL_FALSE, from_clip[0]);
    glUniform2uiv(1, 1, n->size);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, n->gpu_depths);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 3, n->gpu_counts);
    glDispatchCompute((n->size[0] + 63) / 64, n->size[1], 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glGetNamedBufferSubData(n->gpu_counts, 0, (GLsizeiptr)(pixel_count(n) * sizeof *n->counts),
                            n->counts);
    for (size_t i = 0; i < pixel_count(n); i++) {
        n->evaluated += n->counts[i][0];
        n->reaching += n->counts[i][1];
    }
    n->frames++;
    n->in_view += stats.in_view;
    n->entries += (double)stats.entries;
    return true;
}

/* The most that any channel of two sides' pictures differs by. */
static int difference(const night *n, const uint8_t *a, const uint8_t *b) {
    int most = 0;
    for (size_t i = 0; i < 3 * pixel_count(n); i++) {
        most = abs(a[i] - b[i]) > most ? abs(a[i] - b[i]) : most;
    }
    return most;
}

static bool take_stock(void *user, uint32_t frame) {
    night *n = user;
    side *binned = &n->sides[BINNED], *all = &n->sides[ALL_LIGHTS];
    if (all->drawn) {
        demo_canvas_read(&binned->canvas, binned->pixels);
        demo_canvas_read(&all->canvas, all->pixels);
        const int most = difference(n, binned->pixels, all->pixels);
        n->worst_difference = most > n->worst_difference ? most : n->worst_difference;
        n->compared_frames++;
        all->drawn = false;
    }
    /* The baseline may have had the bins last. */
    return draw(binned, frame) && count_lights(n) &&
           bench_ok(n->b, wn_frame_end(bench_context(n->b)));
}

static bool stands_still(night *n) {
    side *binned = &n->sides[BINNED];
    uint8_t *first = n->sides[NO_LIGHTS].pixels;
    bool same = true;
    for (uint32_t frame = 0; same && frame < STILL_FRAMES; frame++) {
        same = draw(binned, frame) && bench_ok(n->b, wn_frame_end(bench_context(n->b)));
        demo_canvas_read(&binned->canvas, frame == 0 ? first : binned->pixels);
        same = same && (frame == 0 || difference(n, first, binned->pixels) == 0);
    }
    return same;
}

static double dispatches_so_far(const night *n) {
    wn_context_stats stats = {.struct_size = sizeof stats};
    bench_ok(n->b, wn_context_read_stats(bench_context(n->b), &stats));
    return (double)stats.dispatches;
}

/* What lights add to a frame in which both the CPU and a kernel have changed some. */
static double dispatches_of_lights(night *n) {
    const wn_gpu_lights_desc update = {
        sizeof update, .ranges = {bench_buffer(n->b, sizeof(float), &(float){3})}, .count = 1};
    const double start = dispatches_so_far(n);
    draw(&n->sides[NO_LIGHTS], 0);
    const double middle = dispatches_so_far(n);
    bench_ok(n->b, wn_lights_move(n->set, 1, &n->first_light, (vec3){0, 1, 0}, 0));
    bench_ok(n->b, wn_lights_update_gpu(n->set, &update));
    draw(&n->sides[BINNED], 0);
    return dispatches_so_far(n) - middle - (middle - start);
}

static bool race(night *n) {
    bench *b = n->b;
    const bench_rival rivals[SIDES] = {
        {"winnow", .frame = draw, .user = &n->sides[BINNED]},
        {"all-lights", .frame = draw, .user = &n->sides[ALL_LIGHTS], .every = BASELINE_EVERY},
        {"no-lights", .frame = draw, .user = &n->sides[NO_LIGHTS]},
    };
    if (!bench_race(b, &(bench_race_desc){rivals, SIDES, turn, take_stock, n, .warm_up = 3,
                                          .frames = 2 * BASELINE_EVERY, .profiled = true})) {
        return false;
    }
    const double pixels = n->frames * (double)pixel_count(n);
    bench_figure(b, "lights in view", n->in_view / n->frames, "");
    bench_figure(b, "list entries", n->entries / n->frames, "");
    bench_figure(b, "lights that reach a pixel", n->reaching / pixels, "");
    bench_figure(b, "lights that a pixel evaluates", n->evaluated / pixels, "");
    bench_figure(b, "frames compared", n->compared_frames, "");
    bench_figure(b, "greatest difference from all-lights", n->worst_difference, "/255");
    bench_agree(b, "every pixel is within 1/255 of all-lights",
                n->compared_frames > 0 && n->worst_difference <= 1);
    bench_agree(b, "still frames are identical", stands_still(n));
    bench_target_faster(b, "all-lights", 20);
    bench_target_at_most(b, "lights evaluated for each that reaches",
                         n->evaluated / fmax(n->reaching, 1), 3, "x");
    bench_target_at_most(b, "dispatches for lights", dispatches_of_lights(n), 6, "");
    return !bench_failed(b);
}

bool bench_lights(bench *b) {
    night n = {b, .size = {640, 360}};
    bench_size(b, n.size);
    glm_perspective(glm_rad(60), (float)n.size[0] / (float)n.size[1], 0.5f, FAR, n.projection);
    const bool ok = bench_ok(b, wn_renderer_create(bench_context(b), NULL, &n.renderer)) &&
                    add_blocks(&n) && add_lights(&n, bench_objects(b, USUAL_LIGHTS)) &&
                    open_sides(&n) && open_counter(&n) && race(&n);
    for (int i = 0; i < SIDES; i++) {
        demo_canvas_destroy(&n.sides[i].canvas);
    }
    return ok;
}
