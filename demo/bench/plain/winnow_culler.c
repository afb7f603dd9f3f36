#include "plain/cullers.h"

static bool create_model(winnow_culler *culler, uint32_t index, wn_model *model) {
    const plain_model *source = &culler->world->models[index];
    wn_mesh meshes[PLAIN_LEVELS];
    wn_lod lods[PLAIN_LEVELS];
    for (uint32_t level = 0; level < PLAIN_LEVELS; level++) {
        plain_command command = plain_command_of(index * PLAIN_LEVELS + level);
        meshes[level] =
            (wn_mesh){.index_count = command.index_count, .first_index = command.first_index};
        lods[level] = (wn_lod){
            .meshes = &meshes[level], .mesh_count = 1, .min_pixels = source->min_pixels[level]};
    }
    wn_model_desc desc = {.struct_size = sizeof desc,
                          .lods = lods,
                          .lod_count = PLAIN_LEVELS,
                          .center = {source->sphere[0], source->sphere[1], source->sphere[2]},
                          .radius = source->sphere[3]};
    return bench_ok(culler->b, wn_model_create(culler->scene, &desc, model));
}

/* One at a time, so that neither places nor models come in any order. */
static bool add_objects(winnow_culler *culler, const wn_model *models) {
    const plain *world = culler->world;
    uint32_t mover = 0;
    for (uint32_t i = 0; i < world->count; i++) {
        if (i % 65536 == 0)
            bench_progress(culler->b, "adding objects", i, world->count);
        mat4 transform;
        wn_object object;
        plain_transform(world, i, transform);
        if (!bench_ok(culler->b, wn_objects_add(culler->scene, models[world->model_of[i]], 1,
                                                (const float *)transform, 0, &object)))
            return false;
        if (mover < world->mover_count && world->movers[mover] == i)
            culler->movers[mover++] = object;
    }
    return true;
}

winnow_culler *winnow_culler_create(bench *b, wn_context *context, plain *world) {
    winnow_culler *culler = bench_alloc(b, 1, sizeof *culler);
    wn_object *movers = bench_alloc(b, world->mover_count, sizeof *movers);
    if (!culler || !movers)
        return NULL;
    *culler = (winnow_culler){.b = b, .world = world, .movers = movers};

    wn_scene_desc desc = {.struct_size = sizeof desc, .expected_objects = world->count};
    bool ok = bench_ok(b, wn_scene_create(context, &desc, &culler->scene));
    wn_model models[PLAIN_MODELS];
    for (uint32_t i = 0; ok && i < PLAIN_MODELS; i++)
        ok = create_model(culler, i, &models[i]);
    for (uint32_t i = 0; ok && i < world->view_count; i++)
        ok = bench_ok(b, wn_view_create(culler->scene, NULL, &culler->views[i]));
    return ok && add_objects(culler, models) ? culler : NULL;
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

bool winnow_culler_frame(void *user, uint32_t frame) {
    (void)frame;
    winnow_culler *culler = user;
    const plain *world = culler->world;
    if (world->mover_count > 0 &&
        !bench_ok(culler->b, wn_objects_move(culler->scene, world->mover_count, culler->movers,
                                             (const float *)world->moves, 0)))
        return false;
    return winnow_culler_prepare(culler);
}

bool winnow_culler_list(const winnow_culler *culler, uint32_t view, wn_draw_list *list) {
    *list = (wn_draw_list){.struct_size = sizeof *list};
    return bench_ok(culler->b, wn_view_draw_list(culler->views[view], WN_PASS_MAIN, 0, list));
}
