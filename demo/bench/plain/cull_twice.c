#include "plain/cullers.h"

#include <string.h>

#include "report/text.h"

#include "embedded/bench/classic_count.comp.h"
#include "embedded/bench/classic_move.comp.h"
#include "embedded/bench/classic_ranges.comp.h"
#include "embedded/bench/classic_write.comp.h"

enum { TRANSFORM_BYTES = sizeof(plain_rows), LEAST_MAX_GROUPS = 65535 };

static bool check_limits(bench *b, const plain *world) {
    GLint64 binding_bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &binding_bytes);
    double object_bytes =
        fmax(sizeof(vec4), (double)sizeof(plain_move_record) * world->mover_count / world->count);
    double most =
        fmin((double)binding_bytes / object_bytes, (double)LEAST_MAX_GROUPS * PLAIN_GROUP_SIZE);
    return world->count <= most ||
           bench_fail(b, "the cull-twice baseline takes at most %.0f objects on this driver",
                      floor(most));
}

static GLuint compile_pass(bench *b, const plain *world, const char *name, const char *source,
                           bool tuned) {
    int version_size = (int)strcspn(source, "\n");
    bench_text text = {0};
    text_print(&text, "%.*s\n%s%s%s", version_size, source, tuned ? "#define TUNED\n" : "",
               world->desc.mixed_sizes ? "#define DROPS_SMALL\n" : "", source + version_size);
    if (text.failed)
        bench_fail(b, "out of memory");
    GLuint kernel = text.failed ? 0 : bench_kernel(b, name, text.bytes);
    text_free(&text);
    return kernel;
}

static bool set_up_culling(bench *b, cull_twice *culler, bool tuned) {
    const plain *world = culler->world;
    const vec4 *spheres = (const vec4 *)plain_spheres(b, world);
    const uint32_t *zeros = bench_alloc(b, 2 * PLAIN_BINS, sizeof *zeros);
    if (!spheres || !zeros)
        return false;

    GLuint *buffers = culler->buffers;
    buffers[PLAIN_BINDING_MODELS] = bench_buffer(b, sizeof world->models, world->models);
    buffers[PLAIN_BINDING_SPHERES] = bench_buffer(b, world->count * sizeof *spheres, spheres);
    buffers[PLAIN_BINDING_MODEL_OF] =
        bench_buffer(b, world->count * sizeof *world->model_of, world->model_of);
    buffers[PLAIN_BINDING_COUNTERS] = bench_buffer(b, sizeof *zeros * 2 * PLAIN_BINS, zeros);
    culler->count = compile_pass(b, world, "classic_count", bench_classic_count_comp, tuned);
    culler->ranges = bench_kernel(b, "classic_ranges", bench_classic_ranges_comp);
    culler->write = compile_pass(b, world, "classic_write", bench_classic_write_comp, tuned);
    return !bench_failed(b);
}

/* A baseline's frame is finished before its next is submitted, so one part serves for a ring. */
static bool set_up_changes(bench *b, cull_twice *culler) {
    const plain *world = culler->world;
    culler->buffers[PLAIN_BINDING_TRANSFORMS] =
        bench_buffer(b, (size_t)world->count * TRANSFORM_BYTES, NULL);
    culler->arrival_rows = bench_alloc(b, world->arrival_count, sizeof *culler->arrival_rows);
    culler->arrival_spheres = bench_alloc(b, world->arrival_count, sizeof(vec4));
    if (world->mover_count > 0) {
        culler->mapped_moves =
            bench_mapped_buffer(b, world->mover_count * sizeof(plain_move_record),
                                &culler->buffers[PLAIN_BINDING_MOVES]);
        culler->move = bench_kernel(b, "classic_move", bench_classic_move_comp);
    }
    return !bench_failed(b);
}

cull_twice *cull_twice_create(bench *b, plain *world, bool tuned) {
    cull_twice *culler = bench_alloc(b, 1, sizeof *culler);
    if (!culler || !check_limits(b, world))
        return NULL;
    culler->world = world;
    bool ok = baseline_lists_create(b, world, culler->lists) && set_up_culling(b, culler, tuned) &&
              (!plain_changes(world) || set_up_changes(b, culler));
    return ok ? culler : NULL;
}

