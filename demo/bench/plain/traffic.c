#include "plain/traffic.h"

#include <stdio.h>

/* What an access is made once for. */
typedef enum item { OBJECT, CLUSTER, REGION, KEPT_CLUSTER, TESTED, LISTED, COMMAND, ITEMS } item;

enum { CLUSTER_OBJECTS = 64, REGION_CLUSTERS = 64 };

typedef struct memory_access {
    item each;
    double read, written, atomics;
} memory_access;

/* Follows the kernels of shaders/view, and must change with them. */
static const memory_access winnow_accesses[] = {
    /* Clearing: the list of clusters, and the bins. */
    {CLUSTER, 0, 4, 0},
    {COMMAND, 0, 4, 0},
    /* cull_clusters: boxes, the list and the launch. It leaves out the boxes of the clusters that
     * are culled within a region that is not. */
    {REGION, 32, 0, 0},
    {KEPT_CLUSTER, 32, 4, 1.0 / REGION_CLUSTERS + 2.0 / 8.0},
    /* count: sphere and tag, then the verdict; a model's limits, and its bin. */
    {TESTED, 16 + 8, 4, 0},
    {LISTED, 16, 0, 1},
    /* assign_ranges: bin, level and mesh, then the bin and the command; two totals a workgroup. */
    {COMMAND, 4 + 16 + 32, 4 + 8, 2.0 / 64.0},
    /* write: the verdict and at most the tag; the bin's start, then the instance. */
    {TESTED, 4 + 8, 0, 0},
    {LISTED, 4, 4, 0},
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
    }
    counts[CLUSTER] = counts[OBJECT] / CLUSTER_OBJECTS;
    counts[REGION] = counts[CLUSTER] / REGION_CLUSTERS;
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
    state_sums(culler->b, "", winnow_accesses, sizeof winnow_accesses / sizeof(memory_access),
               counts);
    state_sums(culler->b, "cull-twice ", cull_twice_accesses,
               sizeof cull_twice_accesses / sizeof(memory_access), counts);
    return true;
}
