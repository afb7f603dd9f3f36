/* Picture files as pixels. */
#ifndef WN_ASSETS_PICTURES_H
#define WN_ASSETS_PICTURES_H

#include "assets/loader.h"

/* From the header alone. It refuses a side past the limit. */
wn_result wn_picture_measure(wn_bytes file, uint32_t size[2]);
/* For a file that has been measured. `rgba` has room for its pixels. */
wn_result wn_picture_decode(wn_bytes file, const uint32_t size[2], uint8_t *rgba);
/* The same for a Radiance picture. */
wn_result wn_picture_decode_hdr(wn_bytes file, const uint32_t size[2], float *rgb);

#endif
