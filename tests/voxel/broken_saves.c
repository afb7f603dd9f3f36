/* Saves that are cut off at each of their steps. This program defines the three system calls that a
 * save is made of, so the library's own calls come here first. */
#define _GNU_SOURCE

#include "voxel/worlds.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum fault {
    FULL_DISK,
    KILL,
    POWER_CUT /* a kill, and of the writes since the last sync only the newest reached the disk */
} fault;

static struct {
    fault kind;
    int countdown; /* the step that goes wrong; 0 for none */
    struct {
        off64_t offset;
        size_t size;
    } unsynced[64];
    int unsynced_count, file;
} trap;

static bool goes_wrong(void) {
    if (trap.countdown != 1) {
        trap.countdown -= trap.countdown > 0;
        return false;
    }
    static const char garbage[4096] = "lost";
    for (int i = 0; trap.kind == POWER_CUT && i < trap.unsynced_count - 1; i++) {
        const size_t size = trap.unsynced[i].size;
        syscall(SYS_pwrite64, trap.file, garbage, size < sizeof garbage ? size : sizeof garbage,
                trap.unsynced[i].offset);
    }
    if (trap.kind != FULL_DISK) {
        (void)raise(SIGKILL);
    }
    errno = ENOSPC;
    return true;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved */
ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t offset) {
    /* The write that goes wrong is torn: within a header's fields, if it is one. */
    const size_t torn = size < 60 ? size / 2 : 30;
    const ssize_t written =
        syscall(SYS_pwrite64, file, bytes, trap.countdown == 1 ? torn : size, offset);
    if (trap.countdown > 0 && trap.unsynced_count < 64) {
        trap.file = file;
        trap.unsynced[trap.unsynced_count].offset = offset;
        trap.unsynced[trap.unsynced_count++].size = size;
    }
    return goes_wrong() ? -1 : written;
}

int fsync(int file) {
    (void)file;
    if (goes_wrong()) {
        return -1;
    }
    trap.unsynced_count = 0;
    return 0;
}

int rename(const char *from, const char *to) {
    return goes_wrong() ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* True if the save got to its end. */
static bool save_with(wn_voxel_world *world, const char *path, fault kind, int step) {
    const pid_t child = kind == FULL_DISK ? 0 : fork();
    if (child != 0) {
        int status = 0;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_true(WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL : status == 0);
        return status == 0;
    }
    memset(&trap, 0, sizeof trap);
    trap.kind = kind;
    trap.countdown = step;
    const wn_result result = save_as(world, path);
    trap.countdown = 0;
    if (kind != FULL_DISK) {
        _exit((int)result);
    }
    if (result != WN_OK) {
        assert_fails(result, WN_ERROR_FILE, "No space left");
        assert_int_equal(access("world.wnw.partial", F_OK), -1);
    }
    return result == WN_OK;
}

static uint64_t saved_fingerprint(void) {
    wn_voxel_world *world = open_world("world.wnw");
    const uint64_t hash = fingerprint(world);
    wn_voxel_world_destroy(world);
    return hash;
}

/* Breaks one save, then a second on top of what that left, then lets a third succeed. */
static bool break_saves(const char *path, fault kind, int step) {
    wn_voxel_world *world = empty_world();
    assert_ok(wn_voxel_set(world, 0, 0, 0, STONE));
    assert_ok(save_as(world, "world.wnw"));
    bool finished = false;
    for (uint8_t round = 0; round < 2; round++) {
        const uint64_t before = saved_fingerprint();
        assert_ok(wn_voxel_set(world, 0, 0, 0, round ? WATER : GLASS));
        assert_ok(wn_voxel_set_palette(world, 1, 1, (uint8_t[4]){round}));
        const uint64_t after = fingerprint(world);
        const bool whole = save_with(world, path, kind, step);
        const uint64_t found = saved_fingerprint();
        assert_true(found == after || (found == before && !whole));
        assert_true(fingerprint(world) == after);
        finished = round == 0 ? whole : finished;
        if (kind != FULL_DISK) {
            wn_voxel_world_destroy(world);
            world = open_world("world.wnw");
        }
    }
    assert_ok(wn_voxel_set(world, 1, 1, 1, SOIL));
    assert_ok(save_as(world, path));
    assert_true(saved_fingerprint() == fingerprint(world));
    wn_voxel_world_destroy(world);
    return finished;
}

static void break_every_step(fault kind) {
    const char *const paths[] = {NULL, "world.wnw"};
    for (int i = 0; i < 2; i++) {
        int step = 1;
        while (!break_saves(paths[i], kind, step)) {
            step++;
        }
        assert_in_range(step, 29, 40); /* 12 chunks, 12 branches, a palette, headers and syncs */
    }
}

static void a_full_disk_at_any_step_leaves_a_whole_world(void **state) {
    (void)state;
    break_every_step(FULL_DISK);
}

static void a_kill_at_any_step_leaves_a_whole_world(void **state) {
    (void)state;
    break_every_step(KILL);
}

static void a_power_cut_at_any_step_leaves_a_whole_world(void **state) {
    (void)state;
    break_every_step(POWER_CUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_at_any_step_leaves_a_whole_world),
        cmocka_unit_test(a_kill_at_any_step_leaves_a_whole_world),
        cmocka_unit_test(a_power_cut_at_any_step_leaves_a_whole_world),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
