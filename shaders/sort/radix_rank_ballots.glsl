// Ranks a tile with subgroups, of 8 to 128 threads. Each takes a run on its own, and the workgroup
// meets only to join the runs.

// A counter for each subgroup and digit. Two subgroups share a word, so that 32 of them fit.
#define counters_of(pair, digit) workspace[(pair) * WN_RADIX_DIGITS + (digit)]
#define my_word(digit) counters_of(gl_SubgroupID / 2u, digit)
#define MY_HALF (gl_SubgroupID % 2u * 16u)

uint my_counter(uint digit) {
    return my_word(digit) >> MY_HALF & 0xFFFFu;
}

uvec2 first_and_stride() {
    // Some drivers fill only a part of gl_SubgroupSize.
    uvec4 everyone = subgroupBallot(true);
    uint width = subgroupBallotBitCount(everyone);
    return uvec2(gl_SubgroupID * width * PAIRS_EACH + subgroupBallotExclusiveBitCount(everyone),
                 width);
}

// How many keys of the subgroup's run have this digit and come before this one.
uint rank_in_run(uint digit) {
    uvec4 peers = subgroupBallot(true);
    for (uint bit = 0u; bit < WN_RADIX_BITS; bit++) {
        bool is_set = (digit >> bit & 1u) != 0u;
        peers &= subgroupBallot(is_set) ^ (is_set ? 0u : ~0u);
    }
    ivec4 lower = bitCount(peers & gl_SubgroupLtMask);
    uint ahead = uint(lower.x + lower.y + lower.z + lower.w);
    uint rank = my_counter(digit) + ahead;
    subgroupBarrier();
    if ((peers & gl_SubgroupGtMask) == uvec4(0u)) {
        atomicAdd(my_word(digit), (ahead + 1u) << MY_HALF);
    }
    subgroupBarrier();
    return rank;
}

// `start` is where this thread's digit starts in the ordered tile. It ends with a barrier.
void rank_keys(uint start) {
    uint thread = gl_LocalInvocationIndex;
    uint pairs = divide_up(gl_NumSubgroups, 2u);
    for (uint pair = 0u; pair < pairs; pair++) {
        counters_of(pair, thread) = 0u;
    }
    barrier();
    for (uint i = 0u; i < PAIRS_EACH; i++) {
        places[i] = rank_in_run(digits[i]);
    }
    barrier();

    // Each counter becomes the place of its run's first key with that digit.
    for (uint pair = 0u; pair < pairs; pair++) {
        uint counts = counters_of(pair, thread);
        uint second = start + (counts & 0xFFFFu);
        counters_of(pair, thread) = start | second << 16;
        start = second + (counts >> 16);
    }
    barrier();
    for (uint i = 0u; i < PAIRS_EACH; i++) {
        places[i] += my_counter(digits[i]);
    }
    barrier();
}
