#include "base/file.h"

#define WIN32_LEAN_AND_MEAN
#include <stdio.h>
#include <windows.h>

static wn_result failure(const char *verb, const char *path) {
    enum { SIZE = 256 };
    wchar_t wide[SIZE];
    char reason[3 * SIZE] = "";
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, GetLastError(), 0, wide, SIZE, NULL);
    while (length > 0 && (wide[length - 1] == L' ' || wide[length - 1] == L'.')) {
        length--;
    }
    WideCharToMultiByte(CP_UTF8, 0, wide, (int)length, reason, sizeof reason, NULL, NULL);
    return WN_FAIL(WN_ERROR_FILE, "cannot %s %s: %s", verb, path, reason);
}

static bool widen(const char *path, wchar_t wide[WN_MAX_PATH]) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, WN_MAX_PATH) != 0;
}

static OVERLAPPED position(uint64_t offset) {
    OVERLAPPED at = {0};
    at.Offset = (DWORD)offset;
    at.OffsetHigh = (DWORD)(offset >> 32);
    return at;
}

wn_result wn_file_open(wn_file *file, const char *path, wn_file_mode mode) {
    const bool writes = mode != WN_FILE_READ;
    wchar_t wide[WN_MAX_PATH];
    HANDLE handle = INVALID_HANDLE_VALUE;
    if (widen(path, wide)) {
        handle = CreateFileW(wide, GENERIC_READ | (writes ? GENERIC_WRITE : 0),
                             FILE_SHARE_READ | FILE_SHARE_DELETE | (writes ? 0 : FILE_SHARE_WRITE),
                             NULL, mode == WN_FILE_CREATE ? CREATE_ALWAYS : OPEN_EXISTING,
                             FILE_ATTRIBUTE_NORMAL, NULL);
    }
    if (handle == INVALID_HANDLE_VALUE) {
        return failure(mode == WN_FILE_CREATE ? "create" : "open", path);
    }
    file->open = true;
    file->handle = (intptr_t)handle;
    char absolute[WN_MAX_PATH];
    (void)snprintf(file->path, sizeof file->path, "%s", wn_file_absolute(path, absolute));
    return WN_OK;
}

void wn_file_close(wn_file *file) {
    if (file->open) {
        CloseHandle((HANDLE)file->handle);
        file->open = false;
    }
}

wn_result wn_file_size(const wn_file *file, uint64_t *size) {
    LARGE_INTEGER length;
    if (!GetFileSizeEx((HANDLE)file->handle, &length)) {
        return failure("read", file->path);
    }
    *size = (uint64_t)length.QuadPart;
    return WN_OK;
}

wn_result wn_file_read(const wn_file *file, uint64_t offset, void *bytes, size_t size) {
    OVERLAPPED at = position(offset);
    DWORD count = 0;
    if (!ReadFile((HANDLE)file->handle, bytes, (DWORD)size, &count, &at)) {
        return failure("read", file->path);
    }
    return count == size
               ? WN_OK
               : WN_FAIL(WN_ERROR_FILE, "cannot read %s: it has become shorter", file->path);
}

wn_result wn_file_write(const wn_file *file, uint64_t offset, const void *bytes, size_t size) {
    OVERLAPPED at = position(offset);
    DWORD count = 0;
    const bool written = WriteFile((HANDLE)file->handle, bytes, (DWORD)size, &count, &at);
    return written && count == size ? WN_OK : failure("write", file->path);
}

wn_result wn_file_sync(const wn_file *file) {
    return FlushFileBuffers((HANDLE)file->handle) ? WN_OK : failure("write", file->path);
}

void wn_file_shorten(const wn_file *file, uint64_t size) {
    FILE_END_OF_FILE_INFO end;
    end.EndOfFile.QuadPart = (LONGLONG)size;
    SetFileInformationByHandle((HANDLE)file->handle, FileEndOfFileInfo, &end, sizeof end);
}

/* Even \name and C:name depend on the working drive or folder. */
const char *wn_file_absolute(const char *path, char absolute[WN_MAX_PATH]) {
    wchar_t wide[WN_MAX_PATH], full[WN_MAX_PATH];
    const DWORD length = widen(path, wide) ? GetFullPathNameW(wide, WN_MAX_PATH, full, NULL) : 0;
    const bool fits = length > 0 && length < WN_MAX_PATH &&
                      WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, full, -1, absolute,
                                          WN_MAX_PATH, NULL, NULL) != 0;
    return fits ? absolute : path;
}

const char *wn_file_resolve(const char *path, char resolved[WN_MAX_PATH]) {
    (void)resolved;
    return path;
}

wn_result wn_file_replace(wn_file *file, const char *path, bool sync) {
    wchar_t from[WN_MAX_PATH], to[WN_MAX_PATH];
    if (!widen(file->path, from) || !widen(path, to)) {
        return failure("replace", path);
    }
    wn_file_close(file);
    /* Only the second can replace a file that is still open for reading. */
    if (MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | (sync ? MOVEFILE_WRITE_THROUGH : 0)) ||
        ReplaceFileW(to, from, NULL, 0, NULL, NULL)) {
        return WN_OK;
    }
    return failure("replace", path);
}

void wn_file_discard(wn_file *file) {
    wchar_t wide[WN_MAX_PATH];
    if (file->open && widen(file->path, wide)) {
        DeleteFileW(wide);
    }
    wn_file_close(file);
}
