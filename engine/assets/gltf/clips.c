/* Clips: the file's animations. */
#include "assets/gltf/gltf.h"
#include "base/numbers.h"

#include <math.h>
#include <string.h>

static size_t place_in(const char *const *names, size_t count, const char *name) {
    size_t place = 0;
    while (place < count && strcmp(names[place], name) != 0) {
        place++;
    }
    return place;
}

static wn_result read_keys(wn_gltf *gltf, const wn_json *sampler, wn_asset_channel *channel) {
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    const size_t way = place_in(interpolations, WN_COUNT_OF(interpolations),
                                wn_json_text(sampler, "interpolation", "LINEAR"));
    const bool weights = channel->property == WN_ASSET_PROPERTY_MORPH_WEIGHTS;
    const uint32_t components = weights                                           ? 1
                                : channel->property == WN_ASSET_PROPERTY_ROTATION ? 4
                                                                                  : 3;
    uint32_t values;
    WN_JSON_CHECK(sampler, way < WN_COUNT_OF(interpolations), "has an unknown interpolation");
    channel->interpolation = (wn_asset_interpolation)way;
    WN_TRY(wn_gltf_keep_floats(gltf, sampler, "input", 1, &channel->times, &channel->key_count));
    WN_TRY(wn_gltf_keep_floats(gltf, sampler, "output", components, &channel->values, &values));
    const uint32_t needed = channel->key_count * (way == WN_ASSET_INTERPOLATION_CUBIC ? 3 : 1);
    WN_JSON_CHECK(sampler,
                  needed > 0 && values > 0 && (weights ? values % needed == 0 : values == needed),
                  "has %u values for %u keys", values, channel->key_count);
    channel->value_width = components * (values / needed);
    for (uint32_t i = 1; i < channel->key_count; i++) {
        WN_JSON_CHECK(sampler, channel->times[i] >= channel->times[i - 1],
                      "has a key, number %u, that is earlier than the one before", i);
    }
    return WN_OK;
}

/* `*channel` stays NULL if it moves nothing that an asset has. */
static wn_result read_channel(wn_gltf *gltf, const wn_json *json, const wn_json_table *samplers,
                              wn_asset_channel *room, const wn_asset_channel **channel) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    const wn_json target = wn_json_object(json, "target");
    const size_t property = place_in(paths, WN_COUNT_OF(paths), wn_json_text(&target, "path", ""));
    *room =
        (wn_asset_channel){sizeof *room, .node = wn_json_index(&target, "node", gltf->node_count)};
    WN_TRY(gltf->status);
    if (room->node == WN_ASSET_NONE || property == WN_COUNT_OF(paths)) {
        return wn_warn(gltf->loader, "animations of anything but nodes are left out");
    }
    const wn_json sampler =
        wn_json_at(samplers, wn_json_required_index(json, "sampler", samplers->count));
    room->property = (wn_asset_property)property;
    *channel = room;
    return read_keys(gltf, &sampler, room);
}

static wn_result read_clip(wn_gltf *gltf, const wn_json *json, wn_asset_clip *clip) {
    wn_loader *loader = gltf->loader;
    const wn_json list = wn_json_array(json, "channels");
    wn_json_table samplers;
    wn_asset_channel *channels;
    const wn_asset_channel **pointers;
    WN_TRY(WN_NEW(loader->kept, channels, wn_json_length(&list)));
    WN_TRY(WN_NEW(loader->kept, pointers, wn_json_length(&list)));
    WN_TRY(wn_json_table_of(gltf->scratch, json, "samplers", &samplers));
    *clip = (wn_asset_clip){sizeof *clip, .channels = pointers};
    JSON_EACH (item, &list) {
        WN_TRY(read_channel(gltf, &item, &samplers, &channels[item.index],
                            &pointers[clip->channel_count]));
        const wn_asset_channel *added = pointers[clip->channel_count];
        if (added) {
            clip->seconds = fmaxf(clip->seconds, added->times[added->key_count - 1]);
            clip->channel_count++;
        }
    }
    WN_TRY(wn_keep_name(loader, wn_json_name(json), &clip->name));
    return gltf->status;
}

/* A scene can be shown without a clip that is damaged. */
wn_result wn_gltf_read_clips(wn_gltf *gltf) {
    wn_loader *loader = gltf->loader;
    WN_TRY(WN_NEW(loader->kept, loader->clips, gltf->animations.count));
    for (uint32_t i = 0; i < gltf->animations.count; i++) {
        const wn_json json = wn_json_at(&gltf->animations, i);
        const wn_result result = read_clip(gltf, &json, &loader->clips[loader->asset->clip_count]);
        loader->asset->clip_count += result == WN_OK;
        gltf->status = WN_OK;
        WN_TRY(result == WN_ERROR_FORMAT || result == WN_ERROR_FILE
                   ? wn_warn(loader, "animations[%u] is left out: %s", i, wn_last_error())
                   : result);
    }
    return WN_OK;
}
