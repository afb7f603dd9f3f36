/* Hands out spans of a range of indices that starts at 0, and merges and reuses the freed ones.
 * Taking and releasing one each take time in the logarithm of the number of holes. */
#ifndef WN_RENDER_SPANS_H
#define WN_RENDER_SPANS_H

#include "base/pool.h"

typedef struct wn_span {
    uint32_t first, count;
    uint32_t node;
} wn_span;

/* A taken span, or a hole. Links are indices of nodes, and node 0 stands for none. */
typedef struct wn_span_node {
    wn_pool_entry entry;
    uint32_t first, count;
    uint32_t before, after;   /* its neighbours in the range */
    uint32_t smaller, larger; /* a hole's children in the tree */
} wn_span_node;

/* Empty when zeroed. No two holes touch, and none is last. */
typedef struct wn_spans {
    WN_POOL(wn_span_node) nodes;
    uint32_t holes; /* the root of a treap, ordered by count and then by place */
    uint32_t end;   /* of the last taken span */
    uint32_t taken; /* indices in all */
} wn_spans;

/* From the tightest hole, which keeps the large ones whole, or else at the end. `count` is above 0,
 * and `end + count` must fit in 32 bits. */
wn_result wn_spans_take(wn_heap *heap, wn_spans *spans, uint32_t count, wn_span *span);
/* Cannot fail. Accepts an empty span. */
void wn_spans_release(wn_spans *spans, wn_span span);
void wn_spans_destroy(wn_heap *heap, wn_spans *spans);

#endif
