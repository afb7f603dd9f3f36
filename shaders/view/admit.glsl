// Counting an object into its bin. The atomic's answer is its rank there, which the write pass uses.
#include "view/bin_atomics.glsl"
#include "view/bins.glsl"
#include "view/occupied.glsl"
#include "view/verdicts.glsl"

// In uniform control flow. Gives the verdict with its pass and rank.
uint admit(uint pass, uint verdict, Tag tag, Fade fade, bool wanted) {
    uint bin = bin_of(tag.model, level_of(verdict), verdict, fade);
    uint rank = add_to(params.bins.counts_at + bin, uint(wanted));
    note_bin(bin, wanted && rank == 0u);
#ifdef FADE
    bool twice = wanted && has_second(fade);
    bin = bin_of(tag.model, fade.from, verdict, fade);
    uint second_rank = add_to(params.bins.counts_at + bin, uint(twice));
    note_bin(bin, twice && second_rank == 0u);
    add_to(WN_WORK_SECONDS, uint(twice));
    if (twice) {
        history[tag.object].second_rank = second_rank;
    }
#endif
    return wanted ? verdict | WN_VERDICT_MAIN << pass | rank & WN_INDEX_MASK : verdict;
}

// With occlusion, the main pass takes only what was seen last time.
bool belongs_to_main(uint seen, uint stamp, uint occlusion) {
    return occlusion == 0u || seen == stamp - 1u;
}
