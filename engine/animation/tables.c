#include "animation/tables.h"

#include "gpu/image.h"

#include <math.h>

enum { ADDRESS_SIZE = 16 };

static size_t skins_offset(wn_table_sizes room) {
    return sizeof(wn_animation_header) + room.clips * sizeof(wn_clip_record);
}

static size_t states_offset(wn_table_sizes room) {
    return skins_offset(room) + room.skins * sizeof(wn_skin_record);
}

static size_t matrix_offset(wn_table_sizes room, size_t matrix) {
    return states_offset(room) + room.states * WN_STATE_SIZE + matrix * sizeof(wn_rows);
}

static size_t size_of(wn_table_sizes room) {
    return matrix_offset(room, room.matrices);
}

wn_range wn_tables_skins(const wn_tables *tables) {
    return wn_part(tables->buffer, skins_offset(tables->room),
                   tables->room.skins * sizeof(wn_skin_record));
}

wn_range wn_tables_states(const wn_tables *tables, size_t first, size_t count) {
    const size_t begin = WN_MIN(first, tables->room.states);
    return wn_part(tables->buffer, states_offset(tables->room) + begin * WN_STATE_SIZE,
                   WN_MIN(count, tables->room.states - begin) * WN_STATE_SIZE);
}

static wn_range frames_of(const wn_tables *tables, const wn_clip_item *clip) {
    return wn_part(tables->buffer, (size_t)clip->record.frames * ADDRESS_SIZE,
                   clip->matrix_count * sizeof(wn_rows));
}

static void attach_texture(wn_context *context, const wn_tables *tables) {
    if (tables->texture) {
        context->gl.TextureBuffer(tables->texture, GL_RGBA32UI, tables->buffer.name);
    }
}

wn_result wn_tables_add_texture(wn_context *context, wn_tables *tables) {
    WN_TRY(
        wn_texture_name_create(context, GL_TEXTURE_BUFFER, "winnow animation", &tables->texture));
    attach_texture(context, tables);
    return WN_OK;
}

static size_t most_bytes(const wn_context *context, const wn_tables *tables) {
    const uint64_t texture = (uint64_t)context->limits.buffer_texels * ADDRESS_SIZE;
    const size_t binding = context->limits.binding_size;
    return tables->texture && texture < binding ? (size_t)texture : binding;
}

/* States and frames are copied on the GPU. The small tables are sent again. */
static wn_result replace_buffer(wn_context *context, wn_tables *tables, wn_table_sizes room) {
    wn_storage buffer = {0};
    WN_TRY(wn_storage_grow(context, &buffer, size_of(room), "winnow animation"));
    wn_copy(context, wn_tables_states(tables, 0, room.states), buffer.name, states_offset(room));
    tables->matrices_end = 0;
    for (uint32_t i = 0; i < tables->clips.pool.count; i++) {
        wn_clip_item *clip = &tables->clips.items[i];
        const size_t offset = matrix_offset(room, tables->matrices_end);
        wn_copy(context, frames_of(tables, clip), buffer.name, offset);
        clip->record.frames = (uint32_t)(offset / ADDRESS_SIZE);
        tables->matrices_end += clip->matrix_count;
    }
    wn_storage_destroy(context, &tables->buffer);
    tables->buffer = buffer;
    attach_texture(context, tables);
    tables->room = room;
    tables->header_unsent = tables->clips_unsent = true;
    tables->layout++;
    return WN_OK;
}

static size_t with_headroom(size_t room, size_t needed) {
    return needed <= room ? room : wn_grown(room, needed);
}

wn_result wn_tables_make_room(wn_context *context, wn_tables *tables, wn_table_sizes needed) {
    const wn_table_sizes room = tables->room;
    if (tables->buffer.name && needed.clips <= room.clips && needed.skins <= room.skins &&
        needed.states <= room.states && needed.matrices <= room.matrices - tables->matrices_end) {
        return WN_OK;
    }
    const size_t matrices = tables->live_matrices + needed.matrices;
    const wn_table_sizes least = {WN_MAX(room.clips, needed.clips),
                                  WN_MAX(room.skins, needed.skins),
                                  WN_MAX(room.states, needed.states), matrices};
    /* Spare matrices follow the states too, since those are copied when they run out. */
    const wn_table_sizes ample = {
        with_headroom(room.clips, needed.clips), with_headroom(room.skins, needed.skins),
        with_headroom(room.states, needed.states), matrices + matrices / 2 + least.states / 16};
    const size_t most = most_bytes(context, tables);
    if (size_of(least) > most) {
        return WN_FAIL(WN_ERROR_LIMIT,
                       "%zu joint matrices and the states of %zu objects take %zu bytes, and the "
                       "driver has room for %zu",
                       matrices, least.states, size_of(least), most);
    }
    return replace_buffer(context, tables, size_of(ample) <= most ? ample : least);
}

