// Pages of `shown`, and which of them lie near some icons. Those that pile up are mostly close in
// rank, so that a page of them is small on the screen. Define near_page(n) first, as a shared
// word for each thread.
//
// The outline of some squares is two boxes, one for each half of their extent, since a row may grow
// at both ends. A box is its left and lower edges, negated, and then its right and upper ones. They
// are cut off at 0 and kept as bits, which atomicMax orders as it would the floats.

const uint WHOLE = 2u;
shared ivec4 outline[3]; // the halves, and the box around both

shared uint near_count;

void grow_box(uint box, vec3 square) {
    float reach = 1.001 * square.z; // add_cover rounds
    ivec4 edges = max(floatBitsToInt(vec4(square.xy - reach, square.xy + reach)), 0);
    atomicMax(outline[box].x, -edges.x);
    atomicMax(outline[box].y, -edges.y);
    atomicMax(outline[box].z, edges.z);
    atomicMax(outline[box].w, edges.w);
}

// Every thread must call it.
void find_outline(bool included, vec3 square) {
    if (gl_LocalInvocationIndex <= WHOLE) {
        outline[gl_LocalInvocationIndex] = ivec4(-0x7FFFFFFF);
    }
    barrier();
    if (included) {
        grow_box(WHOLE, square);
    }
    barrier();
    if (included) {
        vec4 edges = intBitsToFloat(abs(outline[WHOLE]));
        vec2 extent = edges.zw - edges.xy, inside = square.xy - edges.xy;
        bvec2 past_middle = greaterThan(inside, 0.5 * extent);
        grow_box(uint(extent.x > extent.y ? past_middle.x : past_middle.y), square);
    }
    barrier();
}

bool meets_outline(uint page, uint side) {
    uint at = page * WN_ICON_PAGE + 4u * side;
    ivec4 box =
        ivec4(shown[at].edge, shown[at + 1u].edge, shown[at + 2u].edge, shown[at + 3u].edge);
    return all(greaterThanEqual(box, -outline[0].zwxy)) ||
           all(greaterThanEqual(box, -outline[1].zwxy));
}

// Counts the pages, from place `oldest` up to `count`, that may touch an included square. It lists
// them as near_page(n), unless there are too many. Every thread must call it.
uint find_near_pages(bool included, vec3 square, uint oldest, uint count) {
    if (gl_LocalInvocationIndex == 0u) {
        near_count = 0u;
    }
    find_outline(included, square);
    uint pages = divide_up(count, WN_ICON_PAGE);
    for (uint page = oldest / WN_ICON_PAGE + gl_LocalInvocationIndex; page < pages;
         page += WN_QUERY_GROUP) {
        bool has_outline = page < count / WN_ICON_PAGE;
        if (!has_outline || meets_outline(page, 0u) || meets_outline(page, 1u)) {
            uint n = atomicAdd(near_count, 1u);
            near_page(n % WN_QUERY_GROUP) = page;
        }
    }
    barrier();
    return near_count;
}
