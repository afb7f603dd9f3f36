/* Scaling rgba pictures in linear light, for textures and their mip levels. */
#ifndef WN_RENDER_RESAMPLE_H
#define WN_RENDER_RESAMPLE_H

#include "gpu/image.h"

#include <winnow/render.h>

/* Fills `chain` with every level of `shape`, the largest first. With `cut_out`, colours are
 * weighted by alpha and spread into the holes, so that what a hole hides cannot fringe its edge. */
void wn_resample_chain(const wn_texture_desc *picture, wn_image_shape shape, bool cut_out,
                       uint8_t *chain);

#endif
