#include "plain/plain.h"

#include <string.h>

enum { INDICES_PER_BIN = 36 };

static const float usual_side = 4000.0f;
static const float frame_seconds = 1.0f / 60.0f;

/* With mixed sizes. These leave about 30,000 of 5,000,000 large enough, from a corner. */
static const float least_scale = 0.26f, greatest_scale = 260.0f, least_pixels = 1.5f;

static void make_models(plain *world) {
    float last = world->desc.mixed_sizes ? least_pixels : 0.0f;
    for (uint32_t i = 0; i < PLAIN_MODELS; i++) {
        float radius = demo_random_between(&world->random, 0.5f, 2.0f);
        float detail = demo_random_between(&world->random, 0.8f, 1.25f);
        world->models[i] =
            (plain_model){.sphere = {0.1f * radius, radius, 0.0f, radius},
                          .min_pixels = {12.0f * detail, 4.0f * detail, last * detail}};
    }
}

/* Mixed sizes follow a power law, as rocks do: each octave covers as much ground as the next. */
static float random_scale(plain *world) {
    if (!world->desc.mixed_sizes)
        return demo_random_between(&world->random, 0.8f, 1.25f);
    return fminf(least_scale / sqrtf(1.0f - demo_random_unit(&world->random)), greatest_scale);
}

/* New objects, on the square of that width whose least corner is (x, z). */
static void scatter(plain *world, uint32_t first, uint32_t count, float x, float z, float width) {
    demo_random *random = &world->random;
    for (uint32_t i = first; i < first + count; i++) {
        plain_place *place = &world->places[i];
        world->model_of[i] = demo_random_below(random, world->desc.models);
        place->x = demo_random_between(random, x, x + width);
        place->z = demo_random_between(random, z, z + width);
        place->heading = demo_random_between(random, -GLM_PIf, GLM_PIf);
        place->scale = random_scale(world);
    }
}

/* Swaps `items[i]` with one at or after it. Done for each `i` in turn, this is a shuffle. */
static uint32_t draw_next(plain *world, uint32_t *items, uint32_t i, uint32_t count) {
    uint32_t other = i + demo_random_below(&world->random, count - i);
    uint32_t drawn = items[other];
    items[other] = items[i];
    items[i] = drawn;
    return drawn;
}

/* Walking. Any set of that many is equally likely. Speeds run from a walk to a gallop. */

static void choose_walkers(plain *world) {
    uint32_t chosen = 0;
    for (uint32_t i = 0; chosen < world->mover_count; i++) {
        if (demo_random_below(&world->random, world->count - i) < world->mover_count - chosen) {
            world->movers[chosen] = i;
            world->speeds[chosen++] = demo_random_between(&world->random, 1.0f, 12.0f);
        }
    }
}

static void walk(plain *world) {
    float half = world->side / 2.0f;
    for (uint32_t i = 0; i < world->mover_count; i++) {
        plain_place *place = &world->places[world->movers[i]];
        float stride = world->speeds[i] * frame_seconds;
        float x = place->x + stride * sinf(place->heading);
        float z = place->z + stride * cosf(place->heading);
        if (fabsf(x) <= half && fabsf(z) <= half) {
            place->x = x;
            place->z = z;
        } else {
            place->heading -= copysignf(GLM_PIf, place->heading);
        }
        plain_transform(world, world->movers[i], world->moves[i]);
    }
}

/* Jumping */

static void number_jumpers(plain *world) {
    for (uint32_t i = 0; i < world->count; i++)
        world->movers[i] = i;
}

static void jump(plain *world) {
    float half = world->side / 2.0f;
    for (uint32_t i = 0; i < world->mover_count; i++) {
        uint32_t object = draw_next(world, world->movers, i, world->count);
        world->places[object].x = demo_random_between(&world->random, -half, half);
        world->places[object].z = demo_random_between(&world->random, -half, half);
        plain_transform(world, object, world->moves[i]);
    }
}

/* Streaming. Each run is replaced once in a round, and each round has an order of its own. */

static void fill_cell(plain *world, uint32_t run, uint32_t cell) {
    float width = world->side / PLAIN_CELLS_ACROSS;
    uint32_t column = cell % PLAIN_CELLS_ACROSS;
    uint32_t row = cell / PLAIN_CELLS_ACROSS;
    world->cell_of_run[run] = cell;
    scatter(world, run * world->arrival_count, world->arrival_count,
            (float)column * width - world->side / 2.0f, (float)row * width - world->side / 2.0f,
            width);
}

static void load_cells(plain *world) {
    for (uint32_t run = 0; run < PLAIN_LOADED_CELLS; run++) {
        world->runs[run] = run;
        fill_cell(world, run, run);
    }
    world->vacant_cell = PLAIN_LOADED_CELLS;
}

