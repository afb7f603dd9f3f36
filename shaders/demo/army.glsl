// What the simulation and the icons agree on.
#include "demo/army_types.h"

const uint SWORDSMEN = ARMY_SWORDSMEN, PIKEMEN = ARMY_PIKEMEN, ARCHERS = ARMY_ARCHERS;
const uint KNIGHTS = ARMY_KNIGHTS;

uint hash(uint a, uint b) {
    uint bits = a * 0x8da6b343u + b * 0x9e3779b9u + 1u;
    bits = (bits ^ (bits >> 16)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
    return bits ^ (bits >> 16);
}

float chance(uint a, uint b) {
    return float(hash(a, b) >> 8) / 16777216.0;
}

// With this salt, the regiments that the flight passes are of all four troops.
uint troop_of(uint regiment) {
    return (hash(regiment, 34448u) % 7u) % uint(ARMY_TROOPS);
}
