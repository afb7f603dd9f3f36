#include "assets/pictures.h"

#include "assets/files.h"
#include "base/numbers.h"

/* A copy of our own, which a host's stbi_set_flip_vertically_on_load cannot reach. */
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_NO_STDIO
#define STBI_NO_PIC
#include <stb_image.h>

#ifdef WN_HAS_WEBP
#include <webp/decode.h>
#endif

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool is_webp(wn_bytes file) {
    return wn_starts_with(file, "RIFF") && file.size >= 12 && memcmp(file.at + 8, "WEBP", 4) == 0;
}

static wn_result read_sides(wn_bytes file, uint32_t size[2]) {
    int width = 0, height = 0;
    bool known = false;
    if (wn_starts_with(file, "\x89PNG\r\n\x1a\n") && file.size >= 24) {
        /* stb_image does not tell a PNG that is too large for it from one that is damaged. */
        for (int i = 0; i < 8; i++) {
            size[i / 4] = size[i / 4] << 8 | file.at[16 + i];
        }
        return WN_OK;
    }
    if (wn_starts_with(file, "\xabKTX") || wn_starts_with(file, "DDS ")) {
        return WN_FAIL(WN_ERROR_UNSUPPORTED,
                       "KTX and DDS pictures are not read: save it as PNG or JPEG");
    }
    if (is_webp(file)) {
#ifdef WN_HAS_WEBP
        known = WebPGetInfo(file.at, file.size, &width, &height);
#else
        return WN_FAIL(WN_ERROR_UNSUPPORTED, "it is WebP, and this build has no libwebp");
#endif
    } else {
        known = stbi_info_from_memory(file.at, (int)file.size, &width, &height, NULL);
    }
    size[0] = (uint32_t)llabs(width);
    size[1] = (uint32_t)llabs(height); /* negative in a BMP that runs from the top down */
    return known ? WN_OK
                 : WN_FAIL(WN_ERROR_FORMAT, "it is not a picture that can be read, such as a PNG");
}

wn_result wn_picture_measure(wn_bytes file, uint32_t size[2]) {
    size[0] = size[1] = 0;
    WN_TRY(read_sides(file, size));
    if (WN_MAX(size[0], size[1]) > WN_MAX_IMAGE_SIDE) {
        return WN_FAIL(WN_ERROR_LIMIT, "it has %u x %u pixels, and the limit is %d a side", size[0],
                       size[1], WN_MAX_IMAGE_SIDE);
    }
    return size[0] && size[1] ? WN_OK : WN_FAIL(WN_ERROR_FORMAT, "it has no pixels");
}

/* Takes what stb_image returned. Its reason is left over from another format when its inflater has
 * no memory. */
static wn_result take_pixels(void *decoded, const int found[2], const uint32_t size[2],
                             size_t pixel_size, void *to) {
    const bool whole = decoded && (uint32_t)found[0] == size[0] && (uint32_t)found[1] == size[1];
    if (whole) {
        memcpy(to, decoded, pixel_size * size[0] * size[1]);
    }
    stbi_image_free(decoded);
    if (!whole && errno == ENOMEM) {
        return WN_FAIL(WN_ERROR_MEMORY, "out of memory for a picture of %u x %u", size[0], size[1]);
    }
    const char *reason = decoded ? NULL : stbi_failure_reason();
    return whole ? WN_OK
                 : WN_FAIL(WN_ERROR_FORMAT, "it is damaged: %s",
                           reason ? reason : "it cannot be decoded");
}

wn_result wn_picture_decode(wn_bytes file, const uint32_t size[2], uint8_t *rgba) {
    if (wn_starts_with(file, "#?")) {
        return WN_FAIL(WN_ERROR_UNSUPPORTED, "a Radiance picture cannot be a texture");
    }
#ifdef WN_HAS_WEBP
    if (is_webp(file)) {
        const size_t row = (size_t)4 * size[0];
        return WebPDecodeRGBAInto(file.at, file.size, rgba, row * size[1], (int)row)
                   ? WN_OK
                   : WN_FAIL(WN_ERROR_FORMAT, "it is a WebP picture that is damaged or animated");
    }
#endif
    int found[2] = {0};
    errno = 0;
    void *decoded = stbi_load_from_memory(file.at, (int)file.size, &found[0], &found[1], NULL, 4);
    return take_pixels(decoded, found, size, 4, rgba);
}

/* stb_image reads a Radiance picture that is cut short as zeros, and on those it loops for ever. */
typedef struct counted_reader {
    wn_bytes left;
    bool ran_out;
} counted_reader;

static int read_counted(void *user, char *to, int size) {
    counted_reader *reader = user;
    const size_t count = WN_MIN((size_t)size, reader->left.size);
    if (count == 0) {
        /* A line's end, or a run that is not empty. */
        reader->ran_out = true;
        memset(to, '\n', (size_t)size);
        return size;
    }
    memcpy(to, reader->left.at, count);
    reader->left = (wn_bytes){reader->left.at + count, reader->left.size - count};
    return (int)count;
}

static void skip_counted(void *user, int size) {
    (void)user, (void)size;
}

static int has_run_out(void *user) {
    return ((const counted_reader *)user)->ran_out;
}

wn_result wn_picture_decode_hdr(wn_bytes file, const uint32_t size[2], float *rgb) {
    const stbi_io_callbacks callbacks = {read_counted, skip_counted, has_run_out};
    counted_reader reader = {.left = file};
    int found[2] = {0};
    errno = 0;
    void *decoded = stbi_loadf_from_callbacks(&callbacks, &reader, &found[0], &found[1], NULL, 3);
    const wn_result result = take_pixels(decoded, found, size, sizeof(float[3]), rgb);
    return reader.ran_out ? WN_FAIL(WN_ERROR_FORMAT, "it is cut short at byte %zu", file.size)
                          : result;
}
