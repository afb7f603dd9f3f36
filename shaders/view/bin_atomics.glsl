// add_to(word, amount) is atomicAdd(work[word], amount), where each thread has a word of its own
// choosing. With AGGREGATE, threads that choose the same word share one atomic, so call it in
// uniform control flow, from 64 threads. An amount of 0 touches nothing.

#if defined(AGGREGATE) && defined(WN_SUBGROUPS)

uint add_to(uint word, uint amount) {
    uint before = 0u;
    bool waiting = amount != 0u, shared_word = true;
    // Serve one word a turn, until a turn serves only one thread.
    while (shared_word && subgroupAny(waiting)) {
        uint served = subgroupMin(waiting ? word : WN_NONE);
        bool mine = waiting && word == served;
        uint offset = subgroupExclusiveAdd(mine ? amount : 0u);
        uint total = subgroupAdd(mine ? amount : 0u);
        uint base = 0u;
        if (subgroupElect()) {
            base = atomicAdd(work[served], total);
        }
        base = subgroupBroadcastFirst(base);
        before = mine ? base + offset : before;
        waiting = waiting && !mine;
        shared_word = subgroupBallotBitCount(subgroupBallot(mine)) > 1u;
    }
    return waiting ? atomicAdd(work[word], amount) : before;
}

#elif defined(AGGREGATE)

// A hash table in shared memory; a word whose entry is taken goes straight to the buffer.
shared uint table_words[64], table_sums[64], table_bases[64];

uint add_to(uint word, uint amount) {
    uint lane = gl_LocalInvocationIndex, entry = word % 64u;
    table_words[lane] = WN_NONE;
    table_sums[lane] = 0u;
    barrier();

    uint before = 0u;
    bool in_table = false;
    if (amount != 0u) {
        uint holder = atomicCompSwap(table_words[entry], WN_NONE, word);
        in_table = holder == WN_NONE || holder == word;
        before = in_table ? atomicAdd(table_sums[entry], amount) : atomicAdd(work[word], amount);
    }
    barrier();

    if (table_words[lane] != WN_NONE) {
        table_bases[lane] = atomicAdd(work[table_words[lane]], table_sums[lane]);
    }
    barrier();
    return in_table ? table_bases[entry] + before : before;
}

#else

uint add_to(uint word, uint amount) {
    return amount != 0u ? atomicAdd(work[word], amount) : 0u;
}

#endif
