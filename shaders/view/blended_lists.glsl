// Writing the blocks of the blended pass, where a command draws one instance.
#include "view/eye.glsl"
#include "view/tables.glsl"

void write_blended_header(uint batch, uint count) {
    uint block = batch * params.blended.block_words;
    write_table_header(block, block + params.blended.instances, params.blended.instance_words, count);
    write_eye(block + params.blended.instances, params.blended.double_precision);
}

void write_blended_command(uint batch, uint draw, wn_mesh_record mesh, uint object, uint share) {
    uint block = batch * params.blended.block_words;
    uint info = block + params.blended.infos + draw * WN_MESH_INFO_WORDS;
    write_table_entry(block, draw, mesh, info);
    write_mesh_info(info, mesh);

    uint instance = block + params.blended.instances + draw * params.blended.instance_words;
    lists[instance] = object;
    if (params.blended.instance_words > 1u) {
        lists[instance + 1u] = share;
    }
    WRITE_COMMAND(lists, block + params.blended.commands + draw * WN_COMMAND_WORDS, mesh, 1u, draw)
}
