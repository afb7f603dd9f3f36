#include "render/spans.h"

enum { TAKEN, HOLE }; /* a node's `entry.state` */

/* ---- The tree of holes ---------------------------------------------------------------------- */

static uint64_t key_of(const wn_span_node *node) {
    return (uint64_t)node->count << 32 | node->first;
}

/* A parent's is above its children's. They are unrelated to the keys, so the tree is as shallow as
 * if the holes had come in a random order. */
static uint32_t priority_of(uint32_t node) {
    node *= 0x9e3779b1u;
    node = (node ^ node >> 15) * 0x2c1b3c6du;
    return node ^ node >> 13;
}

static uint32_t *child_toward(wn_span_node *parent, uint64_t key) {
    return key < key_of(parent) ? &parent->smaller : &parent->larger;
}

static void insert_hole(wn_spans *spans, uint32_t hole) {
    wn_span_node *nodes = spans->nodes.items;
    const uint64_t key = key_of(&nodes[hole]);
    uint32_t *link = &spans->holes;
    while (*link && priority_of(*link) > priority_of(hole)) {
        link = child_toward(&nodes[*link], key);
    }
    /* The subtree whose place it takes is split by the key, into its two children. */
    uint32_t *smaller = &nodes[hole].smaller, *larger = &nodes[hole].larger;
    for (uint32_t rest = *link; rest;) {
        uint32_t **side = key_of(&nodes[rest]) < key ? &smaller : &larger;
        **side = rest;
        *side = child_toward(&nodes[rest], key);
        rest = **side;
    }
    *smaller = *larger = 0;
    *link = hole;
    nodes[hole].entry.state = HOLE;
}

static void remove_hole(wn_spans *spans, uint32_t hole) {
    wn_span_node *nodes = spans->nodes.items;
    uint32_t *link = &spans->holes;
    while (*link != hole) {
        link = child_toward(&nodes[*link], key_of(&nodes[hole]));
    }
    /* Its two children are joined in its place. */
    uint32_t smaller = nodes[hole].smaller, larger = nodes[hole].larger;
    while (smaller && larger) {
        uint32_t *higher = priority_of(smaller) > priority_of(larger) ? &smaller : &larger;
        *link = *higher;
        link = child_toward(&nodes[*higher], key_of(&nodes[hole]));
        *higher = *link;
    }
    *link = smaller ? smaller : larger;
    nodes[hole].entry.state = TAKEN;
}

/* 0 if none fits. */
static uint32_t tightest_hole(const wn_spans *spans, uint32_t count) {
    uint32_t best = 0;
    for (uint32_t at = spans->holes; at;) {
        const wn_span_node *node = &spans->nodes.items[at];
        best = node->count >= count ? at : best;
        at = node->count >= count ? node->smaller : node->larger;
    }
    return best;
}

/* ---- The list of neighbours, a ring through node 0 ------------------------------------------ */

static uint32_t add_before(wn_spans *spans, uint32_t after, uint32_t first, uint32_t count) {
    wn_span_node *nodes = spans->nodes.items;
    const uint32_t node = wn_pool_take(&spans->nodes.pool), before = nodes[after].before;
    nodes[node] = (wn_span_node){nodes[node].entry, first, count, .before = before, .after = after};
    nodes[before].after = nodes[after].before = node;
    return node;
}

static void drop(wn_spans *spans, uint32_t node) {
    wn_span_node *nodes = spans->nodes.items;
    nodes[nodes[node].before].after = nodes[node].after;
    nodes[nodes[node].after].before = nodes[node].before;
    wn_pool_release(&spans->nodes.pool, node);
}

static void absorb_if_hole(wn_spans *spans, wn_span_node *freed, uint32_t neighbour) {
    const wn_span_node *node = &spans->nodes.items[neighbour];
    if (node->entry.state == HOLE) {
        remove_hole(spans, neighbour);
        freed->first = node->first < freed->first ? node->first : freed->first;
        freed->count += node->count;
        drop(spans, neighbour);
    }
}

wn_result wn_spans_take(wn_heap *heap, wn_spans *spans, uint32_t count, wn_span *span) {
    wn_pool *pool = &spans->nodes.pool;
    WN_TRY(WN_POOL_RESERVE(heap, spans->nodes, (size_t)wn_pool_taken_count(pool) + 2));
    if (pool->count == 0) {
        (void)wn_pool_take(pool); /* node 0 */
    }
    const uint32_t hole = tightest_hole(spans, count);
    wn_span_node *rest = &spans->nodes.items[hole];
    const uint32_t first = hole ? rest->first : spans->end;
    *span = (wn_span){first, count, add_before(spans, hole, first, count)};
    spans->taken += count;
    if (!hole) {
        spans->end += count;
        return WN_OK;
    }
    remove_hole(spans, hole);
    rest->first += count;
    rest->count -= count;
    if (rest->count > 0) {
        insert_hole(spans, hole);
    } else {
        drop(spans, hole);
    }
    return WN_OK;
}

void wn_spans_release(wn_spans *spans, wn_span span) {
    if (span.count == 0) {
        return;
    }
    wn_span_node *freed = &spans->nodes.items[span.node];
    spans->taken -= span.count;
    absorb_if_hole(spans, freed, freed->before);
    absorb_if_hole(spans, freed, freed->after);
    if (freed->after) {
        insert_hole(spans, span.node);
    } else {
        spans->end = freed->first;
        drop(spans, span.node);
    }
}

void wn_spans_destroy(wn_heap *heap, wn_spans *spans) {
    wn_pool_destroy(heap, &spans->nodes.pool);
}
