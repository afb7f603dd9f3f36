#include "cases/planet_rig.h"

#include <stdlib.h>

#include "cases/driver_clock.h"

static void *counted_resize(void *user, void *block, size_t old_size, size_t new_size) {
    planet_rig *rig = user;
    void *resized = NULL;
    if (new_size == 0) {
        free(block);
    } else if ((resized = realloc(block, new_size)) == NULL) {
        return NULL;
    }
    const size_t bytes = atomic_fetch_add(&rig->bytes, new_size - old_size) + new_size - old_size;
    size_t peak = rig->peak_bytes;
    while (bytes > peak && !atomic_compare_exchange_weak(&rig->peak_bytes, &peak, bytes)) {
    }
    return resized;
}

static uint64_t context_bytes(const planet_rig *rig) {
    wn_context_stats stats = {.struct_size = sizeof stats};
    wn_context_read_stats(rig->context, &stats);
    return stats.gpu_bytes + stats.host_bytes;
}

bool planet_rig_open(planet_rig *rig, bench *b) {
    *rig = (planet_rig){.b = b,
                        .planet.seed = PLANET_SEED,
                        .camera = {.fov = glm_rad(55), .near_plane = 0.1f, .far_plane = 1e5f}};
    const uint32_t cells = bench_objects(b, 1u << 30);
    while (rig->planet.shrink < 5 && 1u << (30 - 3 * rig->planet.shrink) > cells) {
        rig->planet.shrink++;
    }
    uint32_t size[2] = {1280, 720};
    bench_size(b, size);
    demo_error error;
    if (!demo_canvas_create(&rig->canvas, size[0], size[1], 1, &error)) {
        return bench_fail(b, "%s", error.text);
    }
    const wn_context_desc context = {.struct_size = sizeof context,
                                     .get_proc = driver_clock_get_proc};
    planet_rig_fly(rig, 0);
    if (!bench_ok(b, wn_context_create(&context, &rig->context)) ||
        !bench_ok(b, wn_renderer_create(rig->context, NULL, &rig->renderer)) ||
        !planet_rig_draw(rig)) {
        return false;
    }
    rig->empty_bytes = context_bytes(rig);
    return bench_ok(b, wn_frame_end(rig->context));
}

void planet_rig_unload(planet_rig *rig) {
    wn_voxel_stream_destroy(rig->stream);
    wn_voxel_world_destroy(rig->world);
    rig->stream = NULL;
    rig->world = NULL;
}

void planet_rig_close(planet_rig *rig) {
    planet_rig_unload(rig);
    wn_context_destroy(rig->context);
    demo_canvas_destroy(&rig->canvas);
}

bool planet_rig_load(planet_rig *rig, const char *path, size_t cache_bytes) {
    wn_voxel_world_desc desc = {
        .struct_size = sizeof desc, .allocator = {counted_resize, rig}, .cache_bytes = cache_bytes};
    if (path) {
        return bench_ok(rig->b, wn_voxel_world_open(&desc, path, &rig->world));
    }
    desc.generator = demo_planet_generator(&rig->planet);
    return bench_ok(rig->b, wn_voxel_world_create(&desc, &rig->world)) &&
           bench_ok(rig->b, demo_planet_set_palette(rig->world));
}

bool planet_rig_stream(planet_rig *rig, size_t max_bytes) {
    const wn_voxel_stream_desc desc = {.struct_size = sizeof desc,
                                       .world = rig->world,
                                       .allocator = {counted_resize, rig},
                                       .max_bytes = max_bytes,
                                       .threads = 2};
    return bench_ok(rig->b, wn_voxel_stream_create(rig->renderer, &desc, &rig->stream));
}

void planet_rig_fly(planet_rig *rig, double time) {
    demo_planet_fly(&rig->planet, time, &rig->camera);
    demo_matrices_from(&rig->camera, rig->canvas.width, rig->canvas.height, &rig->matrices);
}

bool planet_rig_update(planet_rig *rig, float cell_pixels, uint32_t flags) {
    const wn_voxel_update_desc desc = {sizeof desc, cell_pixels, flags};
    return bench_ok(rig->b, wn_voxel_stream_update(rig->stream, &rig->matrices.camera, &desc));
}

bool planet_rig_draw(planet_rig *rig) {
    const wn_sun sun = {.struct_size = sizeof sun};
    const wn_sky sky = {.struct_size = sizeof sky,
                        .ambient_above = {0.4f, 0.4f, 0.5f},
                        .ambient_below = {0.3f, 0.3f, 0.3f}};
    const wn_frame_desc frame = {
        .struct_size = sizeof frame, .sun = &sun, .sky = &sky, .framebuffer = rig->canvas.scene};
    return bench_ok(rig->b, wn_renderer_draw(rig->renderer, &rig->matrices.camera, &frame));
}

wn_voxel_stream_stats planet_rig_stats(const planet_rig *rig) {
    wn_voxel_stream_stats stats = {.struct_size = sizeof stats};
    wn_voxel_stream_read_stats(rig->stream, &stats);
    return stats;
}

double planet_rig_megabytes(const planet_rig *rig) {
    return (double)(rig->peak_bytes + context_bytes(rig) - rig->empty_bytes) / 1e6;
}

double planet_rig_missing(bench *b, const planet_rig *whole, const planet_rig *other) {
    const size_t pixels = (size_t)whole->canvas.width * whole->canvas.height;
    uint8_t *first = bench_alloc(b, pixels, 3), *second = bench_alloc(b, pixels, 3);
    if (!first || !second) {
        return 1;
    }
    demo_canvas_read(&whole->canvas, first);
    demo_canvas_read(&other->canvas, second);
    double covered = 0, missing = 0;
    for (size_t i = 0; i < 3 * pixels; i += 3) {
        const bool planet = first[i] | first[i + 1] | first[i + 2];
        covered += planet;
        missing += planet && !(second[i] | second[i + 1] | second[i + 2]);
    }
    return covered > 0 ? missing / covered : 1;
}
