// Where a regiment is on its way from its camp to the front, and each unit's place. Both follow from
// the kernel's `counts`, `marches`, `clock` and `march_length` alone.

const float LANE_WIDTH = 44.0, NO_MANS_LAND = 20.0, QUARTER_TURN = 1.5708;

struct March {
    vec2 head;     // the middle of its first rank
    vec2 halt;     // where that is when the march ends
    float forward; // +1 toward the east
    float seconds; // since the last march ended and this one began
    float speed;
    uint wave;
};

float front_at(float z) {
    return 38.0 * sin(z / 150.0) + 14.0 * sin(z / 53.0 + 1.0);
}

March march_of(uint regiment) {
    uint side = regiment & 1u, lane = regiment / 2u % counts.z, place = regiment / 2u / counts.z;
    float lead = float(place) + 0.7 * chance(2u * lane + side, 1u) + 0.3 * chance(regiment, 1u);
    float progress = clock.x + lead / float(counts.w);
    float z = (float(lane) - 0.5 * float(counts.z - 1u)) * LANE_WIDTH + 4.0 * chance(regiment, 2u);

    March march;
    march.forward = side == 0u ? 1.0 : -1.0;
    march.seconds = fract(progress) * clock.w;
    march.wave = marches + uint(progress);
    march.halt = vec2(front_at(z) - march.forward * NO_MANS_LAND, z);
    float way = front_at(z) + march.forward * march_length;
    march.head = march.halt - vec2(way * (1.0 - fract(progress)), 0.0);
    march.speed = abs(way) / clock.w;
    return march;
}

// From the regiment's head.
vec2 place_in_ranks(uint index, March march) {
    uint member = index % uint(ARMY_REGIMENT);
    vec2 spot = vec2(member / uint(ARMY_FILES), member % uint(ARMY_FILES));
    spot += 0.25 * vec2(chance(index, 3u), chance(index, 4u)) - vec2(0.0, 0.5 * (ARMY_FILES - 1));
    bool mounted = troop_of(index / uint(ARMY_REGIMENT)) == KNIGHTS;
    return spot * ARMY_SPACING * vec2(-march.forward * (mounted ? 2.0 : 1.0), 1.0);
}

// Its own place in the fray. That drifts, so that it comes upon an enemy sooner or later.
vec2 place_at_front(uint index, March march) {
    float drift = clock.z * 0.03 + 6.28 * chance(index, 5u);
    float z = march.halt.y + place_in_ranks(index, march).y + 9.0 * sin(drift);
    return vec2(front_at(z) + 8.0 * sin(1.7 * drift) + 20.0 * (chance(index, 6u) - 0.5), z);
}
