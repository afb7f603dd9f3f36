#include "base/frustum.h"
#include "gpu/context.h"
#include "render/internal.h"
#include "shaders/streaming/terrain_blocks.h"
#include "streaming/tile_maker.h"
#include "streaming/tile_objects.h"

#include <math.h>

enum {
    DEFAULT_LEVELS = 6,
    MAX_LEVELS = 16,
    DEFAULT_CELLS = 32,
    MIN_CELLS = 4,
    MAX_CELLS = WN_TILE_MAX_CELLS,
    DEFAULT_CACHE = 512,
    MAX_CACHE = 65536,
    MAX_HEIGHTMAP_SIDE = 16384
};

struct wn_terrain {
    wn_owned link;
    wn_context *context;
    wn_tile_tree tree;
    wn_tile_maker maker;
    wn_tile_objects objects;
    wn_terrain_stats stats;
};

static wn_result check_heights(const wn_terrain_desc *desc) {
    WN_CHECK(!desc->height_glsl != !desc->heightmap,
             "give one of desc->height_glsl and desc->heightmap");
    WN_CHECK(!desc->heightmap ||
                 (WN_MIN(desc->heightmap_width, desc->heightmap_depth) >= 2 &&
                  WN_MAX(desc->heightmap_width, desc->heightmap_depth) <= MAX_HEIGHTMAP_SIDE),
             "a heightmap of %u x %u must have sides from 2 to %d", desc->heightmap_width,
             desc->heightmap_depth, MAX_HEIGHTMAP_SIDE);
    WN_CHECK(desc->min_height < desc->max_height && isfinite(desc->max_height - desc->min_height),
             "desc->min_height (%g) and desc->max_height (%g) must be finite, and the first lower",
             desc->min_height, desc->max_height);
    return WN_OK;
}

static wn_result check_tiling(const wn_terrain_desc *desc) {
    const uint32_t cells = desc->tile_cells;
    WN_CHECK(desc->size > 0 && isfinite(desc->size), "desc->size (%g) must be finite and above 0",
             desc->size);
    WN_CHECK(isfinite(desc->origin[0] + desc->size) && isfinite(desc->origin[1] + desc->size),
             "desc->origin is not finite");
    WN_CHECK(desc->texture_span > 0 && isfinite(desc->texture_span),
             "desc->texture_span (%g) must be finite and above 0", desc->texture_span);
    WN_CHECK(desc->levels <= MAX_LEVELS, "desc->levels (%u) is above %d", desc->levels, MAX_LEVELS);
    WN_CHECK(cells >= MIN_CELLS && cells <= MAX_CELLS && (cells & (cells - 1)) == 0,
             "desc->tile_cells (%u) must be a power of two from %d to %d", cells, MIN_CELLS,
             MAX_CELLS);
    WN_CHECK(desc->cache_tiles <= MAX_CACHE, "desc->cache_tiles (%u) is above %d",
             desc->cache_tiles, MAX_CACHE);
    return WN_OK;
}

static wn_result read_terrain_desc(const wn_terrain_desc *desc, wn_terrain_desc *checked) {
    WN_CHECK_GIVEN(desc);
    WN_TRY(WN_READ_DESC(desc, checked));
    WN_CHECK(checked->reserved == 0, "desc->reserved is not 0");
    WN_CHECK(checked->reserved2 == 0, "desc->reserved2 is not 0");
    WN_CHECK(checked->error_pixels >= 0 && isfinite(checked->error_pixels),
             "desc->error_pixels (%g) must be finite and not negative", checked->error_pixels);
    checked->texture_span = checked->texture_span != 0 ? checked->texture_span : 1;
    checked->levels = checked->levels ? checked->levels : DEFAULT_LEVELS;
    checked->tile_cells = checked->tile_cells ? checked->tile_cells : DEFAULT_CELLS;
    checked->cache_tiles = checked->cache_tiles ? checked->cache_tiles : DEFAULT_CACHE;
    checked->layers = checked->layers ? checked->layers : 1;
    WN_TRY(check_heights(checked));
    return check_tiling(checked);
}

static wn_result start(wn_terrain *terrain, wn_renderer *renderer, const wn_terrain_desc *desc) {
    wn_heap *heap = &terrain->context->heap;
    WN_TRY(wn_tile_tree_create(heap, desc, &terrain->tree));
    WN_TRY(wn_tile_maker_create(renderer, desc, &terrain->maker));
    return wn_tile_objects_create(renderer, heap, desc, &terrain->objects);
}

static void destroy_owned(wn_owned *self) {
    wn_terrain_destroy((wn_terrain *)self);
}

static wn_result create_terrain(wn_renderer *renderer, const wn_terrain_desc *desc,
                                wn_terrain **terrain) {
    WN_CHECK_GIVEN(terrain);
    wn_terrain_desc checked;
    WN_TRY(read_terrain_desc(desc, &checked));
    wn_context *context = wn_renderer_context(renderer);
    WN_TRY(wn_check_device(context)); /* a lost one has limits of 0 */
    wn_terrain *created = wn_allocate(&context->heap, sizeof *created);
    if (!created) {
        return WN_ERROR_MEMORY;
    }
    created->context = context;
    const wn_result result = start(created, renderer, &checked);
    if (result != WN_OK) {
        wn_terrain_destroy(created);
        return result;
    }
    wn_own(wn_renderer_dependents(renderer), &created->link, destroy_owned);
    *terrain = created;
    return WN_OK;
}

wn_result wn_terrain_create(wn_renderer *renderer, const wn_terrain_desc *desc,
                            wn_terrain **terrain) {
    WN_REQUIRE(renderer);
    return WN_CALL(wn_renderer_context(renderer), create_terrain(renderer, desc, terrain));
}

