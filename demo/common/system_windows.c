#include "common/system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "common/clock.h"

/* ---- Time ----------------------------------------------------------------------------------- */

double demo_seconds(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

double demo_thread_seconds(void) {
    return demo_seconds();
}

/* Sleep() would round up to the scheduler's tick of 15 ms. */
void demo_sleep(double seconds) {
    enum { HIGH_RESOLUTION = 2 }; /* MinGW's headers lack CREATE_WAITABLE_TIMER_HIGH_RESOLUTION */
    if (!(seconds > 0))
        return;
    const LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(1e7 * seconds)};
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    if (SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    CloseHandle(timer);
}

/* ---- Threads -------------------------------------------------------------------------------- */

struct demo_thread {
    HANDLE handle;
    void (*run)(void *argument);
    void *argument;
};

static unsigned __stdcall thread_main(void *user) {
    const demo_thread *thread = user;
    thread->run(thread->argument);
    return 0;
}

demo_thread *demo_thread_start(void (*run)(void *argument), void *argument) {
    demo_thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (demo_thread){.run = run, .argument = argument};
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, thread_main, thread, 0, NULL);
    if (thread->handle)
        return thread;
    free(thread);
    return NULL;
}

void demo_thread_join(demo_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

/* ---- The console ---------------------------------------------------------------------------- */

/* The console outlives the program, and neither handler takes an argument of ours. */
static UINT users_code_page;

static void restore_code_page(void) {
    (void)fflush(NULL);
    SetConsoleOutputCP(users_code_page);
}

static BOOL WINAPI on_interrupt(DWORD event) {
    (void)event;
    SetConsoleOutputCP(users_code_page);
    return FALSE;
}

/* _isatty() is also true of NUL. */
static bool is_console(DWORD stream) {
    DWORD mode;
    return GetConsoleMode(GetStdHandle(stream), &mode);
}

/* Otherwise the C library may write a byte at a time, or convert them as those of its locale. */
static void pass_bytes_through(FILE *stream) {
    (void)_setmode(_fileno(stream), _O_BINARY);
    (void)setvbuf(stream, NULL, _IONBF, 0);
}

void demo_console_use_utf8(void) {
    if (is_console(STD_OUTPUT_HANDLE))
        pass_bytes_through(stdout);
    if (is_console(STD_ERROR_HANDLE))
        pass_bytes_through(stderr);
    if (GetConsoleOutputCP() == CP_UTF8)
        return;
    users_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    (void)atexit(restore_code_page);
}

void demo_console_keep_open(void) {
    DWORD process;
    if (GetConsoleProcessList(&process, 1) == 1 && IsWindowVisible(GetConsoleWindow()) &&
        is_console(STD_INPUT_HANDLE) && is_console(STD_ERROR_HANDLE)) {
        (void)fputs("Press Enter to close this window.", stderr);
        (void)getchar();
    }
}

bool demo_stderr_is_terminal(void) {
    return is_console(STD_ERROR_HANDLE);
}

/* ---- Files ---------------------------------------------------------------------------------- */

static int last_cause(void) {
    const DWORD code = GetLastError();
    return code == ERROR_ACCESS_DENIED || code == ERROR_SHARING_VIOLATION ? EACCES : ENOENT;
}

/* stat() fails for a folder with a slash at its end, and for a file of over 2 GiB. */
demo_file_kind demo_file_kind_of(const char *path, uint64_t *size) {
    /* In full, NUL is \\.\NUL, and a pipe is \\.\pipe\name. */
    char full[DEMO_PATH_SIZE] = "";
    if (GetFullPathNameA(path, sizeof full, full, NULL) && strncmp(full, "\\\\.\\", 4) == 0)
        return DEMO_KIND_STREAM;
    WIN32_FILE_ATTRIBUTE_DATA status;
    if (!GetFileAttributesExA(path, GetFileExInfoStandard, &status)) {
        errno = last_cause();
        return DEMO_KIND_MISSING;
    }
    if (size)
        *size = (uint64_t)status.nFileSizeHigh << 32 | status.nFileSizeLow;
    return status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? DEMO_KIND_FOLDER : DEMO_KIND_FILE;
}

const char *demo_file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr("/\\:", name[-1]))
        name--;
    return name;
}

int demo_create_temporary_file(char path[DEMO_PATH_SIZE]) {
    char folder[DEMO_PATH_SIZE];
    return GetTempPathA(sizeof folder, folder) && GetTempFileNameA(folder, "wn", 0, path)
               ? 0
               : last_cause();
}

int demo_replacement_plan(const char *path, demo_replacement *plan) {
    if (snprintf(plan->target, sizeof plan->target, "%s", path) >= DEMO_PATH_SIZE)
        return ENAMETOOLONG;
    (void)snprintf(plan->draft, sizeof plan->draft, "%s.%lu.part", path, GetCurrentProcessId());
    const DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_READONLY ? EACCES
                                                                                         : 0;
}

/* rename() refuses to replace a file. */
int demo_replacement_commit(const demo_replacement *plan) {
    return MoveFileExA(plan->draft, plan->target, MOVEFILE_REPLACE_EXISTING) ? 0 : last_cause();
}
