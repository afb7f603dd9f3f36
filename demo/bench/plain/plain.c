#include "plain/plain.h"

#include <string.h>

#include "common/noise.h"

enum { INDICES_PER_BIN = 36 };

static const float usual_side = 4000.0f;
static const float frame_seconds = 1.0f / 60.0f;

static void make_models(plain *world, demo_random *random) {
    for (uint32_t i = 0; i < PLAIN_MODELS; i++) {
        float radius = demo_random_between(random, 0.5f, 2.0f);
        float detail = demo_random_between(random, 0.8f, 1.25f);
        world->models[i] = (plain_model){.sphere = {0.1f * radius, radius, 0.0f, radius},
                                         .min_pixels = {12.0f * detail, 4.0f * detail}};
    }
}

static void scatter_objects(plain *world, demo_random *random) {
    float half = world->side / 2.0f;
    for (uint32_t i = 0; i < world->count; i++) {
        plain_place *place = &world->places[i];
        world->model_of[i] = demo_random_below(random, PLAIN_MODELS);
        place->x = demo_random_between(random, -half, half);
        place->z = demo_random_between(random, -half, half);
        place->heading = demo_random_between(random, -GLM_PIf, GLM_PIf);
        place->scale = demo_random_between(random, 0.8f, 1.25f);
    }
}

/* Any set of that many is equally likely. Speeds run from a walk to a gallop. */
static void choose_movers(plain *world, demo_random *random) {
    uint32_t chosen = 0;
    for (uint32_t i = 0; chosen < world->mover_count; i++) {
        if (demo_random_below(random, world->count - i) < world->mover_count - chosen) {
            world->movers[chosen] = i;
            world->speeds[chosen++] = demo_random_between(random, 1.0f, 12.0f);
        }
    }
}

plain *plain_create(bench *b, uint32_t count, double moving_share) {
    plain *world = bench_alloc(b, 1, sizeof *world);
    if (!world)
        return NULL;
    world->count = count ? count : 1;
    world->side = usual_side * sqrtf((float)world->count / PLAIN_USUAL_OBJECTS);
    world->mover_count = (uint32_t)round(moving_share * world->count);
    world->view_count = 1;

    world->model_of = bench_alloc(b, world->count, sizeof *world->model_of);
    world->places = bench_alloc(b, world->count, sizeof *world->places);
    world->movers = bench_alloc(b, world->mover_count, sizeof *world->movers);
    world->speeds = bench_alloc(b, world->mover_count, sizeof *world->speeds);
    world->moves = bench_alloc(b, world->mover_count, sizeof *world->moves);
    if (!world->model_of || !world->places || !world->movers || !world->speeds || !world->moves)
        return NULL;

    demo_random random = {2024};
    make_models(world, &random);
    scatter_objects(world, &random);
    choose_movers(world, &random);
    return world;
}

void plain_move(plain *world) {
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

plain_command plain_command_of(uint32_t bin) {
    return (plain_command){.index_count = INDICES_PER_BIN - 12 * (bin % PLAIN_LEVELS),
                           .first_index = bin * INDICES_PER_BIN};
}

uint32_t plain_bin_of(const plain_command *command) {
    return command->first_index / INDICES_PER_BIN;
}
