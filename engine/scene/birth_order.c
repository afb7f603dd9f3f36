/* The order is that of a k-d tree's leaves. It splits by count, so no outlier can unbalance it. */
#include "scene/birth_order.h"

#include "base/numbers.h"
#include "shaders/scene/layout.h"

typedef struct span {
    size_t begin, end;
} span;

/* Of the box around some of them, which tells as much as that around all. */
static size_t longest_axis(const wn_birthplace *places, span all) {
    const size_t stride = (all.end - all.begin) / WN_CLUSTER_SLOTS;
    wn_birthplace low = places[all.begin], high = low;
    for (size_t i = all.begin; i < all.end; i += stride) {
        for (size_t axis = 0; axis < 3; axis++) {
            low.position[axis] = WN_MIN(low.position[axis], places[i].position[axis]);
            high.position[axis] = WN_MAX(high.position[axis], places[i].position[axis]);
        }
    }
    size_t longest = 0;
    for (size_t axis = 1; axis < 3; axis++) {
        if (high.position[axis] - low.position[axis] >
            high.position[longest] - low.position[longest]) {
            longest = axis;
        }
    }
    return longest;
}

static void swap(wn_birthplace *a, wn_birthplace *b) {
    const wn_birthplace kept = *a;
    *a = *b;
    *b = kept;
}

/* Lomuto's, with no branch to mispredict. Ties go to each side in turn. Returns the pivot's place.
 */
static size_t partition(wn_birthplace *places, span all, size_t axis, size_t pivot) {
    const size_t last = all.end - 1;
    swap(&places[pivot], &places[last]);
    const float limit = places[last].position[axis];
    size_t below = all.begin;
    for (size_t i = all.begin; i < last; i++) {
        const float value = places[i].position[axis];
        swap(&places[i], &places[below]);
        below += (size_t)(value < limit) | ((size_t)(value == limit) & i);
    }
    swap(&places[below], &places[last]);
    return below;
}

/* Quickselect: leaves none before `middle` that is farther along the axis than one from it on. */
static void split(wn_birthplace *places, span all, size_t middle, uint32_t *random) {
    const size_t axis = longest_axis(places, all);
    while (all.begin < middle && middle < all.end) {
        *random = *random * 1664525u + 1013904223u;
        const size_t offset = (size_t)((uint64_t)*random * (all.end - all.begin) >> 32);
        const size_t pivot = partition(places, all, axis, all.begin + offset);
        all = pivot < middle ? (span){pivot + 1, all.end} : (span){all.begin, pivot};
    }
}

void wn_order_births(wn_birthplace *places, size_t count) {
    span pending[sizeof(size_t) * 8] = {{0, count}};
    uint32_t random = 1;
    for (size_t depth = 1; depth > 0;) {
        const span all = pending[--depth];
        const size_t clusters = wn_divide_up(all.end - all.begin, WN_CLUSTER_SLOTS);
        if (clusters > 1) {
            const size_t middle = all.begin + clusters / 2 * WN_CLUSTER_SLOTS;
            split(places, all, middle, &random);
            pending[depth++] = (span){middle, all.end};
            pending[depth++] = (span){all.begin, middle};
        }
    }
}
