/* Records the camera's path while the "record" switch is on. */
#include <stdio.h>

#include "app/app_internal.h"
#include "common/files.h"
#include "common/system.h"

/* Only the first recording goes to --record, and no later one replaces a file. */
static bool begin(demo_app *app, demo_recorder *recorder) {
    recorder->started_at = app->time;
    recorder->file = recorder->saved_any ? NULL : app->settings.record;
    for (int number = 1; !recorder->file; number++) {
        (void)snprintf(recorder->own_name, sizeof recorder->own_name, "winnow-path-%d.json",
                       number);
        if (demo_file_kind_of(recorder->own_name, NULL) == DEMO_KIND_MISSING)
            recorder->file = recorder->own_name;
    }
    return demo_check_writable(recorder->file, &app->error);
}

static bool add_pose(demo_app *app, demo_recorder *recorder) {
    double time = app->time - recorder->started_at;
    if (recorder->path.count > 0 &&
        time < demo_path_seconds(&recorder->path) + 0.9 / DEMO_PATH_RATE)
        return true;
    return demo_path_add(&recorder->path, time, &app->camera, &app->error);
}

bool demo_app_save_recording(demo_app *app) {
    demo_recorder *recorder = &app->parts->recorder;
    if (recorder->path.count == 0)
        return true;
    demo_path_setting setting = demo_path_setting_of(app);
    bool saved = demo_path_save(&recorder->path, &setting, recorder->file, &app->error);
    if (saved)
        demo_print_line(stdout, "Saved a path of %.1f s as %s", demo_path_seconds(&recorder->path),
                        recorder->file);
    recorder->saved_any |= saved;
    demo_path_free(&recorder->path);
    return saved;
}

void demo_recorder_update(demo_app *app) {
    demo_recorder *recorder = &app->parts->recorder;
    if (demo_app_is_on(app, "record")) {
        if ((recorder->path.count > 0 || begin(app, recorder)) && add_pose(app, recorder))
            return;
        demo_warn("%s", app->error.text);
        demo_app_switch(app, "record", false);
    }
    if (!demo_app_save_recording(app))
        demo_warn("%s", app->error.text);
}
