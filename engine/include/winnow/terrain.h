/* Terrain, part of winnow::streaming: a quadtree of tiles that a kernel makes as the eye moves, and
 * that a renderer culls and draws like any other objects. Y is up.
 *
 * A coarser tile stands in until all four of its children are ready. Neighbours differ by at most
 * one level and share their edge's vertices exactly, so no crack or hole ever shows. */
#ifndef WINNOW_TERRAIN_H
#define WINNOW_TERRAIN_H

#include <winnow/render.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wn_terrain wn_terrain;

typedef struct wn_terrain_desc {
    size_t struct_size;
    /* Give one of these two. The GLSL defines `float height(vec2 xz)`, and any helpers it needs. */
    const char *height_glsl;
    /* Rows run along x. The outermost samples lie on the terrain's edges, 0 is `min_height` and
     * 65,535 is `max_height`; between samples the height is bilinear. */
    const uint16_t *heightmap;
    /* Optional GLSL that defines `vec3 color(vec3 position, vec3 normal)`, a vertex's linear
     * colour. It can call the helpers of `height_glsl`. */
    const char *color_glsl;
    uint32_t heightmap_width, heightmap_depth; /* 2 to 16,384 each */
    float origin[2];                           /* x and z of the lowest corner */
    float size;                                /* of the square's side */
    float min_height, max_height;              /* required; heights are clamped to them */
    float texture_span;    /* of one repeat of the texture, from `origin` on; default 1 */
    wn_material material;  /* default: matt white */
    uint32_t levels;       /* 1 to 16; the finest tile's side is size / 2^(levels - 1); default 6 */
    uint32_t tile_cells;   /* along a tile's side: a power of two from 4 to 128; default 32 */
    uint32_t cache_tiles;  /* all that it will ever hold; at most 65,536; default 512 */
    uint32_t layers;       /* of its objects; default 1 */
    uint32_t texture_unit; /* that wn_terrain_glsl reads a heightmap from */
    uint32_t reserved;
    /* Optional: tiles are also split, the worst first and as far as `levels` and the cache allow,
     * until none is more than this many pixels above or below the true heights. Making a tile then
     * also takes the height at 257 x 257 points. Each update needs a `camera`. */
    float error_pixels;
    uint32_t reserved2;
} wn_terrain_desc;

/* It compiles the kernel that makes tiles. GLSL that does not compile is WN_ERROR_DEVICE, with the
 * compiler's words. */
WN_API wn_result wn_terrain_create(wn_renderer *renderer, const wn_terrain_desc *desc,
                                   wn_terrain **terrain);
WN_API void wn_terrain_destroy(wn_terrain *terrain);

typedef struct wn_terrain_update_desc {
    size_t struct_size;
    float eye[3];
    /* A tile is split while the eye is nearer than this many times its side; default 1.5. If the
     * cache cannot hold that much, the farthest of the finest tiles are left out. */
    float detail;
    /* Limits on the tiles made by this call; 0 for none. The slice is GPU time, judged from what
     * earlier tiles took. However short it is, one tile is made if any is missing. */
    float slice_ms;
    uint32_t max_tiles;
    /* For a terrain with `error_pixels`. Only its lens and height count: errors are seen from `eye`
     * as if at the screen's middle, so turning changes no tile. */
    const wn_camera *camera;
} wn_terrain_update_desc;

/* Call once a frame, before drawing. Makes missing tiles, coarsest first and then nearest first,
 * and shows the finest that fit together. The whole terrain shows from the first call. It never
 * stalls. If it fails for want of memory, tiles may be missing until a call succeeds. */
WN_API wn_result wn_terrain_update(wn_terrain *terrain, const wn_terrain_update_desc *desc);

/* GLSL for the host's own shaders, to put after the #version line. It lives as long as the terrain,
 * and defines, besides all that `height_glsl` does,
 *
 *     float wn_terrain_height(vec2 xz);   the height that tiles are made from
 */
WN_API const char *wn_terrain_glsl(const wn_terrain *terrain);
/* Binds the heightmap, if there is one, to `texture_unit` for that function, and leaves it. */
WN_API wn_result wn_terrain_bind(const wn_terrain *terrain);

typedef struct wn_terrain_stats {
    size_t struct_size;
    uint64_t total_made;
    uint32_t made; /* by the last update */
    /* Wanted, and left for later updates. With `error_pixels`, also those whose error the GPU has
     * yet to report, so that at 0 the terrain is final. */
    uint32_t missing;
    uint32_t shown;
    uint32_t cached;
    float tile_ms; /* the GPU time that a tile is judged to take; 0 until one has been measured */
    uint32_t reserved;
} wn_terrain_stats;

WN_API wn_result wn_terrain_read_stats(const wn_terrain *terrain, wn_terrain_stats *stats);

#ifdef __cplusplus
}
#endif
#endif
