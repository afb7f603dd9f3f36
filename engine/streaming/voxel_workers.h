/* The threads that mesh chunks, their queue, and the count of memory that they share with the
 * stream's own thread. All these functions are for that thread. */
#ifndef WN_STREAMING_VOXEL_WORKERS_H
#define WN_STREAMING_VOXEL_WORKERS_H

#include "base/heap.h"
#include "base/threads.h"

#include <winnow/voxel_mesh.h>

enum {
    WN_MAX_WORKERS = 64,
    WN_MAX_JOBS = 256,
    /* Opaque quads, their seams on each side, then the same for see-through ones. */
    WN_RANGES_PER_KIND = 7,
    WN_RANGE_COUNT = 2 * WN_RANGES_PER_KIND
};

/* What is known of a chunk once it is meshed. */
typedef struct wn_chunk_shape {
    bool uniform; /* finer levels would show nothing more */
    uint8_t opaque_sides;
    uint8_t bounds[2][2][3]; /* [with seams][lowest, highest corner] */
    uint32_t starts[WN_RANGE_COUNT + 1];
} wn_chunk_shape;

typedef struct wn_voxel_job {
    struct wn_stream_node *owner; /* NULL once cancelled; never read by a worker */
    wn_voxel_node node;
    wn_result result; /* WN_NOT_READY if there was no room for its quads */
    wn_chunk_shape shape;
    wn_voxel_quad *quads;
} wn_voxel_job;

typedef struct wn_voxel_job_list {
    wn_voxel_job *items[WN_MAX_JOBS];
    uint32_t count;
} wn_voxel_job_list;

typedef struct wn_worker {
    struct wn_workers *workers;
    wn_voxel_mesher *mesher;
    wn_thread thread;
} wn_worker;

typedef struct wn_workers {
    wn_voxel_world *world;
    wn_allocator allocator;
    uint32_t mesh_flags;
    wn_worker threads[WN_MAX_WORKERS];
    uint32_t thread_count;
    wn_voxel_job jobs[WN_MAX_JOBS];
    wn_voxel_job_list spare;

    wn_mutex lock; /* guards all that follows */
    wn_condition has_work, is_idle;
    wn_voxel_job_list queue; /* the most urgent last */
    wn_voxel_job_list finished;
    uint32_t running;
    bool stopping;
    size_t used_bytes, max_bytes;
    char failure[1024]; /* the cause of the last job that failed */
} wn_workers;

static inline uint32_t wn_quad_count(const wn_chunk_shape *shape) {
    return shape->starts[WN_RANGE_COUNT];
}

/* What a chunk's quads count for. Half as much again allows for the gaps in the renderer's arena,
 * and for its room to grow. */
static inline size_t wn_quad_cost(const wn_chunk_shape *shape) {
    return wn_quad_count(shape) * sizeof(wn_voxel_quad) * 3 / 2;
}

/* The most that a thread holds, finished quads aside. */
size_t wn_worker_cost(void);

/* From here on they must be stopped, after a failure too. */
void wn_workers_init(wn_workers *workers);
/* Set `world`, `allocator` and `mesh_flags` first. */
wn_result wn_workers_start(wn_workers *workers, uint32_t count);
void wn_workers_stop(wn_workers *workers);

/* Takes back the jobs that have not begun. */
void wn_workers_withdraw(wn_workers *workers, wn_voxel_job_list *jobs);
/* Fills the emptied queue; the most urgent comes first. */
void wn_workers_submit(wn_workers *workers, const wn_voxel_job_list *jobs);
/* Adds the finished jobs to a list. If one failed, its cause becomes this thread's last error. */
wn_result wn_workers_collect(wn_workers *workers, wn_voxel_job_list *jobs);
void wn_workers_wait(wn_workers *workers);
/* Frees a job's quads, whose cost the caller takes over, and makes it spare. */
void wn_workers_recycle(wn_workers *workers, wn_voxel_job *job);

void wn_memory_set_limit(wn_workers *workers, size_t max_bytes);
/* False if there is no room. Workers call it too. */
bool wn_memory_claim(wn_workers *workers, size_t bytes);
void wn_memory_return(wn_workers *workers, size_t bytes);
size_t wn_memory_used(wn_workers *workers);

#endif
