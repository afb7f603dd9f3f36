#define _DEFAULT_SOURCE

#include "common/files.h"
#include "voxel/worlds.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static uint8_t *read_whole(const char *path, size_t *size) {
    char *bytes = NULL;
    demo_error error;
    assert_true(demo_read_file(path, 1 << 24, &bytes, size, &error));
    return (uint8_t *)bytes;
}

static void a_cell_at_negative_coordinates_is_saved_with_its_parents(void **state) {
    (void)state;
    const char *path = "minus \xC3\xA9 one.WNW";
    wn_voxel_world *world = empty_world();
    assert_ok(wn_voxel_set(world, -1, -1, -1, SOIL));
    assert_ok(save_as(world, path));
    assert_int_equal(stats_of(world).edit_bytes, 0);
    wn_voxel_world_destroy(world);

    world = open_world(path);
    for (uint32_t level = 0; level <= WN_VOXEL_TOP_LEVEL; level++) {
        assert_int_equal(cell_at(world, level, -1, -1, -1), SOIL);
        assert_int_equal(cell_at(world, level, 0, -1, -1), AIR);
    }
    wn_voxel_world_destroy(world);
}

/* The file is build_sample, saved, and then the cell (5, 6, -7) added by a second save. */
static void a_version_1_file_still_opens(void **state) {
    (void)state;
    static const uint8_t bytes[] = {
#include "version-1.wnw.inc"
    };
    wn_voxel_world *frozen, *built = empty_world();
    assert_ok(wn_voxel_world_open_bytes(NULL, bytes, sizeof bytes, &frozen));
    build_sample(built);
    assert_ok(wn_voxel_set(built, 5, 6, -7, GLASS));
    assert_true(fingerprint(frozen) == fingerprint(built));
    assert_int_equal(census_of(frozen).voxels, census_of(built).voxels);
    assert_int_equal(cell_at(frozen, 0, 19, -15, 3), 1299);
    wn_voxel_world_destroy(frozen);
    wn_voxel_world_destroy(built);
}

static wn_result generate_rubble(void *user, wn_voxel_node node, uint16_t *cells, bool *uniform) {
    (void)user;
    const int32_t reach = node.level > 2 ? 1 : 4 >> node.level, *place = node.place;
    cells[0] = AIR;
    *uniform = (uint32_t)place[0] >= (uint32_t)reach || (uint32_t)place[1] >= (uint32_t)reach ||
               (uint32_t)place[2] >= (uint32_t)reach;
    for (int32_t i = 0; i < WN_VOXEL_CHUNK_CELLS && !*uniform; i++) {
        cells[i] =
            (uint16_t)(node.level > 2
                           ? STONE
                           : demo_hash(i / 4, place[0] + 9 * place[1], place[2], node.level) % 4);
    }
    return WN_OK;
}

static wn_result note_progress(void *user, double done) {
    double *last = user;
    assert_true(done >= *last && done <= 1 && done - *last < 0.5);
    *last = done;
    return WN_OK;
}

static void a_coarse_view_and_an_edit_each_touch_a_small_part(void **state) {
    (void)state;
    const wn_voxel_world_desc desc = {.struct_size = sizeof desc,
                                      .generator.generate = generate_rubble};
    double done = 0;
    const wn_voxel_save_desc bake = {
        sizeof bake, "baked.wnw", BOX(0, 0, 0, 128, 128, 128), {note_progress, &done}};
    wn_voxel_world *world;
    assert_ok(wn_voxel_world_create(&desc, &world));
    const uint64_t generated = fingerprint(world);
    assert_ok(wn_voxel_world_save(world, &bake));
    assert_true(done == 1);
    wn_voxel_world_destroy(world);

    world = open_world("baked.wnw");
    size_t size, new_size;
    uint8_t *before = read_whole("baked.wnw", &size);
    cell_at(world, 2, 0, 0, 0);
    assert_true(stats_of(world).bytes_read < size / 30);
    assert_true(fingerprint(world) == generated);

    assert_ok(wn_voxel_set(world, 100, 100, 100, GLASS));
    assert_ok(wn_voxel_world_save(world, NULL));
    uint8_t *after = read_whole("baked.wnw", &new_size);
    assert_in_range(new_size - size, 1, size / 15);
    assert_true(memcmp(before + 1024, after + 1024, size - 1024) == 0);

    assert_ok(save_as(world, "baked.wnw"));
    assert_true(stats_of(world).file_bytes < new_size);
    assert_int_equal(cell_at(world, 0, 100, 100, 100), GLASS);
    free(before);
    free(after);
    wn_voxel_world_destroy(world);
}

