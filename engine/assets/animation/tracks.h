/* The channels of all clips, found by the node that they move. */
#ifndef WN_ASSETS_TRACKS_H
#define WN_ASSETS_TRACKS_H

#include "assets/loader.h"

/* Once the clips are read. */
wn_result wn_index_tracks(wn_loader *loader);

typedef struct wn_tracks {
    const wn_track *first, *end;
} wn_tracks;

/* `clip` may be WN_ASSET_ALL_CLIPS. */
wn_tracks wn_tracks_of(const wn_whole_asset *whole, uint32_t node, uint32_t clip);
/* Whether any clip has a track of the node itself. */
bool wn_has_tracks(const wn_whole_asset *whole, uint32_t node);

/* Fills `value_width` numbers. A quaternion may lack unit length. */
void wn_sample_channel(const wn_asset_channel *channel, double seconds, double *value);

#endif
