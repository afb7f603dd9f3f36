/* A command line, with a zero between its arguments, goes to the demo's and the benchmark's own
 * readers. Each refuses it, or gives a request within the documented ranges. */
#include "common/options.h"
#include "app/command_line.h"
#include "fuzz/fuzz.h"
#include "request.h"
#include "scenes/scenes.h"

enum { MAX_ARGUMENTS = 100 };

/* In place of the scenes and the cases, which would bring in all the rest of the programs. */

static const demo_scene scenes[] = {{.name = "battle", .summary = ""},
                                    {.name = "maze", .summary = ""},
                                    {.name = "planet", .summary = ""},
                                    {.name = "level", .summary = ""}};
const bench_case bench_cases[] = {{"frame", "", NULL, true}, {"city", "", NULL, false}};
const size_t bench_case_count = sizeof bench_cases / sizeof *bench_cases;

const demo_scene *demo_scene_at(size_t index) {
    return index < sizeof scenes / sizeof *scenes ? &scenes[index] : NULL;
}

const demo_scene *demo_find_scene(const char *name) {
    size_t index = 0;
    while (demo_scene_at(index) && strcmp(scenes[index].name, name) != 0) {
        index++;
    }
    return demo_scene_at(index);
}

bool demo_scene_has_switch(const demo_scene *scene, const char *name) {
    (void)scene;
    return strcmp(name, "fade") == 0 || strcmp(name, "shadows") == 0;
}

bool demo_app_switch(demo_app *app, const char *name, bool on) {
    (void)app, (void)on;
    EXPECT(demo_scene_has_switch(NULL, name));
    return true;
}

/* Zero stands for a value that was not given. */
static bool within(double value, double min, double max) {
    return value == 0 || (value >= min && value <= max);
}

static void check_demo(int argc, char **argv) {
    demo_request request;
    int status = -1;
    if (!demo_request_parse(&request, argc, argv, &status)) {
        EXPECT(status == EXIT_SUCCESS || status == DEMO_EXIT_USAGE);
        return;
    }
    const demo_settings *settings = &request.settings;
    EXPECT(within(settings->objects, 1, 1e7) && within(request.frames, 1, 1e9));
    EXPECT(within(settings->budget_ms, 0.1, 1e4) && within(request.start, 0, 1e6));
    EXPECT(settings->size[0] - 1 < 16384 && settings->size[1] - 1 < 16384);
    EXPECT(!request.screenshot || request.screenshot[0]);
    EXPECT(request.scene);
    EXPECT(request.scene == &scenes[0] || (!settings->model && !settings->heightmap));
    EXPECT(request.scene == &scenes[1] || !settings->map);
    EXPECT(request.scene == &scenes[2] || !settings->voxels);
    EXPECT((request.scene == &scenes[3]) == (settings->level != NULL));
    demo_request_apply_switches(&request, NULL);
}

static void check_bench(int argc, char **argv) {
    bench_request request;
    int status = -1;
    if (!bench_parse_request(argc, argv, &request, &status)) {
        EXPECT(status == EXIT_SUCCESS || status == DEMO_EXIT_USAGE);
        return;
    }
    const bench_settings *settings = &request.settings;
    EXPECT(within(settings->objects, 1, 16e6) && within(settings->frames, 1, 1e6));
    EXPECT(within(settings->size[0], 16, 16384) && within(settings->size[1], 16, 16384));
    EXPECT(settings->moving_share == -1 || within(settings->moving_share, 0, 1));
    EXPECT(settings->budget_ms >= 0.001 && settings->budget_ms <= 1e6);
    EXPECT(request.case_count == 1 ||
           (request.case_count == 2 && request.cases[0] != request.cases[1]));
    EXPECT(!request.from || !request.trace);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    /* Each argument has a block of its own, so that a read past its end is caught. */
    char *argv[MAX_ARGUMENTS + 1] = {"program"};
    int argc = 1;
    for (size_t at = 0; at < size && argc < MAX_ARGUMENTS; argc++) {
        argv[argc] = strndup((const char *)bytes + at, size - at);
        EXPECT(argv[argc]);
        at += strlen(argv[argc]) + 1;
    }
    check_demo(argc, argv);
    check_bench(argc, argv);
    while (--argc > 0) {
        free(argv[argc]);
    }
    return 0;
}
