/* Makes terrain tiles on the GPU, and learns, without a stall, how long they took and how high they
 * turned out. */
#ifndef WN_STREAMING_TILE_MAKER_H
#define WN_STREAMING_TILE_MAKER_H

#include "gpu/program.h"
#include "gpu/readback.h"
#include "streaming/height_source.h"
#include "streaming/tile_tree.h"

typedef struct wn_tile_maker {
    wn_renderer *renderer;
    wn_context *context;
    wn_height_source source;
    wn_program program;
    /* A part has room for every entry's ranges, and holds those of one batch. When the ring is
     * full, later batches join the newest part, so that none is lost. */
    wn_readback ranges;
    uint64_t batches, arrived; /* those launched, and those whose ranges have come back */

    GLuint timestamps[2];
    uint32_t timed_tiles; /* between the timestamps, while they are awaited */
    uint64_t timed_batch; /* the last of those */
    bool warm;
    float tile_ms;
} wn_tile_maker;

wn_result wn_tile_maker_create(wn_renderer *renderer, const wn_terrain_desc *desc,
                               wn_tile_maker *maker);
void wn_tile_maker_destroy(wn_tile_maker *maker);

/* Takes the times, height ranges and errors that have arrived. */
wn_result wn_tile_maker_collect(wn_tile_maker *maker, wn_tile_tree *tree);
/* Caches and makes the first `count` missing nodes, each in its entry's part of `geometry`.
 * Unless they are `sliced` by time, it seldom measures that. */
wn_result wn_tile_maker_run(wn_tile_maker *maker, wn_tile_tree *tree, wn_geometry geometry,
                            uint32_t count, bool sliced);

#endif
