// An instance record is the object's index and, only while the view fades, its share of pixels.
#include "view/fades.glsl"

void write_instance(uint instance, uint object, Fade fade, bool second) {
#ifdef FADE
    instances[2u * instance] = object;
    instances[2u * instance + 1u] = floatBitsToUint(share_of(fade, second));
#else
    instances[instance] = object;
#endif
}
