#include "streaming/tile_maker.h"

#include "gpu/context.h"
#include "render/internal.h"
#include "shaders/streaming/terrain_blocks.h"

#include "embedded/streaming/terrain_tile.comp.h"

#include <math.h>
#include <string.h>

static const wn_kernel tile_kernel = WN_KERNEL(streaming_terrain_tile_comp);

/* Reading a timestamp is a state query, so a time that only the statistics show is taken seldom. */
enum { BATCHES_BETWEEN_TIMES = 16 };

static uint32_t band_count(const wn_terrain_desc *desc) {
    return (uint32_t)wn_divide_up(desc->tile_cells + 1, WN_TILE_BAND_ROWS);
}

static uint32_t band_floats(const wn_terrain_desc *desc) {
    return WN_BAND_ERROR + (desc->error_pixels > 0);
}

/* What the kernel reports of one tile. */
static size_t report_bytes(const wn_terrain_desc *desc) {
    return sizeof(float) * band_floats(desc) * band_count(desc);
}

wn_result wn_tile_maker_create(wn_renderer *renderer, const wn_terrain_desc *desc,
                               wn_tile_maker *maker) {
    wn_context *context = wn_renderer_context(renderer);
    *maker = (wn_tile_maker){.renderer = renderer, .context = context};
    WN_TRY(wn_height_source_create(context, desc, &maker->source));
    const wn_program_desc program = {
        .compute = {&tile_kernel,
                    {{"the terrain's macros", maker->source.macros, false},
                     {"height_glsl", maker->source.functions, false},
                     {"color_glsl", desc->color_glsl, false}}},
        .variant = (desc->color_glsl ? WN_WITH(COLORED) : 0) |
                   (desc->error_pixels > 0 ? WN_WITH(TILE_ERRORS) : 0)};
    WN_TRY(wn_program_create(context, &program, &maker->program));
    WN_TRY(wn_readback_create(context, &maker->ranges, desc->cache_tiles * report_bytes(desc),
                              "winnow terrain ranges"));
    context->gl.CreateQueries(GL_TIMESTAMP, 2, maker->timestamps);
    for (int i = 0; i < 2; i++) {
        if (!maker->timestamps[i]) {
            return WN_FAIL(WN_ERROR_MEMORY, "the driver refused a timestamp for the terrain");
        }
        context->gl.ObjectLabel(GL_QUERY, maker->timestamps[i], -1, "winnow terrain time");
    }
    return WN_OK;
}

void wn_tile_maker_destroy(wn_tile_maker *maker) {
    wn_context *context = maker->context;
    if (!context) {
        return;
    }
    context->gl.DeleteQueries(2, maker->timestamps);
    wn_program_destroy(context, &maker->program);
    wn_readback_destroy(context, &maker->ranges);
    wn_height_source_destroy(context, &maker->source);
}

static void collect_time(wn_tile_maker *maker) {
    const GladGLContext *gl = &maker->context->gl;
    GLuint64 available = 0, times[2] = {0};
    wn_bind_buffer(maker->context, GL_QUERY_BUFFER, 0);
    gl->GetQueryObjectui64v(maker->timestamps[1], GL_QUERY_RESULT_AVAILABLE, &available);
    if (!available) {
        return;
    }
    for (int i = 0; i < 2; i++) {
        gl->GetQueryObjectui64v(maker->timestamps[i], GL_QUERY_RESULT_NO_WAIT, &times[i]);
    }
    /* The first tiles also pay for the driver's last share of compiling. */
    if (maker->warm && times[0] > 0 && times[1] > times[0]) {
        const float ms = 1e-6f * (float)(times[1] - times[0]) / (float)maker->timed_tiles;
        maker->tile_ms = maker->tile_ms > 0 ? 0.7f * maker->tile_ms + 0.3f * ms : ms;
    }
    maker->warm = true;
    maker->timed_tiles = 0;
}

static void take_ranges(wn_tile_tree *tree, const wn_arrival *arrival) {
    const wn_terrain_desc *desc = &tree->desc;
    const float span = desc->max_height - desc->min_height;
    const size_t floats = band_floats(desc), tile_floats = floats * band_count(desc);
    const float *reports = arrival->bytes;
    for (uint32_t entry = 0; entry < desc->cache_tiles; entry++) {
        wn_tile *tile = &tree->tiles[entry];
        if (!tile->made || tile->measured || tile->batch > arrival->tag) {
            continue;
        }
        float most[WN_BAND_ERROR + 1] = {0};
        for (size_t i = 0; i < tile_floats; i++) {
            most[i % floats] = fmaxf(most[i % floats], reports[entry * tile_floats + i]);
        }
        tile->high = desc->min_height + most[WN_BAND_HIGHEST] * span;
        tile->low = desc->max_height - most[WN_BAND_BELOW_TOP] * span;
        tile->error = most[WN_BAND_ERROR] * span;
        tile->measured = true;
    }
}

wn_result wn_tile_maker_collect(wn_tile_maker *maker, wn_tile_tree *tree) {
    wn_arrival arrival;
    wn_result result;
    while ((result = wn_readback_pop(maker->context, &maker->ranges, false, &arrival)) == WN_OK) {
        take_ranges(tree, &arrival);
        maker->arrived = arrival.tag;
    }
    if (maker->timed_tiles > 0 && maker->arrived >= maker->timed_batch) {
        collect_time(maker);
    }
    return result == WN_NOT_READY ? WN_OK : result;
}

