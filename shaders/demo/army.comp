#version 450 core
// One step of the battle. Each regiment marches from its camp to the front, again and again. There
// its units break ranks and fight the nearest enemy; one that falls rejoins the regiment's next march.
// A unit writes only its own records, and sees others only as they stood at the last step.
#include "demo/army.glsl"

layout(local_size_x = 64) in;

float wn_terrain_height(vec2 xz);

layout(std430, binding = 0) buffer Units { army_unit units[]; };
layout(std430, binding = 1) writeonly buffer Poses { army_pose poses[]; };
layout(std430, binding = 2) readonly buffer Nearest { uint nearest[]; };
layout(std430, binding = 3) readonly buffer OldSensors { vec4 old_sensors[]; };
layout(std430, binding = 4) writeonly buffer NewSensors { vec4 new_sensors[]; };
layout(std430, binding = 5) buffer Tally { army_tally tally; };
layout(std430, binding = 6) writeonly buffer Snapshot { army_tally snapshot; };

layout(location = 0) uniform uvec4 counts; // units, regiments, lanes, regiments of a side in a lane
layout(location = 1) uniform uint marches; // that the first regiment has completed
layout(location = 2) uniform vec4 clock;   // share of its current march, step, seconds, march time
layout(location = 3) uniform float march_length;
layout(location = 4) uniform bool first_step;
layout(location = 5) uniform bool take_snapshot;
layout(location = 6) uniform float model_scale;
layout(location = 7) uniform uint models[2 * (ARMY_TROOPS + 1)]; // red, blue; standards last

const float LANE_WIDTH = 44.0, NO_MANS_LAND = 16.0, SIGHT = 6.0, LEASH = 5.0, REACH = 1.9;
const float CHARGE_SPEED = 4.0, LYING_SECONDS = 5.0, RALLY_SECONDS = 25.0;
const float SIZE = 1.2, QUARTER_TURN = 1.5708;
#define FALLEN uintBitsToFloat(0x7f800000u) // the scan passes over what is not finite

struct March {
    vec2 middle;
    float forward; // +1 toward the east
    float share;   // of the way to the front
    uint wave;
};

float front_at(float z) {
    return 38.0 * sin(z / 150.0) + 14.0 * sin(z / 53.0 + 1.0);
}

March march_of(uint regiment) {
    uint side = regiment & 1u, lane = regiment / 2u % counts.z, place = regiment / 2u / counts.z;
    float lead = float(place) + 0.7 * chance(2u * lane + side, 1u) + 0.3 * chance(regiment, 1u);
    float progress = clock.x + lead / float(counts.w);

    March march;
    march.forward = side == 0u ? 1.0 : -1.0;
    march.share = fract(progress);
    march.wave = marches + uint(progress);
    float z = (float(lane) - 0.5 * float(counts.z - 1u)) * LANE_WIDTH + 8.0 * chance(regiment, 2u);
    float behind = NO_MANS_LAND + march_length * (1.0 - march.share);
    march.middle = vec2(front_at(z) * march.share - march.forward * behind, z);
    return march;
}

vec2 place_in_ranks(uint index, March march) {
    uint member = index % uint(ARMY_REGIMENT);
    vec2 spot = vec2(member / uint(ARMY_FILES), member % uint(ARMY_FILES)) + 0.5;
    spot += 0.3 * vec2(chance(index, 3u), chance(index, 4u)) - 0.5 * vec2(ARMY_RANKS, ARMY_FILES);
    bool mounted = troop_of(index / uint(ARMY_REGIMENT)) == KNIGHTS;
    return march.middle + spot * ARMY_SPACING * vec2(mounted ? 1.7 : 1.0, 1.0);
}

// Its own place in the fray. That drifts, so that it comes upon an enemy sooner or later.
vec2 place_at_front(uint index, March march) {
    float drift = clock.z * 0.03 + 6.28 * chance(index, 5u);
    float z = place_in_ranks(index, march).y + 9.0 * sin(drift);
    return vec2(front_at(z) + 8.0 * sin(1.7 * drift) + 16.0 * (chance(index, 6u) - 0.5), z);
}

void move_toward(inout army_unit unit, vec2 goal, float stop_short) {
    vec2 way = goal - vec2(unit.x, unit.z);
    float gap = length(way);
    if (gap < 0.01)
        return;
    float turn = mod(atan(way.x, way.y) - unit.heading + 3.1416, 6.2832) - 3.1416;
    unit.heading += turn * min(6.0 * clock.y, 1.0);
    // Two that run at each other must not pass, however long the step.
    float stride = min((gap - stop_short) * (stop_short > 0.0 ? 0.5 : 1.0), CHARGE_SPEED * clock.y);
    unit.x += way.x / gap * stride;
    unit.z += way.y / gap * stride;
}

// Returns whether it is trading blows. It chases no enemy far from its own place, or whole regiments
// would end up on one spot.
bool fight(uint index, inout army_unit unit, March march) {
    vec2 place = place_at_front(index, march);
    uint enemy = first_step ? ~0u : nearest[index];
    vec2 there = enemy == ~0u ? vec2(FALLEN) : old_sensors[enemy].xz;
    bool seen = there.x != FALLEN;
    bool within_reach = seen && distance(there, vec2(unit.x, unit.z)) < 1.25 * REACH;
    bool chased = seen && distance(there, place) < LEASH;
    move_toward(unit, chased ? there : place, chased ? REACH : 0.0);
    if (within_reach)
        unit.health -= clock.y / mix(5.0, 22.0, chance(index, unit.generation));
    if (unit.health <= 0.0) {
        unit.health = 0.0;
        atomicAdd(tally.fallen[unit.side >> 1], 1u);
    }
    return within_reach;
}

