#version 450
// Applies the CPU's changes to objects that exist, but for transforms: model, layers and data.
#include "gpu/dispatch.glsl"
#include "scene/wide_params.glsl"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_change_params params; };
layout(std430, binding = 0) readonly buffer Changes { wn_edit edits[]; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) buffer Tags { wn_wide_uvec2 tags[]; };
layout(std430, binding = 3) readonly buffer Models { wn_model_record models[]; };
layout(std430, binding = 4) buffer Identities { wn_identity identities[]; };
#define WN_RECORDS_BINDING 5

#include "scene/tag_of.glsl"
#include "scene/settle.glsl"

void apply(wn_edit edit, uint object, Link link) {
    uint old_bits = link.bits;
    bool remodelled = (edit.target & WN_EDIT_MODEL) != 0u;
    if (remodelled) {
        link.bits = with_bits(link.bits, WN_LINK_MODEL, edit.bits);
        identities[object].born = params.serial;
    }
    if ((edit.target & WN_EDIT_LAYERS) != 0u) {
        give_layers(link, edit.layers);
    }
    if ((edit.target & WN_EDIT_DATA) != 0u) {
        STORE(object, data, = edit.data)
    }
    set_link(object, link);
    set_tag(link.slot, tag_of(object, link));
    if (remodelled || link.bits != old_bits) {
        settle(object, link, world_sphere(wn_rows_of(object), link.bits), false);
    }
}

void main() {
    uint i = thread_index();
    uint object = i < params.count ? edits[i].target & WN_INDEX_MASK : WN_TARGET_CANCELLED;
    if (object != WN_TARGET_CANCELLED) {
        apply(edits[i], object, link_of(object));
    }
}
