/* The one place where exceptions end. All that a job holds is in zones, so its C frames can be
 * unwound. */
#include <exception>
#include <new>

extern "C" {
#include "assets/tasks.h"
}

wn_result wn_run_guarded(wn_job *job, wn_task *task, void *user, size_t index) {
    try {
        return job(task, user, index);
    } catch (const std::bad_alloc &) {
        return WN_FAIL(WN_ERROR_MEMORY, "out of memory");
    } catch (const std::exception &problem) {
        return WN_FAIL(WN_ERROR_FORMAT, "it cannot be decoded: %s", problem.what());
    }
}
