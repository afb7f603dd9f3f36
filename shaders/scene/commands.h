/* The command table as it lies on the GPU, for both C and GLSL. */
#ifndef WN_SCENE_COMMANDS_H
#define WN_SCENE_COMMANDS_H

#include "shaders/gpu/shared_types.h"

/* At [model * level stride + level]. A level's opaque meshes come before its blended ones. */
WN_STRUCT(wn_level_record) {
    wn_uint first_mesh, opaque_count, blended_count;
    wn_uint opaque_triangles;
};
WN_SIZE_IS(wn_level_record, 16)

#define WN_DRAW_LEVEL_SHIFT 28u

WN_STRUCT(wn_mesh_record) {
    wn_vec4 sphere; /* its model's */
    wn_uint index_count, first_index;
    wn_int base_vertex;
    wn_uint material;
    wn_uint draw; /* its place in its batch, and above that its level */
    /* Of its batch. For a blended mesh, size is 0 and start counts the blended batches before. */
    wn_uint batch_start, batch_size, batch_table;
};
WN_SIZE_IS(wn_mesh_record, 48)

/* A batch's table tells shaders about its draws. Its header holds the distance to the instances and
 * their stride, both in words, the draws in a half, and for the blended pass the draws in use. Each
 * draw then has its material, its level and its model's sphere. */
#define WN_TABLE_HEADER_WORDS 4u
#define WN_TABLE_DRAW_WORDS 6u
#define WN_COMMAND_WORDS 5u

#endif
