/* A streamed planet with a context and a renderer of its own, whose memory is all counted. */
#ifndef BENCH_PLANET_RIG_H
#define BENCH_PLANET_RIG_H

#include <stdatomic.h>
#include <winnow/voxel_file.h>
#include <winnow/voxel_stream.h>

#include "app/app.h"
#include "app/canvas.h"
#include "bench.h"
#include "scenes/planet/flight.h"

typedef struct planet_rig {
    bench *b;
    demo_planet planet;
    wn_context *context;
    wn_renderer *renderer;
    demo_canvas canvas;
    wn_voxel_world *world;
    wn_voxel_stream *stream;
    demo_camera camera;
    demo_matrices matrices;
    uint64_t empty_bytes;            /* the context's, after drawing next to nothing */
    atomic_size_t bytes, peak_bytes; /* of the world and the stream */
} planet_rig;

/* Everything but the world and the stream. It has the usual 1024 cells a side, or fewer if
 * --objects asks for fewer cells. Close it after a failure too. */
bool planet_rig_open(planet_rig *rig, bench *b);
void planet_rig_close(planet_rig *rig);

/* The generated planet or, with a path, that file alone. */
bool planet_rig_load(planet_rig *rig, const char *path, size_t cache_bytes);
bool planet_rig_stream(planet_rig *rig, size_t max_bytes);
void planet_rig_unload(planet_rig *rig);

/* Puts the camera at a time of the planet's flight. */
void planet_rig_fly(planet_rig *rig, double time);
bool planet_rig_update(planet_rig *rig, float cell_pixels, uint32_t flags);
/* Sun and sky, with no shadows and no occlusion culling. It does not end the frame. */
bool planet_rig_draw(planet_rig *rig);

wn_voxel_stream_stats planet_rig_stats(const planet_rig *rig);
/* The peak of the world and the stream, and all that the context has grown by, host and GPU. */
double planet_rig_megabytes(const planet_rig *rig);
/* The share of the pixels in one rig's picture of the planet that are background in another's. */
double planet_rig_missing(bench *b, const planet_rig *whole, const planet_rig *other);

#endif
