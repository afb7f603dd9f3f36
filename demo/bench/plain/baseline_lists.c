#include "plain/cullers.h"

bool baseline_lists_create(bench *b, const plain *world, wn_draw_list lists[PLAIN_MAX_VIEWS]) {
    plain_command *commands = bench_alloc(b, PLAIN_BINS, sizeof *commands);
    if (!commands)
        return false;
    for (uint32_t bin = 0; bin < PLAIN_BINS; bin++)
        commands[bin] = plain_command_of(bin);

    for (uint32_t i = 0; i < world->view_count; i++) {
        wn_draw_list *list = &lists[i];
        *list = (wn_draw_list){.struct_size = sizeof *list, .command_count = PLAIN_BINS};
        list->commands.name = bench_buffer(b, PLAIN_BINS * sizeof *commands, commands);
        list->instances.name = bench_buffer(b, world->count * sizeof(uint32_t), NULL);
        list->instances.stride = sizeof(uint32_t);
        if (!list->commands.name || !list->instances.name)
            return false;
    }
    return true;
}
