#include "view/faces.h"

#include "scene/object_limits.h"

#include <stdlib.h>

#include "embedded/view/mark_faces.comp.h"
#include "embedded/view/write_faces.comp.h"

static const wn_kernel mark_kernel = WN_KERNEL(view_mark_faces_comp);
static const wn_kernel write_kernel = WN_KERNEL(view_write_faces_comp);

enum {
    WORD = sizeof(uint32_t),
    KEYS_IN_A_BATCH = 4,
    /* Beyond the view's own room, so that a small scene's objects can each lie in many faces. */
    SPARE_INSTANCES = 1 << 14
};

wn_result wn_faces_compile(wn_context *context, const wn_faces *faces, wn_variant variant) {
    if (!wn_has_faces(faces)) {
        return WN_OK;
    }
    if (wn_page_objects(context) < wn_max_objects(context)) {
        WN_TRY(wn_kernel_compile(context, &mark_kernel, variant | WN_WITH(PAGED)));
    }
    WN_TRY(wn_kernel_compile(context, &mark_kernel, variant));
    return wn_kernel_compile(context, &write_kernel, variant);
}

static uint32_t face_count(const wn_faces *faces) {
    return faces->desc.cube_count * WN_CUBE_FACES;
}

static bool is_left_out(const wn_faces *faces, uint32_t key) {
    return (key / KEYS_IN_A_BATCH & faces->desc.left_out) != 0;
}

static void add_list(const wn_context *context, wn_face_layout *layout, uint32_t commands) {
    layout->table_words +=
        (uint32_t)(wn_array_size(context, WN_TABLE_HEADER_WORDS + (size_t)commands) / WORD);
    layout->command_count += commands;
    layout->list_count++;
}

/* Once it has all its lists. Gives the words of the buffer that vertex shaders read. */
static size_t finish_layout(const wn_faces *faces, const wn_plan *plan, wn_face_layout *layout) {
    const size_t infos = (size_t)face_count(faces) * layout->table_words;
    const size_t instances =
        infos + (size_t)layout->command_count * WN_MESH_INFO_WORDS + WN_EYE_WORDS;
    layout->infos = (uint32_t)infos;
    layout->instances = (uint32_t)instances;
    layout->instance_words = wn_instance_words(plan);
    layout->instance_room = plan->instance_room + SPARE_INSTANCES;
    layout->row_length = 2 * (plan->instance_room / 64 + 1);
    return instances + (size_t)layout->instance_room * layout->instance_words;
}

wn_result wn_faces_reserve(wn_context *context, wn_faces *faces, const wn_snapshot *scene,
                           const wn_plan *plan) {
    if (!wn_has_faces(faces)) {
        return WN_OK;
    }
    wn_face_layout most = {0};
    for (uint32_t key = 0; key < scene->bounds->batches.count * KEYS_IN_A_BATCH; key++) {
        const wn_batch_bounds *bounds = &scene->bounds->batches.items[key / KEYS_IN_A_BATCH];
        const uint32_t commands = bounds->commands[key >> 1 & 1][key & 1];
        if (commands > 0 && !is_left_out(faces, key)) {
            add_list(context, &most, commands);
        }
    }
    const size_t table_words = finish_layout(faces, plan, &most), count = face_count(faces);
    const size_t command_words = count * WN_MAX(most.command_count, 1) * WN_COMMAND_WORDS;
    WN_TRY(WN_ARRAY_RESERVE(&context->heap, faces->lists, WN_MAX(most.list_count, 1)));
    WN_TRY(wn_view_buffer_grow(context, &faces->marks,
                               sizeof(wn_face_counters) + count * most.row_length * 2 * WORD,
                               "winnow face marks"));
    WN_TRY(wn_view_buffer_grow(context, &faces->commands, command_words * WORD,
                               "winnow face commands"));
    return wn_view_buffer_grow(context, &faces->tables, table_words * WORD,
                               "winnow face instances");
}

void wn_faces_destroy(wn_context *context, wn_faces *faces) {
    wn_storage_destroy(context, &faces->marks);
    wn_storage_destroy(context, &faces->tables);
    wn_storage_destroy(context, &faces->commands);
    WN_ARRAY_FREE(&context->heap, faces->lists);
    *faces = (wn_faces){.desc = faces->desc};
}

void wn_faces_set_planes(const wn_job *job, const wn_faces *faces) {
    if (!wn_has_faces(faces)) {
        return;
    }
    const wn_range planes = {faces->desc.cubes.buffer, faces->desc.cubes.offset,
                             offsetof(wn_cubes, receivers)};
    const size_t at = offsetof(wn_camera_block, planes);
    wn_copy(job->context, planes, job->camera.buffer, job->camera.offset + at);
    if (job->scene->double_precision) {
        wn_copy(job->context, planes, job->local_camera.buffer, job->local_camera.offset + at);
    }
}

