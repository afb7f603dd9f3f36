#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#ifdef _MSC_VER
#define THREAD_LOCAL __declspec(thread)
#else
#define THREAD_LOCAL _Thread_local
#endif

static THREAD_LOCAL char last_error[WN_MESSAGE_SIZE];

const char *wn_last_error(void) {
    return last_error;
}

void wn_error_set(const char *format, ...) {
    /* An argument may be the last error itself. */
    char message[WN_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(last_error, message, strlen(message) + 1);
}

void wn_error_prefix(const char *call) {
    wn_error_set("%s: %s", call, last_error);
}
