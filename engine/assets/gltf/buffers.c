/* From URIs to buffers, views and accessors, each checked against the one that holds it. */
#include "assets/files.h"
#include "assets/gltf/gltf.h"
#include "base/descriptor.h"
#include "base/numbers.h"

#include <meshoptimizer.h>

#include <math.h>
#include <string.h>

enum { MAX_ITEMS = 3 * WN_MAX_TRIANGLES, MAX_ITEM_SIZE = 16 * sizeof(float) };

static int digit_of(uint8_t c) {
    return c >= 'A' && c <= 'Z'   ? c - 'A'
           : c >= 'a' && c <= 'z' ? c - 'a' + 26
           : c >= '0' && c <= '9' ? c - '0' + 52
           : c == '+' || c == '-' ? 62
           : c == '/' || c == '_' ? 63
                                  : -1;
}

static wn_result decode_base64(wn_gltf *gltf, const wn_json *owner, const char *text,
                               wn_bytes *bytes) {
    uint8_t *decoded;
    uint32_t bits = 0, held = 0;
    WN_TRY(WN_NEW(gltf->scratch, decoded, strlen(text) / 4 * 3 + 3));
    *bytes = (wn_bytes){decoded, 0};
    for (const char *c = text; *c && *c != '='; c++) {
        const int digit = digit_of((uint8_t)*c);
        if (digit < 0) {
            WN_JSON_CHECK(owner, (uint8_t)*c <= ' ',
                          "has data that is not base64, at its character %td", c - text + 1);
            continue;
        }
        bits = (bits << 6 | (uint32_t)digit) & 0xffff;
        held += 6;
        if (held >= 8) {
            held -= 8;
            decoded[bytes->size++] = (uint8_t)(bits >> held);
        }
    }
    return WN_OK;
}

wn_result wn_gltf_read_uri(wn_gltf *gltf, const wn_json *owner, const char *uri, wn_bytes *bytes) {
    if (strncmp(uri, "data:", 5) == 0) {
        const char *data = strstr(uri, ";base64,");
        WN_JSON_CHECK(owner, data, "has a data URI that is not base64");
        return decode_base64(gltf, owner, data + strlen(";base64,"), bytes);
    }
    const wn_result result = wn_read_named_file(gltf->scratch, gltf->loader->desc.path, uri, bytes);
    return result == WN_OK ? WN_OK
                           : wn_json_fail(owner, result, "cannot be read: %s", wn_last_error());
}

static wn_result open_buffer(wn_gltf *gltf, uint32_t index) {
    const wn_json buffer = wn_json_at(&gltf->buffers, index);
    const char *uri = wn_json_text(&buffer, "uri", NULL);
    const uint32_t length = wn_json_count(&buffer, "byteLength", 0);
    wn_bytes bytes = gltf->binary;
    WN_JSON_CHECK(&buffer, uri || (index == 0 && bytes.at),
                  "has no uri, and no GLB chunk holds it");
    WN_TRY(uri ? wn_gltf_read_uri(gltf, &buffer, uri, &bytes) : WN_OK);
    WN_JSON_CHECK(&buffer, bytes.size >= length, "is cut short: it has %zu of its %u bytes",
                  bytes.size, length);
    gltf->buffer_bytes[index] = bytes;
    return WN_OK;
}

/* `range` has a buffer, a byteOffset and a byteLength. */
static wn_result slice_buffer(wn_gltf *gltf, const wn_json *range, wn_bytes *bytes) {
    const uint32_t index = wn_json_required_index(range, "buffer", gltf->buffers.count);
    const uint64_t offset = wn_json_count(range, "byteOffset", 0),
                   length = wn_json_count(range, "byteLength", 0);
    WN_TRY(gltf->status);
    WN_TRY(gltf->buffer_bytes[index].at ? WN_OK : open_buffer(gltf, index));
    const wn_bytes whole = gltf->buffer_bytes[index];
    WN_JSON_CHECK(range, offset + length <= whole.size, "runs past the %zu bytes of buffers[%u]",
                  whole.size, index);
    *bytes = (wn_bytes){whole.at + offset, (size_t)length};
    return WN_OK;
}

