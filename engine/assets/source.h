/* What the calls that take a wn_asset_desc share: its checks, a task, and a result that owns its
 * memory. */
#ifndef WN_ASSETS_SOURCE_H
#define WN_ASSETS_SOURCE_H

#include "assets/tasks.h"

typedef struct wn_source {
    wn_asset_desc desc; /* checked, and with its defaults */
    void *result;       /* zeroed */
    wn_zone *kept;      /* lives as long as the result */
} wn_source;

typedef wn_result wn_maker(wn_task *task, wn_source *source, void *user);

/* Has `make` fill a struct of `size` bytes. `result` is the address of a pointer to such a struct.
 * A failure's message names the file, and is one line. */
wn_result wn_make_from_source(const wn_asset_desc *desc, size_t size, wn_maker *make, void *user,
                              void *result);
void wn_destroy_result(void *result);

#endif
