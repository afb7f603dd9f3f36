// Settles icons in one workgroup, a batch at a time. An icon's look depends on the looks of the
// more important ones that touch it, in chains of any length.
//
// llvmpipe ends a thread's loops after 65,535 turns in all. A batch takes under 1,000 there.
//
// Include icon_screen.glsl first, with coherent blocks, and define touching(word, row) as shared
// memory for a square matrix with a row of bits for each thread.
#include "sort/group_scan.glsl"

const uint ROW_WORDS = WN_QUERY_GROUP / 32u;

// The batch's icons that are not yet hidden take rows, in order. Until one is settled it has its
// full square with z and w negative, and then the shown one. Threads read these with no barrier:
// each word says whether it is new, so a bit in `settled` is only a hint. (Mesa 22's lavapipe takes
// a memory barrier for a full one, which cannot stand in a branch.)
shared wn_wide_vec4 squares[WN_QUERY_GROUP];
shared uint settled[ROW_WORDS];
shared uint unsettled_count;

// Gives each row a bit for each earlier one that touches it. A thread fills in one word of four
// rows at a time, to load each square once for them.
void find_touching(uint row_count) {
    uint fours = divide_up(row_count, 4u);
    FOR_EACH(part, fours * divide_up(row_count, 32u)) {
        uint word = part / fours;
        uvec4 rows = part % fours * 4u + uvec4(0u, 1u, 2u, 3u), bits = uvec4(0u);
        vec3 ours[4];
        for (uint i = 0u; i < 4u; i++) {
            ours[i] = unpacked(squares[rows[i]]).xyz;
        }
        for (uint other = 32u * word; other < min(32u * word + 32u, rows.w); other++) {
            vec3 its = unpacked(squares[other]).xyz;
            for (uint i = 0u; i < 4u; i++) {
                bool touches = separation(ours[i].xy, its.xy) < -ours[i].z - its.z;
                bits[i] |= uint(touches && other < rows[i]) << (other % 32u);
            }
        }
        for (uint i = 0u; i < 4u; i++) {
            touching(word, rows[i]) = bits[i];
        }
    }
}

// Adds the cover of the touching icons that have settled since last time. True once this one's look
// is known.
bool add_settled(uint row, inout wn_icon_contender icon) {
    uint awaited = 0u;
    for (uint word = 0u; 32u * word < row; word++) {
        uint bits = touching(word, row);
        for (uint fresh = bits & settled[word]; fresh != 0u; fresh &= fresh - 1u) {
            uint bit = uint(findLSB(fresh));
            vec4 its = unpacked(squares[32u * word + bit]);
            if (!any(lessThan(its.zw, vec2(0.0)))) {
                add_cover(icon.cover, icon.square.xyz, its);
                bits &= ~(1u << bit);
            }
        }
        touching(word, row) = bits;
        awaited |= bits;
    }
    return awaited == 0u || is_hidden(icon.cover);
}

vec4 shown_square(wn_icon_contender icon) {
    vec2 look = look_under(icon.cover);
    vec3 square = vec3(icon.square.xy, icon.square.z * look.x);
    return vec4(square, is_hidden(icon.cover) || presence(square) == 0.0 ? 0.0 : look.y);
}

void publish(uint row, vec4 square) {
    squares[row] = widened(square);
    atomicOr(settled[row / 32u], 1u << (row % 32u));
    atomicAdd(unsettled_count, ~0u);
}

// Returns the icon's square and alpha. Threads go on without a barrier for as long as any of them
// gets further, so a chain need not take a round for each link. The order in which they run changes
// no result, and each round settles at least the first that is left.
vec4 settle_batch(bool waiting, wn_icon_contender icon) {
    uint row_count;
    uint row = group_scan(uint(waiting), row_count);
    if (waiting) {
        squares[row] = widened(vec4(icon.square.xy, -icon.square.z, -1.0));
    }
    if (gl_LocalInvocationIndex < ROW_WORDS) {
        settled[gl_LocalInvocationIndex] = 0u;
    }
    if (gl_LocalInvocationIndex == 0u) {
        unsettled_count = row_count;
    }
    barrier();
    find_touching(row_count);

    vec4 result = vec4(0.0);
    for (uint left = row_count; left != 0u; left = unsettled_count) {
        barrier();
        for (uint seen = WN_NOBODY; waiting && seen != unsettled_count;) {
            seen = unsettled_count;
            if (add_settled(row, icon)) {
                waiting = false;
                result = shown_square(icon);
                publish(row, result);
            }
        }
        barrier();
    }
    return result;
}

void show(uint place, vec4 square, wn_icon_contender icon) {
    uint level = 0u;
    while (level + 1u < params.window.levels && 2.0 * square.z > cell_side(level)) {
        level++;
    }
    uint cell = cell_index(cell_at(square.xy, level), level);
    shown[place].square = widened(square);
    shown[place].index = icon.index;
    shown[place].depth = icon.square.w;
    shown[place].next = atomicExchange(cells[cell], place + 1u);
    if ((screen.used_levels >> level & 1u) == 0u) {
        atomicOr(screen.used_levels, 1u << level);
    }
}

// Shows what is left of a batch, after the `count` shown so far, and returns the new count. The
// icon has the cover of those already. Every thread must call it.
uint show_batch(bool present, wn_icon_contender icon, uint count) {
    groupMemoryBarrier();
    vec4 square = settle_batch(present && !is_hidden(icon.cover), icon);

    uint total;
    uint place = count + group_scan(uint(square.w > 0.0), total);
    if (square.w > 0.0 && place < params.window.capacity) {
        show(place, square, icon);
    }
    groupMemoryBarrier();
    barrier();
    return min(count + total, params.window.capacity);
}
