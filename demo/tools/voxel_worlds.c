#include "tools/voxel_worlds.h"

#include <winnow/voxel_mesh.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/files.h"
#include "common/system.h"

enum { MAX_VOX_SIZE = 1 << 30 };

static bool is_vox(const char *path) {
    /* A pipe can be read only once, and cannot serve as a world file. */
    if (demo_file_kind_of(path, NULL) == DEMO_KIND_STREAM) {
        return true;
    }
    char start[4] = "";
    FILE *file = fopen(path, "rb");
    const bool read = file && fread(start, 1, sizeof start, file) == sizeof start;
    if (file) {
        (void)fclose(file);
    }
    if (read && memcmp(start + 1, "WNW", 3) == 0) {
        return false;
    }
    return (read && memcmp(start, "VOX ", 4) == 0) || demo_has_extension(path, ".vox");
}

/* The library's last error, without the name of the call that gave it. */
static const char *last_cause(void) {
    const char *colon = strstr(wn_last_error(), ": ");
    return colon ? colon + 2 : wn_last_error();
}

bool demo_open_voxels(const char *path, const wn_voxel_world_desc *desc, wn_voxel_progress progress,
                      wn_voxel_world **world, demo_error *error) {
    if (!is_vox(path)) {
        return wn_voxel_world_open(desc, path, world) == WN_OK ||
               demo_fail(error, "%s", last_cause());
    }
    char *bytes;
    size_t size;
    if (!demo_read_file(path, MAX_VOX_SIZE, &bytes, &size, error)) {
        return false;
    }
    wn_voxel_world_desc empty = desc ? *desc : (wn_voxel_world_desc){.struct_size = sizeof empty};
    empty.generator = (wn_voxel_generator){0};
    const wn_voxel_import_desc import = {sizeof import, bytes, size, progress};
    wn_voxel_world *made = NULL;
    const bool imported = wn_voxel_world_create(&empty, &made) == WN_OK &&
                          wn_voxel_import_vox(made, &import) == WN_OK;
    free(bytes);
    if (!imported) {
        wn_voxel_world_destroy(made);
        return demo_fail(error, "%s: %s", path, last_cause());
    }
    *world = made;
    return true;
}

typedef struct counter {
    wn_voxel_world *world;
    wn_voxel_mesher *mesher;
    wn_voxel_progress progress;
    wn_result result;
    double done;
    demo_census census;
    uint16_t cells[WN_VOXEL_CHUNK_CELLS];
} counter;

static bool succeeds(counter *c, wn_result result) {
    c->result = c->result == WN_OK ? result : c->result;
    return c->result == WN_OK;
}

/* All beyond the world is air. */
static bool is_uniform(counter *c, wn_voxel_node node, uint16_t *type) {
    const int32_t reach = 1 << (WN_VOXEL_TOP_LEVEL - node.level);
    bool uniform = true;
    *type = WN_VOXEL_AIR;
    for (int axis = 0; axis < 3; axis++) {
        if (node.place[axis] < -reach || node.place[axis] >= reach) {
            return true;
        }
    }
    return succeeds(c, wn_voxel_is_uniform(c->world, node, &uniform, type)) && uniform;
}

static bool neighbours_are_uniform(counter *c, wn_voxel_node node) {
    bool uniform = true;
    for (int face = 0; face < 6 && uniform; face++) {
        wn_voxel_node neighbour = node;
        uint16_t type;
        neighbour.place[face / 2] += face & 1 ? 1 : -1;
        uniform = is_uniform(c, neighbour, &type);
    }
    return uniform;
}

static void count_cube(demo_census *census, const int32_t corner[3], int32_t side) {
    wn_voxel_box *bounds = &census->bounds;
    for (int axis = 0; axis < 3; axis++) {
        if (census->voxels == 0 || corner[axis] < bounds->min[axis]) {
            bounds->min[axis] = corner[axis];
        }
        if (census->voxels == 0 || corner[axis] + side > bounds->max[axis]) {
            bounds->max[axis] = corner[axis] + side;
        }
    }
    census->voxels += (uint64_t)side * side * side;
}

static void count_node(counter *c, wn_voxel_node node, bool uniform) {
    const int32_t side = WN_VOXEL_SIDE << node.level, *place = node.place;
    const wn_voxel_box box = {
        {place[0] * side, place[1] * side, place[2] * side},
        {(place[0] + 1) * side, (place[1] + 1) * side, (place[2] + 1) * side}};
    if (uniform) {
        count_cube(&c->census, box.min, side);
    } else if (succeeds(c, wn_voxel_read(c->world, 0, &box, c->cells))) {
        for (int32_t i = 0; i < WN_VOXEL_CHUNK_CELLS; i++) {
            if (c->cells[i] != WN_VOXEL_AIR) {
                const int32_t cell[3] = {box.min[0] + i % 32, box.min[1] + i / 32 % 32,
                                         box.min[2] + i / 1024};
                count_cube(&c->census, cell, 1);
            }
        }
    }
    wn_voxel_mesh mesh = {.struct_size = sizeof mesh};
    if (c->result == WN_OK &&
        succeeds(c, wn_voxel_mesh_node(c->mesher, c->world, node, 0, &mesh))) {
        for (uint32_t i = 0; i < mesh.quad_count; i++) {
            const uint32_t bits = mesh.quads[i].place;
            const uint64_t area = (uint64_t)((bits >> 18 & 31) + 1) * ((bits >> 23 & 31) + 1);
            c->census.faces += area << 2 * node.level;
        }
    }
}

/* Visits the eight nodes from `first` on, which are `share` of the whole job. */
static void visit_eight(counter *c, wn_voxel_node first, double share) {
    wn_voxel_node nodes[8];
    bool uniform[8];
    int count = 0;
    for (int i = 0; i < 8; i++) {
        uint16_t type;
        nodes[count] = first;
        for (int axis = 0; axis < 3; axis++) {
            nodes[count].place[axis] += i >> axis & 1;
        }
        uniform[count] = is_uniform(c, nodes[count], &type);
        count += !uniform[count] || type != WN_VOXEL_AIR;
    }
    c->done += count == 0 ? share : 0;
    for (int i = 0; i < count && c->result == WN_OK; i++) {
        const wn_voxel_node node = nodes[i];
        if (node.level == 0 || (uniform[i] && neighbours_are_uniform(c, node))) {
            count_node(c, node, uniform[i]);
            c->done += share / count;
        } else {
            const int32_t *place = node.place;
            const wn_voxel_node child = {{2 * place[0], 2 * place[1], 2 * place[2]},
                                         node.level - 1};
            visit_eight(c, child, share / count);
        }
    }
    if (c->progress.report) {
        succeeds(c, c->progress.report(c->progress.user, c->done));
    }
}

wn_result demo_take_census(wn_voxel_world *world, wn_voxel_progress progress, demo_census *census) {
    counter c = {.world = world, .progress = progress};
    if (succeeds(&c, wn_voxel_mesher_create(NULL, &c.mesher))) {
        visit_eight(&c, (wn_voxel_node){{-1, -1, -1}, WN_VOXEL_TOP_LEVEL}, 1);
    }
    wn_voxel_mesher_destroy(c.mesher);
    *census = c.census;
    return c.result;
}
