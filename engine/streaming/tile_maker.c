#include "streaming/tile_maker.h"

#include "shaders/streaming/terrain_blocks.h"

#include "embedded/streaming/terrain_tile.comp.h"

#include <string.h>

/* As terrain_tile.comp writes it. */
typedef struct tile_range {
    float highest, below_top;
} tile_range;

static size_t height_samples(const wn_terrain_desc *desc) {
    return (size_t)(desc->tile_cells + 3) * (desc->tile_cells + 3);
}

static wn_result build_programs(wn_tile_maker *maker, const char *color_glsl) {
    const char *source = streaming_terrain_tile_comp, *height_glsl = maker->source.glsl;
    const wn_shader_source heights = {
        GL_COMPUTE_SHADER, source, {"#define HEIGHTS 1\n", height_glsl}};
    const wn_shader_source plain = {GL_COMPUTE_SHADER, source, {NULL}};
    const wn_shader_source colored = {
        GL_COMPUTE_SHADER, source, {height_glsl, "#define COLORED 1\n#line 1\n", color_glsl, "\n"}};
    WN_TRY(wn_program_build(maker->context, "winnow terrain with height_glsl", &heights, 1,
                            &maker->height_program));
    return wn_program_build(maker->context, "winnow terrain with color_glsl",
                            color_glsl ? &colored : &plain, 1, &maker->vertex_program);
}

wn_result wn_tile_maker_create(wn_renderer *renderer, const wn_terrain_desc *desc,
                               wn_tile_maker *maker) {
    wn_context *context = wn_renderer_context(renderer);
    *maker = (wn_tile_maker){.renderer = renderer, .context = context};
    WN_TRY(wn_height_source_create(context, desc, &maker->source));
    WN_TRY(build_programs(maker, desc->color_glsl));

    const size_t ranges_size = desc->cache_tiles * sizeof(tile_range);
    WN_TRY(wn_storage_reserve(context, &maker->heights,
                              WN_TILE_BATCH * height_samples(desc) * sizeof(float),
                              "winnow terrain heights"));
    WN_TRY(wn_storage_reserve(context, &maker->vertices,
                              sizeof(wn_vertex) * WN_TILE_BATCH * wn_tile_vertices(desc),
                              "winnow terrain vertices"));
    WN_TRY(wn_storage_grow(context, &maker->ranges, ranges_size, "winnow terrain ranges"));
    WN_TRY(
        wn_readback_create(context, &maker->readback, maker->ranges.size, "winnow terrain ranges"));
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
    context->gl.DeleteProgram(maker->height_program);
    context->gl.DeleteProgram(maker->vertex_program);
    wn_readback_destroy(context, &maker->readback);
    wn_storage_destroy(context, &maker->ranges);
    wn_storage_destroy(context, &maker->vertices);
    wn_storage_destroy(context, &maker->heights);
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
    /* The first tiles also pay for the driver's last step of compiling. */
    if (maker->warm && times[0] > 0 && times[1] > times[0]) {
        const float ms = 1e-6f * (float)(times[1] - times[0]) / (float)maker->timed_tiles;
        maker->tile_ms = maker->tile_ms > 0 ? 0.7f * maker->tile_ms + 0.3f * ms : ms;
    }
    maker->warm = true;
    maker->timed_tiles = 0;
}

static void take_ranges(wn_tile_tree *tree, const wn_arrival *arrival) {
    const float span = tree->desc.max_height - tree->desc.min_height;
    for (uint32_t entry = 0; entry < tree->desc.cache_tiles; entry++) {
        wn_tile *tile = &tree->tiles[entry];
        if (tile->made && tile->made <= arrival->tag && !tile->measured) {
            tile_range range;
            memcpy(&range, (const char *)arrival->bytes + entry * sizeof range, sizeof range);
            tile->high = tree->desc.min_height + range.highest * span;
            tile->low = tree->desc.max_height - range.below_top * span;
            tile->measured = true;
        }
    }
}

