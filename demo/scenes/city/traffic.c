#include "scenes/city/traffic.h"

#include <stddef.h>
#include <stdlib.h>

#include <glad/gl.h>

#include "app/program.h"
#include "common/noise.h"
#include "embedded/demo/city_traffic.comp.h"
#include "scenes/city/blocks.h"

enum { AT_COUNT, AT_ROAD }; /* the kernel's uniforms */
enum { GROUP_SIZE = 64 };

static bool make_vehicle(demo_app *app, const city_shape *shape, wn_material material,
                         wn_model_part halos, wn_model *model) {
    wn_model_part parts[2 * CITY_MAX_LEVELS];
    wn_model_parts_desc desc = {sizeof desc, .parts = parts};
    for (uint32_t level = 0; level < shape->desc.lod_count; level++) {
        halos.level = level;
        parts[desc.part_count++] = (wn_model_part){shape->levels[level], material, .level = level};
        parts[desc.part_count++] = halos;
        desc.min_pixels[level] = shape->min_pixels[level];
    }
    return demo_check(&app->error,
                      wn_renderer_create_model_from_parts(app->renderer, &desc, model));
}

/* All drive at one speed. Those along Z keep to the first third of each block's length and those
 * along X to the same part of its second half, so they take turns at every crossing. */
static city_driver driver_of(const city_traffic *traffic, uint32_t car, int32_t reach,
                             uint32_t per_block) {
    const uint32_t streets = 2 * (uint32_t)reach - 1, lane = car % (4 * streets);
    const uint32_t rank = car / (4 * streets), block = rank / per_block, street = lane / 4;
    const uint32_t hash = demo_hash((int32_t)car, 1, 0, 0), paint = city_car_paint(hash >> 12);
    const bool along_x = (lane & 2) != 0;
    const float way = lane & 1 ? 1.0f : -1.0f, window = 35 / (float)per_block;
    const float across = ((float)street + 1 - (float)reach) * CITY_BLOCK_PITCH +
                         CITY_LANE_OFFSET * (along_x ? way : -way);
    return (city_driver){
        .lane = {along_x ? 0 : across, along_x ? across : 0, along_x ? way : 0, along_x ? 0 : way},
        .data = {demo_placing_tint(&(demo_placing){.tint = paint}), 0, 1},
        .start = ((float)block + (along_x ? 0.5f : 0)) * CITY_BLOCK_PITCH +
                 window * (float)(rank % per_block) + (window - 7) * (float)(hash % 256) / 256,
        .model = traffic->models[(hash >> 8) % 4 == 0].index};
}

static GLuint gpu_array(size_t count, size_t size, const void *items) {
    GLuint buffer;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, (GLsizeiptr)(count * size), items, 0);
    return buffer;
}

static bool create_buffers(city_traffic *traffic, demo_app *app, int32_t reach) {
    const uint32_t per_block = app->settings.detail == DEMO_DETAIL_LOW ? 1 : 2;
    const uint32_t side = 2 * (uint32_t)reach, count = 4 * (side - 1) * side * per_block;
    city_driver *drivers = malloc(count * sizeof *drivers);
    if (!drivers) {
        return demo_fail(&app->error, "out of memory for %u cars", count);
    }
    for (uint32_t car = 0; car < count; car++) {
        drivers[car] = driver_of(traffic, car, reach, per_block);
    }
    traffic->count = count;
    traffic->street_length = (float)side * CITY_BLOCK_PITCH;
    traffic->drivers = gpu_array(count, sizeof *drivers, drivers);
    traffic->car_poses = gpu_array(count, sizeof(city_car_pose), NULL);
    traffic->light_poses = gpu_array(count, CITY_LIGHTS_PER_CAR * sizeof(city_light_pose), NULL);
    free(drivers);
    return glGetError() != GL_OUT_OF_MEMORY ||
           demo_fail(&app->error, "out of GPU memory for %u cars", count);
}

