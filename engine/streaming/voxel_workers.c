#include "streaming/voxel_workers.h"

#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

size_t wn_worker_cost(void) {
    /* Generating takes a chunk's cells, and then a brick that is no larger. */
    return WN_VOXEL_MESHER_BYTES + 2 * sizeof(uint16_t) * WN_VOXEL_CHUNK_CELLS + 1024;
}

void wn_memory_set_limit(wn_workers *workers, size_t max_bytes) {
    wn_lock(&workers->lock);
    workers->max_bytes = max_bytes;
    wn_unlock(&workers->lock);
}

bool wn_memory_claim(wn_workers *workers, size_t bytes) {
    wn_lock(&workers->lock);
    const bool fits = workers->used_bytes + bytes <= workers->max_bytes;
    workers->used_bytes += fits ? bytes : 0;
    wn_unlock(&workers->lock);
    return fits;
}

void wn_memory_return(wn_workers *workers, size_t bytes) {
    wn_lock(&workers->lock);
    workers->used_bytes -= bytes;
    wn_unlock(&workers->lock);
}

size_t wn_memory_used(wn_workers *workers) {
    wn_lock(&workers->lock);
    const size_t bytes = workers->used_bytes;
    wn_unlock(&workers->lock);
    return bytes;
}

static void include_quad(wn_voxel_quad quad, uint8_t bounds[2][3]) {
    const uint32_t axis = (quad.place >> 15 & 7) / 2;
    const uint32_t extents[3] = {1, (quad.place >> 18 & 31) + 1, (quad.place >> 23 & 31) + 1};
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t along = (axis + i) % 3, low = quad.place >> 5 * along & 31;
        bounds[0][along] = (uint8_t)WN_MIN(bounds[0][along], low);
        bounds[1][along] = (uint8_t)WN_MAX(bounds[1][along], low + extents[i]);
    }
}

static void describe(const wn_voxel_mesh *mesh, wn_chunk_shape *shape) {
    shape->opaque_sides = (uint8_t)mesh->opaque_sides;
    memset(shape->bounds[0][0], WN_VOXEL_SIDE, 3);
    memset(shape->bounds[1][0], WN_VOXEL_SIDE, 3);
    uint32_t next = 0, range = 0;
    for (uint32_t group = 0; group < 4; group++) {
        const bool seams = group % 2 == 1;
        for (uint32_t face = 0; face < 6; face++) {
            if (seams || face == 0) {
                shape->starts[range++] = next;
            }
            for (const uint32_t end = next + mesh->counts[group][face]; next < end; next++) {
                include_quad(mesh->quads[next], shape->bounds[1]);
                if (!seams) {
                    include_quad(mesh->quads[next], shape->bounds[0]);
                }
            }
        }
    }
    shape->starts[range] = next;
}

static wn_result run_job(wn_workers *workers, wn_voxel_mesher *mesher, wn_voxel_job *job) {
    uint16_t type;
    bool uniform;
    wn_voxel_mesh mesh = {.struct_size = sizeof mesh};
    WN_TRY(wn_voxel_is_uniform(workers->world, job->node, &uniform, &type));
    WN_TRY(wn_voxel_mesh_node(mesher, workers->world, job->node, workers->mesh_flags, &mesh));
    /* Seams leave out see-through faces below the surface, so those need their finer levels. */
    job->shape = (wn_chunk_shape){.uniform = uniform && !(type & WN_VOXEL_SEE_THROUGH)};
    describe(&mesh, &job->shape);
    if (mesh.quad_count == 0) {
        return WN_OK;
    }
    if (!wn_memory_claim(workers, wn_quad_cost(&job->shape))) {
        return WN_NOT_READY;
    }
    const size_t size = mesh.quad_count * sizeof *mesh.quads;
    job->quads = wn_allocate(&(wn_heap){.allocator = workers->allocator}, size);
    if (!job->quads) {
        wn_memory_return(workers, wn_quad_cost(&job->shape));
        return WN_ERROR_MEMORY;
    }
    memcpy(job->quads, mesh.quads, size);
    return WN_OK;
}

