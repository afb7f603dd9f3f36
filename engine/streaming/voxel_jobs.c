#include "streaming/voxel_jobs.h"

enum {
    LEAST_UPLOAD = 4 << 10, /* a chunk costs the thread some time however small it is */
    JOBS_KEPT_FOR_EDITS = 64
};

static wn_result take_mesh(wn_uploads *uploads, wn_voxel_job *job, wn_stream_node *node) {
    wn_chunk_mesh mesh = {.shape = job->shape};
    if (job->quads) {
        const size_t size = wn_quad_count(&job->shape) * sizeof *job->quads;
        const size_t cost = WN_MAX(size, LEAST_UPLOAD);
        if (cost > uploads->bytes_left && uploads->bytes > 0) {
            return WN_NOT_READY;
        }
        WN_TRY(wn_geometry_create_quads(uploads->renderer, job->quads, wn_quad_count(&job->shape),
                                        &mesh.geometry));
        uploads->bytes_left -= WN_MIN(cost, uploads->bytes_left);
        uploads->bytes += size;
    }
    if (node->edit == WN_EDIT_STALE) {
        node->other = mesh;
        node->edit = WN_EDIT_MESHED;
    } else {
        node->mesh = mesh;
        node->state = WN_NODE_READY;
    }
    uploads->meshed++;
    return WN_OK;
}

/* A job that found no memory is simply asked for again. */
static wn_result finish_job(wn_uploads *uploads, wn_node_tree *tree, wn_voxel_job *job) {
    wn_stream_node *node = job->owner;
    if (!node) {
        wn_memory_return(tree->workers, job->quads ? wn_quad_cost(&job->shape) : 0);
    } else if (job->result == WN_OK) {
        WN_TRY(take_mesh(uploads, job, node));
    } else if (job->result == WN_NOT_READY) {
        tree->short_of_memory = true;
    } else if (job->result != WN_ERROR_MEMORY && node->edit == WN_EDIT_STALE) {
        node->edit = WN_EDIT_FAILED;
    } else if (job->result != WN_ERROR_MEMORY) {
        node->state = WN_NODE_FAILED;
    }
    if (node) {
        node->job = NULL;
    }
    wn_workers_recycle(tree->workers, job);
    return WN_OK;
}

/* Takes those of the arrived jobs that fit the budget; with `urgent`, only those of an edit. */
static wn_result finish_jobs(wn_uploads *uploads, wn_node_tree *tree, bool urgent) {
    wn_voxel_job_list *arrived = &uploads->arrived;
    wn_result failure = WN_OK;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < arrived->count; i++) {
        wn_voxel_job *job = arrived->items[i];
        const bool due = !urgent || !job->owner || job->owner->edit == WN_EDIT_STALE;
        const wn_result result =
            due && failure == WN_OK ? finish_job(uploads, tree, job) : WN_NOT_READY;
        if (result != WN_OK) {
            arrived->items[kept++] = job;
        }
        failure = result > WN_NOT_READY ? result : failure;
    }
    arrived->count = kept;
    return failure;
}

wn_result wn_take_finished(wn_uploads *uploads, wn_node_tree *tree) {
    WN_TRY(wn_workers_collect(tree->workers, &uploads->arrived));
    WN_TRY(finish_jobs(uploads, tree, true));
    return finish_jobs(uploads, tree, false);
}

static void ask_for(wn_workers *workers, wn_stream_node *node, uint32_t keep,
                    wn_voxel_job_list *jobs) {
    wn_voxel_job_list *spare = &workers->spare;
    if (!node->job && spare->count > keep) {
        node->job = jobs->items[jobs->count++] = spare->items[--spare->count];
        *node->job = (wn_voxel_job){.owner = node, .node = node->place};
    }
}

static uint32_t ask_for_edit(wn_workers *workers, wn_stream_node *node, wn_voxel_job_list *jobs) {
    uint32_t waiting = 0;
    for (int i = 0; i < 8 && node->children; i++) {
        if (node->children->nodes[i].edit != WN_EDIT_NONE) {
            waiting += ask_for_edit(workers, &node->children->nodes[i], jobs);
        }
    }
    if (node->edit == WN_EDIT_STALE) {
        waiting += node->state != WN_NODE_LOADING;
        ask_for(workers, node, 0, jobs);
    }
    return waiting;
}

void wn_empty_queue(wn_workers *workers) {
    wn_voxel_job_list jobs;
    wn_workers_withdraw(workers, &jobs);
    for (; jobs.count > 0; jobs.count--) {
        wn_voxel_job *job = jobs.items[jobs.count - 1];
        if (job->owner) {
            job->owner->job = NULL;
        }
        wn_workers_recycle(workers, job);
    }
}

/* The queue is made anew each time, so it always has the order that the eye calls for now. */
uint32_t wn_refill_queue(wn_workers *workers, wn_stream_node *root, const wn_wanted *wanted) {
    wn_empty_queue(workers);
    wn_voxel_job_list jobs = {.count = 0};
    const uint32_t waiting = ask_for_edit(workers, root, &jobs);
    for (uint32_t i = 0; i < 8 * wanted->count; i++) {
        wn_stream_node *node = &wanted->best[i / 8].family->nodes[i % 8];
        if (node->state == WN_NODE_LOADING && node->edit == WN_EDIT_NONE) {
            ask_for(workers, node, JOBS_KEPT_FOR_EDITS, &jobs);
        }
    }
    wn_workers_submit(workers, &jobs);
    return waiting;
}
