#include "voxel/store.h"

#include "voxel/brick.h"
#include "voxel/bytes.h"

#include <stdio.h>
#include <string.h>

#include <zstd.h>

struct wn_store_workspace {
    ZSTD_DCtx *decoder;
    uint8_t record[WN_MAX_RECORD_SIZE];
    uint8_t brick[WN_BRICK_MAX_SIZE];
};

/* What is being read, for the message. `node` is NULL for the palette. */
typedef struct subject {
    const char *part;
    const wn_voxel_node *node;
    wn_record record;
} subject;

static const char *name_of(const wn_store *store) {
    return store->bytes ? "the world" : store->file.path;
}

static wn_result damaged(const wn_store *store, const subject *at, const char *cause) {
    char node[96] = "";
    if (at->node) {
        const int32_t *place = at->node->place;
        (void)snprintf(node, sizeof node, " of node (%d, %d, %d) of level %u", place[0], place[1],
                       place[2], at->node->level);
    }
    return WN_FAIL(WN_ERROR_FORMAT, "%s is damaged at byte %llu, in the %s%s: %s", name_of(store),
                   (unsigned long long)at->record.offset, at->part, node, cause);
}

/* `start` holds the first WN_FIRST_RECORD bytes of a file of `size` bytes, padded with zeros. */
static wn_result choose_header(const char *name, const uint8_t *start, uint64_t size,
                               wn_header *header, uint32_t *copy) {
    wn_header copies[2] = {{0}};
    const wn_header_state first = wn_decode_header(start, &copies[0]);
    const wn_header_state second = wn_decode_header(start + WN_SECTOR_SIZE, &copies[1]);
    *copy = second > first || (second == first && copies[1].sequence > copies[0].sequence);
    switch (WN_MAX(first, second)) {
    case WN_HEADER_FOREIGN:
        return WN_FAIL(WN_ERROR_FORMAT, "%s is not a Winnow world file", name);
    case WN_HEADER_DAMAGED:
        return WN_FAIL(WN_ERROR_FORMAT, "%s is damaged at bytes 0 and 512, in both headers", name);
    case WN_HEADER_LATER_VERSION:
        return WN_FAIL(WN_ERROR_FORMAT, "%s is of a later version than %d, which this one reads",
                       name, WN_FORMAT_VERSION);
    case WN_HEADER_GOOD:
        break;
    }
    if (size < copies[*copy].end) {
        return WN_FAIL(WN_ERROR_FORMAT, "%s is cut short at byte %llu of %llu", name,
                       (unsigned long long)size, (unsigned long long)copies[*copy].end);
    }
    *header = copies[*copy];
    return WN_OK;
}

wn_result wn_read_header(const wn_file *file, wn_header *header, uint32_t *copy) {
    uint8_t start[WN_FIRST_RECORD] = {0};
    uint64_t size;
    WN_TRY(wn_file_size(file, &size));
    WN_TRY(wn_file_read(file, 0, start, (size_t)WN_MIN(size, sizeof start)));
    /* A file grows before its header says so: measured now, it is long enough for what was read. */
    WN_TRY(wn_file_size(file, &size));
    return choose_header(file->path, start, size, header, copy);
}

wn_result wn_store_prepare(wn_store *store) {
    if (store->workspace) {
        return WN_OK;
    }
    struct wn_store_workspace *made = wn_allocate(&store->heap, sizeof *made);
    if (!made) {
        return WN_ERROR_MEMORY;
    }
    made->decoder = ZSTD_createDCtx();
    if (!made->decoder) {
        wn_free(&store->heap, made, sizeof *made);
        return WN_FAIL(WN_ERROR_MEMORY, "zstd found no memory for a decoder");
    }
    store->workspace = made;
    return WN_OK;
}

size_t wn_store_bytes(const wn_store *store) {
    return store->heap.bytes + (store->workspace ? ZSTD_sizeof_DCtx(store->workspace->decoder) : 0);
}

wn_result wn_store_open(wn_store *store, const char *path) {
    uint32_t copy;
    WN_TRY(wn_file_open(&store->file, path, WN_FILE_READ));
    WN_TRY(wn_read_header(&store->file, &store->header, &copy));
    store->bytes_read += WN_FIRST_RECORD;
    return wn_store_prepare(store);
}

