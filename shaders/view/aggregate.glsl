// Aggregated atomics: threads that add to one counter sum their amounts first, in their subgroup or
// else their workgroup, and one of them adds the total. All of this is for uniform control flow.

#ifdef WN_SUBGROUPS

uint sum_before(uint amount, out uint total) {
    total = subgroupAdd(amount);
    return subgroupExclusiveAdd(amount);
}

#define is_leader subgroupElect
#define from_leader subgroupBroadcastFirst

#else

shared uint shared_sum, leaders_value;

bool is_leader() {
    return gl_LocalInvocationIndex == 0u;
}

uint sum_before(uint amount, out uint total) {
    if (is_leader()) {
        shared_sum = 0u;
    }
    barrier();
    uint before = amount != 0u ? atomicAdd(shared_sum, amount) : 0u;
    barrier();
    total = is_leader() ? shared_sum : 0u;
    return before;
}

uint from_leader(uint value) {
    if (is_leader()) {
        leaders_value = value;
    }
    barrier();
    return leaders_value;
}

#endif

// As `before = atomicAdd(counter, amount)`, where all threads name the same counter.
#define ADD_TOGETHER(before, counter, amount) { \
        uint total_, base_ = 0u; \
        before = sum_before(amount, total_); \
        if (is_leader() && total_ != 0u) { \
            base_ = atomicAdd(counter, total_); \
        } \
        before += from_leader(base_); \
    }

// What the high word of a 64-bit counter gains, when `amount` is added to a low word of `before`.
uint carry_of(uint before, uint amount) {
    return uint(before + amount < before);
}
