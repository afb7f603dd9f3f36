/* The C half of shared_types.h. */
#ifndef WN_C_TYPES_H
#define WN_C_TYPES_H

#include <stdint.h>

#define WN_STRUCT(name)                                                                            \
    typedef struct name name; /* NOLINT(bugprone-macro-parentheses) */                             \
    struct name
#define WN_SIZE_IS(name, size) _Static_assert(sizeof(name) == (size), #name " must match GLSL");

typedef uint32_t wn_uint;
typedef int32_t wn_int;
typedef uint32_t wn_uvec2[2];
typedef float wn_vec4[4];
typedef uint32_t wn_uvec4[4];

#endif
