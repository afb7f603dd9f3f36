// An object's cross-fade. While it is solid, `from` is `level`. Either may be WN_LEVEL_TOO_SMALL.
struct Fade {
    uint level, from, progress;
};

Fade solid(uint level) {
    return Fade(level, level, 0u);
}

bool is_fading(Fade fade) {
    return fade.from != fade.level;
}

uint pack_fade(Fade fade) {
    return fade.level | fade.from << 4 | fade.progress << 8;
}

Fade unpack_fade(uint word) {
    return Fade(word & 15u, word >> 4 & 15u, word >> 8);
}

// An object has up to two instances: the first is at this level, and the second at `from`.
uint first_level(Fade fade) {
    return fade.level == WN_LEVEL_TOO_SMALL ? fade.from : fade.level;
}

// In a word with an object's index or place: this stands for its second instance.
const uint SECOND = 0x80000000u;

bool has_second(Fade fade) {
    return is_fading(fade) && max(fade.from, fade.level) < WN_LEVEL_TOO_SMALL;
}

// What wn_fade() gives: the share of pixels to draw. The finer level takes the dither's low end and
// the coarser, whose share is negative, its high end, so that no pixel swaps if the fade turns back.
float share_of(Fade fade, bool second) {
    uint level = second ? fade.from : first_level(fade);
    uint share = level == fade.level ? fade.progress : WN_FADE_DONE - fade.progress;
    float end = level == min(fade.level, fade.from) ? 1.0 : -1.0;
    return is_fading(fade) ? float(share) / float(WN_FADE_DONE) * end : 1.0;
}
