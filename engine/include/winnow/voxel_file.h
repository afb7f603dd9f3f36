/* Voxel worlds on disk: the world file (.wnw), and import from MagicaVoxel. Paths are UTF-8. A
 * relative one starts from the working folder at the time of the call that takes it.
 *
 * zstd's stable interface takes no allocator, so two blocks come from its malloc and not from the
 * world's allocator: a decoder (about 100 KB, counted in the world's statistics) while a world has
 * a file, and an encoder (under 2 MB) during a save. */
#ifndef WINNOW_VOXEL_FILE_H
#define WINNOW_VOXEL_FILE_H

#include <winnow/voxel.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Reads only the header and the palette, and keeps the file open. Chunks are read when they are
 * asked for, so any later call can meet damage: WN_ERROR_FORMAT, with its byte and its node. What
 * the file leaves to a generator is air if there is none, and an edit then stores that air for good
 * in the chunks that it changes. */
WN_API wn_result wn_voxel_world_open(const wn_voxel_world_desc *desc /* may be NULL */,
                                     const char *path, wn_voxel_world **world);
/* The same over a file's bytes, which are kept. */
WN_API wn_result wn_voxel_world_open_bytes(const wn_voxel_world_desc *desc /* may be NULL */,
                                           const void *bytes, size_t size, wn_voxel_world **world);

/* Told how much of a long job is done, from 0 to 1. It must not call the world. Any result but
 * WN_OK stops the job, which then returns that result and has changed nothing. */
typedef struct wn_voxel_progress {
    wn_result (*report)(void *user, double done);
    void *user;
} wn_voxel_progress;

typedef struct wn_voxel_save_desc {
    size_t struct_size;
    /* Writes the whole world here, without what earlier saves left behind, and makes this the
     * world's file. Default: add only the edits to the file that it has. */
    const char *path;
    /* Also stores what the generator makes in this box, so that the file does without it. */
    const wn_voxel_box *bake;
    wn_voxel_progress progress;
} wn_voxel_save_desc;

/* Saves, and frees the memory of the edits. Wherever it fails or is killed, the file holds the old
 * world or the new one, whole. WN_ERROR_FILE, too, for adding to a file that something else has
 * changed since. Readers wait for it. */
WN_API wn_result wn_voxel_world_save(wn_voxel_world *world,
                                     const wn_voxel_save_desc *desc /* may be NULL */);

typedef struct wn_voxel_import_desc {
    size_t struct_size;
    const void *bytes; /* of a .vox file */
    size_t size;
    wn_voxel_progress progress;
} wn_voxel_import_desc;

/* Adds all that a MagicaVoxel file shows in its first frame, as one edit. The file's (x, y, z)
 * becomes (x, z, -y). Its colours become the opaque types 1 to 255, and their palette entries.
 *
 * Limits: 65,536 models and 262,144 scene nodes, nested 256 deep; 262,144 placements of models,
 * with 2^33 cells between them. */
WN_API wn_result wn_voxel_import_vox(wn_voxel_world *world, const wn_voxel_import_desc *desc);

#ifdef __cplusplus
}
#endif
#endif