static wn_thread_result WN_THREAD_CALL work(void *argument) {
    const wn_worker *worker = argument;
    wn_workers *workers = worker->workers;
    wn_lock(&workers->lock);
    while (!workers->stopping) {
        if (workers->queue.count == 0) {
            wn_wake_all(&workers->is_idle);
            wn_wait(&workers->has_work, &workers->lock);
            continue;
        }
        wn_voxel_job *job = workers->queue.items[--workers->queue.count];
        workers->running++;
        wn_unlock(&workers->lock);
        job->result = run_job(workers, worker->mesher, job);
        wn_lock(&workers->lock);
        workers->running--;
        workers->finished.items[workers->finished.count++] = job;
        if (job->result > WN_NOT_READY) {
            (void)snprintf(workers->failure, sizeof workers->failure, "%s", wn_last_error());
        }
    }
    wn_unlock(&workers->lock);
    return 0;
}

void wn_workers_init(wn_workers *workers) {
    workers->lock = WN_MUTEX_INITIALIZER;
    workers->has_work = WN_CONDITION_INITIALIZER;
    workers->is_idle = WN_CONDITION_INITIALIZER;
    for (uint32_t i = 0; i < WN_MAX_JOBS; i++) {
        workers->spare.items[workers->spare.count++] = &workers->jobs[i];
    }
}

wn_result wn_workers_start(wn_workers *workers, uint32_t count) {
    for (; workers->thread_count < count; workers->thread_count++) {
        wn_worker *worker = &workers->threads[workers->thread_count];
        worker->workers = workers;
        WN_TRY(wn_voxel_mesher_create(&workers->allocator, &worker->mesher));
        if (!wn_thread_start(&worker->thread, work, worker)) {
            wn_voxel_mesher_destroy(worker->mesher);
            return WN_FAIL(WN_ERROR_MEMORY, "the system refused to start a thread");
        }
    }
    return WN_OK;
}

static void free_quads(const wn_workers *workers, wn_voxel_job *job) {
    wn_free(&(wn_heap){.allocator = workers->allocator}, job->quads,
            wn_quad_count(&job->shape) * sizeof *job->quads);
    job->quads = NULL;
}

void wn_workers_stop(wn_workers *workers) {
    wn_lock(&workers->lock);
    workers->stopping = true;
    wn_wake_all(&workers->has_work);
    wn_unlock(&workers->lock);
    for (uint32_t i = 0; i < workers->thread_count; i++) {
        wn_thread_join(workers->threads[i].thread);
        wn_voxel_mesher_destroy(workers->threads[i].mesher);
    }
    for (uint32_t i = 0; i < WN_MAX_JOBS; i++) {
        free_quads(workers, &workers->jobs[i]);
    }
    wn_condition_destroy(&workers->has_work);
    wn_condition_destroy(&workers->is_idle);
    wn_mutex_destroy(&workers->lock);
}

void wn_workers_withdraw(wn_workers *workers, wn_voxel_job_list *jobs) {
    wn_lock(&workers->lock);
    *jobs = workers->queue;
    workers->queue.count = 0;
    wn_unlock(&workers->lock);
}

void wn_workers_submit(wn_workers *workers, const wn_voxel_job_list *jobs) {
    wn_lock(&workers->lock);
    for (uint32_t i = jobs->count; i-- > 0;) {
        workers->queue.items[workers->queue.count++] = jobs->items[i];
    }
    wn_unlock(&workers->lock);
    if (jobs->count > 0) {
        wn_wake_all(&workers->has_work);
    }
}

wn_result wn_workers_collect(wn_workers *workers, wn_voxel_job_list *jobs) {
    wn_result result = WN_OK;
    wn_lock(&workers->lock);
    for (uint32_t i = 0; i < workers->finished.count; i++) {
        wn_voxel_job *job = workers->finished.items[i];
        jobs->items[jobs->count++] = job;
        result = job->result > WN_NOT_READY ? job->result : result;
    }
    workers->finished.count = 0;
    if (result != WN_OK) {
        wn_error_set("%s", workers->failure);
    }
    wn_unlock(&workers->lock);
    return result;
}

void wn_workers_wait(wn_workers *workers) {
    wn_lock(&workers->lock);
    while (workers->queue.count > 0 || workers->running > 0) {
        wn_wait(&workers->is_idle, &workers->lock);
    }
    wn_unlock(&workers->lock);
}

void wn_workers_recycle(wn_workers *workers, wn_voxel_job *job) {
    free_quads(workers, job);
    workers->spare.items[workers->spare.count++] = job;
}
