// For a launch over some intervals of indices. The kernel first declares
// `buffer Intervals { uvec2 intervals[]; }`: each one's first index, and the indices before it.

uint nth_in_intervals(uint nth, uint interval_count) {
    uint low = 0u, high = interval_count;
    while (high - low > 1u) {
        uint middle = (low + high) / 2u;
        bool reached = intervals[middle].y <= nth;
        low = reached ? middle : low;
        high = reached ? high : middle;
    }
    return intervals[low].x + (nth - intervals[low].y);
}