wn_result wn_store_open_bytes(wn_store *store, const uint8_t *bytes, size_t size) {
    uint8_t start[WN_FIRST_RECORD] = {0};
    uint32_t copy;
    memcpy(start, bytes, WN_MIN(size, sizeof start));
    store->bytes = bytes;
    WN_TRY(choose_header(name_of(store), start, size, &store->header, &copy));
    store->bytes_read += WN_FIRST_RECORD;
    return wn_store_prepare(store);
}

void wn_store_close(wn_store *store) {
    wn_file_close(&store->file);
    if (store->workspace) {
        ZSTD_freeDCtx(store->workspace->decoder);
        wn_free(&store->heap, store->workspace, sizeof *store->workspace);
    }
}

static wn_result read_record(wn_store *store, const subject *at) {
    const wn_record record = at->record;
    const uint64_t end = store->header.end;
    if (record.offset < WN_FIRST_RECORD || record.offset > end ||
        record.size > WN_MIN(end - record.offset, WN_MAX_RECORD_SIZE)) {
        return damaged(store, at, "the record is too long or outside the file");
    }
    uint8_t *bytes = store->workspace->record;
    if (store->bytes) {
        memcpy(bytes, store->bytes + record.offset, record.size);
    } else {
        WN_TRY(wn_file_read(&store->file, record.offset, bytes, record.size));
    }
    store->bytes_read += record.size;
    return wn_checksum(bytes, record.size) == record.checksum
               ? WN_OK
               : damaged(store, at, "the checksum is wrong");
}

/* Anything else could reach zstd's decoders of its draft formats, which allocate and are less
 * hardened. */
static bool is_one_frame(const uint8_t *bytes, size_t size) {
    return size >= 4 && wn_load32(bytes) == ZSTD_MAGICNUMBER &&
           ZSTD_findFrameCompressedSize(bytes, size) == size;
}

static wn_result expand_record(wn_store *store, const subject *at, uint8_t *bytes, size_t *size) {
    WN_TRY(read_record(store, at));
    const uint8_t *record = store->workspace->record;
    if (!is_one_frame(record, at->record.size)) {
        return damaged(store, at, "the record is not one zstd frame");
    }
    *size = ZSTD_decompressDCtx(store->workspace->decoder, bytes, *size, record, at->record.size);
    return ZSTD_isError(*size) ? damaged(store, at, ZSTD_getErrorName(*size)) : WN_OK;
}

wn_result wn_store_read_record(wn_store *store, wn_voxel_node node, wn_record record,
                               const uint8_t **bytes) {
    *bytes = store->workspace->record;
    return read_record(store, &(subject){"cells", &node, record});
}

wn_result wn_store_read_brick(wn_store *store, wn_voxel_node node, wn_record record,
                              wn_blob **brick) {
    const subject at = {"cells", &node, record};
    uint8_t *bytes = store->workspace->brick;
    size_t size = WN_BRICK_MAX_SIZE;
    WN_TRY(expand_record(store, &at, bytes, &size));
    if (size == 0 || size != wn_brick_size(bytes[0])) {
        return damaged(store, &at, "they do not make a chunk");
    }
    WN_TRY(wn_blob_create(store->heap.allocator, size, brick));
    memcpy(wn_blob_bytes(*brick), bytes, size);
    return WN_OK;
}

wn_result wn_store_read_branch(wn_store *store, wn_voxel_node node, wn_record record,
                               wn_blob **branch) {
    const subject at = {"branch", &node, record};
    wn_branch decoded;
    WN_TRY(read_record(store, &at));
    if (record.size != WN_BRANCH_SIZE ||
        !wn_decode_branch(node, store->workspace->record, &decoded)) {
        return damaged(store, &at, "the record is not this node's branch");
    }
    WN_TRY(wn_blob_create(store->heap.allocator, sizeof decoded, branch));
    memcpy(wn_blob_bytes(*branch), &decoded, sizeof decoded);
    return WN_OK;
}

wn_result wn_store_read_palette(wn_store *store, uint8_t palette[WN_PALETTE_SIZE]) {
    const subject at = {"palette", NULL, store->header.palette.record};
    size_t size = WN_PALETTE_SIZE;
    WN_TRY(expand_record(store, &at, palette, &size));
    return size == WN_PALETTE_SIZE ? WN_OK : damaged(store, &at, "it is too short");
}
