#include "plain/cullers.h"

void winnow_model_describe(const plain *world, uint32_t index, winnow_model *model) {
    const plain_model *source = &world->models[index];
    for (uint32_t level = 0; level < PLAIN_LEVELS; level++) {
        plain_command command = plain_command_of(index * PLAIN_LEVELS + level);
        model->meshes[level] =
            (wn_mesh){.index_count = command.index_count, .first_index = command.first_index};
        model->lods[level] = (wn_lod){.meshes = &model->meshes[level],
                                      .mesh_count = 1,
                                      .min_pixels = source->min_pixels[level]};
    }
    model->desc =
        (wn_model_desc){.struct_size = sizeof model->desc,
                        .lods = model->lods,
                        .lod_count = PLAIN_LEVELS,
                        .center = {source->sphere[0], source->sphere[1], source->sphere[2]},
                        .radius = source->sphere[3]};
}

static bool create_models(winnow_culler *culler) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < culler->world->desc.models; i++) {
        winnow_model model;
        winnow_model_describe(culler->world, i, &model);
        ok = bench_ok(culler->b, wn_model_create(culler->scene, &model.desc, &culler->models[i]));
    }
    return ok;
}

/* One at a time, so that neither places nor models come in any order. */
static bool add_objects(winnow_culler *culler) {
    const plain *world = culler->world;
    for (uint32_t i = 0; i < world->count; i++) {
        if (i % 65536 == 0)
            bench_progress(culler->b, "adding objects", i, world->count);
        mat4 transform;
        plain_transform(world, i, transform);
        if (!bench_ok(culler->b, wn_objects_add(culler->scene, culler->models[world->model_of[i]],
                                                1, (const float *)transform, 0,
                                                culler->objects ? &culler->objects[i] : NULL)))
            return false;
    }
    return true;
}

static void gather_movers(winnow_culler *culler) {
    const plain *world = culler->world;
    for (uint32_t i = 0; i < world->mover_count; i++)
        culler->movers[i] = culler->objects[world->movers[i]];
}

winnow_culler *winnow_culler_create(bench *b, wn_context *context, plain *world) {
    winnow_culler *culler = bench_alloc(b, 1, sizeof *culler);
    if (!culler)
        return NULL;
    *culler = (winnow_culler){.b = b, .world = world};
    if (plain_changes(world)) {
        culler->objects = bench_alloc(b, world->count, sizeof *culler->objects);
        culler->movers = bench_alloc(b, world->mover_count, sizeof *culler->movers);
        culler->arrival_models = bench_alloc(b, world->arrival_count, sizeof(wn_model));
    }
    if (world->arrival_count > 0)
        culler->numbers = bench_alloc(b, world->count, sizeof *culler->numbers);

    wn_scene_desc desc = {.struct_size = sizeof desc, .expected_objects = world->count};
    bool ok = !bench_failed(b) && bench_ok(b, wn_scene_create(context, &desc, &culler->scene)) &&
              create_models(culler);
    for (uint32_t i = 0; ok && i < world->view_count; i++)
        ok = bench_ok(b, wn_view_create(culler->scene, NULL, &culler->views[i]));
    if (!ok || !add_objects(culler))
        return NULL;
    gather_movers(culler);
    return culler;
}

bool winnow_culler_prepare(winnow_culler *culler) {
    const plain *world = culler->world;
    const wn_prepare_desc shadow = {.struct_size = sizeof shadow, .lod_view = culler->views[0]};
    wn_camera cameras[PLAIN_MAX_VIEWS];
    wn_view_request requests[PLAIN_MAX_VIEWS];
    for (uint32_t i = 0; i < world->view_count; i++) {
        cameras[i] = viewpoint_camera(&world->views[i]);
        requests[i] = (wn_view_request){culler->views[i], &cameras[i],
                                        world->views[i].shadow ? &shadow : NULL};
    }
    return bench_ok(culler->b, wn_views_prepare(world->view_count, requests));
}

static bool move_objects(winnow_culler *culler) {
    const plain *world = culler->world;
    if (world->desc.change == PLAIN_JUMPS)
        gather_movers(culler);
    return bench_ok(culler->b, wn_objects_move(culler->scene, world->mover_count, culler->movers,
                                               (const float *)world->moves, 0));
}

static bool replace_cell(winnow_culler *culler) {
    const plain *world = culler->world;
    wn_object *objects = culler->objects + world->first_arrival;
    for (uint32_t i = 0; i < world->arrival_count; i++)
        culler->arrival_models[i] = culler->models[world->model_of[world->first_arrival + i]];
    return bench_ok(culler->b, wn_objects_remove(culler->scene, world->arrival_count, objects)) &&
           bench_ok(culler->b, wn_objects_add_models(culler->scene, culler->arrival_models,
                                                     world->arrival_count,
                                                     (const float *)world->arrivals, 0, objects));
}

bool winnow_culler_frame(void *user, uint32_t frame) {
    (void)frame;
    winnow_culler *culler = user;
    const plain *world = culler->world;
    return (world->mover_count == 0 || move_objects(culler)) &&
           (world->arrival_count == 0 || replace_cell(culler)) && winnow_culler_prepare(culler);
}

/* Freed indices are used again before new ones, so all are below the number of objects. */
static bool number_objects(const winnow_culler *culler) {
    for (uint32_t i = 0; i < culler->world->count; i++) {
        uint32_t index = culler->objects[i].index;
        if (index >= culler->world->count)
            return bench_fail(culler->b, "index %u was issued while a lower one was free", index);
        culler->numbers[index] = i;
    }
    return true;
}

bool winnow_culler_read(const winnow_culler *culler, uint32_t view, listing *out) {
    wn_draw_list list = {.struct_size = sizeof list};
    return (!culler->numbers || number_objects(culler)) &&
           bench_ok(culler->b, wn_view_draw_list(culler->views[view], WN_PASS_MAIN, 0, &list)) &&
           listing_read(culler->b, culler->world, &list, culler->numbers, out);
}
