/* Point and spot lights, by the hundred thousand. A set of them lives on the GPU, and only changes
 * travel there. Bins hold one camera's lights, sorted into the cells of its frustum, so that a
 * pixel shades only those near it. No light is ever dropped, however many share a cell.
 *
 * Changes, from the CPU or the GPU, apply in call order and show in the next prepare. To light the
 * renderer's picture, give the set in `wn_frame_desc.lights`: it keeps bins of its own. */
#ifndef WINNOW_LIGHTS_H
#define WINNOW_LIGHTS_H

#include <winnow/camera.h>
#include <winnow/context.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wn_lights wn_lights;

/* A handle, like an object's: all zero is never valid, and `index` is the number that shaders see.
 * Indices count up from 0, and freed ones are used again before new ones. */
typedef struct wn_light {
    uint32_t index, generation;
} wn_light;

enum { WN_LIGHT_NO_SHADOW = 1u << 0 /* the renderer never chooses it to cast shadows */ };

/* At a distance d, a light gives color * (1 - (d / range)^4)^2 / d^2, as a wn_lamp does. A spot
 * light then fades from its inner cone to its outer, as in glTF. */
typedef struct wn_light_source {
    double position[3];
    float color[3]; /* linear, and not negative; 1 shows matt white as white at a distance of 1 */
    float range;    /* above 0 unless it is black, and so out; over 1e12 counts as that */
    float direction[3]; /* where a spot light shines; of any length but 0 */
    /* Radians from the axis: 0 <= inner <= outer <= pi / 2. An outer cone of 0 is a point light. */
    float inner_cone, outer_cone;
    uint32_t flags;
    uint32_t reserved[2];
} wn_light_source;

typedef struct wn_lights_desc {
    size_t struct_size;
    size_t expected_lights; /* a hint: the set grows as needed */
} wn_lights_desc;

/* A set holds up to 1,000,000 lights. It compiles the kernels that changing it can need. */
WN_API wn_result wn_lights_create(wn_context *context, const wn_lights_desc *desc /* may be NULL */,
                                  wn_lights **set);
WN_API void wn_lights_destroy(wn_lights *set);

/* Each call costs time in proportion to `count`, and applies to all its lights or to none. */
WN_API wn_result wn_lights_add(wn_lights *set, size_t count, const wn_light_source *sources,
                               wn_light *lights /* may be NULL */);
WN_API wn_result wn_lights_update(wn_lights *set, size_t count, const wn_light *lights,
                                  const wn_light_source *sources);
/* Each of these changes one field: three numbers a light, `stride` bytes apart (0 for packed). */
WN_API wn_result wn_lights_move(wn_lights *set, size_t count, const wn_light *lights,
                                const float *positions, size_t stride);
WN_API wn_result wn_lights_move_double(wn_lights *set, size_t count, const wn_light *lights,
                                       const double *positions, size_t stride);
WN_API wn_result wn_lights_aim(wn_lights *set, size_t count, const wn_light *lights,
                               const float *directions, size_t stride);
WN_API wn_result wn_lights_set_colors(wn_lights *set, size_t count, const wn_light *lights,
                                      const float *colors, size_t stride);
WN_API wn_result wn_lights_remove(wn_lights *set, size_t count, const wn_light *lights);

/* Consecutive indices for lights that a host's kernel owns: only wn_lights_update_gpu changes them.
 * Each starts as `source`, whose range may be 0, or as a point light that is out. */
WN_API wn_result wn_lights_reserve(wn_lights *set, uint32_t count,
                                   const wn_light_source *source /* may be NULL */,
                                   uint32_t *first_index);
WN_API wn_result wn_lights_release(wn_lights *set, uint32_t first_index);

enum {
    /* A position is 6 floats: the exact sum of two xyz, such as a cell's corner and a place in the
     * cell, or the two halves of a double. */
    WN_LIGHTS_SPLIT_POSITIONS = 1u << 0
};

/* Every buffer is optional; what is not given stays as it is. */
typedef struct wn_gpu_lights_desc {
    size_t struct_size;
    wn_buffer indices;    /* uint32 light indices, none twice; default: first_index + i */
    wn_buffer positions;  /* 3 floats */
    wn_buffer directions; /* 3 floats */
    wn_buffer colors;     /* 3 floats */
    wn_buffer ranges;     /* 1 float */
    wn_buffer cones;      /* 2 floats: inner, outer */
    wn_buffer gpu_count;  /* a uint32 that lowers `count` */
    uint32_t count;
    uint32_t first_index;
    uint64_t flags;
} wn_gpu_lights_desc;

