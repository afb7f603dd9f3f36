/* Finds and reads the files that make up a scene, as people really save and move them. */
#ifndef WN_ASSETS_FILES_H
#define WN_ASSETS_FILES_H

#include "assets/loader.h"

/* Reads what the scene at `scene_path`, which may be NULL, calls `name`: also with backslashes,
 * with %20 for a space, in another letter case, or moved into the scene's own folder. */
wn_result wn_read_named_file(wn_zone *zone, const char *scene_path, const char *name,
                             wn_bytes *bytes);
/* A descriptor's bytes, or else its file's. It refuses none at all. */
wn_result wn_read_source(wn_zone *zone, const wn_asset_desc *desc, wn_bytes *bytes);

/* Of all that comes before the file's own name. */
size_t wn_folder_length(const char *path);
/* In any letter case. `path` may be NULL. */
bool wn_has_extension(const char *path, const char *extension);
bool wn_same_ignoring_case(const char *a, const char *b, size_t length);
bool wn_starts_with(wn_bytes bytes, const char *magic);

/* In text.cpp. Drops a byte order mark, and converts the UTF-16 that one announces. */
wn_result wn_text_to_utf8(wn_zone *zone, wn_bytes *text);

#endif
