// Testing an object's footprint against the cells that a grid saw.

// An object whose footprint spans more words of the window than this is kept without a look.
// It keeps a thread under llvmpipe's limit on the turns of its loops.
const int MOST_WORDS = 30000;

bool hidden_by_grid(vec4 sphere) {
    precise vec2 center = sphere.xz - params.grid.origin.xz;
    vec2 reach = abs(sphere.w) + (abs(center) + abs(sphere.w)) * 3e-7;
    vec2 low = (center - reach) * params.grid.origin.w;
    vec2 high = (center + reach) * params.grid.origin.w;
    if (sphere.y > params.grid.origin.y || any(lessThan(low, vec2(0.0))) ||
        any(greaterThan(high, vec2(params.grid.level_width, params.grid.level_depth)))) {
        return false;
    }

    ivec4 window = ivec4(params.grid.bounds);
    ivec2 first = max(ivec2(low) - window.xy, 0);
    ivec2 last = min(ivec2(high) - window.xy, window.zw - 1);
    if (any(greaterThan(first, last))) {
        return true;
    }
    int row_words = (window.z + 31) / 32, words = last.x / 32 - first.x / 32 + 1;
    int count = words * (last.y - first.y + 1);
    bool seen = count > MOST_WORDS;
    for (int i = 0; i < count && !seen; i++) {
        int word = first.x / 32 + i % words;
        uint covered = ~0u << max(first.x - 32 * word, 0) & ~0u >> max(32 * word + 31 - last.x, 0);
        uint cells = work[params.grid.cells_at + uint((first.y + i / words) * row_words + word)];
        seen = (cells & covered) != 0u;
    }
    return !seen;
}
