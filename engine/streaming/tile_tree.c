#include "streaming/tile_tree.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

/* A split tile stays split this much farther out, so that an eye at the limit sees no flicker. */
static const float hysteresis = 1.1f;

wn_result wn_tile_tree_create(wn_heap *heap, const wn_terrain_desc *desc, wn_tile_tree *tree) {
    const size_t count = desc->cache_tiles;
    *tree = (wn_tile_tree){.desc = *desc, .table_size = 2u << wn_bits_for(count)};
    tree->desc.height_glsl = tree->desc.color_glsl = NULL;
    tree->desc.heightmap = NULL;
    tree->tiles = wn_allocate(heap, count * sizeof *tree->tiles);
    tree->nodes = wn_allocate(heap, count * sizeof *tree->nodes);
    tree->order = wn_allocate(heap, count * sizeof *tree->order);
    tree->buckets = wn_allocate(heap, tree->table_size * sizeof *tree->buckets);
    return tree->tiles && tree->nodes && tree->order && tree->buckets ? WN_OK : WN_ERROR_MEMORY;
}

void wn_tile_tree_destroy(wn_heap *heap, wn_tile_tree *tree) {
    const size_t count = tree->desc.cache_tiles;
    wn_free(heap, tree->tiles, count * sizeof *tree->tiles);
    wn_free(heap, tree->nodes, count * sizeof *tree->nodes);
    wn_free(heap, tree->order, count * sizeof *tree->order);
    wn_free(heap, tree->buckets, tree->table_size * sizeof *tree->buckets);
}

static float side_at(const wn_tile_tree *tree, uint32_t level) {
    return tree->desc.size / (float)(1u << level);
}

float wn_tile_square(const wn_tile_tree *tree, wn_tile_place place, float corner[2]) {
    const float side = side_at(tree, place.level);
    corner[0] = tree->desc.origin[0] + (float)place.x * side;
    corner[1] = tree->desc.origin[1] + (float)place.z * side;
    return side;
}

/* The bucket that holds the place's entry, or the empty one where it belongs. */
static uint32_t *find_bucket(const wn_tile_tree *tree, wn_tile_place place) {
    uint32_t at = ((place.x | 1u << place.level) << 16 | place.z) * 0x9e3779b1u >> 12;
    for (;; at++) {
        uint32_t *bucket = &tree->buckets[at & (tree->table_size - 1)];
        if (*bucket == WN_NO_TILE ||
            memcmp(&tree->tiles[*bucket].place, &place, sizeof place) == 0) {
            return bucket;
        }
    }
}

/* Building the table anew after a change costs little, and spares it deletions. */
static void index_cache(wn_tile_tree *tree) {
    tree->indexed = true;
    memset(tree->buckets, 0xff, tree->table_size * sizeof *tree->buckets);
    for (uint32_t entry = 0; entry < tree->desc.cache_tiles; entry++) {
        if (tree->tiles[entry].made) {
            *find_bucket(tree, tree->tiles[entry].place) = entry;
        }
    }
}

/* In double precision, where no float's square overflows. */
static double squared_gap(float value, float low, float high) {
    const double gap = value < low ? low - value : value > high ? value - high : 0;
    return gap * gap;
}

/* A tile that is not measured yet is taken to be as high as its parent. */
static void add_node(wn_tile_tree *tree, wn_tile_place place, uint32_t parent, const float eye[3]) {
    const float low = place.level ? tree->nodes[parent].low : tree->desc.min_height;
    const float high = place.level ? tree->nodes[parent].high : tree->desc.max_height;
    wn_tile_node node = {place,       *find_bucket(tree, place), WN_NO_TILE, parent, .low = low,
                         .high = high};
    if (node.entry != WN_NO_TILE) {
        wn_tile *tile = &tree->tiles[node.entry];
        tile->wanted = tree->update;
        node.low = tile->measured ? tile->low : low;
        node.high = tile->measured ? tile->high : high;
    }
    float corner[2];
    const float side = wn_tile_square(tree, place, corner);
    node.distance = (float)sqrt(squared_gap(eye[0], corner[0], corner[0] + side) +
                                squared_gap(eye[1], node.low, node.high) +
                                squared_gap(eye[2], corner[1], corner[1] + side));
    tree->nodes[tree->node_count++] = node;
}

static bool comes_later(const wn_tile_node *a, const wn_tile_node *b) {
    return a->place.level != b->place.level ? a->place.level > b->place.level
                                            : a->distance > b->distance;
}