/* A state may name any clip index that there ever was, so their records stay. */
wn_result wn_tables_trim(wn_context *context, wn_tables *tables, size_t skins, size_t states) {
    const wn_table_sizes room = {tables->clips.pool.count, WN_MIN(skins, tables->room.skins),
                                 WN_MIN(states, tables->room.states), tables->live_matrices};
    return size_of(room) < tables->buffer.size ? replace_buffer(context, tables, room) : WN_OK;
}

void wn_tables_destroy(wn_context *context, wn_tables *tables) {
    for (uint32_t i = 0; i < tables->clips.pool.count; i++) {
        const wn_clip_item *clip = &tables->clips.items[i];
        wn_free(&context->heap, clip->matrices, clip->matrix_count * sizeof(wn_rows));
    }
    wn_pool_destroy(&context->heap, &tables->clips.pool);
    context->gl.DeleteTextures(1, &tables->texture);
    wn_storage_destroy(context, &tables->buffer);
}

static wn_result send_header(wn_context *context, const wn_tables *tables) {
    const double seconds = floor(tables->time);
    const wn_animation_header header = {
        .seconds = (uint32_t)(int64_t)fmod(seconds, 4294967296.0),
        .fraction = (float)(tables->time - seconds),
        .skins = (uint32_t)(skins_offset(tables->room) / ADDRESS_SIZE),
        .skin_count = (uint32_t)tables->room.skins,
        .states = (uint32_t)(states_offset(tables->room) / ADDRESS_SIZE),
        .state_count = (uint32_t)tables->room.states,
    };
    return wn_upload(context, &header, wn_part(tables->buffer, 0, sizeof header));
}

static wn_result send_clips(wn_context *context, const wn_tables *tables) {
    wn_clip_record piece[128];
    for (size_t first = 0; first < tables->clips.pool.count; first += WN_COUNT_OF(piece)) {
        const size_t count = WN_MIN(WN_COUNT_OF(piece), tables->clips.pool.count - first);
        for (size_t i = 0; i < count; i++) {
            piece[i] = tables->clips.items[first + i].record;
        }
        const size_t offset = sizeof(wn_animation_header) + first * sizeof piece[0];
        WN_TRY(wn_upload(context, piece, wn_part(tables->buffer, offset, count * sizeof piece[0])));
    }
    return WN_OK;
}

wn_result wn_tables_send(wn_context *context, wn_tables *tables) {
    WN_TRY(tables->header_unsent ? send_header(context, tables) : WN_OK);
    WN_TRY(tables->clips_unsent ? send_clips(context, tables) : WN_OK);
    tables->header_unsent = tables->clips_unsent = false;
    return WN_OK;
}

wn_result wn_tables_add_clip(wn_context *context, wn_tables *tables, wn_clip_kind kind,
                             wn_clip_record record, size_t matrix_count, uint32_t *index) {
    const size_t end = (size_t)wn_pool_next(&tables->clips.pool) + 1;
    if (end > WN_MAX_CLIPS) {
        return WN_FAIL(WN_ERROR_LIMIT,
                       "the animator has its limit of %d clips, skeletons and objects with joints",
                       WN_MAX_CLIPS);
    }
    WN_TRY(WN_POOL_RESERVE(&context->heap, tables->clips, end));
    WN_TRY(wn_tables_make_room(context, tables,
                               (wn_table_sizes){.clips = end, .matrices = matrix_count}));
    wn_rows *matrices = wn_allocate(&context->heap, matrix_count * sizeof *matrices);
    if (!matrices) {
        return WN_ERROR_MEMORY;
    }
    *index = wn_pool_take(&tables->clips.pool);
    wn_clip_item *clip = &tables->clips.items[*index];
    record.frames = (uint32_t)(matrix_offset(tables->room, tables->matrices_end) / ADDRESS_SIZE);
    record.generation = clip->entry.generation;
    *clip = (wn_clip_item){clip->entry, matrices, matrix_count, record, kind};
    tables->matrices_end += matrix_count;
    tables->live_matrices += matrix_count;
    tables->clips_unsent = true;
    return WN_OK;
}

wn_result wn_tables_upload_clip(wn_context *context, const wn_tables *tables, uint32_t index) {
    const wn_clip_item *clip = &tables->clips.items[index];
    return wn_upload(context, clip->matrices, frames_of(tables, clip));
}

void wn_tables_remove_clip(wn_heap *heap, wn_tables *tables, uint32_t index) {
    wn_clip_item *clip = &tables->clips.items[index];
    wn_free(heap, clip->matrices, clip->matrix_count * sizeof(wn_rows));
    tables->live_matrices -= clip->matrix_count;
    *clip = (wn_clip_item){.entry = clip->entry};
    wn_pool_release(&tables->clips.pool, index);
    tables->clips_unsent = true;
}
