#include "assets/animation/rig.h"

#include "assets/animation/tracks.h"
#include "assets/nodes.h"

#include <math.h>
#include <string.h>

wn_result wn_rig_add(wn_rig *rig, uint32_t node, uint32_t *place) {
    *place = rig->count;
    WN_TRY(wn_index_map_add(rig->zone, &rig->places, node, place));
    if (*place < rig->count) {
        return WN_OK;
    }
    const wn_asset_node *source = rig->whole->asset.nodes[node];
    wn_rig_node made = {.seconds = NAN, .node = node, .parent = WN_ASSET_NONE};
    WN_TRY(WN_GROW(rig->zone, rig->nodes, ++rig->count));
    if (source->parent != WN_ASSET_NONE) {
        WN_TRY(wn_rig_add(rig, source->parent, &made.parent));
        made.moves = rig->nodes[made.parent].moves;
    }
    const wn_tracks tracks = wn_tracks_of(rig->whole, node, rig->clip);
    for (const wn_track *track = tracks.first; track != tracks.end; track++) {
        const wn_asset_channel **channel = &made.channels[track->channel->property];
        *channel = *channel ? *channel : track->channel;
        made.moves = true;
    }
    wn_matrix_widen(source->world, made.world);
    rig->nodes[*place] = made;
    return WN_OK;
}

static void find_local(const wn_asset *asset, const wn_rig_node *own, double seconds,
                       double local[16]) {
    double parts[3][4];
    wn_node_parts(asset->nodes[own->node], parts);
    for (int i = 0; i < 3; i++) {
        if (own->channels[i]) {
            wn_sample_channel(own->channels[i], seconds, parts[i]);
        }
    }
    /* A root's keys are where the file has them. */
    if (own->parent == WN_ASSET_NONE && own->channels[WN_ASSET_PROPERTY_TRANSLATION]) {
        for (int axis = 0; axis < 3; axis++) {
            parts[0][axis] -= asset->origin[axis];
        }
    }
    wn_matrix_from_parts(parts[0], parts[1], parts[2], local);
}

const double *wn_rig_world(wn_rig *rig, uint32_t place, double seconds) {
    wn_rig_node *own = &rig->nodes[place];
    if (own->moves && own->seconds != seconds) {
        double local[16];
        find_local(&rig->whole->asset, own, seconds, local);
        if (own->parent == WN_ASSET_NONE) {
            memcpy(own->world, local, sizeof local);
        } else {
            wn_matrix_multiply(wn_rig_world(rig, own->parent, seconds), local, own->world);
        }
        own->seconds = seconds;
    }
    return own->world;
}

wn_result wn_check_clip_time(const wn_asset *asset, uint32_t clip, double seconds) {
    WN_CHECK(clip < asset->clip_count || clip == WN_ASSET_ALL_CLIPS,
             "clip (%u) is out of range: there are %u", clip, asset->clip_count);
    WN_CHECK(isfinite(seconds), "seconds is not finite");
    return WN_OK;
}

static wn_result sample(wn_rig *rig, double seconds, size_t count, const uint32_t *nodes,
                        float *worlds) {
    const wn_asset *asset = &rig->whole->asset;
    uint32_t *places;
    WN_TRY(wn_check_clip_time(asset, rig->clip, seconds));
    WN_CHECK(nodes || count <= asset->node_count, "count (%zu) is more than the asset's %u nodes",
             count, asset->node_count);
    WN_TRY(WN_NEW(rig->zone, places, count));
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = nodes ? nodes[i] : (uint32_t)i;
        WN_CHECK(node < asset->node_count, "nodes[%zu] (%u) is out of range: there are %u", i, node,
                 asset->node_count);
        WN_TRY(wn_rig_add(rig, node, &places[i]));
    }
    for (size_t i = 0; i < count; i++) {
        wn_matrix_narrow(wn_rig_world(rig, places[i], seconds), worlds + 16 * i);
    }
    return WN_OK;
}

wn_result wn_asset_sample(const wn_asset *asset, uint32_t clip, double seconds, size_t count,
                          const uint32_t *nodes, float *worlds) {
    WN_REQUIRE(asset);
    WN_REQUIRE(worlds);
    wn_zone scratch = {.heap = wn_whole(asset)->heap};
    wn_rig rig = {wn_whole(asset), &scratch, .clip = clip};
    const wn_result result = sample(&rig, seconds, count, nodes, worlds);
    wn_zone_clear(&scratch);
    return WN_NAMED(result);
}
