// Finds the lights in view that matter most to the picture. Needs Params, Visible and Before.
#include "lights/shapes.glsl"

const uint NONE = 0xFFFFFFFFu;
// A leader keeps its place until another light matters this many times as much.
const float HYSTERESIS = 1.5;

float outer_cosine(vec4 cone) {
    return is_spot(cone) ? clamp(-cone.w / length(cone.xyz), 0.0, 1.0) : 0.0;
}

// Its brightness, times how large the bright middle of its reach looks, times how much of its reach
// is in view. The last falls to 0 as the light leaves the frustum.
float importance(wn_visible_light light) {
    vec3 axis = is_spot(light.cone) ? normalize(light.cone.xyz) : vec3(0.0);
    vec3 middle = light.position.xyz + axis * (0.25 * light.range);
    float clearance = 0.0;
    for (int i = 0; i < 6; i++) {
        clearance = min(clearance, dot(params.planes[i], vec4(middle, 1.0)));
    }
    float in_view = max(1.0 + clearance / light.range, 0.0), cosine = outer_cosine(light.cone);
    vec3 apart = (middle - params.axis.xyz * dot(middle, params.axis.xyz)) * (4.0 / light.range);
    return dot(vec3(light.red, light.green, light.blue), vec3(0.2126, 0.7152, 0.0722)) *
           sqrt(1.0 - cosine * cosine) * in_view * in_view / (1.0 + dot(apart, apart));
}

// A number that rises with the importance; 0 only for a light that casts no shadow.
uint score_of(uint place) {
    wn_visible_light light = lights[place];
    uvec4 index = uvec4(light.index);
    bool led = params.first == 0u && (any(equal(before.leaders[0], index)) || any(equal(before.leaders[1], index)));
    uint score = floatBitsToUint(importance(light) * (led ? HYSTERESIS : 1.0)) & 0x7FFFFFFFu;
    return (light.flags & WN_LIGHT_RECORD_NO_SHADOW) != 0u ? 0u : score + 1u;
}

// Four places of a list whose scores fall.
struct Ranks {
    uvec4 scores, places;
};

// `above` is the score and place just before them.
Ranks with_light(Ranks ranks, uvec2 above, uvec2 light) {
    uvec4 score = uvec4(light.x), scores_above = uvec4(above.x, ranks.scores.xyz);
    bvec4 beaten = greaterThan(score, ranks.scores), pushed = greaterThan(score, scores_above);
    return Ranks(mix(mix(ranks.scores, score, beaten), scores_above, pushed),
                 mix(mix(ranks.places, uvec4(light.y), beaten), uvec4(above.y, ranks.places.xyz), pushed));
}

Ranks without_first(Ranks ranks, uvec2 below) {
    return Ranks(uvec4(ranks.scores.yzw, below.x), uvec4(ranks.places.yzw, below.y));
}

shared uint top_scores[WN_SHADOW_SLOTS];
shared uint leaders[WN_SHADOW_SLOTS]; // places among the lights in view, by rank; then NONE

// Each thread keeps the best eight of its own lights, and the workgroup takes the best of all once
// for each slot. A tie goes to the lower place, and so to the lower index.
void find_leaders() {
    uint lane = gl_LocalInvocationIndex;
    if (lane < WN_SHADOW_SLOTS) {
        top_scores[lane] = 0u;
        leaders[lane] = NONE;
    }
    Ranks upper = Ranks(uvec4(0u), uvec4(NONE)), lower = upper;
    for (uint place = lane, count = header.count; place < count; place += gl_WorkGroupSize.x) {
        uvec2 light = uvec2(score_of(place), place);
        lower = with_light(lower, uvec2(upper.scores.w, upper.places.w), light);
        upper = with_light(upper, light, light);
    }
    barrier();

    for (uint rank = 0u; rank < params.slot_count; rank++) {
        atomicMax(top_scores[rank], upper.scores.x);
        barrier();
        if (upper.scores.x == top_scores[rank]) {
            atomicMin(leaders[rank], upper.places.x);
        }
        barrier();
        if (upper.places.x == leaders[rank]) {
            upper = without_first(upper, uvec2(lower.scores.x, lower.places.x));
            lower = without_first(lower, uvec2(0u, NONE));
        }
    }
}
