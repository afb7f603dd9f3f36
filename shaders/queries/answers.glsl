// What a search leaves for a sensor, in `counts` and the host's `nearest`.

void report(uint sensor, uint count, uint nearest_unit) {
    counts[sensor] = count;
    if (params.nearest_first != WN_NO_WORD) {
        nearest[params.nearest_first + sensor] = nearest_unit;
    }
}
