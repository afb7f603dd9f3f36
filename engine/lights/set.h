/* A set of lights. The GPU has the only copy of their values; the CPU has their handles, and the
 * changes that it has yet to send. */
#ifndef WN_LIGHTS_SET_H
#define WN_LIGHTS_SET_H

#include "base/pool.h"
#include "lights/internal.h"
#include "shaders/lights/params.h"

enum { WN_MAX_LIGHTS = 1000000 };

/* The `state` of an index that is taken. */
enum {
    WN_LIGHT_ADDED = 0,
    WN_LIGHT_LEAVING, /* while wn_lights_remove looks for handles that come twice */
    WN_LIGHT_RESERVED /* the first of a reservation has this plus its length */
};

typedef struct wn_light_entry {
    wn_pool_entry entry;
    uint32_t edit; /* its place among the edits plus one, or 0 */
} wn_light_entry;

struct wn_lights {
    wn_owned owned;
    wn_context *context;
    uint64_t serial;
    uint32_t reservations; /* ever made */
    WN_POOL(wn_light_entry) indices;
    WN_ARRAY(wn_light_edit) edits;
    wn_storage records;
};

/* edits.c */

wn_result wn_light_edits_compile(wn_context *context);
/* For so many more lights. */
wn_result wn_light_edits_make_room(wn_lights *set, size_t count);
/* The values that the light's next edit carries, of which the caller sets these fields. */
wn_light_record *wn_light_edit_of(wn_lights *set, uint32_t index, uint32_t fields);
/* Sends them, in one dispatch if they fit a part of the upload ring. */
wn_result wn_light_edits_flush(wn_lights *set);

/* gpu_update.c */

wn_result wn_light_updates_compile(wn_context *context);

#endif
