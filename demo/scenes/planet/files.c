#include "scenes/planet/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/system.h"
#include "tools/voxel_worlds.h"

enum { SEARCH_SIDE = 96 };

/* Shrinks a box, in cells of `level`, to those that are not air. It may end up empty. */
static wn_result shrink_to_fit(wn_voxel_world *voxels, uint32_t level, wn_voxel_box *box) {
    uint16_t row[SEARCH_SIDE];
    const wn_voxel_box all = *box;
    *box =
        (wn_voxel_box){{all.max[0], all.max[1], all.max[2]}, {all.min[0], all.min[1], all.min[2]}};
    for (int32_t z = all.min[2]; z < all.max[2]; z++) {
        for (int32_t y = all.min[1]; y < all.max[1]; y++) {
            const wn_voxel_box line = {{all.min[0], y, z}, {all.max[0], y + 1, z + 1}};
            const wn_result result = wn_voxel_read(voxels, level, &line, row);
            if (result != WN_OK) {
                return result;
            }
            for (int32_t x = all.min[0]; x < all.max[0]; x++) {
                const int32_t cell[3] = {x, y, z};
                for (int axis = 0; axis < 3 && row[x - all.min[0]] != WN_VOXEL_AIR; axis++) {
                    box->min[axis] = cell[axis] < box->min[axis] ? cell[axis] : box->min[axis];
                    box->max[axis] = cell[axis] < box->max[axis] ? box->max[axis] : cell[axis] + 1;
                }
            }
        }
    }
    return WN_OK;
}

/* Closes in level by level, for as long as the box is small, so a large file is hardly read. */
static bool find_bounds(planet_world *world, const char *path, demo_error *error) {
    wn_voxel_box *box = &world->bounds;
    *box = (wn_voxel_box){{-32, -32, -32}, {32, 32, 32}};
    bool small = true;
    for (uint32_t level = WN_VOXEL_TOP_LEVEL;; level--) {
        if (small) {
            DEMO_TRY(error, shrink_to_fit(world->voxels, level, box));
        }
        if (box->min[0] >= box->max[0]) {
            return demo_fail(error, "%s has no voxels to show", path);
        }
        if (level == 0) {
            return true;
        }
        for (int axis = 0; axis < 3; axis++) {
            box->min[axis] *= 2;
            box->max[axis] *= 2;
            small = small && box->max[axis] - box->min[axis] <= SEARCH_SIDE;
        }
    }
}

static void name_after(planet_world *world, const char *path) {
    const char *name = demo_file_name(path);
    const char *dot = strrchr(name, '.');
    (void)snprintf(world->stem, sizeof world->stem, "%.*s",
                   (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

static wn_voxel_world_desc planet_desc(planet_world *world) {
    return (wn_voxel_world_desc){.struct_size = sizeof(wn_voxel_world_desc),
                                 .generator = demo_planet_generator(&world->planet)};
}

static bool open_file(planet_world *world, const char *path, demo_error *error) {
    wn_voxel_world_stats stats = {.struct_size = sizeof stats};
    if (!demo_open_voxels(path, NULL, (wn_voxel_progress){0}, &world->voxels, error)) {
        return false;
    }
    DEMO_TRY(error, wn_voxel_world_read_stats(world->voxels, &stats));
    name_after(world, path);
    if (stats.file_bytes > 0) {
        (void)snprintf(world->path, sizeof world->path, "%s", path);
    }
    world->is_planet = demo_planet_from_id(stats.generator_id, &world->planet);
    if (!world->is_planet) {
        return find_bounds(world, path, error);
    }
    /* A saved planet is its edits alone; only now is its seed known. */
    const wn_voxel_world_desc desc = planet_desc(world);
    wn_voxel_world_destroy(world->voxels);
    world->voxels = NULL;
    return demo_check(error, wn_voxel_world_open(&desc, path, &world->voxels));
}

static bool make_planet(planet_world *world, uint32_t seed, demo_error *error) {
    world->is_planet = true;
    world->planet.seed = seed;
    name_after(world, "planet");
    const wn_voxel_world_desc desc = planet_desc(world);
    DEMO_TRY(error, wn_voxel_world_create(&desc, &world->voxels));
    return demo_check(error, demo_planet_set_palette(world->voxels));
}

bool planet_world_open(const char *path, uint32_t seed, planet_world **world, demo_error *error) {
    planet_world *made = calloc(1, sizeof *made);
    if (!made) {
        return demo_fail(error, "out of memory for the world");
    }
    if (path ? !open_file(made, path, error) : !make_planet(made, seed, error)) {
        planet_world_close(made);
        return false;
    }
    *world = made;
    return true;
}

void planet_world_close(planet_world *world) {
    if (world) {
        wn_voxel_world_destroy(world->voxels);
        free(world);
    }
}

bool planet_world_save(planet_world *world, demo_error *error) {
    if (world->path[0]) {
        return demo_check(error, wn_voxel_world_save(world->voxels, NULL));
    }
    char path[sizeof world->stem + 32];
    (void)snprintf(path, sizeof path, "%s.wnw", world->stem);
    for (unsigned number = 2; demo_file_kind_of(path, NULL) != DEMO_KIND_MISSING; number++) {
        (void)snprintf(path, sizeof path, "%s-%u.wnw", world->stem, number);
    }
    const wn_voxel_save_desc desc = {.struct_size = sizeof desc, .path = path};
    DEMO_TRY(error, wn_voxel_world_save(world->voxels, &desc));
    (void)snprintf(world->path, sizeof world->path, "%s", path);
    return true;
}
