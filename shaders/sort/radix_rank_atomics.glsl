// Ranks a tile on any driver. Each 32 threads take a run, and find their peers in a word of bits.

const uint RUNS = gl_WorkGroupSize.x / 32u;

#define counter_of(run, digit) workspace[(run) * WN_RADIX_DIGITS + (digit)]
#define peers_of(run, digit) workspace[(RUNS + (run)) * WN_RADIX_DIGITS + (digit)]

uvec2 first_and_stride() {
    uint thread = gl_LocalInvocationIndex;
    return uvec2(thread / 32u * 32u * PAIRS_EACH + thread % 32u, 32u);
}

// `start` is where this thread's digit starts in the ordered tile. It ends with a barrier.
void rank_keys(uint start) {
    uint thread = gl_LocalInvocationIndex;
    uint run = thread / 32u, bit = 1u << (thread % 32u);
    for (uint each = 0u; each < RUNS; each++) {
        counter_of(each, thread) = 0u;
        peers_of(each, thread) = 0u;
    }
    barrier();

    // The order in which atomics land is not defined, so they only say who the peers are. A word is
    // never cleared: the peers are the bits that have changed.
    uint before = 0u;
    for (uint i = 0u; i < PAIRS_EACH; i++) {
        atomicXor(peers_of(run, digits[i]), bit);
        barrier();
        uint peers = peers_of(run, digits[i]) ^ before;
        places[i] = counter_of(run, digits[i]) + uint(bitCount(peers & (bit - 1u)));
        before = peers_of(run, digits[min(i + 1u, PAIRS_EACH - 1u)]);
        barrier();
        if (peers >> 1 < bit) {
            counter_of(run, digits[i]) = places[i] + 1u;
        }
    }
    barrier();

    for (uint each = 0u; each < RUNS; each++) {
        uint count = counter_of(each, thread);
        counter_of(each, thread) = start;
        start += count;
    }
    barrier();
    for (uint i = 0u; i < PAIRS_EACH; i++) {
        places[i] += counter_of(run, digits[i]);
    }
    barrier();
}
