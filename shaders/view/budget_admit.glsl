// Settling an object's fate once its side of the cut is known.
#include "view/admit.glsl"
#include "view/history.glsl"

// Admits one whose `order` is above 0, and drops one whose is below. In uniform control flow.
uint apply_cut(uint verdict, Tag tag, int order) {
    bool wanted = order > 0;
#ifdef HISTORY
    wanted = wanted && belongs_to_main(history[tag.object].seen, params.stamp, params.occlusion);
#endif
    verdict = admit(WN_MAIN, verdict, tag, wanted ? fade_of(tag.object, verdict) : solid(0u), wanted);
    return order < 0 ? verdict & ~WN_VERDICT_KEPT : verdict;
}
