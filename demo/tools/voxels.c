/* winnow-voxels: describes and converts voxel files. */
#include <stdio.h>
#include <string.h>

#include "common/clock.h"
#include "common/files.h"
#include "common/options.h"
#include "common/system.h"
#include "tools/voxel_worlds.h"

#define PROGRAM "winnow-voxels"

/* Shows on a terminal, once the work has taken a moment. */
typedef struct progress_bar {
    const char *label;
    double next_time;
    bool shown;
} progress_bar;

static wn_result draw_bar(void *user, double done) {
    static const char full[] = "##############################";
    const int width = sizeof full - 1;
    progress_bar *bar = user;
    if (demo_seconds() >= bar->next_time) {
        (void)fprintf(stderr, "\r%-8s [%-*.*s] %3.0f%%", bar->label, width, (int)(done * width),
                      full, 100 * done);
        bar->next_time = demo_seconds() + 0.1;
        bar->shown = true;
    }
    return WN_OK;
}

static wn_voxel_progress start_bar(progress_bar *bar, const char *label) {
    bar->label = label;
    return (wn_voxel_progress){demo_stderr_is_terminal() ? draw_bar : NULL, bar};
}

static void clear_bar(const progress_bar *bar) {
    if (bar->shown) {
        (void)fprintf(stderr, "\r%48s\r", "");
    }
}

static bool print_info(wn_voxel_world *world, bool json, progress_bar *bar, demo_error *error) {
    demo_census census;
    wn_voxel_world_stats stats = {.struct_size = sizeof stats};
    DEMO_TRY(error, demo_take_census(world, start_bar(bar, "counting"), &census));
    DEMO_TRY(error, wn_voxel_world_read_stats(world, &stats));
    clear_bar(bar);
    if (stats.generator_id != 0) {
        demo_warn("this world was made with a generator; what the file leaves to it counts as air");
    }
    const int32_t *min = census.bounds.min, *max = census.bounds.max;
    printf(
        json
            ? "{\"voxels\": %llu, \"size\": [%d, %d, %d], \"min\": [%d, %d, %d], \"faces\": %llu}\n"
            : "voxels  %llu\nsize    %d x %d x %d (Y up)\nfrom    %d, %d, %d\nfaces   %llu\n",
        (unsigned long long)census.voxels, max[0] - min[0], max[1] - min[1], max[2] - min[2],
        min[0], min[1], min[2], (unsigned long long)census.faces);
    return fflush(stdout) == 0 || demo_fail(error, "cannot write to standard output");
}

static bool write_world(wn_voxel_world *world, const char *path, progress_bar *bar,
                        demo_error *error) {
    const wn_voxel_save_desc save = {
        .struct_size = sizeof save, .path = path, .progress = start_bar(bar, "writing")};
    return demo_check(error, wn_voxel_world_save(world, &save));
}

/* `out` is NULL for info. */
static bool run(const char *in, const char *out, bool json, demo_error *error) {
    progress_bar bar = {.next_time = demo_seconds() + 0.25};
    wn_voxel_world *world = NULL;
    const bool done =
        (!out || demo_check_writable(out, error)) &&
        demo_open_voxels(in, NULL, start_bar(&bar, "reading"), &world, error) &&
        (out ? write_world(world, out, &bar, error) : print_info(world, json, &bar, error));
    clear_bar(&bar);
    wn_voxel_world_destroy(world);
    return done;
}

static bool check_call(const demo_command *command, bool json, demo_error *error) {
    const char *const *words = command->operands;
    if (command->operand_count == 0) {
        return demo_fail(error, "give a command, info or convert; see --help");
    }
    if (strcmp(words[0], "info") == 0) {
        return command->operand_count == 2 || demo_fail(error, "info takes one file");
    }
    if (strcmp(words[0], "convert") != 0) {
        return demo_fail(error, "unknown command '%s'; the commands are info and convert",
                         words[0]);
    }
    if (command->operand_count != 3) {
        return demo_fail(error, "convert takes two files, IN and OUT.wnw");
    }
    if (!demo_has_extension(words[2], ".wnw")) {
        return demo_fail(error, "convert writes a world file, so '%s' must end in .wnw", words[2]);
    }
    return !json || demo_fail(error, "--json goes with info only");
}

int main(int argc, char **argv) {
    bool json = false;
    const char *words[3] = {0};
    const demo_option options[] = {
        {.name = "json", .kind = DEMO_OPTION_FLAG, .value = &json, .help = "print info as JSON"}};
    demo_command command = {
        .program = PROGRAM,
        .usage = "info FILE [--json] | convert IN OUT.wnw",
        .summary =
            "Reads a MagicaVoxel .vox or a Winnow world file. info counts its occupied cells\n"
            "and exposed faces, and gives its size. convert writes it as a world file; from a\n"
            "world file, that also frees the space that earlier saves left behind.",
        .options = options,
        .option_count = 1,
        .operands = words,
        .max_operands = 3};
    int status;
    demo_error error;
    if (!demo_parse_command(&command, argc, argv, &status)) {
        return status;
    }
    if (!check_call(&command, json, &error)) {
        return demo_exit_with(PROGRAM, &error, DEMO_EXIT_USAGE);
    }
    return run(words[1], words[2], json, &error)
               ? 0
               : demo_exit_with(PROGRAM, &error, DEMO_EXIT_FAILURE);
}
