/* A few out of very many: the sounds to play, the icons to show, the units near a sensor. All read
 * the host's own GPU buffers, queue their work and give the same answer for the same input. Every
 * `gpu_count` is an optional uint32 that lowers `count`. An entry that is not finite is absent.
 *
 * An array that is written must not overlap another of the same call. Each array must fit one
 * storage binding, and so must 16 bytes for each icon or unit and 32 for each icon of `capacity`.
 * A binding is at least 128 MiB, or 8 million units; more is WN_ERROR_LIMIT. */
#ifndef WINNOW_QUERIES_H
#define WINNOW_QUERIES_H

#include <winnow/camera.h>
#include <winnow/context.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wn_voices wn_voices;

enum { WN_MAX_VOICES = 4096 };

typedef struct wn_listen_desc {
    size_t struct_size;
    wn_buffer sounds; /* 4 floats: position, power; 0 is silent */
    wn_buffer data;   /* optional: 4 uint32, handed back; a changed data[0] makes a new sound */
    wn_buffer gpu_count;
    uint32_t count;
    float listener[3];
    float near_distance; /* energy = power / max(distance, near_distance)^2; default 1 */
    float hysteresis;    /* a playing sound ranks at energy * (1 + this); ties by rising index */
} wn_listen_desc;

typedef struct wn_voice {
    uint32_t index, data[4];
    float position[3];
    float energy;     /* 0: the slot is free */
    uint32_t started; /* not 0 if the slot has another sound than at the last read */
    uint32_t reserved[2];
} wn_voice;

/* From 1 to WN_MAX_VOICES slots. It compiles all that any listen will need. */
WN_API wn_result wn_voices_create(wn_context *context, uint32_t slot_count, wn_voices **voices);
WN_API void wn_voices_destroy(wn_voices *voices);
/* Chooses exactly the highest-ranking sounds. One keeps its slot for as long as it is chosen. */
WN_API wn_result wn_voices_listen(wn_voices *voices, const wn_listen_desc *desc);
/* Fills every slot: with `wait` from the latest listen, and without from the latest that the GPU
 * has finished, never stalling. WN_NOT_READY if there is none. */
WN_API wn_result wn_voices_read(wn_voices *voices, bool wait, wn_voice *slots);

/* A square in window coordinates, origin at lower left. */
typedef struct wn_icon {
    float x, y, depth; /* its centre; depth is the distance along the view axis */
    float pixels, alpha;
    uint32_t index;
} wn_icon;

typedef struct wn_icons_desc {
    size_t struct_size;
    wn_buffer icons; /* 4 floats: position, importance; shown only if that is above 0 */
    wn_buffer sizes; /* optional: a float that multiplies `pixels` */
    wn_buffer gpu_count;
    wn_buffer placed;  /* receives up to `capacity` wn_icon, far to near; the least important go */
    wn_buffer command; /* receives a DrawArraysIndirectCommand {4, placed icons, 0, 0} */
    uint32_t count, capacity;
    float pixels;    /* an icon's full side; default 32 */
    float min_scale; /* how far it shrinks before it fades; default 0.5 */
    /* An icon fades out over these distances as it comes to the near and the far plane, and lets go
     * of its neighbours meanwhile. With 0 it is whole up to the plane. */
    float near_fade, far_fade;
} wn_icons_desc;

/* An icon shrinks, then fades, continuously, as more important shown icons cover it; ties go by
 * rising index. One that none of those touches is whole, and no two opaque icons overlap.
 * Icons outside the screen or the camera's depth range are not shown. */
WN_API wn_result wn_icons_place(wn_context *context, const wn_camera *camera,
                                const wn_icons_desc *desc);
/* Optional: compiles now all that any wn_icons_place could, so that none of them has to. */
WN_API wn_result wn_icons_compile(wn_context *context);

enum {
    WN_PROXIMITY_SKIP_SELF = 1u << 0, /* sensor i never finds unit i */
    WN_PROXIMITY_IGNORE_Y = 1u << 1
};

typedef struct wn_proximity_desc {
    size_t struct_size;
    wn_buffer sensors;                  /* 4 floats: position, range (inclusive) */
    wn_buffer units;                    /* 3 floats */
    wn_buffer sensor_masks, unit_masks; /* optional: uint32; a hit needs a shared bit */
    /* Optional: receives each sensor's nearest hit, ties by rising index, or UINT32_MAX. */
    wn_buffer nearest;
    /* Optional, together. Sensor i's hits are hits[starts[i]] up to hits[starts[i + 1]], by rising
     * unit index. `hits` is cut off at `capacity`; `starts` is not, and so tells the room needed.
     * With a `capacity` of 0, `hits` may be left out. All hits together must be below 2^32. */
    wn_buffer starts, hits;
    uint32_t sensor_count, unit_count, capacity, flags;
} wn_proximity_desc;

WN_API wn_result wn_proximity_scan(wn_context *context, const wn_proximity_desc *desc);
/* Optional: compiles now all that any wn_proximity_scan could. */
WN_API wn_result wn_proximity_compile(wn_context *context);

#ifdef __cplusplus
}
#endif
#endif