wn_result wn_tile_maker_collect(wn_tile_maker *maker, wn_tile_tree *tree) {
    if (maker->timed_tiles > 0) {
        collect_time(maker);
    }
    wn_arrival arrival;
    const wn_result result = wn_readback_arrived(maker->context, &maker->readback, &arrival);
    if (result == WN_OK) {
        take_ranges(tree, &arrival);
    }
    return result == WN_NOT_READY ? WN_OK : result;
}

static void dispatch(wn_context *context, GLuint program, size_t threads, uint32_t tiles) {
    wn_bind_program(context, program);
    wn_barrier(context, GL_SHADER_STORAGE_BARRIER_BIT);
    context->gl.DispatchCompute((GLuint)wn_divide_up(threads, WN_TILE_GROUP_SIZE), tiles, 1);
    wn_shaders_ran(context);
    context->unpublished = true;
    context->stats.dispatches++;
}

static wn_result make_batch(wn_tile_maker *maker, const wn_terrain_desc *desc, wn_geometry geometry,
                            wn_tile_node *const *nodes, uint32_t count) {
    const uint32_t finest_level = desc->levels - 1, vertices = wn_tile_vertices(desc);
    wn_tile_params params = {
        .origin_x = desc->origin[0],
        .origin_z = desc->origin[1],
        .finest_cell = desc->size / (float)(desc->tile_cells << finest_level),
        .texture_scale = 1 / desc->texture_span,
        .min_height = desc->min_height,
        .max_height = desc->max_height,
        .cells = desc->tile_cells,
    };
    for (uint32_t i = 0; i < count; i++) {
        const wn_tile_place place = nodes[i]->place;
        const wn_uvec4 tile = {place.x, place.z, 1u << (finest_level - place.level),
                               nodes[i]->entry};
        memcpy(params.tiles[i], tile, sizeof tile);
    }
    wn_context *context = maker->context;
    wn_range uniforms;
    WN_TRY(wn_ring_push_params(context, &params, sizeof params, &uniforms));
    wn_bind_uniforms(context, 0, uniforms);
    dispatch(context, maker->height_program, height_samples(desc), count);
    dispatch(context, maker->vertex_program, vertices, count);

    for (uint32_t i = 0; i < count; i++) {
        const wn_buffer made = {maker->vertices.name, 0, sizeof(wn_vertex) * i * vertices};
        WN_TRY(wn_geometry_copy(maker->renderer, geometry, nodes[i]->entry * vertices, vertices,
                                made));
    }
    return WN_OK;
}

static wn_result make_missing(wn_tile_maker *maker, wn_tile_tree *tree, wn_geometry geometry,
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
        const wn_result result = make_batch(maker, &tree->desc, geometry, batch, size);
        for (uint32_t i = 0; result != WN_OK && i < size; i++) {
            wn_tile_tree_uncache(tree, batch[i]);
        }
        WN_TRY(result);
        count -= size;
    }
    return WN_OK;
}

wn_result wn_tile_maker_run(wn_tile_maker *maker, wn_tile_tree *tree, wn_geometry geometry,
                            uint32_t count) {
    wn_context *context = maker->context;
    const wn_height_source *source = &maker->source;
    const wn_range buffers[] = {wn_whole(maker->heights), wn_whole(maker->ranges),
                                wn_whole(maker->vertices)};
    wn_scope_begin(context, "terrain tiles");
    wn_bind_storage(context, 0, buffers, WN_COUNT_OF(buffers));
    if (source->heightmap.name) {
        wn_bind_texture(context, source->unit, GL_TEXTURE_2D, source->heightmap.name,
                        source->sampler);
    }
    const bool timed = maker->timed_tiles == 0;
    if (timed) {
        context->gl.QueryCounter(maker->timestamps[0], GL_TIMESTAMP);
    }
    WN_TRY(make_missing(maker, tree, geometry, count));
    if (timed) {
        context->gl.QueryCounter(maker->timestamps[1], GL_TIMESTAMP);
        maker->timed_tiles = count;
    }
    WN_TRY(wn_readback_push(context, &maker->readback, wn_whole(maker->ranges), tree->update));
    wn_scope_end(context);
    return WN_OK;
}