static wn_result undo_filter(const wn_json *packed, void *items, size_t count, size_t stride) {
    const char *filter = wn_json_text(packed, "filter", "NONE");
    if (strcmp(filter, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(items, count, stride);
    } else if (strcmp(filter, "QUATERNION") == 0 && stride == 8) {
        meshopt_decodeFilterQuat(items, count, stride);
    } else if (strcmp(filter, "EXPONENTIAL") == 0 && stride % 4 == 0) {
        meshopt_decodeFilterExp(items, count, stride);
    } else {
        WN_JSON_CHECK(packed, strcmp(filter, "NONE") == 0,
                      "has the filter %s, which is unknown or not for a stride of %zu", filter,
                      stride);
    }
    return WN_OK;
}

static wn_result decompress(wn_gltf *gltf, const wn_json *packed, wn_bytes *bytes) {
    const size_t count = wn_json_count(packed, "count", 0),
                 stride = wn_json_count(packed, "byteStride", 0);
    const char *mode = wn_json_text(packed, "mode", "");
    const bool vertices = strcmp(mode, "ATTRIBUTES") == 0,
               triangles = strcmp(mode, "TRIANGLES") == 0;
    WN_JSON_CHECK(packed, vertices || triangles || strcmp(mode, "INDICES") == 0,
                  "has an unknown mode");
    WN_JSON_CHECK(packed,
                  vertices ? stride > 0 && stride % 4 == 0 && stride <= 256
                           : stride == 2 || stride == 4,
                  "has a byteStride (%zu) that its mode does not allow", stride);
    WN_JSON_CHECK(packed, !triangles || count % 3 == 0, "has a count that is no multiple of 3");
    wn_bytes from;
    uint8_t *items;
    WN_TRY(slice_buffer(gltf, packed, &from));
    /* No stream shrinks its data further. */
    WN_JSON_CHECK(packed, (uint64_t)count * stride <= (uint64_t)1024 * from.size,
                  "claims more items than its bytes can hold");
    WN_TRY(wn_zone_allocate(gltf->scratch, (void *)&items, count, stride));
    const int failure =
        vertices    ? meshopt_decodeVertexBuffer(items, count, stride, from.at, from.size)
        : triangles ? meshopt_decodeIndexBuffer(items, count, stride, from.at, from.size)
                    : meshopt_decodeIndexSequence(items, count, stride, from.at, from.size);
    WN_JSON_CHECK(packed, failure == 0,
                  "is damaged, or of a later version than this build's meshoptimizer");
    WN_TRY(undo_filter(packed, items, count, stride));
    *bytes = (wn_bytes){items, count * stride};
    return WN_OK;
}

wn_result wn_gltf_view(wn_gltf *gltf, const wn_json *owner, wn_bytes *bytes) {
    const uint32_t index = wn_json_required_index(owner, "bufferView", gltf->views.count);
    WN_TRY(gltf->status);
    if (!gltf->view_bytes[index].at) {
        const wn_json view = wn_json_at(&gltf->views, index);
        wn_json extensions;
        const wn_json packed = wn_json_extension(&view, "EXT_meshopt_compression", &extensions);
        WN_TRY(packed.value ? decompress(gltf, &packed, &gltf->view_bytes[index])
                            : slice_buffer(gltf, &view, &gltf->view_bytes[index]));
        gltf->view_size += gltf->view_bytes[index].size;
    }
    *bytes = gltf->view_bytes[index];
    return WN_OK;
}

/* ---- Accessors ------------------------------------------------------------------------------ */

static size_t size_of_type(uint32_t type) {
    return type == WN_GLTF_BYTE || type == WN_GLTF_UNSIGNED_BYTE     ? 1
           : type == WN_GLTF_SHORT || type == WN_GLTF_UNSIGNED_SHORT ? 2
           : type == WN_GLTF_UNSIGNED_INT || type == WN_GLTF_FLOAT   ? 4
                                                                     : 0;
}

static double component_of(const wn_accessor *accessor, size_t index, size_t component) {
    const uint8_t *at =
        accessor->bytes + index * accessor->stride + component * size_of_type(accessor->type);
    uint32_t bits = at[0];
    float real;
    switch (accessor->type) {
    case WN_GLTF_BYTE:
        return (int8_t)at[0];
    case WN_GLTF_UNSIGNED_BYTE:
        return at[0];
    case WN_GLTF_SHORT:
        return (int16_t)(at[0] | at[1] << 8);
    case WN_GLTF_UNSIGNED_SHORT:
        return at[0] | at[1] << 8;
    default:
        bits |= at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
        memcpy(&real, &bits, sizeof real);
        return accessor->type == WN_GLTF_FLOAT ? (double)real : (double)bits;
    }
}

void wn_accessor_floats(const wn_accessor *accessor, size_t index, float *values) {
    static const double most[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX, 0, UINT32_MAX};
    const bool scaled = accessor->normalized && accessor->type != WN_GLTF_FLOAT;
    for (size_t i = 0; i < accessor->components; i++) {
        const double value = component_of(accessor, index, i);
        values[i] = (float)(scaled ? fmax(value / most[accessor->type - WN_GLTF_BYTE], -1) : value);
    }
}

uint32_t wn_accessor_integer(const wn_accessor *accessor, size_t index, size_t component) {
    const double value = component_of(accessor, index, component);
    return value >= 0 && value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
}

/* Points an accessor that has its count and types at the view that `json` names. */
static wn_result locate(wn_gltf *gltf, const wn_json *json, wn_accessor *accessor) {
    const size_t size = accessor->components * size_of_type(accessor->type);
    const wn_json view =
        wn_json_at(&gltf->views, wn_json_index(json, "bufferView", gltf->views.count));
    const uint64_t offset = wn_json_count(json, "byteOffset", 0),
                   stride = wn_json_count(&view, "byteStride", 0);
    wn_bytes bytes;
    WN_JSON_CHECK(json, size > 0, "has an unknown componentType");
    WN_JSON_CHECK(json, stride == 0 || stride >= size,
                  "has items of %zu bytes, which its view's byteStride is below", size);
    WN_TRY(wn_gltf_view(gltf, json, &bytes));
    accessor->stride = stride ? (size_t)stride : size;
    WN_JSON_CHECK(json,
                  offset + (accessor->count
                                ? (uint64_t)(accessor->count - 1) * accessor->stride + size
                                : 0) <=
                      bytes.size,
                  "runs past the %zu bytes of bufferViews[%u]", bytes.size, view.index);
    accessor->bytes = bytes.at + offset;
    return WN_OK;
}

/* An accessor can claim items that no bytes stand behind, and many can share the same bytes. */
static wn_result count_expansion(wn_gltf *gltf, const wn_json *json, uint64_t size) {
    gltf->expanded_size += size;
    return gltf->expanded_size <= ((uint64_t)64 << 20) + 64 * gltf->view_size
               ? WN_OK
               : wn_json_fail(json, WN_ERROR_LIMIT,
                              "brings the file past the limit of 64 times the data that it has");
}

static wn_result apply_sparse(wn_gltf *gltf, const wn_json *sparse, wn_accessor *accessor) {
    const wn_json index_json = wn_json_object(sparse, "indices"),
                  value_json = wn_json_object(sparse, "values");
    const size_t size = accessor->components * size_of_type(accessor->type);
    wn_accessor values = *accessor;
    values.count = wn_json_count(sparse, "count", 0);
    wn_accessor indices = {.count = values.count,
                           .components = 1,
                           .type = wn_json_count(&index_json, "componentType", 0)};
    uint8_t *dense;
    WN_TRY(locate(gltf, &index_json, &indices));
    WN_TRY(locate(gltf, &value_json, &values));
    WN_TRY(count_expansion(gltf, sparse, (uint64_t)accessor->count * size));
    WN_TRY(wn_zone_allocate(gltf->scratch, (void *)&dense, accessor->count, size));
    for (size_t i = 0; accessor->stride > 0 && i < accessor->count; i++) {
        memcpy(dense + i * size, accessor->bytes + i * accessor->stride, size);
    }
    for (uint32_t i = 0; i < values.count; i++) {
        const uint32_t index = wn_accessor_integer(&indices, i, 0);
        WN_JSON_CHECK(sparse, index < accessor->count, "has the index %u, and there are %u items",
                      index, accessor->count);
        memcpy(dense + index * size, values.bytes + i * values.stride, size);
    }
    accessor->bytes = dense;
    accessor->stride = size;
    return WN_OK;
}

static wn_result open_accessor(wn_gltf *gltf, uint32_t index) {
    static const uint8_t zeros[MAX_ITEM_SIZE] = {0};
    static const struct {
        const char *name;
        uint32_t components;
    } shapes[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const wn_json json = wn_json_at(&gltf->accessors, index),
                  sparse = wn_json_object(&json, "sparse");
    const char *shape = wn_json_text(&json, "type", "");
    wn_accessor accessor = {zeros, .count = wn_json_count(&json, "count", 0),
                            .type = wn_json_count(&json, "componentType", 0),
                            .normalized = wn_json_bool(&json, "normalized")};
    for (size_t i = 0; i < WN_COUNT_OF(shapes); i++) {
        accessor.components =
            strcmp(shape, shapes[i].name) == 0 ? shapes[i].components : accessor.components;
    }
    WN_JSON_CHECK(&json, accessor.components > 0, "has the type '%s', which nothing here can have",
                  shape);
    WN_JSON_CHECK(&json, size_of_type(accessor.type) > 0, "has an unknown componentType");
    if (wn_json_index(&json, "bufferView", gltf->views.count) != WN_ASSET_NONE) {
        WN_TRY(locate(gltf, &json, &accessor));
    }
    if (accessor.count > MAX_ITEMS) {
        return wn_json_fail(&json, WN_ERROR_LIMIT, "has more than the limit of %d items",
                            MAX_ITEMS);
    }
    WN_TRY(sparse.value ? apply_sparse(gltf, &sparse, &accessor) : gltf->status);
    gltf->opened_accessors[index] = accessor;
    return WN_OK;
}

wn_result wn_gltf_accessor(wn_gltf *gltf, const wn_json *owner, const char *key,
                           uint32_t least_components, uint32_t most_components,
                           wn_accessor *accessor) {
    const uint32_t index = wn_json_index(owner, key, gltf->accessors.count);
    *accessor = (wn_accessor){0};
    if (index == WN_ASSET_NONE) {
        return gltf->status;
    }
    WN_TRY(gltf->opened_accessors[index].bytes ? WN_OK : open_accessor(gltf, index));
    *accessor = gltf->opened_accessors[index];
    WN_JSON_CHECK(
        owner, accessor->components >= least_components && accessor->components <= most_components,
        "has as its %s accessors[%u], whose items have %u components and not %u", key, index,
        accessor->components, most_components);
    return WN_OK;
}

uint32_t wn_gltf_accessor_count(const wn_gltf *gltf, const wn_json *owner, const char *key) {
    const wn_json accessor =
        wn_json_at(&gltf->accessors, wn_json_index(owner, key, gltf->accessors.count));
    return wn_json_count(&accessor, "count", 0);
}

wn_result wn_gltf_keep_floats(wn_gltf *gltf, const wn_json *owner, const char *key,
                              uint32_t components, const float **values, uint32_t *count) {
    const uint32_t index = wn_json_required_index(owner, key, gltf->accessors.count);
    wn_accessor accessor;
    WN_TRY(wn_gltf_accessor(gltf, owner, key, components, components, &accessor));
    if (!gltf->accessor_floats[index]) {
        float *all;
        WN_TRY(count_expansion(gltf, owner, (uint64_t)accessor.count * components * sizeof *all));
        WN_TRY(WN_NEW(gltf->loader->kept, all, (size_t)accessor.count * components));
        for (size_t i = 0; i < accessor.count; i++) {
            wn_accessor_floats(&accessor, i, all + i * components);
        }
        WN_JSON_CHECK(owner, wn_all_finite(all, (size_t)accessor.count * components),
                      "has in its %s a number that is not finite", key);
        gltf->accessor_floats[index] = all;
    }
    *values = gltf->accessor_floats[index];
    *count = accessor.count;
    return WN_OK;
}
