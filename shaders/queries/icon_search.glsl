// Finds how the icons shown so far cover a workgroup's icons. Each thread walks the grid around its
// own, which is usually quick. An icon is busy if that drags on: it lies in a heap, or spans many.
// The workgroup then serves its busy icons together, from the pages near them. Both ways add up the
// same terms, so the choice changes no result.

// Eight words for each thread, which are free between searches.
shared uint workspace[8u * WN_QUERY_GROUP];
#define work_word(word, row) workspace[(word) * WN_QUERY_GROUP + (row)]
#define near_page(n) work_word(0u, n)
#define busy_square(axis, row) work_word(1u + (axis), row)
#define busy_cover(part, row) work_word(4u + (part), row) // bits, which are ordered as the values

#include "queries/icon_pages.glsl"
#include "queries/icon_screen.glsl"

// A walk pauses after this many turns, or at a heap: this many icons in a row from one page.
const uint SHORT_WALK = 256u, HEAP = 12u;
// It goes on, for no longer than this, only if more than a few pages are near.
const uint LONGEST_WALK = 8192u, FEW_PAGES = 16u;
// A thread tests each shown icon that it loads against a bundle of busy ones. llvmpipe pays dearly
// for loads, and runs threads in turn: to it, pages cost much even for one bundle.
#ifdef WN_WIDE_LOADS
const uint BUNDLE = 16u, LEAST_TURNS_A_PAGE = 16u;
#else
const uint BUNDLE = 4u, LEAST_TURNS_A_PAGE = 1u;
#endif

shared uint paused_count, busy_count;

// The workgroups that sift a step. With more icons shown each takes fewer, so that even if all are
// busy, a thread reads at most 32,768 of the 4 million that fit into 128 MiB.
uint sift_groups(uint shown_count) {
    uint doublings = uint(findMSB(max(divide_up(shown_count, WN_ICON_MANY_SHOWN), 1u) - 1u) + 1);
    return min(WN_ICON_SIFT_GROUPS << doublings, WN_ICON_MOST_SIFT_GROUPS);
}

void add_busy_cover(uint row, wn_icon_cover cover) {
    atomicMax(busy_cover(0u, row), floatBitsToUint(abs(cover.shrink)));
    atomicMax(busy_cover(1u, row), floatBitsToUint(abs(cover.bleed)));
    atomicAdd(busy_cover(2u, row), cover.fade);
}

// The threads are dealt out among the bundles, and those of one bundle share the pages' icons.
void cover_busy_icons(uint pages, uint oldest, uint count) {
    uint busy = busy_count;
    uint sharers = WN_QUERY_GROUP / max(divide_up(busy, BUNDLE), 1u);
    uint first = gl_LocalInvocationIndex / sharers * BUNDLE;
    if (first >= busy) {
        return;
    }
    vec3 bundle[BUNDLE];
    wn_icon_cover covers[BUNDLE];
    for (uint i = 0u; i < BUNDLE; i++) {
        uint row = min(first + i, busy - 1u);
        uvec3 bits = uvec3(busy_square(0u, row), busy_square(1u, row), busy_square(2u, row));
        bundle[i] = uintBitsToFloat(bits);
        covers[i] = UNCOVERED;
    }
    bool listed = pages <= WN_QUERY_GROUP; // or else all is read
    for (uint n = 0u; n < (listed ? pages : 1u); n++) {
        uint start = listed ? near_page(n) * WN_ICON_PAGE : 0u;
        uint end = listed ? min(start + WN_ICON_PAGE, count) : count;
        for (uint place = max(start, oldest) + gl_LocalInvocationIndex % sharers; place < end;
             place += sharers) {
            vec4 its = unpacked(shown[place].square);
            for (uint i = 0u; i < BUNDLE; i++) {
                add_cover(covers[i], bundle[i], its);
            }
        }
    }
    for (uint i = 0u; i < BUNDLE; i++) {
        add_busy_cover(first + i, covers[i]);
    }
}

// Adds the cover of the icons shown from place `oldest` up to `count`, or enough of it to hide the
// square. Every thread must call it.
void add_cover_of_shown(bool present, inout wn_icon_cover cover, vec3 square, uint oldest,
                        uint count) {
    if (gl_LocalInvocationIndex == 0u) {
        paused_count = busy_count = 0u;
    }
    barrier();
    wn_icon_cover before = cover;
    grid_walk walk = start_walk(present && count > oldest);
    bool busy = walk_on(walk, cover, square, oldest, SHORT_WALK, HEAP);
    if (busy) {
        atomicAdd(paused_count, 1u);
    }
    barrier();
    if (paused_count == 0u) {
        return;
    }

    // A walk may take as long as the pages would.
    uint pages = find_near_pages(busy, square, oldest, count);
    uint turns_a_page = max(divide_up(paused_count, BUNDLE), LEAST_TURNS_A_PAGE);
    uint turns = pages > FEW_PAGES ? min(pages * turns_a_page, LONGEST_WALK) : 0u;
    busy = walk_on(walk, cover, square, oldest, turns, ENDLESS);
    uint row = 0u;
    if (busy) {
        row = atomicAdd(busy_count, 1u);
        for (uint i = 0u; i < 3u; i++) {
            busy_square(i, row) = floatBitsToUint(square[i]);
            busy_cover(i, row) = 0u;
        }
        add_busy_cover(row, before);
    }
    barrier();
    cover_busy_icons(pages, oldest, count);
    barrier();
    if (busy) {
        cover = wn_icon_cover(uintBitsToFloat(busy_cover(0u, row)),
                              uintBitsToFloat(busy_cover(1u, row)),
                              min(busy_cover(2u, row), WHOLE_FADE));
    }
}