static void a_file_of_edits_needs_the_generator_that_it_was_made_with(void **state) {
    (void)state;
    wn_voxel_world_desc land = flat_land();
    wn_voxel_world *world;
    assert_ok(wn_voxel_world_create(&land, &world));
    assert_ok(wn_voxel_set(world, 0, -1, 0, AIR));
    assert_ok(save_as(world, "edits.wnw"));
    wn_voxel_world_destroy(world);

    assert_ok(wn_voxel_world_open(&land, "edits.wnw", &world));
    assert_int_equal(cell_at(world, 0, 0, -1, 0), AIR);
    assert_int_equal(cell_at(world, 0, 900, -1, 0), STONE);
    wn_voxel_world_destroy(world);
    land.generator.id++;
    assert_fails(wn_voxel_world_open(&land, "edits.wnw", &world), WN_ERROR_ARGUMENT, "needs 0x4d");
}

static void a_save_never_overwrites_the_save_of_another(void **state) {
    (void)state;
    wn_voxel_world *first = empty_world();
    assert_ok(save_as(first, "shared.wnw"));
    wn_voxel_world *second = open_world("shared.wnw");
    assert_ok(wn_voxel_set(first, 0, 0, 0, STONE));
    assert_ok(wn_voxel_set(second, 0, 0, 0, SOIL));
    assert_ok(wn_voxel_world_save(first, NULL));
    assert_fails(wn_voxel_world_save(second, NULL), WN_ERROR_FILE, "has changed");
    const int writer = open("shared.wnw", O_RDWR);
    assert_int_equal(flock(writer, LOCK_EX), 0);
    assert_fails(wn_voxel_world_save(first, NULL), WN_ERROR_FILE, "something else is writing");
    assert_fails(save_as(second, "shared.wnw"), WN_ERROR_FILE, "something else is writing");
    close(writer);
    assert_fails(save_as(second, "no/such.wnw"), WN_ERROR_FILE, "no/such.wnw");
    assert_fails(save_as(second, "."), WN_ERROR_FILE, "not a regular file");
    assert_int_equal(cell_at(second, 0, 0, 0, 0), SOIL);
    wn_voxel_world_destroy(first);
    wn_voxel_world_destroy(second);
}

static void a_save_that_the_host_stops_changes_nothing(void **state) {
    (void)state;
    const char *paths[] = {NULL, "stopped.wnw"};
    wn_voxel_world *world = empty_world();
    assert_ok(save_as(world, "stopped.wnw"));
    assert_ok(wn_voxel_set(world, 0, 0, 0, STONE));
    for (int i = 0; i < 2; i++) {
        const wn_voxel_save_desc desc = {sizeof desc, paths[i], NULL, {stop_at_the_end, NULL}};
        assert_fails(wn_voxel_world_save(world, &desc), WN_ERROR_LIMIT, "progress.report");
        size_t size;
        free(read_whole("stopped.wnw", &size));
        assert_int_equal(size, 1024);
        assert_int_equal(access("stopped.wnw.partial", F_OK), -1);
    }
    assert_ok(wn_voxel_world_save(world, NULL));
    assert_int_equal(cell_at(world, 0, 0, 0, 0), STONE);
    wn_voxel_world_destroy(world);
}

static void a_save_goes_through_a_link(void **state) {
    (void)state;
    wn_voxel_world *world = empty_world();
    assert_ok(save_as(world, "target.wnw"));
    assert_int_equal(symlink("target.wnw", "link.wnw"), 0);
    assert_ok(wn_voxel_set(world, 0, 0, 0, STONE));
    assert_ok(save_as(world, "link.wnw"));
    wn_voxel_world_destroy(world);
    world = open_world("target.wnw");
    assert_int_equal(cell_at(world, 0, 0, 0, 0), STONE);
    wn_voxel_world_destroy(world);
}

static wn_result enter_inner_folder(void *user, double done) {
    (void)done;
    bool *entered = user;
    *entered = *entered || chdir("inner") == 0;
    return WN_OK;
}

static void assert_stored(const char *path, uint16_t type) {
    wn_voxel_world *world = open_world(path);
    assert_int_equal(cell_at(world, 0, 0, 0, 0), type);
    wn_voxel_world_destroy(world);
}

static void field_a_save_after_chdir_changes_the_opened_file(void **state) {
    (void)state;
    assert_int_equal(mkdir("inner", 0700), 0);
    const char *paths[] = {"w.wnw", "inner/w.wnw"};
    for (size_t i = 0; i < 2; i++) {
        wn_voxel_world *world = empty_world();
        assert_ok(save_as(world, paths[i]));
        wn_voxel_world_destroy(world);
    }
    wn_voxel_world *world = open_world("w.wnw");
    assert_int_equal(chdir("inner"), 0);
    assert_ok(wn_voxel_set(world, 0, 0, 0, STONE));
    assert_ok(wn_voxel_world_save(world, NULL));
    assert_int_equal(chdir(".."), 0);
    assert_stored("w.wnw", STONE);

    /* The same of a path that a save is given, even if the folder changes while it runs. */
    bool entered = false;
    const wn_voxel_save_desc desc = {sizeof desc, "w.wnw",
                                     .progress = {enter_inner_folder, &entered}};
    assert_ok(wn_voxel_world_save(world, &desc));
    assert_true(entered);
    assert_ok(wn_voxel_set(world, 0, 0, 0, SOIL));
    assert_ok(wn_voxel_world_save(world, NULL));
    wn_voxel_world_destroy(world);
    assert_int_equal(chdir(".."), 0);
    assert_stored("w.wnw", SOIL);
    assert_stored("inner/w.wnw", AIR);
    assert_int_equal(remove("inner/w.wnw") | rmdir("inner"), 0);
}

