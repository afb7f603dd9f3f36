// A blended command's row of the model stats. Of a level with no opaque mesh, the last mesh stands
// for the instance, since that is the one which the pass leaves out last.
void write_row(uint nth, uint mesh) {
    uint key = meshes[mesh].model * WN_MAX_LEVELS + meshes[mesh].level;
    bool counts = levels[key].opaque_count == 0u && mesh + 1u == levels[key].first_mesh + levels[key].blended_count;
    rows[nth] = wn_level_row(key, 0u, uint(counts), meshes[mesh].index_count / 3u);
}
