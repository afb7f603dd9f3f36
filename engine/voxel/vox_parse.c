#include "voxel/vox_parse.h"

#include "voxel/bytes.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_MODELS = 65536,
    MAX_NODES = 262144,
    MAX_PLACEMENTS = 262144,
    MAX_DEPTH = 256,
    /* Nodes can be shared, so a walk can be far longer than the file. */
    MAX_VISITS = 8 * MAX_PLACEMENTS
};

#define MAX_PLACED_CELLS (UINT64_C(1) << 33)

typedef enum node_kind { NODE_TRANSFORM, NODE_GROUP, NODE_SHAPE } node_kind;

typedef struct scene_node {
    uint32_t id; /* first, for compare_ids */
    node_kind kind;
    size_t offset;
    bool hidden;
    uint32_t layer, model;
    const uint8_t *children; /* their ids, in the file's bytes */
    uint32_t child_count;
    wn_vox_transform transform;
} scene_node;

typedef struct parser {
    wn_vox_scene *scene;
    WN_ARRAY(scene_node) nodes;
    WN_ARRAY(uint32_t) hidden_layers;
    int32_t size[3]; /* of the model to come */
    bool animated;   /* the models of an old file are the frames of one */
    uint32_t visits;
    uint64_t placed_cells;
} parser;

/* White down to blue through a cube of six shades, then ramps of red, green, blue and grey. */
static void set_default_palette(wn_vox_scene *scene) {
    static const uint8_t ramp[10] = {0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    for (int i = 0; i < 255; i++) {
        const int cube[3] = {i / 36, i / 6 % 6, i % 6}, hue = (i - 215) / 10;
        for (int channel = 0; channel < 3; channel++) {
            if (i < 215) {
                scene->palette[i][channel] = (uint8_t)(0xFF - 0x33 * cube[channel]);
            } else {
                scene->palette[i][channel] = hue == channel || hue == 3 ? ramp[(i - 215) % 10] : 0;
            }
        }
        scene->palette[i][3] = 0xFF;
    }
}

static void read_size(parser *p, wn_vox_reader *chunk) {
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t size = wn_vox_number(chunk);
        if (size > 65536) {
            wn_vox_fault(chunk, "the model is more than 65,536 cells long");
            return;
        }
        p->size[axis] = (int32_t)size;
    }
}

static wn_result read_model(parser *p, wn_vox_reader *chunk) {
    wn_vox_scene *scene = p->scene;
    if (scene->models.count == MAX_MODELS) {
        return WN_FAIL(WN_ERROR_LIMIT, "the file has more than 65,536 models");
    }
    wn_vox_model model = {.size = {p->size[0], p->size[1], p->size[2]}};
    model.count = wn_vox_number(chunk);
    model.voxels = wn_vox_take(chunk, 4 * (uint64_t)model.count);
    for (size_t i = 0; i < model.count && !chunk->fault; i++) {
        const uint8_t *voxel = model.voxels + 4 * i;
        if (voxel[0] >= model.size[0] || voxel[1] >= model.size[1] || voxel[2] >= model.size[2]) {
            wn_vox_fault(chunk, "a voxel lies outside its model's size");
        }
    }
    WN_TRY(WN_ARRAY_RESERVE(&scene->heap, scene->models, scene->models.count + 1));
    scene->models.items[scene->models.count++] = model;
    return WN_OK;
}

/* Of a transform's or a shape's key frames, the earliest is the one in force at the start. */
static void read_first_frame(wn_vox_reader *chunk, scene_node *node) {
    int64_t earliest = INT64_MAX;
    for (uint32_t left = wn_vox_number(chunk); left > 0 && !chunk->fault; left--) {
        const uint32_t model = node->kind == NODE_SHAPE ? wn_vox_number(chunk) : 0;
        const wn_vox_attributes frame = wn_vox_dictionary(chunk);
        if (frame.frame < earliest) {
            earliest = frame.frame;
            node->model = model;
            node->transform = frame.transform;
        }
    }
    node->hidden = node->hidden || (node->kind == NODE_SHAPE && earliest == INT64_MAX);
}