static wn_result fingerprint_bytes(const uint8_t *bytes, size_t size, uint64_t *hash) {
    const wn_voxel_world_desc desc = {.struct_size = sizeof desc, .cache_bytes = 1 << 20};
    wn_voxel_world *world = NULL;
    wn_result result = wn_voxel_world_open_bytes(&desc, bytes, size, &world);
    result = result == WN_OK ? try_fingerprint(world, hash) : result;
    wn_voxel_world_destroy(world);
    return result;
}

static void damage_is_found_and_its_place_is_named(void **state) {
    (void)state;
    wn_voxel_world *world = empty_world();
    build_sample(world);
    const uint64_t expected = fingerprint(world);
    assert_ok(save_as(world, "sample.wnw"));
    wn_voxel_world_destroy(world);
    size_t size;
    uint64_t hash = 0;
    uint8_t *bytes = read_whole("sample.wnw", &size);

    for (size_t at = 0; at < size; at += 37) {
        bytes[at] ^= 0x10;
        const wn_result result = fingerprint_bytes(bytes, size, &hash);
        if (at < 1024) {
            assert_true(result == WN_OK && hash == expected); /* the header has two copies */
        } else {
            assert_fails(result, WN_ERROR_FORMAT, "damaged at byte ");
            const size_t named = strtoul(strstr(wn_last_error(), "byte ") + 5, NULL, 10);
            assert_in_range(at - named, 0, 1500);
        }
        bytes[at] ^= 0x10;
    }
    assert_fails(fingerprint_bytes(bytes, size - 1, &hash), WN_ERROR_FORMAT, "cut short at byte");
    assert_fails(fingerprint_bytes(bytes, 0, &hash), WN_ERROR_FORMAT, "not a Winnow world file");
    bytes[20] = bytes[512 + 20] = 9;
    assert_fails(fingerprint_bytes(bytes, size, &hash), WN_ERROR_FORMAT, "both headers");
    bytes[8] = bytes[512 + 8] = 2;
    assert_fails(fingerprint_bytes(bytes, size, &hash), WN_ERROR_FORMAT, "later version");
    assert_fails(wn_voxel_world_open(NULL, "missing.wnw", &world), WN_ERROR_FILE, "missing.wnw");
    free(bytes);
}

static void store_number(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

static uint32_t crc32_of(const uint8_t *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * size; bit++) {
        crc = crc >> 1 ^ ((crc ^ bytes[bit / 8] >> bit % 8) & 1 ? 0xEDB88320 : 0);
    }
    return ~crc;
}

static void a_record_in_a_draft_format_of_zstd_is_refused(void **state) {
    (void)state;
    enum { PALETTE_LINK = 56, HEADER_CHECKSUM = 72 };
    wn_voxel_world *world = empty_world();
    assert_ok(wn_voxel_set_palette(world, 1, 1, (const uint8_t[]){1, 2, 3, 4}));
    assert_ok(save_as(world, "draft.wnw"));
    wn_voxel_world_destroy(world);

    size_t size;
    uint8_t *bytes = read_whole("draft.wnw", &size), *palette = bytes + 1024; /* the only record */
    palette[0] = 0x27; /* the magic number of zstd 0.7 */
    store_number(bytes + PALETTE_LINK + 12, crc32_of(palette, size - 1024));
    store_number(bytes + HEADER_CHECKSUM, crc32_of(bytes, HEADER_CHECKSUM));
    memcpy(bytes + 512, bytes, 512);
    assert_fails(wn_voxel_world_open_bytes(NULL, bytes, size, &world), WN_ERROR_FORMAT,
                 "not one zstd frame");
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_at_negative_coordinates_is_saved_with_its_parents),
        cmocka_unit_test(a_version_1_file_still_opens),
        cmocka_unit_test(a_coarse_view_and_an_edit_each_touch_a_small_part),
        cmocka_unit_test(a_file_of_edits_needs_the_generator_that_it_was_made_with),
        cmocka_unit_test(a_save_never_overwrites_the_save_of_another),
        cmocka_unit_test(a_save_that_the_host_stops_changes_nothing),
        cmocka_unit_test(a_save_goes_through_a_link),
        cmocka_unit_test(field_a_save_after_chdir_changes_the_opened_file),
        cmocka_unit_test(damage_is_found_and_its_place_is_named),
        cmocka_unit_test(a_record_in_a_draft_format_of_zstd_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