static void lay_out(const wn_job *job, wn_faces *faces, const wn_lists *lists) {
    wn_face_layout layout = {0};
    for (uint32_t key = 0; key < lists->bounds.count * KEYS_IN_A_BATCH; key++) {
        const wn_multi_draw draw =
            wn_compact_list(lists, WN_PASS_MAIN, key / KEYS_IN_A_BATCH, key >> 1 & 1, key & 1);
        if (draw.most_commands > 0 && !is_left_out(faces, key)) {
            faces->lists.items[layout.list_count] = (wn_face_list){
                .key = key,
                .view_table = (uint32_t)(draw.table.offset / WORD),
                .view_commands = (uint32_t)(draw.commands_offset / WORD),
                .table = layout.table_words,
                .command = layout.command_count,
                .most_commands = draw.most_commands,
            };
            add_list(job->context, &layout, draw.most_commands);
        }
    }
    (void)finish_layout(faces, job->plan, &layout);
    faces->lists.count = layout.list_count;
    faces->layout = layout;
}

wn_result wn_faces_mark(const wn_job *job, wn_faces *faces, const wn_lists *lists) {
    if (!wn_has_faces(faces)) {
        return WN_OK;
    }
    lay_out(job, faces, lists);
    if (faces->lists.count == 0) {
        return WN_OK;
    }
    const wn_snapshot *scene = job->scene;
    const wn_mark_faces_params params = {faces->desc.cube_count, faces->layout.row_length,
                                         faces->layout.instance_words, scene->page_objects};
    wn_launch launch = {
        .kernel = &mark_kernel,
        .variant = scene->capacity > scene->page_objects ? WN_WITH(PAGED) : 0,
        .buffers = {{"Cubes", faces->desc.cubes},
                    {"Work", job->work},
                    {"Instances", wn_lists_instances(lists)},
                    {"Models", scene->models},
                    {"Marks", wn_whole(faces->marks)},
                    {"wn_page_block_0", scene->pages[0]},
                    {"wn_page_block_1", scene->pages[1]},
                    {"wn_page_block_2", scene->pages[2]}},
        .uniforms[0] = job->camera,
        WN_PARAMS(params),
        .groups = wn_job_groups(job, job->plan->most_instances),
    };
    return wn_job_run(job, &launch);
}

wn_result wn_faces_write(const wn_job *job, const wn_faces *faces, const wn_lists *lists,
                         wn_range report) {
    if (faces->lists.count == 0) {
        return WN_OK;
    }
    wn_range sources;
    WN_TRY(wn_ring_push(job->context, faces->lists.items, faces->lists.count * sizeof(wn_face_list),
                        &sources));
    const wn_write_faces_params params = {faces->layout, lists->layout.tables.instances};
    wn_launch launch = {
        .kernel = &write_kernel,
        .buffers = {{"Sources", sources},
                    {"ViewLists", wn_whole(lists->tables)},
                    {"ViewCommands", wn_whole(lists->passes[WN_PASS_MAIN].compact)},
                    {"Marks", wn_whole(faces->marks)},
                    {"Lists", wn_whole(faces->tables)},
                    {"Commands", wn_whole(faces->commands)},
                    {"Report", report}},
        WN_PARAMS(params),
        .groups = face_count(faces),
    };
    return wn_job_run(job, &launch);
}

static int compare_keys(const void *key, const void *list) {
    const uint32_t a = *(const uint32_t *)key, b = ((const wn_face_list *)list)->key;
    return (a > b) - (a < b);
}

wn_multi_draw wn_face_draw(const wn_faces *faces, uint32_t batch, bool mirrored, bool fading) {
    const uint32_t key = batch * KEYS_IN_A_BATCH + 2 * mirrored + fading;
    const wn_face_list *list =
        faces->lists.count > 0
            ? bsearch(&key, faces->lists.items, faces->lists.count, sizeof *list, compare_keys)
            : NULL;
    if (!list) {
        return (wn_multi_draw){0};
    }
    const size_t face = faces->chosen;
    const size_t table = (face * faces->layout.table_words + list->table) * WORD;
    return (wn_multi_draw){
        .table = wn_part(faces->tables, table, faces->tables.size - table),
        .commands = faces->commands.name,
        .commands_offset =
            (face * faces->layout.command_count + list->command) * WN_COMMAND_WORDS * WORD,
        .most_commands = list->most_commands,
    };
}
