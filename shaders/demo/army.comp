#version 450 core
// One step of the battle. Each regiment marches from its camp to the front, again and again. There
// its units break ranks and fight the nearest enemy; one that falls rejoins the regiment's next march.
// A unit sees others only as they stood at the last step.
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
layout(std430, binding = 7) buffer Cells { uint cells[]; };

layout(location = 0) uniform uvec4 counts; // units, regiments, lanes, regiments of a side in a lane
layout(location = 1) uniform uint marches; // that the first regiment has completed
layout(location = 2) uniform vec4 clock;   // share of its current march, step, seconds, march time
layout(location = 3) uniform float march_length;
layout(location = 4) uniform uint steps; // before this one
layout(location = 5) uniform vec3 camera[2]; // where it is, and where it looks
layout(location = 7) uniform bool has_one_clip;
layout(location = 8) uniform bool take_snapshot;
layout(location = 9) uniform float model_scale;
layout(location = 10) uniform uvec2 chosen; // a record's index and generation
layout(location = 11) uniform uint models[2 * ARMY_FIGURES]; // red, blue
layout(location = 21) uniform uvec2 clips[ARMY_FIGURES * ARMY_CLIPS];

#include "demo/army_crowd.glsl"
#include "demo/army_march.glsl"

const float SIGHT = 6.0, LEASH = 6.0, RUN_SPEED = 4.0, GALLOP_SPEED = 7.5;
const float CAMERA_ROOM = 2.2, CAMERA_LOW = 4.5; // units make way for a camera below this height
const float FALL_SECONDS = 1.6, LYING_SECONDS = 9.0, VOLLEY_SECONDS = 7.0, RALLY_SECONDS = 25.0;
const float ADVANCE_SECONDS = 8.0; // for which a bearer goes on, after his regiment breaks ranks
const uint PLAY_KEEP = 1u, PLAY_PAUSED = 4u; // as in animation.h
#define FALLEN uintBitsToFloat(0x7f800000u) // the scan passes over what is not finite

float ground_at(vec2 place) {
    return max(wn_terrain_height(place), -0.6);
}

uint troop_at(uint index) {
    return troop_of(index / uint(ARMY_REGIMENT));
}

// Two who fight stand the sum of theirs apart.
float reach_of(uint troop) {
    return troop == KNIGHTS ? 1.85 : troop == PIKEMEN ? 1.55 : 0.9;
}

float blows_a_second(uint index) {
    return mix(0.6, 0.8, chance(index, 13u)) * (troop_at(index) >= ARCHERS ? 0.65 : 1.0);
}

// Its fraction is the phase of the unit's strike.
float blows_by(uint index, float seconds) {
    return seconds * blows_a_second(index) + chance(index, 10u);
}

// Returns the angle that is left.
float turn_toward(inout army_unit unit, vec2 way, uint troop) {
    float turn = mod(atan(way.x, way.y + 1e-6) - unit.heading + 3.1416, 6.2832) - 3.1416;
    float most = (troop == KNIGHTS ? 2.5 : 6.0) * clock.y;
    unit.heading += clamp(turn, -most, most);
    return max(abs(turn) - most, 0.0);
}

void shift(inout army_unit unit, vec2 way, float most) {
    way *= min(1.0, most / max(length(way), 1e-6));
    unit.x += way.x;
    unit.z += way.y;
}

bool is_blocked(vec2 way, vec2 crowding, bool moving) {
    return dot(crowding, way) < (moving ? -0.3 : -0.02) * length(way);
}

// It goes only where it faces, so that its feet match the ground. Returns its speed.
float walk(inout army_unit unit, uint troop, vec2 way, float left, vec2 crowding) {
    bool charges = left > (unit.clip == ARMY_CLIP_CHARGE ? 1.5 : 5.0);
    unit.clip = charges ? ARMY_CLIP_CHARGE : ARMY_CLIP_MARCH;
    float speed = !charges ? ARMY_MARCH_SPEED : troop == KNIGHTS ? GALLOP_SPEED : RUN_SPEED;
    float turn = turn_toward(unit, way / max(length(way), 0.01) + 1.5 * crowding, troop);
    speed = min(speed * max(cos(turn), 0.3), left / max(clock.y, 1e-3));
    shift(unit, vec2(sin(unit.heading), cos(unit.heading)) * speed * clock.y, left);
    return speed;
}

void strike(uint index, uint enemy) {
    float landed = floor(blows_by(index, clock.z) - ARMY_BLOW) -
                   floor(blows_by(index, clock.z - clock.y) - ARMY_BLOW);
    if (landed > 0.0)
        deal_blows(enemy, uint(landed));
}

