// Reading what the count left in the history, which only a view that fades needs to.
#include "view/fades.glsl"
#include "view/verdicts.glsl"

Fade fade_of(uint object, uint verdict) {
#ifdef FADE
    return unpack_fade(history[object].fade);
#else
    return solid(level_of(verdict));
#endif
}
