#include "base/threads.h"

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

_Static_assert(sizeof(wn_mutex) == sizeof(SRWLOCK), "a mutex holds an SRWLOCK");
_Static_assert(sizeof(wn_condition) == sizeof(CONDITION_VARIABLE),
               "a condition holds Windows' own");

void wn_mutex_destroy(wn_mutex *mutex) {
    (void)mutex;
}

void wn_lock(wn_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void wn_unlock(wn_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void wn_condition_destroy(wn_condition *condition) {
    (void)condition;
}

void wn_wait(wn_condition *condition, wn_mutex *mutex) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void wn_wake_all(wn_condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

bool wn_thread_start(wn_thread *thread, wn_thread_main run, void *argument) {
    *thread = (HANDLE)_beginthreadex(NULL, 0, run, argument, 0, NULL);
    return *thread != NULL;
}

void wn_thread_join(wn_thread thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

uint32_t wn_processor_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}