void suffer(uint index, inout army_unit unit, uint troop, uint blows) {
    float armour = troop == KNIGHTS ? 0.5 : 1.0;
    unit.health -= float(blows) * armour * mix(0.34, 0.75, chance(index, unit.generation));
    if (unit.health <= 0.0) {
        unit.health = 0.0;
        unit.clip = ARMY_CLIP_FALL_BACK + uint(chance(index, unit.generation + 99u) < 0.4);
        atomicAdd(tally.fallen[unit.side >> 1], 1u);
    }
}

bool shoots_volleys(army_unit unit, uint troop, March march) {
    return troop == ARCHERS && unit.wave + 1u == march.wave && march.seconds < VOLLEY_SECONDS;
}

// Returns its speed. It runs through the enemy to its own place, unless it is badly hurt on the way,
// and chases nobody far from there. Otherwise the fray would be one crush along a line.
float fight(uint index, inout army_unit unit, uint troop, March march, float ground) {
    vec2 here = vec2(unit.x, unit.z), place = place_at_front(index, march);
    uint enemy = steps == 0u ? ~0u : nearest[index];
    vec2 there = enemy == ~0u ? vec2(FALLEN) : old_sensors[enemy].xz;
    bool seen = there.x != FALLEN;
    float gap = seen ? distance(here, there) : 1e9;
    float stand_off = reach_of(troop) + reach_of(troop_at(enemy));
    bool moving = unit.clip == ARMY_CLIP_MARCH || unit.clip == ARMY_CLIP_CHARGE;

    vec2 crowding = overlap(index, here), from_eye = here - camera[0].xz;
    bool eye_is_low = camera[0].y - ground < CAMERA_LOW;
    float room = eye_is_low ? CAMERA_ROOM + reach_of(troop) - length(from_eye) : -1e9;
    vec2 out_of_way = from_eye - 0.9 * camera[1].xz * dot(from_eye, camera[1].xz); // aside, not ahead
    out_of_way /= max(length(out_of_way), 0.01);
    crowding += out_of_way * max(room + 0.5, 0.0);

    vec2 way = place - here;
    float left = length(way) > (moving ? 0.5 : 2.5) ? length(way) : 0.0;
    bool chases = seen && distance(there, place) < LEASH;
    bool engages = chases || unit.health < 0.6 || troop == ARCHERS;
    if (chases) {
        way = there - here;
        left = 0.5 * (gap - stand_off); // two that run at each other must not pass
    }

    float speed = 0.0;
    if (room > (moving ? 0.0 : 0.5)) {
        speed = walk(unit, troop, out_of_way, room + 0.5, vec2(0.0));
    } else if (engages && gap < (troop == ARCHERS ? SIGHT : 1.2 * stand_off)) {
        turn_toward(unit, there - here, troop);
        bool thrusts = troop == ARCHERS || chance(index, enemy) < 0.45;
        unit.clip = thrusts ? ARMY_CLIP_THRUST : ARMY_CLIP_STRIKE;
        strike(index, enemy);
        float misplaced = gap - clamp(gap, 0.9 * stand_off, troop == ARCHERS ? SIGHT : 1.1 * stand_off);
        crowding += (there - here) / max(gap, 0.01) * misplaced;
    } else if (shoots_volleys(unit, troop, march)) {
        unit.clip = ARMY_CLIP_STRIKE;
    } else if (left > 0.0 && !is_blocked(way, crowding, moving)) {
        speed = walk(unit, troop, way, left, crowding);
    } else {
        turn_toward(unit, left > 0.0 ? way : seen ? there - here : vec2(march.forward, 0.0), troop);
        unit.clip = ARMY_CLIP_STAND;
    }
    if (speed == 0.0 || length(crowding) > 0.7) // otherwise it steers round them
        shift(unit, 0.5 * crowding, (1.0 + 4.0 * max(room - 0.7, 0.0)) * clock.y);
    return speed;
}

// The camera may start in the fray. Those around it start farther out, as if they had made way.
vec2 clear_of_camera(vec2 place, uint troop) {
    const float RING = 8.0;
    vec2 from_eye = place - camera[0].xz;
    float gap = max(length(from_eye), 0.01);
    if (gap > RING || camera[0].y - ground_at(place) >= CAMERA_LOW)
        return place;
    return camera[0].xz + from_eye / gap * mix(CAMERA_ROOM + reach_of(troop), RING, gap / RING);
}