/* Shell's sort, since qsort may allocate behind the host's back. */
static void order_nodes(wn_tile_tree *tree, uint32_t first, uint32_t end) {
    const wn_tile_node *nodes = tree->nodes;
    uint32_t *order = tree->order + first;
    const uint32_t count = end - first;
    for (uint32_t i = 0; i < count; i++) {
        order[i] = first + i;
    }
    for (uint32_t gap = count / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11) {
        for (uint32_t i = gap; i < count; i++) {
            const uint32_t moved = order[i];
            uint32_t at = i;
            for (; at >= gap && comes_later(&nodes[order[at - gap]], &nodes[moved]); at -= gap) {
                order[at] = order[at - gap];
            }
            order[at] = moved;
        }
    }
}

/* A tile is split only among neighbours of its own level, so no child meets a tile two
 * levels up. */
static bool may_split(const wn_tile_tree *tree, const wn_tile_node *node) {
    for (int edge = 0; edge < WN_TILE_EDGES; edge++) {
        if (node->neighbours[edge] == WN_NO_TILE) {
            return false;
        }
    }
    return node->place.level + 1 < tree->desc.levels &&
           tree->node_count + 4 <= tree->desc.cache_tiles;
}

static float favour_of(const wn_tile_tree *tree, const wn_tile_node *node) {
    return node->entry != WN_NO_TILE && tree->tiles[node->entry].split ? hysteresis : 1;
}

/* Child i is in the far half along x if i & 1, and along z if i & 2. */
static void split(wn_tile_tree *tree, uint32_t parent, const float eye[3]) {
    wn_tile_node *node = &tree->nodes[parent];
    node->first_child = tree->node_count;
    for (uint32_t i = 0; i < 4; i++) {
        const wn_tile_place place = {node->place.level + 1, 2 * node->place.x + (i & 1),
                                     2 * node->place.z + (i >> 1)};
        add_node(tree, place, parent, eye);
    }
}

static void link_children(wn_tile_tree *tree, uint32_t parent) {
    const wn_tile_node *node = &tree->nodes[parent];
    for (uint32_t i = 0; node->first_child != WN_NO_TILE && i < 4; i++) {
        const uint32_t child = node->first_child + i;
        for (uint32_t edge = 0; edge < WN_TILE_EDGES; edge++) {
            const uint32_t axis_bit = 1u << edge / 2;
            const bool outward = ((i & axis_bit) != 0) == (edge & 1);
            const uint32_t beside = outward ? node->neighbours[edge] : parent;
            const uint32_t first = tree->nodes[beside].first_child;
            uint32_t neighbour = first == WN_NO_TILE ? WN_NO_TILE : first + (i ^ axis_bit);
            if (outward && beside == parent) {
                neighbour = child;
            }
            tree->nodes[child].neighbours[edge] = neighbour;
        }
    }
}

static void split_near_tiles(wn_tile_tree *tree, const wn_tile_viewer *viewer) {
    for (uint32_t begin = 0, end = 1; begin < end; begin = end, end = tree->node_count) {
        const float reach = viewer->detail * side_at(tree, tree->nodes[begin].place.level);
        order_nodes(tree, begin, end);
        for (uint32_t i = begin; i < end; i++) {
            const wn_tile_node *node = &tree->nodes[tree->order[i]];
            if (may_split(tree, node) && node->distance < reach * favour_of(tree, node)) {
                split(tree, tree->order[i], viewer->eye);
            }
        }
        for (uint32_t i = begin; i < end; i++) {
            link_children(tree, i);
        }
    }
}

/* First splits the coarser neighbours that stand in its way. False once the cache is full. */
static bool force_split(wn_tile_tree *tree, uint32_t index, const float eye[3]) {
    const wn_tile_node *node = &tree->nodes[index];
    if (node->first_child != WN_NO_TILE) {
        return true;
    }
    for (int edge = 0; edge < WN_TILE_EDGES; edge++) {
        if (node->neighbours[edge] == WN_NO_TILE &&
            !force_split(tree, tree->nodes[node->parent].neighbours[edge], eye)) {
            return false;
        }
    }
    if (!may_split(tree, node)) {
        return false;
    }
    split(tree, index, eye);
    link_children(tree, index);
    for (int edge = 0; edge < WN_TILE_EDGES; edge++) {
        link_children(tree, node->neighbours[edge]);
    }
    return true;
}

/* Its error on screen, over what is allowed. The true heights may be nearer than the tile. */
static float excess_of(const wn_tile_tree *tree, const wn_tile_node *node,
                       const wn_tile_viewer *viewer) {
    const float error = node->entry != WN_NO_TILE ? tree->tiles[node->entry].error : 0;
    const float distance = viewer->orthographic ? 1 : fmaxf(node->distance - error, 0.5f * error);
    return error > 0 ? error * viewer->error_scale * favour_of(tree, node) / distance : 0;
}

/* The nodes that are too coarse, as a binary heap with the worst on top. */
typedef struct node_heap {
    const wn_tile_node *nodes;
    uint32_t *items, count;
} node_heap;

