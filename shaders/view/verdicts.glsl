// What the count decided for each object. Later kernels follow it, and never test again.

uint rank_of(uint verdict) {
    return verdict & WN_INDEX_MASK;
}

uint level_of(uint verdict) {
    return verdict >> WN_VERDICT_LEVEL_SHIFT & 15u;
}

bool is_kept(uint verdict) {
    return (verdict & WN_VERDICT_KEPT) != 0u;
}

// Kept, and of a model that has levels.
bool has_draws(uint verdict) {
    return is_kept(verdict) && level_of(verdict) < WN_MAX_LEVELS;
}

bool is_listed(uint verdict, uint pass) {
    return (verdict & WN_VERDICT_MAIN << pass) != 0u;
}

// Whether a change stamped with `serial` came after `since`; right when serials wrap, too.
bool is_newer(uint serial, uint since, uint now) {
    return serial - since - 1u < now - since;
}
