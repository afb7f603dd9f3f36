#include "render/picking.h"

#include "gpu/pixel_layout.h"
#include "render/renderer.h"

#include <string.h>

/* The period of wn_faded_out's dither. The pixel keeps its place in a square of this side. */
enum { SIDE = 8 };

/* As unshaded.frag writes it. */
typedef struct pick_texels {
    uint32_t object[4];
    float position[4]; /* from the anchor */
} pick_texels;

wn_result wn_picking_reserve(wn_context *context, wn_picking *picking) {
    if (!picking->asked || picking->readback.part_count > 0) {
        return WN_OK;
    }
    const char *label = "winnow pick";
    const wn_image_shape answer = {GL_TEXTURE_2D_ARRAY, GL_RGBA32UI, SIDE, SIDE, .layers = 2};
    const wn_image_shape depth = {GL_TEXTURE_2D, GL_DEPTH_COMPONENT32F, SIDE, SIDE, .layers = 1};
    WN_TRY(wn_image_reserve(context, &picking->answer, answer, label));
    WN_TRY(wn_image_reserve(context, &picking->depth, depth, label));
    WN_TRY(wn_storage_reserve(context, &picking->staging, sizeof(pick_texels), label));
    WN_TRY(wn_framebuffer_create(context, label, &picking->framebuffer));

    static const GLenum buffers[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    const GladGLContext *gl = &context->gl;
    for (GLint i = 0; i < 2; i++) {
        gl->NamedFramebufferTextureLayer(picking->framebuffer, buffers[i], picking->answer.name, 0,
                                         i);
    }
    gl->NamedFramebufferDrawBuffers(picking->framebuffer, 2, buffers);
    gl->NamedFramebufferTexture(picking->framebuffer, GL_DEPTH_ATTACHMENT, picking->depth.name, 0);
    return wn_readback_create(context, &picking->readback, sizeof(pick_texels), label);
}

/* The viewport is shifted so that the pixel's square lands on the framebuffer. */
static wn_result draw_pixel(wn_encoder *encoder, const wn_picking *picking,
                            const wn_frame_settings *settings,
                            const wn_surface_programs *programs) {
    static const GLuint nothing[4] = {0};
    const GladGLContext *gl = &encoder->context->gl;
    const wn_viewpoint *viewer = &settings->viewer;
    wn_raster_write_color(&encoder->raster, 1, true);
    wn_encoder_begin(encoder, viewer, picking->framebuffer, -(int64_t)(picking->x / SIDE * SIDE),
                     -(int64_t)(picking->y / SIDE * SIDE));
    gl->ClearBufferuiv(GL_COLOR, 0, nothing);
    gl->ClearBufferuiv(GL_COLOR, 1, nothing);
    if (picking->x < viewer->world.width && picking->y < viewer->world.height) {
        WN_TRY(wn_draw_all_passes(encoder, settings->desc.view, programs));
    }
    wn_raster_write_color(&encoder->raster, 1, false);
    return WN_OK;
}

static wn_result send_back(wn_context *context, wn_picking *picking, const double anchor[3]) {
    wn_pixel_layout host_layout;
    wn_pixel_layout_begin(context, GL_PIXEL_PACK_BUFFER, picking->staging.name, &host_layout);
    context->gl.GetTextureSubImage(picking->answer.name, 0, (GLint)(picking->x % SIDE),
                                   (GLint)(picking->y % SIDE), 0, 1, 1, 2, GL_RGBA_INTEGER,
                                   GL_UNSIGNED_INT, sizeof(pick_texels), NULL);
    wn_pixel_layout_end(context, &host_layout);
    memcpy(picking->anchors[wn_readback_next_part(&picking->readback)], anchor, sizeof(double[3]));
    const wn_range to = wn_readback_next_range(&picking->readback);
    wn_copy(context, wn_whole(picking->staging), to.buffer, to.offset);
    context->stats.downloaded_bytes += picking->staging.size;
    return wn_readback_commit(context, &picking->readback, (uint64_t)picking->y << 32 | picking->x);
}

wn_result wn_picking_draw(wn_encoder *encoder, wn_picking *picking,
                          const wn_frame_settings *settings, const wn_surface_programs *programs) {
    if (!picking->asked) {
        return WN_OK;
    }
    wn_scope_begin(encoder->context, "picking");
    WN_TRY(draw_pixel(encoder, picking, settings, programs));
    WN_TRY(send_back(encoder->context, picking, settings->anchor));
    picking->asked = false;
    wn_scope_end(encoder->context);
    return WN_OK;
}

void wn_picking_destroy(wn_context *context, wn_picking *picking) {
    context->gl.DeleteFramebuffers(1, &picking->framebuffer);
    wn_image_destroy(context, &picking->answer);
    wn_image_destroy(context, &picking->depth);
    wn_storage_destroy(context, &picking->staging);
    wn_readback_destroy(context, &picking->readback);
}

wn_result wn_renderer_pick(wn_renderer *renderer, uint32_t x, uint32_t y) {
    WN_REQUIRE(renderer);
    renderer->picking.asked = true;
    renderer->picking.x = x;
    renderer->picking.y = y;
    return WN_OK;
}

static wn_result read_pick(wn_renderer *renderer, bool wait, wn_pick *pick) {
    WN_TRY(wn_check_output("pick", pick));
    wn_arrival arrival;
    WN_TRY(wn_readback_newest(renderer->context, &renderer->picking.readback, wait, &arrival));
    pick_texels texels;
    memcpy(&texels, arrival.bytes, sizeof texels);
    wn_pick answer = {
        .object = {texels.object[0], texels.object[1]},
        .x = (uint32_t)arrival.tag,
        .y = (uint32_t)(arrival.tag >> 32),
    };
    for (int i = 0; answer.object.generation && i < 3; i++) {
        answer.position_double[i] = renderer->picking.anchors[arrival.part][i] + texels.position[i];
        answer.position[i] = (float)answer.position_double[i];
    }
    wn_write_output(pick, &answer, sizeof answer);
    return WN_OK;
}

wn_result wn_renderer_read_pick(wn_renderer *renderer, bool wait, wn_pick *pick) {
    WN_REQUIRE(renderer);
    return WN_CALL(renderer->context, read_pick(renderer, wait, pick));
}
