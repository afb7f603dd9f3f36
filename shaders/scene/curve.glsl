// Sort keys. From the top: a bit for a mover, 5 for a class of size, and 26 for a place along a
// Hilbert curve. Needs Clusters.
//
// The curve runs through a lattice of 2^63 cells or more, which no choice of bounds can make too
// coarse. A place is then told by the samples that it lies between and its distance from the nearer
// one, as a small float. So the key's bits go where the objects are, however lopsided the world.
#include "scene/slots.glsl"

const uint KEY_MOVER = 1u << 31, KEY_VACANT = ~0u;
const uint PLACE_BITS = 26u, DISTANCE_BITS = 17u;
const uint KEY_NOTHING_TO_SHOW = 31u << PLACE_BITS; // last in a zone, where it shifts no cluster
const uint NO_FLAT_AXIS = 3u;

// Cells between neighbouring samples, and a flat lattice's cells in the depth of a layer.
const float FLAT_CELLS = 1024.0, SOLID_CELLS = 64.0, LAYER_CELLS = 8.0 * FLAT_CELLS;

// The lattice repeats, each lap with an offset of its own. The centre lies a third of the way into
// a cell at every level, and so never near a border at which the curve parts for long.
uvec3 cell_of(vec3 position, uvec3 bits) {
    vec3 period = vec3(uvec3(1u) << bits);
    vec3 cell = floor(clamp(position, -1e15, 1e15));
    vec3 lap = floor(cell / period + 1.0 / 3.0);
    uvec3 laps = uvec3(ivec3(clamp(lap, -1e9, 1e9))) * uvec3(0x9E3779B9u, 0x85EBCA6Bu, 0xC2B2AE35u);
    uvec3 offset = (laps.x + laps.y + laps.z) * uvec3(1u, 0x27D4EB2Fu, 0x165667B1u) >> 32u - bits;
    return (uvec3(ivec3(cell - lap * period)) + 0x55555555u / (uvec3(1u) << 32u - bits) + offset) &
           (uvec3(1u) << bits) - 1u;
}

// One axis's say, at one bit, in how the finer bits are turned: it mirrors the first axis, or
// trades places with it.
void turn(inout uint first, inout uint axis, uint bit) {
    uint finer = bit - 1u;
    uint traded = (axis & bit) != 0u ? 0u : (first ^ axis) & finer;
    first ^= (axis & bit) != 0u ? finer : traded;
    axis ^= traded;
}

// Hilbert's curve never jumps, so any run of it is compact; a Morton run can span the world.
// Here and below, a uvec2 is a 64-bit number with its high word first.
uvec2 hilbert(uvec3 cell, uint bits, bool solid) {
    uint axes = solid ? 3u : 2u;
    uvec2 code = uvec2(0u);
    for (uint bit = 1u << (bits - 1u); bit > 0u; bit >>= 1) {
        uvec3 set = min(cell & bit, 1u);
        uint digit = (set.x << 2 | set.y << 1 | set.z) >> 3u - axes;
        code = uvec2(code.x << axes | code.y >> 32u - axes, code.y << axes | digit);
        cell.x ^= set.x * (bit - 1u);
        turn(cell.x, cell.y, bit);
        if (solid) {
            turn(cell.x, cell.z, bit);
        }
    }
    for (uint shift = 1u; shift < 32u; shift *= 2u) {
        code ^= code >> shift; // from Gray code to a number
    }
    return uvec2(code.x, code.y ^ -(code.x & 1u));
}

// Where objects lie in sheets, a curve in their plane is tighter. Each layer then has its own.
uvec2 place_on_curve(vec3 position, vec4 center, uint flat_axis) {
    bool solid = flat_axis == NO_FLAT_AXIS;
    vec3 cells = (position - center.xyz) * center.w;
    cells = flat_axis == 0u ? cells.yzx : flat_axis == 1u ? cells.xzy : cells;
    cells.z = solid ? cells.z : cells.z / LAYER_CELLS + 0.5;
    uvec3 bits = solid ? uvec3(21u) : uvec3(26u, 26u, 12u);
    uvec3 cell = cell_of(cells, bits);
    return hilbert(cell, bits.x, solid) | uvec2(solid ? 0u : cell.z << 20, 0u);
}

bool comes_before(uvec2 a, uvec2 b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

// From `a` on to `b`, in 6 bits of exponent and 11 of fraction.
uint short_distance(uvec2 a, uvec2 b) {
    uint borrow, low = usubBorrow(b.y, a.y, borrow);
    float whole = float(b.x - a.x - borrow) * 4294967296.0 + float(low) + 1.0;
    return min(floatBitsToUint(whole) - floatBitsToUint(1.0) >> 12, (1u << DISTANCE_BITS) - 1u);
}

uint short_place(uint zone, uvec2 place) {
    uint interval = 0u;
    uvec2 lower = uvec2(0u), upper = uvec2(~0u);
    for (uint stride = WN_CURVE_SAMPLES / 2u; stride > 0u; stride /= 2u) {
        uvec2 splitter = unpacked(ordering.curves[zone].splitters[interval + stride]);
        bool before = comes_before(place, splitter);
        upper = before ? splitter : upper;
        lower = before ? lower : splitter;
        interval += before ? 0u : stride;
    }
    uint past = short_distance(lower, place), short_of = short_distance(place, upper);
    uint within = past <= short_of ? past : (2u << DISTANCE_BITS) - 1u - short_of;
    return interval << DISTANCE_BITS + 1u | within;
}

// Objects are kept apart by octaves: those wider than a cluster by their radius, lest they swell
// the boxes of the rest, and the rest by their reach, so that small ones are rejected together.
// The usual reach has two octaves. The classes are 1 to 30.
uint class_of(uint zone, float radius, float reach) {
    float oversize = floor(log2(2.0 * radius / ordering.curves[zone].width));
    float octave = trunc(log2(max(reach, 1e-37)) - log2(ordering.curves[zone].usual_reach));
    float by_reach = reach < FLOAT_MAX ? clamp(octave, -5.0, 12.0) + 6.0 : 19.0;
    return uint(oversize >= 0.0 ? min(oversize, 10.0) + 20.0 : by_reach);
}

uint key_of(uint zone, vec4 sphere, float reach, uint link_bits) {
    uvec2 place = place_on_curve(sphere.xyz, ordering.curves[zone].center,
                                 ordering.curves[zone].flat_axis);
    uint size_class = class_of(zone, abs(sphere.w), reach);
    // Every other class runs backwards, so that the cluster which two share is compact too.
    uint along = short_place(zone, place) ^ (size_class % 2u == 1u ? (1u << PLACE_BITS) - 1u : 0u);
    uint in_zone = sphere.w != 0.0 ? size_class << PLACE_BITS | along : KEY_NOTHING_TO_SHOW;
    return ((link_bits & WN_LINK_MOVER) != 0u ? KEY_MOVER : 0u) | in_zone;
}
