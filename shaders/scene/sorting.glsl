// What the steps of a sort share. A key is a kind, then a place along a space-filling curve.

const uint CURVE_BITS = 30u;
const uint KEY_HIDDEN = 0u << CURVE_BITS, KEY_STILL = 1u << CURVE_BITS;
const uint KEY_MOVER = 2u << CURVE_BITS, KEY_VACANT = 3u << CURVE_BITS;

// Pairs holds the keys, and then their objects.
#define SORTED_OBJECT(i) pairs[params.values_at + (i)]
