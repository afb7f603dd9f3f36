/* The folder where the host lets us keep program binaries. Whatever goes wrong with it costs only
 * a compilation. */
#ifndef WN_GPU_BINARIES_H
#define WN_GPU_BINARIES_H

#include "gpu/driver.h"

/* Without a folder, or on a driver that has no binaries, `context->binaries` stays NULL. */
wn_result wn_binaries_create(wn_context *context, const char *folder);
void wn_binaries_destroy(wn_context *context);

/* Which file holds a program, and what it must have been made from. */
typedef struct wn_binary_key {
    const char *label;
    uint64_t variant; /* a hash that is the same in every version of the library */
    uint64_t source;  /* a hash of all the text */
} wn_binary_key;

/* Returns whether the program is now linked. */
bool wn_binaries_load(wn_context *context, wn_binary_key key, GLuint program);
void wn_binaries_save(wn_context *context, wn_binary_key key, GLuint program);

#endif
