// Writing what a multi-draw reads: its commands, and its table in `lists` (see scene/commands.h).

#define WRITE_COMMAND(words, at, mesh, instance_count, base_instance) { \
        words[at] = (mesh).index_count; \
        words[(at) + 1u] = instance_count; \
        words[(at) + 2u] = (mesh).first_index; \
        words[(at) + 3u] = uint((mesh).base_vertex); \
        words[(at) + 4u] = base_instance; \
    }

// Each batch has `table_count` tables: two for the fixed list, then one for each compact list.
uint table_of(wn_batch_record batch, uint table_count, uint nth) {
    return batch.table * table_count + nth * batch.table_words;
}

uint fixed_command_of(wn_batch_record batch, uint winding, uint position) {
    return (2u * batch.first + winding * batch.size + position) * WN_COMMAND_WORDS;
}

void write_table_header(uint table, uint instances, uint instance_words, uint count) {
    lists[table + WN_TABLE_INSTANCES] = instances - table;
    lists[table + WN_TABLE_STRIDE] = instance_words;
    lists[table + WN_TABLE_COUNT] = count;
}

void write_table_entry(uint table, uint draw, wn_mesh_record mesh, uint info) {
    lists[table + WN_TABLE_HEADER_WORDS + draw] = mesh.level << WN_DRAW_LEVEL_SHIFT | info - table;
}

void write_mesh_info(uint info, wn_mesh_record mesh) {
    lists[info] = mesh.material;
    for (uint i = 0u; i < 4u; i++) {
        lists[info + 1u + i] = floatBitsToUint(mesh.sphere[i]);
    }
}
