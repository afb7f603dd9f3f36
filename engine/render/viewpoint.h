/* What drawing needs to know of a camera: its matrix, its winding, its rays and its corners. */
#ifndef WN_RENDER_VIEWPOINT_H
#define WN_RENDER_VIEWPOINT_H

#include "base/frustum.h"
#include "gpu/buffer.h"

typedef struct wn_viewpoint {
    wn_frustum world; /* `forward` is where it looks, in a left-handed projection too */
    wn_frustum local; /* the same in eye space: it stays the same to the bit as the camera moves */
    float to_world[3][3];
    bool clamped;
    bool mirrored;  /* front faces wind clockwise on screen */
    wn_range block; /* its uniforms, once the frame has uploaded them */
} wn_viewpoint;

wn_result wn_viewpoint_from(const wn_camera *camera, wn_viewpoint *viewpoint);

/* In the world, where clip w is 1. */
float wn_viewpoint_pixel_width(const wn_viewpoint *viewpoint);
/* From a position less `origin` to clip space. */
void wn_viewpoint_matrix(const wn_viewpoint *viewpoint, const double origin[3], float matrix[4][4]);
/* Through (x, y) on the screen, each from -1 to 1, it looks along x * rays[0] + y * rays[1] +
 * rays[2]. */
void wn_viewpoint_rays(const wn_viewpoint *viewpoint, float rays[3][4]);
/* Relative to the eye. Bit 0 of a corner's number is right, bit 1 top and bit 2 far; a far plane at
 * infinity is put `reach` away. */
void wn_viewpoint_corners(const wn_viewpoint *viewpoint, float reach, float corners[8][3]);
/* The same, of the frustum's cross-section at a distance along the view axis. */
void wn_viewpoint_corners_at(const wn_viewpoint *viewpoint, float depth, float corners[4][3]);
/* The distances along that axis between which an orthographic camera draws. They may be infinite,
 * and do not depend on where the camera is. */
void wn_viewpoint_depths(const wn_viewpoint *viewpoint, float *nearest, float *farthest);
/* The smallest sphere on the view axis around the frustum between two depths. Its centre is
 * relative to the eye, and its radius does not depend on where the camera is or looks. */
float wn_viewpoint_slice(const wn_viewpoint *viewpoint, float near_depth, float far_depth,
                         float center[3]);

#endif