/* Takes changes that a host's kernel wrote, in one dispatch; no light crosses the bus. An index
 * that is neither added nor reserved is skipped. A value that wn_lights_add would refuse, such as
 * NaN, puts its light out until it is replaced. */
WN_API wn_result wn_lights_update_gpu(wn_lights *set, const wn_gpu_lights_desc *desc);

typedef struct wn_light_bins wn_light_bins;

typedef struct wn_light_bins_desc {
    size_t struct_size;
    /* The most GPU memory for the cells' lists; default 64 MiB. They start small and grow. Without
     * enough room, cells share longer lists, which is slower and gives the same picture. */
    size_t max_list_bytes;
} wn_light_bins_desc;

/* Compiles all that a prepare can need. */
WN_API wn_result wn_light_bins_create(wn_context *context,
                                      const wn_light_bins_desc *desc /* may be NULL */,
                                      wn_light_bins **bins);
WN_API void wn_light_bins_destroy(wn_light_bins *bins);

enum {
    /* Cull, and do not bin: every point's list is that of all the lights in view. It is for
     * comparisons, and saves two dispatches where there are only a few lights. */
    WN_LIGHT_BINS_ONE_CELL = 1u << 0
};

typedef struct wn_light_prepare_desc {
    size_t struct_size;
    uint64_t flags;
} wn_light_prepare_desc;

/* Culls the set's lights and bins them, in four dispatches. The CPU's changes take one more for
 * each part of the upload ring that they fill, at 96 bytes a light. It does not wait for the GPU,
 * and needs no depth buffer. The bins keep copies of the lights in view, and stand until their next
 * prepare, whatever becomes of the set. */
WN_API wn_result wn_light_bins_prepare(wn_light_bins *bins, wn_lights *set, const wn_camera *camera,
                                       const wn_light_prepare_desc *desc /* may be NULL */);

/* GLSL for a host's shader of any stage (450 or later). Put it after the #version line, and after
 * `#define WN_LIGHTS_BINDING n`: it takes the storage bindings n and n + 1. Positions are on the
 * world's axes, less the position of the camera's eye, as wn_transform_from_eye() gives them.
 *
 *     wn_light_list list = wn_lights_at(position);
 *     for (uint i = 0u; i < list.count; i++) {
 *         wn_incident light = wn_light_at(list, i, position);
 *         sum += light.color * max(dot(normal, light.direction), 0.0);
 *     }
 *
 * For a point in the frustum, the list has every light that reaches it, by rising index, and a few
 * that do not. A wn_incident has:
 *
 *     vec3  color       what arrives at the point; exactly 0 if the light does not reach it
 *     vec3  direction   towards the light, of unit length
 *     float distance
 *     uint  index       as in the light's handle
 *
 * wn_lights_in_view() is the list of all the lights in view. llvmpipe ends a shader's loops after
 * 65,535 turns in all: where a list can be longer, take several lights in each turn.
 */
WN_API const char *wn_lights_glsl(void);
/* Sets those two bindings, and leaves them. Call it again after each prepare. */
WN_API wn_result wn_light_bins_bind(const wn_light_bins *bins, uint32_t first_binding);

typedef struct wn_light_stats {
    size_t struct_size;
    uint64_t prepare; /* which of these bins' prepares the figures describe, counted from 1 */
    uint64_t entries; /* in the lists of all cells */
    uint32_t in_view; /* lights */
    uint32_t tiles;   /* of the screen; each is cut in depth into cells */
    uint32_t cells;
    /* Tiles that were merged or not cut in depth, for want of room or with over 16,384 lights. */
    uint32_t coarse_tiles;
} wn_light_stats;

/* With `wait`, the figures of the latest prepare. Without, those of the latest that the GPU has
 * finished, or WN_NOT_READY if it has finished none; it never stalls. */
WN_API wn_result wn_light_bins_read_stats(wn_light_bins *bins, bool wait, wn_light_stats *stats);

#ifdef __cplusplus
}
#endif
#endif
