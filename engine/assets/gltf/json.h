/* Reading JSON with its types checked. The first mistake is kept, with its path, and a call that
 * meets one returns its default; so a reader asks for many values, and then once how that went. */
#ifndef WN_ASSETS_JSON_H
#define WN_ASSETS_JSON_H

#include "assets/zone.h"

#include <winnow/assets.h>

#include <cJSON.h>

/* A value and how it was reached. It points at its parent, which must outlive it. */
typedef struct wn_json {
    const cJSON *value; /* NULL if it is absent, null or of the wrong type */
    const struct wn_json *parent;
    const char *key; /* NULL in an array */
    uint32_t index;
    wn_result *status;
} wn_json;

/* An array of objects, by index. */
typedef struct wn_json_table {
    wn_json array;
    const cJSON **items;
    uint32_t count;
} wn_json_table;

/* Keeps a mistake in this value, unless there is one already, and returns the status. */
wn_result wn_json_fail(const wn_json *json, wn_result result, const char *format, ...)
    WN_PRINTF(3, 4);
#define WN_JSON_CHECK(json, condition, ...)                                                        \
    WN_TRY((condition) ? *(json)->status : wn_json_fail(json, WN_ERROR_FORMAT, __VA_ARGS__))

/* Each of these takes a member, or with a NULL `key` the value itself. */
wn_json wn_json_object(const wn_json *json, const char *key);
wn_json wn_json_array(const wn_json *json, const char *key);
const char *wn_json_text(const wn_json *json, const char *key, const char *otherwise);
/* Its `name`, or "" if that is no string. */
const char *wn_json_name(const wn_json *json);
bool wn_json_bool(const wn_json *json, const char *key);
double wn_json_number(const wn_json *json, const char *key, double otherwise);
/* Held within a range. */
float wn_json_clamped(const wn_json *json, const char *key, float otherwise, float least,
                      float most);
/* A whole number that is not negative. */
uint32_t wn_json_count(const wn_json *json, const char *key, uint32_t otherwise);
/* One below `count`, or WN_ASSET_NONE if it is absent, which the second takes for a mistake. */
uint32_t wn_json_index(const wn_json *json, const char *key, uint32_t count);
uint32_t wn_json_required_index(const wn_json *json, const char *key, uint32_t count);
/* Exactly `count` of them. False for a mistake, and if they are absent: `values` then stays. */
bool wn_json_numbers(const wn_json *json, const char *key, size_t count, double *values);
void wn_json_floats(const wn_json *json, const char *key, size_t count, float least, float most,
                    float *values);
/* The member of `extensions` with this name. It needs `extensions` to point at. */
wn_json wn_json_extension(const wn_json *json, const char *name, wn_json *extensions);

uint32_t wn_json_length(const wn_json *json);
/* Over an array or an object. */
wn_json wn_json_first(const wn_json *json);
wn_json wn_json_next(const wn_json *item);
#define JSON_EACH(item, json)                                                                      \
    for (wn_json item = wn_json_first(json); (item).value; (item) = wn_json_next(&(item)))

wn_result wn_json_table_of(wn_zone *zone, const wn_json *json, const char *key,
                           wn_json_table *table);
wn_json wn_json_at(const wn_json_table *table, uint32_t index);

#endif
