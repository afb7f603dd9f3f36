/* Files that are read and written at any offset, on POSIX and on Windows. A failure is
 * WN_ERROR_FILE, with the path and the system's reason. */
#ifndef WN_BASE_FILE_H
#define WN_BASE_FILE_H

#include "base/error.h"

enum { WN_MAX_PATH = 4096 };

/* Closed when zeroed. */
typedef struct wn_file {
    bool open;
    intptr_t handle;
    char path[WN_MAX_PATH]; /* absolute, so that it can be opened again */
} wn_file;

/* A file that is open for writing keeps other writers out. */
typedef enum wn_file_mode { WN_FILE_READ, WN_FILE_UPDATE, WN_FILE_CREATE } wn_file_mode;

WN_INTERNAL wn_result wn_file_open(wn_file *file, const char *path, wn_file_mode mode);
WN_INTERNAL void wn_file_close(wn_file *file);

WN_INTERNAL wn_result wn_file_size(const wn_file *file, uint64_t *size);
WN_INTERNAL wn_result wn_file_read(const wn_file *file, uint64_t offset, void *bytes, size_t size);
WN_INTERNAL wn_result wn_file_write(const wn_file *file, uint64_t offset, const void *bytes,
                                    size_t size);
/* Returns once all that was written would outlast a power cut. */
WN_INTERNAL wn_result wn_file_sync(const wn_file *file);
/* Gives space back, if it can. */
WN_INTERNAL void wn_file_shorten(const wn_file *file, uint64_t size);

/* A path that names the same file in any working folder: every path that is kept must be one. It is
 * `path` itself if that is one already, or if the system has none that fits and can be followed. */
WN_INTERNAL const char *wn_file_absolute(const char *path, char absolute[WN_MAX_PATH]);
/* On POSIX, the file that a link leads to. Otherwise `path` itself. */
WN_INTERNAL const char *wn_file_resolve(const char *path, char resolved[WN_MAX_PATH]);
/* Puts a file that was created in the place of `path`, in one step, and closes it. With `sync`,
 * it returns once the new name would outlast a power cut. */
WN_INTERNAL wn_result wn_file_replace(wn_file *file, const char *path, bool sync);
/* Deletes and closes a file, if it is open. */
WN_INTERNAL void wn_file_discard(wn_file *file);

#endif
