/* Some of an asset's nodes, and all above them, as one clip moves them. */
#ifndef WN_ASSETS_RIG_H
#define WN_ASSETS_RIG_H

#include "assets/index_map.h"
#include "assets/whole_asset.h"

typedef struct wn_rig_node {
    const wn_asset_channel *channels[WN_ASSET_PROPERTY_SCALE + 1];
    double world[16], seconds; /* as last worked out */
    uint32_t node;             /* the asset's */
    uint32_t parent;           /* the rig's, or WN_ASSET_NONE */
    bool moves;                /* by its own channels, or by those above it */
} wn_rig_node;

/* Set the first three, and leave the rest zero. */
typedef struct wn_rig {
    const wn_whole_asset *whole;
    wn_zone *zone;
    uint32_t clip; /* may be WN_ASSET_ALL_CLIPS */

    wn_rig_node *nodes;
    uint32_t count;
    wn_index_map places;
} wn_rig;

/* Refuses what is neither one of the asset's clips nor all of them, and a time that is not finite.
 */
wn_result wn_check_clip_time(const wn_asset *asset, uint32_t clip, double seconds);

/* `*place` is in `rig->nodes`. A node that comes again has the same. */
wn_result wn_rig_add(wn_rig *rig, uint32_t node, uint32_t *place);
/* A 4x4 matrix, which stands until the rig's next call. Each node is worked out once for a time. */
const double *wn_rig_world(wn_rig *rig, uint32_t place, double seconds);

#endif
