/* A scene's pictures: found, measured against the limit, and decoded on all threads. One that
 * cannot be had is left without pixels, and gets a warning. */
#include "assets/files.h"
#include "assets/pictures.h"

#include <string.h>

typedef struct decoding {
    wn_loader *loader;
    char **problems; /* for each image, or NULL */
} decoding;

/* Only a lack of memory is the scene's failure. */
static wn_result note_problem(const decoding *all, size_t index, wn_result result) {
    if (result == WN_OK || result == WN_ERROR_MEMORY) {
        return result;
    }
    const size_t size = strlen(wn_last_error()) + 1;
    WN_TRY(WN_NEW(&all->loader->task->scratch, all->problems[index], size));
    memcpy(all->problems[index], wn_last_error(), size);
    return WN_OK;
}

static wn_result measure(wn_loader *loader, wn_draft_image *draft) {
    uint32_t size[2];
    if (draft->file) {
        WN_TRY(wn_read_named_file(&loader->task->scratch, loader->desc.path, draft->file,
                                  &draft->encoded));
    }
    WN_TRY(wn_picture_measure(draft->encoded, size));
    draft->image.width = size[0];
    draft->image.height = size[1];
    return WN_OK;
}

static wn_result decode(wn_task *task, void *user, size_t index) {
    const decoding *all = user;
    wn_draft_image *draft = &all->loader->images[index];
    const uint32_t size[2] = {draft->image.width, draft->image.height};
    uint8_t *pixels = NULL;
    if (!all->problems[index]) {
        WN_TRY(WN_GROW(all->loader->kept, pixels, (size_t)4 * size[0] * size[1]));
        WN_TRY(note_problem(all, index, wn_picture_decode(draft->encoded, size, pixels)));
    }
    if (all->problems[index]) {
        wn_zone_free(all->loader->kept, pixels);
    } else {
        draft->image.pixels = pixels;
    }
    return wn_task_advance(task, 1);
}

wn_result wn_decode_images(wn_loader *loader) {
    const uint32_t count = loader->asset->image_count;
    decoding all = {.loader = loader};
    uint64_t pixels = 0;
    WN_TRY(WN_NEW(&loader->task->scratch, all.problems, count));
    for (uint32_t i = 0; i < count; i++) {
        WN_TRY(note_problem(&all, i, measure(loader, &loader->images[i])));
        pixels += (uint64_t)loader->images[i].image.width * loader->images[i].image.height;
        if (pixels > WN_MAX_PIXELS) {
            return WN_FAIL(WN_ERROR_LIMIT, "its pictures have more than the limit of %d pixels",
                           WN_MAX_PIXELS);
        }
    }
    WN_TRY(wn_task_spread(loader->task, count, decode, &all));
    for (uint32_t i = 0; i < count; i++) {
        if (all.problems[i]) {
            WN_TRY(wn_warn(loader, "the picture '%s' is left out: %s", loader->images[i].image.name,
                           all.problems[i]));
        }
    }
    return WN_OK;
}
