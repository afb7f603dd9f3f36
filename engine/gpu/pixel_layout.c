#include "gpu/pixel_layout.h"

/* Alignment comes first: it alone is not 0 when packed. */
static const GLenum *layout_fields(GLenum target) {
    static const GLenum pack[WN_PIXEL_LAYOUT_FIELDS] = {
        GL_PACK_ALIGNMENT,   GL_PACK_SWAP_BYTES, GL_PACK_ROW_LENGTH, GL_PACK_IMAGE_HEIGHT,
        GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,  GL_PACK_SKIP_IMAGES};
    static const GLenum unpack[WN_PIXEL_LAYOUT_FIELDS] = {
        GL_UNPACK_ALIGNMENT,   GL_UNPACK_SWAP_BYTES, GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT,
        GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_IMAGES};
    return target == GL_PIXEL_PACK_BUFFER ? pack : unpack;
}

void wn_pixel_layout_begin(wn_context *context, GLenum target, GLuint buffer,
                           wn_pixel_layout *host) {
    const GLenum *fields = layout_fields(target);
    wn_bind_buffer(context, target, buffer);
    host->target = target;
    for (int i = 0; i < WN_PIXEL_LAYOUT_FIELDS; i++) {
        host->values[i] = context->owns_state ? 0 : wn_gl_integer(&context->gl, fields[i]);
        context->gl.PixelStorei(fields[i], i == 0);
    }
}

void wn_pixel_layout_end(wn_context *context, const wn_pixel_layout *host) {
    for (int i = 0; !context->owns_state && i < WN_PIXEL_LAYOUT_FIELDS; i++) {
        context->gl.PixelStorei(layout_fields(host->target)[i], host->values[i]);
    }
}
