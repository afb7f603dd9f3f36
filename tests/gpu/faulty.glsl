// A mistake on a known line of an included file.
#include "gpu/dispatch.glsl"

#ifdef FAULT_IN_INCLUDE
uint faulty() { return undeclared; }
#endif
