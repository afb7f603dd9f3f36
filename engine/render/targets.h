/* What frames draw into: pictures and shadow maps. None keeps its contents from one frame to the
 * next, so they are kept by label and shape, and cameras that ask for the same share one. */
#ifndef WN_RENDER_TARGETS_H
#define WN_RENDER_TARGETS_H

#include "gpu/image.h"
#include "render/frame_clock.h"
#include "render/raster_state.h"

enum { WN_MAX_TARGET_LAYERS = 6 };

/* A 2D target is a picture, with half-float colour, or a plane, which has colour alone. An array or
 * a cube is a shadow map. */
typedef struct wn_target {
    const char *label;    /* a literal */
    wn_image_shape shape; /* of its depth, or of the depth of a plane's picture */
    wn_image color, depth;
    GLuint framebuffers[WN_MAX_TARGET_LAYERS]; /* one for each layer or side */
    uint64_t last_frame;                       /* 0 until a frame that uses it is committed */
    bool reserved;                             /* by the frame being drawn */
} wn_target;

typedef struct wn_targets {
    WN_ARRAY(wn_target) held;
    GLuint picture_sampler, upscale_sampler, shadow_sampler;
} wn_targets;

wn_result wn_targets_create(wn_context *context, wn_targets *targets);
void wn_targets_destroy(wn_context *context, wn_targets *targets);

/* Finds or makes the target of this label whose depth has this shape, with `layers` and `samples`
 * given. A frame that reserves any ends with one of the next two, after wn_raster_end. */
wn_result wn_target_reserve(wn_context *context, wn_raster *raster, wn_targets *targets,
                            wn_image_shape depth, const char *label, wn_target *target);
/* A second picture, like the one whose depth has this shape but with one sample. It holds nothing
 * from one stage of a frame to the next. */
wn_result wn_scratch_reserve(wn_context *context, wn_raster *raster, wn_targets *targets,
                             wn_image_shape picture, wn_target *target);
/* A plane of one sample, as large as the picture whose depth has this shape. */
wn_result wn_plane_reserve(wn_context *context, wn_targets *targets, wn_image_shape picture,
                           GLenum format, const char *label, wn_target *plane);
/* A plane with the samples of a reserved picture. Its first framebuffer is like the picture's, with
 * the plane as draw buffer 1. Its second is empty, for the caller's use. */
wn_result wn_second_output_reserve(wn_context *context, wn_targets *targets,
                                   const wn_target *picture, GLenum format, const char *label,
                                   wn_target *plane);
/* They were drawn into, in the clock's frame. Those that are left behind are given back. */
void wn_targets_commit(wn_context *context, wn_targets *targets, const wn_frame_clock *clock);
/* The frame was refused: gives back the targets that it made. */
void wn_targets_roll_back(wn_context *context, wn_targets *targets);
/* Between frames, or before rolling back one that lacked memory. Returns whether earlier frames had
 * left any. */
bool wn_targets_give_back_unreserved(wn_context *context, wn_targets *targets);

uint64_t wn_targets_bytes(const wn_targets *targets);

#endif