/* Makes those of the nodes whose entries are among the `entry_count` from `first_entry` on. */
static wn_result launch(wn_tile_maker *maker, const wn_terrain_desc *desc, wn_buffer cache,
                        uint32_t first_entry, uint32_t entry_count, wn_tile_node *const *nodes,
                        uint32_t count) {
    const wn_host_array vertices =
        wn_host_array_slice(maker->context, cache, cache.stride, first_entry, entry_count);
    const uint32_t finest_level = desc->levels - 1;
    wn_tile_params params = {
        .wn_origin_x = desc->origin[0],
        .wn_origin_z = desc->origin[1],
        .wn_finest_cell = desc->size / (float)(desc->tile_cells << finest_level),
        .wn_texture_scale = 1 / desc->texture_span,
        .wn_min_height = desc->min_height,
        .wn_max_height = desc->max_height,
        .wn_cells = desc->tile_cells,
        .wn_bands = band_count(desc),
        .wn_band_floats = band_floats(desc),
        .wn_first_entry = first_entry,
        .wn_first_vertex = vertices.first / (uint32_t)(sizeof(wn_vertex) / sizeof(uint32_t)),
    };
    for (uint32_t i = 0; i < count; i++) {
        const wn_tile_place place = nodes[i]->place;
        const wn_uvec4 tile = {place.x, place.z, 1u << (finest_level - place.level),
                               nodes[i]->entry};
        if (nodes[i]->entry - first_entry < entry_count) {
            memcpy(params.wn_tiles[params.wn_tile_count++], tile, sizeof tile);
        }
    }
    return wn_run(
        maker->context,
        &(wn_launch){.program = &maker->program,
                     .buffers = {{"wn_TileVertices", vertices.range},
                                 {"wn_TileRanges", wn_readback_next_range(&maker->ranges)}},
                     WN_PARAMS(params),
                     .groups = (size_t)params.wn_tile_count * params.wn_bands});
}

/* One launch, unless the cache is longer than a binding. */
static wn_result make_batch(wn_tile_maker *maker, wn_tile_tree *tree, wn_buffer cache,
                            wn_tile_node *const *nodes, uint32_t count) {
    wn_context *context = maker->context;
    const wn_terrain_desc *desc = &tree->desc;
    const uint32_t reach =
        (uint32_t)WN_MIN(wn_host_array_reach(context, cache, cache.stride), desc->cache_tiles);
    for (uint32_t first = 0; first < desc->cache_tiles; first += reach) {
        WN_TRY(launch(maker, desc, cache, first, WN_MIN(reach, desc->cache_tiles - first), nodes,
                      count));
    }
    maker->batches++;
    for (uint32_t i = 0; i < count; i++) {
        tree->tiles[nodes[i]->entry].batch = maker->batches;
    }
    context->stats.downloaded_bytes += count * report_bytes(desc);
    return wn_readback_commit(context, &maker->ranges, maker->batches);
}

static wn_result make_missing(wn_tile_maker *maker, wn_tile_tree *tree, wn_buffer cache,
                              uint32_t count) {
    for (uint32_t next = 0; count > 0;) {
        wn_tile_node *batch[WN_TILE_BATCH];
        const uint32_t size = WN_MIN(count, WN_TILE_BATCH);
        for (uint32_t taken = 0; taken < size; next++) {
            wn_tile_node *node = &tree->nodes[tree->order[next]];
            if (node->entry == WN_NO_TILE) {
                wn_tile_tree_cache(tree, node);
                batch[taken++] = node;
            }
        }
        const wn_result result = make_batch(maker, tree, cache, batch, size);
        for (uint32_t i = 0; result != WN_OK && i < size; i++) {
            wn_tile_tree_uncache(tree, batch[i]);
        }
        WN_TRY(result);
        count -= size;
    }
    return WN_OK;
}

wn_result wn_tile_maker_run(wn_tile_maker *maker, wn_tile_tree *tree, wn_geometry geometry,
                            uint32_t count, bool sliced) {
    wn_context *context = maker->context;
    wn_range vertices;
    WN_TRY(wn_geometry_vertex_range(maker->renderer, geometry, &vertices));
    const uint32_t tile_bytes = wn_tile_vertices(&tree->desc) * (uint32_t)sizeof(wn_vertex);
    const wn_buffer cache = {vertices.buffer, tile_bytes, vertices.offset};

    wn_scope_begin(context, "terrain tiles");
    const wn_height_source *source = &maker->source;
    if (source->heightmap.name) {
        wn_bind_texture(context, source->unit, GL_TEXTURE_2D, source->heightmap.name,
                        source->sampler);
    }
    const bool timed =
        maker->timed_tiles == 0 && (sliced || maker->tile_ms == 0 ||
                                    maker->batches >= maker->timed_batch + BATCHES_BETWEEN_TIMES);
    if (timed) {
        context->gl.QueryCounter(maker->timestamps[0], GL_TIMESTAMP);
    }
    WN_TRY(make_missing(maker, tree, cache, count));
    if (timed) {
        context->gl.QueryCounter(maker->timestamps[1], GL_TIMESTAMP);
        maker->timed_tiles = count;
        maker->timed_batch = maker->batches;
    }
    wn_scope_end(context);
    return WN_OK;
}
