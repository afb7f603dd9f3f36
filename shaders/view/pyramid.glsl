// The depth pyramid: each texel holds the farthest depth of the pixels under it, in a form where
// farther is greater. A level has half the width of the one before, rounded up, so no pixel is lost.

uint texel_word(uint level, uvec2 texel) {
    return pyramid.levels[level].x + texel.y * pyramid.levels[level].y + texel.x;
}
