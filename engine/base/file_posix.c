#define _DEFAULT_SOURCE
#define _FILE_OFFSET_BITS 64

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static wn_result failure(const char *verb, const char *path) {
    char reason[128] = "";
    (void)strerror_r(errno, reason, sizeof reason);
    return WN_FAIL(WN_ERROR_FILE, "cannot %s %s: %s", verb, path, reason);
}

/* Keeps other writers out until the handle is closed. One of them may have renamed the file, or
 * another over it, since it was opened. */
static wn_result lock(int handle, const char *path) {
    struct stat held, named;
    const bool busy = flock(handle, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (busy || fstat(handle, &held) != 0 || stat(path, &named) != 0 ||
        held.st_ino != named.st_ino) {
        return WN_FAIL(WN_ERROR_FILE, "cannot write %s: something else is writing it", path);
    }
    return WN_OK;
}

static wn_result prepare(int handle, const char *path, wn_file_mode mode) {
    struct stat status;
    if (fstat(handle, &status) != 0 || !S_ISREG(status.st_mode)) {
        return WN_FAIL(WN_ERROR_FILE, "cannot open %s: it is not a regular file", path);
    }
    if (mode != WN_FILE_READ) {
        WN_TRY(lock(handle, path));
    }
    if (mode == WN_FILE_CREATE && ftruncate(handle, 0) != 0) {
        return failure("write", path);
    }
    return WN_OK;
}

wn_result wn_file_open(wn_file *file, const char *path, wn_file_mode mode) {
    const int flags[] = {O_RDONLY, O_RDWR, O_RDWR | O_CREAT | O_NOFOLLOW};
    /* Without O_NONBLOCK, opening a pipe would wait for its other end. */
    const int handle = open(path, flags[mode] | O_CLOEXEC | O_NONBLOCK, 0666);
    if (handle < 0) {
        return failure(mode == WN_FILE_CREATE ? "create" : "open", path);
    }
    const wn_result result = prepare(handle, path, mode);
    if (result != WN_OK) {
        close(handle);
        return result;
    }
    file->open = true;
    file->handle = handle;
    char absolute[WN_MAX_PATH];
    (void)snprintf(file->path, sizeof file->path, "%s", wn_file_absolute(path, absolute));
    return WN_OK;
}

void wn_file_close(wn_file *file) {
    if (file->open) {
        close((int)file->handle);
        file->open = false;
    }
}

wn_result wn_file_size(const wn_file *file, uint64_t *size) {
    struct stat status;
    if (fstat((int)file->handle, &status) != 0) {
        return failure("read", file->path);
    }
    *size = (uint64_t)status.st_size;
    return WN_OK;
}

wn_result wn_file_read(const wn_file *file, uint64_t offset, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count =
            pread((int)file->handle, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (count == 0) {
            return WN_FAIL(WN_ERROR_FILE, "cannot read %s: it has become shorter", file->path);
        }
        if (count < 0 && errno != EINTR) {
            return failure("read", file->path);
        }
        done += count < 0 ? 0 : (size_t)count;
    }
    return WN_OK;
}

wn_result wn_file_write(const wn_file *file, uint64_t offset, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = pwrite((int)file->handle, (const char *)bytes + done, size - done,
                                     (off_t)(offset + done));
        if (count < 0 && errno != EINTR) {
            return failure("write", file->path);
        }
        done += count < 0 ? 0 : (size_t)count;
    }
    return WN_OK;
}

wn_result wn_file_sync(const wn_file *file) {
    return fsync((int)file->handle) == 0 ? WN_OK : failure("write", file->path);
}

void wn_file_shorten(const wn_file *file, uint64_t size) {
    while (ftruncate((int)file->handle, (off_t)size) != 0 && errno == EINTR) {
    }
}

const char *wn_file_absolute(const char *path, char absolute[WN_MAX_PATH]) {
    /* A process may work in a folder whose parents it cannot enter. */
    if (path[0] == '/' || !path[0] || !getcwd(absolute, WN_MAX_PATH) ||
        access(absolute, X_OK) != 0) {
        return path;
    }
    const size_t used = absolute[1] ? strlen(absolute) : 0, room = WN_MAX_PATH - used;
    return (size_t)snprintf(absolute + used, room, "/%s", path) < room ? absolute : path;
}

const char *wn_file_resolve(const char *path, char resolved[WN_MAX_PATH]) {
    _Static_assert(PATH_MAX <= WN_MAX_PATH, "realpath writes up to PATH_MAX bytes");
    struct stat status;
    const bool linked = lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
    return linked && realpath(path, resolved) ? resolved : path;
}

/* Makes a rename last. Some file systems cannot; a power cut may then bring back the old file. */
static void sync_folder_of(const char *path) {
    char folder[WN_MAX_PATH];
    const char *slash = strrchr(path, '/');
    (void)snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash - path) + 1 : 0, path);
    const int handle = open(folder, O_RDONLY | O_CLOEXEC);
    if (handle >= 0) {
        (void)fsync(handle);
        close(handle);
    }
}

wn_result wn_file_replace(wn_file *file, const char *path, bool sync) {
    struct stat old;
    if (stat(path, &old) == 0) {
        if (!S_ISREG(old.st_mode)) {
            return WN_FAIL(WN_ERROR_FILE, "cannot replace %s: it is not a regular file", path);
        }
        (void)fchmod((int)file->handle, old.st_mode & 0777);
    }
    /* Edits that were being added to the old file would be lost with it. */
    const int replaced = open(path, O_RDONLY | O_CLOEXEC);
    wn_result result = replaced >= 0 ? lock(replaced, path) : WN_OK;
    if (result == WN_OK && rename(file->path, path) != 0) {
        result = failure("replace", path);
    }
    if (replaced >= 0) {
        close(replaced);
    }
    WN_TRY(result);
    if (sync) {
        sync_folder_of(path);
    }
    wn_file_close(file);
    return WN_OK;
}

void wn_file_discard(wn_file *file) {
    if (file->open) {
        unlink(file->path);
        wn_file_close(file);
    }
}
