#include "plain/listing.h"

#include <stdlib.h>
#include <string.h>

/* Single precision, as a share of the plain's width and of a size. */
static const float place_error = 4e-6f, size_error = 1e-4f;

bool listing_create(bench *b, const plain *world, listing *out) {
    *out = (listing){.levels = bench_alloc(b, world->count, 1)};
    return out->levels != NULL;
}

static void *download(wn_buffer buffer, size_t bytes) {
    void *copy = calloc(bytes + 1, 1);
    if (copy)
        glGetNamedBufferSubData(buffer.name, (GLintptr)buffer.offset, (GLsizeiptr)bytes, copy);
    return copy;
}

static size_t records_in_use(const plain_command *commands, uint32_t count) {
    size_t end = 0;
    for (const plain_command *command = commands; command < commands + count; command++) {
        size_t last = (size_t)command->base_instance + command->instance_count;
        if (command->instance_count > 0 && last > end)
            end = last;
    }
    return end;
}

static void note_instances(const plain *world, const plain_command *command,
                           const uint32_t *records, size_t record_words, const uint32_t *numbers,
                           listing *out) {
    uint32_t bin = plain_bin_of(command);
    for (size_t i = 0; i < command->instance_count; i++) {
        uint32_t object = records[(command->base_instance + i) * record_words];
        if (numbers && object < world->count)
            object = numbers[object];
        if (object >= world->count || world->model_of[object] != bin / PLAIN_LEVELS ||
            out->levels[object] != LISTING_ABSENT) {
            out->faults++;
            continue;
        }
        out->levels[object] = (uint8_t)(bin % PLAIN_LEVELS);
        out->count++;
    }
}

bool listing_read(bench *b, const plain *world, const wn_draw_list *list, const uint32_t *numbers,
                  listing *out) {
    *out = (listing){.levels = memset(out->levels, LISTING_ABSENT, world->count)};
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    plain_command *commands = download(list->commands, list->command_count * sizeof *commands);
    size_t record_count = commands ? records_in_use(commands, list->command_count) : 0;
    uint32_t *records = download(list->instances, record_count * list->instances.stride);

    bool ok = commands && records;
    for (uint32_t i = 0; ok && i < list->command_count; i++)
        note_instances(world, &commands[i], records, list->instances.stride / 4, numbers, out);
    free(commands);
    free(records);
    return ok || bench_fail(b, "out of memory for a copy of a draw list");
}

static void sphere_of(const plain *world, uint32_t object, vec4 sphere) {
    mat4 transform;
    plain_transform(world, object, transform);
    plain_bound(world, object, transform, sphere);
}

float listing_size_of(const plain *world, const viewpoint *view, uint32_t object) {
    vec4 sphere;
    sphere_of(world, object, sphere);
    vec3 eye = {view->eye[0], view->eye[1], view->eye[2]};
    return sphere[3] * view->eye[3] / glm_vec3_distance(sphere, eye);
}

static bool grazes_the_frustum(const plain *world, const viewpoint *view, uint32_t object) {
    vec4 sphere;
    sphere_of(world, object, sphere);
    float nearest = INFINITY;
    for (int i = 0; i < 6; i++) {
        vec3 normal = {view->planes[i][0], view->planes[i][1], view->planes[i][2]};
        nearest = fminf(nearest, glm_vec3_dot(normal, sphere) + view->planes[i][3]);
    }
    return fabsf(nearest + sphere[3]) <= place_error * world->side;
}

static bool rounding_explains(const plain *world, const viewpoint *view, uint32_t object, int first,
                              int second) {
    int finer = first < second ? first : second;
    int coarser = first < second ? second : first;
    if (coarser == LISTING_ABSENT && grazes_the_frustum(world, view, object))
        return true;
    float limit = world->models[world->model_of[object]].min_pixels[finer];
    return (coarser == LISTING_ABSENT ? PLAIN_LEVELS : coarser) == finer + 1 &&
           fabsf(listing_size_of(world, view, object) - limit) <= size_error * limit;
}

uint32_t listing_differences(const plain *world, const viewpoint *view, const listing *first,
                             const listing *second) {
    uint32_t differences = first->faults + second->faults;
    for (uint32_t i = 0; i < world->count; i++) {
        differences += first->levels[i] != second->levels[i] &&
                       !rounding_explains(world, view, i, first->levels[i], second->levels[i]);
    }
    return differences;
}
