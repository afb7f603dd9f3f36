#version 450
// Writes new objects' records, and gives them the next free slots in the order that they come in. A
// thread takes a `run` of slots at once.
#include "gpu/dispatch.glsl"
#include "scene/wide_params.glsl"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_change_params params; };
layout(std430, binding = 0) readonly buffer Changes { wn_birth births[]; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) buffer Tags { wn_wide_uvec2 tags[]; };
layout(std430, binding = 3) readonly buffer Models { wn_model_record models[]; };
layout(std430, binding = 4) writeonly buffer Identities { wn_identity identities[]; };
#define WN_RECORDS_BINDING 5
#define WN_WRITTEN_ROW wn_wide_vec4

#include "scene/reach.glsl"
#include "scene/slot_map.glsl"
#include "scene/sphere.glsl"

uint serial = params.serial;

// Gives its reach.
float give_birth(uint i, uint slot) {
    wn_edit edit = births[i].edit;
    uint object = edit.target & WN_INDEX_MASK;
    mat3x4 rows = mat3x4(unpacked(births[i].rows[0]), unpacked(births[i].rows[1]),
                         unpacked(births[i].rows[2]));
    Link link = Link(slot, edit.bits | (edit.target & WN_MOVE_MIRRORED), edit.generation, 0u);
    give_layers(link, edit.layers);

    write_rows(object, rows);
    STORE(object, data, = edit.data)
    set_link(object, link);
    identities[object] = wn_identity(serial, link.generation);

    vec4 sphere = world_sphere(rows, link.bits);
    fill_slot(slot, Tag(link.bits & WN_LINK_MODEL, object, link.layers, serial), sphere);
    return reach_of(sphere, link.bits);
}

void main() {
    // Runs are aligned among the tickets, so the first may be short.
    uint run = params.run, first_ticket = tickets_taken();
    uint end = (thread_index() + 1u) * run - first_ticket % run;
    uint i = end - min(end, run);
    end = min(end, params.count);
    if (i >= end) {
        return;
    }
    Slots slots = claim_tickets(first_ticket + i, end - i);
    do {
        Slots taken = slots = slots.bits != 0u ? slots : claim_any(first_ticket + i);
        float reach = 0.0;
        do {
            reach = max(reach, give_birth(i++, lowest(slots)));
            slots.bits &= slots.bits - 1u;
        } while (slots.bits != 0u);
        announce(taken, reach, false);
    } while (i < end);
}