static wn_result read_node(parser *p, wn_vox_reader *chunk, node_kind kind, size_t offset) {
    if (p->nodes.count == MAX_NODES) {
        return WN_FAIL(WN_ERROR_LIMIT, "the file has more than 262,144 scene nodes");
    }
    scene_node node = {.kind = kind, .offset = offset, .transform = WN_VOX_IDENTITY};
    node.id = wn_vox_number(chunk);
    node.hidden = wn_vox_dictionary(chunk).hidden;
    if (kind != NODE_SHAPE) {
        node.child_count = kind == NODE_GROUP ? wn_vox_number(chunk) : 1;
        node.children = wn_vox_take(chunk, 4 * (uint64_t)node.child_count);
    }
    if (kind == NODE_TRANSFORM) {
        wn_vox_number(chunk); /* reserved */
        node.layer = wn_vox_number(chunk);
    }
    if (kind != NODE_GROUP) {
        read_first_frame(chunk, &node);
    }
    WN_TRY(WN_ARRAY_RESERVE(&p->scene->heap, p->nodes, p->nodes.count + 1));
    p->nodes.items[p->nodes.count++] = node;
    return WN_OK;
}

static wn_result read_layer(parser *p, wn_vox_reader *chunk) {
    const uint32_t id = wn_vox_number(chunk);
    if (wn_vox_dictionary(chunk).hidden) {
        WN_TRY(WN_ARRAY_RESERVE(&p->scene->heap, p->hidden_layers, p->hidden_layers.count + 1));
        p->hidden_layers.items[p->hidden_layers.count++] = id;
    }
    return WN_OK;
}

static void read_palette(wn_vox_scene *scene, wn_vox_reader *chunk) {
    const uint8_t *colors = wn_vox_take(chunk, sizeof scene->palette);
    if (colors) {
        memcpy(scene->palette, colors, sizeof scene->palette);
    }
}

static wn_result read_chunk(parser *p, const char *name, wn_vox_reader *chunk, size_t offset) {
    static const char node_names[][5] = {"nTRN", "nGRP", "nSHP"};
    for (int kind = NODE_TRANSFORM; kind <= NODE_SHAPE; kind++) {
        if (strcmp(name, node_names[kind]) == 0) {
            return read_node(p, chunk, (node_kind)kind, offset);
        }
    }
    if (strcmp(name, "XYZI") == 0) {
        return read_model(p, chunk);
    }
    if (strcmp(name, "LAYR") == 0) {
        return read_layer(p, chunk);
    }
    if (strcmp(name, "SIZE") == 0) {
        read_size(p, chunk);
    } else if (strcmp(name, "RGBA") == 0) {
        read_palette(p->scene, chunk);
    } else if (strcmp(name, "PACK") == 0) {
        p->animated = true;
    }
    return WN_OK;
}

static wn_result read_chunks(parser *p, const uint8_t *bytes, size_t size) {
    if (size < 20 || memcmp(bytes, "VOX ", 4) != 0 || memcmp(bytes + 8, "MAIN", 4) != 0) {
        return WN_FAIL(WN_ERROR_FORMAT, "this is not a MagicaVoxel file");
    }
    const uint64_t start = 20 + (uint64_t)wn_load32(bytes + 12),
                   end = start + wn_load32(bytes + 16);
    if (end > size) {
        return WN_FAIL(WN_ERROR_FORMAT, "the file is cut short at byte %zu of %llu", size,
                       (unsigned long long)end);
    }
    /* Some writers leave MAIN's length at zero. */
    wn_vox_reader file = {.next = bytes + start, .end = bytes + (end > start ? end : size)};
    while (file.next < file.end) {
        const size_t offset = (size_t)(file.next - bytes);
        const uint8_t *tag = wn_vox_take(&file, 4);
        char name[5] = "";
        for (int i = 0; i < 4; i++) {
            name[i] = (char)(tag && tag[i] >= ' ' && tag[i] <= '~' ? tag[i] : '?');
        }
        const uint32_t own_size = wn_vox_number(&file), children_size = wn_vox_number(&file);
        const uint8_t *content = wn_vox_take(&file, (uint64_t)own_size + children_size);
        wn_vox_reader chunk = {.fault = file.fault};
        if (content && !file.fault) {
            chunk = (wn_vox_reader){.next = content, .end = content + own_size};
            WN_TRY(read_chunk(p, name, &chunk, offset));
        }
        if (chunk.fault) {
            return WN_FAIL(WN_ERROR_FORMAT, "the %s chunk at byte %zu is damaged: %s", name, offset,
                           chunk.fault);
        }
    }
    return WN_OK;
}

static int compare_ids(const void *a, const void *b) {
    const uint32_t *left = a, *right = b;
    return (*left > *right) - (*left < *right);
}

