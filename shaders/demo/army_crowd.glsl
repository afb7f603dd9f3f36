// How units touch each other, with no dispatch of its own, and whatever the order of threads.
//
// The kernel's `cells` have five arrays of a word for each record. Three are hash tables of who stands
// where, and take turns: a step reads one, fills the next and clears the third. A cell keeps one unit,
// and each step hashes differently, so nobody goes unseen for long. The other two count blows: those
// dealt in one step are taken in the next.

const float CELL_SIDE = 1.5;

uint cell_slot(ivec2 cell, uint at_step) {
    uint size = counts.x + counts.y;
    return at_step % 3u * size + hash(uint(cell.x) + 4099u * uint(cell.y), at_step) % size;
}

void clear_cell(uint index) {
    cells[(steps + 1u) % 3u * (counts.x + counts.y) + index] = 0u;
}

void occupy(uint index, vec2 place) {
    atomicMax(cells[cell_slot(ivec2(floor(place / CELL_SIDE)), steps)], index + 1u);
}

float girth_of(uint index) {
    return index < counts.x && troop_of(index / uint(ARMY_REGIMENT)) == KNIGHTS ? 1.15 : 0.7;
}

// Away from those that it touches, by as far as it overlaps them.
vec2 overlap(uint index, vec2 place) {
    vec2 sum = vec2(0.0);
    ivec2 corner = ivec2(floor(place / CELL_SIDE)) - 1;
    float girth = girth_of(index);
    for (int i = 0; i < 9 && steps > 0u; i++) {
        uint other = cells[cell_slot(corner + ivec2(i % 3, i / 3), steps - 1u)] - 1u;
        if (other == ~0u || other == index)
            continue;
        vec2 away = place - old_sensors[other].xz;
        float gap = max(length(away), 0.01);
        sum += away / gap * max(girth + girth_of(other) - gap, 0.0);
    }
    return sum;
}

uint blows_slot(uint victim, uint at_step) {
    return (3u + at_step % 2u) * (counts.x + counts.y) + victim;
}

void deal_blows(uint victim, uint count) {
    atomicAdd(cells[blows_slot(victim, steps)], count);
}

uint take_blows(uint index) {
    uint slot = blows_slot(index, steps + 1u), count = cells[slot];
    cells[slot] = 0u;
    return count;
}
