#version 450
// Scatters new transforms from the CPU, a `run` of them in each thread.
#include "gpu/dispatch.glsl"
#include "scene/wide_params.glsl"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_change_params params; };
layout(std430, binding = 0) readonly buffer Changes { wn_four_moves moves[]; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) buffer Tags { wn_wide_uvec2 tags[]; };
layout(std430, binding = 3) readonly buffer Models { wn_model_record models[]; };
#define WN_RECORDS_BINDING 5
#define WN_WRITTEN_ROW wn_wide_vec4

#include "scene/settle.glsl"

#define MOVE_ROW(i, row) unpacked(moves[(i) / 4u].rows[(i) % 4u * 3u + row])
#define TARGET(i) moves[(i) / 4u].targets[(i) % 4u]

mat3x4 rows_of_move(uint i) {
    return mat3x4(MOVE_ROW(i, 0u), MOVE_ROW(i, 1u), MOVE_ROW(i, 2u));
}

// False if the change is not slight, and the sphere is yet to be settled.
bool move(uint i, uint target) {
    uint object = target & WN_INDEX_MASK;
    Link link = link_of(object);
    mat3x4 rows = rows_of_move(i);
    write_rows(object, rows);
    if (((link.bits ^ target) & WN_LINK_MIRRORED) != 0u) {
        link.bits ^= WN_LINK_MIRRORED;
        set_bits(object, link.bits);
    }
    vec4 sphere = world_sphere(rows, link.bits);
    bool slight = is_slight(change_to(link, sphere, true));
    if (slight) {
        SPHERE(link.slot) = widened(sphere);
    }
    return slight;
}

void finish_move(uint i) {
    uint object = TARGET(i) & WN_INDEX_MASK;
    Link link = link_of(object);
    vec4 sphere = world_sphere(rows_of_move(i), link.bits);
    leave_or_stay(object, link, sphere, change_to(link, sphere, true));
}

// The rare changes wait for the run's end, since llvmpipe goes through a branch even if no thread
// takes it.
void main() {
    uint count = params.count, run = params.run, first = thread_index() * run;
    uint nth = 0u, unfinished = 0u;
    do {
        uint target = first + nth < count ? TARGET(first + nth) : WN_TARGET_CANCELLED;
        if ((target & WN_INDEX_MASK) != WN_TARGET_CANCELLED) {
            unfinished |= uint(!move(first + nth, target)) << nth;
        }
    } while (++nth < run);

    do {
        if (unfinished != 0u) {
            finish_move(first + uint(findLSB(unfinished)));
        }
        unfinished &= unfinished - 1u;
    } while (unfinished != 0u);
}
