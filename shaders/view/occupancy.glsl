// A mesh has a command in each list: winding * subsets + subset. These tell which have instances.

uint list_count() {
    return params.bins.windings * params.bins.subsets;
}

// The instances in the bins of a mesh's level, by list.
uvec4 instances_by_list(wn_mesh_record mesh) {
    uint at = params.bins.counts_at + mesh.level_index * list_count();
    uvec4 counts = uvec4(work[at], 0u, 0u, 0u);
    if (list_count() > 1u) {
        counts.y = work[at + 1u];
    }
    if (list_count() > 2u) {
        counts.zw = uvec2(work[at + 2u], work[at + 3u]);
    }
    return counts;
}

// Where the subsets are sorted together, a command with any fading instance is all fading.
uvec4 as_drawn(uvec4 counts) {
    uvec2 moved = counts.xz * min(counts.yw, params.bins.mixed);
    return counts + uvec4(-moved.x, moved.x, -moved.y, moved.y);
}

// Two words, with a bit for each mesh of the group.
uint mask_word(uint group, uint list) {
    return params.occupancy.masks_at + 2u * (group * list_count() + list);
}

uint block_sum_word(uint block, uint list) {
    return params.occupancy.sums_at + block * list_count() + list;
}
