#include "plain/traffic.h"

#include <stdio.h>

/* What an access is made once for. A draw is a command that has instances. */
typedef enum item { OBJECT, REGION, KEPT_CLUSTER, TESTED, LISTED, COMMAND, DRAW, ITEMS } item;

enum { CLUSTER_OBJECTS = 64, REGION_CLUSTERS = 64, GROUP_MESHES = 64 };

typedef struct memory_access {
    item each;
    double read, written, atomics;
} memory_access;

/* Follows the kernels of shaders/view, and must change with them. */
static const memory_access winnow_accesses[] = {
    /* cull_clusters: it zeroes the bins; boxes, the list and two dispatches' sizes. This leaves out
     * the boxes of the clusters that are culled within a region that is not. */
    {COMMAND, 0, 4, 0},
    {REGION, 32, 0, 0},
    {KEPT_CLUSTER, 32, 4, 1.0 / REGION_CLUSTERS + 2.0 / 8.0},
    /* count: the cluster's number, sphere and names, then the verdict; a model's limits, its bin.
     */
    {KEPT_CLUSTER, 4, 0, 0},
    {TESTED, 16 + 8, 4, 0},
    {LISTED, 16, 0, 1},
    /* assign_ranges: mesh and bin; a workgroup's mask and its four sums; the bin's start. */
    {COMMAND, 12 + 4, 8.0 / GROUP_MESHES, 4.0 / GROUP_MESHES},
    {DRAW, 0, 4, 0},
    /* write_instances: the cluster's number; the verdict; names and start, then the instance. */
    {KEPT_CLUSTER, 4, 0, 0},
    {TESTED, 4, 0, 0},
    {LISTED, 8 + 4, 4, 0},
    /* write_commands: mesh and bin, then two words of the fixed command; mesh, start and mask, then
     * the compact command and its entry in the table. */
    {COMMAND, 4 + 4, 8, 0},
    {DRAW, 16 + 4 + 8, 20 + 4, 0},
};

/* Follows the kernels of shaders/bench. */
static const memory_access cull_twice_accesses[] = {
    {OBJECT, 2 * 16, 0, 0},      /* the sphere, in both passes */
    {LISTED, 2 * (4 + 8), 4, 2}, /* model, limits and counter in both, then the instance */
    {COMMAND, 2 * 4, 8 + 4 + 4, 0},
};

static bool count_items(const winnow_culler *culler, double counts[ITEMS]) {
    const plain *world = culler->world;
    for (uint32_t i = 0; i < world->view_count; i++) {
        wn_view_stats stats = {.struct_size = sizeof stats};
        if (!bench_ok(culler->b, wn_view_read_stats(culler->views[i], true, &stats)))
            return false;
        counts[OBJECT] += world->count;
        counts[TESTED] += (double)stats.tested;
        counts[LISTED] += stats.listed;
        counts[COMMAND] += PLAIN_BINS;
        counts[DRAW] += fmin(stats.listed, PLAIN_BINS); /* at most */
    }
    counts[REGION] = counts[OBJECT] / CLUSTER_OBJECTS / REGION_CLUSTERS;
    counts[KEPT_CLUSTER] = counts[TESTED] / CLUSTER_OBJECTS;
    return true;
}

static void state(bench *b, const char *whose, const char *what, double value, const char *unit) {
    char name[64];
    snprintf(name, sizeof name, "%s%s (computed)", whose, what);
    bench_figure(b, name, value, unit);
}

static void state_sums(bench *b, const char *whose, const memory_access *accesses,
                       size_t access_count, const double counts[ITEMS]) {
    memory_access sum = {0};
    for (const memory_access *a = accesses; a < accesses + access_count; a++) {
        sum.read += counts[a->each] * a->read;
        sum.written += counts[a->each] * a->written;
        sum.atomics += counts[a->each] * a->atomics;
    }
    state(b, whose, "read", 1e-6 * sum.read, "MB");
    state(b, whose, "written", 1e-6 * sum.written, "MB");
    state(b, whose, "global atomics", round(sum.atomics), "");
}

bool traffic_report(const winnow_culler *culler) {
    double counts[ITEMS] = {0};
    if (!count_items(culler, counts))
        return false;
    bench_figure(culler->b, "tested", counts[TESTED], "");
    if (plain_changes(culler->world) || culler->world->desc.mixed_sizes)
        return true;
    state_sums(culler->b, "", winnow_accesses, sizeof winnow_accesses / sizeof(memory_access),
               counts);
    state_sums(culler->b, "cull-twice ", cull_twice_accesses,
               sizeof cull_twice_accesses / sizeof(memory_access), counts);
    return true;
}
