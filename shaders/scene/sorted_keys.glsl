// Reading a sort's keys once they are in order. Needs Pairs and Clusters.
#include "scene/curve.glsl"

uint keys_below(uint key) {
    uint low = 0u, high = ordering.sort_count;
    while (low < high) {
        uint middle = (low + high) / 2u;
        bool before = pairs[middle] < key;
        low = before ? middle + 1u : low;
        high = before ? high : middle;
    }
    return low;
}
