// A search by one thread. One that has too much to do hands its sensor to a whole workgroup.
// Define note_hit() first, and BUSY as the wn_busy_sensors that counts those.

const uint MOST_ROWS = 64u;
const uint MOST_RECORDS = 2048u;

void hand_over(uint sensor) {
    uint place = atomicAdd(BUSY.count, 1u);
    busy(place) = sensor;
    uvec3 groups = dispatch_for(place + 1u);
    atomicMax(BUSY.groups_x, groups.x);
    atomicMax(BUSY.groups_y, min(groups.y, WN_MAX_GROUPS));
}

// False if it gave up.
bool walk_rows(Search search) {
    uint visited = search.row_count == WN_NOBODY ? WN_NOBODY : 0u;
    ivec2 row = search.low.yz;
    for (uint i = 0u; i < search.row_count && visited <= MOST_RECORDS; i++) {
        uvec2 span = records_of_row(search, row);
        visited += span.y - span.x;
        for (uint j = span.x; j < span.y && visited <= MOST_RECORDS; j++) {
            uint place = wrapped(search, j);
            uvec4 record = records[place];
            if (is_hit(search, place, record) && is_in_row(search, record, row)) {
                note_hit(search, record);
            }
        }
        row = row.x < search.high.y ? ivec2(row.x + 1, row.y) : ivec2(search.low.y, row.y + 1);
    }
    return visited <= MOST_RECORDS;
}

// This thread's sensor, or WN_NOBODY.
uint my_sensor() {
    uint listening = grid[params.shape.summed_count] - record_count();
    return thread_index() < listening ? queued(thread_index()) : WN_NOBODY;
}
