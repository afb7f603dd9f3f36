// A surface hook: turf, soil and pebbles, finer than the picture of the ground can hold. All of it is
// hashed from the place, so nothing repeats. Each layer fades to its mean as it gets as small as a
// pixel, so nothing shimmers, and the far ground is the picture itself.

const mat2 ASKEW = mat2(0.8, 0.6, -0.6, 0.8);

// Four numbers from 0 to 1, for the corners of a cell.
vec4 corner_chances(vec2 cell) {
    uvec2 at = uvec2(ivec2(cell)) * uvec2(0x8da6b343u, 0xd8163841u);
    uvec4 bits = at.x + at.y + uvec4(0u, 0x8da6b343u, 0xd8163841u, 0x65bceb84u);
    bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
    return vec4(ivec4(bits >> 8)) / 16777216.0;
}

float shows(float size, float pixel) {
    return clamp(1.7 - 1.4 * pixel / size, 0.0, 1.0);
}

// From -1 to 1, with features `size` apart.
float noise(vec2 place, float size, float pixel) {
    vec2 cell = floor(place / size), share = smoothstep(0.0, 1.0, place / size - cell);
    vec4 corners = corner_chances(cell);
    vec2 sides = mix(corners.xz, corners.yw, share.x);
    return (2.0 * mix(sides.x, sides.y, share.y) - 1.0) * shows(size, pixel);
}

// One in a few cells has a pebble. Returns its slope, its cover and its shade.
vec4 pebble(vec2 place, float pixel) {
    const float CELL = 0.21;
    vec2 cell = floor(place / CELL);
    vec4 chances = corner_chances(cell * 2.0);
    float radius = CELL * 0.27 * chances.x * chances.x;
    vec2 offset = (place / CELL - cell - 0.3 - 0.4 * chances.yz) * CELL;
    offset.x += 0.5 * (chances.y - 0.5) * offset.y;
    float cover = clamp((radius - length(offset)) / pixel, 0.0, 1.0) * step(chances.w, 0.45);
    return vec4(offset / max(radius, 1e-3), cover * shows(0.1, pixel), chances.w);
}

void surface(inout wn_hook_surface s) {
    vec2 place = s.position.xz, turned = ASKEW * place;
    vec2 across = dFdx(place), down = dFdy(place);
    float pixel = sqrt(max(dot(across, across), dot(down, down))) + 1e-4;

    float patches = noise(turned, 3.7, pixel), clumps = noise(ASKEW * turned, 0.83, pixel);
    float tufts = noise(turned + 0.12 * clumps, 0.19, pixel);
    float grain = noise(ASKEW * turned + 0.04 * tufts, 0.045, pixel);

    // The picture's colour tells how much grows here: nothing on rock or snow, and little on roads.
    vec3 color = s.color.rgb;
    float fertile = smoothstep(0.3, 0.55, 1.0 - color.b / (color.g + 1e-4));
    float lush = clamp(2.0 * (color.g / (color.r + 1e-4) - 0.9), -0.9, 0.6);
    float edge = 0.08 + 0.3 * min(pixel, 2.0);
    float turf = smoothstep(-edge, edge, lush + 0.5 * patches + 0.4 * clumps + 0.3 * tufts + 0.2 * grain);
    float bare = smoothstep(-0.6, 0.6, lush) - turf; // than is usual here

    color *= 1.0 + fertile * shows(3.7, pixel) * bare * vec3(0.12, -0.15, -0.05);
    color *= 1.0 + mix(0.4, 1.0, fertile) * (0.08 * patches + 0.08 * clumps +
                                             mix(0.08, 0.17, turf) * (tufts + 1.3 * grain));

    vec4 stone = pebble(turned, pixel);
    float stony = stone.z * (1.0 - turf * fertile) * step(s.color.b, 0.45);
    s.color.rgb = mix(color, vec3(1.05, 1.0, 0.9) * s.color.g * (0.6 + 2.0 * stone.w), stony);
    vec2 slope = mix(0.1 * vec2(tufts, grain), 0.8 * stone.xy * ASKEW, stony);
    s.normal = normalize(s.normal + vec3(slope.x, 0.0, slope.y));
}