static wn_vox_transform compose(const wn_vox_transform *outer, const wn_vox_transform *inner) {
    wn_vox_transform both;
    for (int row = 0; row < 3; row++) {
        const uint8_t axis = (uint8_t)outer->axis[row];
        both.axis[row] = inner->axis[axis];
        both.sign[row] = (int8_t)(outer->sign[row] * inner->sign[axis]);
        both.shift[row] = outer->sign[row] * inner->shift[axis] + outer->shift[row];
    }
    return both;
}

static wn_result place(parser *p, uint32_t model, const wn_vox_transform *transform) {
    wn_vox_scene *scene = p->scene;
    const wn_vox_model *placed = &scene->models.items[model];
    uint64_t cells = 1;
    for (int axis = 0; axis < 3; axis++) {
        cells *= placed->size[axis] < 256 ? (uint64_t)placed->size[axis] : 256;
    }
    p->placed_cells += cells > placed->count ? cells : placed->count;
    if (scene->placements.count == MAX_PLACEMENTS || p->placed_cells > MAX_PLACED_CELLS) {
        return WN_FAIL(WN_ERROR_LIMIT, "the scene places more than 262,144 models or 2^33 cells");
    }
    WN_TRY(WN_ARRAY_RESERVE(&scene->heap, scene->placements, scene->placements.count + 1));
    scene->placements.items[scene->placements.count++] = (wn_vox_placement){model, *transform};
    return WN_OK;
}

static bool is_hidden(const parser *p, const scene_node *node) {
    return node->hidden || (node->kind == NODE_TRANSFORM && p->hidden_layers.count > 0 &&
                            bsearch(&node->layer, p->hidden_layers.items, p->hidden_layers.count,
                                    sizeof node->layer, compare_ids));
}

static wn_result visit(parser *p, const scene_node *node, const wn_vox_transform *outer,
                       int depth) {
    if (depth > MAX_DEPTH || ++p->visits > MAX_VISITS) {
        return WN_FAIL(WN_ERROR_LIMIT,
                       "at byte %zu, the scene has a loop, is nested more than 256 "
                       "deep, or places more than 262,144 models",
                       node->offset);
    }
    if (is_hidden(p, node)) {
        return WN_OK;
    }
    if (node->kind == NODE_SHAPE) {
        return node->model < p->scene->models.count
                   ? place(p, node->model, outer)
                   : WN_FAIL(WN_ERROR_FORMAT,
                             "the node at byte %zu shows model %u, which is missing", node->offset,
                             node->model);
    }
    const wn_vox_transform transform = compose(outer, &node->transform);
    for (size_t i = 0; i < node->child_count; i++) {
        const uint32_t id = wn_load32(node->children + 4 * i);
        const scene_node *child =
            bsearch(&id, p->nodes.items, p->nodes.count, sizeof *child, compare_ids);
        if (!child) {
            return WN_FAIL(WN_ERROR_FORMAT, "the node at byte %zu holds node %u, which is missing",
                           node->offset, id);
        }
        WN_TRY(visit(p, child, &transform, depth + 1));
    }
    return WN_OK;
}

static wn_result place_models(parser *p) {
    const size_t model_count = p->scene->models.count;
    if (model_count == 0) {
        return WN_FAIL(WN_ERROR_FORMAT, "the file has no model");
    }
    if (p->nodes.count == 0) {
        for (uint32_t model = 0; model < (p->animated ? 1 : model_count); model++) {
            WN_TRY(place(p, model, &WN_VOX_IDENTITY));
        }
        return WN_OK;
    }
    qsort(p->nodes.items, p->nodes.count, sizeof p->nodes.items[0], compare_ids);
    if (p->hidden_layers.count > 0) {
        qsort(p->hidden_layers.items, p->hidden_layers.count, sizeof(uint32_t), compare_ids);
    }
    return visit(p, &p->nodes.items[0], &WN_VOX_IDENTITY, 1);
}

wn_result wn_vox_parse(wn_allocator allocator, const uint8_t *bytes, size_t size,
                       wn_vox_scene *scene) {
    *scene = (wn_vox_scene){.heap.allocator = allocator};
    set_default_palette(scene);
    parser p = {.scene = scene};
    wn_result result = read_chunks(&p, bytes, size);
    result = result == WN_OK ? place_models(&p) : result;
    WN_ARRAY_FREE(&scene->heap, p.nodes);
    WN_ARRAY_FREE(&scene->heap, p.hidden_layers);
    return result;
}

void wn_vox_free(wn_vox_scene *scene) {
    WN_ARRAY_FREE(&scene->heap, scene->models);
    WN_ARRAY_FREE(&scene->heap, scene->placements);
}
