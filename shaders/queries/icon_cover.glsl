// How a shown icon covers a less important one, and what becomes of that one.
//
// The covered icon shrinks so as just to clear the other. At min_scale it fades instead, and it is
// gone once its centre is covered. A fading icon covers in proportion to its alpha, and fades add
// up, so that a heap of half-faded icons cannot pile up in one place.

const uint WHOLE_FADE = 1u << 20;
const float LEAST_ALPHA = 1.0 / 256.0;
const wn_icon_cover UNCOVERED = wn_icon_cover(0.0, 0.0, 0u);

// Here a square is (x, y, half of its side). This is the distance at which two just touch.
float separation(vec2 a, vec2 b) {
    return max(abs(a.x - b.x), abs(a.y - b.y));
}

// 1 while the square's centre is on the screen, falling to 0 as the rest of it slides off.
float presence(vec3 square) {
    vec2 outside = max(-square.xy, square.xy - vec2(params.window.width, params.window.height));
    return clamp(1.0 - max(outside.x, outside.y) / square.z, 0.0, 1.0);
}

// `shown` is a square and its alpha. Each caller must get the same bits, hence `precise`.
void add_cover(inout wn_icon_cover cover, vec3 square, vec4 shown) {
    float gap = separation(square.xy, shown.xy) - shown.z;
    precise float overlap = clamp(1.0 - gap / square.z, 0.0, 1.0);
    float slack = 1.0 - params.window.min_scale;
    precise float present = presence(shown.xyz);
    float weight = shown.w * present;
    precise float fade = weight * max(overlap - slack, 0.0);
    cover.shrink = max(cover.shrink, weight * min(overlap, slack));
    cover.fade = min(cover.fade + uint(ceil(fade * float(WHOLE_FADE))), WHOLE_FADE);
    // An icon lets go of its neighbours as it leaves the screen, or they would pop when it had
    // left. They grow under it meanwhile, and so must not be quite opaque.
    precise float bleed = weight * (1.0 - present) * overlap;
    cover.bleed = max(cover.bleed, bleed);
}

// (scale, alpha). More cover only ever lowers both.
vec2 look_under(wn_icon_cover cover) {
    float fade = float(cover.fade) / float(WHOLE_FADE);
    float unused_slack = (1.0 - params.window.min_scale) - cover.shrink;
    float scale = max(1.0 - cover.shrink - fade, params.window.min_scale);
    float alpha = 1.0 - max(fade - unused_slack, 0.0) / params.window.min_scale;
    return vec2(scale, alpha * (1.0 - cover.bleed));
}

bool is_hidden(wn_icon_cover cover) {
    return look_under(cover).y < LEAST_ALPHA;
}
