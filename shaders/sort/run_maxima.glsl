// Fills `maxima` with the highest score of each run, by the parameters `run_bits` and `run_count`.
// A workgroup covers WN_SELECT_TILE scores, and each of its threads the shortest run.

shared uint highest[WN_SELECT_GROUP];

// `best` is the highest score of this thread's. Every thread must call it.
void write_run_maxima(uint best) {
    uint thread = gl_LocalInvocationIndex;
    highest[thread] = 0u;
    barrier();
    atomicMax(highest[thread >> (params.run_bits - WN_SELECT_MIN_RUN_BITS)], best);
    barrier();

    uint runs_in_group = WN_SELECT_TILE >> params.run_bits;
    uint run = group_index() * runs_in_group + thread;
    if (thread < runs_in_group && run < params.run_count) {
        maxima[run] = highest[thread];
    }
}
