/* The command table as it lies on the GPU, for both C and GLSL. Opaque meshes come first, batch by
 * batch in the order of their commands, and then the blended ones, level by level. */
#ifndef WN_SCENE_COMMANDS_H
#define WN_SCENE_COMMANDS_H

#include "shaders/gpu/shared_types.h"

/* At [model * level stride + level]. */
WN_STRUCT(wn_level_record) {
    wn_uint first_blended, blended_count, opaque_count, unused;
};
WN_SIZE_IS(wn_level_record, 16)

WN_STRUCT(wn_mesh_record) {
    wn_vec4 sphere; /* its model's */
    wn_uint index_count, first_index;
    wn_int base_vertex;
    wn_uint material;
    wn_uint level, level_index; /* in its model, and among the level records */
    wn_uint is_first;           /* 1 for the first mesh of its level */
    wn_uint blended_batch;      /* counts the batches with blended meshes before its own */
};
WN_SIZE_IS(wn_mesh_record, 48)

#define WN_MAX_BATCH 65535u
#define WN_GROUP_MESHES 64u

/* The meshes that one workgroup takes, all of one batch. The last groups hold the blended meshes,
 * and have a batch size of 0; there is always one of those. */
WN_STRUCT(wn_mesh_group) {
    wn_uint first_mesh, mesh_count;
    wn_uint batch_first_mesh, batch_size;
    wn_uint batch_table, table_words; /* as in wn_batch */
};
WN_SIZE_IS(wn_mesh_group, 24)

/* A table tells vertex shaders about the draws of one multi-draw. After its header, each draw has a
 * word: its level, and below that the distance in words to its material and its model's sphere. */
#define WN_TABLE_INSTANCES 0u /* the distance in words to the instances */
#define WN_TABLE_STRIDE 1u    /* the words of an instance */
#define WN_TABLE_COUNT 2u     /* the draws in use, for a multi-draw that takes a count */
#define WN_TABLE_HEADER_WORDS 3u
#define WN_DRAW_LEVEL_SHIFT 29u
#define WN_MESH_INFO_WORDS 5u

#define WN_COMMAND_WORDS 5u

#endif
