/* winnow-demo: plays a scene in a window, or flies through it with no display. */
#include <stdio.h>
#include <stdlib.h>

#include <glad/gl.h>

#include "app/command_line.h"
#include "app/headless.h"
#include "app/report.h"
#include "app/window.h"
#include "common/clock.h"
#include "common/files.h"
#include "common/options.h"

enum { SHORT_FLIGHT_FRAMES = 30, FLIGHT_FRAMES_A_SECOND = 30 };

typedef struct run {
    demo_request request;
    demo_window *window; /* NULL when headless */
    headless gl;
    demo_app *app;
    double started_at, first_frame_at, flight_at;
    demo_error error;
} run;

static bool open_display(run *self) {
    demo_request *request = &self->request;
    if (!request->headless) {
        if (demo_window_open("Winnow", request->settings.size, &self->window, &self->error))
            return true;
        (void)fprintf(stderr, "No window (%s), so this is a headless flight.\n", self->error.text);
    }
    if (request->frames == 0)
        request->frames = SHORT_FLIGHT_FRAMES;
    if (!request->screenshot && !request->json)
        request->screenshot = "winnow-demo.png";
    const char *cause = headless_open(&self->gl, false);
    return !cause || demo_fail(&self->error, "%s", cause);
}

static bool check_outputs(run *self) {
    const demo_request *request = &self->request;
    if (request->screenshot && !demo_check_writable(request->screenshot, &self->error))
        return false;
    const char *folder = request->settings.program_folder;
    if (folder && !demo_check_folder(folder, &self->error))
        return false;
    return !request->json || demo_check_writable(request->json, &self->error);
}

static bool create_app(run *self) {
    bool windowed = self->window != NULL;
    demo_app_desc desc = {.scene = self->request.scene,
                          .settings = self->request.settings,
                          .get_proc = windowed ? demo_window_get_proc : headless_get_proc,
                          .interactive = windowed};
    if (!demo_app_create(&desc, &self->app, &self->error))
        return false;
    /* Both depend on measured times, and a headless flight should give the same pictures again. */
    demo_app_switch(self->app, "overlay", windowed);
    demo_app_switch(self->app, "governor", windowed || desc.settings.budget_ms > 0);
    demo_request_apply_switches(&self->request, self->app);
    return true;
}

static bool play_frame(run *self, double seconds, const demo_input *input) {
    if (!demo_app_frame(self->app, self->request.start + seconds, input))
        return false;
    if (self->window) {
        demo_app_present(self->app);
        demo_window_swap(self->window);
    }
    if (self->app->frame == 1) {
        glFinish();
        self->first_frame_at = self->flight_at = demo_seconds();
    }
    return true;
}

static bool has_frames_left(const run *self) {
    return self->request.frames == 0 || self->app->frame < self->request.frames;
}

/* The first picture shows as soon as it can, and stands while the rest is compiled. */
static bool play_in_window(run *self) {
    demo_input input;
    uint32_t size[2];
    bool playing =
        play_frame(self, 0, NULL) && (!has_frames_left(self) || demo_app_compile(self->app));
    self->flight_at = demo_seconds();
    while (playing && has_frames_left(self) && demo_window_poll(self->window, &input, size))
        playing = demo_app_resize(self->app, size[0], size[1]) &&
                  play_frame(self, demo_seconds() - self->flight_at, &input);
    return playing;
}

static bool fly_headless(run *self) {
    bool playing = true;
    while (playing && has_frames_left(self))
        playing = play_frame(self, (double)self->app->frame / FLIGHT_FRAMES_A_SECOND, NULL);
    return playing;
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

static bool save_outputs(const run *self) {
    const demo_request *request = &self->request;
    demo_timing timing = {.startup_ms = 1e3 * (self->first_frame_at - self->started_at)};
    glFinish();
    if (self->app->frame > 1)
        timing.frame_ms = 1e3 * (demo_seconds() - self->flight_at) / (double)(self->app->frame - 1);

    if (request->json && !demo_report_write(self->app, &timing, request->json))
        return false;
    if (!request->screenshot)
        return true;
    if (!save_screenshot(self->app, request->screenshot))
        return false;
    printf("Saved the last frame as %s\n", request->screenshot);
    return true;
}

static bool play(run *self) {
    if (!check_outputs(self) || !open_display(self) || !create_app(self))
        return false;
    bool played = (self->window ? play_in_window(self) : fly_headless(self)) && save_outputs(self);
    self->error = self->app->error;
    return played;
}

int main(int argc, char **argv) {
    run self = {.started_at = demo_seconds()};
    int status;
    if (!demo_request_parse(&self.request, argc, argv, &status))
        return status;

    bool played = play(&self);
    demo_app_destroy(self.app);
    demo_window_close(self.window);
    if (self.gl.context)
        headless_close(&self.gl);
    return played ? EXIT_SUCCESS : demo_exit_with(DEMO_PROGRAM, &self.error, DEMO_EXIT_FAILURE);
}
