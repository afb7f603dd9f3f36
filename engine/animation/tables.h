/* The animator's one buffer, which shaders/animation/layout.h describes, and the host's copy of the
 * clips' frames in it. A skeleton's rest pose and a hero's joints are kept as clips too. */
#ifndef WN_ANIMATION_TABLES_H
#define WN_ANIMATION_TABLES_H

#include "animation/rows.h"
#include "base/pool.h"
#include "gpu/context.h"
#include "shaders/animation/layout.h"

enum { WN_MAX_CLIPS = 65535 };

typedef enum wn_clip_kind { WN_CLIP_BAKED, WN_CLIP_REST, WN_CLIP_HERO } wn_clip_kind;

typedef struct wn_clip_item {
    wn_pool_entry entry;
    wn_rows *matrices; /* NULL for a free index */
    size_t matrix_count;
    wn_clip_record record;
    wn_clip_kind kind;
} wn_clip_item;

/* Records, or for the last, matrices. */
typedef struct wn_table_sizes {
    size_t clips, skins, states, matrices;
} wn_table_sizes;

typedef struct wn_tables {
    wn_storage buffer;
    GLuint texture; /* optional: of the whole buffer, which must then fit one */
    wn_table_sizes room;
    /* New frames go at the end. The holes that destroyed ones leave close when the buffer is next
     * replaced, which moves the others. */
    size_t matrices_end, live_matrices;
    WN_POOL(wn_clip_item) clips;

    double time;
    bool header_unsent, clips_unsent;
    uint64_t layout; /* rises when the buffer is replaced; the skins' table is then all zero */
} wn_tables;

/* Makes room for at least so many records, and for so many more matrices. */
wn_result wn_tables_make_room(wn_context *context, wn_tables *tables, wn_table_sizes needed);
/* Keeps room for the clips that there are, and for so many skins and states. */
wn_result wn_tables_trim(wn_context *context, wn_tables *tables, size_t skins, size_t states);
/* For tables that are still empty. */
wn_result wn_tables_add_texture(wn_context *context, wn_tables *tables);
void wn_tables_destroy(wn_context *context, wn_tables *tables);
/* The header and the clips' records, if they have changed. */
wn_result wn_tables_send(wn_context *context, wn_tables *tables);

/* Makes a clip with room for its matrices, which the caller fills and then uploads. Its record gets
 * its place and its generation. */
wn_result wn_tables_add_clip(wn_context *context, wn_tables *tables, wn_clip_kind kind,
                             wn_clip_record record, size_t matrix_count, uint32_t *index);
wn_result wn_tables_upload_clip(wn_context *context, const wn_tables *tables, uint32_t index);
void wn_tables_remove_clip(wn_heap *heap, wn_tables *tables, uint32_t index);

wn_range wn_tables_skins(const wn_tables *tables);
/* The part of them that there is room for. */
wn_range wn_tables_states(const wn_tables *tables, size_t first, size_t count);

#endif
