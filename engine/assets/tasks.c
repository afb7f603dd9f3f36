#include "assets/tasks.h"

#include "base/numbers.h"

#include <stdio.h>

enum { MAX_THREADS = 64 };

static const double least_report = 0.002;

wn_result wn_task_advance(wn_task *task, double units) {
    wn_progress *progress = task->progress;
    wn_lock(&progress->lock);
    const double done = WN_MIN(progress->done + units * progress->per_unit, progress->step_end);
    progress->done = done;
    wn_result result = progress->stopped;
    wn_unlock(&progress->lock);

    if (result == WN_OK && task->on_hosts_thread && progress->host.report &&
        (done >= progress->reported + least_report || done == 1)) {
        progress->reported = done;
        result = progress->host.report(progress->host.user, done);
        wn_lock(&progress->lock);
        progress->stopped = result == WN_OK ? progress->stopped : result;
        wn_unlock(&progress->lock);
    }
    return result == WN_OK ? WN_OK : WN_FAIL(result, "desc->progress stopped it");
}

wn_result wn_task_begin_step(wn_task *task, double end, double units) {
    wn_progress *progress = task->progress;
    progress->done = progress->step_end;
    progress->step_end = end;
    progress->per_unit = units > 0 ? (end - progress->done) / units : 0;
    return wn_task_advance(task, 0);
}

typedef struct spread {
    const wn_task *parent;
    wn_job *job;
    void *user;
    uint32_t threads_each;
    wn_mutex lock;
    size_t next, count, failed_at;
    wn_result result;
    char message[WN_MESSAGE_SIZE];
} spread;

static bool take_index(spread *all, size_t *index) {
    wn_lock(&all->lock);
    const bool any = all->next < all->count && all->result == WN_OK;
    *index = all->next;
    all->next += any;
    wn_unlock(&all->lock);
    return any;
}

static void note_failure(spread *all, size_t index, wn_result result) {
    wn_lock(&all->lock);
    if (all->result == WN_OK || index < all->failed_at) {
        all->result = result;
        all->failed_at = index;
        (void)snprintf(all->message, sizeof all->message, "%s", wn_last_error());
    }
    wn_unlock(&all->lock);
}

static void run_jobs(spread *all, bool on_hosts_thread) {
    wn_task task = {all->parent->progress,
                    {.heap = all->parent->scratch.heap},
                    all->threads_each,
                    on_hosts_thread};
    for (size_t index; take_index(all, &index);) {
        wn_result result = wn_run_guarded(all->job, &task, all->user, index);
        wn_zone_clear(&task.scratch);
        result = result == WN_OK && all->count > 1 ? wn_task_advance(&task, 0) : result;
        if (result != WN_OK) {
            note_failure(all, index, result);
        }
    }
}

static wn_thread_result WN_THREAD_CALL help(void *all) {
    run_jobs(all, false);
    return 0;
}

wn_result wn_task_spread(const wn_task *task, size_t count, wn_job *job, void *user) {
    const size_t wanted = WN_MIN(WN_MIN(task->threads, count), MAX_THREADS);
    spread all = {task,          job, user, count == 1 ? task->threads : 1, WN_MUTEX_INITIALIZER,
                  .count = count};
    wn_thread helpers[MAX_THREADS];
    size_t started = 0;
    while (started + 1 < wanted && wn_thread_start(&helpers[started], help, &all)) {
        started++;
    }
    run_jobs(&all, task->on_hosts_thread);
    while (started > 0) {
        wn_thread_join(helpers[--started]);
    }
    wn_mutex_destroy(&all.lock);
    return all.result == WN_OK ? WN_OK : WN_FAIL(all.result, "%s", all.message);
}
