/* Lets one header declare a struct for both C and GLSL.
 *
 * Vectors of four come first in a struct, scalars after, and the size is a multiple of 16 if there
 * is a vector: then C, std430 and (but for arrays of scalars) std140 agree on the layout. */
#ifndef WN_SHARED_TYPES_H
#define WN_SHARED_TYPES_H

/* Embedding a shader drops an include in angle brackets, so no driver's preprocessor meets C. */
#include <shaders/gpu/c_types.h>

#ifndef WN_STRUCT
#define WN_STRUCT(name) struct name
#define WN_SIZE_IS(name, size)
#define wn_uint uint
#define wn_int int
#define wn_uvec2 uvec2
#define wn_vec4 vec4
#define wn_uvec4 uvec4
#endif

#endif
