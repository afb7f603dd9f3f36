#include "assets/gltf/json.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { PATH_SIZE = 256 };

static void write_path(const wn_json *json, char path[PATH_SIZE]) {
    if (!json->parent) {
        return;
    }
    write_path(json->parent, path);
    const size_t length = strlen(path);
    if (json->key) {
        (void)snprintf(path + length, PATH_SIZE - length, "%s%s", length ? "." : "", json->key);
    } else {
        (void)snprintf(path + length, PATH_SIZE - length, "[%u]", json->index);
    }
}

wn_result wn_json_fail(const wn_json *json, wn_result result, const char *format, ...) {
    if (*json->status == WN_OK) {
        char path[PATH_SIZE] = "", problem[WN_MESSAGE_SIZE];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(problem, sizeof problem, format, arguments);
        va_end(arguments);
        write_path(json, path);
        *json->status = WN_FAIL(result, "%s %s", path[0] ? path : "it", problem);
    }
    return *json->status;
}

/* Inline, and without cJSON's own search: a million nodes ask it ten million times. */
static inline wn_json typed(const wn_json *json, const char *key, int types, const char *kind) {
    const cJSON *value = json->value;
    if (key && value && !(value->type & cJSON_Object)) {
        wn_json_fail(json, WN_ERROR_FORMAT, "is not an object");
        value = NULL;
    } else if (key && value) {
        value = value->child;
        while (value && (value->string[0] != key[0] || strcmp(value->string, key) != 0)) {
            value = value->next;
        }
        value = value && (value->type & cJSON_NULL) ? NULL : value;
    }
    const wn_json *parent = key ? json : json->parent;
    const char *name = key ? key : json->key;
    if (value && !(value->type & types)) {
        wn_json_fail(&(wn_json){value, parent, name, json->index, json->status}, WN_ERROR_FORMAT,
                     "is not %s", kind);
        value = NULL;
    }
    return (wn_json){value, parent, name, json->index, json->status};
}

wn_json wn_json_object(const wn_json *json, const char *key) {
    return typed(json, key, cJSON_Object, "an object");
}

wn_json wn_json_array(const wn_json *json, const char *key) {
    return typed(json, key, cJSON_Array, "an array");
}

const char *wn_json_text(const wn_json *json, const char *key, const char *otherwise) {
    const wn_json found = typed(json, key, cJSON_String, "a string");
    return found.value ? found.value->valuestring : otherwise;
}

const char *wn_json_name(const wn_json *json) {
    const wn_json found = typed(json, "name", ~0, "");
    return cJSON_IsString(found.value) ? found.value->valuestring : "";
}

bool wn_json_bool(const wn_json *json, const char *key) {
    return cJSON_IsTrue(typed(json, key, cJSON_True | cJSON_False, "true or false").value);
}

double wn_json_number(const wn_json *json, const char *key, double otherwise) {
    const wn_json found = typed(json, key, cJSON_Number, "a number");
    if (found.value &&
        !(fabs(found.value->valuedouble) <= 1.001 * FLT_MAX)) { /* as it is printed */
        wn_json_fail(&found, WN_ERROR_FORMAT, "is past the range of a float");
        return otherwise;
    }
    return found.value ? fmin(fmax(found.value->valuedouble, -FLT_MAX), FLT_MAX) : otherwise;
}

float wn_json_clamped(const wn_json *json, const char *key, float otherwise, float least,
                      float most) {
    return fminf(fmaxf((float)wn_json_number(json, key, otherwise), least), most);
}

static uint32_t whole_number(const wn_json *found, uint32_t otherwise) {
    const double value = found->value ? found->value->valuedouble : 0;
    if (!(value >= 0 && value < UINT32_MAX && value == floor(value))) {
        wn_json_fail(found, WN_ERROR_FORMAT, "(%g) is not a whole number from 0 to %u", value,
                     UINT32_MAX - 1);
        return otherwise;
    }
    return found->value ? (uint32_t)value : otherwise;
}

uint32_t wn_json_count(const wn_json *json, const char *key, uint32_t otherwise) {
    const wn_json found = typed(json, key, cJSON_Number, "a number");
    return whole_number(&found, otherwise);
}

uint32_t wn_json_index(const wn_json *json, const char *key, uint32_t count) {
    const wn_json found = typed(json, key, cJSON_Number, "a number");
    const uint32_t index = whole_number(&found, WN_ASSET_NONE);
    if (index != WN_ASSET_NONE && index >= count) {
        wn_json_fail(&found, WN_ERROR_FORMAT, "(%u) is out of range: there are %u", index, count);
        return WN_ASSET_NONE;
    }
    return index;
}

uint32_t wn_json_required_index(const wn_json *json, const char *key, uint32_t count) {
    const uint32_t index = wn_json_index(json, key, count);
    if (index == WN_ASSET_NONE) {
        wn_json_fail(json, WN_ERROR_FORMAT, "has no %s", key ? key : "index");
    }
    return index;
}

bool wn_json_numbers(const wn_json *json, const char *key, size_t count, double *values) {
    const wn_json array = wn_json_array(json, key);
    if (array.value && wn_json_length(&array) != count) {
        wn_json_fail(&array, WN_ERROR_FORMAT, "has %u numbers, and must have %zu",
                     wn_json_length(&array), count);
        return false;
    }
    bool whole = array.value != NULL;
    JSON_EACH (item, &array) {
        const double value = wn_json_number(&item, NULL, NAN);
        whole &= !isnan(value);
        values[item.index] = isnan(value) ? 0 : value;
    }
    return whole;
}

void wn_json_floats(const wn_json *json, const char *key, size_t count, float least, float most,
                    float *values) {
    double exact[4] = {0};
    const bool given = wn_json_numbers(json, key, count, exact);
    for (size_t i = 0; given && i < count; i++) {
        values[i] = fminf(fmaxf((float)exact[i], least), most);
    }
}

wn_json wn_json_extension(const wn_json *json, const char *name, wn_json *extensions) {
    *extensions = wn_json_object(json, "extensions");
    return wn_json_object(extensions, name);
}

uint32_t wn_json_length(const wn_json *json) {
    return (uint32_t)cJSON_GetArraySize(json->value);
}

static wn_json item_of(const wn_json *parent, const cJSON *value, uint32_t index) {
    return (wn_json){value, parent, value ? value->string : NULL, index, parent->status};
}

wn_json wn_json_first(const wn_json *json) {
    return item_of(json, json->value ? json->value->child : NULL, 0);
}

wn_json wn_json_next(const wn_json *item) {
    return item_of(item->parent, item->value->next, item->index + 1);
}

wn_result wn_json_table_of(wn_zone *zone, const wn_json *json, const char *key,
                           wn_json_table *table) {
    table->array = wn_json_array(json, key);
    table->count = wn_json_length(&table->array);
    WN_TRY(WN_NEW(zone, table->items, table->count));
    JSON_EACH (item, &table->array) {
        table->items[item.index] = wn_json_object(&item, NULL).value;
    }
    return *json->status;
}

wn_json wn_json_at(const wn_json_table *table, uint32_t index) {
    return item_of(&table->array, index < table->count ? table->items[index] : NULL, index);
}
