/* The voxel planet: its memory and its frame, opening its file, and flying over it. */
#include <stdio.h>
#include <string.h>

#include "cases.h"
#include "cases/driver_clock.h"
#include "cases/planet_rig.h"
#include "common/clock.h"
#include "common/system.h"

enum { MEGABYTE = 1000000, LARGE_CACHE = 256 << 20 };

/* The library's default, which the planet scene goes a little under on a GPU. */
static const float CELL_PIXELS = 6;
static const float FULL_DETAIL = 1e-3f;
static const double ON_THE_GROUND = PLANET_FLIGHT_SECONDS / 2.0;

static bool settle(planet_rig *rig, const char *step, double time, float cell_pixels) {
    bench_progress(rig->b, step, 0, 0);
    planet_rig_fly(rig, time);
    return planet_rig_update(rig, cell_pixels, WN_VOXEL_UPDATE_WAIT) && planet_rig_draw(rig) &&
           bench_ok(rig->b, wn_frame_end(rig->context));
}

static bool full_detail_frame(void *user, uint32_t frame) {
    planet_rig_fly(user, frame / 60.0);
    return planet_rig_draw(user) &&
           bench_ok(((planet_rig *)user)->b, wn_frame_end(((planet_rig *)user)->context));
}

static bool levels_frame(void *user, uint32_t frame) {
    return planet_rig_update(user, CELL_PIXELS, 0) && full_detail_frame(user, frame);
}

/* Neither has a cap that it could reach, so memory is what each needs. */
static bool race_from_orbit(bench *b, planet_rig *ours, planet_rig *full) {
    const bench_rival rivals[] = {
        {.name = "winnow", .frame = levels_frame, .user = ours, .context = ours->context},
        {.name = "full-detail",
         .frame = full_detail_frame,
         .user = full,
         .context = full->context}};
    if (!planet_rig_load(ours, NULL, 0) || !planet_rig_stream(ours, SIZE_MAX / 2) ||
        !planet_rig_load(full, NULL, LARGE_CACHE) || !planet_rig_stream(full, SIZE_MAX / 2) ||
        !settle(ours, "generating the levels", 0, CELL_PIXELS) ||
        !settle(full, "generating every chunk", 0, FULL_DETAIL) ||
        !bench_race(
            b, &(bench_race_desc){.rivals = rivals, .rival_count = 2, .warm_up = 1, .frames = 3})) {
        return false;
    }
    bench_figure(b, "quads", (double)planet_rig_stats(ours).quads, "");
    bench_figure(b, "quads at full detail", (double)planet_rig_stats(full).quads, "");
    bench_agree(b, "it covers full-detail's outline to within 5%",
                planet_rig_missing(b, full, ours) < 0.05);
    bench_target_faster(b, "full-detail", 8);
    bench_target_at_most(b, "memory from orbit", planet_rig_megabytes(ours), 128, "MB");
    return true;
}

bool bench_planet(bench *b) {
    planet_rig ours = {0}, full = {0};
    if (planet_rig_open(&ours, b) && planet_rig_open(&full, b) &&
        race_from_orbit(b, &ours, &full) && settle(&ours, "landing", ON_THE_GROUND, CELL_PIXELS)) {
        bench_figure(b, "quads on the ground", (double)planet_rig_stats(&ours).quads, "");
        bench_target_at_most(b, "memory on the ground", planet_rig_megabytes(&ours), 128, "MB");
    }
    planet_rig_close(&ours);
    planet_rig_close(&full);
    return !bench_failed(b);
}

static wn_result report_baking(void *user, double done) {
    bench_progress(user, "writing the planet's file", (uint32_t)(1000 * done), 1000);
    return WN_OK;
}

static bool bake(bench *b, planet_rig *rig, const char *path) {
    const int32_t half = PLANET_EXTENT >> rig->planet.shrink;
    const wn_voxel_box all = {{-half, -half, -half}, {half, half, half}};
    const wn_voxel_save_desc save = {sizeof save, path, &all, {report_baking, b}};
    return planet_rig_load(rig, NULL, 0) && bench_ok(b, wn_voxel_world_save(rig->world, &save));
}

static double percent_read(const planet_rig *rig) {
    wn_voxel_world_stats stats = {.struct_size = sizeof stats};
    wn_voxel_world_read_stats(rig->world, &stats);
    return 100.0 * (double)stats.bytes_read / (double)stats.file_bytes;
}

