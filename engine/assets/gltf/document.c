/* A GLB's chunks, and the JSON's top level. */
#include "assets/files.h"
#include "assets/gltf/gltf.h"

#include <errno.h>
#include <string.h>

enum { GLB_HEADER = 12, CHUNK_HEADER = 8, MAX_VALUES = 60000000 };

static uint32_t word_at(const uint8_t *at) {
    return at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
}

static wn_result split_glb(wn_bytes file, wn_bytes *json, wn_bytes *binary) {
    if (file.size < GLB_HEADER + CHUNK_HEADER || word_at(file.at + 8) > file.size) {
        return WN_FAIL(WN_ERROR_FORMAT, "it is cut short at byte %zu", file.size);
    }
    if (word_at(file.at + 4) != 2) {
        return WN_FAIL(WN_ERROR_UNSUPPORTED, "it is a GLB of version %u, and only 2 is read",
                       word_at(file.at + 4));
    }
    const size_t end = word_at(file.at + 8);
    *json = (wn_bytes){0};
    for (size_t at = GLB_HEADER; at + CHUNK_HEADER <= end && !binary->at;) {
        const wn_bytes chunk = {file.at + at + CHUNK_HEADER, word_at(file.at + at)};
        if (chunk.size > file.size - at - CHUNK_HEADER) {
            return WN_FAIL(WN_ERROR_FORMAT, "the chunk at byte %zu runs past the end of the file",
                           at);
        }
        if (memcmp(file.at + at + 4, "JSON", 4) == 0 && !json->at) {
            *json = chunk;
        } else if (memcmp(file.at + at + 4, "BIN", 4) == 0) {
            *binary = chunk;
        }
        at += CHUNK_HEADER + chunk.size;
    }
    return json->at ? WN_OK : WN_FAIL(WN_ERROR_FORMAT, "it has no JSON chunk");
}

typedef struct cursor {
    const char *start, *at, *end;
} cursor;

static wn_result refuse_syntax(const cursor *text) {
    size_t line = 1, column = 1;
    for (const char *c = text->start; c < text->at && c < text->end; c++) {
        column = *c == '\n' ? 1 : column + 1;
        line += *c == '\n';
    }
    return WN_FAIL(WN_ERROR_FORMAT,
                   "it is not valid JSON, or is nested more than %d deep, at line %zu, column %zu",
                   CJSON_NESTING_LIMIT, line, column);
}

static bool take(cursor *text, char wanted) {
    while (text->at < text->end && (unsigned char)*text->at <= ' ') {
        text->at++;
    }
    const bool found = text->at < text->end && *text->at == wanted;
    text->at += found;
    return found;
}

static wn_result parse_value(cursor *text, cJSON **value) {
    const char *from = text->at;
    errno = 0;
    *value = from < text->end
                 ? cJSON_ParseWithLengthOpts(from, (size_t)(text->end - from), &text->at, false)
                 : NULL;
    if (*value) {
        return WN_OK;
    }
    return errno == ENOMEM ? WN_FAIL(WN_ERROR_MEMORY, "out of memory for its JSON")
                           : refuse_syntax(text);
}

/* After the opening bracket. */
static wn_result parse_nodes(wn_gltf *gltf, cursor *text) {
    enum { NODES_A_REPORT = 4096 };
    if (take(text, ']')) {
        return WN_OK;
    }
    const char *reported = text->at;
    do {
        cJSON *value;
        WN_TRY(parse_value(text, &value));
        const wn_json node = {value, &gltf->node_list, NULL, gltf->node_count, &gltf->status};
        WN_TRY(wn_gltf_read_node(gltf, &node));
        if (gltf->node_count % NODES_A_REPORT == 0) {
            WN_TRY(wn_task_advance(gltf->loader->task, 0.5 * (double)(text->at - reported) /
                                                           (double)(text->end - text->start)));
            reported = text->at;
        }
    } while (take(text, ','));
    return take(text, ']') ? WN_OK : refuse_syntax(text);
}

static wn_result parse_member(wn_gltf *gltf, cursor *text, const cJSON *key) {
    if (!cJSON_IsString(key) || !take(text, ':')) {
        return refuse_syntax(text);
    }
    if (strcmp(key->valuestring, "nodes") == 0 && gltf->node_count == 0 && take(text, '[')) {
        return parse_nodes(gltf, text);
    }
    cJSON *value;
    WN_TRY(parse_value(text, &value));
    if (!cJSON_AddItemToObject(gltf->document, key->valuestring, value)) {
        cJSON_Delete(value);
        return WN_FAIL(WN_ERROR_MEMORY, "out of memory for its JSON");
    }
    return WN_OK;
}

static wn_result check_value_count(wn_bytes json) {
    size_t commas = 0;
    for (size_t i = 0; json.size > MAX_VALUES && i < json.size; i++) {
        commas += json.at[i] == ',';
    }
    return commas > MAX_VALUES
               ? WN_FAIL(WN_ERROR_LIMIT, "its JSON has more than the limit of %d values",
                         MAX_VALUES)
               : WN_OK;
}

wn_result wn_gltf_parse(wn_gltf *gltf, wn_bytes file) {
    wn_bytes json = file;
    WN_TRY(wn_starts_with(file, "glTF") ? split_glb(file, &json, &gltf->binary) : WN_OK);
    WN_TRY(wn_text_to_utf8(gltf->scratch, &json));
    WN_TRY(check_value_count(json));
    cursor text = {(const char *)json.at, (const char *)json.at, (const char *)json.at + json.size};
    if (!take(&text, '{')) {
        return WN_FAIL(WN_ERROR_FORMAT,
                       "it is not glTF: it starts with neither GLB's header nor a JSON object");
    }
    gltf->document = cJSON_CreateObject();
    gltf->root = (wn_json){gltf->document, .status = &gltf->status};
    gltf->node_list = (wn_json){.parent = &gltf->root, .key = "nodes", .status = &gltf->status};
    if (!gltf->document) {
        return WN_FAIL(WN_ERROR_MEMORY, "out of memory for its JSON");
    }
    if (take(&text, '}')) {
        return WN_OK;
    }
    do {
        cJSON *key;
        WN_TRY(parse_value(&text, &key));
        const wn_result result = parse_member(gltf, &text, key);
        cJSON_Delete(key);
        WN_TRY(result);
    } while (take(&text, ','));
    return take(&text, '}') && !take(&text, '\0') && text.at == text.end ? WN_OK
                                                                         : refuse_syntax(&text);
}
