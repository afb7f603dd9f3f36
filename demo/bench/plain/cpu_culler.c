#include "plain/cullers.h"

cpu_culler *cpu_culler_create(bench *b, plain *world) {
    cpu_culler *culler = bench_alloc(b, 1, sizeof *culler);
    if (!culler || !baseline_lists_create(b, world, culler->lists))
        return NULL;
    culler->world = world;
    culler->spheres = plain_spheres(b, world);
    culler->survivors = bench_alloc(b, world->count, sizeof(uint32_t));
    culler->survivor_bins = bench_alloc(b, world->count, sizeof(uint32_t));
    culler->instances = bench_alloc(b, world->count, sizeof(uint32_t));
    culler->moves = bench_alloc(b, world->mover_count, sizeof *culler->moves);
    culler->move_buffer = bench_buffer(b, world->mover_count * sizeof *culler->moves, NULL);
    culler->arrival_rows = bench_alloc(b, world->arrival_count, sizeof(plain_rows));
    culler->arrival_buffer = bench_buffer(b, world->arrival_count * sizeof(plain_rows), NULL);
    return bench_failed(b) ? NULL : culler;
}

static void apply_moves(cpu_culler *culler) {
    const plain *world = culler->world;
    for (uint32_t i = 0; i < world->mover_count; i++) {
        uint32_t object = world->movers[i];
        plain_bound(world, object, world->moves[i], culler->spheres[object]);
    }
    plain_pack_moves(world, culler->moves);
    glNamedBufferSubData(culler->move_buffer, 0,
                         (GLsizeiptr)(world->mover_count * sizeof *culler->moves), culler->moves);
}

static void apply_arrivals(cpu_culler *culler) {
    const plain *world = culler->world;
    plain_pack_arrivals(world, culler->arrival_rows, culler->spheres + world->first_arrival);
    glNamedBufferSubData(culler->arrival_buffer, 0,
                         (GLsizeiptr)(world->arrival_count * sizeof(plain_rows)),
                         culler->arrival_rows);
}

void cpu_culler_follow(cpu_culler *culler) {
    if (culler->world->mover_count > 0)
        apply_moves(culler);
    if (culler->world->arrival_count > 0)
        apply_arrivals(culler);
}

/* Four planes at a time in cglm's vectors, and no branch, since the objects are in no order. */
static uint32_t find_survivors(cpu_culler *culler, viewpoint *view) {
    mat4 sides;
    mat4 ends;
    for (int i = 0; i < 4; i++) {
        glm_vec4_copy(view->planes[i], sides[i]);
        glm_vec4_copy(view->planes[4 + i % 2], ends[i]);
    }
    glm_mat4_transpose(sides);
    glm_mat4_transpose(ends);

    const uint32_t object_count = culler->world->count;
    vec4 *spheres = culler->spheres;
    uint32_t *survivors = culler->survivors;
    uint32_t count = 0;
    for (uint32_t object = 0; object < object_count; object++) {
        float *sphere = spheres[object];
        vec4 to_sides;
        vec4 to_ends;
        glm_vec4_copy(sides[3], to_sides);
        glm_vec4_copy(ends[3], to_ends);
        glm_vec4_muladds(sides[0], sphere[0], to_sides);
        glm_vec4_muladds(sides[1], sphere[1], to_sides);
        glm_vec4_muladds(sides[2], sphere[2], to_sides);
        glm_vec4_muladds(ends[0], sphere[0], to_ends);
        glm_vec4_muladds(ends[1], sphere[1], to_ends);
        glm_vec4_muladds(ends[2], sphere[2], to_ends);
        glm_vec4_minv(to_sides, to_ends, to_sides);

        survivors[count] = object;
        count += glm_vec4_min(to_sides) >= -sphere[3];
    }
    return count;
}

/* Drops the survivors that are too small, and returns how many are left. */
static uint32_t count_instances(cpu_culler *culler, viewpoint *view, uint32_t count) {
    const plain *world = culler->world;
    for (uint32_t bin = 0; bin < PLAIN_BINS; bin++)
        culler->commands[bin] = plain_command_of(bin);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t object = culler->survivors[i];
        uint32_t model = world->model_of[object];
        float *sphere = culler->spheres[object];
        const float *limits = world->models[model].min_pixels;
        float size = sphere[3] * view->eye[3] / glm_vec3_distance(sphere, view->eye);
        uint32_t bin = model * PLAIN_LEVELS + (size < limits[0]) + (size < limits[1]);
        bool drawn = size >= limits[2];
        culler->survivors[kept] = object;
        culler->survivor_bins[kept] = bin;
        culler->commands[bin].instance_count += drawn;
        kept += drawn;
    }
    return kept;
}

/* Each range fills from its end, which leaves the base instance at its start. */
static void write_instances(cpu_culler *culler, uint32_t count) {
    plain_command *commands = culler->commands;
    uint32_t end = 0;
    for (uint32_t bin = 0; bin < PLAIN_BINS; bin++) {
        end += commands[bin].instance_count;
        commands[bin].base_instance = end;
    }
    for (uint32_t i = 0; i < count; i++)
        culler->instances[--commands[culler->survivor_bins[i]].base_instance] =
            culler->survivors[i];
}

bool cpu_culler_frame(void *user, uint32_t frame) {
    (void)frame;
    cpu_culler *culler = user;
    plain *world = culler->world;
    cpu_culler_follow(culler);

    for (uint32_t i = 0; i < world->view_count; i++) {
        culler->in_frustum = find_survivors(culler, &world->views[i]);
        uint32_t count = count_instances(culler, &world->views[i], culler->in_frustum);
        write_instances(culler, count);

        const wn_draw_list *list = &culler->lists[i];
        glNamedBufferSubData(list->commands.name, 0, sizeof culler->commands, culler->commands);
        glNamedBufferSubData(list->instances.name, 0, (GLsizeiptr)(count * sizeof(uint32_t)),
                             culler->instances);
    }
    return true;
}
