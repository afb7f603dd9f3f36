// The surface hook of all that is solid in the city by night: lit rooms and signs, and wet streets.
// The material's parameters are the neon colours.
#include "shaders/demo/city_types.h"

vec4 random_of(vec2 cell, float seed) {
    uint bits = uint(int(cell.x)) * 0x8da6b343u + uint(int(cell.y)) * 0xd8163841u +
                uint(seed) * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return unpackUnorm4x8((bits ^ bits >> 16) * 0x2c1b3c6du);
}

// Where detail is smaller than a pixel it would sparkle, so it fades to its mean.
float sharpness(float cells_in_pixel) {
    return clamp(1.5 - 1.5 * cells_in_pixel, 0.0, 1.0);
}

vec3 room_light(vec2 uv, float seed, float rooms_in_pixel) {
    vec4 room = random_of(vec2(floor(uv.x), 0.0), seed);
    float busy = fract(seed * 0.618034), share_lit = 0.2 + 0.55 * busy * busy;
    vec3 lamp = room.y < 0.8 ? mix(vec3(1.0, 0.42, 0.12), vec3(1.0, 0.72, 0.38), room.y / 0.8)
                             : vec3(0.45, 0.7, 1.0);
    // Brighter toward the ceiling, and dimmer behind the curtains and the blind.
    float across = abs(fract(uv.x) - 0.5);
    float curtains = across > 0.1 + 0.8 * room.w ? 0.55 + 0.1 * sin(260.0 * across) : 1.0;
    float blind = uv.y > 3.4 - 1.6 * fract(7.0 * room.w) ? 0.6 : 1.0;
    float detail = curtains * blind * (0.25 + 0.38 * uv.y);
    detail = mix(0.8, detail, sharpness(30.0 * rooms_in_pixel));
    vec3 light = lamp * (step(room.x, share_lit) * (0.35 + 1.2 * room.z * room.z) * detail);
    return mix(vec3(0.5, 0.33, 0.19) * share_lit, light, sharpness(0.7 * rooms_in_pixel));
}

// Shelves of goods, against a bright wall.
vec3 shop_light(vec2 uv, float seed, vec3 neon, float rooms_in_pixel) {
    vec2 shelves = vec2(22.0 * uv.x, 2.2 * uv.y - 1.55), within = fract(shelves);
    vec4 goods = random_of(floor(shelves), seed);
    vec3 wall = mix(vec3(1.0, 0.66, 0.32), neon, 0.3 * fract(seed * 0.618034));
    bool stocked = shelves.y < 3.0 && within.x < 0.8 && within.y < 0.75 * goods.w;
    vec3 seen = stocked ? 0.05 + 0.5 * goods.rgb * goods.rgb : vec3(0.55 + 0.45 * within.y);
    seen *= shelves.y < 4.0 && within.y < 0.08 ? 0.2 : 1.0;
    return 0.7 * wall * mix(vec3(0.6), seen, sharpness(60.0 * rooms_in_pixel));
}

// A frame of neon tube, around letters of five strokes in no alphabet.
vec3 sign_light(vec2 uv, float seed, vec3 neon, float metres_in_pixel) {
    vec2 at = vec2(uv.x, uv.y - 3.875), letter = vec2(fract(at.x * 2.5) * 0.4 - 0.2, at.y);
    vec4 strokes = random_of(vec2(floor(at.x * 2.5), 1.0), seed);
    vec2 folded = abs(letter), frame = abs(at) - vec2(5.5, 0.28);
    float to_tube = abs(max(frame.x, frame.y));
    if (abs(floor(at.x * 2.5) + 0.5) < 4.0 + 6.0 * fract(seed * 0.37)) {
        float upright = max(abs(folded.x - 0.11), folded.y - 0.15);
        float level = max(abs(folded.y - 0.15), folded.x - 0.11);
        to_tube = min(to_tube, letter.x < 0.0 || strokes.x < 0.55 ? upright : 1.0);
        to_tube = min(to_tube, (letter.y < 0.0 ? strokes.y : strokes.z) < 0.65 ? level : 1.0);
        to_tube = min(to_tube, strokes.w < 0.5 ? max(folded.y, folded.x - 0.11) : 1.0);
    }
    float tube = clamp((0.022 - to_tube) / max(metres_in_pixel, 1e-3) + 0.5, 0.0, 1.0);
    return neon * (0.12 + 4.0 * mix(0.25, tube, sharpness(8.0 * metres_in_pixel)));
}

// From 0 where the ground is nearly dry, to 1 in a puddle.
float wetness(vec2 at) {
    vec2 warped = 0.45 * at + 1.3 * sin(0.31 * at.yx) + 0.35 * sin(1.7 * at.yx + at);
    return smoothstep(-0.5, 0.7, sin(warped.x) * sin(warped.y));
}

void surface(inout wn_hook_surface s) {
    vec4 custom = round(s.custom);
    int kind = int(custom.x);
    float in_pixel = fwidth(s.uv.x);
    if (kind == CITY_WINDOW || kind == CITY_FAR_WALL) {
        s.emissive = room_light(s.uv, custom.y, in_pixel) * (kind == CITY_WINDOW ? 1.0 : 0.4);
        s.roughness = kind == CITY_WINDOW ? 0.25 : 1.0;
    } else if (kind == CITY_SHOP_WINDOW || kind == CITY_SIGN) {
        vec3 neon = wn_parameter(int(custom.z)).rgb;
        s.emissive = kind == CITY_SIGN ? sign_light(s.uv, custom.y, neon, in_pixel)
                                       : shop_light(s.uv, custom.y, neon, in_pixel);
        s.color.rgb = vec3(0.02);
    } else if (kind == CITY_LANTERN) {
        s.emissive = vec3(5.0, 3.0, 1.2);
    } else if (kind == CITY_CAR_LAMP) {
        s.emissive = custom.w > 0.0 ? vec3(9.0, 8.5, 7.0) : vec3(1.5, 0.02, 0.01);
    } else if (kind >= CITY_ROAD) {
        // From afar the puddles would be a pattern, and the moon in them a glare.
        float far = smoothstep(60.0, 220.0, s.distance);
        float wet = mix(wetness(s.position.xz) * (kind == CITY_ROAD ? 1.0 : 0.5), -1.0, far);
        s.color.rgb *= kind == CITY_ROAD ? 1.1 - 0.7 * wet : 0.6 - 0.25 * wet;
        s.roughness = 0.5 - 0.24 * wet;
    }
}