/* The first whole picture is the planet from orbit with 128 cells across it, which is level 3. */
static bool time_opening(bench *b, planet_rig *rig, const char *path, const planet_rig *generated) {
    const uint32_t frames = bench_frames(b, 5);
    const float first_pixels = 10.0f * (float)rig->canvas.height / 720;
    double *ms = bench_alloc(b, frames, sizeof *ms);
    for (uint32_t frame = 0; frame < frames && ms; frame++) {
        planet_rig_unload(rig);
        const double start = bench_now_ms();
        if (!planet_rig_load(rig, path, 0) || !planet_rig_stream(rig, 0) ||
            !settle(rig, "opening", 0, first_pixels)) {
            return false;
        }
        glFinish();
        ms[frame] = bench_now_ms() - start;
    }
    if (!ms || !bench_samples(b, "winnow", ms, frames)) {
        return false;
    }
    wn_voxel_world_stats stats = {.struct_size = sizeof stats};
    wn_voxel_world_read_stats(rig->world, &stats);
    bench_figure(b, "file", (double)stats.file_bytes / MEGABYTE, "MB");
    bench_figure(b, "quads in the first picture", (double)planet_rig_stats(rig).quads, "");
    bench_agree(b, "it covers the finished outline to within 5%",
                planet_rig_missing(b, generated, rig) < 0.05);
    bench_target_at_most(b, "read for the first whole picture", percent_read(rig), 2, "%");
    if (settle(rig, "refining", 0, CELL_PIXELS)) {
        bench_figure(b, "read at the default detail", percent_read(rig), "%");
    }
    return true;
}

bool bench_planet_open(bench *b) {
    char path[DEMO_PATH_SIZE];
    const int cause = demo_create_temporary_file(path);
    if (cause != 0) {
        return bench_fail(b, "cannot create a temporary file: %s", strerror(cause));
    }
    planet_rig source = {0}, opened = {0};
    if (planet_rig_open(&source, b) && planet_rig_open(&opened, b) && bake(b, &source, path) &&
        planet_rig_stream(&source, 0) && settle(&source, "drawing", 0, CELL_PIXELS)) {
        time_opening(b, &opened, path, &source);
    }
    planet_rig_close(&source);
    planet_rig_close(&opened);
    (void)remove(path);
    return !bench_failed(b);
}

typedef struct cpu_cost {
    double all, driver;
} cpu_cost;

static cpu_cost cost_so_far(void) {
    return (cpu_cost){thread_cpu_ms(), driver_cpu_ms()};
}

/* Changed models make the next prepare dearer, by as much as it costs more than a second one. */
static cpu_cost time_frame(planet_rig *rig) {
    cpu_cost marks[4] = {cost_so_far()};
    planet_rig_update(rig, CELL_PIXELS, 0);
    for (int i = 1; i < 3; i++) {
        marks[i] = cost_so_far();
        bench_ok(rig->b,
                 wn_view_prepare(wn_renderer_view(rig->renderer), &rig->matrices.camera, NULL));
    }
    marks[3] = cost_so_far();
    const double update = marks[1].all - marks[0].all;
    const double dearer = marks[2].all - marks[1].all - (marks[3].all - marks[2].all);
    const double dearer_in_driver =
        marks[2].driver - marks[1].driver - (marks[3].driver - marks[2].driver);
    return (cpu_cost){.all = update + fmax(dearer, 0),
                      .driver = marks[1].driver - marks[0].driver +
                                fmin(fmax(dearer_in_driver, 0), fmax(dearer, 0))};
}

/* A software driver cannot draw 60 frames a second, so the frames are culled and not drawn. */
static void fly(bench *b, planet_rig *rig) {
    const uint32_t frames = bench_frames(b, 20 * PLANET_FLIGHT_SECONDS);
    double *ours = bench_alloc(b, frames, sizeof *ours), *all = bench_alloc(b, frames, sizeof *all);
    double waiting = 0, next_frame = bench_now_ms();
    for (uint32_t frame = 0; frame < frames && !bench_failed(b); frame++) {
        bench_progress(b, "flying", frame, frames);
        planet_rig_fly(rig, frame / 20.0);
        const cpu_cost cost = time_frame(rig);
        all[frame] = cost.all;
        ours[frame] = cost.all - cost.driver;
        waiting += planet_rig_stats(rig).waiting;
        bench_ok(b, wn_frame_end(rig->context));

        next_frame = fmax(next_frame + 1000.0 / 60, bench_now_ms());
        demo_sleep((next_frame - bench_now_ms()) / 1e3);
    }
    if (!bench_failed(b) && bench_samples(b, "winnow", ours, frames) &&
        bench_samples(b, "with-driver", all, frames)) {
        bench_figure(b, "chunks meshed", (double)planet_rig_stats(rig).meshed, "");
        bench_figure(b, "chunks waiting, on average", waiting / frames, "");
        bench_figure(b, "99th percentile with the driver", bench_p99_ms(b, "with-driver"), "ms");
        bench_target_at_most(b, "99th percentile", bench_p99_ms(b, NULL), 1, "ms");
        bench_target_at_most(b, "memory", planet_rig_megabytes(rig), 128, "MB");
    }
}

bool bench_planet_flight(bench *b) {
    planet_rig rig = {0};
    if (planet_rig_open(&rig, b) && planet_rig_load(&rig, NULL, 0) &&
        planet_rig_stream(&rig, 128 * MEGABYTE) && settle(&rig, "generating", 0, CELL_PIXELS)) {
        fly(b, &rig);
    }
    planet_rig_close(&rig);
    return !bench_failed(b);
}