static void run_over(GLuint kernel, uint32_t count) {
    glUseProgram(kernel);
    glUniform1ui(PLAIN_UNIFORM_COUNT, count);
    glDispatchCompute((count + PLAIN_GROUP_SIZE - 1) / PLAIN_GROUP_SIZE, 1, 1);
}

static void apply_moves(const cull_twice *culler) {
    const plain *world = culler->world;
    plain_pack_moves(world, culler->mapped_moves);
    for (uint32_t first = 0; first < world->count; first += PLAIN_PIECE_OBJECTS) {
        uint32_t count = (uint32_t)fmin(world->count - first, PLAIN_PIECE_OBJECTS);
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, PLAIN_BINDING_TRANSFORMS,
                          culler->buffers[PLAIN_BINDING_TRANSFORMS],
                          (GLintptr)first * TRANSFORM_BYTES, (GLsizeiptr)count * TRANSFORM_BYTES);
        glProgramUniform1ui(culler->move, PLAIN_UNIFORM_PIECE, first / PLAIN_PIECE_OBJECTS);
        run_over(culler->move, world->mover_count);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    }
}

static void write_arrivals(const cull_twice *culler, int binding, const void *items, size_t size) {
    const plain *world = culler->world;
    glNamedBufferSubData(culler->buffers[binding], (GLintptr)(world->first_arrival * size),
                         (GLsizeiptr)(world->arrival_count * size), items);
}

/* A cell takes the range that another has left, so it needs three copies and no kernel. */
static void apply_arrivals(const cull_twice *culler) {
    const plain *world = culler->world;
    plain_pack_arrivals(world, culler->arrival_rows, culler->arrival_spheres);
    write_arrivals(culler, PLAIN_BINDING_TRANSFORMS, culler->arrival_rows, TRANSFORM_BYTES);
    write_arrivals(culler, PLAIN_BINDING_SPHERES, culler->arrival_spheres, sizeof(vec4));
    write_arrivals(culler, PLAIN_BINDING_MODEL_OF, world->model_of + world->first_arrival,
                   sizeof *world->model_of);
}

void cull_twice_reload(const cull_twice *culler, vec4 *spheres) {
    const plain *world = culler->world;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glNamedBufferSubData(culler->buffers[PLAIN_BINDING_SPHERES], 0,
                         (GLsizeiptr)(world->count * sizeof *spheres), spheres);
    glNamedBufferSubData(culler->buffers[PLAIN_BINDING_MODEL_OF], 0,
                         (GLsizeiptr)(world->count * sizeof *world->model_of), world->model_of);
}

void cull_twice_follow(const cull_twice *culler) {
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, sizeof culler->buffers / sizeof(GLuint),
                      culler->buffers);
    if (culler->world->mover_count > 0)
        apply_moves(culler);
    if (culler->world->arrival_count > 0)
        apply_arrivals(culler);
}

static void run_pass(const cull_twice *culler, GLuint kernel, const viewpoint *view) {
    glProgramUniform4fv(kernel, PLAIN_UNIFORM_EYE, 1, view->eye);
    glProgramUniform4fv(kernel, PLAIN_UNIFORM_PLANES, 6, (const float *)view->planes);
    run_over(kernel, culler->world->count);
}

static void cull_view(const cull_twice *culler, const viewpoint *view, const wn_draw_list *list) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, PLAIN_BINDING_COMMANDS, list->commands.name);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, PLAIN_BINDING_INSTANCES, list->instances.name);

    run_pass(culler, culler->count, view);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    glUseProgram(culler->ranges);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    run_pass(culler, culler->write, view);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
}

bool cull_twice_frame(void *user, uint32_t frame) {
    (void)frame;
    const cull_twice *culler = user;
    const plain *world = culler->world;
    cull_twice_follow(culler);
    for (uint32_t i = 0; i < world->view_count; i++)
        cull_view(culler, &world->views[i], &culler->lists[i]);
    return true;
}