void wn_terrain_destroy(wn_terrain *terrain) {
    if (!terrain) {
        return;
    }
    wn_heap *heap = &terrain->context->heap;
    wn_tile_objects_destroy(heap, &terrain->objects);
    wn_tile_maker_destroy(&terrain->maker);
    wn_tile_tree_destroy(heap, &terrain->tree);
    wn_disown(&terrain->link);
    wn_free(heap, terrain, sizeof *terrain);
}

static wn_result read_update_desc(const wn_terrain_update_desc *desc,
                                  wn_terrain_update_desc *checked) {
    WN_CHECK_GIVEN(desc);
    WN_TRY(WN_READ_DESC(desc, checked));
    WN_CHECK(wn_all_finite(checked->eye, 3), "desc->eye is not finite");
    WN_CHECK(checked->detail >= 0 && isfinite(checked->detail),
             "desc->detail (%g) must be finite and not negative", checked->detail);
    WN_CHECK(checked->slice_ms >= 0, "desc->slice_ms (%g) must not be negative", checked->slice_ms);
    checked->detail = checked->detail > 0 ? checked->detail : 1.5f;
    return WN_OK;
}

static wn_result viewer_from(const wn_terrain_desc *terrain, const wn_terrain_update_desc *desc,
                             wn_tile_viewer *viewer) {
    *viewer = (wn_tile_viewer){.eye = desc->eye, .detail = desc->detail};
    if (terrain->error_pixels > 0) {
        wn_frustum frustum;
        WN_CHECK(desc->camera != NULL, "desc->camera is NULL, and the terrain has error_pixels");
        WN_TRY(wn_frustum_from(desc->camera, &frustum));
        viewer->error_scale = (float)(0.5 * frustum.pixel_scale / terrain->error_pixels);
        viewer->orthographic = frustum.orthographic;
    }
    return WN_OK;
}

/* The tiles that may yet turn out too coarse. */
static uint32_t count_unmeasured(const wn_tile_tree *tree) {
    uint32_t count = 0;
    for (uint32_t i = 0; tree->desc.error_pixels > 0 && i < tree->node_count; i++) {
        const uint32_t entry = tree->nodes[i].entry;
        count += entry != WN_NO_TILE && !tree->tiles[entry].measured;
    }
    return count;
}

static uint32_t count_missing(const wn_tile_tree *tree) {
    uint32_t missing = 0;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        missing += tree->nodes[i].entry == WN_NO_TILE;
    }
    return missing;
}

static uint32_t tiles_allowed(const wn_terrain_update_desc *desc, float tile_ms) {
    uint32_t allowed = desc->max_tiles ? desc->max_tiles : MAX_CACHE;
    if (desc->slice_ms > 0) {
        const float fitting = tile_ms > 0 ? fmaxf(desc->slice_ms / tile_ms, 1) : 1;
        allowed = WN_MIN(allowed, (uint32_t)fminf(fitting, MAX_CACHE));
    }
    return allowed;
}

static wn_result update_terrain(wn_terrain *terrain, const wn_terrain_update_desc *desc) {
    wn_terrain_update_desc checked;
    WN_TRY(read_update_desc(desc, &checked));
    wn_tile_tree *tree = &terrain->tree;
    wn_tile_viewer viewer;
    WN_TRY(viewer_from(&tree->desc, &checked, &viewer));
    WN_TRY(wn_tile_maker_collect(&terrain->maker, tree));
    wn_tile_tree_select(tree, &viewer);

    const uint32_t missing = count_missing(tree);
    const uint32_t allowed = tiles_allowed(&checked, terrain->maker.tile_ms);
    const uint32_t count = WN_MIN(missing, allowed);
    if (count > 0) {
        WN_TRY(wn_tile_maker_run(&terrain->maker, tree, terrain->objects.geometry, count,
                                 checked.slice_ms > 0));
    }
    terrain->stats.total_made += count;
    terrain->stats.made = count;
    terrain->stats.missing = missing - count + count_unmeasured(tree);

    wn_tile_tree_show(tree);
    return wn_tile_objects_follow(&terrain->objects, tree);
}

wn_result wn_terrain_update(wn_terrain *terrain, const wn_terrain_update_desc *desc) {
    WN_REQUIRE(terrain);
    return WN_CALL(terrain->context, update_terrain(terrain, desc));
}

const char *wn_terrain_glsl(const wn_terrain *terrain) {
    return terrain ? terrain->maker.source.glsl : NULL;
}

wn_result wn_terrain_bind(const wn_terrain *terrain) {
    WN_REQUIRE(terrain);
    const wn_height_source *source = &terrain->maker.source;
    if (source->heightmap.name) {
        terrain->context->gl.BindTextureUnit(source->unit, source->heightmap.name);
        terrain->context->gl.BindSampler(source->unit, source->sampler);
    }
    return WN_OK;
}

wn_result wn_terrain_read_stats(const wn_terrain *terrain, wn_terrain_stats *stats) {
    WN_REQUIRE(terrain);
    WN_TRY(WN_NAMED(wn_check_output("stats", stats)));
    wn_terrain_stats current = terrain->stats;
    current.tile_ms = terrain->maker.tile_ms;
    for (uint32_t entry = 0; entry < terrain->tree.desc.cache_tiles; entry++) {
        current.shown += terrain->tree.tiles[entry].shown;
        current.cached += terrain->tree.tiles[entry].made != 0;
    }
    wn_write_output(stats, &current, sizeof current);
    return WN_OK;
}
