#include "assets/animation/tracks.h"

#include <math.h>
#include <stdlib.h>

static uint64_t key_of(const wn_track *track) {
    return (uint64_t)track->channel->node << 32 | track->clip;
}

static int by_node_and_clip(const void *left, const void *right) {
    const wn_track *a = left, *b = right;
    return key_of(a) != key_of(b) ? (key_of(a) > key_of(b)) - (key_of(a) < key_of(b))
                                  : (a->order > b->order) - (a->order < b->order);
}

static float shortest_gap_of(const wn_asset_channel *channel) {
    float gap = INFINITY;
    for (uint32_t i = 1; i < channel->key_count; i++) {
        gap = fminf(gap, channel->times[i] - channel->times[i - 1]);
    }
    return gap;
}

wn_result wn_index_tracks(wn_loader *loader) {
    wn_whole_asset *whole = loader->whole;
    for (uint32_t clip = 0; clip < whole->asset.clip_count; clip++) {
        for (uint32_t i = 0; i < loader->clips[clip].channel_count; i++) {
            const wn_asset_channel *channel = loader->clips[clip].channels[i];
            if (channel->property != WN_ASSET_PROPERTY_MORPH_WEIGHTS) {
                WN_TRY(WN_GROW(loader->kept, whole->tracks, whole->track_count + 1));
                whole->tracks[whole->track_count++] =
                    (wn_track){channel, clip, i, shortest_gap_of(channel)};
            }
        }
    }
    if (whole->track_count > 0) {
        qsort(whole->tracks, whole->track_count, sizeof *whole->tracks, by_node_and_clip);
    }
    return WN_OK;
}

static const wn_track *first_from(const wn_whole_asset *whole, uint64_t key) {
    size_t low = 0;
    for (size_t high = whole->track_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (key_of(&whole->tracks[middle]) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return whole->tracks + low;
}

wn_tracks wn_tracks_of(const wn_whole_asset *whole, uint32_t node, uint32_t clip) {
    const bool all = clip == WN_ASSET_ALL_CLIPS;
    const uint64_t key = (uint64_t)node << 32;
    return whole->track_count == 0 ? (wn_tracks){NULL, NULL}
                                   : (wn_tracks){first_from(whole, key + (all ? 0 : clip)),
                                                 first_from(whole, key + clip + 1)};
}

bool wn_has_tracks(const wn_whole_asset *whole, uint32_t node) {
    const wn_tracks tracks = wn_tracks_of(whole, node, WN_ASSET_ALL_CLIPS);
    return tracks.first != tracks.end;
}

/* The last key that is not later, or else the first. A key that was meant for 0.1 s lies just after
 * it, as a float, and is reached all the same. */
static size_t key_before(const wn_asset_channel *channel, double seconds) {
    const double latest = seconds + 2e-7 * fabs(seconds);
    size_t low = 0;
    for (size_t high = channel->key_count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        if (channel->times[middle] <= latest) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The weights of two quaternions, for the short way round at an even pace. */
static void slerp_weights(const float from[4], const float to[4], double share, double weights[2]) {
    double cosine = 0;
    for (int i = 0; i < 4; i++) {
        cosine += (double)from[i] * to[i];
    }
    if (fabs(cosine) < 0.9999) {
        const double angle = acos(fabs(cosine));
        weights[0] = sin((1 - share) * angle);
        weights[1] = sin(share * angle);
    }
    weights[1] = cosine < 0 ? -weights[1] : weights[1];
}

void wn_sample_channel(const wn_asset_channel *channel, double seconds, double *value) {
    const bool cubic = channel->interpolation == WN_ASSET_INTERPOLATION_CUBIC;
    const size_t width = channel->value_width, key = key_before(channel, seconds);
    const float *from = channel->values + (cubic ? 3 * key + 1 : key) * width;
    if (channel->interpolation == WN_ASSET_INTERPOLATION_STEP || key + 1 == channel->key_count ||
        seconds <= channel->times[key]) {
        for (size_t i = 0; i < width; i++) {
            value[i] = from[i];
        }
        return;
    }
    const float *to = from + (cubic ? 3 : 1) * width;
    const double span = (double)channel->times[key + 1] - channel->times[key];
    const double share = (seconds - channel->times[key]) / span, left = 1 - share;
    double weights[2] = {left, share};
    if (cubic) {
        weights[0] = left * left * (1 + 2 * share);
        weights[1] = 1 - weights[0];
    } else if (channel->property == WN_ASSET_PROPERTY_ROTATION) {
        slerp_weights(from, to, share, weights);
    }
    for (size_t i = 0; i < width; i++) {
        value[i] = weights[0] * from[i] + weights[1] * to[i];
        if (cubic) {
            value[i] +=
                span * share * left * (left * from[width + i] - share * from[2 * width + i]);
        }
    }
}
