#version 450
// Applies every change from the CPU but a transform: birth, removal, model, layers and data.
#include "gpu/dispatch.glsl"
#include "scene/params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_change_params params; };
layout(std430, binding = 0) readonly buffer Edits { wn_edit edits[]; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) buffer Tags { uvec2 tags[]; };
layout(std430, binding = 3) readonly buffer Models { wn_model_record models[]; };
layout(std430, binding = 4) buffer Identities { wn_identity identities[]; };
#define WN_RECORDS_BINDING 5

#include "scene/rebuild.glsl"
#include "scene/settle.glsl"

void main() {
    SortEnds ends = sort_ends();
    if (thread_index() >= params.count) {
        return;
    }
    wn_edit edit = edits[thread_index()];
    uint object = edit.target & WN_INDEX_MASK;
    bool replaced = (edit.target & WN_EDIT_REPLACE) != 0u;
    bool remodelled = (edit.target & WN_EDIT_MODEL) != 0u;

    Link link = link_of(object);
    uint old_bits = link.bits;
    link.bits = with_bits(link.bits, replaced ? ~0u : remodelled ? WN_LINK_MODEL : 0u, edit.bits);
    link.generation = edit.generation != 0u ? edit.generation : link.generation;
    if (replaced || remodelled) {
        identities[object] = wn_identity(params.serial, link.generation);
    }
    if ((edit.target & WN_EDIT_LAYERS) != 0u) {
        give_layers(link, edit.layers);
    }
    if ((edit.target & WN_EDIT_DATA) != 0u) {
        STORE(object, data, = edit.data)
    }

    set_link(object, link);
    set_tag(link.slot, tag_of(object, link));
    if (replaced) {
        SPHERE(link.slot) = vec4(0.0); // a new object's transform follows, as a move
    } else if (remodelled || link.bits != old_bits) {
        settle(ends, object, link.slot, world_sphere(wn_rows_of(object), link.bits), false);
    }
}
