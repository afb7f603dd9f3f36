#include "common/pictures.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <stb_image.h>

#include "common/files.h"

enum { MAX_FILE_SIZE = 1 << 30 };

/* stb_image does not tell a PNG that is too large for it from a file that is no picture. */
static bool read_sides(const uint8_t *bytes, size_t size, uint32_t sides[2]) {
    if (size >= 24 && memcmp(bytes, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16) == 0) {
        for (int i = 0; i < 8; i++)
            sides[i / 4] = sides[i / 4] << 8 | bytes[16 + i];
        return true;
    }
    int width = 0;
    int height = 0;
    bool known = stbi_info_from_memory(bytes, (int)size, &width, &height, NULL);
    sides[0] = (uint32_t)llabs(width);
    sides[1] = (uint32_t)llabs(height); /* negative in a BMP that runs from the top down */
    return known;
}

bool demo_picture_decode(const void *bytes, size_t size, const char *name, demo_pixel_kind kind,
                         demo_picture *picture, demo_error *error) {
    *picture = (demo_picture){0};
    uint32_t sides[2] = {0};
    if (size > MAX_FILE_SIZE || !read_sides(bytes, size, sides))
        return demo_fail(error, "%s is not a picture that can be read, such as a PNG", name);
    if (sides[0] > DEMO_MAX_PICTURE_SIDE || sides[1] > DEMO_MAX_PICTURE_SIDE)
        return demo_fail(error, "%s is %ux%u pixels; the limit is %d a side", name, sides[0],
                         sides[1], DEMO_MAX_PICTURE_SIDE);

    int *width = &picture->width;
    int *height = &picture->height;
    int channels = 0;
    errno = 0;
    if (kind == DEMO_PIXELS_GREY16)
        picture->pixels = stbi_load_16_from_memory(bytes, (int)size, width, height, &channels, 1);
    else
        picture->pixels = stbi_load_from_memory(bytes, (int)size, width, height, &channels, 4);
    picture->has_color = channels >= 3;
    if (picture->pixels)
        return true;
    /* stb_image's own reason is left over from another format when its inflater has no memory. */
    if (errno == ENOMEM)
        return demo_fail(error, "out of memory for the %ux%u pixels of %s", sides[0], sides[1],
                         name);
    return demo_fail(error, "%s is damaged: %s", name,
                     stbi_failure_reason() ? stbi_failure_reason() : "it cannot be decoded");
}

bool demo_picture_load(const char *path, demo_pixel_kind kind, demo_picture *picture,
                       demo_error *error) {
    char *bytes;
    size_t size;
    *picture = (demo_picture){0};
    bool loaded = demo_read_file(path, MAX_FILE_SIZE, &bytes, &size, error) &&
                  demo_picture_decode(bytes, size, path, kind, picture, error);
    free(bytes);
    return loaded;
}

void demo_picture_free(demo_picture *picture) {
    stbi_image_free(picture->pixels);
    *picture = (demo_picture){0};
}
