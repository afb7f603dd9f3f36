/* The command table as it lies on the GPU, for both C and GLSL.
 *
 * A model's meshes have consecutive records. Each opaque one also has a position among its batch's
 * commands, which other models' changes leave alone. The batches' positions lie end to end in one
 * array, with room between them: each entry holds its mesh's number, or WN_HOLE and its batch's. */
#ifndef WN_SCENE_COMMANDS_H
#define WN_SCENE_COMMANDS_H

#include "shaders/gpu/shared_types.h"

/* At [model * WN_MAX_LEVELS + level]. Its opaque meshes come before its blended ones. */
WN_STRUCT(wn_level_record) {
    wn_uint first_mesh, opaque_count, blended_count;
    wn_uint opaque_triangles;
};
WN_SIZE_IS(wn_level_record, 16)

WN_STRUCT(wn_mesh_record) {
    wn_vec4 sphere; /* its model's */
    wn_uint index_count, first_index;
    wn_int base_vertex;
    wn_uint material;
    wn_uint model, level;
    wn_uint batch;    /* among the batches' records */
    wn_uint position; /* all ones for a blended mesh */
};
WN_SIZE_IS(wn_mesh_record, 48)

#define WN_MAX_BATCH 65535u
#define WN_HOLE 0x80000000u
#define WN_MASK_POSITIONS 32u /* a view notes which commands have instances, a bit for each */

WN_STRUCT(wn_batch_record) {
    wn_uint first; /* in the array of positions */
    wn_uint size;  /* the positions that have a command, holes included */
    /* A view gives each batch the same number of tables, of `table_words` each. They start at that
     * number times `table`. */
    wn_uint table, table_words;
    wn_uint first_mask;
    wn_uint blended; /* its number among the batches with blended meshes */
};
WN_SIZE_IS(wn_batch_record, 24)

/* A table tells vertex shaders about the draws of one multi-draw. After its header, each draw has a
 * word: its level, and below that the distance in words to its material and its model's sphere. */
#define WN_TABLE_INSTANCES 0u /* the distance in words to the instances */
#define WN_TABLE_STRIDE 1u    /* the words of an instance */
#define WN_TABLE_COUNT 2u     /* the draws in use, for a multi-draw that takes a count */
#define WN_TABLE_HEADER_WORDS 3u
#define WN_DRAW_LEVEL_SHIFT 29u
#define WN_MESH_INFO_WORDS 5u
/* Just before the instances: the eye's high part, 1 for double precision, and its low part. */
#define WN_EYE_WORDS 8u

#define WN_COMMAND_WORDS 5u

#endif
