/* What the culling cases' baselines share between C and GLSL. */
#ifndef BENCH_PLAIN_TYPES_H
#define BENCH_PLAIN_TYPES_H

#include "shaders/gpu/shared_types.h"

#define PLAIN_MODELS 1000
#define PLAIN_LEVELS 3
#define PLAIN_BINS 3000 /* one for each level of each model */
#define PLAIN_GROUP_SIZE 256
#define PLAIN_PIECE_OBJECTS 2097152u /* whose transforms fit any driver's storage binding */

#define PLAIN_BINDING_MODELS 0
#define PLAIN_BINDING_SPHERES 1
#define PLAIN_BINDING_MODEL_OF 2
#define PLAIN_BINDING_COUNTERS 3
#define PLAIN_BINDING_COMMANDS 4
#define PLAIN_BINDING_INSTANCES 5
#define PLAIN_BINDING_MOVES 6
#define PLAIN_BINDING_TRANSFORMS 7

#define PLAIN_UNIFORM_COUNT 0
#define PLAIN_UNIFORM_EYE 1
#define PLAIN_UNIFORM_PLANES 2
#define PLAIN_UNIFORM_PIECE 8

WN_STRUCT(plain_model) {
    wn_vec4 sphere;
    wn_vec4 min_pixels; /* of each level; the last level's is 0 unless sizes are mixed */
};
WN_SIZE_IS(plain_model, 32)

WN_STRUCT(plain_command) {
    wn_uint index_count, instance_count, first_index;
    wn_int base_vertex;
    wn_uint base_instance;
};
WN_SIZE_IS(plain_command, 20)

WN_STRUCT(plain_move_record) {
    float rows[12];
    wn_uint object;
};
WN_SIZE_IS(plain_move_record, 52)

#endif
