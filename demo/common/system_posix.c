#define _XOPEN_SOURCE 700

#include "common/system.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/clock.h"

/* ---- Time ----------------------------------------------------------------------------------- */

static double seconds_on(clockid_t clock) {
    struct timespec now;
    (void)clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double demo_seconds(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

double demo_thread_seconds(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

void demo_sleep(double seconds) {
    if (seconds > 0) {
        const time_t whole = (time_t)seconds;
        nanosleep(&(struct timespec){whole, (long)(1e9 * (seconds - (double)whole))}, NULL);
    }
}

/* ---- Threads -------------------------------------------------------------------------------- */

struct demo_thread {
    pthread_t handle;
    void (*run)(void *argument);
    void *argument;
};

static void *thread_main(void *user) {
    const demo_thread *thread = user;
    thread->run(thread->argument);
    return NULL;
}

demo_thread *demo_thread_start(void (*run)(void *argument), void *argument) {
    demo_thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (demo_thread){.run = run, .argument = argument};
    if (pthread_create(&thread->handle, NULL, thread_main, thread) == 0)
        return thread;
    free(thread);
    return NULL;
}

void demo_thread_join(demo_thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

/* ---- The console ---------------------------------------------------------------------------- */

/* A terminal's encoding and lifetime are not the program's to choose. */
void demo_console_use_utf8(void) {
}
void demo_console_keep_open(void) {
}

bool demo_stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}

/* ---- Files ---------------------------------------------------------------------------------- */

demo_file_kind demo_file_kind_of(const char *path, uint64_t *size) {
    struct stat status;
    if (stat(path, &status) != 0)
        return DEMO_KIND_MISSING;
    if (size)
        *size = (uint64_t)status.st_size;
    if (S_ISDIR(status.st_mode))
        return DEMO_KIND_FOLDER;
    return S_ISREG(status.st_mode) ? DEMO_KIND_FILE : DEMO_KIND_STREAM;
}

const char *demo_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

int demo_create_temporary_file(char path[DEMO_PATH_SIZE]) {
    const char *folder = getenv("TMPDIR");
    (void)snprintf(path, DEMO_PATH_SIZE, "%s/winnow-XXXXXX", folder && *folder ? folder : "/tmp");
    const int file = mkstemp(path);
    return file >= 0 && close(file) == 0 ? 0 : errno;
}

int demo_replacement_plan(const char *path, demo_replacement *plan) {
    if (snprintf(plan->target, sizeof plan->target, "%s", path) >= DEMO_PATH_SIZE)
        return ENAMETOOLONG;
    /* Replace what a link points to, and keep the link. */
    char *resolved = realpath(path, NULL);
    if (resolved && strlen(resolved) < DEMO_PATH_SIZE)
        memcpy(plan->target, resolved, strlen(resolved) + 1);
    free(resolved);
    (void)snprintf(plan->draft, sizeof plan->draft, "%s.%ld.part", plan->target, (long)getpid());
    return access(path, W_OK) == 0 || errno == ENOENT ? 0 : errno;
}

int demo_replacement_commit(const demo_replacement *plan) {
    struct stat old;
    if (stat(plan->target, &old) == 0)
        (void)chmod(plan->draft, old.st_mode & 0777);
    return rename(plan->draft, plan->target) == 0 ? 0 : errno;
}
