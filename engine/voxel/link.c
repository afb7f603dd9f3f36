#include "voxel/link.h"

static bool has_blob(const wn_link *link) {
    return link->kind == WN_LINK_BRICK || link->kind == WN_LINK_BRANCH;
}

bool wn_links_equal(const wn_link *a, const wn_link *b) {
    if (a->kind != b->kind || a->type != b->type) {
        return false;
    }
    if (has_blob(a)) {
        return a->blob == b->blob;
    }
    return a->kind != WN_LINK_FILE || a->record.offset == b->record.offset;
}

wn_link wn_link_share(wn_link link) {
    if (has_blob(&link)) {
        link.blob->users++;
    }
    return link;
}

void wn_link_release(wn_edit_memory *memory, wn_link link) {
    if (!has_blob(&link)) {
        return;
    }
    if (link.blob->users == 1) {
        if (link.kind == WN_LINK_BRANCH) {
            const wn_branch *branch = wn_branch_in(link.blob);
            wn_link_release(memory, branch->cells);
            for (int i = 0; i < 8; i++) {
                wn_link_release(memory, branch->children[i]);
            }
        }
        memory->bytes -= wn_blob_footprint(link.blob);
    }
    wn_blob_release(memory->allocator, link.blob);
}

wn_result wn_link_create(wn_edit_memory *memory, wn_link_kind kind, size_t size, wn_link *link) {
    if (memory->bytes + sizeof(wn_blob) + size > memory->max_bytes) {
        return WN_FAIL(WN_ERROR_LIMIT, "unsaved edits would pass max_edit_bytes (%zu)",
                       memory->max_bytes);
    }
    wn_blob *blob;
    WN_TRY(wn_blob_create(memory->allocator, size, &blob));
    memory->bytes += wn_blob_footprint(blob);
    *link = (wn_link){.kind = kind, .blob = blob};
    return WN_OK;
}

bool wn_branch_is_uniform(const wn_branch *branch) {
    for (int i = 0; i < 8; i++) {
        if (branch->children[i].kind != WN_LINK_UNIFORM ||
            branch->children[i].type != branch->children[0].type) {
            return false;
        }
    }
    return true;
}
