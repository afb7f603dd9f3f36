/* Locks and threads, on POSIX and on Windows. C11's <threads.h> is missing from MinGW, and unknown
 * to the thread sanitizer. */
#ifndef WN_BASE_THREADS_H
#define WN_BASE_THREADS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
#include "base/error.h"

/* An SRWLOCK, a CONDITION_VARIABLE and a HANDLE. <windows.h> stays in threads_windows.c: it is slow
 * to compile, and takes names such as `near` and `min`. */
typedef struct wn_mutex {
    void *state;
} wn_mutex;
typedef struct wn_condition {
    void *state;
} wn_condition;
typedef void *wn_thread;
typedef unsigned wn_thread_result;
#define WN_THREAD_CALL __stdcall
#define WN_MUTEX_INITIALIZER ((wn_mutex){0})
#define WN_CONDITION_INITIALIZER ((wn_condition){0})
#else
#include <pthread.h>
#include <unistd.h>

typedef pthread_mutex_t wn_mutex;
typedef pthread_cond_t wn_condition;
typedef pthread_t wn_thread;
typedef void *wn_thread_result;
#define WN_THREAD_CALL
#define WN_MUTEX_INITIALIZER ((wn_mutex)PTHREAD_MUTEX_INITIALIZER)
#define WN_CONDITION_INITIALIZER ((wn_condition)PTHREAD_COND_INITIALIZER)
#endif

typedef wn_thread_result(WN_THREAD_CALL *wn_thread_main)(void *argument);

#ifdef _WIN32
WN_INTERNAL void wn_mutex_destroy(wn_mutex *mutex);
WN_INTERNAL void wn_lock(wn_mutex *mutex);
WN_INTERNAL void wn_unlock(wn_mutex *mutex);
WN_INTERNAL void wn_condition_destroy(wn_condition *condition);
WN_INTERNAL void wn_wait(wn_condition *condition, wn_mutex *mutex);
WN_INTERNAL void wn_wake_all(wn_condition *condition);
WN_INTERNAL bool wn_thread_start(wn_thread *thread, wn_thread_main run, void *argument);
WN_INTERNAL void wn_thread_join(wn_thread thread);
WN_INTERNAL uint32_t wn_processor_count(void);
#else
static inline void wn_mutex_destroy(wn_mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

static inline void wn_lock(wn_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

static inline void wn_unlock(wn_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

static inline void wn_condition_destroy(wn_condition *condition) {
    pthread_cond_destroy(condition);
}

static inline void wn_wait(wn_condition *condition, wn_mutex *mutex) {
    pthread_cond_wait(condition, mutex);
}

static inline void wn_wake_all(wn_condition *condition) {
    pthread_cond_broadcast(condition);
}

static inline bool wn_thread_start(wn_thread *thread, wn_thread_main run, void *argument) {
    return pthread_create(thread, NULL, run, argument) == 0;
}

static inline void wn_thread_join(wn_thread thread) {
    pthread_join(thread, NULL);
}

static inline uint32_t wn_processor_count(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}
#endif

#endif