bool city_traffic_create(city_traffic *traffic, demo_app *app, const city_models *models,
                         wn_material material, wn_model_part halos, int32_t reach,
                         wn_lights *lights) {
    static const wn_light_source headlight = {.color = {55, 56, 58},
                                              .range = 22,
                                              .direction = {0, 0, 1},
                                              .inner_cone = 0.15f,
                                              .outer_cone = 0.5f};
    static const wn_light_source tail_light = {.color = {2.5f, 0.06f, 0.03f},
                                               .range = 5,
                                               .direction = {0, 0, -1},
                                               .inner_cone = 0.8f,
                                               .outer_cone = 1.5f,
                                               .flags = WN_LIGHT_NO_SHADOW};
    if (!make_vehicle(app, &models->shapes[CITY_CAR], material, halos, &traffic->models[0]) ||
        !make_vehicle(app, &models->shapes[CITY_VAN], material, halos, &traffic->models[1]) ||
        !create_buffers(traffic, app, reach) ||
        !demo_link_kernel(NULL, demo_city_traffic_comp, &traffic->kernel, &app->error)) {
        return false;
    }
    DEMO_TRY(&app->error,
             wn_lights_reserve(lights, 2 * traffic->count, &headlight, &traffic->first_headlight));
    return demo_check(&app->error, wn_lights_reserve(lights, traffic->count, &tail_light,
                                                     &traffic->first_tail_light));
}

void city_traffic_destroy(city_traffic *traffic) {
    glDeleteBuffers(3, (GLuint[]){traffic->drivers, traffic->car_poses, traffic->light_poses});
    glDeleteProgram(traffic->kernel);
}

bool city_traffic_start(city_traffic *traffic, demo_app *app) {
    DEMO_TRY(&app->error, wn_objects_reserve_models(app->scene, traffic->count, traffic->models,
                                                    CITY_VEHICLES, &traffic->first_object));
    const wn_gpu_update_desc update = {
        sizeof update, .data = {traffic->drivers, sizeof(city_driver), offsetof(city_driver, data)},
        .models = {traffic->drivers, sizeof(city_driver), offsetof(city_driver, model)},
        .count = traffic->count, .first_index = traffic->first_object};
    return demo_check(&app->error, wn_objects_update_gpu(app->scene, &update));
}

bool city_traffic_stop(const city_traffic *traffic, demo_app *app) {
    return demo_check(&app->error, wn_objects_release(app->scene, traffic->first_object));
}

/* It needs no barrier: the library issues one before it reads the poses, and another before it
 * draws. */
static void run_kernel(const city_traffic *traffic, double time) {
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, 3,
                      (GLuint[]){traffic->drivers, traffic->car_poses, traffic->light_poses});
    glUseProgram(traffic->kernel);
    glUniform1ui(AT_COUNT, traffic->count);
    glUniform3f(AT_ROAD, traffic->street_length, 2 * CITY_CLEARANCE,
                (float)fmod(CITY_CAR_SPEED * time, traffic->street_length));
    glDispatchCompute((traffic->count - 1) / GROUP_SIZE + 1, 1, 1);
}

static wn_result move_lights(const city_traffic *traffic, wn_lights *lights, uint32_t first_pose,
                             uint32_t count, uint32_t first_light) {
    const uint32_t stride = sizeof(city_light_pose);
    const size_t offset = (size_t)first_pose * stride;
    const wn_gpu_lights_desc desc = {
        sizeof desc, .positions = {traffic->light_poses, stride, offset},
        .directions = {traffic->light_poses, stride, offset + offsetof(city_light_pose, direction)},
        .count = count, .first_index = first_light};
    return wn_lights_update_gpu(lights, &desc);
}

bool city_traffic_drive(const city_traffic *traffic, demo_app *app, wn_lights *lights) {
    const uint32_t count = traffic->count;
    const wn_gpu_update_desc cars = {sizeof cars, .transforms = {traffic->car_poses},
                                     .count = count, .first_index = traffic->first_object,
                                     .format = WN_TRANSFORM_COMPACT};
    run_kernel(traffic, app->time);
    DEMO_TRY(&app->error, wn_objects_update_gpu(app->scene, &cars));
    DEMO_TRY(&app->error, move_lights(traffic, lights, 0, 2 * count, traffic->first_headlight));
    return demo_check(&app->error,
                      move_lights(traffic, lights, 2 * count, count, traffic->first_tail_light));
}