void join_ranks(inout army_unit unit, March march) {
    unit.generation++;
    unit.wave = march.wave;
    unit.health = 0.01;
}

// The battle starts in full swing: a regiment that has just set out still has units at the front.
army_unit enlist(uint index, uint regiment, uint troop, March march) {
    uint side = regiment & 1u;
    vec2 place = place_at_front(index, march);
    bool at_front = march.share * clock.w < 8.0 + 26.0 * chance(index, 7u);
    return army_unit(place.x, place.y, 6.28 * chance(index, 8u), at_front ? chance(index, 9u) : 1.0,
                     march.wave - uint(at_front), 1u, models[2u * troop + side], 1u << side,
                     2u >> side);
}

vec4 turned_and_leaning(float heading, float lean) {
    vec2 turn = vec2(sin(0.5 * heading), cos(0.5 * heading));
    vec2 tilt = vec2(sin(0.5 * lean), cos(0.5 * lean));
    return vec4(turn.y * tilt.x, turn.x * tilt.y, -turn.x * tilt.x, turn.y * tilt.y);
}

void pose_unit(uint index, army_unit unit, bool marching, bool fighting) {
    vec3 position = vec3(unit.x, max(wn_terrain_height(vec2(unit.x, unit.z)), -0.6), unit.z);
    bool mounted = troop_of(index / uint(ARMY_REGIMENT)) == KNIGHTS;
    bool alive = unit.health > 0.0;
    float beat = sin(clock.z * 5.0 + (marching ? 1.2 : 60.0) * chance(index, 10u));
    float lean = fighting ? 0.1 + 0.3 * beat : marching ? 0.04 * beat : 0.2;
    float lift = 0.14 * abs(beat);
    uint sound = fighting ? ARMY_SOUND_CLASH : mounted ? ARMY_SOUND_HOOVES : ARMY_SOUND_MARCH;
    float power = fighting ? 1.0 : 0.12;
    if (!alive) {
        lean = max(2.5 * unit.health, -QUARTER_TURN);
        lift = min(0.2, 0.6 * (unit.health + LYING_SECONDS) - 1.0);
        sound = ARMY_SOUND_CRY;
        power = unit.health > -0.9 ? 1.5 : 0.0;
    }
    float size = SIZE * (marching ? unit.health : 1.0); // a replacement grows in with its health
    poses[index] = army_pose(vec4(position + vec3(0, lift, 0), size * model_scale),
                             turned_and_leaning(unit.heading, lean), vec4(position, power),
                             uvec4(unit.generation * ARMY_SOUNDS + sound, sound, hash(index, 11u), 0));
    // Those still in ranks can be found, but look for nobody.
    new_sensors[index] = vec4(alive ? unit.x : FALLEN, position.yz, marching ? -1.0 : SIGHT);
}

void step_unit(uint index) {
    uint regiment = index / uint(ARMY_REGIMENT);
    March march = march_of(regiment);
    army_unit unit = first_step ? enlist(index, regiment, troop_of(regiment), march) : units[index];

    bool fighting = false;
    if (unit.health <= -LYING_SECONDS) {
        join_ranks(unit, march);
        atomicAdd(tally.replaced, 1u);
    } else if (unit.health <= 0.0) {
        unit.health -= clock.y;
    } else if (unit.wave != march.wave) {
        fighting = fight(index, unit, march);
    }
    bool marching = unit.health > 0.0 && unit.wave == march.wave;
    if (marching) {
        vec2 place = place_in_ranks(index, march);
        unit.x = place.x;
        unit.z = place.y;
        unit.heading = march.forward * QUARTER_TURN;
        unit.health = min(unit.health + clock.y, 1.0);
    }
    units[index] = unit;
    pose_unit(index, unit, marching, fighting);
}

// A standard stays at the front for as long as most of its units do. Then it sinks, and rises again
// among the ranks that they have rejoined.
void step_standard(uint index, uint regiment) {
    March march = march_of(regiment);
    float seconds = march.share * clock.w;
    bool at_front = seconds < RALLY_SECONDS;
    if (at_front) {
        float behind = max(NO_MANS_LAND - CHARGE_SPEED * seconds, 4.0);
        march.middle.x = front_at(march.middle.y) - march.forward * behind;
    }
    float raised = smoothstep(0.0, 4.0, abs(seconds - RALLY_SECONDS));
    float height = wn_terrain_height(march.middle);
    float rise = wn_terrain_height(march.middle + vec2(8.0 * march.forward, 0)) - height;
    vec3 position = vec3(march.middle.x, max(height, -0.6), march.middle.y);
    float importance = raised * (1.0 + chance(regiment, 12u));

    units[index].generation = march.wave + uint(!at_front);
    units[index].model = models[2u * uint(ARMY_TROOPS) + (regiment & 1u)];
    vec3 foot = position - vec3(0, 13.0 * (1.0 - raised), 0);
    poses[index] = army_pose(vec4(foot, SIZE * model_scale),
                             turned_and_leaning(march.forward * QUARTER_TURN, -atan(rise / 8.0)),
                             vec4(position + vec3(0, 14, 0), importance), uvec4(0));
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < counts.x)
        step_unit(index);
    else if (index < counts.x + counts.y)
        step_standard(index, index - counts.x);

    // For the overlay, so it may hold any share of this step's losses.
    if (take_snapshot && index == 0u) {
        snapshot.fallen[0] = atomicOr(tally.fallen[0], 0u);
        snapshot.fallen[1] = atomicOr(tally.fallen[1], 0u);
        snapshot.replaced = atomicOr(tally.replaced, 0u);
    }
}