// The battle starts in full swing: a regiment that has just set out still has units at the front.
army_unit enlist(uint index, uint troop, March march) {
    uint side = index / uint(ARMY_REGIMENT) & 1u;
    bool at_front = march.seconds < 8.0 + 26.0 * chance(index, 7u);
    bool in_ranks = march.seconds < (troop == ARCHERS ? VOLLEY_SECONDS : 3.0);
    vec2 place = in_ranks ? march.halt + place_in_ranks(index, march) : place_at_front(index, march);
    place = clear_of_camera(place, troop);
    float heading = march.forward * QUARTER_TURN + (in_ranks ? 0.0 : 2.0 * chance(index, 8u) - 1.0);
    return army_unit(place.x, place.y, heading, at_front ? 0.01 + 0.99 * chance(index, 9u) : 1.0,
                     march.wave - uint(at_front), 1u, models[2u * troop + side], 1u << side,
                     2u >> side, ARMY_CLIP_STAND, 1u);
}

vec4 turned_and_leaning(float heading, float lean) {
    vec2 turn = vec2(sin(0.5 * heading), cos(0.5 * heading));
    vec2 tilt = vec2(sin(0.5 * lean), cos(0.5 * lean));
    return vec4(turn.y * tilt.x, turn.x * tilt.y, -turn.x * tilt.x, turn.y * tilt.y);
}

// `speed` is in the model's metres. The phase counts only when the clip changes.
void play(inout army_pose pose, uint index, uint figure, uint clip, float speed, float fell) {
    vec2 strides = figure == KNIGHTS ? vec2(ARMY_HORSE_WALK_STRIDE, ARMY_GALLOP_STRIDE)
                                     : vec2(ARMY_WALK_STRIDE, ARMY_RUN_STRIDE);
    vec2 timing = vec2(chance(index, 14u), mix(0.22, 0.3, chance(index, 15u)));
    if (has_one_clip)
        timing.y = clip >= ARMY_CLIP_FALL_BACK ? 0.0 : mix(0.9, 1.1, chance(index, 15u));
    else if (clip >= ARMY_CLIP_FALL_BACK)
        timing = vec2(min(fell, FALL_SECONDS), 1.0) / FALL_SECONDS;
    else if (clip >= ARMY_CLIP_STRIKE)
        timing = vec2(fract(blows_by(index, clock.z)), blows_a_second(index));
    else if (clip != ARMY_CLIP_STAND)
        timing.y = speed / (clip == ARMY_CLIP_MARCH ? strides.x : strides.y);

    uvec2 handle = clips[has_one_clip ? 0u : figure * ARMY_CLIPS + clip];
    pose.clip_index = handle.x;
    pose.clip_generation = handle.y;
    pose.phase = timing.x;
    pose.speed = timing.y;
    pose.fade = clip >= ARMY_CLIP_FALL_BACK ? 0.15 : 0.25;
    pose.play_flags = PLAY_KEEP | (pose.speed == 0.0 ? PLAY_PAUSED : 0u);
    pose.unused = uint[](0u, 0u);
}

void pose_unit(uint index, army_unit unit, uint troop, bool marching, float speed, float ground) {
    bool alive = unit.health > 0.0, striking = unit.clip >= ARMY_CLIP_STRIKE;
    uint sound = !alive ? ARMY_SOUND_CRY : striking ? ARMY_SOUND_CLASH
               : troop == KNIGHTS ? ARMY_SOUND_HOOVES : ARMY_SOUND_MARCH;
    float power = !alive ? (unit.health > -0.9 ? 1.5 : 0.0) : striking ? 1.0 : 0.12;
    float sunk = max(0.5 * (2.0 - LYING_SECONDS - unit.health), 0.0);
    float lean = has_one_clip ? clamp(2.5 * unit.health, -QUARTER_TURN, 0.0) : 0.0;
    float size = ARMY_SIZE * mix(0.95, 1.05, chance(index, 16u));
    float grown = marching ? unit.health : 1.0; // a replacement grows in with its health

    army_pose pose;
    pose.position_and_scale = vec4(unit.x, ground - sunk, unit.z, size * grown * model_scale);
    pose.rotation = turned_and_leaning(unit.heading, lean);
    pose.signal = vec4(unit.x, ground, unit.z, power);
    pose.sound = uvec4(unit.generation * ARMY_SOUNDS + sound, sound, hash(index, 11u), 0);
    play(pose, index, troop, unit.clip, speed / size, -unit.health);
    poses[index] = pose;
    // Those still in ranks can be found, but look for nobody.
    new_sensors[index] = vec4(alive ? unit.x : FALLEN, ground, unit.z, marching ? -1.0 : SIGHT);
}

