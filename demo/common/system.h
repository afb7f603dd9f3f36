/* What the programs need of the operating system beyond C11. system_posix.c and system_windows.c
 * implement it. Paths are UTF-8: on Windows the programs' manifest sees to that. */
#ifndef DEMO_SYSTEM_H
#define DEMO_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>

/* ---- Threads -------------------------------------------------------------------------------- */

typedef struct demo_thread demo_thread;

/* NULL if it cannot be started. */
demo_thread *demo_thread_start(void (*run)(void *argument), void *argument);
/* Waits for it to end, and frees it. */
void demo_thread_join(demo_thread *thread);

/* ---- The console ---------------------------------------------------------------------------- */

/* Makes it show UTF-8 until the program ends. */
void demo_console_use_utf8(void);
/* If it is a window that would close with the program, as after a double click, waits for Enter. */
void demo_console_keep_open(void);
bool demo_stderr_is_terminal(void);

/* ---- Files ---------------------------------------------------------------------------------- */

enum { DEMO_PATH_SIZE = 4096 };

typedef enum demo_file_kind {
    DEMO_KIND_MISSING, /* errno says why */
    DEMO_KIND_FILE,
    DEMO_KIND_FOLDER,
    DEMO_KIND_STREAM /* a pipe or a device */
} demo_file_kind;

/* Follows links. `size` may be NULL. */
demo_file_kind demo_file_kind_of(const char *path, uint64_t *size);
/* The part of `path` after its last folder. */
const char *demo_file_name(const char *path);

/* Each returns 0, or a value of errno. */

/* Makes an empty file with a new name in the system's folder for them. The caller removes it. */
int demo_create_temporary_file(char path[DEMO_PATH_SIZE]);

/* The file that a write replaces, and the draft that takes its place. */
typedef struct demo_replacement {
    char target[DEMO_PATH_SIZE], draft[DEMO_PATH_SIZE + 32];
} demo_replacement;

/* Fails if `path` is a file that its owner has protected. */
int demo_replacement_plan(const char *path, demo_replacement *plan);
/* Renames the draft in one step. */
int demo_replacement_commit(const demo_replacement *plan);

#endif