static bool is_worse(const node_heap *heap, uint32_t a, uint32_t b) {
    return heap->nodes[a].excess > heap->nodes[b].excess;
}

/* Puts a node in the hole at `at`, or as far above it as it belongs. */
static void sift_up(node_heap *heap, uint32_t at, uint32_t node) {
    for (; at > 0 && is_worse(heap, node, heap->items[(at - 1) / 2]); at = (at - 1) / 2) {
        heap->items[at] = heap->items[(at - 1) / 2];
    }
    heap->items[at] = node;
}

static uint32_t take_worst(node_heap *heap) {
    uint32_t *items = heap->items, at = 0;
    const uint32_t worst = items[0], last = items[--heap->count];
    for (uint32_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && is_worse(heap, items[child + 1], items[child]);
        items[at] = items[child];
    }
    sift_up(heap, at, last);
    return worst;
}

/* No split depends on a tile that a later one makes. So a full cache, which forgets the errors of
 * the tiles that it leaves out, still comes to rest. */
static void split_coarse_tiles(wn_tile_tree *tree, const wn_tile_viewer *viewer) {
    node_heap heap = {tree->nodes, tree->order, 0};
    uint32_t judged = 0;
    do {
        for (; judged < tree->node_count; judged++) {
            wn_tile_node *node = &tree->nodes[judged];
            node->excess = excess_of(tree, node, viewer);
            if (node->excess > 1 && node->first_child == WN_NO_TILE) {
                sift_up(&heap, heap.count++, judged);
            }
        }
    } while (heap.count > 0 && force_split(tree, take_worst(&heap), viewer->eye));
    order_nodes(tree, 0, tree->node_count);
}

void wn_tile_tree_select(wn_tile_tree *tree, const wn_tile_viewer *viewer) {
    tree->update++;
    tree->node_count = 0;
    if (!tree->indexed) {
        index_cache(tree);
    }
    add_node(tree, (wn_tile_place){0}, 0, viewer->eye);
    split_near_tiles(tree, viewer);
    if (viewer->error_scale > 0) {
        split_coarse_tiles(tree, viewer);
    }
}

void wn_tile_tree_cache(wn_tile_tree *tree, wn_tile_node *node) {
    /* There are no more nodes than entries, so the oldest is one that this update does not want. */
    node->entry = 0;
    tree->indexed = false;
    for (uint32_t entry = 1; entry < tree->desc.cache_tiles && tree->tiles[node->entry].made;
         entry++) {
        if (tree->tiles[entry].wanted < tree->tiles[node->entry].wanted) {
            node->entry = entry;
        }
    }
    tree->tiles[node->entry] =
        (wn_tile){node->place, tree->update, tree->update, .low = tree->desc.min_height,
                  .high = tree->desc.max_height};
}

void wn_tile_tree_uncache(wn_tile_tree *tree, wn_tile_node *node) {
    tree->tiles[node->entry] = (wn_tile){0};
    node->entry = WN_NO_TILE;
    tree->indexed = false;
}

static uint8_t coarser_edges(const wn_tile_tree *tree, const wn_tile_node *node) {
    uint8_t edges = 0;
    for (int edge = 0; edge < WN_TILE_EDGES; edge++) {
        const uint32_t neighbour = node->neighbours[edge];
        if (neighbour == WN_NO_TILE || !tree->nodes[neighbour].reached) {
            edges |= (uint8_t)(1u << edge);
        }
    }
    return edges;
}

static bool children_are_cached(const wn_tile_tree *tree, const wn_tile_node *node) {
    bool cached = node->first_child != WN_NO_TILE;
    for (uint32_t i = 0; cached && i < 4; i++) {
        cached = tree->nodes[node->first_child + i].entry != WN_NO_TILE;
    }
    return cached;
}

void wn_tile_tree_show(wn_tile_tree *tree) {
    for (uint32_t entry = 0; entry < tree->desc.cache_tiles; entry++) {
        tree->tiles[entry].shown = tree->tiles[entry].split = false;
    }
    /* All of a level are reached before the first of them is judged. */
    tree->nodes[0].reached = tree->nodes[0].entry != WN_NO_TILE;
    for (uint32_t i = 0; i < tree->node_count; i++) {
        const wn_tile_node *node = &tree->nodes[tree->order[i]];
        if (node->reached) {
            wn_tile *tile = &tree->tiles[node->entry];
            tile->coarser_edges = coarser_edges(tree, node);
            tile->split = tile->coarser_edges == 0 && children_are_cached(tree, node);
            tile->shown = !tile->split;
            for (uint32_t child = 0; tile->split && child < 4; child++) {
                tree->nodes[node->first_child + child].reached = true;
            }
        }
    }
}