uint layers_of(uint index, uint generation) {
    return uvec2(index, generation) == chosen ? 1u | ARMY_LAYER_CHOSEN : 1u;
}

void step_unit(uint index) {
    uint troop = troop_at(index);
    March march = march_of(index / uint(ARMY_REGIMENT));
    army_unit unit = steps == 0u ? enlist(index, troop, march) : units[index];

    float speed = 0.0;
    uint blows = take_blows(index);
    if (unit.health <= -LYING_SECONDS) {
        unit.generation++;
        unit.wave = march.wave;
        unit.health = 0.01;
        atomicAdd(tally.replaced, 1u);
    } else if (unit.health <= 0.0) {
        unit.health -= clock.y;
    } else if (unit.wave != march.wave) {
        speed = fight(index, unit, troop, march, old_sensors[index].y);
        suffer(index, unit, troop, blows);
    }
    bool marching = unit.health > 0.0 && unit.wave == march.wave;
    if (marching) {
        vec2 place = march.head + place_in_ranks(index, march);
        unit.x = place.x;
        unit.z = place.y;
        unit.heading = march.forward * QUARTER_TURN;
        unit.health = min(unit.health + clock.y, 1.0);
        unit.clip = ARMY_CLIP_MARCH;
        speed = march.speed;
    }
    vec2 place = vec2(unit.x, unit.z);
    if (unit.health > 0.0 && (!marching || march.seconds > clock.w - 10.0))
        occupy(index, place);
    unit.layers = layers_of(index, unit.generation);
    units[index] = unit;
    pose_unit(index, unit, troop, marching, speed, ground_at(place));
}

// A bearer stays at the front for as long as most of his regiment does. Then he falls, and another
// rises before the ranks that they have rejoined.
void step_standard(uint index, uint regiment) {
    March march = march_of(regiment);
    bool at_front = march.seconds < RALLY_SECONDS;
    float fell = at_front ? march.seconds - (RALLY_SECONDS - 6.0) : -1.0;
    float ahead = 2.0 + (at_front ? march.speed * min(march.seconds, ADVANCE_SECONDS) : 0.0);
    vec2 place = (at_front ? march.halt : march.head) + vec2(march.forward * ahead, 0.0);
    uint clip = fell > 0.0 ? ARMY_CLIP_FALL_BACK
              : at_front && march.seconds > ADVANCE_SECONDS ? ARMY_CLIP_STAND : ARMY_CLIP_MARCH;

    float raised = smoothstep(0.0, 3.0, abs(march.seconds - RALLY_SECONDS));
    float ground = ground_at(place);
    float rise = ground - ground_at(place - vec2(10.0 * march.forward, 0.0));
    float sunk = (1.0 - raised) * (at_front ? 3.0 : 8.0);

    uint generation = march.wave + uint(!at_front);
    units[index].generation = generation;
    units[index].layers = layers_of(index, generation);
    units[index].model = models[2u * ARMY_BEARER + (regiment & 1u)];
    army_pose pose;
    pose.position_and_scale = vec4(place.x, ground - sunk, place.y, ARMY_SIZE * model_scale);
    pose.rotation = turned_and_leaning(march.forward * QUARTER_TURN, -atan(rise / 10.0));
    pose.signal = vec4(place.x, ground + 14.0, place.y, raised * (1.0 + chance(regiment, 12u)));
    pose.sound = uvec4(0);
    play(pose, index, ARMY_BEARER, clip, march.speed / ARMY_SIZE, fell);
    poses[index] = pose;
    new_sensors[index] = vec4(place.x, ground, place.y, -1.0);
    if (at_front && fell <= 0.0)
        occupy(index, place);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    bool only_chooses = steps > 0u && clock.y == 0.0; // in a pause
    if (only_chooses) {
        if (index < counts.x + counts.y)
            units[index].layers = layers_of(index, units[index].generation);
        return;
    }
    if (index < counts.x)
        step_unit(index);
    else if (index < counts.x + counts.y)
        step_standard(index, index - counts.x);
    if (index < counts.x + counts.y)
        clear_cell(index);

    // For the overlay, so it may hold any share of this step's losses.
    if (take_snapshot && index == 0u) {
        snapshot.fallen[0] = atomicOr(tally.fallen[0], 0u);
        snapshot.fallen[1] = atomicOr(tally.fallen[1], 0u);
        snapshot.replaced = atomicOr(tally.replaced, 0u);
    }
}