static void stream(plain *world) {
    uint32_t turn = world->runs_replaced++ % PLAIN_LOADED_CELLS;
    uint32_t run = draw_next(world, world->runs, turn, PLAIN_LOADED_CELLS);
    uint32_t left = world->cell_of_run[run];
    fill_cell(world, run, world->vacant_cell);
    world->vacant_cell = left;
    world->first_arrival = run * world->arrival_count;
    for (uint32_t i = 0; i < world->arrival_count; i++)
        plain_transform(world, world->first_arrival + i, world->arrivals[i]);
}

static const struct {
    void (*start)(plain *world);
    void (*advance)(plain *world);
} changes[] = {[PLAIN_WALKS] = {choose_walkers, walk},
               [PLAIN_JUMPS] = {number_jumpers, jump},
               [PLAIN_STREAMS] = {load_cells, stream}};

plain *plain_create(bench *b, plain_desc desc) {
    plain *world = bench_alloc(b, 1, sizeof *world);
    if (!world)
        return NULL;
    world->desc = desc;
    world->desc.models = desc.models ? desc.models : PLAIN_MODELS;
    world->random = (demo_random){2024};
    world->count = desc.objects ? desc.objects : 1;
    world->side = usual_side * sqrtf((float)world->count / PLAIN_USUAL_OBJECTS);
    world->mover_count = (uint32_t)round(desc.moving_share * world->count);
    world->arrival_count = desc.change == PLAIN_STREAMS ? world->count / PLAIN_LOADED_CELLS : 0;
    world->view_count = 1;

    world->model_of = bench_alloc(b, world->count, sizeof *world->model_of);
    world->places = bench_alloc(b, world->count, sizeof *world->places);
    world->movers = bench_alloc(b, desc.change == PLAIN_JUMPS ? world->count : world->mover_count,
                                sizeof *world->movers);
    world->speeds = bench_alloc(b, world->mover_count, sizeof *world->speeds);
    world->moves = bench_alloc(b, world->mover_count, sizeof *world->moves);
    world->arrivals = bench_alloc(b, world->arrival_count, sizeof *world->arrivals);
    if (bench_failed(b))
        return NULL;

    make_models(world);
    scatter(world, 0, world->count, -world->side / 2.0f, -world->side / 2.0f, world->side);
    changes[desc.change].start(world);
    return world;
}

void plain_advance(plain *world) {
    changes[world->desc.change].advance(world);
}

bool plain_changes(const plain *world) {
    return world->mover_count > 0 || world->arrival_count > 0;
}

void plain_transform(const plain *world, uint32_t object, mat4 transform) {
    const plain_place *place = &world->places[object];
    float along = place->scale * cosf(place->heading);
    float across = place->scale * sinf(place->heading);
    mat4 matrix = {{along, 0.0f, -across, 0.0f},
                   {0.0f, place->scale, 0.0f, 0.0f},
                   {across, 0.0f, along, 0.0f},
                   {place->x, 0.0f, place->z, 1.0f}};
    glm_mat4_copy(matrix, transform);
}

void plain_bound(const plain *world, uint32_t object, mat4 transform, vec4 sphere) {
    const float *local = world->models[world->model_of[object]].sphere;
    float xy = fabsf(glm_vec3_dot(transform[0], transform[1]));
    float xz = fabsf(glm_vec3_dot(transform[0], transform[2]));
    float yz = fabsf(glm_vec3_dot(transform[1], transform[2]));
    vec3 row_sums = {glm_vec3_norm2(transform[0]) + xy + xz, glm_vec3_norm2(transform[1]) + xy + yz,
                     glm_vec3_norm2(transform[2]) + xz + yz};
    glm_mat4_mulv(transform, (vec4){local[0], local[1], local[2], 1.0f}, sphere);
    sphere[3] = local[3] * sqrtf(glm_vec3_max(row_sums));
}

vec4 *plain_spheres(bench *b, const plain *world) {
    vec4 *spheres = bench_alloc(b, world->count, sizeof *spheres);
    for (uint32_t i = 0; spheres && i < world->count; i++) {
        mat4 transform;
        plain_transform(world, i, transform);
        plain_bound(world, i, transform, spheres[i]);
    }
    return spheres;
}

void plain_pack_moves(const plain *world, plain_move_record *records) {
    for (uint32_t i = 0; i < world->mover_count; i++) {
        mat4 rows;
        glm_mat4_transpose_to(world->moves[i], rows);
        memcpy(records[i].rows, rows, sizeof records[i].rows);
        records[i].object = world->movers[i];
    }
}

void plain_pack_arrivals(const plain *world, plain_rows *rows, vec4 *spheres) {
    for (uint32_t i = 0; i < world->arrival_count; i++) {
        mat4 transposed;
        glm_mat4_transpose_to(world->arrivals[i], transposed);
        memcpy(&rows[i], transposed, sizeof *rows);
        plain_bound(world, world->first_arrival + i, world->arrivals[i], spheres[i]);
    }
}

plain_command plain_command_of(uint32_t bin) {
    return (plain_command){.index_count = INDICES_PER_BIN - 12 * (bin % PLAIN_LEVELS),
                           .first_index = bin * INDICES_PER_BIN};
}

uint32_t plain_bin_of(const plain_command *command) {
    return command->first_index / INDICES_PER_BIN;
}
