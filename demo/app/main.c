/* winnow-demo: plays a scene in a window, or flies through it with no display. */
#include <stdio.h>
#include <stdlib.h>

#include <glad/gl.h>

#include "app/debug_log.h"
#include "app/device.h"
#include "app/player.h"
#include "app/report.h"
#include "common/clock.h"
#include "common/files.h"
#include "common/options.h"

enum { SHORT_FLIGHT_FRAMES = 30 };

static bool check_window(demo_player *self, const device_choice *choice) {
    if (!device_check_window(choice, &self->error))
        return false;
    if (!self->request.json) /* which may be going to standard output */
        printf("Drawing with %s. %s\n", driver_name(), headless_window_advice());
    return true;
}

static bool open_display(demo_player *self, headless *gl) {
    demo_request *request = &self->request;
    device_choice choice;
    if (!device_choose(request->device, &choice, &self->error))
        return false;
    if (!request->headless) {
        if (demo_window_open("Winnow", request->settings.size, &self->window, &self->error))
            return check_window(self, &choice);
        (void)fprintf(stderr, "No window (%s), so this is a headless flight.\n", self->error.text);
    }
    if (request->frames == 0)
        request->frames = SHORT_FLIGHT_FRAMES;
    if (!request->screenshot && !request->json)
        request->screenshot = "winnow-demo.png";
    const char *cause = headless_open(gl, request->debug_messages);
    return !cause || demo_fail(&self->error, "%s", cause);
}

static bool check_outputs(demo_player *self) {
    const demo_request *request = &self->request;
    if (request->screenshot && !demo_check_writable(request->screenshot, &self->error))
        return false;
    const char *folder = request->settings.program_folder;
    if (folder && !demo_check_folder(folder, &self->error))
        return false;
    return !request->json || demo_check_writable(request->json, &self->error);
}

static bool save_screenshot(demo_app *app, const char *path) {
    const uint32_t *size = app->settings.size;
    uint8_t *rgb = malloc((size_t)size[0] * size[1] * 3);
    if (!rgb)
        return demo_fail(&app->error, "out of memory for the screenshot");
    demo_app_read_pixels(app, rgb);
    bool saved = demo_write_png(path, rgb, size[0], size[1], &app->error);
    free(rgb);
    return saved;
}

static bool save_outputs(const demo_player *self, double started_at) {
    const demo_request *request = &self->request;
    demo_timing timing = {.startup_ms = 1e3 * (self->first_frame_at - started_at)};
    glFinish();
    if (self->app->frame > 1)
        timing.frame_ms = 1e3 * (demo_seconds() - self->flight_at) / (double)(self->app->frame - 1);

    if (!demo_app_save_recording(self->app))
        return false;
    if (request->json && !demo_report_write(self->app, &timing, request->json))
        return false;
    if (!request->screenshot)
        return true;
    if (!save_screenshot(self->app, request->screenshot))
        return false;
    demo_print_line(stdout, "Saved the last frame as %s", request->screenshot);
    return true;
}

static bool play(demo_player *self, double started_at) {
    if (!(self->window ? demo_play_in_window(self) : demo_play_headless(self)))
        return false;
    if (!self->app || save_outputs(self, started_at))
        return true;
    self->error = self->app->error;
    return false;
}

int main(int argc, char **argv) {
    double started_at = demo_seconds();
    demo_player player = {0};
    headless gl = {0};
    int status;
    if (!demo_request_parse(&player.request, argc, argv, &status))
        return status;

    if (device_is_list(player.request.device))
        return device_print_list(&player.error)
                   ? EXIT_SUCCESS
                   : demo_exit_with(DEMO_PROGRAM, &player.error, DEMO_EXIT_FAILURE);

    bool opened = check_outputs(&player) && open_display(&player, &gl);
    debug_log *log = opened && player.request.debug_messages ? debug_log_start() : NULL;
    bool played = opened && play(&player, started_at);
    demo_app_destroy(player.app);
    debug_log_end(log);
    free(player.dropped_path);
    demo_window_close(player.window);
    headless_close(&gl);
    return played ? EXIT_SUCCESS : demo_exit_with(DEMO_PROGRAM, &player.error, DEMO_EXIT_FAILURE);
}
