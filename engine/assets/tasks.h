/* Work that is spread over threads, reports its progress, and can be stopped. */
#ifndef WN_ASSETS_TASKS_H
#define WN_ASSETS_TASKS_H

#include "assets/zone.h"

#include <winnow/assets.h>

/* What all the tasks of one call share. */
typedef struct wn_progress {
    wn_asset_progress host;
    wn_mutex lock;
    double done, reported;
    double step_end, per_unit; /* of the step that is under way */
    wn_result stopped;         /* by the host */
} wn_progress;

typedef struct wn_task {
    wn_progress *progress;
    wn_zone scratch;  /* cleared when the task ends */
    uint32_t threads; /* that it may use, its own among them */
    bool on_hosts_thread;
} wn_task;

typedef wn_result wn_job(wn_task *task, void *user, size_t index);

/* Runs a job for each index, as tasks of their own. It stops at a failure, and returns that of the
 * lowest index. A job that has the threads to itself may spread further work over them. */
wn_result wn_task_spread(const wn_task *task, size_t count, wn_job *job, void *user);

/* Starts a step, which takes the progress to `end` in so many units of work. */
wn_result wn_task_begin_step(wn_task *task, double end, double units);
/* Counts units as done. Any result but WN_OK means stop. */
wn_result wn_task_advance(wn_task *task, double units);

/* In guard.cpp. The libraries that jobs call throw when memory runs out. */
wn_result wn_run_guarded(wn_job *job, wn_task *task, void *user, size_t index);

#endif
